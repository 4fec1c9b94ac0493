//! Turns `block { if c { leave 'block } rest }`, which an inlined early return gives, into `if c { } else { rest }`.
//! Such a block would cost a one-pass loop or switch, and flags for the exits that cross it.

use rustc_hash::FxHashMap;

use crate::ir::{Exit, ExitKind, Function, InstId, Op, RegionId, Substitution, Value};

/// Each exit nests the rest one level deeper.
const MAX_EXITS: u32 = 12;

/// Gives whether it changed anything. The blocks are left with one exit each, for `simplify` to dissolve.
pub fn nest(function: &mut Function) -> bool {
    let mut blocks = Vec::new();
    function.visit_insts(function.body, &mut |id, inst| {
        if let Op::Block(region) = inst.op {
            blocks.push((id, region));
        }
    });
    if blocks.is_empty() {
        return false;
    }
    let mut leaves = FxHashMap::default();
    function.visit_regions(function.body, &mut |_, region| {
        if let ExitKind::Leave(target) = region.exit.kind {
            *leaves.entry(target).or_default() += 1;
        }
    });
    let mut nester = Nester { function, leaves, replaced: Substitution::default() };
    let mut has_changed = false;
    for (block, region) in blocks {
        let count = nester.leaves_of(block);
        if (2..=MAX_EXITS).contains(&count) && nester.tail_exits(region, block) == count {
            nester.nest(region, block, block);
            has_changed = true;
        }
    }
    nester.replaced.apply(nester.function);
    has_changed
}

struct Nester<'f> {
    function: &'f mut Function,
    /// How many exits leave each construct.
    leaves: FxHashMap<InstId, u32>,
    replaced: Substitution,
}

impl Nester<'_> {
    fn leaves_of(&self, construct: InstId) -> u32 {
        self.leaves.get(&construct).copied().unwrap_or(0)
    }

    /// The side of an `If` that ends by going on to what follows it.
    fn joining_side(&self, branch: InstId) -> Option<RegionId> {
        let joins = |&side: &RegionId| self.function.regions[side].exit.kind == ExitKind::Leave(branch);
        self.function.insts[branch].op.regions().find(joins)
    }

    /// How many exits from `block` under `region` would end it, were what follows each `If` moved into it.
    fn tail_exits(&self, region: RegionId, block: InstId) -> u32 {
        let region = &self.function.regions[region];
        let nested: u32 = region.insts.iter().map(|&inst| self.tail_exits_in(inst, block)).sum();
        nested + u32::from(region.exit.kind == ExitKind::Leave(block))
    }

    fn tail_exits_in(&self, inst: InstId, block: InstId) -> u32 {
        match self.function.insts[inst].op {
            Op::If { then, otherwise } if self.leaves_of(inst) == u32::from(self.joining_side(inst).is_some()) => {
                self.tail_exits(then, block) + self.tail_exits(otherwise, block)
            }
            _ => 0,
        }
    }

    /// Has the exits from `block` under `region` leave its owner instead.
    fn nest(&mut self, region: RegionId, owner: InstId, block: InstId) {
        let insts = &self.function.regions[region].insts;
        if let Some(position) = insts.iter().position(|&inst| self.tail_exits_in(inst, block) > 0) {
            let branch = insts[position];
            let rest = self.function.regions[region].insts.split_off(position + 1);
            let exit = std::mem::take(&mut self.function.regions[region].exit);
            let (results, span) = (std::mem::take(&mut self.function.insts[branch].results), exit.span);
            if let Some(side) = self.joining_side(branch) {
                let side = &mut self.function.regions[side];
                results.iter().zip(&side.exit.args).for_each(|(&result, &value)| self.replaced.set(result, value));
                side.insts.extend(rest);
                side.exit = exit;
            }
            let results = self.function.insts[block].results.clone();
            let args = results
                .iter()
                .map(|&like| Value::Local(self.function.add_result(branch, self.function.locals[like].ty)));
            self.function.regions[region].exit = Exit { kind: ExitKind::Leave(block), args: args.collect(), span };
            self.leaves.insert(branch, 0);
            self.function.insts[branch].op.regions().for_each(|side| self.nest(side, branch, block));
        }
        let exit = &mut self.function.regions[region].exit;
        if exit.kind == ExitKind::Leave(block) {
            exit.kind = ExitKind::Leave(owner);
            *self.leaves.entry(owner).or_default() += 1;
        }
    }
}
