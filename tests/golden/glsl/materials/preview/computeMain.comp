#version 450
#extension GL_EXT_spirv_intrinsics : require

layout(local_size_x = 8, local_size_y = 8) in;

const float PI = 3.1415927;

struct IMaterial
{
    uvec2 reserved;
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
    vec3 color;
    int finish;
    vec3 accent;
    float roughness;
};

struct Plain
{
    vec3 color;
};

struct Random
{
    uint state;
};

struct Marble
{
    vec3 stone;
    vec3 vein;
};

struct Plastic_Marble
{
    Marble pattern;
    float roughness;
};

struct SurfacePoint
{
    vec2 uv;
    vec3 normal;
    vec3 toEye;
};

struct DistantLight
{
    vec3 direction;
    vec3 color;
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
    vec3 color;
};

struct LightArray_DistantLight_2
{
    DistantLight each[2];
};

layout(set = 1, binding = 0, std140) uniform library_block
{
    uint columns;
} library;

layout(set = 1, binding = 1, std430) readonly buffer library_swatches_block
{
    Swatch library_swatches[];
};

layout(set = 2, binding = 0, std140) uniform studio_block
{
    LightArray_DistantLight_2 lamps;
    AmbientLight ambient;
} studio;

layout(binding = 0, rgba8) writeonly uniform image2D picture;

spirv_instruction(set = "GLSL.std.450", id = 81) float nclamp(float x, float low, float high);
spirv_instruction(set = "GLSL.std.450", id = 80) float nmax(float a, float b);

IMaterial materialOf(Swatch swatch)
{
    Plain color = Plain(swatch.color);
    switch (swatch.finish)
    {
    case 0:
        return IMaterial(uvec2(0u), 0u, 0u, floatBitsToUint(swatch.color.x), floatBitsToUint(swatch.color.y), floatBitsToUint(swatch.color.z), floatBitsToUint(swatch.accent.x), floatBitsToUint(swatch.accent.y), floatBitsToUint(swatch.accent.z), floatBitsToUint(swatch.roughness));
    case 1:
        return IMaterial(uvec2(0u), 1u, 0u, floatBitsToUint(color.color.x), floatBitsToUint(color.color.y), floatBitsToUint(color.color.z), floatBitsToUint(swatch.accent.x), floatBitsToUint(swatch.accent.y), floatBitsToUint(swatch.accent.z), floatBitsToUint(swatch.roughness));
    case 2:
        return IMaterial(uvec2(0u), 2u, 0u, floatBitsToUint(color.color.x), floatBitsToUint(color.color.y), floatBitsToUint(color.color.z), floatBitsToUint(swatch.roughness), 0u, 0u, 0u);
    default:
        return IMaterial(uvec2(0u), 3u, 0u, floatBitsToUint(color.color.x), floatBitsToUint(color.color.y), floatBitsToUint(color.color.z), floatBitsToUint(swatch.roughness), 0u, 0u, 0u);
    }
}

uint hash(uint value)
{
    uint state = value * 0x2C9277B5u + 0xAC564B05u;
    uint word = ((state >> (((state >> 28) + 4u) & 31u)) ^ state) * 0x108EF2D9u;
    return (word >> 22) ^ word;
}

Random Random_init(uvec2 seed)
{
    Random this_;
    this_.state = hash(seed.x + hash(seed.y));
    return this_;
}

float Random_next(inout Random this_)
{
    this_.state = hash(this_.state);
    return float(this_.state >> 8) / 16777216.0;
}

float lattice(ivec2 corner)
{
    Random random = Random_init(uvec2(corner));
    return Random_next(random);
}

float valueNoise(vec2 position)
{
    ivec2 cell = ivec2(floor(position));
    vec2 blend = smoothstep(0.0, 1.0, fract(position));
    float below = mix(lattice(cell), lattice(cell + ivec2(1, 0)), blend.x);
    float above = mix(lattice(cell + ivec2(0, 1)), lattice(cell + 1), blend.x);
    return mix(below, above, blend.y);
}

