//! `T(...)` and casts.

use super::BodyChecker;
use super::expr::{Exprs, Overloads};
use crate::check::items::lookup::Found;
use crate::check::solve::numeric::{Class, Form};
use crate::model::tree::{Expr, ExprKind};
use crate::model::{DeclId, DeclRef, Kind, Ty, TyKind};
use crate::source::Span;
use crate::syntax::ast::Name;

impl<'a> BodyChecker<'_, 'a> {
    pub fn construct(&mut self, ty: Ty, args: &[Expr<'a>], span: Span) -> Expr<'a> {
        if self.types.has_error(ty) || args.iter().any(|arg| self.types.has_error(arg.ty)) {
            return Expr { ty, ..Expr::error(span) };
        }
        let known: Exprs = args.iter().map(|&arg| self.as_equal_type(arg).unwrap_or(arg)).collect();
        let args = &known[..];
        if let Some(built) = self.builtin_construction(ty, args, span) {
            return built;
        }
        let constructors = self.constructors(ty, span);
        let has_its_own = self.declares_constructor(ty);
        let best = self.best_overload(&constructors, args).ok();
        // With one argument, a direct conversion to `ty` wins, unless a constructor takes that argument exactly.
        if let [only] = *args
            && best.as_ref().is_none_or(|best| (best.cost > 0 || only.ty == ty) && only.ty != Ty::LIST)
            && let Some((_, converted)) = self.try_convert(only, ty)
        {
            return Expr { span, ..converted };
        }
        let is_zero_cast = matches!(args, [only] if only.as_number().is_some_and(|number| number.bits == 0));
        let is_aggregate = self.is_aggregate(ty);
        match best {
            Some(best) => self.finish_call(best, &constructors, span),
            None if is_zero_cast && (is_aggregate || self.is_abstract(ty)) && self.zero_cast_fills(ty) => {
                self.list_to(&[], ty, span)
            }
            None if args.is_empty() && !has_its_own && !self.is_interface(ty) => {
                Expr { kind: ExprKind::Default, ty, span }
            }
            None if matches!(self.types[ty], TyKind::Optional(_)) => self.list_to(args, ty, span),
            None if is_aggregate && !has_its_own => self.list_by_parts(args, ty, span),
            None if !constructors.found.is_empty() && self.shape(ty).is_none() => self.call(&constructors, args, span),
            None => {
                let (to, from) = (self.show(ty), self.show_arguments(args));
                let problem = if args.len() == 1 {
                    format!("cannot convert `{from}` to `{to}`")
                } else {
                    format!("cannot make `{to}` from `({from})`")
                };
                self.error(span, problem);
                Expr { ty, ..Expr::error(span) }
            }
        }
    }

    /// HLSL's `(S)0` is `{}`; Slang 2026 reads it as a plain call of a constructor.
    fn zero_cast_fills(&mut self, ty: Ty) -> bool {
        self.language_version() < 2026 || !self.declares_constructor(ty)
    }

    /// `Pair(1, 2.0)`: a generic struct's arguments, inferred from a constructor's parameters or from its fields.
    pub fn construct_inferred(&mut self, generic: DeclRef<'a>, args: &[Expr<'a>], span: Span) -> Option<Expr<'a>> {
        let decl = self.decls[generic.decl];
        if decl.kind != Kind::Struct || args.is_empty() {
            return None;
        }
        let members = self.own_members(generic.decl, "__init");
        if !members.is_empty() {
            let found: Vec<_> =
                members.into_iter().map(|decl: DeclId| Found { decl, outer: generic.args, distance: 0 }).collect();
            let name = Name { text: decl.name, span };
            let constructors = Overloads { name, found: self.alloc_slice(&found), receiver: None, explicit: None };
            return self
                .best_overload(&constructors, args)
                .ok()
                .map(|best| self.finish_call(best, &constructors, span));
        }
        let mut inference = self.start_inference(generic.decl, generic.args);
        for (slot, arg) in self.fields(generic.decl).slots.iter().zip(args) {
            self.unify(slot.ty, arg.ty, &mut inference);
        }
        let own = &self.solve(inference).ok()?[decl.outer..];
        let ty = self.apply_generic(generic, own, span);
        Some(self.construct(ty, args, span))
    }

    fn builtin_construction(&mut self, ty: Ty, args: &[Expr<'a>], span: Span) -> Option<Expr<'a>> {
        if let [only] = *args {
            return self.builtin_cast(only, ty, span);
        }
        let shape = self.shape(ty)?;
        if args.is_empty() {
            return Some(Expr { kind: ExprKind::Zero, ty, span });
        }
        let (mut parts, mut total) = (Exprs::new(), Some(0));
        for &arg in args {
            let plain = self.tag_type(arg.ty);
            let form = match (arg.kind, shape.form) {
                (ExprKind::List(_), Form::Matrix(_, columns, _)) => Form::Vector(columns),
                _ if arg.ty == shape.element => Form::Scalar,
                _ => self.shape(plain)?.form,
            };
            total = total.zip(self.component_count(form)).map(|(total, more)| total + more);
            let part = self.with_form(form, shape.element);
            parts.push(if arg.ty == Ty::LIST { self.convert(arg, part) } else { self.numeric_cast(arg, part) });
        }
        if let (Some(given), Some(wanted)) = (total, self.component_count(shape.form))
            && given != wanted
        {
            let Some(rows) = self.whole_rows(args, ty).or_else(|| self.halves(args, ty)) else {
                return self.wrong_count(ty, given, wanted, span);
            };
            parts = rows.into();
        }
        Some(Expr { kind: ExprKind::Components(self.alloc_slice(&parts)), ty, span })
    }

    /// The rows of a matrix that is given one argument for each row. A scalar fills its whole row.
    pub fn whole_rows(&mut self, args: &[Expr<'a>], ty: Ty) -> Option<Vec<Expr<'a>>> {
        let TyKind::Matrix(element, rows, columns, _) = self.types[ty] else { return None };
        self.types.as_int(rows).filter(|&rows| rows == args.len() as i64)?;
        let row = self.with_form(Form::Vector(columns), element);
        args.iter().map(|&arg| Some(self.try_convert(arg, row)?.1)).collect()
    }

    /// slangc reads `float4(uv, 0)` as two pairs, so the scalar counts twice.
    pub fn halves(&mut self, args: &[Expr<'a>], ty: Ty) -> Option<Vec<Expr<'a>>> {
        let (TyKind::Vector(element, count), [first, second]) = (self.types[ty], args) else { return None };
        let is_pair = |ty| matches!(self.types[ty], TyKind::Vector(_, count) if self.types.as_int(count) == Some(2));
        let has_pair = is_pair(first.ty) || is_pair(second.ty);
        self.types.as_int(count).filter(|&count| count == 4 && has_pair)?;
        let pair = self.types.vector(element, 2);
        args.iter().map(|&arg| Some(self.try_convert(arg, pair)?.1)).collect()
    }

    fn wrong_count(&mut self, ty: Ty, given: i64, wanted: i64, span: Span) -> Option<Expr<'a>> {
        if !self.constructors(ty, span).found.is_empty() {
            return None;
        }
        self.error(span, format!("`{}` has {wanted} component(s), but {given} are given", self.show(ty)));
        Some(Expr { ty, ..Expr::error(span) })
    }

    /// The casts between numbers, enums and pointers.
    pub fn builtin_cast(&mut self, value: Expr<'a>, to: Ty, span: Span) -> Option<Expr<'a>> {
        if to == Ty::VOID {
            return Some(self.sequence(value, Expr { kind: ExprKind::Zero, ty: to, span }));
        }
        let (from, plain_to) = (self.tag_type(value.ty), self.tag_type(to));
        let is_pointer = |checker: &Self, ty| matches!(checker.types[ty], TyKind::Pointer { .. });
        let is_address = |checker: &mut Self, ty| {
            is_pointer(checker, ty) || checker.is_scalar(ty) && checker.is_in_class(ty, Class::Logical)
        };
        let is_allowed = match (self.shape(from), self.shape(plain_to)) {
            (Some(from), Some(to)) => self.reshapes(from.form, to.form),
            _ if self.is_narrow(from) || self.is_narrow(to) => return self.narrow_cast(value, to),
            _ if is_pointer(self, from) || is_pointer(self, to) => {
                let is_pair = |checker: &mut Self, ty| ty == checker.types.vector(Ty::UINT, 2);
                [from, to].into_iter().all(|ty| is_address(self, ty) || is_pair(self, ty))
            }
            (from_shape, to_shape) => {
                let is_any_enum = |checker: &mut Self, ty| {
                    let enum_type = checker.library_interface("__EnumType");
                    checker.is_abstract(ty) && checker.conforms(ty, enum_type)
                };
                to_shape.is_some() && is_any_enum(self, from) || from_shape.is_some() && is_any_enum(self, to)
            }
        };
        is_allowed.then(|| Expr { span, ..self.numeric_cast(value, to) })
    }

    /// A cast may spread a scalar, drop components, or lay the same components out anew.
    fn reshapes(&self, from: Form, to: Form) -> bool {
        let at_most = |a, b| self.types.as_int(a).zip(self.types.as_int(b)).is_none_or(|(a, b)| a <= b);
        match (from, to) {
            _ if self.is_single(from) || self.is_single(to) => true,
            (Form::Vector(from), Form::Vector(to)) => at_most(to, from),
            (Form::Matrix(rows, columns, _), Form::Matrix(to_rows, to_columns, _)) => {
                at_most(to_rows, rows) && at_most(to_columns, columns)
            }
            _ => self.component_count(from).zip(self.component_count(to)).is_none_or(|(from, to)| from == to),
        }
    }
}
