//! GLSL.

use super::Job;
use crate::ir::Module;
use crate::source::Span;

pub fn emit(_module: Module, job: &mut Job) -> Option<String> {
    job.passes.diagnostics.error(Span::NONE, "GLSL output is not supported");
    None
}
