// What SPV_NV_cooperative_matrix2 adds to cooperative matrices: tensor addressing, reductions, conversions between
// uses, and functions of each element.

enum __ClampMode { Undefined, Constant, ClampToEdge, Repeat, RepeatMirrored }

// Each method takes one value for each dimension, and gives a changed copy.
__intrinsic_type("spirv.tensor_layout") struct __TensorLayout<let Dim : uint, let Mode : __ClampMode>
{
    [ForceInline] __init() { this = spirv_asm { result : $$This = OpCreateTensorLayoutNV }; }

    [ForceInline] This Dimension<each I : __BuiltinIntegerType>(expand each I sizes)
    {
        let all = __axes<Dim>(expand each sizes);
        return spirv_asm { result : $$This = OpTensorLayoutSetDimensionNV $this __parts(all) };
    }

    [ForceInline] This Stride<each I : __BuiltinIntegerType>(expand each I steps)
    {
        let all = __axes<Dim>(expand each steps);
        return spirv_asm { result : $$This = OpTensorLayoutSetStrideNV $this __parts(all) };
    }

    [ForceInline] This BlockSize<each I : __BuiltinIntegerType>(expand each I sizes)
    {
        let all = __axes<Dim>(expand each sizes);
        return spirv_asm { result : $$This = OpTensorLayoutSetBlockSizeNV $this __parts(all) };
    }

    // An offset and a span for each dimension.
    [ForceInline] This Slice<each I : __BuiltinIntegerType>(expand each I ranges)
    {
        let all = __axes<2 * Dim>(expand each ranges);
        return spirv_asm { result : $$This = OpTensorLayoutSliceNV $this __parts(all) };
    }

    [ForceInline] This ClampValue(__ClampMode value) { return ClampValue(uint(value)); }
    [ForceInline] This ClampValue(uint bits)
    {
        return spirv_asm { result : $$This = OpTensorLayoutSetClampValueNV $this $bits };
    }
}

interface __AnyTensorView {}

__intrinsic_type("spirv.tensor_view") struct __TensorView<let Dim : uint, let HasDimensions : bool, let P0 : uint,
    let P1 : uint, let P2 : uint, let P3 : uint, let P4 : uint> : __AnyTensorView
{
    [ForceInline] __init() { this = spirv_asm { result : $$This = OpCreateTensorViewNV }; }

    [ForceInline] This Dimension<each I : __BuiltinIntegerType>(expand each I sizes)
    {
        let all = __axes<Dim>(expand each sizes);
        return spirv_asm { result : $$This = OpTensorViewSetDimensionNV $this __parts(all) };
    }

    [ForceInline] This Stride<each I : __BuiltinIntegerType>(expand each I steps)
    {
        let all = __axes<Dim>(expand each steps);
        return spirv_asm { result : $$This = OpTensorViewSetStrideNV $this __parts(all) };
    }

    [ForceInline] This Clip(uint firstRow, uint rows, uint firstColumn, uint columns)
    {
        return spirv_asm { result : $$This = OpTensorViewSetClipNV $this $firstRow $rows $firstColumn $columns };
    }
}

[ForceInline] uint[Count] __axes<let Count : uint, each I : __BuiltinIntegerType>(expand each I values)
{
    static_assert(countof(I) == Count, "the number of arguments does not suit the tensor's dimensions");
    uint all[Count];
    int next = 0;
    expand all[next++] = uint(each values);
    return all;
}

// The instructions call these. Only the first can be given what its function has captured.
T __mapElement<T, U>(uint row, uint column, U value, functype(uint, uint, U) -> T map)
{
    return map(row, column, value);
}

T __combineElements<T>(T a, T b, functype(T, T) -> T combine) { return combine(a, b); }
T __decodeElement<T, U, let Dim : uint>(
    U* block, uint blockPlace[Dim], uint inBlock[Dim], functype(U*, uint[Dim], uint[Dim]) -> T decode)
{
    return decode(block, blockPlace, inBlock);
}

T __mapElements<T, U, V>(uint row, uint column, U a, V b, functype(uint, uint, U, V) -> T map)
{
    return map(row, column, a, b);
}

