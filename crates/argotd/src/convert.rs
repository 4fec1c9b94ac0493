//! The compiler's offsets and sorts of names, in the protocol's terms.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use argotc::ide::{self, Encoding, Highlight, Place, Sort, Text};
use lsp_types::{CompletionItemKind, Location, Position, SemanticToken, SymbolKind, TextDocumentPositionParams, Uri};

use crate::server::Server;

pub const TOKEN_TYPES: [&str; 14] = [
    "namespace",
    "struct",
    "enum",
    "enumMember",
    "interface",
    "type",
    "typeParameter",
    "variable",
    "parameter",
    "property",
    "function",
    "method",
    "macro",
    "keyword",
];
pub const TOKEN_MODIFIERS: [&str; 3] = ["declaration", "readonly", "defaultLibrary"];

/// A file's text, with the way that the editor counts columns.
pub struct File {
    pub path: PathBuf,
    pub text: Arc<Text>,
    encoding: Encoding,
}

impl File {
    pub fn offset(&self, position: Position) -> usize {
        self.text.offset(ide::Position { line: position.line, column: position.character }, self.encoding)
    }

    pub fn offsets(&self, range: lsp_types::Range) -> Range<usize> {
        let start = self.offset(range.start);
        start..self.offset(range.end).max(start)
    }

    pub fn position(&self, offset: usize) -> Position {
        let ide::Position { line, column } = self.text.position(offset, self.encoding);
        Position::new(line, column)
    }

    pub fn range(&self, range: &Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(range.start), self.position(range.end))
    }

    pub fn tokens<'h>(&self, highlights: impl Iterator<Item = &'h Highlight>) -> Vec<SemanticToken> {
        let mut last = Position::default();
        let token = |highlight: &Highlight| {
            let lsp_types::Range { start, end } = self.range(&highlight.range);
            let before = std::mem::replace(&mut last, start);
            let modifiers = [highlight.is_declaration, highlight.sort == Sort::Constant, highlight.is_built_in];
            SemanticToken {
                delta_line: start.line - before.line,
                delta_start: start.character - if start.line == before.line { before.character } else { 0 },
                length: end.character.saturating_sub(start.character),
                token_type: TOKEN_TYPES.iter().take_while(|&&name| name != kinds(highlight.sort).0).count() as u32,
                token_modifiers_bitset: modifiers.iter().rev().fold(0, |bits, &is_set| bits << 1 | u32::from(is_set)),
            }
        };
        highlights.map(token).collect()
    }
}

impl Server {
    pub fn file(&self, path: &Path) -> Option<File> {
        Some(File { path: path.into(), text: self.workspace.text(path)?, encoding: self.encoding })
    }

    pub fn document(&self, uri: &Uri) -> Option<File> {
        self.file(&self.addresses.path(uri)?)
    }

    pub fn cursor(&self, at: &TextDocumentPositionParams) -> Option<(File, usize)> {
        let file = self.document(&at.text_document.uri)?;
        let offset = file.offset(at.position);
        Some((file, offset))
    }

    pub fn location(&mut self, place: &Place) -> Option<Location> {
        self.locations(std::slice::from_ref(place)).pop()
    }

    /// Reads a file once for each run of places in it.
    pub fn locations(&mut self, places: &[Place]) -> Vec<Location> {
        let mut all = Vec::new();
        for run in places.chunk_by(|one, next| one.path == next.path) {
            if let Some((file, uri)) = self.file(&run[0].path).zip(self.addresses.uri(&run[0].path)) {
                all.extend(run.iter().map(|place| Location::new(uri.clone(), file.range(&place.range))));
            }
        }
        all
    }
}

/// As a semantic token, a symbol and a completion.
pub fn kinds(sort: Sort) -> (&'static str, SymbolKind, CompletionItemKind) {
    use {CompletionItemKind as Item, SymbolKind as Symbol};
    match sort {
        Sort::Namespace => ("namespace", Symbol::NAMESPACE, Item::MODULE),
        Sort::Struct => ("struct", Symbol::STRUCT, Item::STRUCT),
        Sort::Enum => ("enum", Symbol::ENUM, Item::ENUM),
        Sort::EnumCase => ("enumMember", Symbol::ENUM_MEMBER, Item::ENUM_MEMBER),
        Sort::Interface => ("interface", Symbol::INTERFACE, Item::INTERFACE),
        Sort::Type => ("type", Symbol::CLASS, Item::CLASS),
        Sort::TypeParameter => ("typeParameter", Symbol::TYPE_PARAMETER, Item::TYPE_PARAMETER),
        Sort::Variable => ("variable", Symbol::VARIABLE, Item::VARIABLE),
        Sort::Constant => ("variable", Symbol::CONSTANT, Item::CONSTANT),
        Sort::Parameter => ("parameter", Symbol::VARIABLE, Item::VARIABLE),
        Sort::Field => ("property", Symbol::FIELD, Item::FIELD),
        Sort::Function => ("function", Symbol::FUNCTION, Item::FUNCTION),
        Sort::Method => ("method", Symbol::METHOD, Item::METHOD),
        Sort::Constructor => ("method", Symbol::CONSTRUCTOR, Item::CONSTRUCTOR),
        Sort::Macro => ("macro", Symbol::CONSTANT, Item::CONSTANT),
        Sort::Keyword => ("keyword", Symbol::KEY, Item::KEYWORD),
        Sort::File => ("namespace", Symbol::FILE, Item::FILE),
        Sort::Folder => ("namespace", Symbol::PACKAGE, Item::FOLDER),
    }
}
