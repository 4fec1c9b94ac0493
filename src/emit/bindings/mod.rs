//! What a host program needs beside the code: reflection as JSON, and bindings in Rust or C++.

mod capabilities;
mod model;
mod names;
pub mod requirements;
mod structs;

use indexmap::IndexSet;

use super::Job;
use super::templates::{Template, template};
use crate::ir::{EntryPoint, Extent, GlobalId, Initializer, Module, Value};
use crate::layout;
use crate::passes::{self, Context};
use crate::source::Diagnostics;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostLanguage {
    Rust,
    Cpp,
}

/// The text of `-reflection-json`. Faults in the module are left for its emitter to report.
pub fn reflect(module: Module, job: &mut Job) -> Option<String> {
    let (target, mut reported_elsewhere) = (job.passes.target, Diagnostics::default());
    let layout = layout::assign(&module, target, &mut reported_elsewhere);
    let mut cleaned = module.clone();
    passes::run(&[passes::CLEAN_UP], &mut cleaned, &mut Context::new(target, &mut reported_elsewhere));
    let used: Vec<_> = used_globals(&cleaned).into_iter().map(|used| used.into_iter().collect()).collect();
    let json = layout::reflect(&module, &layout, &used, target).map_err(|error| job.passes.diagnostics.push(error));
    Some(format!("{:#}\n", json.ok()?))
}

/// Source code that describes `module` to its host, and embeds `spirv`, which was made from it.
pub fn emit(language: HostLanguage, mut module: Module, spirv: &[u32], job: &mut Job) -> Option<String> {
    let (target, mut reported_already) = (job.passes.target, Diagnostics::default());
    let signatures: Vec<_> = module
        .entry_points
        .iter()
        .map(|entry| layout::signature(&module, entry, target, &mut reported_already))
        .collect();
    let passes = [passes::CLEAN_UP, passes::interface::RESOURCES, passes::TIDY];
    passes::run(&passes, &mut module, &mut Context::new(target, &mut reported_already));
    let model = model::describe(language, &module, &signatures, spirv, target);
    let model = model.map_err(|error| job.passes.diagnostics.push(error)).ok()?;
    let template: Template = match language {
        HostLanguage::Rust => template!("rust-bindings/module.tera"),
        HostLanguage::Cpp => template!("cpp-bindings/module.tera"),
    };
    job.templates.render(&[template], &model, job.passes.diagnostics)
}

/// For each entry point, the globals that its code and its group size refer to.
pub fn used_globals(module: &Module) -> Vec<IndexSet<GlobalId>> {
    let used_by = |entry: &EntryPoint| {
        let mut used = IndexSet::new();
        let mut pending = vec![entry.function];
        while let Some(root) = pending.pop() {
            let known = used.len();
            for function in module.functions_reached_from([root]).into_iter().map(|id| &module.functions[id]) {
                let size = function.declared_group_size();
                used.extend(size.into_iter().flatten().filter_map(|extent| match extent {
                    Extent::Specialized(global) => Some(global),
                    Extent::Fixed(_) => None,
                }));
                function.visit_uses(function.body, &mut |value| {
                    if let Value::Global(global) = value {
                        used.insert(global);
                    }
                });
            }
            pending.extend(used[known..].iter().filter_map(|&global| match module.defs.globals[global].initializer {
                Some(Initializer::Computed(function)) => Some(function),
                _ => None,
            }));
        }
        used
    };
    module.entry_points.iter().map(used_by).collect()
}
