//! Hands WGSL to naga, the compiler of wgpu and Firefox.

use naga::valid::{Capabilities, ShaderStages, SubgroupOperationSet, ValidationFlags, Validator};

use crate::source::{Diagnostic, Span};

/// The module, once naga has validated it for a device with every feature.
pub fn read(wgsl: &str) -> Result<naga::Module, Diagnostic> {
    // naga has subgroups, but not yet the directive that Dawn needs for them.
    let source = wgsl.replacen("enable subgroups;", "", 1);
    let refusal = |report: String| Diagnostic::error(Span::NONE, "naga refuses the WGSL").with_note(report.trim_end());
    let module = naga::front::wgsl::parse_str(&source).map_err(|error| refusal(error.emit_to_string(&source)))?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    validator.subgroup_stages(ShaderStages::all()).subgroup_operations(SubgroupOperationSet::all());
    validator.validate(&module).map_err(|error| refusal(error.emit_to_string(&source)))?;
    Ok(module)
}
