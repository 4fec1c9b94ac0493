namespace argot {
namespace {

ARGOT_INLINE u32 attractMain_wave(u32 wave, u32 group_x, u32 group_y, u32 group_z, u64 globals, u64 shared, u64 frame, u32 point)
{
    u32 temp = point;
    while (true)
    {
        {
            switch (temp)
            {
            default:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, times_lanes(4u));
                vf32 acceleration_z = peek<vf32>(frame, times_lanes(8u));
                u32 batch = peek<u32>(frame, times_lanes(24u) + 20u);
                u32 thread = times_lanes(wave);
                poke(frame, times_lanes(24u) + 24u, thread);
                u32 index = group_x * 64u + thread;
                poke(frame, times_lanes(24u) + 16u, index);
                u64 temp_1 = peek<u64>(globals, 8u);
                poke(frame, times_lanes(24u), temp_1);
                u64 temp_2 = peek<u64>(globals, 16u);
                poke(frame, times_lanes(24u) + 8u, temp_2);
                Array<vf32, 3> temp_3 = load_linear<f32, 3, 32, 1>(temp_1, temp_2, index, Mask(true));
                vf32 position_x = temp_3[0];
                poke(frame, times_lanes(12u), position_x);
                vf32 position_y = temp_3[1];
                poke(frame, times_lanes(16u), position_y);
                vf32 position_z = temp_3[2];
                poke(frame, times_lanes(20u), position_z);
                acceleration_x = vf32(0.0f);
                acceleration_y = vf32(0.0f);
                acceleration_z = vf32(0.0f);
                batch = 0u;
                temp = 3u;
                poke(frame, 0u, acceleration_x);
                poke(frame, times_lanes(4u), acceleration_y);
                poke(frame, times_lanes(8u), acceleration_z);
                poke(frame, times_lanes(24u) + 20u, batch);
                goto next_0;
            }
            case 2u:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, times_lanes(4u));
                vf32 acceleration_z = peek<vf32>(frame, times_lanes(8u));
                u64 temp_1 = peek<u64>(frame, times_lanes(24u) + 8u);
                u32 index = peek<u32>(frame, times_lanes(24u) + 16u);
                f32 temp_2 = peek<f32>(peek<u64>(globals, 0u), 4u);
                u64 temp_3 = peek<u64>(frame, times_lanes(24u)) + u64(16u);
                Array<vf32, 3> temp_4 = load_linear<f32, 3, 32, 1>(temp_3, temp_1, index, Mask(true));
                store_linear<f32, 32, 1>(temp_3, temp_1, index, Mask(true), temp_4[0] + acceleration_x * temp_2, temp_4[1] + acceleration_y * temp_2, temp_4[2] + acceleration_z * temp_2);
                return 0u;
            }
            case 3u:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, times_lanes(4u));
                vf32 acceleration_z = peek<vf32>(frame, times_lanes(8u));
                u32 batch = peek<u32>(frame, times_lanes(24u) + 20u);
                u32 thread = peek<u32>(frame, times_lanes(24u) + 24u);
                u64 temp_1 = peek<u64>(frame, times_lanes(24u));
                u64 temp_2 = peek<u64>(frame, times_lanes(24u) + 8u);
                if (batch >= peek<u32>(peek<u64>(globals, 0u), 0u))
                {
                    temp = 2u;
                    goto next_0;
                }
                u32 temp_3 = batch + thread;
                Array<vf32, 3> temp_4 = load_linear<f32, 3, 32, 1>(temp_1, temp_2, temp_3, Mask(true));
                store_linear<f32, 1, 16>(shared, u64(0xFFFFFFFFFFFFFFFFu), thread * 16u, Mask(true), temp_4[0], temp_4[1], temp_4[2], load_linear<f32, 1, 32, 1>(temp_1 + u64(12u), temp_2, temp_3, Mask(true))[0]);
                return 5u;
            }
            case 4u:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, times_lanes(4u));
                vf32 acceleration_z = peek<vf32>(frame, times_lanes(8u));
                u32 batch = peek<u32>(frame, times_lanes(24u) + 20u);
                batch += 64u;
                temp = 3u;
                poke(frame, times_lanes(24u) + 20u, batch);
                goto next_0;
            }
            case 5u:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, times_lanes(4u));
                vf32 acceleration_z = peek<vf32>(frame, times_lanes(8u));
                vf32 position_x = peek<vf32>(frame, times_lanes(12u));
                vf32 position_y = peek<vf32>(frame, times_lanes(16u));
                vf32 position_z = peek<vf32>(frame, times_lanes(20u));
                for (u32 other = 0u; other < 64u; other++)
                {
                    u32 temp_1 = other * 16u;
                    Array<f32, 4> temp_2 = load<f32, 4, 1>(shared, u64(0xFFFFFFFFFFFFFFFFu), temp_1);
                    vf32 offset_x = temp_2[0] - position_x;
                    vf32 offset_y = temp_2[1] - position_y;
                    vf32 offset_z = temp_2[2] - position_z;
                    vf32 nearness = 1.0f / sqrt(offset_z * offset_z + (offset_y * offset_y + offset_x * offset_x) + 0.01f);
                    vf32 temp_3 = load<f32, 1, 1>(shared + u64(12u), u64(0xFFFFFFFFFFFFFFFFu), temp_1)[0] * nearness * nearness * nearness;
                    acceleration_x += offset_x * temp_3;
                    acceleration_y += offset_y * temp_3;
                    acceleration_z += offset_z * temp_3;
                }
                poke(frame, 0u, acceleration_x);
                poke(frame, times_lanes(4u), acceleration_y);
                poke(frame, times_lanes(8u), acceleration_z);
                return 6u;
            }
            case 6u:
                temp = 4u;
                goto next_0;
            }
            return 0u;
        }
        next_0:;
    }
}

