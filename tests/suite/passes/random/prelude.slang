// What every random program can use.

RWStructuredBuffer<uint> inputBuffer;
RWStructuredBuffer<uint> outputBuffer;

groupshared uint exchange[THREADS];
static uint thread;
static uint slot;
static uint trace;
static const int table[4] = { 7, -3, 100000, 0 };

// Makes the order of calls show in the result.
uint note(uint value)
{
    trace = trace * 31 + value;
    return trace;
}

interface IStep
{
    [mutating] int step(int x);
}

struct Inner : IStep
{
    int16_t narrow;
    uint3 vec;
    int list[3];

    [mutating] int step(int x)
    {
        list[uint(x) % 3] += narrow;
        return list[0];
    }
}

struct Outer : IStep
{
    Inner inner;
    uint8_t tiny;
    int2x2 grid;
    int64_t wide;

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
    Outer made = { { int16_t(x), uint3(x, 2, x >> 3), { 1, x, 3 } }, uint8_t(x), int2x2(x, 5, 6, -x), int64_t(x) << 20 };
    return made;
}

uint digest(Outer o)
{
    uint3 mixed = o.inner.vec * 5 + uint3(o.inner.list[0], o.inner.list[1], o.inner.list[2]);
    int2 rows = o.grid[0] * 7 + o.grid[1];
    return mixed.x + mixed.y * 3 + mixed.z * 11 + uint(o.inner.narrow) + uint(o.tiny) + uint(rows.x * 13 + rows.y) + uint(o.wide >> 9);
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
