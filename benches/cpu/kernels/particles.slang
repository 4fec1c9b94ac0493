// Streaming vectors, with a branch.
#include "parameters.slang"

StructuredBuffer<float4> source;
RWStructuredBuffer<float4> result;

[numthreads(64, 1, 1)]
void computeMain(uint id : SV_DispatchThreadID)
{
    float4 particle = source[id];
    float3 toCentre = 0.5 - particle.xyz;
    float3 position = particle.xyz + normalize(toCentre) * (0.01 * particle.w / (dot(toCentre, toCentre) + 0.1));
    if (position.y < 0.3)
        position.y = 0.6 - position.y;
    result[id] = float4(position, length(toCentre));
}
