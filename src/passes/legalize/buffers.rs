//! A byte-address buffer is an array of words on Vulkan, so other values are loaded and stored piece by piece.

use rustc_hash::FxHashMap;

use crate::ir::{
    Args, AtomicOp, Binary, BufferOp, Builder, Definitions, Function, Length, Module, Number, Op, Rewrite, Scalar,
    Space, Type, TypeId, Unary, Value,
};
use crate::layout::bytes::Rules;
use crate::passes::Context;
use crate::target::MatrixOrder;

/// Of one value, since each of its scalars takes instructions of its own.
const MAX_ACCESSED_BYTES: u32 = 1 << 16;

/// How far an offset's arithmetic is followed to learn its alignment.
const DEEPEST_OFFSET: u32 = 6;

pub fn expand_byte_access(module: &mut Module, context: &mut Context) {
    let (rules, whole) = (Rules::byte_address(context.target), Part { offset: 0, step: None });
    let has_views = context.target.language.has_buffer_views();
    let is_access = |op: &Op| matches!(op, Op::Buffer(BufferOp::LoadBytes | BufferOp::StoreBytes));
    // One large struct may be loaded in many places, so what takes a walk over its fields is done once.
    let (mut refusals, mut fields) = (FxHashMap::default(), FxHashMap::default());
    for id in module.reachable_functions() {
        let function = &mut module.functions[id];
        if !function.mentions(is_access) {
            continue;
        }
        let gives_struct = |(op, ty): &(Op, TypeId)| is_access(op) && module.defs.types.as_struct(*ty).is_some();
        let loads_struct = function.operations().iter().any(gives_struct);
        let mut wanted = if loads_struct { function.extracted_parts() } else { Default::default() };
        let mut loaded = FxHashMap::default();
        function.rewrite(&mut module.defs, |builder, id| {
            let inst = &builder.function.insts[id];
            if let Op::Extract(field) = inst.op {
                return loaded.get(&(inst.args[0], field)).map_or(Rewrite::Keep, |&value| Rewrite::Replace(value));
            }
            if !is_access(&inst.op) {
                return Rewrite::Keep;
            }
            let (buffer, start, stored) = (inst.args[0], inst.args[1], inst.args.get(2).copied());
            let moved = stored.unwrap_or_else(|| Value::Local(inst.results[0]));
            let ty = builder.type_of(moved);
            if ty == TypeId::U32 {
                return Rewrite::Keep;
            }
            if let Some(reason) = refusals.entry(ty).or_insert_with(|| refusal(builder.defs, rules, ty)) {
                context.diagnostics.error(builder.span, format!("a byte-address buffer cannot load or store {reason}"));
                return Rewrite::Keep;
            }
            let is_struct = builder.defs.types.as_struct(ty).is_some();
            let mut access = ByteAccess { builder, buffer, start, rules, has_views };
            match (stored, moved) {
                (Some(value), _) => access.store(whole, value),
                (None, Value::Local(result)) if is_struct && wanted[result].is_some() => {
                    let places = fields.entry(ty).or_insert_with(|| access.parts(whole, ty));
                    for field in wanted[result].take().unwrap_or_default() {
                        let ty = access.builder.defs.types.part(ty, field);
                        loaded.insert((moved, field), access.load(places[field as usize], ty));
                    }
                }
                (None, _) => return Rewrite::Replace(access.load(whole, ty)),
            }
            Rewrite::Remove
        });
    }
}

fn refusal(defs: &Definitions, rules: Rules, ty: TypeId) -> Option<String> {
    let is_plain = |ty: &Type| match ty {
        Type::Array(_, length) => matches!(length, Length::Fixed(..=MAX_ACCESSED_BYTES)),
        Type::Pointer(space, _) => *space == Space::Device,
        _ => !matches!(ty, Type::Resource(_) | Type::String),
    };
    if rules.footprint(defs, ty).size > MAX_ACCESSED_BYTES {
        Some(format!("more than {MAX_ACCESSED_BYTES} bytes at once"))
    } else {
        defs.types.contains(ty, &|ty| !is_plain(ty)).then(|| "a resource, or an array of unknown length".into())
    }
}

