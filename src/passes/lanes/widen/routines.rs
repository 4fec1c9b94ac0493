//! Calls to the runtime: memory is reached by the whole wave where its addresses allow, and the rest lane by lane.

use super::super::routines::Access;
use super::super::routines::{Purity, Routine};
use super::super::shapes::Shape;
use super::Widener;
use crate::ir::{Args, Binary, Compare, Inst, Length, Named, Op, Scalar, Type, TypeId, Value};

/// A greater step, or a negative one, is left to a gather.
const GREATEST_STEP: u32 = 1 << 16;
/// How many operations back an index is looked into.
const SEARCH_DEPTH: u32 = 8;

impl Widener<'_> {
    pub fn routine(&mut self, routine: &Routine, inst: &Inst, ty: TypeId) -> Value {
        let args = &inst.args[..];
        let uniform = args.iter().take_while(|&&arg| self.shape(arg).is_uniform()).count();
        let is_same_for_all =
            uniform == args.len() && (matches!(routine, Routine::Store(_)) || routine.purity() != Purity::Writes);
        match *routine {
            Routine::ThreadIndex => {
                let wave = self.value(args[0]);
                self.out.with(Binary::Multiply, wave, self.lanes)
            }
            Routine::LaneIndex => self.out.word(0),
            Routine::Ballot => self.ballot(args[0]),
            Routine::LoadPrivate => self.load_private(args, ty),
            Routine::StorePrivate => self.store_private(args),
            Routine::PrivateAddress(size) => {
                let (frame, distance) = (self.vector(args[0]), self.private_distance(args[1], size));
                let distance = self.out.convert(distance, Scalar::U64);
                self.out.binary(Binary::Add, frame, distance)
            }
            _ if is_same_for_all || self.lanes == 1 => {
                let args: Args = args.iter().map(|&arg| self.value(arg)).collect();
                self.out.call(routine.clone(), &args, ty)
            }
            Routine::Precise => {
                let value = self.vector(args[0]);
                self.out.call(Routine::Precise, &[value], ty)
            }
            Routine::Load(access) | Routine::Store(access) if uniform >= 2 => self.access(access, args, ty),
            _ => self.lane_by_lane(routine, args, ty),
        }
    }

    /// A load, or with values a store, whose base and limit are uniform.
    fn access(&mut self, access: Access, args: &[Value], ty: TypeId) -> Value {
        let (stored, is_store) = (access.stored.name(), args.len() > 3);
        let Access { count, stride, purity, .. } = access;
        let (name, index) = match (self.shape(args[2]), is_store) {
            (Shape::Linear { step: step @ 1..=GREATEST_STEP, .. }, false) => {
                (format!("load_linear<{stored}, {count}, {stride}, {step}>"), self.value(args[2]))
            }
            (Shape::Linear { step: step @ 1..=GREATEST_STEP, .. }, true) => {
                (format!("store_linear<{stored}, {stride}, {step}>"), self.value(args[2]))
            }
            (_, false) => {
                let routine = if self.may_count_up(args[2], SEARCH_DEPTH) { "gather" } else { "gather_apart" };
                (format!("{routine}<{stored}, {count}, {stride}>"), self.vector(args[2]))
            }
            (_, true) => (format!("scatter<{stored}, {stride}>"), self.vector(args[2])),
        };
        let mut operands = Args::from_slice(&[self.value(args[0]), self.value(args[1]), index, self.mask]);
        operands.extend(args[3..].iter().map(|&value| self.vector(value)));
        self.out.call(Routine::plain(name, purity), &operands, ty)
    }

    /// Whether it pays to test, as the program runs, if the lanes of an index are neighbours: it was clamped, wrapped
    /// or chosen, and not hashed or read from memory.
    fn may_count_up(&self, index: Value, depth: u32) -> bool {
        let (Shape::Varying, Some(inst), 1..) = (self.shape(index), self.source.definition(index), depth) else {
            return !self.shape(index).is_uniform();
        };
        match inst.op {
            Op::Binary(Binary::ShiftRight | Binary::Xor) | Op::Extract(_) | Op::Bitcast => false,
            Op::Convert if self.out.defs.type_of(self.source, inst.args[0]) == TypeId::F32 => false,
            _ => inst.op.has_regions() || inst.args.iter().any(|&arg| self.may_count_up(arg, depth - 1)),
        }
    }

    /// Of the first lane's value, at a uniform offset.
    fn private_address(&mut self, args: &[Value]) -> [Value; 2] {
        let (frame, offset) = (self.value(args[0]), self.value(args[1]));
        [frame, self.out.with(Binary::Multiply, offset, self.lanes)]
    }

    /// From the start of the frame to each lane's own object.
    fn private_distance(&mut self, offset: Value, size: u32) -> Value {
        let (offset, own) = (self.vector(offset), self.per_lane(Scalar::U32, |lane| lane * size));
        let first = self.out.with(Binary::Multiply, offset, self.lanes);
        self.out.binary(Binary::Add, first, own)
    }

    /// The operands of a gather or scatter in the frame, where every offset is in range.
    fn private_operands(&mut self, args: &[Value], scalar: Scalar) -> Args {
        let limit = self.out.word(super::super::MAX_BYTES as u32);
        Args::from_slice(&[self.value(args[0]), limit, self.private_distance(args[1], scalar.bits() / 8), self.mask])
    }

    fn load_private(&mut self, args: &[Value], ty: TypeId) -> Value {
        if self.shape(args[1]).is_uniform() {
            let address = self.private_address(args);
            return self.out.peek(address, ty, Purity::Reads);
        }
        let scalar = self.out.defs.types.scalar_of(ty).unwrap_or(Scalar::U32);
        let (operands, array) = (self.private_operands(args, scalar), self.out.defs.types.array(ty, 1));
        let loaded =
            self.out.call(Routine::plain(format!("gather<{}, 1, 1>", scalar.name()), Purity::Reads), &operands, array);
        self.out.extract(loaded, 0)
    }

    fn store_private(&mut self, args: &[Value]) -> Value {
        let mut value = self.vector(args[2]);
        if self.shape(args[1]).is_uniform() {
            let (address, ty) = (self.private_address(args), self.out.type_of(value));
            if self.out.known(self.mask).is_none() {
                let others = self.out.peek(address, ty, Purity::Reads);
                value = self.out.select(self.mask, value, others);
            }
            self.out.poke(address, value);
            return value;
        }
        let scalar = self.out.scalar_of(value);
        let mut operands = self.private_operands(args, scalar);
        operands.push(value);
        self.out.call(Routine::plain(format!("scatter<{}, 1>", scalar.name()), Purity::Writes), &operands, TypeId::VOID)
    }

    /// Calls a routine for each active lane, lowest first.
    fn lane_by_lane(&mut self, routine: &Routine, args: &[Value], ty: TypeId) -> Value {
        let types = &mut self.out.defs.types;
        let (element, count) = match types[ty] {
            Type::Array(element, Length::Fixed(count)) => (element, Some(count)),
            _ => (ty, None),
        };
        let scalar = types.scalar_of(element).map_or(TypeId::VOID, TypeId::scalar);
        let own_type = count.map_or(scalar, |count| types.array(scalar, count));
        let results = count.unwrap_or(u32::from(ty != TypeId::VOID));
        let variables: Vec<_> = (0..results).map(|_| self.out.variable(element)).collect();

        let active = self.runtime("ballot", &[self.mask], TypeId::U32);
        let (open, left) = self.out.open_loop(active);
        let lane = self.runtime("lowest_bit", &[left], TypeId::U32);
        let args: Args = args.iter().map(|&arg| self.in_lane(arg, lane)).collect();
        let result = self.out.call(routine.clone(), &args, own_type);
        let (lanes, this_lane) = (self.per_lane(Scalar::U32, |lane| lane), self.splat(lane));
        let is_this_lane = self.out.compare(Compare::Equal, lanes, this_lane);
        for (index, &variable) in (0..).zip(&variables) {
            let own = if count.is_some() { self.out.extract(result, index) } else { result };
            let (own, others) = (self.splat(own), self.out.load(variable));
            let merged = self.out.select(is_this_lane, own, others);
            self.out.store(variable, merged);
        }
        let below = self.out.with(Binary::Subtract, left, 1);
        let rest = self.out.binary(Binary::And, left, below);
        self.out.close_loop(open, rest, 0);

        let values: Args = variables.into_iter().map(|variable| self.out.load(variable)).collect();
        if count.is_some() {
            self.out.value(Op::Construct, &values, ty)
        } else {
            values.first().copied().unwrap_or(result)
        }
    }
}
