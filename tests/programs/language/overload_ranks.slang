// Which overload a number chooses. The expected values are slangc's.
// input: 1
// expect: 2 1 2 2 2 1 1 2

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

int narrowOrFloat(int16_t x) { return 2; }
int narrowOrFloat(float x) { return 1; }
int floatsOrDouble(float3 x) { return 1; }
int floatsOrDouble(double x) { return 2; }
int narrowsOrFloats(int16_t3 x) { return 1; }
int narrowsOrFloats(float3 x) { return 2; }
int matrixOrBool(uint2x2 x) { return 1; }
int matrixOrBool(bool x) { return 2; }
int doublesOrDouble(double2x2 x) { return 1; }
int doublesOrDouble(double x) { return 2; }
int signs(int64_t x) { return 2; }
int signs(uint x) { return 1; }

[numthreads(1, 1, 1)]
void computeMain()
{
    int whole = inputBuffer[0];
    outputBuffer[0] = narrowOrFloat(-1);
    // Only a literal itself is cheap to narrow.
    outputBuffer[1] = narrowOrFloat(1 + 1);
    outputBuffer[2] = floatsOrDouble(whole);
    outputBuffer[3] = narrowsOrFloats(1);
    outputBuffer[4] = matrixOrBool(whole);
    outputBuffer[5] = doublesOrDouble(float(whole));
    outputBuffer[6] = signs(uint16_t(whole));
    outputBuffer[7] = signs(whole);
}
