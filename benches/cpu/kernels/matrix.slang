// The square of a matrix, tile by tile through shared memory.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

static const uint TILE = 16;
groupshared float left[TILE][TILE];
groupshared float right[TILE][TILE];

[numthreads(TILE, TILE, 1)]
void computeMain(uint2 at : SV_DispatchThreadID, uint2 own : SV_GroupThreadID)
{
    uint width = settings.width;
    float sum = 0.0;
    for (uint start = 0; start < width; start += TILE)
    {
        left[own.y][own.x] = source[at.y * width + start + own.x];
        right[own.y][own.x] = source[(start + own.y) * width + at.x];
        GroupMemoryBarrierWithGroupSync();
        for (uint k = 0; k < TILE; k++)
            sum += left[own.y][k] * right[k][own.x];
        GroupMemoryBarrierWithGroupSync();
    }
    result[at.y * width + at.x] = sum;
}
