#include <metal_stdlib>
using namespace metal;

constant int STEPS = 200;

struct GlobalParams
{
    float2 centre;
    float zoom;
};

static int wrapping_add(int x, int y)
{
    return int(uint(x) + uint(y));
}

static float3 colorOf(float2 c)
{
    float2 z = float2(0.0f);
    for (int count = 0; count < STEPS; count = wrapping_add(count, 1))
    {
        z = float2(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;
        if (dot(z, z) > 256.0f)
        {
            float smoothCount = float(count) + 4.0f - log2(log2(dot(z, z)));
            return 0.5f + 0.5f * cos(0.9f * sqrt(fmax(smoothCount, 0.0f)) + float3(2.6f, 3.2f, 3.8f));
        }
    }
    return float3(0.0f);
}

kernel void computeMain(uint3 pixel [[thread_position_in_grid]], texture2d<float, access::read_write> picture [[texture(0)]], constant GlobalParams& globalParams [[buffer(0)]])
{
    uint2 size;
    uint2 temp = uint2(picture.get_width(), picture.get_height());
    size.x = temp.x;
    size.y = temp.y;
    if (any(pixel.xy >= size))
    {
        return;
    }
    float2 offset = (float2(pixel.xy) + 0.5f - 0.5f * float2(size)) / float(size.x);
    int2 temp_1 = int2(pixel.xy);
    float4 temp_2 = float4(colorOf(globalParams.centre + 4.0f * exp2(-globalParams.zoom) * offset), 1.0f);
    picture.write(temp_2, uint2(temp_1));
}
