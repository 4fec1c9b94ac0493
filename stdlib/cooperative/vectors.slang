// Vectors of any length, for small neural networks. One is an array; only its products with matrices, in
// products.slang, may become instructions of their own. Offsets are in bytes.

/// A long vector that the device multiplies by matrices for many threads at once.
struct CoopVec<T : ICoopElement, let N : int> : IRWArray<T>
{
    T __values[N];

    [ForceInline] __init() { __values = {}; }
    [ForceInline] __init<U : ICoopElement>(U value) { fill(__convertElement<T>(value)); }
    [ForceInline] __init<U : ICoopElement>(CoopVec<U, N> other) { copyFrom(other); }
    [ForceInline]
    __init<A : ICoopElement, B : ICoopElement, each C : ICoopElement>(A first, B second, expand each C rest)
    {
        static_assert(2 + countof(C) == N, "a `CoopVec` takes one value, or one for each of its elements");
        __values[0] = __convertElement<T>(first);
        __values[1] = __convertElement<T>(second);
        int next = 2;
        expand __values[next++] = __convertElement<T>(each rest);
    }

    /// How many elements there are.
    [ForceInline] int getCount() { return N; }

    __subscript(int index) -> T
    {
        [ForceInline] [constref] get { return __values[index]; }
        [ForceInline] set { __values[index] = newValue; }
    }

    /// Sets every element to one value.
    [ForceInline] [mutating] void fill(T value) { [unroll] for (int i = 0; i < N; i++) __values[i] = value; }
    /// A vector with one value in every element.
    [ForceInline] static This replicate(T value) { return This(value); }
    /// Takes the elements of another vector, converted.
    [ForceInline] [mutating] void copyFrom<U : ICoopElement>(CoopVec<U, N> other)
    {
        [unroll] for (int i = 0; i < N; i++) __values[i] = __convertElement<T>(other.__values[i]);
    }

    /// Reads a cooperative vector from memory.
    [ForceInline] static This load<B : __CoopSource>(B buffer, int offset = 0)
    {
        This loaded;
        [unroll] for (int i = 0; i < N; i++) loaded.__values[i] = buffer.__loadAt<T>(offset + i * sizeof(T));
        return loaded;
    }

    [ForceInline] static This load<let M : int>(__constref T data[M], int offset = 0) { return loadAny(data, offset); }
    /// Reads a cooperative vector from memory.
    [ForceInline] static This loadAny<U, let M : int>(__constref U data[M], int offset = 0)
    {
        This loaded;
        [unroll] for (int i = 0; i < N; i++)
            loaded.__values[i] = __loadFromElements<T, U>(data, offset + i * sizeof(T));
        return loaded;
    }

    /// Writes the vector to memory.
    [ForceInline] void store<B : __CoopSink>(B buffer, int offset = 0)
    {
        [unroll] for (int i = 0; i < N; i++) buffer.__storeAt(offset + i * sizeof(T), __values[i]);
    }

    [ForceInline] void store<let M : int>(__ref T data[M], int offset = 0) { storeAny(data, offset); }
    /// Writes the vector to memory.
    [ForceInline] void storeAny<U, let M : int>(__ref U data[M], int offset = 0)
    {
        [unroll] for (int i = 0; i < N; i++) __storeInElements<T, U>(data, offset + i * sizeof(T), __values[i]);
    }
}

extension<T : __BuiltinArithmeticType, let N : int> CoopVec<T, N> : IArithmetic
{
    /// What `+` gives.
    [ForceInline] This add(This x) { [unroll] for (int i = 0; i < N; i++) x[i] = this[i] + x[i]; return x; }
    /// What `-` gives.
    [ForceInline] This sub(This x) { [unroll] for (int i = 0; i < N; i++) x[i] = this[i] - x[i]; return x; }
    /// What `*` gives.
    [ForceInline] This mul(This x) { [unroll] for (int i = 0; i < N; i++) x[i] = this[i] * x[i]; return x; }
    /// What `/` gives.
    [ForceInline] This div(This x) { [unroll] for (int i = 0; i < N; i++) x[i] = this[i] / x[i]; return x; }
    /// What `%` gives.
    [ForceInline] This mod(This x) { [unroll] for (int i = 0; i < N; i++) x[i] = this[i] % x[i]; return x; }
    /// What a leading `-` gives.
    [ForceInline] This neg() { var x = this; [unroll] for (int i = 0; i < N; i++) x[i] = -x[i]; return x; }
    /// What `==` gives.
    [ForceInline] bool equals(This other) { return __compareInOrder<T>(this, other) == 0; }
    /// What `<` gives.
    [ForceInline] bool lessThan(This other) { return __compareInOrder<T>(this, other) < 0; }
    /// What `<=` gives.
    [ForceInline] bool lessThanOrEquals(This other) { return __compareInOrder<T>(this, other) <= 0; }
}

extension<T : __BuiltinFloatingPointType, let N : int> CoopVec<T, N> : IDifferentiable
{
    /// The type of this type's derivatives.
    typealias Differential = CoopVec<T, N>;
}

