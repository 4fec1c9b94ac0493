// A payload reaches the mesh shader, and its vertices and primitives reach the fragment shader.
// needs: VK_EXT_mesh_shader
// expect: 10 11 12 0   40 41 42 0

RWStructuredBuffer<float> outputBuffer;

struct Task { float bases[2]; }
struct Corner { float4 position : SV_Position; float number : NUMBER; }
struct Face { uint slot : SV_PrimitiveID; }

groupshared Task task;

[shader("amplification")]
[numthreads(1, 1, 1)]
void amplificationMain()
{
    task.bases = { 10, 40 };
    DispatchMesh(2, 1, 1, task);
}

[shader("mesh")]
[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void meshMain(
    uint thread : SV_GroupIndex,
    uint3 group : SV_GroupID,
    in payload Task given,
    out vertices Corner corners[9],
    out indices uint3 triangles[3],
    out primitives Face faces[3])
{
    SetMeshOutputCounts(9, 3);
    for (uint index = 0; index < 3; index++)
    {
        float2 place = float2(thread + (index & 1), group.x + (index >> 1)) * float2(0.6, 1) - 1;
        Corner corner = { float4(place, 0.5, 1), given.bases[group.x] + thread };
        corners[3 * thread + index] = corner;
    }
    triangles[thread] = 3 * thread + uint3(0, 1, 2);
    Face face = { 4 * group.x + thread };
    faces[thread] = face;
}

[shader("fragment")]
float4 fragmentMain(float number : NUMBER, uint slot : SV_PrimitiveID) : SV_Target
{
    outputBuffer[slot] = number;
    return 0;
}
