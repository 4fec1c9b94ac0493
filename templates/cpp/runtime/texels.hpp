// Texels in their formats. A texture is the address of the host's struct; a missing one, or a texel outside it, reads
// zero. Coordinates are scalars or lanes, and lanes share their texture.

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
        if (run != 2 && run != 3) return {narrow[(number - 9) % 7], run < 2 ? run + 1 : 4, 1, run == 5};
    }
    if (number >= 70 && number <= 97 && number / 7 != 12)
        return {number % 7 == 6 ? E::floating : narrow[number % 7], number / 7 - 9, 2, false};
    if (number >= 98 && number <= 111) {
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
    u64 texels = 0, count = 0;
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
        for (;; --level) {
            count = u64(size[0]) * size[1] * size[2] * layers * samples;
            if (!level) break;
            texels += count * format.bytes();
            for (u32& extent : size) extent = max(extent / 2, 1u);
        }
    }

    template <class U>
    ARGOT_INLINE Like<U, bool> holds(const U& x, const U& y, const U& z, const U& layer, const U& sample) const {
        return (x < size[0]) & (y < size[1]) & (z < size[2]) & (layer < layers) & (sample < samples);
    }
    template <class U> ARGOT_INLINE U index(const U& x, const U& y, const U& z, const U& layer, const U& sample) const {
        return (((layer * size[2] + z) * size[1] + y) * size[0] + x) * samples + sample;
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
    if (level.format.bytes() != bytes || !level.holds(x, y, z, layer, sample)) return 0;
    return level.texels + u64(level.index(x, y, z, layer, sample)) * bytes;
}

//: Field Color
template <class U, class T> using Color = Array<Like<U, T>, 4>;

// Where a channel lies in the words of a texel. One of 64 bits takes the next word too.
struct Field {
    u32 word, shift, bits, greatest;

    ARGOT_INLINE Field(const TexelFormat& format, u32 channel) {
        const u32 spacing = format.encoding == Encoding::eleven_bit ? 11
                            : format.encoding >= Encoding::ten_bit  ? 10
                                                                    : 8 * format.channel_bytes;
        const u32 start = spacing * (format.is_bgr && channel < 3 ? 2 - channel : channel);
        word = start / 32, shift = start % 32, bits = min(spacing, 32 - shift), greatest = ~0u >> (32 - bits);
    }
};

//: read_words
// A texel of N times S.
template <class S, int N> ARGOT_INLINE Array<u32, N> read_words(const Level& level, u32 index, bool mask) {
    return load<S, N, N * sizeof(S)>(level.texels, mask ? level.count : 0, index);
}
template <class S, int N>
ARGOT_INLINE Array<vu32, N> read_words(const Level& level, const vu32& index, const Mask& mask) {
    // Only the commonest sizes are worth the code for neighbouring texels.
    if constexpr (sizeof(S) == 4 && (N == 1 || N == 4))
        return gather<S, N, N * 4>(level.texels, level.count, index, mask);
    else return gather_each<S, N, N * sizeof(S)>(level.texels, index, mask & in_range(index, level.count));
}

//: read_texels
template <class U>
ARGOT_INLINE Like<U, f32> decode_float(const TexelFormat& format, const Field& field, u32 channel, const U& raw) {
    using V = Like<U, f32>;
    using I = Like<U, i32>;
    if (format.encoding == Encoding::floating && field.bits == 32) return bit_cast<V>(raw);
    if (format.encoding == Encoding::floating || format.encoding == Encoding::eleven_bit)
        return f16tof32(raw << (field.bits == 16 ? 0 : 15 - field.bits));
    if (format.encoding == Encoding::snorm) {
        const I extended = cast<I>(raw << (32 - field.bits)) >> i32(32 - field.bits);
        return greater(cast<V>(extended) / f32(field.greatest / 2), V(-1));
    }
    if (format.encoding != Encoding::unorm && format.encoding != Encoding::srgb && format.encoding != Encoding::ten_bit)
        return 0;
    const V value = cast<V>(cast<I>(raw)) / f32(field.greatest);
    if (format.encoding != Encoding::srgb || channel == 3) return value;
    return select(value <= 0.04045f, value / 12.92f, exp2(log2((value + 0.055f) / 1.055f) * 2.4f));
}

// Lanes outside the mask get what a texel of zeros holds.
template <class T, class U> ARGOT_OUTLINE Color<U, T> read_texels(const Level& level, U index, Like<U, bool> mask) {
    const TexelFormat& format = level.format;
    U words[4];
    words[0] = words[1] = 0;
    const auto keep = [&](const auto& found) ARGOT_ALWAYS {
        for (u32 index = 0; index < sizeof found / sizeof(U); ++index) words[index] = found[index];
    };
    switch (format.bytes()) {
    case 1: keep(read_words<u8, 1>(level, index, mask)); break;
    case 2: keep(read_words<u16, 1>(level, index, mask)); break;
    case 4: keep(read_words<u32, 1>(level, index, mask)); break;
    case 8: keep(read_words<u32, 2>(level, index, mask)); break;
    case 12: keep(read_words<u32, 3>(level, index, mask)); break;
    case 16:
        if constexpr (sizeof(T) == 4) return bit_cast<Color<U, T>>(read_words<u32, 4>(level, index, mask));
        else keep(read_words<u32, 4>(level, index, mask));
    }
    Color<U, T> color = {{T(0), T(0), T(0), T(1)}};
    ARGOT_ROLLED
    for (u32 channel = 0; channel < format.channels - (format.encoding == Encoding::eleven_bit); ++channel) {
        const Field field(format, channel);
        const U raw = words[field.word] >> field.shift & field.greatest;
        if constexpr (is_float<T>) {
            color[channel] = decode_float(format, field, channel, raw);
        } else {
            using W = Like<U, T>;
            const T sign = format.encoding == Encoding::signed_integer ? field.greatest / 2 + 1 : 0;
            color[channel] = (cast<W>(raw) ^ sign) - sign;
            if constexpr (sizeof(T) == 8) {
                if (format.channel_bytes == 8) color[channel] = cast<W>(raw) | cast<W>(words[1]) << T(32);
            }
        }
    }
    return color;
}

