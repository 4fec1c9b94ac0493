// Shifts that are pasted, and operands that start with `::` or `++`.
// input: 8
// expect: 4 1 1 2

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

static int one = 1;

#define UPDATE(op) x op##= 1

[numthreads(1, 1, 1)]
void computeMain()
{
    int x = inputBuffer[0], a = 1;
    UPDATE(>>);
    outputBuffer[0] = x;
    outputBuffer[1] = a < 2 && x > ::one;
    outputBuffer[2] = (int)::one;
    outputBuffer[3] = (int)++(a);
}
