//! Buffers and atomic operations.

use super::super::routines::Routine;
use super::memory::stored_as;
use super::places::Memory;
use super::places::Place;
use super::values::Flat;
use super::{Scalarizer, places, values};
use crate::ir::{AtomicOp, Binary, BufferOp, Compare, Named, Op, Resource, Scalar, Space, Type, TypeId, Value};
use crate::layout::bytes::Rules;

impl Scalarizer<'_, '_> {
    pub fn buffer(&mut self, op: BufferOp, args: &[Value], ty: TypeId) -> Flat {
        let Type::Resource(Resource::Buffer(buffer)) = self.kind(self.type_of(args[0])) else {
            return self.unsupported("this kind of buffer", ty);
        };
        let handle = self.leaves(args[0]);
        match op {
            BufferOp::Contents => self.contents(args[0], handle[0], buffer.element).into(),
            BufferOp::Element => {
                let index = self.leaf(args[1]);
                self.host_element(&handle, index, buffer.element, Memory::Device).into()
            }
            BufferOp::Length => self.narrow(handle[1]).into(),
            BufferOp::Stride => {
                let stride = self.host_rules().array_stride(self.out.defs, buffer.element);
                self.out.word(stride).into()
            }
            BufferOp::BytePointer => self.bytes(&handle, args[1], self.pointee(ty)).into(),
            BufferOp::LoadBytes => {
                let place = self.bytes(&handle, args[1], ty);
                self.load(place, ty)
            }
            BufferOp::StoreBytes => {
                let place = self.bytes(&handle, args[1], self.type_of(args[2]));
                self.store(place, args[2]);
                Flat::nothing()
            }
            _ if handle.len() < 4 => self.unsupported("the counter of a `RWStructuredBuffer`", ty),
            BufferOp::IncrementCounter => self.count(&handle, 1).into(),
            BufferOp::DecrementCounter => self.count_down(&handle).into(),
            BufferOp::Append => {
                let index = self.count(&handle, 1);
                let place = self.host_element(&handle, index, buffer.element, Memory::Device);
                self.store(place, args[1]);
                Flat::nothing()
            }
            BufferOp::Consume => {
                let index = self.count_down(&handle);
                let place = self.host_element(&handle, index, buffer.element, Memory::Device);
                self.load(place, ty)
            }
        }
    }

    fn contents(&mut self, buffer: Value, base: Value, ty: TypeId) -> Place {
        let mut place = self.host_object(Memory::Fixed, base, ty, self.host_rules());
        if let (false, places::Bounds::Bytes(size)) = (self.is_from_host(buffer), place.bounds) {
            let (is_there, nothing) = (self.out.compare_with(Compare::NotEqual, base, 0), self.out.word(0));
            place.bounds = places::Bounds::Bytes(self.out.select(is_there, size, nothing));
        }
        place
    }

    /// Whether a handle is plainly one that the host gave, and not the null that a stray index reads.
    fn is_from_host(&self, mut value: Value) -> bool {
        while let Some(inst) = self.source.definition(value) {
            if !matches!(inst.op, Op::Load | Op::FieldPointer(_) | Op::Buffer(BufferOp::Contents)) {
                return false;
            }
            value = inst.args[0];
        }
        matches!(value, Value::Global(global) if self.out.defs.globals[global].space == Space::Parameter)
    }

    /// A GPU ignores the low bits of the offset of a word.
    fn bytes(&mut self, handle: &[Value], offset: Value, ty: TypeId) -> Place {
        let rules = Rules::byte_address(self.shader.target);
        let alignment = rules.footprint(self.out.defs, ty).alignment.min(4);
        let (offset, size) = (self.leaf(offset), self.narrow(handle[1]));
        let index = self.out.with(Binary::And, offset, !(alignment - 1));
        Place { index, ..self.object(Memory::Device, handle[0], size, Some(rules)) }
    }

    /// Adds to an append or consume buffer's counter, and gives what it was.
    fn count(&mut self, handle: &[Value], step: u32) -> Value {
        let (first, step) = (self.out.word(0), self.out.word(step));
        let counter = self.host_element(&handle[2..], first, TypeId::U32, Memory::Device);
        self.update(counter, AtomicOp::Add, Scalar::U32, [step, step])
    }

    fn count_down(&mut self, handle: &[Value]) -> Value {
        let before = self.count(handle, u32::MAX);
        self.out.with(Binary::Subtract, before, 1)
    }

    pub fn atomic(&mut self, op: AtomicOp, args: &[Value]) -> Flat {
        let ty = self.pointee(self.type_of(args[0]));
        let Some(scalar) = self.out.defs.types.scalar_of(ty).filter(|&scalar| scalar != Scalar::Bool) else {
            return self.unsupported("an atomic operation on this type", ty);
        };
        let mut place = self.place(args[0]);
        let part = TypeId::scalar(scalar);
        if place.memory == Memory::Private {
            let bytes = self.measure(part).bytes;
            let (address, size) = (self.private_address(place, part), self.out.word(bytes));
            place = self.object(Memory::Group, address, size, None);
        }
        let zero = self.out.defs.zero(ty);
        let [expected, value] = [args.get(1), args[1..].last()].map(|operand| self.leaves(*operand.unwrap_or(&zero)));
        let update = |index: usize| {
            let place = if value.len() > 1 { self.part(place, ty, index as u32) } else { place };
            self.update(place, op, scalar, [value[index], expected[index]])
        };
        Flat::Leaves((0..value.len()).map(update).collect())
    }

    /// `operands` are the value, and what a comparison expects.
    fn update(&mut self, place: Place, op: AtomicOp, scalar: Scalar, operands: [Value; 2]) -> Value {
        let mut stored = stored_as(place, scalar);
        let (mut args, stride) = self.operands(place, stored.bits() / 8);
        let is_ordered = matches!(op, AtomicOp::Min | AtomicOp::Max) && scalar.is_signed();
        if is_ordered {
            stored = Scalar::integer(stored.bits(), true);
        }
        args.extend(operands.map(|operand| if is_ordered { self.signed(operand, scalar) } else { operand }));
        let stored = if (scalar, stored) == (Scalar::F16, Scalar::U16) { "Half" } else { stored.name() };
        let prefix = if matches!(op, AtomicOp::And | AtomicOp::Or | AtomicOp::Xor) { "bit_" } else { "" };
        let is_local = place.memory == Memory::Group;
        let name = format!("Atomic<{stored}, {stride}, Update::{prefix}{}, {is_local}>", op.name());
        let ty = self.out.type_of(args[3]);
        let old = self.out.call(Routine::Atomic(name.into()), &args, ty);
        let old = self.out.convert(old, values::carrier(scalar));
        self.normalized(old, scalar)
    }
}
