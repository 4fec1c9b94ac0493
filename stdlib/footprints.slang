// NVIDIA's texture footprints on Vulkan: which texels a filtered read would touch, at the coarser or the finer level.

// In the order of SPIR-V's result.
/// The texels that a filtered read would touch.
struct TextureFootprint<let N : int>
{
    /// The type of the anchor.
    typealias Anchor = vector<uint, N>;
    /// The type of the offset.
    typealias Offset = vector<uint, N>;
    /// The type of the mask.
    typealias Mask = uint2;
    /// The type of the level.
    typealias LOD = uint;
    /// The type of the granularity.
    typealias Granularity = uint;

    /// Whether the read touches only one level.
    bool isSingleLevel;
    /// The tile of texel groups that the mask is placed by.
    Anchor anchor;
    /// How far the mask's tile is shifted from the anchor.
    Offset offset;
    /// A bit for each group of texels that is touched.
    Mask mask;
    /// The level that the footprint is of.
    LOD lod;
    /// How large a group of texels is, where it is not as was asked.
    Granularity granularity;
}

/// The texels that a filtered read would touch.
typealias TextureFootprint2D = TextureFootprint<2>;
/// The texels that a filtered read would touch.
typealias TextureFootprint3D = TextureFootprint<3>;

[__requires(spirv, "ImageFootprintNV")] [__requires(glsl, "GL_NV_shader_texture_footprint")]
__target_intrinsic(spirv, "OpImageSampleFootprintNV sampled_image $2 $3 $4")
__target_intrinsic(glsl, "$TR(textureFootprintNV($C0($0, $1), $2, int($3), $4, $F0), $P0)")
TextureFootprint<N> __footprint<X, let N : int>(X texture, SamplerState s, vector<float, N> at,
    uint granularity, bool isCoarse);

[__requires(spirv, "ImageFootprintNV")] [__requires(glsl, "GL_NV_shader_texture_footprint")]
__target_intrinsic(spirv, "OpImageSampleFootprintNV sampled_image $2 $3 $4 1 $5")
__target_intrinsic(glsl, "$TR(textureFootprintNV($C0($0, $1), $2, int($3), $4, $F0, $5), $P0)")
TextureFootprint<N> __footprintBias<X, let N : int>(X texture, SamplerState s, vector<float, N> at,
    uint granularity, bool isCoarse, float bias);

[__requires(spirv, "ImageFootprintNV")] [__requires(glsl, "GL_NV_shader_texture_footprint")]
[__requires(spirv, "MinLod")] [__requires(glsl, "GL_ARB_sparse_texture_clamp")]
__target_intrinsic(spirv, "OpImageSampleFootprintNV sampled_image $2 $3 $4 128 $5")
__target_intrinsic(glsl, "$TR(textureFootprintClampNV($C0($0, $1), $2, $5, int($3), $4, $F0), $P0)")
TextureFootprint<N> __footprintClamp<X, let N : int>(X texture, SamplerState s, vector<float, N> at,
    uint granularity, bool isCoarse, float lowest);

[__requires(spirv, "ImageFootprintNV")] [__requires(glsl, "GL_NV_shader_texture_footprint")]
[__requires(spirv, "MinLod")] [__requires(glsl, "GL_ARB_sparse_texture_clamp")]
__target_intrinsic(spirv, "OpImageSampleFootprintNV sampled_image $2 $3 $4 129 $5 $6")
__target_intrinsic(glsl, "$TR(textureFootprintClampNV($C0($0, $1), $2, $6, int($3), $4, $F0, $5), $P0)")
TextureFootprint<N> __footprintBiasClamp<X, let N : int>(X texture, SamplerState s, vector<float, N> at,
    uint granularity, bool isCoarse, float bias, float lowest);

[__requires(spirv, "ImageFootprintNV")] [__requires(glsl, "GL_NV_shader_texture_footprint")]
__target_intrinsic(spirv, "OpImageSampleFootprintNV sampled_image $2 $3 $4 2 $5")
__target_intrinsic(glsl, "$TR(textureFootprintLodNV($C0($0, $1), $2, $5, int($3), $4, $F0), $P0)")
TextureFootprint<N> __footprintLevel<X, let N : int>(X texture, SamplerState s, vector<float, N> at,
    uint granularity, bool isCoarse, float level);

