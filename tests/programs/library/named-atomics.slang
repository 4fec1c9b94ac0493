// slangc's atomic functions, NVAPI's sum of halves, and coherent access through a pointer.
// expect: 4 -4 3 15 10 7 9 0x48004400

RWStructuredBuffer<int> outputBuffer;
// pairs: 0
RWByteAddressBuffer pairs;
groupshared int cell;

[numthreads(4, 1, 1)]
void computeMain(int i : SV_GroupIndex)
{
    __atomic_increment(outputBuffer[0]);
    __atomic_reduce_dec(outputBuffer[1]);
    __atomic_max(outputBuffer[2], i, MemoryOrder.SeqCst);
    __atomic_reduce_or(outputBuffer[3], 1 << i);
    __atomic_sub(outputBuffer[4], -1 - i);
    __atomic_compare_exchange(outputBuffer[5], 0, 7);
    pairs._NvInterlockedAddFp16x2(0, 0x40003c00);
    if (i == 1)
        storeCoherent<4, MemoryScope.Workgroup>(&cell, 9);
    AllMemoryBarrierWithGroupSync();
    outputBuffer[6] = loadCoherent<4, MemoryScope.Workgroup>(&cell);
    outputBuffer[7] = pairs.Load(0);
}
