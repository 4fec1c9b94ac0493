// A loop's step calls through an interface value, in a shader that has a barrier.
// input: 0 1 6
// expect: 3 6

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

interface IStride { int length(); }
struct Short : IStride { int length() { return inputBuffer[1]; } }
struct Long : IStride { int length() { return inputBuffer[1] + 1; } }
IStride pick(int n) { if (n == 0) return Short(); return Long(); }

groupshared int counts[2];

[numthreads(2,1,1)]
void computeMain(uint thread : SV_GroupIndex)
{
    IStride stride = pick(inputBuffer[thread]);
    int count = 0;
    for (int i = 0; i < inputBuffer[2]; i += stride.length())
        count++;
    counts[thread] = count;
    GroupMemoryBarrierWithGroupSync();
    outputBuffer[thread] = counts[1 - thread];
}
