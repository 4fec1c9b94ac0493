// The gradient of Gaussians, blended front to back, by the camera: a loop that reads a buffer and carries a product.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

[Differentiable]
float3 blend(float2 point, float sharpness, uint count)
{
    float3 color = 0.0;
    float clearness = 1.0;
    [MaxIters(64)]
    for (uint index = 0; index < count; index++)
    {
        uint first = 5 * index;
        float2 offset = point - float2(source[first], source[first + 1]);
        float opacity = 0.4 * exp(-sharpness * dot(offset, offset));
        color += clearness * opacity * float3(source[first + 2], source[first + 3], source[first + 4]);
        clearness *= 1.0 - opacity;
    }
    return color;
}

[numthreads(8, 8, 1)]
void computeMain(uint2 pixel : SV_DispatchThreadID)
{
    var point = diffPair(float2(pixel) / settings.width);
    var sharpness = diffPair(30.0);
    bwd_diff(blend)(point, sharpness, settings.steps, float3(0.3, 0.6, 0.1));
    result[pixel.y * settings.width + pixel.x] = point.d.x + point.d.y + sharpness.d;
}