/// How many of an integer's lowest bits are sure to be zero, as `depth` steps of its arithmetic show.
fn low_zeros(defs: &Definitions, function: &Function, value: Value, depth: u32) -> u32 {
    if let Some(number) = defs.as_number(value) {
        return (number.bits as u32).trailing_zeros();
    }
    let Some(inst) = function.definition(value).filter(|_| depth > 0) else { return 0 };
    let of = |index: usize| low_zeros(defs, function, inst.args[index], depth - 1);
    let is_integer = |value| matches!(defs.types[defs.type_of(function, value)], Type::Scalar(it) if it.is_integer());
    match inst.op {
        Op::Binary(Binary::Add | Binary::Subtract | Binary::Or) => of(0).min(of(1)),
        Op::Binary(Binary::And) => of(0).max(of(1)),
        Op::Binary(Binary::Multiply) => of(0) + of(1),
        Op::Binary(Binary::ShiftLeft) => {
            let width = defs.types.scalar_of(defs.type_of(function, value)).map_or(1, Scalar::bits);
            of(0) + defs.as_number(inst.args[1]).map_or(0, |count| count.bits as u32 % width)
        }
        Op::Convert | Op::Bitcast if is_integer(inst.args[0]) => of(0),
        _ => 0,
    }
}

/// One load or store, being taken apart. Offsets count from `start`.
struct ByteAccess<'a, 'm> {
    builder: &'a mut Builder<'m>,
    buffer: Value,
    start: Value,
    rules: Rules,
    /// Whether the target can see the buffer as an array of any scalar or aligned vector.
    has_views: bool,
}

/// Where a part lies, and how far apart its own components are if it is a matrix's row.
#[derive(Clone, Copy)]
struct Part {
    offset: u32,
    step: Option<u32>,
}

impl ByteAccess<'_, '_> {
    fn parts(&mut self, whole: Part, ty: TypeId) -> Vec<Part> {
        let (defs, rules, offset) = (&*self.builder.defs, self.rules, whole.offset);
        let (stride, step) = match defs.types[ty] {
            Type::Struct(id) => {
                let place = |at| Part { offset: offset + at, step: None };
                return rules.field_offsets(defs, id).into_iter().map(place).collect();
            }
            Type::Matrix { scalar, rows, columns, order } => {
                let (down, across) = rules.cell_steps(scalar, rows, columns, order);
                (down, (order == MatrixOrder::ColumnMajor).then_some(across))
            }
            Type::Vector(scalar, _) => (whole.step.unwrap_or(rules.scalar_size(scalar)), None),
            Type::Array(element, _) => (rules.array_stride(defs, element), None),
            _ => (0, None),
        };
        (0..defs.types.part_count(ty).unwrap_or(0))
            .map(|index| Part { offset: offset + index * stride, step })
            .collect()
    }

    /// The address of a part that the target moves whole, through a view.
    fn viewed(&mut self, place: Part, ty: TypeId) -> Option<Value> {
        let (function, defs) = (&*self.builder.function, &*self.builder.defs);
        let (scalar, count) = match defs.types[ty] {
            Type::Scalar(scalar) => (scalar, 1),
            Type::Vector(scalar, count @ (2 | 4)) if place.step.is_none() => (scalar, count.into()),
            _ => return None,
        };
        let zeros = low_zeros(defs, function, self.start, DEEPEST_OFFSET).min(place.offset.trailing_zeros());
        let is_aligned = count == 1 || zeros >= (count * scalar.bits() / 8).ilog2();
        let is_viewed = self.has_views && is_aligned && scalar != Scalar::Bool && scalar.bits() <= 32;
        is_viewed.then(|| self.with(self.start, Binary::Add, place.offset))
    }

    fn load(&mut self, place: Part, ty: TypeId) -> Value {
        if let Some(address) = self.viewed(place, ty) {
            return self.builder.value(Op::Buffer(BufferOp::LoadBytes), &[self.buffer, address], ty);
        }
        if self.builder.defs.types.part_count(ty).is_none() {
            return self.load_scalar(ty, place.offset);
        }
        let parts = self.parts(place, ty).into_iter().zip(0..).map(|(part, index)| {
            let ty = self.builder.defs.types.part(ty, index);
            self.load(part, ty)
        });
        let parts: Args = parts.collect();
        self.builder.value(Op::Construct, &parts, ty)
    }

    fn store(&mut self, place: Part, value: Value) {
        let ty = self.builder.type_of(value);
        if let Some(address) = self.viewed(place, ty) {
            self.builder.effect(Op::Buffer(BufferOp::StoreBytes), &[self.buffer, address, value]);
            return;
        }
        if self.builder.defs.types.part_count(ty).is_none() {
            return self.store_scalar(value, place.offset);
        }
        for (part, index) in self.parts(place, ty).into_iter().zip(0..) {
            let value = self.builder.extract(value, index);
            self.store(part, value);
        }
    }

