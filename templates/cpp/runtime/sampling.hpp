// Filtering, by Vulkan's rules. V is a float or its lanes, and lanes share their texture and their sampler.

//: CubeFace
// Where a direction meets a cube: the face, and coordinates on it from 0 to 1.
template <class V> struct CubeFace {
    using U = Like<V, u32>;
    U index;
    V u, v;

    CubeFace(const V& x, const V& y, const V& z) {
        const Like<V, bool> is_z = (abs(z) >= abs(x)) & (abs(z) >= abs(y)), is_y = abs(y) >= abs(x);
        index = select(is_z, U(4), select(is_y, U(2), U(0))) |
                select(select(is_z, z, select(is_y, y, x)) < 0.0f, U(1), U(0));
        const Array<V, 3> local = turned(x, y, z);
        u = 0.5f * local[0] / local[2] + 0.5f;
        v = 0.5f * local[1] / local[2] + 0.5f;
    }

    ARGOT_INLINE static V by_axis(const U& face, const V& x, const V& y, const V& z) {
        return select(face < 2u, x, select(face < 4u, y, z));
    }

    // A vector along the face's u, its v and its normal.
    ARGOT_INLINE Array<V, 3> turned(const V& x, const V& y, const V& z) const {
        const U sign = index << 31u;
        return {{by_axis(index, flip_sign(-z, sign), x, flip_sign(x, sign)), by_axis(index, -y, flip_sign(z, sign), -y),
                 flip_sign(by_axis(index, x, y, z), sign)}};
    }

    // The face that lies at a point just off the edge of another, whose coordinates go from -1 to 1.
    ARGOT_INLINE static CubeFace beyond(const U& face, const V& s, const V& t) {
        const V sign = flip_sign(V(1), face << 31u);
        return CubeFace(by_axis(face, sign, s, sign * s), by_axis(face, -t, sign, -t),
                        by_axis(face, -sign * s, sign * t, sign));
    }
};

//: gradient_level
// The mip level for two gradients of the coordinate. `Shape` counts axes, or is 4 for a cube.
template <int Shape, class V>
ARGOT_OUTLINE V gradient_level(u64 texture, V u, V v, V w, V ux, V vx, V wx, V uy, V vy, V wy, Like<V, bool> = {}) {
    const Level level(texture, 0);
    const auto squared_length = [&](V du, V dv, V dw) {
        if constexpr (Shape == 4) {
            const CubeFace<V> face(u, v, w);
            const Array<V, 3> at = face.turned(u, v, w), change = face.turned(du, dv, dw);
            du = 0.5f * (change[0] * at[2] - at[0] * change[2]) / (at[2] * at[2]);
            dv = 0.5f * (change[1] * at[2] - at[1] * change[2]) / (at[2] * at[2]);
            dw = 0;
        }
        du *= f32(level.size[0]), dv *= f32(level.size[1]), dw *= f32(level.size[2]);
        return du * du + dv * dv + dw * dw;
    };
    return 0.5f * log2(max(squared_length(ux, vx, wx), squared_length(uy, vy, wy)));
}

//: sampler_at
inline const Sampler& sampler_at(u64 handle) {
    static constexpr Sampler standard = {};
    return handle ? *reinterpret_cast<const Sampler*>(handle) : standard;
}

//: sampled_level biased_level level_within
template <class V> ARGOT_INLINE V biased_level(const Sampler& sampler, const V& lod, const V& lowest) {
    return min(max(lod + sampler.mipBias, max(V(sampler.minLod), lowest)), V(sampler.maxLod));
}
// The nearest that a texture has.
template <class V> ARGOT_INLINE V level_within(u64 texture, const Sampler& sampler, const V& biased) {
    const u32 levels = texture ? min(max(reinterpret_cast<const Texture*>(texture)->levels, 1u), 32u) : 1;
    const V lod = lesser(greater(biased, V(0)), V(f32(levels - 1)));
    return sampler.mipFilter == Filter::Nearest ? ceil(lod + 0.5f) - 1.0f : lod;
}
template <class V> ARGOT_INLINE V sampled_level(u64 texture, u64 sampler, const V& lod, Like<V, bool> = {}) {
    return level_within(texture, sampler_at(sampler), biased_level(sampler_at(sampler), lod, V(0)));
}

