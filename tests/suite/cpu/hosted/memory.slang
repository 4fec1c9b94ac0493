struct Record
{
    float3 position;
    int16_t tag;
    uint64_t wide;
    int parts[3];
}

StructuredBuffer<uint> indices;
RWStructuredBuffer<uint> words;
RWStructuredBuffer<uint4> quads;
RWStructuredBuffer<Record> records;
RWByteAddressBuffer bytes;
RWStructuredBuffer<uint> results;
uniform uint start;
uniform uint skipped;

uint digest(uint index)
{
    Record record = records[index];
    uint4 quad = quads[index];
    return words[index] + 3 * quad.x + 5 * quad.w + uint(record.position.z) + record.tag + uint(record.wide >> 32)
        + records[index].parts[index % 3];
}

void mark(uint index)
{
    words[index] += 1000;
    quads[index] = uint4(index, 1, 2, 3);
    records[index].position = float3(7, 8, 9);
    records[index].tag = -2;
}

[numthreads(32, 1, 1)]
void inOrder(uint id : SV_DispatchThreadID)
{
    if (id % 32 == skipped)
        return;
    results[id] = digest(start + id) + words[2 * id + 100] + bytes.Load2(4 * (start + id)).y;
    mark(start + id);
}

[numthreads(32, 1, 1)]
void scattered(uint id : SV_DispatchThreadID)
{
    if (id % 32 == skipped)
        return;
    results[id] = digest(indices[id]);
    mark(indices[id]);
}

struct Large
{
    uint values[100];
}

static const uint PRIMES[] = { 2, 3, 5, 7, 11, 13 };
groupshared uint tile[4][8];

[noinline] Large shifted(Large large, uint by)
{
    large.values[by] += by;
    return large;
}

// Stray indices may give any value, but must stay inside their variables.
[numthreads(32, 1, 1)]
void variables(uint id : SV_DispatchThreadID)
{
    Large a, b = {};
    for (uint index = 0; index < 100; index++)
        a.values[index] = index * id;
    for (uint turn = 0; turn < id % 4; turn++)
    {
        Large old = a;
        a = b;
        b = shifted(old, id);
    }
    tile[id / 8][id % 8] = id;
    GroupMemoryBarrierWithGroupSync();
    results[id] = a.values[id] + 10000 * b.values[id] + PRIMES[id % 6] + tile[id % 4][id / 4];
    GroupMemoryBarrierWithGroupSync();

    uint stray = indices[id];
    uint4 vector = id;
    vector[stray] = 1;
    a.values[stray] = tile[stray][stray] + PRIMES[stray] + vector[stray];
    tile[stray][1] = a.values[stray + 1];
    words[id] = a.values[stray] + records[id].parts[stray];
}
