// A constant buffer stands for its contents between braces too.
// constants: 5 6
// expect: 6 5 7
// targets: spirv glsl hlsl cpp

struct Pair { int first; int second; };
struct Wrapped { Pair pair; int rest; };

ConstantBuffer<Pair> constants;
RWStructuredBuffer<int> outputBuffer;

[noinline] Pair make() { Pair pair = { 1, 2 }; return pair; }
[noinline] int sum(Wrapped wrapped) { return wrapped.pair.first + wrapped.rest; }

[numthreads(1, 1, 1)]
void computeMain(uint3 thread : SV_DispatchThreadID)
{
    Pair both[2] = { make(), constants };
    outputBuffer[0] = both[thread.x + 1].second;
    outputBuffer[1] = both[thread.x + 1].first;
    Wrapped wrapped = { constants, 2 };
    outputBuffer[2] = sum(wrapped);
}
