// A comparison passes where the reference is less than the texel, and filtering weighs the outcomes, not the depths.
// expect: 1 0 0.5 0.25 1 0
// expect: 1 0 1 0
// expect: 1 1 1 0   1 1 0 0
// expect: 1 0
// tolerance: 1e-2

RWStructuredBuffer<float> outputBuffer;
Texture2D<float> depth;
Texture2DArray<float> depthLayers;
TextureCube<float> depthCube;
SamplerComparisonState nearest;
SamplerComparisonState linearClamp;

static uint count = 0;
void put(float value) { outputBuffer[count++] = value; }
void put(float4 values) { put(values.x); put(values.y); put(values.z); put(values.w); }

float2 centre(float x, float y) { return (float2(x, y) + 0.5) / float2(8, 4); }

[numthreads(1, 1, 1)]
void computeMain()
{
    put(depth.SampleCmpLevelZero(nearest, centre(1, 2), 20.5e-4));
    put(depth.SampleCmpLevelZero(nearest, centre(1, 2), 21.5e-4));
    put(depth.SampleCmpLevelZero(linearClamp, centre(1.5, 1.5), 13e-4));
    put(depth.SampleCmpLevelZero(linearClamp, centre(1.5, 1.5), 21.5e-4));
    put(depth.SampleCmpLevelZero(nearest, centre(1, 2), 21.5e-4, int2(1, 0)));
    put(depth.SampleCmpLevelZero(nearest, centre(1, 2), 20.5e-4, int2(0, -1)));

    put(depthLayers.SampleCmpLevelZero(nearest, float3(centre(1, 2), 2), 200e-4));
    put(depthLayers.SampleCmpLevelZero(nearest, float3(centre(1, 2), 1), 200e-4));
    put(depthCube.SampleCmpLevelZero(nearest, float3(0.1, 0.1, 1), 350e-4));
    put(depthCube.SampleCmpLevelZero(nearest, float3(0.1, 1, 0.1), 350e-4));

    put(depth.GatherCmp(nearest, centre(1.5, 1.5), 11.5e-4));
    put(depth.GatherCmp(nearest, centre(1.5, 1.5), 25e-4, int2(0, 1)));

    put(depth.SampleCmpLevel(nearest, centre(2, 2), 1010.5e-4, 1));
    put(depth.SampleCmpLevel(nearest, centre(2, 2), 1011.5e-4, 1));
}