ARGOT_INLINE void drawMain_wave(u32 columns, u32 wave, u32 group_x, u32 group_y, u32 row, u32 group_z, u64 globals)
{
    u32 temp = times_lanes(wave);
    u32 pixel_x = group_x * 8u + temp;
    u32 pixel_y = group_y * 8u + row;
    u64 temp_1 = peek<u64>(globals, 24u);
    Array<u32, 6> temp_2 = texture_size(temp_1, 0u);
    u32 size_x = temp_2[0];
    u32 size_y = temp_2[1];
    Mask mask = keep_below<8>(columns - temp) & !(!counts_below(pixel_x, size_x) | Mask(pixel_y >= size_y));
    if (!any(mask))
    {
        return;
    }
    vu32 temp_3 = pixel_x + lane_index();
    f32 temp_4 = f32(size_y);
    vf32 place_x = 3.0f * (cast<vf32>(temp_3) + 0.5f - 0.5f * f32(size_x)) / temp_4;
    f32 place_y = 3.0f * (f32(pixel_y) + 0.5f - 0.5f * temp_4) / temp_4;
    vf32 glow_x = vf32(0.0f);
    vf32 glow_y = vf32(0.0f);
    vf32 glow_z = vf32(0.0f);
    for (u32 index = 0u; index < peek<u32>(peek<u64>(globals, 0u), 0u); index++)
    {
        u64 temp_5 = peek<u64>(globals, 8u);
        u64 temp_6 = peek<u64>(globals, 16u);
        Array<f32, 3> temp_7 = load<f32, 3, 32>(temp_5, temp_6, index);
        vf32 offset_x = temp_7[0] - place_x;
        f32 offset_y = temp_7[1] - place_y;
        Array<f32, 1> temp_8 = load<f32, 1, 32>(temp_5 + u64(28u), temp_6, index);
        f32 temp_9 = 1.0f - temp_8[0];
        f32 color_x = temp_8[0] + 0.3f * temp_9;
        f32 color_y = 0.6f * temp_8[0] + 0.5f * temp_9;
        f32 color_z = 0.25f * temp_8[0] + temp_9;
        vf32 temp_10 = 3e-5f / (offset_y * offset_y + offset_x * offset_x + 3e-5f);
        glow_x += color_x * temp_10;
        glow_y += color_y * temp_10;
        glow_z += color_z * temp_10;
    }
    store_texel(temp_1, temp_3, vu32(pixel_y), vu32(0u), vu32(0u), vu32(0u), 1.0f - exp(-glow_x), 1.0f - exp(-glow_y), 1.0f - exp(-glow_z), vf32(1.0f), mask);
}

ARGOT_INLINE void drawMain_thread(u32 columns, u32 wave, u32 group_x, u32 group_y, u32 row, u32 group_z, u64 globals)
{
    u32 pixel_x = group_x * 8u + wave;
    u32 pixel_y = group_y * 8u + row;
    u64 temp = peek<u64>(globals, 24u);
    Array<u32, 6> temp_1 = texture_size(temp, 0u);
    u32 size_x = temp_1[0];
    u32 size_y = temp_1[1];
    if (pixel_x >= size_x || pixel_y >= size_y)
    {
        return;
    }
    f32 temp_2 = f32(size_y);
    f32 place_x = 3.0f * (f32(pixel_x) + 0.5f - 0.5f * f32(size_x)) / temp_2;
    f32 place_y = 3.0f * (f32(pixel_y) + 0.5f - 0.5f * temp_2) / temp_2;
    f32 glow_x = 0.0f;
    f32 glow_y = 0.0f;
    f32 glow_z = 0.0f;
    for (u32 index = 0u; index < peek<u32>(peek<u64>(globals, 0u), 0u); index++)
    {
        u64 temp_3 = peek<u64>(globals, 8u);
        u64 temp_4 = peek<u64>(globals, 16u);
        Array<f32, 3> temp_5 = load<f32, 3, 32>(temp_3, temp_4, index);
        f32 offset_x = temp_5[0] - place_x;
        f32 offset_y = temp_5[1] - place_y;
        Array<f32, 1> temp_6 = load<f32, 1, 32>(temp_3 + u64(28u), temp_4, index);
        f32 temp_7 = 1.0f - temp_6[0];
        f32 color_x = temp_6[0] + 0.3f * temp_7;
        f32 color_y = 0.6f * temp_6[0] + 0.5f * temp_7;
        f32 color_z = 0.25f * temp_6[0] + temp_7;
        f32 temp_8 = 3e-5f / (offset_y * offset_y + offset_x * offset_x + 3e-5f);
        glow_x += color_x * temp_8;
        glow_y += color_y * temp_8;
        glow_z += color_z * temp_8;
    }
    store_texel(temp, pixel_x, pixel_y, 0u, 0u, 0u, 1.0f - exp(-glow_x), 1.0f - exp(-glow_y), 1.0f - exp(-glow_z), 1.0f);
}

// Runs groups of 64 x 1 x 1 threads until the grid has none left.
void attractMain_runner(Grid& grid, const void* entry_params, const void* global_params)
{
    Scratch<1024> group_memory;
    Scratch<waves_in(64) * frame_bytes(24, 28)> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    grid.drain([&](u32 group_x, u32 group_y, u32 group_z) ARGOT_ALWAYS {
        resume_waves<waves_in(64), frame_bytes(24, 28)>(frames.address(), [&](u64 frame, u32 wave, u32 point) ARGOT_ALWAYS {
            return attractMain_wave(wave, group_x, group_y, group_z, globals, shared, frame, point);
        });
    });
}

// The exported functions call this and not each other, since another library may export the same names.
void attractMain_runner(const ComputeVaryingInput& input, const void* entry_params, const void* global_params, u32 threads)
{
    const u32 start[] = {input.startGroupID.x, input.startGroupID.y, input.startGroupID.z};
    const u32 end[] = {input.endGroupID.x, input.endGroupID.y, input.endGroupID.z};
    Grid grid(start, end, threads);
    on_threads(grid.threads, [&] { attractMain_runner(grid, entry_params, global_params); });
}

