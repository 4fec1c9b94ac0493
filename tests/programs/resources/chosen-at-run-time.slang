// A resource that is chosen as the shader runs: by a condition, from a local array, and in a loop.
// input: 1 0 2
// first: 10 11 12
// second: 20 21 22
// third: 30 31 32
// expect: 10 21 32 63 7 22
// targets: spirv glsl hlsl cpp1

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;
RWStructuredBuffer<int> first;
RWStructuredBuffer<int> second;
RWStructuredBuffer<int> third;

int read(RWStructuredBuffer<int> buffer, int index)
{
    return buffer[index];
}

RWStructuredBuffer<int> pick(int which)
{
    if (which == 0)
        return first;
    return second;
}

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = (inputBuffer[0] == 1 ? first : second)[0];
    outputBuffer[1] = read(pick(inputBuffer[0]), 1);

    RWStructuredBuffer<int> all[3] = { first, second, third };
    outputBuffer[2] = all[inputBuffer[2]][2];

    RWStructuredBuffer<int> current = first;
    int sum = 0;
    for (int i = 0; i <= inputBuffer[2]; i++)
    {
        sum += current[i];
        current = i == 0 ? second : third;
    }
    outputBuffer[3] = sum;

    all[inputBuffer[1]][0] = 5;
    InterlockedAdd(all[inputBuffer[1]][0], 2);
    outputBuffer[4] = first[0];
    outputBuffer[5] = second[2];
}
