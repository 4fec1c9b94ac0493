// A [mutating] getter on a local copy must not write the read-only buffer that it came from.
// input: 3 0 0
// expect: 4 5 3
// stride: 12

struct Counter
{
    int n;
    int d[2];
    property int next { [mutating] get { return ++n; } }
}

StructuredBuffer<Counter> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[numthreads(1,1,1)]
void computeMain()
{
    Counter c = inputBuffer[0];
    outputBuffer[0] = c.next;
    outputBuffer[1] = c.next;
    outputBuffer[2] = inputBuffer[0].n;
}
