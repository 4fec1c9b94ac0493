//! GLSL, for Vulkan or for one of the OpenGL profiles.
//!
//! A matrix's rows in the source are its columns here, so indexing reads the same, products swap their operands, and
//! `row_major` and `column_major` trade places.

mod aggregates;
mod blocks;
mod builtins;
mod dialect;
mod extremes;
mod features;
mod interlock;
mod intrinsics;
mod modes;
mod opengl;
mod operations;
mod padding;
mod reserved;
mod resources;
mod spirv_instructions;
mod textures;
mod types;
mod variables;
mod varyings;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::Job;
use super::clike::{self, Binding, Declaration, FunctionModel, StructModel};
use super::templates::{Template, template};
use crate::ir::{Decoration, GlobalId, Module, Named, Scalar, Space, Stage, Text, TypeId, find_decoration};
use crate::passes::{self, Pass, interface, printable};
use crate::target::{GlslProfile, LineDirectives};
use features::Needs;

const TEMPLATES: &[Template] = &[
    template!("glsl/module.tera"),
    template!("glsl/header.tera"),
    template!("glsl/declarations.tera"),
    template!("glsl/layout.tera"),
    template!("glsl/function.tera"),
];

const PASSES: &[Pass] = &[
    interlock::INLINE_INTERLOCKS, // First: it only marks them, and the clean-up inlines.
    aggregates::INLINE_TAKERS,
    interface::hit_objects::INLINE_MAKERS,
    passes::precise::ANCHOR,
    passes::CLEAN_UP_READABLY,
    interface::INLINE_ALIASED_CALLS,
    aggregates::SPLIT_QUERY_STRUCTS,
    printable::INDEX_PARAMETERS,
    passes::EXPAND_BYTE_ACCESS,
    interface::RESOURCES,
    passes::SPLIT_MATRIX_OPERATIONS_BUT_SUMS,
    passes::REPLACE_ODD_MATRICES_AND_ORDERS, // Buffers are laid out from the types as declared, varyings from these.
    interface::VARYINGS,
    passes::REMOVE_EMPTY_TYPES, // After them: taking resources out of a struct may leave it empty.
    padding::PAD_STRUCTS,       // After the varyings, which must not gain fields.
    opengl::DROP_DRAW_BASES,
    interface::hit_objects::NUMBER,
    passes::MASK_SHIFTS,
    passes::AVOID_DRIVER_FAULTS, // Before the bit casts that it makes are repacked.
    printable::REPACK_BITCASTS,
    printable::NARROW_SWITCHES,
    passes::TIDY_READABLY,
    interface::CHECK_MEMORY_USE,
    passes::HOIST_CONSTANT_TABLES,
    passes::HIDE_STRAY_INDICES,
    aggregates::READ_BOOLS_APART,
    passes::FLATTEN_EXITS_FOR_C,
    printable::DECLARE_PRECISE,
    interlock::ORDER_FRAGMENTS,
    interlock::CHECK_INTERLOCKS,
    printable::RESULTS_TO_VARIABLES, // After the exits, whose flags are results too.
    printable::RECOVER_INCREMENTS,
];

/// What the templates receive; `docs/templates.md` describes it.
#[derive(Default, Serialize)]
struct Model {
    version: String,
    extensions: Vec<String>,
    precisions: Vec<&'static str>,
    stage: &'static str,
    entry_point: String,
    entry_attributes: Vec<&'static str>,
    modes: Vec<String>,
    constants: Vec<String>,
    references: Vec<String>,
    structs: Vec<StructModel>,
    blocks: Vec<BlockModel>,
    resources: Vec<String>,
    inputs: Vec<String>,
    outputs: Vec<String>,
    variables: Vec<String>,
    parts: Parts,
    prototypes: Vec<String>,
    helpers: Vec<FunctionModel>,
    functions: Vec<FunctionModel>,
}

/// The model's lists of the same names, in parts.
#[derive(Default, Serialize)]
struct Parts {
    resources: Vec<Declaration>,
    inputs: Vec<Declaration>,
    outputs: Vec<Declaration>,
    variables: Vec<Declaration>,
}

impl Model {
    fn add_finished_text(&mut self) {
        let Parts { resources, inputs, outputs, variables } = &self.parts;
        [self.resources, self.inputs, self.outputs, self.variables] =
            [resources, inputs, outputs, variables].map(|list| list.iter().map(finished_text).collect());
        for block in &mut self.blocks {
            block.qualifiers = bound_layout(block.binding, &block.layout) + &block.storage;
        }
    }
}

fn finished_text(declaration: &Declaration) -> String {
    bound_layout(declaration.binding, &declaration.layout) + &declaration.common_text()
}

fn bound_layout(binding: Option<Binding>, others: &[String]) -> String {
    let binding = binding.map(|Binding { set, index, .. }| match set {
        0 => format!("binding = {index}"),
        _ => format!("set = {set}, binding = {index}"),
    });
    blocks::layout(&[binding.as_slice(), others].concat())
}

