//! Replaces the few operations that GLSL or HLSL cannot write as they stand.

use crate::ir::{Binary, Builder, Compare, ExitKind, InstId, Number, Op, Rewrite, Scalar, Type, TypeId, Value};

fn result_type(builder: &Builder, inst: InstId) -> TypeId {
    builder.function.locals[builder.function.insts[inst].results[0]].ty
}

pub fn branch_on_select(builder: &mut Builder, select: InstId) -> Option<Rewrite> {
    let ty = result_type(builder, select);
    let (Type::Struct(_) | Type::Array(..)) = builder.defs.types[ty] else { return None };
    branch_on_all_but_vectors(builder, select)
}

pub fn branch_on_all_but_vectors(builder: &mut Builder, select: InstId) -> Option<Rewrite> {
    let ty = result_type(builder, select);
    let (Type::Struct(_) | Type::Array(..) | Type::Matrix { .. }) = builder.defs.types[ty] else { return None };
    let args = builder.function.insts[select].args.clone();
    let (then, otherwise) = (builder.function.add_region(), builder.function.add_region());
    let branch = builder.effect(Op::If { then, otherwise }, &args[..1]);
    for (arm, value) in [(then, args[1]), (otherwise, args[2])] {
        builder.region = arm;
        builder.exit(ExitKind::Leave(branch), &[value]);
    }
    Some(Rewrite::Replace(Value::Local(builder.function.add_result(branch, ty))))
}

/// A 64-bit selector becomes the number of the label that it equals.
pub fn narrow_switch(builder: &mut Builder, switch: InstId) -> Option<Rewrite> {
    let selector = builder.function.insts[switch].args[0];
    let scalar = builder.defs.types.scalar_of(builder.type_of(selector))?;
    let Op::Switch(mut cases) = builder.function.insts[switch].op.clone() else { return None };
    let labels = cases.iter_mut().flat_map(|case| &mut case.values);
    let narrowed = match scalar {
        Scalar::I32 | Scalar::U32 => return None,
        Scalar::I64 | Scalar::U64 => {
            labels.zip(1..).fold(builder.defs.int(Scalar::I32, 0), |other, (label, number)| {
                let wanted = builder.defs.number(Number::from_bits(scalar, std::mem::replace(label, number)));
                let args = [
                    builder.compare(Compare::Equal, selector, wanted),
                    builder.defs.int(Scalar::I32, number.into()),
                    other,
                ];
                builder.value(Op::Select, &args, TypeId::I32)
            })
        }
        _ => {
            labels.for_each(|label| *label = Number::from_bits(scalar, *label).convert(Scalar::I32).bits);
            builder.convert(selector, Scalar::I32)
        }
    };
    let switch = &mut builder.function.insts[switch];
    (switch.op, switch.args[0]) = (Op::Switch(cases), narrowed);
    None
}

/// The unsigned scalar as wide as a component of `ty`, and how many there are.
fn words(builder: &Builder, ty: TypeId) -> (Scalar, u32) {
    let bits = builder.defs.types.scalar_of(ty).map_or(64, Scalar::bits);
    (Scalar::integer(bits, false), builder.defs.types.part_count(ty).unwrap_or(1))
}

/// A `Bitcast` that changes the width of the components, as shifts and casts that keep it.
pub fn repack(builder: &mut Builder, bitcast: InstId) -> Option<Rewrite> {
    let (value, ty) = (builder.function.insts[bitcast].args[0], result_type(builder, bitcast));
    let ((from, count), (to, wanted)) = (words(builder, builder.type_of(value)), words(builder, ty));
    if from == to {
        return None;
    }
    let unsigned = builder.defs.types.vector(from, count as u8);
    let value = builder.bitcast(value, unsigned);
    let parts: Vec<_> =
        (0..count).map(|index| if count == 1 { value } else { builder.extract(value, index) }).collect();
    let shifted = |builder: &mut Builder, op, part, scalar, bits: u32| {
        let bits = (bits > 0).then(|| builder.defs.int(scalar, bits.into()));
        bits.map_or(part, |bits| builder.binary(op, part, bits))
    };
    let repacked: Vec<_> = (0..wanted)
        .filter_map(|index| {
            let start = index * to.bits();
            let first = (start / from.bits()) as usize;
            if from.bits() > to.bits() {
                let moved = shifted(builder, Binary::ShiftRight, parts[first], from, start % from.bits());
                return Some(builder.convert(moved, to));
            }
            (0..to.bits() / from.bits()).fold(None, |low, piece| {
                let wide = builder.convert(parts[first + piece as usize], to);
                let high = shifted(builder, Binary::ShiftLeft, wide, to, piece * from.bits());
                Some(low.map_or(high, |low| builder.binary(Binary::Or, low, high)))
            })
        })
        .collect();
    let unsigned = builder.defs.types.vector(to, wanted as u8);
    let whole = if wanted == 1 { repacked[0] } else { builder.value(Op::Construct, &repacked, unsigned) };
    Some(Rewrite::Replace(builder.bitcast(whole, ty)))
}
