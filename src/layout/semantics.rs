//! The system values: where each may stand, and which of Vulkan's built-ins it is.

use crate::ir::Stage::{Amplification, Compute, Domain, Fragment, Geometry, Hull, Mesh, Vertex};
use crate::ir::{Builtin, Named, Scalar, Stage, TypeId, Types};
use crate::source::{Diagnostic, Span, closest};
use crate::target::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Input,
    Output,
}

/// A built-in as one varying uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SystemValue {
    pub builtin: Builtin,
    /// To be subtracted: Direct3D counts vertices and instances from the start of the draw.
    pub base: Option<Builtin>,
    /// The entry point's mode, for a depth that only moves one way.
    pub mode: Option<&'static str>,
}

struct Row {
    name: &'static str,
    /// `None` where Vulkan passes it as an ordinary varying.
    builtin: Option<Builtin>,
    inputs: &'static [Stage],
    outputs: &'static [Stage],
}

const fn row(name: &'static str, builtin: Builtin, inputs: &'static [Stage], outputs: &'static [Stage]) -> Row {
    Row { name, builtin: Some(builtin), inputs, outputs }
}

const ANY: &[Stage] = &[Vertex, Hull, Domain, Geometry, Fragment, Compute, Amplification, Mesh];
const GROUPS: &[Stage] = &[Compute, Amplification, Mesh];
const AFTER_VERTEX: &[Stage] = &[Hull, Domain, Geometry, Fragment];
const BEFORE_RASTER: &[Stage] = &[Vertex, Hull, Domain, Geometry, Mesh];

/// Of rows with one name, the first that has the stage counts.
const ROWS: &[Row] = &[
    row("SV_Position", Builtin::FragCoord, &[Fragment], &[]),
    row("SV_Position", Builtin::Position, AFTER_VERTEX, BEFORE_RASTER),
    row("SV_PointSize", Builtin::PointSize, &[Hull, Domain, Geometry], BEFORE_RASTER),
    row("SV_ClipDistance", Builtin::ClipDistance, AFTER_VERTEX, BEFORE_RASTER),
    row("SV_CullDistance", Builtin::CullDistance, AFTER_VERTEX, BEFORE_RASTER),
    Row { name: "SV_Target", builtin: None, inputs: ANY, outputs: ANY },
    row("SV_VertexID", Builtin::VertexIndex, &[Vertex], &[]),
    row("SV_InstanceID", Builtin::InstanceIndex, &[Vertex], &[]),
    Row { name: "SV_InstanceID", builtin: None, inputs: AFTER_VERTEX, outputs: BEFORE_RASTER },
    row("SV_VulkanVertexID", Builtin::VertexIndex, &[Vertex], &[]),
    row("SV_VulkanInstanceID", Builtin::InstanceIndex, &[Vertex], &[]),
    row("SV_StartVertexLocation", Builtin::BaseVertex, &[Vertex], &[]),
    row("SV_StartInstanceLocation", Builtin::BaseInstance, &[Vertex], &[]),
    row("SV_DrawIndex", Builtin::DrawIndex, &[Vertex, Amplification, Mesh], &[]),
    row("SV_DeviceIndex", Builtin::DeviceIndex, ANY, &[]),
    row("SV_ViewID", Builtin::ViewIndex, &[Vertex, Hull, Domain, Geometry, Fragment, Mesh], &[]),
    row("SV_PrimitiveID", Builtin::PrimitiveId, AFTER_VERTEX, &[Geometry, Mesh]),
    row("SV_RenderTargetArrayIndex", Builtin::Layer, &[Fragment], &[Vertex, Domain, Geometry, Mesh]),
    Row { name: "SV_RenderTargetArrayIndex", builtin: None, inputs: AFTER_VERTEX, outputs: &[Hull] },
    row("SV_ViewportArrayIndex", Builtin::ViewportIndex, &[Fragment], &[Vertex, Domain, Geometry, Mesh]),
    Row { name: "SV_ViewportArrayIndex", builtin: None, inputs: AFTER_VERTEX, outputs: &[Hull] },
    row("SV_ShadingRate", Builtin::ShadingRate, &[Fragment], &[]),
    row("SV_ShadingRate", Builtin::PrimitiveShadingRate, &[], &[Vertex, Geometry, Mesh]),
    row("SV_CullPrimitive", Builtin::CullPrimitive, &[], &[Mesh]),
    row("SV_OutputControlPointID", Builtin::InvocationId, &[Hull], &[]),
    row("SV_GSInstanceID", Builtin::InvocationId, &[Geometry], &[]),
    row("SV_TessFactor", Builtin::TessLevelOuter, &[Domain], &[Hull]),
    row("SV_InsideTessFactor", Builtin::TessLevelInner, &[Domain], &[Hull]),
    row("SV_DomainLocation", Builtin::TessCoord, &[Domain], &[]),
    row("SV_IsFrontFace", Builtin::FrontFacing, &[Fragment], &[]),
    Row { name: "SV_IsFrontFace", builtin: None, inputs: &[], outputs: &[Geometry] },
    row("SV_PointCoord", Builtin::PointCoord, &[Fragment], &[]),
    row("SV_SampleIndex", Builtin::SampleId, &[Fragment], &[]),
    row("SV_VulkanSamplePosition", Builtin::SamplePosition, &[Fragment], &[]),
    row("SV_Coverage", Builtin::SampleMask, &[Fragment], &[Fragment]),
    row("SV_InnerCoverage", Builtin::FullyCovered, &[Fragment], &[]),
    row("SV_Barycentrics", Builtin::BaryCoord, &[Fragment], &[]),
    row("SV_FragSize", Builtin::FragSize, &[Fragment], &[]),
    row("SV_FragInvocationCount", Builtin::FragInvocationCount, &[Fragment], &[]),
    row("SV_Depth", Builtin::FragDepth, &[], &[Fragment]),
    row("SV_DepthGreaterEqual", Builtin::FragDepth, &[], &[Fragment]),
    row("SV_DepthLessEqual", Builtin::FragDepth, &[], &[Fragment]),
    row("SV_StencilRef", Builtin::FragStencilRef, &[], &[Fragment]),
    row("SV_DispatchThreadID", Builtin::GlobalInvocationId, GROUPS, &[]),
    row("SV_GroupID", Builtin::WorkgroupId, GROUPS, &[]),
    row("SV_GroupThreadID", Builtin::LocalInvocationId, GROUPS, &[]),
    row("SV_GroupIndex", Builtin::LocalInvocationIndex, GROUPS, &[]),
    row("SV_WaveIndex", Builtin::SubgroupId, GROUPS, &[]),
    row("SV_WaveLaneIndex", Builtin::SubgroupLocalInvocationId, ANY, &[]),
    row("SV_WaveLaneCount", Builtin::SubgroupSize, ANY, &[]),
];

