static const float PI = 3.1415927f;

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

struct Swatch
{
    float3 color;
    int finish;
    float3 accent;
    float roughness;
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

struct AmbientLight
{
    float3 color;
};

struct Library
{
    uint columns;
};

struct LightArray_DistantLight_2
{
    DistantLight each[2];
};

struct Studio
{
    LightArray_DistantLight_2 lamps;
    AmbientLight ambient;
};

RWTexture2D<float4> picture : register(u0);
ConstantBuffer<Library> library : register(b0);
StructuredBuffer<Swatch> library_swatches : register(t0);
ConstantBuffer<Studio> studio : register(b1);

uint2 dimensions(RWTexture2D<float4> source)
{
    uint2 size;
    source.GetDimensions(size.x, size.y);
    return size;
}

IMaterial materialOf(Swatch swatch)
{
    Plain color = { swatch.color };
    switch (swatch.finish)
    {
    case 0:
    {
        IMaterial temp = { uint2(0u, 0u), 0u, 0u, asuint(swatch.color.x), asuint(swatch.color.y), asuint(swatch.color.z), asuint(swatch.accent.x), asuint(swatch.accent.y), asuint(swatch.accent.z), asuint(swatch.roughness) };
        return temp;
    }
    case 1:
    {
        IMaterial temp = { uint2(0u, 0u), 1u, 0u, asuint(color.color.x), asuint(color.color.y), asuint(color.color.z), asuint(swatch.accent.x), asuint(swatch.accent.y), asuint(swatch.accent.z), asuint(swatch.roughness) };
        return temp;
    }
    case 2:
    {
        IMaterial temp = { uint2(0u, 0u), 2u, 0u, asuint(color.color.x), asuint(color.color.y), asuint(color.color.z), asuint(swatch.roughness), 0u, 0u, 0u };
        return temp;
    }
    default:
    {
        IMaterial temp = { uint2(0u, 0u), 3u, 0u, asuint(color.color.x), asuint(color.color.y), asuint(color.color.z), asuint(swatch.roughness), 0u, 0u, 0u };
        return temp;
    }
    }
}

uint hash(uint value)
{
    uint state = value * 0x2C9277B5u + 0xAC564B05u;
    uint word = ((state >> ((state >> 28) + 4u)) ^ state) * 0x108EF2D9u;
    return (word >> 22) ^ word;
}

Random Random_init(uint2 seed)
{
    Random this_;
    this_.state = hash(seed.x + hash(seed.y));
    return this_;
}

float Random_next(inout Random this_)
{
    this_.state = hash(this_.state);
    return float(this_.state >> 8) / 16777216.0f;
}

float lattice(int2 corner)
{
    Random random = Random_init(uint2(corner));
    return Random_next(random);
}

float valueNoise(float2 position)
{
    int2 cell = int2(floor(position));
    float2 blend = smoothstep(0.0f, 1.0f, frac(position));
    float below = lerp(lattice(cell), lattice(cell + int2(1, 0)), blend.x);
    float above = lerp(lattice(cell + int2(0, 1)), lattice(cell + 1), blend.x);
    return lerp(below, above, blend.y);
}

float fractalNoise(float2 position, int octaves)
{
    float sum = 0.0f;
    float weight = 0.5f;
    for (int octave = 0; octave < octaves; octave++)
    {
        sum += weight * valueNoise(position);
        position = mul(float2x2(float2(1.6f, 1.2f), float2(-1.2f, 1.6f)), position);
        weight *= 0.5f;
    }
    return sum;
}

float3 Marble_colorAt(Marble this_, float2 uv)
{
    float wave = sin(4.0f * (uv.x + uv.y) + 9.0f * fractalNoise(2.5f * uv, 4));
    return lerp(this_.vein, this_.stone, smoothstep(0.0f, 0.6f, abs(wave)));
}

float highlight(float3 normal, float3 toEye, float3 toLight, float roughness)
{
    float3 halfway = normalize(toEye + toLight);
    float alignment = saturate(dot(normal, halfway));
    float incidence = max(dot(toLight, halfway), 0.1f);
    float alpha = roughness * roughness;
    float spread = alpha / (1.0f + alignment * alignment * (alpha * alpha - 1.0f));
    float fresnel = 0.04f + 0.96f * pow(saturate(1.0f - incidence), 5.0f);
    return spread * spread * fresnel / (12.566371f * incidence * incidence);
}

float3 Plastic_Marble_reflectance(Plastic_Marble this_, SurfacePoint at, float3 toLight)
{
    return Marble_colorAt(this_.pattern, at.uv) / PI + highlight(at.normal, at.toEye, toLight, this_.roughness);
}

float3 DistantLight_illuminate(DistantLight this_, Plastic_Marble surface, SurfacePoint at)
{
    float3 toLight = normalize(this_.direction);
    return this_.color * Plastic_Marble_reflectance(surface, at, toLight) * saturate(dot(at.normal, toLight));
}

float3 LightArray_DistantLight_2_illuminate(Plastic_Marble surface, SurfacePoint at)
{
    float3 sum = float3(0.0f, 0.0f, 0.0f);
    for (int index = 0; index < 2; index++)
    {
        sum += DistantLight_illuminate(studio.lamps.each[index], surface, at);
    }
    return sum;
}

float3 Plain_colorAt(Plain this_, float2 uv)
{
    return this_.color;
}

float3 Stripes_Plain_Plain_12_colorAt(Stripes_Plain_Plain_12 this_, float2 uv)
{
    float wave = sin(12.0f * (uv.y + 0.4f * uv.x));
    return lerp(Plain_colorAt(this_.first, uv), Plain_colorAt(this_.second, uv), smoothstep(-0.2f, 0.2f, wave));
}

float3 Plastic_Stripes_Plain_Plain_12_reflectance(Plastic_Stripes_Plain_Plain_12 this_, SurfacePoint at, float3 toLight)
{
    return Stripes_Plain_Plain_12_colorAt(this_.pattern, at.uv) / PI + highlight(at.normal, at.toEye, toLight, this_.roughness);
}

float3 DistantLight_illuminate_1(DistantLight this_, Plastic_Stripes_Plain_Plain_12 surface, SurfacePoint at)
{
    float3 toLight = normalize(this_.direction);
    return this_.color * Plastic_Stripes_Plain_Plain_12_reflectance(surface, at, toLight) * saturate(dot(at.normal, toLight));
}

float3 LightArray_DistantLight_2_illuminate_1(Plastic_Stripes_Plain_Plain_12 surface, SurfacePoint at)
{
    float3 sum = float3(0.0f, 0.0f, 0.0f);
    for (int index = 0; index < 2; index++)
    {
        sum += DistantLight_illuminate_1(studio.lamps.each[index], surface, at);
    }
    return sum;
}

float3 Metal_Plain_reflectance(Metal_Plain this_, SurfacePoint at, float3 toLight)
{
    return Plain_colorAt(this_.pattern, at.uv) * highlight(at.normal, at.toEye, toLight, this_.roughness) / 0.04f;
}

float3 DistantLight_illuminate_2(DistantLight this_, Metal_Plain surface, SurfacePoint at)
{
    float3 toLight = normalize(this_.direction);
    return this_.color * Metal_Plain_reflectance(surface, at, toLight) * saturate(dot(at.normal, toLight));
}

float3 LightArray_DistantLight_2_illuminate_2(Metal_Plain surface, SurfacePoint at)
{
    float3 sum = float3(0.0f, 0.0f, 0.0f);
    for (int index = 0; index < 2; index++)
    {
        sum += DistantLight_illuminate_2(studio.lamps.each[index], surface, at);
    }
    return sum;
}

float3 Varnished_Metal_Plain_reflectance(Varnished_Metal_Plain this_, SurfacePoint at, float3 toLight)
{
    return 0.9f * Metal_Plain_reflectance(this_.base, at, toLight) + highlight(at.normal, at.toEye, toLight, 0.2f);
}

float3 DistantLight_illuminate_3(DistantLight this_, Varnished_Metal_Plain surface, SurfacePoint at)
{
    float3 toLight = normalize(this_.direction);
    return this_.color * Varnished_Metal_Plain_reflectance(surface, at, toLight) * saturate(dot(at.normal, toLight));
}

float3 LightArray_DistantLight_2_illuminate_3(Varnished_Metal_Plain surface, SurfacePoint at)
{
    float3 sum = float3(0.0f, 0.0f, 0.0f);
    for (int index = 0; index < 2; index++)
    {
        sum += DistantLight_illuminate_3(studio.lamps.each[index], surface, at);
    }
    return sum;
}

float3 IMaterial_illuminate(IMaterial surface, SurfacePoint at, uint tag)
{
    switch (tag)
    {
    case 0u:
    {
        Plastic_Marble temp = { { float3(asfloat(surface.word0), asfloat(surface.word1), asfloat(surface.word2)), float3(asfloat(surface.word3), asfloat(surface.word4), asfloat(surface.word5)) }, asfloat(surface.word6) };
        return LightArray_DistantLight_2_illuminate(temp, at);
    }
    case 1u:
    {
        Plastic_Stripes_Plain_Plain_12 temp = { { { float3(asfloat(surface.word0), asfloat(surface.word1), asfloat(surface.word2)) }, { float3(asfloat(surface.word3), asfloat(surface.word4), asfloat(surface.word5)) } }, asfloat(surface.word6) };
        return LightArray_DistantLight_2_illuminate_1(temp, at);
    }
    case 2u:
    {
        Metal_Plain temp = { { float3(asfloat(surface.word0), asfloat(surface.word1), asfloat(surface.word2)) }, asfloat(surface.word3) };
        return LightArray_DistantLight_2_illuminate_2(temp, at);
    }
    default:
    {
        Varnished_Metal_Plain temp = { { { float3(asfloat(surface.word0), asfloat(surface.word1), asfloat(surface.word2)) }, asfloat(surface.word3) } };
        return LightArray_DistantLight_2_illuminate_3(temp, at);
    }
    }
}

float3 Plastic_Marble_ambientReflectance(Plastic_Marble this_, SurfacePoint at)
{
    return Marble_colorAt(this_.pattern, at.uv);
}

float3 AmbientLight_illuminate(AmbientLight this_, Plastic_Marble surface, SurfacePoint at)
{
    return this_.color * Plastic_Marble_ambientReflectance(surface, at);
}

float3 Plastic_Stripes_Plain_Plain_12_ambientReflectance(Plastic_Stripes_Plain_Plain_12 this_, SurfacePoint at)
{
    return Stripes_Plain_Plain_12_colorAt(this_.pattern, at.uv);
}

float3 AmbientLight_illuminate_1(AmbientLight this_, Plastic_Stripes_Plain_Plain_12 surface, SurfacePoint at)
{
    return this_.color * Plastic_Stripes_Plain_Plain_12_ambientReflectance(surface, at);
}

float3 Metal_Plain_ambientReflectance(Metal_Plain this_, SurfacePoint at)
{
    float3 mirrored = reflect(-at.toEye, at.normal);
    return Plain_colorAt(this_.pattern, at.uv) * (0.3f + 1.5f * smoothstep(-0.2f, 0.3f, mirrored.y));
}

float3 AmbientLight_illuminate_2(AmbientLight this_, Metal_Plain surface, SurfacePoint at)
{
    return this_.color * Metal_Plain_ambientReflectance(surface, at);
}

float3 Varnished_Metal_Plain_ambientReflectance(Varnished_Metal_Plain this_, SurfacePoint at)
{
    float rim = pow(saturate(1.0f - dot(at.normal, at.toEye)), 3.0f);
    return lerp(Metal_Plain_ambientReflectance(this_.base, at), 2.0f, rim);
}

float3 AmbientLight_illuminate_3(AmbientLight this_, Varnished_Metal_Plain surface, SurfacePoint at)
{
    return this_.color * Varnished_Metal_Plain_ambientReflectance(surface, at);
}

float3 IMaterial_illuminate_1(AmbientLight this_, IMaterial surface, SurfacePoint at, uint tag)
{
    switch (tag)
    {
    case 0u:
    {
        Plastic_Marble temp = { { float3(asfloat(surface.word0), asfloat(surface.word1), asfloat(surface.word2)), float3(asfloat(surface.word3), asfloat(surface.word4), asfloat(surface.word5)) }, asfloat(surface.word6) };
        return AmbientLight_illuminate(this_, temp, at);
    }
    case 1u:
    {
        Plastic_Stripes_Plain_Plain_12 temp = { { { float3(asfloat(surface.word0), asfloat(surface.word1), asfloat(surface.word2)) }, { float3(asfloat(surface.word3), asfloat(surface.word4), asfloat(surface.word5)) } }, asfloat(surface.word6) };
        return AmbientLight_illuminate_1(this_, temp, at);
    }
    case 2u:
    {
        Metal_Plain temp = { { float3(asfloat(surface.word0), asfloat(surface.word1), asfloat(surface.word2)) }, asfloat(surface.word3) };
        return AmbientLight_illuminate_2(this_, temp, at);
    }
    default:
    {
        Varnished_Metal_Plain temp = { { { float3(asfloat(surface.word0), asfloat(surface.word1), asfloat(surface.word2)) }, asfloat(surface.word3) } };
        return AmbientLight_illuminate_3(this_, temp, at);
    }
    }
}

float4 toDisplay(float3 radiance)
{
    return float4(pow(1.0f - exp(-1.4f * radiance), 0.45454544f), 1.0f);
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
    uint cellSize = size.x / library.columns;
    uint2 cell = pixel / cellSize;
    float2 place = float2(2.3f, -2.3f) * ((float2(pixel % cellSize) + 0.5f) / float(cellSize) - 0.5f);
    float3 radiance = float3(0.02f, 0.02f, 0.02f);
    float coverage = saturate((1.0f - length(place)) * float(cellSize) / 2.3f);
    if (coverage > 0.0f)
    {
        SurfacePoint at = { place, float3(place, sqrt(saturate(1.0f - dot(place, place)))), float3(0.0f, 0.0f, 1.0f) };
        IMaterial surface = materialOf(library_swatches[cell.y * library.columns + cell.x]);
        float3 lit_ = IMaterial_illuminate(surface, at, surface.tag) + IMaterial_illuminate_1(studio.ambient, surface, at, surface.tag);
        radiance = lerp(radiance, lit_, coverage);
    }
    picture[pixel] = toDisplay(radiance);
}
