#version 450

layout(local_size_x = 64) in;

const uint GROUP_SIZE = 64u;
const float SOFTENING = 0.01;

struct Star
{
    vec3 position;
    float mass;
    vec3 velocity;
    float warmth;
};

layout(push_constant, std430) uniform simulation_block
{
    uint starCount;
    float timeStep;
} simulation;

layout(binding = 0, std430) buffer stars_block
{
    Star stars[];
};

shared vec4 attractors[64];

void main()
{
    vec3 position = stars[gl_GlobalInvocationID.x].position;
    vec3 acceleration = vec3(0.0);
    for (uint batch = 0u; batch < simulation.starCount; batch += GROUP_SIZE)
    {
        attractors[gl_LocalInvocationIndex] = vec4(stars[batch + gl_LocalInvocationIndex].position, stars[batch + gl_LocalInvocationIndex].mass);
        barrier();
        for (uint other = 0u; other < GROUP_SIZE; other++)
        {
            vec3 offset = attractors[other].xyz - position;
            float nearness = inversesqrt(dot(offset, offset) + SOFTENING);
            acceleration += offset * (attractors[other].w * nearness * nearness * nearness);
        }
        barrier();
    }
    stars[gl_GlobalInvocationID.x].velocity += acceleration * simulation.timeStep;
}
