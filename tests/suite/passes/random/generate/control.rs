//! Random branches, loops, switches, `defer`, `catch` and early exits. Barriers and wave operations only go where
//! the threads that meet at them are known.

use std::mem::replace;

use super::Generator;
use super::world::{note, thread};
use crate::passes::random::tree::{
    Case, Expr, Form, Handler, Jump, Loop, Mode, Op, Param, Stmt, declare, uint, variable,
};
use crate::passes::random::types::{BOOL, Ty, UINT};

/// The threads that are sure to be together.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Company {
    /// In a switch whose threads take different cases, where even maximal reconvergence promises little.
    #[default]
    Alone,
    /// Those of the wave that the structure of the code brings here.
    Wave,
    Group,
    /// Never the case, so a program that waits for it has no wave operations.
    Dispatch,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Jump(Jump),
    Return(Ty),
    Throw(Ty),
}

#[derive(Clone, Copy)]
pub struct Exit {
    pub way: Way,
    /// It may skip a barrier, so all threads take it or none.
    pub is_for_group: bool,
}

/// What encloses a statement.
#[derive(Clone, Default)]
pub struct Context {
    pub depth: usize,
    pub loops: u32,
    pub company: Company,
    pub exits: Vec<Exit>,
    /// Of the loops whose turns the whole group takes together.
    pub counters: Vec<Expr>,
    /// In a function of the world, which is not complete yet.
    pub is_in_member: bool,
    pub is_generic: bool,
}

impl Context {
    fn within(&self, company: Company) -> Context {
        Context { depth: self.depth + 1, company: self.company.min(company), ..self.clone() }
    }

    pub fn allow_throwing(&mut self, error: Ty) {
        self.exits.push(Exit { way: Way::Throw(error), is_for_group: false });
    }

    pub fn may_throw(&self, error: Ty) -> bool {
        self.exits.iter().any(|exit| exit.way == Way::Throw(error))
    }

    fn allow(&mut self, jump: Jump) {
        self.exits.retain(|exit| exit.way != Way::Jump(jump));
        self.exits.push(Exit { way: Way::Jump(jump), is_for_group: self.company == Company::Group });
    }
}

/// An error cannot leave the step of a `for`.
fn may_throw(expr: &Expr) -> bool {
    expr.op == Op::Try || expr.args.iter().any(may_throw)
}

impl Generator {
    /// Decides whether the group goes through a new construct as one, or else as `apart`.
    fn enter(&mut self, apart: Company) -> Context {
        let stays_together = self.context.company == Company::Group && self.dice.one_in(3);
        self.context.within(if stays_together { Company::Group } else { apart })
    }

    /// A `uint` that is the same in every thread, though the compiler cannot always tell.
    fn uniform(&mut self) -> Expr {
        let hidden_zero = if self.settings.wave_company == Company::Wave { thread().with("/", 64) } else { uint(0) };
        let term = self.dice.pick(&[&self.context.counters[..], &[uint(0), hidden_zero]].concat());
        self.global("inputBuffer").at(term.with("+", self.dice.below(16))).with(">>", self.dice.below(3))
    }

    pub(super) fn allows_waves(&self) -> bool {
        self.context.company >= self.settings.wave_company
    }

    /// An expression that only some of the threads here may evaluate.
    pub(super) fn conditional(&mut self, ty: Ty, depth: u32) -> Expr {
        let company = self.context.company;
        self.context.company = company.min(Company::Wave);
        let expression = self.expression(ty, depth);
        self.context.company = company;
        expression
    }

    fn test(&mut self, is_for_group: bool, depth: u32) -> Expr {
        if is_for_group { self.uniform().with("&", 1).with("==", 1) } else { self.conditional(BOOL, depth) }
    }

    fn body(&mut self, inner: &Context) -> Vec<Stmt> {
        let (outer, first) = (replace(&mut self.context, inner.clone()), self.roots.len());
        let body = self.collect(|generator| {
            (0..=generator.dice.below(3)).for_each(|_| generator.statement());
            generator.observe(first);
            let exit = generator.dice.one_in(8).then(|| generator.any_exit()).flatten();
            generator.block.extend(exit.map(|(exit, _)| exit));
        });
        self.context = outer;
        body
    }

    /// Its statement, and whether it is for the whole group.
    fn any_exit(&mut self) -> Option<(Stmt, bool)> {
        let Context { exits, company, .. } = &self.context;
        let exits: Vec<_> = exits.iter().filter(|exit| !exit.is_for_group || *company == Company::Group).collect();
        let exit = *(!exits.is_empty()).then(|| self.dice.pick(&exits))?;
        let statement = match exit.way {
            Way::Jump(jump) => Stmt::Jump(jump),
            Way::Throw(ty) => Stmt::Throw(self.leaf(ty)),
            Way::Return(ty) => Stmt::Return(self.value(ty, 1)),
        };
        Some((statement, exit.is_for_group))
    }

    pub(super) fn early_exit(&mut self) {
        if let Some((exit, is_for_group)) = self.any_exit() {
            let condition = self.test(is_for_group, 2);
            self.block.push(Stmt::If(condition, vec![exit], Vec::new()));
        }
    }

