// The opaque types. `__intrinsic_type` names the IR type that each becomes; their methods are extensions elsewhere.

interface IBufferDataLayout {}
struct DefaultDataLayout : IBufferDataLayout {}
struct DefaultPushConstantDataLayout : IBufferDataLayout {}
struct Std140DataLayout : IBufferDataLayout {}
struct Std430DataLayout : IBufferDataLayout {}
struct ScalarDataLayout : IBufferDataLayout {}
struct D3DConstantBufferDataLayout : IBufferDataLayout {}
struct CDataLayout : IBufferDataLayout {}

// These three stand for their contents wherever a member is named or a `T` is wanted.
__intrinsic_type("buffer.constant.read") struct ConstantBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
__intrinsic_type("buffer.texture.read") struct TextureBuffer<T> {}
__intrinsic_type("buffer.parameter_block.read") struct ParameterBlock<T> {}

__intrinsic_type("buffer.structured.read") struct StructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
__intrinsic_type("buffer.structured.read_write")
struct RWStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
__intrinsic_type("buffer.structured.raster_ordered")
struct RasterizerOrderedStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
__intrinsic_type("buffer.append.read_write")
struct AppendStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
__intrinsic_type("buffer.consume.read_write")
struct ConsumeStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
__intrinsic_type("buffer.byte_address.read") struct ByteAddressBuffer {}
__intrinsic_type("buffer.byte_address.read_write") struct RWByteAddressBuffer {}
__intrinsic_type("buffer.byte_address.raster_ordered") struct RasterizerOrderedByteAddressBuffer {}

__intrinsic_type("sampler") struct SamplerState {}
__intrinsic_type("comparison_sampler") struct SamplerComparisonState {}
typealias sampler = SamplerState;

// Shape: 1, 2 and 3 for as many dimensions, 4 cube, 5 buffer, 6 subpass input. `Axes` counts a coordinate's components
// without the layer. Access: 0 read, 1 read and write, 2 raster-ordered, 3 write. The next four are 0 or 1.
// The last two are there only for `_Texture` to match.
__intrinsic_type("texture")
struct __Texture<T : __Values, let Shape : int, let Axes : int, let Access : int, let IsArray : int,
    let IsMultisampled : int, let IsCombined : int, let IsShadow : int, let Samples : int = 0, let Format : int = 0> {}

typealias Texture1D<T : __Values = float4> = __Texture<T, 1, 1, 0, 0, 0, 0, 0>;
typealias Texture1DArray<T : __Values = float4> = __Texture<T, 1, 1, 0, 1, 0, 0, 0>;
typealias Texture2D<T : __Values = float4> = __Texture<T, 2, 2, 0, 0, 0, 0, 0>;
typealias Texture2DArray<T : __Values = float4> = __Texture<T, 2, 2, 0, 1, 0, 0, 0>;
typealias Texture2DMS<T : __Values = float4, let Samples : int = 0> = __Texture<T, 2, 2, 0, 0, 1, 0, 0>;
typealias Texture2DMSArray<T : __Values = float4, let Samples : int = 0> = __Texture<T, 2, 2, 0, 1, 1, 0, 0>;
typealias Texture3D<T : __Values = float4> = __Texture<T, 3, 3, 0, 0, 0, 0, 0>;
typealias TextureCube<T : __Values = float4> = __Texture<T, 4, 3, 0, 0, 0, 0, 0>;
typealias TextureCubeArray<T : __Values = float4> = __Texture<T, 4, 3, 0, 1, 0, 0, 0>;
typealias Buffer<T : __Values = float4> = __Texture<T, 5, 1, 0, 0, 0, 0, 0>;
typealias SubpassInput<T : __Values = float4> = __Texture<T, 6, 2, 0, 0, 0, 0, 0>;
typealias SubpassInputMS<T : __Values = float4> = __Texture<T, 6, 2, 0, 0, 1, 0, 0>;

typealias RWTexture1D<T : __Values = float4> = __Texture<T, 1, 1, 1, 0, 0, 0, 0>;
typealias RWTexture1DArray<T : __Values = float4> = __Texture<T, 1, 1, 1, 1, 0, 0, 0>;
typealias RWTexture2D<T : __Values = float4> = __Texture<T, 2, 2, 1, 0, 0, 0, 0>;
typealias RWTexture2DArray<T : __Values = float4> = __Texture<T, 2, 2, 1, 1, 0, 0, 0>;
typealias RWTexture2DMS<T : __Values = float4, let Samples : int = 0> = __Texture<T, 2, 2, 1, 0, 1, 0, 0>;
typealias RWTexture2DMSArray<T : __Values = float4, let Samples : int = 0> = __Texture<T, 2, 2, 1, 1, 1, 0, 0>;
typealias RWTexture3D<T : __Values = float4> = __Texture<T, 3, 3, 1, 0, 0, 0, 0>;
typealias RWBuffer<T : __Values = float4> = __Texture<T, 5, 1, 1, 0, 0, 0, 0>;

