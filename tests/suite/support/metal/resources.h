// Textures, samplers and meshes, which are only declared. Each handle takes eight bytes, as in an argument buffer.

namespace metal {

enum class access { sample, read, write, read_write };
enum class component { x, y, z, w };
enum memory_coherence { memory_coherence_threadgroup, memory_coherence_device };

struct sampler { ulong id; };
struct bias { explicit bias(float); };
struct level { explicit level(float); };
struct min_lod_clamp { explicit min_lod_clamp(float); };
struct gradient2d { gradient2d(float2, float2); };
struct gradient3d { gradient3d(float3, float3); };
struct gradientcube { gradientcube(float3, float3); };

template <class T> constexpr bool __is_channel = __is_number<T> && sizeof(T) >= 2 && sizeof(T) <= 4;

#define TEXTURE(name, usual, ...)                                                                                      \
    template <class T, access A = access::usual, memory_coherence = memory_coherence_threadgroup> struct name {        \
        static_assert(__is_channel<T>);                                                                                  \
        using Texel = vec<T, 4>;                                                                                       \
        ulong id;                                                                                                      \
        __VA_ARGS__                                                                                                    \
    };
#define WHERE(condition, Result) template <access B = A> __only<condition, Result>
#define SAMPLED(Result) WHERE(B == access::sample, Result)
#define ATOMIC(Result) WHERE(B == access::read_write && __is_integer<T>, Result)

// In each of these the last arguments are the parameters that lead to a texel. `OFFSET` ends a list where there is one.
#define OFFSET_2 , int2 = int2(0)
#define OFFSET_3 , int3 = int3(0)
#define OFFSET_NONE
#define SAMPLE(name, Result, Gradient, OFFSET, ...)                                                                    \
    SAMPLED(Result) name(sampler, __VA_ARGS__ OFFSET_##OFFSET) const;                                                  \
    SAMPLED(Result) name(sampler, __VA_ARGS__, bias OFFSET_##OFFSET) const;                                            \
    SAMPLED(Result) name(sampler, __VA_ARGS__, level OFFSET_##OFFSET) const;                                           \
    SAMPLED(Result) name(sampler, __VA_ARGS__, Gradient OFFSET_##OFFSET) const;                                        \
    SAMPLED(Result) name(sampler, __VA_ARGS__, min_lod_clamp OFFSET_##OFFSET) const;                                   \
    SAMPLED(Result) name(sampler, __VA_ARGS__, bias, min_lod_clamp OFFSET_##OFFSET) const;                             \
    SAMPLED(Result) name(sampler, __VA_ARGS__, Gradient, min_lod_clamp OFFSET_##OFFSET) const;
#define COLOURS(Gradient, OFFSET, ...)                                                                                 \
    SAMPLE(sample, Texel, Gradient, OFFSET, __VA_ARGS__)                                                               \
    SAMPLED(Texel) gather(sampler, __VA_ARGS__ OFFSET_##OFFSET, component = component::x) const;
#define DEPTHS(Gradient, OFFSET, ...)                                                                                  \
    SAMPLE(sample, T, Gradient, OFFSET, __VA_ARGS__)                                                                   \
    SAMPLE(sample_compare, T, Gradient, OFFSET, __VA_ARGS__, float)                                                    \
    SAMPLED(Texel) gather(sampler, __VA_ARGS__ OFFSET_##OFFSET) const;                                                 \
    SAMPLED(Texel) gather_compare(sampler, __VA_ARGS__, float OFFSET_##OFFSET) const;
#define READ(Result, ...) WHERE(B != access::write, Result) read(__VA_ARGS__) const;
#define WRITE(...)                                                                                                     \
    WHERE(B == access::write || B == access::read_write, void) write(Texel, __VA_ARGS__) const;                        \
    WHERE(B == access::read_write, void) fence();                                                                      \
    ATOMIC(Texel) atomic_load(__VA_ARGS__) const;                                                                      \
    ATOMIC(void) atomic_store(__VA_ARGS__, Texel) const;                                                               \
    ATOMIC(bool) atomic_compare_exchange_weak(__VA_ARGS__, thread Texel*, Texel) const;                                \
    ATOMIC(Texel) atomic_exchange(__VA_ARGS__, Texel) const;                                                           \
    ATOMIC(Texel) atomic_fetch_add(__VA_ARGS__, Texel) const;                                                          \
    ATOMIC(Texel) atomic_fetch_sub(__VA_ARGS__, Texel) const;                                                          \
    ATOMIC(Texel) atomic_fetch_min(__VA_ARGS__, Texel) const;                                                          \
    ATOMIC(Texel) atomic_fetch_max(__VA_ARGS__, Texel) const;                                                          \
    ATOMIC(Texel) atomic_fetch_and(__VA_ARGS__, Texel) const;                                                          \
    ATOMIC(Texel) atomic_fetch_or(__VA_ARGS__, Texel) const;                                                           \
    ATOMIC(Texel) atomic_fetch_xor(__VA_ARGS__, Texel) const;
#define LEVELS(Place)                                                                                                  \
    uint get_width(uint = 0) const;                                                                                    \
    uint get_height(uint = 0) const;                                                                                   \
    uint get_num_mip_levels() const;                                                                                   \
    SAMPLED(float) calculate_clamped_lod(sampler, Place) const;                                                        \
    SAMPLED(float) calculate_unclamped_lod(sampler, Place) const;
#define __SAMPLES uint get_width() const; uint get_height() const; uint get_num_samples() const;
#define __LINE uint get_width() const; uint get_num_mip_levels() const;
#define __LAYERS uint get_array_size() const;

TEXTURE(texture_buffer, read, uint get_width() const; READ(Texel, uint) WRITE(uint))
TEXTURE(texture1d, sample, __LINE SAMPLED(Texel) sample(sampler, float) const; READ(Texel, uint) WRITE(uint))
TEXTURE(texture1d_array, sample,
    __LINE __LAYERS SAMPLED(Texel) sample(sampler, float, uint) const; READ(Texel, uint, uint) WRITE(uint, uint))
TEXTURE(texture2d, sample, LEVELS(float2) COLOURS(gradient2d, 2, float2) READ(Texel, uint2, uint = 0) WRITE(uint2))
TEXTURE(texture2d_array, sample,
    LEVELS(float2) __LAYERS COLOURS(gradient2d, 2, float2, uint) READ(Texel, uint2, uint, uint = 0) WRITE(uint2, uint))
TEXTURE(texture3d, sample,
    LEVELS(float3) uint get_depth(uint = 0) const; SAMPLE(sample, Texel, gradient3d, 3, float3)
    READ(Texel, uint3, uint = 0) WRITE(uint3))
TEXTURE(texturecube, sample, LEVELS(float3) COLOURS(gradientcube, NONE, float3))
TEXTURE(texturecube_array, sample, LEVELS(float3) __LAYERS COLOURS(gradientcube, NONE, float3, uint))
TEXTURE(texture2d_ms, read, __SAMPLES READ(Texel, uint2, uint))
TEXTURE(texture2d_ms_array, read, __SAMPLES __LAYERS READ(Texel, uint2, uint, uint))
TEXTURE(depth2d, sample, LEVELS(float2) DEPTHS(gradient2d, 2, float2) READ(T, uint2, uint = 0))
TEXTURE(depth2d_array, sample, LEVELS(float2) __LAYERS DEPTHS(gradient2d, 2, float2, uint) READ(T, uint2, uint, uint = 0))
TEXTURE(depthcube, sample, LEVELS(float3) DEPTHS(gradientcube, NONE, float3))
TEXTURE(depthcube_array, sample, LEVELS(float3) __LAYERS DEPTHS(gradientcube, NONE, float3, uint))
TEXTURE(depth2d_ms, read, __SAMPLES READ(T, uint2, uint))
TEXTURE(depth2d_ms_array, read, __SAMPLES __LAYERS READ(T, uint2, uint, uint))

enum class topology { point, line, triangle };
struct __NoPrimitive {};
template <class P> struct __Primitive { using type = P; };
template <> struct __Primitive<void> { using type = __NoPrimitive; };

template <class V, class P, int Vertices, int Primitives, topology> struct mesh {
    static_assert(Vertices <= 256 && Primitives <= 512);
    void set_primitive_count(uint) const;
    void set_vertex(uint, V) const;
    void set_primitive(uint, typename __Primitive<P>::type) const;
    void set_index(uint, uchar) const;
};
struct mesh_grid_properties { void set_threadgroups_per_grid(uint3); };

}  // namespace metal
