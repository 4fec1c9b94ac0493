// A ceiling keeps the sign of zero, and a remainder is never below zero for operands that are not.
// input: 1
// expect: 1 1

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    float one = inputBuffer[0];
    outputBuffer[0] = asint(ceil(-0.7 * one)) < 0;
    outputBuffer[1] = one % (0.1 * one) >= 0;
}
