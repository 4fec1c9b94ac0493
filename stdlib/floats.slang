// The parts and classes of floating-point numbers.

/// Whether each component is NaN.
__intrinsic_op("math.isnan") __Like<T, bool> isnan<T : __Floats>(T x);
/// Whether each component is infinite.
__intrinsic_op("math.isinf") __Like<T, bool> isinf<T : __Floats>(T x);
/// Whether each component is neither infinite nor NaN.
[ForceInline] __Like<T, bool> isfinite<T : __Floats>(T x) { return !or(isnan(x), isinf(x)); }

/// A value times 2 raised to a power.
[__readNone] [ForceInline] __target_intrinsic(hlsl, "ldexp($0, $1)")
T ldexp<T : __Floats>(T x, T exponent) { return x * exp2(exponent); }

[__readNone] [ForceInline] __target_intrinsic(glsl, "ldexp($0, $1)") __target_intrinsic(spirv, "Ldexp")
T ldexp<T : __BuiltinFloatingPointType>(T x, int exponent) { return __ldexp<T>(x, exponent); }

[__readNone] [ForceInline] __target_intrinsic(glsl, "ldexp($0, $1)") __target_intrinsic(spirv, "Ldexp")
vector<T, N> ldexp<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x, vector<int, N> exponent)
{
    return __ldexp<vector<T, N>>(x, exponent);
}

// In three steps, since the power alone may be out of range where the product is not.
T __ldexp<T : __Floats>(T x, __Like<T, int> exponent)
{
    let bias = __Like<T, int>(__bitWidth<T>() == 64 ? 1023 : __bitWidth<T>() == 32 ? 127 : 15);
    let most = bias - __Like<T, int>(1);
    let last = clamp(exponent, -most, most);
    let second = clamp(exponent - last, -most, most);
    let first = clamp(exponent - last - second, -most, most);
    return x * __power<T>(first + bias) * __power<T>(second + bias) * __power<T>(last + bias);
}

// The power of two that has this exponent field.
[ForceInline] T __power<T : __Floats>(__Like<T, int> field)
{
    if (__bitWidth<T>() == 64)
        return bit_cast<T>(__Like<T, int64_t>(field) << __Like<T, int64_t>(52));
    else if (__bitWidth<T>() == 32)
        return bit_cast<T>(field << __Like<T, int>(23));
    else
        return T(bit_cast<__Like<T, float>>((field + __Like<T, int>(112)) << __Like<T, int>(23)));
}

// Gives the fraction. Both parts have the sign of `x`.
/// Splits a value into its fraction, which is returned, and its whole part.
[ForceInline] T modf<T : __Floats>(T x, out T whole)
{
    T part = trunc(x);
    whole = part;
    // A zero keeps the sign too. It is made as a float, whose bits every target can reach.
    let zero = T(copysign(__Like<T, float>(0), __Like<T, float>(x)));
    return select(x == part, zero, x - part);
}

// Gives a fraction whose magnitude is in [0.5, 1). Zeros, infinities and NaNs come back as they are, with exponent 0.
/// Splits a value into a mantissa, which is returned, and a power of 2.
[PrimalSubstitute(__frexpSmoothly)] T frexp<T : __Floats>(T x, out __Like<T, int> exponent)
{
    if (__bitWidth<T>() == 64)
        return __frexp<T, __Like<T, int64_t>>(x, 52, 1022, exponent);
    else
    {
        __Like<T, int> power;
        let fraction = __frexp<__Like<T, float>, __Like<T, int>>(__Like<T, float>(x), 23, 126, power);
        exponent = power;
        return T(fraction);
    }
}

// `Bits` is the signed integer of T's shape and width; `halfExponent` is the exponent field of 0.5.
[ForceInline]
T __frexp<T : __Floats, Bits : __Integers>(T x, int fractionBits, int halfExponent, out __Like<T, int> exponent)
{
    let shift = Bits(fractionBits);
    let field = Bits(halfExponent * 2 + 3) << shift;
    let isSubnormal = Bits((bit_cast<Bits>(x) & field) == Bits(0));
    let bits = bit_cast<Bits>(x * bit_cast<T>((Bits(halfExponent + 1) + isSubnormal * shift) << shift));
    let power = ((bits & field) >> shift) - Bits(halfExponent) - isSubnormal * shift;
    let isOrdinary = and(isfinite(x), x != T(0));
    exponent = __Like<T, int>(power * Bits(isOrdinary));
    return select(isOrdinary, bit_cast<T>((bits & ~field) | (Bits(halfExponent) << shift)), x);
}

// The magnitude of `x` with the sign bit of `y`.
/// The magnitude of the first value with the sign of the second.
[ForceInline] [PrimalSubstitute(__copySignSmoothly)] T copysign<T : __Floats>(T x, T y)
{
    if (__bitWidth<T>() == 64)
        return __copySign<T, __Like<T, uint64_t>>(x, y);
    else if (__bitWidth<T>() == 32)
        return __copySign<T, __Like<T, uint>>(x, y);
    else
        return __copySign<T, __Like<T, uint16_t>>(x, y);
}

[ForceInline] T __copySign<T : __Floats, Bits : __Integers>(T x, T y)
{
    let magnitude = ~Bits(0) >> Bits(1);
    return bit_cast<T>((bit_cast<Bits>(x) & magnitude) | (bit_cast<Bits>(y) & ~magnitude));
}

// The neighbour of `x` on the side of `y`.
/// The float next to the first value, in the direction of the second.
T nextafter<T : __Floats>(T x, T y)
{
    if (__bitWidth<T>() == 64)
        return __nextAfter<T, __Like<T, int64_t>>(x, y);
    else if (__bitWidth<T>() == 32)
        return __nextAfter<T, __Like<T, int>>(x, y);
    else
        return __nextAfter<T, __Like<T, int16_t>>(x, y);
}

// Steps through the numbers' ranks, as integers, since a device may flush subnormal operands to zero.
[ForceInline] T __nextAfter<T : __Floats, Bits : __Integers>(T x, T y)
{
    let signBit = Bits(1) << Bits(__bitWidth<T>() - 1);
    let start = bit_cast<Bits>(x);
    let goal = bit_cast<Bits>(y);
    let startRank = select(start < Bits(0), signBit - start, start);
    let goalRank = select(goal < Bits(0), signBit - goal, goal);
    let outward = (startRank < goalRank) != (start < Bits(0));
    var next = start + select(outward, Bits(1), Bits(-1));
    next = select(startRank == Bits(0), (goal & signBit) | Bits(1), next);
    next = select(startRank == goalRank, goal, next);
    return select(or(isnan(x), isnan(y)), x + y, bit_cast<T>(next));
}
