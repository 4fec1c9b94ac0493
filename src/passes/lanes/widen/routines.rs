//! Calls to the runtime: memory is reached by the whole wave where its addresses allow, and the rest lane by lane.

use super::super::routines::{Access, Purity, Routine, Wide};
use super::super::shapes::Shape;
use super::Widener;
use crate::ir::{Args, Binary, InstId, Named, Op, Scalar, TypeId, Value};

/// A greater step, or a negative one, is left to a gather.
const GREATEST_STEP: u32 = 1 << 16;
/// The limit on the offset of a word in a table that two of the widest registers hold.
const SMALL_TABLE: u64 = 125;
/// How many operations back an index is looked into.
const SEARCH_DEPTH: u32 = 8;

impl Widener<'_> {
    pub fn routine(&mut self, routine: &Routine, id: InstId, ty: TypeId) -> Value {
        let mut args = self.source.insts[id].args.clone();
        let limit = args.get(1).and_then(|&limit| self.out.known(limit)).map(|limit| limit.bits);
        if self.needless.contains(&id) {
            // The runtime's `unchecked`.
            args[1] = self.out.defs.int(Scalar::U64, u64::MAX.into());
        }
        let args = &args[..];
        let uniform = args.iter().take_while(|&&arg| self.shape(arg).is_uniform()).count();
        let is_same_for_all = uniform == args.len()
            && match routine {
                Routine::Store(_) => true,
                Routine::Wide(wide) if wide.varies => false,
                _ => routine.purity() != Purity::Writes,
            };
        match *routine {
            Routine::ThreadIndex => {
                let wave = self.value(args[0]);
                self.out.times_lanes(wave, self.lanes)
            }
            Routine::KeepBelow(multiple) => self.keep_below(args, multiple),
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
                let args = self.operands(args, args.len());
                self.out.call(routine.clone(), &args, ty)
            }
            Routine::Precise => {
                let value = self.vector(args[0]);
                self.out.call(Routine::Precise, &[value], ty)
            }
            Routine::Peek(purity) => self.peek_apart(args, ty, purity),
            Routine::Load(Access { stored, count: 1, stride: 1, purity })
                if let Some(limit @ 1..=SMALL_TABLE) = limit
                    && uniform == 2
                    && stored.bits() == 32
                    && self.shape(args[2]) == Shape::Varying =>
            {
                let name = format!("look_up<{}, {limit}>", stored.name()).into();
                self.wide(&Wide { name, purity, shared: 2, optional: 0, varies: true }, args, ty)
            }
            Routine::Load(access) | Routine::Store(access) => self.access(access, args, uniform >= 2, ty),
            Routine::Atomic(ref name) if uniform >= 3 => {
                let name = format!("{name}::together").into();
                self.wide(&Wide { name, purity: Purity::Writes, shared: 3, optional: 0, varies: true }, args, ty)
            }
            Routine::Wide(ref wide) if uniform >= wide.shared => self.wide(wide, args, ty),
            _ => self.lane_by_lane(routine, args, ty),
        }
    }

    /// The first `shared` as scalars, and the rest as lanes.
    pub fn operands(&mut self, args: &[Value], shared: usize) -> Args {
        let operand = |(index, &arg)| if index < shared { self.value(arg) } else { self.vector(arg) };
        args.iter().enumerate().map(operand).collect()
    }

    /// Calls the form of a routine that takes lanes.
    fn wide(&mut self, wide: &Wide, args: &[Value], ty: TypeId) -> Value {
        let (args, optional) = args.split_at(args.len() - wide.optional);
        let is_uniform = optional.iter().all(|&arg| self.shape(arg).is_uniform());
        let mut operands = self.operands(args, wide.shared);
        operands.extend(self.operands(optional, if is_uniform { optional.len() } else { 0 }));
        operands.push(self.mask);
        self.out.call(Routine::plain(wide.name.clone(), wide.purity), &operands, ty)
    }

    fn keep_below(&mut self, args: &[Value], multiple: u32) -> Value {
        if !multiple.is_multiple_of(self.lanes) {
            let (first, count) = (self.value(args[0]), self.value(args[1]));
            let left = self.out.binary(Binary::Subtract, count, first);
            self.mask = self.runtime(&format!("keep_below<{multiple}>"), &[left], self.out.type_of(self.mask));
            self.everyone = self.mask;
        }
        self.mask
    }

    /// Reads what each lane has an address of its own for.
    fn peek_apart(&mut self, args: &[Value], ty: TypeId, purity: Purity) -> Value {
        let (base, offset) = (self.vector(args[0]), self.vector(args[1]));
        let offset = self.out.convert(offset, Scalar::U64);
        let operands = [self.out.binary(Binary::Add, base, offset), self.mask];
        self.gathered("gather_at", "1", purity, &operands, ty)
    }

    /// Calls a routine that gives an array of one `ty`, and whose template takes that scalar before `more`.
    fn gathered(&mut self, name: &str, more: &str, purity: Purity, operands: &[Value], ty: TypeId) -> Value {
        let (scalar, array) =
            (self.out.defs.types.scalar_of(ty).unwrap_or(Scalar::U32), self.out.defs.types.array(ty, 1));
        let loaded =
            self.out.call(Routine::plain(format!("{name}<{}, {more}>", scalar.name()), purity), operands, array);
        self.out.extract(loaded, 0)
    }

    /// A load, or with values a store. `is_shared` is whether its base and its limit are uniform.
    fn access(&mut self, access: Access, args: &[Value], is_shared: bool, ty: TypeId) -> Value {
        let (stored, is_store) = (access.stored.name(), args.len() > 3);
        let Access { count, stride, purity, .. } = access;
        let (name, shared) = match (self.shape(args[2]), is_store) {
            (_, false) if !is_shared => (format!("gather_from<{stored}, {count}, {stride}>"), 0),
            (_, true) if !is_shared => (format!("scatter_to<{stored}, {stride}>"), 0),
            (Shape::Linear { step: step @ 1..=GREATEST_STEP, .. }, false) => {
                let is_buffer = self.out.known(args[1]).is_none();
                let streams =
                    is_buffer && self.loops == 0 && stride.checked_mul(step) == Some(count * access.stored.bits() / 8);
                let routine = if streams { "load_stream" } else { "load_linear" };
                (format!("{routine}<{stored}, {count}, {stride}, {step}>"), 3)
            }
            (Shape::Linear { step: step @ 1..=GREATEST_STEP, .. }, true) => {
                (format!("store_linear<{stored}, {stride}, {step}>"), 3)
            }
            (_, false) if self.may_count_up(args[2], SEARCH_DEPTH) => {
                let [own, shared] = self.terms(args[2]);
                let operands =
                    [self.value(args[0]), self.value(args[1]), self.vector(own), self.mask, self.value(shared)];
                return self.out.call(
                    Routine::plain(format!("gather<{stored}, {count}, {stride}>"), purity),
                    &operands,
                    ty,
                );
            }
            (_, false) => (format!("gather_apart<{stored}, {count}, {stride}>"), 2),
            (_, true) => (format!("scatter<{stored}, {stride}>"), 2),
        };
        let mut operands = self.operands(args, shared);
        if !is_shared {
            operands[1] = self.out.convert(operands[1], Scalar::U64);
        }
        operands.insert(3, self.mask);
        self.out.call(Routine::plain(name, purity), &operands, ty)
    }

    /// An index as a sum of something and a uniform value.
    fn terms(&mut self, index: Value) -> [Value; 2] {
        match self.source.definition(index).map(|inst| (&inst.op, &inst.args[..])) {
            Some((Op::Binary(Binary::Add), &[own, shared])) if self.shape(shared).is_uniform() => [own, shared],
            Some((Op::Binary(Binary::Add), &[shared, own])) if self.shape(shared).is_uniform() => [own, shared],
            _ => [index, self.out.word(0)],
        }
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
        [frame, self.out.times_lanes(offset, self.lanes)]
    }

    /// From the start of the frame to each lane's own object.
    fn private_distance(&mut self, offset: Value, size: u32) -> Value {
        let (offset, own) = (self.vector(offset), self.steps(size));
        let one = self.out.word(1);
        let lanes = self.out.times_lanes(one, self.lanes);
        let lanes = self.splat(lanes);
        let first = self.out.binary(Binary::Multiply, offset, lanes);
        self.out.binary(Binary::Add, first, own)
    }

    /// The operands of a gather or scatter in the frame, where every offset is in range.
    fn private_operands(&mut self, args: &[Value], scalar: Scalar) -> Args {
        let limit = self.out.defs.int(Scalar::U64, u64::MAX.into());
        Args::from_slice(&[self.value(args[0]), limit, self.private_distance(args[1], scalar.bits() / 8), self.mask])
    }

    fn load_private(&mut self, args: &[Value], ty: TypeId) -> Value {
        if self.shape(args[1]).is_uniform() {
            let address = self.private_address(args);
            return self.out.peek(address, ty, Purity::Reads);
        }
        let scalar = self.out.defs.types.scalar_of(ty).unwrap_or(Scalar::U32);
        let operands = self.private_operands(args, scalar);
        self.gathered("gather", "1, 1", Purity::Reads, &operands, ty)
    }

    fn store_private(&mut self, args: &[Value]) -> Value {
        let mut value = self.vector(args[2]);
        if self.shape(args[1]).is_uniform() {
            let (address, ty) = (self.private_address(args), self.out.type_of(value));
            if self.mask != self.everyone {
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
        let mut operands = Args::from_slice(&[self.mask]);
        for &arg in args {
            operands.push(if self.shape(arg).is_uniform() { self.value(arg) } else { self.vector(arg) });
        }
        self.out.call(Routine::plain(format!("ARGOT_EACH_LANE({routine})"), routine.purity()), &operands, ty)
    }
}
