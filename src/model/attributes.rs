//! Attributes as checking leaves them: known by kind, in a place that allows them, with their arguments worked out.

use super::DeclId;
use super::tree::{Expr, ExprKind};
use crate::source::Span;
use crate::syntax::attributes::AttributeKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    BuiltIn(AttributeKind),
    /// By the struct that defines it.
    Defined(DeclId),
}

/// One attribute, or one part of GLSL's `layout(...)`.
#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    pub meaning: Meaning,
    /// As written, with `_` for `::`.
    pub name: &'a str,
    pub span: Span,
    /// At least as many as its rule requires. Each is a number, a `Dependent` formula, a string or a function's `Call`.
    pub args: &'a [Expr<'a>],
}

impl<'a> Attribute<'a> {
    /// `None` for one that the user defines.
    pub fn kind(&self) -> Option<AttributeKind> {
        if let Meaning::BuiltIn(kind) = self.meaning { Some(kind) } else { None }
    }

    pub fn is(&self, kind: AttributeKind) -> bool {
        self.kind() == Some(kind)
    }

    pub fn text(&self, index: usize) -> Option<&'a str> {
        if let ExprKind::String(text) = self.args.get(index)?.kind { Some(text) } else { None }
    }

    /// An argument that depends on nothing.
    pub fn integer(&self, index: usize) -> Option<i128> {
        self.args.get(index)?.as_number().map(|number| number.to_int())
    }
}
