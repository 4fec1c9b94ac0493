//! Holds code against the profile that it is compiled for.

use rustc_hash::FxHashSet;

use crate::ir::{Decoration, EntryPoint, Function, Inst, Module, Op, RayOp, Scalar, Stage, StageOp, TypeId};
use crate::passes::Context;
use crate::source::{Diagnostic, Span};
use crate::target::Target;

/// The report that a built-in needs more than the profile has. slangc does not look behind an interface, so in a module
/// that calls through one it is never an error.
pub fn beyond_profile(module: &Module, target: &Target, span: Span, what: &str, needed: &str) -> Option<Diagnostic> {
    target.beyond_profile(span, what, needed, target.keeps_to_profile && !module.calls_through_interfaces)
}

pub fn check(module: &mut Module, context: &mut Context) {
    let Target { language, shader_model_minor, .. } = *context.target;
    if language.has_shader_models() && shader_model_minor.is_some() {
        check_shader_model(module, context);
    }
}

fn check_shader_model(module: &Module, context: &mut Context) {
    for (minor, what, span) in module.entry_points.iter().filter_map(|entry| latest_need(module, entry)) {
        let needed = format!("sm_6_{minor}");
        if !context.target.has_capability(&needed) {
            context.diagnostics.extend(beyond_profile(module, context.target, span, what, &needed));
        }
    }
}

/// The `x` of the oldest shader model 6.x that has what the module uses, with `half` as a type of 16 bits.
pub fn needed_shader_model(module: &Module) -> u8 {
    let is_narrow =
        |ty: TypeId| module.defs.types.contains(ty, &|part| part.scalar().is_some_and(|it| it.bits() == 16));
    let functions = module.reachable_functions().into_iter().map(|id| &module.functions[id]);
    let locals = functions.flat_map(|function| function.locals.iter().map(|(_, local)| local.ty));
    let types: FxHashSet<_> = locals.map(|ty| module.defs.types.without_pointer(ty)).collect();
    let needs = module.entry_points.iter().filter_map(|entry| latest_need(module, entry)).map(|(minor, ..)| minor);
    needs.fold(if types.into_iter().any(is_narrow) { 2 } else { 0 }, u8::max)
}

/// The first thing in an entry point that needs the latest shader model.
fn latest_need(module: &Module, entry: &EntryPoint) -> Option<(u8, &'static str, Span)> {
    let own = &module.functions[entry.function];
    let mut latest = of_entry(entry, own).map(|(minor, what)| (minor, what, own.span));
    for function in module.functions_reached_from([entry.function]).into_iter().map(|id| &module.functions[id]) {
        function.visit_insts(function.body, &mut |_, inst| {
            if let Some((minor, what)) = of_inst(module, function, inst, entry.stage)
                && latest.is_none_or(|(known, ..)| known < minor)
            {
                latest = Some((minor, what, inst.span));
            }
        });
    }
    latest
}

/// The `x` of shader model 6.x, and what needs it.
type Need = Option<(u8, &'static str)>;

fn of_entry(entry: &EntryPoint, function: &Function) -> Need {
    match entry.stage {
        _ if function.decorations.iter().any(|it| matches!(it, Decoration::WaveSize(_))) => Some((6, "`[WaveSize]`")),
        Stage::Mesh | Stage::Amplification => Some((5, "this stage")),
        stage => stage.is_ray_tracing().then_some((3, "this stage")),
    }
}

fn of_inst(module: &Module, function: &Function, inst: &Inst, stage: Stage) -> Need {
    let is_reordering = |it: &Decoration| matches!(it, Decoration::Spelling(_, text) if text.starts_with("dx::"));
    Some(match (&inst.op, module.defs.types.scalar_of(function.result_type(inst))) {
        (&Op::Call(callee), _) if module.functions[callee].decorations.iter().any(is_reordering) => {
            (9, "shader execution reordering")
        }
        (Op::Atomic(_), Some(Scalar::I64 | Scalar::U64)) => (6, "a 64-bit atomic operation"),
        (Op::Derivative(_), _) if stage.has_groups() => (6, "a derivative in a thread group"),
        (Op::Ray(op), _) if *op >= RayOp::QueryStart => (5, "a ray query"),
        (_, Some(Scalar::I16 | Scalar::U16)) => (2, "a 16-bit integer"),
        (Op::Stage(StageOp::AttributeAtVertex), _) => (1, "reading a value at a vertex"),
        (Op::Wave(_), _) => (0, "a wave operation"),
        (_, Some(Scalar::I64 | Scalar::U64)) => (0, "a 64-bit integer"),
        _ => return None,
    })
}
