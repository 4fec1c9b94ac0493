//! `EvaluateAttributeAt...` and `GetAttributeAtVertex` name a fragment input, not its value.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::sources;
use crate::ir::{
    Builder, Decoration, Definitions, Function, FunctionId, GlobalId, Inst, InstId, Interpolation, Math, Module, Op,
    Rewrite, Scalar, Space, StageOp, Type, Value,
};
use crate::passes::cleanup::promote_all;
use crate::source::Diagnostics;

pub fn trace_to_inputs(module: &mut Module, index: usize, diagnostics: &mut Diagnostics) {
    if !module.functions[module.entry_points[index].function].mentions(Op::names_input) {
        return;
    }
    let kept = statics_set_only_in(module, module.entry_points[index].function);
    let entry = &mut module.entry_points[index];
    let function = &mut module.functions[entry.function];
    promote_all(&mut module.defs, function);
    let mut per_vertex = IndexMap::new();
    function.rewrite(&mut module.defs, |builder, id| {
        let inst = &builder.function.insts[id];
        if !inst.op.names_input() {
            return Rewrite::Keep;
        }
        let input = inst.args[0];
        let kind = if inst.op == Op::Stage(StageOp::AttributeAtVertex) { "a `nointerpolation`" } else { "an" };
        evaluate(builder, id, input, usize::MAX, &kept, &mut per_vertex).map(Rewrite::Replace).unwrap_or_else(|| {
            diagnostics.error(builder.span, format!("this must be {kind} input of the fragment shader, unchanged"));
            Rewrite::Keep
        })
    });
    read_first_vertex(&mut module.defs, function, &per_vertex);
    entry.varyings.iter_mut().for_each(|global| *global = per_vertex.get(global).copied().unwrap_or(*global));
}

/// The private globals that nothing which `entry` calls may write. A global `in` variable is such a copy of an input.
fn statics_set_only_in(module: &Module, entry: FunctionId) -> FxHashSet<GlobalId> {
    let private = module.defs.globals.iter().filter(|(_, global)| global.space == Space::Private);
    let mut kept: FxHashSet<_> = private.map(|(id, _)| id).collect();
    for callee in module.functions_reached_from([entry]).into_iter().filter(|&id| id != entry) {
        let function = &module.functions[callee];
        let only_reads = |inst: &Inst| matches!(inst.op, Op::Load | Op::FieldPointer(_) | Op::ElementPointer);
        for &arg in function.insts.iter().filter(|(_, inst)| !only_reads(inst)).flat_map(|(_, inst)| &inst.args) {
            if let Value::Global(global) = function.base_pointer(arg) {
                kept.remove(&global);
            }
        }
    }
    kept
}

/// Applies instruction `id` to the input that `value` comes from, and then takes the same part of the result. The
/// way may lead through variables that the first `earlier` instructions set.
fn evaluate(
    builder: &mut Builder,
    id: InstId,
    value: Value,
    earlier: usize,
    kept: &FxHashSet<GlobalId>,
    per_vertex: &mut IndexMap<GlobalId, GlobalId>,
) -> Option<Value> {
    let source_of = |value| sources::source(builder.defs, builder.function, value).cloned();
    let mut source = source_of(value)?;
    let mut wrappers = Vec::new();
    while source.op != Op::Load {
        use Op::{Convert, Extract, ExtractDynamic, Swizzle};
        if !matches!(source.op, Extract(_) | ExtractDynamic | Swizzle(_) | Convert | Op::Math(Math::Transpose)) {
            return None;
        }
        let inner = source_of(source.args[0])?;
        wrappers.push(std::mem::replace(&mut source, inner));
    }
    let mut pointer = source.args[0];
    if let Some((position, stored)) = only_store(builder, pointer, earlier, kept) {
        let first = part_at(builder, stored, pointer);
        let part = take_part(builder, first, wrappers);
        return evaluate(builder, id, part, position, kept, per_vertex);
    }
    let Value::Global(global) = builder.function.base_pointer(pointer) else { return None };
    if builder.defs.globals[global].space != Space::Input {
        return None;
    }
    let (op, mut args) = (builder.function.insts[id].op.clone(), builder.function.insts[id].args.clone());
    if op == Op::Stage(StageOp::AttributeAtVertex) {
        if !builder.defs.globals[global].decorations.contains(&Decoration::Interpolation(Interpolation::Flat)) {
            return None;
        }
        let vertices = *per_vertex.entry(global).or_insert_with(|| per_vertex_global(builder.defs, global));
        let vertex = builder.element_pointer(Value::Global(vertices), args[1]);
        pointer = rebase(builder, pointer, vertex);
    }
    // Only scalars and vectors are interpolated, so arrays and matrices are indexed first.
    while let Some(wrapper) = wrappers.pop_if(|wrapper| {
        matches!(wrapper.op, Op::Extract(_) | Op::ExtractDynamic)
            && !matches!(builder.defs.types[builder.type_of(wrapper.args[0])], Type::Vector(..))
    }) {
        let index = if let Op::Extract(index) = wrapper.op {
            builder.defs.int(Scalar::I32, index.into())
        } else {
            wrapper.args[1]
        };
        pointer = builder.element_pointer(pointer, index);
    }
    let mut result = builder.load(pointer);
    if op != Op::Stage(StageOp::AttributeAtVertex) {
        if matches!(builder.defs.types[builder.type_of(result)], Type::Matrix { .. }) {
            return None;
        }
        args[0] = result;
        result = builder.value(op, &args, builder.type_of(result));
    }
    Some(take_part(builder, result, wrappers))
}

