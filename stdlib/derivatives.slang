// The types that derivatives are passed in. `fwd_diff` and `bwd_diff` themselves are operators.

// The checker makes up a `Differential` for a struct that declares none.
/// A type that derivatives can flow through.
interface IDifferentiable
{
    /// The type of this type's derivatives.
    associatedtype Differential : IDifferentiable;

    /// The derivative that is zero.
    [Differentiable] [ForceInline] static Differential dzero() { return __dzero<This, Differential>(); }
    /// The sum of two derivatives.
    [Differentiable] [ForceInline] static Differential dadd(Differential a, Differential b)
    {
        return __dadd<This, Differential>(a, b);
    }
}

__intrinsic_op("builtin.dzero") D __dzero<T, D>();
__intrinsic_op("builtin.dadd") D __dadd<T, D>(D a, D b);

// Its `Differential` says where derivatives are kept, and so is an input in both directions.
/// A handle whose derivatives lie behind a second handle.
interface IDifferentiablePtrType
{
    /// The type of this type's derivatives.
    associatedtype Differential : IDifferentiablePtrType;
}

/// A value together with its derivative.
struct DifferentialPair<T : IDifferentiable> : IDifferentiable
{
    /// The type of this type's derivatives.
    typealias Differential = DifferentialPair<T.Differential>;
    /// The type of this type's derivatives.
    typealias DifferentialElementType = T.Differential;

    /// The value.
    T p;
    /// The derivative.
    T.Differential d;

    /// The value.
    property T v { [ForceInline] get { return p; } }
    /// The value.
    [ForceInline] T getPrimal() { return p; }
    /// The derivative.
    [ForceInline] T.Differential getDifferential() { return d; }
}

/// A handle together with the handle of its derivatives.
struct DifferentialPtrPair<T : IDifferentiablePtrType> : IDifferentiablePtrType
{
    /// The type of this type's derivatives.
    typealias Differential = DifferentialPtrPair<T.Differential>;
    /// The type of this type's derivatives.
    typealias DifferentialElementType = T.Differential;

    /// The value.
    T p;
    /// The derivative.
    T.Differential d;

    /// The value.
    property T v { [ForceInline] get { return p; } }
}

/// Pairs a value with a derivative, which is zero if it is left out.
[ForceInline] DifferentialPair<T> diffPair<T : IDifferentiable>(T primal, T.Differential differential)
{
    return { primal, differential };
}

[ForceInline] DifferentialPair<T> diffPair<T : IDifferentiable>(T primal) { return { primal, T.dzero() }; }
/// Replaces the value in a pair.
[ForceInline] void updatePrimal<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal) { pair.p = primal; }

/// Replaces the derivative in a pair.
[ForceInline] void updateDiff<T : IDifferentiable>(inout DifferentialPair<T> pair, T.Differential differential)
{
    pair.d = differential;
}

/// Replaces both the value and the derivative in a pair.
[ForceInline]
void updatePair<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal, T.Differential differential)
{
    pair = { primal, differential };
}

/// The same value, through which no derivative flows.
__intrinsic_op("builtin.detach") T detach<T>(T value);

extension<T : __Floats> T
{
    /// The type of this type's derivatives.
    typealias Differential = T;

    /// The derivative that is zero.
    [ForceInline] static T dzero() { return T(0); }
    /// The sum of two derivatives.
    [ForceInline] static T dadd(T a, T b) { return a + b; }
    /// A derivative times a scalar.
    [ForceInline] static T dmul<S : __BuiltinRealType>(S factor, T d) { return T(factor) * d; }
}

// For generic code, which need not know that the elements are floats.
extension<T : IDifferentiable, let N : int> vector<T, N> : IDifferentiable
{
    /// The type of this type's derivatives.
    typealias Differential = vector<T.Differential, N>;
}

extension<T : IDifferentiable, let R : int, let C : int> matrix<T, R, C> : IDifferentiable {}

extension<T : IDifferentiable, let N : int> Array<T, N> : IDifferentiable
{
    /// The type of this type's derivatives.
    typealias Differential = Array<T.Differential, N>;

    /// The sum of two derivatives.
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
    /// The type of this type's derivatives.
    typealias Differential = Optional<T.Differential>;
}

extension<each T : IDifferentiable> Tuple<T> : IDifferentiable
{
    /// The type of this type's derivatives.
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
