//! Values as 32-bit words, in natural layout: for `bit_cast`, `reinterpret` and what interface values hold. Unlike a
//! buffer's layout, this one is the same on every target, and no declared offset changes it.

use super::packing::Rules;
use super::{Binary, Builder, Definitions, Length, Number, Scalar, Type, TypeId, Value};
use crate::target::MatrixOrder;

/// Each scalar costs a few instructions, so larger types are refused.
const MAX_BYTES: u32 = 1 << 16;

const U64: TypeId = TypeId::scalar(Scalar::U64);

/// Where each scalar and pointer of a type lies, in order.
pub struct Leaves {
    offsets: Vec<u32>,
    pub bytes: u32,
}

impl Definitions {
    /// `None` for a type that is not plain data of a known and modest size. With an `order`, every matrix has that one
    /// whatever its type says.
    pub fn leaves(&self, ty: TypeId, order: Option<MatrixOrder>) -> Option<Leaves> {
        self.count_parts(ty, 1, &mut { 2 * MAX_BYTES })?;
        let bytes = Some(Rules::WORDS.footprint(self, ty).size).filter(|&bytes| bytes <= MAX_BYTES)?;
        let mut offsets = Vec::new();
        self.add_leaves(ty, 0, order, &mut offsets);
        Some(Leaves { offsets, bytes })
    }

    /// Takes the parts of so many values out of `allowed`. Empty structs count too, as they have no bytes to limit
    /// them.
    fn count_parts(&self, ty: TypeId, values: u32, allowed: &mut u32) -> Option<()> {
        let is_spelling = |decoration: &_| matches!(decoration, super::Decoration::Spelling(..));
        *allowed = allowed.checked_sub(values)?;
        match self.types[ty] {
            Type::Scalar(_) | Type::Vector(..) | Type::Matrix { .. } | Type::Pointer(..) => Some(()),
            Type::Array(element, Length::Fixed(count)) => {
                self.count_parts(element, values.checked_mul(count.max(1))?, allowed)
            }
            Type::Struct(id) if self.types.structs[id].decorations.iter().any(is_spelling) => None,
            Type::Struct(id) => {
                self.types.structs[id].fields.iter().try_for_each(|field| self.count_parts(field.ty, values, allowed))
            }
            Type::Void | Type::String | Type::Resource(_) | Type::Array(..) => None,
        }
    }

    fn add_leaves(&self, ty: TypeId, start: u32, forced: Option<MatrixOrder>, offsets: &mut Vec<u32>) {
        let (defs, rules) = (self, Rules::WORDS);
        match defs.types[ty] {
            Type::Vector(scalar, count) => {
                offsets.extend((0..count.into()).map(|at: u32| start + at * rules.scalar_size(scalar)))
            }
            Type::Matrix { scalar, rows, columns, order } => {
                let (down, across) = rules.cell_steps(scalar, rows, columns, forced.unwrap_or(order));
                let row = |row: u32| (0..columns.into()).map(move |column: u32| start + row * down + column * across);
                offsets.extend((0..rows.into()).flat_map(row));
            }
            Type::Array(element, _) => {
                let stride = rules.array_stride(defs, element);
                for index in 0..defs.types.part_count(ty).unwrap_or(0) {
                    self.add_leaves(element, start + index * stride, forced, offsets);
                }
            }
            Type::Struct(id) => {
                for (field, offset) in defs.types.structs[id].fields.iter().zip(rules.field_offsets(defs, id)) {
                    self.add_leaves(field.ty, start + offset, forced, offsets);
                }
            }
            _ => offsets.push(start),
        }
    }
}

