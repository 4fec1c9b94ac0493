// The opaque types. `__intrinsic_type` names the IR type that each becomes; their methods are extensions elsewhere.

/// A set of rules for where a buffer's fields lie.
interface IBufferDataLayout {}
/// The layout that the target and the options give a buffer.
struct DefaultDataLayout : IBufferDataLayout {}
/// The layout that push constants have by default.
struct DefaultPushConstantDataLayout : IBufferDataLayout {}
/// GLSL's std140: arrays and structs are aligned to 16 bytes.
struct Std140DataLayout : IBufferDataLayout {}
/// GLSL's std430: vectors are aligned to their size, and three components count as four.
struct Std430DataLayout : IBufferDataLayout {}
/// Everything is aligned only as its scalars are.
struct ScalarDataLayout : IBufferDataLayout {}
/// Direct3D's packing, in registers of 16 bytes.
struct D3DConstantBufferDataLayout : IBufferDataLayout {}
/// The layout of a C struct.
struct CDataLayout : IBufferDataLayout {}

// These three stand for their contents wherever a member is named or a `T` is wanted.
/// One read-only value that the host supplies in a buffer.
__intrinsic_type("buffer.constant.read") struct ConstantBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
/// One read-only value that is fetched as a texture would be.
__intrinsic_type("buffer.texture.read") struct TextureBuffer<T> {}
/// A struct of data and resources with a descriptor set of its own.
__intrinsic_type("buffer.parameter_block.read") struct ParameterBlock<T> {}

/// A read-only buffer of elements.
__intrinsic_type("buffer.structured.read") struct StructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
/// A buffer of elements that can be read and written.
__intrinsic_type("buffer.structured.read_write")
struct RWStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
/// A writable buffer of elements that overlapping fragments reach in order.
__intrinsic_type("buffer.structured.raster_ordered")
struct RasterizerOrderedStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
/// A buffer that threads add elements to.
__intrinsic_type("buffer.append.read_write")
struct AppendStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
/// A buffer that threads take elements from.
__intrinsic_type("buffer.consume.read_write")
struct ConsumeStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
/// A read-only buffer that is reached by byte offsets.
__intrinsic_type("buffer.byte_address.read") struct ByteAddressBuffer {}
/// A buffer that is read and written by byte offsets.
__intrinsic_type("buffer.byte_address.read_write") struct RWByteAddressBuffer {}
/// A writable buffer of bytes that overlapping fragments reach in order.
__intrinsic_type("buffer.byte_address.raster_ordered") struct RasterizerOrderedByteAddressBuffer {}

/// How a texture is filtered, and what lies beyond its edges.
__intrinsic_type("sampler") struct SamplerState {}
/// A sampler that compares texels with a depth.
__intrinsic_type("comparison_sampler") struct SamplerComparisonState {}
/// How a texture is filtered, and what lies beyond its edges.
typealias sampler = SamplerState;

// Shape: 1, 2 and 3 for as many dimensions, 4 cube, 5 buffer, 6 subpass input. `Axes` counts a coordinate's components
// without the layer. Access: 0 read, 1 read and write, 2 raster-ordered, 3 write. The next four are 0 or 1.
// The last two are there only for `_Texture` to match.
__intrinsic_type("texture")
struct __Texture<T : __Values, let Shape : int, let Axes : int, let Access : int, let IsArray : int,
    let IsMultisampled : int, let IsCombined : int, let IsShadow : int, let Samples : int = 0, let Format : int = 0> {}

/// A read-only one-dimensional texture.
typealias Texture1D<T : __Values = float4> = __Texture<T, 1, 1, 0, 0, 0, 0, 0>;
/// A read-only one-dimensional texture, in layers.
typealias Texture1DArray<T : __Values = float4> = __Texture<T, 1, 1, 0, 1, 0, 0, 0>;
/// A read-only two-dimensional texture.
typealias Texture2D<T : __Values = float4> = __Texture<T, 2, 2, 0, 0, 0, 0, 0>;
/// A read-only two-dimensional texture, in layers.
typealias Texture2DArray<T : __Values = float4> = __Texture<T, 2, 2, 0, 1, 0, 0, 0>;
/// A read-only multisampled two-dimensional texture.
typealias Texture2DMS<T : __Values = float4, let Samples : int = 0> = __Texture<T, 2, 2, 0, 0, 1, 0, 0>;
/// A read-only multisampled two-dimensional texture, in layers.
typealias Texture2DMSArray<T : __Values = float4, let Samples : int = 0> = __Texture<T, 2, 2, 0, 1, 1, 0, 0>;
/// A read-only three-dimensional texture.
typealias Texture3D<T : __Values = float4> = __Texture<T, 3, 3, 0, 0, 0, 0, 0>;
/// A read-only cube texture.
typealias TextureCube<T : __Values = float4> = __Texture<T, 4, 3, 0, 0, 0, 0, 0>;
/// A read-only cube texture, in layers.
typealias TextureCubeArray<T : __Values = float4> = __Texture<T, 4, 3, 0, 1, 0, 0, 0>;
/// A read-only buffer of texels.
typealias Buffer<T : __Values = float4> = __Texture<T, 5, 1, 0, 0, 0, 0, 0>;
/// A read-only input attachment.
typealias SubpassInput<T : __Values = float4> = __Texture<T, 6, 2, 0, 0, 0, 0, 0>;
/// A read-only multisampled input attachment.
typealias SubpassInputMS<T : __Values = float4> = __Texture<T, 6, 2, 0, 0, 1, 0, 0>;

