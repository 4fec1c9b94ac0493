// A gather returns one channel of four texels, in the order (0, 1), (1, 1), (1, 0), (0, 0).
// expect: 21 22 12 11
// expect: 21 22 12 11   -21 -22 -12 -11   42 44 24 22   -42 -44 -24 -22
// expect: 33 34 24 23
// expect: 17 10 0 7
// expect: 221 222 212 211
// expect: 421 422 412 411
// expect: 21 22 12 11

RWStructuredBuffer<float4> outputBuffer;
Texture2D<float4> colors;
Texture2DArray<float4> sheets;
TextureCube<float4> cube;
Texture2D<uint4> naturals;
SamplerState nearest;
SamplerState repeat;

[numthreads(1, 1, 1)]
void computeMain()
{
    float2 corner = float2(2.0 / 8, 2.0 / 4);
    outputBuffer[0] = colors.Gather(nearest, corner);
    outputBuffer[1] = colors.GatherRed(nearest, corner);
    outputBuffer[2] = colors.GatherGreen(nearest, corner);
    outputBuffer[3] = colors.GatherBlue(nearest, corner);
    outputBuffer[4] = colors.GatherAlpha(nearest, corner);
    outputBuffer[5] = colors.GatherRed(nearest, corner, int2(2, 1));
    outputBuffer[6] = colors.Gather(repeat, float2(0.0, 0.25));
    outputBuffer[7] = sheets.Gather(nearest, float3(corner, 2));
    outputBuffer[8] = cube.Gather(nearest, float3(0, 0, 1));
    outputBuffer[9] = float4(naturals.Gather(nearest, corner));
}
