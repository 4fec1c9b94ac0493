//! Rewrites what naga does not read, or WGSL does not have, into what it does.

use rustc_hash::FxHashSet;

use crate::ir::{
    Access, Args, Binary, Builder, Cloner, Compare, Constant, ConstantKind, Decoration, Definitions, ExitKind,
    Function, Global, GlobalId, Initializer, InstId, Math, Module, Number, Op, RegionId, Resource, Rewrite, Scalar,
    Space, TextureAction, TextureType, Type, TypeId, Value, WaveOp,
};
use crate::passes::Context;
use crate::passes::interface::building::rewrite_exits;

pub fn expand(module: &mut Module, _: &mut Context) {
    name_first_blend_source(module);
    let functions = module.reachable_functions();
    let mut read = FxHashSet::default();
    for &id in &functions {
        let function = &mut module.functions[id];
        function.rewrite(&mut module.defs, |builder, id| {
            let args = builder.function.insts[id].args.clone();
            builder.function.insts[id].args = args.iter().map(|&arg| finite(builder, arg)).collect();
            let inst = &mut builder.function.insts[id];
            match inst.op {
                Op::Texture(op) if op.action == TextureAction::Load => _ = read.insert(builder.function.root(args[0])),
                // naga gives a value that shares the default's code to the next case.
                Op::Switch(ref mut cases) => {
                    cases.iter_mut().filter(|case| case.is_default).for_each(|case| case.values.clear())
                }
                _ => return replacement(builder, id).map_or(Rewrite::Keep, Rewrite::Replace),
            }
            Rewrite::Keep
        });
        rewrite_exits(&mut module.defs, function, |builder, exit| {
            exit.args.iter_mut().for_each(|arg| *arg = finite(builder, *arg));
        });
        copy_fallen_into_cases(function, function.body);
    }
    for id in module.defs.globals.ids() {
        describe_storage_texture(&mut module.defs, id, read.contains(&Value::Global(id)));
    }
    for id in functions {
        module.functions[id].rewrite(&mut module.defs, |builder, id| {
            let inst = &builder.function.insts[id];
            if let (Op::Load, &[Value::Global(global)]) = (&inst.op, &inst.args[..]) {
                builder.function.locals[inst.results[0]].ty = builder.defs.globals[global].ty;
            }
            Rewrite::Keep
        });
    }
}

/// In WGSL both sources of dual-source blending say which they are.
fn name_first_blend_source(module: &mut Module) {
    let globals = &mut module.defs.globals;
    for entry in &module.entry_points {
        if entry.varyings.iter().any(|&id| globals[id].decorations.contains(&Decoration::BlendIndex(1))) {
            for &id in &entry.varyings {
                let Global { space, decorations, .. } = &mut globals[id];
                let has_index = decorations.iter().any(|decoration| matches!(decoration, Decoration::BlendIndex(_)));
                if *space == Space::Output && decorations.contains(&Decoration::Location(0)) && !has_index {
                    decorations.push(Decoration::BlendIndex(0));
                }
            }
        }
    }
}

fn replacement(builder: &mut Builder, id: InstId) -> Option<Value> {
    let inst = &builder.function.insts[id];
    let (op, args, ty) = (inst.op.clone(), inst.args.clone(), builder.function.locals[*inst.results.first()?].ty);
    let is_bool_vector = matches!(builder.defs.types[ty], Type::Vector(Scalar::Bool, _));
    let scalar_of = |ty| builder.defs.types.scalar_of(ty);
    Some(match op {
        Op::Math(test @ (Math::IsNan | Math::IsInf)) => test_bits(builder, test, args[0]),
        // naga's Metal writer panics on a float that becomes a 16-bit integer.
        Op::Convert if scalar_of(builder.type_of(args[0]))?.is_float() => {
            let narrow = scalar_of(ty).filter(|scalar| matches!(scalar, Scalar::I16 | Scalar::U16))?;
            let wide = builder.convert(args[0], Scalar::I32);
            builder.convert(wide, narrow)
        }
        Op::Binary(Binary::And) if is_bool_vector => builder.value(Op::Select, &[args[0], args[1], args[0]], ty),
        Op::Binary(Binary::Or) if is_bool_vector => builder.value(Op::Select, &[args[0], args[0], args[1]], ty),
        Op::Wave(WaveOp::CountBits) => count_lanes(builder, WaveOp::Sum, args[0]),
        Op::Wave(WaveOp::PrefixCountBits) => count_lanes(builder, WaveOp::PrefixSum, args[0]),
        Op::Wave(WaveOp::IsFirstLane) => {
            let (each, zero) = (builder.defs.number(Number::from_bool(true)), builder.defs.zero(TypeId::U32));
            let lower = count_lanes(builder, WaveOp::PrefixSum, each);
            builder.compare(Compare::Equal, lower, zero)
        }
        Op::Wave(WaveOp::AllEqual) => {
            let first = builder.value(Op::Wave(WaveOp::ReadFirst), &args, builder.type_of(args[0]));
            let equal = builder.compare(Compare::Equal, args[0], first);
            let whole = builder.value(Op::Math(Math::All), &[equal], ty);
            builder.value(Op::Wave(WaveOp::All), &[whole], ty)
        }
        _ => return None,
    })
}

