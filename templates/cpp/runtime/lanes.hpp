// Lane registers and their primitive operations.
//
// The runtime is cut into pieces. A line that starts with `//:` opens one and lists the names that it defines. A
// piece is emitted if the shader, or another emitted piece, mentions one of them; it may only use earlier pieces.

//: u8 i8 u16 i16 u32 i32 u64 i64 f32 f64
using u8 = uint8_t;
using i8 = int8_t;
using u16 = uint16_t;
using i16 = int16_t;
using u32 = uint32_t;
using i32 = int32_t;
using u64 = uint64_t;
using i64 = int64_t;
using f32 = float;
using f64 = double;

//: Array
template <class T, int N> using Array = ArgotArray<T, N>;

//: Choose
template <bool First, class A, class B> struct Choice { using Type = A; };
template <class A, class B> struct Choice<false, A, B> { using Type = B; };
template <bool First, class A, class B> using Choose = typename Choice<First, A, B>::Type;

//: is_float
template <class T> constexpr bool is_float = T(0.5) != T(0);

//: Each UpTo
// Packs of indices stand in for loops, which compilers unroll too late to keep their values in registers.
template <int... I> struct Each {};
template <int N, int... I> struct Counter : Counter<N - 1, N - 1, I...> {};
template <int... I> struct Counter<0, I...> { using Type = Each<I...>; };
template <int N> using UpTo = typename Counter<N>::Type;

//: bit_cast
template <class To, class From> ARGOT_INLINE To bit_cast(const From& value) {
    static_assert(sizeof(To) == sizeof(From));
#if defined(__clang__) || __GNUC__ >= 11
    return __builtin_bit_cast(To, value);
#else
    To result;
    ARGOT_BUILTIN(memcpy)(static_cast<void*>(&result), &value, sizeof result);
    return result;
#endif
}

//: peek poke
// Memory at any alignment. g++ copies a wide vector in halves unless it is named as one.
template <class T> struct Memory {
#if defined(__GNUC__)
    struct __attribute__((packed, may_alias)) Loose { T value; };
    ARGOT_INLINE static T read(const char* at) { return reinterpret_cast<const Loose*>(at)->value; }
    ARGOT_INLINE static void write(char* at, const T& value) { reinterpret_cast<Loose*>(at)->value = value; }
#else
    static T read(const char* at) { return bit_cast<T>(*reinterpret_cast<const Array<char, sizeof(T)>*>(at)); }
    static void write(char* at, const T& value) { memcpy(at, &value, sizeof value); }
#endif
};
template <class T> ARGOT_INLINE T peek(u64 base, u32 offset = 0) {
    return Memory<T>::read(reinterpret_cast<char*>(base) + offset);
}
template <class T> ARGOT_INLINE void poke(u64 base, u32 offset, const T& value) {
    Memory<T>::write(reinterpret_cast<char*>(base) + offset, value);
}
template <class T> ARGOT_INLINE void poke(u64 address, const T& value) { poke(address, 0, value); }

//: address_of
ARGOT_INLINE u64 address_of(const void* pointer) { return reinterpret_cast<u64>(pointer); }

//: Vector
#if ARGOT_VECTORS
template <class T, int N> struct VectorOf { typedef T Type __attribute__((vector_size(N * sizeof(T)))); };
template <class T, int N> using Vector = typename VectorOf<T, N>::Type;
#define ARGOT_SHUFFLE(a, b, ...)                                              \
    ARGOT_GCC_OR_CLANG(__builtin_shuffle(a, b, decltype(a < b){__VA_ARGS__}), \
                       __builtin_shufflevector(a, b, __VA_ARGS__))
#endif

//: Lanes Mask vu32 vi32 vu64 vi64 vf32 vf64 Part part_lanes part_count part_bits lane_count LaneBits
constexpr int lane_count = ARGOT_LANES;
// One bit for each lane.
#if ARGOT_LANES > 64
using LaneBits = __uint128_t;
#else
using LaneBits = Choose<(lane_count > 32), u64, u32>;
#endif

