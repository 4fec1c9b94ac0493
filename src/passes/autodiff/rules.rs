//! The derivative of each arithmetic operation, stated once for both modes.
//!
//! Where a function has a corner, the rule gives what slangc gives: `abs` and `length` have slope 0 at 0, `min` and
//! `max` split a tie evenly, and `clamp` follows its value on the bounds. Rules multiply where they can, since a
//! division takes a GPU several instructions.

use std::f64::consts::{LN_2, PI};

use smallvec::smallvec;

use super::code::Code;
use super::linear::Step::{Along, Convert, Cross, Dot, If, LeftOf, Negate, Over, RightOf, Spread, Times, Unless};
use super::linear::{Partial, Step};
use crate::ir::{Args, Binary, Builder, Compare, Math, Op, Scalar, Type, TypeId, Unary, Value};

/// `sqrt` is infinitely steep at 0, where it takes the slope that it has here.
const NEAR_ZERO: f64 = 1e-7;

/// The same for `half`, in which that number may be flushed to 0.
const NEAR_ZERO_HALF: f64 = 1e-4;

/// Whether the result of `op`, if it is of floats, follows argument `index` by a rule of this module.
pub fn has_partial(op: &Op, index: usize) -> bool {
    match op {
        Op::Math(op) if op.is_piecewise_constant() => false,
        Op::Math(Math::FaceForward) => index == 0,
        Op::Select => index > 0,
        Op::Unary(_) | Op::Binary(_) | Op::Math(_) | Op::Convert | Op::Splat | Op::NonUniform => true,
        _ => false,
    }
}

/// How `result` follows argument `index`, for which [`has_partial`] holds. It builds the factors that it needs.
pub fn partial(b: &mut Builder, op: &Op, args: &[Value], result: Value, index: usize) -> Partial {
    let mut site = Site { ty: b.type_of(args[index]), b, args, result, index };
    let is_square = matches!(op, Op::Binary(Binary::Multiply) | Op::Math(Math::Dot)) && args[0] == args[1];
    match (op, index) {
        (_, 0) if is_square => Partial::new(),
        (Op::Math(_), _) if is_square => chain([Dot(args[0]), Times(site.number_like(result, 2.0))]),
        (_, _) if is_square => chain([Times(site.scaled(args[0], 2.0))]),
        (Op::Unary(_), _) | (Op::Binary(Binary::Subtract), 1) => chain([Negate]),
        (Op::Binary(Binary::Multiply), _) => chain([Times(args[1 - index])]),
        (Op::Binary(Binary::Divide), 0) => chain([Over(args[1])]),
        (Op::Binary(Binary::Divide), _) if site.constant(args[0]) == Some(1.0) => {
            chain([Negate, Times(site.mul(result, result))])
        }
        (Op::Binary(Binary::Divide), _) => chain([Negate, Times(result), Over(args[1])]),
        (Op::Binary(Binary::Remainder), 1) => {
            let quotient = site.div(args[0], args[1]);
            chain([Negate, Times(site.b.math(Math::Trunc, &[quotient]))])
        }
        (Op::Select, 1) => chain([If(args[0])]),
        (Op::Select, _) => chain([Unless(args[0])]),
        (Op::Convert, _) => chain([Convert(site.ty, site.b.type_of(result))]),
        (Op::Splat, _) => chain([Spread(site.b.type_of(result))]),
        (Op::Math(op), _) if op.is_componentwise() => site.componentwise(*op),
        (Op::Math(op), _) => site.geometric(*op),
        _ => chain([]),
    }
}

fn chain<const N: usize>(steps: [Step; N]) -> Partial {
    smallvec![steps.into_iter().collect()]
}

fn plus(mut left: Partial, right: Partial) -> Partial {
    left.extend(right);
    left
}

/// One use of an operation.
struct Site<'s, 'm> {
    b: &'s mut Builder<'m>,
    args: &'s [Value],
    result: Value,
    index: usize,
    /// Of the argument in question.
    ty: TypeId,
}

