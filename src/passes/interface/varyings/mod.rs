//! Turns an entry point's parameters and result into the globals through which Vulkan passes them.

mod access;
mod interpolation;
mod payloads;
mod raster;
mod sources;

use rustc_hash::FxHashMap;

use super::inlining::inline_where;
use super::parameter_types;
use super::resources::specialize;
use crate::ir::{Builtin, FunctionId, Module, Op, Resource, Space, Stage, Type, TypeId};
use crate::layout::{self, bytes};
use crate::passes::Context;

pub fn legalize(module: &mut Module, context: &mut Context) {
    let signatures: Vec<_> = module
        .entry_points
        .iter()
        .map(|entry| layout::signature(module, entry, context.target, context.diagnostics))
        .collect();
    if context.diagnostics.has_errors() || !bytes::is_vulkan(context.target) {
        return;
    }
    let functions = inline_functions_that_reach_varyings(module, context);
    let system_values = system_values(module, &functions);
    let mut has_moved_pointers = false;
    // A mesh shader takes over the payload that an amplification shader has declared.
    let mut order: Vec<_> = signatures.iter().enumerate().collect();
    order.sort_by_key(|&(index, _)| module.entry_points[index].stage != Stage::Amplification);
    for (index, signature) in order {
        has_moved_pointers |= payloads::bind(module, index, context.diagnostics);
        if !module.entry_points[index].stage.is_ray_tracing() {
            raster::lower(module, index, signature, &system_values, context);
        }
        if module.entry_points[index].stage == Stage::Fragment {
            interpolation::trace_to_inputs(module, index, context.diagnostics);
        }
    }
    if has_moved_pointers {
        specialize(module);
    }
}

/// Only the entry function knows which globals a stream, a mesh's outputs or an input stand for.
fn inline_functions_that_reach_varyings(module: &mut Module, context: &mut Context) -> Vec<FunctionId> {
    let has_fragment = module.entry_points.iter().any(|entry| entry.stage == Stage::Fragment);
    inline_where(module, context, |defs, function, calls_inlined| {
        let is_varying = |ty| {
            let (space, ty) = defs.types.as_pointer(ty).unwrap_or((Space::Function, ty));
            space == Space::Output || matches!(defs.types[ty], Type::Resource(Resource::Stream { .. }))
        };
        calls_inlined || parameter_types(function).any(is_varying) || has_fragment && function.mentions(Op::names_input)
    })
}

/// The built-ins that code reads through `SystemValue`, with their types.
fn system_values(module: &Module, functions: &[FunctionId]) -> FxHashMap<Builtin, TypeId> {
    let mut found = FxHashMap::default();
    for function in functions.iter().map(|&id| &module.functions[id]) {
        for (op, ty) in function.operations().iter() {
            if let Op::SystemValue(builtin) = *op {
                found.insert(builtin, *ty);
            }
        }
    }
    found
}
