// What every random program can use.

RWStructuredBuffer<uint> inputBuffer;
RWStructuredBuffer<uint> outputBuffer;
RWStructuredBuffer<Record> records;
RWStructuredBuffer<int4> vectors;
RWByteAddressBuffer bytes;

groupshared uint exchange[THREADS];
groupshared uint sharedTally[THREADS];
groupshared uint4 sharedWords[THREADS];
groupshared Record sharedRecords[THREADS];

static Outer keptOuter;
static float3x3 keptGrid;
static uint thread;
static uint slot;
static uint trace;
static const int table[4] = { 7, -3, 100000, 0 };
static const int2 vectorTable[2][3] = { { int2(1, -2), int2(3, 4), int2(0, 6) }, { int2(-7, 8), int2(9, 1), int2(2, 2) } };

void begin(uint index, uint firstSlot)
{
    thread = index;
    slot = firstSlot + index;
    trace = index;
    sharedTally[index] = 5;
    // The interpreter takes buffers in order, and HLSL leaves out those that are unused.
    records[slot].flag = false;
    vectors[slot].x = 0;
    bytes.Store(slot * 32, 0u);
}

void end(uint result)
{
    outputBuffer[slot] += result + sharedTally[thread];
}

// Makes the order of calls show in the result.
uint note(uint value)
{
    trace = trace * 31 + value;
    return trace;
}

uint bump(RWStructuredBuffer<uint> buffer, uint value)
{
    uint before = buffer[slot];
    buffer[slot] = before * 3 + value;
    return before;
}

uint rotate(uint value, uint distance)
{
    exchange[thread] = value;
    GroupMemoryBarrierWithGroupSync();
    value = exchange[(thread + distance) % THREADS];
    GroupMemoryBarrierWithGroupSync();
    return value;
}

typedef int Triple[3];

Triple makeTriple(int x)
{
    Triple made = { 1, x, x >> 2 };
    return made;
}

uint digestTriple(Triple list)
{
    return list[0] + list[1] * 3 + list[2] * 7;
}

struct Pair
{
    uint16_t key;
    bool2 bits;
}

// What a buffer stores in another way than a variable does.
struct Record
{
    bool flag;
    half2 small;
    column_major float2x3 byColumns;
    row_major float3x2 byRows;
    int2x3 whole;
    Pair pairs[2];
    Triple list;
    double exact;
}

Record makeRecord(int x)
{
    float y = x & 7;
    Record made = { x > 1, half2(1, half(y)), float2x3(1, 2, y, 4, 5, 6), float3x2(-1, y, -3, -4, -5, -6), int2x3(x, 1, 2, 3, 4, 5),
        { { uint16_t(x), bool2(true, x < 2) }, { uint16_t(9), bool2(false, true) } }, makeTriple(x), y };
    return made;
}

uint digestRecord(Record r)
{
    float3 mixed = r.byColumns[0] * 3 + r.byColumns[1] + mul(r.byRows, float2(5, 7));
    int3 sums = int3(mixed) + r.whole[0] * 9 + r.whole[1];
    Pair pair = r.pairs[thread & 1];
    sums.xy += int2(r.small) * 11 + int2(pair.bits) * 13;
    return uint(r.flag) + sums.x * 3 + sums.y * 5 + sums.z + uint(pair.key) + digestTriple(r.list) + int(r.exact);
}

interface IStep
{
    uint digest();
    [mutating] int step(int x);
}

struct Inner : IStep
{
    int16_t narrow;
    uint3 vec;
    Triple list;

    uint digest()
    {
        return vec.x + vec.y * 3 + vec.z * 11 + digestTriple(list) + uint(narrow);
    }

    [mutating] int step(int x)
    {
        list[uint(x) % 3] += narrow;
        return list[0];
    }
}

struct Empty {}

struct Outer : IStep
{
    Inner inner;
    Empty nothing;
    uint8_t tiny;
    int2x2 grid;
    int64_t wide;

    uint digest()
    {
        int2 rows = grid[0] * 7 + grid[1];
        return inner.digest() + uint(tiny) + uint(rows.x * 13 + rows.y) + uint(wide >> 9);
    }

    [mutating] int step(int x)
    {
        if (x < 0)
            return inner.step(x);
        wide = wide * 3 + x;
        return grid[x & 1].y++;
    }
}

Outer makeOuter(int x)
{
    Outer made = { { int16_t(x), uint3(x, 2, x >> 3), { 1, x, 3 } }, {}, uint8_t(x), int2x2(x, 5, 6, -x), int64_t(x) << 20 };
    return made;
}

uint digestOuter(Outer outer)
{
    return outer.digest();
}

struct Counter : IStep
{
    bool isDown;
    int8_t count;

    uint digest()
    {
        return uint(count) + uint(isDown);
    }

    [mutating] int step(int x)
    {
        isDown = isDown != (x > 2);
        return isDown ? count-- : count++;
    }
}

IStep makeIStep(int x)
{
    Counter counter = { x < 4, int8_t(x) };
    if ((x & 1) == 0)
        return counter;
    Inner inner = { int16_t(x), uint3(x, 2, 3), { 1, x, 3 } };
    return inner;
}

uint digestIStep(IStep stepped)
{
    return stepped.digest();
}

int stepTwice<S : IStep>(inout S stepped, int x)
{
    int first = stepped.step(x);
    return first ^ stepped.step(x + 1);
}

T choose<T>(bool first, T a, T b)
{
    if (first)
        return a;
    return b;
}

void exchangeValues<T>(inout T a, inout T b)
{
    T held = a;
    a = b;
    b = held;
}
