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

layout(binding = 1, std140, row_major) uniform sun_block
{
    mat4 worldToClip;
    float normalOffset;
    float texelSize;
} sun;

layout(binding = 2) uniform texture2D shadowMap;
layout(binding = 3) uniform samplerShadow shadowSampler;

layout(location = 0) in vec3 fragment_position;
layout(location = 1) in vec3 fragment_normal;

layout(location = 0) out vec4 out_target;

spirv_instruction(set = "GLSL.std.450", id = 81) float nclamp(float x, float low, float high);
spirv_instruction(set = "GLSL.std.450", id = 80) float nmax(float a, float b);

float sunlightAt(vec3 position)
{
    vec3 seen = (vec4(position, 1.0) * sun.worldToClip).xyz;
    vec2 uv = 0.5 + 0.5 * seen.xy;
    float sum = 0.0;
    for (int y = -1; y <= 1; y++)
    {
        for (int x = -1; x <= 1; x++)
        {
            sum += textureLod(sampler2DShadow(shadowMap, shadowSampler), vec3(uv + vec2(float(x), float(y)) * sun.texelSize, seen.z), 0.0);
        }
    }
    return sum / 9.0;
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
    bool isFloor = fragment_normal.y > 0.9999;
    Surface surface = Surface(fragment_position, fragment_normal, vec3(0.75, 0.18, 0.08), 0.35);
    if (isFloor)
    {
        surface.albedo = vec3(0.55);
        surface.roughness = 0.9;
    }
    float sunlight = sunlightAt(fragment_position + normalize(fragment_normal) * sun.normalOffset);
    out_target = toDisplay(shade(view, surface, sunlight));
}
