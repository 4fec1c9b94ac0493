// A loop that draws from a `static` needs no bound, even beside a custom derivative, and leaves it changed once.
// input: 100
// expect: 2 100 5050  6 3
// flags: -warnings-as-errors all

RWStructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

struct Counter
{
    uint state[2];
    [mutating] float next() { return ++state[1]; }
}

static Counter counter;
static float gradient;

[BackwardDerivative(weight_backward)] float weight() { return 1; }
void weight_backward(float d) { gradient += d; }

// The factors cancel in pairs.
[Differentiable]
float walk(float x, int count)
{
    float sum = 0;
    for (int i = 0; i < count; i++)
    {
        float drawn = no_diff counter.next();
        x = i % 2 == 0 ? x * (drawn + 1) : x / drawn;
        sum += weight() * drawn;
    }
    return 2 * x + sum;
}

// A function with a custom derivative uses this one, so it stays where it is.
static int shared_count;
[BackwardDerivative(bump_backward)] float bump(float x) { return x * ++shared_count; }
void bump_backward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, d); }

[Differentiable]
float mixed(float x)
{
    for (int i = 0; i < 2; i++)
    {
        x = bump(x);
        x *= shared_count + 1 - i;
        shared_count += 1 - i;
    }
    return x;
}

[numthreads(1, 1, 1)]
void computeMain()
{
    var x = diffPair(1.0);
    bwd_diff(walk)(x, int(inputBuffer[0]), 1.0);
    outputBuffer[0] = x.d;
    outputBuffer[1] = counter.state[1];
    outputBuffer[2] = gradient;
    bwd_diff(mixed)(x, 1.0);
    outputBuffer[3] = x.d;
    outputBuffer[4] = shared_count;
}
