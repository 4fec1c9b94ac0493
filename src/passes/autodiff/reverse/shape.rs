//! The control flow of a flattened function, as reverse mode needs to know it.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::trips::{Bound, Carried, Trips};
use crate::ir::{
    Arena, Args, Definitions, Exit, ExitKind, Function, InstId, LocalId, Op, Origin, RegionId, Substitution, Value,
};
use crate::passes::autodiff::activity::Activity;

/// A run of a region's instructions that ends with a construct that may exit from afar, or with the region.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Segment {
    pub region: RegionId,
    pub index: u32,
}

pub struct Shape {
    /// The constructs after which the rest of their region may not run. A loop's test does not count.
    pub abrupt: FxHashSet<InstId>,
    pub homes: Arena<LocalId, Segment>,
    pub loops: FxHashMap<InstId, Loop>,
    /// For each loop's test, the side that stays in the loop.
    pub tests: FxHashMap<InstId, RegionId>,
    /// The innermost loop around each instruction.
    pub enclosing: Arena<InstId, Option<InstId>>,
}

pub struct Loop {
    pub body: RegionId,
    pub test: Option<Test>,
    pub carried: Vec<Carried>,
    pub bound: Bound,
    /// The branches in it, outside any further loop, that lead to an exit other than its test. Each has the condition
    /// under which the loop goes on, if one side always ends it.
    pub decisions: Vec<(InstId, Option<bool>)>,
    pub has_other_exits: bool,
    /// The variables from outside that it stores to.
    pub changed: Vec<LocalId>,
    /// Those that it only loads from, and that change before the way back gets to it.
    pub overwritten: Vec<LocalId>,
}

/// A branch at the top of a loop that ends it before anything with a derivative has happened.
#[derive(Clone, Copy)]
pub struct Test {
    pub branch: InstId,
    pub stays_on: bool,
    pub stays: RegionId,
    pub leaves: RegionId,
}

type Exits = SmallVec<[ExitKind; 2]>;

/// The exits under each region that go beyond it.
fn find_exits(function: &Function, region: RegionId, found: &mut Arena<RegionId, Exits>) {
    let own = Some(function.regions[region].exit.kind).filter(|&kind| kind != ExitKind::Unreachable);
    let mut exits: Exits = own.into_iter().collect();
    for &id in &function.regions[region].insts {
        function.insts[id].op.regions().for_each(|nested| find_exits(function, nested, found));
        for kind in exits_from(function, found, id) {
            if !exits.contains(&kind) {
                exits.push(kind);
            }
        }
    }
    found[region] = exits;
}

fn exits_from(function: &Function, exits: &Arena<RegionId, Exits>, construct: InstId) -> Exits {
    let all = function.insts[construct].op.regions().flat_map(|region| &exits[region]);
    all.copied().filter(|kind| kind.target() != Some(construct)).collect()
}

/// Moves each loop's `continuing` code to the end of its body, so that only the body's own exit continues the loop.
pub fn merge_continuing(function: &mut Function) {
    let mut loops = Vec::new();
    function.visit_insts(function.body, &mut |id, inst| {
        if let Op::Loop { body, continuing } = inst.op {
            loops.push((id, body, continuing));
        }
    });
    let (mut exits, mut replaced) = (function.regions.table(Exits::new()), Substitution::default());
    find_exits(function, function.body, &mut exits);
    let mut blocks = FxHashMap::default();
    for &(id, body, continuing) in &loops {
        let continues = |&inst: &InstId| exits_from(function, &exits, inst).contains(&ExitKind::Continue(id));
        let first = function.regions[body].insts.iter().position(continues);
        let params = std::mem::take(&mut function.regions[continuing].params);
        let mut exit = std::mem::take(&mut function.regions[body].exit);
        if let Some(first) = first {
            let (region, span) = (function.add_region(), exit.span);
            let block = function.add_inst(Op::Block(region), Args::new(), span);
            function.regions[region].insts = function.regions[body].insts.split_off(first);
            function.regions[body].insts.push(block);
            let results =
                params.iter().map(|&param| Value::Local(function.add_result(block, function.locals[param].ty)));
            let args = results.collect();
            function.regions[region].exit = std::mem::replace(&mut exit, Exit { args, span, ..Exit::default() });
            blocks.insert(ExitKind::Continue(id), block);
        }
        for (&param, &value) in params.iter().zip(&exit.args) {
            function.pass_on_name(param, value);
            replaced.set(param, value);
        }
    }
    for (_, region) in function.regions.iter_mut() {
        region.exit.kind = blocks.get(&region.exit.kind).map_or(region.exit.kind, |&block| ExitKind::Leave(block));
    }
    for (id, body, continuing) in loops {
        let steps = std::mem::take(&mut function.regions[continuing]);
        function.regions[body].insts.extend(steps.insts);
        function.regions[body].exit = Exit { kind: ExitKind::Continue(id), ..steps.exit };
        for param in function.regions[body].params.clone() {
            let next = function.add_region_param(continuing, function.locals[param].ty);
            function.regions[continuing].exit.args.push(Value::Local(next));
        }
        function.regions[continuing].exit.kind = ExitKind::Repeat(id);
    }
    replaced.apply(function);
}

