// Arithmetic that C++ leaves undefined for some operands, or has no operator for.

//: lesser
// With a NaN on either side, these two give `b`.
template <class T> ARGOT_INLINE T lesser(const T& a, const T& b) { return a < b ? a : b; }
template <class T, int... P> ARGOT_INLINE Lanes<T> lesser(Lanes<T, Each<P...>> a, const Lanes<T, Each<P...>>& b) {
#if ARGOT_PART_BYTES == 64 && !defined(__clang__)
    if constexpr (is_float<T> && sizeof(T) == 4)
        return ((a.parts[P] = __builtin_ia32_minps512_mask(a.parts[P], b.parts[P], Part<T>{}, 0xFFFF, 4)), ...), a;
#elif ARGOT_PART_BYTES == 32
    if constexpr (is_float<T> && sizeof(T) == 4)
        return ((a.parts[P] = __builtin_ia32_minps256(a.parts[P], b.parts[P])), ...), a;
#endif
    return ((a.parts[P] = a.parts[P] < b.parts[P] ? a.parts[P] : b.parts[P]), ...), a;
}

//: greater
template <class T> ARGOT_INLINE T greater(const T& a, const T& b) { return a > b ? a : b; }
template <class T, int... P> ARGOT_INLINE Lanes<T> greater(Lanes<T, Each<P...>> a, const Lanes<T, Each<P...>>& b) {
#if ARGOT_PART_BYTES == 64 && !defined(__clang__)
    if constexpr (is_float<T> && sizeof(T) == 4)
        return ((a.parts[P] = __builtin_ia32_maxps512_mask(a.parts[P], b.parts[P], Part<T>{}, 0xFFFF, 4)), ...), a;
#elif ARGOT_PART_BYTES == 32
    if constexpr (is_float<T> && sizeof(T) == 4)
        return ((a.parts[P] = __builtin_ia32_maxps256(a.parts[P], b.parts[P])), ...), a;
#endif
    return ((a.parts[P] = a.parts[P] > b.parts[P] ? a.parts[P] : b.parts[P]), ...), a;
}

//: min
// Where one of two floats is a NaN, the other wins. A constant is cheapest as `a`.
template <class V> ARGOT_INLINE V min(const V& a, const V& b) {
    if constexpr (is_float<ScalarOf<V>>) return select(a == a, lesser(b, a), b);
    else return lesser(b, a);
}
#if ARGOT_PART_BYTES == 64
ARGOT_INLINE vf32 min(const vf32& a, const vf32& b) {
    return from_parts<f32>([&](int part) ARGOT_ALWAYS {
        return __builtin_ia32_rangeps512_mask(a.parts[part], b.parts[part], 4, Part<f32>{}, 0xFFFF, 4);
    });
}
#endif

//: max
template <class V> ARGOT_INLINE V max(const V& a, const V& b) {
    if constexpr (is_float<ScalarOf<V>>) return select(a == a, greater(b, a), b);
    else return greater(b, a);
}
#if ARGOT_PART_BYTES == 64
ARGOT_INLINE vf32 max(const vf32& a, const vf32& b) {
    return from_parts<f32>([&](int part) ARGOT_ALWAYS {
        return __builtin_ia32_rangeps512_mask(a.parts[part], b.parts[part], 5, Part<f32>{}, 0xFFFF, 4);
    });
}
#endif

//: BitsOf sign_bit
template <class V> using BitsOf = Like<V, Choose<sizeof(ScalarOf<V>) == 8, u64, u32>>;
template <class V> ARGOT_INLINE BitsOf<V> sign_bit(const V& x) {
    return bit_cast<BitsOf<V>>(x) & bit_cast<BitsOf<V>>(V(-0.0f));
}

//: flip_sign
template <class V> ARGOT_INLINE V flip_sign(const V& x, const BitsOf<V>& sign) {
    return bit_cast<V>(bit_cast<BitsOf<V>>(x) ^ sign);
}

//: abs
template <class V> ARGOT_INLINE V abs(const V& x) {
    return bit_cast<V>(bit_cast<BitsOf<V>>(x) & ~bit_cast<BitsOf<V>>(V(-0.0f)));
}

//: infinity
constexpr f32 infinity = ARGOT_INFINITY;

//: shift_left
template <class V> ARGOT_INLINE V shift_left(const V& x, const V& count) {
    return x << (count & V(sizeof(ScalarOf<V>) * 8 - 1));
}

//: shift_right
template <class V> ARGOT_INLINE V shift_right(const V& x, const V& count) {
    return x >> (count & V(sizeof(ScalarOf<V>) * 8 - 1));
}

//: short_shift_left short_shift_right
// By a count that is known to be below the width.
template <class V> ARGOT_INLINE V short_shift_left(const V& x, const V& count) { return x << count; }
template <class V> ARGOT_INLINE V short_shift_right(const V& x, const V& count) { return x >> count; }

