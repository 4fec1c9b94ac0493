// Tracing a ray inside any shader, one candidate hit at a time.

/// What a ray query has accepted.
typealias COMMITTED_STATUS = uint;
/// No hit has been accepted.
static const COMMITTED_STATUS COMMITTED_NOTHING = 0;
/// The accepted hit is on a triangle.
static const COMMITTED_STATUS COMMITTED_TRIANGLE_HIT = 1;
/// The accepted hit is on a procedural primitive.
static const COMMITTED_STATUS COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2;

/// What a ray query has stopped at.
typealias CANDIDATE_TYPE = uint;
/// The candidate is a triangle that is not opaque.
static const CANDIDATE_TYPE CANDIDATE_NON_OPAQUE_TRIANGLE = 0;
/// The candidate is the box of a procedural primitive.
static const CANDIDATE_TYPE CANDIDATE_PROCEDURAL_PRIMITIVE = 1;

extension<let Flags : uint> RayQuery<Flags>
{
    [mutating] __intrinsic_op("ray.query_start")
    void __start(RaytracingAccelerationStructure scene, uint flags, uint mask, float3 origin, float tMin,
        float3 direction, float tMax);

    /// Starts a query for a ray.
    [mutating] [ForceInline]
    void TraceRayInline(RaytracingAccelerationStructure scene, uint flags, uint mask, RayDesc ray)
    {
        __start(scene, flags, mask, ray.Origin, ray.TMin, ray.Direction, ray.TMax);
    }

    /// Goes on to the next candidate, and returns whether there is one.
    [mutating] __intrinsic_op("ray.query_proceed") bool Proceed();
    /// Ends the search.
    [mutating] __intrinsic_op("ray.query_abort") void Abort();
    /// Accepts the candidate triangle.
    [mutating] __intrinsic_op("ray.query_commit_triangle") void CommitNonOpaqueTriangleHit();
    /// Accepts a hit on the candidate primitive, at a distance.
    [mutating] __intrinsic_op("ray.query_commit_procedural") void CommitProceduralPrimitiveHit(float t);
    /// The flags that the ray was traced with.
    [mutating] __intrinsic_op("ray.query_flags") uint RayFlags();
    /// The distance from which hits count.
    [mutating] __intrinsic_op("ray.query_t_min") float RayTMin();
    /// The ray's origin in world space.
    [mutating] __intrinsic_op("ray.query_world_origin") float3 WorldRayOrigin();
    /// The ray's direction in world space.
    [mutating] __intrinsic_op("ray.query_world_direction") float3 WorldRayDirection();
    [mutating] __intrinsic_op("ray.query_candidate_box_is_opaque") bool __candidateBoxIsOpaque();
    /// Whether the candidate primitive is not opaque.
    [mutating] [ForceInline] bool CandidateProceduralPrimitiveNonOpaque() { return !__candidateBoxIsOpaque(); }

    [mutating] __intrinsic_op("ray.query_hit_type") uint __hitType(bool committed);
    [mutating] __intrinsic_op("ray.query_t") float __t(bool committed);
    [mutating] __intrinsic_op("ray.query_instance_custom_index") uint __instanceCustomIndex(bool committed);
    [mutating] __intrinsic_op("ray.query_instance_index") uint __instanceIndex(bool committed);
    [mutating] __intrinsic_op("ray.query_hit_group_offset") uint __hitGroupOffset(bool committed);
    [mutating] __intrinsic_op("ray.query_geometry_index") uint __geometryIndex(bool committed);
    [mutating] __intrinsic_op("ray.query_primitive_index") uint __primitiveIndex(bool committed);
    [mutating] __intrinsic_op("ray.query_barycentrics") float2 __barycentrics(bool committed);
    [mutating] __intrinsic_op("ray.query_front_face") bool __frontFace(bool committed);
    [mutating] __intrinsic_op("ray.query_object_origin") float3 __objectOrigin(bool committed);
    [mutating] __intrinsic_op("ray.query_object_direction") float3 __objectDirection(bool committed);
    [mutating] __intrinsic_op("ray.query_object_to_world") float4x3 __objectToWorld(bool committed);
    [mutating] __intrinsic_op("ray.query_world_to_object") float4x3 __worldToObject(bool committed);
    [mutating] __intrinsic_op("ray.query_triangle_positions") Array<float3, 3> __trianglePositions(bool committed);
}

