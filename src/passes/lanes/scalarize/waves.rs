//! Barriers and wave operations. Only ballots, `ReadLane`, reductions and scans are left.

use smallvec::smallvec;

use super::super::combining::{combination, identity};
use super::super::prepare::waits_for_group;
use super::super::routines::{Purity, Routine};
use super::values::Flat;
use super::values::Leaves;
use super::{Scalarizer, values};
use crate::ir::{Barrier, Binary, Compare, Math, Number, Op, Scalar, TypeId, Value, WaveOp};

impl Scalarizer<'_, '_> {
    pub fn barrier(&mut self, barrier: Barrier) -> Flat {
        if matches!(barrier, Barrier::Device | Barrier::All | Barrier::DeviceSync | Barrier::AllSync) {
            self.out.call(Routine::plain("fence", Purity::Writes), &[], TypeId::VOID);
        }
        if waits_for_group(barrier) {
            self.shader.thread.cooperates = true;
            // The lanes of one wave are always in step.
            if self.wave_count() > 1 {
                self.out.effect(Op::Barrier(Barrier::GroupSync), &[]);
            }
        }
        Flat::nothing()
    }

    pub fn wave_count(&self) -> u32 {
        self.shader.thread.group_size.iter().product::<u32>().div_ceil(self.shader.thread.wave_size)
    }

    pub fn lane_index(&mut self) -> Value {
        self.shader.thread.cooperates = true;
        if self.is_solitary() {
            return self.out.word(0);
        }
        self.out.call(Routine::LaneIndex, &[], TypeId::U32)
    }

    /// Whether each thread is a wave of its own, whatever runs beside it.
    fn is_solitary(&self) -> bool {
        self.shader.thread.wave_size == 1
    }

    fn ballot(&mut self, condition: Value) -> Value {
        if self.is_solitary() {
            return self.convert(condition, Scalar::Bool, Scalar::U32);
        }
        self.out.call(Routine::Ballot, &[condition], TypeId::U32)
    }

    fn holds_everywhere(&mut self, condition: Value) -> Value {
        let fails = self.out.not(condition);
        let failures = self.ballot(fails);
        self.out.compare_with(Compare::Equal, failures, 0)
    }

    fn first_lane(&mut self) -> Value {
        let yes = self.out.defs.number(Number::from_bool(true));
        let active = self.ballot(yes);
        self.out.math(Math::FirstBitLow, &[active])
    }

    pub fn read_lane(&mut self, leaves: &[Value], lane: Value) -> Leaves {
        if self.is_solitary() {
            return leaves.into();
        }
        let read = |&leaf: &Value| {
            let ty = self.out.type_of(leaf);
            self.out.value(Op::Wave(WaveOp::ReadLane), &[leaf, lane], ty)
        };
        leaves.iter().map(read).collect()
    }

    pub fn wave(&mut self, op: WaveOp, args: &[Value]) -> Leaves {
        let lane = self.lane_index();
        let leaves = args.first().map(|&value| self.leaves(value)).unwrap_or_default();
        match op {
            WaveOp::IsFirstLane => {
                let first = self.first_lane();
                smallvec![self.out.compare(Compare::Equal, lane, first)]
            }
            WaveOp::All => smallvec![self.holds_everywhere(leaves[0])],
            WaveOp::Any | WaveOp::Ballot | WaveOp::CountBits | WaveOp::PrefixCountBits => {
                self.vote(op, leaves[0], lane)
            }
            WaveOp::ReadFirst => {
                let first = self.first_lane();
                self.read_lane(&leaves, first)
            }
            WaveOp::AllEqual => {
                let mut is_same = self.out.defs.number(Number::from_bool(true));
                for (leaf, first) in leaves.into_iter().zip(self.wave(WaveOp::ReadFirst, args)) {
                    let is_equal = self.out.compare(Compare::Equal, leaf, first);
                    is_same = self.out.binary(Binary::And, is_same, is_equal);
                }
                smallvec![self.holds_everywhere(is_same)]
            }
            WaveOp::ReadLane => {
                let from = self.index(args[1]);
                self.read_lane(&leaves, from)
            }
            WaveOp::QuadReadLane | WaveOp::QuadAcrossX | WaveOp::QuadAcrossY | WaveOp::QuadAcrossDiagonal => {
                let from = self.quad_lane(op, args, lane);
                self.read_lane(&leaves, from)
            }
            _ => leaves.into_iter().map(|leaf| self.combine(op, leaf, self.scalar_of(args[0]))).collect(),
        }
    }

    fn vote(&mut self, op: WaveOp, condition: Value, lane: Value) -> Leaves {
        let (votes, zero, one) = (self.ballot(condition), self.out.word(0), self.out.word(1));
        match op {
            WaveOp::Any => smallvec![self.out.compare(Compare::NotEqual, votes, zero)],
            WaveOp::Ballot => smallvec![votes, zero, zero, zero],
            WaveOp::CountBits => smallvec![self.out.math(Math::CountBits, &[votes])],
            _ => {
                let own = self.out.binary(Binary::ShiftLeft, one, lane);
                let lower = self.out.binary(Binary::Subtract, own, one);
                let votes = self.out.binary(Binary::And, votes, lower);
                smallvec![self.out.math(Math::CountBits, &[votes])]
            }
        }
    }

    fn quad_lane(&mut self, op: WaveOp, args: &[Value], lane: Value) -> Value {
        if self.shader.thread.wave_size < 4 {
            self.error("a quad operation needs a wave of four threads or more, and this one has one; see `-cpu-lanes`");
        }
        match op {
            WaveOp::QuadAcrossX => self.out.with(Binary::Xor, lane, 1),
            WaveOp::QuadAcrossY => self.out.with(Binary::Xor, lane, 2),
            WaveOp::QuadAcrossDiagonal => self.out.with(Binary::Xor, lane, 3),
            _ => {
                let member = self.index(args[1]);
                let (quad, member) = (self.out.with(Binary::And, lane, !3u32), self.out.with(Binary::And, member, 3));
                self.out.binary(Binary::Or, quad, member)
            }
        }
    }

    fn combine(&mut self, op: WaveOp, leaf: Value, scalar: Scalar) -> Value {
        let is_ordered = matches!(op, WaveOp::Min | WaveOp::Max | WaveOp::PrefixMin | WaveOp::PrefixMax);
        let operand = if is_ordered { self.signed(leaf, scalar) } else { leaf };
        let ty = self.out.type_of(operand);
        let mut result = match (self.is_solitary(), op >= WaveOp::PrefixSum) {
            (false, _) => self.out.value(Op::Wave(op), &[operand], ty),
            (true, false) => operand,
            (true, true) => {
                let identity = identity(&combination(op), self.out.scalar_of(operand));
                self.out.filled(ty, identity)
            }
        };
        if is_ordered && scalar.is_integer() && scalar.bits() < 32 {
            // The first lane of a scan gets the carrier's limit.
            result = self.saturated(result, scalar);
        }
        let result = self.out.convert(result, values::carrier(scalar));
        self.normalized(result, scalar)
    }
}