[__requires(spirv, "ImageFootprintNV")] [__requires(glsl, "GL_NV_shader_texture_footprint")]
__target_intrinsic(spirv, "OpImageSampleFootprintNV sampled_image $2 $3 $4 4 $5 $6")
__target_intrinsic(glsl, "$TR(textureFootprintGradNV($C0($0, $1), $2, $5, $6, int($3), $4, $F0), $P0)")
TextureFootprint<N> __footprintGrad<X, let N : int>(X texture, SamplerState s, vector<float, N> at,
    uint granularity, bool isCoarse, float2 dx, float2 dy);

[__requires(spirv, "ImageFootprintNV")] [__requires(glsl, "GL_NV_shader_texture_footprint")]
[__requires(spirv, "MinLod")] [__requires(glsl, "GL_ARB_sparse_texture_clamp")]
__target_intrinsic(spirv, "OpImageSampleFootprintNV sampled_image $2 $3 $4 132 $5 $6 $7")
__target_intrinsic(glsl, "$TR(textureFootprintGradClampNV($C0($0, $1), $2, $5, $6, $7, int($3), $4, $F0), $P0)")
TextureFootprint<N> __footprintGradClamp<X, let N : int>(X texture, SamplerState s, vector<float, N> at,
    uint granularity, bool isCoarse, float2 dx, float2 dy, float lowest);

extension<T : __Values> __Texture<T, 2, 2, 0, 0, 0, 0, 0>
{
    /// The texels that a filtered read would touch, in the coarser of its two levels.
    [__stages(fragment)] [ForceInline] TextureFootprint2D queryFootprintCoarse(
        uint granularity, SamplerState s, float2 at)
    { return __footprint(this, s, at, granularity, true); }

    /// The texels that a filtered read would touch, in the coarser of its two levels.
    [__stages(fragment)] [ForceInline] TextureFootprint2D queryFootprintCoarseBias(
        uint granularity, SamplerState s, float2 at, float bias)
    { return __footprintBias(this, s, at, granularity, true, bias); }

    /// The texels that a filtered read would touch, in the coarser of its two levels.
    [__stages(fragment)] [ForceInline] TextureFootprint2D queryFootprintCoarseClamp(
        uint granularity, SamplerState s, float2 at, float lowest)
    { return __footprintClamp(this, s, at, granularity, true, lowest); }

    /// The texels that a filtered read would touch, in the coarser of its two levels.
    [__stages(fragment)] [ForceInline] TextureFootprint2D queryFootprintCoarseBiasClamp(
        uint granularity, SamplerState s, float2 at, float bias, float lowest)
    { return __footprintBiasClamp(this, s, at, granularity, true, bias, lowest); }

    /// The texels that a filtered read would touch, in the coarser of its two levels.
    [ForceInline] TextureFootprint2D queryFootprintCoarseLevel(
        uint granularity, SamplerState s, float2 at, float level)
    { return __footprintLevel(this, s, at, granularity, true, level); }

    /// The texels that a filtered read would touch, in the coarser of its two levels.
    [ForceInline] TextureFootprint2D queryFootprintCoarseGrad(
        uint granularity, SamplerState s, float2 at, float2 dx, float2 dy)
    { return __footprintGrad(this, s, at, granularity, true, dx, dy); }

    /// The texels that a filtered read would touch, in the coarser of its two levels.
    [ForceInline] TextureFootprint2D queryFootprintCoarseGradClamp(
        uint granularity, SamplerState s, float2 at, float2 dx, float2 dy, float lowest)
    { return __footprintGradClamp(this, s, at, granularity, true, dx, dy, lowest); }

    /// The texels that a filtered read would touch, in the finer of its two levels.
    [__stages(fragment)] [ForceInline] TextureFootprint2D queryFootprintFine(
        uint granularity, SamplerState s, float2 at)
    { return __footprint(this, s, at, granularity, false); }

