// Any enum converts to a bool, a generic one too.
// input: 5
// expect: 1 0

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[Flags] enum Side { Left, Right, Top }

bool has<T : __EnumType>(T value, T flag) { return value & flag; }

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = int(has(Side(inputBuffer[0]), Side.Top));
    outputBuffer[1] = int(has(Side(inputBuffer[0]), Side.Right));
}
