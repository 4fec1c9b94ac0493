//! What each feature costs: a version or an extension on Vulkan, and on OpenGL a profile that has it.

use std::collections::BTreeSet;

use super::Printer;
use crate::ir::Stage;
use crate::target::GlslProfile;

const NEVER: u16 = u16::MAX;
const VULKAN_BASE: u16 = 450;

#[derive(Clone, Copy)]
pub struct Feature {
    /// As an error names it.
    what: &'static str,
    /// The first versions that have it without an extension.
    opengl: u16,
    gles: u16,
    vulkan: u16,
    /// What Vulkan needs beside its version.
    extension: Option<&'static str>,
}

const fn core(what: &'static str, opengl: u16, gles: u16) -> Feature {
    Feature { what, opengl, gles, vulkan: VULKAN_BASE, extension: None }
}

const fn extension(what: &'static str, name: &'static str) -> Feature {
    Feature { extension: Some(name), ..core(what, NEVER, NEVER) }
}

const fn in_460(feature: Feature) -> Feature {
    Feature { vulkan: 460, ..feature }
}

pub const COMPUTE: Feature = core("a compute shader", 430, 310);
pub const GEOMETRY: Feature = core("a geometry shader", 150, 320);
pub const GEOMETRY_INSTANCES: Feature = core("an instanced geometry shader", 400, 320);
pub const TESSELLATION: Feature = core("tessellation", 400, 320);
pub const MESH: Feature = extension("a mesh or amplification shader", "GL_EXT_mesh_shader");
pub const RAY_TRACING: Feature = in_460(extension("ray tracing", "GL_EXT_ray_tracing"));
pub const RAY_TRACING_NV: Feature = in_460(extension("ray tracing", "GL_NV_ray_tracing"));
pub const RAY_QUERY: Feature = in_460(extension("a ray query", "GL_EXT_ray_query"));
pub const POSITION_FETCH: Feature = extension("fetching hit positions", "GL_EXT_ray_tracing_position_fetch");

pub const DOUBLE: Feature = core("`double`", 400, NEVER);
pub const HALF: Feature = extension("`half`", "GL_EXT_shader_explicit_arithmetic_types_float16");
pub const INT8: Feature = extension("an 8-bit integer", "GL_EXT_shader_explicit_arithmetic_types_int8");
pub const INT16: Feature = extension("a 16-bit integer", "GL_EXT_shader_explicit_arithmetic_types_int16");
pub const INT64: Feature = extension("a 64-bit integer", "GL_EXT_shader_explicit_arithmetic_types_int64");
pub const NESTED_ARRAYS: Feature = core("an array of arrays", 430, 310);
pub const POINTERS: Feature = extension("a pointer", "GL_EXT_buffer_reference");
pub const PRECISE: Feature = core("`precise`", 400, 320);

pub const BIT_FUNCTIONS: Feature = core("counting, finding or reversing bits", 400, 310);
pub const FMA: Feature = core("`fma`", 400, 320);
pub const INTEGER_MIX: Feature = core("`select` on integers", 450, 310);
pub const PACK_16: Feature = core("packing into 16 bits", 420, 300);
pub const PACK_8: Feature = core("packing into 8 bits", 400, 310);
pub const DERIVATIVE_CONTROL: Feature = core("a coarse or fine derivative", 450, NEVER);
pub const COMPUTE_DERIVATIVES: Feature =
    extension("a derivative outside a fragment shader", "GL_NV_compute_shader_derivatives");
pub const MESH_DERIVATIVES: Feature =
    extension("a derivative outside a fragment shader", "GL_KHR_compute_shader_derivatives");
pub const HINTS: Feature = extension("a loop or branch hint", "GL_EXT_control_flow_attributes");
pub const PRINTF: Feature = extension("`printf`", "GL_EXT_debug_printf");
pub const SPIRV_INSTRUCTIONS: Feature = extension("`[[vk::spirv_instruction]]`", "GL_EXT_spirv_intrinsics");
pub const NAMED_LINES: Feature =
    extension("a file name in `#line` (use `-line-directive-mode glsl`)", "GL_GOOGLE_cpp_style_line_directive");

