// Transcendental functions. Those of floats are branch-free minimax polynomials, within Vulkan's precision; those of
// doubles come from the C library, one lane at a time.

//: fma
ARGOT_INLINE f64 fma(f64 a, f64 b, f64 c) { return ARGOT_BUILTIN(fma)(a, b, c); }

//: polynomial
// The constant term comes first.
template <class V, class... Higher> ARGOT_INLINE V polynomial(const V& x, f32 constant, Higher... higher) {
    if constexpr (sizeof...(Higher) == 0) return constant;
    else return polynomial(x, higher...) * x + constant;
}

//: at_most at_least
// Unlike min and max, these keep a NaN.
template <class V> ARGOT_INLINE V at_most(const V& x, f32 limit) { return lesser(V(limit), x); }
template <class V> ARGOT_INLINE V at_least(const V& x, f32 limit) { return greater(V(limit), x); }

//: whole_bits
// A whole number of at most 22 bits, in the low bits of an integer.
template <class V> ARGOT_INLINE BitsOf<V> whole_bits(const V& whole) { return bit_cast<BitsOf<V>>(whole + 0x1.8p23f); }

//: sine_beside
// x - halves * pi. Pi comes in three parts whose products are exact, or in two where a product is not rounded.
template <class V> ARGOT_INLINE V beside(const V& x, const V& halves) {
    return x - halves * 3.140625f - halves * 9.67502594e-4f - halves * 1.509958e-7f;
}
#if ARGOT_PART_BYTES == 64
ARGOT_INLINE vf32 beside(const vf32& x, const vf32& halves) {
    return from_parts<f32>([&](int part) ARGOT_ALWAYS {
        const auto plus = [&](Part<f32> sum, f32 factor) ARGOT_ALWAYS {
            return __builtin_ia32_vfmaddps512_mask(halves.parts[part], factor - Part<f32>{}, sum, -1, 4);
        };
        return plus(plus(x.parts[part], -3.14159274f), 8.74227766e-8f);
    });
}
#endif

// sin(x - halves * pi), where that angle is within a quarter turn of zero.
template <class V> ARGOT_INLINE V sine_beside(const V& x, const V& halves) {
    const V angle = beside(x, halves);
    const V square = angle * angle;
    const V tail = polynomial(square, -0.166666597f, 0.0083330553f, -0.000198087815f, 2.6045e-6f);
    return at_least(at_most(angle * square * tail + angle, 1), -1);
}

//: sin
ARGOT_INLINE f64 sin(f64 x) { return ARGOT_BUILTIN(sin)(x); }
template <class V> ARGOT_INLINE V sin(const V& x) {
    // The sum is rounded to a whole number, which its low bits hold.
    const V sum = x * 0.318309886f + 0x1.8p23f;
    return flip_sign(sine_beside(x, sum - 0x1.8p23f), bit_cast<BitsOf<V>>(sum) << 31u);
}

//: cos
ARGOT_INLINE f64 cos(f64 x) { return ARGOT_BUILTIN(cos)(x); }
template <class V> ARGOT_INLINE V cos(const V& x) {
    const V halves = ceil(x * 0.318309886f);
    return flip_sign(sine_beside(x, halves - 0.5f), whole_bits(halves) << 31u);
}

//: tan
ARGOT_INLINE f64 tan(f64 x) { return ARGOT_BUILTIN(tan)(x); }
template <class V> ARGOT_INLINE V tan(const V& x) { return sin(x) / cos(x); }

