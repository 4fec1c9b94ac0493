// Derivatives of structs with made-up and written `Differential`s, of optionals, tuples and interface values, and
// through methods, properties and subscripts.
// input: 3
// expect: 12  6  6 0  7  6 1  9 6  6  2  3 6

RWStructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

struct Mixed : IDifferentiable
{
    int count;
    no_diff float weight;
    float value;

    property float squared { [Differentiable] get { return value * value; } }
    __subscript(int index) -> float { [Differentiable] set { value = newValue * index; } }
    [Differentiable] float times(float x) { return value * x; }
}

struct Slope : IDifferentiable { float rise; }

struct Named : IDifferentiable
{
    typealias Differential = Slope;
    [DerivativeMember(Differential.rise)] float height;
}

interface IShape : IDifferentiable { [Differentiable] float area(); }
struct Square : IShape { float side; [Differentiable] float area() { return side * side; } }
struct Strip : IShape { float length; [Differentiable] float area() { return length; } }

[Differentiable] float weighted(Mixed m) { return m.count * m.weight * m.squared; }
[Differentiable] float high(Named n) { return n.height * n.height; }
[Differentiable] Optional<float> positive(float x) { if (x > 0) return x * x; return none; }
[Differentiable] float or_zero(float x) { let it = positive(x); return it.hasValue ? it.value : 0; }
[Differentiable] float tupled(float x) { let t = makeTuple(x, x * x); return t._0 + t._1; }
[Differentiable] float set(float x) { Mixed m = {}; m[2] = x; return m.value; }

[Differentiable]
float shaped(float x, bool is_square)
{
    IShape shape = Strip(x);
    if (is_square)
        shape = Square(x);
    return shape.area();
}

[Differentiable]
void fill<T : IDifferentiable, let N : int>(T x, out vector<T, N> all)
{
    for (int i = 0; i < N; i++)
        all[i] = x;
}

[Differentiable] float filled(float x) { float3 v; fill(x, v); return v.x + v.y + v.z; }

static int written;
void put(float value) { outputBuffer[written++] = value; }

[numthreads(1, 1, 1)]
void computeMain()
{
    float x = inputBuffer[0];
    var mixed = diffPair(Mixed(4, 0.5, x));
    bwd_diff(weighted)(mixed, 1.0);
    put(mixed.d.value);
    put(fwd_diff(high)(diffPair(Named(x), Slope(1))).d);

    var pair = diffPair(x);
    bwd_diff(or_zero)(pair, 1.0);
    put(pair.d);
    put(fwd_diff(or_zero)(diffPair(-x, 1.0)).d);
    put(fwd_diff(tupled)(diffPair(x, 1.0)).d);
    for (int i = 0; i < 2; i++)
    {
        bwd_diff(shaped)(pair, x > 10 * i, 1.0);
        put(pair.d);
    }

    bwd_diff(Mixed.times)(mixed, pair, 3.0);
    put(mixed.d.value);
    put(fwd_diff(mixed.p.times)(diffPair(x, 2.0)).d);
    put(fwd_diff(fwd_diff(tupled))(diffPair(diffPair(x, 1.0), diffPair(3.0, 0.0))).d.d);
    bwd_diff(set)(pair, 1.0);
    put(pair.d);
    bwd_diff(filled)(pair, 1.0);
    put(pair.d);
    bwd_diff(fill<float, 3>)(pair, float3(1, 2, 3));
    put(pair.d);
}
