// Matrices that the lanes of a wave or a group hold between them, on SPIR-V. An element's index and a stride count the
// memory's elements, which in a byte-address buffer are the matrix's own.

/// Cooperative matrices, and what goes with them.
namespace linalg
{
    /// Which operand of a product a cooperative matrix is.
    typealias CoopMatMatrixUse = __Use;
    /// How a matrix lies in memory.
    typealias CoopMatMatrixLayout = __MatrixLayout;
    /// What a tensor gives beyond its edges.
    typealias CoopMatClampMode = __ClampMode;
    /// A matrix that many threads hold and multiply together.
    typealias CoopMat<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : __Use> =
        __CoopMat<T, S, M, N, R>;
    /// The dimensions and strides of a tensor in memory.
    typealias TensorLayout<let Dim : uint, let Mode : __ClampMode = __ClampMode.Undefined> = __TensorLayout<Dim, Mode>;
    /// Another order and shape for a tensor's elements.
    typealias TensorView<let Dim : uint, let HasDimensions : bool, let P0 : uint = 0xff, let P1 : uint = 0xff,
        let P2 : uint = 0xff, let P3 : uint = 0xff, let P4 : uint = 0xff> =
        __TensorView<Dim, HasDimensions, P0, P1, P2, P3, P4>;

    /// Reads a cooperative matrix from memory.
    [ForceInline] CoopMat<T, S, M, N, R> coopMatLoad<T : ICoopElement, let S : MemoryScope, let M : int, let N : int,
        let R : __Use, let Layout : __MatrixLayout, B : __MatrixSource>(__constref B memory, uint element, uint stride)
    {
        return CoopMat<T, S, M, N, R>.Load<Layout>(memory, element, stride);
    }

    // `a * b + c`
    /// Multiplies two cooperative matrices and adds a third.
    [ForceInline] [__NoSideEffect] CoopMat<T, S, M, N, __Use.MatrixAccumulator> coopMatMulAdd<T : ICoopElement,
        let Saturates : bool, U : ICoopElement, V : ICoopElement, W : ICoopElement, let S : MemoryScope, let M : int,
        let K : int, let N : int>(CoopMat<U, S, M, K, __Use.MatrixA> a, CoopMat<V, S, K, N, __Use.MatrixB> b,
        CoopMat<W, S, M, N, __Use.MatrixAccumulator> c)
    {
        let flags = (__isSigned<U>() ? 1 : 0) | (__isSigned<V>() ? 2 : 0) | (__isSigned<W>() ? 4 : 0)
            | (__isSigned<T>() ? 8 : 0) | (Saturates ? 16 : 0);
        return spirv_asm {
            result : $$CoopMat<T, S, M, N, __Use.MatrixAccumulator> = OpCooperativeMatrixMulAddKHR $a $b $c !flags
        };
    }
}

enum __Use { MatrixA, MatrixB, MatrixAccumulator }
enum __MatrixLayout { RowMajor, ColumnMajor }

interface __MatrixSource {}
interface __MatrixSink : __MatrixSource {}
extension<E, let N : int> Array<E, N> : __MatrixSink {}

// A narrow float as SPIR-V's own type; any other type as it is.
__intrinsic_type("spirv.element") struct __Element<T> {}

[ForceInline] [__readNone] To __recastElement<T, To, From>(From value)
{
    if (__isNarrowFloat<T>())
        return spirv_asm { result : $$To = OpBitcast $value };
    return __same<To>(value);
}

// A subscript counts the elements that this lane holds, whichever they are.
__intrinsic_type("spirv.matrix")
struct __CoopMat<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : __Use> : IRWArray<T>
{
    [ForceInline] __init() { clear(); }
    [ForceInline] __init<U : ICoopElement>(U value) { fill(__convertElement<T>(value)); }
    [ForceInline] __init<U : ICoopElement>(__CoopMat<U, S, M, N, R> other) { copyFrom(other); }

    [ForceInline] [__readNone] static uint GetLength()
    {
        return spirv_asm { result : $$uint = OpCooperativeMatrixLengthKHR $$This };
    }