//: exp2
ARGOT_INLINE f64 exp2(f64 x) { return ARGOT_BUILTIN(exp2)(x); }
template <class V> ARGOT_INLINE V exp2_of_fraction(const V& x) {
    return polynomial(x, 1, 0.693151295f, 0.240164444f, 0.0557999127f, 0.00901702885f, 0.00186713052f);
}
#if ARGOT_PART_BYTES == 64
ARGOT_INLINE vf32 exp2(const vf32& x) {
    const vf32 power = exp2_of_fraction(from_parts<f32>([&](int part) ARGOT_ALWAYS {
        return ARGOT_GCC_OR_CLANG(__builtin_ia32_reduceps512_mask(x.parts[part], downward | 8, Part<f32>{}, -1),
                                  __builtin_ia32_reduceps512_mask(x.parts[part], downward | 8, Part<f32>{}, -1, 4));
    }));
    const Mask is_normal = !(x < -126.0f);
    return from_parts<f32>([&](int part) ARGOT_ALWAYS {
        return __builtin_ia32_scalefps512_mask(power.parts[part], x.parts[part], Part<f32>{}, is_normal.parts[part], 4);
    });
}
#endif
template <class V> ARGOT_INLINE V exp2(const V& x) {
    // The two limits give the exponent fields of zero and infinity.
    const V limited = at_least(at_most(x, 128), -127);
    const V whole = floor(limited);
    const V scale = bit_cast<V>(whole_bits(whole + 127.0f) << 23u);
    return exp2_of_fraction(limited - whole) * scale;
}

//: exp
ARGOT_INLINE f64 exp(f64 x) { return ARGOT_BUILTIN(exp)(x); }
template <class V> ARGOT_INLINE V exp(const V& x) { return exp2(x * 1.44269504f); }

//: log2
ARGOT_INLINE f64 log2(f64 x) { return ARGOT_BUILTIN(log2)(x); }
// Of `mantissa * 2^exponent`, where the mantissa is near 1.
template <class V> ARGOT_INLINE V log2_of_parts(const V& mantissa, const V& exponent) {
    const V ratio = (mantissa - 1.0f) / (mantissa + 1.0f);
    return polynomial(ratio * ratio, 2.88539004f, 0.961798847f, 0.576713681f, 0.43175295f) * ratio + exponent;
}
#if ARGOT_PART_BYTES == 64
ARGOT_INLINE vf32 log2(const vf32& x) {
    // From 3/4 up to 3/2, or a NaN for a negative number. The exponent of zero or infinity is the result itself.
    const vf32 mantissa = from_parts<f32>(
        [&](int part) ARGOT_ALWAYS { return __builtin_ia32_getmantps512_mask(x.parts[part], 15, Part<f32>{}, -1, 4); });
    const vf32 exponent = from_parts<f32>(
        [&](int part) ARGOT_ALWAYS { return __builtin_ia32_getexpps512_mask(x.parts[part], Part<f32>{}, -1, 4); });
    return log2_of_parts(mantissa, select(mantissa < 1.0f, exponent + 1.0f, exponent));
}
#endif
template <class V> ARGOT_INLINE V log2(const V& x) {
    using Bits = BitsOf<V>;
    // The mantissa is taken from sqrt(1/2) up to sqrt(2).
    const Bits shifted = bit_cast<Bits>(x) - 0x3F3504F3u;
    const V exponent = cast<V>(cast<Like<V, i32>>(shifted) >> 23);
    const V ordinary = log2_of_parts(bit_cast<V>((shifted & 0x7FFFFFu) + 0x3F3504F3u), exponent);
    const V small = select(x >= 0.0f, V(-infinity), bit_cast<V>(Bits(0x7FC00000u)));
    return select(x >= 0x1p-126f, select(x < infinity, ordinary, x), small);
}

//: log
ARGOT_INLINE f64 log(f64 x) { return ARGOT_BUILTIN(log)(x); }
template <class V> ARGOT_INLINE V log(const V& x) { return log2(x) * 0.693147181f; }

//: pow
ARGOT_INLINE f64 pow(f64 x, f64 y) { return ARGOT_BUILTIN(pow)(x, y); }
template <class V> ARGOT_INLINE V pow(const V& x, const V& y) { return select(y == 0.0f, V(1), exp2(log2(x) * y)); }

