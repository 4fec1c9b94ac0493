// Shows each material of a library on a ball of its own. `preview.json` holds parameters for it.
import lights;
import patterns;
import surfaces;
import "../common/lighting.slang";

enum Finish
{
    Marble,
    Candy,
    Brushed,
    CarPaint,
}

struct Swatch
{
    float3 color;
    Finish finish;
    float3 accent;
    float roughness;
}

struct Library
{
    StructuredBuffer<Swatch> swatches;
    uint columns;
}

struct Studio
{
    LightArray<DistantLight, 2> lamps;
    AmbientLight ambient;
}

[vk::image_format("rgba8")]
RWTexture2D<float4> picture;

ParameterBlock<Library> library;
ParameterBlock<Studio> studio;

// The type of the result depends on the data, so calls on it are dispatched at run time.
IMaterial materialOf(Swatch swatch)
{
    Plain color = Plain(swatch.color);
    switch (swatch.finish)
    {
    case Finish.Marble:
        return Plastic<Marble>(Marble(swatch.color, swatch.accent), swatch.roughness);
    case Finish.Candy:
        typealias Candy = Stripes<Plain, Plain, 12>;
        return Plastic<Candy>(Candy(color, Plain(swatch.accent)), swatch.roughness);
    case Finish.Brushed:
        return Metal<Plain>(color, swatch.roughness);
    default:
        return Varnished<Metal<Plain>>(Metal<Plain>(color, swatch.roughness));
    }
}

[shader("compute")]
[numthreads(8, 8, 1)]
void computeMain(uint2 pixel : SV_DispatchThreadID)
{
    uint2 size;
    picture.GetDimensions(size.x, size.y);
    if (any(pixel >= size))
        return;

    uint cellSize = size.x / library.columns;
    uint2 cell = pixel / cellSize;
    float2 place = float2(2.3, -2.3) * ((pixel % cellSize + 0.5) / cellSize - 0.5);
    float3 radiance = 0.02;

    float coverage = saturate((1.0 - length(place)) * cellSize / 2.3);
    if (coverage > 0.0)
    {
        SurfacePoint at = { place, float3(place, sqrt(saturate(1.0 - dot(place, place)))), float3(0.0, 0.0, 1.0) };
        IMaterial surface = materialOf(library.swatches[cell.y * library.columns + cell.x]);
        float3 lit = studio.lamps.illuminate(surface, at) + studio.ambient.illuminate(surface, at);
        radiance = lerp(radiance, lit, coverage);
    }
    picture[pixel] = toDisplay(radiance);
}