    fn with(&mut self, left: Value, op: Binary, right: u32) -> Value {
        let right = Number::from_bits(Scalar::U32, right.into());
        match self.builder.defs.as_number(left).and_then(|left| left.binary(op, right)) {
            Some(folded) => self.builder.defs.number(folded),
            None if op == Binary::Add && right.bits == 0 => left,
            None => {
                let right = self.builder.defs.number(right);
                self.builder.binary(op, left, right)
            }
        }
    }

    /// The address of the word that holds a byte, and how many bits into it that byte is.
    fn word_and_shift(&mut self, offset: u32) -> (Value, Value) {
        let address = self.with(self.start, Binary::Add, offset);
        let byte = self.with(address, Binary::And, 3);
        (self.with(address, Binary::And, !3), self.with(byte, Binary::ShiftLeft, 3))
    }

    /// Anything but a scalar is a device pointer.
    fn scalar(&self, ty: TypeId) -> Scalar {
        self.builder.defs.types.scalar_of(ty).unwrap_or(Scalar::U64)
    }

    fn load_word(&mut self, address: Value) -> Value {
        self.builder.value(Op::Buffer(BufferOp::LoadBytes), &[self.buffer, address], TypeId::U32)
    }

    fn load_scalar(&mut self, ty: TypeId, offset: u32) -> Value {
        let scalar = self.scalar(ty);
        let bits = if scalar.bits() < 32 {
            let (address, shift) = self.word_and_shift(offset);
            let word = self.load_word(address);
            let low = self.builder.binary(Binary::ShiftRight, word, shift);
            self.builder.convert(low, Scalar::integer(scalar.bits(), false))
        } else {
            let words = (offset..offset + scalar.bits() / 8).step_by(4).map(|offset| {
                let address = self.with(self.start, Binary::Add, offset);
                self.load_word(address)
            });
            let words: Args = words.collect();
            let pair = self.builder.defs.types.vector(Scalar::U32, words.len() as u8);
            if words.len() == 1 { words[0] } else { self.builder.value(Op::Construct, &words, pair) }
        };
        if scalar == Scalar::Bool { self.builder.convert(bits, scalar) } else { self.builder.bitcast(bits, ty) }
    }

    fn store_scalar(&mut self, value: Value, offset: u32) {
        let scalar = self.scalar(self.builder.type_of(value));
        if scalar.bits() < 32 {
            return self.store_part_of_word(value, scalar.bits(), offset);
        }
        let count = scalar.bits() / 32;
        let ty = self.builder.defs.types.vector(Scalar::U32, count as u8);
        let words = if scalar == Scalar::Bool {
            self.builder.convert(value, Scalar::U32)
        } else {
            self.builder.bitcast(value, ty)
        };
        for index in 0..count {
            let word = if count == 1 { words } else { self.builder.extract(words, index) };
            let address = self.with(self.start, Binary::Add, offset + 4 * index);
            self.builder.effect(Op::Buffer(BufferOp::StoreBytes), &[self.buffer, address, word]);
        }
    }

    /// Other invocations may be storing the rest of the word.
    fn store_part_of_word(&mut self, value: Value, bits: u32, offset: u32) {
        let (address, shift) = self.word_and_shift(offset);
        let builder = &mut *self.builder;
        let unsigned = builder.bitcast(value, TypeId::scalar(Scalar::integer(bits, false)));
        let (low, ones) = (builder.convert(unsigned, Scalar::U32), builder.defs.int(Scalar::U32, (1 << bits) - 1));
        let (placed, mask) =
            (builder.binary(Binary::ShiftLeft, low, shift), builder.binary(Binary::ShiftLeft, ones, shift));
        let others = builder.value(Op::Unary(Unary::Not), &[mask], TypeId::U32);
        let ty = builder.defs.types.pointer(Space::Storage, TypeId::U32);
        let word = builder.value(Op::Buffer(BufferOp::BytePointer), &[self.buffer, address], ty);
        builder.value(Op::Atomic(AtomicOp::And), &[word, others], TypeId::U32);
        builder.value(Op::Atomic(AtomicOp::Or), &[word, placed], TypeId::U32);
    }
}
