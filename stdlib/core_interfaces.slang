// The built-in interfaces, how built-in types meet them, and the operators that they give to generic code.

// The checker decides who conforms to these: any scalar, vector or matrix of the kind named, ...
interface __Values {}
interface __Logicals {}
interface __Numbers {}
interface __Integers {}
interface __Floats {}
/// A type that a texture can hold.
interface ITexelElement {}

// ... or only a scalar.
interface __BuiltinType {}
interface __BuiltinLogicalType {}
interface __BuiltinArithmeticType {}
interface __BuiltinSignedArithmeticType {}
interface __BuiltinIntegerType {}
interface __BuiltinRealType {}
interface __BuiltinFloatingPointType {}
/// A type that can be loaded, stored and exchanged atomically.
interface IAtomicable {}
/// A type with atomic sums, minima and maxima.
interface IArithmeticAtomicable {}
/// A type with atomic operations on its bits.
interface IBitAtomicable {}

// Every enum.
interface __EnumType : ILogical {}

/// A type with a constructor that takes nothing.
interface IDefaultInitializable
{
    __init();
}

/// A type with a least and a greatest value.
interface IRangedValue
{
    /// The least value of the type.
    static const This minValue;
    /// The greatest value of the type.
    static const This maxValue;
}

/// A type with an order, and so with `==` and `<`.
interface IComparable
{
    /// What `==` gives.
    bool equals(This other);
    /// What `<` gives.
    bool lessThan(This other);
    /// What `<=` gives.
    bool lessThanOrEquals(This other);
}

/// A type with `+`, `-`, `*`, `/` and `%`.
interface IArithmetic : IComparable
{
    __init(int value);
    /// What `+` gives.
    This add(This other);
    /// What `-` gives.
    This sub(This other);
    /// What `*` gives.
    This mul(This other);
    /// What `/` gives.
    This div(This other);
    /// What `%` gives.
    This mod(This other);
    /// What a leading `-` gives.
    This neg();
}

/// A type with logical and bitwise operators.
interface ILogical : IComparable
{
    __init(int value);
    /// What `<<` gives.
    This shl(int count);
    /// What `>>` gives.
    This shr(int count);
    /// What `&` gives.
    This bitAnd(This other);
    /// What `|` gives.
    This bitOr(This other);
    /// What `^` gives.
    This bitXor(This other);
    /// What `~` gives.
    This bitNot();
    /// What `&&` gives.
    This and(This other);
    /// What `||` gives.
    This or(This other);
    /// What `!` gives.
    This not();
}

/// A type that behaves as an integer.
interface IInteger : IArithmetic, ILogical
{
    __init(int64_t value);
    /// The value as an `int`.
    int toInt();
    /// The value as an `int64_t`.
    int64_t toInt64();
    /// The value as a `uint`.
    uint toUInt();
    /// The value as a `uint64_t`.
    uint64_t toUInt64();
}

/// A type that behaves as a floating-point number.
interface IFloat : IArithmetic, IDifferentiable
{
    __init(float value);
    /// The value as a `float`.
    float toFloat();
    /// The value times a scalar.
    This scale<T : __BuiltinFloatingPointType>(T factor);
}

/// A type whose elements can be counted, and read by index.
interface IArray<T>
{
    /// How many elements there are.
    int getCount();
    __subscript(int index) -> T { get; }
}

/// A type whose elements can also be written by index.
interface IRWArray<T> : IArray<T>
{
    __subscript(int index) -> T { get; set; }
}

extension<T : __Values> T : IComparable, IDefaultInitializable
{
    /// The type of each component.
    typealias Element = __ScalarOf<T>;
    /// How many components there are.
    static const int elementCount = __componentCount<T>();
    /// What `==` gives.
    [ForceInline] bool equals(T other) { return all(this == other); }
    /// What `<` gives.
    [ForceInline] bool lessThan(T other) { return bool(this < other); }
    /// What `<=` gives.
    [ForceInline] bool lessThanOrEquals(T other) { return bool(this <= other); }
}