float fractalNoise(vec2 position, int octaves)
{
    float sum = 0.0;
    float weight = 0.5;
    for (int octave = 0; octave < octaves; octave++)
    {
        sum += weight * valueNoise(position);
        position *= mat2(vec2(1.6, 1.2), vec2(-1.2, 1.6));
        weight *= 0.5;
    }
    return sum;
}

vec3 Marble_colorAt(Marble this_, vec2 uv)
{
    float wave = sin(4.0 * (uv.x + uv.y) + 9.0 * fractalNoise(2.5 * uv, 4));
    return mix(this_.vein, this_.stone, smoothstep(0.0, 0.6, abs(wave)));
}

float highlight(vec3 normal, vec3 toEye, vec3 toLight, float roughness)
{
    vec3 halfway = normalize(toEye + toLight);
    float alignment = nclamp(dot(normal, halfway), 0.0, 1.0);
    float incidence = nmax(dot(toLight, halfway), 0.1);
    float alpha = roughness * roughness;
    float spread = alpha / (1.0 + alignment * alignment * (alpha * alpha - 1.0));
    float fresnel = 0.04 + 0.96 * pow(nclamp(1.0 - incidence, 0.0, 1.0), 5.0);
    return spread * spread * fresnel / (12.566371 * incidence * incidence);
}

vec3 Plastic_Marble_reflectance(Plastic_Marble this_, SurfacePoint at, vec3 toLight)
{
    return Marble_colorAt(this_.pattern, at.uv) / PI + highlight(at.normal, at.toEye, toLight, this_.roughness);
}

vec3 DistantLight_illuminate(DistantLight this_, Plastic_Marble surface, SurfacePoint at)
{
    vec3 toLight = normalize(this_.direction);
    return this_.color * Plastic_Marble_reflectance(surface, at, toLight) * nclamp(dot(at.normal, toLight), 0.0, 1.0);
}

vec3 LightArray_DistantLight_2_illuminate(Plastic_Marble surface, SurfacePoint at)
{
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 2; index++)
    {
        sum += DistantLight_illuminate(studio.lamps.each[index], surface, at);
    }
    return sum;
}

vec3 Plain_colorAt(Plain this_, vec2 uv)
{
    return this_.color;
}

vec3 Stripes_Plain_Plain_12_colorAt(Stripes_Plain_Plain_12 this_, vec2 uv)
{
    float wave = sin(12.0 * (uv.y + 0.4 * uv.x));
    return mix(Plain_colorAt(this_.first, uv), Plain_colorAt(this_.second, uv), smoothstep(-0.2, 0.2, wave));
}

vec3 Plastic_Stripes_Plain_Plain_12_reflectance(Plastic_Stripes_Plain_Plain_12 this_, SurfacePoint at, vec3 toLight)
{
    return Stripes_Plain_Plain_12_colorAt(this_.pattern, at.uv) / PI + highlight(at.normal, at.toEye, toLight, this_.roughness);
}

vec3 DistantLight_illuminate_1(DistantLight this_, Plastic_Stripes_Plain_Plain_12 surface, SurfacePoint at)
{
    vec3 toLight = normalize(this_.direction);
    return this_.color * Plastic_Stripes_Plain_Plain_12_reflectance(surface, at, toLight) * nclamp(dot(at.normal, toLight), 0.0, 1.0);
}

vec3 LightArray_DistantLight_2_illuminate_1(Plastic_Stripes_Plain_Plain_12 surface, SurfacePoint at)
{
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 2; index++)
    {
        sum += DistantLight_illuminate_1(studio.lamps.each[index], surface, at);
    }
    return sum;
}

vec3 Metal_Plain_reflectance(Metal_Plain this_, SurfacePoint at, vec3 toLight)
{
    return Plain_colorAt(this_.pattern, at.uv) * highlight(at.normal, at.toEye, toLight, this_.roughness) / 0.04;
}

vec3 DistantLight_illuminate_2(DistantLight this_, Metal_Plain surface, SurfacePoint at)
{
    vec3 toLight = normalize(this_.direction);
    return this_.color * Metal_Plain_reflectance(surface, at, toLight) * nclamp(dot(at.normal, toLight), 0.0, 1.0);
}

