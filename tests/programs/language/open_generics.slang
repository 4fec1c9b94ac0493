// A generic function whose arguments may hold too many combinations of types gets one copy, which dispatches inside.
// input: 1 4 8
// expect: 149 1 4 8 1 0 8

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

interface ICounter
{
    [mutating] void advance();
    int now();
    static int number();
}
struct Counter<let N : int> : ICounter
{
    int values[N + 1];
    [mutating] void advance() { values[N] += N; }
    int now() { return values[N]; }
    static int number() { return N; }
}
struct Pair<A : ICounter, B : ICounter> { A a; B b; int number() { return 10 * A.number() + B.number(); } }

ICounter pick(int n)
{
    switch (n)
    {
    case 1: return Counter<1>();
    case 2: return Counter<2>();
    case 3: return Counter<3>();
    case 4: return Counter<4>();
    case 5: return Counter<5>();
    case 6: return Counter<6>();
    case 7: return Counter<7>();
    case 8: return Counter<8>();
    default: return Counter<0>();
    }
}

int blend<A : ICounter, B : ICounter, C : ICounter>(inout A a, inout B b, inout C c)
{
    a.advance();
    b.advance();
    c.advance();
    Pair<A, B> pair = { a, b };
    C fresh = {};
    outputBuffer[4] = int(a is Counter<1>);
    outputBuffer[5] = fresh.now();
    outputBuffer[6] = sizeof(A);
    return 10 * pair.number() + c.now() + pair.a.now();
}

[numthreads(1, 1, 1)]
void computeMain()
{
    ICounter a = pick(inputBuffer[0]), b = pick(inputBuffer[1]), c = pick(inputBuffer[2]);
    outputBuffer[0] = blend(a, b, c);
    outputBuffer[1] = a.now();
    outputBuffer[2] = b.now();
    outputBuffer[3] = c.now();
}
