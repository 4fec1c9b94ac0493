//! No GPU has transcendental functions of doubles, so every target computes them in `float`.

use std::collections::BTreeSet;

use crate::ir::{Module, Op, Scalar, TypeId};
use crate::passes::Context;
use crate::source::{Diagnostic, Warning};

pub fn warn(module: &mut Module, context: &mut Context) {
    let is_narrowed = |op: &Op, ty: TypeId| {
        matches!(op, Op::Math(op) if op.is_transcendental()) && module.defs.types.scalar_of(ty) == Some(Scalar::F64)
    };
    let mut places = BTreeSet::new();
    for function in module.reachable_functions().into_iter().map(|id| &module.functions[id]) {
        if function.operations().iter().any(|(op, ty)| is_narrowed(op, *ty)) {
            function.visit_insts(function.body, &mut |_, inst| {
                let result = inst.results.first().filter(|&&result| is_narrowed(&inst.op, function.locals[result].ty));
                places.extend(result.map(|_| inst.span));
            });
        }
    }
    for span in places {
        let message = "GPUs have this function only for `float`, so it is computed with that precision and range";
        let warning = Diagnostic::warning(Warning::ComputedInFloat, span, message);
        context.diagnostics.push(warning.with_note("convert the argument to `float` to say that this is meant"));
    }
}
