//! Vulkan binds arrays of resources in one dimension only, so `t[i][j]` becomes `t[i * n + j]`.

use rustc_hash::FxHashMap;

use super::chains::{non_uniform, walk_back};
use super::parts::innermost_handle;
use crate::ir::{
    Binary, Builder, Definitions, GlobalId, InstId, Length, Module, Op, Rewrite, Scalar, Space, Type, Value,
};
use crate::source::Diagnostics;

pub fn flatten_arrays(module: &mut Module, diagnostics: &mut Diagnostics) {
    let mut flat = FxHashMap::default();
    for id in module.defs.globals.ids() {
        let (global, types) = (&module.defs.globals[id], &module.defs.types);
        if global.space == Space::Handle
            && !global.is_heap()
            && matches!(types[global.ty], Type::Array(element, _) if matches!(types[element], Type::Array(..)))
        {
            flat.insert(id, flat_global(&mut module.defs, id));
        }
    }
    if flat.is_empty() {
        return;
    }
    for id in module.reachable_functions() {
        module.functions[id].rewrite(&mut module.defs, |builder, id| {
            let inst = &builder.function.insts[id];
            let (Op::Load, Some(&result)) = (&inst.op, inst.results.first()) else { return Rewrite::Keep };
            let (Value::Global(root), steps) = walk_back(builder.defs, builder.function, inst.args[0]) else {
                return Rewrite::Keep;
            };
            match (flat.get(&root), builder.defs.types[builder.function.locals[result].ty]) {
                (Some(&Some(global)), Type::Resource(_)) => {
                    let index = flat_index(builder, &steps);
                    builder.function.insts[id].args[0] = builder.element_pointer(Value::Global(global), index);
                }
                (Some(None), Type::Resource(_)) => {
                    diagnostics
                        .error(builder.span, "on Vulkan an array of resources inside another needs a fixed length");
                }
                _ => {}
            }
            Rewrite::Keep
        });
    }
}

/// `None` unless every inner length is fixed.
fn flat_global(defs: &mut Definitions, id: GlobalId) -> Option<GlobalId> {
    let global = defs.globals[id].clone();
    let Type::Array(mut element, mut length) = defs.types[global.ty] else { return None };
    while let Type::Array(inner, inner_length) = defs.types[element] {
        length = match (length, inner_length) {
            (Length::Fixed(outer), Length::Fixed(count)) => Length::Fixed(outer.checked_mul(count)?),
            (_, Length::Fixed(_)) => Length::Unbounded,
            _ => return None,
        };
        element = inner;
    }
    innermost_handle(&defs.types, element)?;
    let ty = defs.types.intern(Type::Array(element, length));
    let flat = defs.add_global(global.name, Space::Handle, ty, global.span);
    defs.globals[flat].decorations = global.decorations;
    Some(flat)
}

/// `steps` are `ElementPointer`s, last first.
fn flat_index(builder: &mut Builder, steps: &[InstId]) -> Value {
    let mut total = None;
    let mut is_non_uniform = false;
    for &step in steps.iter().rev() {
        let (array, index) = (builder.function.insts[step].args[0], builder.function.insts[step].args[1]);
        let marked =
            builder.function.definition(index).filter(|inst| inst.op == Op::NonUniform).map(|inst| inst.args[0]);
        is_non_uniform |= marked.is_some();
        let index = builder.convert(marked.unwrap_or(index), Scalar::U32);
        total = Some(total.map_or(index, |outer| {
            let count = builder.defs.types.part_count(builder.pointer_type(array).1).unwrap_or(0);
            let count = builder.defs.int(Scalar::U32, count.into());
            let start = builder.binary(Binary::Multiply, outer, count);
            builder.binary(Binary::Add, start, index)
        }));
    }
    let total = total.expect("a resource in an array is reached through an index");
    if is_non_uniform { non_uniform(builder, total) } else { total }
}
