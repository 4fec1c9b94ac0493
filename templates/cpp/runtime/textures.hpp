// Texels and filtering, one lane at a time, by Vulkan's rules. A texture or sampler is the address of the host's
// struct; a missing texture, or a texel outside it, reads zero.

//: Encoding TexelFormat describe
enum class Encoding {
    none,
    unorm,
    snorm,
    integer,
    signed_integer,
    floating,
    srgb,
    ten_bit,
    ten_bit_integer,
    eleven_bit
};

struct TexelFormat {
    Encoding encoding;
    u32 channels, channel_bytes;
    bool is_bgr;

    u32 bytes() const { return channels * channel_bytes; }
};

// Vulkan numbers its formats in regular runs.
inline TexelFormat describe(Format format) {
    using E = Encoding;
    static constexpr E narrow[] = {E::unorm, E::snorm, E::none, E::none, E::integer, E::signed_integer, E::srgb};
    const u32 number = u32(format);
    if (number >= 9 && number <= 50) {
        const u32 run = (number - 9) / 7;
        return {narrow[(number - 9) % 7], run < 3 ? run + 1 : run == 3 ? 3 : 4, 1, run == 3 || run == 5};
    }
    if (number >= 70 && number <= 97)
        return {number % 7 == 6 ? E::floating : narrow[number % 7], number / 7 - 9, 2, false};
    if (number >= 98 && number <= 121) {
        const u32 kind = (number - 98) % 3, run = (number - 98) / 3;
        return {kind == 2 ? E::floating : narrow[4 + kind], run % 4 + 1, run < 4 ? 4u : 8u, false};
    }
    switch (format) {
    case Format::A2B10G10R10Unorm: return {E::ten_bit, 4, 1, false};
    case Format::A2B10G10R10Uint: return {E::ten_bit_integer, 4, 1, false};
    case Format::B10G11R11Float: return {E::eleven_bit, 4, 1, false};
    case Format::D16Unorm: return {E::unorm, 1, 2, false};
    case Format::D32Float: return {E::floating, 1, 4, false};
    default: return {E::none, 0, 0, false};
    }
}

//: Level
// One mip level of a texture; empty where there is no such level.
struct Level {
    TexelFormat format = {};
    u64 texels = 0;
    u32 size[3] = {}, layers = 0, samples = 0;

    Level(u64 handle, u32 level) {
        const Texture* const texture = reinterpret_cast<const Texture*>(handle);
        if (!texture || !texture->texels || level >= min(texture->levels, 32u)) return;
        format = describe(texture->format);
        if (format.encoding == Encoding::none) return;
        texels = address_of(texture->texels);
        size[0] = texture->width, size[1] = texture->height, size[2] = texture->depth;
        if (!size[0] || !size[1] || !size[2]) return;
        layers = texture->layers, samples = texture->samples;
        for (; level; --level) {
            texels += u64(size[0]) * size[1] * size[2] * layers * samples * format.bytes();
            for (u32& extent : size) extent = max(extent / 2, 1u);
        }
    }

    // Zero outside the level.
    ARGOT_INLINE u64 address(u32 x, u32 y, u32 z, u32 layer, u32 sample) const {
        if (x >= size[0] || y >= size[1] || z >= size[2] || layer >= layers || sample >= samples) return 0;
        return texels +
               ((((u64(layer) * size[2] + z) * size[1] + y) * size[0] + x) * samples + sample) * format.bytes();
    }
};

//: texture_size
// Width, height, depth, layers, levels and samples.
ARGOT_OUTLINE Array<u32, 6> texture_size(u64 texture, u32 level) {
    const Level found(texture, level);
    const u32 levels = texture ? reinterpret_cast<const Texture*>(texture)->levels : 0;
    return {{found.size[0], found.size[1], found.size[2], found.layers, levels, found.samples}};
}

//: texel_address
// Zero unless the texel is one channel of `bytes`.
ARGOT_OUTLINE u64 texel_address(u64 texture, u32 x, u32 y, u32 z, u32 layer, u32 sample, u32 bytes) {
    const Level level(texture, 0);
    return level.format.bytes() == bytes ? level.address(x, y, z, layer, sample) : 0;
}

