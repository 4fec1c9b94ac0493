// Reductions and scans over a group of 22 threads, whose last wave is not full. Threads 0, 9 and 21 report.
// expect: 253 0 -21 22 0 1 0
// expect: 253 45 -21 22 9 8 -8
// expect: 253 231 -21 22 21 128 -20
import argot.group;

RWStructuredBuffer<int> outputBuffer;

[numthreads(22, 1, 1)]
void computeMain(int thread : SV_GroupIndex)
{
    int results[] = {
        GroupSum(thread + 1),
        int(GroupPrefixSum(float2(0, thread + 1)).y),
        GroupMin(-thread),
        int(GroupMax(uint(thread + 1))),
        max(GroupPrefixMax(thread + 1), 0),
        GroupPrefixProduct(thread % 3 == 0 ? 2 : 1),
        min(GroupPrefixMin(-thread), 0),
    };
    if (thread == 0 || thread == 9 || thread == 21)
    {
        for (int index = 0; index < 7; index++)
            outputBuffer[7 * (thread / 9) + index] = results[index];
    }
}
