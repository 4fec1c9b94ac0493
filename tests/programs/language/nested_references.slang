// A write reaches a variable through one `ref` accessor inside another.
// input: 1
// expect: 3

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

struct Pair { int items[2]; __subscript(int index) -> int { ref { return items[index]; } } }
struct Holder { Pair stored; property Pair pair { ref { return stored; } } }

[numthreads(1, 1, 1)]
void computeMain()
{
    Holder holder = {};
    holder.pair[inputBuffer[0]] = 3;
    outputBuffer[0] = holder.stored.items[1];
}
