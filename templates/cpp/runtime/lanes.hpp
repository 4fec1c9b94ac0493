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
template <class T, int N> struct Array {
    T items[N];
    ARGOT_INLINE T& operator[](int index) { return items[index]; }
    ARGOT_INLINE const T& operator[](int index) const { return items[index]; }
};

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
#if defined(__clang__)
#define ARGOT_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define ARGOT_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, decltype(a < b){__VA_ARGS__})
#endif
#endif

//: Lanes Mask vu32 vi32 vu64 vi64 vf32 vf64 Part part_lanes lane_count
constexpr int lane_count = ARGOT_LANES;

// A register of the machine. A wave is as many of them as it needs, since compilers lower wider vectors poorly.
#if ARGOT_VECTORS && ARGOT_LANES > 1
#define ARGOT_PART_BYTES (ARGOT_AVX2 && ARGOT_LANES > 4 ? 32 : 16)
template <class T> constexpr int part_lanes = ARGOT_PART_BYTES / sizeof(T);
template <class T> using Part = Vector<T, part_lanes<T>>;
#else
#define ARGOT_PART_BYTES 0
template <class T> constexpr int part_lanes = 1;
template <class T> using Part = T;
#endif

// One T for each thread of a wave. A bool is kept as 32 equal bits.
template <class T, class = UpTo<lane_count / part_lanes<Choose<sizeof(T) < 4, i32, T>>>> struct Lanes;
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
#define ARGOT_COMPARISON(op)                                              \
    ARGOT_INLINE friend Mask operator op(const Lanes& a, const Lanes& b) { \
        return as_mask((a.parts[P] op b.parts[P])...);                    \
    }

template <int... P> struct Lanes<bool, Each<P...>> {
    Part<i32> parts[sizeof...(P)];

    Lanes() = default;
    ARGOT_INLINE explicit Lanes(bool value) : parts{((void)P, Part<i32>{} - i32(value))...} {}
    ARGOT_INLINE bool operator[](u32 lane) const { return peek<i32>(address_of(parts), lane * 4) != 0; }
    ARGOT_OPERATOR(&) ARGOT_OPERATOR(|) ARGOT_OPERATOR(^)
    ARGOT_INLINE friend Lanes operator!(Lanes a) { return ((a.parts[P] = ~a.parts[P]), ...), a; }
    ARGOT_INLINE friend Lanes operator!=(const Lanes& a, const Lanes& b) { return a ^ b; }
    ARGOT_INLINE friend Lanes operator==(const Lanes& a, const Lanes& b) { return !(a ^ b); }
};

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

template <class T, int... P> struct Lanes<T, Each<P...>> {
    Part<T> parts[sizeof...(P)];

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
    ARGOT_COMPARISON(==) ARGOT_COMPARISON(!=) ARGOT_COMPARISON(<) ARGOT_COMPARISON(<=)
    ARGOT_COMPARISON(>) ARGOT_COMPARISON(>=)
    ARGOT_INLINE friend Lanes operator~(const Lanes& a) { return a ^ Lanes(~T(0)); }
    ARGOT_INLINE friend Lanes operator-(const Lanes& a) { return Lanes(is_float<T> ? T(-0.0) : T(0)) - a; }
};

template <class T, int... P> struct Memory<Lanes<T, Each<P...>>> {
    using Piece = Part<Choose<sizeof(T) < 4, i32, T>>;
    ARGOT_INLINE static Lanes<T> read(const char* at) {
        Lanes<T> value;
        ((value.parts[P] = Memory<Piece>::read(at + P * sizeof(Piece))), ...);
        return value;
    }
    ARGOT_INLINE static void write(char* at, const Lanes<T>& value) {
        (Memory<Piece>::write(at + P * sizeof(Piece), value.parts[P]), ...);
    }
};

//: ScalarOf Like
// Most functions below take a scalar or its lanes alike, so that a value gets the same result either way.
template <class V> struct ShapeOf {
    using Scalar = V;
    template <class U> using With = U;
};
template <class T> struct ShapeOf<Lanes<T>> {
    using Scalar = T;
    template <class U> using With = Lanes<U>;
};
template <class V> using ScalarOf = typename ShapeOf<V>::Scalar;
template <class V, class U> using Like = typename ShapeOf<V>::template With<U>;

