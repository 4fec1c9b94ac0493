#include <metal_stdlib>
using namespace metal;

constant uint GROUP_SIZE = 64u;
constant float SOFTENING = 0.01f;

struct Simulation
{
    uint starCount;
    float timeStep;
};

struct Star
{
    packed_float3 position;
    float mass;
    packed_float3 velocity;
    float warmth;
};

kernel void attractMain(uint3 index [[thread_position_in_grid]], uint thread_ [[thread_index_in_threadgroup]], constant Simulation& simulation [[buffer(0)]], device Star* stars [[buffer(1)]])
{
    threadgroup array<float4, 64> attractors;
    float3 position = float3(stars[index.x].position);
    float3 acceleration = float3(0.0f);
    for (uint batch = 0u; batch < simulation.starCount; batch += GROUP_SIZE)
    {
        attractors[thread_] = float4(float3(stars[batch + thread_].position), stars[batch + thread_].mass);
        threadgroup_barrier(mem_flags::mem_threadgroup);
        for (uint other = 0u; other < GROUP_SIZE; other++)
        {
            float3 offset = attractors[other].xyz - position;
            float nearness = rsqrt(dot(offset, offset) + SOFTENING);
            acceleration += offset * (attractors[other].w * nearness * nearness * nearness);
        }
        threadgroup_barrier(mem_flags::mem_threadgroup);
    }
    stars[index.x].velocity = float3(stars[index.x].velocity) + acceleration * simulation.timeStep;
}

kernel void driftMain(uint3 index [[thread_position_in_grid]], constant Simulation& simulation [[buffer(0)]], device Star* stars [[buffer(1)]])
{
    stars[index.x].position = float3(stars[index.x].position) + float3(stars[index.x].velocity) * simulation.timeStep;
}

kernel void drawMain(uint3 pixel [[thread_position_in_grid]], constant Simulation& simulation [[buffer(0)]], device Star* stars [[buffer(1)]], texture2d<float, access::read_write> picture [[texture(0)]])
{
    uint2 size;
    uint2 temp = uint2(picture.get_width(), picture.get_height());
    size.x = temp.x;
    size.y = temp.y;
    if (any(pixel.xy >= size))
    {
        return;
    }
    float2 place = 3.0f * (float2(pixel.xy) + 0.5f - 0.5f * float2(size)) / float(size.y);
    float3 glow = float3(0.0f);
    for (uint index = 0u; index < simulation.starCount; index++)
    {
        float2 offset = float3(stars[index].position).xy - place;
        float3 color = mix(float3(0.3f, 0.5f, 1.0f), float3(1.0f, 0.6f, 0.25f), float3(stars[index].warmth));
        glow += color * (3e-5f / (dot(offset, offset) + 3e-5f));
    }
    int2 temp_1 = int2(pixel.xy);
    float4 temp_2 = float4(1.0f - exp(-glow), 1.0f);
    picture.write(temp_2, uint2(temp_1));
}
