// What only device code has, in pieces as in common.hpp. It includes nothing, as NVRTC spends most of its time on
// headers.

//: bit_cast
template <class To, class From> ARGOT_INLINE To bit_cast(From from)
{
    To to{};
    memcpy(&to, &from, sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
    return to;
}

//: half to_float to_half
struct half { unsigned short bits; };
ARGOT_INLINE float to_float(half a) { float r; asm("cvt.f32.f16 %0, %1;" : "=f"(r) : "h"(a.bits)); return r; }
ARGOT_INLINE half to_half(float a) { half r; asm("cvt.rn.f16.f32 %0, %1;" : "=h"(r.bits) : "f"(a)); return r; }
ARGOT_INLINE half to_half(double a) { half r; asm("cvt.rn.f16.f64 %0, %1;" : "=h"(r.bits) : "d"(a)); return r; }
#define ARGOT_HALF(op, name) \
    ARGOT_INLINE half operator op(half a, half b) \
    { half r; asm(name " %0, %1, %2;" : "=h"(r.bits) : "h"(a.bits), "h"(b.bits)); return r; } \
    ARGOT_INLINE void operator op##=(half& a, half b) { a = a op b; }
ARGOT_HALF(+, "add.f16") ARGOT_HALF(-, "sub.f16") ARGOT_HALF(*, "mul.f16")
ARGOT_INLINE half operator/(half a, half b) { return to_half(to_float(a) / to_float(b)); }
ARGOT_INLINE void operator/=(half& a, half b) { a = a / b; }
ARGOT_INLINE half operator-(half a) { return {(unsigned short)(a.bits ^ 0x8000)}; }

//: scalar_countbits scalar_reversebits scalar_firstbithigh scalar_firstbitlow
ARGOT_INLINE unsigned scalar_countbits(unsigned a) { return __popc(a); }
ARGOT_INLINE unsigned scalar_reversebits(unsigned a) { return __brev(a); }
ARGOT_INLINE unsigned scalar_firstbitlow(unsigned a) { return __ffs(a) - 1; }
ARGOT_INLINE unsigned scalar_firstbithigh(unsigned a) { return 31 - __clz(a); }
ARGOT_INLINE unsigned scalar_firstbithigh(int a) { return 31 - __clz(a < 0 ? ~a : a); }

//: read_constant
// One, two or four words, through the read-only cache. Unlike `__ldg` this is not volatile, so it can leave a loop.
template <class T> ARGOT_INLINE T read_constant(const T& place)
{
    union { unsigned words[4]; T value; } read;
    unsigned* w = read.words;
    if (sizeof(T) == 4)
        asm("ld.global.nc.b32 %0, [%1];" : "=r"(w[0]) : "l"(&place));
    else if (sizeof(T) == 8)
        asm("ld.global.nc.v2.b32 {%0, %1}, [%2];" : "=r"(w[0]), "=r"(w[1]) : "l"(&place));
    else
        asm("ld.global.nc.v4.b32 {%0, %1, %2, %3}, [%4];"
            : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3]) : "l"(&place));
    return read.value;
}

//: Handle
// A texture or a surface object, or a sampler, which is not used.
using Handle = unsigned long long;

//: Elements at_byte
// In a byte-address buffer, `count` is of bytes.
template <class T> struct Elements
{
    T* data;
    unsigned long long count;
    template <class I> ARGOT_METHOD T& operator[](I index) const { return data[index]; }
};
template <class T> ARGOT_INLINE T& at_byte(Elements<unsigned> buffer, unsigned offset)
{
    return *(T*)((char*)buffer.data + (offset & -(unsigned)sizeof(T)));
}

//: CountedElements append_element consume_element
template <class T> struct CountedElements { Elements<T> elements; Elements<int> counter; };
template <class T> ARGOT_INLINE void append_element(CountedElements<T> buffer, T value)
{
    buffer.elements[atomicAdd(buffer.counter.data, 1)] = value;
}
template <class T> ARGOT_INLINE T consume_element(CountedElements<T> buffer)
{
    return buffer.elements[atomicAdd(buffer.counter.data, -1) - 1];
}

//: thread_in_group group_in_grid group_size grid_size thread_in_grid
ARGOT_INLINE uint3 thread_in_group() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
ARGOT_INLINE uint3 group_in_grid() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
ARGOT_INLINE uint3 group_size() { return {blockDim.x, blockDim.y, blockDim.z}; }
ARGOT_INLINE uint3 grid_size() { return {gridDim.x, gridDim.y, gridDim.z}; }
ARGOT_INLINE uint3 thread_in_grid()
{
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
        blockIdx.z * blockDim.z + threadIdx.z};
}

