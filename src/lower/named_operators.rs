//! A shader's own `__intrinsic_op`. It may name an operator as slangc does, and no other operation: those names are
//! the library's, and may change.

use super::Lowerer;
use super::numeric::Values;
use super::passing::Operand;
use crate::ir::{Binary, Compare, Op, Unary, Value};
use crate::model::Ty;

fn operator(name: &str) -> Option<Op> {
    Some(match name {
        "neg" => Op::Unary(Unary::Negate),
        "add" => Op::Binary(Binary::Add),
        "sub" => Op::Binary(Binary::Subtract),
        "mul" => Op::Binary(Binary::Multiply),
        "div" => Op::Binary(Binary::Divide),
        "and" => Op::Binary(Binary::And),
        "or" => Op::Binary(Binary::Or),
        "xor" => Op::Binary(Binary::Xor),
        "shl" => Op::Binary(Binary::ShiftLeft),
        "shr" => Op::Binary(Binary::ShiftRight),
        "select" => Op::Select,
        "cmpEQ" => Op::Compare(Compare::Equal),
        "cmpNE" => Op::Compare(Compare::NotEqual),
        "cmpLT" => Op::Compare(Compare::Less),
        "cmpLE" => Op::Compare(Compare::LessEqual),
        "cmpGT" => Op::Compare(Compare::Greater),
        "cmpGE" => Op::Compare(Compare::GreaterEqual),
        _ => return None,
    })
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn named_operator(&mut self, name: &str, operands: &[Operand<'a>], result: Ty) -> Value {
        let result = self.ir_type(result);
        let Some(op) = operator(name) else {
            return self.fail(result, format!("not supported: `__intrinsic_op({name})`"));
        };
        let args: Values = operands.iter().map(|operand| self.read(&operand.place)).collect();
        self.checked_operation(op, &args, result)
    }
}