/// A writable one-dimensional texture.
typealias RWTexture1D<T : __Values = float4> = __Texture<T, 1, 1, 1, 0, 0, 0, 0>;
/// A writable one-dimensional texture, in layers.
typealias RWTexture1DArray<T : __Values = float4> = __Texture<T, 1, 1, 1, 1, 0, 0, 0>;
/// A writable two-dimensional texture.
typealias RWTexture2D<T : __Values = float4> = __Texture<T, 2, 2, 1, 0, 0, 0, 0>;
/// A writable two-dimensional texture, in layers.
typealias RWTexture2DArray<T : __Values = float4> = __Texture<T, 2, 2, 1, 1, 0, 0, 0>;
/// A writable multisampled two-dimensional texture.
typealias RWTexture2DMS<T : __Values = float4, let Samples : int = 0> = __Texture<T, 2, 2, 1, 0, 1, 0, 0>;
/// A writable multisampled two-dimensional texture, in layers.
typealias RWTexture2DMSArray<T : __Values = float4, let Samples : int = 0> = __Texture<T, 2, 2, 1, 1, 1, 0, 0>;
/// A writable three-dimensional texture.
typealias RWTexture3D<T : __Values = float4> = __Texture<T, 3, 3, 1, 0, 0, 0, 0>;
/// A writable buffer of texels.
typealias RWBuffer<T : __Values = float4> = __Texture<T, 5, 1, 1, 0, 0, 0, 0>;

/// A writable one-dimensional texture, which overlapping fragments reach in order.
typealias RasterizerOrderedTexture1D<T : __Values = float4> = __Texture<T, 1, 1, 2, 0, 0, 0, 0>;
/// A writable one-dimensional texture, in layers, which overlapping fragments reach in order.
typealias RasterizerOrderedTexture1DArray<T : __Values = float4> = __Texture<T, 1, 1, 2, 1, 0, 0, 0>;
/// A writable two-dimensional texture, which overlapping fragments reach in order.
typealias RasterizerOrderedTexture2D<T : __Values = float4> = __Texture<T, 2, 2, 2, 0, 0, 0, 0>;
/// A writable two-dimensional texture, in layers, which overlapping fragments reach in order.
typealias RasterizerOrderedTexture2DArray<T : __Values = float4> = __Texture<T, 2, 2, 2, 1, 0, 0, 0>;
/// A writable three-dimensional texture, which overlapping fragments reach in order.
typealias RasterizerOrderedTexture3D<T : __Values = float4> = __Texture<T, 3, 3, 2, 0, 0, 0, 0>;
/// A writable buffer of texels, which overlapping fragments reach in order.
typealias RasterizerOrderedBuffer<T : __Values = float4> = __Texture<T, 5, 1, 2, 0, 0, 0, 0>;

/// A write-only one-dimensional texture.
typealias WTexture1D<T : __Values = float4> = __Texture<T, 1, 1, 3, 0, 0, 0, 0>;
/// A write-only one-dimensional texture, in layers.
typealias WTexture1DArray<T : __Values = float4> = __Texture<T, 1, 1, 3, 1, 0, 0, 0>;
/// A write-only two-dimensional texture.
typealias WTexture2D<T : __Values = float4> = __Texture<T, 2, 2, 3, 0, 0, 0, 0>;
/// A write-only two-dimensional texture, in layers.
typealias WTexture2DArray<T : __Values = float4> = __Texture<T, 2, 2, 3, 1, 0, 0, 0>;
/// A write-only three-dimensional texture.
typealias WTexture3D<T : __Values = float4> = __Texture<T, 3, 3, 3, 0, 0, 0, 0>;

