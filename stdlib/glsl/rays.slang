// GLSL's ray tracing and ray queries. A payload arrives here as its variable, in place of its location.

static const uint gl_RayFlagsNoneEXT = 0;
static const uint gl_RayFlagsOpaqueEXT = 1;
static const uint gl_RayFlagsNoOpaqueEXT = 2;
static const uint gl_RayFlagsTerminateOnFirstHitEXT = 4;
static const uint gl_RayFlagsSkipClosestHitShaderEXT = 8;
static const uint gl_RayFlagsCullBackFacingTrianglesEXT = 16;
static const uint gl_RayFlagsCullFrontFacingTrianglesEXT = 32;
static const uint gl_RayFlagsCullOpaqueEXT = 64;
static const uint gl_RayFlagsCullNoOpaqueEXT = 128;
static const uint gl_RayFlagsSkipTrianglesEXT = 256;
static const uint gl_RayFlagsSkipAABBEXT = 512;
static const uint gl_HitKindFrontFacingTriangleEXT = 0xfe;
static const uint gl_HitKindBackFacingTriangleEXT = 0xff;
static const uint gl_RayQueryCommittedIntersectionNoneEXT = 0;
static const uint gl_RayQueryCommittedIntersectionTriangleEXT = 1;
static const uint gl_RayQueryCommittedIntersectionGeneratedEXT = 2;
static const uint gl_RayQueryCandidateIntersectionTriangleEXT = 0;
static const uint gl_RayQueryCandidateIntersectionAABBEXT = 1;

property uint3 gl_LaunchIDEXT { [ForceInline] get { return DispatchRaysIndex(); } }
property uint3 gl_LaunchSizeEXT { [ForceInline] get { return DispatchRaysDimensions(); } }
property float3 gl_WorldRayOriginEXT { [ForceInline] get { return WorldRayOrigin(); } }
property float3 gl_WorldRayDirectionEXT { [ForceInline] get { return WorldRayDirection(); } }
property float3 gl_ObjectRayOriginEXT { [ForceInline] get { return ObjectRayOrigin(); } }
property float3 gl_ObjectRayDirectionEXT { [ForceInline] get { return ObjectRayDirection(); } }
property float gl_RayTminEXT { [ForceInline] get { return RayTMin(); } }
property float gl_RayTmaxEXT { [ForceInline] get { return RayTCurrent(); } }
property float gl_HitTEXT { [ForceInline] get { return RayTCurrent(); } }
property uint gl_IncomingRayFlagsEXT { [ForceInline] get { return RayFlags(); } }
property uint gl_HitKindEXT { [ForceInline] get { return HitKind(); } }
property int gl_InstanceCustomIndexEXT { [ForceInline] get { return int(InstanceID()); } }
property int gl_GeometryIndexEXT { [ForceInline] get { return int(GeometryIndex()); } }
property float4x3 gl_ObjectToWorldEXT { [ForceInline] get { return ObjectToWorld4x3(); } }
property float4x3 gl_WorldToObjectEXT { [ForceInline] get { return WorldToObject4x3(); } }
property float3x4 gl_ObjectToWorld3x4EXT { [ForceInline] get { return ObjectToWorld3x4(); } }
property float3x4 gl_WorldToObject3x4EXT { [ForceInline] get { return WorldToObject3x4(); } }
property Array<float3, 3> gl_HitTriangleVertexPositionsEXT { [ForceInline] get { return __hitTrianglePositions(); } }
property float gl_CurrentRayTimeNV { [ForceInline] get { return RayCurrentTime(); } }

[ForceInline] void traceRayEXT<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
    uint hitGroupStride, uint missIndex, float3 origin, float tMin, float3 direction, float tMax, inout P data)
{
    RayDesc ray = { origin, tMin, direction, tMax };
    TraceRay(scene, flags, mask, hitGroupOffset, hitGroupStride, missIndex, ray, data);
}

[ForceInline] void traceRayMotionNV<P>(RaytracingAccelerationStructure scene, uint flags, uint mask,
    uint hitGroupOffset, uint hitGroupStride, uint missIndex, float3 origin, float tMin, float3 direction, float tMax,
    float time, inout P data)
{
    RayDesc ray = { origin, tMin, direction, tMax };
    TraceMotionRay(scene, flags, mask, hitGroupOffset, hitGroupStride, missIndex, ray, time, data);
}

