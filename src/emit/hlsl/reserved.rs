//! The names that a shader's own may not take.

use crate::emit::clike::is_listed;

const KEYWORDS: &str = "
    and asm asm_fragment auto break case catch cbuffer centroid char class column_major compile compile_fragment const
    const_cast continue default defined delete discard do dynamic_cast else enum explicit export extern false for friend
    fxgroup globallycoherent goto groupshared if in inline inout interface line lineadj linear long matrix mutable
    namespace new nointerpolation noperspective NULL operator or out packoffset pass pixelfragment point precise private
    protected public register reinterpret_cast return row_major sample sampler sampler_state shared short signed sizeof
    snorm stateblock stateblock_state static static_cast string struct switch tbuffer technique technique10 technique11
    template texture this throw triangle triangleadj true try typedef typename uniform union unorm unsigned using vector
    vertexfragment virtual void volatile while
    dx hlsl std vk typeid wchar_t Technique ext_result_id ext_type integral_constant _Alignas _Alignof _Atomic _Bool
    _Complex _Decimal32 _Decimal64 _Decimal128 _Generic _Imaginary _Noreturn _Pragma _Static_assert _Thread_local
    ResourceDescriptorHeap SamplerDescriptorHeap ALL_MEMORY DEVICE_SCOPE GROUP_SCOPE GROUP_SHARED_MEMORY GROUP_SYNC
    NODE_INPUT_MEMORY NODE_OUTPUT_MEMORY UAV_MEMORY BARRIER_SEMANTIC_FLAG MEMORY_TYPE_FLAG RAY_FLAG
    associatedtype extension func import internal let module none property This typealias var";

const TYPES: &str = "
    AppendStructuredBuffer BuiltInTriangleIntersectionAttributes ConstantBuffer ConsumeStructuredBuffer InputPatch
    LineStream OutputPatch PointStream RayDesc RayQuery RaytracingAccelerationStructure SamplerComparisonState
    SamplerState SubpassInput SubpassInputMS TextureBuffer TriangleStream sampler1D sampler2D sampler3D samplerCUBE
    texture1D texture2D texture3D textureCUBE Sampler1D Sampler2D Sampler3D SamplerCube FeedbackTexture2D
    FeedbackTexture2DArray GlobalRootSignature LocalRootSignature ProceduralPrimitiveHitGroup RaytracingPipelineConfig
    RaytracingPipelineConfig1 RaytracingShaderConfig StateObjectConfig SubobjectToExportsAssociation TriangleHitGroup
    SpirvOpaqueType SpirvType WaveMatrixAccumulator WaveMatrixLeft WaveMatrixLeftColAcc WaveMatrixRight
    WaveMatrixRightRowAcc int8_t4_packed uint8_t4_packed DispatchNodeInputRecord RWDispatchNodeInputRecord
    GroupNodeInputRecords RWGroupNodeInputRecords ThreadNodeInputRecord RWThreadNodeInputRecord EmptyNodeInput
    NodeOutput NodeOutputArray EmptyNodeOutput EmptyNodeOutputArray GroupNodeOutputRecords ThreadNodeOutputRecords";

/// Modifiers that may name a variable, but no type.
const MODIFIERS: &str = "center indices payload primitives vertices";

/// Each also after `RW` and `RasterizerOrdered`.
const RESOURCES: &str = "
    Buffer ByteAddressBuffer StructuredBuffer Texture1D Texture1DArray Texture2D Texture2DArray Texture2DMS
    Texture2DMSArray Texture3D TextureCube TextureCubeArray";

const FUNCTIONS: &str = "
    abort abs acos all any asdouble asfloat asfloat16 asin asint asint16 asuint asuint16 atan atan2 ceil clamp clip cos
    cosh countbits cross ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine degrees determinant distance dot dst exp exp2
    f16tof32 f32tof16 faceforward firstbithigh firstbitlow floor fma fmod frac frexp fwidth isfinite isinf isnan ldexp
    length lerp lit log log10 log2 mad max min modf mul normalize pow printf radians rcp reflect refract reversebits
    round rsqrt saturate select sign sin sincos sinh smoothstep sqrt step tan tanh transpose trunc AcceptHitAndEndSearch
    AllMemoryBarrier AllMemoryBarrierWithGroupSync CallShader CheckAccessFullyMapped DeviceMemoryBarrier
    DeviceMemoryBarrierWithGroupSync DispatchMesh DispatchRaysDimensions DispatchRaysIndex EvaluateAttributeAtSample
    EvaluateAttributeCentroid EvaluateAttributeSnapped GeometryIndex GetAttributeAtVertex GroupMemoryBarrier
    GroupMemoryBarrierWithGroupSync HitKind IgnoreHit InstanceID InstanceIndex InterlockedAdd InterlockedAnd
    InterlockedCompareExchange InterlockedCompareExchangeFloatBitwise InterlockedExchange InterlockedMax InterlockedMin
    InterlockedOr InterlockedXor IsHelperLane NonUniformResourceIndex ObjectRayDirection ObjectRayOrigin
    ObjectToWorld4x3 PrimitiveIndex QuadReadAcrossDiagonal QuadReadAcrossX QuadReadAcrossY QuadReadLaneAt RayFlags
    RayTCurrent RayTMin ReportHit SetMeshOutputCounts TraceRay WaveActiveAllEqual WaveActiveAllTrue WaveActiveAnyTrue
    WaveActiveBallot WaveActiveBitAnd WaveActiveBitOr WaveActiveBitXor WaveActiveCountBits WaveActiveMax WaveActiveMin
    WaveActiveProduct WaveActiveSum WaveGetLaneCount WaveGetLaneIndex WaveIsFirstLane WaveMultiPrefixBitAnd
    WaveMultiPrefixBitOr WaveMultiPrefixBitXor WavePrefixCountBits WavePrefixProduct WavePrefixSum WaveReadLaneAt
    WaveReadLaneFirst WorldRayDirection WorldRayOrigin WorldToObject4x3";

/// Each also as a vector and a matrix.
const SCALARS: &str = "
    bool double dword float float16_t float32_t float64_t half int int16_t int32_t int64_t min10float min12int
    min16float min16int min16uint uint uint16_t uint32_t uint64_t";

/// Of semantics, which may be macros, and of the built-in constants.
const PREFIXES: &[&str] = &[
    "SV_",
    "RAY_FLAG_",
    "HIT_KIND_",
    "COMMITTED_",
    "CANDIDATE_",
    "RAYTRACING_PIPELINE_FLAG",
    "SAMPLER_FEEDBACK_",
    "STATE_OBJECT_FLAG",
];

pub fn is_reserved_for_types(name: &str) -> bool {
    is_listed(MODIFIERS, name)
}

pub fn is_reserved(name: &str) -> bool {
    if PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
        return true;
    }
    const SIZES: [char; 4] = ['1', '2', '3', '4'];
    let without_size = name.strip_suffix(SIZES).unwrap_or(name);
    let scalar = without_size.strip_suffix('x').and_then(|rows| rows.strip_suffix(SIZES)).unwrap_or(without_size);
    let resource = name.strip_prefix("RW").or(name.strip_prefix("RasterizerOrdered")).unwrap_or(name);
    [(KEYWORDS, name), (FUNCTIONS, name), (TYPES, name), (RESOURCES, resource), (SCALARS, scalar)]
        .into_iter()
        .any(|(list, word)| !word.is_empty() && is_listed(list, word))
}
