// A backward derivative has its function's effects once, and goes by what the function read at the time, however far
// a loop outruns its `[MaxIters]`. A custom derivative runs for every call, even an empty one.
// input: 2 3 1
// expect: 24 5 3  15120  2  54 27 4  240
// flags: -Wno-90018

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

[Differentiable] [NoInline] float times(float a, float b) { return a * b; }

// It has no bound at all.
[Differentiable]
void drain(float2 scale, inout float total)
{
    while (inputBuffer[2] < 4)
    {
        total += times(scale.x, scale.y) * inputBuffer[2] * 1.5;
        inputBuffer[2] += 1;
    }
}

// With a custom derivative in it, the values that it read are kept.
[BackwardDerivative(doubled_backward)] float doubled(float x) { return x; }
void doubled_backward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, 2 * d); }

[Differentiable]
float recorded(float x, int count)
{
    [MaxIters(3)]
    for (int i = 0; i < count; i++)
        x *= inputBuffer[2]++;
    return doubled(x);
}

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

    var scale = diffPair(float2(1, 2));
    var total = diffPair(0.0, 3.0);
    bwd_diff(drain)(scale, total);
    outputBuffer[5] = scale.d.x;
    outputBuffer[6] = scale.d.y;
    outputBuffer[7] = inputBuffer[2];
    bwd_diff(recorded)(x, count, 1.0);
    outputBuffer[8] = x.d;
}