    [ForceInline] int getCount() { return int(GetLength()); }
    [ForceInline] static int GetRowCount() { return M; }
    [ForceInline] static int GetColumnCount() { return N; }

    __subscript(int index) -> T
    {
        [ForceInline] [__NoSideEffect] get
        {
            var copy = this;
            return __recastElement<T, T>(spirv_asm {
                %pointer = OpTypePointer Function $$__Element<T>;
                %element : %pointer = OpAccessChain &copy $index;
                result : $$__Element<T> = OpLoad %element
            });
        }
        [ForceInline] set
        {
            var copy = this;
            spirv_asm {
                %pointer = OpTypePointer Function $$__Element<T>;
                %element : %pointer = OpAccessChain &copy $index;
                OpStore %element $__recastElement<T, __Element<T>>(newValue)
            };
            this = copy;
        }
    }

    [ForceInline] [mutating] void clear() { fill(__convertElement<T>(0)); }
    [ForceInline] [mutating] void fill(T value) { this = __filled(__recastElement<T, __Element<T>>(value)); }
    [ForceInline] [__readNone] static This __filled(__Element<T> value)
    {
        return spirv_asm { result : $$This = OpCompositeConstruct $value };
    }

    [ForceInline] [mutating] void copyFrom<U : ICoopElement>(__CoopMat<U, S, M, N, R> other) { this = __from(other); }
    [ForceInline] [__NoSideEffect] static This __from<U : ICoopElement>(__CoopMat<U, S, M, N, R> x)
    {
        if (U is T)
            return __same<This>(x);
        else if (!__isIntegerElement<T>())
        {
            if (!__isIntegerElement<U>())
                return spirv_asm { result : $$This = OpFConvert $x };
            else if (__isSigned<U>())
                return spirv_asm { result : $$This = OpConvertSToF $x };
            return spirv_asm { result : $$This = OpConvertUToF $x };
        }
        else if (!__isIntegerElement<U>())
        {
            if (__isSigned<T>())
                return spirv_asm { result : $$This = OpConvertFToS $x };
            return spirv_asm { result : $$This = OpConvertFToU $x };
        }
        else if (sizeof(U) == sizeof(T))
            return spirv_asm { result : $$This = OpBitcast $x };
        else if (__isSigned<U>())
            return spirv_asm { result : $$This = OpSConvert $x };
        else if (!__isSigned<T>())
            return spirv_asm { result : $$This = OpUConvert $x };
        return spirv_asm {
            %number = OpTypeInt !(8 * sizeof(T)) 0;
            %matrix = OpTypeCooperativeMatrixKHR %number $(uint(S)) $(uint(M)) $(uint(N)) $(uint(R));
            %resized : %matrix = OpUConvert $x;
            result : $$This = OpBitcast %resized
        };
    }

    [ForceInline] [__NoSideEffect]
    static This Load<let Layout : __MatrixLayout, B : __MatrixSource>(__constref B memory, uint element, uint stride)
    {
        return spirv_asm {
            __element $$T %first &memory $element;
            result : $$This = OpCooperativeMatrixLoadKHR %first $Layout $stride Aligned|NonPrivatePointer !sizeof(T)
        };
    }

    [ForceInline]
    void Store<let Layout : __MatrixLayout, B : __MatrixSink>(__constref B memory, uint element, uint stride)
    {
        spirv_asm {
            __element $$T %first &memory $element;
            OpCooperativeMatrixStoreKHR %first $this $Layout $stride Aligned|NonPrivatePointer !sizeof(T)
        };
    }

    // For callers that write the array's type out.
    [ForceInline] [OverloadRank(-1)]
    static This Load<let Layout : __MatrixLayout, U, let V : int>(__constref U data[V], uint element, uint stride)
    {
        return Load<Layout>(data, element, stride);
    }

    [ForceInline] [OverloadRank(-1)]
    void Store<let Layout : __MatrixLayout, U, let V : int>(__ref U data[V], uint element, uint stride)
    {
        Store<Layout>(data, element, stride);
    }

