//! `is` and `as`.

use super::BodyChecker;
use super::expr::Term;
use crate::model::tree::{Expr, ExprKind};
use crate::model::{Ty, TyKind};
use crate::source::Span;
use crate::syntax::ast;

impl<'a> BodyChecker<'_, 'a> {
    pub fn is_expr(&mut self, subject: &'a ast::Expr<'a>, ty: &'a ast::Expr<'a>, span: Span) -> Expr<'a> {
        let (value, from) = match self.term(subject) {
            Term::Value(value) => (Some(self.alloc(value)), value.ty),
            term => (None, self.as_type(term, subject.span)),
        };
        let to = self.type_expr(ty);
        if self.is_interface(to) && !self.may_conform(from, to) {
            self.error(
                span,
                "`is` tests for an interface only where `where optional` names it; otherwise name a concrete type",
            );
        }
        self.check_possible(from, to, span);
        // Testing a struct for one of its bases always succeeds, just as testing it for its own type does.
        let to = if !self.is_interface(to) && self.ancestors(from).contains(&to) { from } else { to };
        Expr { kind: ExprKind::Is(value, from, to), ty: Ty::BOOL, span }
    }

    pub fn as_expr(&mut self, value: &'a ast::Expr<'a>, ty: &'a ast::Expr<'a>, span: Span) -> Expr<'a> {
        let (value, to) = (self.value(value), self.type_expr(ty));
        let optional = self.types.intern(TyKind::Optional(to));
        if value.ty == to
            || self.is_interface(to) && self.conforms(value.ty, to)
            || self.ancestors(value.ty).contains(&to)
        {
            return self.convert(value, optional);
        }
        if self.is_interface(to) && !self.may_conform(value.ty, to) {
            self.error(span, "`as` takes a concrete type, not an interface");
        }
        self.check_possible(value.ty, to, span);
        Expr { kind: ExprKind::As(self.alloc(value)), ty: optional, span }
    }

    fn check_possible(&mut self, from: Ty, to: Ty, span: Span) {
        let is_open = |checker: &Self, ty| {
            checker.types.is_dependent(ty) || checker.types.has_error(ty) || checker.is_interface(ty)
        };
        if !is_open(self, from) && !is_open(self, to) && from != to && !self.ancestors(from).contains(&to) {
            self.error(span, format!("a `{}` is never a `{}`", self.show(from), self.show(to)));
        }
    }

    /// The conformances that hold wherever `condition` is true.
    pub fn established_by(&self, condition: &Expr<'a>) -> Vec<(Ty, Ty)> {
        let (mut found, mut pending) = (Vec::new(), *condition);
        loop {
            let (rest, last) = match pending.kind {
                ExprKind::ShortCircuit(crate::ir::Binary::And, rest, last) => (Some(*rest), *last),
                _ => (None, pending),
            };
            if let ExprKind::Is(_, from, to) = last.kind {
                found.extend(self.is_interface(to).then_some((from, to)));
            }
            let Some(rest) = rest else { return found };
            pending = rest;
        }
    }
}