/// Repeats `steps`, last first, on another value.
fn take_part(builder: &mut Builder, whole: Value, steps: Vec<Inst>) -> Value {
    steps.into_iter().rev().fold(whole, |whole, mut step| {
        let ty = builder.function.result_type(&step);
        step.args[0] = whole;
        builder.value(step.op, &step.args, ty)
    })
}

/// Where only one write may reach `pointer`, and that sets its whole variable among the first `earlier` instructions
/// of the body: the position there, and the value.
fn only_store(builder: &Builder, pointer: Value, earlier: usize, kept: &FxHashSet<GlobalId>) -> Option<(usize, Value)> {
    let function = &*builder.function;
    let variable = match function.base_pointer(pointer) {
        Value::Global(global) if kept.contains(&global) => Value::Global(global),
        _ => Value::Local(function.root_variable(pointer)?),
    };
    let mut writes = function.insts.iter().filter(|(_, inst)| {
        !matches!(inst.op, Op::Load | Op::FieldPointer(_) | Op::ElementPointer)
            && inst.args.iter().any(|&arg| function.may_overlap(builder.defs, arg, pointer))
    });
    let (Some((id, store)), None) = (writes.next(), writes.next()) else { return None };
    let position = function.regions[function.body].insts.iter().take(earlier).position(|&inst| inst == id)?;
    (store.op == Op::Store && store.args[0] == variable).then(|| (position, store.args[1]))
}

/// The same part of `whole` as `pointer` picks of its variable.
fn part_at(builder: &mut Builder, whole: Value, pointer: Value) -> Value {
    let Some(step) = builder.function.definition(pointer).filter(|step| step.op != Op::Variable).cloned() else {
        return whole;
    };
    let outer = part_at(builder, whole, step.args[0]);
    let Op::FieldPointer(index) = step.op else {
        let (_, element) = builder.pointer_type(pointer);
        return builder.value(Op::ExtractDynamic, &[outer, step.args[1]], element);
    };
    match builder.function.definition(outer).filter(|source| source.op == Op::Construct) {
        Some(parts) => parts.args[index as usize],
        None => builder.extract(outer, index),
    }
}

/// The same elements of `base` as `pointer` picks of its global.
fn rebase(builder: &mut Builder, pointer: Value, base: Value) -> Value {
    let Some(args) = builder.function.definition(pointer).map(|step| step.args.clone()) else { return base };
    let array = rebase(builder, args[0], base);
    builder.element_pointer(array, args[1])
}

fn per_vertex_global(defs: &mut Definitions, id: GlobalId) -> GlobalId {
    let mut global = defs.globals[id].clone();
    let ty = defs.types.array(global.ty, 3);
    let vertices = defs.add_global(global.name, Space::Input, ty, global.span);
    if !super::access::must_be_flat(defs, ty) {
        global.decorations.retain(|decoration| !matches!(decoration, Decoration::Interpolation(_)));
    }
    global.decorations.extend([Decoration::Interpolation(Interpolation::PerVertex), Decoration::Arrayed]);
    defs.globals[vertices].decorations = global.decorations;
    vertices
}

/// One location has one variable, so a plain read of a per-vertex input takes the provoking vertex's value.
fn read_first_vertex(defs: &mut Definitions, function: &mut Function, per_vertex: &IndexMap<GlobalId, GlobalId>) {
    function.rewrite(defs, |builder, id| {
        if let Some(Value::Global(global)) = builder.function.insts[id].args.first()
            && let Some(&vertices) = per_vertex.get(global)
        {
            let first = builder.defs.int(Scalar::I32, 0);
            builder.function.insts[id].args[0] = builder.element_pointer(Value::Global(vertices), first);
        }
        Rewrite::Keep
    });
}
