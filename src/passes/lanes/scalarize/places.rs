//! Pointers as addresses with bounds. An index is checked against the whole buffer or variable when it is used; in the
//! frame, which holds the addresses of resources too, it is clamped to its own array.

use super::super::routines::{Purity, Routine};
use super::values::Flat;
use super::{Input, Scalarizer};
use crate::ir::{
    Args, Binary, Compare, Constant, ConstantId, ConstantKind, Global, GlobalId, Initializer, Length, Math, Number,
    Scalar, Space, Type, TypeId, Value,
};
use crate::layout::bytes::Rules;
use crate::source::Span;
use crate::target::MatrixOrder;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    /// The thread's own part of the frame.
    Private,
    /// Seen by one group, and so by one thread of the host.
    Group,
    /// Never written while the shader runs.
    Fixed,
    Device,
}

#[derive(Clone, Copy)]
pub enum Bounds {
    /// The index counts bytes, of which there are this many.
    Bytes(Value),
    Elements {
        /// A `u64`.
        count: Value,
        stride: u32,
    },
}

/// `offset` bytes after what `index` picks at `base`.
#[derive(Clone, Copy)]
pub struct Place {
    pub memory: Memory,
    pub base: Value,
    pub bounds: Bounds,
    pub index: Value,
    pub offset: u32,
    /// `None` is the shader's own layout.
    pub rules: Option<Rules>,
    /// Between the components of a row of a column-major matrix.
    pub spacing: Option<u32>,
}

impl Scalarizer<'_, '_> {
    pub fn pointee(&self, pointer: TypeId) -> TypeId {
        self.out.defs.types.without_pointer(pointer)
    }

    pub fn object(&mut self, memory: Memory, base: Value, size: Value, rules: Option<Rules>) -> Place {
        Place { memory, base, bounds: Bounds::Bytes(size), index: self.out.word(0), offset: 0, rules, spacing: None }
    }

    pub fn host_rules(&self) -> Rules {
        Rules::cpu(self.shader.target)
    }

    /// One `ty` in the host's memory.
    pub fn host_object(&mut self, memory: Memory, base: Value, ty: TypeId, rules: Rules) -> Place {
        let size = rules.footprint(self.out.defs, ty).size;
        let size = self.out.word(size);
        self.object(memory, base, size, Some(rules))
    }

    /// A field of one of the two structs of parameters.
    pub fn parameter(&mut self, block: Input, offset: u32, ty: TypeId, rules: Rules) -> Place {
        let end = offset.saturating_add(rules.footprint(self.out.defs, ty).size);
        let (base, size) = (self.input(block), self.out.word(end));
        Place { offset, ..self.object(Memory::Fixed, base, size, Some(rules)) }
    }

    /// `array` is a pointer and a count.
    pub fn host_element(&mut self, array: &[Value], index: Value, element: TypeId, memory: Memory) -> Place {
        let rules = self.host_rules();
        let bounds = Bounds::Elements { count: array[1], stride: rules.array_stride(self.out.defs, element) };
        Place { memory, base: array[0], bounds, index, offset: 0, rules: Some(rules), spacing: None }
    }

    /// A `u64` as a `u32`, or the greatest of those.
    pub fn narrow(&mut self, count: Value) -> Value {
        let greatest = self.out.defs.int(Scalar::U64, u32::MAX.into());
        let count = self.out.math(Math::Min, &[count, greatest]);
        self.out.convert(count, Scalar::U32)
    }

    /// An integer of any type as a `u32` that is out of range wherever the integer is.
    pub fn index(&mut self, index: Value) -> Value {
        let leaf = self.leaf(index);
        if self.out.scalar_of(leaf) == Scalar::U64 { self.narrow(leaf) } else { leaf }
    }

