// GLSL's opaque types. The checker knows its vectors and matrices. A name in this folder is seen only by a module that
// imports `glsl`, and not by the library itself, unless it starts with `__`.

/// A sampler that compares texels with a depth.
typealias samplerShadow = SamplerComparisonState;
/// A scene that rays can be traced through.
typealias accelerationStructureEXT = RaytracingAccelerationStructure;
/// A ray that the shader steps through a scene itself.
typealias rayQueryEXT = RayQuery<0>;
/// A counter that is changed atomically.
typealias atomic_uint = __Counter;

/// A read-only one-dimensional texture, with its own comparing sampler.
typealias sampler1DShadow = Sampler1DShadow;
/// A read-only one-dimensional texture, in layers, with its own comparing sampler.
typealias sampler1DArrayShadow = Sampler1DArrayShadow;
/// A read-only two-dimensional texture, with its own comparing sampler.
typealias sampler2DShadow = Sampler2DShadow;
/// A read-only two-dimensional texture, in layers, with its own comparing sampler.
typealias sampler2DArrayShadow = Sampler2DArrayShadow;
/// A read-only cube texture, with its own comparing sampler.
typealias samplerCubeShadow = SamplerCubeShadow;
/// A read-only cube texture, in layers, with its own comparing sampler.
typealias samplerCubeArrayShadow = SamplerCubeArrayShadow;
/// A read-only rectangle texture, with its own comparing sampler.
typealias sampler2DRectShadow = Sampler2DShadow;

/// A read-only one-dimensional texture, with its own sampler.
typealias sampler1D = Sampler1D<float4>;
/// A read-only one-dimensional texture.
typealias texture1D = Texture1D<float4>;
/// A writable one-dimensional texture.
typealias image1D = RWTexture1D<float4>;
/// A read-only one-dimensional texture, in layers, with its own sampler.
typealias sampler1DArray = Sampler1DArray<float4>;
/// A read-only one-dimensional texture, in layers.
typealias texture1DArray = Texture1DArray<float4>;
/// A writable one-dimensional texture, in layers.
typealias image1DArray = RWTexture1DArray<float4>;
/// A read-only two-dimensional texture, with its own sampler.
typealias sampler2D = Sampler2D<float4>;
/// A read-only two-dimensional texture.
typealias texture2D = Texture2D<float4>;
/// A writable two-dimensional texture.
typealias image2D = RWTexture2D<float4>;
/// A read-only two-dimensional texture, in layers, with its own sampler.
typealias sampler2DArray = Sampler2DArray<float4>;
/// A read-only two-dimensional texture, in layers.
typealias texture2DArray = Texture2DArray<float4>;
/// A writable two-dimensional texture, in layers.
typealias image2DArray = RWTexture2DArray<float4>;
/// A read-only multisampled two-dimensional texture, with its own sampler.
typealias sampler2DMS = Sampler2DMS<float4>;
/// A read-only multisampled two-dimensional texture.
typealias texture2DMS = Texture2DMS<float4>;
/// A writable multisampled two-dimensional texture.
typealias image2DMS = RWTexture2DMS<float4>;
/// A read-only multisampled two-dimensional texture, in layers, with its own sampler.
typealias sampler2DMSArray = Sampler2DMSArray<float4>;
/// A read-only multisampled two-dimensional texture, in layers.
typealias texture2DMSArray = Texture2DMSArray<float4>;
/// A writable multisampled two-dimensional texture, in layers.
typealias image2DMSArray = RWTexture2DMSArray<float4>;
/// A read-only rectangle texture, with its own sampler.
typealias sampler2DRect = Sampler2D<float4>;
/// A read-only rectangle texture.
typealias texture2DRect = Texture2D<float4>;
/// A writable rectangle texture.
typealias image2DRect = RWTexture2D<float4>;
/// A read-only three-dimensional texture, with its own sampler.
typealias sampler3D = Sampler3D<float4>;
/// A read-only three-dimensional texture.
typealias texture3D = Texture3D<float4>;
/// A writable three-dimensional texture.
typealias image3D = RWTexture3D<float4>;
/// A read-only cube texture, with its own sampler.
typealias samplerCube = SamplerCube<float4>;
/// A read-only cube texture.
typealias textureCube = TextureCube<float4>;
/// A writable cube texture.
typealias imageCube = __ImageCube<float4, 0>;
/// A read-only cube texture, in layers, with its own sampler.
typealias samplerCubeArray = SamplerCubeArray<float4>;
/// A read-only cube texture, in layers.
typealias textureCubeArray = TextureCubeArray<float4>;
/// A writable cube texture, in layers.
typealias imageCubeArray = __ImageCube<float4, 1>;
/// A read-only buffer of texels.
typealias samplerBuffer = Buffer<float4>;
/// A read-only buffer of texels.
typealias textureBuffer = Buffer<float4>;
/// A writable buffer of texels.
typealias imageBuffer = RWBuffer<float4>;
/// A read-only input attachment.
typealias subpassInput = SubpassInput<float4>;
/// A read-only multisampled input attachment.
typealias subpassInputMS = SubpassInputMS<float4>;

