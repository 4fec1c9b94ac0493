// A loop needs no bound to be differentiated. This one computes x^7 at x = 3, whose slope is 7 x^6.
// input: 3 1000
// expect: 5103

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[Differentiable]
float grow(float x, no_diff float limit)
{
    float y = x;
    while (y < limit) y *= x;
    return y;
}

[numthreads(1,1,1)]
void computeMain()
{
    var x = diffPair(float(inputBuffer[0]));
    bwd_diff(grow)(x, float(inputBuffer[1]), 1.0);
    outputBuffer[0] = int(x.d);
}
