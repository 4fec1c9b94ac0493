//! The clean-up of a single function that a pass is writing, whatever the `-O` level.

use super::dead_code::remove_dead_code;
use super::merge::Merging;
use super::promote::promote;
use super::simplify::{Simplification, simplify};
use super::survey::Promotion;
use super::unroll::Unrolling;
use super::{MAX_GROWTH, MAX_ROUNDS, early_exits, narrow_loads};
use crate::ir::{Definitions, EffectAnalysis, Function};

/// With `unrolls`, it unrolls the `[ForceUnroll]` loops that it can. What is left keeps its ids.
pub fn clean_generated(defs: &mut Definitions, function: &mut Function, effects: &EffectAnalysis, unrolls: bool) {
    let unrolling = if unrolls { Unrolling::Forced } else { Unrolling::Never };
    let options = Simplification { merging: Merging::Everything, unrolling, ..Simplification::FOLD };
    let (mut growth, mut outcome) = (MAX_GROWTH, promote(defs, function, Promotion::All));
    for _ in 0..MAX_ROUNDS {
        let leftovers = simplify(defs, function, effects, options, &mut growth);
        let has_nested = leftovers.blocks && early_exits::nest(function);
        if leftovers.wide_loads {
            narrow_loads(defs, function);
        }
        if outcome.kept > 0 {
            outcome = promote(defs, function, Promotion::All);
        } else {
            outcome.promoted = 0;
        }
        if outcome.promoted == 0 && !has_nested {
            break;
        }
    }
    remove_dead_code(defs, function, effects);
}
