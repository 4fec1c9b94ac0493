// GLSL's ray tracing and ray queries. A payload arrives here as its variable, in place of its location.

/// Traces in the usual way.
static const uint gl_RayFlagsNoneEXT = 0;
/// Takes all geometry as opaque.
static const uint gl_RayFlagsOpaqueEXT = 1;
/// Takes no geometry as opaque.
static const uint gl_RayFlagsNoOpaqueEXT = 2;
/// Stops at the first hit found, which need not be the nearest.
static const uint gl_RayFlagsTerminateOnFirstHitEXT = 4;
/// Runs no closest-hit shader.
static const uint gl_RayFlagsSkipClosestHitShaderEXT = 8;
/// Ignores the backs of triangles.
static const uint gl_RayFlagsCullBackFacingTrianglesEXT = 16;
/// Ignores the fronts of triangles.
static const uint gl_RayFlagsCullFrontFacingTrianglesEXT = 32;
/// Ignores opaque geometry.
static const uint gl_RayFlagsCullOpaqueEXT = 64;
/// Ignores geometry that is not opaque.
static const uint gl_RayFlagsCullNoOpaqueEXT = 128;
/// Ignores triangles.
static const uint gl_RayFlagsSkipTrianglesEXT = 256;
/// Ignores procedural primitives.
static const uint gl_RayFlagsSkipAABBEXT = 512;
/// The front of a triangle was hit.
static const uint gl_HitKindFrontFacingTriangleEXT = 0xfe;
/// The back of a triangle was hit.
static const uint gl_HitKindBackFacingTriangleEXT = 0xff;
/// No hit has been accepted.
static const uint gl_RayQueryCommittedIntersectionNoneEXT = 0;
/// The accepted hit is on a triangle.
static const uint gl_RayQueryCommittedIntersectionTriangleEXT = 1;
/// The accepted hit is on a procedural primitive.
static const uint gl_RayQueryCommittedIntersectionGeneratedEXT = 2;
/// The candidate is a triangle that is not opaque.
static const uint gl_RayQueryCandidateIntersectionTriangleEXT = 0;
/// The candidate is the box of a procedural primitive.
static const uint gl_RayQueryCandidateIntersectionAABBEXT = 1;

/// This thread's place in the launch.
property uint3 gl_LaunchIDEXT { [ForceInline] get { return DispatchRaysIndex(); } }
/// The size of the launch.
property uint3 gl_LaunchSizeEXT { [ForceInline] get { return DispatchRaysDimensions(); } }
/// The ray's origin in world space.
property float3 gl_WorldRayOriginEXT { [ForceInline] get { return WorldRayOrigin(); } }
/// The ray's direction in world space.
property float3 gl_WorldRayDirectionEXT { [ForceInline] get { return WorldRayDirection(); } }
/// The ray's origin in the instance's space.
property float3 gl_ObjectRayOriginEXT { [ForceInline] get { return ObjectRayOrigin(); } }
/// The ray's direction in the instance's space.
property float3 gl_ObjectRayDirectionEXT { [ForceInline] get { return ObjectRayDirection(); } }
/// The distance from which hits count.
property float gl_RayTminEXT { [ForceInline] get { return RayTMin(); } }
/// The distance to the hit, or else to the ray's end.
property float gl_RayTmaxEXT { [ForceInline] get { return RayTCurrent(); } }
/// The distance along the ray.
property float gl_HitTEXT { [ForceInline] get { return RayTCurrent(); } }
/// The flags that the ray was traced with.
property uint gl_IncomingRayFlagsEXT { [ForceInline] get { return RayFlags(); } }
/// The side of the triangle, or the kind that an intersection shader reported.
property uint gl_HitKindEXT { [ForceInline] get { return HitKind(); } }
/// The number that the host gave the instance.
property int gl_InstanceCustomIndexEXT { [ForceInline] get { return int(InstanceID()); } }
/// The geometry's place in its instance.
property int gl_GeometryIndexEXT { [ForceInline] get { return int(GeometryIndex()); } }
/// The matrix from the instance's space to world space.
property float4x3 gl_ObjectToWorldEXT { [ForceInline] get { return ObjectToWorld4x3(); } }
/// The matrix from world space to the instance's space.
property float4x3 gl_WorldToObjectEXT { [ForceInline] get { return WorldToObject4x3(); } }
/// The matrix from the instance's space to world space.
property float3x4 gl_ObjectToWorld3x4EXT { [ForceInline] get { return ObjectToWorld3x4(); } }
/// The matrix from world space to the instance's space.
property float3x4 gl_WorldToObject3x4EXT { [ForceInline] get { return WorldToObject3x4(); } }
/// The triangle's corners in the instance's space.
property Array<float3, 3> gl_HitTriangleVertexPositionsEXT { [ForceInline] get { return __hitTrianglePositions(); } }
/// The time that the ray was traced at.
property float gl_CurrentRayTimeNV { [ForceInline] get { return RayCurrentTime(); } }

