//! The rules for the arguments of a type. They are applied last, when every conformance and field is known.

use crate::check::Checker;
use crate::model::{DeclId, DeclRef, Ty, TyKind};
use crate::source::Span;

#[derive(Clone, Copy)]
pub enum Use<'a> {
    Generic(DeclRef<'a>),
    /// An `Optional` of this type.
    Optional(Ty),
    /// An array of this type.
    Element(Ty),
}

#[derive(Clone)]
pub struct Obligation<'a> {
    scope: DeclId,
    used: Use<'a>,
    span: Span,
}

impl<'a> Checker<'a> {
    pub fn check_later(&mut self, used: Use<'a>, span: Span) {
        if !self.decls[self.here.scope].is_library() && self.here.assumed.is_empty() {
            self.obligations.push(Obligation { scope: self.here.scope, used, span });
        }
    }

    pub fn check_obligations(&mut self) {
        while let Some(Obligation { scope, used, span }) = self.obligations.pop() {
            self.in_scope(scope, |checker| checker.fault_in(used).map(|problem| checker.error(span, problem)));
        }
    }

    fn fault_in(&mut self, used: Use<'a>) -> Option<String> {
        match used {
            Use::Generic(used) => {
                let problem = self.broken_constraint(used.decl, used.args).or_else(|| self.bad_element(used))?;
                Some(format!("`{}` cannot take these arguments: {problem}", self.decls[used.decl].name))
            }
            Use::Optional(held) => self.holds_resource(held).then(|| {
                format!("`{}` is or holds a resource, so it cannot be optional; pass a flag beside it", self.show(held))
            }),
            Use::Element(element) => self
                .is_unsized(element)
                .then(|| format!("`{}` has no fixed size, so an array cannot hold it", self.show(element))),
        }
    }

    /// Why a built-in buffer, texture or atomic cannot hold its element type, if it cannot.
    fn bad_element(&mut self, used: DeclRef<'a>) -> Option<String> {
        let ty = self.declared_type(used);
        let (kind, &[element, ..]) = self.intrinsic_of(ty).filter(|_| self.decls[used.decl].is_library())? else {
            return None;
        };
        let holds_data =
            ["buffer.structured", "buffer.append", "buffer.consume"].iter().any(|data| kind.starts_with(data));
        let problem = match () {
            _ if kind == "texture" && matches!(self.types[element], TyKind::Matrix(..)) => {
                "is a matrix, and a texel is a scalar or a vector"
            }
            _ if kind == "texture" && self.scalar_of(element) == Ty::BOOL => "is no number, as a texel must be",
            _ if kind == "atomic" && matches!(self.types[element], TyKind::Matrix(..)) => {
                "is a matrix, and is never atomic"
            }
            _ if holds_data && element == Ty::VOID => "has no values to hold",
            _ if holds_data && self.holds_resource(element) => "holds a resource, and a buffer holds only plain data",
            _ if holds_data && self.is_unsized(element) => "has no fixed size, as a buffer's elements must",
            _ => return None,
        };
        Some(format!("`{}` {problem}", self.show(element)))
    }
}
