#include <metal_stdlib>
using namespace metal;

constant float TILE_SIZE = 0.17f;
constant uint BLADES = 12u;
constant uint VERTICES_PER_BLADE = 5u;
constant uint TRIANGLES_PER_BLADE = 3u;
constant float PI = 3.1415927f;
constant float3 SUN_COLOR = float3(3.0f, 2.7f, 2.3f);
constant float3 SKY_COLOR = float3(0.3f, 0.42f, 0.62f);
constant float3 GROUND_COLOR = float3(0.14f, 0.11f, 0.09f);

struct Row
{
    array<uint2, 32> tiles;
};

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

struct View_1
{
    float4x4 worldToClip;
    float3 eye;
    float3 toSun;
};

struct Fragment
{
    float4 clipPosition;
    float3 position;
    float3 normal;
    float3 albedo;
};

struct meshMain_Vertex
{
    float4 clipPosition [[position]];
    float3 position [[user(POSITION)]];
    float3 normal [[user(NORMAL)]];
    float3 albedo [[user(COLOR)]];
};

struct Surface
{
    float3 position;
    float3 normal;
    float3 albedo;
    float roughness;
};

struct fragmentMain_Output
{
    float4 target [[color(0)]];
};

struct fragmentMain_Input
{
    float3 fragment_normal [[user(NORMAL)]];
    float3 fragment_albedo [[user(COLOR)]];
    float3 fragment_position [[user(POSITION)]];
};

static int2 wrapping_add(int2 x, int2 y)
{
    return int2(uint2(x) + uint2(y));
}

static float2 cornerOf(uint2 tile)
{
    return (float2(tile) - 16.0f) * TILE_SIZE;
}

