//! Decides which values are written where they are used, and where each variable is declared.
//!
//! A value folds into its use unless the user named it, it would be computed twice, or something between its
//! definition and the statement that prints it must stay after it. Instructions are numbered in order and the accesses
//! to each piece of memory kept sorted, so that each such question is a binary search.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::{Arena, Binary, Decoration, Definitions, EffectAnalysis, Effects, Function, Inst, InstId};
use crate::ir::{LocalId, Op, Origin, RegionId, Resource, Scalar, Space, Type, Value};

/// Keeps the nesting of calls and operators within what targets' compilers parse, and the printing linear.
const DEEPEST: u32 = 64;
/// How often a plain read may be written out again before it gets a name.
const MAX_REPEATS: u32 = 16;

/// What a dialect makes of an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// An expression that writes each operand once.
    #[default]
    Expression,
    /// An expression that may write an operand several times.
    Repeating,
    /// A list in braces, which stands only in a declaration or in another such list.
    Initializer,
    /// Whole statements, which may write an operand several times.
    Statement,
    /// Whole statements that write each operand once.
    PlainStatement,
}

impl Form {
    pub fn is_statement(self) -> bool {
        matches!(self, Form::Statement | Form::PlainStatement)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Statement,
    Folded,
    /// Nothing needs it.
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Memory {
    /// A variable or a pointer parameter.
    Variable(LocalId),
    /// By its `READS_` flag.
    Shared(u32),
    /// Which lanes are running: every branch writes it.
    Control,
}

#[derive(Default)]
struct Footprint {
    reads: SmallVec<[Memory; 2]>,
    writes: SmallVec<[Memory; 2]>,
}

/// Where and how a value is printed.
#[derive(Clone, Copy, Default)]
struct Demand {
    count: u32,
    /// The last position at which it must still hold.
    until: u32,
    depth: u32,
    /// Of the last use seen.
    region: Option<RegionId>,
    /// In an arm of `?:` or after `&&`, where it might not be evaluated.
    is_conditional: bool,
    /// Beside an `inout` argument, which is copied in at a moment that each language chooses.
    must_not_write: bool,
    takes_initializer: bool,
    /// The load of `x` in `x += y`, whose place the store prints.
    shares_place: bool,
}

#[derive(Clone, Copy)]
struct Mentions {
    first: InstId,
    first_region: RegionId,
    last: u32,
}

#[derive(Default)]
pub struct Plan {
    pub fates: Arena<InstId, Fate>,
    demands: Arena<LocalId, Demand>,
    /// Each instruction's own position, and the last one under it.
    extents: Arena<InstId, (u32, u32)>,
    region_ends: Arena<RegionId, u32>,
    variables: FxHashMap<LocalId, Mentions>,
}

impl Plan {
    pub fn new(defs: &Definitions, effects: &EffectAnalysis, function: &Function, forms: &Arena<InstId, Form>) -> Plan {
        let plan = Plan::folding_everything(function);
        let (reads, writes, loops) = Default::default();
        let mut planner = Planner { defs, effects, function, forms, plan, position: 0, reads, writes, loops };
        planner.number(function.body);
        planner.decide_region(function.body);
        planner.plan
    }

    pub fn folding_everything(function: &Function) -> Plan {
        Plan {
            fates: function.insts.table(Fate::Folded),
            demands: function.locals.table(Demand::default()),
            extents: function.insts.table((0, 0)),
            region_ends: function.regions.table(0),
            variables: FxHashMap::default(),
        }
    }

    pub fn is_used(&self, local: LocalId) -> bool {
        self.demands[local].count > 0
    }

    /// The store that can double as a variable's declaration: its first mention, if that assigns all of it and every
    /// other is in its scope.
    pub fn declaring_store(&self, function: &Function, variable: LocalId) -> Option<InstId> {
        let mentions = self.variables.get(&variable)?;
        let is_assignment = function.insts[mentions.first].op == Op::Store;
        (is_assignment && mentions.last <= self.region_ends[mentions.first_region]).then_some(mentions.first)
    }

    /// The parameter that `variable` starts as, if nothing else uses it, so that the parameter can be the variable.
    pub fn adopted_parameter(&self, function: &Function, variable: LocalId) -> Option<LocalId> {
        let Value::Local(first) = function.insts[self.declaring_store(function, variable)?].args[1] else {
            return None;
        };
        let is_parameter = function.locals[first].origin == Origin::Parameter(function.body);
        let is_only_use = self.demands[first].count == 1 && self.variables[&variable].first_region == function.body;
        (is_parameter && is_only_use && function.locals[first].name == function.locals[variable].name).then_some(first)
    }

    /// Whether a loop's `continuing` region holds the last mention of `variable`.
    pub fn is_counter(&self, variable: LocalId, body: RegionId, continuing: RegionId) -> bool {
        let steps = self.region_ends[body]..self.region_ends[continuing];
        self.variables.get(&variable).is_some_and(|mentions| steps.contains(&mentions.last))
    }

    pub fn comes_after(&self, inst: InstId, earlier: InstId) -> bool {
        self.extents[inst].0 > self.extents[earlier].0
    }
}

/// A construct that still has a result is a `?:`, `&&` or `||`, printed with all that is in it as one expression.
fn is_control_flow(inst: &Inst) -> bool {
    inst.op.has_regions() && inst.results.is_empty()
}

struct Planner<'a> {
    defs: &'a Definitions,
    effects: &'a EffectAnalysis,
    function: &'a Function,
    forms: &'a Arena<InstId, Form>,
    plan: Plan,
    position: u32,
    reads: FxHashMap<Memory, Vec<u32>>,
    writes: FxHashMap<Memory, Vec<u32>>,
    /// The extents of the loops around the region being decided, outermost first.
    loops: Vec<(u32, u32)>,
}

impl Planner<'_> {
    fn number(&mut self, region: RegionId) {
        for &id in &self.function.regions[region].insts {
            let inst = &self.function.insts[id];
            self.position += 1;
            let start = self.position;
            let footprint = self.footprint(inst);
            footprint.reads.iter().for_each(|&memory| self.reads.entry(memory).or_default().push(start));
            footprint.writes.iter().for_each(|&memory| self.writes.entry(memory).or_default().push(start));
            for variable in inst.args.iter().filter_map(|&arg| self.function.root_variable(arg)) {
                let first = Mentions { first: id, first_region: region, last: start };
                self.plan.variables.entry(variable).or_insert(first).last = start;
            }
            inst.op.regions().for_each(|nested| self.number(nested));
            self.plan.extents[id] = (start, self.position);
        }
        self.position += 1;
        self.plan.region_ends[region] = self.position;
    }

