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
// Within each 16 bytes.
ARGOT_INLINE Array<Part<f32>, 4> transpose(Part<f32> a, Part<f32> b, Part<f32> c, Part<f32> d) {
#if ARGOT_PART_BYTES == 32
#define ARGOT_PICK(x, y, p, q, r, s) \
    ARGOT_SHUFFLE(x, y, p, q + (q & 4), r + (r & 4), s + 4, p + 4, q + (q & 4) + 4, r + (r & 4) + 4, s + 8)
#else
#define ARGOT_PICK ARGOT_SHUFFLE
#endif
    const Part<f32> ab_low = ARGOT_PICK(a, b, 0, 4, 1, 5), ab_high = ARGOT_PICK(a, b, 2, 6, 3, 7);
    const Part<f32> cd_low = ARGOT_PICK(c, d, 0, 4, 1, 5), cd_high = ARGOT_PICK(c, d, 2, 6, 3, 7);
    return {{ARGOT_PICK(ab_low, cd_low, 0, 1, 4, 5), ARGOT_PICK(ab_low, cd_low, 2, 3, 6, 7),
             ARGOT_PICK(ab_high, cd_high, 0, 1, 4, 5), ARGOT_PICK(ab_high, cd_high, 2, 3, 6, 7)}};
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

template <int N, class F> ARGOT_INLINE Part<f32> read_part(const F& address, int lane) {
#if ARGOT_PART_BYTES == 32
    const Vector<f32, 4> low = read_row<N>(address(lane));
#if defined(__clang__)
    return __builtin_shufflevector(low, read_row<N>(address(lane + 4)), 0, 1, 2, 3, 4, 5, 6, 7);
#else
    return __builtin_ia32_vinsertf128_ps256(__builtin_ia32_ps256_ps(low), read_row<N>(address(lane + 4)), 1);
#endif
#else
    return read_row<N>(address(lane));
#endif
}
#endif

// N values from `address(lane)` for each lane. Vectors are read whole and transposed.
template <class S, class F, int... I, int... P>
ARGOT_INLINE Array<Lanes<Carried<S>>, sizeof...(I)> read_rows(const F& address, Each<I...>, Each<P...>) {
    using T = Carried<S>;
#if ARGOT_PART_BYTES
    if constexpr (constexpr int n = sizeof...(I), k = part_lanes<f32>; n > 1 && sizeof(S) == 4) {
        const Array<Part<f32>, 4> columns[] = {transpose(read_part<n>(address, P * k), read_part<n>(address, P * k + 1),
                                                         read_part<n>(address, P * k + 2),
                                                         read_part<n>(address, P * k + 3))...};
        const auto column = [&](int i) ARGOT_ALWAYS {
            return bit_cast<Lanes<T>>(Array<Part<f32>, sizeof...(P)>{{columns[P][i]...}});
        };
        return {{column(I)...}};
    } else
#endif
    {
        const auto column = [&](u64 offset) ARGOT_ALWAYS {
            return from_lanes<T>([&](int lane) ARGOT_ALWAYS { return peek<S>(address(lane) + offset); });
        };
        return {{column(I * sizeof(S))...}};
    }
}
template <class S, int N, class F> ARGOT_INLINE Array<Lanes<Carried<S>>, N> read_rows(const F& address) {
    return read_rows<S>(address, UpTo<N>(), UpTo<lane_count / part_lanes<f32>>());
}

//: read_run
template <class S> ARGOT_INLINE Lanes<Carried<S>> read_run(u64 address) {
    if constexpr (sizeof(S) >= 4) return peek<Lanes<S>>(address);
    else return read_rows<S, 1>([&](int lane) ARGOT_ALWAYS { return address + lane * sizeof(S); })[0];
}

//: in_range
ARGOT_INLINE Mask in_range(const vu32& index, u64 count) { return index < u32(min(count, u64(~0u))); }

//: is_run
// Whether every lane is active, and `first + lane * Step` in range.
template <u64 Step> ARGOT_INLINE bool is_run(u64 count, u32 first, const Mask& mask) {
    return first + (lane_count - 1) * Step < count && all(mask);
}

//: gather_each
template <class S, int N, u64 Stride>
ARGOT_OUTLINE Array<Lanes<Carried<S>>, N> gather_each(u64 base, vu32 index, u32 active) {
    static constexpr S zeros[N] = {};
    return read_rows<S, N>(
        [&](int lane) { return active >> lane & 1 ? base + index[lane] * Stride : address_of(zeros); });
}

//: gather_apart
#if ARGOT_PART_BYTES == 32
template <int Scale, int... P>
ARGOT_INLINE vi32 gather_words(u64 base, Lanes<i32, Each<P...>> index, const Mask& mask) {
    const auto words = reinterpret_cast<const i32*>(base);
#if defined(__clang__)
    ((index.parts[P] = __builtin_ia32_gatherd_d256(Part<i32>{}, words, index.parts[P], mask.parts[P], Scale)), ...);
#else
    ((index.parts[P] = __builtin_ia32_gathersiv8si(Part<i32>{}, words, index.parts[P], mask.parts[P], Scale)), ...);
#endif
    return index;
}
#endif

template <class S, int N, u64 Stride>
ARGOT_INLINE Array<Lanes<Carried<S>>, N> gather_apart(u64 base, u64 count, const vu32& index, const Mask& mask) {
    const Mask active = mask & in_range(index, count);
#if ARGOT_PART_BYTES == 32
    if constexpr (constexpr int scale = Stride % 4 ? 1 : 4; N == 1 && sizeof(S) == 4) {
        // The instruction takes signed offsets.
        if (ARGOT_LIKELY(count <= (1u << 31) / max(Stride / scale, u64(1)))) {
            return {{bit_cast<Lanes<S>>(gather_words<scale>(base, cast<vi32>(index * u32(Stride / scale)), active))}};
        }
    } else if (ARGOT_LIKELY(all(active))) {
        return read_rows<S, N>([&](int lane) ARGOT_ALWAYS { return base + index[lane] * Stride; });
    }
#endif
    return gather_each<S, N, Stride>(base, index, ballot(active));
}

//: gather
template <class S, int N, u64 Stride>
ARGOT_INLINE Array<Lanes<Carried<S>>, N> gather(u64 base, u64 count, const vu32& index, const Mask& mask) {
    // An index that was clamped or wrapped still counts up in most waves.
    if constexpr (constexpr u32 step = Stride ? sizeof(S) / Stride : 0; N == 1 && step * Stride == sizeof(S)) {
        const u32 first = index[0];
        if (is_run<step>(count, first, mask & (index == lane_index() * step + first))) {
            return {{read_run<S>(base + first * Stride)}};
        }
    }
    return gather_apart<S, N, Stride>(base, count, index, mask);
}

//: load_linear
#if ARGOT_PART_BYTES == 32
template <int... P> ARGOT_INLINE Mask read_masked(u64 start, Lanes<bool, Each<P...>> mask) {
    ((mask.parts[P] = __builtin_ia32_maskloadd256(reinterpret_cast<const Part<i32>*>(start + 32 * P), mask.parts[P])),
     ...);
    return mask;
}
#endif

// At `first + lane * Step`.
template <class S, int N, u64 Stride, u32 Step>
ARGOT_INLINE Array<Lanes<Carried<S>>, N> load_linear(u64 base, u64 count, u32 first, const Mask& mask) {
    if (ARGOT_LIKELY(is_run<Step>(count, first, mask))) {
        const u64 start = base + first * Stride;
        if constexpr (N == 1 && Stride * Step == sizeof(S)) return {{read_run<S>(start)}};
        else return read_rows<S, N>([&](int lane) ARGOT_ALWAYS { return start + lane * Stride * Step; });
    }
    const vu32 index = lane_index() * Step + first;
    const Mask active = mask & in_range(index, count);
#if ARGOT_PART_BYTES == 32
    if constexpr (N == 1 && sizeof(S) == 4 && Stride * Step == 4) {
        // The first lanes may lie before the start, where their indices have wrapped.
        const u64 start = base + (u64(first + 64) - 64) * Stride;
        if (ARGOT_LIKELY(count < 0u - 64)) return {{bit_cast<Lanes<S>>(read_masked(start, active))}};
    }
#endif
    return gather_each<S, N, Stride>(base, index, ballot(active));
}

//: scatter_each
template <class S, u64 Stride, class... V>
ARGOT_OUTLINE void scatter_each(u64 base, vu32 index, u32 active, V... values) {
    for (; active; active &= active - 1) {
        const u32 lane = lowest_bit(active);
        u64 address = base + index[lane] * Stride;
        ((poke(address, S(values[lane])), address += sizeof(S)), ...);
    }
}

//: write_rows
// The values of each lane to `address(lane)`, lowest lane first.
template <class S, class F, int... L, class... V>
ARGOT_INLINE void write_rows(const F& address, Each<L...>, const V&... values) {
#if ARGOT_PART_BYTES
    if constexpr (constexpr int n = sizeof...(V), k = part_lanes<f32>; n > 1 && sizeof(S) == 4) {
        const vf32 columns[4] = {bit_cast<vf32>(values)...};
        const auto write = [&](int lane) ARGOT_ALWAYS {
            const int p = lane / k;
            const Part<f32> rows =
                transpose(columns[0].parts[p], columns[1].parts[p], columns[2].parts[p], columns[3].parts[p])[lane % 4];
            const int at = lane % k / 4 * 4;
            const Vector<f32, 4> row = {rows[at], rows[at + 1], rows[at + 2], rows[at + 3]};
            if constexpr (n == 4) poke(address(lane), row);
            else poke(address(lane), Vector<f64, 2>(row)[0]);
            if constexpr (n == 3) poke(address(lane) + 8, row[2]);
        };
        (write(L), ...);
    } else
#endif
    {
        const auto write = [&](int lane) ARGOT_ALWAYS {
            u64 at = address(lane);
            ((poke(at, S(values[lane])), at += sizeof(S)), ...);
        };
        (write(L), ...);
    }
}

//: scatter
template <class S, u64 Stride, class... V>
ARGOT_INLINE void scatter(u64 base, u64 count, const vu32& index, const Mask& mask, const V&... values) {
    const Mask active = mask & in_range(index, count);
    if constexpr (constexpr u32 step = Stride ? sizeof(S) / Stride : 0;
                  sizeof...(V) == 1 && sizeof(S) >= 4 && step * Stride == sizeof(S)) {
        const u32 first = index[0];
        if (is_run<step>(count, first, mask & (index == lane_index() * step + first)))
            return poke(base + first * Stride, values...);
    }
#if ARGOT_PART_BYTES == 32
    if (all(active)) {
        return write_rows<S>([&](int lane) ARGOT_ALWAYS { return base + index[lane] * Stride; }, UpTo<lane_count>(),
                             values...);
    }
#endif
    scatter_each<S, Stride>(base, index, ballot(active), values...);
}

//: store_linear
template <class S, u64 Stride, u32 Step, class... V>
ARGOT_INLINE void store_linear(u64 base, u64 count, u32 first, const Mask& mask, const V&... values) {
    if (ARGOT_LIKELY(is_run<Step>(count, first, mask))) {
        const u64 start = base + first * Stride;
        if constexpr (sizeof...(V) == 1 && sizeof(S) >= 4 && Stride * Step == sizeof(S)) poke(start, values...);
        else
            write_rows<S>([&](int lane) ARGOT_ALWAYS { return start + lane * Stride * Step; }, UpTo<lane_count>(),
                          values...);
    } else {
        const vu32 index = lane_index() * Step + first;
        scatter_each<S, Stride>(base, index, ballot(mask & in_range(index, count)), values...);
    }
}
