#if defined(__GNUC__)
#define ARGOT_EXPORT extern "C" __attribute__((visibility("default")))
#define ARGOT_EXPORT_ONCE ARGOT_EXPORT __attribute__((weak))
#define ARGOT_OUTLINE __attribute__((noinline))
#define ARGOT_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define ARGOT_ROLLED _Pragma("GCC unroll 1")
#define ARGOT_BUILTIN(name) __builtin_##name
#define ARGOT_INFINITY __builtin_inff()
// Vectors never cross the ABI, and a shader may well compute what it does not use or compare what cannot differ.
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Wpsabi"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#pragma GCC diagnostic ignored "-Wimplicit-fallthrough"
#pragma GCC diagnostic ignored "-Wbitwise-instead-of-logical"
#pragma GCC diagnostic ignored "-Wparentheses"
#pragma GCC diagnostic ignored "-Wformat"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wtautological-compare"
#else
#include <atomic>
#include <math.h>
#include <stdio.h>
#include <string.h>
#if defined(_WIN32)
#define ARGOT_EXPORT extern "C" __declspec(dllexport)
#else
#define ARGOT_EXPORT extern "C"
#endif
#define ARGOT_EXPORT_ONCE ARGOT_EXPORT
#define ARGOT_OUTLINE inline
#define ARGOT_LIKELY(condition) (condition)
#define ARGOT_ROLLED
#define ARGOT_BUILTIN(name) ::name
#define ARGOT_INFINITY INFINITY
#endif

// Without optimisation, inlining would only slow the compiler down.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define ARGOT_ALWAYS __attribute__((always_inline))
#else
#define ARGOT_ALWAYS
#endif
#define ARGOT_INLINE ARGOT_ALWAYS inline

#if defined(__GNUC__) && !defined(ARGOT_PLAIN_ARRAYS)
#define ARGOT_VECTORS 1
#else
#define ARGOT_VECTORS 0
#endif
#if ARGOT_VECTORS && defined(__AVX2__)
#define ARGOT_AVX2 1
#else
#define ARGOT_AVX2 0
#endif
#if ARGOT_AVX2 && defined(__AVX512F__) && defined(__AVX512DQ__) && defined(__AVX512BW__) && defined(__AVX512VL__)
#define ARGOT_AVX512 1
#else
#define ARGOT_AVX512 0
#endif

// The lanes of a shader that cannot tell how many it has, where `most` would suit 32 registers of 64 bytes.
#define ARGOT_FITTING(most) (ARGOT_AVX512 ? most : ARGOT_AVX2 && most > 16 ? 16 : 8)
// A register of the machine. A wave is as many of them as it needs, since compilers lower wider vectors poorly.
#define ARGOT_PART_BYTES                     \
    (!ARGOT_VECTORS || ARGOT_LANES == 1 ? 0  \
     : ARGOT_AVX512 && ARGOT_LANES > 8  ? 64 \
     : ARGOT_AVX2 && ARGOT_LANES > 4    ? 32 \
                                        : 16)

#if defined(__clang__)
#define ARGOT_GCC_OR_CLANG(gcc, clang) clang
#else
#define ARGOT_GCC_OR_CLANG(gcc, clang) gcc
#endif

// <thread> alone would take longer to compile than a small shader does.
#if defined(__unix__) || defined(__APPLE__)
#define ARGOT_POSIX 1
#include <pthread.h>
#include <unistd.h>
#else
#define ARGOT_POSIX 0
#include <thread>
#endif

static_assert(sizeof(void*) == 8, "the parameters are laid out for 64-bit pointers");

template <class T, int N> struct ArgotArray {
    T items[N];
    ARGOT_INLINE T& operator[](int index) { return items[index]; }
    ARGOT_INLINE const T& operator[](int index) const { return items[index]; }
};
