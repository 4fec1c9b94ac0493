//! Vulkan keeps a hit object in a variable that cannot be copied. So each place that makes one has a variable of its
//! own, and what the source passes around is that variable's number. Where the number is only known as the shader runs,
//! each use becomes a switch.

use super::building::switch_over;
use super::flow::{Flow, Node};
use super::inlining;
use crate::ir::{Decoration, Function, FunctionId, LocalId, Module, Op, Origin, RegionId, Rewrite, Scalar, Value};
use crate::passes::{Context, Pass, TIDY_READABLY, rewrite_where};

/// The spelling of the function that gives a new number.
const NEW: &[&str] = &["new_hit_object"];

/// Of the function that says whether the shader sets an index, and of the one that marks where it does.
const IS_INDEX_SET: &[&str] = &["is_index_ever_set"];
const INDEX_TO_SET: &[&str] = &["index_to_set"];

/// In a spelling for SPIR-V or GLSL, the variable that the first argument numbers.
const OPERAND: &[&str] = &["hit_objectEXT", "$H0"];

/// What the spellings hold that only NVIDIA's extension has, and those that only the EXT one has.
const ONLY_NV: &[&str] = &["RecordHit", "NV($H0"];
const ONLY_EXT: &[&str] = &["GetRayFlags", "SetShaderBindingTable"];

/// Two calls of a function that makes a hit object are two places. The next clean-up inlines it.
pub const INLINE_MAKERS: Pass = Pass { name: "inline-hit-object-makers", run: inline_makers };

/// Leaves a constant for the number of each hit object that an intrinsic takes.
pub const NUMBER: Pass = Pass { name: "number-hit-objects", run: number };

/// The built-ins whose spellings hold any of `words`.
pub fn spelled_with(module: &Module, words: &[&str]) -> Vec<FunctionId> {
    let has_word = |decoration: &Decoration| match decoration {
        Decoration::Spelling(_, text) => words.iter().any(|word| text.contains(word)),
        _ => false,
    };
    let is_built_in = |function: &Function| function.decorations.contains(&Decoration::Library);
    let spelled = module.functions.iter().filter(|(_, it)| it.decorations.iter().any(has_word) && is_built_in(it));
    spelled.map(|(id, _)| id).collect()
}

/// The library spells the EXT extension. A module takes NVIDIA's if it is asked for, or if only that has an operation.
fn choose_extension(module: &mut Module, context: &mut Context) {
    let spelled = spelled_with(module, &[OPERAND, &["ThreadWithHintEXT", "reorderThreadEXT"]].concat());
    // NVIDIA's capability implies the other, so that one wins only by name.
    let prefers_nv = || {
        let ext = ["spvShaderInvocationReorderEXT", "GL_EXT_shader_invocation_reorder", "ser"];
        context.target.has_capability("GL_NV_shader_invocation_reorder")
            && !ext.iter().any(|name| context.target.capabilities.is_named(name))
    };
    if spelled.is_empty() || !prefers_nv() && spelled_with(module, ONLY_NV).is_empty() {
        return;
    }
    let reached = module.reachable_functions();
    for id in spelled_with(module, ONLY_EXT).into_iter().filter(|id| reached.contains(id)) {
        let message = "this is not in NVIDIA's extension for hit objects, which the profile or another call asks for";
        context.diagnostics.error(module.functions[id].span, message);
    }
    for id in spelled {
        for decoration in &mut module.functions[id].decorations {
            let (Decoration::Spelling(_, text) | Decoration::Requires(_, text)) = decoration else { continue };
            let renamed = text.replace("EXT", "NV").replace("$H0", "$N0");
            // Its misses have no flags.
            let is_miss = renamed.contains("RecordMiss");
            *text = if is_miss { renamed.replace(" $1 ", " ").replace(" $1,", "") } else { renamed }.into();
        }
    }
}

pub fn calls(op: &Op, callees: &[FunctionId]) -> bool {
    matches!(op, Op::Call(callee) if callees.contains(callee))
}

