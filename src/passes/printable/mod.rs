//! Brings functions into the shape that the C-like printer spells. They run last, after `FLATTEN_EXITS_FOR_C`, whose
//! flags are results too.

mod results;

pub use results::is_undefined;

use super::Pass;

/// Puts the parameters and results of regions in variables, but for an `If` that can be written as `?:`, `&&` or `||`.
pub const RESULTS_TO_VARIABLES: Pass =
    Pass { name: "results-to-variables", run: |module, _| results::run(module, true) };

/// [`RESULTS_TO_VARIABLES`] without the exception.
pub const ALL_RESULTS_TO_VARIABLES: Pass =
    Pass { name: "all-results-to-variables", run: |module, _| results::run(module, false) };