fn count_lanes(builder: &mut Builder, sum: WaveOp, condition: Value) -> Value {
    let one = builder.convert(condition, Scalar::U32);
    builder.value(Op::Wave(sum), &[one], TypeId::U32)
}

/// No constant expression of WGSL may be infinite or NaN, so such a float comes from the bits in a variable.
fn finite(builder: &mut Builder, value: Value) -> Value {
    let Value::Constant(constant) = value else { return value };
    let Constant { ty, kind } = builder.defs.constants[constant].clone();
    match kind {
        ConstantKind::Number(number) if number.scalar.is_float() && !number.to_float().is_finite() => {
            let bits = builder.defs.constants.number(Number::from_bits(Scalar::U32, number.convert(Scalar::F32).bits));
            let global = builder.defs.add_global("nonFinite".into(), Space::Private, TypeId::U32, builder.span);
            builder.defs.globals[global].initializer = Some(Initializer::Constant(bits));
            let loaded = builder.load(Value::Global(global));
            let float = builder.bitcast(loaded, TypeId::F32);
            builder.convert(float, number.scalar)
        }
        ConstantKind::Composite(parts) if builder.defs.types.scalar_of(ty).is_some() => {
            let parts: Args = parts.into_iter().map(|part| finite(builder, Value::Constant(part))).collect();
            let is_constant = parts.iter().all(|part| matches!(part, Value::Constant(_)));
            if is_constant { value } else { builder.value(Op::Construct, &parts, ty) }
        }
        _ => value,
    }
}

/// WGSL may assume that no float is infinite or NaN, so only the bits can tell.
fn test_bits(builder: &mut Builder, test: Math, value: Value) -> Value {
    let value = builder.convert(value, Scalar::F32);
    let ty = builder.defs.types.with_scalar(builder.type_of(value), Scalar::U32);
    let [unsigned, infinity] = [i32::MAX as u32, f32::INFINITY.to_bits()].map(|bits| {
        let number = Number::from_bits(Scalar::U32, bits.into());
        Value::Constant(builder.defs.constants.splat(&mut builder.defs.types, ty, number))
    });
    let bits = builder.bitcast(value, ty);
    let magnitude = builder.binary(Binary::And, bits, unsigned);
    builder.compare(if test == Math::IsNan { Compare::Greater } else { Compare::Equal }, magnitude, infinity)
}

/// WGSL's cases do not fall through, so one that does ends in a copy of the next.
fn copy_fallen_into_cases(function: &mut Function, region: RegionId) {
    for inst in function.regions[region].insts.clone() {
        let regions: Vec<_> = function.insts[inst].op.regions().collect();
        regions.iter().for_each(|&nested| copy_fallen_into_cases(function, nested));
        for pair in regions.windows(2).rev() {
            let (case, next) = (pair[0], pair[1]);
            if function.regions[case].exit.kind == ExitKind::FallThrough {
                let mut cloner = Cloner::default();
                let carried = function.regions[next].params.iter().zip(&function.regions[case].exit.args);
                carried.for_each(|(&param, &value)| cloner.map(param, value));
                function.regions[case].exit = cloner.clone_contents(None, next, function, case);
            }
        }
    }
}

/// A storage texture must name its format, and few formats may be both read and written.
fn describe_storage_texture(defs: &mut Definitions, id: GlobalId, is_read: bool) {
    let (Space::Handle, Type::Resource(Resource::Texture(texture))) =
        (defs.globals[id].space, defs.types[defs.globals[id].ty])
    else {
        return;
    };
    if texture.access == Access::Read {
        return;
    }
    if !is_read {
        let written =
            defs.types.intern(Type::Resource(Resource::Texture(TextureType { access: Access::Write, ..texture })));
        defs.retype_global(id, Space::Handle, written);
    }
    let decorations = &mut defs.globals[id].decorations;
    let is_named =
        |decoration: &Decoration| matches!(decoration, Decoration::ImageFormat(_) | Decoration::Normalized { .. });
    if defs.types.scalar_of(texture.texel) == Some(Scalar::F32) && !decorations.iter().any(is_named) {
        let format = match defs.types.part_count(texture.texel) {
            None => "r32f",
            Some(2) => "rg32f",
            Some(_) => "rgba32f",
        };
        decorations.push(Decoration::ImageFormat(format.into()));
    }
}
