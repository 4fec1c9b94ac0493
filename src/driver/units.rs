//! What the driver decides from the parsed inputs, before they are checked.

use std::path::Path;

use crate::source::FileId;
use crate::syntax::Syntax;
use crate::syntax::ast::{Decl, DeclKind, Unit};
use crate::syntax::attributes::AttributeKind;

pub type Input<'a> = (FileId, &'a Unit<'a>);

/// As in slangc, the Slang files that are named together are one module, and each HLSL file is another. A file that
/// names its module, or that another imports, stays apart.
pub fn join_modules<'a>(syntax: &Syntax<'a>, inputs: Vec<Input<'a>>) -> Vec<Input<'a>> {
    let stem = |path: &str| Path::new(path).file_stem().map(|stem| stem.to_string_lossy().replace('-', "_"));
    let is_imported = |file| {
        let mut decls = inputs.iter().flat_map(|(_, unit)| unit.decls);
        let own = stem(syntax.sources.path(file));
        decls
            .any(|decl| matches!(decl.kind, DeclKind::Import(path) | DeclKind::Include(path) if stem(path.text) == own))
    };
    let is_joined = |&(file, unit): &Input| {
        let names_module =
            unit.decls.iter().any(|it| matches!(it.kind, DeclKind::Module(_) | DeclKind::Implementing(_)));
        !syntax.is_hlsl(syntax.sources.span(file)) && !names_module && !is_imported(file)
    };
    if inputs.len() < 2 {
        return inputs;
    }
    let mut modules: Vec<Input> = Vec::new();
    let mut shared = None;
    for (index, input) in inputs.iter().enumerate() {
        if inputs[..index].iter().any(|(earlier, _)| *earlier == input.0) {
            continue;
        }
        let place = if is_joined(input) { *shared.get_or_insert(modules.len()) } else { modules.len() };
        match modules.get_mut(place) {
            Some((_, unit)) => {
                let decls = syntax.arena.alloc_slice_copy(&[unit.decls, input.1.decls].concat());
                *unit = syntax
                    .arena
                    .alloc(Unit { decls, language_version: unit.language_version.max(input.1.language_version) });
            }
            None => modules.push(*input),
        }
    }
    modules
}

pub fn marks_entry_point(decls: &[Decl]) -> bool {
    let is_module_part = decls.iter().any(|decl| matches!(decl.kind, DeclKind::Implementing(_)));
    !is_module_part
        && decls.iter().any(|decl| match decl.kind {
            DeclKind::Namespace(members) => marks_entry_point(members),
            _ => decl.has_attribute(AttributeKind::Shader) || decl.has_attribute(AttributeKind::NumThreads),
        })
}
