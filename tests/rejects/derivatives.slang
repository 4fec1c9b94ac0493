// Where a derivative would be lost, and declarations that do not fit.
RWStructuredBuffer<float> results;
struct Plain { float value; }

float opaque(float x) { return x * x; }
[ForwardDifferentiable] float forward_only(float x) { return x * x; }

[Differentiable] float lost(float x) { return opaque(x); } // error: `opaque` is not differentiable
[Differentiable] float half_lost(float x) { return forward_only(x); } // error: has only a forward derivative
[Differentiable] float bits(float x) { return WaveActiveSum(x); } // error: has no derivative
[Differentiable] void stored(float x) { results[0] = x; } // error: cannot hold one
[Differentiable] float boxed(float x) { Plain it; it.value = x; return it.value; } // error: cannot hold one
[Differentiable] void sink(DiffTensorView t, float x) { t[0] = x; t[1, 2] += x; }
[Differentiable] void sunk(DiffTensorView t, float x) { sink(t, opaque(x)); } // error: `opaque` is not differentiable
[Differentiable] void mapped(DiffTensorView t) { t[0] = opaque(t[1]); } // error: `opaque` is not differentiable
[Differentiable] void moved(DiffTensorView t) { t.store(0, opaque(t.load(1))); } // error: `opaque` is not differentiable
[Differentiable] void copied(DiffTensorView t) { results[0] = t[1]; } // error: cannot hold one
[Differentiable] float harmless(float x) { return opaque(x) > 1 ? x : opaque(2); }
float needless(float x) { return no_diff opaque(x); } // error: has no meaning

float misfit(float x) { return x; }
[BackwardDerivative(misfit)] float fitted(float x) { return x; } // error: cannot be the backward derivative

struct Other : IDifferentiable { float rise; }
struct Unmatched : IDifferentiable
{
    typealias Differential = Other;
    float height; // error: has no field for the derivative
}

[numthreads(1, 1, 1)]
void main()
{
    var x = diffPair(1.0);
    fwd_diff(opaque)(x); // error: has no derivative
}
