//! Initialiser lists: `{ ... }` as a call of a constructor, or C's way, part by part with inner braces optional.

use super::BodyChecker;
use crate::check::solve::numeric::Form;
use crate::model::tree::{Expr, ExprKind};
use crate::model::{DeclRef, Kind, Ty, TyKind};
use crate::source::Span;

/// Keeps the filling of a struct that contains itself from going on for ever. The rules report such a struct.
const MAX_NESTING: u32 = 200;

struct Cursor<'i, 'a> {
    items: &'i [Expr<'a>],
    span: Span,
    nesting: u32,
}

impl<'a> Cursor<'_, 'a> {
    fn next(&mut self) -> Option<Expr<'a>> {
        self.items.split_off_first().copied()
    }
}

impl<'a> BodyChecker<'_, 'a> {
    pub fn list_to(&mut self, items: &[Expr<'a>], ty: Ty, span: Span) -> Expr<'a> {
        if self.types.has_error(ty) {
            return Expr::error(span);
        }
        let is_composite = self.is_aggregate(ty) || matches!(self.types[ty], TyKind::Vector(..) | TyKind::Matrix(..));
        match *items {
            [] if self.declares_constructor(ty) => self.construct(ty, items, span),
            [] if !matches!(self.types[ty], TyKind::Array(_, None)) => {
                self.require_default(ty, span);
                Expr { kind: ExprKind::Default, ty, span }
            }
            [only] if only.ty == ty => only,
            [only @ Expr { kind: ExprKind::List(inner), .. }] if matches!(self.types[ty], TyKind::Optional(_)) => {
                self.some_of(inner, ty, only.span)
            }
            [only] if matches!(self.types[ty], TyKind::Optional(_)) || !is_composite && self.converts(only.ty, ty) => {
                self.convert(only, ty)
            }
            [only] if self.shape(ty).is_some() && (self.is_scalar(only.ty) || !is_composite) => self.convert(only, ty),
            _ if matches!(self.types[ty], TyKind::Optional(_)) => self.some_of(items, ty, span),
            _ if !is_composite || self.declares_constructor(ty) => self.construct(ty, items, span),
            _ => {
                let constructors = self.constructors(ty, span);
                match self.best_overload(&constructors, items) {
                    Ok(best) => self.finish_call(best, &constructors, span),
                    Err(_) => self.list_by_parts(items, ty, span),
                }
            }
        }
    }

    fn some_of(&mut self, items: &[Expr<'a>], optional: Ty, span: Span) -> Expr<'a> {
        let held = self.stored_types(optional)[0];
        let value = self.list_to(items, held, span);
        self.convert(value, optional)
    }

    /// `{}` cannot make a resource, a struct whose constructors all take arguments, nor in Slang 2026 an interface
    /// value, whether alone or as a field.
    pub fn require_default(&mut self, ty: Ty, span: Span) {
        let is_strict = self.language_version() >= 2026;
        let has_none = |checker: &mut Self, part: Ty| {
            let needs_arguments =
                checker.declares_constructor(part) && checker.default_constructor(part, span).is_none();
            let part = checker.array_parts(part).map_or(part, |(element, _)| element);
            needs_arguments
                || checker.is_interface(part) && is_strict
                || checker.is_resource(part) && checker.head_name(part) != Some("RayQuery")
        };
        let named = self.named_of_kind(ty, Kind::Struct);
        let fields = named.map_or(Vec::new(), |named| self.default_parts(named, span));
        let mut parts =
            fields.iter().filter(|field| matches!(field.kind, ExprKind::Default)).map(|field| field.ty).chain([ty]);
        if let Some(part) = parts.find(|&part| has_none(self, part)) {
            self.error(span, format!("`{{}}` has no value to give a `{}`", self.show(part)));
        }
    }

    pub fn list_by_parts(&mut self, items: &[Expr<'a>], ty: Ty, span: Span) -> Expr<'a> {
        if let Some(one_each) = self.one_item_each(items, ty, span) {
            return one_each;
        }
        let mut cursor = Cursor { items, span, nesting: 0 };
        let whole = self.take_parts(&mut cursor, ty);
        if let Some(extra) = cursor.next() {
            self.error(extra.span, format!("too many values for `{}`", self.show(ty)));
        }
        whole
    }

    /// Fills a struct's leading fields, or a matrix's rows, with one item each, as an implicit constructor does.
    fn one_item_each(&mut self, items: &[Expr<'a>], ty: Ty, span: Span) -> Option<Expr<'a>> {
        if let Some(rows) = self.whole_rows(items, ty).or_else(|| self.halves(items, ty)) {
            return Some(Expr { kind: ExprKind::Components(self.alloc_slice(&rows)), ty, span });
        }
        let named = self.named_of_kind(ty, Kind::Struct)?;
        let (wanted, mut items, mut parts) = (self.initialized_parts(named, span), items.iter(), Vec::new());
        for part in wanted {
            let is_hidden = part.is_hidden && matches!(part.default.kind, ExprKind::DefaultOf(..));
            parts.push(match if is_hidden { None } else { items.next() } {
                Some(_) if part.is_hidden => return None,
                Some(&item) if item.ty == Ty::LIST || self.converts(item.ty, part.default.ty) => {
                    self.convert(item, part.default.ty)
                }
                Some(_) => return None,
                None => part.default,
            });
        }
        items.next().is_none().then(|| Expr { kind: ExprKind::Aggregate(self.alloc_slice(&parts)), ty, span })
    }

    fn initialized_parts(&mut self, named: DeclRef<'a>, span: Span) -> Vec<Part<'a>> {
        let fields = self.fields(named.decl);
        // The implicit constructor is only as visible as the fields that have no default. Fields that are less visible
        // than it are not among its parameters, and keep their defaults.
        let without_default =
            fields.members.iter().filter(|member| self.decls[member.decl].ast.initializer().is_none());
        let visibility =
            without_default.map(|member| self.visibility(member.decl)).fold(self.visibility(named.decl), Ord::min);
        let members = fields.base.map(|_| None).into_iter().chain(fields.members.iter().map(Some));
        let defaults = self.default_parts(named, span);
        let mut is_hidden = |field| self.visibility(field) < visibility || !self.is_accessible(field);
        members
            .zip(defaults)
            .map(|(member, default)| Part { default, is_hidden: member.is_some_and(|member| is_hidden(member.decl)) })
            .collect()
    }

    /// Makes one value of `ty` from the list: from its next item, or else from as many items as the parts of `ty` need.
    fn take(&mut self, cursor: &mut Cursor<'_, 'a>, ty: Ty) -> Option<Expr<'a>> {
        let &item = cursor.items.first()?;
        let is_numeric = self.shape(ty).is_some_and(|shape| matches!(shape.form, Form::Vector(_) | Form::Matrix(..)));
        let has_parts = is_numeric
            || self.is_aggregate(ty)
                && !self.declares_constructor(ty)
                && !matches!(self.types[ty], TyKind::Optional(_));
        let is_whole = item.ty == Ty::LIST || !self.is_scalar(item.ty) && self.converts(item.ty, ty);
        if is_whole || !has_parts || cursor.nesting > MAX_NESTING {
            cursor.next();
            let is_argument = !is_whole && self.declares_constructor(ty);
            return Some(if is_argument { self.construct(ty, &[item], item.span) } else { self.convert(item, ty) });
        }
        cursor.nesting += 1;
        let whole = self.take_parts(cursor, ty);
        cursor.nesting -= 1;
        Some(whole)
    }

    fn take_parts(&mut self, cursor: &mut Cursor<'_, 'a>, mut ty: Ty) -> Expr<'a> {
        let span = cursor.span;
        let parts = match self.types[ty] {
            TyKind::Vector(element, count) => self.take_components(cursor, element, count),
            TyKind::Matrix(element, rows, columns, _) => {
                let row = self.types.intern(TyKind::Vector(element, columns));
                self.take_elements(cursor, row, Some(rows))
            }
            TyKind::Array(element, length) => {
                let elements = self.take_elements(cursor, element, length);
                let length = length.unwrap_or_else(|| self.types.int(elements.len() as i64));
                ty = self.types.intern(TyKind::Array(element, Some(length)));
                elements
            }
            TyKind::Named(named) => {
                let parts = self.initialized_parts(named, span).into_iter();
                parts.map(|part| self.take_field(cursor, part, ty)).collect()
            }
            _ => {
                let parts = self.stored_types(ty).into_iter();
                parts.map(|ty| self.take(cursor, ty).unwrap_or(Expr { kind: ExprKind::Default, ty, span })).collect()
            }
        };
        let parts = self.alloc_slice(&parts);
        Expr {
            kind: if self.shape(ty).is_some() { ExprKind::Components(parts) } else { ExprKind::Aggregate(parts) },
            ty,
            span,
        }
    }

    fn take_field(&mut self, cursor: &mut Cursor<'_, 'a>, part: Part<'a>, owner: Ty) -> Expr<'a> {
        if let Some(item) = cursor.items.first().filter(|_| part.is_hidden) {
            self.error(
                item.span,
                format!(
                    "this value is for a field of `{}` that cannot be used here; give the type a constructor",
                    self.show(owner)
                ),
            );
        }
        self.take(cursor, part.default.ty).unwrap_or(part.default)
    }

    fn take_elements(&mut self, cursor: &mut Cursor<'_, 'a>, element: Ty, length: Option<Ty>) -> Vec<Expr<'a>> {
        let length =
            length.and_then(|length| self.types.as_int(length)).map_or(cursor.items.len(), |length| length as usize);
        (0..length.min(cursor.items.len())).map_while(|_| self.take(cursor, element)).collect()
    }

    fn take_components(&mut self, cursor: &mut Cursor<'_, 'a>, element: Ty, count: Ty) -> Vec<Expr<'a>> {
        let (mut missing, mut parts) = (self.types.as_int(count).unwrap_or(4), Vec::new());
        while let Some(item) = (missing > 0).then(|| cursor.next()).flatten() {
            let form = self.shape(item.ty).map(|shape| shape.form);
            let form = form
                .filter(|&form| self.component_count(form).is_some_and(|count| count <= missing))
                .unwrap_or(Form::Scalar);
            missing -= self.component_count(form).unwrap_or(1);
            let part = self.with_form(form, element);
            parts.push(self.convert(item, part));
        }
        parts
    }
}

struct Part<'a> {
    default: Expr<'a>,
    /// The field is not visible enough here for a list to give it a value.
    is_hidden: bool,
}
