//! Text to syntax tree.

pub mod ast;
pub mod library;
pub mod token;
