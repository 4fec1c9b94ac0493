//! The value of a scalar that is known while compiling.

use super::tree::{Expr, ExprKind};
use super::types::Ty;
use crate::ir::Number;
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub enum Constant {
    Number(Number),
    Formula(Ty),
}

impl Constant {
    pub fn as_number(self) -> Option<Number> {
        if let Constant::Number(number) = self { Some(number) } else { None }
    }

    pub fn to_expr<'a>(self, ty: Ty, span: Span) -> Expr<'a> {
        match self {
            Constant::Number(number) => Expr { kind: ExprKind::Number(number), ty, span },
            Constant::Formula(formula) => Expr { kind: ExprKind::Dependent(formula), ty, span },
        }
    }
}
