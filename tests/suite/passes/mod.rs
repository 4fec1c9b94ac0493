//! The IR and its passes.

mod cases;
mod dice;
mod limits;
mod random;
mod reader;
