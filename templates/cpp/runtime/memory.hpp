// Checked access to memory. Each function reaches N adjacent values of type S at `base + index * Stride`, where
// `index < count`. Any other index reads zero and writes nothing, and so does a lane outside the mask.

//: Carried
// Narrow integers are carried in 32 bits.
template <class S> using Carried = Choose<sizeof(S) < 4, u32, S>;

//: load
template <class S, int... I> ARGOT_INLINE Array<Carried<S>, sizeof...(I)> load_each(u64 address, Each<I...>) {
    return {{Carried<S>(peek<S>(address + I * sizeof(S)))...}};
}
template <class S, int N, u64 Stride> ARGOT_INLINE Array<Carried<S>, N> load(u64 base, u64 count, u32 index) {
    if (ARGOT_LIKELY(index < count)) return load_each<S>(base + index * Stride, UpTo<N>());
    return {};
}

//: store
template <class S, u64 Stride, class... T> ARGOT_INLINE void store(u64 base, u64 count, u32 index, T... values) {
    u64 address = base + index * Stride;
    if (ARGOT_LIKELY(index < count)) ((poke(address, S(values)), address += sizeof(S)), ...);
}

//: transpose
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

//: read_rows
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

//: write_rows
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

//: gather_words read_masked write_masked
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

//: permute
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

//: read_run write_run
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

//: unchecked in_range
// The count of an access whose index is proven to be in range.
constexpr u64 unchecked = ~u64(0);

template <class Count> ARGOT_INLINE Mask in_range(const vu32& index, Count count) {
#if defined(__GNUC__)
    if (__builtin_constant_p(count) && count == unchecked) return Mask(true);
#endif
    return index < u32(min(u64(count), u64(~0u)));
}

//: is_run
// Whether every lane is active, and `first + lane * Step` in range.
template <u64 Step> ARGOT_INLINE bool is_run(u64 count, u32 first, const Mask& mask) {
    return ARGOT_LIKELY(all(mask)) && ARGOT_LIKELY(first + (lane_count - 1) * Step < count);
}

//: addresses_of
ARGOT_INLINE vu64 addresses_of(const vu64& base, const vu32& index, u64 stride) {
    return base + cast<vu64>(index) * stride;
}

//: gather_at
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

//: gather_each
template <class S, int N, u64 Stride>
ARGOT_OUTLINE Array<Lanes<Carried<S>>, N> gather_each(u64 base, vu32 index, Mask active) {
    if constexpr (ARGOT_PART_BYTES >= 32) return gather_at<S, N>(addresses_of(base, index, Stride), active);
    static constexpr S zeros[N] = {};
    const LaneBits bits = ballot(active);
    return read_rows<S, N>(
        [&](int lane) { return bits >> lane & 1 ? base + index[lane] * Stride : address_of(zeros); });
}

//: has_word_gather
// Whether the machine's instruction, which takes signed offsets, reaches each of `count` words.
template <u64 Stride> constexpr int gather_scale = Stride % 4 ? 1 : 4;
template <u64 Stride> ARGOT_INLINE bool has_word_gather(u64 count) {
    // Only the shader's own variables, which are small enough, go unchecked.
    return count == unchecked || count <= (1u << 31) / max(Stride / gather_scale<Stride>, u64(1));
}

//: gather_apart
template <class S, int N, u64 Stride>
ARGOT_INLINE Array<Lanes<Carried<S>>, N> gather_apart(u64 base, u64 count, const vu32& index, const Mask& mask) {
    const Mask active = mask & in_range(index, count);
#if ARGOT_PART_BYTES >= 32
    if constexpr (N == 1 && sizeof(S) == 4) {
        if (ARGOT_LIKELY(has_word_gather<Stride>(count))) {
            const vi32 offset = cast<vi32>(index * u32(Stride / gather_scale<Stride>));
            return {{from_parts<S>([&](int part) ARGOT_ALWAYS {
                return gather_words<gather_scale<Stride>>(base, offset.parts[part], active.parts[part]);
            })}};
        }
    }
#endif
#if ARGOT_PART_BYTES == 64
    if constexpr (N * sizeof(S) == 8 && sizeof(S) >= 4) {
        if (ARGOT_LIKELY(has_word_gather<Stride>(count))) {
            const vi32 offset = cast<vi32>(index * u32(Stride / gather_scale<Stride>));
            const vf64 pairs = from_parts<f64>([&](int part) ARGOT_ALWAYS {
                return gather_pairs<gather_scale<Stride>>(base, offset.parts[part / 2], active.parts[part / 2],
                                                          part % 2);
            });
            const auto column = [&](auto map) ARGOT_ALWAYS {
                return from_parts<S>([&](int part) ARGOT_ALWAYS {
                    const Part<f32> words[] = {Part<f32>(pairs.parts[2 * part]), Part<f32>(pairs.parts[2 * part + 1])};
                    return permute<decltype(map)>(words, UpTo<16>());
                });
            };
            if constexpr (N == 1) return {{bit_cast<Lanes<S>>(pairs)}};
            else return {{column(ToColumn<2, 0>()), column(ToColumn<2, 1>())}};
        }
    }
#endif
    return gather_each<S, N, Stride>(base, fresh(index), fresh(active));
}

