//! Control flow, as sets of threads that go on or have jumped.

use super::{Evaluator, Threads, Values};
use crate::passes::random::tree::{Case, Expr, Form, Handler, Jump, Loop, Name, Stmt};
use crate::passes::random::value::{Value, give_up};

/// Where the threads that entered a statement are bound for. Those that have returned are not in it.
#[derive(Default)]
pub(super) struct Flow {
    pub onward: Threads,
    pub thrown: Threads,
    jumps: Vec<(Jump, Threads)>,
}

/// The body of each `defer` in a scope, with the threads that passed it.
type Deferred<'t> = Vec<(&'t [Stmt], Threads)>;

impl Flow {
    /// Keeps the jumps of a part, and gives the threads that ran to its end.
    fn absorb(&mut self, part: Flow) -> Threads {
        self.jumps.extend(part.jumps);
        self.thrown = self.thrown.or(part.thrown);
        part.onward
    }

    fn land(&mut self, target: Jump) -> Threads {
        let landed = self.jumps.extract_if(.., |(jump, _)| *jump == target);
        landed.fold(Threads::default(), |all, (_, threads)| all.or(threads))
    }
}

impl Evaluator<'_> {
    pub(super) fn open_scope<'t>(&mut self, statements: &'t [Stmt], threads: Threads) -> (Flow, Deferred<'t>) {
        let (mut flow, mut deferred) = (Flow { onward: self.running(threads), ..Flow::default() }, Vec::new());
        for statement in statements {
            match statement {
                _ if flow.onward.is_empty() => break,
                Stmt::Defer(body) => deferred.push((&body[..], flow.onward)),
                _ => {
                    let onward = self.statement(statement, &mut flow);
                    let thrown = self.take_thrown(flow.onward);
                    (flow.onward, flow.thrown) = (onward.without(thrown), flow.thrown.or(thrown));
                }
            }
        }
        (flow, deferred)
    }

    pub(super) fn close_scope(&mut self, deferred: Deferred) {
        for (body, threads) in deferred.into_iter().rev() {
            // It may throw and catch errors of its own while another is on its way.
            let errors = self.errors.clone();
            self.block(body, threads);
            self.errors = errors;
        }
    }

    fn block(&mut self, statements: &[Stmt], threads: Threads) -> Flow {
        let (flow, deferred) = self.open_scope(statements, threads);
        self.close_scope(deferred);
        flow
    }

    /// The threads for which it is true.
    pub(super) fn test(&mut self, condition: &Expr, threads: Threads) -> Threads {
        let truths = self.value(condition, threads);
        self.running(threads).filter(|thread| truths[thread].is_true())
    }

    fn bind(&mut self, name: Name, values: Values) {
        let location = self.temporary(values);
        self.frame.variables.push((name, location));
    }

    /// Runs it for `flow.onward`, adds its jumps to `flow`, and gives the threads that go on.
    fn statement(&mut self, statement: &Stmt, flow: &mut Flow) -> Threads {
        let threads = flow.onward;
        match statement {
            Stmt::Variable { name, ty, value, .. } => {
                let values = match value {
                    Some(value) => self.value(value, threads),
                    None => self.construct(*ty, Vec::new(), threads),
                };
                self.bind(*name, values);
                threads
            }
            Stmt::Expr(effect) => {
                self.value(effect, threads);
                threads
            }
            Stmt::If(condition, then, other) => {
                let taken = self.test(condition, threads);
                flow.absorb(self.block(then, taken)).or(flow.absorb(self.block(other, threads.without(taken))))
            }
            Stmt::Loop(repeated) => flow.absorb(self.repeat(repeated, threads)),
            Stmt::Switch(selector, cases) => flow.absorb(self.switch(selector, cases, threads)),
            Stmt::Jump(jump) => {
                flow.jumps.push((*jump, threads));
                Threads::default()
            }
            Stmt::Return(value) => {
                threads.copy(self.value(value, threads), &mut self.frame.result);
                Threads::default()
            }
            Stmt::Throw(error) => {
                let errors = self.value(error, threads);
                self.running(threads).copy(errors, &mut self.errors);
                self.thrown = self.thrown.or(threads);
                Threads::default()
            }
            Stmt::Catch(body, handlers) => flow.absorb(self.catch(body, handlers, threads)),
            Stmt::Block(body) | Stmt::Together(body) => flow.absorb(self.block(body, threads)),
            Stmt::Defer(_) => unreachable!("its scope keeps it"),
        }
    }

    fn catch(&mut self, body: &[Stmt], handlers: &[Handler], threads: Threads) -> Flow {
        let mut flow = self.block(body, threads);
        let (mut uncaught, errors) = (std::mem::take(&mut flow.thrown), self.errors.clone());
        for Handler { error, body } in handlers {
            let is_its = |thread: usize| {
                error.is_none_or(|error| matches!(errors[thread], Value::Struct(ty, _) if ty == error.ty))
            };
            let caught = uncaught.filter(is_its);
            error.iter().for_each(|error| self.bind(error.name, errors.clone()));
            flow.onward = flow.onward.or(flow.absorb(self.block(body, caught)));
            uncaught = uncaught.without(caught);
        }
        Flow { thrown: flow.thrown.or(uncaught), ..flow }
    }

    fn repeat(&mut self, repeated: &Loop, mut threads: Threads) -> Flow {
        if let Form::For { counter, first, .. } = &repeated.form {
            let first = self.value(first, threads);
            self.bind(*counter, first);
        }
        let (mut flow, mut skips_test) = (Flow::default(), matches!(repeated.form, Form::Do));
        while !threads.is_empty() {
            self.turns_left = self.turns_left.checked_sub(1).unwrap_or_else(|| give_up("a loop does not end"));
            if let Some(test) = repeated.test.as_ref().filter(|_| !skips_test) {
                let staying = self.test(test, threads);
                (flow.onward, threads) = (flow.onward.or(threads.without(staying)), staying);
            }
            skips_test = false;
            threads = flow.absorb(self.block(&repeated.body, threads)).or(flow.land(Jump::Continue));
            if let Form::For { step, .. } = &repeated.form {
                self.value(step, threads);
            }
        }
        for jump in repeated.label.map(Jump::BreakTo).into_iter().chain([Jump::Break]) {
            flow.onward = flow.onward.or(flow.land(jump));
        }
        flow
    }

    fn switch(&mut self, selector: &Expr, cases: &[Case], threads: Threads) -> Flow {
        let selectors = self.value(selector, threads);
        let threads = self.running(threads);
        let chosen = |thread: usize| {
            let labelled = cases.iter().position(|case| case.labels.contains(&selectors[thread].int()));
            labelled.or_else(|| cases.iter().position(|case| case.labels.is_empty()))
        };
        let (mut flow, mut falling) = (Flow::default(), Threads::default());
        flow.onward = threads.filter(|thread| chosen(thread).is_none());
        for (index, case) in cases.iter().enumerate() {
            let entering = falling.or(threads.filter(|thread| chosen(thread) == Some(index)));
            falling = flow.absorb(self.block(&case.body, entering));
            if !case.falls_through {
                flow.onward = flow.onward.or(std::mem::take(&mut falling));
            }
        }
        flow.onward = flow.onward.or(falling).or(flow.land(Jump::Break));
        flow
    }
}
