// A scalar beside a matrix is compared with each element.
// input: 2
// expect: 0 0 1 1

RWStructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    let isLarge = float2x2(0, 1, 2, 3) * inputBuffer[0] > 2.0;
    for (int index = 0; index < 4; index++)
        outputBuffer[index] = isLarge[index / 2][index % 2];
}
