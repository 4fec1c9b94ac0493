// A tensor with its gradient.

/// Where the derivatives of a `DiffTensorView` come from and go.
interface IDiffTensorWrapper
{
    /// Gives the derivative of an element that is read.
    T load_forward<T : __BuiltinFloatingPointType>(uint index);
    T load_forward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index);
    /// Takes a part of the gradient of an element that was read.
    void load_backward<T : __BuiltinFloatingPointType>(uint index, T derivative);
    void load_backward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index, T derivative);
    /// Takes the derivative of an element that is written.
    void store_forward<T : __BuiltinFloatingPointType>(uint index, T derivative);
    void store_forward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index, T derivative);
    /// Gives the gradient of an element that was written.
    T store_backward<T : __BuiltinFloatingPointType>(uint index);
    T store_backward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index);
    /// As `load_forward`, for an element that is read nowhere else.
    T loadOnce_forward<T : __BuiltinFloatingPointType>(uint index);
    T loadOnce_forward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index);
    /// Takes the whole gradient of an element that was read nowhere else.
    void loadOnce_backward<T : __BuiltinFloatingPointType>(uint index, T derivative);
    void loadOnce_backward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index, T derivative);
    /// As `store_forward`, for an element that is written nowhere else.
    void storeOnce_forward<T : __BuiltinFloatingPointType>(uint index, T derivative);
    void storeOnce_forward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index, T derivative);
    /// As `store_backward`, for an element that was written nowhere else.
    T storeOnce_backward<T : __BuiltinFloatingPointType>(uint index);
    T storeOnce_backward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index);
}

// Atomic, as only then is it known to touch gradients alone, which lets loads be repeated.
__intrinsic_op("atomic.store") void __atomicStore(__ref float place, float value);

// Going backward, a load adds to the gradient, and a store takes the gradient there and leaves zero. The forms for an
// element that is touched once do neither.
/// A tensor's gradients, which are floats whatever its elements are.
struct AtomicAdd : IDiffTensorWrapper
{
    /// The gradients.
    TensorView<float> diff;

    /// Gives the derivative of an element that is read.
    [ForceInline] T load_forward<T : __BuiltinFloatingPointType>(uint index) { return T(*diff.data_ptr_at(index)); }
    [ForceInline] T load_forward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index)
    {
        return T(*diff.data_ptr_at(index));
    }

    /// Takes a part of the gradient of an element that was read.
    [ForceInline] void load_backward<T : __BuiltinFloatingPointType>(uint index, T derivative)
    {
        __atomicAdd(*diff.data_ptr_at(index), float(derivative));
    }

    [ForceInline] void load_backward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index, T derivative)
    {
        __atomicAdd(*diff.data_ptr_at(index), float(derivative));
    }

    /// Takes the derivative of an element that is written.
    [ForceInline] void store_forward<T : __BuiltinFloatingPointType>(uint index, T derivative)
    {
        *diff.data_ptr_at(index) = float(derivative);
    }

    [ForceInline] void store_forward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index, T derivative)
    {
        *diff.data_ptr_at(index) = float(derivative);
    }

    /// Gives the gradient of an element that was written.
    [ForceInline] T store_backward<T : __BuiltinFloatingPointType>(uint index)
    {
        return T(__atomicExchange(*diff.data_ptr_at(index), 0.0));
    }

    [ForceInline] T store_backward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index)
    {
        return T(__atomicExchange(*diff.data_ptr_at(index), 0.0));
    }

    /// As `load_forward`, for an element that is read nowhere else.
    [ForceInline] T loadOnce_forward<T : __BuiltinFloatingPointType>(uint index) { return T(*diff.data_ptr_at(index)); }
    [ForceInline] T loadOnce_forward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index)
    {
        return T(*diff.data_ptr_at(index));
    }

    /// Takes the whole gradient of an element that was read nowhere else.
    [ForceInline] void loadOnce_backward<T : __BuiltinFloatingPointType>(uint index, T derivative)
    {
        __atomicStore(*diff.data_ptr_at(index), float(derivative));
    }

    [ForceInline]
    void loadOnce_backward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index, T derivative)
    {
        __atomicStore(*diff.data_ptr_at(index), float(derivative));
    }

    /// As `store_forward`, for an element that is written nowhere else.
    [ForceInline] void storeOnce_forward<T : __BuiltinFloatingPointType>(uint index, T derivative)
    {
        *diff.data_ptr_at(index) = float(derivative);
    }

    [ForceInline]
    void storeOnce_forward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index, T derivative)
    {
        *diff.data_ptr_at(index) = float(derivative);
    }

    /// As `store_backward`, for an element that was written nowhere else.
    [ForceInline] T storeOnce_backward<T : __BuiltinFloatingPointType>(uint index)
    {
        return T(*diff.data_ptr_at(index));
    }

    [ForceInline] T storeOnce_backward<T : __BuiltinFloatingPointType, let N : int>(vector<uint, N> index)
    {
        return T(*diff.data_ptr_at(index));
    }
}

/// A view of a tensor that gradients can flow into.
struct DiffTensorView<T : __BuiltinFloatingPointType = float, A : IDiffTensorWrapper = AtomicAdd>
{
    /// The values.
    TensorView<T> primal;
    /// The gradients.
    A diff;

