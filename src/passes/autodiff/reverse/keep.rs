//! What a loop keeps on its way forward, so that its iterations can be run again.
//!
//! Its *state*, the values and variables that it changes, is kept for every iteration if that takes little room, and
//! else for every few. A value that cannot be computed again is *recorded* for every iteration of every loop around it.

use super::run::Steering;
use super::trips::Carried;
use super::{Choices, Facts, Reverser};
use crate::ir::{Binary, Compare, Definitions, Function, InstId, LocalId, Math, Op, RegionId, Scalar, Text};
use crate::ir::{Builder, TypeId, Value};
use crate::passes::autodiff::code::{Code, bytes_of};
use crate::source::Span;

/// With this many states at hand, a million iterations are each run again some twenty times.
const MIN_CHECKPOINTS: u32 = 8;

/// For a loop of which nothing is known.
const USUAL_CHECKPOINTS: u32 = 64;

/// How many bytes of states between two checkpoints a thread should have, for them to stay in the nearest cache.
const NEAR_BYTES: u64 = 256;

/// How many values one record may hold.
const MAX_RECORDED: u32 = 1 << 16;

pub struct Tape {
    pub array: Value,
    pub name: Option<Text>,
    pub span: Span,
    pub purpose: Purpose,
}

pub enum Purpose {
    /// Of this loop.
    State(InstId),
    /// The states from one checkpoint up to the next, or the iterations that the checkpoints are of.
    Recomputing,
    /// With the loops that only `[MaxIters]` bounds.
    Record { hinted: Vec<InstId> },
    /// A record that this loop leaves no room for. It is an error if anything reads it.
    Unbounded(InstId),
}

impl Tape {
    /// Whether it is a record that a loop may outrun.
    pub fn may_overflow(&self) -> bool {
        match &self.purpose {
            Purpose::State(_) | Purpose::Recomputing => false,
            Purpose::Record { hinted } => !hinted.is_empty(),
            Purpose::Unbounded(_) => true,
        }
    }

    pub fn array_type(&self, defs: &Definitions, function: &Function) -> TypeId {
        defs.types.without_pointer(defs.type_of(function, self.array))
    }
}

#[derive(Clone)]
pub struct Record {
    array: Value,
    /// Outermost first, each with how many of its iterations there is room for.
    loops: Vec<(InstId, u32)>,
}

/// A part of a loop's state, and the array that has it for several iterations.
#[derive(Clone, Copy)]
pub struct State {
    /// A parameter of the body, or a variable.
    pub local: LocalId,
    pub is_variable: bool,
    pub array: Value,
}

/// Which of a loop's states are kept on the way forward.
#[derive(Clone, Copy, PartialEq)]
pub struct Spacing {
    /// How many at most.
    pub capacity: u32,
    /// How many iterations apart they are: a power of two.
    pub stride: u32,
    /// The loop is certain to need no more.
    pub always_fits: bool,
}

pub struct Kept {
    pub spacing: Spacing,
    /// How many iterations passed the test.
    pub count: Value,
    /// A variable that says whether the test ended the loop, if anything else can.
    pub ended_by_test: Option<Value>,
    pub notes: Vec<Value>,
    pub states: Vec<State>,
    /// Copies of the variables that change before the way back gets to the loop.
    pub snapshots: Vec<(LocalId, Value)>,
    pub records: Vec<(InstId, Record)>,
    pub absent: Vec<LocalId>,
}

/// What happens as a region is entered.
pub enum Hook {
    /// An iteration of this loop begins: its state is kept, and this variable counts it.
    Begin(InstId, Vec<State>, Value),
    Raise(Value),
}

/// To a multiple of `stride`.
pub fn rounded_down(b: &mut Builder, count: Value, stride: u32) -> Value {
    let mask = b.index(!(stride - 1));
    b.binary(Binary::And, count, mask)
}

/// How many whole strides are in `count`.
pub fn in_strides(b: &mut Builder, count: Value, stride: u32) -> Value {
    let shift = b.index(stride.ilog2());
    if stride == 1 { count } else { b.binary(Binary::ShiftRight, count, shift) }
}