    [ForceInline] static This LoadCoherent<let Layout : __MatrixLayout, B : __MatrixSource>(
        __constref B memory, uint element, uint stride, constexpr MemoryScope scope = MemoryScope.Device)
    {
        return spirv_asm {
            OpCapability VulkanMemoryModelDeviceScope;
            __element $$T %first &memory $element;
            result : $$This = OpCooperativeMatrixLoadKHR %first $Layout $stride
                Aligned|MakePointerVisible|NonPrivatePointer !sizeof(T) __constant(scope)
        };
    }

    [ForceInline] void StoreCoherent<let Layout : __MatrixLayout, B : __MatrixSink>(
        __constref B memory, uint element, uint stride, constexpr MemoryScope scope = MemoryScope.Device)
    {
        spirv_asm {
            OpCapability VulkanMemoryModelDeviceScope;
            __element $$T %first &memory $element;
            OpCooperativeMatrixStoreKHR %first $this $Layout $stride
                Aligned|MakePointerAvailable|NonPrivatePointer !sizeof(T) __constant(scope)
        };
    }
}

[ForceInline] bool __isIntegerElement<T>() { return !__isFloat<T>() && !__isNarrowFloat<T>(); }

// Element by element. Comparisons look only at this lane's elements.
extension<T : __BuiltinArithmeticType, let S : MemoryScope, let M : int, let N : int, let R : __Use>
__CoopMat<T, S, M, N, R> : IArithmetic
{
    [ForceInline] [__NoSideEffect] This add(This other)
    {
        if (__isFloat<T>())
            return spirv_asm { result : $$This = OpFAdd $this $other };
        return spirv_asm { result : $$This = OpIAdd $this $other };
    }

    [ForceInline] [__NoSideEffect] This sub(This other)
    {
        if (__isFloat<T>())
            return spirv_asm { result : $$This = OpFSub $this $other };
        return spirv_asm { result : $$This = OpISub $this $other };
    }

    [ForceInline] [__NoSideEffect] This mul(This other)
    {
        if (__isFloat<T>())
            return spirv_asm { result : $$This = OpFMul $this $other };
        return spirv_asm { result : $$This = OpIMul $this $other };
    }

    [ForceInline] [__NoSideEffect] This div(This other)
    {
        if (__isFloat<T>())
            return spirv_asm { result : $$This = OpFDiv $this $other };
        else if (__isSigned<T>())
            return spirv_asm { result : $$This = OpSDiv $this $other };
        return spirv_asm { result : $$This = OpUDiv $this $other };
    }

    [ForceInline] [__NoSideEffect] This neg()
    {
        if (__isFloat<T>())
            return spirv_asm { result : $$This = OpFNegate $this };
        return spirv_asm { result : $$This = OpSNegate $this };
    }

    [ForceInline] [__NoSideEffect] This __scaled(T factor)
    {
        return spirv_asm { result : $$This = OpMatrixTimesScalar $this $factor };
    }

    This mod(This other)
    {
        for (int i = 0; i < getCount(); i++)
            other[i] = this[i] % other[i];
        return other;
    }

    [ForceInline] bool equals(This other) { return __compareInOrder<T>(this, other) == 0; }
    [ForceInline] bool lessThan(This other) { return __compareInOrder<T>(this, other) < 0; }
    [ForceInline] bool lessThanOrEquals(This other) { return __compareInOrder<T>(this, other) <= 0; }
}

[ForceInline] __CoopMat<T, S, M, N, R> operator*<T : __BuiltinArithmeticType, let S : MemoryScope, let M : int,
    let N : int, let R : __Use>(__CoopMat<T, S, M, N, R> x, T factor)
{
    return x.__scaled(factor);
}

[ForceInline] __CoopMat<T, S, M, N, R> operator*<T : __BuiltinArithmeticType, let S : MemoryScope, let M : int,
    let N : int, let R : __Use>(T factor, __CoopMat<T, S, M, N, R> x)
{
    return x.__scaled(factor);
}
