// Control points and patch constants reach the domain shader, and its outputs a geometry shader.
// expect: 3 4 5   130 141 152   12 1 1 1
// expect: 423 1

RWStructuredBuffer<float> outputBuffer;

struct Corner { float number : NUMBER; }
struct Raised { float number : NUMBER; float4 position : SV_Position; }

struct Patch
{
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float sum : SUM;
    uint index : INDEX;
}

[shader("vertex")]
Corner vertexMain(uint index : SV_VertexID)
{
    return { index };
}

Patch summarise(InputPatch<Corner, 3> corners, uint index : SV_PrimitiveID)
{
    for (int corner = 0; corner < 3 && index == 1; corner++)
        outputBuffer[corner] = corners[corner].number;
    return { { 1, 1, 1 }, 1, corners[0].number + corners[1].number + corners[2].number, index };
}

[shader("hull")]
[domain("tri")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("summarise")]
Corner hullMain(InputPatch<Corner, 3> corners, uint index : SV_OutputControlPointID)
{
    return { 100 + 10 * corners[index].number + index };
}

[shader("domain")]
[domain("tri")]
Raised domainMain(Patch patch, float3 weights : SV_DomainLocation, const OutputPatch<Corner, 3> corners)
{
    float3 numbers = float3(corners[0].number, corners[1].number, corners[2].number);
    if (patch.index == 1)
    {
        for (int corner = 0; corner < 3; corner++)
            if (weights[corner] == 1)
                outputBuffer[3 + corner] = dot(weights, numbers);
        outputBuffer[6] = patch.sum;
        outputBuffer[7] = patch.index;
        outputBuffer[8] = patch.edges[2];
        outputBuffer[9] = patch.inside;
    }
    return { dot(weights, numbers), float4(weights.xy, 0, 1) };
}

[shader("geometry")]
[maxvertexcount(3)]
void geometryMain(triangle Raised corners[3], inout TriangleStream<Raised> stream)
{
    float sum = corners[0].number + corners[1].number + corners[2].number;
    for (int index = 0; index < 3 && sum > 400; index++)
        stream.Append({ sum, corners[index].position });
}

[shader("fragment")]
float4 fragmentMain(Raised given) : SV_Target
{
    outputBuffer[10] = given.number;
    outputBuffer[11] = given.position.w;
    return 0;
}
