//! Loads, stores and copies of whole values.

use smallvec::SmallVec;

use super::super::routines::{Access, Purity, Routine};
use super::Scalarizer;
use super::places::Memory;
use super::places::Place;
use super::values::Flat;
use super::values::Leaves;
use super::values::{carrier, words};
use crate::ir::{Binary, Compare, Inst, Op, Resource, Scalar, Type, TypeId, Value};

/// As many as one register of the machine holds.
const LONGEST_RUN: usize = 4;
/// In instructions. Arrays are copied in loops, but structs of structs multiply.
const LONGEST_COPY: usize = 1 << 18;

/// One leaf in memory.
#[derive(Clone, Copy)]
struct Slot {
    leaf: usize,
    offset: u32,
    /// As the shader declared it.
    scalar: Scalar,
    stored: Scalar,
}

/// Slots of one type with no gaps between them, which are reached together.
fn runs(slots: &mut [Slot]) -> impl Iterator<Item = &[Slot]> {
    slots.sort_by_key(|slot| slot.offset);
    let adjacent = |a: &Slot, b: &Slot| a.stored == b.stored && b.offset - a.offset == a.stored.bits() / 8;
    slots.chunk_by(adjacent).flat_map(|run| run.chunks(LONGEST_RUN))
}

/// What a routine reads and writes for a scalar in a place.
pub fn stored_as(place: Place, scalar: Scalar) -> Scalar {
    match (scalar, place.rules) {
        (Scalar::Bool, rules) => Scalar::integer(rules.map_or(32, |rules| 8 * rules.scalar_size(scalar)), false),
        (Scalar::F16, Some(_)) => Scalar::U16,
        (_, Some(_)) if scalar.bits() < 32 => scalar,
        _ => carrier(scalar),
    }
}

impl Scalarizer<'_, '_> {
    pub fn through_pointer(&mut self, inst: &Inst, result: TypeId) -> Flat {
        let (place, ty) = (self.place(inst.args[0]), self.pointee(self.type_of(inst.args[0])));
        match inst.op {
            Op::Load => return self.load(place, result),
            Op::FieldPointer(index) => return self.part(place, ty, index).into(),
            Op::ElementPointer => {
                let index = self.index(inst.args[1]);
                return self.element(place, ty, index).into();
            }
            Op::StoreSwizzle(swizzle) => {
                let all = self.slots(place, ty);
                let picked = swizzle.components().iter().enumerate();
                let mut slots: Vec<_> =
                    picked.map(|(leaf, &component)| Slot { leaf, ..all[usize::from(component)] }).collect();
                let leaves = self.leaves(inst.args[1]);
                self.write_slots(place, &mut slots, &leaves);
            }
            _ => self.store(place, inst.args[1]),
        }
        Flat::nothing()
    }

    pub fn load(&mut self, place: Place, ty: TypeId) -> Flat {
        if self.out.defs.types.contains(ty, &|ty| matches!(ty, Type::Resource(Resource::RayQuery { .. }))) {
            return self.unsupported("copying a `RayQuery`", ty);
        }
        if place.memory == Memory::Fixed || !self.is_large(ty) {
            return self.view(place, ty);
        }
        let copy = self.temporary(ty);
        self.copy(copy, place, ty);
        copy.into()
    }

    pub fn store(&mut self, place: Place, value: Value) {
        let ty = self.type_of(value);
        if let (true, Flat::Place(from)) = (self.is_large(ty), self.flat(value)) {
            return self.copy(place, from, ty);
        }
        let leaves = self.leaves(value);
        self.write(place, ty, &leaves);
    }

    /// A new variable that holds `value`.
    pub fn copy_of(&mut self, value: Value) -> Place {
        let copy = self.temporary(self.type_of(value));
        self.store(copy, value);
        copy
    }

    pub fn copy(&mut self, to: Place, from: Place, ty: TypeId) {
        let limit = self.out.function.insts.len() + LONGEST_COPY;
        self.copy_within(limit, to, from, ty);
        if self.out.function.insts.len() > limit {
            self.error("this struct has too many fields to be copied on the CPU; keep them in arrays");
        }
    }

    /// Gives up once the function has `limit` instructions.
    fn copy_within(&mut self, limit: usize, to: Place, from: Place, ty: TypeId) {
        if self.out.function.insts.len() > limit {
            return;
        }
        if !self.is_large(ty) {
            let leaves = self.read(from, ty);
            return self.write(to, ty, &leaves);
        }
        let count = self.part_count(ty);
        if let Type::Array(element, _) = self.kind(ty) {
            let first = self.out.word(0);
            let (open, index) = self.out.open_loop(first);
            let (to, from) = (self.element(to, ty, index), self.element(from, ty, index));
            self.copy_within(limit, to, from, element);
            let next = self.out.with(Binary::Add, index, 1);
            return self.out.close_loop(open, next, count);
        }
        for index in 0..count {
            let (to, from, field) = (self.part(to, ty, index), self.part(from, ty, index), self.part_type(ty, index));
            self.copy_within(limit, to, from, field);
        }
    }