//: thread_index lane_index wave_index wave_count launched_lanes
ARGOT_INLINE unsigned thread_index() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
ARGOT_INLINE unsigned lane_index() { unsigned r; asm("mov.u32 %0, %%laneid;" : "=r"(r)); return r; }
ARGOT_INLINE unsigned wave_index() { return thread_index() / 32; }
ARGOT_INLINE unsigned wave_count() { return (blockDim.x * blockDim.y * blockDim.z + 31) / 32; }
ARGOT_INLINE unsigned launched_lanes()
{
    unsigned left = blockDim.x * blockDim.y * blockDim.z - wave_index() * 32;
    return left < 32 ? (1u << left) - 1 : ~0u;
}

//: fence_and_wait
ARGOT_INLINE void fence_and_wait() { __threadfence(); __syncthreads(); }

//: Word
// The unsigned integer that atomics and shuffles move a value as.
template <int size> struct Word { using Type = unsigned short; };
template <> struct Word<4> { using Type = unsigned; };
template <> struct Word<8> { using Type = unsigned long long; };

//: Sum Product Least Greatest And Or Xor
struct Sum { template <class T> ARGOT_METHOD T operator()(T a, T b) { return a + b; } };
struct Product { template <class T> ARGOT_METHOD T operator()(T a, T b) { return a * b; } };
struct And { template <class T> ARGOT_METHOD T operator()(T a, T b) { return a & b; } };
struct Or { template <class T> ARGOT_METHOD T operator()(T a, T b) { return a | b; } };
struct Xor { template <class T> ARGOT_METHOD T operator()(T a, T b) { return a ^ b; } };
// A NaN loses to any number.
struct Least
{
    template <class T> ARGOT_METHOD T operator()(T a, T b) { return b < a || a != a ? b : a; }
    ARGOT_METHOD half operator()(half a, half b) { return to_half(::fminf(to_float(a), to_float(b))); }
};
struct Greatest
{
    template <class T> ARGOT_METHOD T operator()(T a, T b) { return a < b || a != a ? b : a; }
    ARGOT_METHOD half operator()(half a, half b) { return to_half(::fmaxf(to_float(a), to_float(b))); }
};

//: atomic_load atomic_store atomic_compare_exchange
template <class T> ARGOT_INLINE T atomic_load(T* place)
{
    return bit_cast<T>(*(volatile typename Word<sizeof(T)>::Type*)place);
}
template <class T> ARGOT_INLINE void atomic_store(T* place, T value)
{
    using Bits = typename Word<sizeof(T)>::Type;
    *(volatile Bits*)place = bit_cast<Bits>(value);
}
template <class T> ARGOT_INLINE T atomic_compare_exchange(T* place, T expected, T value)
{
    using Bits = typename Word<sizeof(T)>::Type;
    return bit_cast<T>(atomicCAS((Bits*)place, bit_cast<Bits>(expected), bit_cast<Bits>(value)));
}

//: atomic_add atomic_sub atomic_min atomic_max atomic_and atomic_or atomic_xor atomic_exchange atomic_update Second
// CUDA's own function where it has one for the type, and else a loop.
template <class T, class F> ARGOT_INLINE T atomic_update(T* place, T value, F combine)
{
    using Bits = typename Word<sizeof(T)>::Type;
    for (T old = atomic_load(place);;)
    {
        T found = atomic_compare_exchange(place, old, combine(old, value));
        if (bit_cast<Bits>(found) == bit_cast<Bits>(old))
            return old;
        old = found;
    }
}
struct Second { template <class T> ARGOT_METHOD T operator()(T, T b) { return b; } };
#define ARGOT_OWN(name, own, T, As) ARGOT_INLINE T name(T* place, T value) { return own((As*)place, (As)value); }
#define ARGOT_ATOMIC(name, own, Combine, Wide) \
    template <class T> ARGOT_INLINE T name(T* place, T value) { return atomic_update(place, value, Combine()); } \
    ARGOT_OWN(name, own, int, int) ARGOT_OWN(name, own, unsigned, unsigned) ARGOT_OWN(name, own, long long, Wide) \
    ARGOT_OWN(name, own, unsigned long long, unsigned long long)
ARGOT_ATOMIC(atomic_add, atomicAdd, Sum, unsigned long long)
ARGOT_ATOMIC(atomic_min, atomicMin, Least, long long)
ARGOT_ATOMIC(atomic_max, atomicMax, Greatest, long long)
ARGOT_ATOMIC(atomic_and, atomicAnd, And, unsigned long long)
ARGOT_ATOMIC(atomic_or, atomicOr, Or, unsigned long long)
ARGOT_ATOMIC(atomic_xor, atomicXor, Xor, unsigned long long)
ARGOT_ATOMIC(atomic_exchange, atomicExch, Second, unsigned long long)
ARGOT_OWN(atomic_exchange, atomicExch, float, float)
ARGOT_OWN(atomic_add, atomicAdd, float, float)
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
ARGOT_OWN(atomic_add, atomicAdd, double, double)
#endif
template <class T> ARGOT_INLINE T atomic_sub(T* place, T value) { return atomic_add(place, (T)-value); }

