static const float TILE_SIZE = 0.17f;
static const uint BLADES = 12u;
static const uint VERTICES_PER_BLADE = 5u;
static const uint TRIANGLES_PER_BLADE = 3u;
static const float PI = 3.1415927f;
static const float3 SUN_COLOR = float3(3.0f, 2.7f, 2.3f);
static const float3 SKY_COLOR = float3(0.3f, 0.42f, 0.62f);
static const float3 GROUND_COLOR = float3(0.14f, 0.11f, 0.09f);

struct Random
{
    uint state;
};

struct View
{
    float4x4 worldToClip;
    float3 eye;
    float3 toSun;
};

struct Row
{
    uint2 tiles[32];
};

struct Fragment
{
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float3 albedo : COLOR;
};

struct Surface
{
    float3 position;
    float3 normal;
    float3 albedo;
    float roughness;
};

ConstantBuffer<View> view : register(b0);

groupshared uint tileCount;
groupshared Row row;

float2 cornerOf(uint2 tile)
{
    return (float2(tile) - 16.0f) * TILE_SIZE;
}

[shader("amplification")]
[numthreads(32, 1, 1)]
void amplificationMain(uint column : SV_GroupIndex, uint3 group : SV_GroupID)
{
    if (column == 0u)
    {
        tileCount = 0u;
    }
    GroupMemoryBarrierWithGroupSync();
    uint2 tile = uint2(column, group.x);
    if (length(cornerOf(tile)) < 2.6111999f)
    {
        uint slot;
        InterlockedAdd(tileCount, 1u, slot);
        row.tiles[slot] = tile;
    }
    GroupMemoryBarrierWithGroupSync();
    DispatchMesh(tileCount, 1u, 1u, row);
}

uint hash(uint value)
{
    uint state = value * 0x2C9277B5u + 0xAC564B05u;
    uint word = ((state >> ((state >> 28) + 4u)) ^ state) * 0x108EF2D9u;
    return (word >> 22) ^ word;
}

Random Random_init(uint2 seed)
{
    Random this_;
    this_.state = hash(seed.x + hash(seed.y));
    return this_;
}

float Random_next(inout Random this_)
{
    this_.state = hash(this_.state);
    return float(this_.state >> 8) / 16777216.0f;
}

float2 Random_nextPair(inout Random this_)
{
    float first = Random_next(this_);
    return float2(first, Random_next(this_));
}

float lattice(int2 corner)
{
    Random random = Random_init(uint2(corner));
    return Random_next(random);
}

float valueNoise(float2 position)
{
    int2 cell = int2(floor(position));
    float2 blend = smoothstep(0.0f, 1.0f, frac(position));
    float below = lerp(lattice(cell), lattice(cell + int2(1, 0)), blend.x);
    float above = lerp(lattice(cell + int2(0, 1)), lattice(cell + 1), blend.x);
    return lerp(below, above, blend.y);
}

float4 View_project(View this_, float3 position)
{
    return mul(this_.worldToClip, float4(position, 1.0f));
}

[shader("mesh")]
[outputtopology("triangle")]
[numthreads(12, 1, 1)]
void meshMain(uint blade : SV_GroupIndex, uint3 group : SV_GroupID, in payload Row kept, out vertices Fragment corners[60], out indices uint3 triangles[36])
{
    SetMeshOutputCounts(60u, 36u);
    uint2 tile = kept.tiles[group.x];
    Random random = Random_init(uint2(tile.x * BLADES + blade, tile.y));
    float2 root = cornerOf(tile) + Random_nextPair(random) * TILE_SIZE;
    float lushness = valueNoise(1.1f * root);
    float height = 0.25f + 0.5f * lushness + 0.25f * Random_next(random);
    float2 lean = 0.5f * Random_nextPair(random) - 0.1f;
    float3 across = normalize(float3(lean.y, 0.0f, -lean.x));
    float3 albedo = lerp(float3(0.5f, 0.45f, 0.08f), float3(0.08f, 0.38f, 0.04f), lushness);
    uint first = blade * VERTICES_PER_BLADE;
    for (uint index = 0u; index < VERTICES_PER_BLADE; index++)
    {
        float along = float(index / 2u) / 2.0f;
        float side = index % 2u == 0u ? -1.0f : 1.0f;
        float2 ground = root + lean * along * along;
        float3 position = float3(ground.x, height * along - 0.8f, ground.y) + across * side * 0.025f * (1.0f - along);
        float3 normal = float3(-lean.x, 0.2f + 0.5f * along, -lean.y);
        Fragment corner = { View_project(view, position), position, normal, albedo * (0.1f + along) };
        corners[first + index] = corner;
    }
    for (uint index_1 = 0u; index_1 < TRIANGLES_PER_BLADE; index_1++)
    {
        triangles[blade * TRIANGLES_PER_BLADE + index_1] = first + index_1 + uint3(0u, 1u, 2u);
    }
}

float highlight(float3 normal, float3 toEye, float3 toLight, float roughness)
{
    float3 halfway = normalize(toEye + toLight);
    float alignment = saturate(dot(normal, halfway));
    float incidence = max(dot(toLight, halfway), 0.1f);
    float alpha = roughness * roughness;
    float spread = alpha / (1.0f + alignment * alignment * (alpha * alpha - 1.0f));
    float fresnel = 0.04f + 0.96f * pow(saturate(1.0f - incidence), 5.0f);
    return spread * spread * fresnel / (12.566371f * incidence * incidence);
}

float3 shade(View view, Surface surface, float sunlight)
{
    float3 normal = normalize(surface.normal);
    float3 toEye = normalize(view.eye - surface.position);
    float3 reflected = surface.albedo / PI + highlight(normal, toEye, view.toSun, surface.roughness);
    float3 ambient = lerp(GROUND_COLOR, SKY_COLOR, 0.5f + 0.5f * normal.y);
    return reflected * SUN_COLOR * saturate(dot(normal, view.toSun)) * sunlight + surface.albedo * ambient;
}

float4 toDisplay(float3 radiance)
{
    return float4(pow(1.0f - exp(-1.4f * radiance), 0.45454544f), 1.0f);
}

[shader("pixel")]
float4 fragmentMain(Fragment fragment) : SV_Target
{
    Surface surface = { fragment.position, fragment.normal, fragment.albedo, 0.6f };
    return toDisplay(shade(view, surface, 1.0f));
}
