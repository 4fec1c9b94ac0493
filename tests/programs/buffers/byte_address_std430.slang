// With -fvk-use-gl-layout, a struct in a byte-address buffer is packed by std430 on every target.
// flags: -fvk-use-gl-layout
// type: float
// input: 0 1 2 3 4 5 6 7 8 9 10 11
// expect: 2 4 8

struct Spaced
{
    float first;
    float2 pair;
    float3 points[2];
};

ByteAddressBuffer inputBuffer;
RWStructuredBuffer<float> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    Spaced spaced = inputBuffer.Load<Spaced>(0);
    outputBuffer[0] = spaced.pair.x;
    outputBuffer[1] = spaced.points[0].x;
    outputBuffer[2] = spaced.points[1].x;
}
