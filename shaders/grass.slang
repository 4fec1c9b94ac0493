// Mesh shading: the amplification shader keeps the tiles inside a round lawn, and the mesh shader grows their blades.
import common.lighting;
import common.noise;

static const uint TILES_PER_SIDE = 32;
static const float TILE_SIZE = 0.17;
static const uint BLADES = 12;
static const uint VERTICES_PER_BLADE = 5;
static const uint TRIANGLES_PER_BLADE = VERTICES_PER_BLADE - 2;

ConstantBuffer<View> view;

struct Row
{
    uint2 tiles[TILES_PER_SIDE];
}

struct Fragment
{
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float3 albedo : COLOR;
}

groupshared Row row;
groupshared uint tileCount;

float2 cornerOf(uint2 tile)
{
    return (float2(tile) - 0.5 * TILES_PER_SIDE) * TILE_SIZE;
}

// One group for each row of tiles.
[shader("amplification")]
[numthreads(TILES_PER_SIDE, 1, 1)]
void amplificationMain(uint column : SV_GroupIndex, uint3 group : SV_GroupID)
{
    if (column == 0)
        tileCount = 0;
    GroupMemoryBarrierWithGroupSync();

    uint2 tile = uint2(column, group.x);
    if (length(cornerOf(tile)) < 0.48 * TILES_PER_SIDE * TILE_SIZE)
    {
        uint slot;
        InterlockedAdd(tileCount, 1, slot);
        row.tiles[slot] = tile;
    }
    GroupMemoryBarrierWithGroupSync();

    DispatchMesh(tileCount, 1, 1, row);
}

// One group for each tile, and one thread for each blade: a strip that narrows to a point.
[shader("mesh")]
[outputtopology("triangle")]
[numthreads(BLADES, 1, 1)]
void meshMain(
    uint blade : SV_GroupIndex,
    uint3 group : SV_GroupID,
    in payload Row kept,
    out vertices Fragment corners[BLADES * VERTICES_PER_BLADE],
    out indices uint3 triangles[BLADES * TRIANGLES_PER_BLADE])
{
    SetMeshOutputCounts(BLADES * VERTICES_PER_BLADE, BLADES * TRIANGLES_PER_BLADE);

    uint2 tile = kept.tiles[group.x];
    Random random = Random(uint2(tile.x * BLADES + blade, tile.y));
    float2 root = cornerOf(tile) + random.nextPair() * TILE_SIZE;
    float lushness = valueNoise(1.1 * root);
    float height = 0.25 + 0.5 * lushness + 0.25 * random.next();
    float2 lean = 0.5 * random.nextPair() - 0.1;
    float3 across = normalize(float3(lean.y, 0.0, -lean.x));
    float3 albedo = lerp(float3(0.50, 0.45, 0.08), float3(0.08, 0.38, 0.04), lushness);

    uint first = blade * VERTICES_PER_BLADE;
    for (uint index = 0; index < VERTICES_PER_BLADE; index++)
    {
        float along = float(index / 2) / float(VERTICES_PER_BLADE / 2);
        float side = index % 2 == 0 ? -1.0 : 1.0;
        float2 ground = root + lean * along * along;
        float3 position = float3(ground.x, height * along - 0.8, ground.y) + across * side * 0.025 * (1.0 - along);
        float3 normal = float3(-lean.x, 0.2 + 0.5 * along, -lean.y);
        Fragment corner = { view.project(position), position, normal, albedo * (0.1 + along) };
        corners[first + index] = corner;
    }
    for (uint index = 0; index < TRIANGLES_PER_BLADE; index++)
        triangles[blade * TRIANGLES_PER_BLADE + index] = first + index + uint3(0, 1, 2);
}

[shader("fragment")]
float4 fragmentMain(Fragment fragment) : SV_Target
{
    Surface surface = { fragment.position, fragment.normal, fragment.albedo, 0.6 };
    return toDisplay(shade(view, surface));
}