#if ARGOT_PART_BYTES
template <class T> constexpr int part_lanes = ARGOT_PART_BYTES / sizeof(T);
template <class T> using Part = Vector<T, part_lanes<T>>;
#else
template <class T> constexpr int part_lanes = 1;
template <class T> using Part = T;
#endif
template <class T> constexpr int part_count = lane_count / part_lanes<Choose<sizeof(T) < 4, i32, T>>;

// One T for each thread of a wave. A bool is one bit with AVX-512, and else 32 equal ones.
template <class T, class = UpTo<part_count<T>>> struct Lanes;
using Mask = Lanes<bool>;
using vu32 = Lanes<u32>;
using vi32 = Lanes<i32>;
using vu64 = Lanes<u64>;
using vi64 = Lanes<i64>;
using vf32 = Lanes<f32>;
using vf64 = Lanes<f64>;

#define ARGOT_OPERATOR(op)                                                 \
    ARGOT_INLINE friend Lanes operator op(const Lanes& a, const Lanes& b) { \
        Lanes result;                                                      \
        ((result.parts[P] = a.parts[P] op b.parts[P]), ...);               \
        return result;                                                     \
    }                                                                      \
    ARGOT_INLINE friend void operator op##=(Lanes& a, const Lanes& b) { a = a op b; }

template <int... P> struct Lanes<bool, Each<P...>> {
    using Piece = Choose<ARGOT_PART_BYTES == 64, u16, Part<i32>>;
    Piece parts[sizeof...(P)];

    Lanes() = default;
    ARGOT_INLINE explicit Lanes(bool value) : parts{((void)P, Piece(Piece{} - i32(value)))...} {}
    ARGOT_INLINE bool operator[](u32 lane) const {
        if constexpr (ARGOT_PART_BYTES == 64) return peek<u16>(address_of(parts), lane / 16 * 2) >> lane % 16 & 1;
        else return peek<i32>(address_of(parts), lane * 4) != 0;
    }
    ARGOT_OPERATOR(&) ARGOT_OPERATOR(|) ARGOT_OPERATOR(^)
    ARGOT_INLINE friend Lanes operator!(Lanes a) { return ((a.parts[P] = Piece(~a.parts[P])), ...), a; }
    ARGOT_INLINE friend Lanes operator!=(const Lanes& a, const Lanes& b) { return a ^ b; }
    ARGOT_INLINE friend Lanes operator==(const Lanes& a, const Lanes& b) { return !(a ^ b); }
};

#undef ARGOT_COMPARISON
#if ARGOT_PART_BYTES == 64
// The bits of the lanes in one part of a `Lanes<T>`.
template <class T> ARGOT_INLINE auto part_bits(const Mask& mask, int part) {
    if constexpr (sizeof(T) == 8) return u8(mask.parts[part / 2] >> part % 2 * 8);
    else return mask.parts[part];
}

// `Test` is the instruction's number for a comparison of integers.
template <int Test, class T> ARGOT_INLINE u16 compare(Part<T> a, Part<T> b) {
    constexpr int ordered = Test > 4 ? Test + 8 : Test;
    using Word = Part<Choose<sizeof(T) == 8, long long, int>>;
    Choose<sizeof(T) == 8, u8, u16> bits;
    if constexpr (is_float<T> && sizeof(T) == 4) bits = __builtin_ia32_cmpps512_mask(a, b, ordered, 0xFFFF, 4);
    else if constexpr (is_float<T>) bits = __builtin_ia32_cmppd512_mask(a, b, ordered, 0xFF, 4);
    else if constexpr (sizeof(T) == 4 && T(-1) < T(1)) bits = __builtin_ia32_cmpd512_mask(a, b, Test, 0xFFFF);
    else if constexpr (sizeof(T) == 4) bits = __builtin_ia32_ucmpd512_mask(Word(a), Word(b), Test, 0xFFFF);
    else if constexpr (T(-1) < T(1)) bits = __builtin_ia32_cmpq512_mask(Word(a), Word(b), Test, 0xFF);
    else bits = __builtin_ia32_ucmpq512_mask(Word(a), Word(b), Test, 0xFF);
    // Where g++ 12 sees a comparison being widened, it may spill 16 bits and read them back with garbage above.
    ARGOT_GCC_OR_CLANG(__asm__("" : "+k"(bits)), );
    return bits;
}
#define ARGOT_COMPARISON(op, test)                                                              \
    ARGOT_INLINE friend Mask operator op(const Lanes& a, const Lanes& b) {                       \
        constexpr int pair = sizeof(T) / 4;                                                     \
        Mask mask(false);                                                                       \
        ((mask.parts[P / pair] |= compare<test, T>(a.parts[P], b.parts[P]) << P % pair * 8), ...); \
        return mask;                                                                            \
    }
