//! SPIR-V.

use crate::ir::Module;
use crate::source::{Diagnostics, Sources, Span};
use crate::target::Target;

/// The words of a module as lowering left it, or `None` after reporting why there are none.
pub fn emit(_module: Module, _target: &Target, _sources: &Sources, diagnostics: &mut Diagnostics) -> Option<Vec<u32>> {
    diagnostics.error(Span::NONE, "SPIR-V output is not supported");
    None
}
