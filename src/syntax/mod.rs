//! Text to syntax tree: lexer, preprocessor, pest's grammar over one character per token, and the tree builder.

pub mod ast;
pub mod attributes;
mod brackets;
mod damage;
mod errors;
mod files;
mod kind;
mod lexer;
pub mod library;
mod literal;
pub mod modifiers;
mod parser;
mod preprocess;
mod recovery;
pub mod sites;
#[cfg(feature = "_testing")]
pub mod testing;
pub mod token;
mod tree;

use std::path::PathBuf;

use bumpalo::Bump;
use rustc_hash::FxHashMap;

pub use files::{FileLoader, normalize};
pub use preprocess::{WarningLevel, language_version};

use crate::source::Warning;
use crate::source::{Diagnostics, FileId, Sources, Span};
use ast::{Body, Decl, DeclKind, DoubtKind, Expr, Function, Members, Stmt, Undecided, Unit};
use damage::Damage;
use files::{Files, Opened};
use kind::Kind;
use library::Item;
use parser::Parser;
use preprocess::{Preprocessed, WarningRegions};
use token::{Marks, tokenize};

/// What the command line says about reading source.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub loader: &'a dyn FileLoader,
    pub search_paths: &'a [PathBuf],
    /// `-D` and `-U` in their order: each name with its text, or with none to undefine it.
    pub macros: &'a [(String, Option<String>)],
    /// From `-lang`; otherwise a file's extension tells.
    pub is_hlsl: Option<bool>,
}

#[derive(Clone, Copy, Debug)]
pub enum Loaded<'a> {
    Found(FileId, &'a Unit<'a>),
    /// An error was reported.
    Unreadable,
    /// Nothing was reported.
    Missing,
}

/// The front end of one compilation. The checker calls it whenever it needs more syntax.
pub struct Syntax<'a> {
    pub arena: &'a Bump,
    pub sources: Sources<'a>,
    pub diagnostics: Diagnostics,
    pub damage: Damage<'a>,
    settings: Settings<'a>,
    files: Files,
    units: FxHashMap<FileId, &'a Unit<'a>>,
    anonymous_types: u32,
    /// Where each macro was used in a file's own text, and where it is defined.
    macro_uses: Vec<(Span, Span)>,
    warning_regions: WarningRegions<'a>,
}

impl<'a> Syntax<'a> {
    pub fn new(arena: &'a Bump, settings: Settings<'a>) -> Self {
        Syntax {
            arena,
            sources: library::sources(),
            diagnostics: Diagnostics::default(),
            damage: Damage::default(),
            settings,
            files: Files::default(),
            units: FxHashMap::default(),
            anonymous_types: 0,
            macro_uses: Vec::new(),
            warning_regions: WarningRegions::default(),
        }
    }

    /// Parses the first of `candidates` that exists, beside the file of `from` or on the search path, with fresh
    /// macros. A file is parsed once.
    pub fn load(&mut self, from: Span, candidates: &[&str]) -> Loaded<'a> {
        let mut opened = candidates.iter().map(|name| self.find(from, name));
        let file = match opened.find(|opened| !matches!(opened, Opened::Missing)) {
            Some(Opened::File(file)) => file,
            Some(_) => return Loaded::Unreadable,
            None => return Loaded::Missing,
        };
        let unit = self.units.get(&file).copied().unwrap_or_else(|| self.parse_unit(file));
        self.units.insert(file, unit);
        Loaded::Found(file, unit)
    }

    fn parse_unit(&mut self, file: FileId) -> &'a Unit<'a> {
        let Preprocessed { tokens, language_version, has_lost_text } = preprocess::run(self, file);
        self.damage.has_gap |= has_lost_text;
        let decls = Parser::new(self).muted(has_lost_text).declarations(tokens);
        self.arena.alloc(Unit { decls, language_version })
    }

    /// Reads a file named on the command line without parsing it. Its absence is an error.
    pub fn open_root(&mut self, path: &str) -> Option<FileId> {
        match self.find(Span::NONE, path) {
            Opened::File(file) => return Some(file),
            Opened::Missing => self.diagnostics.error(Span::NONE, format!("cannot read `{path}`: no such file")),
            Opened::Unreadable => {}
        }
        None
    }

    /// What `-E` prints.
    pub fn preprocessed_text(&mut self, file: FileId) -> String {
        preprocess::print(&preprocess::run(self, file).tokens)
    }

    /// Parses a library declaration, but for a function's body and a type's members.
    pub fn library_decl(&mut self, item: Item) -> &'a Decl<'a> {
        let head = item.head();
        let mut tokens = tokenize(library::text(head), head.start);
        if let Some(body) = item.body() {
            tokens.extend(tokenize("{}", body.start));
        }
        let decls = Parser::new(self).declarations(tokens);
        let Some(decl) = decls.iter().find(|decl| decl.name.text == item.name()).or(decls.first()) else {
            let name = ast::Name { text: item.name(), span: head };
            return self.arena.alloc(tree::bare_decl(name, DeclKind::Unsupported("a faulty library declaration")));
        };
        let Some(body) = item.body() else { return decl };
        let mut decl = *decl;
        match &mut decl.kind {
            DeclKind::Function(function) | DeclKind::Constructor(function) => {
                *function = self.arena.alloc(Function { body: Body::Unparsed(body), ..**function });
            }
            DeclKind::Struct { members: Some(members), .. }
            | DeclKind::Interface { members, .. }
            | DeclKind::Extension { members, .. } => *members = Members::Indexed(item),
            _ => unreachable!("the index leaves out only the bodies of functions and types"),
        }
        self.arena.alloc(decl)
    }

    pub fn library_body(&mut self, span: Span) -> Option<&'a Stmt<'a>> {
        Parser::new(self).block(tokenize(library::text(span), span.start))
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
        !self.is_library(span) && self.settings.is_hlsl.unwrap_or_else(by_extension)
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
        self.warning_regions.level(span, code)
    }

    /// Turns a warning off for what lies in `span`.
    pub fn disable_warning(&mut self, warning: Warning, span: Span) {
        self.warning_regions.disabled.push((warning.into(), span));
    }
}
