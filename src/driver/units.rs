//! Reads and parses the inputs, and decides which modules they make.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::pipeline::Request;
use crate::source::FileId;
use crate::syntax::Syntax;
use crate::syntax::ast::{Decl, DeclKind};
use crate::syntax::attributes::AttributeKind;

pub enum Input {
    /// An error was reported, or there is nothing to compile.
    Nothing,
    Preprocessed(String),
    Ir(FileId),
    /// The first file of each. They are parsed, with all that they import.
    Modules(Vec<FileId>),
}

impl Input {
    pub fn read(syntax: &mut Syntax, request: &Request) -> Input {
        let Request { inputs, options, extras, .. } = *request;
        let files: Vec<FileId> = inputs.iter().filter_map(|path| syntax.open_root(path)).collect();
        match (inputs, &files[..]) {
            _ if files.len() < inputs.len() => return Input::Nothing,
            _ if extras.only_preprocesses => {
                return Input::Preprocessed(files.iter().map(|&file| syntax.preprocessed_text(file)).collect());
            }
            ([path], &[file]) if path.ends_with(".ir") => return Input::Ir(file),
            _ => {}
        }
        let mut seen = FxHashSet::default();
        let files: Vec<FileId> = files.into_iter().filter(|&file| seen.insert(file)).collect();
        let files = if extras.keeps_inputs_apart { files } else { join_modules(syntax, &files) };
        let units: Vec<_> = files.iter().map(|&file| syntax.unit(file)).collect();
        let is_module =
            || options.entry_requests().is_empty() && !units.iter().any(|unit| marks_entry_point(unit.decls));
        if extras.needs_marked_entry && is_module() {
            return Input::Nothing;
        }
        units.iter().for_each(|unit| syntax.load_imports(unit.decls, 0));
        Input::Modules(files)
    }

    pub fn modules(&self) -> &[FileId] {
        if let Input::Modules(files) = self { files } else { &[] }
    }
}

/// Gives the first file of each module. As in slangc, the Slang files that are named together are one module, and each
/// HLSL file is another. A file that names its module, or that another imports, stays apart.
fn join_modules(syntax: &mut Syntax, inputs: &[FileId]) -> Vec<FileId> {
    if inputs.len() < 2 {
        return inputs.to_vec();
    }
    let stem = |path: &str| Path::new(path).file_stem().map(|stem| stem.to_string_lossy().replace('-', "_"));
    let imported_name = |decl: &Decl| match decl.kind {
        DeclKind::Import(path) | DeclKind::Include(path) => Some(stem(path.text)),
        _ => None,
    };
    let imported: FxHashSet<_> =
        inputs.iter().flat_map(|&file| syntax.unit(file).decls).filter_map(imported_name).collect();
    let (mut modules, mut shared) = (Vec::new(), None);
    for &file in inputs {
        let is_naming = |decl: &Decl| matches!(decl.kind, DeclKind::Module(_) | DeclKind::Implementing(_));
        let stays_apart = syntax.unit(file).decls.iter().any(is_naming)
            || syntax.is_hlsl(syntax.sources.span(file))
            || syntax.module_flags(syntax.sources.span(file)).is_some()
            || imported.contains(&stem(syntax.sources.path(file)));
        match if stays_apart { file } else { *shared.get_or_insert(file) } {
            first if first == file => modules.push(file),
            first => syntax.join(first, file),
        }
    }
    modules
}

fn marks_entry_point(decls: &[Decl]) -> bool {
    let is_module_part = decls.iter().any(|decl| matches!(decl.kind, DeclKind::Implementing(_)));
    !is_module_part
        && decls.iter().any(|decl| match decl.kind {
            DeclKind::Namespace(members) => marks_entry_point(members),
            _ => decl.has_attribute(AttributeKind::Shader) || decl.has_attribute(AttributeKind::NumThreads),
        })
}
