//! In Direct3D a mesh shader counts its outputs once, then writes them, and never reads them. A shader that does
//! otherwise works on copies in shared memory, which the group writes out at its end.

use super::enclose_body;
use super::system_values::{Adapter, Plan};
use super::unwritten::Writes;
use crate::ir::{Barrier, Binary, Builder, Compare, Decoration, Definitions, ExitKind, Extent, Function, Inst};
use crate::ir::{Length, Module, Op, Parameter, Rewrite, Role, Scalar, Space, Stage, StageOp, Substitution};
use crate::ir::{Type, TypeId, Value, find_decoration};
use crate::layout::Direction;
use crate::passes::Context;
use crate::passes::interface::inlining::mark_where;

const SET_COUNTS: Op = Op::Stage(StageOp::SetMeshOutputCounts);

pub fn mark_calls(module: &mut Module) {
    if module.entry_points.iter().any(|entry| matches!(entry.stage, Stage::Mesh | Stage::Amplification)) {
        let functions = module.reachable_functions();
        mark_where(module, &functions, |defs, function, calls_marked| {
            calls_marked
                || function.params.iter().any(|param| is_output(defs, function, Value::Local(param.local)))
                || function.mentions(|op| matches!(op, Op::Stage(StageOp::SetMeshOutputCounts | StageOp::DispatchMesh)))
        });
    }
}

fn is_output(defs: &Definitions, function: &Function, value: Value) -> bool {
    defs.space_of(function, value) == Some(Space::Output)
}

/// One of the arrays that a mesh shader writes.
struct Output {
    parameter: usize,
    role: Role,
    length: u32,
    /// Of an element.
    plan: Plan,
}

pub fn order_outputs(module: &mut Module, context: &mut Context) {
    for entry in module.entry_points.clone().into_iter().filter(|entry| entry.stage == Stage::Mesh) {
        let (defs, function) = (&mut module.defs, &mut module.functions[entry.function]);
        if function.decorations.contains(&Decoration::OutputTopology("point".into())) {
            return context
                .diagnostics
                .error(function.span, "a mesh shader that makes points is not supported in HLSL");
        }
        let mut adapter = Adapter::new(Stage::Mesh, None, context);
        let outputs: Vec<_> = (function.params.iter().enumerate())
            .filter_map(|(index, param)| describe(defs, function.locals[param.local].ty, index, param, &mut adapter))
            .collect();
        drop_repeated_counts(defs, function);
        if outputs.iter().any(|output| output.plan.changes()) || !is_in_order(defs, function, &outputs) {
            let (region, span) = (function.body, function.span);
            write_at_end(&mut Builder { defs, function, region, span }, &outputs);
        }
    }
}

fn describe(
    defs: &mut Definitions,
    ty: TypeId,
    index: usize,
    param: &Parameter,
    adapter: &mut Adapter,
) -> Option<Output> {
    let (Space::Output, array) = defs.types.as_pointer(ty)? else { return None };
    let Type::Array(element, Length::Fixed(length)) = defs.types[array] else { return None };
    let role = find_decoration!(param.decorations, Decoration::Role(role) => *role)?;
    let plan = match role {
        Role::Indices => Plan::leaf(element, defs.types.with_scalar(element, Scalar::U32)),
        _ => adapter.plan(&mut defs.types, element, &param.decorations, param.span, Direction::Output),
    };
    Some(Output { parameter: index, role, length, plan })
}

/// Saying the same counts again changes nothing.
fn drop_repeated_counts(defs: &mut Definitions, function: &mut Function) {
    let top = function.regions[function.body].insts.iter().copied();
    let Some(first) = top.into_iter().find(|&id| function.insts[id].op == SET_COUNTS) else { return };
    let (counts, mut is_after) = (function.insts[first].args.clone(), false);
    function.rewrite(defs, |builder, id| {
        let inst = &builder.function.insts[id];
        let repeats = is_after && inst.op == SET_COUNTS && inst.args == counts;
        is_after |= id == first;
        if repeats { Rewrite::Remove } else { Rewrite::Keep }
    });
}

fn is_in_order(defs: &Definitions, function: &Function, outputs: &[Output]) -> bool {
    let local = |output: &Output| Value::Local(function.params[output.parameter].local);
    let indices = outputs.iter().find(|output| output.role == Role::Indices).map(local);
    let is_store =
        |inst: &Inst| matches!(inst.op, Op::Store | Op::StoreSwizzle(_)) && is_output(defs, function, inst.args[0]);
    let (mut calls, mut stores, mut is_plain) = (0, 0, true);
    function.visit_insts(function.body, &mut |_, inst| {
        calls += usize::from(inst.op == SET_COUNTS);
        stores += usize::from(is_store(inst));
        if let Some(&pointer) = inst.args.first().filter(|&&first| is_output(defs, function, first)) {
            // The indices of one primitive are written together.
            let is_in_indices = Some(function.base_pointer(pointer)) == indices && Some(pointer) != indices;
            is_plain &= match inst.op {
                Op::Store => true,
                Op::StoreSwizzle(_) | Op::FieldPointer(_) | Op::ElementPointer => !is_in_indices,
                _ => false,
            };
        }
    });
    let mut stores_after_call = 0;
    function.visit_regions(function.body, &mut |_, region| {
        for inst in region.insts.iter().map(|&id| &function.insts[id]).skip_while(|inst| inst.op != SET_COUNTS) {
            stores_after_call += usize::from(is_store(inst));
            for nested in inst.op.regions() {
                function.visit_insts(nested, &mut |_, inner| stores_after_call += usize::from(is_store(inner)));
            }
        }
    });
    let writes = Writes::of(defs, function);
    let is_written = |output: &Output| writes.reach_system_values(defs, local(output), output.plan.inner);
    calls <= 1 && is_plain && stores_after_call == stores && outputs.iter().all(is_written)
}

