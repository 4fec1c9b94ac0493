#version 450

layout(local_size_x = 1) in;

const uint TAPS = 4u;
const float FLOOR = -0.5;
const vec3 TINT = vec3(1.0, 0.8, 0.6);
const int WIDTH = 8;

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
    for (uint tap = 0u; tap < TAPS; tap++)
    {
        colors[tap] = (colors[tap] - FLOOR) * TINT * 2.0;
    }
    colors[TAPS] *= -1.0;
    colors[ivec2(gl_GlobalInvocationID.xy).y * WIDTH + ivec2(gl_GlobalInvocationID.xy).x] = vec3(0.0);
    colors[rem(ivec2(gl_GlobalInvocationID.xy).x, 8) + ivec2(gl_GlobalInvocationID.xy).y / 8] = vec3(0.0);
    colors[ivec2(gl_GlobalInvocationID.xy).x / 8 * 8] = vec3(0.0);
}
