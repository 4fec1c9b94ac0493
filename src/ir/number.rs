//! Scalar arithmetic as the GPU does it, shared by the checker's constant evaluation and the folding pass.

use std::cmp::Ordering;

use half::f16;

use super::{Binary, Compare, Scalar, Unary};

/// The bits of a scalar at its own width, zero-extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    pub scalar: Scalar,
    pub bits: u64,
}

/// The `half` crate rounds by way of `f32`, which can make a tie of a value that is not one. An inexact step that
/// ends on an odd bit cannot.
fn nearest_half(value: f64) -> f16 {
    let single = value as f32;
    let mut bits = single.to_bits();
    if single.is_finite() && f64::from(single) != value && bits & 1 == 0 {
        bits = if f64::from(single).abs() > value.abs() { bits - 1 } else { bits + 1 };
    }
    f16::from_f32(f32::from_bits(bits))
}

impl Number {
    pub fn from_bits(scalar: Scalar, bits: u64) -> Number {
        let bits =
            if scalar == Scalar::Bool { u64::from(bits != 0) } else { bits & (u64::MAX >> (64 - scalar.bits())) };
        Number { scalar, bits }
    }

    pub fn from_bool(value: bool) -> Number {
        Number { scalar: Scalar::Bool, bits: value.into() }
    }

    /// Wraps to an integer type and rounds to a float type.
    pub fn from_int(scalar: Scalar, value: i128) -> Number {
        match scalar {
            Scalar::F32 => Number { scalar, bits: (value as f32).to_bits().into() },
            Scalar::F16 | Scalar::F64 => Number::from_float(scalar, value as f64),
            _ => Number::from_bits(scalar, value as u64),
        }
    }

    /// Rounds to a float type and truncates to an integer type.
    pub fn from_float(scalar: Scalar, value: f64) -> Number {
        match scalar {
            Scalar::Bool => Number::from_bool(value != 0.0),
            Scalar::F16 => Number { scalar, bits: nearest_half(value).to_bits().into() },
            Scalar::F32 => Number { scalar, bits: (value as f32).to_bits().into() },
            Scalar::F64 => Number { scalar, bits: value.to_bits() },
            _ => Number::from_bits(scalar, value as i128 as u64),
        }
    }

    pub fn to_int(self) -> i128 {
        let spare = 64 - self.scalar.bits();
        if self.scalar.is_float() {
            self.to_float() as i128
        } else if self.scalar.is_signed() {
            (((self.bits << spare) as i64) >> spare).into()
        } else {
            self.bits.into()
        }
    }

    pub fn to_float(self) -> f64 {
        match self.scalar {
            Scalar::F16 => f16::from_bits(self.bits as u16).to_f64(),
            Scalar::F32 => f32::from_bits(self.bits as u32).into(),
            Scalar::F64 => f64::from_bits(self.bits),
            _ => self.to_int() as f64,
        }
    }

    pub fn is_true(self) -> bool {
        self.convert(Scalar::Bool).bits != 0
    }

    pub fn convert(self, to: Scalar) -> Number {
        if to == self.scalar {
            self
        } else if self.scalar.is_float() {
            Number::from_float(to, self.to_float())
        } else {
            Number::from_int(to, self.to_int())
        }
    }

    pub fn unary(self, op: Unary) -> Number {
        match op {
            Unary::Negate if self.scalar.is_float() => {
                Number { bits: self.bits ^ (1 << (self.scalar.bits() - 1)), ..self }
            }
            Unary::Negate => Number::from_bits(self.scalar, self.bits.wrapping_neg()),
            Unary::Not if self.scalar == Scalar::Bool => Number::from_bool(self.bits == 0),
            Unary::Not => Number::from_bits(self.scalar, !self.bits),
        }
    }

    /// `None` where the result is undefined: an integer divided by zero, a bit operation on floats.
    pub fn binary(self, op: Binary, right: Number) -> Option<Number> {
        if self.scalar.is_float() {
            // A double has over twice the digits of the narrower types, so rounding twice is rounding once.
            let (a, b) = (self.to_float(), right.to_float());
            let value = match op {
                Binary::Add => a + b,
                Binary::Subtract => a - b,
                Binary::Multiply => a * b,
                Binary::Divide => a / b,
                Binary::Remainder => a % b,
                Binary::And | Binary::Or | Binary::Xor | Binary::ShiftLeft | Binary::ShiftRight => return None,
            };
            return Some(Number::from_float(self.scalar, value));
        }
        let (a, b) = (self.to_int(), right.to_int());
        let shift = b as u32 & (self.scalar.bits() - 1);
        let value = match op {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a.wrapping_mul(b),
            Binary::Divide => a.checked_div(b)?,
            Binary::Remainder => a.checked_rem(b)?,
            Binary::And => a & b,
            Binary::Or => a | b,
            Binary::Xor => a ^ b,
            Binary::ShiftLeft => a << shift,
            Binary::ShiftRight => a >> shift,
        };
        Some(Number::from_int(self.scalar, value))
    }

    pub fn compare(self, op: Compare, right: Number) -> bool {
        let order = if self.scalar.is_float() {
            self.to_float().partial_cmp(&right.to_float())
        } else {
            Some(self.to_int().cmp(&right.to_int()))
        };
        match op {
            Compare::Equal => order == Some(Ordering::Equal),
            Compare::NotEqual => order != Some(Ordering::Equal),
            Compare::Less => order == Some(Ordering::Less),
            Compare::LessEqual => order.is_some_and(Ordering::is_le),
            Compare::Greater => order == Some(Ordering::Greater),
            Compare::GreaterEqual => order.is_some_and(Ordering::is_ge),
        }
    }
}