impl Site<'_, '_> {
    fn componentwise(&mut self, op: Math) -> Partial {
        let (x, result) = (self.args[self.index], self.result);
        match op {
            Math::Abs => chain([Times(self.b.math(Math::Sign, &[x]))]),
            Math::Min => self.extreme(Compare::Less),
            Math::Max => self.extreme(Compare::Greater),
            Math::Clamp if self.index == 1 => chain([If(self.b.compare(Compare::Less, self.args[0], x))]),
            Math::Clamp if self.index == 2 => chain([If(self.b.compare(Compare::Greater, self.args[0], x))]),
            Math::Clamp | Math::Saturate => chain([If(self.b.compare(Compare::Equal, x, result))]),
            Math::Sqrt => {
                let is_half = self.b.defs.types.scalar_of(self.ty) == Some(Scalar::F16);
                let least = self.number(if is_half { NEAR_ZERO_HALF } else { NEAR_ZERO });
                let is_positive = self.is(x, Compare::Greater, 0.0);
                let radicand = self.b.select(is_positive, x, least);
                let inverse = self.b.math(Math::Rsqrt, &[radicand]);
                chain([Times(self.scaled(inverse, 0.5))])
            }
            Math::Rsqrt => chain([Times(self.mul(result, result)), Times(self.scaled(result, -0.5))]),
            Math::Exp => chain([Times(result)]),
            Math::Exp2 => chain([Times(self.scaled(result, LN_2))]),
            Math::Log => chain([Over(x)]),
            Math::Log2 => chain([Over(self.scaled(x, LN_2))]),
            Math::Pow => self.power(),
            Math::Sin => chain([Times(self.b.math(Math::Cos, &[x]))]),
            Math::Cos => chain([Negate, Times(self.b.math(Math::Sin, &[x]))]),
            Math::Tan => chain([Times(self.one_and_square(Binary::Add, result))]),
            Math::Atan => chain([Over(self.one_and_square(Binary::Add, x))]),
            Math::Tanh => chain([Times(self.one_and_square(Binary::Subtract, result))]),
            Math::Atanh => chain([Over(self.one_and_square(Binary::Subtract, x))]),
            Math::Asin | Math::Acos | Math::Asinh | Math::Acosh => {
                let radicand = self.one_and_square(if op == Math::Asinh { Binary::Add } else { Binary::Subtract }, x);
                let radicand = if op == Math::Acosh { self.negated(radicand) } else { radicand };
                let slope = Times(self.b.math(Math::Rsqrt, &[radicand]));
                if op == Math::Acos { chain([Negate, slope]) } else { chain([slope]) }
            }
            Math::Atan2 => {
                let (other, own_square) = (self.args[1 - self.index], self.mul(x, x));
                let other_square = self.mul(other, other);
                let scale = Over(self.b.binary(Binary::Add, own_square, other_square));
                if self.index == 0 { chain([Times(other), scale]) } else { chain([Negate, Times(other), scale]) }
            }
            Math::Sinh => chain([Times(self.b.math(Math::Cosh, &[x]))]),
            Math::Cosh => chain([Times(self.b.math(Math::Sinh, &[x]))]),
            Math::Degrees => chain([Times(self.number(180.0 / PI))]),
            Math::Radians => chain([Times(self.number(PI / 180.0))]),
            Math::Lerp => chain([Times(match self.index {
                0 => self.complement(self.args[2]),
                1 => self.args[2],
                _ => self.sub(self.args[1], self.args[0]),
            })]),
            Math::Smoothstep => self.smoothstep(),
            Math::Fma if self.index < 2 => chain([Times(self.args[1 - self.index])]),
            Math::Fma | Math::Frac => chain([]),
            _ => unreachable!("`{op:?}` gives no floats that follow a float"),
        }
    }

    fn constant(&self, value: Value) -> Option<f64> {
        self.b.defs.as_splat(value).map(|number| number.to_float())
    }

    fn extreme(&mut self, wins: Compare) -> Partial {
        let (own, other) = (self.args[self.index], self.args[1 - self.index]);
        let (has_won, is_tie) = (self.b.compare(wins, own, other), self.b.compare(Compare::Equal, own, other));
        let (zero, half, one) = (self.number(0.0), self.number(0.5), self.number(1.0));
        let otherwise = self.b.select(is_tie, half, zero);
        chain([Times(self.b.select(has_won, one, otherwise))])
    }

