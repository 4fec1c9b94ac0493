// A gradient is right even where a loop runs longer than its [MaxIters] says: 11 x^10 at x = 2.
// input: 2 10
// expect: 11264

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[Differentiable]
float power(float x, int times)
{
    float y = x;
    [MaxIters(4)]
    for (int i = 0; i < times; i++) y *= x;
    return y;
}

[numthreads(1,1,1)]
void computeMain()
{
    var x = diffPair(float(inputBuffer[0]));
    bwd_diff(power)(x, inputBuffer[1], 1.0);
    outputBuffer[0] = int(x.d);
}
