// Reads scattered over a table of 256 KiB.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

[numthreads(64, 1, 1)]
void computeMain(uint id : SV_DispatchThreadID)
{
    uint index = id;
    float sum = 0.0;
    for (uint turn = 0; turn < settings.steps; turn++)
    {
        index = index * 1664525u + 1013904223u;
        sum += source[index >> 16];
    }
    result[id] = sum;
}
