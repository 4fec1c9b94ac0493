// System values in types that Direct3D does not have them in, named twice, or missing there.

struct Corner { float4 position : SV_Position; };
struct Layered { float4 position : SV_Position; int layer : SV_RenderTargetArrayIndex; };
struct Factors { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; };
RWStructuredBuffer<int> results;

[shader("vertex")]
float4 counted(int vertex : SV_VertexID, uint again : SV_VertexID) : SV_Position
{
    return vertex + again;
}

[shader("vertex")]
Corner halfWritten(float2 place : PLACE, float2 more : PLACE)
{
    Corner corner;
    corner.position.xy = place + more;
    return corner;
}

Factors level(InputPatch<Corner, 3> corners)
{
    return { { 1, 2, 3, 0 }, { corners[0].position.x, 0 } };
}

[shader("hull")]
[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("level")]
Corner control(InputPatch<Corner, 3> corners, int index : SV_OutputControlPointID)
{
    return corners[index];
}

[shader("domain")]
[domain("tri")]
Corner evaluate(Factors factors, float2 place : SV_DomainLocation, const OutputPatch<Corner, 3> corners)
{
    return { corners[0].position * place.x + factors.inside[0] };
}

void emit(inout TriangleStream<Layered> stream, Corner corner, int layer)
{
    stream.Append({ corner.position, layer });
}

[shader("geometry")]
[maxvertexcount(3)]
void layers(triangle Corner corners[3], int primitive : SV_PrimitiveID, inout TriangleStream<Layered> stream)
{
    for (int index = 0; index < 3; index++)
        emit(stream, corners[index], primitive);
}

[shader("fragment")]
float4 shade(Layered given, float2 pixel : SV_Position, int sample : SV_SampleIndex, out int kept : SV_Coverage) : COLOR
{
    kept = given.layer << sample;
    return given.position + pixel.y;
}

[shader("compute")]
[numthreads(32, 2, 1)]
void lanes(int2 id : SV_DispatchThreadID, uint3 whole : SV_DispatchThreadID, uint wave : SV_WaveIndex,
    int lane : SV_WaveLaneIndex, uint width : SV_WaveLaneCount, uint thread : SV_GroupIndex)
{
    results[thread] = id.y + whole.z + wave * width + lane;
}