//: decode
template <class T> T decode_channel(const TexelFormat& format, u64 texel, u32 channel) {
    const u32 bits = format.channel_bytes * 8;
    const u64 at = texel + channel * format.channel_bytes;
    const u64 raw = bits == 8 ? peek<u8>(at) : bits == 16 ? peek<u16>(at) : bits == 32 ? peek<u32>(at) : peek<u64>(at);
    const i64 extended = i64(raw << (64 - bits)) >> (64 - bits);
    const auto field = [&](u32 width) { return peek<u32>(texel) >> width * channel & ((1u << width) - 1); };
    if constexpr (is_float<T>) {
        switch (format.encoding) {
        case Encoding::floating: return bits == 16 ? f16tof32(u32(raw)) : bits == 32 ? peek<f32>(at) : T(peek<f64>(at));
        case Encoding::snorm: return max(f32(extended) / f32((1u << (bits - 1)) - 1), -1.0f);
        case Encoding::ten_bit: return f32(field(10)) / (channel == 3 ? 3 : 1023);
        case Encoding::eleven_bit: return channel == 3 ? 1 : f16tof32(field(11) << (channel == 2 ? 5 : 4));
        case Encoding::unorm:
        case Encoding::srgb: {
            const f32 value = f32(raw) / f32((1u << bits) - 1);
            if (format.encoding == Encoding::unorm || channel == 3) return value;
            return value <= 0.04045f ? value / 12.92f : pow((value + 0.055f) / 1.055f, 2.4f);
        }
        default: return 0;
        }
    } else {
        return T(format.encoding == Encoding::ten_bit_integer  ? field(10)
                 : format.encoding == Encoding::signed_integer ? extended
                                                               : raw);
    }
}

template <class T> ARGOT_OUTLINE Array<T, 4> decode_any(const TexelFormat& format, u64 texel) {
    Array<T, 4> color = {{0, 0, 0, 1}};
    for (u32 channel = 0; channel < format.channels; ++channel) {
        color[format.is_bgr && channel < 3 ? 2 - channel : channel] = decode_channel<T>(format, texel, channel);
    }
    return color;
}

template <class T> ARGOT_INLINE Array<T, 4> decode(const TexelFormat& format, u64 texel) {
    if (!texel) return {};
    if (format.channel_bytes == sizeof(T) && format.channels == 4) return peek<Array<T, 4>>(texel);
    if (format.channel_bytes == sizeof(T) && format.channels == 1) return {{peek<T>(texel), 0, 0, 1}};
    if constexpr (is_float<T>) {
        if (format.encoding == Encoding::unorm && format.channel_bytes == 1 && format.channels == 4 && !format.is_bgr) {
            const auto bytes = peek<Array<u8, 4>>(texel);
            return {{bytes[0] / T(255), bytes[1] / T(255), bytes[2] / T(255), bytes[3] / T(255)}};
        }
    }
    return decode_any<T>(format, texel);
}

//: load_texel
template <class T>
ARGOT_OUTLINE Array<T, 4> load_texel(u64 texture, u32 x, u32 y, u32 z, u32 layer, u32 sample, u32 level) {
    const Level found(texture, level);
    return decode<T>(found.format, found.address(x, y, z, layer, sample));
}

