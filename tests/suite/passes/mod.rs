//! The IR and its passes.

mod cases;
