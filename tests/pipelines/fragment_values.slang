// What a fragment shader is given, and the sampling that takes its mip level from derivatives.
// expect: 2.5 1.5 0.25 0   0.3125 0.375 30 0
// expect: 0.125 0.25 0.375
// expect: 12 1001 1012 13 1 1 0
// expect: 8
// tolerance: 1e-3

RWStructuredBuffer<float> outputBuffer;
Texture2D<float4> colors;
Texture2D<float> depth;
SamplerState nearest;
SamplerComparisonState comparing;

struct Varyings
{
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    nointerpolation uint first : TEXCOORD1;
}

static uint count = 0;
void put(float value) { outputBuffer[count++] = value; }

// The first triangle covers the screen, and the second has no area.
[shader("vertex")]
Varyings vertexMain(uint index : SV_VertexID)
{
    float2 uv = index < 3 ? float2(index & 1, index >> 1) * 2 : 0;
    return { float4(2 * uv - 1, 0.25, 1), uv, 30 + index };
}

[shader("fragment")]
float4 fragmentMain(Varyings given, bool isFront : SV_IsFrontFace, uint primitive : SV_PrimitiveID) : SV_Target
{
    float2 uv = given.uv;
    float found[] = {
        given.position.x, given.position.y, given.position.z, isFront, uv.x, uv.y, given.first, primitive,
        ddx(uv.x), ddy_fine(uv.y), fwidth(uv.x + uv.y),
        colors.Sample(nearest, uv).r,
        colors.SampleBias(nearest, uv, 1).r,
        colors.Sample(nearest, 2 * uv).r,
        colors.Sample(nearest, uv, int2(1, 0)).r,
        colors.CalculateLevelOfDetail(nearest, 2 * uv),
        depth.SampleCmp(comparing, uv, 11.5e-4),
        depth.SampleCmp(comparing, uv, 12.5e-4),
    };
    if (any(uint2(given.position.xy) != uint2(2, 1)))
        return 0;
    for (int index = 0; index < 18; index++)
        put(found[index]);
    put(given.position.x / uv.x);
    return 0;
}
