//! The numbers that the header gives to the cases of its enums.

use argotc::Stage;
use argotc::reflect::declared::Shape;
use argotc::reflect::{Access, BlockKind, BufferKind, Category, RangeKind, ScalarType, TextureShape};

/// The size of an array without a length.
pub const UNBOUNDED: usize = usize::MAX;
/// A size that is not settled yet.
pub const UNKNOWN: usize = usize::MAX - 1;

/// From 1, with the names that `-stage` takes.
pub const STAGES: [(Stage, &str); 14] = [
    (Stage::Vertex, "vertex"),
    (Stage::Hull, "hull"),
    (Stage::Domain, "domain"),
    (Stage::Geometry, "geometry"),
    (Stage::Fragment, "fragment"),
    (Stage::Compute, "compute"),
    (Stage::RayGeneration, "raygeneration"),
    (Stage::Intersection, "intersection"),
    (Stage::AnyHit, "anyhit"),
    (Stage::ClosestHit, "closesthit"),
    (Stage::Miss, "miss"),
    (Stage::Callable, "callable"),
    (Stage::Mesh, "mesh"),
    (Stage::Amplification, "amplification"),
];

pub fn stage(number: u32) -> Option<Stage> {
    Some(STAGES.get(number.checked_sub(1)? as usize)?.0)
}

pub fn of_stage(stage: Stage) -> u32 {
    STAGES.iter().position(|it| it.0 == stage).map_or(0, |index| index as u32 + 1)
}

pub const MIXED_CATEGORY: u32 = 1;

const CATEGORIES: [(Category, u32); 16] = [
    (Category::ConstantBuffer, 2),
    (Category::ShaderResource, 3),
    (Category::UnorderedAccess, 4),
    (Category::VaryingInput, 5),
    (Category::VaryingOutput, 6),
    (Category::Sampler, 7),
    (Category::Bytes, 8),
    (Category::Descriptor, 9),
    (Category::Specialization, 10),
    (Category::PushConstant, 11),
    (Category::RayPayload, 14),
    (Category::HitAttributes, 15),
    (Category::CallablePayload, 16),
    (Category::ShaderRecord, 17),
    (Category::Space, 20),
    (Category::InputAttachment, 21),
];

pub fn category(number: u32) -> Option<Category> {
    CATEGORIES.iter().find(|it| it.1 == number).map(|it| it.0)
}

pub fn of_category(category: Category) -> u32 {
    CATEGORIES.iter().find(|it| it.0 == category).map_or(0, |it| it.1)
}