    /// Room in the frame, as an offset. No function calls itself, so each variable has a place of its own.
    pub fn allocate(&mut self, ty: TypeId) -> u32 {
        let bytes = self.measure(ty).bytes;
        let offset = self.shader.thread.frame_size;
        self.shader.thread.frame_size = offset.saturating_add(bytes);
        offset
    }

    pub fn in_frame(&mut self, offset: u32) -> Place {
        let (frame, size) = (self.input(Input::Frame), self.out.word(u32::MAX));
        Place { offset, ..self.object(Memory::Private, frame, size, None) }
    }

    pub fn temporary(&mut self, ty: TypeId) -> Place {
        let offset = self.allocate(ty);
        self.in_frame(offset)
    }

    pub fn frame_offset(&mut self, place: Place) -> Value {
        self.out.with(Binary::Add, place.index, place.offset)
    }

    pub fn global(&mut self, id: GlobalId) -> Place {
        let Global { space, ty, initializer, .. } = self.out.defs.globals[id];
        let rules = self.host_rules();
        if let Some(offset) = self.shader.globals.offset(id) {
            return self.parameter(Input::Globals, offset, ty, rules);
        }
        match (space, initializer) {
            (Space::Constant | Space::Specialization, Some(Initializer::Constant(constant))) => self.table(constant),
            (Space::Parameter, _) => self.shader_record(ty),
            (Space::Workgroup, _) => self.shared_variable(id, ty),
            _ => {
                let offset = self.shader.variables.get(&id).copied().unwrap_or_else(|| self.allocate(ty));
                self.shader.variables.insert(id, offset);
                self.in_frame(offset)
            }
        }
    }

    fn shared_variable(&mut self, id: GlobalId, ty: TypeId) -> Place {
        let bytes = self.measure(ty).bytes;
        let thread = &mut self.shader.thread;
        thread.cooperates = true;
        let offset = *self.shader.variables.entry(id).or_insert_with(|| {
            let offset = thread.shared_size.checked_next_multiple_of(64).unwrap_or(u32::MAX);
            thread.shared_size = offset.saturating_add(bytes);
            offset
        });
        let (shared, size) = (self.input(Input::Shared), self.out.word(bytes));
        let base = self.out.with(Binary::Add, shared, offset);
        self.object(Memory::Group, base, size, None)
    }

    /// A constant as words in memory. Zeros need none, since that is what lies outside any bounds.
    pub fn table(&mut self, constant: ConstantId) -> Place {
        let Constant { ty, ref kind } = self.out.defs.constants[constant];
        if matches!(kind, ConstantKind::Zero | ConstantKind::Undefined) || self.measure(ty).bytes == 0 {
            let (base, size) = (self.out.defs.int(Scalar::U64, 0), self.out.word(0));
            return self.object(Memory::Fixed, base, size, None);
        }
        let global = self.shader.tables.get(&constant).copied().unwrap_or_else(|| self.new_table(constant));
        let address = Routine::plain("address_of", Purity::Pure);
        let base = self.out.call(address, &[Value::Global(global)], TypeId::scalar(Scalar::U64));
        let bytes = self.measure(ty).bytes;
        let size = self.out.word(bytes);
        self.object(Memory::Fixed, base, size, None)
    }

    fn new_table(&mut self, constant: ConstantId) -> GlobalId {
        let mut numbers = Vec::new();
        self.constant_leaves(constant, &mut numbers);
        let defs = &mut *self.out.defs;
        let words =
            numbers.iter().flat_map(|number| (0..number.scalar.bits() / 32).map(|word| number.bits >> (32 * word)));
        let words: Vec<_> = words.map(|bits| defs.constants.number(Number::from_bits(Scalar::U32, bits))).collect();
        let ty = defs.types.array(TypeId::U32, words.len() as u32);
        let global = defs.add_global("table".into(), Space::Constant, ty, Span::NONE);
        defs.globals[global].initializer =
            Some(Initializer::Constant(defs.constants.intern(ty, ConstantKind::Composite(words))));
        self.shader.tables.insert(constant, global);
        global
    }

