//! A kernel learns its place in the grid from built-in variables, and not from parameters.

use crate::ir::{
    Builder, Builtin, Decoration, Decorations, Module, Named, Op, Parameter, Role, Scalar, Stage, Substitution,
};
use crate::ir::{Type, TypeId, Value, find_decoration};
use crate::layout::{Direction, SystemValue, split_semantic};
use crate::passes::Context;
use crate::source::Diagnostic;

pub fn read(module: &mut Module, context: &mut Context) {
    for entry in &module.entry_points {
        let function = &mut module.functions[entry.function];
        if entry.stage != Stage::Compute {
            let advice = if entry.stage.is_ray_tracing() { "; OptiX is not supported" } else { "" };
            context.diagnostics.error(function.span, format!("CUDA has no {} stage{advice}", entry.stage.name()));
            continue;
        }
        let is_uniform = |param: &Parameter| param.decorations.contains(&Decoration::Role(Role::Uniform));
        let (kept, inputs): (Vec<_>, Vec<_>) = std::mem::take(&mut function.params).into_iter().partition(is_uniform);
        let (region, mut read) = (function.body, Substitution::default());
        let body = std::mem::take(&mut function.regions[region].insts);
        function.params = kept;
        for input in inputs {
            let ty = function.locals[input.local].ty;
            let mut builder = Builder { defs: &mut module.defs, function, region, span: input.span };
            match value_of(&mut builder, ty, &input.decorations) {
                Ok(value) => {
                    function.pass_on_name(input.local, value);
                    read.set(input.local, value);
                }
                Err(error) => context.diagnostics.push(error),
            }
        }
        function.regions[region].insts.extend(body);
        read.apply(function);
    }
}

fn value_of(builder: &mut Builder, ty: TypeId, decorations: &Decorations) -> Result<Value, Diagnostic> {
    if let Type::Struct(id) = builder.defs.types[ty] {
        let fields = builder.defs.types.structs[id].fields.clone();
        let parts = fields.iter().map(|field| value_of(builder, field.ty, &field.decorations));
        let parts: Vec<_> = parts.collect::<Result<_, _>>()?;
        return Ok(builder.composite(&parts, ty));
    }
    let span = builder.span;
    let named = match find_decoration!(decorations, Decoration::DeclaredBuiltin(name) => name) {
        Some(name) => Some(SystemValue::from_vulkan_name(name, span)?),
        None => match find_decoration!(decorations, Decoration::Semantic(name) => split_semantic(name).0) {
            Some(name) => SystemValue::find(name, Stage::Compute, Direction::Input, span)?,
            None => None,
        },
    };
    let refusal = || Diagnostic::error(span, "CUDA gives a kernel only its place in the grid; is `uniform` missing?");
    let (builtin, scalar) = named.map(|it| it.builtin).zip(builder.defs.types.scalar_of(ty)).ok_or_else(refusal)?;
    use Builtin::{GlobalInvocationId, LocalInvocationId, NumWorkgroups, WorkgroupId, WorkgroupSize};
    let has_axes =
        matches!(builtin, GlobalInvocationId | LocalInvocationId | NumWorkgroups | WorkgroupId | WorkgroupSize);
    let given = builder.defs.types.vector(Scalar::U32, if has_axes { 3 } else { 1 });
    let whole = builder.value(Op::SystemValue(builtin), &[], given);
    let whole = builder.convert(whole, scalar);
    if builder.type_of(whole) == ty {
        return Ok(whole);
    }
    let (mut components, count) = (builder.components(whole).to_vec(), builder.defs.types.part_count(ty).unwrap_or(1));
    components.resize(count as usize, builder.defs.int(scalar, 0));
    Ok(if count == 1 { components[0] } else { builder.composite(&components, ty) })
}
