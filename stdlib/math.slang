// Functions that work on each component of a scalar, vector or matrix.

__intrinsic_op("math.abs") T abs<T : __Numbers>(T x);
__intrinsic_op("math.min") T min<T : __Numbers>(T x, T y);
__intrinsic_op("math.max") T max<T : __Numbers>(T x, T y);
__intrinsic_op("math.clamp") T clamp<T : __Numbers>(T x, T low, T high);
__intrinsic_op("math.saturate") T saturate<T : __Floats>(T x);
__intrinsic_op("math.sign") T __sign<T : __Numbers>(T x);
[ForceInline] __Like<T, int> sign<T : __Numbers>(T x) { return __Like<T, int>(__sign(x)); }
[ForceInline] T min3<T : __Numbers>(T x, T y, T z) { return min(x, min(y, z)); }
[ForceInline] T max3<T : __Numbers>(T x, T y, T z) { return max(x, max(y, z)); }
[ForceInline] T median3<T : __Numbers>(T x, T y, T z) { return max(min(x, y), min(max(x, y), z)); }

__intrinsic_op("math.floor") T floor<T : __Floats>(T x);
__intrinsic_op("math.ceil") T ceil<T : __Floats>(T x);
__intrinsic_op("math.trunc") T trunc<T : __Floats>(T x);
__intrinsic_op("math.round") T round<T : __Floats>(T x);
__intrinsic_op("math.frac") T frac<T : __Floats>(T x);
__intrinsic_op("rem") T fmod<T : __Floats>(T x, T y);

__intrinsic_op("math.sqrt") T sqrt<T : __Floats>(T x);
__intrinsic_op("math.rsqrt") T rsqrt<T : __Floats>(T x);
__intrinsic_op("math.pow") T pow<T : __Floats>(T x, T y);
__intrinsic_op("math.exp") T exp<T : __Floats>(T x);
__intrinsic_op("math.exp2") T exp2<T : __Floats>(T x);
__intrinsic_op("math.log") T log<T : __Floats>(T x);
__intrinsic_op("math.log2") T log2<T : __Floats>(T x);
[ForceInline] T exp10<T : __Floats>(T x) { return exp2(x * T(3.321928094887362l)); }

[__readNone] [ForceInline] __target_intrinsic(hlsl, "log10($0)")
T log10<T : __Floats>(T x) { return log(x) * T(0.4342944819032518l); }

[__readNone] [ForceInline] __target_intrinsic(hlsl, "rcp($0)")
T rcp<T : __Floats>(T x) { return T(1) / x; }

__intrinsic_op("math.sin") T sin<T : __Floats>(T x);
__intrinsic_op("math.cos") T cos<T : __Floats>(T x);
__intrinsic_op("math.tan") T tan<T : __Floats>(T x);
__intrinsic_op("math.asin") T asin<T : __Floats>(T x);
__intrinsic_op("math.acos") T acos<T : __Floats>(T x);
__intrinsic_op("math.atan") T atan<T : __Floats>(T x);
__intrinsic_op("math.atan2") T atan2<T : __Floats>(T y, T x);
__intrinsic_op("math.sinh") T sinh<T : __Floats>(T x);
__intrinsic_op("math.cosh") T cosh<T : __Floats>(T x);
__intrinsic_op("math.tanh") T tanh<T : __Floats>(T x);
__intrinsic_op("math.asinh") T asinh<T : __Floats>(T x);
__intrinsic_op("math.acosh") T acosh<T : __Floats>(T x);
__intrinsic_op("math.atanh") T atanh<T : __Floats>(T x);
__intrinsic_op("math.degrees") T degrees<T : __Floats>(T x);
__intrinsic_op("math.radians") T radians<T : __Floats>(T x);
[ForceInline] T sinpi<T : __Floats>(T x) { return sin(x * T(3.141592653589793l)); }
[ForceInline] T cospi<T : __Floats>(T x) { return cos(x * T(3.141592653589793l)); }
[ForceInline] T tanpi<T : __Floats>(T x) { return tan(x * T(3.141592653589793l)); }

[ForceInline] void sincos<T : __Floats>(T x, out T sine, out T cosine)
{
    sine = sin(x);
    cosine = cos(x);
}

__intrinsic_op("math.lerp") T lerp<T : __Floats>(T x, T y, T amount);
__intrinsic_op("math.step") T step<T : __Floats>(T edge, T x);
__intrinsic_op("math.smoothstep") T smoothstep<T : __Floats>(T low, T high, T x);
__intrinsic_op("math.fma") T fma<T : __Floats>(T x, T y, T addend);

[__readNone] [ForceInline] __target_intrinsic(hlsl, "mad($0, $1, $2)")
T mad<T : __Numbers>(T x, T y, T addend) { return x * y + addend; }

// C's and Metal's names.
__intrinsic_op("math.abs") T fabs<T : __Floats>(T x);
__intrinsic_op("math.min") T fmin<T : __Floats>(T x, T y);
__intrinsic_op("math.max") T fmax<T : __Floats>(T x, T y);
__intrinsic_op("math.frac") T fract<T : __Floats>(T x);
__intrinsic_op("math.round") T rint<T : __Floats>(T x);
__intrinsic_op("math.pow") T powr<T : __Floats>(T x, T y);
__intrinsic_op("div") T divide<T : __Floats>(T x, T y);
[ForceInline] T fmin3<T : __Floats>(T x, T y, T z) { return min3(x, y, z); }
[ForceInline] T fmax3<T : __Floats>(T x, T y, T z) { return max3(x, y, z); }
[ForceInline] T fmedian3<T : __Floats>(T x, T y, T z) { return median3(x, y, z); }
[ForceInline] T fdim<T : __Floats>(T x, T y) { return max(x - y, T(0)); }

__intrinsic_op("math.any") bool __any<T : __Values>(T conditions);
__intrinsic_op("math.all") bool __all<T : __Values>(T conditions);
[ForceInline] bool any<T : __Values>(T x) { return __any(__Like<T, bool>(x)); }
[ForceInline] bool all<T : __Values>(T x) { return __all(__Like<T, bool>(x)); }