//: wrapped
// Brings indices of texels into a level; those of the border stay outside.
template <class I> ARGOT_OUTLINE I wrapped(I index, i32 size, AddressMode mode) {
    if (mode == AddressMode::ClampToBorder) return index;
    if (mode == AddressMode::Repeat || mode == AddressMode::MirroredRepeat) {
        const i32 period = mode == AddressMode::Repeat ? size : i32(min(2 * u32(size), ~0u >> 1));
        index -= cast<I>(cast<Like<I, f64>>(index) / f64(period)) * period;
        index += index >> 31 & period;
        return select(index < size, index, period - 1 - index);
    }
    return min(mode == AddressMode::MirrorClampToEdge ? index ^ index >> 31 : max(index, I(0)), I(size - 1));
}

//: Coordinate Offset leading
// One value for each axis.
template <int Shape, class V>
ARGOT_INLINE Array<V, Shape == 4 ? 3 : Shape> leading(const V& x, const V& y, const V& z) {
    if constexpr (Shape == 1) return {{x}};
    else if constexpr (Shape == 2) return {{x, y}};
    else return {{x, y, z}};
}
template <class V, int Shape> using Offset = Array<Like<V, u32>, Shape == 4 ? 3 : Shape>;
template <class V, int Shape> struct Coordinate {
    Array<V, Shape == 4 ? 3 : Shape> axes;
    V layer;
};

//: parts_in part_of converted
// For work that goes one register at a time, since all that it holds would not fit in registers for a whole wave.
template <class V> constexpr int parts_in = is_lanes<V> ? part_count<f32> : 1;
template <class V> ARGOT_INLINE auto& part_of(V& value, int part) {
    if constexpr (is_lanes<V>) return value.parts[part];
    else return value;
}
template <class F, class U> ARGOT_INLINE F converted(U words) {
#if ARGOT_PART_BYTES
    if constexpr (sizeof words > 4) return __builtin_convertvector(Part<i32>(words), F);
    else
#endif
        return F(words);
}

//: read_neighbours
// The texels of four bytes at `left` and `left + step`, for the lanes of one part.
ARGOT_INLINE Array<u32, 2> read_neighbours(u64 texels, u32 left, u32 step, bool, int) {
    return {{peek<u32>(texels + 4 * u64(left)), peek<u32>(texels + 4 * u64(left + step))}};
}
#if ARGOT_PART_BYTES
ARGOT_OUTLINE Part<u32> read_apart(u64 texels, Part<u32> index) {
    const auto word = [&](int lane) ARGOT_ALWAYS { return peek<u32>(texels + 4 * u64(index[lane])); };
    return part_from_lanes<u32>(word, 0, UpTo<part_lanes<u32>>());
}
template <int... L> ARGOT_INLINE Array<Part<u32>, 2> read_pairs(u64 texels, const Part<u32>& left, Each<L...>) {
    const auto pair = [&](int lane)
                          ARGOT_ALWAYS { return peek<f64>(texels + 4 * u64(peek<u32>(address_of(&left), 4 * lane))); };
    const Part<u32> low = Part<u32>(part_from_lanes<f64>(pair, 0, UpTo<part_lanes<f64>>())),
                    high = Part<u32>(part_from_lanes<f64>(pair, 1, UpTo<part_lanes<f64>>()));
    return {{ARGOT_SHUFFLE(low, high, (2 * L)...), ARGOT_SHUFFLE(low, high, (2 * L + 1)...)}};
}
#endif
ARGOT_INLINE Array<Part<u32>, 2> read_neighbours(u64 texels, const vu32& left, const vu32& step, const Mask& is_apart,
                                                 int part) {
#if ARGOT_PART_BYTES
    if (ARGOT_LIKELY(!bits_of(is_apart.parts[part])))
        return read_pairs(texels, left.parts[part], UpTo<part_lanes<u32>>());
    return {{read_apart(texels, left.parts[part]), read_apart(texels, left.parts[part] + step.parts[part])}};
#else
    return read_neighbours(texels, left.parts[part], step.parts[part], true, 0);
#endif
}

