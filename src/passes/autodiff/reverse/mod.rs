//! Reverse mode. A *sweep* runs a stretch of code and then goes back through it, handing each value's derivative, its
//! *adjoint*, to the values that it was made from. The function's body is one sweep, and so is each iteration of a
//! loop, which is run again from the state that it began in.
//!
//! The code keeps everything that could matter and uses values wherever it needs them. Removing dead code then leaves
//! only what the derivative reads, and `repair` carries that to where it is read.

mod adjoints;
mod back;
mod checkpoints;
mod directions;
mod keep;
mod repair;
mod run;
mod schedule;
mod shape;
mod trips;

use rustc_hash::{FxHashMap, FxHashSet};

use super::activity::Activity;
use super::boundary::parameter_behind;
use super::code::{Code, at_end, bytes_of};
use super::footprint::{Footprint, Root};
use super::tangents::{Tangents, not_a_number};
use super::{Differentiator, Mask, Outcome};
use crate::ir::{Arena, Builder, Decoration, Direction, Effects, ExitKind, Function, FunctionId, Inst, InstId};
use crate::ir::{LocalId, Op, Parameter, Preference, RegionId, Rule, Type, TypeId, Value};
use crate::passes::cleanup::remove_dead_code;
use crate::source::{Diagnostic, Warning};
use adjoints::Adjoint;
use directions::MAX_DIRECTIONS;
use keep::{Hook, Kept, Purpose, Record, Tape};
use run::Steering;
use shape::{Segment, Shape};

/// What depends on which arrays the derivative turns out to read, and so is settled on a second attempt.
#[derive(Default, PartialEq)]
struct Choices {
    /// For each loop, how many bytes of one iteration's state are read.
    state_bytes: FxHashMap<InstId, u64>,
    /// The loops whose `[MaxIters]` sizes a record that is read.
    guarded: FxHashSet<InstId>,
}

/// What is known of the flattened function.
struct Facts<'f> {
    source: &'f Function,
    activity: Activity,
    shape: Shape,
    /// The instructions in loops that must not run again, or would not give the same.
    unrepeatable: FxHashSet<InstId>,
    /// The calls in loops whose results are better kept than computed again.
    costly: FxHashSet<InstId>,
    /// How many bytes one loop may take to keep the state of every iteration.
    budget: u64,
    checkpoint_step: Option<FunctionId>,
}

struct Reverser<'r> {
    facts: &'r Facts<'r>,
    choices: &'r Choices,
    b: Builder<'r>,
    functions: &'r Arena<FunctionId, Function>,
    tangents: &'r mut Tangents,

    /// The latest copy of each of the source's values.
    values: Arena<LocalId, Value>,
    /// The latest copy of each construct in the stretch being run.
    constructs: FxHashMap<InstId, InstId>,
    /// The block that an exit from that stretch leaves.
    ending: Option<InstId>,
    /// The stretch has run before, so it has no effects.
    is_replay: bool,
    /// Code that goes at the start of the current sweep.
    head: RegionId,
    /// What each branch or switch went by.
    selectors: FxHashMap<InstId, Value>,
    /// For a construct that may exit from afar, a variable that says whether the code after it was reached.
    passed: FxHashMap<InstId, Value>,
    /// The number of the current iteration of each open loop.
    counters: FxHashMap<InstId, Value>,
    hooks: FxHashMap<RegionId, Hook>,
    steering: FxHashMap<InstId, Steering>,
    recording: FxHashMap<InstId, Record>,
    recorded: FxHashMap<InstId, Record>,
    /// Variables that a replay does without, since every load from them is recorded.
    absent: FxHashSet<LocalId>,
    kept: FxHashMap<InstId, Kept>,
    tapes: Vec<Tape>,
    /// A variable that says whether a guarded loop ran past its `[MaxIters]`.
    overflowed: Option<Value>,

    adjoints: Arena<LocalId, Adjoint>,
    /// The adjoints of what each exit passes on.
    arriving: FxHashMap<ExitKind, Vec<Option<Value>>>,
    /// For each region being gone back through, code that goes first.
    prologues: FxHashMap<RegionId, RegionId>,
    /// The part of the source whose way back is being written, outside any further branch.
    segment: Option<Segment>,
}

