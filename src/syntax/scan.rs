//! Reads text without preprocessing or parsing it, for an editor: its macros, and the files that it names.

use std::ops::Range;

pub use super::kind::{Class, Kind};
pub use super::lexer::{Lexeme, Lexer};

use super::ast::ModulePath;
use super::files::Opened;
use super::{Loaded, Syntax, library, preprocess};
use crate::source::{FileId, Span};

impl Lexeme<'_> {
    pub fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }
}

impl<'a> Lexer<'a> {
    pub fn rest_of_line(&mut self) -> Vec<Lexeme<'a>> {
        std::iter::repeat_with(|| self.read(false)).take_while(|lexeme| lexeme.kind != Kind::End).collect()
    }
}

/// An `#include`, `import`, `__include` or `implementing`.
pub struct Link {
    /// [`Kind::Hash`] for `#include`, and else the keyword.
    pub kind: Kind,
    pub path: String,
    pub is_quoted: bool,
    pub range: Range<usize>,
}

/// A `#define`, whether or not its branch is taken.
#[derive(Clone, Copy)]
pub struct Define<'a> {
    pub name: Lexeme<'a>,
    /// From the name to the end of the body.
    pub text: &'a str,
}

#[derive(Default)]
pub struct Directives<'a> {
    pub links: Vec<Link>,
    pub defines: Vec<Define<'a>>,
}

pub fn directives(text: &str) -> Directives<'_> {
    let (mut lexer, mut found) = (Lexer::new(text), Directives::default());
    while let Some(first) = lexer.next() {
        match first.kind {
            Kind::Hash if first.starts_line => match &lexer.rest_of_line()[..] {
                [word, line @ ..] if word.text == "include" => found.links.extend(link(first.kind, line, text)),
                line @ [word, name, ..] if word.text == "define" => {
                    let text = &text[name.offset..line[line.len() - 1].range().end];
                    found.defines.push(Define { name: *name, text });
                }
                _ => {}
            },
            Kind::KwImport | Kind::KwInclude | Kind::KwImplementing => {
                let is_part =
                    |next: &Lexeme| matches!(next.kind, Kind::Dot | Kind::String) || Class::WORD.has(next.kind);
                let parts = Vec::from_iter(lexer.clone().take_while(|next| is_part(next) && !next.starts_line));
                found.links.extend(link(first.kind, &parts, text));
            }
            _ => {}
        }
    }
    found
}

fn link(kind: Kind, parts: &[Lexeme], text: &str) -> Option<Link> {
    let range = parts.first()?.offset..parts.last()?.range().end;
    let (written, is_quoted) = (&text[range.clone()], matches!(parts[0].kind, Kind::String | Kind::Less));
    let path = if is_quoted { written.trim_matches(['"', '<', '>']).into() } else { written.replace('.', "/") };
    Some(Link { kind, path, is_quoted, range })
}

/// The text of a file that comes with the compiler, by the path that messages give it.
pub fn built_in_text(path: &str) -> Option<&'static str> {
    let sources = library::sources();
    let next = |file: &FileId| {
        let start = sources.span(*file).end + 1;
        sources.file_of(Span { start, end: start }).filter(|next| next != file)
    };
    let mut files = std::iter::successors(sources.file_of(Span { start: 1, end: 1 }), next);
    let indexed = files.find(|&file| sources.path(file) == path).map(|file| sources.text(file));
    indexed.or_else(|| library::module(path.strip_prefix("<stdlib>/")?))
}

impl Syntax<'_> {
    /// The file that a link in `from` leads to.
    pub fn follow(&mut self, from: FileId, link: &Link) -> Option<FileId> {
        let span = self.sources.span(from);
        if link.kind == Kind::Hash {
            return if let Opened::File(file) = self.find(span, &link.path) { Some(file) } else { None };
        }
        let path = ModulePath { text: &link.path, is_quoted: link.is_quoted, span };
        let path = ModulePath { text: self.arena.alloc_str(path.text), is_quoted: path.is_quoted, span: path.span };
        if let Loaded::Found(file, _) = self.load(path, true) { Some(file) } else { None }
    }

    /// The made-up file that defines the macros which `file` starts with.
    pub fn predefinitions(&mut self, file: FileId) -> FileId {
        preprocess::predefinitions(self, file)
    }
}