impl Builder<'_> {
    pub fn pack(&mut self, value: Value, leaves: &Leaves) -> Vec<Value> {
        let mut words = vec![None; leaves.bytes.div_ceil(4) as usize];
        self.pack_into(value, &mut leaves.offsets.iter(), &mut words);
        words.into_iter().map(|word| word.unwrap_or_else(|| self.defs.int(Scalar::U32, 0))).collect()
    }

    fn pack_into(&mut self, value: Value, offsets: &mut std::slice::Iter<u32>, words: &mut [Option<Value>]) {
        let scalar = match self.defs.types[self.type_of(value)] {
            Type::Scalar(scalar) => scalar,
            Type::Pointer(..) => Scalar::U64,
            _ => return self.components(value).into_iter().for_each(|part| self.pack_into(part, offsets, words)),
        };
        let offset = offsets.next().copied().unwrap_or(0);
        let word = offset as usize / 4;
        let bits = self.with_bits_of(value, TypeId::scalar(Scalar::integer(scalar.bits(), false)));
        if scalar.bits() == 64 {
            let pair = self.defs.types.vector(Scalar::U32, 2);
            let pair = self.bitcast(bits, pair);
            let halves = self.components(pair);
            return words[word..word + 2].iter_mut().zip(halves).for_each(|(word, half)| *word = Some(half));
        }
        let (wide, shift) = (self.convert(bits, Scalar::U32), self.defs.int(Scalar::U32, (offset % 4 * 8).into()));
        let placed = self.combine_words(Binary::ShiftLeft, wide, shift);
        words[word] = Some(words[word].map_or(placed, |others| self.combine_words(Binary::Or, others, placed)));
    }

    /// `word` gives each word that is needed.
    pub fn unpack(&mut self, ty: TypeId, leaves: &Leaves, word: &mut dyn FnMut(&mut Self, u32) -> Value) -> Value {
        self.unpack_from(ty, &mut leaves.offsets.iter(), word)
    }

    fn unpack_from(
        &mut self,
        ty: TypeId,
        offsets: &mut std::slice::Iter<u32>,
        word: &mut dyn FnMut(&mut Self, u32) -> Value,
    ) -> Value {
        if let Some(count) = self.defs.types.part_count(ty) {
            let mut part = |index| {
                let part = self.defs.types.part(ty, index);
                self.unpack_from(part, offsets, word)
            };
            let parts: Vec<_> = (0..count).map(&mut part).collect();
            return self.composite(&parts, ty);
        }
        let (offset, scalar) =
            (offsets.next().copied().unwrap_or(0), self.defs.types.scalar_of(ty).unwrap_or(Scalar::U64));
        let low = word(self, offset / 4);
        let bits = if scalar.bits() == 64 {
            let (high, pair) = (word(self, offset / 4 + 1), self.defs.types.vector(Scalar::U32, 2));
            let pair = self.composite(&[low, high], pair);
            self.bitcast(pair, if scalar.is_float() { ty } else { U64 })
        } else {
            let shift = self.defs.int(Scalar::U32, (offset % 4 * 8).into());
            let moved = self.combine_words(Binary::ShiftRight, low, shift);
            self.convert(moved, Scalar::integer(scalar.bits(), false))
        };
        self.with_bits_of(bits, ty)
    }

    /// A shift or an `Or`, worked out here where it can be, so that the words of a constant are constants.
    fn combine_words(&mut self, op: Binary, left: Value, right: Value) -> Value {
        match (self.defs.as_number(left), self.defs.as_number(right)) {
            (_, Some(Number { bits: 0, .. })) => left,
            (Some(a), Some(b)) => self.defs.number(a.binary(op, b).unwrap_or(a)),
            _ => self.binary(op, left, right),
        }
    }

    /// Between two scalars or pointers of one width. A `bool` is 0 or 1.
    fn with_bits_of(&mut self, value: Value, ty: TypeId) -> Value {
        match (self.defs.types[self.type_of(value)], self.defs.types[ty]) {
            (Type::Scalar(from), Type::Scalar(to)) if !from.is_float() && !to.is_float() => self.convert(value, to),
            _ => self.folded_bitcast(value, ty),
        }
    }

    fn folded_bitcast(&mut self, value: Value, ty: TypeId) -> Value {
        match (self.defs.as_number(value), self.defs.types[ty]) {
            (Some(number), Type::Scalar(scalar)) => self.defs.number(Number::from_bits(scalar, number.bits)),
            _ => self.bitcast(value, ty),
        }
    }

    /// The bytes of `value` as a `to`, or why they cannot be. Without `needs_same_size`, missing bytes are zero and
    /// extra ones are dropped.
    pub fn recast(&mut self, value: Value, to: TypeId, needs_same_size: bool) -> Result<Value, String> {
        let from = self.type_of(value);
        // As in slangc, `reinterpret` follows the matrix order and `bit_cast` does not.
        let order = needs_same_size.then_some(MatrixOrder::RowMajor);
        let (Some(source), Some(target)) = (self.defs.leaves(from, order), self.defs.leaves(to, order)) else {
            return Err(format!("only plain data of up to {MAX_BYTES} bytes can be read as another type"));
        };
        let padded =
            |leaves: &Leaves, ty| leaves.bytes.next_multiple_of(Rules::WORDS.footprint(self.defs, ty).alignment);
        if needs_same_size && source.bytes != target.bytes && padded(&source, from) != padded(&target, to) {
            let (from, to) = (source.bytes, target.bytes);
            return Err(format!("`bit_cast` needs two types of one size, not {from} and {to} bytes"));
        }
        let is_direct = |ty| match self.defs.types[ty] {
            Type::Scalar(scalar) | Type::Vector(scalar, _) => scalar != Scalar::Bool,
            _ => false,
        };
        if source.bytes == target.bytes && is_direct(from) && is_direct(to) {
            return Ok(self.folded_bitcast(value, to));
        }
        let words = self.pack(value, &source);
        Ok(self.unpack(to, &target, &mut |builder, index| {
            words.get(index as usize).copied().unwrap_or_else(|| builder.defs.int(Scalar::U32, 0))
        }))
    }
}
