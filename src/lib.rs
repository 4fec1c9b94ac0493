//! Argot, a compiler for the Slang shading language.
#![allow(dead_code, unused_imports, unused_macros)]

mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod driver;
mod emit;
mod ir;
mod layout;
mod lower;
mod passes;
#[cfg(all(feature = "run", feature = "cli"))]
mod run;
mod source;
mod syntax;
mod target;

#[doc(hidden)]
pub use passes::testing;

pub use driver::{Compiler, Diagnostic, Error, Format, Location, Note, Options, Output, Severity, Stage};
pub use syntax::FileLoader;