pub fn is_system(semantic: &str) -> bool {
    semantic.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("sv_"))
}

/// The stage before writes these as built-ins, which only the rasteriser reads.
pub fn is_absent(semantic: &str, stage: Stage, direction: Direction) -> bool {
    let names = ["SV_RenderTargetArrayIndex", "SV_ViewportArrayIndex"];
    direction == Direction::Input
        && matches!(stage, Hull | Geometry)
        && names.iter().any(|name| name.eq_ignore_ascii_case(semantic))
}

/// `TEXCOORD1` is `TEXCOORD` and 1.
pub fn split(semantic: &str) -> (&str, u32) {
    let name = semantic.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (name, semantic[name.len()..].parse().unwrap_or(0))
}

impl SystemValue {
    pub fn plain(builtin: Builtin) -> SystemValue {
        SystemValue { builtin, base: None, mode: None }
    }

    /// Whether any raster or compute stage has it.
    pub fn exists(name: &str) -> bool {
        ROWS.iter().any(|row| row.name.eq_ignore_ascii_case(name))
    }

    /// `None` for an ordinary varying. `name` has no index.
    pub fn find(name: &str, stage: Stage, direction: Direction, span: Span) -> Result<Option<Self>, Diagnostic> {
        if !is_system(name) {
            return Ok(None);
        }
        let mut rows = ROWS.iter().filter(|row| row.name.eq_ignore_ascii_case(name)).peekable();
        if rows.peek().is_none() {
            let hint = closest(name, ROWS.iter().map(|row| row.name)).map(|near| format!("; did you mean `{near}`?"));
            return Err(Diagnostic::error(span, format!("no system value `{name}`{}", hint.unwrap_or_default())));
        }
        let is_input = direction == Direction::Input;
        let Some(row) = rows.find(|row| if is_input { row.inputs } else { row.outputs }.contains(&stage)) else {
            let side = if is_input { "input" } else { "output" };
            return Err(Diagnostic::error(span, format!("`{name}` is not an {side} of the {} stage", stage.name())));
        };
        let (base, mode) = match row.name {
            "SV_VertexID" => (Some(Builtin::BaseVertex), None),
            "SV_InstanceID" => (Some(Builtin::BaseInstance), None),
            "SV_DepthGreaterEqual" => (None, Some("depthgreater")),
            "SV_DepthLessEqual" => (None, Some("depthless")),
            _ => (None, None),
        };
        Ok(row.builtin.map(|builtin| SystemValue { builtin, base, mode }))
    }

