//! Text to syntax tree.

pub mod ast;
pub mod library;
pub mod token;

use crate::source::{Diagnostics, FileId, Sources, Span};
use ast::{Decl, Expr, Stmt, Undecided, Unit};

#[derive(Clone, Copy, Debug)]
pub enum Loaded<'a> {
    Found(FileId, &'a Unit<'a>),
    /// Errors were reported.
    Broken,
    /// Nothing was reported.
    Missing,
}

pub struct Syntax<'a> {
    pub arena: &'a bumpalo::Bump,
    pub sources: Sources<'a>,
    pub diagnostics: Diagnostics,
}

impl<'a> Syntax<'a> {
    pub fn load(&mut self, _from: Span, _candidates: &[&str]) -> Loaded<'a> {
        Loaded::Missing
    }

    pub fn library_decl(&mut self, _item: library::Item) -> &'a Decl<'a> {
        unreachable!("the index is empty")
    }

    pub fn library_body(&mut self, _span: Span) -> Option<&'a Stmt<'a>> {
        None
    }

    pub fn decide(&mut self, _undecided: &Undecided<'a>, _answers: &[bool]) -> Option<&'a Expr<'a>> {
        None
    }

    pub fn parse_expression(&mut self, _label: &str, _text: &str) -> Option<&'a Expr<'a>> {
        None
    }

    pub fn is_library(&self, _span: Span) -> bool {
        false
    }
}
