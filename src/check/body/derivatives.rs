//! `fwd_diff`, `bwd_diff` and `no_diff` in expressions, and the bodies that call custom derivatives.

use super::BodyChecker;
use super::expr::{Overloads, Term};
use crate::check::Source;
use crate::check::items::lookup::{Found, FoundList};
use crate::ir::Direction;
use crate::model::tree::{Expr, ExprKind, Stmt, StmtKind};
use crate::model::{Carries, DeclId, Derived, Kind, Role, Ty};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, Name};

/// The direction that an operator of this name differentiates in.
pub fn operator_direction(name: &str) -> Option<Direction> {
    let name = name.strip_prefix("__").unwrap_or(name);
    Direction::BOTH.into_iter().find(|direction| direction.operator() == name)
}

impl<'a> BodyChecker<'_, 'a> {
    /// `None` where `callee` is not one of the two operators.
    pub fn differentiation(
        &mut self,
        callee: &ast::Expr<'a>,
        args: &'a [ast::Expr<'a>],
        span: Span,
    ) -> Option<Term<'a>> {
        let ast::ExprKind::Name(name) = callee.kind else { return None };
        let direction = operator_direction(name).filter(|_| !self.user_names.contains(name))?;
        let operand = if let [only] = args { self.term(only) } else { Term::Type(Ty::VOID) };
        Some(match operand {
            Term::Functions(overloads) => self.derivatives_of(overloads, direction, span),
            _ if operand.is_error() => Term::error(span),
            _ => {
                self.error(span, format!("`{name}` takes one function, as in `{name}(f)(...)`"));
                Term::error(span)
            }
        })
    }

    pub fn derivatives_of(&mut self, overloads: &Overloads<'a>, direction: Direction, span: Span) -> Term<'a> {
        let (mut originals, mut found) = (Vec::new(), FoundList::new());
        for &original in overloads.found {
            let (of, is_library) = (original.decl, self.decls[original.decl].is_library());
            let is_repeated = !is_library && self.versions(of).iter().any(|version| originals.contains(version));
            if is_repeated
                || !self.is_differentiable(of, direction) && self.derivative_source(of, direction) != Source::Body
            {
                continue;
            }
            originals.push(of);
            let has_paired_this = self.signature(of).this.is_some() && self.pairings(of).params[0] != Carries::Nothing;
            for detaches_this in
                [false, true].into_iter().take(1 + usize::from(has_paired_this && overloads.receiver.is_some()))
            {
                let decl = self.derived(Derived { of, role: Role::Derivative(direction), detaches_this });
                found.push(Found { decl, ..original });
            }
        }
        let Some(first) = found.first() else {
            let (name, first) = (overloads.name.text, self.decls[overloads.found[0].decl]);
            let word =
                if self.is_differentiable(overloads.found[0].decl, Direction::Forward) { "backward " } else { "" };
            let error = Diagnostic::error(span, format!("`{name}` has no {word}derivative"));
            self.report(error.with_label(first.span, "mark this `[Differentiable]`, or give it a custom derivative"));
            return Term::error(span);
        };
        let name = Name { text: self.decls[first.decl].name, span };
        Term::Functions(self.alloc(Overloads { name, found: self.alloc_slice(&found), ..*overloads }))
    }

    /// Whether a made-up function takes the `this` of a method.
    fn takes_this(&mut self, id: DeclId) -> bool {
        let origin = self.known.derivatives.origins.get(&id).map(|derived| derived.of);
        origin.is_some_and(|of| self.signature(of).this.is_some() || self.takes_this(of))
    }

    /// The derivative of `value.method` is called with that value as its first argument, unless the call has its own.
    pub fn call_derivative(&mut self, overloads: &Overloads<'a>, args: &[Expr<'a>], span: Span) -> Option<Expr<'a>> {
        let receiver = *overloads.receiver.filter(|_| !self.known.derivatives.origins.is_empty())?;
        let methods: FoundList = overloads.found.iter().copied().filter(|found| self.takes_this(found.decl)).collect();
        if methods.is_empty() || self.best_overload(overloads, args).is_ok() {
            return None;
        }
        let methods = Overloads { found: self.alloc_slice(&methods), receiver: None, ..*overloads };
        Some(self.call(&methods, &[&[receiver], args].concat(), span))
    }

    /// `no_diff operand`, which may also be a type.
    pub fn detached(&mut self, operand: &'a ast::Expr<'a>, span: Span) -> Term<'a> {
        let term = self.term(operand);
        let Term::Value(value) = term else { return term };
        let scope = self.here.scope;
        let is_code = matches!(self.decls[scope].kind, Kind::Function | Kind::Constructor | Kind::Accessor);
        if matches!(value.kind, ExprKind::Local(_) | ExprKind::Global(_))
            && matches!(operand.kind, ast::ExprKind::Name(_))
        {
            self.error(span, "`no_diff` goes before a call or a subscript; for a variable, use `detach(...)`");
        } else if is_code && self.enclosing.is_empty() && !self.is_differentiable(scope, Direction::Forward) {
            self.error(span, "`no_diff` has no meaning in a function that is not differentiable");
        }
        Term::Value(Expr { kind: ExprKind::Detach(self.alloc(value)), ty: value.ty, span })
    }

    /// The body of the made-up function `id`, which hands its parameters to one of `overloads`. Also gives that one,
    /// and how well it fits.
    pub fn forward_derived(
        &mut self,
        id: DeclId,
        derived: Derived,
        overloads: Overloads<'a>,
    ) -> Option<(Stmt<'a>, DeclId, u32)> {
        let (signature, span) = (self.signature(id), overloads.name.span);
        let locals: Vec<_> = signature.params.iter().map(|&param| self.add_param(param)).collect();
        let args = self.passed_on(&locals, span);
        let (overloads, skipped) = self.fitting(derived, overloads, &args);
        let Ok(best) = self.best_overload(&overloads, &args[skipped..]) else {
            self.call(&overloads, &args[skipped..], span);
            return None;
        };
        let (callee, cost, theirs) = (best.callee.decl, best.cost, self.signature(best.callee.decl));
        let mut pairs = signature.params[skipped..].iter().zip(theirs.params);
        if let Some((_, param)) = pairs.find(|(wanted, given)| wanted.mode.writes() && !given.mode.writes()) {
            self.error(span, format!("its parameter `{}` must be `inout` or `out`", param.ast.name.text));
        }
        let value = self.finish_call(best, &overloads, span);
        let kind = match signature.result {
            Ty::VOID if value.ty == Ty::VOID => StmtKind::Expr(self.alloc(value)),
            Ty::VOID => {
                self.error(span, "it must return `void`");
                return None;
            }
            result => {
                let value = self.convert(value, result);
                StmtKind::Return(Some(self.alloc(value)))
            }
        };
        Some((Stmt { kind, span }, callee, cost))
    }

    /// How to call one of `overloads` with `args`, and how many of those it does not take as arguments: a method takes
    /// the first as its receiver.
    fn fitting(&mut self, derived: Derived, overloads: Overloads<'a>, args: &[Expr<'a>]) -> (Overloads<'a>, usize) {
        let (original, has_this) = (self.decls[derived.of], self.signature(derived.of).this.is_some());
        let (methods, statics): (FoundList, FoundList) =
            overloads.found.iter().copied().partition(|found| self.signature(found.decl).this.is_some());
        let mut ways = Vec::new();
        if !statics.is_empty() {
            let statics = Overloads { found: self.alloc_slice(&statics), ..overloads };
            ways.push((statics, 0));
            ways.extend((has_this && self.pairings(derived.of).params[0] == Carries::Nothing).then_some((statics, 1)));
        }
        if !methods.is_empty() {
            let receiver = args.first().filter(|_| has_this).map(|&this| self.alloc(this));
            ways.push((Overloads { found: self.alloc_slice(&methods), receiver, ..overloads }, usize::from(has_this)));
        }
        // A generic function's derivative has the same generic parameters, which its arguments need not all show.
        let own = Some(original.own_params()).filter(|own| !own.is_empty() && overloads.explicit.is_none());
        let with_own =
            |&(way, skipped): &(Overloads<'a>, usize)| Some((Overloads { explicit: Some(own?), ..way }, skipped));
        let all: Vec<_> = ways.iter().filter_map(with_own).chain(ways.iter().copied()).collect();
        all.into_iter().find(|(way, skipped)| self.best_overload(way, &args[*skipped..]).is_ok()).unwrap_or(ways[0])
    }
}
