// Signed integers wrap, even where a C++ compiler could assume that they do not.
// input: 2147483647 -2147483648
// expect: 0 0 1 -1 0

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    int most = inputBuffer[0], least = inputBuffer[1];
    outputBuffer[0] = most + 1 > most;
    outputBuffer[1] = least - 1 < least;
    outputBuffer[2] = least < 0 && -least < 0;
    outputBuffer[3] = most * 2 / 2;
    outputBuffer[4] = any(int2(most) + 1 > most);
}