/// A read-only one-dimensional texture, with its own sampler.
typealias Sampler1D<T : __Values = float4> = __Texture<T, 1, 1, 0, 0, 0, 1, 0>;
/// A read-only one-dimensional texture, in layers, with its own sampler.
typealias Sampler1DArray<T : __Values = float4> = __Texture<T, 1, 1, 0, 1, 0, 1, 0>;
/// A read-only two-dimensional texture, with its own sampler.
typealias Sampler2D<T : __Values = float4> = __Texture<T, 2, 2, 0, 0, 0, 1, 0>;
/// A read-only two-dimensional texture, in layers, with its own sampler.
typealias Sampler2DArray<T : __Values = float4> = __Texture<T, 2, 2, 0, 1, 0, 1, 0>;
/// A read-only multisampled two-dimensional texture, with its own sampler.
typealias Sampler2DMS<T : __Values = float4, let Samples : int = 0> = __Texture<T, 2, 2, 0, 0, 1, 1, 0>;
/// A read-only multisampled two-dimensional texture, in layers, with its own sampler.
typealias Sampler2DMSArray<T : __Values = float4, let Samples : int = 0> = __Texture<T, 2, 2, 0, 1, 1, 1, 0>;
/// A read-only three-dimensional texture, with its own sampler.
typealias Sampler3D<T : __Values = float4> = __Texture<T, 3, 3, 0, 0, 0, 1, 0>;
/// A read-only cube texture, with its own sampler.
typealias SamplerCube<T : __Values = float4> = __Texture<T, 4, 3, 0, 0, 0, 1, 0>;
/// A read-only cube texture, in layers, with its own sampler.
typealias SamplerCubeArray<T : __Values = float4> = __Texture<T, 4, 3, 0, 1, 0, 1, 0>;

/// A read-only one-dimensional texture, with its own comparing sampler.
typealias Sampler1DShadow = __Texture<float, 1, 1, 0, 0, 0, 1, 1>;
/// A read-only one-dimensional texture, in layers, with its own comparing sampler.
typealias Sampler1DArrayShadow = __Texture<float, 1, 1, 0, 1, 0, 1, 1>;
/// A read-only two-dimensional texture, with its own comparing sampler.
typealias Sampler2DShadow = __Texture<float, 2, 2, 0, 0, 0, 1, 1>;
/// A read-only two-dimensional texture, in layers, with its own comparing sampler.
typealias Sampler2DArrayShadow = __Texture<float, 2, 2, 0, 1, 0, 1, 1>;
/// A read-only cube texture, with its own comparing sampler.
typealias SamplerCubeShadow = __Texture<float, 4, 3, 0, 0, 0, 1, 1>;
/// A read-only cube texture, in layers, with its own comparing sampler.
typealias SamplerCubeArrayShadow = __Texture<float, 4, 3, 0, 1, 0, 1, 1>;

/// A read-only one-dimensional texture, of depths.
typealias DepthTexture1D = __Texture<float, 1, 1, 0, 0, 0, 0, 1>;
/// A read-only one-dimensional texture, of depths, in layers.
typealias DepthTexture1DArray = __Texture<float, 1, 1, 0, 1, 0, 0, 1>;
/// A read-only two-dimensional texture, of depths.
typealias DepthTexture2D = __Texture<float, 2, 2, 0, 0, 0, 0, 1>;
/// A read-only two-dimensional texture, of depths, in layers.
typealias DepthTexture2DArray = __Texture<float, 2, 2, 0, 1, 0, 0, 1>;
/// A read-only multisampled two-dimensional texture, of depths.
typealias DepthTexture2DMS<let Samples : int = 0> = __Texture<float, 2, 2, 0, 0, 1, 0, 1>;
/// A read-only multisampled two-dimensional texture, of depths, in layers.
typealias DepthTexture2DMSArray<let Samples : int = 0> = __Texture<float, 2, 2, 0, 1, 1, 0, 1>;
/// A read-only cube texture, of depths.
typealias DepthTextureCube = __Texture<float, 4, 3, 0, 0, 0, 0, 1>;
/// A read-only cube texture, of depths, in layers.
typealias DepthTextureCubeArray = __Texture<float, 4, 3, 0, 1, 0, 0, 1>;

/// A scene that rays can be traced through.
__intrinsic_type("acceleration_structure") struct RaytracingAccelerationStructure {}
/// A ray that the shader steps through a scene itself.
__intrinsic_type("ray_query") struct RayQuery<let Flags : uint = 0> {}

/// The points that a geometry shader makes.
__intrinsic_type("stream.point") struct PointStream<T> {}
/// The line strips that a geometry shader makes.
__intrinsic_type("stream.line") struct LineStream<T> {}
/// The triangle strips that a geometry shader makes.
__intrinsic_type("stream.triangle") struct TriangleStream<T> {}

// These five are arrays in the IR and index as arrays do; the name gives an entry point's parameter its role.
/// The control points that a hull shader is given.
__intrinsic_type("array.input_patch") struct InputPatch<T, let N : int> {}
/// The control points that a hull shader has made.
__intrinsic_type("array.output_patch") struct OutputPatch<T, let N : int> {}
/// The vertices that a mesh shader writes.
__intrinsic_type("array.vertices") struct OutputVertices<T, let N : int> {}
/// The corners of each primitive that a mesh shader writes.
__intrinsic_type("array.indices") struct OutputIndices<T, let N : int> {}
/// The values for each primitive that a mesh shader writes.
__intrinsic_type("array.primitives") struct OutputPrimitives<T, let N : int> {}

// A `T` in the IR, reached only by atomic operations.
/// A value that is only ever read and changed atomically.
__intrinsic_type("atomic") struct Atomic<T : __Numbers> {}
