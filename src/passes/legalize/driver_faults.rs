//! Rewrites the integer operations that NVIDIA's driver 580 gets wrong. The driver folds the obvious spellings back
//! into the operation that it mishandles, so each replacement is one that it does not see through.

use super::rewrite_where_typed;
use crate::ir::{Binary, Builder, Inst, InstId, Math, Module, Number, Op, Rewrite, Scalar, Type, TypeId, Unary, Value};

fn is_narrow(ty: Type) -> bool {
    ty.scalar().is_some_and(|scalar| scalar.is_integer() && scalar.bits() < 32)
}

fn is_wide(ty: Type) -> bool {
    matches!(ty.scalar(), Some(Scalar::I64 | Scalar::U64))
}

pub fn avoid(module: &mut Module) {
    // Every scalar type is always in the table, so only the code can say whether narrow integers are used.
    let uses_narrow = |id| module.functions[id].locals.iter().any(|(_, local)| is_narrow(module.defs.types[local.ty]));
    let counts_bits = |id| module.functions[id].mentions(|op| *op == Op::Math(Math::CountBits));
    let counts_narrow = module.functions.ids().any(counts_bits) && module.functions.ids().any(uses_narrow);
    let wanted = |op: &Op, result| match op {
        Op::Math(Math::CountBits) => counts_narrow,
        Op::Unary(_) | Op::Binary(_) | Op::Convert => is_narrow(result) || is_wide(result),
        _ => false,
    };
    rewrite_where_typed(module, wanted, |builder, id| replacement(builder, id).map_or(Rewrite::Keep, Rewrite::Replace));
}

fn replacement(builder: &mut Builder, id: InstId) -> Option<Value> {
    let inst = builder.function.insts[id].clone();
    let ty = builder.function.result_type(&inst);
    if inst.op == Op::Math(Math::CountBits) {
        return Some(count_bits(builder, inst.args[0], ty));
    }
    if is_wide(builder.defs.types[ty]) {
        return times_two_to_31(builder, &inst, ty);
    }
    // A wider negation that is cut down becomes a narrow one in the driver.
    let source = if inst.op == Op::Convert { builder.function.definition(inst.args[0])? } else { &inst };
    let value = negated(builder, source)?;
    let value = builder.convert(value, builder.defs.types.scalar_of(ty)?);
    Some(negate(builder, value))
}

fn constant(builder: &mut Builder, ty: TypeId, bits: u64) -> Value {
    let defs = &mut *builder.defs;
    Value::Constant(defs.constants.splat(&mut defs.types, ty, Number::from_bits(Scalar::U64, bits)))
}

fn with(builder: &mut Builder, value: Value, op: Binary, bits: u64) -> Value {
    let right = constant(builder, builder.type_of(value), bits);
    builder.binary(op, value, right)
}

/// Whether every component of `value` is the integer `wanted`, cut to its width.
fn is_splat(builder: &Builder, value: Value, wanted: i128) -> bool {
    let number = builder.defs.as_splat(value).filter(|number| number.scalar.is_integer());
    number.is_some_and(|number| number == Number::from_int(number.scalar, wanted))
}

/// The other operand of a commutative operation that has the constant `wanted` on one side.
fn beside(builder: &Builder, args: &[Value], wanted: i128) -> Option<Value> {
    (0..2).find(|&side| is_splat(builder, args[side], wanted)).map(|side| args[1 - side])
}

/// The integer that `inst` negates, however it spells that.
fn negated(builder: &Builder, inst: &Inst) -> Option<Value> {
    let value = match inst.op {
        Op::Unary(Unary::Negate) => inst.args[0],
        Op::Binary(Binary::Subtract) if is_splat(builder, inst.args[0], 0) => inst.args[1],
        Op::Binary(Binary::Multiply) => beside(builder, &inst.args, -1)?,
        Op::Binary(Binary::Divide) if builder.defs.as_splat(inst.args[1])?.to_int() == -1 => inst.args[0],
        Op::Binary(Binary::Add) => {
            let top = 1 << (builder.defs.types.scalar_of(builder.type_of(inst.args[0]))?.bits() - 1);
            let source = |addend| builder.function.definition(beside(builder, &inst.args, addend)?);
            match (source(1), source(top + 1)) {
                (Some(inverted), _) if inverted.op == Op::Unary(Unary::Not) => inverted.args[0],
                // What [`negate`] made of 16 bits is a plain negation again once it is cut down to 8.
                (_, Some(flipped)) if flipped.op == Op::Binary(Binary::Xor) => beside(builder, &flipped.args, top - 1)?,
                _ => return None,
            }
        }
        _ => return None,
    };
    builder.defs.types.scalar_of(builder.type_of(value))?.is_integer().then_some(value)
}

/// The driver negates 8 and 16 bits in 32 and does not cut the result back, so the least number comes out positive.
/// Flipping the top bit is the same as adding it, so this is `~x + 1` with that bit's share moved into the sum.
fn negate(builder: &mut Builder, value: Value) -> Value {
    let top = 1 << (builder.defs.types.scalar_of(builder.type_of(value)).map_or(32, Scalar::bits) - 1);
    let flipped = with(builder, value, Binary::Xor, top - 1);
    with(builder, flipped, Binary::Add, top + 1)
}

/// Swapping the halves leaves the count as it is, and leaves the driver no narrow integer to count in its place.
fn count_bits(builder: &mut Builder, value: Value, ty: TypeId) -> Value {
    let word = builder.convert(value, Scalar::U32);
    let [low, high] = [Binary::ShiftRight, Binary::ShiftLeft].map(|shift| with(builder, word, shift, 16));
    let swapped = builder.binary(Binary::Or, low, high);
    builder.value(Op::Math(Math::CountBits), &[swapped], ty)
}

/// A product with 2³¹, or a shift by 31, from the two 32-bit words of each component.
fn times_two_to_31(builder: &mut Builder, inst: &Inst, ty: TypeId) -> Option<Value> {
    let value = match inst.op {
        Op::Binary(Binary::Multiply) => beside(builder, &inst.args, 1 << 31)?,
        Op::Binary(Binary::ShiftLeft) if is_splat(builder, inst.args[1], 31) => inst.args[0],
        _ => return None,
    };
    let (pair, components) = (builder.defs.types.vector(Scalar::U32, 2), builder.components(value));
    let shift = |component| {
        let words = builder.bitcast(component, pair);
        let [low, high] = [0, 1].map(|index| builder.extract(words, index));
        let [bottom, top] = [low, high].map(|word| with(builder, word, Binary::ShiftLeft, 31));
        let middle = with(builder, low, Binary::ShiftRight, 1);
        let high = builder.binary(Binary::Or, middle, top);
        let words = builder.value(Op::Construct, &[bottom, high], pair);
        builder.bitcast(words, builder.type_of(component))
    };
    let shifted: Vec<_> = components.into_iter().map(shift).collect();
    Some(if let [only] = shifted[..] { only } else { builder.value(Op::Construct, &shifted, ty) })
}
