static const int TILE = 8;
static const int RADIUS = 3;
static const int PADDED = 14;

Texture2D<float4> source : register(t0);
RWTexture2D<float4> blurred : register(u0);

groupshared float4 tile[14][14];
static const float WEIGHTS[4] = { 0.3125f, 0.234375f, 0.09375f, 0.015625f };

uint3 dimensions(Texture2D<float4> source, uint level)
{
    uint3 size;
    source.GetDimensions(level, size.x, size.y, size.z);
    return size;
}

[numthreads(8, 8, 1)]
void computeMain(uint2 group : SV_GroupID, uint2 thread : SV_GroupThreadID, uint index : SV_GroupIndex)
{
    uint2 size;
    uint2 temp = dimensions(source, 0).xy;
    size.x = temp.x;
    size.y = temp.y;
    int2 corner = int2(group) * TILE - RADIUS;
    for (int cell = int(index); cell < 196; cell += 64)
    {
        int2 place = int2(cell % PADDED, cell / PADDED);
        tile[place.y][place.x] = source[clamp(corner + place, 0, int2(size) - 1)];
    }
    GroupMemoryBarrierWithGroupSync();
    int2 middle = int2(thread) + RADIUS;
    float4 sum = float4(0.0f, 0.0f, 0.0f, 0.0f);
    for (int y = -3; y <= RADIUS; y++)
    {
        for (int x = -3; x <= RADIUS; x++)
        {
            sum += WEIGHTS[abs(x)] * WEIGHTS[abs(y)] * tile[middle.y + y][middle.x + x];
        }
    }
    uint2 pixel = group * 8u + thread;
    if (all(pixel < size))
    {
        blurred[pixel] = sum;
    }
}
