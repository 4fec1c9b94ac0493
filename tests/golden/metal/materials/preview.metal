#include <metal_stdlib>
using namespace metal;

constant float PI = 3.1415927f;

struct Swatch
{
    float3 color;
    int finish;
    float3 accent;
    float roughness;
};

struct Swatch_1
{
    packed_float3 color;
    int finish;
    packed_float3 accent;
    float roughness;
};

struct IMaterial
{
    uint2 reserved;
    uint tag;
    uint padding;
    uint word0;
    uint word1;
    uint word2;
    uint word3;
    uint word4;
    uint word5;
    uint word6;
};

struct Plain
{
    float3 color;
};

struct Random
{
    uint state;
};

struct Marble
{
    float3 stone;
    float3 vein;
};

struct Plastic_Marble
{
    Marble pattern;
    float roughness;
};

struct SurfacePoint
{
    float2 uv;
    float3 normal;
    float3 toEye;
};

struct DistantLight
{
    float3 direction;
    float3 color;
};

struct LightArray_DistantLight_2
{
    array<DistantLight, 2> each;
};

struct AmbientLight
{
    float3 color;
};

struct Studio
{
    LightArray_DistantLight_2 lamps;
    AmbientLight ambient;
};

struct Stripes_Plain_Plain_12
{
    Plain first;
    Plain second;
};

struct Plastic_Stripes_Plain_Plain_12
{
    Stripes_Plain_Plain_12 pattern;
    float roughness;
};

struct Metal_Plain
{
    Plain pattern;
    float roughness;
};

struct Varnished_Metal_Plain
{
    Metal_Plain base;
};

struct Library
{
    const device Swatch_1* swatches;
    uint columns;
};

static int2 wrapping_add(int2 x, int2 y)
{
    return int2(uint2(x) + uint2(y));
}

static int wrapping_add(int x, int y)
{
    return int(uint(x) + uint(y));
}

static Swatch unpack_Swatch(Swatch_1 source)
{
    return Swatch{float3(source.color), source.finish, float3(source.accent), source.roughness};
}

static IMaterial materialOf(Swatch swatch)
{
    Plain color = Plain{swatch.color};
    switch (swatch.finish)
    {
    case 0:
        return IMaterial{uint2(0u), 0u, 0u, as_type<uint>(swatch.color.x), as_type<uint>(swatch.color.y), as_type<uint>(swatch.color.z), as_type<uint>(swatch.accent.x), as_type<uint>(swatch.accent.y), as_type<uint>(swatch.accent.z), as_type<uint>(swatch.roughness)};
    case 1:
        return IMaterial{uint2(0u), 1u, 0u, as_type<uint>(color.color.x), as_type<uint>(color.color.y), as_type<uint>(color.color.z), as_type<uint>(swatch.accent.x), as_type<uint>(swatch.accent.y), as_type<uint>(swatch.accent.z), as_type<uint>(swatch.roughness)};
    case 2:
        return IMaterial{uint2(0u), 2u, 0u, as_type<uint>(color.color.x), as_type<uint>(color.color.y), as_type<uint>(color.color.z), as_type<uint>(swatch.roughness), 0u, 0u, 0u};
    default:
        return IMaterial{uint2(0u), 3u, 0u, as_type<uint>(color.color.x), as_type<uint>(color.color.y), as_type<uint>(color.color.z), as_type<uint>(swatch.roughness), 0u, 0u, 0u};
    }
    return IMaterial{};
}

static uint hash(uint value)
{
    uint state = value * 0x2C9277B5u + 0xAC564B05u;
    uint word = ((state >> (((state >> 28u) + 4u) & 31u)) ^ state) * 0x108EF2D9u;
    return (word >> 22u) ^ word;
}

static Random Random_init(uint2 seed)
{
    Random this_;
    this_.state = hash(seed.x + hash(seed.y));
    return this_;
}

static float Random_next(thread Random& this_)
{
    this_.state = hash(this_.state);
    return float(this_.state >> 8u) / 16777216.0f;
}

static float lattice(int2 corner)
{
    Random random = Random_init(uint2(corner));
    return Random_next(random);
}

