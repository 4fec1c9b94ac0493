//! Copies a function for each set of resources and pointers into globals that it is called with. The copy takes only
//! the indices on the way to them, and finds the rest itself.

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::building::at_start;
use super::chains::{self, Chain, Constants};
use super::parts::innermost_handle;
use crate::ir::{
    Args, Builder, Decoration, Definitions, Function, FunctionId, InstId, Module, Op, Rewrite, Role, Scalar, Space,
    Substitution, Type, TypeId, Types, Value, find_decoration,
};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Variant {
    callee: FunctionId,
    /// For each argument, its chain where it has one.
    chains: Vec<Option<Chain>>,
    index_types: Vec<TypeId>,
}

/// Gives whether every handle, and every pointer that needs to, now leads back to a global.
pub fn specialize(module: &mut Module) -> bool {
    let mut pending: Vec<_> = module.entry_points.iter().map(|entry| entry.function).collect();
    let mut seen = FxHashSet::default();
    let mut variants = FxHashMap::default();
    let mut is_traced = true;
    while let Some(id) = pending.pop() {
        if !seen.insert(id) {
            continue;
        }
        let function = &mut module.functions[id];
        pending.extend(find_decoration!(function.decorations, Decoration::PatchFunction(patch) => *patch));
        let (mut calls, mut is_involved) = (Vec::new(), false);
        function.visit_insts(function.body, &mut |id, inst| {
            calls.extend(matches!(inst.op, Op::Call(_)).then_some(id));
            is_involved = is_involved || inst.args.iter().any(|&arg| may_be_root(&module.defs, arg));
        });
        if is_involved || function.locals.iter().any(|(_, local)| is_placed(&module.defs.types, local.ty)) {
            function.rewrite(&mut module.defs, |builder, inst| {
                let rewrite = shorten(builder, inst);
                is_traced &= rewrite != Rewrite::Keep || leads_to_global(builder, inst);
                rewrite
            });
        }
        for call in calls {
            pending.push(specialize_call(module, id, call, &mut variants));
        }
    }
    is_traced
}

fn may_be_root(defs: &Definitions, value: Value) -> bool {
    match value {
        Value::Local(_) => false,
        Value::Constant(constant) => is_placed(&defs.types, defs.constants[constant].ty),
        Value::Global(_) => true,
    }
}

/// Whether it is a handle, or a pointer of a kind that no target lets code choose.
fn is_placed(types: &Types, ty: TypeId) -> bool {
    match types[ty] {
        Type::Pointer(space, _) => !matches!(space, Space::Function | Space::Device),
        _ => innermost_handle(types, ty).is_some(),
    }
}

/// Whether each handle or pointer into a resource that it makes is one step from another, and no handle escapes. Every
/// chain of steps then starts at a global.
fn leads_to_global(builder: &Builder, id: InstId) -> bool {
    let (defs, function) = (&*builder.defs, &*builder.function);
    let inst = &function.insts[id];
    let is_call = matches!(inst.op, Op::Call(_));
    let takes_handles = is_call || matches!(inst.op, Op::Buffer(_) | Op::Texture(_) | Op::Ray(_));
    let is_lost = |&arg: &Value| {
        chains::is_handle_value(defs, function, arg)
            && (!takes_handles || !is_call && matches!(arg, Value::Constant(_)))
    };
    chains::is_step(defs, function, inst) && !matches!(inst.args[0], Value::Constant(_))
        || !inst.results.iter().any(|&result| is_placed(&defs.types, function.locals[result].ty))
            && !inst.args.iter().any(is_lost)
}

/// Moves indexing from values to pointers, and `NonUniform` from handles to indices.
fn shorten(builder: &mut Builder, id: InstId) -> Rewrite {
    let inst = &builder.function.insts[id];
    let Some(&first) = inst.args.first() else { return Rewrite::Keep };
    match inst.op {
        Op::Extract(_) | Op::ExtractDynamic => load_part(builder, id).map_or(Rewrite::Keep, Rewrite::Replace),
        Op::NonUniform
            if chains::is_handle_value(builder.defs, builder.function, first)
                && chains::is_rooted(builder.defs, builder.function, first) =>
        {
            let mut given = Args::new();
            let mut chain = Chain::of(builder.defs, builder.function, first, Constants::Kept, &mut given);
            chain.mark_non_uniform();
            Rewrite::Replace(chain.follow(builder, &given))
        }
        Op::FieldPointer(_) | Op::ElementPointer => {
            let result = inst.results[0];
            // What it points into may have moved to another space.
            let (space, _) = builder.pointer_type(first);
            let (old_space, pointee) = builder.pointer_type(Value::Local(result));
            if space != old_space {
                builder.function.locals[result].ty = builder.defs.types.pointer(space, pointee);
            }
            Rewrite::Keep
        }
        _ => Rewrite::Keep,
    }
}

