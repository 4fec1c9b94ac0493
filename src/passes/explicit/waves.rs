//! Builds the wave operations that WGSL and Metal lack from those that they have.

use super::loops::{self, index};
use crate::ir::{Binary, Builder, Builtin, Compare, InstId, Math, Module, Number, Op, Rewrite, Scalar, TypeId};
use crate::ir::{Value, WaveOp};
use crate::passes::rewrite_where;

pub fn expand(module: &mut Module) {
    rewrite_where(
        module,
        |op| matches!(op, Op::Wave(_)),
        |builder, id| replacement(builder, id).map_or(Rewrite::Keep, Rewrite::Replace),
    );
}

fn replacement(builder: &mut Builder, id: InstId) -> Option<Value> {
    let inst = &builder.function.insts[id];
    let (&Op::Wave(op), args) = (&inst.op, inst.args.clone()) else { return None };
    let value = *args.first()?;
    Some(match op {
        WaveOp::CountBits | WaveOp::PrefixCountBits => {
            let one = builder.convert(value, Scalar::U32);
            let sum = if op == WaveOp::CountBits { WaveOp::Sum } else { WaveOp::PrefixSum };
            builder.value(Op::Wave(sum), &[one], TypeId::U32)
        }
        WaveOp::AllEqual => {
            let first = exchange(builder, WaveOp::ReadFirst, value, None);
            let equal = builder.compare(Compare::Equal, value, first);
            let whole = builder.value(Op::Math(Math::All), &[equal], TypeId::BOOL);
            builder.value(Op::Wave(WaveOp::All), &[whole], TypeId::BOOL)
        }
        WaveOp::QuadReadLane => {
            let (lane, mask) = (system_value(builder, Builtin::SubgroupLocalInvocationId), index(builder, !3));
            let first = builder.binary(Binary::And, lane, mask);
            let source = builder.binary(Binary::Or, first, args[1]);
            exchange(builder, WaveOp::ReadLane, value, Some(source))
        }
        WaveOp::PrefixMin | WaveOp::PrefixMax | WaveOp::PrefixAnd | WaveOp::PrefixOr | WaveOp::PrefixXor => {
            prefix(builder, op, value)
        }
        WaveOp::Any | WaveOp::All | WaveOp::Ballot => return None,
        _ if scalar_of(builder, value) == Scalar::Bool => exchange(builder, op, value, args.get(1).copied()),
        _ => return None,
    })
}

fn scalar_of(builder: &Builder, value: Value) -> Scalar {
    builder.defs.types.scalar_of(builder.type_of(value)).unwrap_or(Scalar::U32)
}

fn system_value(builder: &mut Builder, builtin: Builtin) -> Value {
    builder.value(Op::SystemValue(builtin), &[], TypeId::U32)
}

/// Reads another lane's value, bools as integers.
fn exchange(builder: &mut Builder, op: WaveOp, value: Value, lane: Option<Value>) -> Value {
    let scalar = scalar_of(builder, value);
    let sent = builder.convert(value, if scalar == Scalar::Bool { Scalar::U32 } else { scalar });
    let args: Vec<_> = [sent].into_iter().chain(lane).collect();
    let received = builder.value(Op::Wave(op), &args, builder.type_of(sent));
    builder.convert(received, scalar)
}

/// All lanes walk through the wave together, and each takes in the active ones below itself.
fn prefix(builder: &mut Builder, op: WaveOp, value: Value) -> Value {
    let (ty, scalar) = (builder.type_of(value), scalar_of(builder, value));
    let greatest = (1i128 << (scalar.bits() - u32::from(scalar.is_signed()))) - 1;
    let bound = |sign: f64, integer| match scalar.is_float() {
        true => Number::from_float(scalar, sign * f64::INFINITY),
        false => Number::from_int(scalar, integer),
    };
    let (combine, identity) = match op {
        WaveOp::PrefixMin => (Op::Math(Math::Min), bound(1.0, greatest)),
        WaveOp::PrefixMax => (Op::Math(Math::Max), bound(-1.0, if scalar.is_signed() { !greatest } else { 0 })),
        WaveOp::PrefixAnd => (Op::Binary(Binary::And), Number::from_int(scalar, -1)),
        WaveOp::PrefixOr => (Op::Binary(Binary::Or), Number::from_int(scalar, 0)),
        _ => (Op::Binary(Binary::Xor), Number::from_int(scalar, 0)),
    };
    let identity = Value::Constant(builder.defs.constants.splat(&mut builder.defs.types, ty, identity));
    let total = builder.variable(ty);
    builder.function.set_name(total, "prefix".into());
    builder.store(total, identity);

    let (yes, masks) = (builder.defs.number(Number::from_bool(true)), builder.defs.types.vector(Scalar::U32, 4));
    let active = builder.value(Op::Wave(WaveOp::Ballot), &[yes], masks);
    let [lane, count] = [Builtin::SubgroupLocalInvocationId, Builtin::SubgroupSize].map(|it| system_value(builder, it));
    loops::for_each_index(builder, count, |builder, other| {
        let [one, five] = [1, 5].map(|number| index(builder, number));
        let theirs = exchange(builder, WaveOp::ReadLane, value, Some(other));
        let word = builder.binary(Binary::ShiftRight, other, five);
        let word = builder.value(Op::ExtractDynamic, &[active, word], TypeId::U32);
        let shifted = builder.binary(Binary::ShiftRight, word, other);
        let bit = builder.binary(Binary::And, shifted, one);
        let (is_active, is_below) =
            (builder.compare(Compare::Equal, bit, one), builder.compare(Compare::Less, other, lane));
        let counts = builder.binary(Binary::And, is_active, is_below);
        let taken = builder.value(Op::Select, &[counts, theirs, identity], ty);
        let so_far = builder.load(total);
        let combined = builder.value(combine, &[so_far, taken], ty);
        builder.store(total, combined);
    });
    builder.load(total)
}