    pub fn place(&mut self, pointer: Value) -> Place {
        match (self.flat(pointer), self.kind(self.type_of(pointer))) {
            (Flat::Place(place), _) => place,
            (Flat::Leaves(leaf), Type::Pointer(Space::Function | Space::Private, _)) => {
                Place { index: leaf[0], ..self.in_frame(0) }
            }
            (Flat::Leaves(leaf), _) => {
                self.host_object(Memory::Device, leaf[0], self.pointee(self.type_of(pointer)), self.host_rules())
            }
        }
    }

    /// A pointer of type `ty` as a value that can be kept.
    pub fn pointer_leaf(&mut self, place: Place, ty: TypeId) -> Value {
        let is_private = matches!(self.kind(ty), Type::Pointer(Space::Function | Space::Private, _));
        match (is_private, place.memory == Memory::Private) {
            (true, true) => self.frame_offset(place),
            (false, false) => {
                if place.spacing.is_some() {
                    self.error("on the CPU, a pointer cannot be kept to a row that is not contiguous");
                }
                self.address(place)
            }
            _ => {
                self.error("on the CPU, a pointer to a local variable or a payload cannot be kept");
                self.out.defs.int(if is_private { Scalar::U32 } else { Scalar::U64 }, 0)
            }
        }
    }

    /// Unchecked, of a place outside the frame.
    fn address(&mut self, place: Place) -> Value {
        let stride = if let Bounds::Elements { stride, .. } = place.bounds { stride } else { 1 };
        let index = self.out.convert(place.index, Scalar::U64);
        let distance = self.out.with(Binary::Multiply, index, stride);
        let start = self.out.binary(Binary::Add, place.base, distance);
        self.out.with(Binary::Add, start, place.offset)
    }

    /// Of a single leaf or a ray query in the frame.
    pub fn private_address(&mut self, place: Place, ty: TypeId) -> Value {
        let (offset, size) = (self.frame_offset(place), self.measure(ty).bytes);
        self.out.call(Routine::PrivateAddress(size), &[place.base, offset], TypeId::scalar(Scalar::U64))
    }

    pub fn offset_pointer(&mut self, pointer: Value, count: Value) -> Place {
        let (base, leaf) = (self.leaf(pointer), self.leaf(count));
        let ty = self.pointee(self.type_of(pointer));
        let rules = self.host_rules();
        let stride = rules.array_stride(self.out.defs, ty);
        if self.out.scalar_of(leaf) == Scalar::U64 || self.out.known(leaf).is_some() {
            let count = self.convert(leaf, self.scalar_of(count), Scalar::I64);
            let distance = self.out.with(Binary::Multiply, count, stride);
            let base = self.out.binary(Binary::Add, base, distance);
            return self.host_object(Memory::Device, base, ty, rules);
        }
        // Keeping the count apart from the base lets neighbouring lanes share a load. A signed one is biased.
        let bias = if self.scalar_of(count).is_signed() { 1u32 << 31 } else { 0 };
        let base = self.out.with(Binary::Subtract, base, u64::from(bias) * u64::from(stride));
        let (index, bounds) = (
            self.out.with(Binary::Add, leaf, bias),
            Bounds::Elements { count: self.out.defs.int(Scalar::U64, u32::MAX.into()), stride },
        );
        Place { memory: Memory::Device, base, bounds, index, offset: 0, rules: Some(rules), spacing: None }
    }

    /// Between the elements, rows or components of `ty`, and then between the components of each.
    fn strides(&mut self, place: Place, ty: TypeId) -> (u32, Option<u32>) {
        let part = self.part_type(ty, 0);
        let Some(rules) = place.rules else { return (self.measure(part).bytes, None) };
        match self.kind(ty) {
            Type::Vector(scalar, _) => (place.spacing.unwrap_or(rules.scalar_size(scalar)), None),
            Type::Matrix { scalar, rows, columns, order } => {
                match (order, rules.matrix_stride(scalar, rows, columns, order)) {
                    (MatrixOrder::RowMajor, stride) => (stride, None),
                    (MatrixOrder::ColumnMajor, stride) => (rules.scalar_size(scalar), Some(stride)),
                }
            }
            _ => (rules.array_stride(self.out.defs, part), None),
        }
    }

