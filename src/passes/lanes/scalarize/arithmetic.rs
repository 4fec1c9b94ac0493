//! Operators and conversions on leaves. Each takes the scalar type that the shader declared for them.

use super::super::routines::Routine;
use super::Scalarizer;
use super::values::Flat;
use super::values::Leaves;
use super::values::carrier;
use crate::ir::{Binary, Compare, Inst, Math, Number, Op, Scalar, TypeId, Value};

impl Scalarizer<'_, '_> {
    /// Of a scalar, vector or matrix of the source; a device pointer counts as its address.
    pub fn scalar_of(&self, value: Value) -> Scalar {
        self.out.defs.types.scalar_of(self.type_of(value)).unwrap_or(Scalar::U64)
    }

    pub fn componentwise(&mut self, inst: &Inst, ty: TypeId) -> Leaves {
        let scalar = self.scalar_of(inst.args[0]);
        let (left, right) = (self.leaves(inst.args[0]), self.leaves(inst.args[inst.args.len() - 1]));
        let apply = |(a, b): (Value, Value)| {
            let leaf_type = self.out.type_of(a);
            match inst.op {
                Op::Binary(op) => self.binary(op, a, b, scalar),
                Op::Compare(op) => self.compare(op, a, b, scalar),
                Op::Convert => self.convert(a, scalar, self.out.defs.types.scalar_of(ty).unwrap_or(scalar)),
                ref unary => {
                    let result = self.out.value(unary.clone(), &[a], leaf_type);
                    if scalar.is_float() { result } else { self.normalized(result, scalar) }
                }
            }
        };
        left.into_iter().zip(right).map(apply).collect()
    }

    /// C++ compilers fuse a product into a sum unless they are kept from it.
    pub fn product(&mut self, a: Value, b: Value) -> Value {
        let (product, ty) = (self.out.binary(Binary::Multiply, a, b), self.out.type_of(a));
        let stays_apart = self.shader.is_precise && self.out.scalar_of(a).is_float();
        if stays_apart { self.out.call(Routine::Precise, &[product], ty) } else { product }
    }

    /// A carrier brought back to the values that `scalar` has.
    pub fn normalized(&mut self, leaf: Value, scalar: Scalar) -> Value {
        match scalar {
            Scalar::F16 => {
                let bits = self.bits_of(leaf, scalar);
                self.of_bits(bits, scalar)
            }
            Scalar::U8 | Scalar::U16 => self.out.with(Binary::And, leaf, (1 << scalar.bits()) - 1),
            Scalar::I8 | Scalar::I16 => {
                let raised = self.out.with(Binary::ShiftLeft, leaf, 32 - scalar.bits());
                let signed = self.signed(raised, scalar);
                let extended = self.out.with(Binary::ShiftRight, signed, 32 - scalar.bits());
                self.out.convert(extended, Scalar::U32)
            }
            _ => leaf,
        }
    }

    /// In a signed type if `scalar` is one, for the few operations that care.
    pub fn signed(&mut self, leaf: Value, scalar: Scalar) -> Value {
        if !scalar.is_signed() {
            return leaf;
        }
        let wanted = Scalar::integer(scalar.bits().max(32), true);
        match self.out.function.definition(leaf).map(|inst| (&inst.op, &inst.args[..])) {
            Some((Op::Convert, &[before]))
                if self.out.scalar_of(before) == wanted && self.out.scalar_of(leaf) == carrier(wanted) =>
            {
                before
            }
            _ => self.out.convert(leaf, wanted),
        }
    }

    pub fn binary(&mut self, op: Binary, a: Value, mut b: Value, scalar: Scalar) -> Value {
        if matches!(op, Binary::ShiftLeft | Binary::ShiftRight) && scalar.bits() < 32 {
            b = self.out.with(Binary::And, b, scalar.bits() - 1);
        }
        let result = match op {
            Binary::And | Binary::Or | Binary::Xor => return self.out.binary(op, a, b),
            Binary::Remainder if scalar.is_float() => {
                let quotient = self.out.binary(Binary::Divide, a, b);
                let whole = self.out.math(Math::Trunc, &[quotient]);
                // Fused with the subtraction, the product could overshoot and give the wrong sign.
                let (multiple, ty) = (self.out.binary(Binary::Multiply, whole, b), self.out.type_of(a));
                let multiple = self.out.call(Routine::Precise, &[multiple], ty);
                self.out.binary(Binary::Subtract, a, multiple)
            }
            Binary::Multiply => self.product(a, b),
            Binary::Divide | Binary::Remainder | Binary::ShiftRight => {
                let (a, b) = (self.signed(a, scalar), self.signed(b, scalar));
                let result = self.out.binary(op, a, b);
                self.out.convert(result, carrier(scalar))
            }
            _ => self.out.binary(op, a, b),
        };
        self.normalized(result, scalar)
    }

