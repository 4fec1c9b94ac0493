//! Brings functions into the shape that the C-like printer spells.

mod increments;
mod parameters;
mod precise;
mod results;
mod rewrites;

pub use results::is_undefined;
pub use rewrites::repack;

use super::{Pass, rewrite_where};
use crate::ir::{Builder, InstId, Module, Op, Rewrite};
use results::Kept;

/// Reads a parameter itself instead of a copy that is never changed. Run it before varyings are made, so that a stage
/// reads only the vertices that it asks for.
pub const INDEX_PARAMETERS: Pass = Pass { name: "index-parameters", run: |module, _| parameters::run(module) };

/// Puts the parameters and results of regions in variables, but for an `If` that can be written as `?:`, `&&` or `||`.
pub const RESULTS_TO_VARIABLES: Pass =
    Pass { name: "results-to-variables", run: |module, _| results::run(module, Kept::Choices) };

/// [`RESULTS_TO_VARIABLES`] without the exception.
pub const ALL_RESULTS_TO_VARIABLES: Pass =
    Pass { name: "all-results-to-variables", run: |module, _| results::run(module, Kept::Nothing) };

/// [`RESULTS_TO_VARIABLES`] for a language without `?:`.
pub const ALL_BUT_LOGIC_TO_VARIABLES: Pass =
    Pass { name: "all-but-logic-to-variables", run: |module, _| results::run(module, Kept::Logic) };

/// [`RESULTS_TO_VARIABLES`] for a language whose `?:` is sure to work only on scalars.
pub const ALL_BUT_SCALARS_TO_VARIABLES: Pass =
    Pass { name: "all-but-scalars-to-variables", run: |module, _| results::run(module, Kept::Scalars) };

/// Turns a `Select` between structs or arrays into an `If`.
pub const BRANCH_ON_AGGREGATES: Pass = Pass {
    name: "branch-on-aggregates",
    run: |module, _| rewrite_each(module, |op| *op == Op::Select, rewrites::branch_on_select),
};

/// [`BRANCH_ON_AGGREGATES`], and on matrices too.
pub const BRANCH_ON_AGGREGATES_AND_MATRICES: Pass = Pass {
    name: "branch-on-aggregates-and-matrices",
    run: |module, _| rewrite_each(module, |op| *op == Op::Select, rewrites::branch_on_all_but_vectors),
};

/// Gives every `Switch` a 32-bit selector.
pub const NARROW_SWITCHES: Pass = Pass {
    name: "narrow-switches",
    run: |module, _| rewrite_each(module, |op| matches!(op, Op::Switch(_)), rewrites::narrow_switch),
};

/// Leaves only the `Bitcast`s that keep the width of each component; the others shift.
pub const REPACK_BITCASTS: Pass =
    Pass { name: "repack-bitcasts", run: |module, _| rewrite_each(module, |op| *op == Op::Bitcast, rewrites::repack) };

/// Takes the anchors of `precise::ANCHOR` out again, and marks the values to declare `precise`. Run it after the last
/// folding.
pub const DECLARE_PRECISE: Pass = Pass { name: "declare-precise", run: precise::run };

/// Lets `values[i++]` be written so. Run it last.
pub const RECOVER_INCREMENTS: Pass =
    Pass { name: "recover-increments", run: |module, context| increments::run(module, context.target.language) };

fn rewrite_each(module: &mut Module, wanted: fn(&Op) -> bool, visit: fn(&mut Builder, InstId) -> Option<Rewrite>) {
    rewrite_where(module, wanted, |builder, inst| visit(builder, inst).unwrap_or(Rewrite::Keep));
}
