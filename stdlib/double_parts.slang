// What the functions of doubles are built from. GPUs have only arithmetic and roots, so lowering turns a call of
// `name` on doubles into one of `__double_name`, for each component.
//
// Signs, classes and subnormal numbers are handled as bits, in 32-bit halves: a device may flush subnormals, assume
// that nothing is a NaN, or lack 64-bit integers. Nothing relies on a fused multiply-add, which Vulkan does not
// promise. A `double2` is a number of twice the precision: the sum of a head and a much smaller tail.

static const double __pi = 3.141592653589793l;

[ForceInline] uint __highBits(double x) { return bit_cast<uint2>(x).y; }
[ForceInline] uint __lowBits(double x) { return bit_cast<uint2>(x).x; }
[ForceInline] double __infinity() { return asdouble(0u, 0x7FF00000u); }
[ForceInline] double __notANumber() { return asdouble(0u, 0x7FF80000u); }

// For -1022 to 1023.
[ForceInline] double __twoTo(int exponent) { return asdouble(0u, uint(exponent + 1023) << 20); }

// The high word without its sign, and odd if the low word is not zero: enough to compare with any power of two.
uint __rank(double x) { return (__highBits(x) & 0x7FFFFFFFu) | min(__lowBits(x), 1u); }

[ForceInline] bool __isZero(double x) { return __rank(x) == 0u; }
[ForceInline] bool __isNan(double x) { return __rank(x) > 0x7FF00000u; }
[ForceInline] bool __isInfinite(double x) { return __rank(x) == 0x7FF00000u; }
[ForceInline] bool __isFinite(double x) { return __rank(x) < 0x7FF00000u; }
[ForceInline] bool __isNegative(double x) { return __highBits(x) >= 0x80000000u; }

// Whether the magnitude of `x` is less than 2 to this power. That of a NaN never is.
[ForceInline] bool __isBelow(double x, int exponent) { return __rank(x) < uint(exponent + 1023) << 20; }

// `x`, but for one NaN. Compilers regroup sums as if they were exact, and not every one heeds `precise`; none can
// regroup through this.
double __settled(double x) { return asdouble(__lowBits(x), min(__highBits(x), 0xFFFFFFFEu)); }

// So small that its square is lost beside 1, and an odd function with a slope of 1 gives it back.
[ForceInline] bool __isTiny(double x) { return __isBelow(x, -28); }

double __magnitude(double x) { return asdouble(__lowBits(x), __highBits(x) & 0x7FFFFFFFu); }

// `x`, negated where `sign` is negative.
double __timesSignOf(double x, double sign)
{
    return asdouble(__lowBits(x), __highBits(x) ^ (__highBits(sign) & 0x80000000u));
}

// The magnitude of `x` as a fraction from 1 to 2, and a power of two. The power of zero or of infinity is far beyond
// that of any other number.
double __split(double x, out int exponent)
{
    int field = int(__rank(x) >> 20);
    double normal = x;
    if (__isZero(x))
        field = -4096;
    else if (field == 0x7FF)
        field = 4096;
    else if (field == 0)
    {
        normal = double(__highBits(x) & 0xFFFFFu) * __twoTo(32) + double(__lowBits(x));
        field = int(__highBits(normal) >> 20) - 1074;
    }
    exponent = field - 1023;
    return asdouble(__lowBits(normal), (__highBits(normal) & 0xFFFFFu) | 0x3FF00000u);
}

// A positive normal number times 2 to any power.
double __scale(double x, int exponent)
{
    let field = int(__highBits(x) >> 20) + exponent;
    let fraction = __highBits(x) & 0xFFFFFu;
    if (field >= 0x7FF)
        return __infinity();
    if (field > 0)
        return asdouble(__lowBits(x), fraction | (uint(field) << 20));
    // Adding 1 rounds away the bits that a subnormal number lacks, and leaves its own as the fraction.
    let rounded = 1.0l + asdouble(__lowBits(x), fraction | (uint(max(field, -60) + 1022) << 20));
    return asdouble(__lowBits(rounded), __highBits(rounded) - 0x3FF00000u);
}

// The leading 26 bits of `x`. The product of two such numbers is exact.
double __head(double x) { return asdouble(__lowBits(x) & 0xF8000000u, __highBits(x)); }

// The rounded sum, and exactly what the rounding lost.
double2 __exactSum(double a, double b)
{
    let sum = __settled(a + b);
    let fromB = __settled(sum - a);
    let lost = __settled(__settled(a - __settled(sum - fromB)) + __settled(b - fromB));
    return double2(sum, lost);
}

// Right to some 76 bits. The tail of `b` must lie beyond its head's last bit; those of `a` and the result need not.
double2 __longProduct(double2 a, double2 b)
{
    let headA = __head(a.x);
    let headB = __head(b.x);
    let head = __settled(headA * headB);
    let tail = __settled((__settled(a.x - headA) + a.y) * b.x + headA * (__settled(b.x - headB) + b.y));
    return double2(head, tail);
}

[ForceInline] double __rounded(double2 x) { return x.x + x.y; }

// Taylor's series, each without its first term and to the last one that matters for arguments up to 1. With the square
// of x they give sinh(x) / x - 1 and cosh(x) - 1, and with its negation sin(x) / x - 1 and cos(x) - 1.
double __oddSeries(double z)
{
    double sum = 1.0l / 1307674368000.0l + z * (1.0l / 355687428096000.0l);
    sum = 1.0l / 362880.0l + z * (1.0l / 39916800.0l + z * (1.0l / 6227020800.0l + z * sum));
    return z * (1.0l / 6.0l + z * (1.0l / 120.0l + z * (1.0l / 5040.0l + z * sum)));
}

double __evenSeries(double z)
{
    double sum = 1.0l / 87178291200.0l + z * (1.0l / 20922789888000.0l);
    sum = 1.0l / 40320.0l + z * (1.0l / 3628800.0l + z * (1.0l / 479001600.0l + z * sum));
    return z * (1.0l / 2.0l + z * (1.0l / 24.0l + z * (1.0l / 720.0l + z * sum)));
}

// 1/5 + z/7 + z²/9 + ..., for |z| up to 0.03: what is left of atanh(x) after two terms, over the fifth power of x,
// where z is the square of x. With its negation it is that of atan(x).
double __inverseSeries(double z)
{
    double sum = 1.0l / 21.0l + z * (1.0l / 23.0l + z * (1.0l / 25.0l));
    sum = 1.0l / 13.0l + z * (1.0l / 15.0l + z * (1.0l / 17.0l + z * (1.0l / 19.0l + z * sum)));
    return 1.0l / 5.0l + z * (1.0l / 7.0l + z * (1.0l / 9.0l + z * (1.0l / 11.0l + z * sum)));
}