//: from_lanes
// `value(lane)` in each lane.
template <class T, class F, int... L> ARGOT_INLINE Lanes<T> from_lanes(const F& value, Each<L...>) {
#if ARGOT_PART_BYTES
    return bit_cast<Lanes<T>>(Vector<T, lane_count>{T(value(L))...});
#else
    return bit_cast<Lanes<T>>(Array<T, lane_count>{{T(value(L))...}});
#endif
}
template <class T, class F> ARGOT_INLINE Lanes<T> from_lanes(const F& value) {
    return from_lanes<T>(value, UpTo<lane_count>());
}

//: lanes_of
template <class T, class... V> ARGOT_INLINE Lanes<T> lanes_of(V... values) {
    const T each[] = {values...};
    if constexpr (sizeof(T) < 4)
        return bit_cast<Mask>(from_lanes<i32>([&](int lane) ARGOT_ALWAYS { return -i32(each[lane]); }));
    else return from_lanes<T>([&](int lane) ARGOT_ALWAYS { return each[lane]; });
}

//: lane_index
ARGOT_INLINE vu32 lane_index() {
    return from_lanes<u32>([](int lane) ARGOT_ALWAYS { return lane; });
}

//: cast
// As C++ converts, so a float must fit its new type.
template <class To, class From> ARGOT_INLINE To cast(const From& value) { return To(value); }
template <class To, class From> ARGOT_INLINE To cast(const Lanes<From>& value) {
    using T = ScalarOf<To>;
    if constexpr (sizeof(T) == sizeof(From) && !is_float<T> && !is_float<From>) {
        return bit_cast<To>(value);
    } else {
#if ARGOT_PART_BYTES
        return bit_cast<To>(__builtin_convertvector(bit_cast<Vector<From, lane_count>>(value), Vector<T, lane_count>));
#else
        return from_lanes<T>([&](int lane) { return value[lane]; });
#endif
    }
}

//: select
template <class T> ARGOT_INLINE T select(bool condition, const T& a, const T& b) { return condition ? a : b; }
template <class T, int... P>
ARGOT_INLINE Lanes<T> select(const Mask& mask, const Lanes<T, Each<P...>>& a, const Lanes<T, Each<P...>>& b) {
    Lanes<T> result;
    if constexpr (sizeof(T) == 8) {
        const vi64 wide = cast<vi64>(bit_cast<vi32>(mask));
        result = bit_cast<Lanes<T>>((wide & bit_cast<vi64>(a)) | (~wide & bit_cast<vi64>(b)));
    } else {
        ((result.parts[P] = mask.parts[P] < 0 ? a.parts[P] : b.parts[P]), ...);
    }
    return result;
}

//: ballot any all
// One bit for each lane.
template <int... P> ARGOT_INLINE u32 ballot(const Lanes<bool, Each<P...>>& mask) {
#if ARGOT_PART_BYTES == 32
    return ((u32(__builtin_ia32_movmskps256(Part<f32>(mask.parts[P]))) << 8 * P) | ...);
#elif ARGOT_PART_BYTES && defined(__SSE2__)
    return ((u32(__builtin_ia32_movmskps(Part<f32>(mask.parts[P]))) << 4 * P) | ...);
#elif ARGOT_PART_BYTES
    const Part<i32> bits = ((mask.parts[P] & Part<i32>{1, 2, 4, 8} << 4 * P) | ...);
    return u32(bits[0] | bits[1] | bits[2] | bits[3]);
#else
    return (((u32(mask.parts[P]) & 1) << P) | ...);
#endif
}
ARGOT_INLINE bool any(const Mask& mask) { return ballot(mask) != 0; }
ARGOT_INLINE bool all(const Mask& mask) { return ballot(mask) == (1u << lane_count) - 1; }

//: shuffle
// Each lane takes the value of the lane that it names.
template <class T> ARGOT_INLINE Lanes<T> shuffle(const Lanes<T>& value, const vu32& from) {
#if ARGOT_PART_BYTES && !defined(__clang__)
    if constexpr (sizeof value == ARGOT_PART_BYTES) {
        return bit_cast<Lanes<T>>(__builtin_shuffle(value.parts[0], from.parts[0]));
    }
#endif
    return from_lanes<T>([&](int lane) ARGOT_ALWAYS { return value[from[lane] % lane_count]; });
}
ARGOT_INLINE Mask shuffle(const Mask& value, const vu32& from) {
    return bit_cast<Mask>(shuffle(bit_cast<vi32>(value), from));
}

//: lowest_bit
// Of a number that is not zero.
ARGOT_INLINE u32 lowest_bit(u32 bits) {
#if defined(__GNUC__)
    return u32(__builtin_ctz(bits));
#else
    u32 index = 0;
    while (!(bits >> index & 1)) ++index;
    return index;
#endif
}
