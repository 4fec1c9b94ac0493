//! The front end's phases one at a time, for the fuzzers.

use std::sync::Arc;

use bumpalo::Bump;

use super::attributes::AttributeKind;
use super::modifiers::ModifierKind;
use super::{FileLoader, Settings, Syntax};
use crate::source::FileId;

/// How each attribute begins, by its first name, and then each word that can be a modifier.
pub fn attributes_and_modifiers() -> Vec<String> {
    let is_first = |name: &&str| AttributeKind::from_name(name).is_some_and(|kind| kind.rule().names[0] == *name);
    let attributes = AttributeKind::names().filter(is_first).map(|name| format!("[{}", name.replace("vk_", "vk::")));
    attributes.chain(ModifierKind::WORDS.iter().map(ToString::to_string)).collect()
}

/// Preprocesses a file, and gives the diagnostics as they are shown.
pub fn preprocess(loader: impl FileLoader + 'static, path: &str) -> Vec<String> {
    diagnose(loader, path, |syntax, file| _ = syntax.preprocessed_text(file))
}

/// Preprocesses and parses a file, and gives the diagnostics as they are shown.
pub fn parse(loader: impl FileLoader + 'static, path: &str) -> Vec<String> {
    diagnose(loader, path, |syntax, file| _ = syntax.unit(file))
}

/// A file's tree, without its spans.
pub fn tree(loader: impl FileLoader + 'static, path: &str) -> String {
    let mut dump = String::new();
    diagnose(loader, path, |syntax, file| dump = format!("{:?}", syntax.unit(file).decls));
    let mut pieces = dump.split(", span: Span {");
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |text, piece| text + piece.split_once('}').map_or(piece, |(_, rest)| rest))
}

fn diagnose(loader: impl FileLoader + 'static, path: &str, phase: impl FnOnce(&mut Syntax, FileId)) -> Vec<String> {
    let arena = Bump::new();
    let settings = Settings { loader: Arc::new(loader), search_paths: [].into(), macros: Vec::new(), is_hlsl: None };
    let mut syntax = Syntax::new(&arena, settings);
    if let Some(file) = syntax.open_root(path) {
        phase(&mut syntax, file);
    }
    assert!(syntax.damage.is_empty() || syntax.diagnostics.has_errors(), "text was mended without a word");
    let Syntax { diagnostics, sources, .. } = syntax;
    diagnostics.into_vec().iter().map(|diagnostic| sources.render(diagnostic).0).collect()
}
