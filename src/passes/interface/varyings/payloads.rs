//! What one shader hands to the next as a block of memory: ray payloads, hit attributes, callable data and the payload
//! of an amplification shader.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::super::building::at_start;
use crate::ir::{
    Barrier, Decoration, Definitions, Field, Function, GlobalId, LocalId, Module, Named, Op, Parameter, Rewrite, Role,
    Space, Stage, StageOp, Struct, Substitution, TypeId, Value,
};
use crate::source::Diagnostics;

/// Gives whether pointers now lead into another space than their types say.
pub fn bind(module: &mut Module, index: usize, diagnostics: &mut Diagnostics) -> bool {
    let stage = module.entry_points[index].stage;
    if stage == Stage::Amplification {
        return share_dispatched_payload(module, index, diagnostics);
    }
    if !stage.is_ray_tracing() && stage != Stage::Mesh {
        return false;
    }
    let (defs, entry) = (&mut module.defs, &mut module.entry_points[index]);
    let function = &mut module.functions[entry.function];
    if stage.is_ray_tracing() && function.result != TypeId::VOID {
        diagnostics.error(function.span, "a ray-tracing shader returns nothing");
    }
    let mut blocks: IndexMap<Space, Vec<(LocalId, Field)>> = IndexMap::new();
    for parameter in &function.params {
        let local = &function.locals[parameter.local];
        let pointee = defs.types.as_pointer(local.ty).filter(|&(space, _)| space != Space::Device).map(|(_, ty)| ty);
        if let Some(space) = space_of(stage, parameter, pointee.is_some()) {
            let name = local.name.clone().unwrap_or_else(|| "payload".into());
            let field = Field { name, ty: pointee.unwrap_or(local.ty), decorations: Vec::new(), span: parameter.span };
            blocks.entry(space).or_default().push((parameter.local, field));
        } else if stage != Stage::Mesh {
            diagnostics.error(parameter.span, format!("the {} stage has no place for this parameter", stage.name()));
        }
    }
    for (space, parameters) in blocks {
        entry.varyings.push(replace_parameters(defs, function, space, parameters));
    }
    if stage.is_ray_tracing() {
        function.params.clear();
    }
    !entry.varyings.is_empty()
}

/// A shader has one global in each such space, so several parameters are its fields.
fn replace_parameters(
    defs: &mut Definitions,
    function: &mut Function,
    space: Space,
    parameters: Vec<(LocalId, Field)>,
) -> GlobalId {
    let (locals, fields): (Vec<_>, Vec<_>) = parameters.into_iter().unzip();
    let Field { name, mut ty, span, .. } = fields[0].clone();
    if fields.len() > 1 {
        ty = defs.types.add_struct(Struct { name: "Parameters".into(), fields, decorations: Vec::new(), span });
    }
    let global = match space {
        Space::TaskPayload => task_payload(defs, ty).unwrap_or_else(|| {
            let global = defs.add_global(name, space, ty, span);
            defs.globals[global].decorations.push(Decoration::Role(Role::Payload));
            global
        }),
        _ => defs.add_global(name, space, ty, span),
    };
    let mut places = Substitution::default();
    at_start(defs, function, |builder| {
        for (index, &local) in (0..).zip(&locals) {
            let whole = Value::Global(global);
            let place = if locals.len() > 1 { builder.field_pointer(whole, index) } else { whole };
            let is_value = builder.pointer_type(place).1 == builder.type_of(Value::Local(local));
            places.set(local, if is_value { builder.load(place) } else { place });
        }
    });
    places.apply(function);
    global
}

fn space_of(stage: Stage, parameter: &Parameter, is_written: bool) -> Option<Space> {
    match stage {
        Stage::Mesh => parameter.decorations.contains(&Decoration::Role(Role::Payload)).then_some(Space::TaskPayload),
        Stage::AnyHit | Stage::ClosestHit if !is_written => Some(Space::HitAttribute),
        Stage::AnyHit | Stage::ClosestHit | Stage::Miss => Some(Space::IncomingRayPayload),
        Stage::Callable => is_written.then_some(Space::IncomingCallableData),
        _ => None,
    }
}

/// The stages of a module share one variable for each type of payload, as an NVIDIA driver is said to confuse two.
fn task_payload(defs: &Definitions, ty: TypeId) -> Option<GlobalId> {
    defs.globals.iter().find(|(_, global)| global.space == Space::TaskPayload && global.ty == ty).map(|(id, _)| id)
}

/// The `groupshared` variables that some entry point uses as something other than its one payload.
fn scratch_variables(module: &Module) -> FxHashSet<GlobalId> {
    let mut scratch = FxHashSet::default();
    for entry in &module.entry_points {
        let (mut used, mut dispatched) = (FxHashSet::default(), FxHashSet::default());
        for function in module.functions_reached_from([entry.function]).into_iter().map(|id| &module.functions[id]) {
            function.visit_uses(function.body, &mut |value| _ = used.insert(value));
            function.visit_insts(function.body, &mut |_, inst| {
                dispatched.extend(inst.args.get(3).copied().filter(|_| is_dispatch(&inst.op)));
            });
        }
        used.retain(|value| dispatched.len() > 1 || !dispatched.contains(value));
        scratch
            .extend(used.into_iter().filter_map(|value| if let Value::Global(id) = value { Some(id) } else { None }));
    }
    scratch
}

fn is_dispatch(op: &Op) -> bool {
    *op == Op::Stage(StageOp::DispatchMesh)
}

/// A `groupshared` variable that is only ever a payload moves to `Space::TaskPayload`; any other is copied.
fn share_dispatched_payload(module: &mut Module, index: usize, diagnostics: &mut Diagnostics) -> bool {
    let scratch = scratch_variables(module);
    let mut payload: Option<GlobalId> = None;
    for id in module.functions_reached_from([module.entry_points[index].function]) {
        let function = &mut module.functions[id];
        if !function.mentions(is_dispatch) {
            continue;
        }
        function.rewrite(&mut module.defs, |builder, id| {
            let inst = &builder.function.insts[id];
            let (true, Some(&given)) = (is_dispatch(&inst.op), inst.args.get(3)) else { return Rewrite::Keep };
            let (space, ty) = builder.pointer_type(given);
            if payload.is_some_and(|known| builder.defs.globals[known].ty != ty) {
                diagnostics.error(builder.span, "every `DispatchMesh` of a shader must pass the same type of payload");
                return Rewrite::Keep;
            }
            let shared = payload.unwrap_or_else(|| match given {
                Value::Global(global) if space == Space::TaskPayload => global,
                Value::Global(global) if space == Space::Workgroup && !scratch.contains(&global) => global,
                _ => task_payload(builder.defs, ty)
                    .unwrap_or_else(|| builder.defs.add_global("payload".into(), Space::TaskPayload, ty, builder.span)),
            });
            builder.defs.retype_global(shared, Space::TaskPayload, ty);
            if given != Value::Global(shared) {
                // The dispatch waits for the group's writes, so the copy before it must too.
                if space == Space::Workgroup {
                    builder.effect(Op::Barrier(Barrier::GroupSync), &[]);
                }
                let value = builder.load(given);
                builder.store(Value::Global(shared), value);
                builder.function.insts[id].args[3] = Value::Global(shared);
            }
            payload = Some(shared);
            Rewrite::Keep
        });
    }
    module.entry_points[index].varyings.extend(payload);
    payload.is_some()
}
