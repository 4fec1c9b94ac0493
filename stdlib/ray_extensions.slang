// NVIDIA's additions to ray tracing on Vulkan: motion blur, clusters of triangles, spheres, and linear swept spheres.

[__requires(spirv, "RayTracingMotionBlurNV")]
__target_intrinsic(spirv, "OpTraceRayMotionNV")
void __traceMotion<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
    uint hitGroupStride, uint missIndex, float3 origin, float tMin, float3 direction, float tMax, float time,
    __ref P data);

[__requires(glsl, "GL_NV_ray_tracing_motion_blur")]
__target_intrinsic(glsl, "traceRayMotionNV($0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)")
void __traceMotionAtLocation(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
    uint hitGroupStride, uint missIndex, float3 origin, float tMin, float3 direction, float tMax, float time,
    int location);

/// Traces a ray through a moving scene at a given time.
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

/// The time that the ray was traced at.
[__stages(intersection, anyhit, closesthit, miss)] [__NoSideEffect]
[__requires(spirv, "RayTracingMotionBlurNV")]
[__requires(glsl, "GL_NV_ray_tracing_motion_blur")]
__target_intrinsic(spirv, "OpLoad builtin(CurrentRayTimeNV)") __target_intrinsic(glsl, "gl_CurrentRayTimeNV")
float RayCurrentTime();

[__NoSideEffect]
[__requires(spirv, "RayTracingClusterAccelerationStructureNV")]
[__requires(glsl, "GL_NV_cluster_acceleration_structure")]
__target_intrinsic(spirv, "OpRayQueryGetIntersectionClusterIdNV")
__target_intrinsic(glsl, "rayQueryGetIntersectionClusterIdNV($0, bool($1))")
int __clusterID<let Flags : uint>(inout RayQuery<Flags> query, uint isCommitted);

// -1 where the geometry has no clusters.
extension<let Flags : uint> RayQuery<Flags>
{
    /// The number of the primitive's cluster, for the candidate.
    [mutating] [ForceInline] int CandidateClusterID() { return __clusterID(this, 0u); }
    /// The number of the primitive's cluster, for the accepted hit.
    [mutating] [ForceInline] int CommittedClusterID() { return __clusterID(this, 1u); }
}

/// The number of the primitive's cluster.
[__stages(anyhit, closesthit)] [__NoSideEffect]
[__requires(spirv, "RayTracingClusterAccelerationStructureNV")]
[__requires(glsl, "GL_NV_cluster_acceleration_structure")]
__target_intrinsic(spirv, "OpLoad builtin(ClusterIDNV)") __target_intrinsic(glsl, "gl_ClusterIDNV")
int GetClusterID();

// The sphere, or the pair of them, that a hit shader was called for. Positions are in object space.
/// Whether the primitive is a sphere.
[__stages(anyhit, closesthit)] [__NoSideEffect]
[__requires(spirv, "RayTracingSpheresGeometryNV")] [__requires(glsl, "GL_NV_linear_swept_spheres")]
__target_intrinsic(spirv, "OpLoad builtin(HitIsSphereNV)") __target_intrinsic(glsl, "gl_HitIsSphereNV")
bool IsSphereHit();

[__stages(anyhit, closesthit)] [__NoSideEffect]
[__requires(spirv, "RayTracingSpheresGeometryNV")] [__requires(glsl, "GL_NV_linear_swept_spheres")]
__target_intrinsic(spirv, "OpLoad builtin(HitSpherePositionNV)") __target_intrinsic(glsl, "gl_HitSpherePositionNV")
float3 __spherePosition();

[__stages(anyhit, closesthit)] [__NoSideEffect]
[__requires(spirv, "RayTracingSpheresGeometryNV")] [__requires(glsl, "GL_NV_linear_swept_spheres")]
__target_intrinsic(spirv, "OpLoad builtin(HitSphereRadiusNV)") __target_intrinsic(glsl, "gl_HitSphereRadiusNV")
float __sphereRadius();

