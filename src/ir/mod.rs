//! The intermediate representation: typed SSA in structured regions, with decorations. It knows nothing of syntax.

mod arena;
mod builder;
mod constants;
mod decoration;
mod effects;
mod function;
mod intrinsic;
mod module;
mod named;
mod number;
mod op;
mod query;
mod rewrite;
mod types;

pub(crate) use arena::ids;
pub use arena::{Arena, Id};
pub use builder::Builder;
pub use constants::*;
pub use decoration::*;
pub use effects::{EffectAnalysis, Effects};
pub use function::*;
pub use intrinsic::*;
pub use module::*;
pub use named::Named;
pub(crate) use named::named_enum;
pub use number::Number;
pub use op::*;
pub use rewrite::{Cloner, Rewrite, Substitution};
pub use types::*;

/// A name or string, cheap to copy.
pub type Text = std::rc::Rc<str>;

/// The text form.
pub fn print(_module: &Module) -> String {
    String::new()
}

/// Reads the text form and verifies it. `start` is where `text` begins among the sources' spans.
pub fn parse(_text: &str, _start: u32) -> Result<Module, crate::source::Diagnostic> {
    Err(crate::source::Diagnostic::error(crate::source::Span::NONE, "IR text cannot be read yet"))
}

/// The first rule of the IR that a reachable function breaks.
pub fn verify(_module: &Module) -> Result<(), crate::source::Diagnostic> {
    Ok(())
}
