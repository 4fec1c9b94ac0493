// Tracing a ray inside any shader, one candidate hit at a time.

typealias COMMITTED_STATUS = uint;
static const COMMITTED_STATUS COMMITTED_NOTHING = 0;
static const COMMITTED_STATUS COMMITTED_TRIANGLE_HIT = 1;
static const COMMITTED_STATUS COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2;

typealias CANDIDATE_TYPE = uint;
static const CANDIDATE_TYPE CANDIDATE_NON_OPAQUE_TRIANGLE = 0;
static const CANDIDATE_TYPE CANDIDATE_PROCEDURAL_PRIMITIVE = 1;

extension<let Flags : uint> RayQuery<Flags>
{
    [mutating] __intrinsic_op("ray.query_start")
    void __start(RaytracingAccelerationStructure scene, uint flags, uint mask, float3 origin, float tMin,
        float3 direction, float tMax);

    [mutating] [ForceInline]
    void TraceRayInline(RaytracingAccelerationStructure scene, uint flags, uint mask, RayDesc ray)
    {
        __start(scene, flags, mask, ray.Origin, ray.TMin, ray.Direction, ray.TMax);
    }

    [mutating] __intrinsic_op("ray.query_proceed") bool Proceed();
    [mutating] __intrinsic_op("ray.query_abort") void Abort();
    [mutating] __intrinsic_op("ray.query_commit_triangle") void CommitNonOpaqueTriangleHit();
    [mutating] __intrinsic_op("ray.query_commit_procedural") void CommitProceduralPrimitiveHit(float t);
    [mutating] __intrinsic_op("ray.query_flags") uint RayFlags();
    [mutating] __intrinsic_op("ray.query_t_min") float RayTMin();
    [mutating] __intrinsic_op("ray.query_world_origin") float3 WorldRayOrigin();
    [mutating] __intrinsic_op("ray.query_world_direction") float3 WorldRayDirection();
    [mutating] __intrinsic_op("ray.query_candidate_box_is_opaque") bool __candidateBoxIsOpaque();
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
    [mutating] [ForceInline] uint CandidateType() { return __hitType(false); }
    [mutating] [ForceInline] float CandidateTriangleRayT() { return __t(false); }
    [mutating] [ForceInline] uint CandidateInstanceID() { return __instanceCustomIndex(false); }
    [mutating] [ForceInline] uint CandidateInstanceIndex() { return __instanceIndex(false); }
    [mutating] [ForceInline] uint CandidateInstanceContributionToHitGroupIndex() { return __hitGroupOffset(false); }
    [mutating] [ForceInline] uint CandidateGeometryIndex() { return __geometryIndex(false); }
    [mutating] [ForceInline] uint CandidatePrimitiveIndex() { return __primitiveIndex(false); }
    [mutating] [ForceInline] float2 CandidateTriangleBarycentrics() { return __barycentrics(false); }
    [mutating] [ForceInline] bool CandidateTriangleFrontFace() { return __frontFace(false); }
    [mutating] [ForceInline] float3 CandidateObjectRayOrigin() { return __objectOrigin(false); }
    [mutating] [ForceInline] float3 CandidateObjectRayDirection() { return __objectDirection(false); }
    [mutating] [ForceInline] float4x3 CandidateObjectToWorld4x3() { return __objectToWorld(false); }
    [mutating] [ForceInline] float4x3 CandidateWorldToObject4x3() { return __worldToObject(false); }
    [mutating] [ForceInline] Array<float3, 3> CandidateGetIntersectionTriangleVertexPositions()
    {
        return __trianglePositions(false);
    }
    [mutating] [ForceInline] float3x4 CandidateObjectToWorld3x4() { return transpose(CandidateObjectToWorld4x3()); }
    [mutating] [ForceInline] float3x4 CandidateWorldToObject3x4() { return transpose(CandidateWorldToObject4x3()); }

