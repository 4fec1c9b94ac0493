// Products of cooperative vectors with matrices in memory, and the sums that train them. They are SPIR-V's instructions
// where the target has that capability, or where only the driver knows the matrix's layout. Elsewhere they are loops,
// which take the optimal layouts to be row-major.

/// How a matrix lies in memory.
enum CoopVecMatrixLayout { RowMajor, ColumnMajor, InferencingOptimal, TrainingOptimal }

/// How the elements of a matrix or a vector are encoded.
enum CoopVecComponentType
{
    FloatE4M3, FloatE5M2, Float16, Float32, Float64,
    SignedInt8, SignedInt16, SignedInt32, SignedInt64, SignedInt8Packed,
    UnsignedInt8, UnsignedInt16, UnsignedInt32, UnsignedInt64, UnsignedInt8Packed,
}

typealias __Component = CoopVecComponentType;
__intrinsic_type("spirv.vector") struct __NativeVector<T, let N : int> {}
__intrinsic_op("builtin.has_cooperative_vectors") bool __hasCooperativeVectors();
__intrinsic_op("builtin.is_spirv") bool __isSpirv();

[ForceInline] bool __isForDriver(CoopVecMatrixLayout layout)
{
    return __hasCooperativeVectors() || int(layout) >= int(CoopVecMatrixLayout.InferencingOptimal);
}

[ForceInline] bool __isPacked(__Component type)
{
    return type == __Component.SignedInt8Packed || type == __Component.UnsignedInt8Packed;
}

// SPIR-V's number for it.
[ForceInline] uint __componentCode(__Component type)
{
    return type == __Component.SignedInt8Packed ? 1000491000
        : type == __Component.UnsignedInt8Packed ? 1000491001
        : int(type) <= int(__Component.FloatE5M2) ? 1000491002 + uint(type)
        : int(type) <= int(__Component.SignedInt64) ? uint(type) - 2 : uint(type) - 3;
}

// In bytes: a hexadecimal digit for each type, from the right.
[ForceInline] uint __componentSize(__Component type) { return uint(0x184211842184211ull >> 4 * int(type)) & 15; }

// Something to do once a component's type is known.
interface __ComponentUse<R>
{
    R __with<C : ICoopElement>();
}

[ForceInline] R __withComponent<R, U : __ComponentUse<R>>(constexpr __Component type, U use)
{
    if (type == __Component.FloatE4M3) return use.__with<FloatE4M3>();
    else if (type == __Component.FloatE5M2) return use.__with<FloatE5M2>();
    else if (type == __Component.Float16) return use.__with<half>();
    else if (type == __Component.Float32) return use.__with<float>();
    else if (type == __Component.Float64) return use.__with<double>();
    else if (type == __Component.SignedInt8 || type == __Component.SignedInt8Packed) return use.__with<int8_t>();
    else if (type == __Component.SignedInt16) return use.__with<int16_t>();
    else if (type == __Component.SignedInt32) return use.__with<int>();
    else if (type == __Component.SignedInt64) return use.__with<int64_t>();
    else if (type == __Component.UnsignedInt16) return use.__with<uint16_t>();
    else if (type == __Component.UnsignedInt32) return use.__with<uint>();
    else if (type == __Component.UnsignedInt64) return use.__with<uint64_t>();
    else return use.__with<uint8_t>();
}

struct __ComponentLoad<T, B : __CoopSource> : __ComponentUse<T>
{
    B buffer;
    uint offset;

    [ForceInline] T __with<C : ICoopElement>() { return __convertElement<T>(buffer.__loadComponent<C>(offset)); }
}

// What an input is once it has been converted to its interpretation, which saturates in 8 bits.
struct __ComponentInput<T, U> : __ComponentUse<T>
{
    U value;

    [ForceInline] T __with<C : ICoopElement>()
    {
        if (sizeof(C) > 1 || U is C)
            return __convertElement<T>(__convertElement<C>(value));
        let high = C is FloatE4M3 ? 448.0 : C is FloatE5M2 ? 57344.0 : C is int8_t ? 127.0 : 255.0;
        let held = clamp(__convertElement<float>(value), C is int8_t ? -128.0 : C is uint8_t ? 0.0 : -high, high);
        return __convertElement<T>(__convertElement<C>(__isNarrowFloat<C>() ? held : round(held)));
    }
}