#else
template <class Truth, class... More> ARGOT_INLINE Mask as_mask(const Truth& first, const More&... more) {
#if ARGOT_PART_BYTES
    const Truth parts[] = {first, more...};
    if constexpr (sizeof parts == sizeof(Mask)) return bit_cast<Mask>(parts);
    else
        return bit_cast<Mask>(
            __builtin_convertvector(bit_cast<Vector<i64, lane_count>>(parts), Vector<i32, lane_count>));
#else
    const i32 parts[] = {-i32(first), -i32(more)...};
    return bit_cast<Mask>(parts);
#endif
}
#define ARGOT_COMPARISON(op, test)                                        \
    ARGOT_INLINE friend Mask operator op(const Lanes& a, const Lanes& b) { \
        return as_mask((a.parts[P] op b.parts[P])...);                    \
    }
#endif

template <class T, int... P> struct Lanes<T, Each<P...>> {
    using Piece = Part<T>;
    Piece parts[sizeof...(P)];

    Lanes() = default;
    // Subtracting keeps the sign of a negative zero.
    ARGOT_INLINE Lanes(T value) : parts{((void)P, value - Part<T>{})...} {}
    ARGOT_INLINE T operator[](u32 lane) const {
#if ARGOT_PART_BYTES
        return parts[sizeof...(P) > 1 ? lane / part_lanes<T> : 0][lane % part_lanes<T>];
#else
        return parts[lane];
#endif
    }
    ARGOT_OPERATOR(+) ARGOT_OPERATOR(-) ARGOT_OPERATOR(*) ARGOT_OPERATOR(/) ARGOT_OPERATOR(%)
    ARGOT_OPERATOR(&) ARGOT_OPERATOR(|) ARGOT_OPERATOR(^) ARGOT_OPERATOR(<<) ARGOT_OPERATOR(>>)
    ARGOT_COMPARISON(==, 0) ARGOT_COMPARISON(<, 1) ARGOT_COMPARISON(<=, 2)
    ARGOT_COMPARISON(!=, 4) ARGOT_COMPARISON(>=, 5) ARGOT_COMPARISON(>, 6)
    ARGOT_INLINE friend Lanes operator~(const Lanes& a) { return a ^ Lanes(~T(0)); }
    ARGOT_INLINE friend Lanes operator-(const Lanes& a) { return Lanes(is_float<T> ? T(-0.0) : T(0)) - a; }
};

template <class T, int... P> struct Memory<Lanes<T, Each<P...>>> {
    using Piece = typename Lanes<T>::Piece;
    ARGOT_INLINE static Lanes<T> read(const char* at) {
        Lanes<T> value;
        ((value.parts[P] = Memory<Piece>::read(at + P * sizeof(Piece))), ...);
        return value;
    }
    ARGOT_INLINE static void write(char* at, const Lanes<T>& value) {
        (Memory<Piece>::write(at + P * sizeof(Piece), value.parts[P]), ...);
    }
};

// g++ would take a whole wave through memory.
template <class To, class T, int... P> ARGOT_INLINE To bit_cast(const Lanes<T, Each<P...>>& value) {
    To result;
    return ((result.parts[P] = bit_cast<typename To::Piece>(value.parts[P])), ...), result;
}

//: ScalarOf Like is_lanes
// Most functions below take a scalar or its lanes alike, so that a value gets the same result either way.
template <class V> struct ShapeOf {
    static constexpr bool is_lanes = false;
    using Scalar = V;
    template <class U> using With = U;
};
template <class T> struct ShapeOf<Lanes<T>> {
    static constexpr bool is_lanes = true;
    using Scalar = T;
    template <class U> using With = Lanes<U>;
};
template <class V> using ScalarOf = typename ShapeOf<V>::Scalar;
template <class V, class U> using Like = typename ShapeOf<V>::template With<U>;
template <class V> constexpr bool is_lanes = ShapeOf<V>::is_lanes;

