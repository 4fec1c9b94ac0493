// Maths, atomics, barriers and SIMD groups. Every argument of a function must have one type: Metal would convert some,
// and Argot does not rely on that.

// Returns once every other thread of the group has called it or ended.
extern "C" void wait_for_group();

namespace metal {

template <class T> constexpr int __bits = 8 * sizeof(T);

// Each defines a function of scalars `a`, `b` and `c`, and the same for each component of vectors.
#define EACH(Result, call)                                                                                             \
    {                                                                                                                  \
        vec<Result, N> result;                                                                                         \
        for (int i = 0; i < N; i++) result[i] = call;                                                                  \
        return result;                                                                                                 \
    }
#define ONE(name, takes, Result, body)                                                                                 \
    template <class T> __only<takes<T>, Result> name(T a) { return Result(body); }                                       \
    template <class T, int N> vec<Result, N> name(vec<T, N> a) EACH(Result, name(a[i]))
#define TWO(name, takes, body)                                                                                         \
    template <class T> __only<takes<T>, T> name(T a, T b) { return T(body); }                                            \
    template <class T, int N> vec<T, N> name(vec<T, N> a, vec<T, N> b) EACH(T, name(a[i], b[i]))
#define THREE(name, takes, body)                                                                                       \
    template <class T> __only<takes<T>, T> name(T a, T b, T c) { return T(body); }                                       \
    template <class T, int N> vec<T, N> name(vec<T, N> a, vec<T, N> b, vec<T, N> c) EACH(T, name(a[i], b[i], c[i]))
#define FROM_C(name) ONE(name, __is_float, T, __builtin_##name##f(a))

FROM_C(floor) FROM_C(ceil) FROM_C(trunc) FROM_C(rint) FROM_C(sqrt) FROM_C(exp) FROM_C(exp2) FROM_C(log) FROM_C(log2)
FROM_C(sin) FROM_C(cos) FROM_C(tan) FROM_C(asin) FROM_C(acos) FROM_C(atan)
FROM_C(sinh) FROM_C(cosh) FROM_C(tanh) FROM_C(asinh) FROM_C(acosh) FROM_C(atanh)
TWO(pow, __is_float, __builtin_powf(a, b))
TWO(atan2, __is_float, __builtin_atan2f(a, b))
TWO(fmod, __is_float, __builtin_fmodf(a, b))
TWO(fmin, __is_float, __builtin_fminf(a, b))
TWO(fmax, __is_float, __builtin_fmaxf(a, b))
TWO(min, __is_integer, a < b ? a : b)
TWO(max, __is_integer, a < b ? b : a)
TWO(step, __is_float, b < a ? 0 : 1)
THREE(clamp, __is_number, __is_float<T> ? T(__builtin_fminf(__builtin_fmaxf(a, b), c)) : a < b ? b : a > c ? c : a)
THREE(fma, __is_float, __builtin_fmaf(a, b, c))
THREE(mix, __is_float, a + (b - a) * c)
ONE(abs, __is_number, T, __is_float<T> ? T(__builtin_fabsf(a)) : a < 0 ? T(-a) : a)
ONE(sign, __is_float, T, (a > 0) - (a < 0))
ONE(saturate, __is_float, T, clamp(a, T(0), T(1)))
ONE(fract, __is_float, T, a - floor(a))
ONE(rsqrt, __is_float, T, 1 / sqrt(a))
ONE(isnan, __is_float, bool, a != a)
ONE(isinf, __is_float, bool, __builtin_isinf(float(a)))
template <class T> T eased(T t) { return t * t * (3 - 2 * t); }
THREE(smoothstep, __is_float, eased(saturate(T((c - a) / (b - a)))))
ONE(popcount, __is_integer, T, __builtin_popcount(a))
ONE(reverse_bits, __is_integer, T, __builtin_bitreverse32(a))
ONE(clz, __is_integer, T, a ? __builtin_clz(a) : __bits<T>)
ONE(ctz, __is_integer, T, a ? __builtin_ctz(a) : __bits<T>)

template <class T> T select(T a, T b, bool c) { return c ? b : a; }
template <class T, int N> vec<T, N> select(vec<T, N> a, vec<T, N> b, vec<bool, N> c) EACH(T, c[i] ? b[i] : a[i])

template <int N> bool any(vec<bool, N> a) {
    for (int i = 0; i < N; i++) if (a[i]) return true;
    return false;
}
template <int N> bool all(vec<bool, N> a) { return !any(!a); }

// These take vectors of floats only.
template <class T, int N> __only<__is_float<T>, T> dot(vec<T, N> a, vec<T, N> b) {
    T sum = 0;
    for (int i = 0; i < N; i++) sum += a[i] * b[i];
    return sum;
}
template <class T, int N> T length(vec<T, N> a) { return sqrt(dot(a, a)); }
template <class T, int N> T distance(vec<T, N> a, vec<T, N> b) { return length(a - b); }
template <class T, int N> vec<T, N> normalize(vec<T, N> a) { return a / length(a); }
template <class T, int N> vec<T, N> reflect(vec<T, N> i, vec<T, N> n) { return i - T(2) * dot(n, i) * n; }
template <class T, int N> vec<T, N> faceforward(vec<T, N> n, vec<T, N> i, vec<T, N> r) {
    return n * T(dot(r, i) < 0 ? 1 : -1);
}
template <class T, int N> vec<T, N> refract(vec<T, N> i, vec<T, N> n, T eta) {
    T k = 1 - eta * eta * (1 - dot(n, i) * dot(n, i));
    return k < 0 ? vec<T, N>(0) : eta * i - (eta * dot(n, i) + sqrt(k)) * n;
}
template <class T> vec<T, 3> cross(vec<T, 3> a, vec<T, 3> b) {
    return vec<T, 3>(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
template <class T> T determinant(matrix<T, 2, 2> m) { return m[0][0] * m[1][1] - m[0][1] * m[1][0]; }
template <class T, int N> T determinant(matrix<T, N, N> m) {
    T sum = 0;
    for (int skipped = 0; skipped < N; skipped++) {
        matrix<T, N - 1, N - 1> rest;
        for (int i = 0; i < N - 1; i++)
            for (int j = 0; j < N - 1; j++) rest[i][j] = m[i + 1][j + (j >= skipped)];
        sum += T(skipped % 2 ? -1 : 1) * m[0][skipped] * determinant(rest);
    }
    return sum;
}

enum memory_order { memory_order_relaxed, memory_order_seq_cst };
enum thread_scope { thread_scope_simdgroup, thread_scope_threadgroup, thread_scope_device };
enum class mem_flags { mem_device = 1, mem_threadgroup = 2, mem_texture = 4 };
inline mem_flags operator|(mem_flags a, mem_flags b) { return mem_flags(int(a) | int(b)); }
inline void threadgroup_barrier(mem_flags) { wait_for_group(); }
inline void simdgroup_barrier(mem_flags) {}
inline void atomic_thread_fence(mem_flags, memory_order, thread_scope) {}

// Threads change places only at barriers, so plain accesses are atomic.
template <class T> struct atomic { T value; };
// OpenCL has types of these names.
#define atomic_int atomic<int>
#define atomic_uint atomic<uint>
#define atomic_float atomic<float>

#define FETCH(space, T, name, result)                                                                                  \
    inline T atomic_##name##_explicit(space atomic<T>* place, T b, memory_order) {                                     \
        T a = place->value;                                                                                            \
        place->value = result;                                                                                         \
        return a;                                                                                                      \
    }
#define ATOMICS(space, T)                                                                                              \
    FETCH(space, T, fetch_add, a + b) FETCH(space, T, fetch_sub, a - b) FETCH(space, T, exchange, b)                   \
    FETCH(space, T, fetch_min, min(a, b)) FETCH(space, T, fetch_max, max(a, b))                                        \
    FETCH(space, T, fetch_and, a & b) FETCH(space, T, fetch_or, a | b) FETCH(space, T, fetch_xor, a ^ b)               \
    inline T atomic_load_explicit(space atomic<T>* place, memory_order) { return place->value; }                       \
    inline void atomic_store_explicit(space atomic<T>* place, T value, memory_order) { place->value = value; }         \
    inline bool atomic_compare_exchange_weak_explicit(                                                                 \
        space atomic<T>* place, thread T* expected, T value, memory_order, memory_order) {                             \
        bool is_equal = place->value == *expected;                                                                     \
        if (is_equal) place->value = value; else *expected = place->value;                                             \
        return is_equal;                                                                                               \
    }
ATOMICS(device, int) ATOMICS(device, uint) ATOMICS(threadgroup, int) ATOMICS(threadgroup, uint)
FETCH(device, float, fetch_add, a + b) FETCH(device, float, fetch_sub, a - b)

// What a SIMD group can exchange: no bools, and nothing of 64 bits.
template <class T> constexpr bool __is_lane = __is_number<T> && sizeof(T) <= 4;
template <class T, int N> constexpr bool __is_lane<vec<T, N>> = __is_lane<T>;
#define ALONE(name, result) template <class T> __only<__is_lane<T>, T> name(T value) { return result; }

ALONE(simd_broadcast_first, value) ALONE(simd_sum, value) ALONE(simd_product, value) ALONE(simd_min, value)
ALONE(simd_max, value) ALONE(simd_and, value & value) ALONE(simd_or, value | value) ALONE(simd_xor, value | value)
ALONE(simd_prefix_exclusive_sum, T(0)) ALONE(simd_prefix_exclusive_product, T(1))
template <class T> __only<__is_lane<T>, T> simd_shuffle(T value, ushort) { return value; }
template <class T> __only<__is_lane<T>, T> quad_shuffle_xor(T value, ushort);
struct simd_vote {
    using vote_t = ulong;
    vote_t lanes;
    explicit operator vote_t() const { return lanes; }
};
inline simd_vote simd_ballot(bool condition) { return {condition}; }
inline bool simd_any(bool condition) { return condition; }
inline bool simd_all(bool condition) { return condition; }
inline bool simd_is_first() { return true; }
bool simd_is_helper_thread();

void discard_fragment();
template <class T> T dfdx(T);
template <class T> T dfdy(T);
template <class T> T fwidth(T);

}  // namespace metal
