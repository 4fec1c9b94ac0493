// Consuming takes from the end of a buffer, and appending adds to the end.
// targets: spirv glsl cpp
// input: 1 2 3 4 5
// expect: 50 40 20 0 0

ConsumeStructuredBuffer<int> inputBuffer;
AppendStructuredBuffer<int> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    for (int taken = 0; taken < 4; taken++)
    {
        int value = inputBuffer.Consume();
        if (value != 3)
            outputBuffer.Append(10 * value);
    }
}
