//! A `__DynamicResource` is bound once for each type that it is seen as, all at the same binding.

use rustc_hash::FxHashMap;

use super::chains::walk_back;
use super::parts::with_innermost;
use super::specialize::specialize;
use crate::ir::{GlobalId, Module, Op, Resource, Rewrite, Space, Type, TypeId, Value};
use crate::source::{Diagnostics, Span};

pub fn resolve(module: &mut Module, diagnostics: &mut Diagnostics) {
    if !module.defs.types.iter().any(|ty| matches!(ty, Type::Resource(Resource::Dynamic { .. }))) {
        return;
    }
    let mut views = FxHashMap::default();
    // Specialising carries a resource into the function that casts it.
    if !replace_casts(module, &mut views).is_empty() {
        specialize(module);
    }
    for span in replace_casts(module, &mut views) {
        diagnostics.error(span, "cannot tell which `__DynamicResource` this is; give each its type before choosing");
    }
}

/// Gives the places of the casts whose resource leads to no global.
fn replace_casts(module: &mut Module, views: &mut FxHashMap<(GlobalId, TypeId), GlobalId>) -> Vec<Span> {
    let mut untraced = Vec::new();
    for id in module.reachable_functions() {
        module.functions[id].rewrite(&mut module.defs, |builder, id| {
            let inst = &builder.function.insts[id];
            let ty = builder.function.result_type(inst);
            let (Op::Bitcast, seen @ Type::Resource(_)) = (&inst.op, builder.defs.types[ty]) else {
                return Rewrite::Keep;
            };
            let (Value::Global(root), steps) = walk_back(builder.defs, builder.function, inst.args[0]) else {
                untraced.push(builder.span);
                return Rewrite::Keep;
            };
            let view = *views.entry((root, ty)).or_insert_with(|| {
                let global = builder.defs.globals[root].clone();
                let array = with_innermost(&mut builder.defs.types, global.ty, seen);
                let view = builder.defs.add_global(global.name, Space::Handle, array, global.span);
                builder.defs.globals[view].decorations = global.decorations;
                view
            });
            let element = steps.iter().rev().fold(Value::Global(view), |pointer, &step| {
                let index = builder.function.insts[step].args.get(1).copied();
                index.map_or(pointer, |index| builder.element_pointer(pointer, index))
            });
            Rewrite::Replace(builder.load(element))
        });
    }
    untraced
}
