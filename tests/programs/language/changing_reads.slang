// Reading through an accessor that changes its receiver is a write. A receiver that is read-only is copied first.
// input: 3 0 0
// expect: 4 4 3 1 2 7 3 1
// stride: 12

struct Counter
{
    int n;
    int d[2];
    property int next { [mutating] get { return ++n; } }
    __subscript(int i) -> int { ref { n++; return d[i]; } }
}
struct Outer { Counter inner; }

StructuredBuffer<Counter> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

int twice(Counter counter) { return counter[0] + counter[1] + counter.n + 2; }

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = inputBuffer[0].next;
    outputBuffer[1] = inputBuffer[0].next + inputBuffer[0][1];
    outputBuffer[2] = inputBuffer[0].n;
    Outer outer = {};
    outputBuffer[3] = outer.inner.next;
    outputBuffer[4] = outer.inner.next;
    outputBuffer[5] = twice(inputBuffer[0]);
    outputBuffer[6] = inputBuffer[0].n;
    outputBuffer[7] = Counter().next;
}
