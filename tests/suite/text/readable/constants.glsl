#version 450

layout(local_size_x = 1) in;

layout(binding = 0, std430) buffer colors_block
{
    vec3 colors[];
};

int rem(int a, int b)
{
    return a - b * (a / b);
}

void main()
{
    for (uint tap = 0u; tap < 4u; tap++)
    {
        colors[tap] = (colors[tap] - -0.5) * vec3(1.0, 0.8, 0.6) * 2.0;
    }
    colors[4] *= -1.0;
    colors[ivec2(gl_GlobalInvocationID.xy).y * 8 + ivec2(gl_GlobalInvocationID.xy).x] = vec3(0.0);
    colors[rem(ivec2(gl_GlobalInvocationID.xy).x, 8) + ivec2(gl_GlobalInvocationID.xy).y / 8] = vec3(0.0);
    colors[ivec2(gl_GlobalInvocationID.xy).x / 8 * 8] = vec3(0.0);
}