/// A read-only one-dimensional texture, of signed integers, with its own sampler.
typealias isampler1D = Sampler1D<int4>;
/// A read-only one-dimensional texture, of signed integers.
typealias itexture1D = Texture1D<int4>;
/// A writable one-dimensional texture, of signed integers.
typealias iimage1D = RWTexture1D<int4>;
/// A read-only one-dimensional texture, of signed integers, in layers, with its own sampler.
typealias isampler1DArray = Sampler1DArray<int4>;
/// A read-only one-dimensional texture, of signed integers, in layers.
typealias itexture1DArray = Texture1DArray<int4>;
/// A writable one-dimensional texture, of signed integers, in layers.
typealias iimage1DArray = RWTexture1DArray<int4>;
/// A read-only two-dimensional texture, of signed integers, with its own sampler.
typealias isampler2D = Sampler2D<int4>;
/// A read-only two-dimensional texture, of signed integers.
typealias itexture2D = Texture2D<int4>;
/// A writable two-dimensional texture, of signed integers.
typealias iimage2D = RWTexture2D<int4>;
/// A read-only two-dimensional texture, of signed integers, in layers, with its own sampler.
typealias isampler2DArray = Sampler2DArray<int4>;
/// A read-only two-dimensional texture, of signed integers, in layers.
typealias itexture2DArray = Texture2DArray<int4>;
/// A writable two-dimensional texture, of signed integers, in layers.
typealias iimage2DArray = RWTexture2DArray<int4>;
/// A read-only multisampled two-dimensional texture, of signed integers, with its own sampler.
typealias isampler2DMS = Sampler2DMS<int4>;
/// A read-only multisampled two-dimensional texture, of signed integers.
typealias itexture2DMS = Texture2DMS<int4>;
/// A writable multisampled two-dimensional texture, of signed integers.
typealias iimage2DMS = RWTexture2DMS<int4>;
/// A read-only multisampled two-dimensional texture, of signed integers, in layers, with its own sampler.
typealias isampler2DMSArray = Sampler2DMSArray<int4>;
/// A read-only multisampled two-dimensional texture, of signed integers, in layers.
typealias itexture2DMSArray = Texture2DMSArray<int4>;
/// A writable multisampled two-dimensional texture, of signed integers, in layers.
typealias iimage2DMSArray = RWTexture2DMSArray<int4>;
/// A read-only rectangle texture, of signed integers, with its own sampler.
typealias isampler2DRect = Sampler2D<int4>;
/// A read-only rectangle texture, of signed integers.
typealias itexture2DRect = Texture2D<int4>;
/// A writable rectangle texture, of signed integers.
typealias iimage2DRect = RWTexture2D<int4>;
/// A read-only three-dimensional texture, of signed integers, with its own sampler.
typealias isampler3D = Sampler3D<int4>;
/// A read-only three-dimensional texture, of signed integers.
typealias itexture3D = Texture3D<int4>;
/// A writable three-dimensional texture, of signed integers.
typealias iimage3D = RWTexture3D<int4>;
/// A read-only cube texture, of signed integers, with its own sampler.
typealias isamplerCube = SamplerCube<int4>;
/// A read-only cube texture, of signed integers.
typealias itextureCube = TextureCube<int4>;
/// A writable cube texture, of signed integers.
typealias iimageCube = __ImageCube<int4, 0>;
/// A read-only cube texture, of signed integers, in layers, with its own sampler.
typealias isamplerCubeArray = SamplerCubeArray<int4>;
/// A read-only cube texture, of signed integers, in layers.
typealias itextureCubeArray = TextureCubeArray<int4>;
/// A writable cube texture, of signed integers, in layers.
typealias iimageCubeArray = __ImageCube<int4, 1>;
/// A read-only buffer of texels, of signed integers.
typealias isamplerBuffer = Buffer<int4>;
/// A read-only buffer of texels, of signed integers.
typealias itextureBuffer = Buffer<int4>;
/// A writable buffer of texels, of signed integers.
typealias iimageBuffer = RWBuffer<int4>;
/// A read-only input attachment, of signed integers.
typealias isubpassInput = SubpassInput<int4>;
/// A read-only multisampled input attachment, of signed integers.
typealias isubpassInputMS = SubpassInputMS<int4>;

