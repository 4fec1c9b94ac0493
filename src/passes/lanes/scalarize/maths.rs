//! Mathematical functions on leaves. Those that the runtime lacks are spelled out by their definitions in Vulkan, and
//! a half is rounded once, at the end.

use smallvec::{SmallVec, smallvec};

use super::super::routines::{Purity, Routine};
use super::Scalarizer;
use super::values::Leaves;
use super::values::carrier;
use crate::ir::{Args, Binary, Compare, Math, Named, Number, Op, Scalar, Type, TypeId, Unary, Value};

/// `pow` multiplies for a constant whole exponent up to this, as GPU compilers do; the base may then be negative.
const GREATEST_MULTIPLIED_POWER: u8 = 8;

impl Scalarizer<'_, '_> {
    pub fn math(&mut self, op: Math, args: &[Value]) -> Leaves {
        let scalar = self.scalar_of(args[0]);
        let operands: SmallVec<[Leaves; 3]> = args.iter().map(|&arg| self.leaves(arg)).collect();
        let results = if op.is_componentwise() {
            let column = |index: usize| operands.iter().map(|operand| operand[index]).collect::<Args>();
            (0..operands[0].len()).map(|index| self.scalar_math(op, &column(index), scalar)).collect()
        } else if op < Math::Any {
            self.geometry(op, &operands)
        } else {
            self.on_whole(op, args, &operands)
        };
        let is_exact = matches!(op, Math::IsNan | Math::IsInf | Math::Min | Math::Max | Math::Clamp | Math::Transpose);
        results.into_iter().map(|result| if is_exact { result } else { self.normalized(result, scalar) }).collect()
    }

    fn number(&mut self, model: Value, number: f64) -> Value {
        self.out.like(model, Number::from_float(Scalar::F64, number))
    }

    fn difference(&mut self, a: Value, b: Value) -> Value {
        self.out.binary(Binary::Subtract, a, b)
    }

    fn multiply_add(&mut self, a: Value, b: Value, c: Value) -> Value {
        let product = self.product(a, b);
        self.out.binary(Binary::Add, product, c)
    }

    fn negated(&mut self, x: Value) -> Value {
        let ty = self.out.type_of(x);
        self.out.value(Op::Unary(Unary::Negate), &[x], ty)
    }

    fn reciprocal_root(&mut self, x: Value) -> Value {
        let (one, root) = (self.number(x, 1.0), self.out.math(Math::Sqrt, &[x]));
        self.out.binary(Binary::Divide, one, root)
    }

    /// `Min` or `Max`.
    fn extreme(&mut self, op: Math, a: Value, b: Value, scalar: Scalar) -> Value {
        let operands = [a, b].map(|operand| self.signed(operand, scalar));
        let result = self.out.math(op, &operands);
        self.out.convert(result, carrier(scalar))
    }

