//! 8-bit integers, which HLSL lacks. Each is kept in 32 bits, and cut back to 8 after whatever could leave that range.

use super::Printer;
use crate::emit::clike::{Expr, binary_operator};
use crate::ir::{Binary, BufferOp, Inst, Module, Op, Scalar, Type, TypeId, Types};
use crate::passes::{self, Pass};

/// `Load<T>` and `Store<T>` know no bytes, and versions of DXC disagree about the order of a matrix in them.
pub const EXPAND_AWKWARD_ACCESS: Pass = Pass {
    name: "expand-awkward-access",
    run: |module, context| {
        if has_awkward_access(module) {
            (passes::EXPAND_BYTE_ACCESS.run)(module, context);
        }
    },
};

fn has_awkward_access(module: &Module) -> bool {
    let types = &module.defs.types;
    let is_awkward = |ty| holds_bytes(types, ty) || types.contains(ty, &|part| matches!(part, Type::Matrix { .. }));
    module.functions.iter().any(|(_, function)| {
        function.insts.iter().any(|(_, inst)| match inst.op {
            Op::Buffer(BufferOp::LoadBytes) => inst.results.iter().any(|&value| is_awkward(function.locals[value].ty)),
            Op::Buffer(BufferOp::StoreBytes) => is_awkward(module.defs.type_of(function, inst.args[2])),
            _ => false,
        })
    })
}

pub fn holds_bytes(types: &Types, ty: TypeId) -> bool {
    types.contains(ty, &|part| {
        matches!(*part, Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix { scalar, .. } if scalar.bits() == 8)
    })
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