//: gather
// Words whose indices mostly lie close together, as at a clamped edge: a register of them is read and permuted.
template <class S, u64 Stride> ARGOT_OUTLINE Lanes<S> gather_near(u64 base, u64 count, vu32 index, Mask mask) {
#if ARGOT_PART_BYTES == 64
    if (has_word_gather<Stride>(count)) {
        const Mask active = mask & in_range(index, count);
        const vu32 offset = index * u32(Stride / gather_scale<Stride>);
        return from_parts<S>([&](int part) ARGOT_ALWAYS {
            const u32 first = index.parts[part][0];
            const Part<u32> distance = (index.parts[part] - first) * u32(Stride);
            const u16 bits = active.parts[part], near = compare<0, u32>(distance & ~60u, Part<u32>{});
            if (bits & ~near || first + 60 / Stride >= count || count == unchecked)
                return gather_words<gather_scale<Stride>>(base, Part<i32>(offset.parts[part]), bits);
            const Part<i32> words = peek<Part<i32>>(base + first * Stride), from = Part<i32>(distance >> 2);
            return select_part<i32>(
                bits, ARGOT_GCC_OR_CLANG(__builtin_shuffle, __builtin_ia32_permvarsi512)(words, from), Part<i32>{});
        });
    }
#endif
    return gather_apart<S, 1, Stride>(base, count, index, mask)[0];
}

// At `own + shared`. The test of `own` alone need not be repeated for each row of a stencil.
template <class S, int N, u64 Stride>
ARGOT_INLINE Array<Lanes<Carried<S>>, N> gather(u64 base, u64 count, const vu32& own, const Mask& mask,
                                                u32 shared = 0) {
    // An index that was clamped or wrapped still counts up in most waves.
    if constexpr (constexpr u32 step = Stride ? N * sizeof(S) / Stride : 0; step && step * Stride == N * sizeof(S)) {
        const u32 first = own[0] + shared;
        if (ARGOT_LIKELY(is_run<step>(count, first, mask & (own == lane_index() * step + own[0]))))
            return read_run<S, N * sizeof(S)>(base + first * Stride, UpTo<N>());
        if constexpr (ARGOT_PART_BYTES == 64 && N == 1 && sizeof(S) == 4)
            return {{gather_near<S, Stride>(base, count, own + shared, fresh(mask))}};
    }
    return gather_apart<S, N, Stride>(base, count, own + shared, mask);
}

//: look_up
// A word at a byte offset in a small table, which fits in two registers.
template <class S, u32 Limit>
ARGOT_INLINE Array<Lanes<S>, 1> look_up(u64 base, u64 count, const vu32& offset, const Mask& mask) {
#if ARGOT_PART_BYTES == 64
    constexpr u32 present = ~0u >> (32 - (Limit + 3) / 4);
    const Part<i32> low = read_masked(base, u16(present)), high = read_masked(base + 64, u16(present >> 16));
    const Lanes<S> found = from_parts<S>([&](int part) ARGOT_ALWAYS {
        const Part<i32> word = Part<i32>(offset.parts[part] >> 2);
        return ARGOT_GCC_OR_CLANG(__builtin_shuffle(low, high, word), __builtin_ia32_vpermi2vard512(low, word, high));
    });
    return {{select(in_range(offset, count), found, Lanes<S>(0))}};
#else
    return gather_apart<S, 1, 1>(base, count, offset, mask);
#endif
}

//: gather_from
// Where each lane has an object of its own.
template <class S, int N, u64 Stride>
ARGOT_INLINE Array<Lanes<Carried<S>>, N> gather_from(const vu64& base, const vu64& count, const vu32& index,
                                                     const Mask& mask) {
    return gather_at<S, N>(addresses_of(base, index, Stride), mask & (cast<vu64>(index) < count));
}

