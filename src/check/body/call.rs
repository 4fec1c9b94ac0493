//! Calls.

use std::fmt::Display;

use super::BodyChecker;
use super::expr::{Exprs, Overloads, Term};
use crate::base::Id;
use crate::check::items::builtin_types::Former;
use crate::check::solve::overloads::Match;
use crate::model::tree::{Expr, ExprKind};
use crate::model::{Kind, Mode, Storage, Ty, TyKind};
use crate::source::Span;
use crate::syntax::ast::{self, Name};
use crate::syntax::modifiers::ModifierKind;

impl<'a> BodyChecker<'_, 'a> {
    pub fn call_expr(&mut self, callee: &'a ast::Expr<'a>, written: &'a [ast::Expr<'a>], span: Span) -> Expr<'a> {
        if let Some(special) = self.special_call(callee, written, span) {
            return special;
        }
        if let Some(overloads) = self.known_functions(callee) {
            let args = self.values(written);
            return self.call_functions(&overloads, &args, span);
        }
        let (term, args) = (self.term(callee), self.values(written));
        match term {
            Term::Functions(overloads) => return self.call_functions(overloads, &args, span),
            Term::Value(value) => return self.call_value(value, &args, span),
            Term::Former(Former::Tuple) => return self.make_tuple(&args, span),
            Term::Generic(generic) => {
                if let Some(inferred) = self.construct_inferred(generic, &args, span) {
                    return inferred;
                }
            }
            _ => {}
        }
        let ty = self.as_type(term, callee.span);
        self.glsl_construct(callee, ty, &args, span).unwrap_or_else(|| self.construct(ty, &args, span))
    }

    fn call_functions(&mut self, overloads: &Overloads<'a>, args: &[Expr<'a>], span: Span) -> Expr<'a> {
        self.inherit_unsupported(overloads);
        let overloads = self.with_type_overloads(overloads, args);
        self.call_derivative(overloads, args, span).unwrap_or_else(|| self.call(overloads, args, span))
    }

    /// A call of a function whose header uses an unsupported feature cannot be checked either.
    fn inherit_unsupported(&mut self, overloads: &Overloads<'a>) {
        let [only] = overloads.found else { return };
        self.signature(only.decl);
        if let Some(error) = self.known.unsupported_headers.get(&only.decl).cloned() {
            self.here.unsupported.get_or_insert(error);
        }
    }

    fn call_value(&mut self, value: Expr<'a>, args: &[Expr<'a>], span: Span) -> Expr<'a> {
        if !self.types.has_error(value.ty) {
            match self.member_operator(value, Name { text: "operator()", span }) {
                Some(overloads) => return self.call(&overloads, args, span),
                None => self.error(value.span, format!("a value of type `{}` cannot be called", self.show(value.ty))),
            }
        }
        Expr::error(span)
    }

    pub fn member_operator(&mut self, value: Expr<'a>, name: Name<'a>) -> Option<Overloads<'a>> {
        let value = self.open(value);
        let found = self.kept_members(value.ty, name.text);
        (!found.is_empty()).then(|| Overloads { name, found, receiver: Some(self.alloc(value)), explicit: None })
    }

    pub fn call(&mut self, overloads: &Overloads<'a>, args: &[Expr<'a>], span: Span) -> Expr<'a> {
        match self.best_overload(overloads, args) {
            // Any overload fits an argument that is in error, so the result says nothing.
            Ok(_) if overloads.found.len() > 1 && args.iter().any(|arg| self.types.has_error(arg.ty)) => {
                args.iter().for_each(|arg| self.mark_unread(arg));
                Expr::error(span)
            }
            Ok(best) => self.finish_call(best, overloads, span),
            Err(problem) => {
                self.report_no_match(problem, overloads, args, span);
                Expr::error(span)
            }
        }
    }

    /// Calls the built-in `name`, whatever the user means by that name here.
    pub fn call_built_in(&mut self, name: &'a str, args: &[Expr<'a>], span: Span) -> Expr<'a> {
        let library = self.library_root;
        match self.in_scope(library, |checker| checker.blank_body().name_term(name, span)) {
            Term::Functions(overloads) => self.call(overloads, args, span),
            _ => Expr::error(span),
        }
    }

    pub fn finish_call(&mut self, best: Match<'a>, overloads: &Overloads<'a>, span: Span) -> Expr<'a> {
        let callee = best.callee;
        let (decl, signature, mut args) = (self.decls[callee.decl], self.signature(callee.decl), Exprs::new());
        if let Some(this) = signature.this {
            let Some(receiver) = self.this_argument(callee, overloads.receiver.copied(), span) else {
                return Expr::error(span);
            };
            self.mark_unread(&receiver);
            if decl.kind == Kind::Function {
                self.bind_argument(
                    &receiver,
                    this.mode,
                    format_args!("call `{}`, which changes this value", decl.name),
                );
            }
            args.push(if self.gives_place(callee.decl) {
                self.accessor_receiver(callee.decl, receiver)
            } else {
                receiver
            });
        }
        for (index, &(written, cost, converted)) in best.args.iter().enumerate() {
            let mode = signature.params.get(index).map_or(Mode::In, |param| param.mode);
            if !mode.writes() {
                self.warn_of_loss(cost, written, converted.ty);
            }
            let place = if mode.writes() && matches!(converted.kind, ExprKind::Convert(_)) && cost > 0 {
                written
            } else {
                converted
            };
            let name = overloads.name.text;
            self.bind_argument(&place, mode, format_args!("pass this as an `out` or `inout` argument of `{name}`"));
            args.push(converted);
        }
        for (index, param) in
            signature.params.iter().enumerate().skip(best.args.len()).filter(|(_, param)| param.ty != Ty::REST)
        {
            args.push(Expr {
                kind: ExprKind::DefaultOf(self.alloc(callee), Some(index as u32)),
                ty: self.substitute(param.ty, callee.args),
                span,
            });
        }
        self.check_use(&best, span);
        let tells_type = |receiver: &Expr| self.types.find_opened(receiver.ty).is_some();
        let opened = overloads.receiver.copied().filter(|receiver| signature.this.is_none() && tells_type(receiver));
        let unused = overloads.receiver.copied().filter(|_| signature.this.is_none() && opened.is_none());
        let ty = self.substitute(signature.result, callee.args);
        let call = |body: &mut Self, error: Option<Expr<'a>>| {
            args.extend(error.into_iter().chain(opened));
            let (gives_place, args) = (body.gives_place(callee.decl), body.alloc_slice(&args));
            Expr {
                kind: if gives_place {
                    ExprKind::Access(body.alloc((callee, args)))
                } else {
                    ExprKind::Call(body.alloc((callee, args)))
                },
                ty,
                span,
            }
        };
        let Some(throws) = signature.throws else {
            let call = { call }(self, None);
            return self.after_unused(unused, call);
        };
        let optional = self.substitute(throws.ty, callee.args);
        let call = self.throwing_call(
            (overloads.name.text, decl.span),
            optional,
            span,
            |body, error| { call }(body, Some(error)),
        );
        self.after_unused(unused, call)
    }

    fn bind_argument(&mut self, arg: &Expr<'a>, mode: Mode, action: impl Display) {
        if mode.writes() {
            self.mark_unread(arg);
            self.require_writable(arg, action);
        }
    }

    /// Whether `value` plainly depends on a shader parameter, or on a parameter that is not `constexpr`.
    fn varies(&self, value: &Expr<'a>) -> bool {
        let params = self.decls[self.here.scope].ast.params();
        value.any_part(|part| match part.kind {
            ExprKind::Global(&global) => self.storage(global.decl) == Storage::Parameter,
            ExprKind::Local(local) => {
                let position = local.index().checked_sub(usize::from(self.this.is_some()));
                position
                    .and_then(|position| params.get(position))
                    .is_some_and(|param| !param.has_modifier(ModifierKind::Constexpr) && !param.is_void())
            }
            _ => false,
        })
    }

    fn check_use(&mut self, best: &Match<'a>, span: Span) {
        let decl = self.decls[best.callee.decl];
        self.report_if_outdated(best.callee.decl, span);
        if decl.is_library() {
            return;
        }
        for (param, (arg, ..)) in self.signature(best.callee.decl).params.iter().zip(&best.args) {
            if param.ast.has_modifier(ModifierKind::Constexpr) && self.varies(arg) {
                self.error(
                    arg.span,
                    format!("`{}` is `constexpr`, but this is not known while compiling", param.ast.name.text),
                );
            }
        }
        for constraint in self.constraints(best.callee.decl) {
            let subject = self.substitute(constraint.subject, best.callee.args);
            if self.is_interface(subject) && matches!(self.types[constraint.subject], TyKind::Param(..)) {
                let message = format!(
                    "the interface `{}` cannot be a generic argument here; \
                     only the type that one value of it holds can",
                    self.show(subject)
                );
                self.error(span, message);
            }
        }
    }
}
