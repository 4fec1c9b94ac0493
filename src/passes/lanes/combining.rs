//! How the wave operations that reduce or scan combine their lanes.

use crate::ir::{Binary, Math, Number, Op, Scalar, WaveOp};

pub fn combination(op: WaveOp) -> Op {
    match op {
        WaveOp::Product | WaveOp::PrefixProduct => Op::Binary(Binary::Multiply),
        WaveOp::Min | WaveOp::PrefixMin => Op::Math(Math::Min),
        WaveOp::Max | WaveOp::PrefixMax => Op::Math(Math::Max),
        WaveOp::And | WaveOp::PrefixAnd => Op::Binary(Binary::And),
        WaveOp::Or | WaveOp::PrefixOr => Op::Binary(Binary::Or),
        WaveOp::Xor | WaveOp::PrefixXor => Op::Binary(Binary::Xor),
        _ => Op::Binary(Binary::Add),
    }
}

pub fn identity(op: &Op, scalar: Scalar) -> Number {
    let sign = u64::from(scalar.is_signed()) << (scalar.bits() - 1);
    match op {
        Op::Binary(Binary::Multiply) => Number::from_int(scalar, 1),
        Op::Math(Math::Min) if scalar.is_float() => Number::from_float(scalar, f64::INFINITY),
        Op::Math(Math::Max) if scalar.is_float() => Number::from_float(scalar, f64::NEG_INFINITY),
        Op::Math(Math::Min) => Number::from_bits(scalar, !sign),
        Op::Math(Math::Max) => Number::from_bits(scalar, sign),
        Op::Binary(Binary::And) => Number::from_bits(scalar, u64::MAX),
        _ => Number::from_bits(scalar, 0),
    }
}
