//! The Metal Shading Language.
//!
//! As in GLSL, a matrix's rows in the source are its columns here, so indexing reads the same and products swap their
//! operands. Resources, group memory and statics belong to an entry point, which hands them to its callees.

mod dialect;
mod entry;
mod inputs;
mod intrinsics;
mod meshes;
mod operations;
mod rays;
mod reserved;
mod resources;
mod textures;
mod types;
mod varyings;

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::Job;
use super::clike::{self, FunctionModel, StructModel};
use super::templates::{Template, template};
use crate::ir::{Decoration, GlobalId, Module, Named, Space, Stage, StructId, Value, find_decoration};
use crate::passes::explicit::{self, Memory, Pointees};
use crate::passes::{self, Context, Pass, interface, printable};

const TEMPLATES: &[Template] =
    &[template!("metal/module.tera"), template!("metal/declarations.tera"), template!("metal/function.tera")];

const MEMORY: Memory = Memory {
    has_bools: true,
    pads_vectors: true,
    has_field_sizes: false,
    aligns_uniforms: false,
    has_atomic_types: false,
};

const BEFORE_STORAGE: &[Pass] = &[
    passes::MASK_SHIFTS,
    passes::TIDY_READABLY, // What no code uses needs no form in memory, and is no reason to refuse a shader.
    interface::CHECK_MEMORY_USE,
    inputs::READ_BUFFER_SIZES, // Before the strides are folded.
];

const AFTER_STORAGE: &[Pass] = &[
    explicit::ABSORB_TRANSPOSES,
    passes::TIDY_READABLY,
    explicit::COPY_COMPONENT_ARGUMENTS, // After the folding, which could undo the copies.
    printable::BRANCH_ON_AGGREGATES_AND_MATRICES, // The two sides of `?:` would have to share an address space.
    passes::HOIST_CONSTANT_TABLES,
    passes::HIDE_STRAY_INDICES,
    meshes::EMIT_MESHES, // Before the exits: it turns returns into far ones.
    passes::FLATTEN_EXITS_FOR_C,
    explicit::SIGNATURES,
    inputs::GATHER_STAGE_INPUTS,
    printable::ALL_BUT_SCALARS_TO_VARIABLES,
    explicit::COMPLETE_RETURNS,
];

/// What the templates receive; `docs/templates.md` describes it.
#[derive(Default, Serialize)]
struct Model {
    headers: BTreeSet<&'static str>,
    is_precise: bool,
    entry_points: Vec<EntryModel>,
    constants: Vec<String>,
    function_constants: Vec<FunctionConstant>,
    pointees: BTreeSet<String>,
    structs: Vec<StructModel>,
    tables: Vec<String>,
    helpers: Vec<FunctionModel>,
    functions: Vec<QualifiedFunction>,
}

#[derive(Serialize)]
struct EntryModel {
    name: String,
    stage: &'static str,
}

#[derive(Serialize)]
struct FunctionConstant {
    name: String,
    /// What the host's value is called; `name` has the default where there is none.
    given: String,
    #[serde(rename = "type")]
    ty: String,
    id: u32,
    value: Option<String>,
}

#[derive(Serialize)]
struct QualifiedFunction {
    #[serde(flatten)]
    function: FunctionModel,
    /// `static`, or the stage of an entry point.
    qualifier: &'static str,
    attributes: Vec<&'static str>,
}

struct Metal {
    pointees: Pointees,
    /// The structs that pass between stages.
    interfaces: FxHashMap<StructId, varyings::Side>,
    /// The globals that hold a texture which code loads texels from.
    read_back: FxHashSet<Value>,
    model: Model,
}

type Printer<'a> = clike::Printer<'a, Metal>;

pub fn emit(mut module: Module, job: &mut Job) -> Option<String> {
    let model = Model { is_precise: job.passes.target.is_precise || module.mentions_precise(), ..Model::default() };
    let (context, mut pointees) = (&mut job.passes, Pointees::default());
    let store =
        |module: &mut Module, context: &mut Context| pointees = explicit::store_explicitly(module, context, MEMORY);
    let is_legal = context.step("check-stages", &mut module, check_stages)
        && passes::run(explicit::SETTLE_INTERFACE, &mut module, context)
        && passes::run(BEFORE_STORAGE, &mut module, context)
        && context.step("store-explicitly", &mut module, store)
        && passes::run(AFTER_STORAGE, &mut module, context);
    if !is_legal {
        return None;
    }
    let dialect = Metal { pointees, interfaces: varyings::interfaces(&module), read_back: FxHashSet::default(), model };
    let model = describe(dialect, &module, job)?;
    job.templates.render(TEMPLATES, &model, job.passes.diagnostics)
}

fn check_stages(module: &mut Module, context: &mut Context) {
    for entry in &module.entry_points {
        if !(entry.stage.has_groups() || matches!(entry.stage, Stage::Vertex | Stage::Fragment)) {
            let message = format!("Metal has no {} stage", entry.stage.name());
            context.diagnostics.error(module.functions[entry.function].span, message);
        }
    }
}

fn describe(dialect: Metal, module: &Module, job: &mut Job) -> Option<Model> {
    let mut printer = Printer::new(dialect, module, job)?;
    let (functions, globals) = printer.contents();
    let is_passed = |id: GlobalId| !matches!(module.defs.globals[id].space, Space::Constant | Space::Specialization);
    printer.name_entry_points();
    printer.name_file_scope(&functions, &globals);
    printer.name_constants(&globals);
    printer.pass_globals(&functions, is_passed);
    printer.find_textures_read_back();
    let functions = functions.into_iter().map(|function| printer.whole_function(function)).collect();
    globals.into_iter().filter(|&global| !is_passed(global)).for_each(|global| printer.declare_constant(global));
    let constants = printer.named_constant_declarations("constant");
    if printer.has_errors() {
        return None;
    }
    Some(Model { constants, structs: printer.structs, helpers: printer.helpers, functions, ..printer.dialect.model })
}

impl Printer<'_> {
    fn declare_constant(&mut self, id: GlobalId) {
        let global = &self.module.defs.globals[id];
        self.span = global.span;
        let (name, ty) = (self.global_name(id).to_string(), self.name_of_type(global.ty));
        let value = self.initial_value(id).map(|value| value.text);
        match find_decoration!(global.decorations, Decoration::ConstantId(Some(id)) => *id) {
            Some(id) => {
                let given = self.names.global(&format!("{name}_given")).to_string();
                self.dialect.model.function_constants.push(FunctionConstant { name, given, ty, id, value });
            }
            None => self.dialect.model.tables.push(format!(
                "{} {name} = {}",
                types::in_space("constant", &ty),
                value.unwrap_or_default()
            )),
        }
    }
}
