//! 8-bit integers, which HLSL lacks. Each is kept in 32 bits, and cut back to 8 after whatever could leave that range.

use super::Printer;
use crate::emit::clike::{Expr, binary_operator};
use crate::ir::{Binary, Inst, Op, Scalar, TypeId, Types};

pub fn holds_bytes(types: &Types, ty: TypeId) -> bool {
    types.contains(ty, &|part| part.scalar().is_some_and(|scalar| scalar.bits() == 8))
}

impl Printer<'_> {
    /// An operation whose result is made of `scalar`s, which have 8 bits.
    pub(super) fn byte_operation(&mut self, inst: &Inst, scalar: Scalar) -> Expr {
        let wide = match inst.op {
            Op::Binary(op @ (Binary::ShiftLeft | Binary::ShiftRight)) => {
                let count = Expr::infix(self.value(inst.args[1]), "&", Expr::atom("7"));
                Expr::infix(self.value(inst.args[0]), binary_operator(op), count)
            }
            Op::Unary(_) | Op::Binary(_) | Op::Convert | Op::Bitcast | Op::Math(_) | Op::Wave(_) => {
                self.spell_operation(inst)
            }
            _ => return self.spell_operation(inst),
        };
        if scalar.is_signed() {
            Expr::infix(Expr::infix(wide, "<<", Expr::atom("24")), ">>", Expr::atom("24"))
        } else {
            Expr::infix(wide, "&", Expr::atom("0xFFu"))
        }
    }
}