impl Shape {
    pub fn of(defs: &Definitions, function: &Function, activity: &Activity, unrepeatable: &FxHashSet<InstId>) -> Shape {
        let mut exits = function.regions.table(Exits::new());
        find_exits(function, function.body, &mut exits);
        let shape = Shape {
            abrupt: FxHashSet::default(),
            homes: function.locals.table(Segment { region: function.body, index: 0 }),
            loops: FxHashMap::default(),
            tests: FxHashMap::default(),
            enclosing: function.insts.table(None),
        };
        let spans = function.insts.table((0, 0));
        let mut survey = Survey { function, activity, exits, shape, spans, clock: 0, stores: FxHashMap::default() };
        survey.number(function.body, None);
        function.visit_insts(function.body, &mut |id, inst| {
            if let Op::Loop { body, .. } = inst.op {
                let found = survey.describe(defs, unrepeatable, id, body);
                survey.shape.tests.extend(found.test.map(|test| (test.branch, test.stays)));
                survey.shape.loops.insert(id, found);
            }
        });
        survey.segment(function.body);
        survey.shape
    }
}

struct Survey<'s> {
    function: &'s Function,
    activity: &'s Activity,
    exits: Arena<RegionId, Exits>,
    shape: Shape,
    /// When each instruction begins and ends, in the order of the text.
    spans: Arena<InstId, (u32, u32)>,
    clock: u32,
    /// When each variable is stored to.
    stores: FxHashMap<LocalId, Vec<u32>>,
}

