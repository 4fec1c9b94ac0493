// A zoom blur of a turned picture: bilinear samples of 8-bit colour, repeated.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;
Texture2D<float4> picture;
SamplerState linear;

[numthreads(16, 16, 1)]
void computeMain(uint2 pixel : SV_DispatchThreadID)
{
    float2 at = float2(pixel) / settings.width - 0.5;
    float2 turned = float2(0.8 * at.x - 0.6 * at.y, 0.6 * at.x + 0.8 * at.y);
    float4 sum = 0.0;
    for (uint tap = 0; tap < settings.steps; tap++)
        sum += picture.SampleLevel(linear, 0.5 + turned * (1.0 + 0.02 * tap), 0.0);
    result[pixel.y * settings.width + pixel.x] = dot(sum, float4(0.3, 0.5, 0.1, 0.1));
}
