//! Binds parameters, and leaves every use of a resource one step from its global.

mod chains;
mod choices;
mod flatten;
mod parameters;
mod parts;
mod specialize;
mod split;

pub(super) use specialize::specialize;

use super::{inline_where, parameter_types};
use crate::ir::{FunctionId, Module, Space};
use crate::layout::{self, HandleFinder, bytes};
use crate::passes::{CLEAN_UP_READABLY, Context};

pub fn legalize(module: &mut Module, context: &mut Context) {
    let layout = layout::assign(module, context.target, context.diagnostics);
    if context.diagnostics.has_errors() {
        return;
    }
    let mut splitter = parts::Splitter::new(context.target);
    let roots = parameters::bind(module, &layout, &mut splitter, context.target);
    let functions = inline_functions_that_give_handles(module, context);
    let has_handle_variables = split::split(module, &functions, splitter, roots, context.diagnostics);
    if context.diagnostics.has_errors() {
        return;
    }
    if has_handle_variables {
        (CLEAN_UP_READABLY.run)(module, context);
    }
    if !specialize(module) {
        choices::resolve(module, context.diagnostics);
        if !context.diagnostics.has_errors() {
            specialize(module);
            choices::report_untraced_pointers(module, context.diagnostics);
        }
    }
    if bytes::is_vulkan(context.target) {
        flatten::flatten_arrays(module, context.diagnostics);
    }
}

/// Specialising carries a handle into a function, but not out of one.
fn inline_functions_that_give_handles(module: &mut Module, context: &mut Context) -> Vec<FunctionId> {
    let mut handles = HandleFinder::default();
    inline_where(module, context, |defs, function, _| {
        let types = &defs.types;
        let mut pointees = parameter_types(function).filter_map(|ty| types.as_pointer(ty));
        pointees.any(|(space, ty)| matches!(space, Space::Function | Space::Private) && handles.holds_handle(types, ty))
            || handles.holds_handle(types, function.result)
            || types.as_pointer(function.result).is_some_and(|(space, _)| space != Space::Device)
    })
}