T __mapElements<T, U, V, W>(uint row, uint column, U a, V b, W c, functype(uint, uint, U, V, W) -> T map)
{
    return map(row, column, a, b, c);
}

__intrinsic_op("builtin.nothing") T __any<T>();

extension<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : __Use> __CoopMat<T, S, M, N, R>
{
    [ForceInline] static This Load<let Dim : uint, let Mode : __ClampMode, B : __MatrixSource>(
        __constref B memory, uint element, __TensorLayout<Dim, Mode> layout)
    {
        return spirv_asm {
            OpCapability CooperativeMatrixTensorAddressingNV;
            __element $$T %first &memory $element;
            result : $$This = OpCooperativeMatrixLoadTensorNV %first $This() $layout
                Aligned|NonPrivatePointer !sizeof(T) None
        };
    }

    [ForceInline] static This Load<let Dim : uint, let Mode : __ClampMode, B : __MatrixSource, V : __AnyTensorView>(
        __constref B memory, uint element, __TensorLayout<Dim, Mode> layout, V view)
    {
        return spirv_asm {
            OpCapability CooperativeMatrixTensorAddressingNV;
            __element $$T %first &memory $element;
            result : $$This = OpCooperativeMatrixLoadTensorNV %first $This() $layout
                Aligned|NonPrivatePointer !sizeof(T) TensorView $view
        };
    }

    [ForceInline] static This Load<U, let Dim : uint, let Mode : __ClampMode, B : __CoopSource>(
        B memory, uint element, __TensorLayout<Dim, Mode> layout, functype(U*, uint[Dim], uint[Dim]) -> T decode)
    {
        return spirv_asm {
            OpCapability CooperativeMatrixTensorAddressingNV;
            OpCapability CooperativeMatrixBlockLoadsNV;
            __element $$T %first &memory $element;
            result : $$This = OpCooperativeMatrixLoadTensorNV %first $This() $layout
                Aligned|NonPrivatePointer !sizeof(T) DecodeFunc
                __plainFunction(__decodeElement<T, U, Dim>(__any<U*>(), __any<uint[Dim]>(), __any<uint[Dim]>(), decode))
        };
    }

    [ForceInline] static This Load<U, let Dim : uint, let Mode : __ClampMode, B : __CoopSource, V : __AnyTensorView>(
        B memory, uint element, __TensorLayout<Dim, Mode> layout, V view,
        functype(U*, uint[Dim], uint[Dim]) -> T decode)
    {
        return spirv_asm {
            OpCapability CooperativeMatrixTensorAddressingNV;
            OpCapability CooperativeMatrixBlockLoadsNV;
            __element $$T %first &memory $element;
            result : $$This = OpCooperativeMatrixLoadTensorNV %first $This() $layout
                Aligned|NonPrivatePointer !sizeof(T) TensorView|DecodeFunc $view
                __plainFunction(__decodeElement<T, U, Dim>(__any<U*>(), __any<uint[Dim]>(), __any<uint[Dim]>(), decode))
        };
    }

    [ForceInline] void Store<let Dim : uint, let Mode : __ClampMode, B : __MatrixSink>(
        __constref B memory, uint element, __TensorLayout<Dim, Mode> layout)
    {
        spirv_asm {
            OpCapability CooperativeMatrixTensorAddressingNV;
            __element $$T %first &memory $element;
            OpCooperativeMatrixStoreTensorNV %first $this $layout Aligned|NonPrivatePointer !sizeof(T) None
        };
    }

    [ForceInline] void Store<let Dim : uint, let Mode : __ClampMode, B : __MatrixSink, V : __AnyTensorView>(
        __constref B memory, uint element, __TensorLayout<Dim, Mode> layout, V view)
    {
        spirv_asm {
            OpCapability CooperativeMatrixTensorAddressingNV;
            __element $$T %first &memory $element;
            OpCooperativeMatrixStoreTensorNV %first $this $layout Aligned|NonPrivatePointer !sizeof(T) TensorView $view
        };
    }

    [ForceInline] __CoopMat<T, S, N, M, __Use.MatrixB> Transpose()
    {
        static_assert(R == __Use.MatrixAccumulator, "only an accumulator can be transposed");
        return spirv_asm {
            OpCapability CooperativeMatrixConversionsNV;
            result : $$__CoopMat<T, S, N, M, __Use.MatrixB> = OpCooperativeMatrixTransposeNV $this
        };
    }

