//! The `gl_` variables.

use super::Printer;
use super::features::{self, Feature};
use crate::emit::clike::Expr;
use crate::ir::{Builtin, Named, Scalar, Stage, TypeId};

impl Printer<'_> {
    /// Its name, after asking for what it needs.
    pub(super) fn builtin(&mut self, builtin: Builtin) -> String {
        if let Some(feature) = self.builtin_feature(builtin) {
            self.need(feature);
        }
        let stage = self.dialect.stage;
        let stem = match builtin {
            Builtin::VertexIndex if !self.is_vulkan() => "VertexID",
            Builtin::InstanceIndex if !self.is_vulkan() => "InstanceID",
            Builtin::DrawIndex => "DrawID",
            Builtin::PrimitiveId => "PrimitiveID",
            Builtin::InvocationId => "InvocationID",
            Builtin::PatchVertices => "PatchVerticesIn",
            Builtin::SampleId => "SampleID",
            Builtin::FragStencilRef => "FragStencilRefARB",
            Builtin::FullyCovered => "FragFullyCoveredNV",
            Builtin::FragInvocationCount => "FragInvocationCountEXT",
            Builtin::NumWorkgroups => "NumWorkGroups",
            Builtin::WorkgroupSize => "WorkGroupSize",
            Builtin::WorkgroupId => "WorkGroupID",
            Builtin::LocalInvocationId => "LocalInvocationID",
            Builtin::GlobalInvocationId => "GlobalInvocationID",
            Builtin::SubgroupLocalInvocationId => "SubgroupInvocationID",
            Builtin::SubgroupId => "SubgroupID",
            Builtin::InstanceId => "InstanceID",
            Builtin::LaunchId => "LaunchIDKHR",
            Builtin::RayGeometryIndex => "GeometryIndexKHR",
            Builtin::RayTmax if self.ray_suffix() == "NV" && matches!(stage, Stage::AnyHit | Stage::ClosestHit) => {
                "HitTKHR"
            }
            _ => builtin.name(),
        };
        match stem.strip_suffix("KHR") {
            Some(stem) => format!("gl_{stem}{}", self.ray_suffix()),
            None => format!("gl_{stem}"),
        }
    }

    fn builtin_feature(&mut self, builtin: Builtin) -> Option<Feature> {
        let stage = self.dialect.stage;
        Some(match builtin {
            Builtin::ClipDistance => features::CLIP_DISTANCE,
            Builtin::CullDistance => features::CULL_DISTANCE,
            Builtin::BaseVertex | Builtin::BaseInstance | Builtin::DrawIndex => features::DRAW_PARAMETERS,
            Builtin::DeviceIndex => features::DEVICE_GROUP,
            Builtin::ViewIndex => features::MULTIVIEW,
            Builtin::PrimitiveId => features::PRIMITIVE_ID,
            Builtin::InvocationId => features::GEOMETRY_INSTANCES,
            Builtin::Layer | Builtin::ViewportIndex if stage == Stage::Fragment => features::LAYER_INPUT,
            Builtin::Layer | Builtin::ViewportIndex if matches!(stage, Stage::Vertex | Stage::Domain) => {
                features::EARLY_LAYER
            }
            Builtin::ViewportIndex => features::VIEWPORT_INDEX,
            Builtin::SampleId | Builtin::SamplePosition | Builtin::SampleMask => features::PER_SAMPLE,
            Builtin::FragStencilRef => features::STENCIL_EXPORT,
            Builtin::HelperInvocation => features::HELPER_LANES,
            Builtin::FullyCovered => features::FULLY_COVERED,
            Builtin::BaryCoord | Builtin::BaryCoordNoPersp => features::BARYCENTRICS,
            Builtin::ShadingRate | Builtin::PrimitiveShadingRate => features::SHADING_RATE,
            Builtin::FragSize | Builtin::FragInvocationCount => features::FRAGMENT_DENSITY,
            Builtin::SubgroupSize
            | Builtin::SubgroupLocalInvocationId
            | Builtin::NumSubgroups
            | Builtin::SubgroupId => features::WAVE_BASIC,
            Builtin::RayGeometryIndex | Builtin::HitTriangleVertexPositions if self.ray_suffix() == "NV" => {
                self.error(format!("`GL_NV_ray_tracing` has no {}", builtin.name().trim_end_matches("KHR")));
                return None;
            }
            Builtin::HitTriangleVertexPositions => features::POSITION_FETCH,
            _ => return None,
        })
    }

    pub(super) fn system_value(&mut self, builtin: Builtin, ty: TypeId) -> Expr {
        use Builtin::{InstanceCustomIndex, InstanceId, PrimitiveId, RayGeometryIndex};
        let name = Expr::atom(self.builtin(builtin));
        let is_signed = matches!(builtin, InstanceCustomIndex | InstanceId | PrimitiveId | RayGeometryIndex)
            || (Builtin::VertexIndex..=Builtin::ViewportIndex).contains(&builtin);
        if is_signed && ty == TypeId::U32 { self.vector(Scalar::U32, 1, [name]) } else { name }
    }
}