    fn footprint(&self, inst: &Inst) -> Footprint {
        let mut footprint = Footprint::default();
        if is_control_flow(inst) {
            footprint.writes.push(Memory::Control);
        } else {
            self.add_accesses(inst, &mut footprint);
        }
        footprint
    }

    fn add_accesses(&self, inst: &Inst, footprint: &mut Footprint) {
        let effects = self.effects.of_inst(self.defs, self.function, inst);
        for (list, flags) in
            [(&mut footprint.reads, effects & Effects::READS), (&mut footprint.writes, effects.invalidated_reads())]
        {
            list.extend((flags - Effects::READS_FUNCTION).iter().map(|flag| Memory::Shared(flag.bits())));
            if flags.contains(Effects::READS_FUNCTION) {
                let pointers = inst.args.iter().filter(|&&arg| self.space_of(arg) == Some(Space::Function));
                list.extend(pointers.filter_map(|&pointer| match self.function.base_pointer(pointer) {
                    Value::Local(base) => Some(Memory::Variable(base)),
                    _ => None,
                }));
            }
        }
        if effects.is_observable() || effects.contains(Effects::CONVERGENT) {
            footprint.reads.push(Memory::Control);
        }
        if effects.intersects(Effects::BARRIER | Effects::ENDS_INVOCATION | Effects::WRITES_STAGE) {
            footprint.writes.push(Memory::Control);
        }
    }

    /// Of an instruction together with the arms of a conditional expression.
    fn whole_footprint(&self, inst: &Inst) -> Footprint {
        let mut footprint = self.footprint(inst);
        for arm in inst.op.regions() {
            self.function.visit_insts(arm, &mut |_, inner| self.add_accesses(inner, &mut footprint));
        }
        footprint
    }