// Runs groups of 8 x 8 x 1 threads until the grid has none left.
void drawMain_runner(Grid& grid, const void* entry_params, const void* global_params)
{
    Scratch<0> group_memory;
    Scratch<frame_bytes(0, 0)> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    const u64 frame = frames.address();
    grid.drain_runs(longest_run(8), [&](u32 group_x, u32 group_y, u32 group_z, u32 groups) ARGOT_ALWAYS {
        const u32 columns = groups * 8;
        for (u32 row = 0; row < 8; ++row) {
            for (u32 wave = 0; wave < waves_in(columns); ++wave) drawMain_wave(columns, wave, group_x, group_y, row, group_z, globals);
        }
    });
}

// The exported functions call this and not each other, since another library may export the same names.
void drawMain_runner(const ComputeVaryingInput& input, const void* entry_params, const void* global_params, u32 threads)
{
    const u32 start[] = {input.startGroupID.x, input.startGroupID.y, input.startGroupID.z};
    const u32 end[] = {input.endGroupID.x, input.endGroupID.y, input.endGroupID.z};
    Grid grid(start, end, threads);
    grid.keep_together(groups_to_fill(8));
    on_threads(grid.threads, [&] { drawMain_runner(grid, entry_params, global_params); });
}

void drawMain_runner(const ComputeThreadVaryingInput& input, const void* entry_params, const void* global_params)
{
    Scratch<0> own_frame;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), frame = own_frame.address();
    const u32 group_x = input.groupID.x, group_y = input.groupID.y, group_z = input.groupID.z;
    const u32 groups_x = group_x + 1, groups_y = group_y + 1, groups_z = group_z + 1;
    const u32 row = input.groupThreadID.y + 8 * input.groupThreadID.z, columns = 8;
    const u32 wave = input.groupThreadID.x;
    drawMain_thread(columns, wave, group_x, group_y, row, group_z, globals);
}

#undef ARGOT_LANES
#define ARGOT_LANES ARGOT_FITTING(32)
namespace section_1 {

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

template <class T, int N> using Array = ArgotArray<T, N>;

template <bool First, class A, class B> struct Choice { using Type = A; };
template <class A, class B> struct Choice<false, A, B> { using Type = B; };
template <bool First, class A, class B> using Choose = typename Choice<First, A, B>::Type;

template <class T> constexpr bool is_float = T(0.5) != T(0);

// Packs of indices stand in for loops, which compilers unroll too late to keep their values in registers.
template <int... I> struct Each {};
template <int N, int... I> struct Counter : Counter<N - 1, N - 1, I...> {};
template <int... I> struct Counter<0, I...> { using Type = Each<I...>; };
template <int N> using UpTo = typename Counter<N>::Type;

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

ARGOT_INLINE u64 address_of(const void* pointer) { return reinterpret_cast<u64>(pointer); }

#if ARGOT_VECTORS
template <class T, int N> struct VectorOf { typedef T Type __attribute__((vector_size(N * sizeof(T)))); };
template <class T, int N> using Vector = typename VectorOf<T, N>::Type;
#define ARGOT_SHUFFLE(a, b, ...)                                              \
    ARGOT_GCC_OR_CLANG(__builtin_shuffle(a, b, decltype(a < b){__VA_ARGS__}), \
                       __builtin_shufflevector(a, b, __VA_ARGS__))
#endif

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

// `value(part)` in each part.
template <class T, class F, int... P> ARGOT_INLINE Lanes<T> from_parts(const F& value, Each<P...>) {
    Lanes<T> result;
    return ((result.parts[P] = typename Lanes<T>::Piece(value(P))), ...), result;
}
template <class T, class F> ARGOT_INLINE Lanes<T> from_parts(const F& value) {
    return from_parts<T>(value, UpTo<part_count<T>>());
}

// An argument for a call that is seldom made. g++ would keep the value itself in memory on every path.
template <class T> ARGOT_INLINE T fresh(const T& value) { return value; }
template <class T> ARGOT_INLINE Lanes<T> fresh(const Lanes<T>& value) {
    return from_parts<T>([&](int part) ARGOT_ALWAYS { return value.parts[part]; });
}

// `value(lane)` in each lane.
template <class T, class F, int... L> ARGOT_INLINE Part<T> part_from_lanes(const F& value, int part, Each<L...>) {
    return Part<T>{T(value(part * part_lanes<T> + L))...};
}
template <class T, class F> ARGOT_INLINE Lanes<T> from_lanes(const F& value) {
    return from_parts<T>([&](int part) ARGOT_ALWAYS { return part_from_lanes<T>(value, part, UpTo<part_lanes<T>>()); });
}

template <int... L> ARGOT_INLINE vu32 lane_index(Each<L...>) {
    return from_parts<u32>([](u32 part) ARGOT_ALWAYS { return Part<u32>{L...} + part * part_lanes<u32>; });
}
ARGOT_INLINE vu32 lane_index() { return lane_index(UpTo<part_lanes<u32>>()); }

ARGOT_INLINE u32 times_lanes(u32 count) { return count * lane_count; }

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

template <class T> ARGOT_INLINE T in_lane(const T& value, u32) { return value; }
template <class T> ARGOT_INLINE T in_lane(const Lanes<T>& value, u32 lane) { return value[lane]; }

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

// Narrow integers are carried in 32 bits.
template <class S> using Carried = Choose<sizeof(S) < 4, u32, S>;

template <class S, int... I> ARGOT_INLINE Array<Carried<S>, sizeof...(I)> load_each(u64 address, Each<I...>) {
    return {{Carried<S>(peek<S>(address + I * sizeof(S)))...}};
}
template <class S, int N, u64 Stride> ARGOT_INLINE Array<Carried<S>, N> load(u64 base, u64 count, u32 index) {
    if (ARGOT_LIKELY(index < count)) return load_each<S>(base + index * Stride, UpTo<N>());
    return {};
}

template <class S, u64 Stride, class... T> ARGOT_INLINE void store(u64 base, u64 count, u32 index, T... values) {
    u64 address = base + index * Stride;
    if (ARGOT_LIKELY(index < count)) ((poke(address, S(values)), address += sizeof(S)), ...);
}

#if ARGOT_PART_BYTES
// Within each 16 bytes, where P to S count through four lanes of `x` and then four of `y`.
template <int P, int Q, int R, int S, int... L> ARGOT_INLINE Part<f32> pick(Part<f32> x, Part<f32> y, Each<L...>) {
    constexpr int from[] = {P, Q, R, S};
    return ARGOT_SHUFFLE(x, y, (L / 4 * 4 + from[L % 4] % 4 + from[L % 4] / 4 * part_lanes<f32>)...);
}
ARGOT_INLINE Array<Part<f32>, 4> transpose(Part<f32> a, Part<f32> b, Part<f32> c, Part<f32> d) {
    constexpr UpTo<part_lanes<f32>> lanes;
    const Part<f32> ab_low = pick<0, 4, 1, 5>(a, b, lanes), ab_high = pick<2, 6, 3, 7>(a, b, lanes);
    const Part<f32> cd_low = pick<0, 4, 1, 5>(c, d, lanes), cd_high = pick<2, 6, 3, 7>(c, d, lanes);
    return {{pick<0, 1, 4, 5>(ab_low, cd_low, lanes), pick<2, 3, 6, 7>(ab_low, cd_low, lanes),
             pick<0, 1, 4, 5>(ab_high, cd_high, lanes), pick<2, 3, 6, 7>(ab_high, cd_high, lanes)}};
}
#endif

#if ARGOT_PART_BYTES
template <int N> ARGOT_INLINE Vector<f32, 4> read_row(u64 address) {
    if constexpr (N == 4) return peek<Vector<f32, 4>>(address);
    auto row = Vector<f32, 4>(Vector<u64, 2>{peek<u64>(address), 0});
    if constexpr (N == 3) row[2] = peek<f32>(address + 8);
    return row;
}

// The rows of `lane` and of every fourth one after it.
template <int N, class F> ARGOT_INLINE Part<f32> read_part(const F& address, int lane) {
    const Vector<f32, 4> low = read_row<N>(address(lane));
#if ARGOT_PART_BYTES == 64
#define ARGOT_INSERT(into, at)                                                                                  \
    ARGOT_GCC_OR_CLANG(__builtin_ia32_insertf32x4_mask(into, read_row<N>(address(lane + 4 * at)), at, into, -1), \
                       __builtin_ia32_insertf32x4(into, read_row<N>(address(lane + 4 * at)), at))
    Part<f32> rows =
        ARGOT_GCC_OR_CLANG(__builtin_ia32_ps512_ps(low),
                           __builtin_shufflevector(low, low, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3));
    return rows = ARGOT_INSERT(rows, 1), rows = ARGOT_INSERT(rows, 2), ARGOT_INSERT(rows, 3);
#elif ARGOT_PART_BYTES == 32
    const Vector<f32, 4> high = read_row<N>(address(lane + 4));
    return ARGOT_GCC_OR_CLANG(__builtin_ia32_vinsertf128_ps256(__builtin_ia32_ps256_ps(low), high, 1),
                              __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7));
#else
    return low;
#endif
}
#endif

