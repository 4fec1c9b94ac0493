// The gradient of a ray's length by the scene: a loop that ends early, at a different step for each thread.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

[Differentiable]
float scene(float3 point, float4 ball)
{
    float first = length(point - ball.xyz) - ball.w, second = point.y + 0.6;
    float blend = saturate(0.5 + (second - first));
    return lerp(second, first, blend) - 0.5 * blend * (1.0 - blend);
}

[Differentiable]
float depth(float4 ball, no_diff float3 direction, uint steps)
{
    float travelled = 0.0;
    [MaxIters(64)]
    for (uint index = 0; index < steps; index++)
    {
        float gap = scene(float3(0.0, 1.0, -3.0) + travelled * direction, ball);
        if (gap < 1e-5)
            break;
        travelled += 0.5 * gap;
    }
    return travelled;
}

[numthreads(8, 8, 1)]
void computeMain(uint2 pixel : SV_DispatchThreadID)
{
    float2 screen = float2(pixel) / settings.width - float2(0.5, 1.15);
    var ball = diffPair(float4(0.1, -0.5, 0.0, 0.5));
    bwd_diff(depth)(ball, normalize(float3(screen, 1.0)), settings.steps, 1.0);
    result[pixel.y * settings.width + pixel.x] = dot(ball.d, float4(1.0, 2.0, 3.0, 4.0));
}
