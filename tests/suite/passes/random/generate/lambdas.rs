//! Lambdas from `int` to `int`: their captures, and the ways to hold, pass and call one.

use std::mem::{replace, take};

use super::Generator;
use super::control::{Context, Exit, Way};
use super::data::SEED;
use super::places::{Access, Root};
use super::world::INDEX;
use crate::passes::random::tree::{
    Expr, Function, Generic, Mode, Op, Param, Stmt, call, declare, expr, name, variable,
};
use crate::passes::random::types::{INT, Ty};

/// Each takes a lambda by another kind of parameter, and calls it twice.
const TAKERS: [(&str, Ty); 3] =
    [("applyTyped", Ty::Functype), ("applyInterface", Ty::IFunc), ("applyGeneric", Ty::Parameter)];

pub fn apply(lambda: Expr, argument: Expr) -> Expr {
    expr(INT, Op::Apply, [lambda, argument])
}

impl Generator {
    pub(super) fn add_lambda_takers(&mut self) {
        for (stem, ty) in TAKERS {
            let taken = Param::new(Mode::In, "taken", ty);
            let result = apply(taken.get(), apply(taken.get(), SEED.get()));
            let generic = (ty == Ty::Parameter).then_some(Generic { constraint: Some(Ty::IFunc) });
            let function = Function::new(name(stem), &[taken, SEED], Vec::new(), Some(result));
            self.unit.functions.push(Function { generic, ..function });
        }
    }

    /// It sees globals as they are when it runs, and a few locals as they were when it was made.
    fn lambda(&mut self) -> Expr {
        let outer_roots = take(&mut self.roots);
        let mut captures = vec![INDEX];
        for root in &outer_roots {
            let whole = if root.expr.op == Op::Index { &root.expr.args[0] } else { &root.expr };
            match whole.op {
                Op::Variable(name) if self.unit.globals.iter().any(|global| global.name == name) => {
                    self.roots.push(root.clone());
                }
                Op::Variable(name) if name != INDEX.name && !is_generic(whole.ty) && !self.dice.one_in(3) => {
                    captures.push(Param { mode: Mode::In, name, ty: whole.ty });
                }
                _ => {}
            }
        }
        let own = Param { mode: Mode::In, name: self.name("x"), ty: INT };
        self.roots.extend(captures.iter().chain([&own]).map(|param| Root { expr: param.get(), is_mutable: false }));
        let exits = vec![Exit { way: Way::Return(INT), is_for_group: false }];
        let inner = Context { depth: self.context.depth + 1, loops: 1, exits, ..Context::default() };
        let (outer, first) = (replace(&mut self.context, inner), self.roots.len());
        let body = self.collect(|generator| {
            (0..generator.dice.below(3).min(generator.statements_left as usize)).for_each(|_| generator.statement());
        });
        let result = self.expression(INT, 2);
        let body = [body, self.collect(|generator| generator.observe(first))].concat();
        (self.context, self.roots) = (outer, outer_roots);
        let function = Function::new(self.name("lambda"), &[&[own], &captures[..]].concat(), body, Some(result));
        expr(Ty::Functype, Op::Lambda(function.into()), Vec::from_iter(captures.iter().map(|param| param.get())))
    }

    /// One for an interface variable. If it called such a variable, in any way, it might be calling itself.
    fn stored_lambda(&mut self) -> Expr {
        let plain = self.roots.iter().filter(|root| !matches!(root.expr.ty, Ty::Functype | Ty::IFunc));
        let plain = plain.cloned().collect();
        let kept = (replace(&mut self.roots, plain), take(&mut self.calls_left), take(&mut self.statements_left));
        let lambda = self.lambda();
        (self.roots, self.calls_left, self.statements_left) = kept;
        expr(Ty::IFunc, Op::Implicit, [lambda])
    }

    /// A lambda under its own type, or in an interface variable that a branch may give another.
    pub(super) fn lambda_variable(&mut self) {
        let name = self.name("l");
        if !self.dice.one_in(3) {
            let lambda = self.lambda();
            self.block.push(Stmt::Variable { name, ty: lambda.ty, is_let: true, value: Some(lambda) });
            return self.declare(variable(name, Ty::Functype), false);
        }
        let (held, first, other) = (variable(name, Ty::IFunc), self.stored_lambda(), self.stored_lambda());
        let is_replaced = self.leaf(INT).with("&", 1).with("==", 0);
        self.block.push(declare(name, first));
        self.block.push(Stmt::If(is_replaced, vec![held.clone().set(other)], Vec::new()));
        self.declare(held, false);
    }

    pub(super) fn use_of_lambda(&mut self, depth: u32) -> Option<Expr> {
        let kept = self.dice.pick(&[Ty::Functype, Ty::Functype, Ty::IFunc]);
        let lambda = match self.place_of(kept, Access::Read) {
            Some(lambda) => lambda,
            None if self.context.is_in_member || self.context.depth > 2 => return None,
            None => self.lambda(),
        };
        let argument = self.expression(INT, depth);
        Some(match self.dice.one_in(2) {
            true => apply(lambda, argument),
            false => call(INT, name(self.dice.pick(&TAKERS).0), [lambda, argument]),
        })
    }
}

/// The evaluator does not carry a generic argument into a lambda.
fn is_generic(ty: Ty) -> bool {
    matches!(ty, Ty::Parameter | Ty::Array(Ty::Parameter, _))
}