//: from_parts
// `value(part)` in each part.
template <class T, class F, int... P> ARGOT_INLINE Lanes<T> from_parts(const F& value, Each<P...>) {
    Lanes<T> result;
    return ((result.parts[P] = typename Lanes<T>::Piece(value(P))), ...), result;
}
template <class T, class F> ARGOT_INLINE Lanes<T> from_parts(const F& value) {
    return from_parts<T>(value, UpTo<part_count<T>>());
}

//: fresh
// An argument for a call that is seldom made. g++ would keep the value itself in memory on every path.
template <class T> ARGOT_INLINE T fresh(const T& value) { return value; }
template <class T> ARGOT_INLINE Lanes<T> fresh(const Lanes<T>& value) {
    return from_parts<T>([&](int part) ARGOT_ALWAYS { return value.parts[part]; });
}

//: part_from_lanes from_lanes
// `value(lane)` in each lane.
template <class T, class F, int... L> ARGOT_INLINE Part<T> part_from_lanes(const F& value, int part, Each<L...>) {
    return Part<T>{T(value(part * part_lanes<T> + L))...};
}
template <class T, class F> ARGOT_INLINE Lanes<T> from_lanes(const F& value) {
    return from_parts<T>([&](int part) ARGOT_ALWAYS { return part_from_lanes<T>(value, part, UpTo<part_lanes<T>>()); });
}

//: lanes_of
template <class T, class... V> ARGOT_INLINE Lanes<T> lanes_of(V... values) {
    const T each[] = {values...};
    if constexpr (sizeof(T) < 4) return from_lanes<i32>([&](int lane) ARGOT_ALWAYS { return each[lane]; }) != 0;
    else return from_lanes<T>([&](int lane) ARGOT_ALWAYS { return each[lane]; });
}

//: lane_index
template <int... L> ARGOT_INLINE vu32 lane_index(Each<L...>) {
    return from_parts<u32>([](u32 part) ARGOT_ALWAYS { return Part<u32>{L...} + part * part_lanes<u32>; });
}
ARGOT_INLINE vu32 lane_index() { return lane_index(UpTo<part_lanes<u32>>()); }

//: times_lanes
ARGOT_INLINE u32 times_lanes(u32 count) { return count * lane_count; }

//: cast
#if ARGOT_PART_BYTES
// Between scalars of four and of eight bytes.
template <class T, class From, int... L> ARGOT_INLINE Lanes<T> resize(const Lanes<From>& value, Each<L...>) {
    using Half = Vector<T, sizeof...(L)>;
    constexpr int n = sizeof...(L);
    return from_parts<T>([&](int part) ARGOT_ALWAYS {
        if constexpr (sizeof(T) == 8) {
            const Part<From> whole = value.parts[part / 2];
            return __builtin_convertvector((Vector<From, n>{whole[part % 2 * n + L]...}), Half);
        } else {
            const Half low = __builtin_convertvector(value.parts[2 * part], Half),
                       high = __builtin_convertvector(value.parts[2 * part + 1], Half);
#if defined(__clang__) || __GNUC__ >= 12
            return __builtin_shufflevector(low, high, L..., (n + L)...);
#else
            return Part<T>{low[L]..., high[L]...};
#endif
        }
    });
}
#endif

// As C++ converts, so a float must fit its new type.
template <class To, class From> ARGOT_INLINE To cast(const From& value) { return To(value); }
template <class To, class From> ARGOT_INLINE To cast(const Lanes<From>& value) {
    using T = ScalarOf<To>;
#if ARGOT_PART_BYTES
    if constexpr (sizeof(T) != sizeof(From)) return resize<T>(value, UpTo<part_lanes<u64>>());
    else if constexpr (!is_float<T> && !is_float<From>) return bit_cast<To>(value);
    else
        return from_parts<T>([&](int part)
                                 ARGOT_ALWAYS { return __builtin_convertvector(value.parts[part], Part<T>); });
#else
    return from_lanes<T>([&](int lane) { return value[lane]; });
#endif
}

