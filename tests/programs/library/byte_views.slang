// One buffer is written and read as words, halves, floats and whole vectors.
// type: float
// input: 16
// expect: 1 2 3 4 1 7 3 4 2.5 1.5 _

RWStructuredBuffer<int> inputBuffer;
RWByteAddressBuffer outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    let at = uint(inputBuffer[0]);
    outputBuffer.Store(0, float4(1, 2, 3, 4));
    outputBuffer.StoreAligned(at, outputBuffer.LoadAligned<float4>(at - 16));
    outputBuffer.Store(at + 4, asuint(outputBuffer.Load<float>(at + 8) + asfloat(outputBuffer.Load(12))));

    half old;
    outputBuffer.Store(40, half2(0.5h, 1.5h));
    outputBuffer.InterlockedAddF16Emulated(at + 26, 1.0h, old);
    outputBuffer.Store(32, float2(outputBuffer.Load<half>(at + 26), old));
}
