// Ray-tracing pipelines, by the names of DirectX Raytracing.

/// A ray, and the stretch of it in which hits count.
struct RayDesc
{
    /// Where the ray starts.
    float3 Origin;
    /// The distance from which hits count.
    float TMin;
    /// Where the ray goes; distances are in units of its length.
    float3 Direction;
    /// The distance up to which hits count.
    float TMax;
}

/// What a hit shader is told of a hit on a triangle.
struct BuiltInTriangleIntersectionAttributes
{
    /// The weights of the triangle's second and third corners.
    float2 barycentrics;
}

/// A set of `RAY_FLAG_` bits.
typealias RAY_FLAG = uint;
/// Traces in the usual way.
static const RAY_FLAG RAY_FLAG_NONE = 0x00;
/// Takes all geometry as opaque.
static const RAY_FLAG RAY_FLAG_FORCE_OPAQUE = 0x01;
/// Takes no geometry as opaque.
static const RAY_FLAG RAY_FLAG_FORCE_NON_OPAQUE = 0x02;
/// Stops at the first hit found, which need not be the nearest.
static const RAY_FLAG RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x04;
/// Runs no closest-hit shader.
static const RAY_FLAG RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x08;
/// Ignores the backs of triangles.
static const RAY_FLAG RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10;
/// Ignores the fronts of triangles.
static const RAY_FLAG RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20;
/// Ignores opaque geometry.
static const RAY_FLAG RAY_FLAG_CULL_OPAQUE = 0x40;
/// Ignores geometry that is not opaque.
static const RAY_FLAG RAY_FLAG_CULL_NON_OPAQUE = 0x80;
/// Ignores triangles.
static const RAY_FLAG RAY_FLAG_SKIP_TRIANGLES = 0x100;
/// Ignores procedural primitives.
static const RAY_FLAG RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200;
/// Reads opacity micromaps as either opaque or clear.
static const RAY_FLAG RAY_FLAG_FORCE_OMM_2_STATE = 0x400;

/// The front of a triangle was hit.
static const uint HIT_KIND_TRIANGLE_FRONT_FACE = 254;
/// The back of a triangle was hit.
static const uint HIT_KIND_TRIANGLE_BACK_FACE = 255;

// It promises no purity, so that two calls are never merged into a variable, which GLSL forbids.
__target_intrinsic(spirv, "OpConvertUToAccelerationStructureKHR")
__target_intrinsic(glsl, "accelerationStructureEXT($0)")
RaytracingAccelerationStructure __structureAt(uint2 address);

// From its device address, on Vulkan.
extension RaytracingAccelerationStructure
{
    [ForceInline] __init(uint2 address) { this = __structureAt(address); }
    [ForceInline] __init(uint64_t address) { this = __structureAt(bit_cast<uint2>(address)); }
}

// Vulkan passes payloads, callable data and hit attributes in globals of their own, one for each type. GLSL names the
// first two by location, which must be a constant expression: as a read-none call, it is printed inside its use.
[__readNone] __target_intrinsic(glsl, "$L0") int __location<T>(__ref T variable);

__intrinsic_op("ray.trace")
void __trace<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset, uint hitGroupStride,
    uint missIndex, float3 origin, float tMin, float3 direction, float tMax, __ref P data);

void __traceAtLocation(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
    uint hitGroupStride, uint missIndex, float3 origin, float tMin, float3 direction, float tMax, int location)
{
    __target_switch
    {
    case GL_NV_ray_tracing: __intrinsic_asm "traceNV($0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10)";
    default: __intrinsic_asm "traceRayEXT($0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10)";
    }
}

/// Traces a ray, and runs the hit or miss shaders on a payload.
[__stages(raygeneration, closesthit, miss)] [ForceInline]
void TraceRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset, uint hitGroupStride,
    uint missIndex, RayDesc ray, inout P data)
{
    __trace(scene, flags, mask, hitGroupOffset, hitGroupStride, missIndex, ray.Origin, ray.TMin,
        ray.Direction, ray.TMax, data);
}

[__stages(raygeneration, closesthit, miss)] [ForceInline] __specialized_for_target(spirv)
void TraceRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset, uint hitGroupStride,
    uint missIndex, RayDesc ray, inout P data)
{
    [__vulkanRayPayload] static P rayPayload;
    rayPayload = data;
    __trace(scene, flags, mask, hitGroupOffset, hitGroupStride, missIndex, ray.Origin, ray.TMin,
        ray.Direction, ray.TMax, rayPayload);
    data = rayPayload;
}

[__stages(raygeneration, closesthit, miss)] [ForceInline] __specialized_for_target(glsl)
void TraceRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset, uint hitGroupStride,
    uint missIndex, RayDesc ray, inout P data)
{
    [__vulkanRayPayload] static P rayPayload;
    rayPayload = data;
    __traceAtLocation(scene, flags, mask, hitGroupOffset, hitGroupStride, missIndex, ray.Origin, ray.TMin,
        ray.Direction, ray.TMax, __location(rayPayload));
    data = rayPayload;
}

__intrinsic_op("ray.call") void __call<D>(uint index, __ref D data);

void __callAtLocation(uint index, int location)
{
    __target_switch
    {
    case GL_NV_ray_tracing: __intrinsic_asm "executeCallableNV($0, $1)";
    default: __intrinsic_asm "executeCallableEXT($0, $1)";
    }
}

/// Runs a callable shader from the binding table.
[__stages(raygeneration, closesthit, miss, callable)] [ForceInline]
void CallShader<D>(uint index, inout D data)
{
    __call(index, data);
}

[__stages(raygeneration, closesthit, miss, callable)] [ForceInline] __specialized_for_target(spirv)
void CallShader<D>(uint index, inout D data)
{
    [__vulkanCallablePayload] static D callableData;
    callableData = data;
    __call(index, callableData);
    data = callableData;
}

[__stages(raygeneration, closesthit, miss, callable)] [ForceInline] __specialized_for_target(glsl)
void CallShader<D>(uint index, inout D data)
{
    [__vulkanCallablePayload] static D callableData;
    callableData = data;
    __callAtLocation(index, __location(callableData));
    data = callableData;
}

__intrinsic_op("ray.report_hit") bool __reportHit<A>(float t, uint kind, A attributes);

bool __reportIntersection(float t, uint kind)
{
    __target_switch
    {
    case spirv: __intrinsic_asm "OpReportIntersectionKHR";
    case GL_NV_ray_tracing: __intrinsic_asm "reportIntersectionNV($0, $1)";
    default: __intrinsic_asm "reportIntersectionEXT($0, $1)";
    }
}

// Whether the hit was accepted.
/// Offers a hit from an intersection shader, and returns whether it was accepted.
[__stages(intersection)] [ForceInline]
bool ReportHit<A>(float t, uint kind, A attributes)
{
    __target_switch
    {
    case glsl:
    case spirv:
        [__vulkanHitAttributes] static A hitAttributes;
        hitAttributes = attributes;
        return __reportIntersection(t, kind);
    default:
        return __reportHit(t, kind, attributes);
    }
}

/// Rejects this hit, and ends the any-hit shader.
[__stages(anyhit)] __intrinsic_op("ray.ignore_hit") void IgnoreHit();
/// Accepts this hit as the last, and ends the any-hit shader.
[__stages(anyhit)] __intrinsic_op("ray.accept_hit") void AcceptHitAndEndSearch();