//: select
template <class T> ARGOT_INLINE T select(bool condition, const T& a, const T& b) { return condition ? a : b; }
ARGOT_INLINE Mask select(const Mask& mask, const Mask& a, const Mask& b) { return (mask & a) | ((!mask) & b); }
#if ARGOT_PART_BYTES == 64
template <class T, class Bits> ARGOT_INLINE Part<T> select_part(Bits bits, Part<T> a, Part<T> b) {
    using Word = Part<Choose<sizeof(T) == 8, long long, int>>;
#define ARGOT_BLEND(gcc, clang, a, b) \
    ARGOT_GCC_OR_CLANG(__builtin_ia32_##gcc##_mask(a, b, bits), __builtin_ia32_select##clang##_512(bits, a, b))
    if constexpr (sizeof(T) == 8) return Part<T>(ARGOT_BLEND(movdqa64_512, q, Word(a), Word(b)));
    else if constexpr (is_float<T>) return ARGOT_BLEND(movaps512, ps, a, b);
    else return Part<T>(ARGOT_BLEND(movdqa32_512, d, Word(a), Word(b)));
}
#endif
template <class T, int... P>
ARGOT_INLINE Lanes<T> select(const Mask& mask, const Lanes<T, Each<P...>>& a, const Lanes<T, Each<P...>>& b) {
    Lanes<T> result;
#if ARGOT_PART_BYTES == 64
    ((result.parts[P] = select_part<T>(part_bits<T>(mask, P), a.parts[P], b.parts[P])), ...);
#else
    if constexpr (sizeof(T) == 8) {
        const vi64 wide = cast<vi64>(bit_cast<vi32>(mask));
        result = bit_cast<Lanes<T>>((wide & bit_cast<vi64>(a)) | (~wide & bit_cast<vi64>(b)));
    } else {
        ((result.parts[P] = mask.parts[P] < 0 ? a.parts[P] : b.parts[P]), ...);
    }
#endif
    return result;
}

//: ballot any all bits_of
// One bit for each lane of a part.
ARGOT_INLINE u32 bits_of(Mask::Piece part) {
#if ARGOT_PART_BYTES == 64
    return part;
#elif ARGOT_PART_BYTES == 32
    return u32(__builtin_ia32_movmskps256(Part<f32>(part)));
#elif ARGOT_PART_BYTES && defined(__SSE2__)
    return u32(__builtin_ia32_movmskps(Part<f32>(part)));
#elif ARGOT_PART_BYTES
    part &= Part<i32>{1, 2, 4, 8};
    return u32(part[0] | part[1] | part[2] | part[3]);
#else
    return u32(part) & 1;
#endif
}
template <int... P> ARGOT_INLINE LaneBits ballot(const Lanes<bool, Each<P...>>& mask) {
    return ((LaneBits(bits_of(mask.parts[P])) << P * part_lanes<i32>) | ...);
}
template <int... P> ARGOT_INLINE bool any(const Lanes<bool, Each<P...>>& mask) {
    return bits_of((mask.parts[P] | ...)) != 0;
}
template <int... P> ARGOT_INLINE bool all(const Lanes<bool, Each<P...>>& mask) {
    return bits_of((mask.parts[P] & ...)) == (1u << part_lanes<i32>) - 1;
}
ARGOT_INLINE bool any(bool truth) { return truth; }
ARGOT_INLINE bool all(bool truth) { return truth; }

//: mask_of
// The opposite of a ballot.
ARGOT_INLINE Mask mask_of(LaneBits bits) {
#if ARGOT_PART_BYTES == 64
    return from_parts<bool>([&](int part) ARGOT_ALWAYS { return bits >> 16 * part; });
#else
    return (from_lanes<u32>([](int lane) ARGOT_ALWAYS { return 1u << lane; }) & bits) != 0u;
#endif
}

//: lanes_below
ARGOT_INLINE Mask lanes_below(u32 count) {
    if constexpr (ARGOT_PART_BYTES == 64)
        return mask_of(count < lane_count ? (LaneBits(1) << count) - 1 : ~LaneBits(0));
    else return lane_index() < count;
}

//: keep_below
// The lanes that have a thread, where the threads that are left are a multiple of some number.
template <u32 Multiple> ARGOT_INLINE Mask keep_below(u32 left) {
    return Multiple % lane_count ? lanes_below(left) : Mask(true);
}

//: counts_below all_count_below
// Where `first + lane < limit`, which in most waves is everywhere.
template <class T> ARGOT_INLINE bool all_count_below(u32 first, T limit) {
    return ARGOT_LIKELY(i64(limit) - T(first) >= lane_count);
}
template <class T> ARGOT_INLINE Mask counts_below(u32 first, T limit) {
    if (all_count_below(first, limit)) return Mask(true);
    const i64 left = i64(limit) - T(first);
    if (ARGOT_LIKELY(T(first) < T(first + lane_count))) return lanes_below(left > 0 ? u32(left) : 0);
    return cast<Lanes<T>>(lane_index() + first) < limit;
}

//: shuffle
// Each lane takes the value of the lane that it names.
template <class T> ARGOT_INLINE Lanes<T> shuffle(const Lanes<T>& value, const vu32& from) {
#if ARGOT_PART_BYTES && !defined(__clang__)
    if constexpr (sizeof value == ARGOT_PART_BYTES) {
        return from_parts<T>([&](int) ARGOT_ALWAYS { return __builtin_shuffle(value.parts[0], from.parts[0]); });
    }
#endif
    return from_lanes<T>([&](int lane) ARGOT_ALWAYS { return value[from[lane] % lane_count]; });
}
ARGOT_INLINE Mask shuffle(const Mask& value, const vu32& from) {
    return shuffle(select(value, vi32(-1), vi32(0)), from) < 0;
}

//: lowest_bit
// Of a number that is not zero.
template <class Bits> ARGOT_INLINE u32 lowest_bit(Bits bits) {
#if defined(__GNUC__)
    if constexpr (sizeof bits > 8) return u64(bits) ? lowest_bit(u64(bits)) : 64 + lowest_bit(u64(bits >> 64));
    else return u32(__builtin_ctzll(bits));
#else
    u32 index = 0;
    while (!(bits >> index & 1)) ++index;
    return index;
#endif
}

//: in_lane
template <class T> ARGOT_INLINE T in_lane(const T& value, u32) { return value; }
template <class T> ARGOT_INLINE T in_lane(const Lanes<T>& value, u32 lane) { return value[lane]; }

//: Collected
// The lanes of a scalar, or of each element of an array, as they are found one at a time.
template <class T> struct Collected {
    using Word = Choose<sizeof(T) < 4, u32, T>;
    Word words[lane_count] = {};

    ARGOT_INLINE void set(u32 lane, T value) { words[lane] = value; }
    ARGOT_INLINE Lanes<T> lanes() const {
        if constexpr (sizeof(T) < 4) return peek<vu32>(address_of(words)) != 0u;
        else return peek<Lanes<T>>(address_of(words));
    }
};
template <class T, int N> struct Collected<Array<T, N>> {
    Collected<T> columns[N];

    ARGOT_INLINE void set(u32 lane, const Array<T, N>& value) {
        for (int index = 0; index < N; ++index) columns[index].set(lane, value[index]);
    }
    ARGOT_INLINE Array<Lanes<T>, N> lanes() const {
        Array<Lanes<T>, N> result;
        for (int index = 0; index < N; ++index) result[index] = columns[index].lanes();
        return result;
    }
};
template <> struct Collected<void> {
    ARGOT_INLINE void lanes() const {}
};

//: EachLane ARGOT_EACH_LANE
// Calls a function of scalars for each active lane, lowest first.
template <class F> struct EachLane {
    F function;

    template <class... V> ARGOT_OUTLINE auto operator()(Mask mask, V... values) const {
        Collected<decltype(function(in_lane(values, 0)...))> results;
        for (LaneBits left = ballot(mask); left; left &= left - 1) {
            const u32 lane = lowest_bit(left);
            if constexpr (sizeof results == 1) function(in_lane(values, lane)...);
            else results.set(lane, function(in_lane(values, lane)...));
        }
        return results.lanes();
    }
};
template <class F> EachLane(F) -> EachLane<F>;
#define ARGOT_EACH_LANE(...) EachLane{[](auto... own) { return __VA_ARGS__(own...); }}