    fn scalar_math(&mut self, op: Math, args: &[Value], scalar: Scalar) -> Value {
        let x = args[0];
        let [zero, one] = [0.0, 1.0].map(|number| self.number(x, number));
        match (op, args) {
            (Math::Abs, _) if scalar.is_integer() => {
                let negated = self.negated(x);
                if scalar.is_signed() { self.extreme(Math::Max, x, negated, scalar) } else { x }
            }
            (Math::Sign, _) => {
                let [is_positive, is_negative] =
                    [Compare::Greater, Compare::Less].map(|op| self.compare(op, x, zero, scalar));
                let minus_one = self.number(x, -1.0);
                let other = self.out.select(is_negative, minus_one, zero);
                self.out.select(is_positive, one, other)
            }
            (Math::Min | Math::Max, &[a, b]) => self.extreme(op, a, b, scalar),
            (Math::Clamp, &[_, low, high]) => {
                let raised = self.extreme(Math::Max, x, low, scalar);
                self.extreme(Math::Min, raised, high, scalar)
            }
            (Math::Saturate, _) => self.scalar_math(Math::Clamp, &[x, zero, one], scalar),
            (Math::Frac, _) => {
                let whole = self.out.math(Math::Floor, &[x]);
                self.difference(x, whole)
            }
            (Math::Rsqrt, _) => self.reciprocal_root(x),
            (Math::Degrees | Math::Radians, _) => {
                let factor = self.number(x, if op == Math::Degrees { 1f64.to_degrees() } else { 1f64.to_radians() });
                self.product(x, factor)
            }
            (Math::Lerp, &[a, b, t]) => {
                let rest = self.difference(one, t);
                let part = self.product(a, rest);
                self.multiply_add(b, t, part)
            }
            (Math::Step, &[edge, x]) => {
                let is_below = self.out.compare(Compare::Less, x, edge);
                self.out.select(is_below, zero, one)
            }
            (Math::Smoothstep, &[low, high, x]) => self.smoothstep(low, high, x, scalar),
            (Math::Fma, &[a, b, c]) if scalar != Scalar::F64 => self.multiply_add(a, b, c),
            (Math::IsNan, _) => self.out.compare(Compare::NotEqual, x, x),
            (Math::IsInf, _) => {
                let (size, infinity) = (self.out.math(Math::Abs, &[x]), self.number(x, f64::INFINITY));
                self.out.compare(Compare::Equal, size, infinity)
            }
            (Math::FirstBitHigh, _) if scalar.is_signed() => {
                let shift = self.out.word(31);
                let sign = self.binary(Binary::ShiftRight, x, shift, scalar);
                let bits = self.out.binary(Binary::Xor, x, sign);
                self.out.math(op, &[bits])
            }
            (Math::HalfToFloat, _) => self.of_bits(x, Scalar::F16),
            (Math::FloatToHalf, _) => self.bits_of(x, Scalar::F16),
            (Math::Pow, &[_, exponent]) => {
                self.multiplied_power(x, exponent).unwrap_or_else(|| self.built_in(op, args))
            }
            _ => self.built_in(op, args),
        }
    }

    /// The runtime has lanes of doubles only for what a machine does in one instruction.
    fn built_in(&mut self, op: Math, args: &[Value]) -> Value {
        let ty = self.out.type_of(args[0]);
        if ty == TypeId::scalar(Scalar::F64) && op > Math::Sqrt {
            self.out.call(Routine::plain(op.name(), Purity::Pure), args, ty)
        } else {
            self.out.math(op, args)
        }
    }

    fn multiplied_power(&mut self, base: Value, exponent: Value) -> Option<Value> {
        let exponent = self.out.known(exponent)?.to_float();
        let count = (1..=GREATEST_MULTIPLIED_POWER).find(|&count| f64::from(count) == exponent)?;
        Some((1..count).fold(base, |power, _| self.product(power, base)))
    }

    fn smoothstep(&mut self, low: Value, high: Value, x: Value, scalar: Scalar) -> Value {
        let (distance, range) = (self.difference(x, low), self.difference(high, low));
        let ratio = self.out.binary(Binary::Divide, distance, range);
        let t = self.scalar_math(Math::Saturate, &[ratio], scalar);
        let [minus_two, three] = [-2.0, 3.0].map(|number| self.number(x, number));
        let (square, slope) = (self.product(t, t), self.multiply_add(minus_two, t, three));
        self.product(square, slope)
    }

    fn dot(&mut self, a: &[Value], b: &[Value]) -> Value {
        let first = self.product(a[0], b[0]);
        a.iter().zip(b).skip(1).fold(first, |sum, (&a, &b)| self.multiply_add(a, b, sum))
    }

    fn length(&mut self, vector: &[Value]) -> Value {
        if let &[only] = vector {
            return self.out.math(Math::Abs, &[only]);
        }
        let square = self.dot(vector, vector);
        self.out.math(Math::Sqrt, &[square])
    }

    /// `a * b - c * d`
    fn cross_term(&mut self, [a, b, c, d]: [Value; 4]) -> Value {
        let (left, right) = (self.product(a, b), self.product(c, d));
        self.difference(left, right)
    }

