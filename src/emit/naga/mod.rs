//! WGSL and Metal, which naga writes from SPIR-V that is made to suit it.

mod limits;
mod memory;
mod metal;
mod operations;
mod places;

use std::cell::Cell;
use std::error::Error;

use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::{Job, spirv};
use crate::ir::Module;
use crate::passes::{self, Context, Pass};
use crate::source::{Diagnostic, Diagnostics, Span};
use crate::target::{Language, Target};

const PASSES: &[Pass] = &[
    passes::TIDY, // What no code uses is no reason to refuse a shader.
    Pass { name: "check-limits", run: limits::check },
    Pass { name: "pad-buffers", run: memory::pad_buffers },
    Pass { name: "expand-for-naga", run: operations::expand },
    passes::FLATTEN_EXITS_FOR_C, // naga turns any exit into a `break`, even one that leaves a loop from a `switch`.
];

/// Slang lets a shader sample a texture under any branch.
const WGSL_PREAMBLE: &str = "diagnostic(off, derivative_uniformity);\n\n";

/// Why naga gave up.
struct Refusal {
    reason: String,
    /// The word of the SPIR-V that it had reached or blames.
    word: Option<usize>,
}

impl Refusal {
    fn new(mut error: &dyn Error, word: Option<usize>) -> Self {
        while let Some(cause) = error.source() {
            error = cause;
        }
        Refusal { reason: error.to_string(), word }
    }
}

pub fn emit(module: Module, job: &mut Job) -> Option<String> {
    // Later versions copy structs with an instruction that naga does not read.
    let target = Target { spirv_minor: 3, debug_level: 0, ..job.passes.target.clone() };
    let language = target.language;
    let words = to_spirv(module.clone(), &target, job, None)?;
    let refusal = match translate(language, &words) {
        Ok(text) => return Some(text),
        Err(refusal) => refusal,
    };
    // With line numbers, the word that naga blames leads back to the source.
    let words = to_spirv(module.clone(), &Target { debug_level: 1, ..target }, job, Some(&mut Diagnostics::default()))?;
    let word = translate(language, &words).err().and_then(|refusal| refusal.word);
    let span = word.and_then(|word| places::find(&module, job.sources, &words, word));
    let entry = module.entry_points.first().map_or(Span::NONE, |entry| module.functions[entry.function].span);
    let error = Diagnostic::error(span.unwrap_or(entry), format!("{} cannot express this", language.title()));
    job.passes.diagnostics.push(error.with_note(refusal.reason));
    None
}

fn to_spirv(module: Module, target: &Target, job: &mut Job, discarded: Option<&mut Diagnostics>) -> Option<Vec<u32>> {
    let dump = job.passes.dump.as_deref_mut().filter(|_| discarded.is_none());
    let passes = Context { target, diagnostics: discarded.unwrap_or(job.passes.diagnostics), dump };
    let words =
        spirv::emit_with(module, PASSES, &mut Job { sources: job.sources, passes, templates: Default::default() })?;
    Some(places::without_extensions(&words))
}

fn translate(language: Language, words: &[u32]) -> Result<String, Refusal> {
    let options =
        naga::front::spv::Options { adjust_coordinate_space: false, strict_capabilities: false, ..Default::default() };
    let read = Cell::new(0);
    let counted = words.iter().copied().inspect(|_| read.set(read.get() + 1));
    let mut module = naga::front::spv::Frontend::new(counted, &options)
        .parse()
        .map_err(|error| Refusal::new(&error, Some(read.get() - 1)))?;
    match language {
        Language::Metal => metal::write(&mut module),
        _ => {
            let info = validate(&module, webgpu_capabilities())?;
            let text = naga::back::wgsl::write_string(&module, &info, naga::back::wgsl::WriterFlags::empty());
            text.map(|text| format!("{WGSL_PREAMBLE}{text}")).map_err(|error| Refusal::new(&error, None))
        }
    }
}

/// What the WebGPU specification has, optional features included.
fn webgpu_capabilities() -> Capabilities {
    Capabilities::default()
        | Capabilities::SHADER_FLOAT16
        | Capabilities::CLIP_DISTANCES
        | Capabilities::DUAL_SOURCE_BLENDING
        | Capabilities::PRIMITIVE_INDEX
        | Capabilities::SUBGROUP
        | Capabilities::STORAGE_TEXTURE_16BIT_NORM_FORMATS
}

fn validate(module: &naga::Module, capabilities: Capabilities) -> Result<naga::valid::ModuleInfo, Refusal> {
    let mut validator = Validator::new(ValidationFlags::all(), capabilities);
    validator.subgroup_stages(naga::valid::ShaderStages::all());
    validator.subgroup_operations(naga::valid::SubgroupOperationSet::all());
    validator.validate(module).map_err(|error| {
        let innermost = error.spans().filter_map(|(span, _)| span.to_range()).last();
        Refusal::new(error.as_inner(), innermost.map(|bytes| bytes.start / 4))
    })
}
