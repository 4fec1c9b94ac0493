//! The way back through a loop: from the last iteration to the first, each is run again and then gone back through.
//!
//! Where the states of all iterations were kept, that is all. Otherwise the arrays become a stack of checkpoints with
//! the first state at the bottom, and a missing state is computed from the nearest one before it. New checkpoints are
//! left on the way at the places of Griewank's binomial schedule, which repeats the fewest iterations.

use super::Reverser;
use super::keep::{Kept, State};
use super::run::{Pass, Steering};
use super::shape::Loop;
use super::trips::Carried;
use crate::ir::{Binary, Builder, Compare, Decoration, ExitKind, Function, FunctionId, InstId, Math, Op, Scalar};
use crate::ir::{TypeId, Value};
use crate::passes::autodiff::code::{Code, at_end, derivative_name};
use crate::passes::autodiff::tangents::add_into;
use crate::passes::autodiff::{Differentiator, Outcome};
use crate::source::Span;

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

fn named_variable(b: &mut Builder, name: &str, value: Value) -> Value {
    let variable = b.variable_of(value);
    b.function.set_name(variable, name.into());
    variable
}

impl Reverser<'_> {
    pub(super) fn back_loop(&mut self, id: InstId) {
        let (source, shape) = (self.facts.source, &self.facts.shape.loops[&id]);
        let (params, kept) = (&source.regions[shape.body].params, self.kept.remove(&id).expect("the sweep ran it"));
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

        let stack = (!self.always_fits(id) && !kept.states.is_empty()).then(|| self.stack(id, count));
        let remaining = named_variable(&mut self.b, "remaining", count);
        let repetition = self.b.repetition();
        self.hint_like(repetition.id, &source.insts[id]);
        self.b.within(repetition.continuing, |b| step(b, remaining, Binary::Subtract));
        self.within(repetition.body, |this| {
            let (remaining, zero, one) = (this.b.load(remaining), this.b.index(0), this.b.index(1));
            let goes_on = this.b.compare(Compare::Greater, remaining, zero);
            this.b.leave_unless(goes_on, repetition.id);
            let (counter, is_last) =
                (this.b.binary(Binary::Subtract, remaining, one), this.b.compare(Compare::Equal, remaining, count));
            let slot = stack.map_or(counter, |stack| this.pop(id, &kept, stack, counter));
            let states = this.restore(&kept.states, slot);
            this.begin_iteration(id, &kept, &states, counter, Some(is_last));
            this.sweep(shape.body);
            this.back_iteration(id, &carriers);
        });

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

    /// Hands the adjoints of what the loop's test passed out to the values of the last state.
    fn back_test(&mut self, shape: &Loop, kept: &Kept, carriers: &[Option<Value>]) {
        let (Some(test), source) = (shape.test, self.facts.source) else { return };
        let exit = &source.regions[test.leaves].exit;
        let hand_back = |this: &mut Self| {
            for (&arg, adjoint) in exit.args.iter().zip(this.arriving[&exit.kind].clone()) {
                let position = source.regions[shape.body].params.iter().position(|&param| Value::Local(param) == arg);
                match (adjoint, position.and_then(|position| carriers[position])) {
                    (Some(adjoint), Some(carrier)) => add_into(&mut this.b, carrier, adjoint),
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

    fn stack(&mut self, id: InstId, count: Value) -> Stack {
        let capacity = self.facts.capacity(self.choices, id);
        let (room, zero, one) = (self.b.index(capacity), self.b.index(0), self.b.index(1));
        let is_partial = self.b.compare(Compare::Greater, count, room);
        self.b.function.set_name(is_partial, "recomputes".into());
        let height = self.b.select(is_partial, one, count);
        let ty = self.b.defs.types.array(TypeId::U32, capacity);
        let positions = self.b.variable(ty);
        self.b.function.set_name(positions, "checkpoints".into());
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
        let args = [self.b.binary(Binary::Subtract, wanted, start), self.b.binary(Binary::Subtract, last, top)];
        let schedule = self.facts.checkpoint_step.expect("there is a loop");
        let distance = self.b.value(Op::Call(schedule), &args, TypeId::U32);
        let stop = self.b.binary(Binary::Add, start, distance);
        let (repetition, body) = (self.b.repetition(), self.facts.shape.loops[&id].body);
        self.b.within(repetition.continuing, |b| step(b, at, Binary::Add));
        self.within(repetition.body, |this| {
            let counter = this.b.load(at);
            let goes_on = this.b.compare(Compare::Less, counter, stop);
            this.b.leave_unless(goes_on, repetition.id);
            this.begin_iteration(id, kept, variables, counter, None);
            this.stretch(body, Pass::Plain, |this| {
                let region = &this.facts.source.regions[body];
                let changing = (region.exit.args.iter().zip(&this.facts.shape.loops[&id].carried))
                    .filter(|(_, carried)| **carried == Carried::Changing);
                changing.zip(variables).for_each(|((&next, _), &variable)| this.b.store(variable, this.value(next)));
            });
        });
        step(&mut self.b, stack.height, Binary::Add);
        let top = self.b.load(stack.height);
        let values: Vec<_> = variables.iter().map(|&variable| self.b.load(variable)).collect();
        let parts = kept.states.iter().map(|state| state.array).zip(values);
        for (array, value) in parts.chain([(stack.positions, stop)]) {
            let place = self.b.element_pointer(array, top);
            self.b.store(place, value);
        }
        stop
    }
}

impl Differentiator<'_> {
    /// The function that says how many iterations on the next checkpoint goes, from the `distance` to the state that
    /// is wanted and the number of `free` slots.
    ///
    /// With each iteration run again `t` times, `C(free + t, t)` states can be gone back through. It finds the least
    /// `t` that is enough, and leaves before the checkpoint as many states as `t - 1` allows. The counts are floats,
    /// since they only steer and may grow past any integer.
    pub(super) fn checkpoint_step(&mut self) -> Outcome<FunctionId> {
        if let Some(known) = self.checkpoint_step {
            return Ok(known);
        }
        let mut function = Function::new("next_checkpoint".into(), TypeId::U32, Span::NONE);
        function.decorations.push(Decoration::Library);
        let [distance, free] =
            ["distance", "free"].map(|name| function.add_param(TypeId::U32, Some(name.into()), Vec::new(), Span::NONE));
        let b = &mut at_end(&mut self.module.defs, &mut function);
        let (single, zero, one) = (b.index(1), b.float(TypeId::F32, 0.0), b.float(TypeId::F32, 1.0));
        for (test, limit, answer) in
            [((distance, Compare::LessEqual), free, single), ((free, Compare::Equal), single, distance)]
        {
            let is_plain = b.compare(test.1, test.0, limit);
            let branch = b.branch(is_plain);
            b.within(branch.then, |b| b.exit(ExitKind::Return, &[answer]));
        }
        let (far, slots) = (b.convert(distance, Scalar::F32), b.convert(free, Scalar::F32));
        let states = b.binary(Binary::Add, far, one);
        let [fewer, few, repeats] =
            [("fewer", zero), ("few", one), ("repeats", one)].map(|it| named_variable(b, it.0, it.1));
        let repetition = b.repetition();
        b.within(repetition.body, |b| {
            let (reach, t) = (b.load(few), b.load(repeats));
            let growth = b.binary(Binary::Add, slots, t);
            let product = b.binary(Binary::Multiply, reach, growth);
            let next = b.binary(Binary::Divide, product, t);
            let is_short = b.compare(Compare::Less, next, states);
            b.leave_unless(is_short, repetition.id);
            let more = b.binary(Binary::Add, t, one);
            [(fewer, reach), (few, next), (repeats, more)]
                .into_iter()
                .for_each(|(variable, value)| b.store(variable, value));
        });
        let (fewer, few) = (b.load(fewer), b.load(few));
        let least_after = b.binary(Binary::Subtract, few, fewer);
        let most_before = b.binary(Binary::Subtract, states, least_after);
        let before = b.math(Math::Min, &[few, most_before]);
        let before = b.math(Math::Round, &[before]);
        let before = b.convert(before, Scalar::U32);
        let answer = b.math(Math::Clamp, &[before, single, distance]);
        b.exit(ExitKind::Return, &[answer]);
        self.clean(&mut function, false);
        let id = self.add(function)?;
        Ok(*self.checkpoint_step.insert(id))
    }
}
