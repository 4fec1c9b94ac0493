// Integer hashing.
#include "parameters.slang"

StructuredBuffer<uint> source;
RWStructuredBuffer<float> result;

[numthreads(64, 1, 1)]
void computeMain(uint id : SV_DispatchThreadID)
{
    uint state = source[id];
    for (uint turn = 0; turn < settings.steps; turn++)
    {
        state = state * 747796405u + 2891336453u;
        state = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
        state ^= state >> 22;
    }
    result[id] = float(state >> 8);
}
