// The texture operations that the programs run on lavapipe do not reach.

Texture2D colors[];
Texture2DMSArray<half2> samples;
TextureCubeArray<float> cubes;
Texture2DArray<float> cascades;
Texture1D<float> ramp;
RWTexture2D<unorm float4> picture;
RWTexture3D<uint> counts;
Buffer<int2> pairs;
SamplerState linearSampler;
SamplerComparisonState shadowSampler;

[shader("fragment")]
[earlydepthstencil]
float4 fragmentMain(float4 at, nointerpolation uint material) : SV_Target
{
    uint status, width, height, layers, count;
    float4 sum = colors[NonUniformResourceIndex(material)].SampleBias(linearSampler, at.xy, 1.0, int2(1, -1));
    sum += colors[0].Sample(linearSampler, at.xy, int2(0, 0), 2.0, status);
    sum += colors[1].GatherGreen(linearSampler, at.xy, int2(0, 0), int2(1, 0), int2(0, 1), int2(1, 1));
    sum.x += colors[2].CalculateLevelOfDetail(linearSampler, at.xy);
    if (CheckAccessFullyMapped(status))
        sum.xy += samples.Load(int3(at.xyz), 1, int2(1, 1));
    sum.y += cubes.SampleCmp(shadowSampler, at, 0.5) + cubes.SampleCmpLevelZero(shadowSampler, at, 0.5);
    sum.z += cascades.SampleCmpLevelZero(shadowSampler, at.xyz, 0.5) + ramp.SampleCmp(shadowSampler, at.x, 0.5);
    samples.GetDimensions(width, height, layers, count);
    picture.GetDimensions(width, height);
    picture[pairs[count]] += sum;
    InterlockedMax(counts[uint3(width, height, layers)], material, count);
    return sum * count;
}