// N values from `address(lane)` for each lane. Vectors are read whole and transposed.
template <class S, int N, class F> ARGOT_INLINE Array<Lanes<Carried<S>>, N> read_rows(const F& address) {
    using T = Carried<S>;
    Array<Lanes<T>, N> columns;
    for (int part = 0; part < part_count<T>; ++part) {
#if ARGOT_PART_BYTES
        if constexpr (N > 1 && sizeof(S) == 4) {
            const int first = part * part_lanes<T>;
            const Array<Part<f32>, 4> found =
                transpose(read_part<N>(address, first), read_part<N>(address, first + 1),
                          read_part<N>(address, first + 2), read_part<N>(address, first + 3));
            for (int index = 0; index < N; ++index) columns[index].parts[part] = Part<T>(found[index]);
        } else
#endif
        {
            for (int index = 0; index < N; ++index) {
                const auto value = [&](int lane) ARGOT_ALWAYS { return peek<S>(address(lane) + index * sizeof(S)); };
                columns[index].parts[part] = part_from_lanes<T>(value, part, UpTo<part_lanes<T>>());
            }
        }
    }
    return columns;
}

// The values of each lane to `address(lane)`, lowest lane first.
#if ARGOT_PART_BYTES
template <int N, class F, int... L>
ARGOT_INLINE void write_part(const F& address, int first, Array<Part<f32>, 4> rows, Each<L...>) {
#if defined(__SSE2__)
    // g++ would take the transposition apart, and build each row from single floats.
    __asm__("" : "+v"(rows[0]), "+v"(rows[1]), "+v"(rows[2]), "+v"(rows[3]));
#endif
    const auto write = [&](u64 at, const Part<f32>& four, int start) ARGOT_ALWAYS {
        const Vector<f32, 4> row = {four[start], four[start + 1], four[start + 2], four[start + 3]};
        if constexpr (N == 4) poke(at, row);
        else poke(at, Vector<f64, 2>(row)[0]);
        if constexpr (N == 3) poke(at + 8, row[2]);
    };
    (write(address(first + L), rows[L % 4], L / 4 * 4), ...);
}
#endif
template <class S, class F, class... V> ARGOT_INLINE void write_rows(const F& address, const V&... values) {
#if ARGOT_PART_BYTES
    if constexpr (sizeof...(V) > 1 && sizeof(S) == 4) {
        for (int part = 0; part < part_count<f32>; ++part) {
            const Part<f32> columns[4] = {Part<f32>(values.parts[part])...};
            write_part<sizeof...(V)>(address, part * part_lanes<f32>,
                                     transpose(columns[0], columns[1], columns[2], columns[3]),
                                     UpTo<part_lanes<f32>>());
        }
    } else
#endif
    {
        for (int lane = 0; lane < lane_count; ++lane) {
            u64 at = address(lane);
            ((poke(at, S(values[lane])), at += sizeof(S)), ...);
        }
    }
}

