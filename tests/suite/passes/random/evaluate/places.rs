//! Finds the place that an expression names, and reads and writes it.

use super::calls::Argument;
use super::{Evaluator, Threads, Values};
use crate::passes::random::tree::{Expr, Name, Op, Role};
use crate::passes::random::value::{Value, give_up};

#[derive(Clone)]
pub(super) enum Location {
    Memory {
        cell: usize,
        path: Vec<Step>,
    },
    /// Components of the vector or matrix at `path`, each by its own path from there.
    Swizzle {
        cell: usize,
        path: Vec<Step>,
        picks: Vec<Vec<usize>>,
    },
    /// A property or a subscript with a getter or a setter. Each use calls one.
    Accessed {
        receiver: Box<Location>,
        name: Name,
        indices: Vec<Values>,
    },
}

#[derive(Clone)]
pub(super) enum Step {
    Field(usize),
    Index(Vec<usize>),
}

impl Step {
    fn of(&self, thread: usize) -> usize {
        match self {
            Step::Field(index) => *index,
            Step::Index(indices) => indices[thread],
        }
    }
}

impl Location {
    pub(super) fn whole(cell: usize) -> Location {
        Location::Memory { cell, path: Vec::new() }
    }

    fn then(self, step: Step) -> Location {
        match (self, step) {
            (Location::Memory { cell, mut path }, step) => {
                path.push(step);
                Location::Memory { cell, path }
            }
            (Location::Swizzle { cell, mut path, picks }, Step::Field(index)) => {
                path.extend(picks[index].iter().copied().map(Step::Field));
                Location::Memory { cell, path }
            }
            (Location::Swizzle { cell, mut path, picks }, Step::Index(indices)) => {
                let step = |depth: usize| Step::Index(indices.iter().map(|&index| picks[index][depth]).collect());
                path.extend((0..picks[0].len()).map(step));
                Location::Memory { cell, path }
            }
            (Location::Accessed { .. }, _) => unreachable!("accessors give scalars"),
        }
    }

    fn swizzle(self, picks: Vec<Vec<usize>>) -> Location {
        match self {
            Location::Memory { cell, path } => Location::Swizzle { cell, path, picks },
            Location::Swizzle { cell, path, picks: inner } => {
                Location::Swizzle { cell, path, picks: picks.iter().map(|pick| inner[pick[0]].clone()).collect() }
            }
            Location::Accessed { .. } => unreachable!("accessors give scalars"),
        }
    }

    /// The place of each component, if it is a swizzle.
    fn components(&self) -> impl Iterator<Item = Location> {
        let count = if let Location::Swizzle { picks, .. } = self { picks.len() } else { 0 };
        (0..count).map(|index| self.clone().then(Step::Field(index)))
    }
}

impl Evaluator<'_> {
    /// What is no place is kept in a temporary.
    pub(super) fn locate(&mut self, place: &Expr, threads: Threads) -> Location {
        let args = &place.args;
        match &place.op {
            Op::Variable(name) => self.variable(*name),
            Op::Field(_, index) => self.locate(&args[0], threads).then(Step::Field(*index)),
            Op::Index => {
                let (whole, values) = (self.locate(&args[0], threads), self.value(&args[1], threads));
                let mut indices = vec![0; values.len()];
                self.running(threads).each().for_each(|thread| indices[thread] = values[thread].int() as usize);
                whole.then(Step::Index(indices))
            }
            Op::Swizzle(picks) if picks.len() == 1 => self.locate(&args[0], threads).then(Step::Field(picks[0])),
            Op::Swizzle(picks) => {
                self.locate(&args[0], threads).swizzle(picks.iter().map(|&pick| vec![pick]).collect())
            }
            Op::MatrixSwizzle(picks) => self.locate(&args[0], threads).swizzle(picks.iter().map(Vec::from).collect()),
            &Op::Accessor(name) => {
                let (receiver, indices) = (self.locate(&args[0], threads), self.values(&args[1..], threads));
                match self.member(args[0].ty, name, |member| member.role == Role::Ref) {
                    Some(accessor) => self.refer(accessor, &receiver, indices, threads),
                    None => Location::Accessed { receiver: receiver.into(), name, indices },
                }
            }
            _ => {
                let values = self.value(place, threads);
                self.temporary(values)
            }
        }
    }

    fn variable(&self, name: Name) -> Location {
        let local = self.frame.variables.iter().rfind(|(known, _)| *known == name).map(|(_, place)| place.clone());
        let global = || self.unit.globals.iter().position(|global| global.name == name).map(Location::whole);
        local.or_else(global).unwrap_or_else(|| give_up("a variable is not declared"))
    }

    /// Whether it is in a buffer or in shared memory.
    pub(super) fn is_shared(&self, location: &Location) -> bool {
        matches!(location, Location::Memory { cell, .. } if self.cells[*cell].len() == 1)
    }

    pub(super) fn peek(&self, cell: usize, path: &[Step], thread: usize) -> &Value {
        let values = &self.cells[cell];
        path.iter().fold(&values[thread % values.len()], |whole, step| whole.part(step.of(thread)))
    }

    pub(super) fn read(&mut self, location: &Location, threads: Threads) -> Values {
        match location {
            Location::Memory { cell, path } => self.each(threads, |thread| self.peek(*cell, path, thread).clone()),
            Location::Swizzle { .. } => {
                let parts = Vec::from_iter(location.components().map(|component| self.read(&component, threads)));
                self.each(threads, |thread| Value::List(parts.iter().map(|part| part[thread].clone()).collect()))
            }
            Location::Accessed { receiver, name, indices } => {
                let args = Vec::from_iter(indices.iter().cloned().map(Argument::Value));
                self.dispatch(receiver, *name, |role| role == Role::Get, &args, threads)
            }
        }
    }

    pub(super) fn write(&mut self, location: &Location, mut values: Values, threads: Threads) {
        match location {
            Location::Memory { cell, path } => {
                for thread in self.running(threads).each() {
                    let copy = thread % self.cells[*cell].len();
                    let whole = &mut self.cells[*cell][copy];
                    let part = path.iter().fold(whole, |whole, step| whole.part_mut(step.of(thread)));
                    *part = std::mem::take(&mut values[thread]);
                }
            }
            Location::Swizzle { .. } => {
                for (index, component) in location.components().enumerate() {
                    self.write(&component, self.each(threads, |thread| values[thread].part(index).clone()), threads);
                }
            }
            Location::Accessed { receiver, name, indices } => {
                let args = Vec::from_iter(indices.iter().cloned().chain([values]).map(Argument::Value));
                self.dispatch(receiver, *name, |role| role == Role::Set, &args, threads);
            }
        }
    }

    pub(super) fn modify(&mut self, location: &Location, threads: Threads, mut change: impl FnMut(usize, &mut Value)) {
        let mut values = self.read(location, threads);
        self.running(threads).each().for_each(|thread| change(thread, &mut values[thread]));
        self.write(location, values, threads);
    }
}
