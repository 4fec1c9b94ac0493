//! C++ for the CPU, and the header that a host includes.

use crate::ir::Module;
use crate::passes::Context;
use crate::source::{Sources, Span};

/// The source file for a module as lowering left it, or `None` after reporting why there is none.
pub fn emit(_module: Module, _sources: &Sources, context: &mut Context) -> Option<String> {
    context.diagnostics.error(Span::NONE, "C++ output is not supported");
    None
}

/// The header that goes with [`emit`]'s file.
pub fn emit_header(_module: Module, _sources: &Sources, context: &mut Context) -> Option<String> {
    context.diagnostics.error(Span::NONE, "C++ header output is not supported");
    None
}
