//! Implicit conversions.

use super::BodyChecker;
use super::expr::Overloads;
use crate::check::items::lookup::FoundList;
use crate::check::solve::cost;
use crate::check::solve::numeric::{Class, Form, Shape};
use crate::ir::Number;
use crate::model::tree::{Expr, ExprKind, OPTIONAL_FLAG, OPTIONAL_VALUE};
use crate::model::{Kind, Ty, TyKind};
use crate::source::{Diagnostic, Span, Warning};
use crate::syntax::ast::Name;
use crate::syntax::modifiers::ModifierKind;

pub type Converted<'a> = (u32, Expr<'a>);

impl<'a> BodyChecker<'_, 'a> {
    pub fn convert(&mut self, value: Expr<'a>, to: Ty) -> Expr<'a> {
        if value.ty == to {
            return value;
        }
        if let ExprKind::List(items) = value.kind {
            return self.list_to(items, to, value.span);
        }
        if let Some((cost, converted)) = self.try_convert(value, to).filter(|_| !self.needs_enum_cast(value.ty, to)) {
            self.warn_of_loss(cost, value, to);
            return converted;
        }
        let mut error =
            Diagnostic::error(value.span, format!("expected `{}`, found `{}`", self.show(to), self.show(value.ty)));
        if self.builtin_cast(value, to, value.span).is_some() {
            error = error.with_note(format!("to convert it, write a cast: `({})`", self.show(to)));
        }
        if self.show(to) == self.show(value.ty) && self.types.find_opened(to).is_some() {
            error = error.with_note("these come from different interface values, which may hold different types");
        }
        self.report(error);
        Expr::error(value.span)
    }

    pub fn warn_of_loss(&mut self, cost: u32, value: Expr<'a>, to: Ty) {
        if cost < cost::NARROW || self.shape(to).is_none() {
            return;
        }
        let from = self.scalar_of(value.ty).as_scalar();
        let is_harmless = match (value.as_number(), self.scalar_of(to).as_scalar()) {
            (_, Some(to)) if from.is_some_and(|from| cost::of_scalar(from, to) < cost::NARROW) => true,
            (Some(number), Some(to)) => to.is_float() || number.convert(to).to_float() == number.to_float(),
            (_, scalar) => scalar.is_none_or(|scalar| Ty::scalar(scalar) == Ty::BOOL),
        };
        if !is_harmless {
            let (from, to) = (self.show(value.ty), self.show(to));
            self.warn(
                Warning::LossyConversion,
                value.span,
                format!("converting `{from}` to `{to}` may lose information; cast it if that is meant"),
            );
        }
    }

    pub fn converts(&mut self, from: Ty, to: Ty) -> bool {
        self.try_convert(Expr { kind: ExprKind::Zero, ty: from, span: Span::NONE }, to).is_some()
    }

    pub fn try_convert(&mut self, value: Expr<'a>, to: Ty) -> Option<Converted<'a>> {
        if value.ty == to {
            return Some((0, value));
        }
        if self.types.has_error(value.ty) || self.types.has_error(to) {
            return Some((0, Expr::error(value.span)));
        }
        if let ExprKind::List(items) = value.kind {
            let (list, error) = self.quietly(|checker| checker.list_to(items, to, value.span));
            return error.is_none().then_some((cost::CONTENTS, list));
        }
        if let ExprKind::Expand(run) = value.kind {
            return self.types.is_run(to).then(|| self.convert_run(run, to)).flatten();
        }
        if let Some(reordered) = self.reordered(value, to) {
            return Some((cost::RESHAPE, reordered));
        }
        let from = self.tag_type(value.ty);
        if let (Some(from_shape), Some(to_shape)) = (self.shape(from), self.shape(to)) {
            let cost = self
                .numeric_cost(value, from_shape, to_shape)
                .map(|cost| cost + if from == value.ty { 0 } else { cost::WIDEN });
            if let Some(cost) = cost {
                return Some((cost, self.numeric_cast(value, to)));
            }
        }
        if self.canonical(value.ty) == self.canonical(to) {
            return Some((0, Expr { ty: to, ..value }));
        }
        if let Some(converted) = self.as_equal_type(value).and_then(|known| self.try_convert(known, to)) {
            return Some(converted);
        }
        self.convert_structure(value, to).or_else(|| self.convert_by_constructor(value, to))
    }

    /// `value` as a `to`, if only the order of their matrices differs. An array keeps a length that `to` leaves open.
    pub fn reordered(&mut self, value: Expr<'a>, to: Ty) -> Option<Expr<'a>> {
        let ty = match (self.types[value.ty], self.types[to]) {
            _ if !self.types.has_other_orders => return None,
            (TyKind::Array(_, length), TyKind::Array(element, None)) => {
                self.types.intern(TyKind::Array(element, length))
            }
            _ => to,
        };
        self.differ_in_order(value.ty, ty).then(|| Expr { kind: ExprKind::Reorder(self.alloc(value)), ty, ..value })
    }

    fn numeric_cost(&mut self, value: Expr<'a>, from: Shape, to: Shape) -> Option<u32> {
        let reshape = match (from.form, to.form) {
            (a, b) if a == b => 0,
            (a, b) if a.is_like(b) || self.is_single(a) && self.is_single(b) => cost::RESHAPE,
            (a, Form::Matrix(..)) if self.is_single(a) => cost::SPLAT_MATRIX,
            (a, _) if self.is_single(a) => cost::SPLAT,
            _ => return None,
        };
        let in_library = self.decls[self.here.scope].is_library();
        let element = match (from.element.as_scalar(), to.element.as_scalar()) {
            _ if from.element == to.element => 0,
            (Some(from), Some(to)) if reshape == cost::SPLAT_MATRIX => return Some(cost::of_filling_matrix(from, to)),
            (Some(from), Some(to)) => {
                let literal = value.as_number().filter(|_| reshape == 0 && value.as_literal().is_some());
                literal.and_then(|literal| cost::of_literal(literal, to)).unwrap_or_else(|| cost::of_scalar(from, to))
            }
            // A literal converts to a generic scalar. Any other value needs a cast, as the scalar may be too narrow for
            // it.
            _ if in_library || value.as_number().is_some() => cost::NARROW,
            _ if self.mix_as_float_vectors(from, to) => cost::NARROW,
            _ => return None,
        };
        Some(reshape + element)
    }

    /// slangc converts between a vector of a generic float and one of a named type, though not between such scalars.
    fn mix_as_float_vectors(&mut self, a: Shape, b: Shape) -> bool {
        let (generic, named) = if a.element.as_scalar().is_none() { (a, b) } else { (b, a) };
        [a, b].iter().all(|shape| matches!(shape.form, Form::Vector(_)))
            && named.element.as_scalar().is_some()
            && self.is_in_class(generic.element, Class::Float)
    }

    /// Any conversion between numbers and enums, worked out at once where the value is known.
    pub fn numeric_cast(&mut self, value: Expr<'a>, to: Ty) -> Expr<'a> {
        if value.ty == to {
            return value;
        }
        if let Some(call) = self.narrow_cast(value, to) {
            return call;
        }
        let value = self.settle_literals(value, to);
        let kind = match (value.as_number(), self.tag_type(to).as_scalar()) {
            _ if value.ty == to => value.kind,
            // Access and address space leave no trace in the IR.
            _ if matches!((self.types[value.ty], self.types[to]),
                (TyKind::Pointer { pointee: a, layout: k, .. }, TyKind::Pointer { pointee: b, layout: l, .. })
                    if (a, k) == (b, l)) =>
            {
                value.kind
            }
            (Some(number), Some(scalar)) => ExprKind::Number(number.convert(scalar)),
            _ => ExprKind::Convert(self.alloc(value)),
        };
        Expr { kind, ty: to, span: value.span }
    }

    fn convert_structure(&mut self, value: Expr<'a>, to: Ty) -> Option<Converted<'a>> {
        let (span, inner) = (value.span, self.alloc(value));
        let make = |cost, kind| Some((cost, Expr { kind, ty: to, span }));
        match (self.types[value.ty], self.types[to]) {
            (TyKind::None, TyKind::Optional(_)) | (TyKind::Null, TyKind::Pointer { .. }) => {
                make(cost::RESHAPE, ExprKind::Zero)
            }
            (_, TyKind::Vector(element, _)) if element == value.ty => make(cost::SPLAT, ExprKind::Convert(inner)),
            (TyKind::Pointer { .. }, TyKind::Pointer { .. }) => self.convert_pointer(value, to),
            (TyKind::Pointer { .. }, _) if to == Ty::BOOL => make(cost::TO_FLOAT, ExprKind::Convert(inner)),
            (TyKind::Param(..), _) if to == Ty::BOOL => {
                let any_enum = self.library_interface("__EnumType");
                self.conforms(value.ty, any_enum).then(|| make(cost::TO_FLOAT, ExprKind::Convert(inner)))?
            }
            (TyKind::Optional(_), _) if to == Ty::BOOL => make(cost::TO_FLOAT, ExprKind::Part(inner, OPTIONAL_FLAG)),
            (TyKind::Optional(held), TyKind::Optional(wanted)) if self.converts(held, wanted) => {
                self.convert_optional(value, held, to)
            }
            (_, TyKind::Optional(wanted)) => {
                let (cost, held) = self.try_convert(value, wanted)?;
                Some((cost + cost::WIDEN, self.some(held, to)))
            }
            (TyKind::Tuple(from), TyKind::Tuple(parts)) if from.len() == parts.len() => {
                self.convert_tuple(value, parts, to)
            }
            // An array converts to an array type without a length as it is, so lowering still knows its length.
            (_, TyKind::Array(element, length)) if self.array_parts(value.ty).is_some() => {
                let (from_element, from_length) = self.array_parts(value.ty)?;
                (from_element == element && (length.is_none() || length == from_length))
                    .then_some((cost::RESHAPE, value))
            }
            (_, TyKind::Opened(..)) if self.is_interface(value.ty) => {
                Some((0, self.open(value))).filter(|opened| opened.1.ty == to)
            }
            _ if self.is_interface(to) && self.conforms(value.ty, to) => make(cost::ERASE, ExprKind::Erase(inner)),
            _ => {
                if let Some(converted) = self.convert_by_method(value, to) {
                    return Some(converted);
                }
                if let Some(contents) = self.contents(value).or_else(|| self.described(value)) {
                    return self.try_convert(contents, to).map(|(cost, converted)| (cost + cost::CONTENTS, converted));
                }
                let bases = self.ancestors(value.ty);
                let steps = &bases[..=bases.iter().position(|&base| base == to)?];
                let upcast = steps.iter().fold(value, |derived, &ty| self.part_expr(derived, 0, ty));
                Some((cost::UPCAST + (steps.len() as u32 - 1) * cost::RESHAPE, upcast))
            }
        }
    }

    /// Converts a pointer to one that allows less access, or that points to `void` or to a base.
    fn convert_pointer(&mut self, value: Expr<'a>, to: Ty) -> Option<Converted<'a>> {
        let [
            TyKind::Pointer { pointee, access, space, layout },
            TyKind::Pointer { pointee: wanted, access: wanted_access, space: wanted_space, layout: wanted_layout },
        ] = [self.types[value.ty], self.types[to]]
        else {
            return None;
        };
        // An address that is taken on the spot may be given any space, since lowering follows it to its variable.
        let is_in_space = space == wanted_space || matches!(value.kind, ExprKind::AddressOf(_));
        let keeps_access = access == wanted_access || !self.allows_writes(to);
        let is_related = wanted == Ty::VOID
            || layout == wanted_layout && (pointee == wanted || self.ancestors(pointee).contains(&wanted));
        (is_in_space && keeps_access && is_related).then(|| (cost::UPCAST, self.numeric_cast(value, to)))
    }

    fn convert_optional(&mut self, value: Expr<'a>, held: Ty, to: Ty) -> Option<Converted<'a>> {
        let ((bind, source), span) = (self.evaluate_once(value), value.span);
        let (flag, held) =
            (self.part_expr(source, OPTIONAL_FLAG, Ty::BOOL), self.part_expr(source, OPTIONAL_VALUE, held));
        let (cost, some) = self.try_convert(held, to)?;
        let choice = ExprKind::Conditional(self.alloc([flag, some, Expr { kind: ExprKind::Zero, ty: to, span }]));
        Some((cost, self.sequence(bind, Expr { kind: choice, ty: to, span })))
    }

    fn convert_tuple(&mut self, value: Expr<'a>, wanted: &[Ty], to: Ty) -> Option<Converted<'a>> {
        let (bind, items) = match value.kind {
            ExprKind::Aggregate(items) => (None, items.into()),
            _ => {
                let (bind, source) = self.evaluate_once(value);
                (Some(bind), self.items(source))
            }
        };
        let (mut total, mut parts) = (cost::RESHAPE, Vec::new());
        for (item, &wanted) in items.into_iter().zip(wanted) {
            let (cost, part) = self.try_convert(item, wanted)?;
            total += cost;
            parts.push(part);
        }
        let tuple = Expr { kind: ExprKind::Aggregate(self.alloc_slice(&parts)), ty: to, span: value.span };
        Some((total, bind.map_or(tuple, |bind| self.sequence(bind, tuple))))
    }

    /// An `optional` that holds `value`.
    pub fn some(&self, value: Expr<'a>, optional: Ty) -> Expr<'a> {
        let parts = [value, Expr::number(Number::from_bool(true), value.span)];
        Expr { kind: ExprKind::Aggregate(self.alloc_slice(&parts)), ty: optional, span: value.span }
    }

    pub fn sequence(&self, first: Expr<'a>, last: Expr<'a>) -> Expr<'a> {
        Expr { kind: ExprKind::Sequence(self.alloc_slice(&[first, last])), ..last }
    }

    /// Converts `value` through a constructor of `to` that is marked `__implicit_conversion`.
    fn convert_by_constructor(&mut self, value: Expr<'a>, to: Ty) -> Option<Converted<'a>> {
        let is_library_struct = self.head_name(to).is_some() && self.is_aggregate(to);
        let may_have_one = self.user_names.contains("__init") || is_library_struct;
        if self.here.is_converting || !may_have_one || self.is_abstract(to) {
            return None;
        }
        let mut found: FoundList = self.implemented_members(to, "__init");
        found.retain(|found| self.decls[found.decl].ast.has_modifier(ModifierKind::ImplicitConversion));
        let name = Name { text: "__init", span: value.span };
        let overloads = Overloads { name, found: self.alloc_slice(&found), receiver: None, explicit: None };
        self.here.is_converting = true;
        let best = self.best_overload(&overloads, &[value]).ok();
        self.here.is_converting = false;
        best.map(|best| (best.cost + cost::USER, self.finish_call(best, &overloads, value.span)))
    }

    /// `value` as the condition of a statement.
    pub fn condition(&mut self, value: Expr<'a>) -> Expr<'a> {
        if self.named_of_kind(value.ty, Kind::Enum).is_some() {
            return self.numeric_cast(value, Ty::BOOL);
        }
        if !self.converts(value.ty, Ty::BOOL) && self.shape(value.ty).is_some() {
            let error =
                Diagnostic::error(value.span, format!("a condition is one `bool`, not `{}`", self.show(value.ty)));
            self.report(error.with_note("use `any(...)` or `all(...)` to combine the components"));
            return Expr::error(value.span);
        }
        self.convert(value, Ty::BOOL)
    }
}
