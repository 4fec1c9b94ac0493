// Each count of a shift is taken modulo the width, in a matrix too.
// input: 3
// expect: 3 6 96 1

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    int2x2 threes = inputBuffer[0];
    int2x2 left = threes << int2x2(128, 33, 5, 0);
    outputBuffer[0] = left[0][0];
    outputBuffer[1] = left[0][1];
    outputBuffer[2] = left[1][0];
    outputBuffer[3] = (threes >> int2x2(0, 0, 0, 65))[1][1];
}