[ForceInline] T __interpretedInput<T, U : ICoopElement, let K : int>(
    __constref CoopVec<U, K> input, constexpr __Component type, int index)
{
    if (!__isPacked(type))
        return __withComponent<T>(type, __ComponentInput<T, U>(input[index]));
    let bits = __convertElement<uint>(input[index / 4]) << 24 - 8 * (index % 4);
    return __convertElement<T>(type == __Component.SignedInt8Packed ? int(bits) >> 24 : int(bits >> 24));
}

// Where an element lies in a matrix whose lines have `length` elements. An optimal layout needs no stride.
[ForceInline] uint __elementOffset(uint line, uint index, uint length, uint stride, uint size)
{
    return line * (stride == 0 ? length * size : stride) + index * size;
}

[__readNone] [ForceInline] __NativeVector<T, N> __toNative<T : ICoopElement, let N : int>(CoopVec<T, N> x)
{
    return spirv_asm { __regroup $$__NativeVector<T, N> result $$T[N] $x.__values };
}

[__readNone] [ForceInline] CoopVec<T, N> __fromNative<T : ICoopElement, let N : int>(__NativeVector<T, N> x)
{
    CoopVec<T, N> plain;
    plain.__values = spirv_asm { __regroup $$T[N] result $$__NativeVector<T, N> $x };
    return plain;
}

// `bias` counts only with `HasBias`.
[__NoSideEffect] [ForceInline] CoopVec<T, M> __nativeProduct<T : ICoopElement, let M : int, let HasBias : bool,
    let K : int, U : ICoopElement, A, B>(CoopVec<U, K> input, __Component inputType, int k, A matrix, int offset,
    __Component type, B bias, int biasOffset, __Component biasType, CoopVecMatrixLayout layout, bool transpose,
    uint stride)
{
    let x = __toNative(input);
    let signs = (__isSigned<U>() ? 2 : 0) | (__isSigned<T>() ? 8 : 0);
    if (HasBias)
    {
        return __fromNative(spirv_asm {
            result : $$__NativeVector<T, M> = OpCooperativeVectorMatrixMulAddNV
                $x __constant(__componentCode(inputType)) __elements(matrix) $offset __constant(__componentCode(type))
                __elements(bias) $biasOffset __constant(__componentCode(biasType))
                $M __constant(k) __constant(layout) __constant(transpose) $stride !signs
        });
    }
    return __fromNative(spirv_asm {
        result : $$__NativeVector<T, M> = OpCooperativeVectorMatrixMulNV
            $x __constant(__componentCode(inputType)) __elements(matrix) $offset __constant(__componentCode(type))
            $M __constant(k) __constant(layout) __constant(transpose) $stride !signs
    });
}

[ForceInline] CoopVec<T, M> __product<T : __BuiltinArithmeticType, let M : int, let HasBias : bool, let K : int,
    U : ICoopElement, A : __CoopSource, B : __CoopSource>(CoopVec<U, K> input, constexpr __Component inputType,
    constexpr int k, A matrix, int offset, constexpr __Component type, B bias, int biasOffset,
    constexpr __Component biasType, constexpr CoopVecMatrixLayout layout, bool transpose, uint stride)
{
    if (__isSpirv() && __isForDriver(layout))
    {
        return __nativeProduct<T, M, HasBias>(input, inputType, k, matrix, offset, type, bias, biasOffset, biasType,
            layout, transpose, stride);
    }
    let size = __componentSize(type);
    let byColumns = (layout == CoopVecMatrixLayout.ColumnMajor) != transpose;
    CoopVec<T, M> sums = CoopVec<T, M>();
    for (int column = 0; column < k; column++)
    {
        let x = __interpretedInput<T>(input, inputType, column);
        [unroll] for (int row = 0; row < M; row++)
        {
            let place = byColumns ? __elementOffset(column, row, M, stride, size)
                : __elementOffset(row, column, k, stride, size);
            sums[row] += x * __withComponent<T>(type, __ComponentLoad<T, A>(matrix, offset + place));
        }
    }
    if (HasBias)
    {
        [unroll] for (int row = 0; row < M; row++)
        {
            let place = biasOffset + row * __componentSize(biasType);
            sums[row] += __withComponent<T>(biasType, __ComponentLoad<T, B>(bias, place));
        }
    }
    return sums;
}

// `k` counts the matrix's columns, of which a packed input holds four in each element.
/// A matrix in memory times a cooperative vector of packed elements.
[ForceInline] CoopVec<T, M> coopVecMatMulPacked<T : __BuiltinArithmeticType, let M : int, let PackedK : int,
    U : ICoopElement, A : __CoopSource>(CoopVec<U, PackedK> input, constexpr __Component inputInterpretation,
    constexpr int k, A matrix, int matrixOffset, constexpr __Component matrixInterpretation,
    constexpr CoopVecMatrixLayout memoryLayout, bool transpose, uint matrixStride = 0)
{
    return __product<T, M, false>(input, inputInterpretation, k, matrix, matrixOffset, matrixInterpretation, matrix, 0,
        matrixInterpretation, memoryLayout, transpose, matrixStride);
}

