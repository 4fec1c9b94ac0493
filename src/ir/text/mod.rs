//! The text form, which `docs/ir.md` describes. Printing what was read gives the same text again.

mod decorations;
mod print;
mod read;
mod read_function;
mod tokens;

pub use print::{print, print_type};
pub use read::parse;
