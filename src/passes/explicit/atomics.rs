//! Atomic operations that a language lacks, as loops that compare and exchange.

use super::loops;
use crate::ir::{AtomicOp, Binary, Builder, Compare, Math, Number, Op, Scalar, TypeId, Value};

/// Applies `op` to the word at `pointer`, whose scalar may differ from that of `operands` and `ty`.
/// `adds_floats` is whether the language can add to a float there.
pub fn apply(
    builder: &mut Builder,
    op: AtomicOp,
    pointer: Value,
    operands: &[Value],
    ty: TypeId,
    adds_floats: bool,
) -> Value {
    let (_, stored) = builder.pointer_type(pointer);
    let meant = operands.first().map_or(ty, |&operand| builder.type_of(operand));
    let is_direct = match op {
        AtomicOp::Add | AtomicOp::Subtract => meant != TypeId::F32 || adds_floats && stored == meant,
        AtomicOp::Min | AtomicOp::Max => meant != TypeId::F32 && stored == meant,
        _ => true,
    };
    let before = if is_direct {
        let mut args = vec![pointer];
        args.extend(operands.iter().map(|&operand| builder.bitcast(operand, stored)));
        builder.value(Op::Atomic(op), &args, if ty == TypeId::VOID { ty } else { stored })
    } else {
        update_in_loop(builder, op, pointer, operands[0])
    };
    if ty == TypeId::VOID { before } else { builder.bitcast(before, ty) }
}

/// Gives what was there before, as it is stored.
fn update_in_loop(builder: &mut Builder, op: AtomicOp, pointer: Value, operand: Value) -> Value {
    let ((_, stored), meant) = (builder.pointer_type(pointer), builder.type_of(operand));
    let combine = match op {
        AtomicOp::Add => Op::Binary(Binary::Add),
        AtomicOp::Subtract => Op::Binary(Binary::Subtract),
        AtomicOp::Min => Op::Math(Math::Min),
        _ => Op::Math(Math::Max),
    };
    let first =
        [builder.value(Op::Atomic(AtomicOp::Load), &[pointer], stored), builder.defs.number(Number::from_bool(false))];
    let round = |builder: &mut Builder, carried: &[Value]| {
        let seen = carried[0];
        builder.function.set_name(seen, "seen".into());
        builder.function.set_name(carried[1], "isStored".into());
        let old = builder.bitcast(seen, meant);
        let new = builder.value(combine, &[old, operand], meant);
        let new = builder.bitcast(new, stored);
        let found = builder.value(Op::Atomic(AtomicOp::CompareExchange), &[pointer, seen, new], stored);
        let [seen, now] = [seen, found].map(|word| builder.bitcast(word, TypeId::scalar(Scalar::U32)));
        vec![found, builder.compare(Compare::Equal, seen, now)]
    };
    loops::repeat(builder, &first, |_, carried| carried[1], round)[0]
}
