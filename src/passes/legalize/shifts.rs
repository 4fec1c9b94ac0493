//! The IR counts a shift modulo the width, as HLSL does. In SPIR-V, GLSL and C++ a larger count is undefined, and
//! DXC takes it so for a matrix.

use super::rewrite_where_typed;
use crate::ir::{Binary, Builder, Inst, Module, Number, Op, Rewrite, Scalar, Type, Value};

pub fn mask(module: &mut Module, is_wanted: fn(Type) -> bool) {
    let is_shift = |op: &Op, ty| matches!(op, Op::Binary(Binary::ShiftLeft | Binary::ShiftRight)) && is_wanted(ty);
    rewrite_where_typed(module, is_shift, |builder, id| {
        let count = builder.function.insts[id].args[1];
        builder.function.insts[id].args[1] = masked(builder, count).unwrap_or(count);
        Rewrite::Keep
    });
}

fn masked(builder: &mut Builder, count: Value) -> Option<Value> {
    let ty = builder.type_of(count);
    let defs = &mut *builder.defs;
    let largest = u64::from(defs.types.scalar_of(ty)?.bits() - 1);
    if let Some(Inst { op: Op::Binary(Binary::And), args, .. }) = builder.function.definition(count)
        && let Some(mask) = args[1].as_constant().and_then(|mask| defs.components(mask))
        && mask.iter().all(|component| component.bits <= largest)
    {
        return None;
    }
    let mask = defs.constants.splat(&mut defs.types, ty, Number::from_bits(Scalar::U64, largest));
    let folded = count.as_constant().and_then(|count| defs.evaluate(&Op::Binary(Binary::And), &[count, mask], ty));
    Some(folded.map_or_else(|| builder.binary(Binary::And, count, Value::Constant(mask)), Value::Constant))
}
