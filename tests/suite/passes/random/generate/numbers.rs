//! Random arithmetic that every target must agree on. Integers wrap, no divisor is 0 or -1, and floats are whole
//! numbers small enough to stay exact.

use super::Generator;
use crate::passes::random::tree::{Expr, Op, builtin, expr, literal, name};
use crate::passes::random::types::{BOOL, Scalar, Ty};
use crate::passes::random::value::Value;

/// A constant with this number in every component.
fn spread(ty: Ty, number: i128) -> Expr {
    literal(ty.scalar().expect("it is a number"), number).cast(ty)
}

fn prefix(operator: &'static str, operand: Expr) -> Expr {
    expr(operand.ty, Op::Prefix(operator), [operand])
}

/// Whether it is sure not to be a constant.
fn is_variable(operand: &Expr) -> bool {
    match operand.op {
        Op::Variable(name) => !["table", "vectorTable"].contains(&name.stem),
        Op::Index | Op::Field(..) | Op::Swizzle(_) | Op::Construct | Op::Prefix(_) => is_variable(&operand.args[0]),
        _ => false,
    }
}

impl Generator {
    fn pair(&mut self, ty: Ty, operators: &[&'static str], depth: u32) -> Expr {
        self.expression(ty, depth).infix(self.dice.pick(operators), self.expression(ty, depth))
    }

    pub(super) fn condition(&mut self, ty: Ty, depth: u32) -> Expr {
        let compared = ty.with_scalar(if let Ty::Matrix(..) = ty { Scalar::Int(32) } else { self.integer_scalar() });
        match self.dice.below(9) {
            0 => prefix("!", self.expression(ty, depth)),
            1 | 2 if ty == BOOL => {
                self.expression(ty, depth).infix(self.dice.pick(&["&&", "||"]), self.conditional(ty, depth))
            }
            1 => self.pair(ty, &["&", "|", "^", "==", "!="], depth),
            3 if ty == BOOL => {
                builtin(ty, self.dice.pick(&["any", "all"]), [self.expression(Ty::Vector(Scalar::Bool, 3), depth)])
            }
            4 | 5 => self.expression(compared, depth).infix("&", spread(compared, 3)).infix("!=", spread(compared, 1)),
            choice => {
                let compared = if choice == 6 { ty.with_scalar(self.float_scalar()) } else { compared };
                self.pair(compared, &["<", "<=", ">", ">=", "==", "!="], depth)
            }
        }
    }

    /// Of leaves, so that floats stay exact.
    pub(super) fn product(&mut self, ty: Ty) -> Expr {
        let inner = 2 + self.dice.below(2);
        let (function, left, right) = match ty {
            Ty::Vector(scalar, 1) => ("dot", Ty::Vector(scalar, inner), Ty::Vector(scalar, inner)),
            Ty::Vector(scalar, count) if self.dice.one_in(2) => {
                ("mul", Ty::Vector(scalar, inner), Ty::Matrix(scalar, inner, count))
            }
            Ty::Vector(scalar, count) => ("mul", Ty::Matrix(scalar, count, inner), Ty::Vector(scalar, inner)),
            Ty::Matrix(scalar, rows @ 2.., columns) if self.dice.one_in(3) => {
                return builtin(ty, "transpose", [self.leaf(Ty::Matrix(scalar, columns, rows))]);
            }
            Ty::Matrix(scalar, rows, columns) => {
                ("mul", Ty::Matrix(scalar, rows, inner), Ty::Matrix(scalar, inner, columns))
            }
            _ => unreachable!("it is a number"),
        };
        builtin(ty, function, [self.leaf(left), self.leaf(right)])
    }

    pub(super) fn real(&mut self, ty: Ty, depth: u32) -> Expr {
        let (choice, scalar) = (self.dice.below(10), ty.scalar().expect("it is a number"));
        if choice == 0 {
            let from = [self.float_scalar(), self.integer_scalar()];
            let from = ty.with_scalar(self.dice.pick(&from));
            return self.expression(from, depth).with("%", 8).cast(ty);
        }
        let first = self.expression(ty, depth);
        let quarter = |whole: Expr| whole.infix("*", expr(scalar.ty(), Op::Literal(Value::Float(scalar, 0.25)), []));
        match choice {
            1 => self.leaf(ty).infix("*", self.leaf(ty)).infix("-", first),
            2 => builtin(ty, "mad", [self.leaf(ty), self.leaf(ty), first]),
            3 | 4 => builtin(ty, self.dice.pick(&["min", "max", "step"]), [first, self.expression(ty, depth)]),
            5 => match self.dice.pick(&["abs", "saturate", "-", "sign"]) {
                "-" => prefix("-", first),
                "sign" => builtin(ty.with_scalar(Scalar::Int(32)), "sign", [first]).cast(ty),
                function => builtin(ty, function, [first]),
            },
            6 => builtin(ty, self.dice.pick(&["floor", "ceil", "trunc", "round"]), [quarter(first)]),
            7 => builtin(ty, "frac", [quarter(first)]).with("*", 4),
            _ => first.infix(self.dice.pick(&["+", "-"]), self.expression(ty, depth)),
        }
    }

    fn conversion(&mut self, ty: Ty, depth: u32) -> Expr {
        let half = match ty {
            Ty::Vector(Scalar::Int(bits @ 32..), 1) => Some(Scalar::Int(bits / 2)),
            Ty::Vector(Scalar::Uint(bits @ 32..), 1) => Some(Scalar::Uint(bits / 2)),
            _ => None,
        };
        if let Some(half) = half.filter(|_| self.dice.one_in(4)) {
            return expr(ty, Op::BitCast, [self.expression(Ty::Vector(half, 2), depth)]);
        }
        let from = ty.with_scalar(self.number_type().scalar().expect("it is a number"));
        let value = self.expression(from, depth);
        // A negative float has no unsigned value.
        if from.is_float() { value.cast(ty.with_scalar(Scalar::Int(32))) } else { value }.cast(ty)
    }

    pub(super) fn integer(&mut self, ty: Ty, depth: u32) -> Expr {
        let (choice, scalar) = (self.dice.below(13), ty.scalar().expect("it is a number"));
        if choice < 2 {
            return self.conversion(ty, depth);
        }
        let left = self.expression(ty, depth);
        let right = |generator: &mut Self, left: &Expr| {
            if generator.dice.one_in(12) { left.clone() } else { generator.expression(ty, depth) }
        };
        match (choice, ty) {
            (2, _) if self.dice.one_in(5) => builtin(ty, "abs", [left]),
            (2, _) => prefix(self.dice.pick(&["~", "-"]), left),
            (3, _) => {
                let right = right(self, &left);
                builtin(ty, self.dice.pick(&["min", "max"]), [left, right])
            }
            (4, _) => {
                let divisor = right(self, &left).infix("&", spread(ty, 7)).infix("+", spread(ty, 2));
                let is_negative = matches!(scalar, Scalar::Int(_)) && self.dice.one_in(2);
                left.infix(self.dice.pick(&["/", "%"]), if is_negative { prefix("-", divisor) } else { divisor })
            }
            (5, _) => {
                // Between two constants, a count does not wrap.
                let count = right(self, &left);
                let wraps = is_variable(&left) || is_variable(&count);
                let count = if wraps { count } else { count.with("&", scalar.bits() as usize - 1) };
                left.infix(self.dice.pick(&["<<", ">>"]), count)
            }
            (6, Ty::Vector(..)) if self.dice.one_in(4) => builtin(ty, "reversebits", [left]),
            (6, Ty::Vector(..)) => {
                let (function, words) =
                    (self.dice.pick(&["countbits", "firstbithigh", "firstbitlow"]), Scalar::Int(32));
                // Whichever type the built-in gives, -1 is then the same.
                let found = builtin(ty.with_scalar(words), function, [left]);
                expr(ty.with_scalar(Scalar::Int(8)), Op::Construct, [found]).cast(ty)
            }
            (7, Ty::Vector(..)) if scalar.bits() == 32 => expr(ty, Op::Load(name("bytes"), ty), [self.word_offset()]),
            _ => {
                let right = right(self, &left);
                left.infix(self.dice.pick(&["+", "-", "*", "&", "|", "^", "+"]), right)
            }
        }
    }
}