extension<T : __Numbers> T : IArithmetic
{
    /// What `+` gives.
    [ForceInline] T add(T other) { return this + other; }
    /// What `-` gives.
    [ForceInline] T sub(T other) { return this - other; }
    /// What `*` gives.
    [ForceInline] T mul(T other) { return this * other; }
    /// What `/` gives.
    [ForceInline] T div(T other) { return this / other; }
    /// What `%` gives.
    [ForceInline] T mod(T other) { return this % other; }
    /// What a leading `-` gives.
    [ForceInline] T neg() { return -this; }
}

extension<T : __Logicals> T : ILogical
{
    /// What `<<` gives.
    [ForceInline] T shl(int count) { return T(this << count); }
    /// What `>>` gives.
    [ForceInline] T shr(int count) { return T(this >> count); }
    /// What `&` gives.
    [ForceInline] T bitAnd(T other) { return this & other; }
    /// What `|` gives.
    [ForceInline] T bitOr(T other) { return this | other; }
    /// What `^` gives.
    [ForceInline] T bitXor(T other) { return this ^ other; }
    /// What `~` gives.
    [ForceInline] T bitNot() { return ~this; }
    /// What `&&` gives.
    [ForceInline] T and(T other) { return T(this && other); }
    /// What `||` gives.
    [ForceInline] T or(T other) { return T(this || other); }
    /// What `!` gives.
    [ForceInline] T not() { return T(!this); }
}

extension<T : __EnumType> T
{
    [ForceInline] bool equals(T other) { return int64_t(this) == int64_t(other); }
    [ForceInline] bool lessThan(T other) { return int64_t(this) < int64_t(other); }
    [ForceInline] bool lessThanOrEquals(T other) { return int64_t(this) <= int64_t(other); }
    [ForceInline] T shl(int count) { return T(int64_t(this) << count); }
    [ForceInline] T shr(int count) { return T(int64_t(this) >> count); }
    [ForceInline] T bitAnd(T other) { return T(int64_t(this) & int64_t(other)); }
    [ForceInline] T bitOr(T other) { return T(int64_t(this) | int64_t(other)); }
    [ForceInline] T bitXor(T other) { return T(int64_t(this) ^ int64_t(other)); }
    [ForceInline] T bitNot() { return T(~int64_t(this)); }
    [ForceInline] T and(T other) { return T(bool(this) && bool(other)); }
    [ForceInline] T or(T other) { return T(bool(this) || bool(other)); }
    [ForceInline] T not() { return T(!bool(this)); }
}

extension<T : __Integers> T : IInteger, IRangedValue
{
    /// The greatest value of the type.
    static const T maxValue = T(~0ull >> (64 - __bitWidth<T>() + int(__isSigned<T>())));
    /// The least value of the type.
    static const T minValue = ~maxValue;
    /// The value as an `int`.
    [ForceInline] int toInt() { return int(this); }
    /// The value as an `int64_t`.
    [ForceInline] int64_t toInt64() { return int64_t(this); }
    /// The value as a `uint`.
    [ForceInline] uint toUInt() { return uint(this); }
    /// The value as a `uint64_t`.
    [ForceInline] uint64_t toUInt64() { return uint64_t(this); }
}

// The same again for the types that array lengths and generic arguments are made of, which need plain constants.
extension int8_t { static const int8_t minValue = -128; static const int8_t maxValue = 0x7f; }
extension uint8_t { static const uint8_t minValue = 0; static const uint8_t maxValue = 0xff; }
extension int16_t { static const int16_t minValue = -32768; static const int16_t maxValue = 0x7fff; }
extension uint16_t { static const uint16_t minValue = 0; static const uint16_t maxValue = 0xffff; }
extension int { static const int minValue = -2147483648; static const int maxValue = 0x7fffffff; }
extension uint { static const uint minValue = 0; static const uint maxValue = 0xffffffff; }