impl Survey<'_> {
    fn number(&mut self, region: RegionId, enclosing: Option<InstId>) {
        for &id in &self.function.regions[region].insts {
            let (inst, start) = (&self.function.insts[id], self.clock);
            self.clock += 1;
            self.shape.enclosing[id] = enclosing;
            if let Some(variable) = self.stored_variable(id) {
                self.stores.entry(variable).or_default().push(start);
            }
            let enclosing = if matches!(inst.op, Op::Loop { .. }) { Some(id) } else { enclosing };
            inst.op.regions().for_each(|nested| self.number(nested, enclosing));
            self.spans[id] = (start, self.clock);
        }
    }

    fn segment(&mut self, id: RegionId) {
        let (region, mut home) = (&self.function.regions[id], Segment { region: id, index: 0 });
        region.params.iter().for_each(|&param| self.shape.homes[param] = home);
        for &id in &region.insts {
            let inst = &self.function.insts[id];
            inst.results.iter().for_each(|&result| self.shape.homes[result] = home);
            inst.op.regions().for_each(|nested| self.segment(nested));
            let is_abrupt = match self.shape.tests.get(&id) {
                Some(&stays) => self.exits[stays].iter().any(|kind| kind.target() != Some(id)),
                None => !exits_from(self.function, &self.exits, id).is_empty(),
            };
            if is_abrupt {
                self.shape.abrupt.insert(id);
                home.index += 1;
            }
        }
    }

    fn accessed_variable(&self, id: InstId) -> Option<LocalId> {
        let inst = &self.function.insts[id];
        let pointer = matches!(inst.op, Op::Load | Op::Store | Op::StoreSwizzle(_)).then(|| inst.args[0])?;
        self.function.root_variable(pointer).filter(|&variable| !self.activity.escaped[variable])
    }

    fn stored_variable(&self, id: InstId) -> Option<LocalId> {
        self.accessed_variable(id).filter(|_| self.function.insts[id].op != Op::Load)
    }

    fn is_inside(&self, inst: InstId, construct: InstId) -> bool {
        (self.spans[construct].0 + 1..self.spans[construct].1).contains(&self.spans[inst].0)
    }

    /// Whether an instruction in the loop gives `value`.
    fn is_computed_in(&self, value: Value, id: InstId) -> bool {
        matches!(value, Value::Local(local)
            if matches!(self.function.locals[local].origin, Origin::Result(inst) if self.is_inside(inst, id)))
    }

    fn ends_loop(&self, kind: ExitKind, id: InstId) -> bool {
        kind != ExitKind::Continue(id) && kind.target().is_none_or(|target| !self.is_inside(target, id))
    }

    fn describe(&self, defs: &Definitions, unrepeatable: &FxHashSet<InstId>, id: InstId, body: RegionId) -> Loop {
        let (function, test) = (self.function, self.test(id, body));
        let (mut decisions, mut changed, mut loaded) = (Vec::new(), Vec::new(), Vec::new());
        let ends = |region: RegionId| self.exits[region].iter().map(|&kind| self.ends_loop(kind, id));
        function.visit_insts(body, &mut |inner, inst| {
            let outer =
                self.accessed_variable(inner).filter(|&variable| !self.is_computed_in(Value::Local(variable), id));
            if inst.op == Op::Load { &mut loaded } else { &mut changed }.extend(outer);
            if let Op::If { then, otherwise } = inst.op
                && self.shape.enclosing[inner] == Some(id)
                && test.is_none_or(|test| test.branch != inner)
                && ends(then).chain(ends(otherwise)).any(|ends| ends)
            {
                let always = [then, otherwise].map(|side| ends(side).all(|ends| ends));
                decisions.push((inner, (always[0] != always[1]).then_some(always[1])));
            }
        });
        let mut has_other_exits = false;
        function.visit_regions(body, &mut |region_id, region| {
            let is_exit = region.exit.kind != ExitKind::Unreachable && self.ends_loop(region.exit.kind, id);
            has_other_exits |=
                is_exit && region.exit.kind != ExitKind::Repeat(id) && test.is_none_or(|it| it.leaves != region_id);
        });
        let sweep_end = self.shape.enclosing[id].map_or(u32::MAX, |outer| self.spans[outer].1);
        for variables in [&mut changed, &mut loaded] {
            variables.sort_unstable();
            variables.dedup();
        }
        loaded.retain(|variable| {
            let stores = self.stores.get(variable).map_or(&[][..], Vec::as_slice);
            let next = stores.get(stores.partition_point(|&when| when < self.spans[id].0));
            next.is_some_and(|when| (self.spans[id].1..sweep_end).contains(when))
        });
        let trips =
            Trips { defs, function, id, body, is_inside: &|value| self.is_computed_in(value, id), unrepeatable };
        let carried = trips.carried();
        let bound = trips.bound(test, &carried, has_other_exits);
        Loop { body, test, carried, bound, decisions, has_other_exits, changed, overwritten: loaded }
    }

    fn test(&self, id: InstId, body: RegionId) -> Option<Test> {
        let function = self.function;
        let is_idle = |inst: InstId| {
            let mut is_idle = !self.activity.calls.contains_key(&inst) && self.stored_variable(inst).is_none();
            for nested in function.insts[inst].op.regions() {
                function.visit_insts(nested, &mut |inner, _| {
                    is_idle &= !self.activity.calls.contains_key(&inner) && self.stored_variable(inner).is_none()
                });
            }
            is_idle && exits_from(function, &self.exits, inst).is_empty()
        };
        let branch = *function.regions[body].insts.iter().find(|&&inst| !is_idle(inst))?;
        let Op::If { then, otherwise } = function.insts[branch].op else { return None };
        let only_leaves = |side: RegionId| {
            let exit = &function.regions[side].exit;
            let is_at_hand = |&arg: &Value| !self.activity.is_varied(arg) || !self.is_computed_in(arg, id);
            exit.kind != ExitKind::Unreachable
                && self.ends_loop(exit.kind, id)
                && exit.args.iter().all(is_at_hand)
                && function.regions[side].insts.iter().all(|&inst| is_idle(inst))
        };
        let sides = [(true, then, otherwise), (false, otherwise, then)];
        let (stays_on, stays, leaves) = sides.into_iter().find(|&(_, _, leaves)| only_leaves(leaves))?;
        Some(Test { branch, stays_on, stays, leaves })
    }
}
