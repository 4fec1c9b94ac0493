//! Single steps of the clean-up as passes of their own, so that each can be tested alone.

use super::inline::Inliner;
use super::simplify::{Simplification, simplify};
use super::{MAX_GROWTH, Style, each_function, remove_dead_code};
use crate::ir::{EffectAnalysis, Module};
use crate::passes::{Context, Pass};

/// Inlines every `ForceInline` function, and above `-O0` those where it pays.
pub const INLINE: Pass = Pass { name: "inline", run: inline_calls };

pub const FOLD: Pass = Pass {
    name: "fold",
    run: |module, _| {
        each_function(module, |defs, function, effects| {
            _ = simplify(defs, function, effects, Simplification::FOLD, &mut 0)
        })
    },
};

pub const REMOVE_DEAD_CODE: Pass = Pass {
    name: "remove-dead-code",
    run: |module, _| each_function(module, |defs, function, effects| remove_dead_code(defs, function, effects)),
};

fn inline_calls(module: &mut Module, context: &mut Context) {
    let mut inliner = Inliner::new(module, context.target.optimization, Style::Lean);
    let (effects, mut growth) = (EffectAnalysis::unknown(module), MAX_GROWTH);
    for id in module.reachable_functions() {
        match inliner.inline_into(module, id, &mut growth) {
            Ok(true) => {
                _ = simplify(&mut module.defs, &mut module.functions[id], &effects, Simplification::FOLD, &mut 0)
            }
            Ok(false) => {}
            Err(error) => return context.diagnostics.push(error),
        }
        inliner.measure(id, &module.functions[id], false);
    }
}
