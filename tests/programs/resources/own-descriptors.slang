// A handle stands for its resource, which an exported function may find in any way.
// targets: spirv glsl hlsl
// input: 1 5
// other: 70 80
// expect: 80 5 1 0 1 8

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> other;
RWStructuredBuffer<int> outputBuffer;

export T getDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle)
{
    static_assert(T.kind == DescriptorKind.StorageBuffer && T.descriptorAccess == DescriptorAccess.ReadWrite);
    return uint2(handle).x == 0 ? __same<T>(inputBuffer) : __same<T>(other);
}

struct Material
{
    RWStructuredBuffer<int>.Handle numbers;
}

[numthreads(1, 1, 1)]
void computeMain()
{
    Material chosen = { RWStructuredBuffer<int>.Handle(uint2(inputBuffer[0], 0)) }, first = {};
    outputBuffer[0] = chosen.numbers[1];
    outputBuffer[1] = first.numbers.Load(1);
    outputBuffer[2] = int(first.numbers < chosen.numbers);
    outputBuffer[3] = int(first.numbers == chosen.numbers);
    outputBuffer[4] = int(uint64_t(chosen.numbers));
    outputBuffer[5] = sizeof(Material);
}
