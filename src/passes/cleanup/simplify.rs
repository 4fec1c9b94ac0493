//! One walk through a function that folds constants, merges common subexpressions, decides constant branches and
//! unrolls loops, each feeding the others. What becomes unused is left to `dead_code`.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::identities::fold;
use super::merge::{Available, Merging};
use super::unroll::{self, Unrolling};
use super::{Style, narrow};
use crate::ir::{
    Args, Definitions, EffectAnalysis, Effects, Exit, ExitKind, Function, Inst, InstId, LocalId, Op, Origin, Region,
    RegionId, Substitution, Type, Value,
};

#[derive(Clone, Copy)]
pub struct Simplification {
    pub style: Style,
    pub merging: Merging,
    pub unrolling: Unrolling,
    /// Whether a loop or a switch may become a `Block`, which changes what exits may cross it.
    pub restructures: bool,
}

impl Simplification {
    pub const FOLD: Self = Simplification {
        style: Style::Lean,
        merging: Merging::Nothing,
        unrolling: Unrolling::Never,
        restructures: true,
    };
}

/// What the walk may have left, noted on the way so that later steps need not look for it.
#[derive(Clone, Copy, Default)]
pub struct Leftovers {
    pub blocks: bool,
    pub wide_loads: bool,
    pub missing_constants: bool,
}

/// `growth` is how many instructions unrolling may still add.
pub fn simplify(
    defs: &mut Definitions,
    function: &mut Function,
    effects: &EffectAnalysis,
    options: Simplification,
    growth: &mut usize,
) -> Leftovers {
    let body = function.body;
    let available = Available::new(function, options.merging);
    let (replaced, open_regions, exits, decided_branches, leftovers) = Default::default();
    let mut simplifier = Simplifier {
        defs,
        function,
        effects,
        options,
        growth,
        available,
        replaced,
        open_regions,
        exits,
        decided_branches,
        leftovers,
    };
    simplifier.region(body);
    simplifier.leftovers
}

pub struct Simplifier<'a> {
    pub defs: &'a mut Definitions,
    pub function: &'a mut Function,
    effects: &'a EffectAnalysis,
    pub options: Simplification,
    pub growth: &'a mut usize,
    pub available: Available,
    replaced: Substitution,
    /// Those being walked whose parameters can be used.
    open_regions: FxHashSet<RegionId>,
    /// The finished regions that take each exit.
    pub exits: FxHashMap<ExitKind, Regions>,
    pub decided_branches: usize,
    leftovers: Leftovers,
}

type Regions = SmallVec<[RegionId; 2]>;

/// What follows an instruction.
pub enum Flow {
    Next,
    /// The rest of its region is never reached, and the region ends so.
    Ends(Exit),
}