//: Footprint
// The texels round a coordinate in one mip level, which must have some.
template <class T, int Shape, bool Compares, class V> struct Footprint {
    using U = Like<V, u32>;
    using I = Like<V, i32>;
    using M = Like<V, bool>;
    using W = Like<V, T>;
    static constexpr int axes = Shape == 4 ? 2 : Shape;
    static constexpr u32 steps = is_float<T> ? 1 << axes : 1;
    const Level& level;
    const Sampler& sampler;
    const V& reference;
    // On each axis, for the lower texel and the higher one.
    I sides[axes][2];
    V fraction[axes];
    U layer, face;
    bool may_meet_border = false;

    template <class O>
    ARGOT_INLINE Footprint(const Level& level, const Sampler& sampler, const Coordinate<V, Shape>& at, const O& offset,
                           const M& is_linear, const V& reference, const M& mask)
        : level(level), sampler(sampler), reference(reference) {
        const u32 faces = Shape == 4 ? 6 : 1, last_layer = max(level.layers / faces, 1u) - 1;
        layer = last_layer ? min(float_to_integer<U>(round(at.layer)), U(last_layer)) * faces : U(0);
        if constexpr (Shape == 4) {
            const CubeFace<V> cube(at.axes[0], at.axes[1], at.axes[2]);
            face = cube.index;
            place(0, cube.u, offset[0], is_linear, mask), place(1, cube.v, offset[1], is_linear, mask);
        } else {
            place(0, at.axes[0], offset[0], is_linear, mask);
            if constexpr (axes > 1) place(1, at.axes[1], offset[1], is_linear, mask);
            if constexpr (axes > 2) place(2, at.axes[2], offset[2], is_linear, mask);
        }
    }

    template <class O>
    ARGOT_INLINE void place(int axis, const V& at, const O& offset, const M& is_linear, const M& mask) {
        const i32 size = i32(level.size[axis]);
        const V scaled = lesser(greater(at * f32(size) - select(is_linear, V(0.5f), V(0)), V(-0x1p30f)), V(0x1p30f));
        fraction[axis] = select(is_linear, scaled - floor(scaled), V(0));
        I low = cast<I>(floor(scaled)) + (cast<Like<O, i32>>(offset << 24u) >> 24);
        if constexpr (Shape == 4) low = select(is_linear, low, min(max(low, I(0)), I(size - 1)));
        sides[axis][0] = low, sides[axis][1] = low + 1;
        if (Shape == 4) return;
        if (sampler.address[axis] == AddressMode::Repeat && !(size & (size - 1)))
            return sides[axis][0] &= size - 1, void(sides[axis][1] &= size - 1);
        if (!any(mask & (cast<U>(low) >= u32(size - 1)))) return;
        sides[axis][0] = wrapped(fresh(low), size, sampler.address[axis]);
        sides[axis][1] = wrapped(low + 1, size, sampler.address[axis]);
        may_meet_border |= sampler.address[axis] == AddressMode::ClampToBorder;
    }

    ARGOT_INLINE U index(const I& x, const I& y, const I& z, const U& on_layer) const {
        U row = axes > 1 ? cast<U>(y) : U(0);
        if (axes > 2 || level.layers > 1) row += (on_layer * level.size[2] + cast<U>(z)) * level.size[1];
        return row * level.size[0] + cast<U>(x);
    }

    ARGOT_INLINE Color<U, T> texel(const I& x, const I& y, const I& z, const U& on_layer, const M& mask) const {
        const M inside = may_meet_border ? level.holds(cast<U>(x), cast<U>(y), cast<U>(z), on_layer, U(0)) : M(true);
        Color<U, T> color = read_texels<T>(level, index(x, y, z, on_layer), M(mask & inside));
        ARGOT_ROLLED
        for (u32 channel = may_meet_border ? 0 : 4; channel < 4; ++channel) {
            T border = channel < level.format.channels ? T(0) : T(channel == 3);
            if constexpr (!is_float<T>) border = float_to_integer<T>(sampler.border[channel]);
            else if (channel < level.format.channels) border = sampler.border[channel];
            color[channel] = select(inside, color[channel], W(border));
        }
        if constexpr (Compares) {
            const V depth = level.format.encoding == Encoding::unorm ? min(V(1), max(V(0), reference)) : reference;
            // The bits of a comparison stand for less, equal and greater.
            const auto passes = [&](u32 bit) ARGOT_ALWAYS { return V(f32(u32(sampler.compare) >> bit & 1)); };
            color = {{select(depth < color[0], passes(0), select(depth == color[0], passes(1), passes(2))), 0, 0, 1}};
        }
        return color;
    }

    // Past an edge lies the next face, and past a corner the mean of the three texels that meet there.
    ARGOT_INLINE Color<U, T> cube_texel(const I& x, const I& y, const M& mask) const {
        const i32 last = i32(level.size[0]) - 1;
        const I inner_x = min(max(x, I(0)), I(last)), inner_y = min(max(y, I(0)), I(last));
        Color<U, T> color = texel(inner_x, inner_y, I(0), layer + face, mask);
        const M is_off[] = {M(mask & (x != inner_x)), M(mask & (y != inner_y))}, is_corner = is_off[0] & is_off[1];
        const f32 size = f32(level.size[0]);
        const auto across = [&](const I& at) {
            return select(at < 0, V(-1.00001f),
                          select(at > last, V(1.00001f), (2.0f * cast<V>(at) + 1.0f) / size - 1.0f));
        };
        const auto whole = [&](const V& at) { return cast<I>(lesser(greater(at * size, V(0)), V(f32(last)))); };
        ARGOT_ROLLED
        for (int axis = 0; axis < 2; ++axis) {
            if (!any(is_off[axis])) continue;
            const auto next = CubeFace<V>::beyond(face, across(axis ? inner_x : x), across(axis ? y : inner_y));
            const Color<U, T> other = texel(whole(next.u), whole(next.v), I(0), layer + next.index, is_off[axis]);
            for (int channel = 0; channel < 4; ++channel) {
                W at_corner = color[channel];
                if constexpr (is_float<T>) at_corner = (at_corner + other[channel]) / (axis ? 3.0f : 1.0f);
                color[channel] = select(is_corner, at_corner, select(is_off[axis], other[channel], color[channel]));
            }
        }
        return color;
    }

    // `step` has one bit for each axis.
    ARGOT_INLINE I side(int axis, u32 step) const { return axis < axes ? sides[axis % axes][step >> axis & 1] : I(0); }
    ARGOT_INLINE V share(int axis, u32 step) const {
        return axis >= axes ? V(1) : step >> axis & 1 ? fraction[axis % axes] : 1.0f - fraction[axis % axes];
    }
    ARGOT_INLINE Color<U, T> neighbour(u32 step, const M& mask) const {
        if constexpr (Shape == 4) return cube_texel(side(0, step), side(1, step), mask);
        else return texel(side(0, step), side(1, step), side(2, step), layer, mask);
    }

    // Adds `scale` times the filtered color to the lanes of the mask. A texel without weight is not read.
    ARGOT_INLINE void add_to(Color<U, T>& sum, const V& scale, const M& mask) const {
        ARGOT_ROLLED
        for (u32 step = 0; step < steps; ++step) {
            const V weight = scale * share(0, step) * share(1, step) * share(2, step);
            const M counts = mask & (weight != 0.0f);
            if (!any(counts)) continue;
            const Color<U, T> color = neighbour(step, counts);
            for (int channel = 0; channel < 4; ++channel) {
                if constexpr (is_float<T>)
                    sum[channel] = select(counts, color[channel] * weight + sum[channel], sum[channel]);
                else sum[channel] = select(counts, color[channel], sum[channel]);
            }
        }
    }

    ARGOT_INLINE static bool has_words(const TexelFormat& format, const Sampler& sampler) {
        bool is_bordered = false;
        for (int axis = 0; axis < axes; ++axis) is_bordered |= sampler.address[axis] == AddressMode::ClampToBorder;
        const Encoding quick = format.channels == 4 ? Encoding::unorm : Encoding::floating;
        return format.bytes() == 4 && format.channels != 2 && format.encoding == quick && !is_bordered;
    }

    // The same for the commonest formats, of four bytes, which are read two neighbours along x at a time.
    ARGOT_INLINE void add_words_to(Color<U, T>& sum, const V& scale, const M& mask) const {
        // Other lanes take the first texel, without weight.
        U rows[steps / 2], step = select(mask, cast<U>(sides[0][1] - sides[0][0]), U(level.size[0] > 1));
        V weights[steps / 2], across = fraction[0];
        const auto prepare = [&](u32 row) ARGOT_ALWAYS {
            rows[row] = select(mask, index(sides[0][0], side(1, 2 * row), side(2, 2 * row), layer), U(0));
            weights[row] = select(mask, scale * share(1, 2 * row) * share(2, 2 * row), V(0));
        };
        prepare(0);
        if constexpr (axes > 1) prepare(1);
        if constexpr (axes > 2) prepare(2), prepare(3);
        Like<V, bool> is_apart = step != 1u;
        const u64 texels = level.texels;
#if ARGOT_PART_BYTES
        // Loading an index is quicker than extracting it from a register.
        if constexpr (is_lanes<V>) __asm__("" : "+m"(rows));
#endif
        // Calls `add(word, weight)` for each texel of the lanes in one part.
        const auto each_texel = [&](int part, const auto& add) ARGOT_ALWAYS {
            for (u32 row = 0; row < steps / 2; ++row) {
                const auto words = read_neighbours(texels, rows[row], step, is_apart, part);
                const auto weight = part_of(weights[row], part), right = weight * part_of(across, part);
                add(words[0], weight - right), add(words[1], right);
            }
        };
        using P = Choose<is_lanes<V>, Part<f32>, f32>;
        if (level.format.channels == 1) {
            ARGOT_ROLLED
            for (int part = 0; part < parts_in<V>; ++part) {
                each_texel(part, [&](const auto& word, const P& weight) ARGOT_ALWAYS {
                    part_of(sum[0], part) += weight != 0.0f ? bit_cast<P>(word) * weight : P{};
                });
            }
            return void(sum[3] += select(mask, scale, V(0)));
        }
        W &red = sum[level.format.is_bgr ? 2 : 0], &blue = sum[level.format.is_bgr ? 0 : 2];
        ARGOT_ROLLED
        for (int part = 0; part < parts_in<V>; ++part) {
            P totals[4] = {};
            each_texel(part, [&](const auto& word, const P& weight) ARGOT_ALWAYS {
                totals[0] += converted<P>(word & 0xFFu) * weight;
                totals[1] += converted<P>(word & 0xFF00u) * weight;
                totals[2] += converted<P>(word & 0xFF0000u) * weight;
                totals[3] += converted<P>(word >> 24u) * weight;
            });
            // 1/255 in two parts, of which the first is exact, does as well as a division.
            const auto add = [&](W& channel, const P& total, f32 unit) ARGOT_ALWAYS {
                P& own = part_of(channel, part);
                own = total * (unit / 256) + (total * (unit / 256 / 255) + own);
            };
            add(red, totals[0], 1), add(sum[1], totals[1], 0x1p-8f);
            add(blue, totals[2], 0x1p-16f), add(sum[3], totals[3], 1);
        }
    }
};

