// A tree of sums in shared memory.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

groupshared float sums[256];

[numthreads(256, 1, 1)]
void computeMain(uint id : SV_DispatchThreadID, uint own : SV_GroupIndex, uint group : SV_GroupID)
{
    sums[own] = source[id];
    GroupMemoryBarrierWithGroupSync();
    for (uint reach = 128; reach > 0; reach /= 2)
    {
        if (own < reach)
            sums[own] += sums[own + reach];
        GroupMemoryBarrierWithGroupSync();
    }
    if (own == 0)
        result[group] = sums[0];
}
