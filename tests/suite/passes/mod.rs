//! The IR and its passes.

mod cases;
pub mod dice;
mod limits;
mod random;
mod reader;