    fn slots(&mut self, place: Place, ty: TypeId) -> SmallVec<[Slot; 4]> {
        let mut slots = SmallVec::new();
        self.add_slots(place, ty, &mut slots);
        slots
    }

    fn add_slots(&mut self, place: Place, ty: TypeId, slots: &mut SmallVec<[Slot; 4]>) {
        if let Some((word, count)) = words(self.kind(ty)) {
            let scalar = if let Type::Scalar(scalar) = self.kind(ty) { scalar } else { word };
            let stored = stored_as(place, scalar);
            for index in 0..count {
                slots.push(Slot { leaf: slots.len(), offset: place.offset.saturating_add(index * 8), scalar, stored });
            }
        } else if self.leaf_count(ty) > 0 {
            for index in 0..self.part_count(ty) {
                let (place, part) = (self.part(place, ty, index), self.part_type(ty, index));
                self.add_slots(place, part, slots);
            }
        }
    }

    /// Of a value that is not large.
    pub fn read(&mut self, place: Place, ty: TypeId) -> Leaves {
        let mut slots = self.slots(place, ty);
        let mut leaves = Leaves::from_elem(place.index, slots.len());
        for run in runs(&mut slots) {
            for (slot, raw) in run.iter().zip(self.read_run(place, run)) {
                leaves[slot.leaf] = match (slot.scalar, slot.stored) {
                    (Scalar::Bool, _) => self.out.compare_with(Compare::NotEqual, raw, 0),
                    (Scalar::F16, Scalar::U16) => self.of_bits(raw, Scalar::F16),
                    // An atomic operation may have carried beyond the narrow value that a wider word holds.
                    (narrow, wide)
                        if narrow.is_integer() && narrow.bits() < wide.bits() && place.memory == Memory::Group =>
                    {
                        self.normalized(raw, narrow)
                    }
                    _ => raw,
                };
            }
        }
        leaves
    }

    fn read_run(&mut self, place: Place, run: &[Slot]) -> Leaves {
        let (stored, count) = (run[0].stored, run.len() as u32);
        let ty = TypeId::scalar(carrier(stored));
        if place.memory == Memory::Private {
            let load = |slot: &Slot| {
                let offset = self.frame_offset(Place { offset: slot.offset, ..place });
                self.out.call(Routine::LoadPrivate, &[place.base, offset], ty)
            };
            return run.iter().map(load).collect();
        }
        let (args, stride) = self.operands(Place { offset: run[0].offset, ..place }, count * stored.bits() / 8);
        let purity = if place.memory == Memory::Fixed { Purity::Pure } else { Purity::Reads };
        match (self.out.known(args[1]), self.out.known(args[2])) {
            (Some(limit), _) if limit.bits == 0 => Leaves::from_elem(self.out.defs.zero(ty), run.len()),
            (Some(_), Some(index)) if index.bits == 0 && stored.bits() >= 32 => {
                let peek = |slot: &Slot| {
                    let offset = self.out.word(slot.offset);
                    self.out.peek([place.base, offset], ty, purity)
                };
                run.iter().map(peek).collect()
            }
            _ => self.out.call_for(
                Routine::Load(Access { stored, count, stride, purity }),
                &args,
                carrier(stored),
                count,
            ),
        }
    }

    pub fn write(&mut self, place: Place, ty: TypeId, leaves: &[Value]) {
        let mut slots = self.slots(place, ty);
        self.write_slots(place, &mut slots, leaves);
    }

    fn write_slots(&mut self, place: Place, slots: &mut [Slot], leaves: &[Value]) {
        for run in runs(slots) {
            let raw = |slot: &Slot| match (slot.scalar, slot.stored) {
                (Scalar::Bool, _) => self.convert(leaves[slot.leaf], Scalar::Bool, Scalar::U32),
                (Scalar::F16, Scalar::U16) => self.bits_of(leaves[slot.leaf], Scalar::F16),
                _ => leaves[slot.leaf],
            };
            let values: Leaves = run.iter().map(raw).collect();
            if place.memory == Memory::Private {
                for (slot, value) in run.iter().zip(values) {
                    let offset = self.frame_offset(Place { offset: slot.offset, ..place });
                    self.out.call(Routine::StorePrivate, &[place.base, offset, value], TypeId::VOID);
                }
            } else {
                let (stored, count) = (run[0].stored, run.len() as u32);
                let (mut args, stride) =
                    self.operands(Place { offset: run[0].offset, ..place }, count * stored.bits() / 8);
                args.extend(values);
                self.out.call(
                    Routine::Store(Access { stored, count, stride, purity: Purity::Writes }),
                    &args,
                    TypeId::VOID,
                );
            }
        }
    }
}
