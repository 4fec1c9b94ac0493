// A backward derivative has its function's effects once, and goes back by what the function read at the time. Where
// such reads outrun `[MaxIters]`, the gradient is a NaN. A custom derivative runs for every call, even an empty one.
// input: 2 3
// expect: 24 5 3  nan  2

RWStructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

[Differentiable]
float product(float x, int count)
{
    [MaxIters(3)]
    for (int i = 0; i < count; i++)
    {
        x *= inputBuffer[0];
        inputBuffer[0] += 1;
        outputBuffer[2] += float(count == 3);
    }
    return x;
}

[BackwardDerivative(note_backward)] void note(float x) {}
void note_backward(inout DifferentialPair<float> x) { x = diffPair(x.p, 1.0); }
[Differentiable] void twice(float x) { note(x); note(x); }

[numthreads(1, 1, 1)]
void computeMain()
{
    var x = diffPair(1.0);
    int count = int(inputBuffer[1]);
    bwd_diff(product)(x, count, 1.0);
    outputBuffer[0] = x.d;
    outputBuffer[1] = inputBuffer[0];
    bwd_diff(product)(x, count + 2, 1.0);
    outputBuffer[3] = x.d;
    bwd_diff(twice)(x);
    outputBuffer[4] = x.d;
}
