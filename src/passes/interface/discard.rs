//! Whether `discard` may end the invocation, as GLSL's and `OpKill` do. In the source, a discarded fragment goes on as
//! a helper lane, which its neighbours' derivatives and wave operations can tell; then it has to be demoted.

use crate::ir::{Arena, EffectAnalysis, Effects, Function, FunctionId, Module, Op, RegionId, StageOp};

#[derive(Clone, Copy, Default)]
struct Summary {
    discards: bool,
    needs_neighbours: bool,
    needs_them_after_discard: bool,
}

impl Summary {
    fn then(self, next: Summary) -> Summary {
        Summary {
            discards: self.discards || next.discards,
            needs_neighbours: self.needs_neighbours || next.needs_neighbours,
            needs_them_after_discard: self.needs_them_after_discard
                || next.needs_them_after_discard
                || self.discards && next.needs_neighbours,
        }
    }
}

pub fn leaves_work_for_helpers(module: &Module) -> bool {
    if !module.functions.iter().any(|(_, function)| function.mentions(|op| *op == Op::Stage(StageOp::Discard))) {
        return false;
    }
    let mut search =
        Search { module, effects: EffectAnalysis::new(module), calls: module.functions.table(Summary::default()) };
    module.reachable_functions().into_iter().any(|id| {
        let function = &module.functions[id];
        search.calls[id] = search.region(function, function.body);
        search.calls[id].needs_them_after_discard
    })
}

struct Search<'a> {
    module: &'a Module,
    effects: EffectAnalysis,
    calls: Arena<FunctionId, Summary>,
}

impl Search<'_> {
    fn region(&self, function: &Function, region: RegionId) -> Summary {
        let steps = function.regions[region].insts.iter().map(|&id| {
            let inst = &function.insts[id];
            let inside =
                inst.op.regions().map(|nested| self.region(function, nested)).fold(Summary::default(), Summary::then);
            match inst.op {
                Op::Loop { .. } => inside.then(inside),
                Op::Call(callee) if self.module.functions[callee].has_body() => self.calls[callee],
                Op::Stage(StageOp::Discard) => Summary { discards: true, ..inside },
                Op::Call(_) | Op::Texture(_) | Op::Wave(_) | Op::Derivative(_) => {
                    let effects = self.effects.of_inst(&self.module.defs, function, inst);
                    Summary { needs_neighbours: effects.contains(Effects::CONVERGENT), ..inside }
                }
                _ => inside,
            }
        });
        steps.fold(Summary::default(), Summary::then)
    }
}
