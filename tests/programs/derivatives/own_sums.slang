// A hand-written `dzero` and `dadd` zero and add a struct's derivatives, alone, in other structs and in arrays.
// input: 3
// expect: 11 2   33 2  0 -1   10 10 10 -1   7 -1   0 -1

RWStructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

// It notes the latest layer that a derivative came from.
struct Traced : IDifferentiable { float slope; int layer; typealias Differential = Traced; }

struct Weight : IDifferentiable
{
    typealias Differential = Traced;
    [DerivativeMember(Differential.slope)] float value;

    [Differentiable] static Traced dzero() { return { 0, -1 }; }
    [Differentiable] static Traced dadd(Traced a, Traced b) { return { a.slope + b.slope, max(a.layer, b.layer) }; }
}

[BackwardDerivative(use_backward)] float use(Weight w, int layer) { return w.value * layer; }
void use_backward(inout DifferentialPair<Weight> w, int layer, float d) { w = diffPair(w.p, Traced(layer * d, layer)); }

[Differentiable] float both(Weight w) { return use(w, 2) + use(w, 1) + 8 * w.value; }

struct Net : IDifferentiable { Weight weights[2]; }

[Differentiable]
float repeated(Net net, int count)
{
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += both(net.weights[0]);
    return sum;
}

struct Clipped : IDifferentiable
{
    float value;
    [Differentiable] static Clipped dadd(Clipped a, Clipped b) { return { min(a.value + b.value, 10) }; }
}

[Differentiable] float steep(Clipped c) { return 100 * c.value; }
[Differentiable] float inner(float x) { Clipped c = { x }; return steep(c); }

[TreatAsDifferentiable] void overwrite(inout Weight w) { w.value = 7; }

static int written;
void put(float value) { outputBuffer[written++] = value; }
void put(Traced d) { put(d.slope); put(d.layer); }

[numthreads(1, 1, 1)]
void computeMain()
{
    Weight w = { inputBuffer[0] };
    var one = diffPair(w);
    bwd_diff(both)(one, 1.0);
    put(one.d);

    var net = diffPair(Net({ w, w }));
    bwd_diff(repeated)(net, int(inputBuffer[0]), 1.0);
    put(net.d.weights[0]);
    put(net.d.weights[1]);

    var clipped = diffPair(Clipped(1));
    bwd_diff(steep)(clipped, 1.0);
    put(clipped.d.value);
    var x = diffPair(1.0);
    bwd_diff(inner)(x, 1.0);
    put(x.d);
    put(Clipped.dadd(clipped.d, clipped.d).value);
    put(Net.dzero().weights[1].layer);

    bwd_diff(both)(one, 1.0);
    fwd_diff(overwrite)(one);
    put(one.p.value);
    put(one.d.layer);
    put(Net.dadd(net.d, net.d).weights[1]);
}
