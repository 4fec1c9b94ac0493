//! `=`, the operators that assign, `++` and `--`.

use super::BodyChecker;
use super::operators::{Meaning, describe};
use crate::ir::{Number, Scalar};
use crate::model::tree::{Expr, ExprKind, Update};
use crate::model::{Kind, Ty, TyKind};
use crate::source::Span;
use crate::syntax::ast::{BinaryOp, Name, UnaryOp};

impl<'a> BodyChecker<'_, 'a> {
    pub fn assignment(&mut self, op: Option<BinaryOp>, target: Expr<'a>, value: Expr<'a>, span: Span) -> Expr<'a> {
        if let Some(op) = op {
            return self.compound_assignment(op, target, value, span);
        }
        if self.is_atomic(target.ty)
            && let Some(store) = self.member_operator(target, Name { text: "store", span })
        {
            return self.call(&store, &[value], span);
        }
        self.mark_unread(&target);
        let value = self.convert(value, target.ty);
        self.require_writable(&target, "assign to this");
        Expr { kind: ExprKind::Assign(self.alloc(target), self.alloc(value)), ty: target.ty, span }
    }

    fn compound_assignment(&mut self, op: BinaryOp, target: Expr<'a>, value: Expr<'a>, span: Span) -> Expr<'a> {
        let name = Name { text: describe(op).assigning_name, span };
        let is_builtin = self.shape(target.ty).is_some() || self.named_of_kind(target.ty, Kind::Enum).is_some();
        if (!is_builtin || self.user_names.contains(name.text))
            && !self.types.has_error(target.ty)
            && let Some(call) = self.overloaded(name, &[target, value], is_builtin)
        {
            return call;
        }
        let (operand, right) = value.as_number().is_none().then(|| self.evaluate_once(value)).unzip();
        let right = right.unwrap_or(value);
        // Unlike HLSL, Slang converts the right side first, so `count *= 0.5` multiplies by zero.
        let is_arithmetic = !self.is_hlsl()
            && !matches!(describe(op).meaning, Meaning::Shift(_))
            && self.shape(target.ty).is_some_and(|shape| shape.element != Ty::BOOL);
        let (old, old_value) = self.add_temporary(target.ty, target.span);
        let plain = Name { text: describe(op).name, span };
        let is_overloaded =
            self.user_names.contains(plain.text) && self.overloaded(plain, &[old_value, right], true).is_some();
        let converts = is_arithmetic && !is_overloaded && self.converts(right.ty, target.ty);
        let right = if converts { self.convert(right, target.ty) } else { right };
        let new = self.binary(op, old_value, right, span);
        let new = if self.converts_back(new.ty, target.ty) && self.tag_type(target.ty) == target.ty {
            self.numeric_cast(new, target.ty)
        } else {
            self.convert(new, target.ty)
        };
        self.update(Update { target, operand, old, new, gives_old: false }, span)
    }

    /// `++` and `--`.
    pub fn step(&mut self, op: UnaryOp, target: Expr<'a>, span: Span) -> Option<Expr<'a>> {
        let is_number = self.shape(target.ty).is_some_and(|shape| shape.element != Ty::BOOL);
        if !is_number && !matches!(self.types[target.ty], TyKind::Pointer { .. }) {
            return None;
        }
        let direction = if matches!(op, UnaryOp::PreIncrement | UnaryOp::PostIncrement) {
            BinaryOp::Add
        } else {
            BinaryOp::Subtract
        };
        let one = Expr::number(Number::from_int(Scalar::I32, 1), span);
        let one = if is_number { self.numeric_cast(one, target.ty) } else { one };
        let ((old, old_value), gives_old) =
            (self.add_temporary(target.ty, span), matches!(op, UnaryOp::PostIncrement | UnaryOp::PostDecrement));
        let new = self.binary(direction, old_value, one, span);
        Some(self.update(Update { target, operand: None, old, new, gives_old }, span))
    }

    fn update(&mut self, update: Update<'a>, span: Span) -> Expr<'a> {
        self.require_writable(&update.target, "assign to this");
        Expr { ty: update.target.ty, kind: ExprKind::Update(self.alloc(update)), span }
    }
}