/// Whether the primitive is a swept sphere.
[__stages(anyhit, closesthit)] [__NoSideEffect]
[__requires(spirv, "RayTracingLinearSweptSpheresGeometryNV")] [__requires(glsl, "GL_NV_linear_swept_spheres")]
__target_intrinsic(spirv, "OpLoad builtin(HitIsLSSNV)") __target_intrinsic(glsl, "gl_HitIsLSSNV")
bool IsLssHit();

[__stages(anyhit, closesthit)] [__NoSideEffect]
[__requires(spirv, "RayTracingLinearSweptSpheresGeometryNV")] [__requires(glsl, "GL_NV_linear_swept_spheres")]
__target_intrinsic(spirv, "OpLoad builtin(HitLSSPositionsNV)") __target_intrinsic(glsl, "gl_HitLSSPositionsNV")
Array<float3, 2> __lssPositions();

[__stages(anyhit, closesthit)] [__NoSideEffect]
[__requires(spirv, "RayTracingLinearSweptSpheresGeometryNV")] [__requires(glsl, "GL_NV_linear_swept_spheres")]
__target_intrinsic(spirv, "OpLoad builtin(HitLSSRadiiNV)") __target_intrinsic(glsl, "gl_HitLSSRadiiNV")
Array<float, 2> __lssRadii();

[ForceInline] float2x4 __spherePair(float3 positions[2], float radii[2])
{
    return float2x4(float4(positions[0], radii[0]), float4(positions[1], radii[1]));
}

/// The sphere's centre and radius.
[__stages(anyhit, closesthit)] [ForceInline]
float4 GetSpherePositionAndRadius() { return float4(__spherePosition(), __sphereRadius()); }

/// The centres and radii of the swept sphere's ends.
[__stages(anyhit, closesthit)] [ForceInline]
float2x4 GetLssPositionsAndRadii() { return __spherePair(__lssPositions(), __lssRadii()); }

// The same for a ray query.
[__NoSideEffect] [__requires(spirv, "RayTracingSpheresGeometryNV")] [__requires(glsl, "GL_NV_linear_swept_spheres")]
__target_intrinsic(spirv, "OpRayQueryIsSphereHitNV")
__target_intrinsic(glsl, "rayQueryIsSphereHitNV($0, bool($1))")
bool __querySphereHit<let Flags : uint>(inout RayQuery<Flags> query, uint isCommitted);

[__NoSideEffect] [__requires(spirv, "RayTracingSpheresGeometryNV")] [__requires(glsl, "GL_NV_linear_swept_spheres")]
__target_intrinsic(spirv, "OpRayQueryGetIntersectionSpherePositionNV")
__target_intrinsic(glsl, "rayQueryGetIntersectionSpherePositionNV($0, bool($1))")
float3 __querySpherePosition<let Flags : uint>(inout RayQuery<Flags> query, uint isCommitted);

[__NoSideEffect] [__requires(spirv, "RayTracingSpheresGeometryNV")] [__requires(glsl, "GL_NV_linear_swept_spheres")]
__target_intrinsic(spirv, "OpRayQueryGetIntersectionSphereRadiusNV")
__target_intrinsic(glsl, "rayQueryGetIntersectionSphereRadiusNV($0, bool($1))")
float __querySphereRadius<let Flags : uint>(inout RayQuery<Flags> query, uint isCommitted);

[__NoSideEffect] [__requires(spirv, "RayTracingLinearSweptSpheresGeometryNV")]
[__requires(glsl, "GL_NV_linear_swept_spheres")]
__target_intrinsic(spirv, "OpRayQueryIsLSSHitNV")
__target_intrinsic(glsl, "rayQueryIsLSSHitNV($0, bool($1))")
bool __queryLssHit<let Flags : uint>(inout RayQuery<Flags> query, uint isCommitted);

[__NoSideEffect] [__requires(spirv, "RayTracingLinearSweptSpheresGeometryNV")]
[__requires(glsl, "GL_NV_linear_swept_spheres")]
__target_intrinsic(spirv, "OpRayQueryGetIntersectionLSSHitValueNV")
__target_intrinsic(glsl, "rayQueryGetIntersectionLSSHitValueNV($0, bool($1))")
float __queryLssHitValue<let Flags : uint>(inout RayQuery<Flags> query, uint isCommitted);

