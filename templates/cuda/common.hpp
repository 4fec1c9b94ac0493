// What device code and host code share. Each piece starts with `//:` and the names that it defines, and is written to
// the output only if something there mentions one. A piece may use only those before it.

//: Array
// `Tag` tells a matrix from an array of its rows.
template <class T, int N, class Tag = void> struct Array
{
    T data[N];
    template <class I> ARGOT_METHOD T& operator[](I index) { return data[index]; }
    template <class I> ARGOT_METHOD const T& operator[](I index) const { return data[index]; }
};

//: wrapping_add wrapping_sub wrapping_mul wrapping_shl wrapping_neg
// Signed integers wrap in the source, and must not overflow in C++.
ARGOT_INLINE int wrapping_add(int a, int b) { return (unsigned)a + (unsigned)b; }
ARGOT_INLINE int wrapping_sub(int a, int b) { return (unsigned)a - (unsigned)b; }
ARGOT_INLINE int wrapping_mul(int a, int b) { return (unsigned)a * (unsigned)b; }
ARGOT_INLINE int wrapping_shl(int a, int b) { return (unsigned)a << b; }
ARGOT_INLINE long long wrapping_add(long long a, long long b) { return (unsigned long long)a + b; }
ARGOT_INLINE long long wrapping_sub(long long a, long long b) { return (unsigned long long)a - b; }
ARGOT_INLINE long long wrapping_mul(long long a, long long b) { return (unsigned long long)a * b; }
ARGOT_INLINE long long wrapping_shl(long long a, long long b) { return (unsigned long long)a << b; }
ARGOT_INLINE unsigned short wrapping_mul(unsigned short a, unsigned short b) { return (unsigned)a * b; }
template <class T> ARGOT_INLINE T wrapping_neg(T a) { return (T)(0ull - a); }

//: integer_abs
template <class T> ARGOT_INLINE T integer_abs(T a) { return a < 0 ? wrapping_neg(a) : a; }

//: least greatest
template <class T> ARGOT_INLINE T least(T a, T b) { return b < a ? b : a; }
template <class T> ARGOT_INLINE T greatest(T a, T b) { return a < b ? b : a; }

//: scalar_sign
template <class T> ARGOT_INLINE T scalar_sign(T a) { return (T)((a > 0) - (a < 0)); }

//: scalar_frac
ARGOT_INLINE float scalar_frac(float a) { return a - ::floorf(a); }
ARGOT_INLINE double scalar_frac(double a) { return a - ::floor(a); }

//: scalar_lerp
template <class T> ARGOT_INLINE T scalar_lerp(T a, T b, T t) { return a + (b - a) * t; }

//: scalar_step
template <class T> ARGOT_INLINE T scalar_step(T edge, T a) { return a < edge ? T(0) : T(1); }

//: scalar_smoothstep
template <class T> ARGOT_INLINE T scalar_smoothstep(T low, T high, T a)
{
    T t = (a - low) / (high - low);
    t = t > 0 ? (t < 1 ? t : T(1)) : T(0);
    return t * t * (3 - 2 * t);
}

//: scalar_isnan scalar_isinf
template <class T> ARGOT_INLINE bool scalar_isnan(T a) { return a != a; }
template <class T> ARGOT_INLINE bool scalar_isinf(T a) { return a == ARGOT_INFINITY || -a == ARGOT_INFINITY; }