/// A read-only one-dimensional texture, of unsigned integers, with its own sampler.
typealias usampler1D = Sampler1D<uint4>;
/// A read-only one-dimensional texture, of unsigned integers.
typealias utexture1D = Texture1D<uint4>;
/// A writable one-dimensional texture, of unsigned integers.
typealias uimage1D = RWTexture1D<uint4>;
/// A read-only one-dimensional texture, of unsigned integers, in layers, with its own sampler.
typealias usampler1DArray = Sampler1DArray<uint4>;
/// A read-only one-dimensional texture, of unsigned integers, in layers.
typealias utexture1DArray = Texture1DArray<uint4>;
/// A writable one-dimensional texture, of unsigned integers, in layers.
typealias uimage1DArray = RWTexture1DArray<uint4>;
/// A read-only two-dimensional texture, of unsigned integers, with its own sampler.
typealias usampler2D = Sampler2D<uint4>;
/// A read-only two-dimensional texture, of unsigned integers.
typealias utexture2D = Texture2D<uint4>;
/// A writable two-dimensional texture, of unsigned integers.
typealias uimage2D = RWTexture2D<uint4>;
/// A read-only two-dimensional texture, of unsigned integers, in layers, with its own sampler.
typealias usampler2DArray = Sampler2DArray<uint4>;
/// A read-only two-dimensional texture, of unsigned integers, in layers.
typealias utexture2DArray = Texture2DArray<uint4>;
/// A writable two-dimensional texture, of unsigned integers, in layers.
typealias uimage2DArray = RWTexture2DArray<uint4>;
/// A read-only multisampled two-dimensional texture, of unsigned integers, with its own sampler.
typealias usampler2DMS = Sampler2DMS<uint4>;
/// A read-only multisampled two-dimensional texture, of unsigned integers.
typealias utexture2DMS = Texture2DMS<uint4>;
/// A writable multisampled two-dimensional texture, of unsigned integers.
typealias uimage2DMS = RWTexture2DMS<uint4>;
/// A read-only multisampled two-dimensional texture, of unsigned integers, in layers, with its own sampler.
typealias usampler2DMSArray = Sampler2DMSArray<uint4>;
/// A read-only multisampled two-dimensional texture, of unsigned integers, in layers.
typealias utexture2DMSArray = Texture2DMSArray<uint4>;
/// A writable multisampled two-dimensional texture, of unsigned integers, in layers.
typealias uimage2DMSArray = RWTexture2DMSArray<uint4>;
/// A read-only rectangle texture, of unsigned integers, with its own sampler.
typealias usampler2DRect = Sampler2D<uint4>;
/// A read-only rectangle texture, of unsigned integers.
typealias utexture2DRect = Texture2D<uint4>;
/// A writable rectangle texture, of unsigned integers.
typealias uimage2DRect = RWTexture2D<uint4>;
/// A read-only three-dimensional texture, of unsigned integers, with its own sampler.
typealias usampler3D = Sampler3D<uint4>;
/// A read-only three-dimensional texture, of unsigned integers.
typealias utexture3D = Texture3D<uint4>;
/// A writable three-dimensional texture, of unsigned integers.
typealias uimage3D = RWTexture3D<uint4>;
/// A read-only cube texture, of unsigned integers, with its own sampler.
typealias usamplerCube = SamplerCube<uint4>;
/// A read-only cube texture, of unsigned integers.
typealias utextureCube = TextureCube<uint4>;
/// A writable cube texture, of unsigned integers.
typealias uimageCube = __ImageCube<uint4, 0>;
/// A read-only cube texture, of unsigned integers, in layers, with its own sampler.
typealias usamplerCubeArray = SamplerCubeArray<uint4>;
/// A read-only cube texture, of unsigned integers, in layers.
typealias utextureCubeArray = TextureCubeArray<uint4>;
/// A writable cube texture, of unsigned integers, in layers.
typealias uimageCubeArray = __ImageCube<uint4, 1>;
/// A read-only buffer of texels, of unsigned integers.
typealias usamplerBuffer = Buffer<uint4>;
/// A read-only buffer of texels, of unsigned integers.
typealias utextureBuffer = Buffer<uint4>;
/// A writable buffer of texels, of unsigned integers.
typealias uimageBuffer = RWBuffer<uint4>;
/// A read-only input attachment, of unsigned integers.
typealias usubpassInput = SubpassInput<uint4>;
/// A read-only multisampled input attachment, of unsigned integers.
typealias usubpassInputMS = SubpassInputMS<uint4>;

