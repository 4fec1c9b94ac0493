//! WebGPU and Metal let two resources have one slot only if no entry point uses both. Layout reads declarations alone,
//! so they are marked with their users once, and reflection and the output then agree whatever the passes remove.

use crate::ir::{Decoration, Module, Space, Value};
use crate::passes::Context;

pub fn mark(module: &mut Module, context: &mut Context) {
    if context.target.language.has_shared_bindings() {
        return;
    }
    for (entry, number) in module.entry_points.iter().zip(0..) {
        for function in module.functions_reached_from([entry.function]).into_iter().map(|id| &module.functions[id]) {
            function.visit_uses(function.body, &mut |value| {
                let Value::Global(id) = value else { return };
                let global = &mut module.defs.globals[id];
                if global.space == Space::Parameter && global.decorations.last() != Some(&Decoration::UsedBy(number)) {
                    global.decorations.push(Decoration::UsedBy(number));
                }
            });
        }
    }
}
