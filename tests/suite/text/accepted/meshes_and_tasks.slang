// Direct3D allows one `SetMeshOutputCounts` and one `DispatchMesh`.

struct Corner { float4 position : SV_Position; float4 colour : COLOR; };
struct Face { int layer : SV_RenderTargetArrayIndex; };
struct Nothing {};
struct Work { uint first; float4 tint; };
StructuredBuffer<uint> counts;
groupshared Nothing nothing;

[shader("amplification")]
[numthreads(1, 1, 1)]
void withoutData()
{
    DispatchMesh(4, 1, 1, nothing);
}

[shader("amplification")]
[numthreads(1, 1, 1)]
void sometimes()
{
    Work work = { counts[0], float4(counts[2]) };
    if (counts[1] == 0)
        return;
    if (counts[1] == 1)
        DispatchMesh(1, 1, 1, work);
    else
        DispatchMesh(2, counts[1], 1, work);
}

[shader("mesh")]
[outputtopology("triangle")] [numthreads(3, 1, 1)]
void counting(uint i : SV_GroupIndex, out vertices Corner corners[3],
    out indices uint3 faces[1], out primitives Face more[1])
{
    if (counts[0] == 0)
    {
        SetMeshOutputCounts(0, 0);
        return;
    }
    SetMeshOutputCounts(3, 1);
    corners[i].position = float4(i & 1, i >> 1, 0, 1);
    corners[i].colour = 0.5;
    faces[0] = uint3(0, 1, 2);
    more[0].layer = 1;
}