    [ForceInline] __CoopMat<T, S, M, N, To> convertUse<let To : __Use>()
    {
        if (To == R)
            return __same<__CoopMat<T, S, M, N, To>>(this);
        static_assert(R == __Use.MatrixAccumulator, "only an accumulator can be given another use");
        return spirv_asm {
            OpCapability CooperativeMatrixConversionsNV;
            result : $$__CoopMat<T, S, M, N, To> = OpCooperativeMatrixConvertNV $this
        };
    }

    [ForceInline] This MapElement(functype(uint, uint, T) -> T map)
    {
        return spirv_asm {
            OpCapability CooperativeMatrixPerElementOperationsNV;
            result : $$This = OpCooperativeMatrixPerElementOpNV $this
                __function(__mapElement<T, T>(0, 0, __any<T>(), map)) __captures(map)
        };
    }

    // `How` is 1 along rows, 2 along columns, 3 along both and 4 in squares of two by two.
    [ForceInline] __CoopMat<T, S, Rows, Columns, R> __reduce<let Rows : int, let Columns : int, let How : int>(
        functype(T, T) -> T combine)
    {
        static_assert(R == __Use.MatrixAccumulator, "only an accumulator can be reduced");
        return spirv_asm {
            OpCapability CooperativeMatrixReductionsNV;
            result : $$__CoopMat<T, S, Rows, Columns, R> = OpCooperativeMatrixReduceNV $this !How
                __plainFunction(__combineElements<T>(__any<T>(), __any<T>(), combine))
        };
    }

    [ForceInline] __CoopMat<T, S, M, Columns, R> ReduceRow<let Columns : int>(functype(T, T) -> T combine)
    {
        return __reduce<M, Columns, 1>(combine);
    }

    [ForceInline] __CoopMat<T, S, Rows, N, R> ReduceColumn<let Rows : int>(functype(T, T) -> T combine)
    {
        return __reduce<Rows, N, 2>(combine);
    }

    [ForceInline]
    __CoopMat<T, S, Rows, Columns, R> ReduceRowAndColumn<let Rows : int, let Columns : int>(functype(T, T) -> T combine)
    {
        return __reduce<Rows, Columns, 3>(combine);
    }

    [ForceInline] __CoopMat<T, S, M / 2, N / 2, R> Reduce2x2(functype(T, T) -> T combine)
    {
        return __reduce<M / 2, N / 2, 4>(combine);
    }
}

extension<T : ICoopElement, U : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : __Use>
Tuple<__CoopMat<T, S, M, N, R>, __CoopMat<U, S, M, N, R>>
{
    /// Calls a function on each element, and gives the matrix of its results.
    [ForceInline] __CoopMat<T, S, M, N, R> MapElement(functype(uint, uint, T, U) -> T map)
    {
        return spirv_asm {
            OpCapability CooperativeMatrixPerElementOperationsNV;
            result : $$__CoopMat<T, S, M, N, R> = OpCooperativeMatrixPerElementOpNV $this._0
                __function(__mapElements<T, T, U>(0, 0, __any<T>(), __any<U>(), map)) $this._1 __captures(map)
        };
    }
}

extension<T : ICoopElement, U : ICoopElement, V : ICoopElement, let S : MemoryScope, let M : int, let N : int,
    let R : __Use>
Tuple<__CoopMat<T, S, M, N, R>, __CoopMat<U, S, M, N, R>, __CoopMat<V, S, M, N, R>>
{
    [ForceInline] __CoopMat<T, S, M, N, R> MapElement(functype(uint, uint, T, U, V) -> T map)
    {
        return spirv_asm {
            OpCapability CooperativeMatrixPerElementOperationsNV;
            result : $$__CoopMat<T, S, M, N, R> = OpCooperativeMatrixPerElementOpNV $this._0
                __function(__mapElements<T, T, U, V>(0, 0, __any<T>(), __any<U>(), __any<V>(), map))
                $this._1 $this._2 __captures(map)
        };
    }
}
