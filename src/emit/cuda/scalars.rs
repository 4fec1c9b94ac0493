//! Componentwise operations on one number each. No operand is written twice.

use super::Printer;
use super::types::{cast, literal};
use crate::emit::clike::{Expr, binary_operator, comparison_operator};
use crate::ir::{Binary, Math, Named, Number, Op, Scalar, Unary};

/// Such as `sinf(x)`, `::sin(x)`, or for a half the first of those between conversions.
fn c_function(name: &str, scalar: Scalar, args: Vec<Expr>) -> Expr {
    through_float(scalar, args, |scalar, args| match scalar {
        Scalar::F64 => Expr::call(&format!("::{name}"), args),
        _ => Expr::call(&format!("::{name}f"), args),
    })
}

fn through_float(scalar: Scalar, args: Vec<Expr>, compute: impl FnOnce(Scalar, Vec<Expr>) -> Expr) -> Expr {
    if scalar != Scalar::F16 {
        return compute(scalar, args);
    }
    let args = args.into_iter().map(|arg| Expr::call("to_float", [arg])).collect();
    Expr::call("to_half", [compute(Scalar::F32, args)])
}

pub fn convert(from: Scalar, to: Scalar, value: Expr) -> Expr {
    match (from, to) {
        _ if from == to => value,
        (Scalar::F16, _) => convert(Scalar::F32, to, Expr::call("to_float", [value])),
        (Scalar::F32 | Scalar::F64, Scalar::F16) => Expr::call("to_half", [value]),
        (_, Scalar::F16) => Expr::call("to_half", [cast(Scalar::F32, value)]),
        _ => cast(to, value),
    }
}

/// C++ computes a narrow integer as an `int`.
fn narrowed(scalar: Scalar, result: Expr) -> Expr {
    if scalar.is_integer() && scalar.bits() < 32 { cast(scalar, result) } else { result }
}

impl Printer<'_> {
    /// `from` is the scalar of the last operand, and `to` that of the result.
    pub(super) fn on_scalars(&mut self, op: &Op, (from, to): (Scalar, Scalar), mut args: Vec<Expr>) -> Expr {
        match *op {
            Op::Unary(Unary::Negate) if from.is_signed() => Expr::call("wrapping_neg", args),
            Op::Unary(Unary::Negate) => narrowed(from, Expr::prefix("-", args.remove(0))),
            Op::Unary(Unary::Not) if from == Scalar::Bool => Expr::prefix("!", args.remove(0)),
            Op::Unary(Unary::Not) => narrowed(from, Expr::prefix("~", args.remove(0))),
            Op::Binary(op) => self.arithmetic(op, from, args.remove(0), args.remove(0)),
            Op::Compare(op) => {
                let wide = if from == Scalar::F16 { Scalar::F32 } else { from };
                let [left, right] = [(); 2].map(|()| convert(from, wide, args.remove(0)));
                Expr::infix(left, comparison_operator(op), right)
            }
            Op::Select => Expr::conditional(args.remove(0), args.remove(0), args.remove(0)),
            Op::Math(op) => self.scalar_math(op, from, args),
            _ => convert(from, to, args.remove(0)),
        }
    }

    pub(super) fn arithmetic(&mut self, op: Binary, scalar: Scalar, left: Expr, right: Expr) -> Expr {
        // Overflow is undefined for what C++ computes as a signed type.
        let may_overflow = scalar.is_signed() && scalar.bits() >= 32 || scalar == Scalar::U16 && op == Binary::Multiply;
        let operator = match (op, scalar) {
            (Binary::And, Scalar::Bool) => "&&",
            (Binary::Or, Scalar::Bool) => "||",
            (Binary::Xor, Scalar::Bool) => "!=",
            (Binary::Remainder, _) if scalar.is_float() => return c_function("fmod", scalar, vec![left, right]),
            // A product that is rounded so never fuses with a sum.
            (Binary::Multiply, Scalar::F32 | Scalar::F64) if self.dialect.is_precise && !self.dialect.is_host => {
                return Expr::call(if scalar == Scalar::F32 { "__fmul_rn" } else { "__dmul_rn" }, [left, right]);
            }
            (Binary::Add | Binary::Subtract | Binary::Multiply | Binary::ShiftLeft, _) if may_overflow => {
                return Expr::call(&format!("wrapping_{}", op.name()), [left, right]);
            }
            _ => binary_operator(op),
        };
        narrowed(scalar, Expr::infix(left, operator, right))
    }

    pub(super) fn scalar_math(&mut self, op: Math, scalar: Scalar, mut args: Vec<Expr>) -> Expr {
        let runtime = |name: &str, args| through_float(scalar, args, |_, args| Expr::call(name, args));
        match op {
            Math::Abs if scalar.is_float() => c_function("fabs", scalar, args),
            Math::Abs => Expr::call("integer_abs", args),
            Math::Min | Math::Max if scalar.is_float() => c_function(&format!("f{}", op.name()), scalar, args),
            Math::Min => Expr::call("least", args),
            Math::Max => Expr::call("greatest", args),
            Math::Clamp | Math::Saturate => {
                args.extend(
                    (op == Math::Saturate)
                        .then(|| [0, 1].map(|end| literal(Number::from_int(scalar, end))))
                        .into_iter()
                        .flatten(),
                );
                let (high, low) = (args.remove(2), self.scalar_math(Math::Max, scalar, args));
                self.scalar_math(Math::Min, scalar, vec![low, high])
            }
            Math::Degrees | Math::Radians => {
                let factor = if op == Math::Degrees { 1f64.to_degrees() } else { 1f64.to_radians() };
                self.arithmetic(Binary::Multiply, scalar, args.remove(0), literal(Number::from_float(scalar, factor)))
            }
            Math::Round => c_function("rint", scalar, args),
            Math::Rsqrt if self.dialect.is_host => {
                Expr::infix(literal(Number::from_int(scalar, 1)), "/", c_function("sqrt", scalar, args))
            }
            Math::Sign | Math::Frac | Math::Lerp | Math::Step | Math::Smoothstep => {
                runtime(&format!("scalar_{}", op.name()), args)
            }
            Math::IsNan | Math::IsInf => {
                let wide = if scalar == Scalar::F16 { Scalar::F32 } else { scalar };
                Expr::call(&format!("scalar_{}", op.name()), [convert(scalar, wide, args.remove(0))])
            }
            Math::CountBits | Math::ReverseBits | Math::FirstBitHigh | Math::FirstBitLow => {
                Expr::call(&format!("scalar_{}", op.name()), args)
            }
            Math::HalfToFloat => Expr::atom(format!("to_float(half{{{}}})", cast(Scalar::U16, args.remove(0)))),
            Math::FloatToHalf => cast(Scalar::U32, Expr::call("to_half", args).member("bits")),
            _ => c_function(op.name(), scalar, args),
        }
    }
}
