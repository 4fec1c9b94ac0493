#version 450
#extension GL_EXT_spirv_intrinsics : require

const float SEA_LEVEL = -0.6;
const float PI = 3.1415927;
const vec3 SUN_COLOR = vec3(3.0, 2.7, 2.3);
const vec3 SKY_COLOR = vec3(0.3, 0.42, 0.62);
const vec3 GROUND_COLOR = vec3(0.14, 0.11, 0.09);

struct Random
{
    uint state;
};

struct View
{
    mat4 worldToClip;
    vec3 eye;
    vec3 toSun;
};

struct Surface
{
    vec3 position;
    vec3 normal;
    vec3 albedo;
    float roughness;
};

layout(binding = 0, std140, row_major) uniform view_block
{
    View view;
};

layout(location = 0) in vec3 fragment_position;

layout(location = 0) out vec4 out_target;

spirv_instruction(set = "GLSL.std.450", id = 80) float nmax(float a, float b);
spirv_instruction(set = "GLSL.std.450", id = 81) float nclamp(float x, float low, float high);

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

float heightAt(vec2 ground)
{
    float island = exp(-0.14 * dot(ground, ground));
    return nmax(2.9 * island * fractalNoise(0.8 * ground + 7.0, 5) - 1.0, SEA_LEVEL);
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

vec3 shade(View view, Surface surface, float sunlight)
{
    vec3 normal = normalize(surface.normal);
    vec3 toEye = normalize(view.eye - surface.position);
    vec3 reflected = surface.albedo / PI + highlight(normal, toEye, view.toSun, surface.roughness);
    vec3 ambient = mix(GROUND_COLOR, SKY_COLOR, 0.5 + 0.5 * normal.y);
    return reflected * SUN_COLOR * nclamp(dot(normal, view.toSun), 0.0, 1.0) * sunlight + surface.albedo * ambient;
}

vec4 toDisplay(vec3 radiance)
{
    return vec4(pow(1.0 - exp(-1.4 * radiance), vec3(0.45454544)), 1.0);
}

void main()
{
    vec2 ground = fragment_position.xz;
    float height = heightAt(ground);
    vec2 rise = vec2(heightAt(ground + vec2(0.02, 0.0)), heightAt(ground + vec2(0.0, 0.02))) - height;
    vec3 normal = normalize(vec3(-rise.x, 0.02, -rise.y));
    vec3 albedo = mix(vec3(0.22, 0.17, 0.13), vec3(0.07, 0.2, 0.04), smoothstep(0.55, 0.8, normal.y));
    albedo = mix(vec3(0.62, 0.52, 0.33), albedo, smoothstep(0.04, 0.14, height - SEA_LEVEL));
    albedo = mix(albedo, vec3(0.85), smoothstep(0.6, 0.8, height + 0.3 * normal.y));
    float land = smoothstep(0.0, 0.02, height - SEA_LEVEL);
    albedo = mix(vec3(0.02, 0.13, 0.25), albedo, land);
    Surface surface = Surface(fragment_position, normal, albedo, mix(0.3, 0.9, land));
    out_target = toDisplay(shade(view, surface, 1.0));
}