    // Vulkan's names for the same.
    [mutating] [ForceInline] uint CandidateRayInstanceCustomIndex() { return __instanceCustomIndex(false); }
    [mutating] [ForceInline] uint CandidateRayInstanceId() { return __instanceIndex(false); }
    [mutating] [ForceInline]
    uint CandidateRayInstanceShaderBindingTableRecordOffset() { return __hitGroupOffset(false); }
    [mutating] [ForceInline] uint CandidateRayGeometryIndex() { return __geometryIndex(false); }
    [mutating] [ForceInline] uint CandidateRayPrimitiveIndex() { return __primitiveIndex(false); }
    [mutating] [ForceInline] float2 CandidateRayBarycentrics() { return __barycentrics(false); }
    [mutating] [ForceInline] bool CandidateRayFrontFace() { return __frontFace(false); }
    [mutating] [ForceInline] float3 CandidateRayObjectRayOrigin() { return __objectOrigin(false); }
    [mutating] [ForceInline] float3 CandidateRayObjectRayDirection() { return __objectDirection(false); }
    [mutating] [ForceInline] float4x3 CandidateRayObjectToWorld() { return __objectToWorld(false); }
    [mutating] [ForceInline] float4x3 CandidateRayWorldToObject() { return __worldToObject(false); }
}

// The closest hit accepted so far.
extension<let Flags : uint> RayQuery<Flags>
{
    [mutating] [ForceInline] uint CommittedStatus() { return __hitType(true); }
    [mutating] [ForceInline] float CommittedRayT() { return __t(true); }
    [mutating] [ForceInline] uint CommittedInstanceID() { return __instanceCustomIndex(true); }
    [mutating] [ForceInline] uint CommittedInstanceIndex() { return __instanceIndex(true); }
    [mutating] [ForceInline] uint CommittedInstanceContributionToHitGroupIndex() { return __hitGroupOffset(true); }
    [mutating] [ForceInline] uint CommittedGeometryIndex() { return __geometryIndex(true); }
    [mutating] [ForceInline] uint CommittedPrimitiveIndex() { return __primitiveIndex(true); }
    [mutating] [ForceInline] float2 CommittedTriangleBarycentrics() { return __barycentrics(true); }
    [mutating] [ForceInline] bool CommittedTriangleFrontFace() { return __frontFace(true); }
    [mutating] [ForceInline] float3 CommittedObjectRayOrigin() { return __objectOrigin(true); }
    [mutating] [ForceInline] float3 CommittedObjectRayDirection() { return __objectDirection(true); }
    [mutating] [ForceInline] float4x3 CommittedObjectToWorld4x3() { return __objectToWorld(true); }
    [mutating] [ForceInline] float4x3 CommittedWorldToObject4x3() { return __worldToObject(true); }
    [mutating] [ForceInline] Array<float3, 3> CommittedGetIntersectionTriangleVertexPositions()
    {
        return __trianglePositions(true);
    }
    [mutating] [ForceInline] float3x4 CommittedObjectToWorld3x4() { return transpose(CommittedObjectToWorld4x3()); }
    [mutating] [ForceInline] float3x4 CommittedWorldToObject3x4() { return transpose(CommittedWorldToObject4x3()); }

    // Vulkan's names for the same.
    [mutating] [ForceInline] uint CommittedRayInstanceCustomIndex() { return __instanceCustomIndex(true); }
    [mutating] [ForceInline] uint CommittedRayInstanceId() { return __instanceIndex(true); }
    [mutating] [ForceInline]
    uint CommittedRayInstanceShaderBindingTableRecordOffset() { return __hitGroupOffset(true); }
    [mutating] [ForceInline] uint CommittedRayGeometryIndex() { return __geometryIndex(true); }
    [mutating] [ForceInline] uint CommittedRayPrimitiveIndex() { return __primitiveIndex(true); }
    [mutating] [ForceInline] float2 CommittedRayBarycentrics() { return __barycentrics(true); }
    [mutating] [ForceInline] bool CommittedRayFrontFace() { return __frontFace(true); }
    [mutating] [ForceInline] float3 CommittedRayObjectRayOrigin() { return __objectOrigin(true); }
    [mutating] [ForceInline] float3 CommittedRayObjectRayDirection() { return __objectDirection(true); }
    [mutating] [ForceInline] float4x3 CommittedRayObjectToWorld() { return __objectToWorld(true); }
    [mutating] [ForceInline] float4x3 CommittedRayWorldToObject() { return __worldToObject(true); }
}
