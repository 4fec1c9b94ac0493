//! The maths functions that mix the numbers of vectors and matrices.

use super::Printer;
use super::helpers::Operand;
use super::types::{literal, scalar_name};
use crate::emit::clike::Expr;
use crate::ir::{Binary, Compare, Inst, Math, Named, Number, Op, Scalar, Type, TypeId};

impl Printer<'_> {
    pub(super) fn geometry(&mut self, op: Math, inst: &Inst) -> Expr {
        let (result, parameters) = (self.result_type(inst), self.operand_types(inst));
        let scalar = self.scalar_of(inst.args[0]).unwrap_or(Scalar::F32);
        self.define(op.name(), (result, &parameters), |printer, operands| {
            printer.formula(op, scalar, result, operands)
        });
        Expr::call(op.name(), self.values(&inst.args))
    }

    fn sum_of_products(&mut self, scalar: Scalar, pairs: impl IntoIterator<Item = (Expr, Expr)>) -> Expr {
        let products: Vec<_> =
            pairs.into_iter().map(|(a, b)| self.arithmetic(Binary::Multiply, scalar, a, b)).collect();
        let sum = products.into_iter().reduce(|sum, next| self.arithmetic(Binary::Add, scalar, sum, next));
        sum.unwrap_or_else(|| literal(Number::from_int(scalar, 0)))
    }

    fn dot(&mut self, scalar: Scalar, a: Operand, b: Operand) -> Expr {
        let mut pairs = a.numbers().into_iter().zip(b.numbers());
        if scalar != Scalar::F32 || self.dialect.is_precise || self.dialect.is_host {
            return self.sum_of_products(scalar, pairs);
        }
        // Left to itself, NVRTC does not fuse a product that other code has too, and keeps it in a register instead.
        let first = self.sum_of_products(scalar, pairs.next());
        pairs.fold(first, |sum, (a, b)| Expr::call("fmaf", [a, b, sum]))
    }

    /// `a * b - c * d`
    fn cross_term(&mut self, scalar: Scalar, [a, b, c, d]: [Expr; 4]) -> Expr {
        let [left, right] = [(a, b), (c, d)].map(|pair| self.sum_of_products(scalar, [pair]));
        self.arithmetic(Binary::Subtract, scalar, left, right)
    }

    fn formula(&mut self, op: Math, scalar: Scalar, result: TypeId, operands: &[Operand]) -> Vec<String> {
        let (a, b) = (operands[0], operands[operands.len().min(2) - 1]);
        let (number, named) = (|value| literal(Number::from_int(scalar, value)), |name: &str| Expr::atom(name));
        let local = |name: &str, value: Expr| format!("{} {name} = {value};", scalar_name(scalar));
        let is_negative = |printer: &mut Self, value| {
            printer.on_scalars(&Op::Compare(Compare::Less), (scalar, Scalar::Bool), vec![value, number(0)])
        };
        let mut lines = Vec::new();
        match op {
            Math::Normalize => {
                let squared = self.dot(scalar, a, a);
                lines.push(local("scale", self.scalar_math(Math::Rsqrt, scalar, vec![squared])));
            }
            Math::Reflect => lines.push(local("twice", Expr::infix(number(2), "*", self.dot(scalar, a, b)))),
            Math::Refract => {
                lines.push(local("cosine", self.dot(scalar, a, b)));
                lines.push(local("k", Expr::atom(format!("{0} - c * c * ({0} - cosine * cosine)", number(1)))));
                lines.push(format!("if ({}) return {{}};", is_negative(self, named("k"))));
                lines.push(local(
                    "along",
                    Expr::infix(named("c * cosine"), "+", self.scalar_math(Math::Sqrt, scalar, vec![named("k")])),
                ));
            }
            Math::FaceForward => {
                let facing = self.dot(scalar, b, operands[2]);
                lines.push(format!("if ({}) return a;", is_negative(self, facing)));
            }
            _ => {}
        }
        lines.push(self.return_cells(result, |printer, cell @ (row, column)| match op {
            Math::Dot => printer.dot(scalar, a, b),
            Math::Length | Math::Distance => {
                let difference = |(a, b)| if op == Math::Length { a } else { Expr::infix(a, "-", b) };
                let sides = a.numbers().into_iter().zip(b.numbers()).map(difference);
                let squared = printer.sum_of_products(scalar, sides.map(|side| (side.clone(), side)));
                printer.scalar_math(Math::Sqrt, scalar, vec![squared])
            }
            Math::Cross => {
                let [next, last] = [1, 2].map(|step| (0, (column + step) % 3));
                printer.cross_term(scalar, [a.cell(next), b.cell(last), a.cell(last), b.cell(next)])
            }
            Math::Normalize => Expr::infix(a.cell(cell), "*", named("scale")),
            Math::Reflect => printer.cross_term(scalar, [number(1), a.cell(cell), named("twice"), b.cell(cell)]),
            Math::Refract => printer.cross_term(scalar, [named("c"), a.cell(cell), named("along"), b.cell(cell)]),
            Math::FaceForward => Expr::prefix("-", a.cell(cell)),
            Math::Any | Math::All => {
                let operator = if op == Math::Any { "||" } else { "&&" };
                a.numbers().into_iter().reduce(|left, right| Expr::infix(left, operator, right)).unwrap_or(named("a"))
            }
            Math::Transpose => a.cell((column, row)),
            Math::Determinant => {
                let size = if let Type::Matrix { rows, .. } = a.ty { rows } else { 1 };
                printer.minor(scalar, a, 0, &Vec::from_iter(0..size))
            }
            // A vector is a row on the left, and a column on the right.
            _ => match (a.ty, b.ty) {
                (Type::Matrix { columns, .. }, Type::Matrix { .. }) => {
                    printer.sum_of_products(scalar, (0..columns).map(|k| (a.cell((row, k)), b.cell((k, column)))))
                }
                (Type::Matrix { columns, .. }, _) => {
                    printer.sum_of_products(scalar, (0..columns).map(|k| (a.cell((column, k)), b.cell((0, k)))))
                }
                (_, right) => {
                    let rows = if let Type::Matrix { rows, .. } = right { rows } else { 1 };
                    printer.sum_of_products(scalar, (0..rows).map(|k| (a.cell((0, k)), b.cell((k, column)))))
                }
            },
        }));
        lines
    }

    /// The determinant of these columns of the rows from `row` on.
    fn minor(&mut self, scalar: Scalar, matrix: Operand, row: u8, columns: &[u8]) -> Expr {
        let mut total = matrix.cell((row, columns[0]));
        for (position, &column) in columns.iter().enumerate().filter(|_| columns.len() > 1) {
            let others: Vec<_> = columns.iter().copied().filter(|&other| other != column).collect();
            let rest = self.minor(scalar, matrix, row + 1, &others);
            let term = self.arithmetic(Binary::Multiply, scalar, matrix.cell((row, column)), rest);
            let op = if position % 2 == 0 { Binary::Add } else { Binary::Subtract };
            total = if position == 0 { term } else { self.arithmetic(op, scalar, total, term) };
        }
        total
    }
}
