//! Direct3D wants exactly one `DispatchMesh`, which every path reaches. Where a shader has several or none, each only
//! notes its arguments and leaves, and one call follows.

use super::enclose_body;
use crate::ir::{Barrier, Builder, ExitKind, Function, InstId, Module, Op, RegionId, Scalar, Space, Stage, StageOp};
use crate::ir::{Inst, Rewrite, Type, TypeId, Types, Value};
use crate::passes::Context;
use crate::passes::interface::building::store_parts;

const DISPATCH: Op = Op::Stage(StageOp::DispatchMesh);

pub fn dispatch_once(module: &mut Module, context: &mut Context) {
    for entry in module.entry_points.iter().filter(|entry| entry.stage == Stage::Amplification) {
        let (defs, function) = (&mut module.defs, &mut module.functions[entry.function]);
        let (mut calls, mut returns_early) = (Vec::new(), false);
        function.visit_regions(function.body, &mut |id, region| {
            returns_early |= id != function.body && region.exit.kind == ExitKind::Return;
            calls.extend(region.insts.iter().find(|&&inst| function.insts[inst].op == DISPATCH).map(|&it| (id, it)));
        });
        if matches!(calls[..], [(region, _)] if region == function.body) && !returns_early {
            continue;
        }
        let payloads: Vec<_> = calls.iter().map(|&(_, call)| function.insts[call].args[3]).collect();
        let held = |payload| defs.types.without_pointer(defs.type_of(function, payload));
        let ty = payloads.first().map_or(TypeId::U32, |&first| held(first));
        if payloads.iter().any(|&payload| held(payload) != ty) {
            return context.diagnostics.error(function.span, "in HLSL, each `DispatchMesh` must take one type");
        }
        let is_shared = |first: &Value| matches!(first, Value::Global(_)) && payloads.iter().all(|it| it == first);
        let shared = payloads.first().copied().filter(is_shared);
        let (region, span) = (function.body, function.span);
        gather(&mut Builder { defs, function, region, span }, &calls, shared, ty);
    }
}

/// `shared` is the global that every call takes as its payload, if there is one.
fn gather(builder: &mut Builder, calls: &[(RegionId, InstId)], shared: Option<Value>, ty: TypeId) {
    let (body, size) = (builder.function.body, builder.defs.types.vector(Scalar::U32, 3));
    let (block, (groups, payload)) = enclose_body(builder, |builder| {
        (zeroed(builder, size, "groups"), shared.unwrap_or_else(|| zeroed(builder, ty, "dispatched")))
    });
    let enclosed = builder.function.insts[block].op.regions().next().unwrap_or(body);
    for &(region, call) in calls {
        builder.region = if region == body { enclosed } else { region };
        cut_at(builder.function, builder.region, call);
        let args = builder.function.insts[call].args.clone();
        let count = builder.value(Op::Construct, &args[..3], size);
        builder.store(groups, count);
        if shared.is_none() {
            if builder.pointer_type(args[3]).0 == Space::Workgroup {
                builder.effect(Op::Barrier(Barrier::GroupSync), &[]);
            }
            let value = builder.load(args[3]);
            builder.store(payload, value);
        }
        builder.exit(ExitKind::Leave(block), &[]);
    }
    builder.region = body;
    let count = builder.load(groups);
    let mut args = builder.components(count);
    args.push(payload);
    builder.effect(DISPATCH, &args);
}

fn zeroed(builder: &mut Builder, ty: TypeId, name: &str) -> Value {
    let (variable, zero) = (builder.variable(ty), builder.defs.zero(ty));
    builder.function.set_name(variable, name.into());
    builder.store(variable, zero);
    variable
}

/// The call ends the invocation, so nothing after it runs.
fn cut_at(function: &mut Function, region: RegionId, call: InstId) {
    let insts = &mut function.regions[region].insts;
    insts.truncate(insts.iter().position(|&inst| inst == call).unwrap_or(insts.len()));
}

/// DXC 1.8 makes invalid DXIL of a struct that is copied whole into a payload.
pub fn split_payload_stores(module: &mut Module) {
    for entry in module.entry_points.clone().into_iter().filter(|entry| entry.stage == Stage::Amplification) {
        let function = &module.functions[entry.function];
        let mut calls = function.regions[function.body].insts.iter().map(|&id| &function.insts[id]);
        let Some(call) = calls.find(|inst| inst.op == DISPATCH) else { continue };
        let payload = function.base_pointer(call.args[3]);
        let is_global = matches!(payload, Value::Global(_));
        for id in if is_global { module.functions_reached_from([entry.function]) } else { vec![entry.function] } {
            module.functions[id].rewrite(&mut module.defs, |builder, id| match builder.function.insts[id].clone() {
                Inst { op: Op::Store, args, .. } if builder.function.base_pointer(args[0]) == payload => {
                    store_parts(builder, args[0], args[1], is_split);
                    Rewrite::Remove
                }
                _ => Rewrite::Keep,
            });
        }
    }
}

fn is_split(types: &Types, ty: TypeId) -> bool {
    match types[ty] {
        Type::Array(element, _) => !matches!(types.innermost(element), Type::Scalar(_)),
        ty => matches!(ty, Type::Struct(_)),
    }
}