impl Simplifier<'_> {
    fn region(&mut self, region: RegionId) {
        let start = self.available.len();
        let has_params = region == self.function.body || !self.function.regions[region].params.is_empty();
        let is_open = has_params && self.open_regions.insert(region);
        let exit = self.contents(region);
        if is_open {
            self.open_regions.remove(&region);
        }
        self.close(region, start, exit);
    }

    /// Takes the instructions out of `region`, makes what is left of them available, and gives its exit.
    pub fn contents(&mut self, region: RegionId) -> Exit {
        let mut insts = std::mem::take(&mut self.function.regions[region].insts);
        let mut exit = std::mem::take(&mut self.function.regions[region].exit);
        for id in insts.drain(..) {
            if let Flow::Ends(early) = self.inst(id) {
                exit = early;
                break;
            }
        }
        self.function.regions[region].insts = insts;
        self.replaced.resolve_all(&mut exit.args);
        exit
    }

    /// Fills `region` with the instructions that became available from `start` on.
    fn close(&mut self, id: RegionId, start: usize, exit: Exit) {
        if matches!(exit.kind, ExitKind::Leave(_) | ExitKind::Continue(_)) {
            self.exits.entry(exit.kind).or_default().push(id);
        }
        let region = &mut self.function.regions[id];
        region.insts.extend(self.available.take_from(start));
        region.exit = exit;
    }

    pub fn inst(&mut self, id: InstId) -> Flow {
        let inst = &mut self.function.insts[id];
        self.replaced.resolve_all(&mut inst.args);
        match inst.op {
            Op::If { then, otherwise } => self.branch(id, then, otherwise),
            Op::Loop { body, continuing } => {
                self.unroll(id, body, continuing).unwrap_or_else(|| self.repeat(id, body, continuing))
            }
            Op::Switch(_) => self.switch(id),
            Op::Block(region) => self.block(id, region),
            _ => {
                self.operation(id);
                Flow::Next
            }
        }
    }

    fn operation(&mut self, id: InstId) {
        let known = fold(self.defs, self.function, id, self.options.style);
        if let Some(value) = known.or_else(|| self.available.find_or_add(self.defs, self.function, self.effects, id)) {
            self.replace(self.function.insts[id].results[0], value);
        } else {
            self.note_kept(id);
        }
    }

    fn note_kept(&mut self, id: InstId) {
        let inst = &self.function.insts[id];
        self.leftovers.blocks |= matches!(inst.op, Op::Block(_));
        self.leftovers.wide_loads |= narrow::source(self.defs, self.function, inst).is_some();
        self.leftovers.missing_constants |= unroll::wants_constant(self.defs, self.function, inst);
    }

    fn replace(&mut self, local: LocalId, value: Value) {
        self.function.pass_on_name(local, value);
        self.replaced.set(local, value);
    }

    fn bind(&mut self, region: RegionId, values: &[Value]) {
        for (param, &value) in std::mem::take(&mut self.function.regions[region].params).into_iter().zip(values) {
            self.replaced.set(param, value);
        }
    }

    pub fn make_block(&mut self, id: InstId, region: RegionId) {
        let inst = &mut self.function.insts[id];
        (inst.op, inst.args, inst.decorations) = (Op::Block(region), Args::new(), Default::default());
    }

    fn block(&mut self, id: InstId, region: RegionId) -> Flow {
        self.make_block(id, region);
        let start = self.available.len();
        let exit = self.contents(region);
        self.finish_block(id, region, start, exit)
    }

    /// Where nothing skips to its end, the block dissolves into the region around it.
    pub fn finish_block(&mut self, id: InstId, region: RegionId, start: usize, exit: Exit) -> Flow {
        if self.exits.contains_key(&ExitKind::Leave(id)) {
            self.close(region, start, exit);
            return self.finish(id);
        }
        if exit.kind != ExitKind::Leave(id) {
            return Flow::Ends(exit);
        }
        for (&result, value) in self.function.insts[id].results.clone().iter().zip(exit.args) {
            self.replace(result, value);
        }
        Flow::Next
    }

    fn branch(&mut self, id: InstId, then: RegionId, otherwise: RegionId) -> Flow {
        if let Some(condition) = self.defs.as_number(self.function.insts[id].args[0]) {
            self.decided_branches += 1;
            return self.block(id, if condition.is_true() { then } else { otherwise });
        }
        self.region(then);
        self.region(otherwise);
        let only_value = |region: RegionId| match &self.function.regions[region] {
            Region { insts, exit, .. }
                if insts.is_empty() && exit.kind == ExitKind::Leave(id) && exit.args.len() == 1 =>
            {
                Some(exit.args[0]).filter(|&value| {
                    matches!(self.defs.types[self.defs.type_of(self.function, value)], Type::Scalar(_))
                })
            }
            _ => None,
        };
        let (Some(first), Some(second)) = (only_value(then), only_value(otherwise)) else { return self.finish(id) };
        self.exits.remove(&ExitKind::Leave(id));
        let inst = &mut self.function.insts[id];
        (inst.op, inst.decorations) = (Op::Select, Default::default());
        inst.args.extend([first, second]);
        self.operation(id);
        Flow::Next
    }

    fn repeat(&mut self, id: InstId, body: RegionId, continuing: RegionId) -> Flow {
        // A store later in the body comes before a load in the next iteration.
        self.available.forget(Effects::WRITES);
        self.region(body);
        let continues = self.take_exits(ExitKind::Continue(id));
        if continues.is_empty() && self.options.restructures {
            self.exits.remove(&ExitKind::Leave(id));
            self.bind(body, &self.function.insts[id].args.clone());
            return self.block(id, body);
        }
        for (index, param) in self.function.regions[continuing].params.clone().into_iter().enumerate() {
            if let Some(value) = self.agreed_value(&continues, index, Some(body)) {
                self.replace(param, value);
            }
        }
        let start = self.available.len();
        let mut exit = self.contents(continuing);
        if exit.kind != ExitKind::Repeat(id) {
            exit.kind = ExitKind::Repeat(id);
            exit.args = self.function.regions[body].params.iter().map(|&param| Value::Local(param)).collect();
        }
        self.close(continuing, start, exit);
        self.finish(id)
    }

    fn switch(&mut self, id: InstId) -> Flow {
        let inst = &self.function.insts[id];
        let (cases, carried): (Vec<_>, Args) = (inst.op.regions().collect(), inst.args[1..].into());
        if let Some(taken) = self.taken_case(inst).filter(|_| self.options.restructures) {
            self.decided_branches += 1;
            self.bind(cases[taken], &carried);
            self.join_cases(cases[taken], &cases[taken + 1..]);
            return self.block(id, cases[taken]);
        }
        let mut is_fallen_into = false;
        for case in cases {
            if !is_fallen_into {
                let params = &self.function.regions[case].params;
                params.iter().zip(&carried).for_each(|(&param, &value)| self.replaced.set(param, value));
            }
            self.region(case);
            is_fallen_into = self.function.regions[case].exit.kind == ExitKind::FallThrough;
        }
        self.finish(id)
    }

    fn taken_case(&self, switch: &Inst) -> Option<usize> {
        let Op::Switch(cases) = &switch.op else { return None };
        if cases.len() == 1 {
            return Some(0);
        }
        let bits = self.defs.as_number(switch.args[0])?.bits;
        let labelled = cases.iter().position(|case| case.values.contains(&bits));
        labelled.or_else(|| cases.iter().position(|case| case.is_default))
    }

    /// Appends to a case those that it falls through to.
    fn join_cases(&mut self, first: RegionId, following: &[RegionId]) {
        for &next in following {
            if self.function.regions[first].exit.kind != ExitKind::FallThrough {
                break;
            }
            self.bind(next, &self.function.regions[first].exit.args.clone());
            let Region { insts, exit, .. } = std::mem::take(&mut self.function.regions[next]);
            self.function.regions[first].insts.extend(insts);
            self.function.regions[first].exit = exit;
        }
    }

    /// A region that was walked twice may have dissolved since it was noted.
    fn take_exits(&mut self, kind: ExitKind) -> Regions {
        let mut regions = self.exits.remove(&kind).unwrap_or_default();
        regions.retain(|region| self.function.regions[*region].exit.kind == kind);
        regions
    }

    /// Keeps a construct whose regions are closed.
    fn finish(&mut self, id: InstId) -> Flow {
        let leaves = self.take_exits(ExitKind::Leave(id));
        for index in 0..self.function.insts[id].results.len() {
            if let Some(value) = self.agreed_value(&leaves, index, None) {
                self.replace(self.function.insts[id].results[index], value);
            }
        }
        self.available.push(id);
        self.note_kept(id);
        if leaves.is_empty() { Flow::Ends(Exit::default()) } else { Flow::Next }
    }

    /// The one value that all these exits pass at `index`, if it is visible here or a parameter of `shared`.
    fn agreed_value(&self, exits: &[RegionId], index: usize, shared: Option<RegionId>) -> Option<Value> {
        let mut values = exits.iter().map(|&region| self.function.regions[region].exit.args[index]);
        let first = values.next()?;
        let is_visible = || match first {
            Value::Local(local) => match self.function.locals[local].origin {
                Origin::Result(inst) => self.available.contains(inst),
                Origin::Parameter(region) => Some(region) == shared || self.open_regions.contains(&region),
            },
            _ => true,
        };
        (values.all(|value| value == first) && is_visible()).then_some(first)
    }
}