// The hit that `Proceed` stopped at.
extension<let Flags : uint> RayQuery<Flags>
{
    /// What kind of primitive the candidate is.
    [mutating] [ForceInline] uint CandidateType() { return __hitType(false); }
    /// The distance along the ray, for the candidate.
    [mutating] [ForceInline] float CandidateTriangleRayT() { return __t(false); }
    /// The number that the host gave the instance, for the candidate.
    [mutating] [ForceInline] uint CandidateInstanceID() { return __instanceCustomIndex(false); }
    /// The instance's place in the scene, for the candidate.
    [mutating] [ForceInline] uint CandidateInstanceIndex() { return __instanceIndex(false); }
    /// The instance's offset in the table of hit groups, for the candidate.
    [mutating] [ForceInline] uint CandidateInstanceContributionToHitGroupIndex() { return __hitGroupOffset(false); }
    /// The geometry's place in its instance, for the candidate.
    [mutating] [ForceInline] uint CandidateGeometryIndex() { return __geometryIndex(false); }
    /// The primitive's place in its geometry, for the candidate.
    [mutating] [ForceInline] uint CandidatePrimitiveIndex() { return __primitiveIndex(false); }
    /// The weights of the triangle's second and third corners, for the candidate.
    [mutating] [ForceInline] float2 CandidateTriangleBarycentrics() { return __barycentrics(false); }
    /// Whether the ray meets the triangle's front, for the candidate.
    [mutating] [ForceInline] bool CandidateTriangleFrontFace() { return __frontFace(false); }
    /// The ray's origin in the instance's space, for the candidate.
    [mutating] [ForceInline] float3 CandidateObjectRayOrigin() { return __objectOrigin(false); }
    /// The ray's direction in the instance's space, for the candidate.
    [mutating] [ForceInline] float3 CandidateObjectRayDirection() { return __objectDirection(false); }
    /// The matrix from the instance's space to world space, for the candidate.
    [mutating] [ForceInline] float4x3 CandidateObjectToWorld4x3() { return __objectToWorld(false); }
    /// The matrix from world space to the instance's space, for the candidate.
    [mutating] [ForceInline] float4x3 CandidateWorldToObject4x3() { return __worldToObject(false); }
    /// The triangle's corners in the instance's space, for the candidate.
    [mutating] [ForceInline] Array<float3, 3> CandidateGetIntersectionTriangleVertexPositions()
    {
        return __trianglePositions(false);
    }
    /// The matrix from the instance's space to world space, for the candidate.
    [mutating] [ForceInline] float3x4 CandidateObjectToWorld3x4() { return transpose(CandidateObjectToWorld4x3()); }
    /// The matrix from world space to the instance's space, for the candidate.
    [mutating] [ForceInline] float3x4 CandidateWorldToObject3x4() { return transpose(CandidateWorldToObject4x3()); }

    // Vulkan's names for the same.
    /// The number that the host gave the instance, for the candidate.
    [mutating] [ForceInline] uint CandidateRayInstanceCustomIndex() { return __instanceCustomIndex(false); }
    /// The instance's place in the scene, for the candidate.
    [mutating] [ForceInline] uint CandidateRayInstanceId() { return __instanceIndex(false); }
    /// The instance's offset in the table of hit groups, for the candidate.
    [mutating] [ForceInline]
    uint CandidateRayInstanceShaderBindingTableRecordOffset() { return __hitGroupOffset(false); }
    /// The geometry's place in its instance, for the candidate.
    [mutating] [ForceInline] uint CandidateRayGeometryIndex() { return __geometryIndex(false); }
    /// The primitive's place in its geometry, for the candidate.
    [mutating] [ForceInline] uint CandidateRayPrimitiveIndex() { return __primitiveIndex(false); }
    /// The weights of the triangle's second and third corners, for the candidate.
    [mutating] [ForceInline] float2 CandidateRayBarycentrics() { return __barycentrics(false); }
    /// Whether the ray meets the triangle's front, for the candidate.
    [mutating] [ForceInline] bool CandidateRayFrontFace() { return __frontFace(false); }
    /// The ray's origin in the instance's space, for the candidate.
    [mutating] [ForceInline] float3 CandidateRayObjectRayOrigin() { return __objectOrigin(false); }
    /// The ray's direction in the instance's space, for the candidate.
    [mutating] [ForceInline] float3 CandidateRayObjectRayDirection() { return __objectDirection(false); }
    /// The matrix from the instance's space to world space, for the candidate.
    [mutating] [ForceInline] float4x3 CandidateRayObjectToWorld() { return __objectToWorld(false); }
    /// The matrix from world space to the instance's space, for the candidate.
    [mutating] [ForceInline] float4x3 CandidateRayWorldToObject() { return __worldToObject(false); }
}

