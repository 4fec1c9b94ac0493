//! DXIL, which the user's DXC makes from our HLSL. `#line` directives bring its messages back to the user's lines.

use std::io;
use std::path::PathBuf;
use std::process::Command;

use crate::emit::{self, Job};
use crate::ir::{Module, Stage};
use crate::passes::interface::needed_shader_model;
use crate::source::{Diagnostic, Severity, Span};
use crate::target::{Denormals, Target};

const RELEASES: &str = "https://github.com/microsoft/DirectXShaderCompiler/releases";
const SOURCE: &str = "shader.hlsl";

/// From `-dxc-path` and `-Xdxc`.
#[derive(Clone, Debug, Default)]
pub struct Dxc {
    /// The program, or its folder.
    pub path: Option<PathBuf>,
    pub arguments: Vec<String>,
}

impl Dxc {
    pub fn compile(&self, module: Module, job: &mut Job) -> Option<Vec<u8>> {
        let arguments = arguments(&module, job.passes.target);
        let entry = module.functions[module.entry_points[0].function].span;
        let hlsl = emit::hlsl::emit(module, job)?;
        let (code, messages) = self.run(&hlsl, &arguments).map_err(|error| job.passes.diagnostics.push(error)).ok()?;
        messages.lines().for_each(|line| report(line, entry, job));
        if code.is_none() && !job.passes.diagnostics.has_errors() {
            let error = Diagnostic::error(Span::NONE, "DXC failed");
            job.passes.diagnostics.push(messages.lines().fold(error, Diagnostic::with_note));
        }
        code
    }

    /// Gives the code, if DXC made any, and what it printed.
    fn run(&self, hlsl: &str, arguments: &[String]) -> Result<(Option<Vec<u8>>, String), Diagnostic> {
        let cannot = |error: io::Error| Diagnostic::error(Span::NONE, format!("cannot pass files to DXC: {error}"));
        let folder = tempfile::tempdir().map_err(cannot)?;
        let (source, output) = (folder.path().join(SOURCE), folder.path().join("shader.dxil"));
        std::fs::write(&source, hlsl).map_err(cannot)?;
        let program = match &self.path {
            Some(folder) if folder.is_dir() => folder.join("dxc"),
            path => path.clone().unwrap_or("dxc".into()),
        };
        let mut command = Command::new(&program);
        command.arg(&source).args(arguments).args(&self.arguments).arg("-Fo").arg(&output);
        let finished = command.output().map_err(|error| {
            let message = format!("DXIL needs DXC, and `{}` cannot be run: {error}", program.display());
            let advice = format!("get it from {RELEASES} or the Vulkan SDK, and put it on `PATH` or pass `-dxc-path`");
            Diagnostic::error(Span::NONE, message).with_note(advice)
        })?;
        let code = finished.status.success().then(|| std::fs::read(&output)).transpose().map_err(cannot)?;
        Ok((code, String::from_utf8_lossy(&finished.stderr).into_owned()))
    }
}

fn arguments(module: &Module, target: &Target) -> Vec<String> {
    let (kind, entry) = match &module.entry_points[..] {
        [only] if !target.makes_library => (profile_prefix(only.stage), &*only.name),
        _ => (None, ""),
    };
    let oldest = if kind.is_none() { 3 } else { 2 * u8::from(target.denormals[1].is_some()) };
    let minor = needed_shader_model(module).max(target.shader_model_minor.unwrap_or(0)).max(oldest);
    let (profile, level) = (format!("{}_6_{minor}", kind.unwrap_or("lib")), format!("-O{}", target.optimization));
    let has_narrow_types = minor >= 2;
    let wanted: &[(bool, &[&str])] = &[
        // DXC's usual level is its highest.
        (true, &["-T", &profile, if target.optimization == 1 { "-O3" } else { &level }]),
        (kind.is_some(), &["-E", entry]),
        (has_narrow_types, &["-enable-16bit-types"]),
        (target.is_precise, &["-Gis"]),
        (target.debug_level > 0, &["-Zi", "-Qembed_debug"]),
        (target.denormals[1] == Some(Denormals::Preserve), &["-denorm", "preserve"]),
        (target.denormals[1] == Some(Denormals::FlushToZero), &["-denorm", "ftz"]),
    ];
    wanted.iter().filter(|(is_wanted, _)| *is_wanted).flat_map(|(_, words)| *words).map(ToString::to_string).collect()
}

/// `None` for the stages that only a library holds.
fn profile_prefix(stage: Stage) -> Option<&'static str> {
    super::profile::STAGE_PREFIXES.iter().find(|&&(_, known)| known == stage).map(|&(prefix, _)| prefix)
}

/// Reads a line like `PATH:LINE:COLUMN: error: TEXT`. Without a place of the user's, it is the entry point's.
fn report(line: &str, entry: Span, job: &mut Job) {
    let split = |word| line.split_once(word).filter(|(place, _)| place.is_empty() || place.ends_with(": "));
    let (error, warning) = (split("error: "), split("warning: "));
    let Some((place, text)) = error.or(warning) else { return };
    let mut parts = place.trim_end_matches(": ").rsplitn(3, ':').skip(1);
    let span = parts.next().zip(parts.next()).and_then(|(line, path)| job.sources.line_span(path, line.parse().ok()?));
    let (span, message) = (span.unwrap_or(entry), format!("DXC: {text}"));
    let severity = if error.is_some() { Severity::Error } else { Severity::Warning };
    job.passes.diagnostics.push(Diagnostic { severity, ..Diagnostic::error(span, message) });
}
