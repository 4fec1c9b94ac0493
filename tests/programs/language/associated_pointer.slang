// An optional pointer comes back from an interface value as it was.
// input: 1
// expect: 1 0
// targets: spirv glsl cpp1 cpp8

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

interface ISource
{
    associatedtype Item;
    Optional<Item> at(uint64_t address);
}

struct Numbers : ISource
{
    typealias Item = int;
    Optional<int> at(uint64_t address) { return none; }
}

struct Pointers : ISource
{
    typealias Item = int*;
    Optional<int*> at(uint64_t address)
    {
        if (address == 0)
            return none;
        return (int*)address;
    }
}

ISource open(int kind)
{
    if (kind == 0)
        return Numbers();
    return Pointers();
}

[numthreads(1, 1, 1)]
void computeMain()
{
    let source = open(inputBuffer[0]);
    outputBuffer[0] = source.at(64).hasValue;
    outputBuffer[1] = source.at(0).hasValue;
}