    fn space_of(&self, value: Value) -> Option<Space> {
        self.defs.space_of(self.function, value)
    }

    /// Goes backwards, so that every use of a value is settled before the value.
    fn decide_region(&mut self, region: RegionId) {
        let at_exit =
            Demand { count: 1, until: self.plan.region_ends[region], region: Some(region), ..Demand::default() };
        self.function.regions[region].exit.args.iter().for_each(|&arg| self.demand(arg, at_exit));
        for &id in self.function.regions[region].insts.iter().rev() {
            let inst = &self.function.insts[id];
            let fate = if is_control_flow(inst) { self.decide_construct(id) } else { self.fate(id, region) };
            self.plan.fates[id] = fate;
            let until = self.plan.extents[id].0;
            match fate {
                Fate::Statement => {
                    self.demand_operands(id, Demand { count: 1, until, region: Some(region), ..Demand::default() })
                }
                Fate::Folded => self.demand_operands(id, self.plan.demands[inst.results[0]]),
                Fate::Dropped => {}
            }
        }
    }

    fn decide_construct(&mut self, id: InstId) -> Fate {
        let op = &self.function.insts[id].op;
        let depth = self.loops.len();
        if let Op::Loop { .. } = op {
            self.loops.push(self.plan.extents[id]);
        }
        op.regions().for_each(|region| self.decide_region(region));
        self.loops.truncate(depth);
        Fate::Statement
    }

    fn fate(&self, id: InstId, region: RegionId) -> Fate {
        let inst = &self.function.insts[id];
        let Some(&result) = inst.results.first() else { return Fate::Statement };
        let demand = self.plan.demands[result];
        if demand.count == 0 {
            return if self.whole_footprint(inst).writes.is_empty() { Fate::Dropped } else { Fate::Statement };
        }
        if self.has_no_variables(inst) {
            return Fate::Folded;
        }
        let form_allows = match self.forms[id] {
            Form::Expression | Form::Repeating => inst.op != Op::Variable,
            Form::Initializer => demand.takes_initializer,
            Form::Statement | Form::PlainStatement => false,
        };
        let is_wanted = self.function.locals[result].name.is_some() || inst.decorations.contains(&Decoration::Precise);
        let is_once_here = demand.count == 1 && demand.region == Some(region);
        let may_repeat = demand.count <= MAX_REPEATS && self.forms[id] == Form::Expression && self.is_plain_read(inst);
        if form_allows
            && !is_wanted
            && demand.depth < DEEPEST
            && (is_once_here || may_repeat)
            && self.may_wait(id, demand)
        {
            Fate::Folded
        } else {
            Fate::Statement
        }
    }

    /// Places and resources cannot be kept in a variable, and a non-uniform mark would be lost in one.
    fn has_no_variables(&self, inst: &Inst) -> bool {
        let result = &self.function.locals[inst.results[0]];
        let is_bound = || matches!(self.space_of(inst.args[0]), Some(Space::Handle | Space::Parameter));
        match (&inst.op, self.defs.types[result.ty]) {
            (Op::NonUniform, _) | (Op::Call(_), Type::Resource(Resource::AccelerationStructure)) => true,
            (Op::Load, Type::Resource(_)) => is_bound(),
            (op, Type::Pointer(space, _)) => op.leads_to_pointer() && (space != Space::Device || result.name.is_none()),
            _ => false,
        }
    }

    /// As short as a temporary's name would be, and as cheap.
    fn is_plain_read(&self, inst: &Inst) -> bool {
        match inst.op {
            Op::Extract(_) | Op::ExtractDynamic | Op::Swizzle(_) | Op::Splat | Op::SystemValue(_) => true,
            Op::Load => (self.space_of(inst.args[0])).is_some_and(|space| {
                !Effects::reading(space).intersects(Effects::READS_DEVICE | Effects::READS_WORKGROUP)
            }),
            _ => false,
        }
    }

