//! Taking the type that an interface value holds. That type belongs to an immutable local, so nothing that happens to a
//! variable later can change it. A variable's value is bound to a hidden local for the purpose, which later uses of the
//! variable share until it may have another value.

use rustc_hash::FxHashMap;

use super::BodyChecker;
use crate::model::tree::{Expr, ExprKind, JumpId, LocalId, Stmt, StmtKind};
use crate::model::{Opener, TyKind};

/// For each loop and `defer`, the variables that are assigned inside the loop or while the `defer` waits. A variable is
/// known by its place in [`Openings::variables`], which is the same each time that a body is checked.
pub type Changes = FxHashMap<JumpId, Vec<usize>>;

/// A mutable local of an interface type.
struct Variable {
    id: LocalId,
    /// The hidden local that has its present value.
    bound_to: Option<LocalId>,
    /// The number of the statement that last gave it a value.
    assigned_in: u32,
}

#[derive(Default)]
pub struct Openings<'a> {
    /// In the order of their ids.
    variables: Vec<Variable>,
    /// The variables whose hidden locals are in scope, oldest first.
    bound: Vec<usize>,
    /// The loops around the current place, and the `defer`s that wait there.
    watching: Vec<JumpId>,
    found: Changes,
    foreseen: Changes,
    statement: Statement<'a>,
    statement_count: u32,
}

/// The statement being checked.
#[derive(Default)]
pub struct Statement<'a> {
    /// From 1, in the order that they begin; 0 outside any.
    number: u32,
    /// The hidden locals to declare in front of it.
    bindings: Vec<Stmt<'a>>,
}

/// What leaving a scope restores.
pub struct Mark {
    bound: usize,
    watching: usize,
}

impl<'a> Openings<'a> {
    pub fn enter_scope(&self) -> Mark {
        Mark { bound: self.bound.len(), watching: self.watching.len() }
    }

    pub fn leave_scope(&mut self, mark: Mark) {
        self.bound.drain(mark.bound..).for_each(|variable| self.variables[variable].bound_to = None);
        self.watching.truncate(mark.watching);
    }

    /// Gives the statement around the new one.
    pub fn enter_statement(&mut self) -> Statement<'a> {
        self.statement_count += 1;
        std::mem::replace(&mut self.statement, Statement { number: self.statement_count, bindings: Vec::new() })
    }

    /// Gives the declarations that belong in front of the statement that ends.
    pub fn leave_statement(&mut self, outer: Statement<'a>) -> Vec<Stmt<'a>> {
        std::mem::replace(&mut self.statement, outer).bindings
    }

    fn position(&self, local: LocalId) -> Option<usize> {
        self.variables.binary_search_by_key(&local, |variable| variable.id).ok()
    }

    fn unbind(&mut self, position: usize) {
        let variable = &mut self.variables[position];
        (variable.bound_to, variable.assigned_in) = (None, variable.assigned_in.max(self.statement_count));
    }
}

/// A body that assigns an interface variable in a loop, or after a `defer`, is checked twice. Only the second time is
/// it known, at the top of that loop or `defer`, that the variable may hold another type there.
pub fn foreseeing_changes<T>(mut check: impl FnMut(&mut Changes) -> T) -> T {
    let mut changes = Changes::default();
    let first = check(&mut changes);
    if changes.is_empty() { first } else { check(&mut changes) }
}

