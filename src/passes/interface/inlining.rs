//! Forces the inlining of functions that a GPU cannot call as they are.

use crate::ir::{Decoration, Definitions, Function, FunctionId, Module, Op};
use crate::passes::{CLEAN_UP_READABLY, Context};

/// Marks for the next clean-up to inline those of `functions` that `is_needed` picks, given whether they call another
/// that it picked. For that, callees must come first. Gives whether there were any.
pub fn mark_where(
    module: &mut Module,
    functions: &[FunctionId],
    mut is_needed: impl FnMut(&Definitions, &Function, bool) -> bool,
) -> bool {
    let mut picked = module.functions.table(false);
    let mut any = false;
    for &id in functions {
        let function = &mut module.functions[id];
        let calls_picked = any && function.mentions(|op| matches!(*op, Op::Call(callee) if picked[callee]));
        if function.has_body()
            && is_needed(&module.defs, function, calls_picked)
            && module.entry_points.iter().all(|entry| entry.function != id)
        {
            function.decorations.retain(|decoration| *decoration != Decoration::NoInline);
            function.decorations.push(Decoration::ForceInline);
            (picked[id], any) = (true, true);
        }
    }
    any
}

/// Inlines what [`mark_where`] would mark, and gives the functions that are reachable afterwards.
pub(super) fn inline_where(
    module: &mut Module,
    context: &mut Context,
    is_needed: impl FnMut(&Definitions, &Function, bool) -> bool,
) -> Vec<FunctionId> {
    let functions = module.reachable_functions();
    if !mark_where(module, &functions, is_needed) {
        return functions;
    }
    (CLEAN_UP_READABLY.run)(module, context);
    module.reachable_functions()
}
