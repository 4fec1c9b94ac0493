//! Puts the parameters and results of regions in variables: exits store to them, and the region loads them.
//!
//! A value is loaded as soon as it arrives and stored only as its exit is taken, so any two may share a variable unless
//! they arrive together. Those that flow into each other do share one. Knowing what each variable holds then spares the
//! stores that would change nothing, and lets later uses read the variable instead of a copy.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::ir::{
    Arena, Builder, Definitions, EffectAnalysis, Effects, ExitKind, Function, Id, InstId, LocalId, Module,
};
use crate::ir::{Args, Binary, ConstantKind, Decoration, Op, Origin, RegionId, Type, TypeId, Value};
use crate::source::Span;

/// More instructions than this read better as statements.
const LARGEST_EXPRESSION: usize = 48;

type Locals = SmallVec<[LocalId; 4]>;

/// Which `If`s stay expressions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    Nothing,
    /// `&&` and `||`.
    Logic,
    /// Those, and `?:` between scalars.
    Scalars,
    /// Those, and `?:` between vectors or matrices.
    Choices,
}

pub fn run(module: &mut Module, kept: Kept) {
    let effects = EffectAnalysis::new(module);
    for id in module.reachable_functions() {
        let (defs, function) = (&mut module.defs, &mut module.functions[id]);
        let has_results = function.insts.iter().any(|(_, inst)| inst.op.has_regions() && !inst.results.is_empty());
        if !has_results && function.regions.iter().all(|(_, region)| region.params.is_empty()) {
            continue;
        }
        let expressions =
            if kept == Kept::Nothing { Default::default() } else { find_expressions(defs, &effects, function, kept) };
        let webs = Webs::new(function, &expressions);
        let (body, holds) = (function.body, function.locals.table(None));
        let builder = Builder { defs, function, region: body, span: Span::NONE };
        let (variables, trail) = Default::default();
        let mut mover = Mover { builder, expressions, webs, variables, holds, trail };
        mover.region(body, None);
        mover.finish();
    }
}

/// The `If`s with one numeric result whose arms only compute it.
fn find_expressions(
    defs: &Definitions,
    effects: &EffectAnalysis,
    function: &Function,
    kept: Kept,
) -> FxHashSet<InstId> {
    let finder = ExpressionFinder { defs, effects, function, kept, uses: function.use_counts() };
    let mut found = FxHashSet::default();
    function.visit_insts(function.body, &mut |id, _| {
        if finder.is_expression(id, &mut { LARGEST_EXPRESSION }) {
            found.insert(id);
        }
    });
    found
}

struct ExpressionFinder<'a> {
    defs: &'a Definitions,
    effects: &'a EffectAnalysis,
    function: &'a Function,
    kept: Kept,
    uses: Arena<LocalId, u32>,
}

