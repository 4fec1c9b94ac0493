//! The way back through a loop: from the last iteration to the first, each is run again and then gone back through.
//!
//! A state that was not kept is computed from the nearest checkpoint before it. If the loop outran its arrays, they
//! become a stack with the first state at the bottom, and new checkpoints are left on the way at the places of
//! Griewank's binomial schedule, which repeats the fewest iterations.

use super::Reverser;
use super::keep::{Kept, Purpose, Spacing, State, in_strides, rounded_down};
use super::run::{Pass, Steering};
use super::shape::Loop;
use super::trips::Carried;
use crate::ir::{Binary, Builder, Compare, ExitKind, InstId, Op, Scalar, TypeId, Value};
use crate::passes::autodiff::code::{Code, derivative_name};

/// A loop that is being gone back through.
#[derive(Clone, Copy)]
struct WayBack<'w> {
    id: InstId,
    kept: &'w Kept,
    /// For each value that it carries, a variable with the adjoint.
    carriers: &'w [Option<Value>],
    count: Value,
    /// A variable with the number of iterations that are left.
    remaining: Value,
}

/// The arrays of a loop's state, where they may not hold every iteration.
#[derive(Clone, Copy)]
struct Stack {
    capacity: u32,
    /// Whether they do not.
    is_partial: Value,
    /// A variable with the number of states in them.
    height: Value,
    /// An array of the iterations that those states begin, if `is_partial`.
    positions: Value,
}

fn step(b: &mut Builder, variable: Value, op: Binary) {
    let (before, one) = (b.load(variable), b.index(1));
    let after = b.binary(op, before, one);
    b.store(variable, after);
}

pub fn named_variable(b: &mut Builder, name: &str, value: Value) -> Value {
    let variable = b.variable_of(value);
    b.function.set_name(variable, name.into());
    variable
}

