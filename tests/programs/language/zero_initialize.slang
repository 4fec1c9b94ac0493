// With the flag, what has no first value starts at zero, each time that it is declared.
// flags: -zero-initialize
// input: 2
// expect: 0 0 3 0 0 2

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

struct Partly
{
    int unset;
    int given = 3;
    __init(int ignored) {}
}

struct Holder
{
    RWStructuredBuffer<int> buffer;
    int count;
}

static int calls;

[numthreads(1, 1, 1)]
void computeMain()
{
    int cells[4];
    Partly partly = Partly(1);
    Holder holder;
    outputBuffer[0] = cells[inputBuffer[0]];
    outputBuffer[1] = partly.unset;
    outputBuffer[2] = partly.given;
    outputBuffer[3] = holder.count;
    outputBuffer[4] = calls;
    for (int i = 0; i < inputBuffer[0]; i++)
    {
        int fresh;
        fresh++;
        outputBuffer[5] += fresh;
    }
}