/// A matrix in memory times a cooperative vector.
[ForceInline] CoopVec<T, M> coopVecMatMul<T : __BuiltinArithmeticType, let M : int, let K : int, U : ICoopElement,
    A : __CoopSource>(CoopVec<U, K> input, constexpr __Component inputInterpretation, A matrix, int matrixOffset,
    constexpr __Component matrixInterpretation, constexpr CoopVecMatrixLayout memoryLayout, bool transpose,
    uint matrixStride = 0)
{
    if (__isKnown(inputInterpretation))
        static_assert(!__isPacked(inputInterpretation), "a packed input needs `coopVecMatMulPacked`");
    return coopVecMatMulPacked<T, M>(input, inputInterpretation, K, matrix, matrixOffset, matrixInterpretation,
        memoryLayout, transpose, matrixStride);
}

/// A matrix in memory times a cooperative vector of packed elements, plus a bias.
[ForceInline] CoopVec<T, M> coopVecMatMulAddPacked<T : __BuiltinArithmeticType, let M : int, let PackedK : int,
    U : ICoopElement, A : __CoopSource, B : __CoopSource>(CoopVec<U, PackedK> input,
    constexpr __Component inputInterpretation, constexpr int k, A matrix, int matrixOffset,
    constexpr __Component matrixInterpretation, B bias, int biasOffset, constexpr __Component biasInterpretation,
    constexpr CoopVecMatrixLayout memoryLayout, bool transpose, uint matrixStride = 0)
{
    return __product<T, M, true>(input, inputInterpretation, k, matrix, matrixOffset, matrixInterpretation, bias,
        biasOffset, biasInterpretation, memoryLayout, transpose, matrixStride);
}

/// A matrix in memory times a cooperative vector, plus a bias.
[ForceInline] CoopVec<T, M> coopVecMatMulAdd<T : __BuiltinArithmeticType, let M : int, let K : int, U : ICoopElement,
    A : __CoopSource, B : __CoopSource>(CoopVec<U, K> input, constexpr __Component inputInterpretation, A matrix,
    int matrixOffset, constexpr __Component matrixInterpretation, B bias, int biasOffset,
    constexpr __Component biasInterpretation, constexpr CoopVecMatrixLayout memoryLayout, bool transpose,
    uint matrixStride = 0)
{
    if (__isKnown(inputInterpretation))
        static_assert(!__isPacked(inputInterpretation), "a packed input needs `coopVecMatMulAddPacked`");
    return coopVecMatMulAddPacked<T, M>(input, inputInterpretation, K, matrix, matrixOffset, matrixInterpretation, bias,
        biasOffset, biasInterpretation, memoryLayout, transpose, matrixStride);
}

__intrinsic_op("builtin.is_known") bool __isKnown<T>(T value);

// Each adds a product to the vector.
extension<T : __BuiltinArithmeticType, let N : int> CoopVec<T, N>
{
    /// Adds a matrix in memory times another vector to this one.
    [ForceInline] [mutating] void matMulAccumPacked<U : ICoopElement, let PackedK : int, A : __CoopSource>(
        CoopVec<U, PackedK> input, constexpr __Component inputInterpretation, constexpr int k, A matrix,
        int matrixOffset, constexpr __Component matrixInterpretation, constexpr CoopVecMatrixLayout memoryLayout,
        bool transpose, uint matrixStride = 0)
    {
        this = add(coopVecMatMulPacked<T, N>(input, inputInterpretation, k, matrix, matrixOffset, matrixInterpretation,
            memoryLayout, transpose, matrixStride));
    }

    /// Adds a matrix in memory times another vector to this one.
    [ForceInline] [mutating] void matMulAccum<U : ICoopElement, let K : int, A : __CoopSource>(CoopVec<U, K> input,
        constexpr __Component inputInterpretation, A matrix, int matrixOffset,
        constexpr __Component matrixInterpretation, constexpr CoopVecMatrixLayout memoryLayout, bool transpose,
        uint matrixStride = 0)
    {
        this = add(coopVecMatMul<T, N>(input, inputInterpretation, matrix, matrixOffset, matrixInterpretation,
            memoryLayout, transpose, matrixStride));
    }