/// Traces a ray, and runs the hit or miss shaders on a payload.
[ForceInline] void traceRayEXT<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
    uint hitGroupStride, uint missIndex, float3 origin, float tMin, float3 direction, float tMax, inout P data)
{
    RayDesc ray = { origin, tMin, direction, tMax };
    TraceRay(scene, flags, mask, hitGroupOffset, hitGroupStride, missIndex, ray, data);
}

/// Traces a ray through a moving scene at a given time.
[ForceInline] void traceRayMotionNV<P>(RaytracingAccelerationStructure scene, uint flags, uint mask,
    uint hitGroupOffset, uint hitGroupStride, uint missIndex, float3 origin, float tMin, float3 direction, float tMax,
    float time, inout P data)
{
    RayDesc ray = { origin, tMin, direction, tMax };
    TraceMotionRay(scene, flags, mask, hitGroupOffset, hitGroupStride, missIndex, ray, time, data);
}

/// Runs a callable shader from the binding table.
[ForceInline] void executeCallableEXT<D>(uint index, inout D data) { CallShader(index, data); }
/// Rejects this hit, and ends the any-hit shader.
[ForceInline] void ignoreIntersectionEXT() { IgnoreHit(); }
/// Accepts this hit as the last, and ends the any-hit shader.
[ForceInline] void terminateRayEXT() { AcceptHitAndEndSearch(); }

// The attributes are already in their variable.
/// Offers a hit from an intersection shader, and returns whether it was accepted.
[__stages(intersection)]
__target_intrinsic(spirv, "OpReportIntersectionKHR") __target_intrinsic(glsl, "reportIntersectionEXT($0, $1)")
bool reportIntersectionEXT(float t, uint kind);

/// Starts a query for a ray.
[ForceInline] void rayQueryInitializeEXT(RayQuery<0> query, RaytracingAccelerationStructure scene, uint flags,
    uint mask, float3 origin, float tMin, float3 direction, float tMax)
{
    query.__start(scene, flags, mask, origin, tMin, direction, tMax);
}

/// Goes on to the next candidate, and returns whether there is one.
[ForceInline] bool rayQueryProceedEXT(RayQuery<0> query) { return query.Proceed(); }
/// Ends the search.
[ForceInline] void rayQueryTerminateEXT(RayQuery<0> query) { query.Abort(); }
/// Accepts a hit on the candidate primitive, at a distance.
[ForceInline]
void rayQueryGenerateIntersectionEXT(RayQuery<0> query, float t) { query.CommitProceduralPrimitiveHit(t); }
/// Accepts the candidate triangle.
[ForceInline] void rayQueryConfirmIntersectionEXT(RayQuery<0> query) { query.CommitNonOpaqueTriangleHit(); }
/// The distance from which hits count.
[ForceInline] float rayQueryGetRayTMinEXT(RayQuery<0> query) { return query.RayTMin(); }
/// The flags that the ray was traced with.
[ForceInline] uint rayQueryGetRayFlagsEXT(RayQuery<0> query) { return query.RayFlags(); }
/// The ray's origin in world space.
[ForceInline] float3 rayQueryGetWorldRayOriginEXT(RayQuery<0> query) { return query.WorldRayOrigin(); }
/// The ray's direction in world space.
[ForceInline] float3 rayQueryGetWorldRayDirectionEXT(RayQuery<0> query) { return query.WorldRayDirection(); }
/// Whether the candidate primitive is opaque.
[ForceInline]
bool rayQueryGetIntersectionCandidateAABBOpaqueEXT(RayQuery<0> query) { return query.__candidateBoxIsOpaque(); }

