//! The IR and its passes.

mod cases;
pub mod dice;
mod doubles;
mod folding;
mod gradients;
mod hosts;
mod limits;
mod payloads;
mod random;
mod reader;