//: sample
// The offsets and levels may be scalars where the coordinates are lanes.
// Compilers inline it where a shader samples in one place only, which saves a tenth of its time.
template <class T, int Shape, bool Compares, class V, class L>
Color<V, T> filter(u64 texture, const Sampler& sampler, const Coordinate<V, Shape>& at,
                                 const Offset<L, Shape>& offset, const V& reference, const L& biased,
                                 Like<V, bool> left) {
    using M = Like<V, bool>;
    using Truth = Like<L, bool>;
    const M is_linear(select(biased > 0.0f, Truth(is_float<T> && sampler.minFilter == Filter::Linear),
                             Truth(is_float<T> && sampler.magFilter == Filter::Linear)));
    L lod = level_within(texture, sampler, biased);
    if constexpr (!is_float<T>) lod = round(lod);

    // Each level that any lane needs is filtered once, for all that do.
    Color<V, T> sum;
    sum[0] = sum[1] = sum[2] = sum[3] = T(0);
    f32 mip = floor(first_active(lod, left));
    while (any(left & M(lod < mip))) mip -= 1;
    for (; any(left); left &= M(lod > mip), mip += 1) {
        const L scale = select(lod < mip, lod - (mip - 1), 1.0f - (lod - mip));
        const M mask = left & M(scale > 0.0f);
        if (!any(mask)) continue;
        const Level level(texture, u32(mip));
        if (!level.count) break;
        using Near = Footprint<T, Shape, Compares, V>;
        if constexpr (is_float<T> && Shape < 4 && !Compares) {
            if (Near::has_words(level.format, sampler)) {
                Near(level, sampler, at, offset, is_linear, reference, mask).add_words_to(sum, scale, mask);
                continue;
            }
        }
        Near(level, sampler, at, offset, is_linear, reference, mask).add_to(sum, scale, mask);
    }
    return sum;
}

