// Floats of 16 and 8 bits that are only stored and converted. Each is the integer that holds its bits, so every target
// has them. Conversions round to the nearest value, and ties to even.

// The checker adds the built-in numbers to the first, and the built-in floats to both.
/// A type that cooperative vectors and matrices can hold.
interface ICoopElement {}
/// A floating-point type that cooperative vectors and matrices can hold.
interface IFloatingPointCoopElement : ICoopElement {}

/// A 16-bit float with the range of a `float`.
__intrinsic_type("bits.bfloat16") struct BFloat16 : IFloatingPointCoopElement {}
// It has no infinity: what is too large becomes a NaN.
/// An 8-bit float with 4 bits of exponent and 3 of mantissa.
__intrinsic_type("bits.e4m3") struct FloatE4M3 : IFloatingPointCoopElement {}
/// An 8-bit float with 5 bits of exponent and 2 of mantissa.
__intrinsic_type("bits.e5m2") struct FloatE5M2 : IFloatingPointCoopElement {}

// The checker calls this, or `__convertElement`, for a cast with a narrow float on either side.
[ForceInline] vector<To, N> __convertElements<To, From, let N : int>(vector<From, N> from)
{
    vector<To, N> to;
    $for (i in Range(N))
        to[i] = __convertElement<To>(from[i]);
    return to;
}

[ForceInline] BFloat16 __BFloat16_dot<let N : int>(vector<BFloat16, N> x, vector<BFloat16, N> y)
{
    return BFloat16(dot(__convertElements<float>(x), __convertElements<float>(y)));
}

[ForceInline] bool __isNarrowFloat<T>() { return T is BFloat16 || T is FloatE4M3 || T is FloatE5M2; }
__intrinsic_op("convert") To __convertNumber<To, From>(From value);

[Differentiable] [ForceInline] To __convertElement<To, From>(From value)
{
    if (From is To)
        return __same<To>(value);
    else if (From is BFloat16)
        return __convertElement<To>(asfloat(uint(__same<uint16_t>(value)) << 16));
    else if (From is FloatE4M3)
        return __convertElement<To>(__fromE4M3(__same<uint8_t>(value)));
    else if (From is FloatE5M2)
        return __convertElement<To>(f16tof32(uint(__same<uint8_t>(value)) << 8));
    else if (To is BFloat16)
        return __same<To>(uint16_t(__toBFloat16(__convertElement<float>(value))));
    else if (To is FloatE4M3)
        return __same<To>(uint8_t(__toFloat8<3, 7, 0x7f>(__convertElement<float>(value))));
    else if (To is FloatE5M2)
        return __same<To>(uint8_t(__toFloat8<2, 15, 0x7c>(__convertElement<float>(value))));
    else
        return __convertNumber<To>(value);
}

[ForceInline] uint __shiftToNearest(uint bits, uint count)
{
    return (bits + (1u << (count - 1)) - 1 + (bits >> count & 1)) >> count;
}

uint __toBFloat16(float x)
{
    let bits = asuint(x);
    return (bits & 0x7fffffff) > 0x7f800000 ? bits >> 16 | 0x40 : __shiftToNearest(bits, 16);
}

// `Beyond` is the code of what is too large.
uint __toFloat8<let Digits : uint, let Bias : uint, let Beyond : uint>(float x)
{
    let sign = asuint(x) >> 24 & 0x80;
    let size = asuint(x) & 0x7fffffff;
    if (size > 0x7f800000)
        return sign | 0x7f;
    if (size < (128 - Bias) << 23)
        return sign | uint(round(asfloat(size) * float(1u << (Bias + Digits - 1))));
    return sign | min(__shiftToNearest(size, 23 - Digits) - ((127 - Bias) << Digits), Beyond);
}

float __fromE4M3(uint code)
{
    let size = code & 0x7f;
    let bits = size == 0x7f ? 0x7fc00000 : size < 8 ? asuint(float(size) / 512) : (size << 20) + (120 << 23);
    return asfloat(bits | (code & 0x80) << 24);
}