//: atan2
ARGOT_INLINE f64 atan2(f64 y, f64 x) { return ARGOT_BUILTIN(atan2)(y, x); }
template <class V> ARGOT_INLINE V atan2(const V& y, const V& x) {
    const V rise = abs(y), run = abs(x);
    const auto is_steep = rise > run;
    const V diagonal = select(run == 0.0f, V(0), V(1));
    const V ratio = select(rise == run, diagonal, select(is_steep, run, rise) / select(is_steep, rise, run));
    const V square = ratio * ratio;
    const V tail = polynomial(square, -0.333323926f, 0.199742138f, -0.140413269f, 0.0996847078f, -0.0602030978f,
                              0.024734037f, -0.00482252613f);
    V angle = ratio * square * tail + ratio;
    angle = select(is_steep, 1.57079633f - angle, angle);
    angle = select(sign_bit(x) != 0u, 3.14159265f - angle, angle);
    return flip_sign(angle, sign_bit(y));
}

//: atan
ARGOT_INLINE f64 atan(f64 x) { return ARGOT_BUILTIN(atan)(x); }
template <class V> ARGOT_INLINE V atan(const V& x) { return atan2(x, V(1)); }

//: asin
ARGOT_INLINE f64 asin(f64 x) { return ARGOT_BUILTIN(asin)(x); }
template <class V> ARGOT_INLINE V asin(const V& x) { return atan2(x, sqrt((1.0f - x) * (1.0f + x))); }

//: acos
ARGOT_INLINE f64 acos(f64 x) { return ARGOT_BUILTIN(acos)(x); }
template <class V> ARGOT_INLINE V acos(const V& x) { return atan2(sqrt((1.0f - x) * (1.0f + x)), x); }

//: sinh
ARGOT_INLINE f64 sinh(f64 x) { return ARGOT_BUILTIN(sinh)(x); }
template <class V> ARGOT_INLINE V sinh(const V& x) {
    const V half_power = exp2(abs(x) * 1.44269504f - 1.0f);
    const V series = polynomial(x * x, 1, 1.0f / 6, 1.0f / 120, 1.0f / 5040) * x;
    return select(abs(x) < 0.5f, series, flip_sign(half_power - 0.25f / half_power, sign_bit(x)));
}

//: cosh
ARGOT_INLINE f64 cosh(f64 x) { return ARGOT_BUILTIN(cosh)(x); }
template <class V> ARGOT_INLINE V cosh(const V& x) {
    const V half_power = exp2(abs(x) * 1.44269504f - 1.0f);
    return half_power + 0.25f / half_power;
}

//: tanh
ARGOT_INLINE f64 tanh(f64 x) { return ARGOT_BUILTIN(tanh)(x); }
template <class V> ARGOT_INLINE V tanh(const V& x) {
    const V series = polynomial(x * x, 1, -1.0f / 3, 2.0f / 15, -17.0f / 315, 62.0f / 2835) * x;
    return select(abs(x) < 0.25f, series, flip_sign(1.0f - 2.0f / (exp2(abs(x) * 2.88539008f) + 1.0f), sign_bit(x)));
}

//: asinh
ARGOT_INLINE f64 asinh(f64 x) { return ARGOT_BUILTIN(asinh)(x); }
template <class V> ARGOT_INLINE V asinh(const V& x) {
    const V size = abs(x);
    const V series = polynomial(x * x, 1, -1.0f / 6, 3.0f / 40, -15.0f / 336) * x;
    const V root = select(size < 0x1p32f, sqrt(x * x + 1.0f), size);
    return select(size < 0.125f, series, flip_sign(log(size + root), sign_bit(x)));
}

//: acosh
ARGOT_INLINE f64 acosh(f64 x) { return ARGOT_BUILTIN(acosh)(x); }
template <class V> ARGOT_INLINE V acosh(const V& x) { return log(x + sqrt(x - 1.0f) * sqrt(x + 1.0f)); }

//: atanh
ARGOT_INLINE f64 atanh(f64 x) { return ARGOT_BUILTIN(atanh)(x); }
template <class V> ARGOT_INLINE V atanh(const V& x) {
    const V series = polynomial(x * x, 1, 1.0f / 3, 1.0f / 5, 1.0f / 7) * x;
    return select(abs(x) < 0.125f, series, log((1.0f + x) / (1.0f - x)) * 0.5f);
}
