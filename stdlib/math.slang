// Functions that work on each component of a scalar, vector or matrix.

/// The magnitude of each component.
__intrinsic_op("math.abs") T abs<T : __Numbers>(T x);
/// The smaller of two values, for each component.
__intrinsic_op("math.min") T min<T : __Numbers>(T x, T y);
/// The larger of two values, for each component.
__intrinsic_op("math.max") T max<T : __Numbers>(T x, T y);
/// Each component, held between two bounds.
__intrinsic_op("math.clamp") T clamp<T : __Numbers>(T x, T low, T high);
/// Each component, held between 0 and 1.
__intrinsic_op("math.saturate") T saturate<T : __Floats>(T x);
__intrinsic_op("math.sign") T __sign<T : __Numbers>(T x);
/// -1, 0 or 1 for each component that is negative, zero or positive.
[ForceInline] __Like<T, int> sign<T : __Numbers>(T x) { return __Like<T, int>(__sign(x)); }
/// The smallest of three values.
[ForceInline] T min3<T : __Numbers>(T x, T y, T z) { return min(x, min(y, z)); }
/// The largest of three values.
[ForceInline] T max3<T : __Numbers>(T x, T y, T z) { return max(x, max(y, z)); }
/// The middle one of three values.
[ForceInline] T median3<T : __Numbers>(T x, T y, T z) { return max(min(x, y), min(max(x, y), z)); }

/// Rounds down to a whole number.
__intrinsic_op("math.floor") T floor<T : __Floats>(T x);
/// Rounds up to a whole number.
__intrinsic_op("math.ceil") T ceil<T : __Floats>(T x);
/// Rounds towards zero.
__intrinsic_op("math.trunc") T trunc<T : __Floats>(T x);
/// Rounds to the nearest whole number.
__intrinsic_op("math.round") T round<T : __Floats>(T x);
/// What lies above the whole number below: `x - floor(x)`.
__intrinsic_op("math.frac") T frac<T : __Floats>(T x);
/// The remainder of a division, with the sign of the dividend.
__intrinsic_op("rem") T fmod<T : __Floats>(T x, T y);

/// The square root.
__intrinsic_op("math.sqrt") T sqrt<T : __Floats>(T x);
/// One over the square root.
__intrinsic_op("math.rsqrt") T rsqrt<T : __Floats>(T x);
/// A base raised to a power.
__intrinsic_op("math.pow") T pow<T : __Floats>(T x, T y);
/// e raised to a power.
__intrinsic_op("math.exp") T exp<T : __Floats>(T x);
/// 2 raised to a power.
__intrinsic_op("math.exp2") T exp2<T : __Floats>(T x);
/// The natural logarithm.
__intrinsic_op("math.log") T log<T : __Floats>(T x);
/// The logarithm to base 2.
__intrinsic_op("math.log2") T log2<T : __Floats>(T x);
/// 10 raised to a power.
[ForceInline] T exp10<T : __Floats>(T x) { return exp2(x * T(3.321928094887362l)); }

/// The logarithm to base 10.
[__readNone] [ForceInline] __target_intrinsic(hlsl, "log10($0)")
T log10<T : __Floats>(T x) { return log(x) * T(0.4342944819032518l); }

/// One over the value.
[__readNone] [ForceInline] __target_intrinsic(hlsl, "rcp($0)")
T rcp<T : __Floats>(T x) { return T(1) / x; }