#if ARGOT_PART_BYTES == 64
template <int Scale> ARGOT_INLINE Part<i32> gather_words(u64 base, Part<i32> index, u16 mask) {
    return __builtin_ia32_gathersiv16si(Part<i32>{}, reinterpret_cast<const i32*>(base), index, mask, Scale);
}
// Eight bytes for each lane in one half of `index`.
template <int Scale> ARGOT_INLINE Part<i32> gather_pairs(u64 base, Part<i32> index, u16 mask, int half) {
    const int at = 8 * half;
    const Vector<i32, 8> own = {index[at],     index[at + 1], index[at + 2], index[at + 3],
                                index[at + 4], index[at + 5], index[at + 6], index[at + 7]};
    return Part<i32>(
        __builtin_ia32_gathersiv8df(Part<f64>{}, reinterpret_cast<const f64*>(base), own, mask >> at, Scale));
}
ARGOT_INLINE Part<i32> read_masked(u64 start, u16 mask) {
    return __builtin_ia32_loaddqusi512_mask(reinterpret_cast<const i32*>(start), Part<i32>{}, mask);
}
ARGOT_INLINE void write_masked(u64 start, u16 mask, Part<i32> words) {
    __builtin_ia32_storedqusi512_mask(reinterpret_cast<i32*>(start), words, mask);
}
#elif ARGOT_PART_BYTES == 32
template <int Scale> ARGOT_INLINE Part<i32> gather_words(u64 base, Part<i32> index, Part<i32> mask) {
    return ARGOT_GCC_OR_CLANG(__builtin_ia32_gathersiv8si, __builtin_ia32_gatherd_d256)(
        Part<i32>{}, reinterpret_cast<const i32*>(base), index, mask, Scale);
}
ARGOT_INLINE Part<i32> read_masked(u64 start, Part<i32> mask) {
    return __builtin_ia32_maskloadd256(reinterpret_cast<const Part<i32>*>(start), mask);
}
ARGOT_INLINE void write_masked(u64 start, Part<i32> mask, Part<i32> words) {
    __builtin_ia32_maskstored256(reinterpret_cast<Part<i32>*>(start), mask, words);
}
#endif

#if ARGOT_PART_BYTES == 64
// Lane L takes word `Map::from(L)` of up to four registers in a row.
template <class Map, int N, int... L> ARGOT_INLINE Part<f32> permute(const Part<f32> (&words)[N], Each<L...>) {
    if constexpr (N < 4) {
        const Part<f32> low = ARGOT_SHUFFLE(words[0], words[1], (Map::from(L) % 32)...);
        if constexpr (N == 2) return low;
        else return ARGOT_SHUFFLE(low, words[2], (Map::from(L) < 32 ? L : Map::from(L) - 16)...);
    } else {
        // The first stage serves two registers of the result.
        const Part<f32> low = ARGOT_SHUFFLE(words[0], words[1], Map::first(L)...),
                        high = ARGOT_SHUFFLE(words[2], words[3], Map::first(L)...);
        return ARGOT_SHUFFLE(low, high, Map::second(L)...);
    }
}
template <int N, int Column> struct ToColumn {
    static constexpr int from(int lane) { return lane * N + Column; }
    static constexpr int first(int lane) { return lane % 8 * 4 + (Column & 2) + lane / 8; }
    static constexpr int second(int lane) { return lane % 8 + Column % 2 * 8 + lane / 8 * 16; }
};
template <int N, int Register> struct ToRows {
    static constexpr int from(int lane) { return (16 * Register + lane) % N * 16 + (16 * Register + lane) / N; }
    static constexpr int first(int lane) { return lane % 2 * 16 + Register / 2 * 8 + lane / 2; }
    static constexpr int second(int lane) { return (lane & 2) * 8 + (lane / 4 + Register % 2 * 4) * 2 + lane % 2; }
};
#endif

#if ARGOT_PART_BYTES == 64
// Which words of a register belong to rows of N words, one every `Spacing`.
template <int N, int Spacing> constexpr u16 row_bits(int number) {
    u16 bits = 0;
    for (int word = 0; word < 16; ++word) bits |= ((16 * number + word) % Spacing < N) << word;
    return bits;
}

template <class Map, int N, int... R> ARGOT_INLINE Part<f32> read_column(u64 start, Each<R...>) {
    constexpr u16 bits[] = {row_bits<N, sizeof...(R)>(R)...};
    const Part<f32> words[] = {bits[R] == 0xFFFF ? peek<Part<f32>>(start, 64 * R)
                                                 : Part<f32>(read_masked(start + 64 * R, bits[R]))...};
    return permute<Map>(words, UpTo<16>());
}

template <int N, int... R>
ARGOT_INLINE void write_columns(u64 start, const Part<f32> (&columns)[sizeof...(R)], Each<R...>) {
    constexpr u16 bits[] = {row_bits<N, sizeof...(R)>(R)...};
    const auto write = [&](u32 number, Part<f32> words) ARGOT_ALWAYS {
        if constexpr (N == sizeof...(R)) poke(start, 64 * number, words);
        else write_masked(start + 64 * number, bits[number], Part<i32>(words));
        // Stores that straddle lines of the cache are quickest in order, which g++ would not keep.
        __asm__ volatile("" ::: "memory");
    };
    (write(R, permute<ToRows<sizeof...(R), R>>(columns, UpTo<16>())), ...);
}
#endif