    fn geometry(&mut self, op: Math, operands: &[Leaves]) -> Leaves {
        let (a, b) = (&operands[0], &operands[operands.len().min(2) - 1]);
        match op {
            Math::Dot => smallvec![self.dot(a, b)],
            Math::Cross => {
                [(1, 2), (2, 0), (0, 1)].into_iter().map(|(i, j)| self.cross_term([a[i], b[j], a[j], b[i]])).collect()
            }
            Math::Length => smallvec![self.length(a)],
            Math::Distance => {
                let between: Leaves = a.iter().zip(b).map(|(&a, &b)| self.difference(a, b)).collect();
                smallvec![self.length(&between)]
            }
            Math::Normalize => {
                let square = self.dot(a, a);
                let scale = self.reciprocal_root(square);
                a.iter().map(|&a| self.product(a, scale)).collect()
            }
            Math::Reflect => {
                let cosine = self.dot(a, b);
                let scale = self.out.with(Binary::Multiply, cosine, -2);
                a.iter().zip(b).map(|(&incident, &normal)| self.multiply_add(scale, normal, incident)).collect()
            }
            Math::Refract => self.refract(a, b, operands[2][0]),
            _ => {
                let cosine = self.dot(b, &operands[2]);
                let faces = self.out.compare_with(Compare::Less, cosine, 0);
                let turn = |&normal: &Value| {
                    let negated = self.negated(normal);
                    self.out.select(faces, normal, negated)
                };
                a.iter().map(turn).collect()
            }
        }
    }

    fn refract(&mut self, incident: &[Value], normal: &[Value], eta: Value) -> Leaves {
        let [zero, one] = [0.0, 1.0].map(|number| self.number(eta, number));
        let (cosine, eta_squared) = (self.dot(normal, incident), self.product(eta, eta));
        let sine_squared = self.cross_term([one, one, cosine, cosine]);
        let k = self.cross_term([one, one, eta_squared, sine_squared]);
        let (is_reflected, root) = (self.out.compare(Compare::Less, k, zero), self.out.math(Math::Sqrt, &[k]));
        let scale = self.multiply_add(eta, cosine, root);
        let bend = |(&incident, &normal): (&Value, &Value)| {
            let bent = self.cross_term([eta, incident, scale, normal]);
            self.out.select(is_reflected, zero, bent)
        };
        incident.iter().zip(normal).map(bend).collect()
    }

    /// A matrix's leaves come row by row.
    fn on_whole(&mut self, op: Math, args: &[Value], operands: &[Leaves]) -> Leaves {
        let columns = |index: usize| match self.kind(self.type_of(args[index])) {
            Type::Matrix { columns, .. } => Some(usize::from(columns)),
            _ => None,
        };
        let first = &operands[0];
        let width = columns(0).unwrap_or(first.len());
        let column =
            |matrix: &Leaves, index, width| matrix.iter().copied().skip(index).step_by(width).collect::<Leaves>();
        match op {
            Math::MatrixProduct => {
                let count = columns(1).unwrap_or(1);
                let pairs = first.chunks(width).flat_map(|row| (0..count).map(move |index| (row, index)));
                pairs.map(|(row, index)| self.dot(row, &column(&operands[1], index, count))).collect()
            }
            Math::Transpose => (0..width).flat_map(|index| column(first, index, width)).collect(),
            Math::Determinant => smallvec![self.determinant(first, width, &(0..width).collect::<Vec<_>>())],
            _ => {
                let join = if op == Math::Any { Binary::Or } else { Binary::And };
                smallvec![first[1..].iter().fold(first[0], |all, &leaf| self.out.binary(join, all, leaf))]
            }
        }
    }

    /// Of `columns` of `rows`, by expansion along the first row.
    fn determinant(&mut self, rows: &[Value], width: usize, columns: &[usize]) -> Value {
        let mut sum = rows[columns[0]];
        for (position, &column) in columns.iter().enumerate().filter(|_| columns.len() > 1) {
            let others: Vec<_> = columns.iter().copied().filter(|&other| other != column).collect();
            let minor = self.determinant(&rows[width..], width, &others);
            let term = self.product(rows[column], minor);
            let sign = if position % 2 == 0 { Binary::Add } else { Binary::Subtract };
            sum = if position == 0 { term } else { self.out.binary(sign, sum, term) };
        }
        sum
    }
}
