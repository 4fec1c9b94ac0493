// The types that derivatives are passed in. `fwd_diff` and `bwd_diff` themselves are operators.

// The checker makes up a `Differential` for a struct that declares none.
interface IDifferentiable
{
    associatedtype Differential : IDifferentiable;

    [Differentiable] [ForceInline] static Differential dzero() { return __dzero<Differential>(); }
    [Differentiable] [ForceInline] static Differential dadd(Differential a, Differential b) { return __dadd(a, b); }
}

__intrinsic_op("builtin.dzero") D __dzero<D>();
__intrinsic_op("builtin.dadd") D __dadd<D>(D a, D b);

// Its `Differential` says where derivatives are kept, and so is an input in both directions.
interface IDifferentiablePtrType
{
    associatedtype Differential : IDifferentiablePtrType;
}

struct DifferentialPair<T : IDifferentiable> : IDifferentiable
{
    typealias Differential = DifferentialPair<T.Differential>;
    typealias DifferentialElementType = T.Differential;

    T p;
    T.Differential d;

    property T v { [ForceInline] get { return p; } }
    [ForceInline] T getPrimal() { return p; }
    [ForceInline] T.Differential getDifferential() { return d; }
}

struct DifferentialPtrPair<T : IDifferentiablePtrType> : IDifferentiablePtrType
{
    typealias Differential = DifferentialPtrPair<T.Differential>;
    typealias DifferentialElementType = T.Differential;

    T p;
    T.Differential d;

    property T v { [ForceInline] get { return p; } }
}

[ForceInline] DifferentialPair<T> diffPair<T : IDifferentiable>(T primal, T.Differential differential)
{
    return { primal, differential };
}

[ForceInline] DifferentialPair<T> diffPair<T : IDifferentiable>(T primal) { return { primal, T.dzero() }; }
[ForceInline] void updatePrimal<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal) { pair.p = primal; }

[ForceInline] void updateDiff<T : IDifferentiable>(inout DifferentialPair<T> pair, T.Differential differential)
{
    pair.d = differential;
}

[ForceInline]
void updatePair<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal, T.Differential differential)
{
    pair = { primal, differential };
}

__intrinsic_op("builtin.detach") T detach<T>(T value);

extension<T : __Floats> T
{
    typealias Differential = T;

    [ForceInline] static T dzero() { return T(0); }
    [ForceInline] static T dadd(T a, T b) { return a + b; }
    [ForceInline] static T dmul<S : __BuiltinRealType>(S factor, T d) { return T(factor) * d; }
}

// For generic code, which need not know that the elements are floats.
extension<T : IDifferentiable, let N : int> vector<T, N> : IDifferentiable {}
extension<T : IDifferentiable, let R : int, let C : int> matrix<T, R, C> : IDifferentiable {}

extension<T : IDifferentiable, let N : int> Array<T, N> : IDifferentiable
{
    typealias Differential = Array<T.Differential, N>;

    static Differential dadd(Differential a, Differential b)
    {
        for (int i = 0; i < N; i++)
            a[i] = T.dadd(a[i], b[i]);
        return a;
    }
}

extension<T : IDifferentiablePtrType, let N : int> Array<T, N> : IDifferentiablePtrType
{
    typealias Differential = Array<T.Differential, N>;
}

extension<T : IDifferentiable> Optional<T> : IDifferentiable
{
    typealias Differential = Optional<T.Differential>;
}

extension<each T : IDifferentiable> Tuple<T> : IDifferentiable
{
    typealias Differential = Tuple<expand (each T).Differential>;
}

// These work on bits, which have no derivative.
[ForceInline] T __copySignSmoothly<T : __Floats>(T x, T y)
{
    return select(y == T(0), copysign(detach(x), detach(y)), abs(x) * detach(copysign(T(1), y)));
}

[ForceInline] T __frexpSmoothly<T : __Floats>(T x, out __Like<T, int> exponent)
{
    let fraction = frexp(detach(x), exponent);
    return fraction + (x - detach(x)) * exp2(-T(exponent));
}
