// Filters, address modes, offsets, and mip levels chosen outright or by gradients.
// expect: 21 -21 42 -42
// expect: 16.5 1000 1011 2001 519.25
// expect: 17 11 16 1
// expect: 13 20 19.5
// expect: 1011 2001 25
// expect: 21 16.5 1011
// tolerance: 1e-3

RWStructuredBuffer<float> outputBuffer;
Texture2D<float4> colors;
SamplerState nearest;
SamplerState linearClamp;
SamplerState repeat;
SamplerState mirror;
SamplerState border;
Sampler2D combined;
Sampler2D linearCombined;

static uint count = 0;
void put(float value) { outputBuffer[count++] = value; }

float2 centre(float x, float y) { return (float2(x, y) + 0.5) / float2(8, 4); }

[numthreads(1, 1, 1)]
void computeMain()
{
    float4 texel = colors.SampleLevel(nearest, centre(1, 2), 0);
    put(texel.r); put(texel.g); put(texel.b); put(texel.a);

    put(colors.SampleLevel(linearClamp, centre(1.5, 1.5), 0).r);
    put(colors.SampleLevel(nearest, centre(0, 0), 1).r);
    put(colors.SampleLevel(nearest, centre(2, 2), 1.25).r);
    put(colors.SampleLevel(nearest, centre(7, 3), 9).r);
    put(colors.SampleLevel(linearClamp, centre(2.5, 2.5), 0.5).r);

    put(colors.SampleLevel(nearest, centre(9, 1), 0).r);
    put(colors.SampleLevel(repeat, centre(9, 1), 0).r);
    put(colors.SampleLevel(mirror, centre(9, 1), 0).r);
    put(colors.SampleLevel(border, centre(9, 1), 0).r);

    put(colors.SampleLevel(nearest, centre(1, 2), 0, int2(2, -1)).r);
    put(colors.SampleLevel(repeat, centre(7, 1), 0, int2(1, 1)).r);
    put(colors.SampleLevel(linearClamp, centre(1.5, 1.5), 0, int2(3, 0)).r);

    put(colors.SampleGrad(nearest, centre(2, 2), float2(2.0 / 8, 0), float2(0, 1.0 / 4)).r);
    put(colors.SampleGrad(nearest, centre(7, 3), float2(0, 0), float2(0, 1)).r);
    put(colors.SampleGrad(nearest, centre(4, 2), float2(1.0 / 8, 0), float2(0, 1.0 / 4), int2(1, 0)).r);

    put(combined.SampleLevel(centre(1, 2), 0).r);
    put(linearCombined.SampleLevel(centre(1.5, 1.5), 0).r);
    put(combined.SampleLevel(centre(2, 2), 1).r);
}