pub const BINDINGS: Feature = core("a binding", 420, 310);
pub const STORAGE_BUFFERS: Feature = core("a structured or byte-address buffer", 430, 310);
pub const EXPLICIT_OFFSETS: Feature = core("a field with an offset of its own", 440, NEVER);
pub const SCALAR_LAYOUT: Feature = extension("this buffer layout", "GL_EXT_scalar_block_layout");
pub const NON_UNIFORM: Feature = extension("an unbounded or non-uniform resource array", "GL_EXT_nonuniform_qualifier");
pub const INDEXED_RESOURCES: Feature = core("a variable index into an array of resources", 400, 320);
pub const BARRIERS: Feature = core("a barrier", 420, 310);
pub const FLOAT_ATOMICS: Feature = extension("an atomic operation on a float", "GL_EXT_shader_atomic_float");
pub const MORE_FLOAT_ATOMICS: Feature = extension("an atomic operation on a float", "GL_EXT_shader_atomic_float2");
pub const INT64_ATOMICS: Feature = extension("a 64-bit atomic operation", "GL_EXT_shader_atomic_int64");
pub const MEMORY_SCOPES: Feature = extension("an atomic load of a float", "GL_KHR_memory_scope_semantics");

pub const TEXTURE_1D: Feature = core("a one-dimensional texture", 110, NEVER);
pub const TEXTURE_BUFFER: Feature = core("a typed buffer", 140, 320);
pub const CUBE_ARRAY: Feature = core("an array of cube maps", 400, 320);
pub const MULTISAMPLED: Feature = core("a multisampled texture", 150, 310);
pub const MULTISAMPLED_ARRAY: Feature = core("a multisampled array or writable texture", 150, 320);
pub const SUBPASS: Feature = core("a subpass input", NEVER, NEVER);
pub const IMAGES: Feature = core("a writable texture", 420, 310);
pub const IMAGE_ATOMICS: Feature = core("an atomic operation on a texture", 420, 320);
pub const IMAGE_INT64: Feature = extension("a texture of 64-bit integers", "GL_EXT_shader_image_int64");
pub const FORMATLESS_LOAD: Feature =
    extension("reading a texture without a format", "GL_EXT_shader_image_load_formatted");
pub const SAMPLERLESS: Feature = extension("a texture without a sampler", "GL_EXT_samplerless_texture_functions");
pub const GATHER: Feature = core("`Gather`", 400, 310);
pub const GATHER_OFFSETS: Feature = core("`Gather` with four offsets", 400, 320);
pub const QUERY_LOD: Feature = core("`CalculateLevelOfDetail`", 400, NEVER);
pub const QUERY_LEVELS: Feature = core("asking a texture for its mip levels or samples", 450, NEVER);
pub const SHADOW_LOD: Feature = extension("comparing at a mip level of this texture", "GL_EXT_texture_shadow_lod");
pub const SPARSE: Feature = extension("a residency status", "GL_ARB_sparse_texture2");
pub const LOD_CLAMP: Feature = extension("a clamp on the mip level", "GL_ARB_sparse_texture_clamp");

pub const WAVE_BASIC: Feature = extension("a wave operation", "GL_KHR_shader_subgroup_basic");
pub const WAVE_VOTE: Feature = extension("a wave operation", "GL_KHR_shader_subgroup_vote");
pub const WAVE_BALLOT: Feature = extension("a wave operation", "GL_KHR_shader_subgroup_ballot");
pub const WAVE_SHUFFLE: Feature = extension("a wave operation", "GL_KHR_shader_subgroup_shuffle");
pub const WAVE_ARITHMETIC: Feature = extension("a wave operation", "GL_KHR_shader_subgroup_arithmetic");
pub const WAVE_QUAD: Feature = extension("a wave operation", "GL_KHR_shader_subgroup_quad");
pub const WAVE_INT8: Feature = extension("a wave operation", "GL_EXT_shader_subgroup_extended_types_int8");
pub const WAVE_INT16: Feature = extension("a wave operation", "GL_EXT_shader_subgroup_extended_types_int16");
pub const WAVE_INT64: Feature = extension("a wave operation", "GL_EXT_shader_subgroup_extended_types_int64");
pub const WAVE_HALF: Feature = extension("a wave operation", "GL_EXT_shader_subgroup_extended_types_float16");
pub const RECONVERGENCE: Feature = extension("maximal reconvergence", "GL_EXT_maximal_reconvergence");
pub const QUAD_CONTROL: Feature = extension("control over quads", "GL_EXT_shader_quad_control");

