// An associated type inside a `Conditional` passes through an interface value.
// input: 1
// expect: 25 4

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

interface IStore
{
    associatedtype Key;
    Conditional<Key, true> first();
    int find(Conditional<Key, true> key);
}

struct ByNumber : IStore
{
    typealias Key = int;
    Conditional<int, true> first() { return 3; }
    int find(Conditional<int, true> key) { return key.get().value; }
}

struct ByPosition : IStore
{
    typealias Key = int2;
    Conditional<int2, true> first() { return int2(2, 5); }
    int find(Conditional<int2, true> key) { return key.get().value.x * 10 + key.get().value.y; }
}

IStore open(int kind)
{
    if (kind == 0)
        return ByNumber();
    return ByPosition();
}

[numthreads(1, 1, 1)]
void computeMain()
{
    let store = open(inputBuffer[0]);
    outputBuffer[0] = store.find(store.first());
    outputBuffer[1] = sizeof(Conditional<float, true>, Std140DataLayout);
}
