// Each entry point gets another width, or another way to fill its lanes.

RWStructuredBuffer<uint> results;
RWStructuredBuffer<float2> pairs;
RWStructuredBuffer<float3> triples;
RWStructuredBuffer<double> doubles;
RWStructuredBuffer<uint16_t> shorts;
uniform uint start;
uniform int limit;

// Waves run along rows, through several groups.
[numthreads(6, 3, 2)]
void rows(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint3 own : SV_GroupThreadID, uint index : SV_GroupIndex)
{
    results[(id.z * 9 + id.y) * 2400 + id.x] +=
        1 + index + 64 * (own.x + 8 * (own.y + 4 * (own.z + 2 * (group.y + 4 * (group.z + 2 * group.x)))));
}

[numthreads(64, 1, 1)]
void chain(uint id : SV_DispatchThreadID)
{
    uint state = id;
    for (int turn = 0; turn < limit; turn++)
        state = (state >> (state >> 28)) * 747796405u + (state << (state & 63));
    results[id] = state;
}

[numthreads(64, 1, 1)]
void guards(uint id : SV_DispatchThreadID)
{
    uint at = start + id;
    results[id] = uint(at < uint(limit)) + 2 * uint(int(at) >= limit) + 4 * uint(limit > int(at)) + 8 * uint(uint(limit) <= at);
}

[numthreads(64, 1, 1)]
void elements(uint id : SV_DispatchThreadID)
{
    uint far = id * id % 211, near = uint(clamp(int(id) - 3, 0, 150)) / 2;
    float3 triple = triples[id];
    triples[id] = triple.zxy + float3(pairs[far], doubles[far]) + pairs[id].y + shorts[id] + results[300 + near];
    shorts[id] = uint16_t(3 * id);
    InterlockedAdd(results[299], id, results[id]);
}

struct Parts
{
    uint2 first;
    uint second;
    uint third;
}

static const uint SQUARES[] = { 0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121, 144, 169, 196, 225, 256, 289, 324 };

// The fields between those that are written must stay.
[numthreads(8, 8, 1)]
void fields(uint2 id : SV_DispatchThreadID, uniform RWStructuredBuffer<Parts> parts)
{
    uint at = id.y * 40 + id.x;
    parts[at].first = parts[at].first.yx + parts[at].third + SQUARES[(at * 7) % 23];
}

[numthreads(8, 8, 1)]
void columns(uint2 id : SV_DispatchThreadID)
{
    results[id.x * limit + id.y] = id.y * 40 + id.x;
}

uint halvings(uint value)
{
    uint count = 0;
    for (; value > 1 && count < 200; count++)
        value = value % 2 == 0 ? value / 2 : 3 * value + 1 + (value >> 30) * (value >> 29);
    return count;
}

// Lanes leave the loop at different times, so a wave takes several rows.
[numthreads(16, 4, 2)]
void tiles(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint index : SV_GroupIndex)
{
    uint at = (id.z * 8 + id.y) * 48 + id.x;
    if (id.x < limit)
        results[at] = index + 128 * (group.x + 4 * group.y) + 1024 * halvings(at);
}

groupshared uint table[100];
groupshared uint after[100];

// Only some of these indices are sure to be in range.
[numthreads(100, 1, 1)]
void ranges(uint own : SV_GroupIndex)
{
    table[own] = own + 1;
    after[own] = 1000000;
    GroupMemoryBarrierWithGroupSync();
    uint sum = table[own + 1] + table[own - 1] + table[(own * 7) % 100] + table[(own * 7) % 101] + table[own | 36];
    for (int turn = -2; turn < 100; turn++)
        sum += table[turn];
    for (int turn = 0; turn <= 100; turn++)
        sum += table[turn];
    for (uint step = 1; step < 100; step *= 2)
        sum += table[own + step];
    if (int(own - 5) < 50)
        sum += table[own - 5];
    results[own] = sum + after[99 - own];
}

[numthreads(20, 1, 1)]
void waves(uint id : SV_DispatchThreadID)
{
    results[id] = WaveGetLaneCount();
}