/// A writable one-dimensional texture, of signed 64-bit integers.
typealias i64image1D = RWTexture1D<int64_t4>;
/// A writable one-dimensional texture, of signed 64-bit integers, in layers.
typealias i64image1DArray = RWTexture1DArray<int64_t4>;
/// A writable two-dimensional texture, of signed 64-bit integers.
typealias i64image2D = RWTexture2D<int64_t4>;
/// A writable two-dimensional texture, of signed 64-bit integers, in layers.
typealias i64image2DArray = RWTexture2DArray<int64_t4>;
/// A writable three-dimensional texture, of signed 64-bit integers.
typealias i64image3D = RWTexture3D<int64_t4>;
/// A writable buffer of texels, of signed 64-bit integers.
typealias i64imageBuffer = RWBuffer<int64_t4>;
/// A writable one-dimensional texture, of unsigned 64-bit integers.
typealias u64image1D = RWTexture1D<uint64_t4>;
/// A writable one-dimensional texture, of unsigned 64-bit integers, in layers.
typealias u64image1DArray = RWTexture1DArray<uint64_t4>;
/// A writable two-dimensional texture, of unsigned 64-bit integers.
typealias u64image2D = RWTexture2D<uint64_t4>;
/// A writable two-dimensional texture, of unsigned 64-bit integers, in layers.
typealias u64image2DArray = RWTexture2DArray<uint64_t4>;
/// A writable three-dimensional texture, of unsigned 64-bit integers.
typealias u64image3D = RWTexture3D<uint64_t4>;
/// A writable buffer of texels, of unsigned 64-bit integers.
typealias u64imageBuffer = RWBuffer<uint64_t4>;
