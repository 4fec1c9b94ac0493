//! Wave operations, as functions of the lanes and the mask.

use super::super::combining::{combination, identity};
use super::Widener;
use crate::ir::{Binary, Op, Scalar, TypeId, Value, WaveOp};

impl Widener<'_> {
    pub fn ballot(&mut self, condition: Value) -> Value {
        let condition = self.vector(condition);
        let votes = self.out.binary(Binary::And, self.mask, condition);
        self.runtime("ballot", &[votes], TypeId::U32)
    }

    pub fn wave(&mut self, op: WaveOp, args: &[Value]) -> Value {
        if op == WaveOp::ReadLane {
            return self.read_lane(args[0], args[1]);
        }
        let (combine, own) = (combination(op), self.vector(args[0]));
        let (ty, scalar) = (self.out.type_of(own), self.out.scalar_of(own));
        let identity = self.out.filled(ty, identity(&combine, scalar));
        let mut value = self.out.select(self.mask, own, identity);
        let is_scan = op >= WaveOp::PrefixSum;
        if is_scan {
            value = self.shifted(value, 1, identity);
        }
        for distance in (0..self.lanes.ilog2()).map(|level| 1 << level) {
            let other = if is_scan { self.shifted(value, distance, identity) } else { self.swapped(value, distance) };
            value = self.out.value(combine.clone(), &[other, value], ty);
        }
        if is_scan {
            return value;
        }
        let first = self.out.word(0);
        self.out.value(Op::ExtractDynamic, &[value, first], TypeId::scalar(scalar))
    }

    fn read_lane(&mut self, value: Value, lane: Value) -> Value {
        if self.shape(value).is_uniform() {
            self.value(value)
        } else if self.shape(lane).is_uniform() {
            let lane = self.value(lane);
            let lane = self.out.with(Binary::And, lane, self.lanes - 1);
            self.in_lane(value, lane)
        } else {
            let (value, from) = (self.vector(value), self.vector(lane));
            self.shuffle(value, from)
        }
    }

    fn shuffle(&mut self, value: Value, from: Value) -> Value {
        self.runtime("shuffle", &[value, from], self.out.type_of(value))
    }

    fn swapped(&mut self, value: Value, distance: u32) -> Value {
        let from = self.per_lane(Scalar::U32, |lane| lane ^ distance);
        self.shuffle(value, from)
    }

    /// Each lane takes the value `distance` lanes below it, or else `filler`.
    fn shifted(&mut self, value: Value, distance: u32, filler: Value) -> Value {
        let from = self.per_lane(Scalar::U32, |lane| lane.saturating_sub(distance));
        let (moved, has_source) =
            (self.shuffle(value, from), self.per_lane(Scalar::Bool, |lane| (lane >= distance).into()));
        self.out.select(has_source, moved, filler)
    }
}
