// A plane in perspective: trilinear samples, each pixel at a level of its own.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;
Texture2D<float4> picture;
SamplerState linear;

[numthreads(8, 8, 1)]
void computeMain(uint2 pixel : SV_DispatchThreadID)
{
    float2 at = float2(pixel) / settings.width;
    float depth = 1.0 / (at.y + 0.1 * at.x + 0.05);
    float4 color = picture.SampleLevel(linear, float2(at.x - 0.5, 1.0) * depth, 1.5 * log2(depth));
    result[pixel.y * settings.width + pixel.x] = dot(color, float4(0.3, 0.5, 0.1, 0.1));
}
