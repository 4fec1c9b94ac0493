#version 450
#extension GL_EXT_spirv_intrinsics : require

layout(quads) in;

const float SEA_LEVEL = -0.6;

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

layout(binding = 0, std140, row_major) uniform view_block
{
    View view;
};

layout(location = 0) in vec2 corners_ground[];

layout(location = 0) out vec3 out_position;

spirv_instruction(set = "GLSL.std.450", id = 80) float nmax(float a, float b);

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

vec4 View_project(View this_, vec3 position)
{
    return vec4(position, 1.0) * this_.worldToClip;
}

void main()
{
    vec2 near = mix(corners_ground[0], corners_ground[1], gl_TessCoord.x);
    vec2 far = mix(corners_ground[2], corners_ground[3], gl_TessCoord.x);
    vec2 ground = mix(near, far, gl_TessCoord.y);
    vec3 position = vec3(ground.x, heightAt(ground), ground.y);
    gl_Position = View_project(view, position);
    out_position = position;
}
