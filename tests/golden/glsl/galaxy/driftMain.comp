#version 450

layout(local_size_x = 64) in;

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

void main()
{
    stars[gl_GlobalInvocationID.x].position += stars[gl_GlobalInvocationID.x].velocity * simulation.timeStep;
}
