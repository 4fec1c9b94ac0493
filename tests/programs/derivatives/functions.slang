// Derivatives pass through lambdas, what they capture, functions passed by name, and packs.
// input: 3
// expect: 27 27  12  6  15 3

RWStructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

[Differentiable] float square(float x) { return x * x; }
[Differentiable] float apply(IDifferentiableFunc<float, float> f, float x) { return f(x); }

[Differentiable]
float cube(float x)
{
    let scale = (float y) => x * y;
    return apply(scale, scale(x));
}

[Differentiable] float named(float x) { return 2 * apply(square, x); }

[Differentiable]
R call<R : IDifferentiable, each P : IDifferentiable>(IDifferentiableFunc<R, P> f, expand each P args)
{
    return f(expand each args);
}

[Differentiable] float packed(float x) { return call((float a, float2 b) => a * b.y, x, float2(0, x)); }

[numthreads(1, 1, 1)]
void computeMain()
{
    var x = diffPair(inputBuffer[0], 1.0);
    outputBuffer[0] = fwd_diff(cube)(x).d;
    bwd_diff(cube)(x, 1.0);
    outputBuffer[1] = x.d;
    bwd_diff(named)(x, 1.0);
    outputBuffer[2] = x.d;
    bwd_diff(packed)(x, 1.0);
    outputBuffer[3] = x.d;

    let product = (float a, float b) => a * b;
    outputBuffer[4] = fwd_diff(call<float, float, float>)(product, diffPair(x.p, 1.0), diffPair(x.p, 4.0)).d;
    let factor = x.p;
    bwd_diff(apply)((float y) => factor * y, x, 1.0);
    outputBuffer[5] = x.d;
}