/// A field or element of what was loaded from memory that never changes, loaded on its own.
fn load_part(builder: &mut Builder, id: InstId) -> Option<Value> {
    let inst = &builder.function.insts[id];
    let load = builder.function.definition(inst.args[0]).filter(|load| load.op == Op::Load)?;
    let (pointer, op, index) = (load.args[0], inst.op.clone(), inst.args.get(1).copied());
    let (space, whole) = builder.pointer_type(pointer);
    let is_received = |global| builder.defs.globals[global].decorations.contains(&Decoration::Role(Role::Payload));
    let is_fixed = match space {
        Space::TaskPayload => {
            matches!(builder.function.base_pointer(pointer), Value::Global(global) if is_received(global))
        }
        _ => matches!(space, Space::Handle | Space::Uniform),
    };
    if !is_fixed {
        return None;
    }
    let part = match (builder.defs.types[whole], op) {
        (Type::Struct(_), Op::Extract(field)) => builder.field_pointer(pointer, field),
        (Type::Array(..), Op::Extract(index)) => {
            let index = builder.defs.int(Scalar::I32, index.into());
            builder.element_pointer(pointer, index)
        }
        (Type::Array(..), _) => builder.element_pointer(pointer, index?),
        _ => return None,
    };
    Some(builder.load(part))
}

/// Gives the function that the call now goes to.
fn specialize_call(
    module: &mut Module,
    caller: FunctionId,
    call: InstId,
    variants: &mut FxHashMap<Variant, FunctionId>,
) -> FunctionId {
    let (defs, function) = (&module.defs, &module.functions[caller]);
    let inst = &function.insts[call];
    let Op::Call(callee) = inst.op else { return caller };
    let has_chain = |arg: Value| match arg {
        Value::Constant(_) => chains::is_handle_value(defs, function, arg),
        _ => chains::is_rooted(defs, function, arg),
    };
    if !inst.args.iter().any(|&arg| has_chain(arg)) || !module.functions[callee].has_body() {
        return callee;
    }
    let mut indices = Args::new();
    let chain_of = |&arg| has_chain(arg).then(|| Chain::of(defs, function, arg, Constants::Kept, &mut indices));
    let chains: Vec<_> = inst.args.iter().map(chain_of).collect();
    let index_types = indices.iter().map(|&index| defs.type_of(function, index)).collect();
    let others = inst.args.iter().zip(&chains).filter(|(_, chain)| chain.is_none()).map(|(&arg, _)| arg);
    let args = others.chain(indices).collect();

    let variant = *variants.entry(Variant { callee, chains, index_types }).or_insert_with_key(|variant| {
        let copy = instantiate(&mut module.defs, &module.functions[callee], variant);
        module.functions.push(copy)
    });
    let inst = &mut module.functions[caller].insts[call];
    (inst.op, inst.args) = (Op::Call(variant), args);
    variant
}

fn instantiate(defs: &mut Definitions, original: &Function, variant: &Variant) -> Function {
    let mut function = original.clone();
    let params = std::mem::take(&mut function.params);
    let kept = params.iter().zip(&variant.chains).filter(|(_, chain)| chain.is_none());
    function.params = kept.map(|(parameter, _)| parameter.clone()).collect();
    // What it was given, it now reads for itself.
    function.decorations.retain(|decoration| *decoration != Decoration::ReadNone);
    let index_types = variant.index_types.iter();
    let indices: Args =
        index_types.map(|&ty| function.add_param(ty, Some("index".into()), Vec::new(), original.span)).collect();

    let mut found = Substitution::default();
    at_start(defs, &mut function, |builder| {
        for (parameter, chain) in params.iter().zip(&variant.chains) {
            if let Some(chain) = chain {
                found.set(parameter.local, chain.follow(builder, &indices));
            }
        }
    });
    found.apply(&mut function);
    function
}
