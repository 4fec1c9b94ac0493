// A tensor with its gradient. Going backward, a load adds to the gradient, and a store takes the gradient there and
// leaves zero. The forms that end in `Once` do without atomics, so each element may be touched only once.

// Where the derivatives of a `DiffTensorView` are kept.
/// A tensor's gradients, which are added to atomically.
struct AtomicAdd<T>
{
    /// The gradients.
    TensorView<T> diff;
}

/// A view of a tensor that gradients can flow into.
struct DiffTensorView<T : __BuiltinFloatingPointType = float>
{
    /// The values.
    TensorView<T> primal;
    /// The gradients.
    AtomicAdd<T> diff;

    /// How many dimensions it has.
    [ForceInline] uint dims() { return primal.dims(); }
    /// Its length along a dimension.
    [ForceInline] uint size(uint axis) { return primal.size(axis); }
    /// The step from one element to the next along a dimension.
    [ForceInline] uint stride(uint axis) { return primal.stride(axis); }

    __subscript(uint x) -> T
    {
        [Differentiable] [ForceInline] get { return __loadElement(primal.__at(x), diff.diff.__at(x), false); }
        [Differentiable] [ForceInline] [nonmutating]
        set { __storeElement(primal.__at(x), diff.diff.__at(x), false, newValue); }
    }

    __subscript(uint x, uint y) -> T
    {
        [Differentiable] [ForceInline] get { return __loadElement(primal.__at(x, y), diff.diff.__at(x, y), false); }
        [Differentiable] [ForceInline] [nonmutating]
        set { __storeElement(primal.__at(x, y), diff.diff.__at(x, y), false, newValue); }
    }

    __subscript(uint x, uint y, uint z) -> T
    {
        [Differentiable] [ForceInline] get { return __loadElement(primal.__at(x, y, z), diff.diff.__at(x, y, z),
            false); }
        [Differentiable] [ForceInline] [nonmutating]
        set { __storeElement(primal.__at(x, y, z), diff.diff.__at(x, y, z), false, newValue); }
    }

    __subscript(uint x, uint y, uint z, uint w) -> T
    {
        [Differentiable] [ForceInline] get { return __loadElement(primal.__at(x, y, z, w), diff.diff.__at(x, y, z, w),
            false); }
        [Differentiable] [ForceInline] [nonmutating]
        set { __storeElement(primal.__at(x, y, z, w), diff.diff.__at(x, y, z, w), false, newValue); }
    }

    __subscript(uint x, uint y, uint z, uint w, uint v) -> T
    {
        [Differentiable] [ForceInline] get { return __loadElement(primal.__at(x, y, z, w, v), diff.diff.__at(x, y, z,
            w, v), false); }
        [Differentiable] [ForceInline] [nonmutating]
        set { __storeElement(primal.__at(x, y, z, w, v), diff.diff.__at(x, y, z, w, v), false, newValue); }
    }

    __subscript<let N : int>(vector<uint, N> index) -> T
    {
        [Differentiable] [ForceInline] get { return __loadElement(primal.data_ptr_at(index),
            diff.diff.data_ptr_at(index), false); }
        [Differentiable] [ForceInline] [nonmutating]
        set { __storeElement(primal.data_ptr_at(index), diff.diff.data_ptr_at(index), false, newValue); }
    }

    /// Reads an element.
    [Differentiable] [ForceInline] T load(uint x)
    {
        return __loadElement(primal.data_ptr_at(x), diff.diff.data_ptr_at(x), false);
    }

    /// Writes an element.
    [Differentiable] [ForceInline] void store(uint x, T value)
    {
        __storeElement(primal.data_ptr_at(x), diff.diff.data_ptr_at(x), false, value);
    }

    /// Reads an element that is read nowhere else, so its gradient needs no atomic sum.
    [Differentiable] [ForceInline] T loadOnce(uint x)
    {
        return __loadElement(primal.data_ptr_at(x), diff.diff.data_ptr_at(x), true);
    }

    /// Writes an element that is written nowhere else.
    [Differentiable] [ForceInline] void storeOnce(uint x, T value)
    {
        __storeElement(primal.data_ptr_at(x), diff.diff.data_ptr_at(x), true, value);
    }

    [Differentiable] [ForceInline] T load<let N : int>(vector<uint, N> index)
    {
        return __loadElement(primal.data_ptr_at(index), diff.diff.data_ptr_at(index), false);
    }

    [Differentiable] [ForceInline] void store<let N : int>(vector<uint, N> index, T value)
    {
        __storeElement(primal.data_ptr_at(index), diff.diff.data_ptr_at(index), false, value);
    }

    [Differentiable] [ForceInline] T loadOnce<let N : int>(vector<uint, N> index)
    {
        return __loadElement(primal.data_ptr_at(index), diff.diff.data_ptr_at(index), true);
    }

    [Differentiable] [ForceInline] void storeOnce<let N : int>(vector<uint, N> index, T value)
    {
        __storeElement(primal.data_ptr_at(index), diff.diff.data_ptr_at(index), true, value);
    }
}

[ForwardDerivative(__loadForward)] [BackwardDerivative(__loadBackward)] [ForceInline]
T __loadElement<T : __BuiltinFloatingPointType>(no_diff T* primal, no_diff T* gradient, bool isOnce)
{
    return *primal;
}

[ForceInline] DifferentialPair<T> __loadForward<T : __BuiltinFloatingPointType>(T* primal, T* gradient, bool isOnce)
{
    return diffPair(*primal, *gradient);
}

// Atomic, as only then is it known to touch gradients alone, which lets loads be repeated.
__intrinsic_op("atomic.store") void __atomicStore<T : __BuiltinFloatingPointType>(__ref T place, T value);

[ForceInline] void __loadBackward<T : __BuiltinFloatingPointType>(T* primal, T* gradient, bool isOnce, T derivative)
{
    if (isOnce)
        __atomicStore(*gradient, derivative);
    else
        __atomicAdd(*gradient, derivative);
}

[PrimalSubstitute(__storeInDerivative)] [ForceInline]
void __storeElement<T : __BuiltinFloatingPointType>(no_diff T* primal, no_diff T* gradient, bool isOnce, T value)
{
    *primal = value;
}

// As in slangc, a backward kernel leaves the values alone, and so may read them again instead of keeping them.
[ForwardDerivative(__storeForward)] [BackwardDerivative(__storeBackward)] [ForceInline]
void __storeInDerivative<T : __BuiltinFloatingPointType>(no_diff T* primal, no_diff T* gradient, bool isOnce, T value)
{
}

[ForceInline]
void __storeForward<T : __BuiltinFloatingPointType>(T* primal, T* gradient, bool isOnce, DifferentialPair<T> value)
{
    *primal = value.p;
    *gradient = value.d;
}

[ForceInline]
void __storeBackward<T : __BuiltinFloatingPointType>(T* primal, T* gradient, bool isOnce,
    inout DifferentialPair<T> value)
{
    value = diffPair(value.p, isOnce ? *gradient : __atomicExchange(*gradient, T(0)));
}
