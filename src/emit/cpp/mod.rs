//! C++ for the CPU, and the header that a host includes. `passes::lanes` lists this target's passes.

mod dialect;
mod foreign;
mod header;
mod runtime;
mod symbols;

use std::collections::BTreeSet;

use indexmap::IndexSet;
use serde::Serialize;

pub use dialect::may_be_macro;
pub use header::emit as emit_header;
pub use symbols::exported_name;

use super::Job;
use super::clike::{FunctionModel, Printer};
use super::runtime::Runtime;
use super::templates::{Template, template};
use crate::ir::{ConstantKind, Decoration, FunctionId, Global, Initializer, Module, Stage, Value};
use crate::passes::lanes::{self, FrameSize, Shader, Shaders, Spread, Width};
use crate::source::{Diagnostic, Span, Warning};
use dialect::Cpp;

const TEMPLATES: [Template; 5] = [
    template!("cpp/module.tera"),
    template!("cpp/groups.tera"),
    template!("cpp/ray_shader.tera"),
    template!("cpp/exports.tera"),
    template!("cpp/foreign.tera"),
];

const WORDS_ON_A_LINE: usize = 8;

#[derive(Serialize)]
struct ModuleModel {
    settings: [Setting; 2],
    prelude: &'static str,
    abi: Vec<&'static str>,
    has_scenes: bool,
    has_pipeline: bool,
    /// Of the sections that hold the functions for scenes, and the dispatch of rays.
    scenes_scope: String,
    pipeline_scope: String,
    foreign: Vec<FunctionModel>,
    tables: Vec<TableModel>,
    #[serde(flatten)]
    first: Section,
    other_sections: Vec<Section>,
    exports: Vec<EntryModel>,
}

/// The entry points of one width, and the runtime for that width.
#[derive(Default, Serialize)]
struct Section {
    /// An expression for the preprocessor.
    lanes: String,
    /// Its own namespace within `argot`; the first section has none.
    namespace: String,
    runtime: String,
    functions: Vec<FunctionModel>,
    entries: Vec<EntryModel>,
}

/// A macro that the runtime reads.
#[derive(Serialize)]
struct Setting {
    name: &'static str,
    value: u32,
}

#[derive(Serialize)]
struct TableModel {
    name: String,
    lines: Vec<String>,
}

#[derive(Clone, Serialize)]
struct EntryModel {
    name: String,
    /// What comes before `runner` outside its section.
    scope: String,
    /// The function that gives the lane program its surroundings.
    runner: String,
    /// The lane programs for a wave, and for one thread if that can run alone.
    wave: String,
    thread: Option<String>,
    inputs: Vec<&'static str>,
    /// The offsets of the words in the global parameters that `wave` takes after its inputs.
    handles: Vec<u64>,
    ray_stage: Option<&'static str>,
    group_size: [u32; 3],
    /// Whether a wave runs along a row of several groups.
    runs_rows: bool,
    /// Whether such a row takes in many groups, or only enough to fill its lanes.
    runs_far: bool,
    is_resumable: bool,
    record_size: u32,
    shared_size: u32,
    /// These three are C++ constants, since the C++ may settle the number of lanes.
    waves: String,
    frame_size: String,
    frames_size: String,
    thread_frame_size: u64,
}

/// The source file for a module as lowering left it, or `None` after reporting why there is none.
pub fn emit(mut module: Module, job: &mut Job) -> Option<String> {
    let shaders = lanes::build(&mut module, &mut job.passes)?;
    for entry in shaders.shaders.iter().filter(|shader| symbols::is_in_c_library(&shader.name)) {
        let message = format!("the C library has a `{0}`, so this entry point is exported as `{0}_0`", entry.name);
        let span = module.functions[entry.wave.function].span;
        job.passes.diagnostics.push(Diagnostic::warning(Warning::AttributeIgnored, span, message));
    }
    let foreign = shaders.foreign.iter().enumerate().map(|(number, function)| {
        foreign::function(number, function).or_else(|| {
            let message =
                format!("a `$` in the spelling {:?} names no argument; use `$0`, `$T0` or `$TR`", function.pattern);
            job.passes.diagnostics.error(Span::NONE, message);
            None
        })
    });
    let foreign = foreign.collect::<Option<_>>()?;
    let model = model(&module, &shaders, foreign, job)?;
    job.templates.render(&TEMPLATES, &model, job.passes.diagnostics)
}

