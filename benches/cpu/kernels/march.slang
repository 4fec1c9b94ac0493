// Rays marched through a distance field: divergent, with vector mathematics.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

float distanceTo(float3 p)
{
    float3 cell = p - floor(p) - 0.5;
    float ball = length(cell) - 0.25;
    float box = length(max(abs(cell) - float3(0.5, 0.04, 0.04), 0.0));
    return min(min(ball, box), p.y + 1.0);
}

[numthreads(8, 8, 1)]
void computeMain(uint2 pixel : SV_DispatchThreadID)
{
    float3 direction = normalize(float3(float2(pixel) / settings.width - 0.5, 1.0));
    float t = 0.0;
    for (uint turn = 0; turn < settings.steps; turn++)
    {
        float reach = distanceTo(float3(0.1, 0.2, 0.0) + t * direction);
        if (reach < 0.002 || t > 12.0)
            break;
        t += reach;
    }
    result[pixel.y * settings.width + pixel.x] = t;
}