    pub fn compare(&mut self, op: Compare, a: Value, b: Value, scalar: Scalar) -> Value {
        if matches!(op, Compare::Equal | Compare::NotEqual) {
            return self.out.compare(op, a, b);
        }
        let (a, b) = (self.signed(a, scalar), self.signed(b, scalar));
        self.out.compare(op, a, b)
    }

    pub fn convert(&mut self, leaf: Value, from: Scalar, to: Scalar) -> Value {
        if from == to {
            leaf
        } else if to == Scalar::Bool {
            self.out.compare_with(Compare::NotEqual, leaf, 0)
        } else if from == Scalar::Bool {
            let [one, zero] = [1, 0].map(|number| self.out.defs.int(carrier(to), number));
            self.out.select(leaf, one, zero)
        } else {
            let mut value =
                if to.is_float() || to.bits() > from.bits().max(32) { self.signed(leaf, from) } else { leaf };
            if from.is_float() && to.is_signed() {
                value = self.signed(value, to);
            }
            if from.is_float() && to.is_integer() && to.bits() < 32 {
                value = self.out.convert(value, Scalar::integer(32, to.is_signed()));
                value = self.saturated(value, to);
            }
            let converted = self.out.convert(value, carrier(to));
            self.normalized(converted, to)
        }
    }

    /// A 32-bit integer brought within the range of a narrow one with the same signedness.
    pub fn saturated(&mut self, value: Value, narrow: Scalar) -> Value {
        let greatest = (1 << (narrow.bits() - u32::from(narrow.is_signed()))) - 1;
        let least = if narrow.is_signed() { -greatest - 1 } else { 0 };
        [(Math::Min, greatest), (Math::Max, least)].into_iter().fold(value, |value, (bound, limit)| {
            let limit = self.out.like(value, Number::from_int(Scalar::I32, limit));
            self.out.math(bound, &[value, limit])
        })
    }

    /// Zero-extended, in a `u32` or a `u64`.
    pub fn bits_of(&mut self, leaf: Value, scalar: Scalar) -> Value {
        match scalar {
            Scalar::F16 => self.out.value(Op::Math(Math::FloatToHalf), &[leaf], TypeId::U32),
            Scalar::F32 | Scalar::F64 => self.out.bitcast(leaf, TypeId::scalar(Scalar::integer(scalar.bits(), false))),
            _ => self.normalized(leaf, Scalar::integer(scalar.bits(), false)),
        }
    }

    /// From the low bits of a `u32` or a `u64`.
    pub fn of_bits(&mut self, bits: Value, scalar: Scalar) -> Value {
        let bits = self.out.convert(bits, Scalar::integer(scalar.bits().max(32), false));
        match scalar {
            Scalar::F16 => self.out.value(Op::Math(Math::HalfToFloat), &[bits], TypeId::F32),
            Scalar::F32 | Scalar::F64 => self.out.bitcast(bits, TypeId::scalar(scalar)),
            _ => self.normalized(bits, scalar),
        }
    }

    pub fn bitcast(&mut self, value: Value, ty: TypeId) -> Flat {
        let (from, to) = (self.scalar_of(value), self.out.defs.types.scalar_of(ty).unwrap_or(Scalar::U64));
        let pieces: Leaves = self.leaves(value).into_iter().map(|leaf| self.bits_of(leaf, from)).collect();
        let mut leaves = Leaves::new();
        for group in pieces.chunks((to.bits() / from.bits()).max(1) as usize) {
            let wide = Scalar::integer(to.bits().max(from.bits()).max(32), false);
            let mut whole = self.out.defs.int(wide, 0);
            for (index, &piece) in (0..).zip(group) {
                let piece = self.out.convert(piece, wide);
                let placed = self.out.with(Binary::ShiftLeft, piece, index * from.bits());
                whole = self.out.binary(Binary::Or, whole, placed);
            }
            for index in 0..(from.bits() / to.bits()).max(1) {
                let bits = self.out.with(Binary::ShiftRight, whole, index * to.bits());
                leaves.push(self.of_bits(bits, to));
            }
        }
        leaves.into()
    }
}
