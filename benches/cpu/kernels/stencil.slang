// A 5 x 5 blur with clamped edges.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

[numthreads(16, 16, 1)]
void computeMain(int2 pixel : SV_DispatchThreadID)
{
    int width = settings.width;
    float sum = 0.0;
    for (int dy = -2; dy <= 2; dy++)
    {
        for (int dx = -2; dx <= 2; dx++)
        {
            int2 at = clamp(pixel + int2(dx, dy), 0, width - 1);
            sum += source[at.y * width + at.x] * float((3 - abs(dx)) * (3 - abs(dy)));
        }
    }
    result[pixel.y * width + pixel.x] = sum / 81.0;
}