pub fn of_scalar(scalar: ScalarType) -> u32 {
    use ScalarType::{Bool, F16, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
    let order = [Bool, I32, U32, I64, U64, F16, F32, F64, I8, U8, I16, U16];
    order.iter().position(|&it| it == scalar).map_or(0, |index| index as u32 + 2)
}

pub const STRUCT_KIND: u32 = 1;
pub const RESOURCE_KIND: u32 = 7;

pub fn of_block(kind: BlockKind) -> u32 {
    match kind {
        BlockKind::Texture => 9,
        BlockKind::Parameters => 11,
        _ => 6,
    }
}

/// `SlangTypeKind`
pub fn of_shape(shape: Shape) -> u32 {
    match shape {
        Shape::Struct | Shape::String | Shape::Patch { .. } => STRUCT_KIND,
        Shape::Array { .. } => 2,
        Shape::Matrix { .. } => 3,
        Shape::Vector { .. } => 4,
        Shape::Scalar(_) | Shape::Void => 5,
        Shape::Block { kind, .. } => of_block(kind),
        Shape::Buffer { .. } | Shape::Texture { .. } | Shape::AccelerationStructure => RESOURCE_KIND,
        Shape::Sampler => 8,
        Shape::Parameter => 12,
        Shape::Interface => 13,
        Shape::Stream { .. } => 14,
        Shape::MeshOutput { .. } => 15,
        Shape::Pointer { .. } => 18,
        Shape::Enum { .. } => 20,
        _ => 0,
    }
}

pub fn resource_shape(shape: Shape) -> Option<u32> {
    Some(match shape {
        Shape::Buffer { kind: BufferKind::ByteAddress, .. } => 7,
        Shape::Buffer { .. } => 6,
        Shape::AccelerationStructure => 9,
        Shape::Texture { shape, is_array, is_multisampled, is_combined, is_shadow, .. } => {
            use TextureShape::{Buffer, Cube, D1, D2, D3};
            let base = [D1, D2, D3, Cube, Buffer].iter().position(|&it| it == shape).map_or(10, |it| it as u32 + 1);
            let flags = [(is_shadow, 0x20), (is_array, 0x40), (is_multisampled, 0x80), (is_combined, 0x100)];
            flags.iter().filter(|it| it.0).fold(base, |all, it| all | it.1)
        }
        _ => return None,
    })
}

pub fn resource_access(shape: Shape) -> Option<u32> {
    Some(match shape {
        Shape::Buffer { kind: BufferKind::Append, .. } => 4,
        Shape::Buffer { kind: BufferKind::Consume, .. } => 5,
        Shape::Buffer { access, .. } | Shape::Texture { access, .. } => match access {
            Access::ReadWrite => 2,
            Access::RasterOrdered => 3,
            Access::Write => 6,
            _ => 1,
        },
        Shape::AccelerationStructure => 1,
        _ => return None,
    })
}

/// `SlangBindingType`
pub fn of_range(kind: RangeKind) -> u32 {
    let writable = |is_writable: bool| u32::from(is_writable) << 8;
    match kind {
        RangeKind::Sampler => 1,
        RangeKind::Texture(is_writable) => 2 | writable(is_writable),
        RangeKind::ConstantBuffer => 3,
        RangeKind::ParameterBlock => 4,
        RangeKind::TypedBuffer(is_writable) => 5 | writable(is_writable),
        RangeKind::RawBuffer(is_writable) => 6 | writable(is_writable),
        RangeKind::CombinedSampler => 7,
        RangeKind::InputAttachment => 8,
        RangeKind::AccelerationStructure => 10,
        RangeKind::VaryingInput => 11,
        RangeKind::VaryingOutput => 12,
        RangeKind::Interface => 13,
        RangeKind::PushConstants => 14,
        _ => 0,
    }
}

/// By GLSL's name for it.
pub fn of_image_format(name: &str) -> u32 {
    const ORDER: &str = "rgba32f rgba16f rg32f rg16f r11f_g11f_b10f r32f r16f rgba16 rgb10_a2 rgba8 rg16 rg8 r16 r8 \
        rgba16_snorm rgba8_snorm rg16_snorm rg8_snorm r16_snorm r8_snorm rgba32i rgba16i rgba8i rg32i rg16i rg8i r32i \
        r16i r8i rgba32ui rgba16ui rgb10_a2ui rgba8ui rg32ui rg16ui rg8ui r32ui r16ui r8ui r64ui r64i bgra8";
    ORDER.split(' ').position(|it| it == name).map_or(0, |index| index as u32 + 1)
}

/// For each `SlangModifierID`, the modifiers and attributes that count as it.
pub const MODIFIERS: [&[&str]; 11] = [
    &["shared"],
    &["no_diff"],
    &["static"],
    &["const"],
    &["export"],
    &["extern"],
    &["Differentiable", "BackwardDifferentiable", "ForwardDifferentiable"],
    &["mutating"],
    &["in"],
    &["out", "inout"],
    &["inout"],
];

/// For each `SlangCompileTarget`, its name for `-target`.
pub const TARGETS: [&str; 37] = [
    "unknown",
    "none",
    "glsl",
    "glsl",
    "glsl",
    "hlsl",
    "spirv",
    "spirv-asm",
    "dxbc",
    "dxbc-asm",
    "dxil",
    "dxil-asm",
    "c",
    "cpp",
    "executable",
    "shader-sharedlib",
    "callable",
    "cuda",
    "ptx",
    "cuobj",
    "object-code",
    "host-cpp",
    "host-callable",
    "torch",
    "metal",
    "metallib",
    "metallib-asm",
    "sharedlib",
    "wgsl",
    "wgsl-spirv-asm",
    "wgsl-spirv",
    "slangvm",
    "hpp",
    "cuh",
    "host-object-code",
    "llvm-host-ir",
    "llvm-shader-ir",
];