template <class T, int Shape, bool Compares, class V, class O, class L>
ARGOT_INLINE Color<V, T> sample(u64 texture, u64 sampler, const V& u, const V& v, const V& w, const V& layer,
                                const V& reference, const O& offset_x, const O& offset_y, const O& offset_z,
                                const L& lod, const L& lowest_lod, const Like<V, bool>& mask = Like<V, bool>(true)) {
    const Sampler& state = sampler_at(sampler);
    return filter<T, Shape, Compares, V, L>(texture, state, {leading<Shape>(u, v, w), layer},
                                            leading<Shape>(offset_x, offset_y, offset_z), V(reference),
                                            biased_level(state, lod, lowest_lod), mask);
}

//: GatherTexels
template <int Channel> struct GatherTexels {
    template <class T, int Shape, bool Compares, class V, class U>
    ARGOT_OUTLINE static Color<V, T> of(u64 texture, u64 sampler, const V& u, const V& v, const V& w, const V& layer,
                                        const V& reference, const U& offset_x, const U& offset_y, const U& offset_z,
                                        Like<V, bool> mask = Like<V, bool>(true)) {
        const Level level(texture, 0);
        Color<V, T> found = {};
        if (!level.count) return found;
        const Footprint<T, Shape, Compares, V> near(level, sampler_at(sampler), {leading<Shape>(u, v, w), layer},
                                                    leading<Shape>(offset_x, offset_y, offset_z), Like<V, bool>(true),
                                                    reference, mask);
        ARGOT_ROLLED
        for (u32 corner = 0; corner < 4; ++corner)
            found[corner] = near.neighbour(corner ^ (corner < 2 ? 2 : 3), mask)[Channel];
        return found;
    }
};