#[derive(Default, Serialize)]
struct BlockModel {
    /// The next three as finished text.
    qualifiers: String,
    binding: Option<Binding>,
    layout: Vec<String>,
    storage: String,
    name: String,
    members: Vec<String>,
    /// Empty where code names the members bare.
    instance: String,
}

/// What printing the functions learns, for the declarations that are made afterwards.
struct Glsl {
    stage: Stage,
    needs: Needs,
    demotes: bool,
    takes_derivatives: bool,
    has_specialized_arrays: bool,
    texture_uses: FxHashMap<GlobalId, textures::Uses>,
    /// Constant buffers that are read whole, and so keep their struct as one member.
    unspread: FxHashSet<GlobalId>,
    /// A byte-address buffer declared again, with another type of word, for atomics.
    views: IndexMap<(GlobalId, Scalar), Text>,
    /// The buffer reference for each type that is pointed to.
    references: IndexMap<TypeId, Text>,
    /// Outgoing payloads and callable data; each one's location is its position.
    ray_data: IndexSet<GlobalId>,
    /// What is computed from specialisation constants only when the shader starts.
    computed_late: FxHashSet<GlobalId>,
    /// Computed lengths that are printed as their defaults, once there has been one to print.
    frozen_lengths: Option<FxHashSet<GlobalId>>,
    model: Model,
}

type Printer<'a> = clike::Printer<'a, Glsl>;

pub fn emit(mut module: Module, job: &mut Job) -> Option<String> {
    if let [_, second, ..] = &module.entry_points[..] {
        let message = "a GLSL file holds one entry point; choose one with `-entry`, or give each its own `-o`";
        job.passes.diagnostics.error(module.functions[second.function].span, message);
    }
    if !passes::run(PASSES, &mut module, &mut job.passes) {
        return None;
    }
    let mut model = describe(&module, job)?;
    if job.templates.are_customised() {
        model.add_finished_text();
    }
    job.templates.render(TEMPLATES, &model, job.passes.diagnostics)
}

fn describe(module: &Module, job: &mut Job) -> Option<Model> {
    let dialect = Glsl {
        stage: module.entry_points.first().map_or(Stage::Compute, |entry| entry.stage),
        needs: Needs::default(),
        demotes: job.passes.target.glsl_profile == GlslProfile::Vulkan && interface::leaves_work_for_helpers(module),
        takes_derivatives: false,
        has_specialized_arrays: module.defs.types.iter().any(|ty| aggregates::is_specialized_array(&ty)),
        texture_uses: FxHashMap::default(),
        unspread: FxHashSet::default(),
        views: IndexMap::new(),
        references: IndexMap::new(),
        ray_data: IndexSet::new(),
        computed_late: FxHashSet::default(),
        frozen_lengths: None,
        model: Model::default(),
    };
    let mut printer = Printer::new(dialect, module, job)?;
    let entry = &module.entry_points[0];
    let (functions, globals) = printer.contents();
    printer.set_function_name(entry.function, "main");
    printer.name_varyings(&globals);
    printer.name_file_scope(&functions, &globals);
    printer.name_constants(&globals);
    printer.span = module.functions[entry.function].span;
    printer.need_stage();
    printer.find_unspread_blocks(&functions);
    let functions = functions.into_iter().map(|function| printer.print_function(function)).collect();
    printer.declare_globals(&globals);
    printer.declare_modes(&module.functions[entry.function]);
    printer.declare_references();
    printer.fill_empty_structs();
    if printer.target.line_directives == LineDirectives::Standard {
        printer.need(features::NAMED_LINES);
    }
    if printer.has_errors() {
        return None;
    }
    Some(Model {
        version: printer.version(),
        precisions: if printer.is_gles() { vec!["float", "int"] } else { Vec::new() },
        extensions: printer.dialect.needs.extensions.into_iter().collect(),
        stage: entry.stage.name(),
        entry_point: entry.name.to_string(),
        structs: printer.structs,
        helpers: printer.helpers,
        functions,
        ..printer.dialect.model
    })
}

impl Printer<'_> {
    fn declare_globals(&mut self, globals: &[GlobalId]) {
        let units = (!self.is_vulkan()).then(|| opengl::Units::new(&self.module.defs));
        let mut ordered = globals.to_vec();
        let globals_of = &self.module.defs.globals;
        ordered.sort_by_key(|&id| find_decoration!(globals_of[id].decorations, Decoration::Location(at) => *at));
        for id in ordered {
            let global = &self.module.defs.globals[id];
            self.span = global.span;
            match global.space {
                Space::Handle => self.declare_resource(id, units.as_ref()),
                Space::Input | Space::Output => self.declare_varying(id),
                _ => self.declare_variable(id),
            }
        }
        self.redeclare_per_vertex(globals);
        let named = self.named_constant_declarations("const");
        self.dialect.model.constants.splice(..0, named);
    }

    /// GLSL has none, and the passes leave those that a pointer points to or a buffer holds.
    fn fill_empty_structs(&mut self) {
        for definition in self.structs.iter_mut().filter(|definition| definition.fields.is_empty()) {
            definition.fields.push("uint unused".to_owned());
        }
    }
}
