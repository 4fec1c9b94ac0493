// An n-body simulation. `attractMain` and `driftMain` are the two halves of a time step; `drawMain` shows the stars.

static const uint GROUP_SIZE = 64;
// Keeps the force finite when two stars pass close by.
static const float SOFTENING = 0.01;

struct Star
{
    float3 position;
    float mass;
    float3 velocity;
    float warmth;
}

struct Simulation
{
    // A multiple of the group size.
    uint starCount;
    float timeStep;
}

[vk::push_constant]
ConstantBuffer<Simulation> simulation;

RWStructuredBuffer<Star> stars;

[vk::image_format("rgba8")]
RWTexture2D<float4> picture;

groupshared float4 attractors[GROUP_SIZE];

// The group goes through the stars in batches, each thread fetching one for all to use.
[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void attractMain(uint index : SV_DispatchThreadID, uint thread : SV_GroupIndex)
{
    float3 position = stars[index].position;
    float3 acceleration = 0.0;
    for (uint batch = 0; batch < simulation.starCount; batch += GROUP_SIZE)
    {
        attractors[thread] = float4(stars[batch + thread].position, stars[batch + thread].mass);
        GroupMemoryBarrierWithGroupSync();
        for (uint other = 0; other < GROUP_SIZE; other++)
        {
            float3 offset = attractors[other].xyz - position;
            float nearness = rsqrt(dot(offset, offset) + SOFTENING);
            acceleration += offset * (attractors[other].w * nearness * nearness * nearness);
        }
        GroupMemoryBarrierWithGroupSync();
    }
    stars[index].velocity += acceleration * simulation.timeStep;
}

[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void driftMain(uint index : SV_DispatchThreadID)
{
    stars[index].position += stars[index].velocity * simulation.timeStep;
}

[shader("compute")]
[numthreads(8, 8, 1)]
void drawMain(uint2 pixel : SV_DispatchThreadID)
{
    uint2 size;
    picture.GetDimensions(size.x, size.y);
    if (any(pixel >= size))
        return;

    float2 place = 3.0 * (pixel + 0.5 - 0.5 * size) / size.y;
    float3 glow = 0.0;
    for (uint index = 0; index < simulation.starCount; index++)
    {
        float2 offset = stars[index].position.xy - place;
        float3 color = lerp(float3(0.3, 0.5, 1.0), float3(1.0, 0.6, 0.25), stars[index].warmth);
        glow += color * (3e-5 / (dot(offset, offset) + 3e-5));
    }
    picture[pixel] = float4(1.0 - exp(-glow), 1.0);
}
