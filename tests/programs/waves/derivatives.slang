// Derivatives between the threads of two-by-two squares, of x * x + 10 * x * y.
// targets: cpp4 cpp8 cpp16
// expect: 1 0 1 1 10 1 5 20 5 5 30 5
// expect: 11 0 1 11 10 1 15 20 5 15 30 5

RWStructuredBuffer<float> outputBuffer;

[numthreads(4, 2, 1)]
void computeMain(uint2 at : SV_GroupThreadID, uint index : SV_GroupIndex)
{
    float value = at.x * at.x + 10 * at.x * at.y;
    outputBuffer[3 * index] = ddx_fine(value);
    outputBuffer[3 * index + 1] = ddy_fine(value);
    outputBuffer[3 * index + 2] = ddx_coarse(value);
}