static float valueNoise(float2 position)
{
    int2 cell = int2(floor(position));
    float2 blend = smoothstep(float2(0.0f), float2(1.0f), fract(position));
    float below = mix(lattice(cell), lattice(wrapping_add(cell, int2(1, 0))), blend.x);
    float above = mix(lattice(wrapping_add(cell, int2(0, 1))), lattice(wrapping_add(cell, int2(1))), blend.x);
    return mix(below, above, blend.y);
}

static float fractalNoise(float2 position, int octaves)
{
    float sum = 0.0f;
    float weight = 0.5f;
    for (int octave = 0; octave < octaves; octave = wrapping_add(octave, 1))
    {
        sum += weight * valueNoise(position);
        position = position * float2x2(float2(1.6f, 1.2f), float2(-1.2f, 1.6f));
        weight *= 0.5f;
    }
    return sum;
}

static float3 Marble_colorAt(Marble this_, float2 uv)
{
    float wave = sin(4.0f * (uv.x + uv.y) + 9.0f * fractalNoise(2.5f * uv, 4));
    return mix(this_.vein, this_.stone, float3(smoothstep(0.0f, 0.6f, abs(wave))));
}

static float highlight(float3 normal, float3 toEye, float3 toLight, float roughness)
{
    float3 halfway = normalize(toEye + toLight);
    float alignment = saturate(dot(normal, halfway));
    float incidence = fmax(dot(toLight, halfway), 0.1f);
    float alpha = roughness * roughness;
    float spread = alpha / (1.0f + alignment * alignment * (alpha * alpha - 1.0f));
    float fresnel = 0.04f + 0.96f * pow(saturate(1.0f - incidence), 5.0f);
    return spread * spread * fresnel / (12.566371f * incidence * incidence);
}

static float3 Plastic_Marble_reflectance(Plastic_Marble this_, SurfacePoint at, float3 toLight)
{
    return Marble_colorAt(this_.pattern, at.uv) / PI + highlight(at.normal, at.toEye, toLight, this_.roughness);
}

static float3 DistantLight_illuminate(DistantLight this_, Plastic_Marble surface, SurfacePoint at)
{
    float3 toLight = normalize(this_.direction);
    return this_.color * Plastic_Marble_reflectance(surface, at, toLight) * saturate(dot(at.normal, toLight));
}

static float3 LightArray_DistantLight_2_illuminate(Plastic_Marble surface, SurfacePoint at, constant Studio& studio)
{
    float3 sum = float3(0.0f);
    for (int index = 0; index < 2; index = wrapping_add(index, 1))
    {
        sum += DistantLight_illuminate(studio.lamps.each[index], surface, at);
    }
    return sum;
}

static float3 Plain_colorAt(Plain this_, float2 uv)
{
    return this_.color;
}

static float3 Stripes_Plain_Plain_12_colorAt(Stripes_Plain_Plain_12 this_, float2 uv)
{
    float wave = sin(12.0f * (uv.y + 0.4f * uv.x));
    return mix(Plain_colorAt(this_.first, uv), Plain_colorAt(this_.second, uv), float3(smoothstep(-0.2f, 0.2f, wave)));
}

static float3 Plastic_Stripes_Plain_Plain_12_reflectance(Plastic_Stripes_Plain_Plain_12 this_, SurfacePoint at, float3 toLight)
{
    return Stripes_Plain_Plain_12_colorAt(this_.pattern, at.uv) / PI + highlight(at.normal, at.toEye, toLight, this_.roughness);
}

static float3 DistantLight_illuminate_1(DistantLight this_, Plastic_Stripes_Plain_Plain_12 surface, SurfacePoint at)
{
    float3 toLight = normalize(this_.direction);
    return this_.color * Plastic_Stripes_Plain_Plain_12_reflectance(surface, at, toLight) * saturate(dot(at.normal, toLight));
}

static float3 LightArray_DistantLight_2_illuminate_1(Plastic_Stripes_Plain_Plain_12 surface, SurfacePoint at, constant Studio& studio)
{
    float3 sum = float3(0.0f);
    for (int index = 0; index < 2; index = wrapping_add(index, 1))
    {
        sum += DistantLight_illuminate_1(studio.lamps.each[index], surface, at);
    }
    return sum;
}

static float3 Metal_Plain_reflectance(Metal_Plain this_, SurfacePoint at, float3 toLight)
{
    return Plain_colorAt(this_.pattern, at.uv) * highlight(at.normal, at.toEye, toLight, this_.roughness) / 0.04f;
}