    pub(super) fn branch(&mut self) {
        let inner = self.enter(Company::Wave);
        let (condition, then) = (self.test(inner.company == Company::Group, 2), self.body(&inner));
        let other = if self.dice.one_in(2) { self.body(&inner) } else { Vec::new() };
        self.block.push(Stmt::If(condition, then, other));
    }

    /// Threads run the deferred code as each leaves the scope, and nothing jumps out of it.
    pub(super) fn deferral(&mut self) {
        let deferred = Stmt::Defer(self.body(&Context { exits: Vec::new(), ..self.context.within(Company::Alone) }));
        // A program's own result would be taken before its outermost scope ends.
        let statement = if self.context.depth == 0 && self.context.exits.is_empty() || self.dice.one_in(2) {
            Stmt::Block([vec![deferred], self.body(&self.context.within(Company::Group))].concat())
        } else {
            deferred
        };
        self.block.push(statement);
    }

    /// A `do` whose first handler takes `error`, and that begins with what `begin` writes.
    pub(super) fn catching(&mut self, error: Ty, begin: impl FnOnce(&mut Self)) {
        let other = self.world.errors[usize::from(self.world.errors[0] == error)];
        let choices: [&[Option<Ty>]; 4] = [&[Some(error)], &[None], &[Some(error), Some(other)], &[Some(error), None]];
        let (caught, around) = (self.dice.pick(&choices), self.context.within(Company::Alone));
        let mut inner = around.clone();
        for error in
            self.world.errors.into_iter().filter(|&error| caught.contains(&Some(error)) || caught.contains(&None))
        {
            inner.allow_throwing(error);
        }
        let (outer, first) = (replace(&mut self.context, inner.clone()), self.roots.len());
        let body = self.collect(|generator| {
            begin(generator);
            let rest = generator.body(&inner);
            generator.block.push(Stmt::Block(rest));
            generator.observe(first);
        });
        self.context = outer;
        let mut handlers = Vec::new();
        for (index, ty) in caught.iter().enumerate() {
            // What a handler throws would go to those after it.
            let mut context = around.clone();
            context.exits.retain(|exit| index + 1 == caught.len() || !matches!(exit.way, Way::Throw(_)));
            let error = ty.map(|ty| Param { mode: Mode::In, name: self.name("error"), ty });
            let seen = note(error.map_or(uint(5), |error| self.digest(error.get())));
            let rest = if self.dice.one_in(3) { self.body(&context) } else { Vec::new() };
            handlers.push(Handler { error, body: [vec![Stmt::Expr(seen)], rest].concat() });
        }
        self.block.push(Stmt::Catch(body, handlers));
    }

    pub(super) fn repetition(&mut self) {
        let (counter, count, mut inner) = (self.name("i"), 1 + self.dice.below(3), self.enter(Company::Wave));
        let (i, is_for_group) = (|| variable(counter, UINT), inner.company == Company::Group);
        let label = self.dice.one_in(2).then(|| self.name("outer"));
        inner.loops += 1;
        inner.counters.extend(is_for_group.then(i));
        [Jump::Break, Jump::Continue].into_iter().chain(label.map(Jump::BreakTo)).for_each(|jump| inner.allow(jump));
        let condition = self.test(is_for_group, 1);
        let bound = if is_for_group { self.uniform() } else { self.conditional(UINT, 0) }.with("%", 4);
        let from = |first, step| Form::For { counter, first: Box::new(first), step: Box::new(step) };
        let (upward, choice) = (from(uint(0), i().step("+", false)), self.dice.below(7));
        let (form, test) = match choice {
            0 | 1 => (upward, Some(i().with("<", count))),
            2 => (upward, Some(i().infix("<", bound))),
            3 => (from(bound, note(i().step("-", false))), Some(i().with(">", 0))),
            4 if !may_throw(&condition) => (from(uint(0), i().assign("+", condition.choose(uint(1), uint(2)))), None),
            4 | 5 => (Form::While, Some(i().step("+", false).with("<", count).infix("&&", condition))),
            _ => (Form::Do, Some(condition.infix("&&", i().step("+", true).with("<", count)))),
        };
        let attribute = if choice == 0 { self.dice.pick(&["[ForceUnroll] ", "[unroll] "]) } else { "" };
        self.block.extend(matches!(form, Form::While | Form::Do).then(|| declare(counter, uint(0))));
        self.declare(i(), false);
        let stop = test.is_none().then(|| Stmt::If(i().with(">", count), vec![Stmt::Jump(Jump::Break)], Vec::new()));
        let body = stop.into_iter().chain(self.body(&inner)).collect();
        self.roots.pop();
        self.block.push(Stmt::Loop(Loop { label, attribute, form, test, body }.into()));
    }

    pub(super) fn switch(&mut self) {
        let (ty, mut inner) = (self.integer_scalar().ty(), self.enter(Company::Alone));
        let selector = if inner.company == Company::Group { self.uniform().cast(ty) } else { self.expression(ty, 1) };
        inner.allow(Jump::Break);
        let (mut labels, mut cases) = (vec![vec![0], vec![1], vec![2, 5], Vec::new()], Vec::new());
        for _ in 0..=self.dice.below(3) {
            let labels = labels.remove(self.dice.below(labels.len()));
            cases.push(Case { labels, body: self.body(&inner), falls_through: self.dice.one_in(2) });
        }
        self.block.push(Stmt::Switch(selector.with("&", 3), cases));
    }
}