//: float_to_integer
// Saturates, and a NaN gives zero.
template <class To, class From> ARGOT_INLINE To float_to_integer(const From& x) {
    using T = ScalarOf<To>;
    using F = ScalarOf<From>;
    constexpr bool is_signed = T(-1) < T(1);
    constexpr T greatest = T(~u64(0) >> (64 - 8 * sizeof(T) + is_signed));
    constexpr F half_range = F(greatest / 2 + 1);
    const auto overflows = x >= From(2 * half_range);
    const From lowest = is_signed ? -2 * half_range : F(0);
    From fitting = greater(x, lowest);
    if constexpr (is_signed) fitting = select(x == x, fitting, From(0));
    return select(overflows, To(greatest), cast<To>(select(overflows, From(0), fitting)));
}

//: divide remainder
// Dividing by zero gives all ones, as on Direct3D.
template <class T> ARGOT_INLINE T divide(T a, T b) {
    if (b == 0) return T(-1);
    return T(-1) < T(1) && b == T(-1) ? T(0 - u64(a)) : a / b;
}
template <class T> ARGOT_INLINE Lanes<T> divide(const Lanes<T>& a, const Lanes<T>& b) {
    if constexpr (sizeof(T) == 8) {
        return from_lanes<T>([&](int lane) { return divide(a[lane], b[lane]); });
    } else {
        // No machine divides integers in lanes, and doubles give these quotients exactly.
        const Mask is_zero = b == T(0);
        const Mask is_edge = b == T(T(-1) < T(1) ? -1 : 1);
        const vf64 quotient = cast<vf64>(a) / cast<vf64>(select(is_zero | is_edge, Lanes<T>(2), b));
        const Lanes<T> at_edge = cast<Lanes<T>>(cast<vu32>(a) * cast<vu32>(b));
        return select(is_zero, Lanes<T>(T(-1)), select(is_edge, at_edge, cast<Lanes<T>>(cast<vi32>(quotient))));
    }
}
template <class V> ARGOT_INLINE V remainder(const V& a, const V& b) {
    using U = BitsOf<V>;
    return select(b == V(0), V(ScalarOf<V>(-1)), cast<V>(cast<U>(a) - cast<U>(divide(a, b)) * cast<U>(b)));
}

