// GLSL has no ray query in a struct, and takes an array of them without a direction.

RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> counts;

struct Walk
{
    RayQuery<RAY_FLAG_NONE> query;
    uint steps;

    [mutating] void finish()
    {
        while (query.Proceed())
            steps++;
    }
};

void start(inout RayQuery<RAY_FLAG_NONE> queries[2], uint which, RayDesc ray)
{
    queries[which].TraceRayInline(scene, RAY_FLAG_NONE, 0xFF, ray);
}

[shader("compute")]
[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    RayDesc ray = { float3(0, 0, 0), 0, float3(0, 0, 1), 100 };
    Walk walk;
    walk.steps = 0;
    walk.query.TraceRayInline(scene, RAY_FLAG_NONE, 0xFF, ray);
    walk.finish();
    RayQuery<RAY_FLAG_NONE> queries[2];
    start(queries, i, ray);
    queries[i].Proceed();
    counts[i] = walk.steps + queries[i].CommittedStatus();
}