//: first_active
// The value in the lowest lane of a mask that has one.
template <class T, class M> ARGOT_INLINE T first_active(T value, const M&) { return value; }
template <class T> ARGOT_INLINE T first_active(Lanes<T> value, const Mask& mask) {
    return value[lowest_bit(ballot(mask))];
}

//: load_texel
template <class T, class U>
ARGOT_OUTLINE Color<U, T> load_texel(u64 texture, const U& x, const U& y, const U& z, const U& layer, const U& sample,
                                     const U& mip, Like<U, bool> left = Like<U, bool>(true)) {
    Color<U, T> color = {};
    while (any(left)) {
        const u32 number = first_active(mip, left);
        const Level level(texture, number);
        const Like<U, bool> inside = left & (mip == number) & level.holds(x, y, z, layer, sample);
        const Color<U, T> found = read_texels<T>(level, level.index(x, y, z, layer, sample), inside);
        for (int channel = 0; channel < 4; ++channel) color[channel] = select(inside, found[channel], color[channel]);
        left &= mip != number;
    }
    return color;
}

//: store_texel
template <class V>
ARGOT_INLINE Like<V, u32> encode_float(const TexelFormat& format, const Field& field, u32 channel, const V& value) {
    using U = Like<V, u32>;
    if (format.encoding == Encoding::floating && field.bits == 32) return bit_cast<U>(value);
    if (format.encoding == Encoding::floating || format.encoding == Encoding::eleven_bit) {
        const U half = f32tof16(field.bits == 16 ? value : greater(value, V(0)));
        return half >> (field.bits == 16 ? 0 : 15 - field.bits);
    }
    if (format.encoding == Encoding::integer || format.encoding == Encoding::signed_integer ||
        format.encoding == Encoding::ten_bit_integer)
        return 0;
    const bool is_signed = format.encoding == Encoding::snorm;
    V unit = lesser(greater(value, V(is_signed ? -1.0f : 0.0f)), V(1));
    if (format.encoding == Encoding::srgb && channel < 3)
        unit = select(unit <= 0.0031308f, unit * 12.92f, 1.055f * exp2(log2(unit) * (1 / 2.4f)) - 0.055f);
    return cast<U>(cast<Like<V, i32>>(round(unit * f32(field.greatest >> is_signed))));
}

template <class U> ARGOT_INLINE U encode_integer(const TexelFormat& format, const Field& field, const U& value) {
    using I = Like<U, i32>;
    if (format.encoding != Encoding::signed_integer) return min(value, U(field.greatest));
    const i32 greatest = i32(field.greatest / 2);
    return cast<U>(min(max(cast<I>(value), I(-greatest - 1)), I(greatest)));
}

template <class S, class... U> ARGOT_INLINE void write_words(const Level& level, u32 index, bool mask, U... words) {
    store<S, sizeof...(U) * sizeof(S)>(level.texels, mask ? level.count : 0, index, words...);
}
template <class S, class... U>
ARGOT_INLINE void write_words(const Level& level, const vu32& index, const Mask& mask, const U&... words) {
    scatter<S, sizeof...(U) * sizeof(S)>(level.texels, level.count, index, mask, words...);
}

template <class U, class V>
ARGOT_OUTLINE void store_texel(u64 texture, const U& x, const U& y, const U& z, const U& layer, const U& sample,
                               const V& r, const V& g, const V& b, const V& a,
                               Like<U, bool> mask = Like<U, bool>(true)) {
    const Level level(texture, 0);
    const TexelFormat& format = level.format;
    const V* const color[] = {&r, &g, &b, &a};
    U words[4] = {};
    ARGOT_ROLLED
    for (u32 channel = 0; channel < format.channels - (format.encoding == Encoding::eleven_bit); ++channel) {
        const Field field(format, channel);
        U raw;
        if constexpr (is_float<ScalarOf<V>>) raw = encode_float(format, field, channel, *color[channel]);
        else raw = encode_integer(format, field, cast<U>(*color[channel]));
        words[field.word] |= (raw & field.greatest) << field.shift;
    }
    if constexpr (sizeof(ScalarOf<V>) == 8) {
        if (format.channel_bytes == 8) words[1] = cast<U>(r >> u64(32));
    }
    const U index = level.index(x, y, z, layer, sample);
    mask &= level.holds(x, y, z, layer, sample);
    switch (format.bytes()) {
    case 1: return write_words<u8>(level, index, mask, words[0]);
    case 2: return write_words<u16>(level, index, mask, words[0]);
    case 4: return write_words<u32>(level, index, mask, words[0]);
    case 8: return write_words<u32>(level, index, mask, words[0], words[1]);
    case 12: return write_words<u32>(level, index, mask, words[0], words[1], words[2]);
    case 16: return write_words<u32>(level, index, mask, words[0], words[1], words[2], words[3]);
    }
}