impl Differentiator<'_> {
    pub(super) fn reverse(&mut self, id: FunctionId, mask: &Mask) -> Outcome<Function> {
        let mut source = self.flatten(id, Direction::Backward)?;
        let mut returns = false;
        source.visit_regions(source.body, &mut |_, region| {
            returns |= region.exit.kind == ExitKind::Return;
        });
        if !returns && source.mentions(|op| matches!(op, Op::Loop { .. })) {
            let message = format!("`{}` never returns, so it has no backward derivative", source.name);
            return Err(Diagnostic::error(source.span, message));
        }
        shape::merge_continuing(&mut source);
        let activity = self.activity(&source, mask, Direction::Backward)?;
        let (unrepeatable, costly) = self.classify(&source, &activity);
        let shape = Shape::of(&self.module.defs, &source, &activity, &unrepeatable);
        let checkpoint_step = if shape.loops.is_empty() { None } else { Some(self.checkpoint_step()?) };
        let budget = if self.target.language.has_roomy_stack() { 16 << 10 } else { 512 };
        let facts = Facts { source: &source, activity, shape, unrepeatable, costly, budget, checkpoint_step };

        let mut header = self.header(id);
        self.extend_backward(&mut header, mask);
        let requirements = source.decorations.iter().filter(|it| matches!(it, Decoration::Requires(..)));
        header.decorations.extend(requirements.cloned());
        let guess = Choices::default();
        let (mut function, mut tapes) = self.attempt(&facts, &guess, header.clone(), mask);
        if tapes.iter().any(Tape::may_overflow)
            && let Some(carried) = self.by_directions(&source, header.clone(), mask)?
        {
            (function, tapes) = (carried, Vec::new());
        }
        let choices = self.choose(&facts, &function, &tapes)?;
        self.reports.extend(tapes.iter().filter_map(|tape| overflow_warning(&source, tape)));
        let is_resized = |&id: &InstId| facts.spacing(&guess, id) != facts.spacing(&choices, id);
        if !choices.guarded.is_empty() || choices.state_bytes.keys().any(is_resized) {
            (function, tapes) = self.attempt(&facts, &choices, header, mask);
        }
        if self.target.reports_checkpoints {
            self.reports.push(self.report(&source, &function, &tapes));
        }
        Ok(function)
    }

    /// What `-report-checkpoint-intermediates` says of one derivative.
    fn report(&self, source: &Function, function: &Function, tapes: &[Tape]) -> Diagnostic {
        let defs = &self.module.defs;
        let total: u64 = tapes.iter().map(|tape| bytes_of(defs, tape.array_type(defs, function))).sum();
        let message = format!("the backward derivative of `{}` keeps {total} bytes in arrays", source.name);
        tapes.iter().fold(Diagnostic::warning(Warning::Checkpoints, source.span, message), |report, tape| {
            let ty = tape.array_type(defs, function);
            let (count, bytes) = (defs.types.part_count(ty).unwrap_or(1), bytes_of(defs, ty));
            let what = tape.name.as_ref().map_or("this".into(), |name| format!("`{name}`"));
            report.with_label(tape.span, format!("{bytes} bytes for {count} values of {what}"))
        })
    }

    /// Gives the derivative, and the arrays in it that are read.
    fn attempt(
        &mut self,
        facts: &Facts,
        choices: &Choices,
        mut function: Function,
        mask: &Mask,
    ) -> (Function, Vec<Tape>) {
        let unset = self.module.defs.undefined(TypeId::VOID);
        let mut reverser = Reverser {
            facts,
            choices,
            head: function.body,
            b: at_end(&mut self.module.defs, &mut function),
            functions: &self.module.functions,
            tangents: &mut self.tangents,
            values: facts.source.locals.table(unset),
            adjoints: facts.source.locals.table(Adjoint::default()),
            constructs: FxHashMap::default(),
            ending: None,
            is_replay: false,
            selectors: FxHashMap::default(),
            passed: FxHashMap::default(),
            counters: FxHashMap::default(),
            hooks: FxHashMap::default(),
            steering: FxHashMap::default(),
            recording: FxHashMap::default(),
            recorded: FxHashMap::default(),
            absent: FxHashSet::default(),
            kept: FxHashMap::default(),
            tapes: Vec::new(),
            overflowed: None,
            arriving: FxHashMap::default(),
            prologues: FxHashMap::default(),
            segment: None,
        };
        reverser.whole_function(mask);
        let mut tapes = reverser.tapes;
        remove_dead_code(&self.module.defs, &mut function, &self.effects);
        repair::repair(&mut self.module.defs, &mut function, &self.effects, &self.detaching, self.target.language);
        self.clean(&mut function, false);
        let mut variables = FxHashSet::default();
        function.visit_insts(function.body, &mut |_, inst| {
            variables.extend(inst.results.first().filter(|_| inst.op == Op::Variable).map(|&it| Value::Local(it)));
        });
        tapes.retain(|tape| variables.contains(&tape.array));
        (function, tapes)
    }

    fn choose(&self, facts: &Facts, function: &Function, tapes: &[Tape]) -> Outcome<Choices> {
        let (defs, mut choices) = (&self.module.defs, Choices::default());
        for tape in tapes {
            let Type::Array(element, _) = defs.types[tape.array_type(defs, function)] else { continue };
            if defs.types.contains(element, &|part| matches!(part, Type::Resource(_))) {
                let message = "a backward derivative cannot go back through a loop that changes which resource this is";
                return Err(Diagnostic::error(tape.span, message));
            }
            match &tape.purpose {
                Purpose::State(id) => *choices.state_bytes.entry(*id).or_default() += bytes_of(defs, element),
                Purpose::Recomputing => {}
                Purpose::Record { hinted } => choices.guarded.extend(hinted),
                Purpose::Unbounded(id) => {
                    let message =
                        "the backward derivative needs this value from every iteration, and has no room for it";
                    let label = "this loop has no bound, or too large a one";
                    let error = Diagnostic::error(tape.span, message).with_label(facts.source.insts[*id].span, label);
                    return Err(error
                        .with_note(why_recorded())
                        .with_note("give each loop around it a small `[MaxIters]`"));
                }
            }
        }
        Ok(choices)
    }

    /// The instructions in loops that are unrepeatable, and those that are costly.
    fn classify(&self, source: &Function, activity: &Activity) -> (FxHashSet<InstId>, FxHashSet<InstId>) {
        let (mut unrepeatable, mut costly) = Default::default();
        if !source.mentions(|op| matches!(op, Op::Loop { .. })) {
            return (unrepeatable, costly);
        }
        let mut whole = Footprint::default();
        source.visit_insts(source.body, &mut |id, inst| {
            self.add_footprint(source, inst, &mut whole);
            if activity.calls.contains_key(&id) {
                self.add_backward_writes(source, inst, &mut whole);
            }
        });
        source.visit_insts(source.body, &mut |id, inst| {
            let variable = inst.args.first().and_then(|&first| source.root_variable(first));
            if inst.op.is_access() && variable.is_some_and(|variable| !activity.escaped[variable]) {
                return;
            }
            let (effects, mut own) = (self.effects.of_inst(&self.module.defs, source, inst), Footprint::default());
            self.add_footprint(source, inst, &mut own);
            let is_overwritten = own.reads.iter().any(|read| whole.writes.iter().any(|write| write.may_overlap(read)));
            if effects.is_observable()
                || effects.intersects(Effects::CONVERGENT | Effects::READS_FUNCTION)
                || is_overwritten
            {
                FxHashSet::insert(&mut unrepeatable, id);
            } else if let Op::Call(callee) = inst.op
                && self.known.preferences.get(self.wrapped.get(&callee).unwrap_or(&callee))
                    == Some(&Preference::Checkpoint)
            {
                FxHashSet::insert(&mut costly, id);
            }
        });
        (unrepeatable, costly)
    }

    /// What a custom derivative of `call` writes on the way back. Its atomics are taken to add up gradients, which the
    /// function itself does not read.
    fn add_backward_writes(&self, source: &Function, call: &Inst, footprint: &mut Footprint) {
        let Op::Call(wrapper) = call.op else { return };
        let original = self.wrapped[&wrapper];
        let Rule::Custom(custom) = self.rule(original, Direction::Backward) else { return };
        let form = &self.forms[&original];
        let position = |position| form.input_position(parameter_behind(form, position)?);
        for place in self.known_summary(custom).footprint.renumbered(position).writes {
            let place =
                if let Root::Parameter(_) = place.root { self.seen_from(source, &call.args, &place) } else { place };
            if !place.is_atomic && !footprint.writes.contains(&place) {
                footprint.writes.push(place);
            }
        }
    }
}