    fn power(&mut self) -> Partial {
        let (base, exponent, one) = (self.args[0], self.args[1], self.number(1.0));
        if self.index == 1 {
            let is_positive = self.is(base, Compare::Greater, 0.0);
            let base = self.b.select(is_positive, base, one);
            return chain([Times(self.b.math(Math::Log, &[base])), Times(self.result)]);
        }
        let lower_power = match self.constant(exponent) {
            Some(2.0) => base,
            Some(3.0) => self.mul(base, base),
            Some(power) if power > 1.0 => {
                let lower = self.number(power - 1.0);
                self.b.math(Math::Pow, &[base, lower])
            }
            // `pow(0, y - 1)` is undefined for `y <= 1`, and a division is cheaper than a second power.
            _ => {
                let (is_zero, is_line) = (self.is(base, Compare::Equal, 0.0), self.is(exponent, Compare::Equal, 1.0));
                let divisor = self.b.select(is_zero, one, base);
                let quotient = self.div(self.result, divisor);
                let (zero, is_one) = (self.number(0.0), self.b.select(is_line, one, quotient));
                let is_flat = self.is(exponent, Compare::LessEqual, 0.0);
                let at_zero = self.b.select(is_flat, zero, is_one);
                self.b.select(is_zero, at_zero, quotient)
            }
        };
        chain([Times(self.mul(exponent, lower_power))])
    }

    fn smoothstep(&mut self) -> Partial {
        let (offset, width) = (self.sub(self.args[2], self.args[0]), self.sub(self.args[1], self.args[0]));
        let t = self.div(offset, width);
        let t = self.b.math(Math::Saturate, &[t]);
        let (rest, rise) = (self.complement(t), self.scaled(t, 6.0));
        let slope = self.mul(rise, rest);
        let slope = Times(self.div(slope, width));
        match self.index {
            0 => chain([Negate, Times(rest), slope]),
            1 => chain([Negate, Times(t), slope]),
            _ => chain([slope]),
        }
    }

    fn geometric(&mut self, op: Math) -> Partial {
        let (args, x, result) = (self.args, self.args[self.index], self.result);
        let result_type = self.b.type_of(result);
        match (op, self.index) {
            (Math::Dot, index) => chain([Dot(args[1 - index])]),
            (Math::Cross, 0) => chain([Cross(args[1])]),
            (Math::Cross, _) => chain([Negate, Cross(args[0])]),
            (Math::Length, _) => self.length(x),
            (Math::Distance, index) => {
                let away = self.sub(x, args[1 - index]);
                self.length(away)
            }
            (Math::Normalize, _) => {
                let square = self.scalar(Math::Dot, &[x, x]);
                let shrink = Times(self.b.math(Math::Rsqrt, &[square]));
                plus(chain([shrink]), chain([Dot(result), Negate, Along(result), shrink]))
            }
            (Math::Reflect, index) => {
                let twice = Times(self.number_like(args[0], -2.0));
                let turn = chain([Dot(args[1 - index]), twice, Along(args[1])]);
                if index == 0 {
                    return plus(chain([]), turn);
                }
                let cosine = self.scalar(Math::Dot, args);
                plus(chain([Times(self.scaled(cosine, -2.0))]), turn)
            }
            (Math::Refract, _) => self.refraction(),
            (Math::FaceForward, _) => {
                let facing = self.scalar(Math::Dot, &args[1..]);
                let is_kept = self.is(facing, Compare::Less, 0.0);
                let (kept, flipped) = (self.number_like(facing, 1.0), self.number_like(facing, -1.0));
                chain([Times(self.b.select(is_kept, kept, flipped))])
            }
            (Math::MatrixProduct, 0) => chain([LeftOf(args[1], self.ty, result_type)]),
            (Math::MatrixProduct, _) => chain([RightOf(args[0], self.ty, result_type)]),
            (Math::Transpose, _) => chain([Step::Transpose]),
            (Math::Determinant, _) => chain([Dot(self.cofactors(x))]),
            _ => unreachable!("`{op:?}` gives no floats"),
        }
    }

    /// Of `vector`, whose length is the result.
    fn length(&mut self, vector: Value) -> Partial {
        let (is_zero, one) = (self.is(self.result, Compare::Equal, 0.0), self.number_like(self.result, 1.0));
        chain([Dot(vector), Over(self.b.select(is_zero, one, self.result))])
    }

    /// The result is `ratio * incident - (ratio * cosine + root) * normal`, or zero where there is no root.
    fn refraction(&mut self) -> Partial {
        let &[incident, normal, ratio] = self.args else { unreachable!("`refract` has three arguments") };
        let cosine = self.scalar(Math::Dot, &[normal, incident]);
        let (sine_squared, ratio_squared) = (self.one_and_square(Binary::Subtract, cosine), self.mul(ratio, ratio));
        let bent = self.mul(ratio_squared, sine_squared);
        let radicand = self.complement(bent);
        let (passes, one) = (self.is(radicand, Compare::Greater, 0.0), self.number_like(ratio, 1.0));
        let radicand = self.b.select(passes, radicand, one);
        let (root, bent_cosine) = (self.b.math(Math::Sqrt, &[radicand]), self.mul(ratio, cosine));
        let (depth, growth) = (self.b.binary(Binary::Add, bent_cosine, root), self.div(ratio, root));
        if self.index == 2 {
            let loss = self.mul(growth, sine_squared);
            let slope = Times(self.sub(loss, cosine));
            return plus(chain([Along(incident), If(passes)]), chain([slope, Along(normal), If(passes)]));
        }
        let slope = Times(self.mul(growth, depth));
        let through_cosine = chain([Dot(self.args[1 - self.index]), Negate, slope, Along(normal), If(passes)]);
        let factor = if self.index == 0 { ratio } else { self.negated(depth) };
        plus(chain([Times(factor), If(passes)]), through_cosine)
    }