//: store_texel
template <class T> u64 encode_channel(const TexelFormat& format, T value, u32 channel) {
    if constexpr (is_float<T>) {
        const u32 bits = format.channel_bytes * 8;
        const f32 unit = min(max(f32(value), 0.0f), 1.0f);
        switch (format.encoding) {
        case Encoding::floating:
            return bits == 16   ? f32tof16(f32(value))
                   : bits == 32 ? bit_cast<u32>(f32(value))
                                : bit_cast<u64>(f64(value));
        case Encoding::snorm: return u64(i64(round(min(max(f32(value), -1.0f), 1.0f) * f32((1u << (bits - 1)) - 1))));
        case Encoding::ten_bit: return u32(round(unit * (channel == 3 ? 3 : 1023)));
        case Encoding::eleven_bit:
            return channel == 3 ? 0 : (f32tof16(max(f32(value), 0.0f)) & 0x7FFF) >> (channel == 2 ? 5 : 4);
        case Encoding::srgb:
            if (channel < 3)
                return u32(round(255 * (unit <= 0.0031308f ? unit * 12.92f : 1.055f * pow(unit, 1 / 2.4f) - 0.055f)));
            [[fallthrough]];
        case Encoding::unorm: return u32(round(unit * f32((1u << bits) - 1)));
        default: return 0;
        }
    } else {
        const u32 bits =
            format.encoding == Encoding::ten_bit_integer ? (channel == 3 ? 2 : 10) : format.channel_bytes * 8;
        if (bits >= 32) return value;
        if (format.encoding != Encoding::signed_integer) return min(u32(value), (1u << bits) - 1);
        return u64(min(max(i32(value), -(1 << (bits - 1))), (1 << (bits - 1)) - 1));
    }
}

template <class T>
ARGOT_OUTLINE void store_texel(u64 texture, u32 x, u32 y, u32 z, u32 layer, u32 sample, T r, T g, T b, T a) {
    const Level level(texture, 0);
    const TexelFormat& format = level.format;
    const u64 texel = level.address(x, y, z, layer, sample);
    if (!texel) return;
    const Array<T, 4> color = {{format.is_bgr ? b : r, g, format.is_bgr ? r : b, a}};
    if (format.channel_bytes == sizeof(T) && format.channels == 4) return poke(texel, color);
    if (format.encoding >= Encoding::ten_bit) {
        const u32 width = format.encoding == Encoding::eleven_bit ? 11 : 10;
        u64 packed = 0;
        for (u32 channel = 0; channel < 4; ++channel) {
            packed |= (encode_channel(format, color[channel], channel) & ((1u << width) - 1)) << width * channel;
        }
        return poke(texel, u32(packed));
    }
    for (u32 channel = 0; channel < format.channels; ++channel) {
        const u64 raw = encode_channel(format, color[channel], channel), at = texel + channel * format.channel_bytes;
        if (format.channel_bytes == 1) poke(at, u8(raw));
        else if (format.channel_bytes == 2) poke(at, u16(raw));
        else if (format.channel_bytes == 4) poke(at, u32(raw));
        else poke(at, raw);
    }
}

//: CubeFace
// Where a direction meets a cube: the face, and coordinates on it from 0 to 1.
struct CubeFace {
    u32 index;
    f32 u, v;

    CubeFace(f32 x, f32 y, f32 z) {
        const u32 axis = abs(z) >= abs(x) && abs(z) >= abs(y) ? 2 : abs(y) >= abs(x) ? 1 : 0;
        index = 2 * axis + ((axis == 0 ? x : axis == 1 ? y : z) < 0);
        const Array<f32, 3> local = turned(x, y, z);
        u = 0.5f * local[0] / local[2] + 0.5f;
        v = 0.5f * local[1] / local[2] + 0.5f;
    }

    // A vector along the face's u, its v and its normal.
    Array<f32, 3> turned(f32 x, f32 y, f32 z) const {
        const f32 sign = index % 2 ? -1.0f : 1.0f;
        if (index < 2) return {{-sign * z, -y, sign * x}};
        return index < 4 ? Array<f32, 3>{{x, sign * z, sign * y}} : Array<f32, 3>{{sign * x, -y, sign * z}};
    }

    // The face that lies at a point just off the edge of another, whose coordinates go from -1 to 1.
    static CubeFace beyond(u32 face, f32 s, f32 t) {
        const f32 sign = face % 2 ? -1.0f : 1.0f;
        return face < 2   ? CubeFace(sign, -t, -sign * s)
               : face < 4 ? CubeFace(s, sign, sign * t)
                          : CubeFace(sign * s, -t, sign);
    }
};