vec3 LightArray_DistantLight_2_illuminate_2(Metal_Plain surface, SurfacePoint at)
{
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 2; index++)
    {
        sum += DistantLight_illuminate_2(studio.lamps.each[index], surface, at);
    }
    return sum;
}

vec3 Varnished_Metal_Plain_reflectance(Varnished_Metal_Plain this_, SurfacePoint at, vec3 toLight)
{
    return 0.9 * Metal_Plain_reflectance(this_.base, at, toLight) + highlight(at.normal, at.toEye, toLight, 0.2);
}

vec3 DistantLight_illuminate_3(DistantLight this_, Varnished_Metal_Plain surface, SurfacePoint at)
{
    vec3 toLight = normalize(this_.direction);
    return this_.color * Varnished_Metal_Plain_reflectance(surface, at, toLight) * nclamp(dot(at.normal, toLight), 0.0, 1.0);
}

vec3 LightArray_DistantLight_2_illuminate_3(Varnished_Metal_Plain surface, SurfacePoint at)
{
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 2; index++)
    {
        sum += DistantLight_illuminate_3(studio.lamps.each[index], surface, at);
    }
    return sum;
}

vec3 IMaterial_illuminate(IMaterial surface, SurfacePoint at, uint tag)
{
    switch (tag)
    {
    case 0u:
        return LightArray_DistantLight_2_illuminate(Plastic_Marble(Marble(vec3(uintBitsToFloat(surface.word0), uintBitsToFloat(surface.word1), uintBitsToFloat(surface.word2)), vec3(uintBitsToFloat(surface.word3), uintBitsToFloat(surface.word4), uintBitsToFloat(surface.word5))), uintBitsToFloat(surface.word6)), at);
    case 1u:
        return LightArray_DistantLight_2_illuminate_1(Plastic_Stripes_Plain_Plain_12(Stripes_Plain_Plain_12(Plain(vec3(uintBitsToFloat(surface.word0), uintBitsToFloat(surface.word1), uintBitsToFloat(surface.word2))), Plain(vec3(uintBitsToFloat(surface.word3), uintBitsToFloat(surface.word4), uintBitsToFloat(surface.word5)))), uintBitsToFloat(surface.word6)), at);
    case 2u:
        return LightArray_DistantLight_2_illuminate_2(Metal_Plain(Plain(vec3(uintBitsToFloat(surface.word0), uintBitsToFloat(surface.word1), uintBitsToFloat(surface.word2))), uintBitsToFloat(surface.word3)), at);
    default:
        return LightArray_DistantLight_2_illuminate_3(Varnished_Metal_Plain(Metal_Plain(Plain(vec3(uintBitsToFloat(surface.word0), uintBitsToFloat(surface.word1), uintBitsToFloat(surface.word2))), uintBitsToFloat(surface.word3))), at);
    }
}

vec3 Plastic_Marble_ambientReflectance(Plastic_Marble this_, SurfacePoint at)
{
    return Marble_colorAt(this_.pattern, at.uv);
}

vec3 AmbientLight_illuminate(AmbientLight this_, Plastic_Marble surface, SurfacePoint at)
{
    return this_.color * Plastic_Marble_ambientReflectance(surface, at);
}

vec3 Plastic_Stripes_Plain_Plain_12_ambientReflectance(Plastic_Stripes_Plain_Plain_12 this_, SurfacePoint at)
{
    return Stripes_Plain_Plain_12_colorAt(this_.pattern, at.uv);
}

vec3 AmbientLight_illuminate_1(AmbientLight this_, Plastic_Stripes_Plain_Plain_12 surface, SurfacePoint at)
{
    return this_.color * Plastic_Stripes_Plain_Plain_12_ambientReflectance(surface, at);
}

vec3 Metal_Plain_ambientReflectance(Metal_Plain this_, SurfacePoint at)
{
    vec3 mirrored = reflect(-at.toEye, at.normal);
    return Plain_colorAt(this_.pattern, at.uv) * (0.3 + 1.5 * smoothstep(-0.2, 0.3, mirrored.y));
}