    fn may_wait(&self, id: InstId, demand: Demand) -> bool {
        let footprint = self.whole_footprint(&self.function.insts[id]);
        let after = self.plan.extents[id].1;
        let is_between = |accesses: &FxHashMap<Memory, Vec<u32>>, memory: &Memory| {
            accesses.get(memory).is_some_and(|positions| {
                positions.get(positions.partition_point(|&at| at <= after)).is_some_and(|&at| at < demand.until)
            })
        };
        let must_run = footprint.reads.contains(&Memory::Control);
        let is_disturbed =
            footprint.reads.iter().chain(&footprint.writes).any(|memory| is_between(&self.writes, memory));
        let disturbs = footprint.writes.iter().any(|memory| demand.must_not_write || is_between(&self.reads, memory));
        !(is_disturbed || disturbs || must_run && (demand.is_conditional || demand.count > 1))
    }

    /// `own` is how the instruction itself is printed.
    fn demand_operands(&mut self, id: InstId, own: Demand) {
        let inst = &self.function.insts[id];
        let copies = if matches!(self.forms[id], Form::Repeating | Form::Statement) { 2 } else { 1 };
        let is_declaration = matches!(inst.args[..], [Value::Local(variable), _]
            if self.plan.declaring_store(self.function, variable) == Some(id));
        let common = Demand {
            count: own.count.saturating_mul(copies),
            depth: own.depth + 1,
            takes_initializer: is_declaration || self.forms[id] == Form::Initializer,
            must_not_write: own.must_not_write || self.copies_in(inst),
            shares_place: false,
            ..own
        };
        let updated = self.updating_load(inst);
        if let Some(load) = updated {
            self.plan.demands[load].shares_place = true;
        }
        for (index, &arg) in inst.args.iter().enumerate() {
            let mut demand = common;
            demand.is_conditional |= updated.is_some() && index == 0 || index > 0 && self.short_circuits(inst);
            if own.shares_place {
                demand.count -= 1;
            }
            // A callee may write a variable that indexes one of its own `out` arguments.
            if matches!(inst.op, Op::Call(_)) && self.space_of(arg).is_some() {
                demand.until += 1;
            }
            self.demand(arg, demand);
        }
        if !is_control_flow(inst) {
            for arm in inst.op.regions() {
                let in_arm = Demand { is_conditional: true, ..common };
                self.function.visit_uses(arm, &mut |value| self.demand(value, in_arm));
            }
        }
    }

    fn copies_in(&self, inst: &Inst) -> bool {
        matches!(inst.op, Op::Call(_)) && inst.args.iter().any(|&arg| self.space_of(arg) == Some(Space::Function))
    }

    fn short_circuits(&self, inst: &Inst) -> bool {
        let on_bools = || self.defs.types.scalar_of(self.function.locals[inst.results[0]].ty) == Some(Scalar::Bool);
        inst.op == Op::Select || matches!(inst.op, Op::Binary(Binary::And | Binary::Or)) && on_bools()
    }

    /// The load in a store of the form `x = x + y` or `x.xy = x.xy + y`.
    fn updating_load(&self, store: &Inst) -> Option<LocalId> {
        let (Op::Store | Op::StoreSwizzle(_)) = store.op else { return None };
        let operation = self.function.definition(store.args[1]).filter(|inst| matches!(inst.op, Op::Binary(_)))?;
        let mut left = self.function.definition(operation.args[0])?;
        if let Op::Swizzle(_) = left.op {
            left = self.function.definition(left.args[0])?;
        }
        (left.op == Op::Load && left.args[0] == store.args[0]).then(|| left.results[0])
    }

    fn demand(&mut self, value: Value, mut more: Demand) {
        let Value::Local(local) = value else { return };
        let Origin::Result(definition) = self.function.locals[local].origin else {
            return self.plan.demands[local].count += 1;
        };
        // Inside a loop that it was defined before, it must hold on every round.
        let defined = self.plan.extents[definition].0;
        if let Some(&(_, end)) = self.loops.get(self.loops.partition_point(|&(start, _)| start < defined)) {
            more.until = more.until.max(end);
        }
        let demand = &mut self.plan.demands[local];
        if more.count > 0 {
            demand.takes_initializer = more.takes_initializer;
        }
        demand.count = demand.count.saturating_add(more.count);
        demand.until = demand.until.max(more.until);
        demand.depth = demand.depth.max(more.depth);
        demand.region = more.region;
        demand.is_conditional |= more.is_conditional;
        demand.must_not_write |= more.must_not_write;
    }
}