impl ExpressionFinder<'_> {
    fn is_expression(&self, id: InstId, budget: &mut usize) -> bool {
        let inst = &self.function.insts[id];
        let (Op::If { .. }, &[result]) = (&inst.op, &inst.results[..]) else { return false };
        let ty = self.function.locals[result].ty;
        let is_settled = |arm: RegionId| {
            let settles = |&value: &Value| value == inst.args[0] || self.defs.as_number(value).is_some();
            self.function.regions[arm].exit.args.first().is_some_and(settles)
        };
        let is_kept = match self.kept {
            Kept::Nothing => false,
            Kept::Logic => ty == TypeId::BOOL && inst.op.regions().any(is_settled),
            Kept::Scalars => matches!(self.defs.types[ty], Type::Scalar(_)),
            Kept::Choices => self.defs.types.scalar_of(ty).is_some(),
        };
        is_kept
            && inst.op.regions().all(|arm| {
                let arm = &self.function.regions[arm];
                let Some(left) = budget.checked_sub(arm.insts.len()) else { return false };
                *budget = left;
                arm.exit.kind == ExitKind::Leave(id)
                    && arm.insts.iter().all(|&inner| self.is_operand(inner, budget))
                    && !self.would_skip_convergent(&arm.insts)
                    && self.writes_last(&arm.insts)
            })
    }

    fn is_operand(&self, id: InstId, budget: &mut usize) -> bool {
        let inst = &self.function.insts[id];
        let &[result] = &inst.results[..] else { return false };
        let is_aggregate =
            matches!(self.defs.types[self.function.locals[result].ty], Type::Struct(_) | Type::Array(..));
        let is_printable = match inst.op {
            _ if inst.decorations.contains(&Decoration::Precise) => false,
            Op::If { .. } => self.is_expression(id, budget),
            Op::Variable | Op::Insert(_) | Op::Loop { .. } | Op::Switch(_) | Op::Block(_) => false,
            Op::Construct | Op::Select => !is_aggregate,
            Op::Call(_) => true,
            _ => !self.effects_of(id).is_observable(),
        };
        let may_repeat = matches!(inst.op, Op::Load | Op::FieldPointer(_)) && self.uses[result] <= 2;
        is_printable && (self.uses[result] == 1 || may_repeat)
    }

    /// Operands have no order among themselves, so a call that writes may be followed only by steps on its result
    /// alone.
    fn writes_last(&self, insts: &[InstId]) -> bool {
        let mut from_writer = insts.iter().skip_while(|&&id| !self.effects_of(id).is_observable()).skip(1);
        from_writer.all(|&id| {
            let inst = &self.function.insts[id];
            matches!(inst.op, Op::Unary(_) | Op::Compare(_) | Op::Convert)
                && inst.args.iter().filter(|arg| !matches!(arg, Value::Constant(_))).count() == 1
        })
    }

    /// Folded into `?:` or `&&`, a derivative or a wave operation would be reached by fewer lanes.
    fn would_skip_convergent(&self, insts: &[InstId]) -> bool {
        let skips = |&id: &InstId| {
            matches!(self.function.insts[id].op, Op::Select | Op::If { .. } | Op::Binary(Binary::And | Binary::Or))
        };
        insts.iter().skip_while(|&&id| !self.effects_of(id).contains(Effects::CONVERGENT)).skip(1).any(skips)
    }

    fn effects_of(&self, id: InstId) -> Effects {
        let inst = &self.function.insts[id];
        let arms = inst.op.regions().map(|arm| self.effects.of_region(self.defs, self.function, arm));
        self.effects.of_inst(self.defs, self.function, inst) | arms.collect()
    }
}

pub fn is_undefined(defs: &Definitions, value: Value) -> bool {
    matches!(value, Value::Constant(id) if defs.constants[id].kind == ConstantKind::Undefined)
}

/// The locals that an exit's arguments become. `next_case` is where a fall-through leads.
fn receivers(function: &Function, kind: ExitKind, next_case: Option<RegionId>) -> Locals {
    let region = match kind {
        ExitKind::Leave(construct) => return function.insts[construct].results[..].into(),
        ExitKind::Continue(construct) => function.insts[construct].op.regions().nth(1),
        ExitKind::Repeat(construct) => function.insts[construct].op.regions().next(),
        ExitKind::FallThrough => next_case,
        ExitKind::Return | ExitKind::Unreachable => None,
    };
    region.map_or_else(Locals::new, |region| function.regions[region].params[..].into())
}

/// The regions that a construct's own arguments go to, and those arguments.
fn entrances(function: &Function, id: InstId) -> (Vec<RegionId>, Args) {
    let inst = &function.insts[id];
    match inst.op {
        Op::Loop { body, .. } => (vec![body], inst.args.clone()),
        Op::Switch(_) => (inst.op.regions().collect(), inst.args[1..].into()),
        _ => Default::default(),
    }
}

/// Sets of parameters and results that share a variable.
struct Webs {
    parents: Arena<LocalId, Option<LocalId>>,
    /// For each web, where its members arrive.
    arrivals: FxHashMap<LocalId, FxHashSet<(bool, usize)>>,
    /// The parameters of a loop's body that `continuing` uses. It finds them in their variables, so they share none.
    seen_by_steps: FxHashSet<LocalId>,
}

impl Webs {
    fn new(function: &Function, expressions: &FxHashSet<InstId>) -> Webs {
        let (arrivals, seen_by_steps) = Default::default();
        let mut webs = Webs { parents: function.locals.table(None), arrivals, seen_by_steps };
        let mut flows = Vec::new();
        function.visit_insts(function.body, &mut |id, inst| {
            if !inst.op.has_regions() || expressions.contains(&id) {
                return;
            }
            inst.results.iter().for_each(|&result| webs.add(function, result));
            let regions: Vec<_> = inst.op.regions().collect();
            for (index, &region) in regions.iter().enumerate() {
                let region = &function.regions[region];
                region.params.iter().for_each(|&param| webs.add(function, param));
                let receivers = receivers(function, region.exit.kind, regions.get(index + 1).copied());
                flows.extend(receivers.into_iter().zip(region.exit.args.iter().copied()));
            }
            if let Op::Loop { body, continuing } = inst.op {
                function.visit_uses(continuing, &mut |value| match value {
                    Value::Local(local) if function.locals[local].origin == Origin::Parameter(body) => {
                        webs.seen_by_steps.insert(local);
                    }
                    _ => {}
                });
            }
            let (entered, args) = entrances(function, id);
            for region in entered {
                flows.extend(function.regions[region].params.iter().copied().zip(args.iter().copied()));
            }
        });
        for (receiver, value) in flows {
            let Value::Local(source) = value else { continue };
            let names = [receiver, source].map(|local| function.locals[local].name.as_ref());
            let may_share = [receiver, source].iter().all(|local| !webs.seen_by_steps.contains(local));
            if may_share && (names[0] == names[1] || names.contains(&None)) {
                webs.join(receiver, source);
            }
        }
        webs
    }