fn model(module: &Module, shaders: &Shaders, foreign: Vec<FunctionModel>, job: &mut Job) -> Option<ModuleModel> {
    let mut printer = Printer::new(Cpp, module, job)?;
    let unused = Runtime::new(&runtime::FILES);
    unused.names().for_each(|name| printer.names.reserve(name));
    let bodies: Vec<_> =
        module.reachable_functions().into_iter().filter(|&id| module.functions[id].has_body()).collect();
    // The runtime has more names than it lists, but none that ends like these.
    for &id in bodies.iter().filter(|&&id| module.entry_points.iter().all(|entry| entry.function != id)) {
        let name = printer.names.global(&format!("{}_fn", module.functions[id].name));
        printer.set_function_name(id, &name);
    }
    let tables = tables(&mut printer, &bodies);
    let widths: IndexSet<Width> = shaders.shaders.iter().map(|shader| shader.wave.width).collect();
    let (mut sections, mut scenes_scope, mut pipeline_scope) = (Vec::new(), None, None);
    let mut has_textures = false;
    for (index, &width) in widths.iter().enumerate() {
        let own: Vec<_> = shaders.shaders.iter().filter(|shader| shader.wave.width == width).collect();
        let namespace = if index == 0 { String::new() } else { format!("section_{index}") };
        let mut runtime = unused.clone();
        // Target intrinsics stand after the first section, and use its names.
        foreign.iter().filter(|_| index == 0).for_each(|function| serve(&mut runtime, function));
        let section = section(&mut printer, &own, namespace, &mut runtime);
        let scope = &section.entries[0].scope;
        scenes_scope = scenes_scope.or_else(|| runtime.has("create_shape").then(|| scope.clone()));
        pipeline_scope = pipeline_scope.or_else(|| runtime.has("dispatch_rays").then(|| scope.clone()));
        has_textures |= runtime.has("TexelFormat") || runtime.has("sampler_at");
        sections.push(section);
    }
    if printer.has_errors() {
        return None;
    }

    let exports: Vec<_> = sections.iter().flat_map(|section| section.entries.iter().cloned()).collect();
    let abi = [
        (runtime::COMPUTE_ABI, exports.iter().any(|entry| entry.ray_stage.is_none())),
        (runtime::TEXTURE_ABI, has_textures),
        (runtime::RAY_ABI, scenes_scope.is_some()),
    ];
    let settings = [("ARGOT_QUERY_BYTES", lanes::QUERY_BYTES), ("ARGOT_ATTRIBUTE_BYTES", lanes::ATTRIBUTE_BYTES)];
    let mut sections = sections.into_iter();
    Some(ModuleModel {
        settings: settings.map(|(name, value)| Setting { name, value }),
        prelude: runtime::PRELUDE,
        abi: abi.into_iter().filter_map(|(text, is_used)| is_used.then_some(text)).collect(),
        has_scenes: scenes_scope.is_some(),
        has_pipeline: pipeline_scope.is_some(),
        scenes_scope: scenes_scope.unwrap_or_default(),
        pipeline_scope: pipeline_scope.unwrap_or_default(),
        foreign,
        tables,
        first: sections.next().unwrap_or_default(),
        other_sections: sections.collect(),
        exports,
    })
}

fn serve(runtime: &mut Runtime, function: &FunctionModel) {
    function.parameters.iter().chain([&function.result, &function.body]).for_each(|code| runtime.serve(code));
}