vec3 AmbientLight_illuminate_2(AmbientLight this_, Metal_Plain surface, SurfacePoint at)
{
    return this_.color * Metal_Plain_ambientReflectance(surface, at);
}

vec3 Varnished_Metal_Plain_ambientReflectance(Varnished_Metal_Plain this_, SurfacePoint at)
{
    float rim = pow(nclamp(1.0 - dot(at.normal, at.toEye), 0.0, 1.0), 3.0);
    return mix(Metal_Plain_ambientReflectance(this_.base, at), vec3(2.0), rim);
}

vec3 AmbientLight_illuminate_3(AmbientLight this_, Varnished_Metal_Plain surface, SurfacePoint at)
{
    return this_.color * Varnished_Metal_Plain_ambientReflectance(surface, at);
}

vec3 IMaterial_illuminate_1(AmbientLight this_, IMaterial surface, SurfacePoint at, uint tag)
{
    switch (tag)
    {
    case 0u:
        return AmbientLight_illuminate(this_, Plastic_Marble(Marble(vec3(uintBitsToFloat(surface.word0), uintBitsToFloat(surface.word1), uintBitsToFloat(surface.word2)), vec3(uintBitsToFloat(surface.word3), uintBitsToFloat(surface.word4), uintBitsToFloat(surface.word5))), uintBitsToFloat(surface.word6)), at);
    case 1u:
        return AmbientLight_illuminate_1(this_, Plastic_Stripes_Plain_Plain_12(Stripes_Plain_Plain_12(Plain(vec3(uintBitsToFloat(surface.word0), uintBitsToFloat(surface.word1), uintBitsToFloat(surface.word2))), Plain(vec3(uintBitsToFloat(surface.word3), uintBitsToFloat(surface.word4), uintBitsToFloat(surface.word5)))), uintBitsToFloat(surface.word6)), at);
    case 2u:
        return AmbientLight_illuminate_2(this_, Metal_Plain(Plain(vec3(uintBitsToFloat(surface.word0), uintBitsToFloat(surface.word1), uintBitsToFloat(surface.word2))), uintBitsToFloat(surface.word3)), at);
    default:
        return AmbientLight_illuminate_3(this_, Varnished_Metal_Plain(Metal_Plain(Plain(vec3(uintBitsToFloat(surface.word0), uintBitsToFloat(surface.word1), uintBitsToFloat(surface.word2))), uintBitsToFloat(surface.word3))), at);
    }
}

vec4 toDisplay(vec3 radiance)
{
    return vec4(pow(1.0 - exp(-1.4 * radiance), vec3(0.45454544)), 1.0);
}

void main()
{
    uvec2 size;
    uvec2 temp = uvec2(imageSize(picture));
    size.x = temp.x;
    size.y = temp.y;
    if (any(greaterThanEqual(gl_GlobalInvocationID.xy, size)))
    {
        return;
    }
    uint cellSize = size.x / library.columns;
    uvec2 cell = gl_GlobalInvocationID.xy / cellSize;
    vec2 place = vec2(2.3, -2.3) * ((vec2(gl_GlobalInvocationID.xy % cellSize) + 0.5) / float(cellSize) - 0.5);
    vec3 radiance = vec3(0.02);
    float coverage = nclamp((1.0 - length(place)) * float(cellSize) / 2.3, 0.0, 1.0);
    if (coverage > 0.0)
    {
        SurfacePoint at = SurfacePoint(place, vec3(place, sqrt(nclamp(1.0 - dot(place, place), 0.0, 1.0))), vec3(0.0, 0.0, 1.0));
        IMaterial surface = materialOf(library_swatches[cell.y * library.columns + cell.x]);
        vec3 lit = IMaterial_illuminate(surface, at, surface.tag) + IMaterial_illuminate_1(studio.ambient, surface, at, surface.tag);
        radiance = mix(radiance, lit, coverage);
    }
    imageStore(picture, ivec2(gl_GlobalInvocationID.xy), toDisplay(radiance));
}
