// Prefix sums by waves and shared memory.
import argot.group;
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

[numthreads(256, 1, 1)]
void computeMain(uint id : SV_DispatchThreadID)
{
    result[id] = GroupPrefixSum(source[id]);
}