fn why_recorded() -> String {
    format!(
        "it comes from a side effect, or from memory that may have changed, so it cannot be computed again; only a \
         function with at most {MAX_DIRECTIONS} floats in its inputs and no custom derivative can do without it"
    )
}

/// For a record that only a `[MaxIters]` sizes.
fn overflow_warning(source: &Function, tape: &Tape) -> Option<Diagnostic> {
    let Purpose::Record { hinted } = &tape.purpose else { return None };
    let loop_span = source.insts[*hinted.first()?].span;
    let message = "the backward derivative keeps this value from every iteration, so `[MaxIters]` is a limit here";
    let warning = Diagnostic::warning(Warning::IterationsLimited, tape.span, message);
    Some(warning.with_label(loop_span, "if this loop runs longer, the gradient is a NaN").with_note(why_recorded()))
}

impl Reverser<'_> {
    fn whole_function(&mut self, mask: &Mask) {
        let source = self.facts.source;
        let params: Vec<_> = self.b.function.params.iter().map(|param| Value::Local(param.local)).collect();
        source.params.iter().zip(&params).for_each(|(param, &value)| self.values[param.local] = value);
        if !self.choices.guarded.is_empty() {
            let no = self.b.truth(false);
            self.overflowed = Some(self.b.variable_of(no));
        }
        self.sweep(source.body);
        let seed = params.get(source.params.len()).map(|&seed| self.spoiled_by_overflow(seed));
        self.arriving.insert(ExitKind::Return, vec![seed]);
        self.back_region(source.body);
        self.b.span = source.span;
        let varied = source.params.iter().zip(mask).filter(|(_, is_varied)| **is_varied);
        let gradient = |(param, _): (&Parameter, _)| {
            let gradient = self.adjoint_or_zero(param.local);
            self.spoiled_by_overflow(gradient)
        };
        let gradients: Vec<_> = varied.map(gradient).collect();
        self.b.return_bundle(&gradients);
    }

    /// A derivative that would be wrong is a NaN instead.
    fn spoiled_by_overflow(&mut self, derivative: Value) -> Value {
        let Some(overflowed) = self.overflowed else { return derivative };
        let (overflowed, result) = (self.b.load(overflowed), self.b.variable_of(derivative));
        let branch = self.b.branch(overflowed);
        self.b.within(branch.then, |b| {
            let spoiled = not_a_number(b, b.type_of(derivative));
            b.store(result, spoiled);
        });
        self.b.load(result)
    }

    /// Builds at the end of another region, where no adjoint of the current segment is at hand.
    fn within<T>(&mut self, region: RegionId, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (std::mem::replace(&mut self.b.region, region), self.segment.take(), self.b.span);
        let built = build(self);
        (self.b.region, self.segment, self.b.span) = outer;
        built
    }

    /// Builds in the current region. What `build` adds to the region that it is given goes before the rest.
    fn with_prologue(&mut self, build: impl FnOnce(&mut Self, RegionId)) {
        let (region, prologue) = (self.b.region, self.b.function.add_region());
        let start = self.b.function.regions[region].insts.len();
        build(self, prologue);
        let first = std::mem::take(&mut self.b.function.regions[prologue].insts);
        self.b.function.regions[region].insts.splice(start..start, first);
    }
}
