// The Mandelbrot set, coloured by a smoothed count of the steps that each point takes to escape.

static const int STEPS = 200;

uniform float2 centre;
// Each unit halves the width of the view.
uniform float zoom;

[vk::image_format("rgba8")]
RWTexture2D<float4> picture;

float3 colorOf(float2 c)
{
    float2 z = 0.0;
    for (int count = 0; count < STEPS; count++)
    {
        z = float2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        if (dot(z, z) > 256.0)
        {
            float smoothCount = count + 4.0 - log2(log2(dot(z, z)));
            return 0.5 + 0.5 * cos(0.9 * sqrt(max(smoothCount, 0.0)) + float3(2.6, 3.2, 3.8));
        }
    }
    return 0.0;
}

[shader("compute")]
[numthreads(8, 8, 1)]
void computeMain(uint2 pixel : SV_DispatchThreadID)
{
    uint2 size;
    picture.GetDimensions(size.x, size.y);
    if (any(pixel >= size))
        return;

    float2 offset = (pixel + 0.5 - 0.5 * size) / size.x;
    picture[pixel] = float4(colorOf(centre + 4.0 * exp2(-zoom) * offset), 1.0);
}
