//! On a GPU a pointer argument may become an `inout` copy, so two of them cannot stand for one variable.

use super::inlining::mark_where;
use crate::ir::{Definitions, Function, FunctionId, Inst, Module, Op, Space};
use crate::passes::{CLEAN_UP_READABLY, Context};

pub fn inline(module: &mut Module, context: &mut Context) {
    // Inlining a function shows the calls that it hands its pointers on to.
    while !context.diagnostics.has_errors() {
        let mut callees = Vec::new();
        for function in module.reachable_functions().into_iter().map(|id| &module.functions[id]) {
            function.visit_insts(function.body, &mut |_, inst| {
                callees.extend(aliased_callee(&module.defs, function, inst))
            });
        }
        if !mark_where(module, &callees, |_, _, _| true) {
            return;
        }
        (CLEAN_UP_READABLY.run)(module, context);
    }
}

fn aliased_callee(defs: &Definitions, function: &Function, inst: &Inst) -> Option<FunctionId> {
    let Op::Call(callee) = inst.op else { return None };
    let pointers: Vec<_> =
        inst.args.iter().filter(|&&arg| defs.space_of(function, arg) == Some(Space::Function)).collect();
    let mut pairs = (0..pointers.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    pairs.any(|(earlier, later)| function.may_overlap(defs, *pointers[earlier], *pointers[later])).then_some(callee)
}