/// What kind of primitive the candidate or the accepted hit is on.
[ForceInline] uint rayQueryGetIntersectionTypeEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__hitType(true) : query.__hitType(false);
}

/// The distance along the ray, for the candidate or the accepted hit.
[ForceInline] float rayQueryGetIntersectionTEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__t(true) : query.__t(false);
}

/// The number that the host gave the instance, for the candidate or the accepted hit.
[ForceInline] int rayQueryGetIntersectionInstanceCustomIndexEXT(RayQuery<0> query, constexpr bool committed)
{
    return int(committed ? query.__instanceCustomIndex(true) : query.__instanceCustomIndex(false));
}

/// The instance's place in the scene, for the candidate or the accepted hit.
[ForceInline] int rayQueryGetIntersectionInstanceIdEXT(RayQuery<0> query, constexpr bool committed)
{
    return int(committed ? query.__instanceIndex(true) : query.__instanceIndex(false));
}

/// The instance's offset in the table of hit groups, for the candidate or the accepted hit.
[ForceInline]
uint rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__hitGroupOffset(true) : query.__hitGroupOffset(false);
}

/// The geometry's place in its instance, for the candidate or the accepted hit.
[ForceInline] int rayQueryGetIntersectionGeometryIndexEXT(RayQuery<0> query, constexpr bool committed)
{
    return int(committed ? query.__geometryIndex(true) : query.__geometryIndex(false));
}

/// The primitive's place in its geometry, for the candidate or the accepted hit.
[ForceInline] int rayQueryGetIntersectionPrimitiveIndexEXT(RayQuery<0> query, constexpr bool committed)
{
    return int(committed ? query.__primitiveIndex(true) : query.__primitiveIndex(false));
}

/// The weights of the triangle's second and third corners, for the candidate or the accepted hit.
[ForceInline] float2 rayQueryGetIntersectionBarycentricsEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__barycentrics(true) : query.__barycentrics(false);
}

/// Whether the ray meets the triangle's front, for the candidate or the accepted hit.
[ForceInline] bool rayQueryGetIntersectionFrontFaceEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__frontFace(true) : query.__frontFace(false);
}

/// The ray's origin in the instance's space, for the candidate or the accepted hit.
[ForceInline] float3 rayQueryGetIntersectionObjectRayOriginEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__objectOrigin(true) : query.__objectOrigin(false);
}

/// The ray's direction in the instance's space, for the candidate or the accepted hit.
[ForceInline] float3 rayQueryGetIntersectionObjectRayDirectionEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__objectDirection(true) : query.__objectDirection(false);
}

/// The matrix from the instance's space to world space, for the candidate or the accepted hit.
[ForceInline] float4x3 rayQueryGetIntersectionObjectToWorldEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__objectToWorld(true) : query.__objectToWorld(false);
}

/// The matrix from world space to the instance's space, for the candidate or the accepted hit.
[ForceInline] float4x3 rayQueryGetIntersectionWorldToObjectEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__worldToObject(true) : query.__worldToObject(false);
}

/// The triangle's corners in the instance's space, for the candidate or the accepted hit.
[ForceInline] void rayQueryGetIntersectionTriangleVertexPositionsEXT(RayQuery<0> query, constexpr bool committed,
    out float3 corners[3])
{
    corners = committed ? query.__trianglePositions(true) : query.__trianglePositions(false);
}