[ForceInline] void executeCallableEXT<D>(uint index, inout D data) { CallShader(index, data); }
[ForceInline] void ignoreIntersectionEXT() { IgnoreHit(); }
[ForceInline] void terminateRayEXT() { AcceptHitAndEndSearch(); }

// The attributes are already in their variable.
[__stages(intersection)]
__target_intrinsic(spirv, "OpReportIntersectionKHR") __target_intrinsic(glsl, "reportIntersectionEXT($0, $1)")
bool reportIntersectionEXT(float t, uint kind);

[ForceInline] void rayQueryInitializeEXT(RayQuery<0> query, RaytracingAccelerationStructure scene, uint flags,
    uint mask, float3 origin, float tMin, float3 direction, float tMax)
{
    query.__start(scene, flags, mask, origin, tMin, direction, tMax);
}

[ForceInline] bool rayQueryProceedEXT(RayQuery<0> query) { return query.Proceed(); }
[ForceInline] void rayQueryTerminateEXT(RayQuery<0> query) { query.Abort(); }
[ForceInline]
void rayQueryGenerateIntersectionEXT(RayQuery<0> query, float t) { query.CommitProceduralPrimitiveHit(t); }
[ForceInline] void rayQueryConfirmIntersectionEXT(RayQuery<0> query) { query.CommitNonOpaqueTriangleHit(); }
[ForceInline] float rayQueryGetRayTMinEXT(RayQuery<0> query) { return query.RayTMin(); }
[ForceInline] uint rayQueryGetRayFlagsEXT(RayQuery<0> query) { return query.RayFlags(); }
[ForceInline] float3 rayQueryGetWorldRayOriginEXT(RayQuery<0> query) { return query.WorldRayOrigin(); }
[ForceInline] float3 rayQueryGetWorldRayDirectionEXT(RayQuery<0> query) { return query.WorldRayDirection(); }
[ForceInline]
bool rayQueryGetIntersectionCandidateAABBOpaqueEXT(RayQuery<0> query) { return query.__candidateBoxIsOpaque(); }

[ForceInline] uint rayQueryGetIntersectionTypeEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__hitType(true) : query.__hitType(false);
}

[ForceInline] float rayQueryGetIntersectionTEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__t(true) : query.__t(false);
}

[ForceInline] int rayQueryGetIntersectionInstanceCustomIndexEXT(RayQuery<0> query, constexpr bool committed)
{
    return int(committed ? query.__instanceCustomIndex(true) : query.__instanceCustomIndex(false));
}

[ForceInline] int rayQueryGetIntersectionInstanceIdEXT(RayQuery<0> query, constexpr bool committed)
{
    return int(committed ? query.__instanceIndex(true) : query.__instanceIndex(false));
}

[ForceInline]
uint rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__hitGroupOffset(true) : query.__hitGroupOffset(false);
}

[ForceInline] int rayQueryGetIntersectionGeometryIndexEXT(RayQuery<0> query, constexpr bool committed)
{
    return int(committed ? query.__geometryIndex(true) : query.__geometryIndex(false));
}

[ForceInline] int rayQueryGetIntersectionPrimitiveIndexEXT(RayQuery<0> query, constexpr bool committed)
{
    return int(committed ? query.__primitiveIndex(true) : query.__primitiveIndex(false));
}

[ForceInline] float2 rayQueryGetIntersectionBarycentricsEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__barycentrics(true) : query.__barycentrics(false);
}

[ForceInline] bool rayQueryGetIntersectionFrontFaceEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__frontFace(true) : query.__frontFace(false);
}

[ForceInline] float3 rayQueryGetIntersectionObjectRayOriginEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__objectOrigin(true) : query.__objectOrigin(false);
}

[ForceInline] float3 rayQueryGetIntersectionObjectRayDirectionEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__objectDirection(true) : query.__objectDirection(false);
}

[ForceInline] float4x3 rayQueryGetIntersectionObjectToWorldEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__objectToWorld(true) : query.__objectToWorld(false);
}

[ForceInline] float4x3 rayQueryGetIntersectionWorldToObjectEXT(RayQuery<0> query, constexpr bool committed)
{
    return committed ? query.__worldToObject(true) : query.__worldToObject(false);
}

[ForceInline] void rayQueryGetIntersectionTriangleVertexPositionsEXT(RayQuery<0> query, constexpr bool committed,
    out float3 corners[3])
{
    corners = committed ? query.__trianglePositions(true) : query.__trianglePositions(false);
}