impl Facts<'_> {
    pub(super) fn spacing(&self, choices: &Choices, id: InstId) -> Spacing {
        let bound = self.shape.loops[&id].bound;
        let bytes = choices.state_bytes.get(&id).copied().unwrap_or(0).max(size_of::<f32>() as u64);
        let states_in = |room: u64| ((room / bytes) as u32).max(MIN_CHECKPOINTS);
        let (ample, most) = (states_in(self.budget), states_in(4 * self.budget));
        let expected = match (bound.at_most, bound.hint) {
            (Some(count), _) if count <= ample => count,
            (_, Some(count)) | (Some(count), None) => count.max(MIN_CHECKPOINTS),
            (None, None) => USUAL_CHECKPOINTS.min(most),
        };
        // Running each iteration once more costs less than a trip to distant memory for its state.
        let is_dense = expected <= ample || bound.at_most.or(bound.hint).is_none();
        let near = expected.isqrt().min((NEAR_BYTES / bytes).max(4) as u32);
        let needed = expected.div_ceil(most).min(most / 2).next_power_of_two();
        let stride = if is_dense { 1 } else { needed.max(1 << near.ilog2()) };
        let fewest = if bound.at_most == Some(expected) { 2 } else { MIN_CHECKPOINTS };
        let capacity = expected.div_ceil(stride).clamp(fewest, most);
        Spacing { capacity, stride, always_fits: bound.at_most.is_some_and(|count| count.div_ceil(stride) <= capacity) }
    }
}