pub const VARYING_LOCATIONS: Feature = core("a location between stages", 410, 310);
pub const INPUT_ARRAYS: Feature = core("an array as a vertex input", 150, NEVER);
pub const NO_PERSPECTIVE: Feature = core("`noperspective`", 130, NEVER);
pub const PER_SAMPLE: Feature = core("shading per sample", 400, 320);
pub const DUAL_SOURCE: Feature = core("dual-source blending", 330, NEVER);
pub const EARLY_TESTS: Feature = core("`[earlydepthstencil]`", 420, 310);
pub const CONSERVATIVE_DEPTH: Feature = core("conservative depth", 420, NEVER);
pub const POST_DEPTH_COVERAGE: Feature = extension("post-depth coverage", "GL_ARB_post_depth_coverage");
pub const CLIP_DISTANCE: Feature = core("`SV_ClipDistance`", 130, NEVER);
pub const CULL_DISTANCE: Feature = core("`SV_CullDistance`", 450, NEVER);
pub const PRIMITIVE_ID: Feature = core("`SV_PrimitiveID`", 150, 320);
pub const LAYER_INPUT: Feature = core("reading the layer or viewport", 430, NEVER);
pub const VIEWPORT_INDEX: Feature = core("`SV_ViewportArrayIndex`", 410, NEVER);
pub const EARLY_LAYER: Feature =
    extension("choosing the layer or viewport before a geometry shader", "GL_ARB_shader_viewport_layer_array");
pub const DRAW_PARAMETERS: Feature = in_460(core("a draw's base vertex, base instance or index", 460, NEVER));
pub const DEVICE_GROUP: Feature = extension("`SV_DeviceIndex`", "GL_EXT_device_group");
pub const MULTIVIEW: Feature = extension("`SV_ViewID`", "GL_EXT_multiview");
pub const STENCIL_EXPORT: Feature = extension("`SV_StencilRef`", "GL_ARB_shader_stencil_export");
pub const HELPER_LANES: Feature = core("`IsHelperLane`", 450, 310);
pub const DEMOTE: Feature = extension("demotion to a helper lane", "GL_EXT_demote_to_helper_invocation");
pub const FULLY_COVERED: Feature = extension("`SV_InnerCoverage`", "GL_NV_conservative_raster_underestimation");
pub const BARYCENTRICS: Feature = extension("barycentrics", "GL_EXT_fragment_shader_barycentric");
pub const SHADING_RATE: Feature = extension("`SV_ShadingRate`", "GL_EXT_fragment_shading_rate");
pub const FRAGMENT_DENSITY: Feature = extension("fragment density", "GL_EXT_fragment_invocation_density");
pub const INTERLOCK: Feature = extension("fragment interlock", "GL_ARB_fragment_shader_interlock");

#[derive(Default)]
pub struct Needs {
    version: u16,
    pub extensions: BTreeSet<String>,
}

impl Printer<'_> {
    pub(super) fn is_vulkan(&self) -> bool {
        self.target.glsl_profile == GlslProfile::Vulkan
    }

    pub(super) fn is_gles(&self) -> bool {
        matches!(self.target.glsl_profile, GlslProfile::Gles300 | GlslProfile::Gles310)
    }

    fn version_number(&self) -> u16 {
        match self.target.glsl_profile {
            GlslProfile::Vulkan => self.dialect.needs.version.max(VULKAN_BASE),
            GlslProfile::OpenGl330 => 330,
            GlslProfile::OpenGl450 => 450,
            GlslProfile::Gles300 => 300,
            GlslProfile::Gles310 => 310,
        }
    }

    /// What follows `#version`.
    pub(super) fn version(&self) -> String {
        let suffix = if self.is_gles() {
            " es"
        } else if self.is_vulkan() {
            ""
        } else {
            " core"
        };
        format!("{}{suffix}", self.version_number())
    }

    pub(super) fn has(&self, feature: Feature) -> bool {
        self.is_vulkan() || self.version_number() >= if self.is_gles() { feature.gles } else { feature.opengl }
    }

    /// Asks for a feature in the output's header, or reports that the profile lacks it.
    pub(super) fn need(&mut self, feature: Feature) {
        if !self.has(feature) {
            let family = if self.is_gles() { "gles" } else { "opengl" };
            return self.error(format!(
                "{} is not available in the profile {family}_{}",
                feature.what,
                self.version_number()
            ));
        }
        let needs = &mut self.dialect.needs;
        needs.version = needs.version.max(feature.vulkan);
        if let Some(name) = feature.extension.filter(|&name| !needs.extensions.contains(name)) {
            needs.extensions.insert(name.to_owned());
        }
    }

    pub(super) fn need_stage(&mut self) {
        self.need(match self.dialect.stage {
            Stage::Vertex | Stage::Fragment => return,
            Stage::Compute => COMPUTE,
            Stage::Geometry => GEOMETRY,
            Stage::Hull | Stage::Domain => TESSELLATION,
            Stage::Mesh | Stage::Amplification => MESH,
            _ if self.target.uses_nv_ray_tracing() => RAY_TRACING_NV,
            _ => RAY_TRACING,
        });
    }

    /// What ends the names of ray tracing.
    pub(super) fn ray_suffix(&self) -> &'static str {
        if self.target.uses_nv_ray_tracing() && self.dialect.stage.is_ray_tracing() { "NV" } else { "EXT" }
    }
}