fn write_at_end(builder: &mut Builder, outputs: &[Output]) {
    let (span, pair) = (builder.span, builder.defs.types.vector(Scalar::U32, 2));
    let counts = Value::Global(builder.defs.add_global("outputCounts".into(), Space::Workgroup, pair, span));
    builder.function.rewrite(builder.defs, |builder, id| {
        let Inst { op: Op::Stage(StageOp::SetMeshOutputCounts), args, .. } = builder.function.insts[id].clone() else {
            return Rewrite::Keep;
        };
        let given = builder.value(Op::Construct, &args, pair);
        builder.store(counts, given);
        Rewrite::Remove
    });
    let copies = move_to_shared_memory(builder, outputs);
    enclose_body(builder, |builder| {
        let none = builder.defs.zero(pair);
        builder.store(counts, none);
        builder.effect(Op::Barrier(Barrier::GroupSync), &[]);
    });
    builder.effect(Op::Barrier(Barrier::GroupSync), &[]);
    let counts = builder.load(counts);
    let counts = builder.components(counts);
    builder.effect(SET_COUNTS, &counts);
    let semantic = vec![Decoration::Semantic("SV_GroupIndex".into())];
    let thread = builder.function.add_param(TypeId::U32, Some("groupIndex".into()), semantic, span);
    for (output, copy) in outputs.iter().zip(copies) {
        let array = Value::Local(builder.function.params[output.parameter].local);
        for_each_in_group(builder, thread, counts[usize::from(output.role != Role::Vertices)], |builder, index| {
            let (from, to) = (builder.element_pointer(copy, index), builder.element_pointer(array, index));
            let element = builder.load(from);
            let element = output.plan.write(builder, element);
            builder.store(to, element);
        });
    }
}

/// Points the code at a copy of each output, and gives the parameter Direct3D's type.
fn move_to_shared_memory(builder: &mut Builder, outputs: &[Output]) -> Vec<Value> {
    let (defs, function) = (&mut *builder.defs, &mut *builder.function);
    for (_, local) in function.locals.iter_mut() {
        if let Some((Space::Output, pointee)) = defs.types.as_pointer(local.ty) {
            local.ty = defs.types.pointer(Space::Workgroup, pointee);
        }
    }
    let mut places = Substitution::default();
    let mut add_copy = |output: &Output| {
        let local = function.params[output.parameter].local;
        let [inner, outer] = [output.plan.inner, output.plan.outer].map(|ty| defs.types.array(ty, output.length));
        let name = format!("shared_{}", function.locals[local].name.as_deref().unwrap_or("output"));
        let copy = Value::Global(defs.add_global(name.into(), Space::Workgroup, inner, function.span));
        function.locals[local].ty = defs.types.pointer(Space::Output, outer);
        places.set(local, copy);
        copy
    };
    let copies = outputs.iter().map(&mut add_copy).collect();
    places.apply(function);
    copies
}

/// A loop in which the threads of the group share the numbers below `count` between them.
fn for_each_in_group(builder: &mut Builder, thread: Value, count: Value, visit: impl FnOnce(&mut Builder, Value)) {
    let sizes = builder.function.group_size().map(|extent| if let Extent::Fixed(size) = extent { size } else { 1 });
    let threads = builder.defs.int(Scalar::U32, sizes.into_iter().map(i128::from).product());
    let outer = builder.region;
    let [body, continuing, then, otherwise] = [(); 4].map(|()| builder.function.add_region());
    let repetition = builder.effect(Op::Loop { body, continuing }, &[thread]);
    let index = Value::Local(builder.function.add_region_param(body, TypeId::U32));
    builder.function.set_name(index, "index".into());

    builder.region = body;
    let is_left = builder.compare(Compare::Less, index, count);
    let test = builder.effect(Op::If { then, otherwise }, &[is_left]);
    visit(builder, index);
    builder.exit(ExitKind::Continue(repetition), &[]);
    for (region, target) in [(then, test), (otherwise, repetition)] {
        builder.region = region;
        builder.exit(ExitKind::Leave(target), &[]);
    }
    builder.region = continuing;
    let next = builder.binary(Binary::Add, index, threads);
    builder.exit(ExitKind::Repeat(repetition), &[next]);
    builder.region = outer;
}
