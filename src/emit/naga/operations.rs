//! Rewrites what naga does not read, or WGSL does not have, into what it does.

use rustc_hash::FxHashSet;

use crate::ir::{
    Access, Binary, Builder, Cloner, Compare, Decoration, Definitions, ExitKind, Function, GlobalId, Math, Module,
    Number, Op, RegionId, Resource, Rewrite, Scalar, Space, TextureAction, TextureType, Type, Value,
};
use crate::passes::Context;

pub fn expand(module: &mut Module, _: &mut Context) {
    let functions = module.reachable_functions();
    let mut read = FxHashSet::default();
    for &id in &functions {
        let function = &mut module.functions[id];
        function.rewrite(&mut module.defs, |builder, id| {
            let inst = &builder.function.insts[id];
            match inst.op {
                Op::Math(test @ (Math::IsNan | Math::IsInf)) => {
                    Rewrite::Replace(test_bits(builder, test, inst.args[0]))
                }
                Op::Texture(op) if op.action == TextureAction::Load => {
                    read.insert(builder.function.root(inst.args[0]));
                    Rewrite::Keep
                }
                _ => Rewrite::Keep,
            }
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
