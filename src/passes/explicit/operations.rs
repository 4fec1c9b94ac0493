//! Builds the forms of maths and texture operations that WGSL and Metal lack from those that they have.

use crate::ir::{Args, Binary, Builder, Inst, InstId, Math, Module, Number, Op, Rewrite, Scalar, TextureAction};
use crate::ir::{TextureArguments, TextureOp, TextureOperands, Type, TypeId, Value};
use crate::passes::rewrite_where;

pub fn expand(module: &mut Module) {
    let is_wanted = |op: &Op| match *op {
        Op::Math(op) => matches!(op, Math::Abs | Math::Sign) || (Math::Dot..=Math::All).contains(&op),
        Op::Texture(op) => op.operands.intersects(TextureOperands::OFFSET | TextureOperands::OFFSETS),
        _ => false,
    };
    rewrite_where(module, is_wanted, |builder, id| replacement(builder, id).map_or(Rewrite::Keep, Rewrite::Replace));
}

fn replacement(builder: &mut Builder, id: InstId) -> Option<Value> {
    let inst = builder.function.insts[id].clone();
    let ty = builder.function.result_type(&inst);
    match inst.op {
        Op::Math(op @ (Math::Abs | Math::Sign)) => of_integers(builder, op, inst.args[0], ty),
        Op::Math(op) => of_scalars(builder, op, &inst.args, ty),
        Op::Texture(op) if op.operands.contains(TextureOperands::STATUS) => None,
        Op::Texture(op) if op.operands.contains(TextureOperands::OFFSETS) => Some(gather_four(builder, op, &inst, ty)),
        Op::Texture(op) if op.action == TextureAction::Load => Some(load_at_offset(builder, op, &inst, ty)),
        _ => None,
    }
}

fn of_integers(builder: &mut Builder, op: Math, value: Value, ty: TypeId) -> Option<Value> {
    let scalar = builder.defs.types.scalar_of(ty).filter(|scalar| scalar.is_integer())?;
    if op == Math::Abs {
        return scalar.is_unsigned().then_some(value);
    }
    let [low, high] = [-i128::from(scalar.is_signed()), 1].map(|bound| {
        Value::Constant(builder.defs.constants.splat(&mut builder.defs.types, ty, Number::from_int(scalar, bound)))
    });
    Some(builder.value(Op::Math(Math::Clamp), &[value, low, high], ty))
}

/// A geometric function of scalars.
fn of_scalars(builder: &mut Builder, op: Math, args: &[Value], ty: TypeId) -> Option<Value> {
    let Type::Scalar(scalar) = builder.defs.types[builder.type_of(args[0])] else { return None };
    Some(match op {
        Math::Any | Math::All => args[0],
        Math::Dot => builder.binary(Binary::Multiply, args[0], args[1]),
        Math::Length => builder.value(Op::Math(Math::Abs), args, ty),
        Math::Distance => {
            let difference = builder.binary(Binary::Subtract, args[0], args[1]);
            builder.value(Op::Math(Math::Abs), &[difference], ty)
        }
        _ => {
            let (pair, zero) = (builder.defs.types.vector(scalar, 2), builder.defs.zero(ty));
            let mut widened: Args = args.into();
            for arg in widened.iter_mut().take(if op == Math::Refract { 2 } else { 3 }) {
                *arg = builder.value(Op::Construct, &[*arg, zero], pair);
            }
            let result = builder.value(Op::Math(op), &widened, pair);
            builder.extract(result, 0)
        }
    })
}

/// The last component of a gather is the texel at the offset itself.
fn gather_four(builder: &mut Builder, op: TextureOp, inst: &Inst, ty: TypeId) -> Value {
    let (others, offsets) = inst.args.split_at(inst.args.len() - 4);
    let single = TextureOp { operands: (op.operands - TextureOperands::OFFSETS) | TextureOperands::OFFSET, ..op };
    let texels = offsets.iter().map(|&offset| {
        let gathered = builder.value(Op::Texture(single), &[others, &[offset]].concat(), ty);
        builder.extract(gathered, 3)
    });
    let texels: Args = texels.collect();
    builder.value(Op::Construct, &texels, ty)
}

fn load_at_offset(builder: &mut Builder, op: TextureOp, inst: &Inst, ty: TypeId) -> Value {
    let texture = TextureArguments::new(builder.defs.types[builder.type_of(inst.args[0])], op, &inst.args);
    let (mut offset, mut args) = (texture.offsets[0], inst.args.clone());
    if texture.ty.is_array {
        let layer = builder.defs.int(Scalar::I32, 0);
        offset = builder.value(Op::Construct, &[offset, layer], builder.type_of(args[1]));
    }
    args.pop();
    args[1] = builder.binary(Binary::Add, args[1], offset);
    builder.value(Op::Texture(TextureOp { operands: op.operands - TextureOperands::OFFSET, ..op }), &args, ty)
}
