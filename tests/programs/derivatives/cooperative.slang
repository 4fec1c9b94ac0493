// Derivatives pass through cooperative vectors. A program may declare their conformance again, and may give one of
// their functions a derivative of its own.
// input: 0.5
// expect: 7 7 10

RWStructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

extension<T : __BuiltinFloatingPointType, let N : int> CoopVec<T, N> : IDifferentiable
{
    typealias Differential = CoopVec<T, N>;
}

[BackwardDerivativeOf(tanh)]
void tanh_backward<T : __BuiltinFloatingPointType, let N : int>(
    inout DifferentialPair<CoopVec<T, N>> x, CoopVec<T, N>.Differential d)
{
    x = diffPair(x.p, d * T(10));
}

[Differentiable]
float mixed(float x)
{
    var v = CoopVec<float, 4>(x);
    v[1] = x * x;
    v = log(exp(v * v + v)) * 2.0;
    return v[0] + v[1];
}

[Differentiable] float squashed(float x) { return tanh(CoopVec<float, 2>(x))[1]; }

[numthreads(1, 1, 1)]
void computeMain()
{
    var x = diffPair(inputBuffer[0], 1.0);
    outputBuffer[0] = fwd_diff(mixed)(x).d;
    bwd_diff(mixed)(x, 1.0);
    outputBuffer[1] = x.d;
    bwd_diff(squashed)(x, 1.0);
    outputBuffer[2] = x.d;
}
