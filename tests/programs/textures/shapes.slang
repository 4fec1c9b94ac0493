// Every shape of texture is sampled, loaded and measured at the right texel, layer, face and level.
// expect: 2 1001 3 4 3
// expect: 201 1101 4 3
// expect: 235 1112 124 4 2 3 3
// expect: 123 73 1011 8 4 2 2 1 1
// expect: 12 112 222 312 412 511 1400 4 4
// expect: 612 1022 4 2
// expect: 32 -32 1001 -7 21

RWStructuredBuffer<float> outputBuffer;
Texture1D<float> strip;
Texture1DArray<float> strips;
Texture2DArray<float2> sheets;
Texture3D<float4> volume;
TextureCube<float4> cube;
TextureCubeArray<float> cubes;
Texture2D<int2> integers;
Texture2D<uint> naturals;
SamplerState nearest;
SamplerState linearClamp;

static uint count = 0;
void put(float value) { outputBuffer[count++] = value; }

[numthreads(1, 1, 1)]
void computeMain()
{
    uint width, height, depth, levels;

    put(strip.SampleLevel(nearest, 0.6, 0));
    put(strip.Load(int2(1, 1)));
    put(strip[3]);
    strip.GetDimensions(0, width, levels);
    put(width); put(levels);

    put(strips.SampleLevel(nearest, float2(0.3, 2), 0));
    put(strips.Load(int3(1, 1, 1)));
    strips.GetDimensions(width, depth);
    put(width); put(depth);

    put(sheets.SampleLevel(nearest, float3(0.7, 0.9, 1.8), 0).x);
    put(sheets.Load(int4(2, 1, 1, 1)).x);
    put(sheets.Load(int4(3, 3, 1, 0), int2(1, -1)).x);
    sheets.GetDimensions(1, width, height, depth, levels);
    put(width); put(height); put(depth); put(levels);

    put(volume[uint3(3, 2, 1)].x);
    put(volume.SampleLevel(linearClamp, float3(3.5 / 8, 2.5 / 4, 0.5), 0).x);
    put(volume.Load(int4(1, 1, 0, 1)).x);
    volume.GetDimensions(width, height, depth);
    put(width); put(height); put(depth);
    volume.GetDimensions(2, width, height, depth, levels);
    put(width); put(height); put(depth);

    put(cube.SampleLevel(nearest, float3(1, 0.1, -0.1), 0).x);
    put(cube.SampleLevel(nearest, float3(-1, 0.1, 0.1), 0).x);
    put(cube.SampleLevel(nearest, float3(0.1, 1, 0.1), 0).x);
    put(cube.SampleLevel(nearest, float3(0.1, -1, 0.1), 0).x);
    put(cube.SampleLevel(nearest, float3(0.1, 0.1, 1), 0).x);
    put(cube.SampleLevel(nearest, float3(0.2, 0.2, -2), 0).x);
    put(cube.SampleLevel(nearest, float3(-0.1, 0.1, 1), 1).x);
    cube.GetDimensions(width, height);
    put(width); put(height);

    put(cubes.SampleLevel(nearest, float4(1, 0.1, -0.1, 1), 0));
    put(cubes.SampleLevel(nearest, float4(0.1, -0.1, 1, 1), 0));
    cubes.GetDimensions(width, height, depth);
    put(width); put(depth);

    put(integers[uint2(2, 3)].x);
    put(integers[uint2(2, 3)].y);
    put(integers.Load(int3(1, 0, 1)).x);
    put(integers.Load(int3(7, 0, 0)).y);
    put(naturals.Load(int3(1, 2, 0)));
}
