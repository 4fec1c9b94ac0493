// With the flag `&&` and `||` run both sides, while `?:` still runs one.
// flags: -disable-short-circuit
// input: 0
// expect: 0 1 1 1 1 0

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

bool mark(int slot)
{
    outputBuffer[slot] = 1;
    return true;
}

[numthreads(1, 1, 1)]
void computeMain()
{
    bool no = inputBuffer[0] != 0;
    outputBuffer[0] = int(no && mark(1));
    outputBuffer[2] = int(true || mark(3));
    bool chosen = no ? mark(5) : mark(4);
}
