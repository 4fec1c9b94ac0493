//! HLSL 2021 for shader model 6, in words that DXC knows. A file may hold many entry points.

mod atomics;
mod bytes;
mod copies;
mod dialect;
mod direct3d;
mod doubles;
mod entry;
mod intrinsics;
mod matrices;
mod operations;
mod payloads;
mod raw_buffers;
mod reserved;
mod resources;
mod signatures;
mod textures;
mod types;
mod waves;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Job;
use super::clike::{self, Binding, Declaration, FunctionModel, StructModel};
use super::templates::{Template, template};
use crate::ir::{ConstantId, GlobalId, Module, Named, Text, TypeId};
use crate::passes::{self, Pass, interface, printable};

const TEMPLATES: &[Template] = &[
    template!("hlsl/module.tera"),
    template!("hlsl/declarations.tera"),
    template!("hlsl/register.tera"),
    template!("hlsl/function.tera"),
];

const PASSES: &[Pass] = &[
    direct3d::INLINE_MESH_CALLS, // These two first: they only mark, and the clean-up inlines.
    direct3d::INLINE_EVALUATIONS,
    passes::precise::ANCHOR,
    passes::CLEAN_UP_READABLY,
    interface::INLINE_ALIASED_CALLS,
    printable::INDEX_PARAMETERS,
    raw_buffers::EXPAND_AWKWARD_ACCESS,
    direct3d::FIT_STAGES,
    interface::RESOURCES,
    direct3d::BOUND_LOOPS,
    raw_buffers::ADDRESS_BYTES,
    matrices::REPLACE_MISREAD,
    direct3d::LOCATE_ATTACHMENTS,
    direct3d::DISPATCH_ONCE,
    payloads::WRAP_PAYLOADS,
    passes::REMOVE_EMPTY_TYPES, // After them: taking resources out of a struct may leave it empty.
    payloads::QUALIFY_PAYLOADS,
    signatures::COMPLETE_SEMANTICS,
    direct3d::ORDER_MESH_OUTPUTS,
    direct3d::ADAPT_SYSTEM_VALUES, // After all that adds an input.
    waves::COUNT_WAVES,            // After it: `SV_WaveIndex` needs the count too.
    printable::REPACK_BITCASTS,
    passes::MASK_MATRIX_SHIFTS,
    passes::TIDY_READABLY,
    direct3d::ZERO_UNWRITTEN,
    direct3d::SPLIT_PAYLOAD_STORES,
    direct3d::CHECK_LIMITS,
    interface::CHECK_MEMORY_USE,
    passes::HOIST_CONSTANT_TABLES,
    direct3d::GUARD_OPERANDS,
    passes::HIDE_STRAY_INDICES, // Only those into arrays of resources are left.
    matrices::COPY_TALL,
    copies::COPY_OPERANDS,
    copies::COPY_CONSTANTS_BY_PARTS,
    signatures::COPY_PATCHES, // These two after the last folding, which would undo them.
    printable::BRANCH_ON_AGGREGATES,
    passes::FLATTEN_EXITS_FOR_C,
    printable::DECLARE_PRECISE,
    printable::RESULTS_TO_VARIABLES, // After it: the flags of far exits are results too.
    printable::RECOVER_INCREMENTS,
];

/// What the templates receive; `docs/templates.md` describes it.
#[derive(Default, Serialize)]
struct Model {
    entry_points: Vec<EntryPointModel>,
    semantics: Vec<SemanticModel>,
    stand_ins: Vec<StandIn>,
    constants: Vec<String>,
    structs: Vec<StructModel>,
    blocks: Vec<BlockModel>,
    typedefs: Vec<String>,
    resources: Vec<String>,
    variables: Vec<String>,
    parts: Parts,
    helpers: Vec<FunctionModel>,
    functions: Vec<DecoratedFunction>,
}

/// The model's lists of the same names, in parts.
#[derive(Default, Serialize)]
struct Parts {
    resources: Vec<Declaration>,
    variables: Vec<Declaration>,
}

impl Model {
    fn add_finished_text(&mut self) {
        let text = |declaration: &Declaration| declaration.common_text() + &register(declaration.binding);
        [self.resources, self.variables] =
            [&self.parts.resources, &self.parts.variables].map(|list| list.iter().map(text).collect());
        self.blocks.iter_mut().for_each(|block| block.register = register(block.binding));
    }
}

fn register(binding: Option<Binding>) -> String {
    match binding {
        Some(Binding { class: Some(class), set: 0, index }) => format!(" : register({class}{index})"),
        Some(Binding { class: Some(class), set, index }) => format!(" : register({class}{index}, space{set})"),
        _ => String::new(),
    }
}

#[derive(Serialize)]
struct EntryPointModel {
    name: String,
    stage: &'static str,
}

/// One that only Slang knows.
#[derive(Serialize)]
struct SemanticModel {
    name: &'static str,
    direct3d: &'static str,
}

/// A macro for a word that DXC knows only when it compiles for Vulkan.
#[derive(Serialize)]
struct StandIn {
    name: &'static str,
    direct3d: &'static str,
}

#[derive(Serialize)]
struct BlockModel {
    keyword: &'static str,
    name: String,
    /// The binding as finished text.
    register: String,
    binding: Option<Binding>,
    members: Vec<String>,
}

#[derive(Serialize)]
struct DecoratedFunction {
    #[serde(flatten)]
    function: FunctionModel,
    attributes: Vec<String>,
    semantic: String,
}

#[derive(Default)]
struct Hlsl {
    /// An array type has a name only through a `typedef`.
    array_names: FxHashMap<TypeId, Text>,
    /// A struct or array constant can be written only where it is declared.
    constant_names: FxHashMap<ConstantId, Text>,
    /// Whether each sampler is used to compare. That of a combined texture is not declared either way.
    comparing: FxHashMap<GlobalId, bool>,
    model: Model,
}

type Printer<'a> = clike::Printer<'a, Hlsl>;

impl Printer<'_> {
    fn stand_in(&mut self, name: &'static str, direct3d: &'static str) {
        let stand_ins = &mut self.dialect.model.stand_ins;
        if stand_ins.iter().all(|known| known.name != name) {
            stand_ins.push(StandIn { name, direct3d });
        }
    }
}

pub fn emit(mut module: Module, job: &mut Job) -> Option<String> {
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
    let mut printer = Printer::new(Hlsl::default(), module, job)?;
    let (functions, globals) = printer.contents();
    let entry_points = (module.entry_points.iter())
        .map(|entry| EntryPointModel { name: printer.name_entry_point(entry).to_string(), stage: entry.stage.name() })
        .collect();
    printer.adopt_built_in_structs();
    printer.name_file_scope(&functions, &globals);
    printer.name_constants(&globals);
    let functions = functions.into_iter().map(|function| printer.decorated_function(function)).collect();
    globals.iter().for_each(|&global| printer.declare_global(global));
    printer.dialect.model.constants = printer.named_constant_declarations("static const");
    if printer.has_errors() {
        return None;
    }
    Some(Model { entry_points, structs: printer.structs, helpers: printer.helpers, functions, ..printer.dialect.model })
}
