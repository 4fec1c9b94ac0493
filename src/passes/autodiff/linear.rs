//! The linear maps that derivative rules are made of. Forward mode applies each, and reverse mode its transpose.

use smallvec::SmallVec;

use super::code::Code;
use crate::ir::{Binary, Builder, Math, Op, Type, TypeId, Unary, Value};

/// A map from one derivative to another. Its values are of the function itself, and have no derivative here.
#[derive(Clone, Copy)]
pub enum Step {
    Negate,
    /// Componentwise; the value is of the same type, or a scalar.
    Times(Value),
    Over(Value),
    /// Zero where the condition is false.
    If(Value),
    Unless(Value),
    /// From the first type to the second, which has another scalar.
    Convert(TypeId, TypeId),
    /// From a scalar to every component of this type.
    Spread(TypeId),
    /// From a vector or matrix to the sum of its products with the components of this one.
    Dot(Value),
    /// From a scalar to that multiple of this vector.
    Along(Value),
    /// `cross(·, value)`
    Cross(Value),
    /// `mul(·, value)`, from the first type to the second.
    LeftOf(Value, TypeId, TypeId),
    /// `mul(value, ·)`, likewise.
    RightOf(Value, TypeId, TypeId),
    Transpose,
}

/// Steps that are taken in turn.
pub type Chain = SmallVec<[Step; 3]>;

/// A sum of chains: how an operation's result follows one of its arguments.
pub type Partial = SmallVec<[Chain; 1]>;

pub fn apply(b: &mut Builder, chain: &Chain, tangent: Value) -> Value {
    chain.iter().fold(tangent, |tangent, &step| take(b, step, tangent))
}

pub fn apply_transposed(b: &mut Builder, chain: &Chain, adjoint: Value) -> Value {
    chain.iter().rev().fold(adjoint, |adjoint, &step| match step {
        Step::Negate | Step::Times(_) | Step::Over(_) | Step::If(_) | Step::Unless(_) | Step::Transpose => {
            take(b, step, adjoint)
        }
        Step::Convert(from, to) => take(b, Step::Convert(to, from), adjoint),
        Step::Spread(_) => sum(b, adjoint),
        Step::Dot(other) => take(b, Step::Along(other), adjoint),
        Step::Along(other) => take(b, Step::Dot(other), adjoint),
        Step::Cross(other) => b.linear(Op::Math(Math::Cross), &[other, adjoint], b.type_of(adjoint)),
        Step::LeftOf(right, ..) if !is_matrix(b, right) => outer_product(b, adjoint, right, step),
        Step::RightOf(left, ..) if !is_matrix(b, left) => outer_product(b, left, adjoint, step),
        Step::LeftOf(right, from, to) if !is_matrix(b, adjoint) => take(b, Step::RightOf(right, to, from), adjoint),
        Step::RightOf(left, from, to) if !is_matrix(b, adjoint) => take(b, Step::LeftOf(left, to, from), adjoint),
        Step::LeftOf(right, from, to) => {
            let right = take(b, Step::Transpose, right);
            take(b, Step::LeftOf(right, to, from), adjoint)
        }
        Step::RightOf(left, from, to) => {
            let left = take(b, Step::Transpose, left);
            take(b, Step::RightOf(left, to, from), adjoint)
        }
    })
}

fn take(b: &mut Builder, step: Step, value: Value) -> Value {
    let ty = b.type_of(value);
    match step {
        Step::Negate => b.linear(Op::Unary(Unary::Negate), &[value], ty),
        Step::Times(factor) => {
            let factor = b.splat(factor, ty);
            b.linear(Op::Binary(Binary::Multiply), &[value, factor], ty)
        }
        Step::Over(divisor) => {
            let divisor = b.splat(divisor, ty);
            b.linear(Op::Binary(Binary::Divide), &[value, divisor], ty)
        }
        Step::If(condition) => {
            let zero = b.defs.zero(ty);
            b.select(condition, value, zero)
        }
        Step::Unless(condition) => {
            let zero = b.defs.zero(ty);
            b.select(condition, zero, value)
        }
        Step::Convert(_, to) => b.value(Op::Convert, &[value], to),
        Step::Spread(to) => b.splat(value, to),
        Step::Dot(other) => match b.defs.types[ty] {
            Type::Vector(scalar, _) => b.linear(Op::Math(Math::Dot), &[value, other], TypeId::scalar(scalar)),
            _ => {
                let products = take(b, Step::Times(other), value);
                sum(b, products)
            }
        },
        Step::Along(direction) => take(b, Step::Times(value), direction),
        Step::Cross(other) => b.linear(Op::Math(Math::Cross), &[value, other], ty),
        Step::LeftOf(right, _, to) => b.linear(Op::Math(Math::MatrixProduct), &[value, right], to),
        Step::RightOf(left, _, to) => b.linear(Op::Math(Math::MatrixProduct), &[left, value], to),
        Step::Transpose => {
            let Type::Matrix { scalar, rows, columns, order } = b.defs.types[ty] else { return value };
            let to = b.defs.types.intern(Type::Matrix { scalar, rows: columns, columns: rows, order });
            b.value(Op::Math(Math::Transpose), &[value], to)
        }
    }
}

fn is_matrix(b: &Builder, value: Value) -> bool {
    matches!(b.defs.types[b.type_of(value)], Type::Matrix { .. })
}

/// The matrix that `product` starts from, whose rows are multiples of `row`.
fn outer_product(b: &mut Builder, column: Value, row: Value, product: Step) -> Value {
    let (Step::LeftOf(_, matrix, _) | Step::RightOf(_, matrix, _)) = product else { unreachable!("it is a product") };
    let rows: Vec<_> = b.components(column).into_iter().map(|factor| take(b, Step::Times(factor), row)).collect();
    b.value(Op::Construct, &rows, matrix)
}

/// Of every component.
fn sum(b: &mut Builder, value: Value) -> Value {
    if matches!(b.defs.types[b.type_of(value)], Type::Scalar(_)) {
        return value;
    }
    let parts = b.components(value);
    let ty = b.type_of(parts[0]);
    let total = parts[1..].iter().fold(parts[0], |total, &part| b.linear(Op::Binary(Binary::Add), &[total, part], ty));
    sum(b, total)
}