impl<'a> BodyChecker<'_, 'a> {
    /// One of the checks of [`foreseeing_changes`]. The first reports nothing if it leaves changes for a second.
    pub fn watching_changes<T>(&mut self, changes: &mut Changes, check: impl FnOnce(&mut Self) -> T) -> T {
        let (is_first, reported) = (changes.is_empty(), self.here.diagnostics.len());
        self.openings.foreseen = std::mem::take(changes);
        let checked = check(self);
        *changes = std::mem::take(&mut self.openings.found);
        if is_first && !changes.is_empty() {
            self.take_back(reported);
        }
        checked
    }

    /// Notes a parameter or a local that the user declares.
    pub fn note_variable(&mut self, id: LocalId) {
        if self.locals[id].is_mutable && self.is_interface(self.locals[id].ty) {
            self.openings.variables.push(Variable { id, bound_to: None, assigned_in: self.openings.statement_count });
        }
    }

    /// Notes that a local gets a whole new value, which for an interface variable may be of another type.
    pub fn note_new_value(&mut self, local: LocalId) {
        let openings = &mut self.openings;
        let Some(position) = openings.position(local) else { return };
        openings.unbind(position);
        for &watcher in &openings.watching {
            let changed = openings.found.entry(watcher).or_default();
            changed.extend((changed.last() != Some(&position)).then_some(position));
        }
    }

    /// Once a variable's address is taken, any later statement may assign it.
    pub fn note_address(&mut self, target: &Expr<'a>) {
        if let ExprKind::Local(local) = target.kind
            && let Some(position) = self.openings.position(local)
        {
            self.openings.variables[position].assigned_in = u32::MAX;
        }
    }

    /// The variables that the first check of this body saw change under a loop or a `defer`, and that exist by now.
    fn foreseen_changes(&mut self, construct: JumpId) -> Vec<usize> {
        let mut changed = self.openings.foreseen.remove(&construct).unwrap_or_default();
        changed.retain(|&position| position < self.openings.variables.len());
        changed
    }

    pub fn in_loop<T>(&mut self, id: JumpId, check: impl FnOnce(&mut Self) -> T) -> T {
        self.foreseen_changes(id).into_iter().for_each(|position| self.openings.unbind(position));
        self.openings.watching.push(id);
        let inside = check(self);
        self.openings.watching.pop();
        inside
    }

    /// A deferred statement runs when its scope ends, so it sees the assignments that follow it.
    pub fn in_defer<T>(&mut self, id: JumpId, check: impl FnOnce(&mut Self) -> T) -> T {
        let changed = self.foreseen_changes(id).into_iter();
        let hidden: Vec<_> = changed.map(|at| (at, self.openings.variables[at].bound_to.take())).collect();
        let inside = check(self);
        for (position, bound_to) in hidden.into_iter().rev() {
            self.openings.variables[position].bound_to = bound_to;
        }
        self.openings.watching.push(id);
        inside
    }

    /// An interface value as the type that it holds; any other value as it is.
    pub fn open(&mut self, value: Expr<'a>) -> Expr<'a> {
        if !self.is_interface(value.ty) {
            return value;
        }
        let earlier = if let ExprKind::Local(local) = value.kind { self.immutable_twin(local, value) } else { None };
        let holder = earlier.unwrap_or_else(|| self.add_temporary(value.ty, value.span).0);
        Expr {
            ty: self.types.intern(TyKind::Opened(value.ty, Opener::Local(holder))),
            kind: ExprKind::Open(self.alloc(value), earlier.is_none().then_some(holder)),
            span: value.span,
        }
    }

    /// An immutable local that has the value of `local` from before the current statement. There is none if the
    /// statement itself has assigned `local`.
    fn immutable_twin(&mut self, local: LocalId, value: Expr<'a>) -> Option<LocalId> {
        if !self.locals[local].is_mutable {
            return Some(local);
        }
        let position = self.openings.position(local)?;
        let Variable { bound_to, assigned_in, .. } = self.openings.variables[position];
        if assigned_in >= self.openings.statement.number {
            return None;
        }
        bound_to.or_else(|| {
            let twin = self.add_temporary(value.ty, value.span).0;
            let binding = Stmt { kind: StmtKind::Let(twin, Some(self.alloc(value))), span: value.span };
            self.openings.statement.bindings.push(binding);
            self.openings.bound.push(position);
            self.openings.variables[position].bound_to = Some(twin);
            Some(twin)
        })
    }
}