// The closest hit accepted so far.
extension<let Flags : uint> RayQuery<Flags>
{
    /// What kind of hit has been accepted, if any.
    [mutating] [ForceInline] uint CommittedStatus() { return __hitType(true); }
    /// The distance along the ray, for the accepted hit.
    [mutating] [ForceInline] float CommittedRayT() { return __t(true); }
    /// The number that the host gave the instance, for the accepted hit.
    [mutating] [ForceInline] uint CommittedInstanceID() { return __instanceCustomIndex(true); }
    /// The instance's place in the scene, for the accepted hit.
    [mutating] [ForceInline] uint CommittedInstanceIndex() { return __instanceIndex(true); }
    /// The instance's offset in the table of hit groups, for the accepted hit.
    [mutating] [ForceInline] uint CommittedInstanceContributionToHitGroupIndex() { return __hitGroupOffset(true); }
    /// The geometry's place in its instance, for the accepted hit.
    [mutating] [ForceInline] uint CommittedGeometryIndex() { return __geometryIndex(true); }
    /// The primitive's place in its geometry, for the accepted hit.
    [mutating] [ForceInline] uint CommittedPrimitiveIndex() { return __primitiveIndex(true); }
    /// The weights of the triangle's second and third corners, for the accepted hit.
    [mutating] [ForceInline] float2 CommittedTriangleBarycentrics() { return __barycentrics(true); }
    /// Whether the ray meets the triangle's front, for the accepted hit.
    [mutating] [ForceInline] bool CommittedTriangleFrontFace() { return __frontFace(true); }
    /// The ray's origin in the instance's space, for the accepted hit.
    [mutating] [ForceInline] float3 CommittedObjectRayOrigin() { return __objectOrigin(true); }
    /// The ray's direction in the instance's space, for the accepted hit.
    [mutating] [ForceInline] float3 CommittedObjectRayDirection() { return __objectDirection(true); }
    /// The matrix from the instance's space to world space, for the accepted hit.
    [mutating] [ForceInline] float4x3 CommittedObjectToWorld4x3() { return __objectToWorld(true); }
    /// The matrix from world space to the instance's space, for the accepted hit.
    [mutating] [ForceInline] float4x3 CommittedWorldToObject4x3() { return __worldToObject(true); }
    /// The triangle's corners in the instance's space, for the accepted hit.
    [mutating] [ForceInline] Array<float3, 3> CommittedGetIntersectionTriangleVertexPositions()
    {
        return __trianglePositions(true);
    }
    /// The matrix from the instance's space to world space, for the accepted hit.
    [mutating] [ForceInline] float3x4 CommittedObjectToWorld3x4() { return transpose(CommittedObjectToWorld4x3()); }
    /// The matrix from world space to the instance's space, for the accepted hit.
    [mutating] [ForceInline] float3x4 CommittedWorldToObject3x4() { return transpose(CommittedWorldToObject4x3()); }

    // Vulkan's names for the same.
    /// The number that the host gave the instance, for the accepted hit.
    [mutating] [ForceInline] uint CommittedRayInstanceCustomIndex() { return __instanceCustomIndex(true); }
    /// The instance's place in the scene, for the accepted hit.
    [mutating] [ForceInline] uint CommittedRayInstanceId() { return __instanceIndex(true); }
    /// The instance's offset in the table of hit groups, for the accepted hit.
    [mutating] [ForceInline]
    uint CommittedRayInstanceShaderBindingTableRecordOffset() { return __hitGroupOffset(true); }
    /// The geometry's place in its instance, for the accepted hit.
    [mutating] [ForceInline] uint CommittedRayGeometryIndex() { return __geometryIndex(true); }
    /// The primitive's place in its geometry, for the accepted hit.
    [mutating] [ForceInline] uint CommittedRayPrimitiveIndex() { return __primitiveIndex(true); }
    /// The weights of the triangle's second and third corners, for the accepted hit.
    [mutating] [ForceInline] float2 CommittedRayBarycentrics() { return __barycentrics(true); }
    /// Whether the ray meets the triangle's front, for the accepted hit.
    [mutating] [ForceInline] bool CommittedRayFrontFace() { return __frontFace(true); }
    /// The ray's origin in the instance's space, for the accepted hit.
    [mutating] [ForceInline] float3 CommittedRayObjectRayOrigin() { return __objectOrigin(true); }
    /// The ray's direction in the instance's space, for the accepted hit.
    [mutating] [ForceInline] float3 CommittedRayObjectRayDirection() { return __objectDirection(true); }
    /// The matrix from the instance's space to world space, for the accepted hit.
    [mutating] [ForceInline] float4x3 CommittedRayObjectToWorld() { return __objectToWorld(true); }
    /// The matrix from world space to the instance's space, for the accepted hit.
    [mutating] [ForceInline] float4x3 CommittedRayWorldToObject() { return __worldToObject(true); }
}
