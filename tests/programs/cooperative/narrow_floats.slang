// Narrow floats round to the nearest value, ties to even, and keep subnormal numbers.
// input: 1.00390625 1.01171875 17 19 0.001953125 500 60000 70000 -0.3
// expect: 1 1.015625 16 20 0.001953125 nan 57344 inf -0.3125 -0.3125 2 1 17 19 3
// tolerance: 1e-7

RWStructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

float widen<T : IFloatingPointCoopElement>(T x) { return float(x); }

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = float(BFloat16(inputBuffer[0]));
    outputBuffer[1] = float(BFloat16(inputBuffer[1]));
    for (int i = 2; i < 6; i++)
        outputBuffer[i] = float(FloatE4M3(inputBuffer[i]));
    for (int i = 6; i < 9; i++)
        outputBuffer[i] = widen(FloatE5M2(inputBuffer[i]));
    outputBuffer[9] = widen(BFloat16(FloatE4M3(inputBuffer[8])));
    outputBuffer[10] = sizeof(BFloat16);
    outputBuffer[11] = sizeof(FloatE4M3);
    let pair = vector<BFloat16, 2>(float2(inputBuffer[2], inputBuffer[3]));
    outputBuffer[12] = float2(pair).x;
    outputBuffer[13] = float(pair.y);
    outputBuffer[14] = float(dot(vector<BFloat16, 2>(BFloat16(1), 2.0), vector<BFloat16, 2>(1.0)));
}