//: sqrt
ARGOT_INLINE f32 sqrt(f32 x) { return ARGOT_BUILTIN(sqrtf)(x); }
ARGOT_INLINE f64 sqrt(f64 x) { return ARGOT_BUILTIN(sqrt)(x); }
template <class T, int... P> ARGOT_INLINE Lanes<T> sqrt(Lanes<T, Each<P...>> x) {
#if ARGOT_PART_BYTES == 64
#define ARGOT_ROOT(kind, x) \
    ARGOT_GCC_OR_CLANG(__builtin_ia32_sqrt##kind##512_mask(x, Part<T>{}, -1, 4), __builtin_ia32_sqrt##kind##512(x, 4))
    if constexpr (sizeof(T) == 4) ((x.parts[P] = ARGOT_ROOT(ps, x.parts[P])), ...);
    else ((x.parts[P] = ARGOT_ROOT(pd, x.parts[P])), ...);
    return x;
#elif ARGOT_PART_BYTES == 32
    if constexpr (sizeof(T) == 4) ((x.parts[P] = __builtin_ia32_sqrtps256(x.parts[P])), ...);
    else ((x.parts[P] = __builtin_ia32_sqrtpd256(x.parts[P])), ...);
    return x;
#elif ARGOT_PART_BYTES && defined(__SSE2__)
    if constexpr (sizeof(T) == 4) ((x.parts[P] = __builtin_ia32_sqrtps(x.parts[P])), ...);
    else ((x.parts[P] = __builtin_ia32_sqrtpd(x.parts[P])), ...);
    return x;
#else
    return from_lanes<T>([&](int lane) ARGOT_ALWAYS { return sqrt(x[lane]); });
#endif
}

//: round floor ceil trunc
enum Rounding { to_even, downward, upward, toward_zero };

template <Rounding Mode, class V> ARGOT_INLINE V round_by_adding(const V& x) {
    // From here up a float has no fraction.
    const V whole = sizeof(ScalarOf<V>) == 8 ? 0x1p52f : 0x1p23f;
    const V size = abs(x);
    V rounded = select(size < whole, size + whole - whole, size);
    if constexpr (Mode == toward_zero) rounded = rounded - select(rounded > size, V(1), V(0));
    rounded = flip_sign(rounded, sign_bit(x));
    if constexpr (Mode == downward) rounded = rounded - select(rounded > x, V(1), V(0));
    if constexpr (Mode == upward) rounded = select(rounded < x, flip_sign(abs(rounded + V(1)), sign_bit(x)), rounded);
    return rounded;
}

template <Rounding Mode, class T> ARGOT_INLINE T round_as(const T& x) {
#if ARGOT_VECTORS && defined(__SSE4_1__)
    if constexpr (sizeof(T) == 4) return __builtin_ia32_roundps(Vector<T, 4>{x, x, x, x}, Mode | 8)[0];
#endif
    return round_by_adding<Mode>(x);
}
template <Rounding Mode, class T, int... P> ARGOT_INLINE Lanes<T> round_as(const Lanes<T, Each<P...>>& x) {
#if ARGOT_PART_BYTES && defined(__SSE4_1__)
    if constexpr (sizeof(T) == 4) {
        Lanes<T> result;
#if ARGOT_PART_BYTES == 64
        ((result.parts[P] = __builtin_ia32_rndscaleps_mask(x.parts[P], Mode | 8, Part<T>{}, -1, 4)), ...);
#elif ARGOT_PART_BYTES == 32
        ((result.parts[P] = __builtin_ia32_roundps256(x.parts[P], Mode | 8)), ...);
#else
        ((result.parts[P] = __builtin_ia32_roundps(x.parts[P], Mode | 8)), ...);
#endif
        return result;
    }
#endif
    return round_by_adding<Mode>(x);
}
template <class V> ARGOT_INLINE V round(const V& x) { return round_as<to_even>(x); }
template <class V> ARGOT_INLINE V floor(const V& x) { return round_as<downward>(x); }
template <class V> ARGOT_INLINE V ceil(const V& x) { return round_as<upward>(x); }
template <class V> ARGOT_INLINE V trunc(const V& x) { return round_as<toward_zero>(x); }

//: precise
// Keeps the compiler from fusing the operation that gave `x` with the next one.
template <class V> ARGOT_INLINE V precise(V x) {
#if defined(__GNUC__)
    __asm__("" : "+m"(x));
#endif
    return x;
}
#if ARGOT_PART_BYTES && defined(__SSE2__)
template <class T> ARGOT_INLINE Lanes<T> precise(const Lanes<T>& x) {
    return from_parts<T>([&](int part) ARGOT_ALWAYS {
        Part<T> kept = x.parts[part];
        __asm__("" : "+v"(kept));
        return kept;
    });
}
#endif

//: countbits
template <class V> ARGOT_INLINE V countbits(V x) {
    x = x - (x >> 1u & 0x55555555u);
    x = (x & 0x33333333u) + (x >> 2u & 0x33333333u);
    return ((x + (x >> 4u)) & 0x0F0F0F0Fu) * 0x01010101u >> 24u;
}

//: reversebits
template <class V> ARGOT_INLINE V reversebits(V x) {
    x = (x >> 1u & 0x55555555u) | (x & 0x55555555u) << 1u;
    x = (x >> 2u & 0x33333333u) | (x & 0x33333333u) << 2u;
    x = (x >> 4u & 0x0F0F0F0Fu) | (x & 0x0F0F0F0Fu) << 4u;
    x = (x >> 8u & 0x00FF00FFu) | (x & 0x00FF00FFu) << 8u;
    return x >> 16u | x << 16u;
}

//: firstbithigh
// Reads the exponent of a float; clearing the bit under each set bit keeps the conversion from rounding up.
template <class V> ARGOT_INLINE V firstbithigh(const V& x) {
    const auto halved = cast<Like<V, f32>>(cast<Like<V, i32>>((x & ~(x >> 1u)) >> 1u));
    return select(x > 1u, (bit_cast<V>(halved) >> 23u) - 126u, x - 1u);
}

//: firstbitlow
ARGOT_INLINE u32 firstbitlow(u32 x) { return x ? lowest_bit(x) : ~0u; }
ARGOT_INLINE vu32 firstbitlow(const vu32& x) { return firstbithigh(x & (0u - x)); }

//: f16tof32
template <class V> ARGOT_INLINE Like<V, f32> f16tof32(const V& half) {
    using F = Like<V, f32>;
    const V size = half & 0x7FFFu;
    const V normal = (size << 13u) + select(size >= 0x7C00u, V(224u << 23), V(112u << 23));
    const V subnormal = bit_cast<V>(cast<F>(cast<Like<V, i32>>(size)) * 0x1p-24f);
    return bit_cast<F>(select(size < 0x400u, subnormal, normal) | (half & 0x8000u) << 16u);
}

//: f32tof16
// Ties go to even.
template <class F> ARGOT_INLINE Like<F, u32> f32tof16(const F& x) {
    using V = Like<F, u32>;
    const F size = abs(x);
    const V bits = bit_cast<V>(size);
    const V normal = (bits - (112u << 23) + 0xFFFu + (bits >> 13u & 1u)) >> 13u;
    // A half's smallest step is the last digit of a float between 0.5 and 1.
    const V subnormal = bit_cast<V>(size + 0.5f) - 0x3F000000u;
    const V payload = bits >> 13u & 0x3FFu;
    const V special = select(size == size, V(0), select(payload == 0u, V(0x200), payload)) | 0x7C00u;
    return select(size < 0x1p-14f, subnormal, select(size < 65536.0f, normal, special)) | sign_bit(x) >> 16u;
}