/// The sine of an angle in radians.
__intrinsic_op("math.sin") T sin<T : __Floats>(T x);
/// The cosine of an angle in radians.
__intrinsic_op("math.cos") T cos<T : __Floats>(T x);
/// The tangent of an angle in radians.
__intrinsic_op("math.tan") T tan<T : __Floats>(T x);
/// The angle, in radians, that has this sine.
__intrinsic_op("math.asin") T asin<T : __Floats>(T x);
/// The angle, in radians, that has this cosine.
__intrinsic_op("math.acos") T acos<T : __Floats>(T x);
/// The angle, in radians, that has this tangent.
__intrinsic_op("math.atan") T atan<T : __Floats>(T x);
/// The angle of the point (x, y), from -pi to pi; y comes first.
__intrinsic_op("math.atan2") T atan2<T : __Floats>(T y, T x);
/// The hyperbolic sine.
__intrinsic_op("math.sinh") T sinh<T : __Floats>(T x);
/// The hyperbolic cosine.
__intrinsic_op("math.cosh") T cosh<T : __Floats>(T x);
/// The hyperbolic tangent.
__intrinsic_op("math.tanh") T tanh<T : __Floats>(T x);
/// The inverse of the hyperbolic sine.
__intrinsic_op("math.asinh") T asinh<T : __Floats>(T x);
/// The inverse of the hyperbolic cosine.
__intrinsic_op("math.acosh") T acosh<T : __Floats>(T x);
/// The inverse of the hyperbolic tangent.
__intrinsic_op("math.atanh") T atanh<T : __Floats>(T x);
/// An angle in radians, as degrees.
__intrinsic_op("math.degrees") T degrees<T : __Floats>(T x);
/// An angle in degrees, as radians.
__intrinsic_op("math.radians") T radians<T : __Floats>(T x);
/// The sine of pi times the value.
[ForceInline] T sinpi<T : __Floats>(T x) { return sin(x * T(3.141592653589793l)); }
/// The cosine of pi times the value.
[ForceInline] T cospi<T : __Floats>(T x) { return cos(x * T(3.141592653589793l)); }
/// The tangent of pi times the value.
[ForceInline] T tanpi<T : __Floats>(T x) { return tan(x * T(3.141592653589793l)); }

/// Gives both the sine and the cosine of an angle in radians.
[ForceInline] void sincos<T : __Floats>(T x, out T sine, out T cosine)
{
    sine = sin(x);
    cosine = cos(x);
}

/// Blends linearly from the first value, at a weight of 0, to the second, at 1.
__intrinsic_op("math.lerp") T lerp<T : __Floats>(T x, T y, T amount);
/// 0 below the edge, and 1 from there on.
__intrinsic_op("math.step") T step<T : __Floats>(T edge, T x);
/// Rises from 0 to 1 between two edges, along a curve that is flat at both.
__intrinsic_op("math.smoothstep") T smoothstep<T : __Floats>(T low, T high, T x);
/// Multiplies two values and adds a third.
__intrinsic_op("math.fma") T fma<T : __Floats>(T x, T y, T addend);

/// Multiplies two values and adds a third.
[__readNone] [ForceInline] __target_intrinsic(hlsl, "mad($0, $1, $2)")
T mad<T : __Numbers>(T x, T y, T addend) { return x * y + addend; }

// C's and Metal's names.
/// The magnitude of a float.
__intrinsic_op("math.abs") T fabs<T : __Floats>(T x);
/// The smaller of two floats.
__intrinsic_op("math.min") T fmin<T : __Floats>(T x, T y);
/// The larger of two floats.
__intrinsic_op("math.max") T fmax<T : __Floats>(T x, T y);
/// What lies above the whole number below: `x - floor(x)`.
__intrinsic_op("math.frac") T fract<T : __Floats>(T x);
/// Rounds to the nearest whole number.
__intrinsic_op("math.round") T rint<T : __Floats>(T x);
/// A base that is not negative, raised to a power.
__intrinsic_op("math.pow") T powr<T : __Floats>(T x, T y);
/// The quotient of two floats.
__intrinsic_op("div") T divide<T : __Floats>(T x, T y);
/// The smallest of three values.
[ForceInline] T fmin3<T : __Floats>(T x, T y, T z) { return min3(x, y, z); }
/// The largest of three values.
[ForceInline] T fmax3<T : __Floats>(T x, T y, T z) { return max3(x, y, z); }
/// The middle one of three values.
[ForceInline] T fmedian3<T : __Floats>(T x, T y, T z) { return median3(x, y, z); }
/// How far the first value lies above the second, or 0.
[ForceInline] T fdim<T : __Floats>(T x, T y) { return max(x - y, T(0)); }

__intrinsic_op("math.any") bool __any<T : __Values>(T conditions);
__intrinsic_op("math.all") bool __all<T : __Values>(T conditions);
/// Whether some component is not zero.
[ForceInline] bool any<T : __Values>(T x) { return __any(__Like<T, bool>(x)); }
/// Whether no component is zero.
[ForceInline] bool all<T : __Values>(T x) { return __all(__Like<T, bool>(x)); }