typealias RasterizerOrderedTexture1D<T : __Values = float4> = __Texture<T, 1, 1, 2, 0, 0, 0, 0>;
typealias RasterizerOrderedTexture1DArray<T : __Values = float4> = __Texture<T, 1, 1, 2, 1, 0, 0, 0>;
typealias RasterizerOrderedTexture2D<T : __Values = float4> = __Texture<T, 2, 2, 2, 0, 0, 0, 0>;
typealias RasterizerOrderedTexture2DArray<T : __Values = float4> = __Texture<T, 2, 2, 2, 1, 0, 0, 0>;
typealias RasterizerOrderedTexture3D<T : __Values = float4> = __Texture<T, 3, 3, 2, 0, 0, 0, 0>;
typealias RasterizerOrderedBuffer<T : __Values = float4> = __Texture<T, 5, 1, 2, 0, 0, 0, 0>;

typealias WTexture1D<T : __Values = float4> = __Texture<T, 1, 1, 3, 0, 0, 0, 0>;
typealias WTexture1DArray<T : __Values = float4> = __Texture<T, 1, 1, 3, 1, 0, 0, 0>;
typealias WTexture2D<T : __Values = float4> = __Texture<T, 2, 2, 3, 0, 0, 0, 0>;
typealias WTexture2DArray<T : __Values = float4> = __Texture<T, 2, 2, 3, 1, 0, 0, 0>;
typealias WTexture3D<T : __Values = float4> = __Texture<T, 3, 3, 3, 0, 0, 0, 0>;

typealias Sampler1D<T : __Values = float4> = __Texture<T, 1, 1, 0, 0, 0, 1, 0>;
typealias Sampler1DArray<T : __Values = float4> = __Texture<T, 1, 1, 0, 1, 0, 1, 0>;
typealias Sampler2D<T : __Values = float4> = __Texture<T, 2, 2, 0, 0, 0, 1, 0>;
typealias Sampler2DArray<T : __Values = float4> = __Texture<T, 2, 2, 0, 1, 0, 1, 0>;
typealias Sampler2DMS<T : __Values = float4, let Samples : int = 0> = __Texture<T, 2, 2, 0, 0, 1, 1, 0>;
typealias Sampler2DMSArray<T : __Values = float4, let Samples : int = 0> = __Texture<T, 2, 2, 0, 1, 1, 1, 0>;
typealias Sampler3D<T : __Values = float4> = __Texture<T, 3, 3, 0, 0, 0, 1, 0>;
typealias SamplerCube<T : __Values = float4> = __Texture<T, 4, 3, 0, 0, 0, 1, 0>;
typealias SamplerCubeArray<T : __Values = float4> = __Texture<T, 4, 3, 0, 1, 0, 1, 0>;

typealias Sampler1DShadow = __Texture<float, 1, 1, 0, 0, 0, 1, 1>;
typealias Sampler1DArrayShadow = __Texture<float, 1, 1, 0, 1, 0, 1, 1>;
typealias Sampler2DShadow = __Texture<float, 2, 2, 0, 0, 0, 1, 1>;
typealias Sampler2DArrayShadow = __Texture<float, 2, 2, 0, 1, 0, 1, 1>;
typealias SamplerCubeShadow = __Texture<float, 4, 3, 0, 0, 0, 1, 1>;
typealias SamplerCubeArrayShadow = __Texture<float, 4, 3, 0, 1, 0, 1, 1>;

typealias DepthTexture1D = __Texture<float, 1, 1, 0, 0, 0, 0, 1>;
typealias DepthTexture1DArray = __Texture<float, 1, 1, 0, 1, 0, 0, 1>;
typealias DepthTexture2D = __Texture<float, 2, 2, 0, 0, 0, 0, 1>;
typealias DepthTexture2DArray = __Texture<float, 2, 2, 0, 1, 0, 0, 1>;
typealias DepthTexture2DMS<let Samples : int = 0> = __Texture<float, 2, 2, 0, 0, 1, 0, 1>;
typealias DepthTexture2DMSArray<let Samples : int = 0> = __Texture<float, 2, 2, 0, 1, 1, 0, 1>;
typealias DepthTextureCube = __Texture<float, 4, 3, 0, 0, 0, 0, 1>;
typealias DepthTextureCubeArray = __Texture<float, 4, 3, 0, 1, 0, 0, 1>;

__intrinsic_type("acceleration_structure") struct RaytracingAccelerationStructure {}
__intrinsic_type("ray_query") struct RayQuery<let Flags : uint = 0> {}

__intrinsic_type("stream.point") struct PointStream<T> {}
__intrinsic_type("stream.line") struct LineStream<T> {}
__intrinsic_type("stream.triangle") struct TriangleStream<T> {}

// These five are arrays in the IR and index as arrays do; the name gives an entry point's parameter its role.
__intrinsic_type("array.input_patch") struct InputPatch<T, let N : int> {}
__intrinsic_type("array.output_patch") struct OutputPatch<T, let N : int> {}
__intrinsic_type("array.vertices") struct OutputVertices<T, let N : int> {}
__intrinsic_type("array.indices") struct OutputIndices<T, let N : int> {}
__intrinsic_type("array.primitives") struct OutputPrimitives<T, let N : int> {}

// A `T` in the IR, reached only by atomic operations.
__intrinsic_type("atomic") struct Atomic<T : __Numbers> {}
