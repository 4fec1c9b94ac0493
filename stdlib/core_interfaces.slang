// The built-in interfaces, how built-in types meet them, and the operators that they give to generic code.

// The checker decides who conforms to these: any scalar, vector or matrix of the kind named, ...
interface __Values {}
interface __Logicals {}
interface __Numbers {}
interface __Integers {}
interface __Floats {}
interface ITexelElement {}

// ... or only a scalar.
interface __BuiltinType {}
interface __BuiltinLogicalType {}
interface __BuiltinArithmeticType {}
interface __BuiltinSignedArithmeticType {}
interface __BuiltinIntegerType {}
interface __BuiltinRealType {}
interface __BuiltinFloatingPointType {}
interface IAtomicable {}
interface IArithmeticAtomicable {}
interface IBitAtomicable {}

// Every enum.
interface __EnumType : ILogical {}

interface IDefaultInitializable
{
    __init();
}

interface IRangedValue
{
    static const This minValue;
    static const This maxValue;
}

interface IComparable
{
    bool equals(This other);
    bool lessThan(This other);
    bool lessThanOrEquals(This other);
}

interface IArithmetic : IComparable
{
    __init(int value);
    This add(This other);
    This sub(This other);
    This mul(This other);
    This div(This other);
    This mod(This other);
    This neg();
}

interface ILogical : IComparable
{
    __init(int value);
    This shl(int count);
    This shr(int count);
    This bitAnd(This other);
    This bitOr(This other);
    This bitXor(This other);
    This bitNot();
    This and(This other);
    This or(This other);
    This not();
}

interface IInteger : IArithmetic, ILogical
{
    __init(int64_t value);
    int toInt();
    int64_t toInt64();
    uint toUInt();
    uint64_t toUInt64();
}

interface IFloat : IArithmetic, IDifferentiable
{
    __init(float value);
    float toFloat();
    This scale<T : __BuiltinFloatingPointType>(T factor);
}

interface IArray<T>
{
    int getCount();
    __subscript(int index) -> T { get; }
}

interface IRWArray<T> : IArray<T>
{
    __subscript(int index) -> T { get; set; }
}

extension<T : __Values> T : IComparable, IDefaultInitializable
{
    typealias Element = __ScalarOf<T>;
    static const int elementCount = __componentCount<T>();
    [ForceInline] bool equals(T other) { return all(this == other); }
    [ForceInline] bool lessThan(T other) { return bool(this < other); }
    [ForceInline] bool lessThanOrEquals(T other) { return bool(this <= other); }
}

extension<T : __Numbers> T : IArithmetic
{
    [ForceInline] T add(T other) { return this + other; }
    [ForceInline] T sub(T other) { return this - other; }
    [ForceInline] T mul(T other) { return this * other; }
    [ForceInline] T div(T other) { return this / other; }
    [ForceInline] T mod(T other) { return this % other; }
    [ForceInline] T neg() { return -this; }
}

extension<T : __Logicals> T : ILogical
{
    [ForceInline] T shl(int count) { return T(this << count); }
    [ForceInline] T shr(int count) { return T(this >> count); }
    [ForceInline] T bitAnd(T other) { return this & other; }
    [ForceInline] T bitOr(T other) { return this | other; }
    [ForceInline] T bitXor(T other) { return this ^ other; }
    [ForceInline] T bitNot() { return ~this; }
    [ForceInline] T and(T other) { return T(this && other); }
    [ForceInline] T or(T other) { return T(this || other); }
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
    static const T maxValue = T(~0ull >> (64 - __bitWidth<T>() + int(__isSigned<T>())));
    static const T minValue = ~maxValue;
    [ForceInline] int toInt() { return int(this); }
    [ForceInline] int64_t toInt64() { return int64_t(this); }
    [ForceInline] uint toUInt() { return uint(this); }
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
    [ForceInline] static T getPi() { return T(3.14159265358979323846l); }
    [ForceInline] float toFloat() { return float(this); }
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

    [ForceInline] bool equals(This other) { return __orderWith(other) == 0; }
    [ForceInline] bool lessThan(This other) { return __orderWith(other) < 0; }
    [ForceInline] bool lessThanOrEquals(This other) { return __orderWith(other) <= 0; }
}

// Vectors and matrices are still taken by components.
[OverloadRank(-1)] [ForceInline]
T min<T : IComparable>(T x, T y) { return __isNumber<T>() ? __min(x, y) : x < y ? x : y; }
[OverloadRank(-1)] [ForceInline]
T max<T : IComparable>(T x, T y) { return __isNumber<T>() ? __max(x, y) : x < y ? y : x; }
__intrinsic_op("builtin.is_number") bool __isNumber<T>();
__intrinsic_op("math.min") T __min<T>(T x, T y);
__intrinsic_op("math.max") T __max<T>(T x, T y);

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