    /// The texels that a filtered read would touch, in the finer of its two levels.
    [__stages(fragment)] [ForceInline] TextureFootprint2D queryFootprintFineBias(
        uint granularity, SamplerState s, float2 at, float bias)
    { return __footprintBias(this, s, at, granularity, false, bias); }

    /// The texels that a filtered read would touch, in the finer of its two levels.
    [__stages(fragment)] [ForceInline] TextureFootprint2D queryFootprintFineClamp(
        uint granularity, SamplerState s, float2 at, float lowest)
    { return __footprintClamp(this, s, at, granularity, false, lowest); }

    /// The texels that a filtered read would touch, in the finer of its two levels.
    [__stages(fragment)] [ForceInline] TextureFootprint2D queryFootprintFineBiasClamp(
        uint granularity, SamplerState s, float2 at, float bias, float lowest)
    { return __footprintBiasClamp(this, s, at, granularity, false, bias, lowest); }

    /// The texels that a filtered read would touch, in the finer of its two levels.
    [ForceInline] TextureFootprint2D queryFootprintFineLevel(
        uint granularity, SamplerState s, float2 at, float level)
    { return __footprintLevel(this, s, at, granularity, false, level); }

    /// The texels that a filtered read would touch, in the finer of its two levels.
    [ForceInline] TextureFootprint2D queryFootprintFineGrad(
        uint granularity, SamplerState s, float2 at, float2 dx, float2 dy)
    { return __footprintGrad(this, s, at, granularity, false, dx, dy); }

    /// The texels that a filtered read would touch, in the finer of its two levels.
    [ForceInline] TextureFootprint2D queryFootprintFineGradClamp(
        uint granularity, SamplerState s, float2 at, float2 dx, float2 dy, float lowest)
    { return __footprintGradClamp(this, s, at, granularity, false, dx, dy, lowest); }
}

extension<T : __Values> __Texture<T, 3, 3, 0, 0, 0, 0, 0>
{
    [__stages(fragment)] [ForceInline] TextureFootprint3D queryFootprintCoarse(
        uint granularity, SamplerState s, float3 at)
    { return __footprint(this, s, at, granularity, true); }

    [__stages(fragment)] [ForceInline] TextureFootprint3D queryFootprintCoarseBias(
        uint granularity, SamplerState s, float3 at, float bias)
    { return __footprintBias(this, s, at, granularity, true, bias); }

    [__stages(fragment)] [ForceInline] TextureFootprint3D queryFootprintCoarseClamp(
        uint granularity, SamplerState s, float3 at, float lowest)
    { return __footprintClamp(this, s, at, granularity, true, lowest); }

    [__stages(fragment)] [ForceInline] TextureFootprint3D queryFootprintCoarseBiasClamp(
        uint granularity, SamplerState s, float3 at, float bias, float lowest)
    { return __footprintBiasClamp(this, s, at, granularity, true, bias, lowest); }

    [ForceInline] TextureFootprint3D queryFootprintCoarseLevel(
        uint granularity, SamplerState s, float3 at, float level)
    { return __footprintLevel(this, s, at, granularity, true, level); }

    [__stages(fragment)] [ForceInline] TextureFootprint3D queryFootprintFine(
        uint granularity, SamplerState s, float3 at)
    { return __footprint(this, s, at, granularity, false); }

    [__stages(fragment)] [ForceInline] TextureFootprint3D queryFootprintFineBias(
        uint granularity, SamplerState s, float3 at, float bias)
    { return __footprintBias(this, s, at, granularity, false, bias); }

    [__stages(fragment)] [ForceInline] TextureFootprint3D queryFootprintFineClamp(
        uint granularity, SamplerState s, float3 at, float lowest)
    { return __footprintClamp(this, s, at, granularity, false, lowest); }

    [__stages(fragment)] [ForceInline] TextureFootprint3D queryFootprintFineBiasClamp(
        uint granularity, SamplerState s, float3 at, float bias, float lowest)
    { return __footprintBiasClamp(this, s, at, granularity, false, bias, lowest); }

    [ForceInline] TextureFootprint3D queryFootprintFineLevel(
        uint granularity, SamplerState s, float3 at, float level)
    { return __footprintLevel(this, s, at, granularity, false, level); }
}