// The rows of all lanes, one every `Spacing` bytes.
template <class S, u64 Spacing, int... I>
ARGOT_INLINE Array<Lanes<Carried<S>>, sizeof...(I)> read_run(u64 start, Each<I...>) {
    constexpr int n = sizeof...(I);
    if constexpr (Spacing == sizeof(S) && n == 1 && sizeof(S) >= 4) return {{peek<Lanes<S>>(start)}};
#if ARGOT_PART_BYTES == 64
    else if constexpr (sizeof(S) == 4 && Spacing % 4 == 0 && Spacing >= 4 * n && Spacing <= 16) {
        const auto column = [&](auto map) ARGOT_ALWAYS {
            return from_parts<S>([&](int part) ARGOT_ALWAYS {
                return read_column<decltype(map), n>(start + 16 * Spacing * part, UpTo<Spacing / 4>());
            });
        };
        return {{column(ToColumn<Spacing / 4, I>())...}};
    }
#endif
#if ARGOT_PART_BYTES
    else if constexpr (Spacing == sizeof(S) && n == 1) {
        using Narrow = Vector<S, part_lanes<u32>>;
        return {{from_parts<u32>([&](int part) ARGOT_ALWAYS {
            return __builtin_convertvector(peek<Narrow>(start + part * sizeof(Narrow)), Part<u32>);
        })}};
    }
#endif
    else return read_rows<S, n>([&](int lane) ARGOT_ALWAYS { return start + lane * Spacing; });
}

template <class S, u64 Spacing, int... P, class... V>
ARGOT_INLINE void write_run(u64 start, Each<P...>, const V&... values) {
    constexpr int n = sizeof...(V);
    if constexpr (Spacing == sizeof(S) && n == 1 && sizeof(S) >= 4) poke(start, values...);
#if ARGOT_PART_BYTES == 64
    else if constexpr (sizeof(S) == 4 && Spacing % 4 == 0 && Spacing >= 4 * n && Spacing <= 16) {
        const auto write = [&](int part) ARGOT_ALWAYS {
            const Part<f32> columns[Spacing / 4] = {Part<f32>(values.parts[part])...};
            write_columns<n>(start + 16 * Spacing * part, columns, UpTo<Spacing / 4>());
        };
        (write(P), ...);
    }
#endif
#if ARGOT_PART_BYTES
    else if constexpr (Spacing == sizeof(S) && n == 1) {
        using Narrow = Vector<S, part_lanes<u32>>;
        const vu32 words(values...);
        (poke(start + P * sizeof(Narrow), __builtin_convertvector(words.parts[P], Narrow)), ...);
    }
#endif
    else write_rows<S>([&](int lane) ARGOT_ALWAYS { return start + lane * Spacing; }, fresh(values)...);
}

// The count of an access whose index is proven to be in range.
constexpr u64 unchecked = ~u64(0);

template <class Count> ARGOT_INLINE Mask in_range(const vu32& index, Count count) {
#if defined(__GNUC__)
    if (__builtin_constant_p(count) && count == unchecked) return Mask(true);
#endif
    return index < u32(min(u64(count), u64(~0u)));
}

// Whether every lane is active, and `first + lane * Step` in range.
template <u64 Step> ARGOT_INLINE bool is_run(u64 count, u32 first, const Mask& mask) {
    return all(mask) && first + (lane_count - 1) * Step < count;
}

ARGOT_INLINE vu64 addresses_of(const vu64& base, const vu32& index, u64 stride) {
    return base + cast<vu64>(index) * stride;
}

template <class S, int N> ARGOT_OUTLINE Array<Lanes<Carried<S>>, N> gather_at(vu64 addresses, Mask active) {
    static constexpr S zeros[N] = {};
    u64 each[lane_count];
    poke(address_of(each), select(active, addresses, vu64(address_of(zeros))));
#if ARGOT_PART_BYTES
    // Loading an address is quicker than extracting it from a register.
    __asm__("" : "+m"(each));
#endif
    return read_rows<S, N>([&](int lane) ARGOT_ALWAYS { return each[lane]; });
}

template <class S, int N, u64 Stride>
ARGOT_OUTLINE Array<Lanes<Carried<S>>, N> gather_each(u64 base, vu32 index, Mask active) {
    if constexpr (ARGOT_PART_BYTES >= 32) return gather_at<S, N>(addresses_of(base, index, Stride), active);
    static constexpr S zeros[N] = {};
    const LaneBits bits = ballot(active);
    return read_rows<S, N>(
        [&](int lane) { return bits >> lane & 1 ? base + index[lane] * Stride : address_of(zeros); });
}

// Where lane 0 would be. The first lanes may lie before the start, where their indices have wrapped.
template <u64 Stride> ARGOT_INLINE u64 run_start(u64 base, u32 first) {
    return base + (u64(first + 1024) - 1024) * Stride;
}
ARGOT_INLINE bool has_run_start(u64 count) { return count == unchecked || count < 0u - 1024; }

// At `first + lane * Step`.
template <class S, int N, u64 Stride, u32 Step>
ARGOT_INLINE Array<Lanes<Carried<S>>, N> load_linear(u64 base, u64 count, u32 first, const Mask& mask) {
    if (ARGOT_LIKELY(is_run<Step>(count, first, mask)))
        return read_run<S, Stride * Step>(base + first * Stride, UpTo<N>());
    const vu32 index = lane_index() * Step + first;
    const Mask active = mask & in_range(index, count);
#if ARGOT_PART_BYTES >= 32
    if constexpr (N == 1 && sizeof(S) == 4 && Stride * Step == 4) {
        if (ARGOT_LIKELY(has_run_start(count))) {
            return {{from_parts<S>([&](int part) ARGOT_ALWAYS {
                return read_masked(run_start<Stride>(base, first) + part * ARGOT_PART_BYTES, active.parts[part]);
            })}};
        }
    }
#endif
    return gather_each<S, N, Stride>(base, fresh(index), fresh(active));
}

template <class S, u64 Stride, class Base, class... V>
ARGOT_OUTLINE void scatter_each(Base base, vu32 index, Mask active, V... values) {
    const auto address = [&](u32 lane) ARGOT_ALWAYS { return in_lane(base, lane) + index[lane] * Stride; };
    if (ARGOT_PART_BYTES >= 32 && all(active)) return write_rows<S>(address, values...);
    for (LaneBits left = ballot(active); left; left &= left - 1) {
        const u32 lane = lowest_bit(left);
        u64 at = address(lane);
        ((poke(at, S(values[lane])), at += sizeof(S)), ...);
    }
}