//: lanes_that_agree wave_is_first_lane wave_any wave_all wave_ballot
ARGOT_INLINE unsigned lanes_that_agree(unsigned lanes, bool side)
{
    unsigned yes = __ballot_sync(lanes, side);
    return side ? yes : lanes & ~yes;
}
ARGOT_INLINE bool wave_is_first_lane(unsigned lanes) { return lane_index() == __ffs(lanes) - 1; }
ARGOT_INLINE bool wave_any(unsigned lanes, bool a) { return __any_sync(lanes, a); }
ARGOT_INLINE bool wave_all(unsigned lanes, bool a) { return __all_sync(lanes, a); }
ARGOT_INLINE uint4 wave_ballot(unsigned lanes, bool a) { return {__ballot_sync(lanes, a), 0, 0, 0}; }

//: wave_read_lane wave_read_first wave_quad_across_x wave_quad_across_y wave_quad_across_diagonal
template <class T> ARGOT_INLINE T wave_read_lane(unsigned lanes, T a, unsigned lane)
{
    return bit_cast<T>(__shfl_sync(lanes, bit_cast<typename Word<sizeof(T) == 8 ? 8 : 4>::Type>(a), lane));
}
template <class T> ARGOT_INLINE T wave_read_first(unsigned lanes, T a)
{
    return wave_read_lane(lanes, a, __ffs(lanes) - 1);
}
template <class T> ARGOT_INLINE T wave_quad_across_x(unsigned lanes, T a)
{
    return wave_read_lane(lanes, a, lane_index() ^ 1);
}
template <class T> ARGOT_INLINE T wave_quad_across_y(unsigned lanes, T a)
{
    return wave_read_lane(lanes, a, lane_index() ^ 2);
}
template <class T> ARGOT_INLINE T wave_quad_across_diagonal(unsigned lanes, T a)
{
    return wave_read_lane(lanes, a, lane_index() ^ 3);
}

//: wave_sum wave_product wave_min wave_max wave_and wave_or wave_xor wave_reduce
// A whole wave takes five steps. Any other takes one for each lane.
template <class T, class F> ARGOT_INLINE T wave_reduce(unsigned lanes, T a, F combine)
{
    if (lanes == ~0u)
    {
        for (unsigned step = 16; step > 0; step /= 2)
            a = combine(a, wave_read_lane(~0u, a, lane_index() ^ step));
        return a;
    }
    T total = wave_read_first(lanes, a);
    for (unsigned rest = lanes & (lanes - 1); rest; rest &= rest - 1)
        total = combine(total, wave_read_lane(lanes, a, __ffs(rest) - 1));
    return total;
}
template <class T> ARGOT_INLINE T wave_sum(unsigned lanes, T a) { return wave_reduce(lanes, a, Sum()); }
template <class T> ARGOT_INLINE T wave_product(unsigned lanes, T a) { return wave_reduce(lanes, a, Product()); }
template <class T> ARGOT_INLINE T wave_min(unsigned lanes, T a) { return wave_reduce(lanes, a, Least()); }
template <class T> ARGOT_INLINE T wave_max(unsigned lanes, T a) { return wave_reduce(lanes, a, Greatest()); }
template <class T> ARGOT_INLINE T wave_and(unsigned lanes, T a) { return wave_reduce(lanes, a, And()); }
template <class T> ARGOT_INLINE T wave_or(unsigned lanes, T a) { return wave_reduce(lanes, a, Or()); }
template <class T> ARGOT_INLINE T wave_xor(unsigned lanes, T a) { return wave_reduce(lanes, a, Xor()); }

//: wave_prefix_sum wave_prefix_product wave_prefix one_like
template <class T> ARGOT_INLINE T one_like(T) { return 1; }
ARGOT_INLINE half one_like(half) { return {0x3C00}; }
template <class T, class F> ARGOT_INLINE T wave_prefix(unsigned lanes, T a, T total, F combine)
{
    unsigned lane = lane_index();
    if (lanes == ~0u)
    {
        for (unsigned step = 1; step < 32; step *= 2)
        {
            T below = wave_read_lane(~0u, a, lane - step);
            a = lane < step ? a : combine(below, a);
        }
        a = wave_read_lane(~0u, a, lane - 1);
        return lane == 0 ? total : a;
    }
    for (unsigned rest = lanes; rest; rest &= rest - 1)
    {
        T theirs = wave_read_lane(lanes, a, __ffs(rest) - 1);
        total = __ffs(rest) - 1 < lane ? combine(total, theirs) : total;
    }
    return total;
}
template <class T> ARGOT_INLINE T wave_prefix_sum(unsigned lanes, T a) { return wave_prefix(lanes, a, T{}, Sum()); }
template <class T> ARGOT_INLINE T wave_prefix_product(unsigned lanes, T a)
{
    return wave_prefix(lanes, a, one_like(a), Product());
}