impl Reverser<'_> {
    pub(super) fn back_loop(&mut self, id: InstId) {
        let (source, shape) = (self.facts.source, &self.facts.shape.loops[&id]);
        let (params, kept) = (&source.regions[shape.body].params, self.kept.remove(&id).expect("the sweep ran it"));
        self.b.span = source.insts[id].span;
        let count = self.trip_count(id, kept.count);
        let carrier = |&param: &_| {
            let zero = self.zero_adjoint(param).filter(|_| self.facts.activity.is_varied(Value::Local(param)))?;
            let variable = self.b.variable_of(zero);
            derivative_name(&source.locals[param].name)
                .into_iter()
                .for_each(|it| self.b.function.set_name(variable, it));
            Some(variable)
        };
        let carriers: Vec<_> = params.iter().map(carrier).collect();
        self.back_test(shape, &kept, &carriers);

        let variables = shape.changed.iter().chain(&shape.overwritten);
        let outside: Vec<_> = variables.map(|&variable| (variable, self.values[variable])).collect();
        kept.snapshots.iter().for_each(|&(variable, copy)| self.values[variable] = copy);
        self.recorded.extend(kept.records.iter().cloned());
        self.absent.extend(&kept.absent);
        let was_replay = std::mem::replace(&mut self.is_replay, true);

        let has_states = !kept.states.is_empty();
        let stack = (has_states && !kept.spacing.always_fits).then(|| self.stack(kept.spacing, count));
        let remaining = named_variable(&mut self.b, "remaining", count);
        let (way, zero) = (WayBack { id, kept: &kept, carriers: &carriers, count, remaining }, self.b.index(0));
        if has_states && kept.spacing.stride > 1 {
            self.back_strides(way, stack);
        } else {
            self.back_iterations(way, zero, |this, counter| {
                let slot = stack.map_or(counter, |stack| this.pop(id, &kept, stack, counter));
                this.restore(&kept.states, slot)
            });
        }

        self.is_replay = was_replay;
        kept.absent.iter().for_each(|variable| _ = self.absent.remove(variable));
        kept.records.iter().for_each(|(inst, _)| _ = self.recorded.remove(inst));
        outside.into_iter().for_each(|(variable, value)| self.values[variable] = value);
        for (&first, carrier) in source.insts[id].args.iter().zip(carriers) {
            if let Some(carrier) = carrier {
                let adjoint = self.b.load(carrier);
                self.accumulate(first, adjoint);
            }
        }
    }

    /// Goes back through the remaining iterations as far as `first`. `state_of` gives variables with the state of one.
    fn back_iterations(&mut self, way: WayBack, first: Value, state_of: impl FnOnce(&mut Self, Value) -> Vec<Value>) {
        let repetition = self.b.repetition();
        self.hint_like(repetition.id, &self.facts.source.insts[way.id]);
        self.b.within(repetition.continuing, |b| step(b, way.remaining, Binary::Subtract));
        self.within(repetition.body, |this| {
            let (remaining, one) = (this.b.load(way.remaining), this.b.index(1));
            let goes_on = this.b.compare(Compare::Greater, remaining, first);
            this.b.leave_unless(goes_on, repetition.id);
            let counter = this.b.binary(Binary::Subtract, remaining, one);
            let is_last = this.b.compare(Compare::Equal, remaining, way.count);
            let variables = state_of(this, counter);
            this.begin_iteration(way.id, way.kept, &variables, counter, Some(is_last));
            this.sweep(this.facts.shape.loops[&way.id].body);
            this.back_iteration(way.id, way.carriers);
        });
    }

    /// For each checkpoint from the last, computes the states up to the next, and goes back through those. The loops
    /// nest, so threads with different counts still take these steps together.
    fn back_strides(&mut self, way: WayBack, stack: Option<Stack>) {
        let (WayBack { id, kept, .. }, stride) = (way, way.kept.spacing.stride);
        let (strides, zero, one) = (self.b.repetition(), self.b.index(0), self.b.index(1));
        self.within(strides.body, |this| {
            let remaining = this.b.load(way.remaining);
            let goes_on = this.b.compare(Compare::Greater, remaining, zero);
            this.b.leave_unless(goes_on, strides.id);
            let last = this.b.binary(Binary::Subtract, remaining, one);
            let first = rounded_down(&mut this.b, last, stride);
            this.b.function.set_name(first, "checkpoint".into());
            let slot = match stack {
                Some(stack) => this.pop(id, kept, stack, first),
                None => in_strides(&mut this.b, first, stride),
            };
            let variables = this.restore(&kept.states, slot);
            let between = |(state, &variable): (&State, &Value)| {
                let (ty, span) = (this.b.pointer_type(variable).1, this.facts.source.insts[id].span);
                State { array: this.tape(this.name_of(state.local), ty, stride, span, Purpose::Recomputing), ..*state }
            };
            let between: Vec<_> = kept.states.iter().zip(&variables).map(between).collect();
            let (at, filling) = (named_variable(&mut this.b, "position", first), this.b.repetition());
            this.b.within(filling.continuing, |b| step(b, at, Binary::Add));
            this.within(filling.body, |this| {
                let counter = this.b.load(at);
                let slot = this.b.binary(Binary::Subtract, counter, first);
                this.save(&between, &variables, slot);
                let goes_on = this.b.compare(Compare::Less, counter, last);
                this.b.leave_unless(goes_on, filling.id);
                this.replay(id, kept, &variables, counter);
            });
            this.back_iterations(way, first, |this, counter| {
                let slot = this.b.binary(Binary::Subtract, counter, first);
                this.restore(&between, slot)
            });
        });
    }

    /// Takes `variables` from the state of iteration `counter` to that of the next.
    fn replay(&mut self, id: InstId, kept: &Kept, variables: &[Value], counter: Value) {
        let shape = &self.facts.shape.loops[&id];
        self.begin_iteration(id, kept, variables, counter, None);
        self.stretch(shape.body, Pass::Plain, |this| {
            let carried = this.facts.source.regions[shape.body].exit.args.iter().zip(&shape.carried);
            let changing = carried.filter(|(_, carried)| **carried == Carried::Changing);
            changing.zip(variables).for_each(|((&next, _), &variable)| this.b.store(variable, this.value(next)));
        });
    }

    fn save(&mut self, states: &[State], variables: &[Value], slot: Value) {
        for (state, &variable) in states.iter().zip(variables) {
            let (place, value) = (self.b.element_pointer(state.array, slot), self.b.load(variable));
            self.b.store(place, value);
        }
    }

    /// Hands the adjoints of what the loop's test passed out to the values of the last state.
    fn back_test(&mut self, shape: &Loop, kept: &Kept, carriers: &[Option<Value>]) {
        let (Some(test), source) = (shape.test, self.facts.source) else { return };
        let exit = &source.regions[test.leaves].exit;
        let hand_back = |this: &mut Self| {
            for (&arg, adjoint) in exit.args.iter().zip(this.arriving[&exit.kind].clone()) {
                let position = source.regions[shape.body].params.iter().position(|&param| Value::Local(param) == arg);
                match (adjoint, position.and_then(|position| carriers[position])) {
                    (Some(adjoint), Some(carrier)) => this.add_into(arg, carrier, adjoint),
                    (Some(adjoint), None) => this.accumulate(arg, adjoint),
                    (None, _) => {}
                }
            }
        };
        match kept.ended_by_test {
            Some(flag) => self.if_raised(flag, hand_back),
            None => hand_back(self),
        }
    }

    fn back_iteration(&mut self, id: InstId, carriers: &[Option<Value>]) {
        let body = self.facts.shape.loops[&id].body;
        let next = carriers.iter().map(|carrier| carrier.map(|carrier| self.b.load(carrier))).collect();
        self.arriving.insert(ExitKind::Continue(id), next);
        self.back_region(body);
        for (&param, carrier) in self.facts.source.regions[body].params.iter().zip(carriers) {
            if let Some(carrier) = *carrier {
                let adjoint = self.adjoint_or_zero(param);
                self.b.store(carrier, adjoint);
            }
        }
    }

    /// A variable for each part of the state in `slot`.
    fn restore(&mut self, states: &[State], slot: Value) -> Vec<Value> {
        let restore = |state: &State| {
            let place = self.b.element_pointer(state.array, slot);
            let value = self.b.load(place);
            let variable = self.b.variable_of(value);
            self.facts.source.locals[state.local]
                .name
                .iter()
                .for_each(|it| self.b.function.set_name(variable, it.clone()));
            variable
        };
        states.iter().map(restore).collect()
    }

    /// Sets up a replay of iteration `counter`, whose state is in `variables`.
    fn begin_iteration(
        &mut self,
        id: InstId,
        kept: &Kept,
        variables: &[Value],
        counter: Value,
        is_last: Option<Value>,
    ) {
        let (source, shape) = (self.facts.source, &self.facts.shape.loops[&id]);
        self.counters.insert(id, counter);
        for (state, &variable) in kept.states.iter().zip(variables) {
            let value = if state.is_variable { variable } else { self.b.load(variable) };
            self.bind(state.local, value);
        }
        let firsts = source.regions[shape.body].params.iter().zip(&source.insts[id].args);
        for ((&param, &first), &carried) in firsts.zip(&shape.carried) {
            let first = self.value(first);
            match carried {
                Carried::Fixed => self.values[param] = first,
                Carried::Counted(op, step) => {
                    let scalar = self.b.defs.types.scalar_of(source.locals[param].ty).unwrap_or(Scalar::U32);
                    let steps = self.b.convert(counter, scalar);
                    let distance = self.b.binary(Binary::Multiply, steps, self.value(step));
                    let value = self.b.binary(op, first, distance);
                    self.bind(param, value);
                }
                Carried::Changing => {}
            }
        }
        self.steering.extend(shape.test.map(|test| (test.branch, Steering::Passes(test.stays))));
        for (&(branch, stays_on), &note) in shape.decisions.iter().zip(&kept.notes) {
            self.steering.insert(branch, Steering::Replayed { stays_on, last: is_last.map(|is_last| (is_last, note)) });
        }
    }

    fn stack(&mut self, Spacing { capacity, stride, .. }: Spacing, iterations: Value) -> Stack {
        let (room, zero, one) = (self.b.index(capacity), self.b.index(0), self.b.index(1));
        let rounding = self.b.index(stride - 1);
        let count = self.b.binary(Binary::Add, iterations, rounding);
        let count = in_strides(&mut self.b, count, stride);
        let is_partial = self.b.compare(Compare::Greater, count, room);
        self.b.function.set_name(is_partial, "recomputes".into());
        let height = self.b.select(is_partial, one, count);
        let positions = self.tape(Some("iteration".into()), TypeId::U32, capacity, self.b.span, Purpose::Recomputing);
        let branch = self.b.branch(is_partial);
        self.b.within(branch.then, |b| {
            let bottom = b.element_pointer(positions, zero);
            b.store(bottom, zero);
        });
        Stack { capacity, is_partial, height: named_variable(&mut self.b, "slot", height), positions }
    }

    /// Takes the state of iteration `wanted` off the stack, and gives the slot that it is still in.
    fn pop(&mut self, id: InstId, kept: &Kept, stack: Stack, wanted: Value) -> Value {
        step(&mut self.b, stack.height, Binary::Subtract);
        let branch = self.b.branch(stack.is_partial);
        self.within(branch.then, |this| {
            let top = this.b.load(stack.height);
            let position = this.b.element_pointer(stack.positions, top);
            let position = this.b.load(position);
            let is_short = this.b.compare(Compare::Less, position, wanted);
            let branch = this.b.branch(is_short);
            this.within(branch.then, |this| {
                let (at, variables) =
                    (named_variable(&mut this.b, "position", position), this.restore(&kept.states, top));
                let repetition = this.b.repetition();
                this.within(repetition.body, |this| {
                    let reached = this.advance(id, kept, stack, &variables, (at, wanted));
                    let is_short = this.b.compare(Compare::Less, reached, wanted);
                    this.b.leave_unless(is_short, repetition.id);
                });
            });
        });
        self.b.load(stack.height)
    }

    /// Runs the state in `variables` on from the iteration in `at` toward `wanted`, as far as the next checkpoint, and
    /// pushes that. Gives its iteration.
    fn advance(
        &mut self,
        id: InstId,
        kept: &Kept,
        stack: Stack,
        variables: &[Value],
        (at, wanted): (Value, Value),
    ) -> Value {
        let (start, top, last) = (self.b.load(at), self.b.load(stack.height), self.b.index(stack.capacity - 1));
        let (gap, stride) = (self.b.binary(Binary::Subtract, wanted, start), kept.spacing.stride);
        let args = [in_strides(&mut self.b, gap, stride), self.b.binary(Binary::Subtract, last, top)];
        let schedule = self.facts.checkpoint_step.expect("there is a loop");
        let (strides, stride) = (self.b.value(Op::Call(schedule), &args, TypeId::U32), self.b.index(stride));
        let distance = self.b.binary(Binary::Multiply, strides, stride);
        let stop = self.b.binary(Binary::Add, start, distance);
        let repetition = self.b.repetition();
        self.b.within(repetition.continuing, |b| step(b, at, Binary::Add));
        self.within(repetition.body, |this| {
            let counter = this.b.load(at);
            let goes_on = this.b.compare(Compare::Less, counter, stop);
            this.b.leave_unless(goes_on, repetition.id);
            this.replay(id, kept, variables, counter);
        });
        step(&mut self.b, stack.height, Binary::Add);
        let top = self.b.load(stack.height);
        self.save(&kept.states, variables, top);
        let place = self.b.element_pointer(stack.positions, top);
        self.b.store(place, stop);
        stop
    }
}
