// A generic value without a type has that of the literal that is its default.
// expect: 3 0 5

RWStructuredBuffer<int> outputBuffer;

struct Gate<let IsOpen = true, let Width = 3>
{
    static int flow() { return IsOpen ? Width : 0; }
}

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = Gate<true>.flow();
    outputBuffer[1] = Gate<false>.flow();
    outputBuffer[2] = Gate<true, 5>.flow();
}
