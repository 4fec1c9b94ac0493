//! Uses of memory that no GPU has. They show only once each pointer's space is known and dead code is gone.

use std::collections::BTreeSet;

use crate::ir::{
    AtomicOp, BufferOp, Decoration, Definitions, Function, Global, Inst, Module, Named, Op, Resource, Scalar, Space,
};
use crate::ir::{Stage, TextureAction, Type, TypeId, Value, find_decoration};
use crate::layout::bytes::is_vulkan;
use crate::layout::{Direction, SystemValue};
use crate::passes::Context;

pub fn check(module: &mut Module, context: &mut Context) {
    let defs = &module.defs;
    let is_query = |ty| matches!(defs.types.innermost(ty), Type::Resource(Resource::RayQuery { .. }));
    let is_suspect = |op: &Op, ty: TypeId| matches!(op, Op::Atomic(_)) || *op == Op::Load && is_query(ty);
    for function in module.reachable_functions().into_iter().map(|id| &module.functions[id]) {
        if !function.operations().iter().any(|(op, ty)| is_suspect(op, *ty)) {
            continue;
        }
        function.visit_insts(function.body, &mut |_, inst| {
            let fault = match inst.op {
                Op::Atomic(op) => atomic_fault(defs, function, op, inst),
                // In HLSL a query is a handle.
                Op::Load if is_vulkan(context.target) && is_query(function.result_type(inst)) => {
                    Some("a ray query cannot be copied; pass it as `inout`")
                }
                _ => None,
            };
            fault.into_iter().for_each(|fault| context.diagnostics.error(inst.span, fault));
        });
    }
    if is_vulkan(context.target) {
        check_stages(module, context);
    }
    check_access(module, context);
}

/// `readonly` and `writeonly` are promises that the driver may rely on.
fn check_access(module: &Module, context: &mut Context) {
    let defs = &module.defs;
    let is_limit = |decoration: &Decoration| matches!(decoration, Decoration::ReadOnly | Decoration::WriteOnly);
    if !module.declarations().any(|decorations| decorations.iter().any(is_limit)) {
        return;
    }
    for function in module.reachable_functions().into_iter().map(|id| &module.functions[id]) {
        function.visit_insts(function.body, &mut |_, inst| {
            let (reads, writes) = match inst.op {
                Op::Load | Op::Store | Op::StoreSwizzle(_) | Op::Atomic(_)
                    if matches!(defs.space_of(function, inst.args[0]), Some(Space::Handle | Space::Device)) =>
                {
                    return;
                }
                Op::Load | Op::Atomic(AtomicOp::Load) | Op::Buffer(BufferOp::LoadBytes) => (true, false),
                Op::Store | Op::StoreSwizzle(_) | Op::Atomic(AtomicOp::Store) => (false, true),
                Op::Buffer(BufferOp::StoreBytes) => (false, true),
                Op::Atomic(_) => (true, true),
                Op::Texture(op) => (op.action == TextureAction::Load, op.action == TextureAction::Store),
                _ => return,
            };
            let mut check = |name: &str, decorations: &[Decoration]| {
                if writes && decorations.contains(&Decoration::ReadOnly) {
                    context.diagnostics.error(inst.span, format!("`{name}` is `readonly`, so it cannot be written"));
                } else if reads && decorations.contains(&Decoration::WriteOnly) {
                    context.diagnostics.error(inst.span, format!("`{name}` is `writeonly`, so it cannot be read"));
                }
            };
            for step in function.steps_to_root(inst.args[0]) {
                if let Op::FieldPointer(index) = step.op
                    && let Some((Space::Storage, owner)) = defs.types.as_pointer(defs.type_of(function, step.args[0]))
                    && let Some(owner) = defs.types.as_struct(owner)
                {
                    check(&owner.fields[index as usize].name, &owner.fields[index as usize].decorations);
                }
            }
            if let Value::Global(id) = function.root(inst.args[0]) {
                check(&defs.globals[id].name, &defs.globals[id].decorations);
            }
        });
    }
}

fn atomic_fault(defs: &Definitions, function: &Function, op: AtomicOp, inst: &Inst) -> Option<&'static str> {
    let (space, held) = defs.types.as_pointer(defs.type_of(function, inst.args[0]))?;
    let is_shared = matches!(
        space,
        Space::Workgroup | Space::TaskPayload | Space::Storage | Space::ReadOnlyStorage | Space::Device | Space::Image
    );
    let changes = !matches!(op, AtomicOp::Load | AtomicOp::Store | AtomicOp::CompareExchange);
    match defs.types[held] {
        _ if !is_shared => Some("an atomic operation needs a buffer, a whole texel or `groupshared` memory"),
        Type::Vector(Scalar::F16, 2 | 4) if changes => None,
        Type::Vector(..) => Some("GPUs do not have this atomic operation on a vector"),
        Type::Scalar(scalar) if scalar.is_integer() && scalar.bits() < 32 => {
            Some("GPUs have no atomic operations on integers of under 32 bits")
        }
        _ => None,
    }
}

fn check_stages(module: &Module, context: &mut Context) {
    let globals = &module.defs.globals;
    let mut stages = BTreeSet::from_iter(module.entry_points.iter().map(|entry| entry.stage));
    stages.retain(|&stage| globals.iter().any(|(_, global)| missing_memory(global, stage).is_some()));
    for entry in module.entry_points.iter().filter(|entry| stages.contains(&entry.stage)) {
        let mut first = None;
        for function in module.functions_reached_from([entry.function]).into_iter().map(|id| &module.functions[id]) {
            function.visit_insts(function.body, &mut |_, inst| {
                let missing = |arg: &Value| match *arg {
                    Value::Global(id) => Some((inst.span, missing_memory(&globals[id], entry.stage)?)),
                    _ => None,
                };
                first = first.or_else(|| inst.args.iter().find_map(missing));
            });
        }
        if let Some((span, memory)) = first {
            context.diagnostics.error(span, format!("a {} shader has no {memory}", entry.stage.name()));
        }
    }
}

/// What `global` is, if `stage` has no such memory.
fn missing_memory(global: &Global, stage: Stage) -> Option<&'static str> {
    let lacks_builtin = |direction| {
        let builtin = find_decoration!(global.decorations, Decoration::Builtin(builtin) => *builtin);
        builtin.is_some_and(|builtin| !SystemValue::is_in_stage(builtin, stage, direction))
    };
    match global.space {
        Space::Workgroup if !stage.has_groups() => Some("`groupshared` memory"),
        _ if stage.is_ray_tracing() => None,
        Space::RayPayload | Space::CallableData | Space::HitAttribute => Some("ray payload or hit attributes"),
        Space::Input => lacks_builtin(Direction::Input).then_some("such built-in input"),
        Space::Output => lacks_builtin(Direction::Output).then_some("such built-in output"),
        _ => global.decorations.contains(&Decoration::ShaderRecord).then_some("shader record"),
    }
}