//: gradient_level
// The mip level for two gradients of the coordinate. `Shape` counts axes, or is 4 for a cube.
template <int Shape>
ARGOT_OUTLINE f32 gradient_level(u64 texture, f32 u, f32 v, f32 w, f32 ux, f32 vx, f32 wx, f32 uy, f32 vy, f32 wy) {
    const Level level(texture, 0);
    const auto squared_length = [&](f32 du, f32 dv, f32 dw) {
        if constexpr (Shape == 4) {
            const CubeFace face(u, v, w);
            const Array<f32, 3> at = face.turned(u, v, w), change = face.turned(du, dv, dw);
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

//: sampled_level
inline f32 sampled_level(u64 texture, u64 sampler_handle, f32 lod, f32 lowest = 0) {
    const Sampler& sampler = sampler_at(sampler_handle);
    const u32 levels = texture ? max(reinterpret_cast<const Texture*>(texture)->levels, 1u) : 1;
    lod = min(max(lod + sampler.mipBias, max(sampler.minLod, lowest)), sampler.maxLod);
    lod = min(max(lod, 0.0f), f32(levels - 1));
    return sampler.mipFilter == Filter::Nearest ? ceil(lod + 0.5f) - 1 : lod;
}

//: Footprint
// The texels round a coordinate in one mip level.
template <class T, int Shape, bool Compares> struct Footprint {
    static constexpr int axes = Shape == 4 ? 2 : Shape;
    const Level level;
    const Sampler& sampler;
    const f32 reference;
    u32 layer, face = 0;
    i32 corner[3] = {};
    f32 fraction[3] = {};

    ARGOT_INLINE Footprint(u64 texture, u32 mip, const Sampler& sampler, Array<f32, 4> at, const Array<u32, 3>& offset,
                           bool is_linear, f32 reference)
        : level(texture, mip), sampler(sampler), reference(reference) {
        const u32 faces = Shape == 4 ? 6 : 1;
        layer = min(float_to_integer<u32>(round(at[3])), max(level.layers / faces, 1u) - 1) * faces;
        if constexpr (Shape == 4) {
            const CubeFace cube(at[0], at[1], at[2]);
            face = cube.index, at[0] = cube.u, at[1] = cube.v;
        }
        for (int axis = 0; axis < axes; ++axis) {
            const f32 scaled =
                min(max(at[axis] * f32(level.size[axis]) - (is_linear ? 0.5f : 0.0f), -0x1p30f), 0x1p30f);
            fraction[axis] = scaled - floor(scaled);
            corner[axis] = i32(floor(scaled)) + i8(offset[axis]);
            if (Shape == 4 && !is_linear) corner[axis] = min(max(corner[axis], 0), i32(level.size[axis]) - 1);
        }
    }

    ARGOT_INLINE u32 wrapped(int axis, i64 index) const {
        const i64 size = level.size[axis];
        if (ARGOT_LIKELY(u64(index) < u64(size))) return u32(index);
        const i64 mirrored = index < 0 ? -1 - index : index;
        switch (sampler.address[axis]) {
        case AddressMode::Repeat: return u32((index % size + size) % size);
        case AddressMode::MirroredRepeat:
            return u32(mirrored / size % 2 ? size - 1 - mirrored % size : mirrored % size);
        case AddressMode::ClampToBorder: return ~0u;
        case AddressMode::MirrorClampToEdge: return u32(min(mirrored, size - 1));
        default: return u32(index < 0 ? 0 : size - 1);
        }
    }

    ARGOT_INLINE Array<T, 4> texel(u32 x, u32 y, u32 z, u32 on_face) const {
        const u64 address = level.address(x, y, z, layer + on_face, 0);
        Array<T, 4> color = decode<T>(level.format, address);
        for (u32 channel = 0; !address && channel < 4; ++channel) {
            if constexpr (is_float<T>)
                color[channel] = channel < level.format.channels ? sampler.border[channel] : channel == 3;
            else color[channel] = float_to_integer<T>(sampler.border[channel]);
        }
        if constexpr (Compares) {
            const f32 depth = level.format.encoding == Encoding::unorm ? min(max(reference, 0.0f), 1.0f) : reference;
            // The bits of a comparison stand for less, equal and greater.
            color = {{T(u32(sampler.compare) >> (depth < color[0] ? 0 : depth == color[0] ? 1 : 2) & 1), 0, 0, 1}};
        }
        return color;
    }

    // Past an edge lies the next face, and past a corner the mean of the three texels that meet there.
    Array<T, 4> cube_texel(i32 x, i32 y) const {
        const i32 last = i32(level.size[0]) - 1, inner_x = min(max(x, 0), last), inner_y = min(max(y, 0), last);
        if (x == inner_x && y == inner_y) return texel(x, y, 0, face);
        if (x != inner_x && y != inner_y) {
            Array<T, 4> a = cube_texel(inner_x, inner_y), b = cube_texel(x, inner_y), c = cube_texel(inner_x, y);
            for (int channel = 0; is_float<T> && channel < 4; ++channel)
                a[channel] = (a[channel] + b[channel] + c[channel]) / 3;
            return a;
        }
        const f32 size = f32(level.size[0]);
        const auto across = [&](i32 at) {
            return at < 0 ? -1.00001f : at > last ? 1.00001f : (2 * f32(at) + 1) / size - 1;
        };
        const CubeFace next = CubeFace::beyond(face, across(x), across(y));
        return texel(min(u32(next.u * size), u32(last)), min(u32(next.v * size), u32(last)), 0, next.index);
    }

    // `step` has one bit for each axis.
    ARGOT_INLINE Array<T, 4> neighbour(u32 step) const {
        if (!level.layers) return {};
        const i32 x = corner[0] + i32(step & 1), y = corner[1] + i32(step >> 1 & 1), z = corner[2] + i32(step >> 2);
        if constexpr (Shape == 4) return cube_texel(x, y);
        else return texel(wrapped(0, x), axes > 1 ? wrapped(1, y) : 0, axes > 2 ? wrapped(2, z) : 0, 0);
    }
};

//: sample
template <class T, int Shape, bool Compares>
ARGOT_OUTLINE Array<T, 4> sample(u64 texture, u64 sampler_handle, f32 u, f32 v, f32 w, f32 layer, u32 offset_x,
                                 u32 offset_y, u32 offset_z, f32 reference, f32 lod, f32 lowest_lod) {
    if (!texture) return {};
    const Sampler& sampler = sampler_at(sampler_handle);
    const bool shrinks = sampler.maxLod > 0 && max(lod + sampler.mipBias, max(sampler.minLod, lowest_lod)) > 0;
    const bool is_linear = is_float<T> && (shrinks ? sampler.minFilter : sampler.magFilter) == Filter::Linear;
    lod = sampled_level(texture, sampler_handle, lod, lowest_lod);
    if (!is_float<T>) lod = round(lod);

    Array<T, 4> sum = {};
    const f32 between = lod - floor(lod);
    for (u32 coarser = 0; coarser <= u32(between > 0); ++coarser) {
        const Footprint<T, Shape, Compares> near(texture, u32(lod) + coarser, sampler, {{u, v, w, layer}},
                                                 {{offset_x, offset_y, offset_z}}, is_linear, reference);
        for (u32 step = 0; step < (is_linear ? 1u << near.axes : 1); ++step) {
            f32 weight = coarser ? between : 1 - between;
            for (int axis = 0; is_linear && axis < near.axes; ++axis) {
                weight *= step >> axis & 1 ? near.fraction[axis] : 1 - near.fraction[axis];
            }
            if (weight == 0) continue;
            const Array<T, 4> color = near.neighbour(step);
            for (int channel = 0; channel < 4; ++channel) sum[channel] += color[channel] * T(weight);
        }
    }
    return sum;
}

//: gather_texels
template <class T, int Shape, bool Compares>
ARGOT_OUTLINE Array<T, 4> gather_texels(u64 texture, u64 sampler, f32 u, f32 v, f32 w, f32 layer, u32 offset_x,
                                        u32 offset_y, u32 offset_z, f32 reference, u32 channel) {
    const Footprint<T, Shape, Compares> near(texture, 0, sampler_at(sampler), {{u, v, w, layer}},
                                             {{offset_x, offset_y, offset_z}}, true, reference);
    Array<T, 4> found;
    for (u32 corner = 0; corner < 4; ++corner) found[corner] = near.neighbour(corner ^ (corner < 2 ? 2 : 3))[channel];
    return found;
}
