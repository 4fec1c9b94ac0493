//! GLSL lets a fragment interlock begin and end only in `main` itself, where every invocation passes.

use crate::ir::{ExitKind, Function, Module, Op, StageOp, TypeId};
use crate::passes::interface::building::at_start;
use crate::passes::interface::inlining::mark_where;
use crate::passes::{Context, Pass};

/// Marks for inlining each function that leads to one.
pub const INLINE_INTERLOCKS: Pass = Pass { name: "inline-interlocks", run: |module, _| mark_callers(module) };

/// Puts a shader that uses raster-ordered resources inside an interlock, unless it has its own. Run it after the
/// varyings.
pub const ORDER_FRAGMENTS: Pass = Pass { name: "order-fragments", run: |module, _| order_fragments(module) };

pub const CHECK_INTERLOCKS: Pass = Pass { name: "check-interlocks", run: check };

fn is_interlock(op: &Op) -> bool {
    matches!(op, Op::Stage(StageOp::BeginInterlock | StageOp::EndInterlock))
}

fn has_interlock(module: &Module) -> bool {
    module.functions.iter().any(|(_, function)| function.mentions(is_interlock))
}

fn mark_callers(module: &mut Module) {
    if has_interlock(module) {
        let functions = module.reachable_functions();
        mark_where(module, &functions, |_, function, calls_marked| calls_marked || function.mentions(is_interlock));
    }
}

fn order_fragments(module: &mut Module) {
    let Some(entry) = module.entry_points.first().filter(|entry| module.is_raster_ordered(entry)) else { return };
    if has_interlock(module) {
        return;
    }
    let (id, body) = (entry.function, &mut module.functions[entry.function]);
    let mut main = Function::new(body.name.clone(), TypeId::VOID, body.span);
    main.decorations = std::mem::take(&mut body.decorations);
    body.name = "shadeInOrder".into();
    at_start(&mut module.defs, &mut main, |builder| {
        for op in [Op::Stage(StageOp::BeginInterlock), Op::Call(id), Op::Stage(StageOp::EndInterlock)] {
            builder.effect(op, &[]);
        }
        builder.exit(ExitKind::Return, &[]);
    });
    module.entry_points[0].function = module.functions.push(main);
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
