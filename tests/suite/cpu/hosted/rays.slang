struct Probe
{
    RayDesc ray;
    uint flags;
    uint mask;
    uint hitGroupOffset;
    uint missIndex;
    // How many more rays its closest hit traces, and callables its miss nests.
    uint depth;
}

struct Found
{
    float t;
    int instance;
    uint customIndex;
    uint geometry;
    uint primitive;
    uint kind;
    float2 attributes;
    float3 position;
    uint tag;
    uint anyHits;
    uint depth;
}

struct Tag
{
    uint value;
}

RaytracingAccelerationStructure scene;
StructuredBuffer<Probe> probes;
RWStructuredBuffer<Found> results;
[vk::shader_record] ConstantBuffer<Tag> tag;

[shader("raygeneration")]
void generate()
{
    uint index = DispatchRaysIndex().x + DispatchRaysIndex().y * DispatchRaysDimensions().x;
    Probe probe = probes[index];
    Found found = {};
    found.depth = probe.depth;
    TraceRay(scene, probe.flags, probe.mask, probe.hitGroupOffset, 2, probe.missIndex, probe.ray, found);
    results[index] = found;
}

[shader("miss")]
void miss(inout Found found, uniform uint own)
{
    found.instance = -1;
    found.t = RayTCurrent();
    found.tag = own;
    if (found.depth > 0)
        CallShader(own % 2, found);
}

[shader("callable")]
void countDown(inout Found found)
{
    found.tag += tag.value;
    if (--found.depth > 0)
        CallShader(0, found);
}

[shader("closesthit")]
void closest(inout Found found, BuiltInTriangleIntersectionAttributes hit)
{
    if (found.depth > 0)
    {
        found.depth--;
        RayDesc ray = { WorldRayOrigin(), RayTMin(), WorldRayDirection(), 100.0 };
        TraceRay(scene, RayFlags(), 0xff, 0, 2, 0, ray, found);
    }
    found.t = RayTCurrent();
    found.instance = InstanceIndex();
    found.customIndex = InstanceID();
    found.geometry = GeometryIndex();
    found.primitive = PrimitiveIndex();
    found.kind = HitKind();
    found.attributes = hit.barycentrics;
    found.tag += tag.value;
    float3 inObject = ObjectRayOrigin() + RayTCurrent() * ObjectRayDirection();
    if (HitKind() >= HIT_KIND_TRIANGLE_FRONT_FACE)
    {
        float3 weights = float3(1 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics);
        inObject = mul(weights, float3x3(HitTriangleVertexPosition(0), HitTriangleVertexPosition(1), HitTriangleVertexPosition(2)));
    }
    found.position = mul(ObjectToWorld3x4(), float4(inObject, 1));
}

[noinline] void judge(inout Found found, float weight)
{
    found.anyHits++;
    if (weight < 0.3)
        IgnoreHit();
    if (tag.value == 99)
        AcceptHitAndEndSearch();
}

[shader("anyhit")]
void anyHit(inout Found found, BuiltInTriangleIntersectionAttributes hit)
{
    judge(found, hit.barycentrics.x);
    found.anyHits += 100;
}

// Three planes across the box: one to keep, a nearer one that any-hit ignores, and a farther one.
[shader("intersection")]
void planes()
{
    float t = -ObjectRayOrigin().z / ObjectRayDirection().z;
    BuiltInTriangleIntersectionAttributes kept = { float2(0.5, t) }, ignored = { float2(0.1, 0) }, farther = { float2(0.9, 0) };
    if (ReportHit(t, 7, kept) && !ReportHit(t - 0.25, 8, ignored))
        ReportHit(RayTCurrent() + 0.25, 9, farther);
}

[shader("compute")]
[numthreads(12, 1, 1)]
void query(uint index : SV_DispatchThreadID)
{
    Probe probe = probes[index];
    RayQuery<RAY_FLAG_NONE> search;
    search.TraceRayInline(scene, probe.flags, probe.mask, probe.ray);
    while (search.Proceed())
    {
        if (search.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE)
            search.CommitProceduralPrimitiveHit(-search.CandidateObjectRayOrigin().z / search.CandidateObjectRayDirection().z);
        else if (search.CandidateTriangleBarycentrics().x >= 0.3)
            search.CommitNonOpaqueTriangleHit();
    }
    Found found = {};
    found.t = search.CommittedRayT();
    found.instance = search.CommittedStatus() == COMMITTED_NOTHING ? -1 : search.CommittedInstanceIndex();
    found.primitive = search.CommittedPrimitiveIndex();
    found.kind = search.CommittedStatus();
    results[index] = found;
}
