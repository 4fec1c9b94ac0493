//! Finds the bounds checks of a scalar function that can never fail, from the greatest value that each 32-bit integer
//! can have. That is the greatest of its bits without a sign, so a signed one that may be negative has no bound.

use rustc_hash::FxHashSet;

use super::routines::{Program, Routine};
use crate::ir::{
    Arena, Binary, Compare, Definitions, ExitKind, Function, Inst, InstId, LocalId, Math, Op, RegionId, TypeId, Value,
};

const ANY: u32 = u32::MAX;
const NOT_NEGATIVE: u32 = i32::MAX as u32;

/// Accesses whose index is below their limit, shifts by less than the width, and each `min` whose first operand is
/// never the greater. `threads` is the size of the group, where a thread's index is known to be below it.
pub fn needless_checks(
    defs: &Definitions,
    program: &Program,
    function: &Function,
    threads: Option<u32>,
) -> FxHashSet<InstId> {
    let (needless, reached) = Default::default();
    let [greatest, carried, continued] = [ANY, 0, 0].map(|bound| function.locals.table(bound));
    let mut analysis = Analysis {
        defs,
        program,
        function,
        threads,
        greatest,
        carried,
        continued,
        learned: Vec::new(),
        reached,
        needless,
        raises: 0,
    };
    analysis.region(function.body);
    analysis.needless
}

struct Analysis<'a> {
    defs: &'a Definitions,
    program: &'a Program,
    function: &'a Function,
    threads: Option<u32>,
    /// At the place in hand.
    greatest: Arena<LocalId, u32>,
    /// What is assumed of each parameter of a loop's regions, until a round shows that it can be greater.
    carried: Arena<LocalId, u32>,
    /// What is known of each parameter of a loop's body where the body ends.
    continued: Arena<LocalId, u32>,
    /// The bounds that the branches around the place in hand have replaced.
    learned: Vec<(LocalId, u32)>,
    /// The constructs that an exit has left since they were entered.
    reached: FxHashSet<InstId>,
    needless: FxHashSet<InstId>,
    raises: u32,
}