static float3 DistantLight_illuminate_2(DistantLight this_, Metal_Plain surface, SurfacePoint at)
{
    float3 toLight = normalize(this_.direction);
    return this_.color * Metal_Plain_reflectance(surface, at, toLight) * saturate(dot(at.normal, toLight));
}

static float3 LightArray_DistantLight_2_illuminate_2(Metal_Plain surface, SurfacePoint at, constant Studio& studio)
{
    float3 sum = float3(0.0f);
    for (int index = 0; index < 2; index = wrapping_add(index, 1))
    {
        sum += DistantLight_illuminate_2(studio.lamps.each[index], surface, at);
    }
    return sum;
}

static float3 Varnished_Metal_Plain_reflectance(Varnished_Metal_Plain this_, SurfacePoint at, float3 toLight)
{
    return 0.9f * Metal_Plain_reflectance(this_.base, at, toLight) + highlight(at.normal, at.toEye, toLight, 0.2f);
}

static float3 DistantLight_illuminate_3(DistantLight this_, Varnished_Metal_Plain surface, SurfacePoint at)
{
    float3 toLight = normalize(this_.direction);
    return this_.color * Varnished_Metal_Plain_reflectance(surface, at, toLight) * saturate(dot(at.normal, toLight));
}

static float3 LightArray_DistantLight_2_illuminate_3(Varnished_Metal_Plain surface, SurfacePoint at, constant Studio& studio)
{
    float3 sum = float3(0.0f);
    for (int index = 0; index < 2; index = wrapping_add(index, 1))
    {
        sum += DistantLight_illuminate_3(studio.lamps.each[index], surface, at);
    }
    return sum;
}

static float3 IMaterial_illuminate(IMaterial surface, SurfacePoint at, uint tag, constant Studio& studio)
{
    switch (tag)
    {
    case 0u:
        return LightArray_DistantLight_2_illuminate(Plastic_Marble{Marble{float3(as_type<float>(surface.word0), as_type<float>(surface.word1), as_type<float>(surface.word2)), float3(as_type<float>(surface.word3), as_type<float>(surface.word4), as_type<float>(surface.word5))}, as_type<float>(surface.word6)}, at, studio);
    case 1u:
        return LightArray_DistantLight_2_illuminate_1(Plastic_Stripes_Plain_Plain_12{Stripes_Plain_Plain_12{Plain{float3(as_type<float>(surface.word0), as_type<float>(surface.word1), as_type<float>(surface.word2))}, Plain{float3(as_type<float>(surface.word3), as_type<float>(surface.word4), as_type<float>(surface.word5))}}, as_type<float>(surface.word6)}, at, studio);
    case 2u:
        return LightArray_DistantLight_2_illuminate_2(Metal_Plain{Plain{float3(as_type<float>(surface.word0), as_type<float>(surface.word1), as_type<float>(surface.word2))}, as_type<float>(surface.word3)}, at, studio);
    default:
        return LightArray_DistantLight_2_illuminate_3(Varnished_Metal_Plain{Metal_Plain{Plain{float3(as_type<float>(surface.word0), as_type<float>(surface.word1), as_type<float>(surface.word2))}, as_type<float>(surface.word3)}}, at, studio);
    }
    return float3(0.0f);
}

static float3 Plastic_Marble_ambientReflectance(Plastic_Marble this_, SurfacePoint at)
{
    return Marble_colorAt(this_.pattern, at.uv);
}

static float3 AmbientLight_illuminate(AmbientLight this_, Plastic_Marble surface, SurfacePoint at)
{
    return this_.color * Plastic_Marble_ambientReflectance(surface, at);
}

static float3 Plastic_Stripes_Plain_Plain_12_ambientReflectance(Plastic_Stripes_Plain_Plain_12 this_, SurfacePoint at)
{
    return Stripes_Plain_Plain_12_colorAt(this_.pattern, at.uv);
}

static float3 AmbientLight_illuminate_1(AmbientLight this_, Plastic_Stripes_Plain_Plain_12 surface, SurfacePoint at)
{
    return this_.color * Plastic_Stripes_Plain_Plain_12_ambientReflectance(surface, at);
}