    /// From `[vk::builtin("PointSize")]`.
    pub fn from_vulkan_name(name: &str, span: Span) -> Result<SystemValue, Diagnostic> {
        let builtin = Builtin::from_name(name).filter(|&builtin| {
            builtin == Builtin::HelperInvocation || ROWS.iter().any(|row| row.builtin == Some(builtin))
        });
        let unknown = || Diagnostic::error(span, format!("the built-in `{name}` is not supported"));
        builtin.map(SystemValue::plain).ok_or_else(unknown)
    }

    /// Whether a raster or compute stage has a built-in. `[vk::builtin]` can name one that it has not.
    pub fn is_in_stage(builtin: Builtin, stage: Stage, direction: Direction) -> bool {
        let mut rows = ROWS.iter().filter(|row| row.builtin == Some(builtin)).peekable();
        match (builtin, direction) {
            (Builtin::HelperInvocation, _) => (stage, direction) == (Fragment, Direction::Input),
            _ if rows.peek().is_none() => true,
            (_, Direction::Input) => rows.any(|row| row.inputs.contains(&stage)),
            (_, Direction::Output) => rows.any(|row| row.outputs.contains(&stage)),
        }
    }

    /// Its scalar in GLSL, and how many it has at most.
    pub fn components(self) -> (Scalar, u32) {
        use Builtin::{
            BaryCoord, BaryCoordNoPersp, ClipDistance, CullDistance, CullPrimitive, FragCoord, FragDepth, FragSize,
            FrontFacing, FullyCovered, GlobalInvocationId, HelperInvocation, LocalInvocationId, LocalInvocationIndex,
            PointCoord, PointSize, Position, PrimitiveLineIndices, PrimitivePointIndices, PrimitiveTriangleIndices,
            SamplePosition, SubgroupId, SubgroupLocalInvocationId, SubgroupSize, TessCoord, TessLevelInner,
            TessLevelOuter, WorkgroupId,
        };
        match self.builtin {
            ClipDistance | CullDistance => (Scalar::F32, 8),
            Position | FragCoord | TessLevelOuter => (Scalar::F32, 4),
            TessCoord | BaryCoord | BaryCoordNoPersp => (Scalar::F32, 3),
            PointCoord | SamplePosition | TessLevelInner => (Scalar::F32, 2),
            PointSize | FragDepth => (Scalar::F32, 1),
            FrontFacing | FullyCovered | CullPrimitive | HelperInvocation => (Scalar::Bool, 1),
            GlobalInvocationId | WorkgroupId | LocalInvocationId | PrimitiveTriangleIndices => (Scalar::U32, 3),
            PrimitiveLineIndices => (Scalar::U32, 2),
            LocalInvocationIndex | SubgroupId | SubgroupLocalInvocationId | SubgroupSize => (Scalar::U32, 1),
            PrimitivePointIndices => (Scalar::U32, 1),
            FragSize => (Scalar::I32, 2),
            _ => (Scalar::I32, 1),
        }
    }

    /// Whether several varyings fill one array of it, in the order of their semantics' indices.
    pub fn is_shared(self) -> bool {
        matches!(self.builtin, Builtin::ClipDistance | Builtin::CullDistance)
    }

    pub fn is_per_patch(self) -> bool {
        matches!(self.builtin, Builtin::TessLevelOuter | Builtin::TessLevelInner)
    }

    pub fn is_array(self, target: &Target) -> bool {
        self.is_shared()
            || self.is_per_patch()
            || self.builtin == Builtin::SampleMask && !target.language.has_varyings_in_signatures()
    }

    /// Whether an array of input vertices has one for each.
    pub fn is_per_vertex(self) -> bool {
        self.is_shared() || matches!(self.builtin, Builtin::Position | Builtin::PointSize)
    }

    /// Its type in GLSL, where the varyings that share it have `shared_count` components.
    pub fn ty(self, types: &mut Types, shared_count: u32, target: &Target) -> TypeId {
        let (scalar, count) = self.components();
        if self.is_array(target) {
            types.array(TypeId::scalar(scalar), if self.is_shared() { shared_count } else { count })
        } else if scalar == Scalar::I32 && target.language.has_varyings_in_signatures() {
            types.vector(Scalar::U32, count as u8)
        } else {
            types.vector(scalar, count as u8)
        }
    }
}

/// A name comes once for each of its rows.
pub fn system_value_names() -> impl Iterator<Item = &'static str> {
    ROWS.iter().map(|row| row.name)
}
