// Where slangc needs NVAPI, HLSL gets loops. lavapipe has neither atomic for the other targets.
// targets: hlsl cpp
// type: float
// expect: 0 0 0 0 6 10

RWByteAddressBuffer outputBuffer;

[numthreads(4, 1, 1)]
void computeMain(uint index : SV_GroupIndex)
{
    outputBuffer.InterlockedAddF16(10, half(index));
    outputBuffer.InterlockedAddF64(0, double(index + 1));
    AllMemoryBarrierWithGroupSync();
    if (index == 0)
    {
        outputBuffer.Store(16, float2(outputBuffer.Load<half>(10), float(outputBuffer.Load<double>(0))));
        outputBuffer.Store4(0, 0);
    }
}