static float3 Metal_Plain_ambientReflectance(Metal_Plain this_, SurfacePoint at)
{
    float3 mirrored = reflect(-at.toEye, at.normal);
    return Plain_colorAt(this_.pattern, at.uv) * (0.3f + 1.5f * smoothstep(-0.2f, 0.3f, mirrored.y));
}

static float3 AmbientLight_illuminate_2(AmbientLight this_, Metal_Plain surface, SurfacePoint at)
{
    return this_.color * Metal_Plain_ambientReflectance(surface, at);
}

static float3 Varnished_Metal_Plain_ambientReflectance(Varnished_Metal_Plain this_, SurfacePoint at)
{
    float rim = pow(saturate(1.0f - dot(at.normal, at.toEye)), 3.0f);
    return mix(Metal_Plain_ambientReflectance(this_.base, at), float3(2.0f), float3(rim));
}

static float3 AmbientLight_illuminate_3(AmbientLight this_, Varnished_Metal_Plain surface, SurfacePoint at)
{
    return this_.color * Varnished_Metal_Plain_ambientReflectance(surface, at);
}

static float3 IMaterial_illuminate_1(AmbientLight this_, IMaterial surface, SurfacePoint at, uint tag)
{
    switch (tag)
    {
    case 0u:
        return AmbientLight_illuminate(this_, Plastic_Marble{Marble{float3(as_type<float>(surface.word0), as_type<float>(surface.word1), as_type<float>(surface.word2)), float3(as_type<float>(surface.word3), as_type<float>(surface.word4), as_type<float>(surface.word5))}, as_type<float>(surface.word6)}, at);
    case 1u:
        return AmbientLight_illuminate_1(this_, Plastic_Stripes_Plain_Plain_12{Stripes_Plain_Plain_12{Plain{float3(as_type<float>(surface.word0), as_type<float>(surface.word1), as_type<float>(surface.word2))}, Plain{float3(as_type<float>(surface.word3), as_type<float>(surface.word4), as_type<float>(surface.word5))}}, as_type<float>(surface.word6)}, at);
    case 2u:
        return AmbientLight_illuminate_2(this_, Metal_Plain{Plain{float3(as_type<float>(surface.word0), as_type<float>(surface.word1), as_type<float>(surface.word2))}, as_type<float>(surface.word3)}, at);
    default:
        return AmbientLight_illuminate_3(this_, Varnished_Metal_Plain{Metal_Plain{Plain{float3(as_type<float>(surface.word0), as_type<float>(surface.word1), as_type<float>(surface.word2))}, as_type<float>(surface.word3)}}, at);
    }
    return float3(0.0f);
}

static float4 toDisplay(float3 radiance)
{
    return float4(pow(1.0f - exp(-1.4f * radiance), float3(0.45454544f)), 1.0f);
}

kernel void computeMain(uint3 pixel [[thread_position_in_grid]], texture2d<float, access::read_write> picture [[texture(0)]], constant Library& library [[buffer(0)]], constant Studio& studio [[buffer(1)]])
{
    uint2 size;
    uint2 temp = uint2(picture.get_width(), picture.get_height());
    size.x = temp.x;
    size.y = temp.y;
    if (any(pixel.xy >= size))
    {
        return;
    }
    uint cellSize = size.x / library.columns;
    uint2 cell = pixel.xy / cellSize;
    float2 place = float2(2.3f, -2.3f) * ((float2(pixel.xy % uint2(cellSize)) + 0.5f) / float(cellSize) - 0.5f);
    float3 radiance = float3(0.02f);
    float coverage = saturate((1.0f - length(place)) * float(cellSize) / 2.3f);
    if (coverage > 0.0f)
    {
        SurfacePoint at = SurfacePoint{place, float3(place, sqrt(saturate(1.0f - dot(place, place)))), float3(0.0f, 0.0f, 1.0f)};
        IMaterial surface = materialOf(unpack_Swatch(library.swatches[cell.y * library.columns + cell.x]));
        float3 lit = IMaterial_illuminate(surface, at, surface.tag, studio) + IMaterial_illuminate_1(studio.ambient, surface, at, surface.tag);
        radiance = mix(radiance, lit, float3(coverage));
    }
    int2 temp_1 = int2(pixel.xy);
    float4 temp_2 = toDisplay(radiance);
    picture.write(temp_2, uint2(temp_1));
}