    /// Adds a matrix in memory times another vector, and a bias, to this one.
    [ForceInline] [mutating]
    void matMulAddAccumPacked<U : ICoopElement, let PackedK : int, A : __CoopSource, B : __CoopSource>(
        CoopVec<U, PackedK> input, constexpr __Component inputInterpretation, constexpr int k, A matrix,
        int matrixOffset, constexpr __Component matrixInterpretation, B bias, int biasOffset,
        constexpr __Component biasInterpretation, constexpr CoopVecMatrixLayout memoryLayout, bool transpose,
        uint matrixStride = 0)
    {
        this = add(coopVecMatMulAddPacked<T, N>(input, inputInterpretation, k, matrix, matrixOffset,
            matrixInterpretation, bias, biasOffset, biasInterpretation, memoryLayout, transpose, matrixStride));
    }

    /// Adds a matrix in memory times another vector, and a bias, to this one.
    [ForceInline] [mutating] void matMulAddAccum<U : ICoopElement, let K : int, A : __CoopSource, B : __CoopSource>(
        CoopVec<U, K> input, constexpr __Component inputInterpretation, A matrix, int matrixOffset,
        constexpr __Component matrixInterpretation, B bias, int biasOffset, constexpr __Component biasInterpretation,
        constexpr CoopVecMatrixLayout memoryLayout, bool transpose, uint matrixStride = 0)
    {
        this = add(coopVecMatMulAdd<T, N>(input, inputInterpretation, matrix, matrixOffset, matrixInterpretation, bias,
            biasOffset, biasInterpretation, memoryLayout, transpose, matrixStride));
    }
}

[ForceInline] void __addComponent<T : __BuiltinArithmeticType, B : __CoopSink>(
    B buffer, uint offset, constexpr __Component type, T value)
{
    if (type == __Component.Float16) buffer.__addAt(offset, half(value));
    else if (type == __Component.Float32) buffer.__addAt(offset, float(value));
    else if (type == __Component.Float64) buffer.__addAt(offset, double(value));
    else if (__componentSize(type) == 1) buffer.__addAt(offset, int8_t(value));
    else if (__componentSize(type) == 2) buffer.__addAt(offset, int16_t(value));
    else if (__componentSize(type) == 4) buffer.__addAt(offset, int(value));
    else buffer.__addAt(offset, int64_t(value));
}

// Adds `a[i] * b[j]` to row `i` and column `j`, atomically.
/// Adds the outer product of two vectors to a matrix in memory, atomically.
[ForceInline] void coopVecOuterProductAccumulate<T : __BuiltinArithmeticType, let M : int, let N : int, B : __CoopSink>(
    CoopVec<T, M> a, CoopVec<T, N> b, B matrix, int matrixOffset, uint matrixStride,
    constexpr CoopVecMatrixLayout memoryLayout, constexpr __Component matrixInterpretation)
{
    if (__isKnown(matrixInterpretation))
        static_assert(int(matrixInterpretation) >= int(__Component.Float16), "8-bit floats cannot be added to");
    if (__isSpirv() && __isForDriver(memoryLayout))
    {
        spirv_asm {
            OpCapability CooperativeVectorTrainingNV;
            OpCooperativeVectorOuterProductAccumulateNV __elements(matrix) $matrixOffset $__toNative(a) $__toNative(b)
                __constant(memoryLayout) __constant(__componentCode(matrixInterpretation)) $matrixStride
        };
        return;
    }
    let size = __componentSize(matrixInterpretation);
    for (int row = 0; row < M; row++)
    {
        for (int column = 0; column < N; column++)
        {
            let place = memoryLayout == CoopVecMatrixLayout.ColumnMajor
                ? __elementOffset(column, row, M, matrixStride, size)
                : __elementOffset(row, column, N, matrixStride, size);
            __addComponent(matrix, matrixOffset + place, matrixInterpretation, a[row] * b[column]);
        }
    }
}

// Adds each element to its place, atomically.
/// Adds a vector to one in memory, atomically.
[ForceInline] void coopVecReduceSumAccumulate<T : __BuiltinArithmeticType, let N : int, B : __CoopSink>(
    CoopVec<T, N> x, B buffer, int offset = 0)
{
    if (__hasCooperativeVectors())
    {
        spirv_asm {
            OpCapability CooperativeVectorTrainingNV;
            OpCooperativeVectorReduceSumAccumulateNV __elements(buffer) $offset $__toNative(x)
        };
        return;
    }
    for (int i = 0; i < N; i++)
        buffer.__addAt(offset + i * sizeof(T), x[i]);
}
