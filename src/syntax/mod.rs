//! Text to syntax tree: lexer, preprocessor, a pest grammar over one character per token, and the tree builder.

pub mod assembly;
pub mod ast;
pub mod attributes;
mod brackets;
mod buckets;
mod damage;
mod errors;
mod files;
pub mod glsl;
mod kept;
mod kind;
mod lexer;
pub mod library;
mod library_trees;
mod literal;
pub mod modifiers;
mod pairs;
mod parser;
mod precompiled;
mod preprocess;
mod recovery;
pub mod scan;
pub mod sites;
#[cfg(feature = "_testing")]
pub mod testing;
pub mod token;
mod tree;
mod units;

use std::path::PathBuf;
use std::sync::Arc;

use bumpalo::Bump;
use rustc_hash::FxHashMap;

pub use files::{FileLoader, normalize};
pub use kept::{Kept, used_bytes};
pub use precompiled::ModuleFlags;
pub use preprocess::{WarningLevel, language_version};
pub use units::Loaded;

use crate::source::{Diagnostics, FileId, Sources, Span, Warning};
use ast::{DoubtKind, Expr, Undecided, Unit};
use damage::Damage;
use files::{Files, Opened};
use kind::Kind;
use library_trees::LibraryTrees;
use parser::Parser;
use preprocess::{Predefined, WarningRegions};
use token::{Marks, tokenize};

/// What the command line says about reading source.
#[derive(Clone)]
pub struct Settings {
    pub loader: Arc<dyn FileLoader>,
    pub search_paths: Arc<[PathBuf]>,
    /// `-D` and `-U` in their order: each name with its text, or with none to undefine it.
    pub macros: Vec<(String, Option<String>)>,
    /// From `-lang`; otherwise a file's extension tells.
    pub is_hlsl: Option<bool>,
}

/// The front end of one compilation. The checker calls it whenever it needs more syntax.
pub struct Syntax<'a> {
    pub arena: &'a Bump,
    pub sources: Sources<'a>,
    pub diagnostics: Diagnostics,
    pub damage: Damage<'a>,
    /// The warnings that `[allow]` turns off, each with the name that it is about.
    pub allowed_warnings: Vec<(Warning, Span)>,
    settings: Settings,
    kept: Option<Kept<'a>>,
    library_trees: Option<&'a LibraryTrees<'a>>,
    files: Files,
    units: FxHashMap<FileId, &'a Unit<'a>>,
    /// Each file that was made a part of a module, after the file that begins that module.
    joined: Vec<(FileId, FileId)>,
    /// What each `import` and `__include` has led to, in the order of [`Self::load_imports`].
    imported: Vec<FileId>,
    found_modules: FxHashMap<(Span, &'a str, bool), Opened>,
    predefined: FxHashMap<FileId, Predefined<'a>>,
    anonymous_types: u32,
    /// Where each macro was used in a file's own text, and where it is defined.
    macro_uses: Vec<(Span, Span)>,
    warning_regions: WarningRegions,
}

impl<'a> Syntax<'a> {
    pub fn new(arena: &'a Bump, settings: Settings) -> Self {
        Syntax {
            arena,
            sources: library::sources(),
            diagnostics: Diagnostics::default(),
            damage: Damage::default(),
            allowed_warnings: Vec::new(),
            settings,
            kept: None,
            library_trees: None,
            files: Files::default(),
            units: FxHashMap::default(),
            joined: Vec::new(),
            imported: Vec::new(),
            found_modules: FxHashMap::default(),
            predefined: FxHashMap::default(),
            anonymous_types: 0,
            macro_uses: Vec::new(),
            warning_regions: WarningRegions::default(),
        }
    }

    /// Keeps what reports and debug information need, in another arena, so that the one with the trees can be freed.
    pub fn without_trees(self, arena: &Bump) -> Syntax<'_> {
        let Syntax { sources, diagnostics, allowed_warnings, settings, files, macro_uses, warning_regions, .. } = self;
        let mut bare = Syntax::new(arena, settings);
        bare.sources.catch_up_with(sources, |text| arena.alloc_str(text));
        Syntax { diagnostics, allowed_warnings, files, macro_uses, warning_regions, ..bare }
    }

    /// The expression as it reads given an answer to each of its doubts.
    pub fn decide(&mut self, undecided: &Undecided<'a>, answers: &[bool]) -> Option<&'a Expr<'a>> {
        if undecided.doubts.iter().zip(answers).all(|(doubt, &answer)| doubt.guessed == answer) {
            return Some(undecided.guess);
        }
        let mut tokens = undecided.tokens.to_vec();
        tokens.iter_mut().for_each(|token| token.marks.remove(Marks::DOUBTFUL));
        for (doubt, answer) in undecided.doubts.iter().zip(answers) {
            tokens[doubt.token as usize].kind = match (doubt.kind, answer) {
                (DoubtKind::IsType, true) => Kind::LCast,
                (DoubtKind::IsType, false) => Kind::LParen,
                (DoubtKind::IsGeneric, true) => Kind::LAngle,
                (DoubtKind::IsGeneric, false) => Kind::Less,
            };
        }
        Parser::new(self).decided_expression(&tokens)
    }

    /// Parses text from the command line, which errors show as a file called `label`.
    pub fn parse_expression(&mut self, label: &str, text: &str) -> Option<&'a Expr<'a>> {
        let text = self.arena.alloc_str(text);
        let file = self.sources.add(self.arena.alloc_str(label), text);
        let tokens = tokenize(text, self.sources.span(file).start);
        Parser::new(self).expression(tokens)
    }

    /// Whether the span lies in text that comes with the compiler.
    pub fn is_library(&self, span: Span) -> bool {
        library::contains(span) || self.sources.file_of(span).is_some_and(|file| self.files.is_built_in(file))
    }

    /// Whether the span lies in HLSL, by `-lang` or else by its file's extension.
    pub fn is_hlsl(&self, span: Span) -> bool {
        let by_extension = || self.sources.file_of(span).is_some_and(|file| self.sources.path(file).ends_with(".hlsl"));
        let stated = self.module_flags(span).map(|flags| flags.is_hlsl).or(self.settings.is_hlsl);
        !self.is_library(span) && stated.unwrap_or_else(by_extension)
    }

    /// The paths that the loader has read, in the order of their first use.
    pub fn files_read(&self) -> impl Iterator<Item = &'a str> {
        self.files.read().map(|file| self.sources.path(file))
    }

    /// The definition of the macro whose expansion the span starts in.
    pub fn macro_behind(&self, span: Span) -> Option<Span> {
        self.macro_uses.iter().find(|(used, _)| used.start == span.start).map(|&(_, definition)| definition)
    }

    /// What `#pragma warning` has made of this warning at this place.
    pub fn warning_level(&self, span: Span, code: u32) -> WarningLevel {
        if self.allowed_warnings.iter().any(|&(warning, place)| u32::from(warning) == code && place == span) {
            return WarningLevel::Disabled;
        }
        let file = self.sources.file_of(span).map_or(span, |file| self.sources.span(file));
        self.warning_regions.level(file.start..=span.start, code)
    }

    /// Turns a warning off for what lies in `span`.
    pub fn disable_warning(&mut self, warning: Warning, span: Span) {
        self.allowed_warnings.push((warning, span));
    }
}
