//! What one shader hands to the next as a block of memory: ray payloads, hit attributes, callable data and the payload
//! of an amplification shader.

use indexmap::IndexMap;

use super::super::building::at_start;
use crate::ir::{
    Decoration, Definitions, Field, Function, GlobalId, LocalId, Module, Named, Op, Parameter, Rewrite, Role, Space,
    Stage, StageOp, Struct, Substitution, TypeId, Value,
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
    let global = defs.add_global(name, space, ty, span);
    if space == Space::TaskPayload {
        defs.globals[global].decorations.push(Decoration::Role(Role::Payload));
    }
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

/// A groupshared payload itself moves to `Space::TaskPayload`; any other is copied there.
fn share_dispatched_payload(module: &mut Module, index: usize, diagnostics: &mut Diagnostics) -> bool {
    let is_dispatch = |op: &Op| *op == Op::Stage(StageOp::DispatchMesh);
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
                Value::Global(global) if matches!(space, Space::Workgroup | Space::TaskPayload) => global,
                _ => builder.defs.add_global("payload".into(), Space::TaskPayload, ty, builder.span),
            });
            builder.defs.retype_global(shared, Space::TaskPayload, ty);
            if given != Value::Global(shared) {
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
