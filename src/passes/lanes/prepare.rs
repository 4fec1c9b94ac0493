//! Leaves only the calls that the lane program can make.

use crate::ir::{Barrier, Decoration, Initializer, Module, Op, Rewrite, Space, Value};
use crate::passes::Context;

/// Marks for inlining what waits at a barrier, since only an entry point can be resumed, and what takes a pointer to
/// shared memory, whose bounds and layout are only known where the pointer was made.
pub fn run(module: &mut Module, _context: &mut Context) {
    let mut waits = module.functions.table(false);
    for id in module.reachable_functions() {
        let function = &mut module.functions[id];
        function.rewrite(&mut module.defs, |builder, inst| match builder.function.insts[inst].args[..] {
            [Value::Global(global)] => match builder.defs.globals[global].initializer {
                Some(Initializer::Computed(callee)) if builder.function.insts[inst].op == Op::Load => {
                    Rewrite::Replace(builder.value(Op::Call(callee), &[], builder.defs.globals[global].ty))
                }
                _ => Rewrite::Keep,
            },
            _ => Rewrite::Keep,
        });
        waits[id] = function.mentions(|op| match *op {
            Op::Barrier(barrier) => waits_for_group(barrier),
            Op::Call(callee) => waits[callee],
            _ => false,
        });
        let spaces =
            function.params.iter().filter_map(|param| module.defs.types.as_pointer(function.locals[param.local].ty));
        let is_shared = |space| !matches!(space, Space::Function | Space::Private | Space::Device);
        let takes_shared_pointer = spaces.into_iter().any(|(space, _)| is_shared(space));
        let is_entry = module.entry_points.iter().any(|entry| entry.function == id);
        if (waits[id] || takes_shared_pointer) && function.has_body() && !is_entry {
            function.decorations.retain(|decoration| *decoration != Decoration::NoInline);
            function.decorations.push(Decoration::ForceInline);
        }
    }
}

pub fn waits_for_group(barrier: Barrier) -> bool {
    matches!(barrier, Barrier::GroupSync | Barrier::DeviceSync | Barrier::AllSync)
}

/// `precise` marks variables, which clean-up removes, so one anywhere counts for the whole program.
pub fn mentions_precise(module: &Module) -> bool {
    let functions = || module.functions.iter().map(|(_, function)| function);
    let of_insts = functions().flat_map(|function| function.insts.iter().map(|(_, inst)| &inst.decorations));
    let of_params = functions().flat_map(|function| function.params.iter().map(|param| &param.decorations));
    let of_fields = module.defs.types.structs.iter().flat_map(|(_, definition)| &definition.fields);
    let mut all = of_insts.chain(of_params).chain(of_fields.map(|field| &field.decorations));
    all.any(|decorations| decorations.contains(&Decoration::Precise))
}
