//! A shader's reflection and SPIR-V as source code for its host, in Rust or C++.

mod capabilities;
mod model;
mod names;
pub mod requirements;
mod structs;

use super::Job;
use super::templates::{Template, template};
use crate::reflect::Reflection;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostLanguage {
    Rust,
    Cpp,
}

/// `reflection` and `spirv` are of one module.
pub fn emit(language: HostLanguage, reflection: &Reflection, spirv: &[u32], job: &mut Job) -> Option<String> {
    let model = model::describe(language, reflection, spirv);
    let model = model.map_err(|error| job.passes.diagnostics.push(error)).ok()?;
    let template: Template = match language {
        HostLanguage::Rust => template!("rust-bindings/module.tera"),
        HostLanguage::Cpp => template!("cpp-bindings/module.tera"),
    };
    job.templates.render(&[template], &model, job.passes.diagnostics)
}
