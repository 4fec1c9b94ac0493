//! What implicit conversions cost. Overload resolution prefers the candidate whose conversions cost least in sum.
//!
//! The order is slangc's. Where slangc calls two overloads ambiguous, the nearer type wins here, by amounts so small
//! that they decide nothing else.

use crate::ir::{Number, Scalar};

/// The least difference that slangc sees.
const UNIT: u32 = 1 << 8;

pub const RESHAPE: u32 = UNIT;
pub const SPLAT: u32 = 2 * UNIT;
pub const SPLAT_MATRIX: u32 = 10 * UNIT;
pub const CONTENTS: u32 = 10 * UNIT;
pub const ANY_TYPE: u32 = 20 * UNIT;
pub const UPCAST: u32 = 21 * UNIT;
const LITERAL: u32 = 23 * UNIT;
const LITERAL_TO_UNSIGNED: u32 = 32 * UNIT;
pub const ERASE: u32 = 50 * UNIT;
const LITERAL_TO_SIGNED: u32 = 81 * UNIT;
const BOOL_TO_INT: u32 = 120 * UNIT;
pub const WIDEN: u32 = 150 * UNIT;
const WIDEN_TO_SIGNED: u32 = 200 * UNIT;
const TO_UNSIGNED: u32 = 250 * UNIT;
const TO_SIGNED: u32 = 300 * UNIT;
pub const TO_FLOAT: u32 = 400 * UNIT;
const TO_HALF: u32 = 500 * UNIT;
pub const USER: u32 = 500 * UNIT;
/// From here on a conversion may lose information, and gets a warning.
pub const NARROW: u32 = 900 * UNIT;

/// How many times the width doubles or halves.
fn steps(from: Scalar, to: Scalar) -> u32 {
    to.bits().ilog2().abs_diff(from.bits().ilog2())
}

/// Between two different types. They can have one scalar, as HLSL's `min16float` and `float` do.
pub fn of_scalar(from: Scalar, to: Scalar) -> u32 {
    let steps = steps(from, to);
    match () {
        _ if from == to => 1,
        _ if to == Scalar::Bool => NARROW,
        _ if from == Scalar::Bool && to == Scalar::I32 => BOOL_TO_INT,
        _ if from == Scalar::Bool && to.is_unsigned() => TO_UNSIGNED + steps,
        _ if from == Scalar::Bool && to.is_signed() => TO_SIGNED + steps,
        _ if from.is_float() && to.is_float() && to.bits() > from.bits() => WIDEN + steps,
        _ if from.is_float() => NARROW + if to.is_float() { 1 } else { 10 } + steps + u32::from(to.is_unsigned()),
        _ if to == Scalar::F16 && from != Scalar::Bool => TO_HALF,
        _ if to.is_float() => TO_FLOAT + steps_from_float(to),
        _ if to.bits() < from.bits() => NARROW + 1 + steps + u32::from(from.is_signed() != to.is_signed()),
        _ if from.is_signed() == to.is_signed() => WIDEN + steps,
        _ if to.is_unsigned() => TO_UNSIGNED + steps,
        _ if to.bits() > from.bits() => WIDEN_TO_SIGNED + steps,
        _ => TO_SIGNED,
    }
}

fn steps_from_float(to: Scalar) -> u32 {
    u32::from(to != Scalar::F32) + u32::from(to == Scalar::F16)
}

/// For an integer literal whose bits fit the integer type `to`.
pub fn of_literal(literal: Number, to: Scalar) -> Option<u32> {
    let from = literal.scalar;
    let range = -(1_i128 << (to.bits() - 1))..1 << to.bits();
    let sign = match (from.is_signed(), to.is_signed()) {
        (true, false) => LITERAL_TO_UNSIGNED,
        (false, true) => LITERAL_TO_SIGNED,
        _ => LITERAL,
    };
    let changes = literal.convert(to).to_int() != literal.to_int();
    let nearness = 8 * u32::from(changes) + 2 * steps(from, to) + u32::from(to.bits() < from.bits());
    (from.is_integer() && to.is_integer() && range.contains(&literal.to_int())).then_some(sign + nearness)
}

/// For a scalar that fills a matrix of another scalar. slangc has only a few such conversions at a fair price.
pub fn of_filling_matrix(from: Scalar, to: Scalar) -> u32 {
    match from {
        Scalar::F32 if to.is_float() => SPLAT_MATRIX + steps_from_float(to),
        Scalar::I32 if to.is_float() => TO_FLOAT + SPLAT_MATRIX + steps_from_float(to),
        _ => NARROW + SPLAT_MATRIX + of_scalar(from, to) / UNIT / 8,
    }
}