// The first elements that differ decide, as in a dictionary.
int __compareInOrder<T : __BuiltinArithmeticType, A : IArray<T>>(A a, A b)
{
    for (int i = 0; i < a.getCount(); i++)
    {
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    }
    return 0;
}

/// Reads a cooperative vector from memory.
[ForceInline] CoopVec<T, N> coopVecLoad<let N : int, T : ICoopElement>(ByteAddressBuffer buffer, int offset = 0)
{
    return CoopVec<T, N>.load(buffer, offset);
}

[ForceInline] CoopVec<T, N> coopVecLoad<let N : int, T : ICoopElement>(RWByteAddressBuffer buffer, int offset = 0)
{
    return CoopVec<T, N>.load(buffer, offset);
}

[ForceInline] CoopVec<T, N> coopVecLoad<let N : int, T : ICoopElement>(StructuredBuffer<T> buffer, int offset = 0)
{
    return CoopVec<T, N>.load(buffer, offset);
}

[ForceInline] CoopVec<T, N> coopVecLoad<let N : int, T : ICoopElement>(RWStructuredBuffer<T> buffer, int offset = 0)
{
    return CoopVec<T, N>.load(buffer, offset);
}

[ForceInline] CoopVec<T, N> coopVecLoad<let N : int, T : ICoopElement>(T* buffer, int offset = 0)
{
    return CoopVec<T, N>.load(buffer, offset);
}

/// Reads a cooperative vector from group-shared memory.
[ForceInline]
CoopVec<T, N> coopVecLoadGroupshared<let N : int, T : ICoopElement, let M : int>(__constref T data[M], int offset = 0)
{
    return CoopVec<T, N>.load(data, offset);
}

[ForceInline] CoopVec<T, N> operator*<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> x, T factor)
{
    return x.mul(CoopVec<T, N>(factor));
}

[ForceInline] CoopVec<T, N> operator*<T : __BuiltinArithmeticType, let N : int>(T factor, CoopVec<T, N> x)
{
    return x.mul(CoopVec<T, N>(factor));
}

// A call looks for `__Type_name` where it has an argument of the library's `Type`, so no other `min` reads these.
[ForceInline] CoopVec<T, N> __CoopVec_min<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> x, CoopVec<T, N> y)
{
    [unroll] for (int i = 0; i < N; i++) x[i] = min(x[i], y[i]);
    return x;
}

[ForceInline] CoopVec<T, N> __CoopVec_max<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> x, CoopVec<T, N> y)
{
    [unroll] for (int i = 0; i < N; i++) x[i] = max(x[i], y[i]);
    return x;
}

[ForceInline] CoopVec<T, N> __CoopVec_clamp<T : __BuiltinArithmeticType, let N : int>(
    CoopVec<T, N> x, CoopVec<T, N> low, CoopVec<T, N> high)
{
    [unroll] for (int i = 0; i < N; i++) x[i] = clamp(x[i], low[i], high[i]);
    return x;
}

[ForceInline]
CoopVec<T, N> __CoopVec_step<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> edge, CoopVec<T, N> x)
{
    [unroll] for (int i = 0; i < N; i++) x[i] = step(edge[i], x[i]);
    return x;
}

[ForceInline] CoopVec<T, N> __CoopVec_fma<T : __BuiltinFloatingPointType, let N : int>(
    CoopVec<T, N> x, CoopVec<T, N> y, CoopVec<T, N> z)
{
    [unroll] for (int i = 0; i < N; i++) x[i] = fma(x[i], y[i], z[i]);
    return x;
}

[ForceInline] CoopVec<T, N> __CoopVec_exp<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    [unroll] for (int i = 0; i < N; i++) x[i] = exp(x[i]);
    return x;
}

[ForceInline] CoopVec<T, N> __CoopVec_exp2<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    [unroll] for (int i = 0; i < N; i++) x[i] = exp2(x[i]);
    return x;
}

[ForceInline] CoopVec<T, N> __CoopVec_log<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    [unroll] for (int i = 0; i < N; i++) x[i] = log(x[i]);
    return x;
}

[ForceInline] CoopVec<T, N> __CoopVec_log2<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    [unroll] for (int i = 0; i < N; i++) x[i] = log2(x[i]);
    return x;
}

[ForceInline] CoopVec<T, N> __CoopVec_sin<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    [unroll] for (int i = 0; i < N; i++) x[i] = sin(x[i]);
    return x;
}

[ForceInline] CoopVec<T, N> __CoopVec_cos<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    [unroll] for (int i = 0; i < N; i++) x[i] = cos(x[i]);
    return x;
}

[ForceInline] CoopVec<T, N> __CoopVec_tanh<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    [unroll] for (int i = 0; i < N; i++) x[i] = tanh(x[i]);
    return x;
}

[ForceInline] CoopVec<T, N> __CoopVec_atan<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    [unroll] for (int i = 0; i < N; i++) x[i] = atan(x[i]);
    return x;
}