    /// How many dimensions it has.
    [ForceInline] uint dims() { return primal.dims(); }
    /// Its length along a dimension.
    [ForceInline] uint size(uint axis) { return primal.size(axis); }
    /// The step from one element to the next along a dimension.
    [ForceInline] uint stride(uint axis) { return primal.stride(axis); }

    __subscript(uint x) -> T
    {
        [Differentiable] [ForceInline] get { return __load(uint1(x), false); }
        [Differentiable] [ForceInline] [nonmutating] set { __store(uint1(x), false, newValue); }
    }

    __subscript(uint x, uint y) -> T
    {
        [Differentiable] [ForceInline] get { return __load(uint2(x, y), false); }
        [Differentiable] [ForceInline] [nonmutating] set { __store(uint2(x, y), false, newValue); }
    }

    __subscript(uint x, uint y, uint z) -> T
    {
        [Differentiable] [ForceInline] get { return __load(uint3(x, y, z), false); }
        [Differentiable] [ForceInline] [nonmutating] set { __store(uint3(x, y, z), false, newValue); }
    }

    __subscript(uint x, uint y, uint z, uint w) -> T
    {
        [Differentiable] [ForceInline] get { return __load(uint4(x, y, z, w), false); }
        [Differentiable] [ForceInline] [nonmutating] set { __store(uint4(x, y, z, w), false, newValue); }
    }

    __subscript<let N : int>(vector<uint, N> index) -> T
    {
        [Differentiable] [ForceInline] get { return __load(index, false); }
        [Differentiable] [ForceInline] [nonmutating] set { __store(index, false, newValue); }
    }

    /// Reads an element.
    [Differentiable] [ForceInline] T load(uint x) { return __load(uint1(x), false); }
    [Differentiable] [ForceInline] T load<let N : int>(vector<uint, N> index) { return __load(index, false); }
    /// Reads an element that is read nowhere else, so its gradient needs no atomic sum.
    [Differentiable] [ForceInline] T loadOnce(uint x) { return __load(uint1(x), true); }
    [Differentiable] [ForceInline] T loadOnce<let N : int>(vector<uint, N> index) { return __load(index, true); }

    /// Writes an element.
    [Differentiable] [ForceInline] void store(uint x, T value) { __store(uint1(x), false, value); }
    [Differentiable] [ForceInline]
    void store<let N : int>(vector<uint, N> index, T value) { __store(index, false, value); }

    /// Writes an element that is written nowhere else.
    [Differentiable] [ForceInline] void storeOnce(uint x, T value) { __store(uint1(x), true, value); }
    [Differentiable] [ForceInline]
    void storeOnce<let N : int>(vector<uint, N> index, T value) { __store(index, true, value); }

    [ForwardDerivative(__loadForward)] [BackwardDerivative(__loadBackward)] [NoDiffThis] [ForceInline]
    T __load<let N : int>(vector<uint, N> index, bool isOnce) { return primal.load(index); }

    [ForceInline] DifferentialPair<T> __loadForward<let N : int>(vector<uint, N> index, bool isOnce)
    {
        let value = primal.load(index);
        if (N == 1)
            return diffPair(value, isOnce ? diff.loadOnce_forward<T>(index[0]) : diff.load_forward<T>(index[0]));
        return diffPair(value, isOnce ? diff.loadOnce_forward<T, N>(index) : diff.load_forward<T, N>(index));
    }

    [ForceInline] void __loadBackward<let N : int>(vector<uint, N> index, bool isOnce, T derivative)
    {
        if (N == 1 && isOnce)
            diff.loadOnce_backward<T>(index[0], derivative);
        else if (N == 1)
            diff.load_backward<T>(index[0], derivative);
        else if (isOnce)
            diff.loadOnce_backward<T, N>(index, derivative);
        else
            diff.load_backward<T, N>(index, derivative);
    }

    [PrimalSubstitute(__storeInDerivative)] [NoDiffThis] [ForceInline]
    void __store<let N : int>(vector<uint, N> index, bool isOnce, T value) { primal.store(index, value); }

    // As in slangc, a backward kernel leaves the values alone, and so may read them again instead of keeping them.
    [ForwardDerivative(__storeForward)] [BackwardDerivative(__storeBackward)] [NoDiffThis] [ForceInline]
    void __storeInDerivative<let N : int>(vector<uint, N> index, bool isOnce, T value) {}

    [ForceInline] void __storeForward<let N : int>(vector<uint, N> index, bool isOnce, DifferentialPair<T> value)
    {
        primal.store(index, value.p);
        if (N == 1 && isOnce)
            diff.storeOnce_forward<T>(index[0], value.d);
        else if (N == 1)
            diff.store_forward<T>(index[0], value.d);
        else if (isOnce)
            diff.storeOnce_forward<T, N>(index, value.d);
        else
            diff.store_forward<T, N>(index, value.d);
    }

    [ForceInline] void __storeBackward<let N : int>(vector<uint, N> index, bool isOnce, inout DifferentialPair<T> value)
    {
        if (N == 1)
            value = diffPair(value.p, isOnce ? diff.storeOnce_backward<T>(index[0]) : diff.store_backward<T>(index[0]));
        else
            value = diffPair(value.p, isOnce ? diff.storeOnce_backward<T, N>(index) : diff.store_backward<T, N>(index));
    }
}