[__NoSideEffect] [__requires(spirv, "RayTracingLinearSweptSpheresGeometryNV")]
__target_intrinsic(spirv, "OpRayQueryGetIntersectionLSSPositionsNV")
Array<float3, 2> __queryLssPositions<let Flags : uint>(inout RayQuery<Flags> query, uint isCommitted);

[__requires(glsl, "GL_NV_linear_swept_spheres")]
__target_intrinsic(glsl, "rayQueryGetIntersectionLSSPositionsNV($0, bool($1), $2)")
void __queryLssPositions<let Flags : uint>(inout RayQuery<Flags> query, uint isCommitted, out float3 positions[2]);

[__NoSideEffect] [__requires(spirv, "RayTracingLinearSweptSpheresGeometryNV")]
__target_intrinsic(spirv, "OpRayQueryGetIntersectionLSSRadiiNV")
Array<float, 2> __queryLssRadii<let Flags : uint>(inout RayQuery<Flags> query, uint isCommitted);

[__requires(glsl, "GL_NV_linear_swept_spheres")]
__target_intrinsic(glsl, "rayQueryGetIntersectionLSSRadiiNV($0, bool($1), $2)")
void __queryLssRadii<let Flags : uint>(inout RayQuery<Flags> query, uint isCommitted, out float radii[2]);

[ForceInline] float4 __querySphere<let Flags : uint>(inout RayQuery<Flags> query, uint isCommitted)
{
    return float4(__querySpherePosition(query, isCommitted), __querySphereRadius(query, isCommitted));
}

[ForceInline] float2x4 __queryLss<let Flags : uint>(inout RayQuery<Flags> query, uint isCommitted)
{
    __target_switch
    {
    case glsl:
        float3 positions[2];
        float radii[2];
        __queryLssPositions(query, isCommitted, positions);
        __queryLssRadii(query, isCommitted, radii);
        return __spherePair(positions, radii);
    default:
        return __spherePair(__queryLssPositions(query, isCommitted), __queryLssRadii(query, isCommitted));
    }
}

extension<let Flags : uint> RayQuery<Flags>
{
    /// Whether the primitive is a sphere that is not opaque, for the candidate.
    [mutating] [ForceInline] bool CandidateIsNonOpaqueSphereNV() { return __querySphereHit(this, 0u); }
    /// The sphere's centre and radius, for the candidate.
    [mutating] [ForceInline] float4 CandidateSphereObjectPositionAndRadiusNV() { return __querySphere(this, 0u); }
    /// Whether the primitive is a swept sphere that is not opaque, for the candidate.
    [mutating] [ForceInline] bool CandidateIsNonOpaqueLssNV() { return __queryLssHit(this, 0u); }
    /// The centres and radii of the swept sphere's ends, for the candidate.
    [mutating] [ForceInline] float2x4 CandidateLssObjectPositionsAndRadiiNV() { return __queryLss(this, 0u); }
    /// How far along the swept sphere the hit lies, for the candidate.
    [mutating] [ForceInline] float CandidateLssHitParameterNV() { return __queryLssHitValue(this, 0u); }

    /// Whether the primitive is a sphere, for the accepted hit.
    [mutating] [ForceInline] bool CommittedIsSphereNV() { return __querySphereHit(this, 1u); }
    /// The sphere's centre and radius, for the accepted hit.
    [mutating] [ForceInline] float4 CommittedSphereObjectPositionAndRadiusNV() { return __querySphere(this, 1u); }
    /// Whether the primitive is a swept sphere, for the accepted hit.
    [mutating] [ForceInline] bool CommittedIsLssNV() { return __queryLssHit(this, 1u); }
    /// The centres and radii of the swept sphere's ends, for the accepted hit.
    [mutating] [ForceInline] float2x4 CommittedLssObjectPositionsAndRadiiNV() { return __queryLss(this, 1u); }
    /// How far along the swept sphere the hit lies, for the accepted hit.
    [mutating] [ForceInline] float CommittedLssHitParameterNV() { return __queryLssHitValue(this, 1u); }
}
