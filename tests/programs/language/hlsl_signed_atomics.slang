// In an HLSL file, an atomic on bytes is signed where its operand is an `int`, and not where it is a literal.
// The expected values are DXC's.
// slangc, through which our HLSL is run, takes every atomic on bytes for unsigned.
// targets: spirv glsl wgsl metal cuda cpp
// flags: -lang hlsl
// input: -7
// expect: -7 5

RWStructuredBuffer<int> inputBuffer;
RWByteAddressBuffer outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer.InterlockedMin(0, inputBuffer[0]);
    outputBuffer.Store(4, -1);
    outputBuffer.InterlockedMin(4, 5);
}
