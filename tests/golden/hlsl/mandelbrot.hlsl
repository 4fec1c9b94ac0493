static const int STEPS = 200;

cbuffer globalParams : register(b0)
{
    float2 centre;
    float zoom;
}

RWTexture2D<float4> picture : register(u0);

uint2 dimensions(RWTexture2D<float4> source)
{
    uint2 size;
    source.GetDimensions(size.x, size.y);
    return size;
}

float3 colorOf(float2 c)
{
    float2 z = float2(0.0f, 0.0f);
    for (int count = 0; count < STEPS; count++)
    {
        z = float2(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;
        if (dot(z, z) > 256.0f)
        {
            float smoothCount = float(count) + 4.0f - log2(log2(dot(z, z)));
            return 0.5f + 0.5f * cos(0.9f * sqrt(max(smoothCount, 0.0f)) + float3(2.6f, 3.2f, 3.8f));
        }
    }
    return float3(0.0f, 0.0f, 0.0f);
}

[numthreads(8, 8, 1)]
void computeMain(uint2 pixel : SV_DispatchThreadID)
{
    uint2 size;
    uint2 temp = dimensions(picture);
    size.x = temp.x;
    size.y = temp.y;
    if (any(pixel >= size))
    {
        return;
    }
    float2 offset = (float2(pixel) + 0.5f - 0.5f * float2(size)) / float(size.x);
    picture[pixel] = float4(colorOf(centre + 4.0f * exp2(-zoom) * offset), 1.0f);
}
