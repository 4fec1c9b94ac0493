//! What one shader hands to the next as a block of memory: ray payloads, hit attributes, callable data and the payload
//! of an amplification shader.

use super::super::at_start;
use crate::ir::{
    Decoration, Function, GlobalId, Module, Named, Op, Parameter, Rewrite, Role, Space, Stage, StageOp, Substitution,
    Value,
};
use crate::source::Diagnostics;

/// Gives whether pointers now lead into another space than their types say.
pub fn bind(module: &mut Module, index: usize, diagnostics: &mut Diagnostics) -> bool {
    let stage = module.entry_points[index].stage;
    if stage == Stage::Amplification {
        return share_dispatched_payload(module, index);
    }
    if !stage.is_ray_tracing() && stage != Stage::Mesh {
        return false;
    }
    let (defs, entry) = (&mut module.defs, &mut module.entry_points[index]);
    let function = &mut module.functions[entry.function];
    if stage.is_ray_tracing() && function.result != crate::ir::TypeId::VOID {
        diagnostics.error(function.span, "a ray-tracing shader returns nothing");
    }
    let mut globals = Substitution::default();
    for parameter in function.params.clone() {
        let ty = function.locals[parameter.local].ty;
        let pointee = defs.types.as_pointer(ty).filter(|&(space, _)| space != Space::Device).map(|(_, ty)| ty);
        let space = space_of(stage, &parameter, pointee.is_some());
        let Some(space) = space.filter(|&space| entry.varyings.iter().all(|&other| defs.globals[other].space != space))
        else {
            if stage != Stage::Mesh {
                diagnostics
                    .error(parameter.span, format!("the {} stage has no place for this parameter", stage.name()));
            }
            continue;
        };
        let name = function.locals[parameter.local].name.clone().unwrap_or_else(|| "payload".into());
        let global = defs.add_global(name, space, pointee.unwrap_or(ty), parameter.span);
        entry.varyings.push(global);
        let place = Value::Global(global);
        let value = if pointee.is_some() { place } else { at_start(defs, function, |builder| builder.load(place)) };
        globals.set(parameter.local, value);
    }
    globals.apply(function);
    if stage.is_ray_tracing() {
        function.params.clear();
    }
    !entry.varyings.is_empty()
}

fn space_of(stage: Stage, parameter: &Parameter, is_written: bool) -> Option<Space> {
    match stage {
        Stage::Mesh => parameter.decorations.contains(&Decoration::Role(Role::Payload)).then_some(Space::TaskPayload),
        Stage::AnyHit | Stage::ClosestHit if !is_written => Some(Space::HitAttribute),
        Stage::AnyHit | Stage::ClosestHit | Stage::Miss => Some(Space::IncomingRayPayload),
        Stage::Callable => Some(Space::IncomingCallableData),
        _ => None,
    }
}

/// A groupshared payload itself moves to `Space::TaskPayload`; any other is copied there.
fn share_dispatched_payload(module: &mut Module, index: usize) -> bool {
    let is_dispatch = |op: &Op| *op == Op::Stage(StageOp::DispatchMesh);
    let mut payload: Option<GlobalId> = None;
    for id in module.functions_reached_from([module.entry_points[index].function]) {
        let function: &mut Function = &mut module.functions[id];
        if !function.mentions(is_dispatch) {
            continue;
        }
        function.rewrite(&mut module.defs, |builder, id| {
            let inst = &builder.function.insts[id];
            let (true, Some(&given)) = (is_dispatch(&inst.op), inst.args.get(3)) else { return Rewrite::Keep };
            let (space, ty) = builder.pointer_type(given);
            let known = payload.filter(|&known| builder.defs.globals[known].ty == ty);
            let shared = known.unwrap_or_else(|| match given {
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