#if ARGOT_PART_BYTES >= 32
template <class T, int... P>
ARGOT_INLINE void store_masked(u64 start, const Mask& mask, const Lanes<T, Each<P...>>& x) {
    (write_masked(start + P * ARGOT_PART_BYTES, mask.parts[P], Part<i32>(x.parts[P])), ...);
}
#endif

template <class S, u64 Stride, u32 Step, class... V>
ARGOT_INLINE void store_linear(u64 base, u64 count, u32 first, const Mask& mask, const V&... values) {
    if (ARGOT_LIKELY(is_run<Step>(count, first, mask)))
        return write_run<S, Stride * Step>(base + first * Stride, UpTo<part_count<u32>>(), values...);
    const vu32 index = lane_index() * Step + first;
    const Mask active = mask & in_range(index, count);
#if ARGOT_PART_BYTES >= 32
    if constexpr (sizeof...(V) == 1 && sizeof(S) == 4 && Stride * Step == 4) {
        if (ARGOT_LIKELY(has_run_start(count))) return store_masked(run_start<Stride>(base, first), active, values...);
    }
#endif
    scatter_each<S, Stride>(base, fresh(index), fresh(active), fresh(values)...);
}

#if defined(__GNUC__)
template <class T> ARGOT_INLINE T fetch_add(T* place, T value) {
    return __atomic_fetch_add(place, value, __ATOMIC_ACQ_REL);
}
template <class T> ARGOT_INLINE T load_atomically(T* place) { return __atomic_load_n(place, __ATOMIC_ACQUIRE); }
template <class T> ARGOT_INLINE bool compare_exchange(T* place, T& old, T value) {
    return __atomic_compare_exchange_n(place, &old, value, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}
#else
template <class T> std::atomic<T>& as_atomic(T* place) { return *reinterpret_cast<std::atomic<T>*>(place); }
template <class T> T fetch_add(T* place, T value) { return as_atomic(place).fetch_add(value); }
template <class T> T load_atomically(T* place) { return as_atomic(place).load(); }
template <class T> bool compare_exchange(T* place, T& old, T value) {
    return as_atomic(place).compare_exchange_strong(old, value);
}
#endif

// Zeroed memory for the length of one call: on the stack if it is small.
template <u64 Size, bool IsSmall = (Size <= 32 * 1024)> struct Scratch {
    alignas(64) u8 bytes[Size + 1] = {};
    ARGOT_INLINE u64 address() { return address_of(bytes); }
};
template <u64 Size> struct Scratch<Size, false> {
    u8* const bytes = new u8[Size + 63]();
    Scratch() = default;
    Scratch(const Scratch&) = delete;
    ~Scratch() { delete[] bytes; }
    u64 address() { return (address_of(bytes) + 63) & ~u64(63); }
};

inline u32 thread_count(u32 asked, u64 jobs) {
#if ARGOT_POSIX
    const long cores = asked ? asked : sysconf(_SC_NPROCESSORS_ONLN);
#else
    const long cores = asked ? asked : std::thread::hardware_concurrency();
#endif
    return u32(max(min(min(u64(max(cores, 1L)), jobs), u64(1024)), u64(1)));
}

// Calls `work` on `count` threads, this one among them, or on fewer if the system has no more to give.
template <class F> void on_threads(u32 count, const F& work) {
    if (count == 1) return work();
#if ARGOT_POSIX
    pthread_t threads[1024];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 8 << 20);
    const auto start = [](void* work) -> void* { return (*static_cast<const F*>(work))(), nullptr; };
    u32 started = 0;
    while (started + 1 < count && pthread_create(&threads[started], &attributes, start, const_cast<F*>(&work)) == 0)
        ++started;
    pthread_attr_destroy(&attributes);
    work();
    while (started) pthread_join(threads[--started], nullptr);
#else
    std::thread other([&] { on_threads(count - 1, work); });
    work();
    other.join();
#endif
}

// Whole lines of the cache, so that no register straddles two.
constexpr u64 frame_bytes(u64 each_lane, u64 uniform) { return (each_lane * lane_count + uniform + 63) / 64 * 64; }

constexpr u32 waves_in(u32 threads) { return (threads + lane_count - 1) / lane_count; }
// How many groups of this width fill whole waves.
constexpr u32 groups_to_fill(u32 width) { return lane_count / (width % lane_count ? width & (0 - width) : lane_count); }
// How many are run row by row: enough for memory to stream, and few enough that the rows above are still in the cache.
constexpr u32 longest_run(u32 width) { return (1024 / (width * groups_to_fill(width)) + 1) * groups_to_fill(width); }

// A box of groups or rays, which threads take in batches.
struct Grid {
    u32 start[3], size[3];
    u64 total, batch, taken = 0;
    u32 threads;

    Grid(const u32* first, const u32* end, u32 asked_threads) : start{first[0], first[1], first[2]} {
        for (int axis = 0; axis < 3; ++axis) size[axis] = end[axis] > first[axis] ? end[axis] - first[axis] : 0;
        total = u64(size[0]) * size[1] * size[2];
        threads = asked_threads == 1 ? 1 : thread_count(asked_threads, total);
        batch = threads == 1 ? total : total / (threads * 64) + 1;
    }

    // Makes batches whole multiples of `count`, unless some threads would then get none.
    void keep_together(u32 count) {
        if (total >= u64(count) * threads) batch = (batch + count - 1) / count * count;
    }

    // Calls `visit(x, y, z, length)` for runs along x of at most `longest`, until nothing is left.
    template <class F> ARGOT_INLINE void drain_runs(u32 longest, const F& visit) {
        for (u64 first = 0; (first = threads == 1 ? (taken += batch) - batch : fetch_add(&taken, batch)) < total;) {
            const u64 row = first / size[0];
            u32 x = u32(first % size[0]), y = u32(row % size[1]), z = u32(row / size[1]);
            for (u64 left = min(batch, total - first); left;) {
                const u32 length = u32(min(left, u64(min(size[0] - x, longest))));
                visit(start[0] + x, start[1] + y, start[2] + z, length);
                left -= length;
                if ((x += length) < size[0]) continue;
                x = 0;
                if (++y == size[1]) y = 0, ++z;
            }
        }
    }

