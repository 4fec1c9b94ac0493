//! Values as 32-bit words, in natural layout: for `bit_cast`, `reinterpret` and what interface values hold. Unlike a
//! buffer's layout, this one is the same on every target, and no declared offset changes it.

use super::Lowerer;
use crate::ir::packing::Rules;
use crate::ir::{Binary, Length, Number, Scalar, Type, TypeId, Value};
use crate::target::MatrixOrder;

/// Each scalar costs a few instructions, so larger types are refused.
const MAX_BYTES: u32 = 1 << 16;

const U64: TypeId = TypeId::scalar(Scalar::U64);

/// Where each scalar and pointer of a type lies, in order.
pub struct Leaves {
    offsets: Vec<u32>,
    pub bytes: u32,
}

impl Lowerer<'_, '_> {
    /// `None` for a type that is not plain data of a known and modest size.
    pub(super) fn leaves(&mut self, ty: TypeId) -> Option<Leaves> {
        self.leaves_in(ty, None)
    }

    /// With an `order`, every matrix has that one whatever its type says.
    fn leaves_in(&mut self, ty: TypeId, order: Option<MatrixOrder>) -> Option<Leaves> {
        let is_opaque = |part: &Type| {
            matches!(
                part,
                Type::Void
                    | Type::String
                    | Type::Resource(_)
                    | Type::Array(_, Length::Specialized(_) | Length::Unbounded)
            )
        };
        let bytes = Rules::WORDS.footprint(&self.module.defs, ty).size;
        if bytes > MAX_BYTES
            || self.scalar_count(ty) > MAX_BYTES.into()
            || self.module.defs.types.contains(ty, &is_opaque)
        {
            return None;
        }
        let mut offsets = Vec::new();
        self.add_leaves(ty, 0, order, &mut offsets);
        Some(Leaves { offsets, bytes })
    }

    fn add_leaves(&self, ty: TypeId, start: u32, forced: Option<MatrixOrder>, offsets: &mut Vec<u32>) {
        let (defs, rules) = (&self.module.defs, Rules::WORDS);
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

    pub(super) fn pack(&mut self, value: Value, leaves: &Leaves) -> Vec<Value> {
        let mut words = vec![None; leaves.bytes.div_ceil(4) as usize];
        self.pack_into(value, &mut leaves.offsets.iter(), &mut words);
        words.into_iter().map(|word| word.unwrap_or_else(|| self.module.defs.int(Scalar::U32, 0))).collect()
    }

    fn pack_into(&mut self, value: Value, offsets: &mut std::slice::Iter<u32>, words: &mut [Option<Value>]) {
        let scalar = match self.kind_of(value) {
            Type::Scalar(scalar) => scalar,
            Type::Pointer(..) => Scalar::U64,
            _ => return self.parts(value).into_iter().for_each(|part| self.pack_into(part, offsets, words)),
        };
        let offset = offsets.next().copied().unwrap_or(0);
        let (word, unsigned) = (offset as usize / 4, TypeId::scalar(Scalar::integer(scalar.bits(), false)));
        let bits = if scalar.is_float() { self.same_bits(value, unsigned) } else { self.convert(value, unsigned) };
        if unsigned == U64 {
            let pair = self.module.defs.types.vector(Scalar::U32, 2);
            let pair = self.build().bitcast(bits, pair);
            return words[word..word + 2].iter_mut().zip(self.parts(pair)).for_each(|(word, half)| *word = Some(half));
        }
        let wide = self.convert(bits, TypeId::U32);
        let placed = self.shifted(Binary::ShiftLeft, wide, offset % 4 * 8);
        words[word] = Some(words[word].map_or(placed, |others| self.binary(Binary::Or, others, placed)));
    }

    /// `word` gives each word that is needed.
    pub(super) fn unpack(
        &mut self,
        ty: TypeId,
        leaves: &Leaves,
        word: &mut dyn FnMut(&mut Self, u32) -> Value,
    ) -> Value {
        self.unpack_from(ty, &mut leaves.offsets.iter(), word)
    }

    fn unpack_from(
        &mut self,
        ty: TypeId,
        offsets: &mut std::slice::Iter<u32>,
        word: &mut dyn FnMut(&mut Self, u32) -> Value,
    ) -> Value {
        if let Some(count) = self.module.defs.types.part_count(ty) {
            let mut part = |index| {
                let part = self.module.defs.types.part(ty, index);
                self.unpack_from(part, offsets, word)
            };
            let parts: Vec<_> = (0..count).map(&mut part).collect();
            return self.construct(&parts, ty);
        }
        let (offset, scalar) =
            (offsets.next().copied().unwrap_or(0), self.module.defs.types.scalar_of(ty).unwrap_or(Scalar::U64));
        let low = word(self, offset / 4);
        let bits = if scalar.bits() == 64 {
            let (high, pair) = (word(self, offset / 4 + 1), self.module.defs.types.vector(Scalar::U32, 2));
            let pair = self.construct(&[low, high], pair);
            self.build().bitcast(pair, if scalar.is_float() { ty } else { U64 })
        } else {
            let moved = self.shifted(Binary::ShiftRight, low, offset % 4 * 8);
            self.convert(moved, TypeId::scalar(Scalar::integer(scalar.bits(), false)))
        };
        if scalar.is_float() { self.same_bits(bits, ty) } else { self.convert(bits, ty) }
    }

    /// Between two scalars of one width.
    fn same_bits(&mut self, value: Value, ty: TypeId) -> Value {
        match (self.module.defs.as_number(value), self.module.defs.types[ty]) {
            (Some(number), Type::Scalar(scalar)) => self.module.defs.number(Number::from_bits(scalar, number.bits)),
            _ => self.build().bitcast(value, ty),
        }
    }

    /// Without `needs_same_size`, missing bytes are zero and extra ones dropped.
    pub(super) fn bit_cast(&mut self, value: Value, to: TypeId, needs_same_size: bool) -> Value {
        let from = self.type_of(value);
        if from == to {
            return value;
        }
        // As in slangc, `reinterpret` follows the matrix order and `bit_cast` does not.
        let order = needs_same_size.then_some(MatrixOrder::RowMajor);
        let (Some(source), Some(target)) = (self.leaves_in(from, order), self.leaves_in(to, order)) else {
            return self.fail(to, format!("only plain data of up to {MAX_BYTES} bytes can be read as another type"));
        };
        let padded = |lowerer: &Self, leaves: &Leaves, ty| {
            leaves.bytes.next_multiple_of(Rules::WORDS.footprint(&lowerer.module.defs, ty).alignment)
        };
        if needs_same_size && source.bytes != target.bytes && padded(self, &source, from) != padded(self, &target, to) {
            return self.fail(
                to,
                format!("`bit_cast` needs two types of one size, not {} and {} bytes", source.bytes, target.bytes),
            );
        }
        let is_direct = |ty| match self.module.defs.types[ty] {
            Type::Scalar(scalar) | Type::Vector(scalar, _) => scalar != Scalar::Bool,
            _ => false,
        };
        if source.bytes == target.bytes && is_direct(from) && is_direct(to) {
            return self.same_bits(value, to);
        }
        let words = self.pack(value, &source);
        self.unpack(to, &target, &mut |lowerer, index| {
            words.get(index as usize).copied().unwrap_or_else(|| lowerer.module.defs.int(Scalar::U32, 0))
        })
    }
}
