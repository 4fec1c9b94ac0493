//! GLSL lets a fragment interlock begin and end only in `main` itself, where every invocation passes.

use crate::ir::{Decoration, ExitKind, Module, Op, StageOp};
use crate::passes::{Context, Pass};

/// Marks for inlining each function that leads to one.
pub const INLINE_INTERLOCKS: Pass = Pass { name: "inline-interlocks", run: |module, _| mark_callers(module) };

pub const CHECK_INTERLOCKS: Pass = Pass { name: "check-interlocks", run: check };

fn is_interlock(op: &Op) -> bool {
    matches!(op, Op::Stage(StageOp::BeginInterlock | StageOp::EndInterlock))
}

fn has_interlock(module: &Module) -> bool {
    module.functions.iter().any(|(_, function)| function.mentions(is_interlock))
}

fn mark_callers(module: &mut Module) {
    if !has_interlock(module) {
        return;
    }
    let mut is_marked = module.functions.table(false);
    for id in module.reachable_functions() {
        let function = &mut module.functions[id];
        is_marked[id] =
            function.mentions(|op| is_interlock(op) || matches!(*op, Op::Call(callee) if is_marked[callee]));
        if is_marked[id] && module.entry_points.iter().all(|entry| entry.function != id) {
            function.decorations.retain(|decoration| *decoration != Decoration::NoInline);
            function.decorations.push(Decoration::ForceInline);
        }
    }
}

fn check(module: &mut Module, context: &mut Context) {
    let mains = module.entry_points.iter().map(|entry| &module.functions[entry.function]);
    for main in mains.filter(|main| main.mentions(is_interlock)) {
        let (mut may_have_returned, mut misplaced) = (false, None);
        for inst in main.regions[main.body].insts.iter().map(|&id| &main.insts[id]) {
            misplaced = misplaced.or((may_have_returned && is_interlock(&inst.op)).then_some(inst));
            for nested in inst.op.regions() {
                main.visit_regions(nested, &mut |_, region| {
                    may_have_returned |= region.exit.kind == ExitKind::Return;
                    let mut insts = region.insts.iter().map(|&id| &main.insts[id]);
                    misplaced = misplaced.or(insts.find(|inst| is_interlock(&inst.op)));
                });
            }
        }
        if let Some(inst) = misplaced {
            let message = "in GLSL an interlock cannot begin or end in a branch or a loop, or after a `return`";
            context.diagnostics.error(inst.span.or(main.span), message);
        }
    }
}
