// Writable textures of every shape: loads, stores, compound assignment, atomics and sizes.
// expect: 2 7 102 9
// expect: 21 -42 5 6 42 8 4
// expect: 232 -1 3
// expect: 123 124 2
// expect: 12 17 17 40 0 -4

RWStructuredBuffer<float> outputBuffer;
RWTexture1D<float> strip;
RWTexture1DArray<float> strips;
RWTexture2D<float4> colors;
RWTexture2DArray<int> sheets;
RWTexture3D<float> volume;
RWTexture2D<uint> counters;

static uint count = 0;
void put(float value) { outputBuffer[count++] = value; }

[numthreads(1, 1, 1)]
void computeMain()
{
    uint width, height, depth;

    put(strip[2]);
    strip[2] = 7;
    put(strip.Load(2));
    put(strips[uint2(2, 1)]);
    strips[uint2(2, 1)] = 9;
    put(strips[uint2(2, 1)]);

    uint2 place = uint2(1, 2);
    put(colors[place].x);
    put(colors[place].w);
    colors[place] = float4(5, 6, colors[place].zw);
    put(colors[place].x); put(colors[place].y); put(colors[place].z);
    colors.GetDimensions(width, height);
    put(width); put(height);

    put(sheets[uint3(2, 3, 2)]);
    sheets[uint3(2, 3, 2)] = -1;
    put(sheets.Load(int3(2, 3, 2)));
    sheets.GetDimensions(width, height, depth);
    put(depth);

    put(volume[uint3(3, 2, 1)]);
    volume[uint3(3, 2, 1)] += 1;
    put(volume[uint3(3, 2, 1)]);
    volume.GetDimensions(width, height, depth);
    put(depth);

    uint before;
    InterlockedAdd(counters[uint2(2, 1)], 5, before);
    put(before);
    put(counters[uint2(2, 1)]);
    InterlockedMax(counters[uint2(2, 1)], 40, before);
    put(before);
    put(counters[uint2(2, 1)]);
    int signedBefore;
    InterlockedMin(sheets[uint3(0, 0, 0)], -4, signedBefore);
    put(signedBefore);
    put(sheets[uint3(0, 0, 0)]);
}
