//! Which emitter makes which format. Each gives `None` only after reporting why.

use super::Format;
use super::dxil::Dxc;
use crate::emit::bindings::HostLanguage;
use crate::emit::{self, Job};
use crate::ir::{self, Module};
use crate::source::{Diagnostic, Span};
use crate::target::Target;
use crate::{lower, passes, reflect};

/// Reflection in both of its forms.
#[derive(Clone, Debug)]
pub struct Reflected {
    pub data: reflect::Reflection,
    pub json: String,
}

pub fn reflect(module: &Module, job: &mut Job) -> Option<Reflected> {
    let data = reflect::build::reflect(module, job.passes.target);
    let json = reflect::json::text(&data).map_err(|error| job.passes.diagnostics.push(error)).ok()?;
    Some(Reflected { data, json })
}

/// What lowering does to each function as it is finished. Text keeps the user's variables, and so do two options.
pub fn first_step(format: Format, target: &Target) -> Option<lower::Shrink> {
    let needs_variables = target.describes_source() || target.zero_initializes;
    (matches!(format, Format::Spirv | Format::SpirvAssembly) && !needs_variables).then_some(passes::promote_early)
}

pub fn emit(format: Format, mut module: Module, dxc: &Dxc, job: &mut Job) -> Option<Vec<u8>> {
    let Target { language, denormals: [half, single, double], .. } = *job.passes.target;
    // DXC has a flag for 32 bits.
    if !language.has_denormal_modes() && half.or(double).or(single.filter(|_| format != Format::Dxil)).is_some() {
        let message = format!("on {} this `-denorm-mode` flag takes only `any`", language.title());
        job.passes.diagnostics.error(Span::NONE, message);
    }
    passes::run(&[passes::interface::CHECK_PROFILE, passes::ZERO_INITIALIZE], &mut module, &mut job.passes)
        .then_some(())?;
    if job.passes.target.obfuscates {
        passes::obfuscate(&mut module, job.sources);
    }
    let text = match format {
        Format::Spirv => {
            let words: Vec<_> = emit::spirv::emit(module, job)?.into_iter().map(u32::to_le_bytes).collect();
            return Some(words.into_flattened());
        }
        Format::Dxil => return dxc.compile(module, job),
        Format::Module => unreachable!("a module file is made before lowering"),
        Format::SpirvAssembly => emit::spirv::listing(&emit::spirv::emit(module, job)?, job),
        Format::Glsl => emit::glsl::emit(module, job),
        Format::Hlsl => emit::hlsl::emit(module, job),
        Format::Cpp => emit::cpp::emit(module, job),
        Format::CppHeader => emit::cpp::emit_header(module, job),
        Format::RustBindings => bindings(HostLanguage::Rust, module, job),
        Format::CppBindings => bindings(HostLanguage::Cpp, module, job),
        Format::Wgsl => emit::wgsl::emit(module, job),
        Format::Metal => emit::metal::emit(module, job),
        Format::Cuda => emit::cuda::emit(module, job),
        Format::Ptx => {
            let cuda = emit::cuda::emit(module, job)?;
            crate::nvrtc::ptx_of(&cuda, job.passes.target)
                .map_err(|error| job.passes.diagnostics.error(Span::NONE, error))
                .ok()
        }
        Format::TorchBinding => emit::cuda::emit_torch_binding(module, job),
        Format::Ir => {
            let passes: &[_] = if job.passes.target.optimization == 0 { &[] } else { &[passes::CLEAN_UP] };
            passes::run(passes, &mut module, &mut job.passes).then(|| ir::print(&module))
        }
    };
    text.map(String::into_bytes)
}

/// Reports why a validator refuses the output, if it does.
pub fn validate(format: Format, bytes: &[u8], job: &mut Job) {
    let refusal = match format {
        #[cfg(feature = "naga")]
        Format::Wgsl => super::naga::read(&String::from_utf8_lossy(bytes)).err(),
        _ => {
            _ = bytes;
            Some(Diagnostic::error(Span::NONE, "`-validate` checks only WGSL, and needs argotc's `naga` feature"))
        }
    };
    job.passes.diagnostics.extend(refusal);
}

fn bindings(language: HostLanguage, module: Module, job: &mut Job) -> Option<String> {
    let spirv = emit::spirv::emit(module.clone(), job)?;
    emit::bindings::emit(language, &reflect::build::reflect(&module, job.passes.target), &spirv, job)
}
