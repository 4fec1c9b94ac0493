//! The instructions that have certainly run at a point of the walk, among which a repeated one finds its twin.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ir::{Definitions, EffectAnalysis, Effects, Function, Id, Inst, InstId, Op, Value};

/// How many values' users share one table.
const VALUES_PER_TABLE: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merging {
    Nothing,
    Calls,
    Everything,
}

pub struct Available {
    merging: Merging,
    /// Those of every open region, outermost first.
    insts: Vec<InstId>,
    /// By instruction: where it was put in `insts`, which it may since have left.
    positions: Vec<u32>,
    /// By a hash of what it computes, the latest instruction to do so, and when. The instruction's newest argument
    /// picks the table, so that the one in use stays in the cache however long the function is.
    latest: Vec<FxHashMap<u64, (InstId, u32)>>,
    /// Counts the writes met so far, in whichever branch.
    clock: u32,
    /// By `READS_` bit, when that memory was last written.
    written: [u32; Effects::READS.bits().count_ones() as usize],
}

impl Available {
    pub fn new(function: &Function, merging: Merging) -> Self {
        let count = function.insts.len();
        let (insts, positions) = (Vec::with_capacity(count), vec![0; count]);
        Available { merging, insts, positions, latest: Vec::new(), clock: 0, written: Default::default() }
    }

    pub fn len(&self) -> usize {
        self.insts.len()
    }

    pub fn push(&mut self, inst: InstId) {
        if self.positions.len() <= inst.index() {
            self.positions.resize(inst.index() + 1, 0);
        }
        self.positions[inst.index()] = self.insts.len() as u32;
        self.insts.push(inst);
    }

    pub fn take_from(&mut self, start: usize) -> impl Iterator<Item = InstId> {
        self.insts.drain(start..)
    }

    pub fn contains(&self, inst: InstId) -> bool {
        self.positions.get(inst.index()).and_then(|&position| self.insts.get(position as usize)) == Some(&inst)
    }

    /// From here on, no earlier read of what `effects` writes stands in for a later one.
    pub fn forget(&mut self, effects: Effects) {
        let invalidated = effects.invalidated_reads().bits();
        if invalidated != 0 {
            self.clock += 1;
            let memories = self.written.iter_mut().enumerate().filter(|(bit, _)| invalidated >> bit & 1 != 0);
            memories.for_each(|(_, written)| *written = self.clock);
        }
    }

    /// The value that `id` would give, if that is at hand; else `id` becomes available itself.
    pub fn find_or_add(
        &mut self,
        defs: &Definitions,
        function: &Function,
        analysis: &EffectAnalysis,
        id: InstId,
    ) -> Option<Value> {
        let inst = &function.insts[id];
        if self.merging != Merging::Nothing {
            let effects = analysis.of_inst(defs, function, inst);
            self.forget(effects);
            if let Some((key, args)) = self.key(defs, function, inst, effects) {
                let table = self.table_for(function, args);
                let earlier =
                    self.latest[table].get(&key).filter(|&&(twin, when)| self.is_current(twin, when, effects));
                if let Some(value) = earlier.and_then(|&(twin, _)| result_for(function, &function.insts[twin], inst)) {
                    return Some(value);
                }
                self.latest[table].insert(key, (id, self.clock));
            }
        }
        self.push(id);
        None
    }

    fn table_for(&mut self, function: &Function, args: &[Value]) -> usize {
        let newest = args.iter().map(|arg| if let Value::Local(local) = arg { local.index() } else { 0 }).max();
        let table = newest.unwrap_or(0) / VALUES_PER_TABLE;
        if self.latest.len() <= table {
            let room = if self.merging == Merging::Everything { function.locals.len() } else { 0 };
            let empty = || FxHashMap::with_capacity_and_hasher(room.min(VALUES_PER_TABLE * 7 / 8), FxBuildHasher);
            self.latest.resize_with(table + 1, empty);
        }
        table
    }

    /// With the arguments that went into it. A store to the invocation's own memory has the key of the load that it
    /// answers.
    fn key<'i>(
        &self,
        defs: &Definitions,
        function: &Function,
        inst: &'i Inst,
        effects: Effects,
    ) -> Option<(u64, &'i [Value])> {
        let (op, args, typed) = match (&inst.op, inst.results.first()) {
            (op, _) if self.merging == Merging::Calls && !matches!(op, Op::Call(_)) => return None,
            (Op::Store, _) if effects.intersects(Effects::WRITES_FUNCTION | Effects::WRITES_PRIVATE) => {
                (&Op::Load, &inst.args[..1], inst.args[1])
            }
            (Op::Variable, _) | (_, None) => return None,
            _ if effects.is_observable() || effects.contains(Effects::CONVERGENT) => return None,
            (op, Some(&result)) => (op, &inst.args[..], Value::Local(result)),
        };
        Some((FxBuildHasher.hash_one((op, args, defs.type_of(function, typed))), args))
    }

    fn is_current(&self, inst: InstId, when: u32, effects: Effects) -> bool {
        let is_overwritten = |(bit, &written): (usize, &u32)| effects.bits() >> bit & 1 != 0 && written > when;
        self.contains(inst) && !self.written.iter().enumerate().any(is_overwritten)
    }
}

fn result_for(function: &Function, earlier: &Inst, later: &Inst) -> Option<Value> {
    if let (Op::Store, Op::Load) = (&earlier.op, &later.op) {
        return (earlier.args[0] == later.args[0]).then_some(earlier.args[1]);
    }
    let (&first, &second) = (earlier.results.first()?, later.results.first()?);
    let is_twin = (&earlier.op, &earlier.args, &earlier.decorations) == (&later.op, &later.args, &later.decorations);
    (is_twin && function.locals[first].ty == function.locals[second].ty).then_some(Value::Local(first))
}
