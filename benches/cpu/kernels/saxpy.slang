// Streaming, with a test against the size.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

[numthreads(256, 1, 1)]
void computeMain(uint id : SV_DispatchThreadID)
{
    if (id < settings.width * settings.width)
        result[id] = 0.5 * result[id] + source[id];
}
