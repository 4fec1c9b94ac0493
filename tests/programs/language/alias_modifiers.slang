// A matrix order comes through aliases, also those in a namespace.
// type: float
// stride: 32
// targets: spirv glsl
// input: 1 2 3 4 1 2 3 4
// expect: 2 3

namespace orders
{
    typedef row_major float2x2 ByRows;
    typedef column_major float2x2 ByColumns;
    typealias Again = ByRows;
}
struct Pair { orders.Again first; orders::ByColumns second; }

StructuredBuffer<Pair> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = inputBuffer[0].first[0][1];
    outputBuffer[1] = inputBuffer[0].second[0][1];
}