impl<'a> Analysis<'a> {
    /// Of a loop's first or second region.
    fn params(&self, construct: InstId, region: usize) -> &'a [LocalId] {
        let function = self.function;
        function.insts[construct].op.regions().nth(region).map_or(&[], |id| &function.regions[id].params[..])
    }

    fn bound(&self, value: Value) -> u32 {
        match value {
            Value::Local(local) => self.greatest[local],
            _ => self.constant(value).unwrap_or(ANY),
        }
    }

    fn constant(&self, value: Value) -> Option<u32> {
        self.defs.as_number(value).and_then(|number| number.bits.try_into().ok())
    }

    fn type_of(&self, value: Value) -> TypeId {
        self.defs.type_of(self.function, value)
    }

    fn is_word(&self, value: Value) -> bool {
        matches!(self.type_of(value), TypeId::U32 | TypeId::I32)
    }

    fn region(&mut self, id: RegionId) {
        let (function, learned) = (self.function, self.learned.len());
        function.regions[id].insts.iter().for_each(|&inst| self.inst(inst));
        let exit = &function.regions[id].exit;
        match exit.kind {
            ExitKind::Leave(target) => _ = self.reached.insert(target),
            ExitKind::Repeat(target) => self.carry(target, 0, &exit.args, true),
            ExitKind::Continue(target) => {
                self.carry(target, 1, &exit.args, false);
                for &param in self.params(target, 0) {
                    self.continued[param] = self.continued[param].max(self.greatest[param]);
                }
            }
            _ => {}
        }
        self.forget(learned);
    }

    fn forget(&mut self, kept: usize) {
        for (local, bound) in self.learned.drain(kept..).rev() {
            self.greatest[local] = bound;
        }
    }

    /// Hands values to a region of a loop. One that grows in a round is given up in two steps, so that rounds are few.
    fn carry(&mut self, target: InstId, region: usize, args: &[Value], is_next_round: bool) {
        for (&param, &arg) in self.params(target, region).iter().zip(args) {
            let bound = self.bound(arg);
            if bound > self.carried[param] {
                self.carried[param] =
                    if is_next_round { if bound > NOT_NEGATIVE { ANY } else { NOT_NEGATIVE } } else { bound };
                self.raises += u32::from(is_next_round);
            }
        }
    }

    fn inst(&mut self, id: InstId) {
        let function = self.function;
        let inst = &function.insts[id];
        match inst.op {
            Op::Loop { body, continuing } => {
                self.carry(id, 0, &inst.args, false);
                let mut before = None;
                while before.replace(self.raises) != Some(self.raises) {
                    self.params(id, 0).iter().for_each(|&param| self.greatest[param] = self.carried[param]);
                    self.region(body);
                    self.params(id, 0).iter().for_each(|&param| self.greatest[param] = self.continued[param]);
                    self.params(id, 1).iter().for_each(|&param| self.greatest[param] = self.carried[param]);
                    self.region(continuing);
                }
            }
            Op::If { then, otherwise } => {
                let goes_on = [(then, true), (otherwise, false)].map(|(arm, holds)| {
                    let learned = self.learned.len();
                    self.learn(inst.args[0], holds);
                    self.region(arm);
                    self.forget(learned);
                    self.reached.remove(&id)
                });
                if goes_on[0] != goes_on[1] {
                    self.learn(inst.args[0], goes_on[0]);
                }
            }
            _ if inst.op.has_regions() => inst.op.regions().for_each(|region| self.region(region)),
            _ => {
                if let Some(&result) = inst.results.first().filter(|&&result| self.is_word(Value::Local(result))) {
                    self.greatest[result] = self.result(inst).try_into().unwrap_or(ANY);
                }
                _ = if self.is_needless(inst) { self.needless.insert(id) } else { self.needless.remove(&id) };
            }
        }
    }

    fn is_needless(&self, inst: &Inst) -> bool {
        match (&inst.op, &inst.args[..]) {
            (Op::Math(Math::Min), &[index, last]) if self.type_of(index) == TypeId::U32 => {
                self.constant(last).is_some_and(|last| self.bound(index) <= last)
            }
            (Op::Binary(Binary::ShiftLeft | Binary::ShiftRight), &[_, count]) => {
                self.constant(count).is_none() && self.bound(count) < 32
            }
            (&Op::Call(callee), &[_, limit, index, ..]) => {
                matches!(self.program.routine(callee), Some(Routine::Load(_) | Routine::Store(_) | Routine::Atomic(_)))
                    // A pointer's limit is as high as can be, and says nothing of its size.
                    && self.constant(limit).is_some_and(|limit| self.bound(index) < limit && limit <= NOT_NEGATIVE)
            }
            _ => false,
        }
    }

    /// Lowers a bound by what a condition says, until the region in hand ends.
    fn learn(&mut self, condition: Value, holds: bool) {
        let Some(Inst { op: Op::Compare(op), args, .. }) = self.function.definition(condition) else { return };
        let (lower, higher, gap) = match (op, holds) {
            (Compare::Less, true) | (Compare::GreaterEqual, false) => (args[0], args[1], 1),
            (Compare::LessEqual, true) | (Compare::Greater, false) => (args[0], args[1], 0),
            (Compare::Greater, true) | (Compare::LessEqual, false) => (args[1], args[0], 1),
            (Compare::GreaterEqual, true) | (Compare::Less, false) => (args[1], args[0], 0),
            _ => return,
        };
        let bound = match self.type_of(lower) {
            TypeId::U32 => self.bound(higher),
            TypeId::I32 if self.bound(lower) <= NOT_NEGATIVE => self.bound(higher).min(NOT_NEGATIVE),
            _ => return,
        };
        // Integers are carried unsigned, and converted to be compared.
        let conversion = self.function.definition(lower).filter(|it| it.op == Op::Convert && self.is_word(it.args[0]));
        for value in [lower].into_iter().chain(conversion.map(|it| it.args[0])) {
            if let Value::Local(local) = value {
                self.learned.push((local, self.greatest[local]));
                self.greatest[local] = self.greatest[local].min(bound.saturating_sub(gap));
            }
        }
    }

    /// More than 32 bits hold where the operation may wrap.
    fn result(&self, inst: &Inst) -> u64 {
        let bound = |index: usize| u64::from(self.bound(inst.args[index]));
        let constant = |index: usize| self.constant(inst.args[index]).map(u64::from);
        let (any, not_negative) = (u64::from(ANY), u64::from(NOT_NEGATIVE));
        let is_signed = inst.args.first().is_some_and(|&first| self.type_of(first) == TypeId::I32);
        match inst.op {
            Op::Math(Math::Max) if is_signed && bound(0).min(bound(1)) <= not_negative => {
                bound(0).max(bound(1)).min(not_negative)
            }
            Op::Convert if self.is_word(inst.args[0]) => bound(0),
            _ if is_signed && inst.args.iter().any(|&arg| self.bound(arg) > NOT_NEGATIVE) => any,
            Op::Select => bound(1).max(bound(2)),
            Op::Binary(Binary::Add) => bound(0) + bound(1),
            Op::Binary(Binary::Multiply) => bound(0) * bound(1),
            Op::Binary(Binary::And) | Op::Math(Math::Min) => bound(0).min(bound(1)),
            Op::Math(Math::Max) => bound(0).max(bound(1)),
            Op::Binary(Binary::Or | Binary::Xor) => (bound(0).max(bound(1)) + 1).next_power_of_two() - 1,
            Op::Binary(Binary::ShiftLeft) => constant(1).map_or(any, |count| bound(0) << (count % 32)),
            Op::Binary(Binary::ShiftRight) => bound(0) >> (constant(1).unwrap_or(0) % 32),
            Op::Binary(Binary::Divide) => constant(1).and_then(|divisor| bound(0).checked_div(divisor)).unwrap_or(any),
            Op::Binary(Binary::Remainder) => constant(1).and_then(|divisor| divisor.checked_sub(1)).unwrap_or(any),
            Op::Call(callee) if self.program.routine(callee) == Some(&Routine::ThreadIndex) => {
                self.threads.map_or(any, |threads| u64::from(threads) - 1)
            }
            _ => any,
        }
    }
}