    /// A field, or an element that is known to be there.
    pub fn part(&mut self, place: Place, ty: TypeId, index: u32) -> Place {
        let (distance, rules, spacing) = match (self.kind(ty), place.rules) {
            (Type::Struct(id), Some(rules)) => {
                let defs = &*self.out.defs;
                let offsets =
                    self.shader.host_offsets.entry((id, rules)).or_insert_with(|| rules.field_offsets(defs, id));
                (offsets[index as usize], Some(rules), None)
            }
            (Type::Struct(_), None) => (self.measure_before(ty, index).bytes, None, None),
            _ => {
                let (stride, spacing) = self.strides(place, ty);
                (stride.saturating_mul(index), place.rules, spacing)
            }
        };
        Place { offset: place.offset.saturating_add(distance), rules, spacing, ..place }
    }

    pub fn element(&mut self, place: Place, ty: TypeId, index: Value) -> Place {
        if let Type::Array(element, Length::Unbounded) = self.kind(ty) {
            let array = self.read(place, ty);
            let memory = if place.memory == Memory::Fixed { Memory::Fixed } else { Memory::Device };
            return self.host_element(&array, index, element, memory);
        }
        let count = self.part_count(ty);
        if let Some(index) = self.out.known(index).filter(|index| index.bits < count.into()) {
            return self.part(place, ty, index.bits as u32);
        }
        if count == 0 {
            let (base, size) = (self.out.defs.int(Scalar::U64, 0), self.out.word(0));
            return self.object(Memory::Group, base, size, None);
        }
        let (stride, spacing) = self.strides(place, ty);
        let element = self.part_type(ty, 0);
        // A stray index must not make an address out of some other field.
        let holds_addresses =
            self.out.defs.types.contains(element, &|ty| matches!(ty, Type::Resource(_) | Type::Pointer(..)));
        let last = self.out.word(count - 1);
        let is_clamped = place.memory == Memory::Private || holds_addresses;
        let index = if is_clamped { self.out.math(Math::Min, &[index, last]) } else { index };
        let place = self.in_bytes(place);
        let distance = self.out.with(Binary::Multiply, index, stride);
        Place { index: self.out.binary(Binary::Add, place.index, distance), spacing, ..place }
    }

    /// Makes one element of a buffer an object of its own, so that the index is free for what is inside it.
    fn in_bytes(&mut self, place: Place) -> Place {
        let Bounds::Elements { count, stride } = place.bounds else { return place };
        let base = self.address(Place { offset: 0, ..place });
        let count = self.narrow(count);
        let is_there = self.out.compare(Compare::Less, place.index, count);
        let (size, nothing) = (self.out.word(stride), self.out.word(0));
        Place { base, bounds: Bounds::Bytes(self.out.select(is_there, size, nothing)), index: nothing, ..place }
    }

    /// The base, limit and index of a routine that reaches `bytes` of a place outside the frame, and its stride.
    pub fn operands(&mut self, place: Place, bytes: u32) -> (Args, u32) {
        let (limit, stride) = match place.bounds {
            Bounds::Elements { count, stride } => (count, stride),
            Bounds::Bytes(size) => {
                let last = self.out.word(place.offset.saturating_add(bytes - 1));
                let size = self.out.math(Math::Max, &[size, last]);
                (self.out.binary(Binary::Subtract, size, last), 1)
            }
        };
        ([self.out.with(Binary::Add, place.base, place.offset), limit, place.index][..].into(), stride)
    }
}
