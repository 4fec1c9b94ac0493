//! Binds parameters, and leaves every use of a resource one step from its global.

mod addresses;
mod argument_buffers;
mod chains;
mod choices;
mod depth;
mod flatten;
mod meetings;
mod non_uniform;
mod parameters;
mod parts;
mod specialize;
mod split;
mod views;

pub(super) use specialize::specialize;

use std::collections::BTreeSet;

use super::inlining::inline_where;
use super::parameter_types;
use crate::ir::{Decoration, FunctionId, Global, Module, Space, Value};
use crate::layout::{self, HandleFinder, bytes};
use crate::passes::{CLEAN_UP_READABLY, Context, TIDY_READABLY};
use crate::source::Diagnostic;

pub fn legalize(module: &mut Module, context: &mut Context) {
    let layout = assign_among_companions(module, context);
    if context.diagnostics.has_errors() {
        return;
    }
    let mut splitter = parts::Splitter::new(context.target);
    let roots = parameters::bind(module, &layout, &mut splitter, context.target);
    let language = context.target.language;
    let blocks = language.has_argument_buffers().then(|| argument_buffers::Blocks::find(&module.defs, &roots));
    let addresses = addresses::calls_to_elements(module);
    let functions = inline_functions_that_give_handles(module, context);
    let has_handle_variables = split::split(module, &functions, splitter, roots, context.diagnostics);
    if context.diagnostics.has_errors() {
        return;
    }
    if has_handle_variables {
        (CLEAN_UP_READABLY.run)(module, context);
    }
    views::resolve(module, context.diagnostics);
    if context.diagnostics.has_errors() {
        return;
    }
    if !specialize(module) {
        choices::resolve(module, context.diagnostics);
        if !context.diagnostics.has_errors() {
            specialize(module);
            choices::report_untraced_pointers(module, context.diagnostics);
        }
    }
    if !addresses.is_empty() {
        addresses::elements_to_calls(module, &addresses);
        (TIDY_READABLY.run)(module, context);
    }
    non_uniform::mark_indices(module);
    if language.has_depth_textures() {
        depth::declare_depth_textures(module);
    }
    if let Some(blocks) = blocks.filter(|_| !context.diagnostics.has_errors()) {
        blocks.join(module, context.diagnostics);
    }
    if bytes::is_vulkan(context.target) {
        flatten::flatten_arrays(module, context.diagnostics);
        report_second_push_constants(module, context);
    }
}

fn assign_among_companions(module: &mut Module, context: &mut Context) -> layout::Layout {
    let [before, after] = std::mem::take(&mut module.companions);
    let own = before.len()..before.len() + module.entry_points.len();
    module.entry_points.splice(0..0, before);
    module.entry_points.extend(after);
    let mut layout = layout::assign(module, context.target, context.diagnostics);
    module.entry_points = module.entry_points.drain(own.clone()).collect();
    layout.entry_points = layout.entry_points.drain(own).collect();
    layout
}

/// Vulkan gives an entry point one block of push constants, though a module may declare several.
fn report_second_push_constants(module: &mut Module, context: &mut Context) {
    let is_pushed =
        |global: &Global| global.space == Space::Handle && global.decorations.contains(&Decoration::PushConstant);
    if module.defs.globals.iter().filter(|(_, global)| is_pushed(global)).count() < 2 {
        return;
    }
    (TIDY_READABLY.run)(module, context);
    for entry in &module.entry_points {
        let mut used = BTreeSet::new();
        for function in module.functions_reached_from([entry.function]).into_iter().map(|id| &module.functions[id]) {
            function.visit_uses(function.body, &mut |value| match value {
                Value::Global(global) if is_pushed(&module.defs.globals[global]) => _ = used.insert(global),
                _ => {}
            });
        }
        let mut places = used.into_iter().map(|global| module.defs.globals[global].span);
        if let (Some(first), Some(second)) = (places.next(), places.next()) {
            let error = Diagnostic::error(second, format!("`{}` uses two blocks of push constants", entry.name));
            let note = "an entry point's uniform parameters are such a block too; put the data in one";
            context.diagnostics.push(error.with_label(first, "the other block").with_note(note));
        }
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
