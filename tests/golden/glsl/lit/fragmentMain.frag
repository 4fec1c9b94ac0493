#version 450
#extension GL_EXT_spirv_intrinsics : require

const float PI = 3.1415927;
const vec3 SUN_COLOR = vec3(3.0, 2.7, 2.3);
const vec3 SKY_COLOR = vec3(0.3, 0.42, 0.62);
const vec3 GROUND_COLOR = vec3(0.14, 0.11, 0.09);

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

layout(binding = 1, std140, row_major) uniform model_block
{
    mat4 toWorld;
    vec3 tint;
    float textureScale;
} model;

layout(binding = 2) uniform sampler2D albedoMap;

layout(location = 0) in vec3 fragment_position;
layout(location = 1) in vec3 fragment_normal;
layout(location = 2) in vec2 fragment_uv;

layout(location = 0) out vec4 out_target;

spirv_instruction(set = "GLSL.std.450", id = 81) float nclamp(float x, float low, float high);
spirv_instruction(set = "GLSL.std.450", id = 80) float nmax(float a, float b);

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
    vec4 texel = texture(albedoMap, fragment_uv);
    Surface surface = Surface(fragment_position, fragment_normal, texel.xyz * model.tint, texel.w);
    out_target = toDisplay(shade(view, surface, 1.0));
}
