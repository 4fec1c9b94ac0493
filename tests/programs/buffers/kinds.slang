// Structured, byte-address, typed and constant buffers: reads, writes, atomics and sizes.
// pairs: 1 2 3 4 5 6
// words: 10 20 30 40 0x3fc00000
// scratch: 0 0 7 0
// texels: 1 2 3 4 5 6 7 8
// counters: 100 200
// settings: 3 4 5 6 9 0 0 0
// expect: 4 5 3 8
// expect: 20 30 40 3 20
// expect: 11 12 7 10
// expect: 7 2
// expect: 200 205 1 2
// expect: 5 9

struct Settings
{
    int4 weights;
    int bias;
}

RWStructuredBuffer<int> outputBuffer;
StructuredBuffer<int2> pairs;
ByteAddressBuffer words;
RWByteAddressBuffer scratch;
Buffer<float4> texels;
RWBuffer<uint> counters;
ConstantBuffer<Settings> settings;

static uint count = 0;
void put(int value) { outputBuffer[count++] = value; }

[numthreads(1, 1, 1)]
void computeMain()
{
    uint length, stride, before;

    put(pairs[1].y);
    put(pairs.Load(2).x);
    pairs.GetDimensions(length, stride);
    put(length); put(stride);

    put(words.Load(4));
    put(words.Load2(8).x);
    put(words.Load3(4).z);
    put(int(2 * words.Load<float>(16)));
    words.GetDimensions(length);
    put(length);

    scratch.Store2(0, uint2(11, 12));
    put(scratch.Load(0));
    put(scratch.Load4(0).y);
    scratch.InterlockedAdd(8, 3, before);
    put(before);
    put(scratch.Load(8));

    put(int(texels[1].z));
    texels.GetDimensions(length);
    put(length);

    InterlockedAdd(counters[1], 5, before);
    put(before);
    put(counters[1]);
    counters[0] = 1;
    put(counters[0]);
    counters.GetDimensions(length);
    put(length);

    put(settings.weights.z);
    put(settings.bias);
}
