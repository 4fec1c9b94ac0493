import argot.group;

static const uint THREADS = 70;

RWStructuredBuffer<uint> results;
RWStructuredBuffer<uint> totals;
RWStructuredBuffer<Atomic<float>> floatTotal;

uint valueOf(uint id)
{
    return id * 37 % 101 + 1;
}

// Every third thread stays out.
[numthreads(THREADS, 1, 1)]
void waves(uint id : SV_DispatchThreadID)
{
    uint value = valueOf(id);
    if (id % 3 == 0)
        return;
    uint found[] = {
        WaveActiveSum(value), WavePrefixSum(value), WaveActiveMax(-int(value)), uint(WaveActiveMin(double(value))),
        WaveActiveBallot(value % 2 == 0).x, WaveReadLaneFirst(value), uint(WaveIsFirstLane()), WaveGetLaneCount(),
    };
    for (uint index = 0; index < 8; index++)
        results[8 * id + index] = found[index];
}

groupshared uint ring[THREADS];
groupshared uint arrivals;

[noinline] uint fromNeighbour(uint own, uint value)
{
    ring[own] = value;
    GroupMemoryBarrierWithGroupSync();
    uint received = ring[(own + 1) % THREADS];
    GroupMemoryBarrierWithGroupSync();
    return received;
}

[numthreads(THREADS, 1, 1)]
void barriers(uint id : SV_DispatchThreadID, uint own : SV_GroupIndex, uint group : SV_GroupID)
{
    if (own == 0)
        arrivals = 0;
    uint history[4] = {};
    uint value = valueOf(id);
    for (uint turn = 0;; turn++)
    {
        history[(turn + own) % 4] += value;
        if (turn == group)
            continue;
        switch (turn % 3)
        {
        case 0:
            value = fromNeighbour(own, value);
        case 1:
            value += own % 2 == 0 ? turn : 1;
            break;
        default:
            value = fromNeighbour(own, 2 * value);
        }
        if (turn >= 4)
            break;
    }
    InterlockedAdd(arrivals, 1);
    GroupMemoryBarrierWithGroupSync();
    uint found[] = {
        value + history[1], arrivals, GroupSum(valueOf(id)), GroupPrefixSum(valueOf(id)), uint(GroupMax(float2(own, valueOf(id))).y),
        GroupPrefixMin(valueOf(id)),
    };
    for (uint index = 0; index < 6; index++)
        results[8 * id + index] = found[index];
    InterlockedAdd(totals[id % 2], valueOf(id));
    InterlockedMax(totals[2], id);
    floatTotal[0].add(0.5);
}
