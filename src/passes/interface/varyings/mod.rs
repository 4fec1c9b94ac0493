//! Turns an entry point's parameters and result into the globals through which Vulkan passes them.

mod access;
mod interpolation;
mod payloads;
mod raster;

use super::resources::specialize;
use super::{inline_where, parameter_types};
use crate::ir::{Module, Op, Resource, Space, Stage, StageOp, Type};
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
    inline_functions_that_reach_varyings(module, context);
    let mut has_moved_pointers = false;
    for (index, signature) in signatures.iter().enumerate() {
        has_moved_pointers |= payloads::bind(module, index, context.diagnostics);
        if !module.entry_points[index].stage.is_ray_tracing() {
            raster::lower(module, index, signature, context);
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
fn inline_functions_that_reach_varyings(module: &mut Module, context: &mut Context) {
    if !module.entry_points.iter().any(|entry| matches!(entry.stage, Stage::Fragment | Stage::Geometry | Stage::Mesh)) {
        return;
    }
    inline_where(module, context, |defs, function, calls_inlined| {
        let is_varying = |ty| {
            let (space, ty) = defs.types.as_pointer(ty).unwrap_or((Space::Function, ty));
            space == Space::Output || matches!(defs.types[ty], Type::Resource(Resource::Stream { .. }))
        };
        calls_inlined || parameter_types(function).any(is_varying) || function.mentions(interpolation::reads_input)
    });
}

fn is_stream_operation(op: &Op) -> bool {
    matches!(op, Op::Stage(StageOp::EmitVertex | StageOp::EndPrimitive))
}
