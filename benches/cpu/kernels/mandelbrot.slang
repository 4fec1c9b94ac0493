// A divergent loop.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

[numthreads(8, 8, 1)]
void computeMain(uint2 pixel : SV_DispatchThreadID)
{
    float2 c = float2(pixel) * (2.5 / settings.width) - float2(2.0, 1.25);
    float2 z = 0.0;
    uint count = 0;
    while (count < settings.steps && dot(z, z) <= 4.0)
    {
        z = float2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        count++;
    }
    result[pixel.y * settings.width + pixel.x] = count;
}
