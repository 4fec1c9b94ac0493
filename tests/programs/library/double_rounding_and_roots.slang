// Functions of doubles keep what a float would lose. HLSL has most of them only for floats.
// input: 16777217 0
// expect: 16777217 -16777218 16777218 -16777217 16777218 16777218 5 16777217 16777217 16777217 1
// expect: 83886085 16777218 1 1 0 1 16777217

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    double whole = inputBuffer[0];
    double zero = inputBuffer[1];
    double2 below = floor(double2(whole + 0.5l, -whole - 0.5l));
    outputBuffer[0] = int(below.x);
    outputBuffer[1] = int(below.y);
    outputBuffer[2] = int(ceil(whole + 0.25l));
    outputBuffer[3] = int(trunc(-whole - 0.75l));
    outputBuffer[4] = int(round(whole + 0.5l));
    outputBuffer[5] = int(round(whole + 1.5l));
    outputBuffer[6] = int(frac(whole + 0.625l) * 8);
    outputBuffer[7] = int(sqrt(whole * whole) + 0.01l);
    outputBuffer[8] = int(sqrt(whole * whole * 2e200l) / 1.4142135623730951e100l + 0.01l);
    outputBuffer[9] = int(sqrt(whole * whole * 1e-280l) * 1e140l + 0.01l);
    outputBuffer[10] = int(whole % 2);
    outputBuffer[11] = int(length(double2(3, 4) * whole) + 0.01l);
    outputBuffer[12] = int(lerp(whole, whole + 2, zero + 0.5l));
    outputBuffer[13] = int(determinant(double2x2(whole, whole + 1, whole - 1, whole)));
    outputBuffer[14] = int(cross(double3(whole, whole + 1, 0), double3(whole - 1, whole, 0)).z);
    outputBuffer[15] = int(isinf(whole * 1e200l)) + int(step(whole, whole - 1));
    outputBuffer[16] = int(isinf(whole / zero));
    outputBuffer[17] = int(dot(double3(whole, 1, 1), double3(1, zero, zero)));
}
