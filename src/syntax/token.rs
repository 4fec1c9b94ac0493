//! Tokens: lexemes with a place among the compilation's sources.

use super::kind::{Class, Kind};
use super::lexer::{Lexeme, Lexer};
use crate::source::Span;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Marks: u8 {
        const STARTS_LINE = 1;
        const FOLLOWS_SPACE = 1 << 1;
        /// A macro's name that was met inside that macro's own expansion.
        const NEVER_EXPANDS = 1 << 2;
        /// A `(` or `<` whose kind is a guess.
        const DOUBTFUL = 1 << 3;
        /// The `#pragma pack_matrix` in force.
        const PACK_ROW_MAJOR = 1 << 4;
        const PACK_COLUMN_MAJOR = 1 << 5;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub(super) text: &'a str,
    /// For a token of a macro's body, the place where the macro was used.
    pub(super) span: Span,
    pub(super) kind: Kind,
    pub(super) marks: Marks,
    /// For an opening bracket, the index of its partner, while casts are being found. It takes no further room.
    pub(super) closer: u32,
}

impl<'a> Token<'a> {
    /// `start` is where the lexer's text lies among the sources.
    #[inline]
    pub(super) fn new(lexeme: Lexeme<'a>, start: u32) -> Self {
        let start = start + lexeme.offset as u32;
        let mut marks = Marks::empty();
        marks.set(Marks::STARTS_LINE, lexeme.starts_line);
        marks.set(Marks::FOLLOWS_SPACE, lexeme.follows_space);
        Token {
            text: lexeme.text,
            span: Span { start, end: start + lexeme.text.len() as u32 },
            kind: lexeme.kind,
            marks,
            closer: 0,
        }
    }

    pub(super) fn end(span: Span) -> Self {
        Token { text: "", span, kind: Kind::End, marks: Marks::empty(), closer: 0 }
    }

    /// A token that error recovery puts after `previous`. It has no text and takes no room.
    pub(super) fn made_up(kind: Kind, previous: &Token) -> Self {
        Token { kind, ..Token::end(Span { start: previous.span.end, ..previous.span }) }
    }

    pub(super) fn is_made_up(&self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn starts_line(&self) -> bool {
        self.marks.contains(Marks::STARTS_LINE)
    }

    pub(super) fn is_word(&self) -> bool {
        Class::WORD.has(self.kind)
    }
}

/// The tokens of text that needs no preprocessing.
pub(super) fn tokenize(text: &str, start: u32) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(text.len() / 3 + 2);
    tokens.extend(Lexer::new(text).map(|lexeme| Token::new(lexeme, start)));
    tokens
}