//: run_start
// Where lane 0 would be. The first lanes may lie before the start, where their indices have wrapped.
template <u64 Stride> ARGOT_INLINE u64 run_start(u64 base, u32 first) {
    return base + (u64(first + 1024) - 1024) * Stride;
}
ARGOT_INLINE bool has_run_start(u64 count) { return count == unchecked || count < 0u - 1024; }

//: prefetch
// A hint, which cannot fault.
template <u64 Bytes> ARGOT_INLINE void prefetch(u64 address) {
#if defined(__GNUC__)
#pragma GCC unroll 16
    for (u64 offset = 0; offset < Bytes; offset += 64) __builtin_prefetch(reinterpret_cast<char*>(address + offset));
#endif
}

//: load_linear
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

//: load_stream
// The same where the next waves will read what follows, which the machine does not fetch far enough ahead.
template <class S, int N, u64 Stride, u32 Step>
ARGOT_INLINE Array<Lanes<Carried<S>>, N> load_stream(u64 base, u64 count, u32 first, const Mask& mask) {
    // Zen 4 is slowed by the hints. Older compilers name it, and Zen 5, for Zen 3; only Zen 5 has VP2INTERSECT.
#if !(defined(__znver3__) || defined(__znver4__)) || defined(__AVX512VP2INTERSECT__)
    if constexpr (ARGOT_PART_BYTES == 64) prefetch<lane_count * Stride * Step>(base + first * Stride + 3072);
#endif
    return load_linear<S, N, Stride, Step>(base, count, first, mask);
}

//: scatter_each
#if ARGOT_PART_BYTES >= 32
// Stores the words if each eight lanes are neighbours, as in the rows of a tile.
template <class S, int... L>
ARGOT_INLINE bool store_eights(u64 base, const vu32& index, const Mask& active, const Lanes<S>& words, Each<L...>) {
    const vu32 first = from_parts<u32>(
        [&](int part) ARGOT_ALWAYS { return ARGOT_SHUFFLE(index.parts[part], index.parts[part], (L / 8 * 8)...); });
    if (!all(active & (index == first + (lane_index() & 7u)))) return false;
#pragma GCC unroll 16
    for (u32 lane = 0; lane < lane_count; lane += 8)
        poke(base + 4 * u64(index[lane]), peek<Vector<S, 8>>(address_of(&words), 4 * lane));
    return true;
}
#endif
template <class S, u64 Stride, class Base, class... V>
ARGOT_OUTLINE void scatter_each(Base base, vu32 index, Mask active, V... values) {
#if ARGOT_PART_BYTES >= 32
    if constexpr (sizeof...(V) == 1 && sizeof(S) == 4 && Stride == 4 && !is_lanes<Base>)
        if (store_eights(base, index, active, values..., UpTo<part_lanes<u32>>())) return;
#endif
    const auto address = [&](u32 lane) ARGOT_ALWAYS { return in_lane(base, lane) + index[lane] * Stride; };
    if (ARGOT_PART_BYTES >= 32 && all(active)) return write_rows<S>(address, values...);
    for (LaneBits left = ballot(active); left; left &= left - 1) {
        const u32 lane = lowest_bit(left);
        u64 at = address(lane);
        ((poke(at, S(values[lane])), at += sizeof(S)), ...);
    }
}

//: scatter
template <class S, u64 Stride, class... V>
ARGOT_INLINE void scatter(u64 base, u64 count, const vu32& index, const Mask& mask, const V&... values) {
    if constexpr (constexpr u32 bytes = sizeof...(V) * sizeof(S), step = Stride ? bytes / Stride : 0;
                  step * Stride == bytes) {
        const u32 first = index[0];
        if (is_run<step>(count, first, mask & (index == lane_index() * step + first)))
            return write_run<S, bytes>(base + first * Stride, UpTo<part_count<u32>>(), values...);
    }
    scatter_each<S, Stride>(base, fresh(index), mask & in_range(index, count), fresh(values)...);
}

//: scatter_to
template <class S, u64 Stride, class... V>
ARGOT_INLINE void scatter_to(const vu64& base, const vu64& count, const vu32& index, const Mask& mask,
                             const V&... values) {
    scatter_each<S, Stride>(base, index, mask & (cast<vu64>(index) < count), values...);
}

//: store_linear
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
