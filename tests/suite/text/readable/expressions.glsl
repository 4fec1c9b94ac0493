#version 450
#extension GL_EXT_spirv_intrinsics : require

layout(local_size_x = 1) in;

struct Surface
{
    vec3 normal;
    float roughness;
};

layout(binding = 0, std140, row_major) uniform Camera
{
    mat4 viewProjection;
    vec3 eye;
    uint flags;
};

layout(binding = 1, std430) buffer results_block
{
    vec4 results[];
};

const float weights[3] = float[3](0.25, 0.5, 0.1);

spirv_instruction(set = "GLSL.std.450", id = 80) vec3 nmax(vec3 a, vec3 b);
spirv_instruction(set = "GLSL.std.450", id = 81) vec3 nclamp(vec3 x, vec3 low, vec3 high);

int rem(int a, int b)
{
    return a - b * (a / b);
}

Surface surfaceAt(vec3 position)
{
    Surface surface = Surface(normalize(position - eye), 1e-7);
    surface.normal.xy *= 2.0;
    return surface;
}

float swapIn(inout float slot, float value)
{
    float old = slot;
    slot = value;
    return old;
}

void main()
{
    vec4 clip = vec4(eye, 1.0) * viewProjection;
    Surface surface = surfaceAt(clip.xyz / clip.w);
    vec3 bent = (surface.normal + 1.0) * 0.5 - (eye - clip.xyz);
    vec3 chosen = mix(nmax(-bent, vec3(0.1)), nclamp(bent, vec3(0.0), vec3(1.0)), greaterThan(bent, vec3(0.0)));
    uint bits = ((flags >> 4) & 0xFFu) | (gl_GlobalInvocationID.x << 8);
    int remainder = rem(int(bits) - 9, 4);
    float slot = weights[gl_GlobalInvocationID.x];
    float temp = slot;
    float temp_1 = swapIn(slot, 3.0);
    float ordered = temp + temp_1 * slot;
    results[gl_GlobalInvocationID.x] = vec4(mix(chosen, bent, surface.roughness), ordered + float(remainder));
}
