// NVIDIA's additions to ray tracing on Vulkan: motion blur, reordering of invocations, and clusters of triangles.

[__requires(spirv, "SPV_NV_ray_tracing_motion_blur")] [__requires(spirv, "RayTracingMotionBlurNV")]
__target_intrinsic(spirv, "OpTraceRayMotionNV")
void __traceMotion<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
    uint hitGroupStride, uint missIndex, float3 origin, float tMin, float3 direction, float tMax, float time, __ref P data);

[__requires(glsl, "GL_NV_ray_tracing_motion_blur")]
__target_intrinsic(glsl, "traceRayMotionNV($0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)")
void __traceMotionAtLocation(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
    uint hitGroupStride, uint missIndex, float3 origin, float tMin, float3 direction, float tMax, float time, int location);

[__stages(raygeneration, closesthit, miss)] [ForceInline]
void TraceMotionRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
    uint hitGroupStride, uint missIndex, RayDesc ray, float time, inout P data)
{
    [__vulkanRayPayload] static P rayPayload;
    rayPayload = data;
    __target_switch
    {
    case glsl:
        __traceMotionAtLocation(scene, flags, mask, hitGroupOffset, hitGroupStride, missIndex, ray.Origin, ray.TMin,
            ray.Direction, ray.TMax, time, __location(rayPayload));
    default:
        __traceMotion(scene, flags, mask, hitGroupOffset, hitGroupStride, missIndex, ray.Origin, ray.TMin,
            ray.Direction, ray.TMax, time, rayPayload);
    }
    data = rayPayload;
}

[__stages(intersection, anyhit, closesthit, miss)] [__NoSideEffect]
[__requires(spirv, "SPV_NV_ray_tracing_motion_blur")] [__requires(spirv, "RayTracingMotionBlurNV")]
[__requires(glsl, "GL_NV_ray_tracing_motion_blur")]
__target_intrinsic(spirv, "OpLoad builtin(CurrentRayTimeNV)") __target_intrinsic(glsl, "gl_CurrentRayTimeNV")
float RayCurrentTime();

// Asks that invocations whose hints agree in their low `hintBits` bits go on together.
[__stages(raygeneration)]
[__requires(spirv, "SPV_NV_shader_invocation_reorder")] [__requires(spirv, "ShaderInvocationReorderNV")]
[__requires(glsl, "GL_NV_shader_invocation_reorder")]
__target_intrinsic(spirv, "OpReorderThreadWithHintNV") __target_intrinsic(glsl, "reorderThreadNV($0, $1)")
void ReorderThread(uint hint, uint hintBits);

[__NoSideEffect]
[__requires(spirv, "SPV_NV_cluster_acceleration_structure")] [__requires(spirv, "RayTracingClusterAccelerationStructureNV")]
[__requires(glsl, "GL_NV_cluster_acceleration_structure")]
__target_intrinsic(spirv, "OpRayQueryGetIntersectionClusterIdNV")
__target_intrinsic(glsl, "rayQueryGetIntersectionClusterIdNV($0, bool($1))")
int __clusterID<let Flags : uint>(inout RayQuery<Flags> query, uint isCommitted);

// -1 where the geometry has no clusters.
extension<let Flags : uint> RayQuery<Flags>
{
    [mutating] [ForceInline] int CandidateClusterID() { return __clusterID(this, 0u); }
    [mutating] [ForceInline] int CommittedClusterID() { return __clusterID(this, 1u); }
}