    fn add(&mut self, function: &Function, local: LocalId) {
        let arrival = match function.locals[local].origin {
            Origin::Result(inst) => (true, inst.index()),
            Origin::Parameter(region) => (false, region.index()),
        };
        self.parents[local] = Some(local);
        self.arrivals.insert(local, FxHashSet::from_iter([arrival]));
    }

    /// Joining the smaller web to the larger keeps this short.
    fn find(&self, mut local: LocalId) -> Option<LocalId> {
        loop {
            match (*self.parents.get(local)?)? {
                parent if parent == local => return Some(local),
                parent => local = parent,
            }
        }
    }

    fn join(&mut self, first: LocalId, second: LocalId) {
        let (Some(mut kept), Some(mut merged)) = (self.find(first), self.find(second)) else { return };
        if kept == merged || !self.arrivals[&kept].is_disjoint(&self.arrivals[&merged]) {
            return;
        }
        if self.arrivals[&kept].len() < self.arrivals[&merged].len() {
            (kept, merged) = (merged, kept);
        }
        let moved = self.arrivals.remove(&merged).unwrap_or_default();
        self.arrivals.entry(kept).or_default().extend(moved);
        self.parents[merged] = Some(kept);
    }
}

struct Mover<'a> {
    builder: Builder<'a>,
    expressions: FxHashSet<InstId>,
    webs: Webs,
    variables: FxHashMap<LocalId, Value>,
    /// The value that each web's variable is known to hold here.
    holds: Arena<LocalId, Option<Value>>,
    /// What `holds` had before each change, to go back to at the end of a region.
    trail: Vec<(LocalId, Option<Value>)>,
}

