// `min`, `max`, `clamp` and `saturate` give the other operand where one is a NaN. The input is a NaN's bits.
// input: 2143289344
// expect: 2 2 3 3 4 0
// targets: spirv glsl cpp

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    float nan = asfloat(inputBuffer[0]);
    outputBuffer[0] = max(nan, 2);
    outputBuffer[1] = max(2, nan);
    outputBuffer[2] = min(float2(nan, 1), 3).x;
    outputBuffer[3] = min(3, nan);
    outputBuffer[4] = clamp(nan, 4, 5);
    outputBuffer[5] = saturate(nan);
}