extension<T : __Floats> T : IFloat, IRangedValue
{
    static const T maxValue =
        T(__bitWidth<T>() == 16 ? 65504.0l : __bitWidth<T>() == 32 ? 3.4028234663852886e38l : 1.7976931348623157e308l);
    static const T minValue = -maxValue;
    /// Pi, as exactly as the type can hold it.
    [ForceInline] static T getPi() { return T(3.14159265358979323846l); }
    /// The value as a `float`.
    [ForceInline] float toFloat() { return float(this); }
    /// The value times a scalar.
    [ForceInline] T scale<S : __BuiltinFloatingPointType>(S factor) { return this * T(factor); }
}

// Negative if `a` comes first, and positive if `b` does, unless earlier elements have settled that.
[ForceInline] void __order<T : IComparable>(inout int order, T a, T b)
{
    if (order == 0 && !a.equals(b))
        order = a.lessThan(b) ? -1 : 1;
}

extension<each T : IComparable> Tuple<T> : IComparable
{
    [ForceInline] int __orderWith(This other)
    {
        int order = 0;
        expand __order(order, each this, each other);
        return order;
    }

    /// What `==` gives.
    [ForceInline] bool equals(This other) { return __orderWith(other) == 0; }
    /// What `<` gives.
    [ForceInline] bool lessThan(This other) { return __orderWith(other) < 0; }
    /// What `<=` gives.
    [ForceInline] bool lessThanOrEquals(This other) { return __orderWith(other) <= 0; }
}

[ForceInline] bool operator==<T : IComparable>(T a, T b) { return a.equals(b); }
[ForceInline] bool operator!=<T : IComparable>(T a, T b) { return !a.equals(b); }
[ForceInline] bool operator< <T : IComparable>(T a, T b) { return a.lessThan(b); }
[ForceInline] bool operator<=<T : IComparable>(T a, T b) { return a.lessThanOrEquals(b); }
[ForceInline] bool operator><T : IComparable>(T a, T b) { return b.lessThan(a); }
[ForceInline] bool operator>=<T : IComparable>(T a, T b) { return b.lessThanOrEquals(a); }

[ForceInline] T operator+<T : IArithmetic>(T a, T b) { return a.add(b); }
[ForceInline] T operator-<T : IArithmetic>(T a, T b) { return a.sub(b); }
[ForceInline] T operator*<T : IArithmetic>(T a, T b) { return a.mul(b); }
[ForceInline] T operator/<T : IArithmetic>(T a, T b) { return a.div(b); }
[ForceInline] T operator%<T : IArithmetic>(T a, T b) { return a.mod(b); }
[ForceInline] T operator-<T : IArithmetic>(T a) { return a.neg(); }
[ForceInline] T operator+<T : IArithmetic>(T a) { return a; }
[ForceInline] __prefix T operator++<T : IArithmetic>(inout T a) { a = a.add(T(1)); return a; }
[ForceInline] __prefix T operator--<T : IArithmetic>(inout T a) { a = a.sub(T(1)); return a; }
[ForceInline] __postfix T operator++<T : IArithmetic>(inout T a) { let old = a; ++a; return old; }
[ForceInline] __postfix T operator--<T : IArithmetic>(inout T a) { let old = a; --a; return old; }

[ForceInline] T operator<< <T : ILogical>(T a, int count) { return a.shl(count); }
[ForceInline] T operator>><T : ILogical>(T a, int count) { return a.shr(count); }
[ForceInline] T operator&<T : ILogical>(T a, T b) { return a.bitAnd(b); }
[ForceInline] T operator|<T : ILogical>(T a, T b) { return a.bitOr(b); }
[ForceInline] T operator^<T : ILogical>(T a, T b) { return a.bitXor(b); }
[ForceInline] T operator~<T : ILogical>(T a) { return a.bitNot(); }
[ForceInline] T operator&&<T : ILogical>(T a, T b) { return a.and(b); }
[ForceInline] T operator||<T : ILogical>(T a, T b) { return a.or(b); }
[ForceInline] T operator!<T : ILogical>(T a) { return a.not(); }
