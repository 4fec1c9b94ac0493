//! C++ for the CPU, and the header that a host includes. `passes::lanes` lists this target's passes.

mod dialect;
mod foreign;
mod header;
mod runtime;
mod symbols;

use std::collections::BTreeSet;

use serde::Serialize;

pub use dialect::may_be_macro;
pub use header::emit as emit_header;
pub use symbols::exported_name;

use super::Job;
use super::clike::{FunctionModel, Printer};
use super::runtime::Runtime;
use super::templates::{Template, template};
use crate::ir::{ConstantKind, Decoration, FunctionId, Global, Initializer, Module, Stage, Value};
use crate::passes::lanes::{self, Shader, Shaders};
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
    settings: [Setting; 3],
    prelude: &'static str,
    abi: Vec<&'static str>,
    runtime: String,
    has_scenes: bool,
    has_pipeline: bool,
    foreign: Vec<FunctionModel>,
    tables: Vec<TableModel>,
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

#[derive(Serialize)]
struct EntryModel {
    name: String,
    /// The function that gives the lane program its surroundings.
    runner: String,
    /// The lane programs for a wave, and for one thread if that can run alone.
    wave: String,
    thread: Option<String>,
    inputs: Vec<&'static str>,
    ray_stage: Option<&'static str>,
    group_size: [u32; 3],
    waves: u32,
    is_resumable: bool,
    record_size: u32,
    shared_size: u32,
    frame_size: u64,
    frames_size: u64,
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
    let mut runtime = Runtime::new(&runtime::FILES);
    let mut printer = Printer::new(Cpp, module, job)?;
    runtime.names().for_each(|name| printer.names.reserve(name));
    let bodies: Vec<_> =
        module.reachable_functions().into_iter().filter(|&id| module.functions[id].has_body()).collect();
    // The runtime has more names than it lists, but none that ends like these.
    for &id in bodies.iter().filter(|&&id| module.entry_points.iter().all(|entry| entry.function != id)) {
        let name = printer.names.global(&format!("{}_fn", module.functions[id].name));
        printer.set_function_name(id, &name);
    }
    let entries: Vec<_> = shaders.shaders.iter().map(|shader| entry(&mut printer, shader)).collect();
    let tables = tables(&mut printer, &bodies);
    let mut functions: Vec<_> = bodies.iter().map(|&id| printer.print_function(id)).collect();
    for (function, id) in functions.iter_mut().zip(&bodies) {
        if module.entry_points.iter().any(|entry| entry.function == *id) {
            function.result.insert_str(0, "ARGOT_INLINE ");
        } else if module.functions[*id].decorations.contains(&Decoration::NoInline) {
            function.result.insert_str(0, "ARGOT_OUTLINE ");
        }
    }
    if printer.has_errors() {
        return None;
    }

    for function in functions.iter().chain(&foreign) {
        function.parameters.iter().chain([&function.result, &function.body]).for_each(|code| runtime.serve(code));
    }
    let has_compute = entries.iter().any(|entry| entry.ray_stage.is_none());
    let has_pipeline = entries.iter().any(|entry| entry.ray_stage.is_some());
    let needs = [
        (has_compute, "Grid Scratch on_threads"),
        (entries.iter().any(|entry| entry.is_resumable), "resume_waves"),
        (has_pipeline, "Scratch address_of dispatch_rays"),
    ];
    needs.into_iter().filter(|&(is_needed, _)| is_needed).for_each(|(_, names)| runtime.serve(names));
    let has_scenes = runtime.has("Search");
    if has_scenes {
        runtime.serve("create_shape");
    }
    let abi = [
        (runtime::COMPUTE_ABI, has_compute),
        (runtime::TEXTURE_ABI, runtime.has("TexelFormat") || runtime.has("sampler_at")),
        (runtime::RAY_ABI, has_scenes),
    ];
    let settings = [
        ("ARGOT_LANES", printer.target.cpu_wave_size()),
        ("ARGOT_QUERY_BYTES", lanes::QUERY_BYTES),
        ("ARGOT_ATTRIBUTE_BYTES", lanes::ATTRIBUTE_BYTES),
    ];
    Some(ModuleModel {
        settings: settings.map(|(name, value)| Setting { name, value }),
        prelude: runtime::PRELUDE,
        abi: abi.into_iter().filter_map(|(text, is_used)| is_used.then_some(text)).collect(),
        runtime: runtime.text(),
        has_scenes,
        has_pipeline,
        foreign,
        tables,
        functions,
        entries,
    })
}

fn entry(printer: &mut Printer<Cpp>, shader: &Shader) -> EntryModel {
    let (wave, waves) = (&shader.wave, shader.waves());
    EntryModel {
        name: exported_name(&shader.name),
        runner: printer.names.global(&format!("{}_runner", shader.name)).to_string(),
        wave: printer.function_name(wave.function).to_string(),
        thread: shader.thread.as_ref().map(|thread| printer.function_name(thread.function).to_string()),
        inputs: shader.inputs.iter().map(|input| input.name()).collect(),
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
        waves,
        is_resumable: wave.is_resumable,
        record_size: shader.record_size,
        shared_size: shader.shared_size,
        frame_size: wave.frame_size,
        frames_size: shader.frames_size(),
        thread_frame_size: shader.thread.as_ref().map_or(0, |thread| thread.frame_size),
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
