// A Gaussian blur. Each group loads its tile and a border into shared memory once, and then filters from there.

static const int TILE = 8;
static const int RADIUS = 3;
static const int PADDED = TILE + 2 * RADIUS;
static const float WEIGHTS[RADIUS + 1] = { 20.0 / 64.0, 15.0 / 64.0, 6.0 / 64.0, 1.0 / 64.0 };

Texture2D<float4> source;

[vk::image_format("rgba8")]
RWTexture2D<float4> blurred;

groupshared float4 tile[PADDED][PADDED];

[shader("compute")]
[numthreads(TILE, TILE, 1)]
void computeMain(uint2 group : SV_GroupID, uint2 thread : SV_GroupThreadID, uint index : SV_GroupIndex)
{
    uint2 size;
    source.GetDimensions(size.x, size.y);

    int2 corner = int2(group) * TILE - RADIUS;
    for (int cell = int(index); cell < PADDED * PADDED; cell += TILE * TILE)
    {
        int2 place = int2(cell % PADDED, cell / PADDED);
        tile[place.y][place.x] = source.Load(int3(clamp(corner + place, 0, int2(size) - 1), 0));
    }
    GroupMemoryBarrierWithGroupSync();

    int2 middle = int2(thread) + RADIUS;
    float4 sum = 0.0;
    for (int y = -RADIUS; y <= RADIUS; y++)
        for (int x = -RADIUS; x <= RADIUS; x++)
            sum += WEIGHTS[abs(x)] * WEIGHTS[abs(y)] * tile[middle.y + y][middle.x + x];

    uint2 pixel = group * TILE + thread;
    if (all(pixel < size))
        blurred[pixel] = sum;
}
