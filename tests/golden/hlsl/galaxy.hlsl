static const uint GROUP_SIZE = 64u;
static const float SOFTENING = 0.01f;

struct Simulation
{
    uint starCount;
    float timeStep;
};

struct Star
{
    float3 position;
    float mass;
    float3 velocity;
    float warmth;
};

ConstantBuffer<Simulation> simulation : register(b0);
RWStructuredBuffer<Star> stars : register(u0);
RWTexture2D<float4> picture : register(u1);

groupshared float4 attractors[64];

uint2 dimensions(RWTexture2D<float4> source)
{
    uint2 size;
    source.GetDimensions(size.x, size.y);
    return size;
}

[shader("compute")]
[numthreads(64, 1, 1)]
void attractMain(uint index : SV_DispatchThreadID, uint thread : SV_GroupIndex)
{
    float3 position = stars[index].position;
    float3 acceleration = float3(0.0f, 0.0f, 0.0f);
    for (uint batch = 0u; batch < simulation.starCount; batch += GROUP_SIZE)
    {
        attractors[thread] = float4(stars[batch + thread].position, stars[batch + thread].mass);
        GroupMemoryBarrierWithGroupSync();
        for (uint other = 0u; other < GROUP_SIZE; other++)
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
[numthreads(64, 1, 1)]
void driftMain(uint index : SV_DispatchThreadID)
{
    stars[index].position += stars[index].velocity * simulation.timeStep;
}

[shader("compute")]
[numthreads(8, 8, 1)]
void drawMain(uint2 pixel : SV_DispatchThreadID)
{
    uint2 size;
    uint2 temp = dimensions(picture);
    size.x = temp.x;
    size.y = temp.y;
    if (any(pixel >= size))
    {
        return;
    }
    float2 place = 3.0f * (float2(pixel) + 0.5f - 0.5f * float2(size)) / float(size.y);
    float3 glow = float3(0.0f, 0.0f, 0.0f);
    for (uint index = 0u; index < simulation.starCount; index++)
    {
        float2 offset = stars[index].position.xy - place;
        float3 color = lerp(float3(0.3f, 0.5f, 1.0f), float3(1.0f, 0.6f, 0.25f), stars[index].warmth);
        glow += color * (3e-5f / (dot(offset, offset) + 3e-5f));
    }
    picture[pixel] = float4(1.0f - exp(-glow), 1.0f);
}
