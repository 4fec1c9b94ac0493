// Four threads update the same places, so that each result is the same in any order.
// input: 5 -3 12 -8
// expect: 6 -8 12 5 -3 17 1
// expect: 4 -8 4 15 6
// expect: 6 0 2 3

StructuredBuffer<int> inputBuffer;
RWByteAddressBuffer outputBuffer;

groupshared int places[7];
groupshared Atomic<int> counters[5];

[numthreads(4, 1, 1)]
void computeMain(uint thread : SV_GroupIndex)
{
    let x = inputBuffer[thread];
    if (thread == 0)
    {
        for (int i = 0; i < 7; i++)
            places[i] = i == 3 ? 7 : 0;
        for (int i = 0; i < 5; i++)
            counters[i].store(0);
    }
    GroupMemoryBarrierWithGroupSync();

    InterlockedAdd(places[0], x);
    InterlockedMin(places[1], x);
    InterlockedMax(places[2], x);
    InterlockedAnd(places[3], x | 5);
    InterlockedOr(places[4], x);
    InterlockedXor(places[5], 3 << thread);
    int before;
    InterlockedCompareExchange(places[6], 0, 1, before);

    counters[0].increment();
    counters[1].min(x, MemoryOrder.AcquireRelease);
    counters[2]++;
    counters[3] |= 1 << thread;
    counters[4].sub(-x);

    outputBuffer.InterlockedAdd(48, uint(x));
    outputBuffer.InterlockedMin(52, uint(x));
    outputBuffer.InterlockedAdd(56, before == 0 ? 2 : 0);
    outputBuffer.InterlockedMax(60, thread);

    GroupMemoryBarrierWithGroupSync();
    if (thread == 0)
    {
        for (int i = 0; i < 7; i++)
            outputBuffer.Store(4 * i, places[i]);
        for (int i = 0; i < 5; i++)
            outputBuffer.Store(28 + 4 * i, counters[i].load());
    }
}
