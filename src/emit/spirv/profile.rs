//! The version of SPIR-V that a module has, and whether the profile allows what it uses.

use rspirv::spirv::Capability;

use super::Emitter;
use crate::ir::{Extent, Module, Stage};
use crate::passes::interface::beyond_profile;
use crate::target::Target;

/// Those that only a built-in in the source brings in. Others may be Argot's own choice of instruction, for which a
/// program that slangc accepts must not be refused.
const CHECKED: &[Capability] = &[
    Capability::GroupNonUniformArithmetic,
    Capability::GroupNonUniformVote,
    Capability::MinLod,
    Capability::SparseResidency,
    Capability::ShaderClockKHR,
    Capability::RayQueryKHR,
    Capability::RayQueryPositionFetchKHR,
    Capability::RayTracingPositionFetchKHR,
    Capability::RayTracingMotionBlurNV,
];

/// The version asked for, raised to what the stages need.
pub fn minor_version(module: &Module, target: &Target) -> u8 {
    let needs = module.entry_points.iter().map(|entry| match entry.stage {
        Stage::Mesh | Stage::Amplification => 4,
        stage if stage.is_ray_tracing() && !target.uses_nv_ray_tracing() => 4,
        _ if module.functions[entry.function].group_size().iter().any(|it| matches!(it, Extent::Specialized(_))) => 2,
        _ => 0,
    });
    needs.fold(target.spirv_minor, u8::max)
}

impl Emitter<'_> {
    /// Runs once all code is written. Up to 1.3 a version only adds to the one before, so it can still be raised.
    pub fn check_profile(&mut self) {
        let (target, span) = (self.target, self.module.functions[self.entry.point.function].span);
        if self.out.has(Capability::GroupNonUniform) || self.out.has_vulkan_memory_model {
            self.out.minor = self.out.minor.max(3);
        }
        if self.out.minor > target.spirv_minor {
            let needed = format!("spirv_1_{}", self.out.minor);
            self.diagnostics.extend(beyond_profile(self.module, target, span, "this module", &needed));
        }
        for capability in CHECKED.iter().filter(|&&capability| target.keeps_to_profile && self.out.has(capability)) {
            let needed = format!("spv{capability:?}");
            if !target.has_capability(&needed) {
                self.diagnostics.extend(beyond_profile(self.module, target, span, "this module", &needed));
            }
        }
    }
}
