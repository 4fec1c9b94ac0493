// Inline ray tracing in a compute shader: candidates, commits, and what is known of the committed hit.
// needs: VK_KHR_ray_query
// expect: 1 10 71 1 1 0.25 0.125 0 10 0.5 -4
// expect: 2 4.5 72 2 0
// expect: 1 5 0
// expect: 0

RWStructuredBuffer<float> outputBuffer;
RaytracingAccelerationStructure scene;

static uint count = 0;
void put(float value) { outputBuffer[count++] = value; }

RayDesc rayFrom(float x, float y)
{
    RayDesc ray = { float3(x, y, 0), 0.5, float3(0, 0, 1), 50 };
    return ray;
}

// Takes only the farther triangle of each pair, and hits every box at 4.5.
void search(inout RayQuery<RAY_FLAG_NONE> query)
{
    while (query.Proceed())
    {
        if (query.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE)
            query.CommitProceduralPrimitiveHit(4.5);
        else if (query.CandidatePrimitiveIndex() == 1)
            query.CommitNonOpaqueTriangleHit();
    }
    put(query.CommittedStatus());
    if (query.CommittedStatus() == COMMITTED_NOTHING)
        return;
    put(query.CommittedRayT());
    put(query.CommittedInstanceID());
    put(query.CommittedInstanceIndex());
    put(query.CommittedPrimitiveIndex());
}

[shader("compute")]
[numthreads(1, 1, 1)]
void computeMain()
{
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, rayFrom(9.75, 0.5));
    search(query);
    put(query.CommittedTriangleBarycentrics().x);
    put(query.CommittedTriangleBarycentrics().y);
    put(query.CommittedTriangleFrontFace());
    put(query.CommittedObjectToWorld3x4()[0][3]);
    put(query.CommittedWorldToObject3x4()[0][1]);
    put(query.CommittedObjectRayOrigin().z);

    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, rayFrom(20, 0));
    search(query);

    RayQuery<RAY_FLAG_FORCE_OPAQUE> opaque;
    opaque.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, rayFrom(0.25, 0.25));
    while (opaque.Proceed()) {}
    put(opaque.CommittedStatus());
    put(opaque.CommittedRayT());
    put(opaque.CommittedPrimitiveIndex());

    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, rayFrom(-5, 0));
    search(query);
}
