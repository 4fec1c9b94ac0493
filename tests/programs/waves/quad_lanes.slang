// Each lane of a quad may ask for another.
// input: 1
// expect: 10 20 30 0
// targets: spirv glsl cpp4 cpp8 cpp16

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[numthreads(4, 1, 1)]
void computeMain(uint index : SV_GroupIndex)
{
    outputBuffer[index] = QuadReadLaneAt(index * 10, (index + inputBuffer[0]) & 3);
}