/// `shaders` have one width.
fn section(printer: &mut Printer<Cpp>, shaders: &[&Shader], namespace: String, runtime: &mut Runtime) -> Section {
    let module = printer.module;
    let scope = if namespace.is_empty() { "argot::".to_owned() } else { format!("argot::{namespace}::") };
    let entries: Vec<_> = shaders.iter().map(|shader| entry(printer, shader, scope.clone())).collect();
    let kernels = shaders.iter().flat_map(|shader| [&shader.wave].into_iter().chain(&shader.thread));
    let kernels: IndexSet<_> = kernels.map(|kernel| kernel.function).collect();
    let mut functions = Vec::new();
    for id in module.functions_reached_from(kernels.clone()).into_iter().filter(|&id| module.functions[id].has_body()) {
        let mut function = printer.print_function(id);
        if kernels.contains(&id) {
            function.result.insert_str(0, "ARGOT_INLINE ");
        } else if module.functions[id].decorations.contains(&Decoration::NoInline) {
            function.result.insert_str(0, "ARGOT_OUTLINE ");
        }
        serve(runtime, &function);
        functions.push(function);
    }
    for entry in &entries {
        runtime.serve(match entry.ray_stage {
            Some(_) => "Scratch dispatch_rays frame_bytes repay_payload",
            None if entry.is_resumable => "Grid Scratch on_threads frame_bytes waves_in resume_waves",
            None => "Grid Scratch on_threads frame_bytes waves_in",
        });
    }
    if runtime.has("Search") {
        runtime.serve("create_shape");
    }
    let Width { lanes, is_fitted } = shaders[0].wave.width;
    let lanes = if is_fitted { format!("ARGOT_FITTING({lanes})") } else { lanes.to_string() };
    Section { lanes, namespace, runtime: runtime.text(), functions, entries }
}

fn entry(printer: &mut Printer<Cpp>, shader: &Shader, scope: String) -> EntryModel {
    let (wave, FrameSize { each_lane, uniform }) = (&shader.wave, shader.wave.frame_size);
    let waves = format!("waves_in({})", shader.group_size.iter().product::<u32>());
    let frame_size = format!("frame_bytes({each_lane}, {uniform})");
    EntryModel {
        name: exported_name(&shader.name),
        scope,
        runner: printer.names.global(&format!("{}_runner", shader.name)).to_string(),
        wave: printer.function_name(wave.function).to_string(),
        thread: shader.thread.as_ref().map(|thread| printer.function_name(thread.function).to_string()),
        inputs: shader.inputs.iter().map(|input| input.name()).collect(),
        handles: shader.handles.clone(),
        ray_stage: match shader.stage {
            Stage::RayGeneration => Some("RayGeneration"),
            Stage::Intersection => Some("Intersection"),
            Stage::AnyHit => Some("AnyHit"),
            Stage::ClosestHit => Some("ClosestHit"),
            Stage::Miss => Some("Miss"),
            Stage::Callable => Some("Callable"),
            _ => None,
        },
        group_size: shader.group_size,
        runs_rows: shader.spread == Spread::Row,
        runs_far: !shader.walks_columns,
        is_resumable: wave.is_resumable,
        record_size: shader.record_size,
        shared_size: shader.shared_size,
        // Waves that run one after another share a frame.
        frames_size: if wave.is_resumable { format!("{waves} * {frame_size}") } else { frame_size.clone() },
        frame_size,
        waves,
        thread_frame_size: shader.thread.as_ref().map_or(0, |thread| thread.frame_size.each_lane),
    }
}

/// The only globals that a lane program has.
fn tables(printer: &mut Printer<Cpp>, functions: &[FunctionId]) -> Vec<TableModel> {
    let (module, mut used) = (printer.module, BTreeSet::new());
    for function in functions.iter().map(|&id| &module.functions[id]) {
        function.visit_uses(function.body, &mut |value| {
            if let Value::Global(global) = value {
                used.insert(global);
            }
        });
    }
    let table = |id| {
        let Global { initializer: Some(Initializer::Constant(constant)), .. } = module.defs.globals[id] else {
            return None;
        };
        let ConstantKind::Composite(words) = &module.defs.constants[constant].kind else { return None };
        let numbers = words.iter().filter_map(|&word| module.defs.as_number(Value::Constant(word)));
        let words: Vec<_> = numbers.map(|number| format!("{:#010X}", number.bits)).collect();
        let lines = words.chunks(WORDS_ON_A_LINE).map(|line| line.join(", ")).collect();
        Some(TableModel { name: printer.global_name(id).to_string(), lines })
    };
    used.into_iter().filter_map(table).collect()
}
