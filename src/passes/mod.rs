//! IR to IR.

pub mod interface;
pub mod lanes;
pub mod printable;