impl Mover<'_> {
    /// Gives the webs that it may have assigned.
    fn region(&mut self, region: RegionId, next_case: Option<RegionId>) -> Vec<LocalId> {
        let mark = self.trail.len();
        let insts = std::mem::take(&mut self.builder.function.regions[region].insts);
        self.builder.region = region;
        self.receive(&self.builder.function.regions[region].params.clone());
        insts.into_iter().for_each(|id| self.inst(region, id));

        let exit = self.builder.function.regions[region].exit.clone();
        self.builder.span = exit.span;
        let stays =
            exit.kind == ExitKind::Return || exit.kind.target().is_some_and(|id| self.expressions.contains(&id));
        self.builder.function.regions[region].exit.args = if stays {
            exit.args.iter().map(|&arg| self.current(arg)).collect()
        } else {
            self.send(&receivers(self.builder.function, exit.kind, next_case), &exit.args);
            SmallVec::new()
        };

        let mut assigned = Vec::new();
        for (web, before) in self.trail.drain(mark..).rev() {
            self.holds[web] = before;
            assigned.push(web);
        }
        assigned.sort();
        assigned.dedup();
        assigned
    }

    fn inst(&mut self, region: RegionId, id: InstId) {
        let (entered, passed) = entrances(self.builder.function, id);
        let inst = &self.builder.function.insts[id];
        self.builder.span = inst.span;
        let own = Args::from(&inst.args[..inst.args.len() - passed.len()]);
        let regions: SmallVec<[RegionId; 2]> = inst.op.regions().collect();
        let is_loop = matches!(inst.op, Op::Loop { .. });
        let is_statement = inst.op.has_regions() && !self.expressions.contains(&id);
        let results = if is_statement { inst.results.to_vec() } else { Vec::new() };

        // Declared here, a variable is in scope wherever its web reaches.
        self.params_of(&regions).iter().chain(&results).for_each(|&local| _ = self.variable(local));
        self.builder.function.insts[id].args = own.into_iter().map(|arg| self.current(arg)).collect();
        self.send(&self.params_of(&entered), &passed.repeat(entered.len()));
        self.builder.function.regions[region].insts.push(id);
        if is_loop {
            self.forget(&self.webs_under(&regions));
        }

        let mut assigned = Vec::new();
        for (index, &nested) in regions.iter().enumerate() {
            if is_loop && index == 1 {
                let mut kept = self.params_of(&regions[..1]);
                kept.retain(|param| self.webs.seen_by_steps.contains(param));
                kept.iter().for_each(|&param| self.set(param, Some(Value::Local(param))));
            }
            let by_this = self.region(nested, regions.get(index + 1).copied());
            if self.builder.function.regions[nested].exit.kind == ExitKind::FallThrough {
                self.forget(&by_this);
            }
            assigned.extend(by_this);
        }
        self.builder.region = region;
        self.forget(&assigned);
        self.receive(&results);
    }

    fn params_of(&self, regions: &[RegionId]) -> Vec<LocalId> {
        regions.iter().flat_map(|&region| &self.builder.function.regions[region].params).copied().collect()
    }

    /// Those that may be assigned on one round of a loop and read on the next.
    fn webs_under(&self, regions: &[RegionId]) -> Vec<LocalId> {
        let (function, mut webs) = (&*self.builder.function, Vec::new());
        for &region in regions {
            function.visit_regions(region, &mut |_, region| {
                let results = region.insts.iter().flat_map(|&inst| &function.insts[inst].results);
                webs.extend(region.params.iter().chain(results).filter_map(|&local| self.webs.find(local)));
            });
        }
        webs
    }

    fn web(&self, local: LocalId) -> LocalId {
        self.webs.find(local).unwrap_or(local)
    }

    fn variable(&mut self, local: LocalId) -> Value {
        let web = self.web(local);
        let ty = self.builder.function.locals[local].ty;
        let variable = *self.variables.entry(web).or_insert_with(|| self.builder.variable(ty));
        self.builder.function.pass_on_name(local, variable);
        self.builder.function.locals[local].name = None;
        variable
    }

    fn set(&mut self, web: LocalId, value: Option<Value>) {
        self.trail.push((web, std::mem::replace(&mut self.holds[web], value)));
    }

    fn forget(&mut self, webs: &[LocalId]) {
        webs.iter().for_each(|&web| self.set(web, None));
    }

    /// Makes each of `locals` the result of a load.
    fn receive(&mut self, locals: &[LocalId]) {
        for &local in locals {
            let variable = self.variable(local);
            let load = self.builder.effect(Op::Load, &[variable]);
            self.builder.function.insts[load].results.push(local);
            self.builder.function.locals[local].origin = Origin::Result(load);
            self.set(self.web(local), Some(Value::Local(local)));
        }
    }

    /// `value`, read afresh from its variable if that still holds it.
    fn current(&mut self, value: Value) -> Value {
        let Value::Local(local) = value else { return value };
        match self.webs.find(local) {
            Some(web) if self.holds[web] == Some(value) => self.builder.load(self.variables[&web]),
            _ => value,
        }
    }

    /// Assigns all at once: every value is read before the first is stored.
    fn send(&mut self, receivers: &[LocalId], values: &[Value]) {
        let mut copies: Vec<_> =
            receivers.iter().map(|&receiver| self.web(receiver)).zip(values.iter().copied()).collect();
        copies.retain(|&(web, value)| self.holds[web] != Some(value) && !is_undefined(self.builder.defs, value));
        // In this order the fewest values need a temporary, and a loop's counter ends up next to the loop.
        copies.sort_by_key(|&(web, value)| (self.webs.seen_by_steps.contains(&web), value));
        let values: Vec<_> = copies.iter().map(|&(_, value)| self.current(value)).collect();
        for ((web, original), value) in copies.into_iter().zip(values) {
            let variable = self.variables[&web];
            self.builder.store(variable, value);
            self.set(web, Some(original));
            if let (Value::Local(local), Value::Local(variable)) = (value, variable) {
                let locals = &mut self.builder.function.locals;
                if locals[local].name == locals[variable].name && matches!(locals[local].origin, Origin::Result(_)) {
                    locals[local].name = None;
                }
            }
        }
    }

    fn finish(self) {
        let function = self.builder.function;
        function.regions.iter_mut().for_each(|(_, region)| region.params.clear());
        let constructs =
            function.insts.iter_mut().filter(|(id, inst)| inst.op.has_regions() && !self.expressions.contains(id));
        constructs.for_each(|(_, inst)| inst.results = Default::default());
    }
}
