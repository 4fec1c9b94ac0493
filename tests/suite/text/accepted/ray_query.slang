// A ray traced inside a compute shader, by a query that is passed to a function.

RaytracingAccelerationStructure scene;
RWStructuredBuffer<float4> hits;

void finish(inout RayQuery<RAY_FLAG_CULL_BACK_FACING_TRIANGLES> query)
{
    while (query.Proceed())
    {
        if (query.CandidateType() == CANDIDATE_NON_OPAQUE_TRIANGLE)
            query.CommitNonOpaqueTriangleHit();
        else if (query.CandidateProceduralPrimitiveNonOpaque())
            query.CommitProceduralPrimitiveHit(1.0);
    }
}

[shader("compute")]
[numthreads(1, 1, 1)]
void computeMain()
{
    RayDesc ray = { hits[0].xyz, 0.0, hits[1].xyz, 100.0 };
    RayQuery<RAY_FLAG_CULL_BACK_FACING_TRIANGLES> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xFF, ray);
    finish(query);
    if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT)
        hits[2] = float4(query.CommittedTriangleBarycentrics(), query.CommittedRayT(), query.CommittedInstanceID());
}
