//! The types of literals. In Slang each has one at once. In HLSL one without a suffix is *loose*: arithmetic between
//! such literals is done in 64 bits, and beside any other number it takes that number's type.

use super::BodyChecker;
use crate::ir::{Binary, Number, Scalar, Unary};
use crate::model::Ty;
use crate::model::tree::{Expr, ExprKind};
use crate::source::Span;
use crate::syntax::ast::{FloatSuffix, IntSuffix};

/// The first type that holds the value, as in C; only a decimal literal stays signed.
fn typed_integer(value: u64, suffix: IntSuffix, is_decimal: bool) -> Number {
    let choices: &[Scalar] = match suffix {
        IntSuffix::None if is_decimal => &[Scalar::I32, Scalar::I64],
        IntSuffix::None => &[Scalar::I32, Scalar::U32, Scalar::I64],
        IntSuffix::Unsigned => &[Scalar::U32],
        IntSuffix::Long | IntSuffix::Size => &[Scalar::I64],
        IntSuffix::UnsignedLong | IntSuffix::UnsignedSize => &[],
    };
    let mut candidates = choices.iter().map(|&scalar| Number::from_bits(scalar, value));
    candidates.find(|number| number.to_int() == value.into()).unwrap_or(Number::from_bits(Scalar::U64, value))
}

/// `exact` is an `int64_t` or a `double`. Its type is what it becomes where nothing says otherwise.
fn loose<'a>(exact: Number, span: Span) -> Expr<'a> {
    let holds = |scalar: &Scalar| exact.convert(*scalar).to_int() == exact.to_int();
    let scalar = match exact.scalar {
        Scalar::F64 => Scalar::F32,
        _ => [Scalar::I32, Scalar::U32].into_iter().find(holds).unwrap_or(Scalar::I64),
    };
    Expr { kind: ExprKind::Literal(exact), ty: Ty::scalar(scalar), span }
}

fn literal<'a>(number: Number, span: Span) -> Expr<'a> {
    Expr { kind: ExprKind::Literal(number), ty: Ty::scalar(number.scalar), span }
}

pub fn as_loose(value: &Expr) -> Option<Number> {
    value.as_literal().filter(|exact| Ty::scalar(exact.scalar) != value.ty)
}

/// `-literal` is still a literal, and so is `~literal` for a loose one.
pub fn unary_literal<'a>(op: Unary, operand: &Expr, span: Span) -> Option<Expr<'a>> {
    match (as_loose(operand), op) {
        (Some(exact), _) => Some(loose(exact.unary(op), span)),
        (None, Unary::Negate) => Some(literal(operand.as_literal()?.unary(op), span)),
        (None, Unary::Not) => None,
    }
}

pub fn binary_literal<'a>(op: Binary, left: &Expr, right: &Expr, span: Span) -> Option<Expr<'a>> {
    let (left, right) = (as_loose(left)?, as_loose(right)?);
    let scalar = if left.scalar.is_float() { left.scalar } else { right.scalar };
    Some(loose(left.convert(scalar).binary(op, right.convert(scalar))?, span))
}

/// Whether `value` is a loose literal that takes the scalar type `element` when it stands beside one.
pub fn takes_type(value: &Expr, element: Ty) -> bool {
    let takes = |(exact, to): (Number, Scalar)| to.is_float() || to.is_integer() && exact.scalar.is_integer();
    as_loose(value).zip(element.as_scalar()).is_some_and(takes)
}

impl<'a> BodyChecker<'_, 'a> {
    pub fn integer_literal(&self, value: u64, suffix: IntSuffix, is_decimal: bool, span: Span) -> Expr<'a> {
        match suffix {
            IntSuffix::None if self.is_hlsl() && value <= u32::MAX.into() => {
                loose(Number::from_bits(Scalar::I64, value), span)
            }
            _ => literal(typed_integer(value, suffix, is_decimal), span),
        }
    }

    pub fn float_literal(&self, value: f64, suffix: FloatSuffix, span: Span) -> Expr<'a> {
        let scalar = match suffix {
            FloatSuffix::None if self.is_hlsl() => return loose(Number::from_float(Scalar::F64, value), span),
            FloatSuffix::None | FloatSuffix::Float => Scalar::F32,
            FloatSuffix::Half => Scalar::F16,
            FloatSuffix::Double => Scalar::F64,
        };
        literal(Number::from_float(scalar, value), span)
    }

    /// A loose literal, or a choice between such, in the scalar type of `to` without passing through its own.
    pub fn settle_literals(&mut self, value: Expr<'a>, to: Ty) -> Expr<'a> {
        match (as_loose(&value), value.kind) {
            (Some(exact), _) => match self.scalar_of(to).as_scalar() {
                Some(scalar) => Expr::number(exact.convert(scalar), value.span),
                None => value,
            },
            (None, ExprKind::Conditional(&[condition, then, otherwise])) if self.is_hlsl() => {
                let [then, otherwise] = [then, otherwise].map(|side| self.settle_literals(side, to));
                let kind = ExprKind::Conditional(self.alloc([condition, then, otherwise]));
                if then.ty == otherwise.ty { Expr { kind, ty: then.ty, ..value } } else { value }
            }
            _ => value,
        }
    }
}
