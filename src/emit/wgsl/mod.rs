//! WGSL, for WebGPU.
//!
//! As in GLSL, a matrix's rows in the source are its columns here, so indexing reads the same and products swap their
//! operands.

mod constants;
mod declarations;
mod dialect;
mod entry;
mod intrinsics;
mod narrow_integers;
mod operations;
mod reserved;
mod textures;
mod types;

use std::collections::BTreeSet;

use serde::Serialize;

use super::Job;
use super::clike::{self, FunctionModel, StructModel};
use super::templates::{Template, template};
use crate::ir::{Arena, FunctionId, GlobalId, Module, Named, Space, Stage, Text};
use crate::passes::explicit::{self, Memory};
use crate::passes::{self, Context, Pass, interface, printable};
use crate::source::{Diagnostic, Span, Warning};

const TEMPLATES: &[Template] =
    &[template!("wgsl/module.tera"), template!("wgsl/declarations.tera"), template!("wgsl/function.tera")];

const MEMORY: Memory = Memory {
    has_bools: false,
    pads_vectors: false,
    has_field_sizes: true,
    aligns_uniforms: true,
    has_atomic_types: true,
};

const AFTER_INTERFACE: &[Pass] = &[
    passes::TIDY_READABLY, // What no code uses needs no form in memory, and is no reason to refuse a shader.
    interface::CHECK_MEMORY_USE,
    narrow_integers::WIDEN,
    Pass { name: "store-explicitly", run: |module, context| _ = explicit::store_explicitly(module, context, MEMORY) },
    explicit::ABSORB_TRANSPOSES,
    explicit::SPLIT_SWIZZLE_STORES,
    passes::TIDY_READABLY,
    explicit::COPY_PART_ARGUMENTS, // After the folding, which could undo the copies.
    printable::BRANCH_ON_AGGREGATES_AND_MATRICES,
    passes::HOIST_CONSTANT_TABLES,
    passes::HIDE_STRAY_INDICES,
    passes::FLATTEN_EXITS_FOR_C,
    explicit::ESTABLISH_UNIFORMITY, // After the exits, whose flags are branches too.
    explicit::SIGNATURES,
    printable::ALL_BUT_LOGIC_TO_VARIABLES,
    explicit::JOIN_FALLING_CASES,
    explicit::COMPLETE_RETURNS,
];

/// What the templates receive; `docs/templates.md` describes it.
#[derive(Default, Serialize)]
struct Model {
    enables: BTreeSet<&'static str>,
    silenced: BTreeSet<&'static str>,
    entry_points: Vec<EntryModel>,
    constants: Vec<String>,
    overrides: Vec<VariableModel>,
    structs: Vec<StructModel>,
    resources: Vec<VariableModel>,
    variables: Vec<VariableModel>,
    helpers: Vec<FunctionModel>,
    functions: Vec<AttributedFunction>,
}

#[derive(Serialize)]
struct EntryModel {
    name: String,
    stage: &'static str,
}

/// A declaration at file scope. What it does not have is empty or null.
#[derive(Default, Serialize)]
struct VariableModel {
    name: String,
    #[serde(rename = "type")]
    ty: String,
    /// What follows `var` in angle brackets.
    space: &'static str,
    group: Option<u32>,
    binding: Option<u32>,
    id: Option<u32>,
    value: Option<String>,
}

#[derive(Serialize)]
struct AttributedFunction {
    #[serde(flatten)]
    function: FunctionModel,
    attributes: Vec<String>,
}

struct Wgsl {
    /// For each function, a bit for each stage that reaches it.
    stages: Arena<FunctionId, u32>,
    /// The globals that are variables or parameters of the entry points instead.
    is_passed: Arena<GlobalId, bool>,
    /// The entry points that hide a built-in function, which the code then cannot call.
    hiding: Vec<Text>,
    model: Model,
}

type Printer<'a> = clike::Printer<'a, Wgsl>;

pub fn emit(mut module: Module, job: &mut Job) -> Option<String> {
    let is_legal = job.passes.step("check-stages", &mut module, check_stages)
        && passes::run(explicit::SETTLE_INTERFACE, &mut module, &mut job.passes)
        && passes::run(AFTER_INTERFACE, &mut module, &mut job.passes);
    if !is_legal {
        return None;
    }
    let model = describe(&module, job)?;
    job.templates.render(TEMPLATES, &model, job.passes.diagnostics)
}

fn check_stages(module: &mut Module, context: &mut Context) {
    for entry in &module.entry_points {
        if !matches!(entry.stage, Stage::Vertex | Stage::Fragment | Stage::Compute) {
            let message = format!("WebGPU has no {} stage", entry.stage.name());
            context.diagnostics.error(module.functions[entry.function].span, message);
        }
    }
    if context.target.is_precise {
        context.diagnostics.error(Span::NONE, "`-fp-mode precise` is not supported for WGSL");
    } else if let Some(entry) = module.entry_points.first().filter(|_| module.mentions_precise()) {
        let message = "WGSL cannot keep `precise` arithmetic from being fused; only a position becomes `@invariant`";
        let span = module.functions[entry.function].span;
        context.diagnostics.push(Diagnostic::warning(Warning::AttributeIgnored, span, message));
    }
}

fn describe(module: &Module, job: &mut Job) -> Option<Model> {
    let mut stages = module.functions.table(0);
    for entry in &module.entry_points {
        module
            .functions_reached_from([entry.function])
            .into_iter()
            .for_each(|id| stages[id] |= 1 << entry.stage as u32);
    }
    let is_passed = passed_globals(module);
    let dialect = Wgsl { stages, is_passed: is_passed.clone(), hiding: Vec::new(), model: Model::default() };
    let mut printer = Printer::new(dialect, module, job)?;
    let (functions, globals) = printer.contents();
    printer.name_entry_points();
    printer.name_file_scope(&functions, &globals);
    printer.name_constants(&globals);
    printer.pass_globals(&functions, |global| is_passed[global]);
    let functions: Vec<_> = functions.into_iter().map(|function| printer.whole_function(function)).collect();
    globals.into_iter().filter(|&global| !is_passed[global]).for_each(|global| printer.declare_global(global));
    let constants = printer.named_constant_declarations("const");
    printer.check_hidden_functions(&functions);
    // The passes leave the empty structs that a buffer holds.
    for definition in printer.structs.iter_mut().filter(|definition| definition.fields.is_empty()) {
        definition.fields.push("unused: u32".to_owned());
    }
    if printer.has_errors() {
        return None;
    }
    Some(Model { constants, structs: printer.structs, helpers: printer.helpers, functions, ..printer.dialect.model })
}

/// Built-in inputs exist only as parameters. WGSL takes whatever is in a private variable to differ between threads,
/// which matters where there are barriers. An infinity cannot be made before the shader runs.
fn passed_globals(module: &Module) -> Arena<GlobalId, bool> {
    let has_barriers = explicit::has_barriers(module);
    let mut is_passed = module.defs.globals.table(false);
    for (id, global) in module.defs.globals.iter() {
        is_passed[id] = match global.space {
            Space::Input => true,
            Space::Private if has_barriers => true,
            Space::Private | Space::Constant => !constants::has_finite_initializer(&module.defs, global),
            _ => false,
        };
    }
    is_passed
}
