//! What must be settled before values are split into lanes: which calls stay, and coherent memory.

use crate::ir::{Barrier, BufferOp, Decoration, EffectAnalysis, Effects, Initializer, Module, Op, Rewrite, Space};
use crate::ir::{TextureAction, Value};
use crate::passes::Context;
use crate::passes::legalize::rewrite_where;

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

/// Puts a fence before each read of coherent memory, so that neither later passes nor the C++ compiler reuse an earlier
/// read.
pub fn fence_coherent_reads(module: &mut Module, _context: &mut Context) {
    let analysis = EffectAnalysis::unknown(module);
    if !analysis.has_volatile() {
        return;
    }
    let is_read = |op: &Op| match op {
        Op::Texture(op) => op.action == TextureAction::Load,
        _ => matches!(op, Op::Load | Op::Buffer(BufferOp::LoadBytes)),
    };
    rewrite_where(module, is_read, |builder, id| {
        if analysis
            .of_inst(builder.defs, builder.function, &builder.function.insts[id])
            .contains(Effects::WRITES_DEVICE)
        {
            builder.effect(Op::Barrier(Barrier::Device), &[]);
        }
        Rewrite::Keep
    });
}

pub fn waits_for_group(barrier: Barrier) -> bool {
    matches!(barrier, Barrier::GroupSync | Barrier::DeviceSync | Barrier::AllSync)
}
