//! Expressions and statements, checked into a tree with every name resolved and every conversion spelled out. A
//! generic body is checked once, against its constraints.

mod access;
mod assembly;
mod assign;
mod attributes;
mod call;
mod candidates;
mod casts;
mod closures;
mod constant;
mod construct;
mod convert;
mod derivatives;
mod expr;
mod forwarding;
mod function;
mod glsl;
mod handles;
mod jumps;
mod launches;
mod lists;
mod literals;
mod locals;
mod names;
mod narrow_floats;
mod opening;
mod operators;
mod overload;
mod packs;
mod places;
mod special;
mod stmt;
mod throwing;
pub mod trace;

use std::ops::{Deref, DerefMut};

use super::Checker;
use crate::base::Arena;
use crate::model::tree::{Checked, Local, LocalId};
use crate::model::{DeclId, Ty};
use crate::source::{Diagnostic, Span, Warning};

pub use expr::{Overloads, Term};

/// Checks one body, initialiser or lone expression. It owns all that is local to that code, and asks the [`Checker`],
/// which it dereferences to, about everything else.
pub struct BodyChecker<'c, 'a> {
    checker: &'c mut Checker<'a>,
    locals: Arena<LocalId, Local<'a>>,
    names: locals::LocalNames<'a>,
    this: Option<LocalId>,
    /// The numbers that were declared without a value.
    uninitialized: Vec<LocalId>,
    result: Ty,
    jumps: jumps::Jumps<'a>,
    openings: opening::Openings<'a>,
    throwing: throwing::Throwing,
    expansion: Option<packs::Expansion<'a>>,
    /// In a lambda, the bodies around it, outermost first.
    enclosing: Vec<closures::Enclosing<'a>>,
    /// The `++` or `--` being resolved follows its operand.
    is_postfix: bool,
}

impl<'a> Deref for BodyChecker<'_, 'a> {
    type Target = Checker<'a>;

    fn deref(&self) -> &Checker<'a> {
        self.checker
    }
}

impl DerefMut for BodyChecker<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.checker
    }
}

impl<'a> Checker<'a> {
    /// For an expression that stands outside any body, such as a type in a header. It sees no locals.
    pub fn blank_body(&mut self) -> BodyChecker<'_, 'a> {
        BodyChecker {
            checker: self,
            locals: Arena::default(),
            names: Default::default(),
            this: None,
            uninitialized: Vec::new(),
            result: Ty::VOID,
            jumps: Default::default(),
            openings: Default::default(),
            throwing: Default::default(),
            expansion: None,
            enclosing: Vec::new(),
            is_postfix: false,
        }
    }

    /// Runs `check` as code inside `scope`, and keeps its locals with what it gives.
    pub fn checked<T>(&mut self, scope: DeclId, check: impl FnOnce(&mut BodyChecker<'_, 'a>) -> T) -> Checked<'a, T> {
        let ((root, locals), unsupported) = self.at(scope, |checker| {
            let mut body = checker.blank_body();
            let root = check(&mut body);
            (root, body.alloc_slice(body.locals.as_slice()))
        });
        Checked { locals, root, unsupported }
    }
}

// `report`, `error` and `warn` are repeated here because a call through `DerefMut` cannot borrow `self` in its
// arguments.
impl BodyChecker<'_, '_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        self.checker.report(diagnostic);
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.checker.error(span, message);
    }

    fn warn(&mut self, warning: Warning, span: Span, message: impl Into<String>) {
        self.checker.warn(warning, span, message);
    }

    /// Runs `check` and takes back what it reported. Returns its first error too.
    pub fn quietly<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (T, Option<Diagnostic>) {
        let count = self.here.diagnostics.len();
        (check(self), self.take_back(count))
    }
}