impl Reverser<'_> {
    /// Runs a loop as part of a sweep.
    pub(super) fn run_and_keep(&mut self, id: InstId) {
        let (source, shape) = (self.facts.source, &self.facts.shape.loops[&id]);
        let (records, absent) = self.plan_records(id);
        let is_present =
            |this: &Self, variable: &LocalId| !this.absent.contains(variable) && !absent.contains(variable);
        let overwritten: Vec<_> = shape.overwritten.iter().copied().filter(|it| is_present(self, it)).collect();
        let snapshot = |variable: LocalId| {
            let value = self.b.load(self.values[variable]);
            (variable, self.b.variable_of(value))
        };
        let snapshots = overwritten.into_iter().map(snapshot).collect();
        let params = source.regions[shape.body].params.iter().zip(&shape.carried);
        let changing = params.filter(|(_, carried)| **carried == Carried::Changing).map(|(&param, _)| (param, false));
        let changed = shape.changed.iter().filter(|it| is_present(self, it)).map(|&variable| (variable, true));
        let parts: Vec<_> = changing.chain(changed).collect();
        let spacing = self.facts.spacing(self.choices, id);
        let state = |(local, is_variable): (LocalId, bool)| {
            let ty = source.locals[local].ty;
            let ty = if is_variable { self.b.defs.types.without_pointer(ty) } else { ty };
            State {
                local,
                is_variable,
                array: self.tape(self.name_of(local), ty, spacing.capacity, self.b.span, Purpose::State(id)),
            }
        };
        let states: Vec<_> = parts.into_iter().map(state).collect();

        let (zero, no) = (self.b.index(0), self.b.truth(false));
        let count = self.b.variable_of(zero);
        self.b.function.set_name(count, "iterations".into());
        self.hooks.insert(shape.test.map_or(shape.body, |test| test.stays), Hook::Begin(id, states.clone(), count));
        let ended_by_test = shape.test.filter(|_| shape.has_other_exits).map(|test| {
            let flag = self.b.variable_of(no);
            self.hooks.insert(test.leaves, Hook::Raise(flag));
            flag
        });
        let notes: Vec<_> = shape.decisions.iter().map(|_| self.b.variable_of(no)).collect();
        self.steering
            .extend(shape.decisions.iter().zip(&notes).map(|(&(branch, _), &it)| (branch, Steering::Noted(it))));
        self.recording.extend(records.iter().cloned());
        self.run_loop(id, Some(count));
        self.recording.clear();
        shape.decisions.iter().for_each(|(branch, _)| _ = self.steering.remove(branch));
        self.kept.insert(id, Kept { spacing, count, ended_by_test, notes, states, snapshots, records, absent });
    }

    /// How many iterations passed a loop's test. Where a formula gives that, the loop need not run to count them.
    pub(super) fn trip_count(&mut self, id: InstId, count: Value) -> Value {
        let bound = self.facts.shape.loops[&id].bound;
        match (bound.at_most.filter(|_| bound.is_exact), bound.range) {
            (Some(count), _) => self.b.index(count),
            (None, Some((first, limit))) => {
                let (first, limit) = (self.value(first), self.value(limit));
                let is_least = self.b.type_of(first) == TypeId::U32 && first == self.b.index(0);
                let limit = if is_least { limit } else { self.b.math(Math::Max, &[limit, first]) };
                let scalar = self.b.defs.types.scalar_of(self.b.type_of(first)).unwrap_or(Scalar::U32);
                let distance = self.b.binary(Binary::Subtract, limit, first);
                let distance = self.b.convert(distance, Scalar::integer(scalar.bits(), false));
                self.b.convert(distance, Scalar::U32)
            }
            (None, None) => self.b.load(count),
        }
    }

    pub(super) fn name_of(&self, local: LocalId) -> Option<Text> {
        self.facts.source.locals[local].name.clone()
    }

    pub(super) fn tape(&mut self, name: Option<Text>, ty: TypeId, length: u32, span: Span, purpose: Purpose) -> Value {
        let ty = self.b.defs.types.array(ty, length);
        let array = self.b.variable(ty);
        self.b
            .function
            .set_name(array, name.as_ref().map_or("history".into(), |name| format!("{name}_history").into()));
        self.tapes.push(Tape { array, name, span, purpose });
        array
    }

    /// The loops from `root` in to `inst`, outermost first.
    fn loops_around(&self, inst: InstId, root: InstId) -> Vec<InstId> {
        let enclosing = |&inner: &InstId| self.facts.shape.enclosing[inner].filter(|_| inner != root);
        let mut loops: Vec<_> = std::iter::successors(enclosing(&inst), enclosing).collect();
        loops.reverse();
        loops
    }

    /// How often `inst` runs at most in one run of `root`, if that is certain.
    fn most_runs(&self, inst: InstId, root: InstId) -> Option<u64> {
        let runs = |id: InstId| self.facts.shape.loops[&id].bound.at_most.map(u64::from);
        self.loops_around(inst, root).into_iter().try_fold(1u64, |product, id| product.checked_mul(runs(id)?))
    }

    /// What a loop records, and the variables that its replays then do without.
    fn plan_records(&mut self, root: InstId) -> (Vec<(InstId, Record)>, Vec<LocalId>) {
        let (facts, shape) = (self.facts, &self.facts.shape.loops[&root]);
        let cost = |this: &Self, id: InstId| {
            let bytes = bytes_of(this.b.defs, facts.source.result_type(&facts.source.insts[id]));
            this.most_runs(id, root).map_or(u64::MAX, |runs| runs.saturating_mul(bytes))
        };
        let (mut wanted, mut loads) = (Vec::new(), vec![Vec::new(); shape.changed.len()]);
        facts.source.visit_insts(shape.body, &mut |id, inst| {
            if inst.results.is_empty() || self.recorded.contains_key(&id) {
                return;
            }
            let variable = self.own_variable(inst).filter(|_| inst.op == Op::Load);
            if let Some(position) = variable.and_then(|variable| shape.changed.binary_search(&variable).ok()) {
                loads[position].push(id);
            } else if facts.unrepeatable.contains(&id) || (facts.costly.contains(&id) && cost(self, id) <= facts.budget)
            {
                wanted.push(id);
            }
        });
        // Where a loop changes an array a part at a time, what it loads is less than the array's every state.
        let mut absent = Vec::new();
        for (&variable, loads) in shape.changed.iter().zip(loads).filter(|(it, _)| !self.absent.contains(it)) {
            let whole = bytes_of(self.b.defs, self.b.defs.types.without_pointer(facts.source.locals[variable].ty));
            let states =
                shape.bound.at_most.unwrap_or(0).min(MIN_CHECKPOINTS.max((facts.budget / whole.max(1)) as u32));
            let parts = loads.iter().fold(0u64, |sum, &load| sum.saturating_add(cost(self, load)));
            if parts <= whole.saturating_mul(states.into()) && parts <= u64::from(MAX_RECORDED) {
                absent.push(variable);
                wanted.extend(loads);
            }
        }
        (wanted.into_iter().map(|id| (id, self.record(id, root))).collect(), absent)
    }

    /// How many iterations of a loop a record has room for. The test runs once more than it passes.
    fn recorded_iterations(&self, id: InstId) -> Option<u32> {
        let bound = self.facts.shape.loops[&id].bound;
        let certain = bound.at_most.filter(|&count| count < MAX_RECORDED || bound.hint.is_none());
        certain.or(bound.hint).map(|count| count.saturating_add(1).max(2))
    }

    fn record(&mut self, inst: InstId, root: InstId) -> Record {
        let (mut loops, mut length, mut hinted, mut unbounded) = (Vec::new(), 1u32, Vec::new(), None);
        for id in self.loops_around(inst, root) {
            match self.recorded_iterations(id).filter(|&count| count.saturating_mul(length) <= 2 * MAX_RECORDED) {
                Some(count) => {
                    loops.push((id, count));
                    length *= count;
                    hinted.extend(
                        self.facts.shape.loops[&id].bound.at_most.is_none_or(|most| most >= count).then_some(id),
                    );
                }
                None => unbounded = unbounded.or(Some(id)),
            }
        }
        if let Some(id) = unbounded {
            (loops, length) = (vec![(id, 2)], 2);
        }
        let purpose = unbounded.map_or(Purpose::Record { hinted }, Purpose::Unbounded);
        let source = &self.facts.source.insts[inst];
        let array = self.tape(
            self.name_of(source.results[0]),
            self.facts.source.result_type(source),
            length,
            source.span,
            purpose,
        );
        Record { array, loops }
    }

    /// For the current iteration.
    pub(super) fn recorded_place(&mut self, record: &Record) -> Value {
        let zero = self.b.index(0);
        let index = record.loops.iter().fold(zero, |outer, &(id, room)| {
            let (mut counter, last) = (self.counters[&id], self.b.index(room - 1));
            if self.facts.shape.loops[&id].bound.at_most.is_none_or(|most| most >= room) {
                counter = self.b.math(Math::Min, &[counter, last]);
            }
            let room = self.b.index(room);
            let before = self.b.binary(Binary::Multiply, outer, room);
            self.b.binary(Binary::Add, counter, before)
        });
        self.b.element_pointer(record.array, index)
    }

    /// Notes that iteration `counter` of a loop has no room in its records, if so.
    pub(super) fn guard(&mut self, id: InstId, counter: Value) {
        let overflowed = self.overflowed.filter(|_| !self.is_replay && self.choices.guarded.contains(&id));
        if let Some((overflowed, room)) = overflowed.zip(self.recorded_iterations(id)) {
            let (room, before) = (self.b.index(room), self.b.load(overflowed));
            let is_past = self.b.compare(Compare::GreaterEqual, counter, room);
            let after = self.b.binary(Binary::Or, before, is_past);
            self.b.store(overflowed, after);
        }
    }

    pub(super) fn run_hook(&mut self, region: RegionId) {
        match self.hooks.remove(&region) {
            None => {}
            Some(Hook::Raise(flag)) => {
                let yes = self.b.truth(true);
                self.b.store(flag, yes);
            }
            Some(Hook::Begin(id, states, count)) => {
                let (counter, one) = (self.counters[&id], self.b.index(1));
                let Spacing { capacity, stride, always_fits } = self.facts.spacing(self.choices, id);
                let mut region = self.b.region;
                if stride > 1 {
                    let first = rounded_down(&mut self.b, counter, stride);
                    let is_first = self.b.compare(Compare::Equal, first, counter);
                    region = self.b.branch(is_first).then;
                }
                self.b.within(region, |b| {
                    let (slot, last) = (in_strides(b, counter, stride), b.index(capacity - 1));
                    let slot = if always_fits { slot } else { b.math(Math::Min, &[slot, last]) };
                    for State { local, is_variable, array } in states {
                        let value = if is_variable { b.load(self.values[local]) } else { self.values[local] };
                        let place = b.element_pointer(array, slot);
                        b.store(place, value);
                    }
                });
                let next = self.b.binary(Binary::Add, counter, one);
                self.b.store(count, next);
            }
        }
    }
}
