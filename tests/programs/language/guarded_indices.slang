// Unrolling leaves constant indices that are out of range, under conditions that never hold.
// input: 0 3 5 6 7
// expect: 18 18 18

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

groupshared int shared[3];

[numthreads(1, 1, 1)]
void computeMain()
{
    int array[3] = { inputBuffer[2], inputBuffer[3], inputBuffer[4] };
    int3 vector = int3(array[0], array[1], array[2]);
    int3 sums = 0;
    [ForceUnroll]
    for (int i = -1; i < 5; i++)
    {
        if (i >= inputBuffer[0] && i < inputBuffer[1])
        {
            shared[i] = array[i];
            sums += int3(array[i], vector[i], shared[i]);
        }
    }
    outputBuffer[0] = sums.x;
    outputBuffer[1] = sums.y;
    outputBuffer[2] = sums.z;
}
