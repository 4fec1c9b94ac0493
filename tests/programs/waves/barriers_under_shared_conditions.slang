// A loop around barriers may depend on memory that the whole group reads alike, which WGSL cannot see by itself.
// input: 3
// expect: 6 6 6 6

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;
groupshared int left;
static int total;

[numthreads(4, 1, 1)]
void computeMain(uint thread : SV_GroupIndex)
{
    if (thread == 3)
        left = inputBuffer[0];
    GroupMemoryBarrierWithGroupSync();
    while (left > 0)
    {
        total += left;
        GroupMemoryBarrierWithGroupSync();
        if (thread == 2)
            left--;
        GroupMemoryBarrierWithGroupSync();
    }
    outputBuffer[thread] = total;
}