    // Calls `visit(x, y, z)` until nothing is left.
    template <class F> ARGOT_INLINE void drain(const F& visit) {
        drain_runs(~0u, [&](u32 x, u32 y, u32 z, u32 length) ARGOT_ALWAYS {
            for (const u32 end = x + length; x != end; ++x) visit(x, y, z);
        });
    }
};

ARGOT_INLINE void driftMain_wave(u32 columns, u32 wave, u32 group_x, u32 group_y, u32 group_z, u64 globals)
{
    u32 index = group_x * 64u + times_lanes(wave);
    u64 temp = peek<u64>(globals, 8u);
    u64 temp_1 = peek<u64>(globals, 16u);
    Array<vf32, 3> temp_2 = load_linear<f32, 3, 32, 1>(temp + u64(16u), temp_1, index, Mask(true));
    f32 temp_3 = peek<f32>(peek<u64>(globals, 0u), 4u);
    Array<vf32, 3> temp_4 = load_linear<f32, 3, 32, 1>(temp, temp_1, index, Mask(true));
    store_linear<f32, 32, 1>(temp, temp_1, index, Mask(true), temp_4[0] + temp_2[0] * temp_3, temp_4[1] + temp_2[1] * temp_3, temp_4[2] + temp_2[2] * temp_3);
}

ARGOT_INLINE void driftMain_thread(u32 columns, u32 wave, u32 group_x, u32 group_y, u32 group_z, u64 globals)
{
    u32 index = group_x * 64u + wave;
    u64 temp = peek<u64>(globals, 8u);
    u64 temp_1 = peek<u64>(globals, 16u);
    Array<f32, 3> temp_2 = load<f32, 3, 32>(temp + u64(16u), temp_1, index);
    f32 temp_3 = peek<f32>(peek<u64>(globals, 0u), 4u);
    Array<f32, 3> temp_4 = load<f32, 3, 32>(temp, temp_1, index);
    store<f32, 32>(temp, temp_1, index, temp_4[0] + temp_2[0] * temp_3, temp_4[1] + temp_2[1] * temp_3, temp_4[2] + temp_2[2] * temp_3);
}

// Runs groups of 64 x 1 x 1 threads until the grid has none left.
void driftMain_runner(Grid& grid, const void* entry_params, const void* global_params)
{
    Scratch<0> group_memory;
    Scratch<frame_bytes(0, 0)> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    const u64 frame = frames.address();
    grid.drain_runs(longest_run(64), [&](u32 group_x, u32 group_y, u32 group_z, u32 groups) ARGOT_ALWAYS {
        const u32 columns = groups * 64;
        for (u32 row = 0; row < 1; ++row) {
            for (u32 wave = 0; wave < waves_in(columns); ++wave) driftMain_wave(columns, wave, group_x, group_y, group_z, globals);
        }
    });
}

// The exported functions call this and not each other, since another library may export the same names.
void driftMain_runner(const ComputeVaryingInput& input, const void* entry_params, const void* global_params, u32 threads)
{
    const u32 start[] = {input.startGroupID.x, input.startGroupID.y, input.startGroupID.z};
    const u32 end[] = {input.endGroupID.x, input.endGroupID.y, input.endGroupID.z};
    Grid grid(start, end, threads);
    grid.keep_together(groups_to_fill(64));
    on_threads(grid.threads, [&] { driftMain_runner(grid, entry_params, global_params); });
}

void driftMain_runner(const ComputeThreadVaryingInput& input, const void* entry_params, const void* global_params)
{
    Scratch<0> own_frame;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), frame = own_frame.address();
    const u32 group_x = input.groupID.x, group_y = input.groupID.y, group_z = input.groupID.z;
    const u32 groups_x = group_x + 1, groups_y = group_y + 1, groups_z = group_z + 1;
    const u32 row = input.groupThreadID.y + 1 * input.groupThreadID.z, columns = 64;
    const u32 wave = input.groupThreadID.x;
    driftMain_thread(columns, wave, group_x, group_y, group_z, globals);
}

}  // namespace section_1
}  // namespace
}  // namespace argot

ARGOT_EXPORT void attractMain_Parallel(ComputeVaryingInput* input, void* entryPointParams, void* globalParams, uint32_t threads)
{
    argot::attractMain_runner(*input, entryPointParams, globalParams, threads);
}

ARGOT_EXPORT void attractMain(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::attractMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void attractMain_GroupRange(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::attractMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void attractMain_Group(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    const auto& group = input->startGroupID;
    ComputeVaryingInput range = {group, {group.x + 1, group.y + 1, group.z + 1}};
    argot::attractMain_runner(range, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void drawMain_Parallel(ComputeVaryingInput* input, void* entryPointParams, void* globalParams, uint32_t threads)
{
    argot::drawMain_runner(*input, entryPointParams, globalParams, threads);
}

ARGOT_EXPORT void drawMain(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::drawMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void drawMain_GroupRange(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::drawMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void drawMain_Group(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    const auto& group = input->startGroupID;
    ComputeVaryingInput range = {group, {group.x + 1, group.y + 1, group.z + 1}};
    argot::drawMain_runner(range, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void drawMain_Thread(ComputeThreadVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::drawMain_runner(*input, entryPointParams, globalParams);
}

ARGOT_EXPORT void driftMain_Parallel(ComputeVaryingInput* input, void* entryPointParams, void* globalParams, uint32_t threads)
{
    argot::section_1::driftMain_runner(*input, entryPointParams, globalParams, threads);
}

ARGOT_EXPORT void driftMain(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::section_1::driftMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void driftMain_GroupRange(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::section_1::driftMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void driftMain_Group(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    const auto& group = input->startGroupID;
    ComputeVaryingInput range = {group, {group.x + 1, group.y + 1, group.z + 1}};
    argot::section_1::driftMain_runner(range, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void driftMain_Thread(ComputeThreadVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::section_1::driftMain_runner(*input, entryPointParams, globalParams);
}
