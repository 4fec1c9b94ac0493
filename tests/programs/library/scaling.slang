// `ldexp` with an integer exponent is right where the power alone would be out of range.
// input: 0 140
// expect: 1024 0 8 2 96 1

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    float zero = inputBuffer[0];
    int exponent = inputBuffer[1];
    outputBuffer[0] = int(ldexp(ldexp(1 + zero, -120), exponent - 10));
    outputBuffer[1] = asint(ldexp(zero, exponent));
    float2 scaled = ldexp(float2(1, 8) + zero, int2(3, -2));
    outputBuffer[2] = int(scaled.x);
    outputBuffer[3] = int(scaled.y);
    outputBuffer[4] = int(ldexp(half(3 + zero), 5));
    outputBuffer[5] = ldexp(1.0l + zero, 200) == 1.6069380442589903e60l;
}