    fn cofactors(&mut self, matrix: Value) -> Value {
        let Type::Matrix { scalar, rows: size @ 2.., .. } = self.b.defs.types[self.ty] else { return self.number(1.0) };
        let cells: Vec<_> = self.b.components(matrix).into_iter().map(|row| self.b.components(row)).collect();
        let others = |skipped: usize| (0..size as usize).filter(|&index| index != skipped).collect::<Vec<_>>();
        let row_type = self.b.defs.types.vector(scalar, size);
        let row = |row: usize| {
            let cofactor = |column: usize| {
                let minor = self.minor(&cells, &others(row), &others(column));
                if (row + column).is_multiple_of(2) { minor } else { self.negated(minor) }
            };
            let cofactors: Vec<_> = (0..size as usize).map(cofactor).collect();
            self.b.value(Op::Construct, &cofactors, row_type)
        };
        let rows: Vec<_> = (0..size as usize).map(row).collect();
        self.b.value(Op::Construct, &rows, self.ty)
    }

    /// The determinant of these rows and columns.
    fn minor(&mut self, cells: &[Args], rows: &[usize], columns: &[usize]) -> Value {
        let mut total = None;
        for (position, &column) in columns.iter().enumerate() {
            let mut term = cells[rows[0]][column];
            if rows.len() > 1 {
                let rest = [&columns[..position], &columns[position + 1..]].concat();
                let minor = self.minor(cells, &rows[1..], &rest);
                term = self.mul(term, minor);
            }
            let op = if position % 2 == 0 { Binary::Add } else { Binary::Subtract };
            total = Some(total.map_or(term, |total| self.b.binary(op, total, term)));
        }
        total.expect("a minor has a column")
    }

    /// In the type of the argument.
    fn number(&mut self, value: f64) -> Value {
        self.b.float(self.ty, value)
    }

    /// A scalar of the kind that `like` is made of.
    fn number_like(&mut self, like: Value, value: f64) -> Value {
        let ty = self.scalar_type(like);
        self.b.float(ty, value)
    }

    fn scalar_type(&self, value: Value) -> TypeId {
        TypeId::scalar(self.b.defs.types.scalar_of(self.b.type_of(value)).expect("a rule is for numbers"))
    }

    fn scalar(&mut self, op: Math, args: &[Value]) -> Value {
        let ty = self.scalar_type(args[0]);
        self.b.value(Op::Math(op), args, ty)
    }

    fn is(&mut self, value: Value, comparison: Compare, number: f64) -> Value {
        let number = self.b.float(self.b.type_of(value), number);
        self.b.compare(comparison, value, number)
    }

    fn mul(&mut self, left: Value, right: Value) -> Value {
        self.b.binary(Binary::Multiply, left, right)
    }

    fn div(&mut self, left: Value, right: Value) -> Value {
        self.b.binary(Binary::Divide, left, right)
    }

    fn sub(&mut self, left: Value, right: Value) -> Value {
        self.b.binary(Binary::Subtract, left, right)
    }

    fn negated(&mut self, value: Value) -> Value {
        self.b.value(Op::Unary(Unary::Negate), &[value], self.b.type_of(value))
    }

    fn scaled(&mut self, value: Value, factor: f64) -> Value {
        let factor = self.b.float(self.b.type_of(value), factor);
        self.mul(factor, value)
    }

    /// `1 - value`
    fn complement(&mut self, value: Value) -> Value {
        let one = self.b.float(self.b.type_of(value), 1.0);
        self.sub(one, value)
    }

    /// `1 + value²` or `1 - value²`
    fn one_and_square(&mut self, op: Binary, value: Value) -> Value {
        let (one, square) = (self.b.float(self.b.type_of(value), 1.0), self.mul(value, value));
        self.b.binary(op, one, square)
    }
}
