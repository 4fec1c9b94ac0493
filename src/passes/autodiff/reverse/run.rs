//! Copies the source's code into the derivative: once as it is, and for loops again without its effects.

use super::Reverser;
use super::trips::Carried;
use crate::ir::{Args, Binary, Decoration, ExitKind, Hint, Inst, InstId, LocalId, Op, RegionId, Value};
use crate::passes::autodiff::activity::{PlaceStep, place_steps};
use crate::passes::autodiff::code::Code;

/// What decides a branch that can end the loop being run.
#[derive(Clone, Copy)]
pub enum Steering {
    /// Its condition does, and is kept in this variable.
    Noted(Value),
    /// In a replay: the loop's test, which passes.
    Passes(RegionId),
    /// In a replay. Rounding may differ from the first run, so the last iteration follows what was noted then, and the
    /// others stay in the loop if they can.
    Replayed {
        stays_on: Option<bool>,
        /// Whether this is the last iteration, and the variable with the note.
        last: Option<(Value, Value)>,
    },
}

/// Whether the way back through a stretch of code follows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Plain,
    Sweep,
}

impl Reverser<'_> {
    pub(super) fn value(&self, value: Value) -> Value {
        if let Value::Local(local) = value { self.values[local] } else { value }
    }

    fn values_of(&self, values: &[Value]) -> Args {
        values.iter().map(|&value| self.value(value)).collect()
    }

    pub(super) fn bind(&mut self, local: LocalId, value: Value) {
        self.values[local] = value;
        if let Value::Local(copy) = value
            && self.b.function.locals[copy].name.is_none()
        {
            self.b.function.locals[copy].name = self.facts.source.locals[local].name.clone();
        }
    }

    /// The variable that an access goes into, if a replay can have a copy of it.
    pub(super) fn own_variable(&self, access: &Inst) -> Option<LocalId> {
        let pointer = access.args.first().filter(|_| access.op.is_access())?;
        self.facts.source.root_variable(*pointer).filter(|&variable| !self.facts.activity.escaped[variable])
    }

    pub(super) fn steps_to(&self, pointer: Value) -> Vec<PlaceStep> {
        place_steps(self.b.defs, self.facts.source, pointer, |index| self.value(index))
    }

    /// The forward half of a sweep.
    pub(super) fn sweep(&mut self, region: RegionId) {
        self.with_prologue(|this, head| {
            let outer = std::mem::replace(&mut this.head, head);
            this.stretch(region, Pass::Sweep, |_| {});
            this.head = outer;
        });
    }

    /// Runs a function's body or one iteration of a loop's, and then `finish` unless it exited early.
    pub(super) fn stretch(&mut self, region: RegionId, pass: Pass, finish: impl FnOnce(&mut Self)) {
        let insts = &self.facts.source.regions[region].insts;
        let first_abrupt = insts.iter().position(|inst| self.facts.shape.abrupt.contains(inst));
        let (straight, rest) = insts.split_at(first_abrupt.unwrap_or(insts.len()));
        let outer = (std::mem::take(&mut self.constructs), self.ending);
        self.run_insts(straight, pass);
        if rest.is_empty() {
            finish(self);
        } else {
            let inside = self.b.function.add_region();
            let block = self.b.effect(Op::Block(inside), &[]);
            self.ending = Some(block);
            self.within(inside, |this| {
                this.run_insts(rest, pass);
                finish(this);
                this.b.exit(ExitKind::Leave(block), &[]);
            });
        }
        (self.constructs, self.ending) = outer;
    }

    fn run_insts(&mut self, insts: &[InstId], pass: Pass) {
        for &id in insts {
            let inst = &self.facts.source.insts[id];
            self.b.span = inst.span;
            match inst.op {
                Op::Loop { .. } if pass == Pass::Sweep => self.run_and_keep(id),
                Op::Loop { .. } => self.run_loop(id, None),
                _ if inst.op.has_regions() => self.run_construct(id, inst, pass),
                _ => self.run_operation(id, inst),
            }
            if pass == Pass::Sweep && self.facts.shape.abrupt.contains(&id) {
                let (no, yes) = (self.b.truth(false), self.b.truth(true));
                let passed = self.b.within(self.head, |b| b.variable_of(no));
                self.b.function.set_name(passed, "reached".into());
                self.b.store(passed, yes);
                self.passed.insert(id, passed);
            }
        }
    }

    fn run_operation(&mut self, id: InstId, inst: &Inst) {
        if let Some(record) = self.recorded.get(&id).cloned() {
            let place = self.recorded_place(&record);
            let value = self.b.load(place);
            return self.bind(inst.results[0], value);
        }
        let mut args = self.values_of(&inst.args);
        if let Some(variable) = self.own_variable(inst) {
            // A replay may have its own copy of the variable, so each access finds its place anew.
            if matches!(inst.op, Op::FieldPointer(_) | Op::ElementPointer) || self.absent.contains(&variable) {
                return;
            }
            args[0] = self.steps_to(inst.args[0]).into_iter().fold(self.values[variable], |whole, step| match step {
                PlaceStep::Field(_, index) => self.b.field_pointer(whole, index),
                PlaceStep::Element(index) => self.b.element_pointer(whole, index),
            });
        } else if self.is_replay && self.facts.unrepeatable.contains(&id) {
            return;
        }
        let copy = self.copy(inst, inst.op.clone(), &args);
        self.bind_results(inst, copy);
        if let Some(record) = self.recording.get(&id).cloned() {
            let place = self.recorded_place(&record);
            self.b.store(place, self.values[inst.results[0]]);
        }
    }

    fn copy(&mut self, inst: &Inst, op: Op, args: &[Value]) -> InstId {
        let copy = self.b.effect(op, args);
        self.b.function.insts[copy].decorations = inst.decorations.clone();
        copy
    }

    fn bind_results(&mut self, inst: &Inst, copy: InstId) {
        for &result in &inst.results {
            let value = self.b.function.add_result(copy, self.facts.source.locals[result].ty);
            self.bind(result, Value::Local(value));
        }
    }

    fn run_construct(&mut self, id: InstId, inst: &Inst, pass: Pass) {
        let (mut op, mut args) = (inst.op.clone(), self.values_of(&inst.args));
        match self.steering.get(&id).copied() {
            None => {}
            Some(Steering::Noted(note)) => self.b.store(note, args[0]),
            Some(Steering::Passes(stays)) => (op, args) = (Op::Block(stays), Args::new()),
            Some(Steering::Replayed { stays_on, last }) => {
                args[0] = stays_on.map_or(args[0], |stays_on| self.b.truth(stays_on));
                if let Some((is_last, note)) = last {
                    let noted = self.b.load(note);
                    args[0] = self.b.select(is_last, noted, args[0]);
                }
            }
        }
        self.selectors.extend(args.first().map(|&selector| (id, selector)));
        let sources: Vec<_> = op.regions().collect();
        op.regions_mut().into_iter().for_each(|region| *region = self.b.function.add_region());
        let copy = self.copy(inst, op.clone(), &args);
        self.constructs.insert(id, copy);
        self.bind_results(inst, copy);
        // A printer finds a loop's test only while its staying side is empty, so that side's hook runs after it.
        let is_empty = |side: &RegionId| {
            let side = &self.facts.source.regions[*side];
            side.insts.is_empty() && side.exit.kind == ExitKind::Leave(id)
        };
        let postponed = self.facts.shape.tests.get(&id).copied().filter(is_empty);
        for (source, region) in sources.into_iter().zip(op.regions()) {
            self.within(region, |this| {
                if postponed != Some(source) {
                    this.run_hook(source);
                }
                this.run_insts(&this.facts.source.regions[source].insts, pass);
                this.run_exit(source);
            });
        }
        postponed.into_iter().for_each(|side| self.run_hook(side));
    }

    fn run_exit(&mut self, region: RegionId) {
        let exit = &self.facts.source.regions[region].exit;
        self.b.span = exit.span;
        match exit.kind.target().and_then(|target| self.constructs.get(&target)) {
            Some(&target) => self.b.exit(exit.kind.retargeted(|_| target), &self.values_of(&exit.args)),
            None if exit.kind == ExitKind::Unreachable => {}
            None => self.b.exit(ExitKind::Leave(self.ending.expect("an abrupt construct is in a block")), &[]),
        }
    }

    /// `count` is a variable that counts the iterations, where a hook does that.
    pub(super) fn run_loop(&mut self, id: InstId, count: Option<Value>) {
        let (source, shape) = (self.facts.source, &self.facts.shape.loops[&id]);
        let (inst, original) = (&source.insts[id], &source.regions[shape.body]);
        let needs_own_count = count.is_none() && !(self.recording.is_empty() && self.recorded.is_empty());
        let (zero, one) = (self.b.index(0), self.b.index(1));
        let own_count = needs_own_count.then(|| self.b.variable_of(zero));
        let repetition = self.b.repetition();
        self.b.function.insts[repetition.id].args = self.values_of(&inst.args);
        self.hint_like(repetition.id, inst);
        self.constructs.insert(id, repetition.id);
        self.bind_results(inst, repetition.id);
        for &param in &original.params {
            let copy = self.b.function.add_region_param(repetition.body, source.locals[param].ty);
            self.bind(param, Value::Local(copy));
        }
        self.within(repetition.body, |this| {
            if let Some(count) = count.or(own_count) {
                let counter = this.b.load(count);
                this.counters.insert(id, counter);
                this.guard(id, counter);
            }
            if let Some(count) = own_count {
                let next = this.b.binary(Binary::Add, this.counters[&id], one);
                this.b.store(count, next);
            }
            this.run_hook(shape.body);
            this.run_insts(&original.insts, Pass::Plain);
        });
        // Steps go back in `continuing`, where a printer looks for them.
        for ((&param, &next), &carried) in original.params.iter().zip(&original.exit.args).zip(&shape.carried) {
            let (current, next) = (self.values[param], self.value(next));
            let repeated = match carried {
                Carried::Fixed => current,
                Carried::Counted(op, step) => {
                    let step = self.value(step);
                    self.b.within(repetition.continuing, |b| b.binary(op, current, step))
                }
                Carried::Changing => {
                    self.b.function.regions[repetition.body].exit.args.push(next);
                    Value::Local(self.b.function.add_region_param(repetition.continuing, source.locals[param].ty))
                }
            };
            if let Some(name) = source.locals[param].name.clone() {
                self.b.function.set_name(repeated, name);
            }
            self.b.function.regions[repetition.continuing].exit.args.push(repeated);
        }
    }

    /// A loop that had to be unrolled has been, if it could be, so its copies only ask for that.
    pub(super) fn hint_like(&mut self, copy: InstId, inst: &Inst) {
        let hints = inst.decorations.iter().filter_map(|decoration| match decoration {
            Decoration::Hint(Hint::ForceUnroll) => Some(Decoration::Hint(Hint::Unroll)),
            Decoration::Hint(_) => Some(decoration.clone()),
            _ => None,
        });
        self.b.function.insts[copy].decorations.extend(hints);
    }
}
