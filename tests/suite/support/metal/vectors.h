// Vectors, packed vectors, matrices and arrays. `SWIZZLES` lists the swizzles that the shader uses.

namespace metal {

template <bool, class T = void> struct __enable_if {};
template <class T> struct __enable_if<true, T> { using type = T; };
template <bool holds, class T = void> using __only = typename __enable_if<holds, T>::type;

template <class T> constexpr bool __is_float = __is_same(T, float) || __is_same(T, half);
template <class T> constexpr bool __is_integer = __is_integral(T) && !__is_same(T, bool);
template <class T> constexpr bool __is_number = __is_float<T> || __is_integer<T>;

template <class T, int N> struct vec;
template <class T, int N> struct packed_vec;

// How many components of scalar `T` an argument gives a constructor: a scalar converts, but a vector does not.
template <class T, class A> constexpr int __width = __is_number<A> || __is_same(A, bool) ? 1 : 100;
template <class T, int N> constexpr int __width<T, vec<T, N>> = N;

// An element lies in the address space of its owner.
#define INDEXED_IN(space, T, parts)                                                                                    \
    space T& operator[](long index) space& { return parts[index]; }                                                    \
    const space T& operator[](long index) const space& { return parts[index]; }
#define INDEXED(T, parts)                                                                                              \
    INDEXED_IN(thread, T, parts) INDEXED_IN(threadgroup, T, parts) INDEXED_IN(device, T, parts)                        \
    T operator[](long index) && { return parts[index]; }

// A component has no address, as in Metal.
#define COMPONENT(name, index)                                                                                         \
    T get_##name() const { static_assert(index < N); return at[index]; }                                              \
    void put_##name(T value) { static_assert(index < N); at[index] = value; }                                         \
    __declspec(property(get = get_##name, put = put_##name)) T name;

#define SWIZZLE(name, count, ...)                                                                                      \
    vec<T, count> get_##name() const { return pick<__VA_ARGS__>(); }                                                   \
    void put_##name(vec<T, count> value) { place<__VA_ARGS__>(value); }                                                \
    __declspec(property(get = get_##name, put = put_##name)) vec<T, count> name;

template <class T, int N> struct alignas(sizeof(T) * (N == 3 ? 4 : N)) vec {
    T at[N];

    vec() = default;
    vec(T all) { for (int i = 0; i < N; i++) at[i] = all; }
    template <class U> explicit vec(vec<U, N> other) { for (int i = 0; i < N; i++) at[i] = T(other.at[i]); }
    vec(packed_vec<T, N> other) { for (int i = 0; i < N; i++) at[i] = other.at[i]; }
    template <class... A, class = __only<(sizeof...(A) > 1) && (__width<T, A> + ...) == N>> vec(A... parts) {
        int next = 0;
        (append(next, parts), ...);
    }

    COMPONENT(x, 0) COMPONENT(y, 1) COMPONENT(z, 2) COMPONENT(w, 3) SWIZZLES
    INDEXED(T, at)

    template <class A> void append(int& next, A scalar) { at[next++] = T(scalar); }
    template <int M> void append(int& next, vec<T, M> part) { for (int i = 0; i < M; i++) at[next++] = part.at[i]; }
    template <int... I> vec<T, sizeof...(I)> pick() const {
        static_assert(((I < N) && ...));
        return vec<T, sizeof...(I)>(at[I]...);
    }
    template <int... I> void place(vec<T, sizeof...(I)> value) {
        int next = 0;
        ((at[I] = value.at[next++]), ...);
    }

#define OPERATOR(symbol, Result, takes)                                                                                \
    friend vec<Result, N> operator symbol(vec a, vec b) {                                                              \
        static_assert(takes);                                                                                          \
        vec<Result, N> result;                                                                                         \
        for (int i = 0; i < N; i++) result.at[i] = Result(a.at[i] symbol b.at[i]);                                     \
        return result;                                                                                                 \
    }
#define UPDATE(symbol, takes)                                                                                          \
    OPERATOR(symbol, T, takes)                                                                                         \
    void operator symbol##=(vec b) { *this = *this symbol b; }

    UPDATE(+, __is_number<T>) UPDATE(-, __is_number<T>) UPDATE(*, __is_number<T>) UPDATE(/, __is_number<T>)
    UPDATE(%, __is_integer<T>) UPDATE(&, __is_integer<T>) UPDATE(|, __is_integer<T>) UPDATE(^, __is_integer<T>)
    UPDATE(<<, __is_integer<T>) UPDATE(>>, __is_integer<T>)
    OPERATOR(==, bool, true) OPERATOR(!=, bool, true) OPERATOR(&&, bool, true) OPERATOR(||, bool, true)
    OPERATOR(<, bool, true) OPERATOR(<=, bool, true) OPERATOR(>, bool, true) OPERATOR(>=, bool, true)
    friend vec operator-(vec a) { return __is_float<T> ? a * T(-1) : T(0) - a; }
    friend vec operator~(vec a) { return a ^ T(-1); }
    friend vec<bool, N> operator!(vec a) { return a == T(0); }
};

// Its components can be indexed, but Argot does not rely on their names.
template <class T, int N> struct packed_vec {
    T at[N];

    packed_vec() = default;
    packed_vec(vec<T, N> other) { for (int i = 0; i < N; i++) at[i] = other.at[i]; }
    INDEXED(T, at)
};

template <class T, int Columns, int Rows> struct matrix {
    vec<T, Rows> columns[Columns];

    matrix() = default;
    template <class... A, class = __only<sizeof...(A) == Columns && (__is_same(A, vec<T, Rows>) && ...)>>
    matrix(A... given) : columns{given...} {}
    using Column = vec<T, Rows>;
    INDEXED(Column, columns)

    friend vec<T, Rows> operator*(matrix a, vec<T, Columns> b) {
        vec<T, Rows> sum = a[0] * b[0];
        for (int i = 1; i < Columns; i++) sum += a[i] * b[i];
        return sum;
    }
    friend vec<T, Columns> operator*(vec<T, Rows> a, matrix b) { return transpose(b) * a; }
    template <int M> friend matrix<T, M, Rows> operator*(matrix a, matrix<T, M, Columns> b) {
        matrix<T, M, Rows> product;
        for (int i = 0; i < M; i++) product[i] = a * b[i];
        return product;
    }
    friend matrix<T, Rows, Columns> transpose(matrix a) {
        matrix<T, Rows, Columns> turned;
        for (int i = 0; i < Columns * Rows; i++) turned[i / Columns][i % Columns] = a[i % Columns][i / Columns];
        return turned;
    }
};

template <class T, ulong N> struct array {
    T elements[N];

    INDEXED(T, elements)
};

#define VECTORS(T) using T##2 = vec<T, 2>; using T##3 = vec<T, 3>; using T##4 = vec<T, 4>;
#define PACKED(T)                                                                                                      \
    VECTORS(T)                                                                                                         \
    using packed_##T##2 = packed_vec<T, 2>; using packed_##T##3 = packed_vec<T, 3>;                                    \
    using packed_##T##4 = packed_vec<T, 4>;
#define MATRICES(T, C)                                                                                                 \
    using T##C##x2 = matrix<T, C, 2>; using T##C##x3 = matrix<T, C, 3>; using T##C##x4 = matrix<T, C, 4>;

VECTORS(bool) VECTORS(long) VECTORS(ulong)
PACKED(char) PACKED(uchar) PACKED(short) PACKED(ushort) PACKED(int) PACKED(uint) PACKED(half) PACKED(float)
MATRICES(half, 2) MATRICES(half, 3) MATRICES(half, 4) MATRICES(float, 2) MATRICES(float, 3) MATRICES(float, 4)

template <class To, class From> To as_type(From value) {
    static_assert(sizeof(To) == sizeof(From));
    return __builtin_bit_cast(To, value);
}

}  // namespace metal