fn settle_indices(module: &mut Module) {
    let [questions, marks] = [IS_INDEX_SET, INDEX_TO_SET].map(|words| spelled_with(module, words));
    if questions.is_empty() && marks.is_empty() {
        return;
    }
    let answer = module.defs.int(Scalar::Bool, (!marks.is_empty()).into());
    rewrite_where(
        module,
        |op| calls(op, &questions) || calls(op, &marks),
        |builder, id| Rewrite::Replace(builder.function.insts[id].args.first().copied().unwrap_or(answer)),
    );
}

fn inline_makers(module: &mut Module, _: &mut Context) {
    settle_indices(module);
    let makers = spelled_with(module, NEW);
    if !makers.is_empty() {
        inlining::mark_where(module, &module.reachable_functions(), |_, function, calls_marked| {
            calls_marked || function.mentions(|op| calls(op, &makers))
        });
    }
}

fn number(module: &mut Module, context: &mut Context) {
    let users = spelled_with(module, OPERAND);
    choose_extension(module, context);
    if users.is_empty() {
        return;
    }
    let makers = spelled_with(module, NEW);
    report_overwritten(module, &makers, &users, context);
    // Number 0 is that of a hit object that was never made.
    let mut count = 1;
    for id in module.reachable_functions() {
        module.functions[id].rewrite(&mut module.defs, |builder, id| {
            if !calls(&builder.function.insts[id].op, &makers) {
                return Rewrite::Keep;
            }
            count += 1;
            Rewrite::Replace(builder.defs.int(Scalar::U32, count - 1))
        });
    }
    (TIDY_READABLY.run)(module, context);
    for id in module.reachable_functions() {
        module.functions[id].rewrite(&mut module.defs, |builder, id| {
            let mut inst = builder.function.insts[id].clone();
            let number = inst.args.first().copied().filter(|&number| builder.defs.as_number(number).is_none());
            let Some(number) = number.filter(|_| calls(&inst.op, &users)) else { return Rewrite::Keep };
            let ty = builder.function.result_type(&inst);
            Rewrite::Replace(switch_over(builder, number, count as usize, ty, |builder, number| {
                inst.args[0] = builder.defs.int(Scalar::U32, number as i128);
                builder.value(inst.op.clone(), &inst.args, ty)
            }))
        });
    }
}

/// Each iteration of a loop fills the same variable, so what it makes must not be kept for a later one.
fn report_overwritten(module: &Module, makers: &[FunctionId], users: &[FunctionId], context: &mut Context) {
    let flow = Flow::new(module, |inst| !calls(&inst.op, users));
    for id in module.reachable_functions() {
        let (function, mut made) = (&module.functions[id], Vec::new());
        find_made_in_loops(function, function.body, false, makers, &mut made);
        for local in made {
            let is_kept = |node: &Node| match *node {
                Node::Local(owner, holder) => owner == id && outlives_iteration(function, holder),
                Node::Global(_) => true,
                Node::Result(_) => false,
            };
            if let Some(inst) = function.definition(Value::Local(local))
                && flow.downstream(vec![Node::Local(id, local)]).iter().any(is_kept)
            {
                let message = "on Vulkan a hit object cannot outlive the iteration of the loop that makes it";
                context.diagnostics.error(inst.span, message);
            }
        }
    }
}

fn find_made_in_loops(
    function: &Function,
    region: RegionId,
    is_in_loop: bool,
    makers: &[FunctionId],
    made: &mut Vec<LocalId>,
) {
    for inst in function.regions[region].insts.iter().map(|&id| &function.insts[id]) {
        made.extend(inst.results.first().filter(|_| is_in_loop && calls(&inst.op, makers)));
        let is_in_loop = is_in_loop || matches!(inst.op, Op::Loop { .. });
        inst.op.regions().for_each(|nested| find_made_in_loops(function, nested, is_in_loop, makers, made));
    }
}

/// Whether `local` is a variable, or a value that a loop carries.
fn outlives_iteration(function: &Function, local: LocalId) -> bool {
    match function.locals[local].origin {
        Origin::Result(inst) => function.insts[inst].op == Op::Variable,
        Origin::Parameter(region) => {
            function.insts.iter().any(|(_, inst)| matches!(inst.op, Op::Loop { body, .. } if body == region))
        }
    }
}