[[object]] void amplificationMain(uint3 group [[threadgroup_position_in_grid]], object_data Row& row [[payload]], mesh_grid_properties meshGrid, uint localInvocationIndex [[thread_index_in_threadgroup]])
{
    threadgroup uint tileCount;
    if (localInvocationIndex == 0u)
    {
        tileCount = 0u;
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    uint2 tile = uint2(localInvocationIndex, group.x);
    if (length(cornerOf(tile)) < 2.6111999f)
    {
        uint slot = atomic_fetch_add_explicit(reinterpret_cast<threadgroup atomic_uint*>(&tileCount), 1u, memory_order_relaxed);
        row.tiles[slot] = tile;
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    meshGrid.set_threadgroups_per_grid(uint3(tileCount, 1u, 1u));
}

static uint hash(uint value)
{
    uint state = value * 0x2C9277B5u + 0xAC564B05u;
    uint word = ((state >> (((state >> 28u) + 4u) & 31u)) ^ state) * 0x108EF2D9u;
    return (word >> 22u) ^ word;
}

static Random Random_init(uint2 seed)
{
    Random this_;
    this_.state = hash(seed.x + hash(seed.y));
    return this_;
}

static float Random_next(thread Random& this_)
{
    this_.state = hash(this_.state);
    return float(this_.state >> 8u) / 16777216.0f;
}

static float2 Random_nextPair(thread Random& this_)
{
    float first = Random_next(this_);
    return float2(first, Random_next(this_));
}

static float lattice(int2 corner)
{
    Random random = Random_init(uint2(corner));
    return Random_next(random);
}

static float valueNoise(float2 position)
{
    int2 cell = int2(floor(position));
    float2 blend = smoothstep(float2(0.0f), float2(1.0f), fract(position));
    float below = mix(lattice(cell), lattice(wrapping_add(cell, int2(1, 0))), blend.x);
    float above = mix(lattice(wrapping_add(cell, int2(0, 1))), lattice(wrapping_add(cell, int2(1))), blend.x);
    return mix(below, above, blend.y);
}

static View unpack_View(View_1 source)
{
    return View{transpose(source.worldToClip), source.eye, source.toSun};
}

static float4 View_project(View this_, float3 position)
{
    return float4(position, 1.0f) * this_.worldToClip;
}

[[mesh]] void meshMain(uint3 group [[threadgroup_position_in_grid]], const object_data Row& row [[payload]], constant View_1& view [[buffer(0)]], mesh<meshMain_Vertex, void, 60, 36, topology::triangle> outputMesh, uint localInvocationIndex [[thread_index_in_threadgroup]], uint3 workgroupSize [[threads_per_threadgroup]])
{
    threadgroup array<float4, 60> clipPosition;
    threadgroup array<float3, 60> position;
    threadgroup array<float3, 60> normal;
    threadgroup array<float3, 60> albedo;
    threadgroup array<uint3, 36> triangles;
    threadgroup uint2 outputCounts;
    outputCounts = uint2(0u);
    threadgroup_barrier(mem_flags::mem_threadgroup);
    do
    {
        outputCounts = uint2(60u, 36u);
        uint2 tile = row.tiles[group.x];
        Random random = Random_init(uint2(tile.x * BLADES + localInvocationIndex, tile.y));
        float2 root = cornerOf(tile) + Random_nextPair(random) * TILE_SIZE;
        float lushness = valueNoise(1.1f * root);
        float height = 0.25f + 0.5f * lushness + 0.25f * Random_next(random);
        float2 lean = 0.5f * Random_nextPair(random) - 0.1f;
        float3 across = normalize(float3(lean.y, 0.0f, -lean.x));
        float3 albedo_1 = mix(float3(0.5f, 0.45f, 0.08f), float3(0.08f, 0.38f, 0.04f), float3(lushness));
        uint first = localInvocationIndex * VERTICES_PER_BLADE;
        for (uint index = 0u; index < VERTICES_PER_BLADE; index++)
        {
            float along = float(index / 2u) / 2.0f;
            float side = index % 2u == 0u ? -1.0f : 1.0f;
            float2 ground = root + lean * along * along;
            float3 position_1 = float3(ground.x, height * along - 0.8f, ground.y) + across * side * 0.025f * (1.0f - along);
            float3 normal_1 = float3(-lean.x, 0.2f + 0.5f * along, -lean.y);
            Fragment corner = Fragment{View_project(unpack_View(view), position_1), position_1, normal_1, albedo_1 * (0.1f + along)};
            uint temp = first + index;
            clipPosition[temp] = corner.clipPosition;
            position[temp] = corner.position;
            normal[temp] = corner.normal;
            albedo[temp] = corner.albedo;
        }
        for (uint index = 0u; index < TRIANGLES_PER_BLADE; index++)
        {
            triangles[localInvocationIndex * TRIANGLES_PER_BLADE + index] = first + index + uint3(0u, 1u, 2u);
        }
    } while (false);
    threadgroup_barrier(mem_flags::mem_threadgroup);
    uint2 temp = outputCounts;
    outputMesh.set_primitive_count(temp.y);
    uint i = localInvocationIndex;
    while (i < temp.x)
    {
        outputMesh.set_vertex(i, meshMain_Vertex{clipPosition[i], position[i], normal[i], albedo[i]});
        i += workgroupSize.x * workgroupSize.y * workgroupSize.z;
    }
    uint i_1 = localInvocationIndex;
    while (i_1 < temp.y)
    {
        uint3 temp_1 = triangles[i_1];
        outputMesh.set_index(i_1 * 3u + 0u, uchar(temp_1.x));
        outputMesh.set_index(i_1 * 3u + 1u, uchar(temp_1.y));
        outputMesh.set_index(i_1 * 3u + 2u, uchar(temp_1.z));
        i_1 += workgroupSize.x * workgroupSize.y * workgroupSize.z;
    }
}

static float highlight(float3 normal, float3 toEye, float3 toLight, float roughness)
{
    float3 halfway = normalize(toEye + toLight);
    float alignment = saturate(dot(normal, halfway));
    float incidence = fmax(dot(toLight, halfway), 0.1f);
    float alpha = roughness * roughness;
    float spread = alpha / (1.0f + alignment * alignment * (alpha * alpha - 1.0f));
    float fresnel = 0.04f + 0.96f * pow(saturate(1.0f - incidence), 5.0f);
    return spread * spread * fresnel / (12.566371f * incidence * incidence);
}

static float3 shade(View view, Surface surface, float sunlight)
{
    float3 normal = normalize(surface.normal);
    float3 toEye = normalize(view.eye - surface.position);
    float3 reflected = surface.albedo / PI + highlight(normal, toEye, view.toSun, surface.roughness);
    float3 ambient = mix(GROUND_COLOR, SKY_COLOR, float3(0.5f + 0.5f * normal.y));
    return reflected * SUN_COLOR * saturate(dot(normal, view.toSun)) * sunlight + surface.albedo * ambient;
}

static float4 toDisplay(float3 radiance)
{
    return float4(pow(1.0f - exp(-1.4f * radiance), float3(0.45454544f)), 1.0f);
}

fragment fragmentMain_Output fragmentMain(fragmentMain_Input inputs [[stage_in]], constant View_1& view [[buffer(0)]])
{
    fragmentMain_Output outputs;
    Surface surface = Surface{inputs.fragment_position, inputs.fragment_normal, inputs.fragment_albedo, 0.6f};
    outputs.target = toDisplay(shade(unpack_View(view), surface, 1.0f));
    return outputs;
}
