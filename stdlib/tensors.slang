// PyTorch's tensors, as slangtorch passes them, and CUDA's view of a launch.

/// This thread's place in its block.
__intrinsic_op("system.LocalInvocationId") uint3 cudaThreadIdx();
/// This block's place in the grid.
__intrinsic_op("system.WorkgroupId") uint3 cudaBlockIdx();
/// How many threads a block has along each axis.
[__readNone] [__requires(cuda, "device")] __target_intrinsic(cuda, "group_size()") uint3 cudaBlockDim();
/// How many blocks the grid has along each axis.
[__readNone] [__requires(cuda, "device")] __target_intrinsic(cuda, "grid_size()") uint3 cudaGridDim();

// A tensor in a kernel. The Python module fills these fields in, so their order is fixed.
/// A view of a PyTorch tensor, for a CUDA kernel.
struct TensorView<T>
{
    T* __view;
    // In bytes.
    uint __strides[5];
    uint __sizes[5];
    uint __dims;

    __implicit_conversion(200) [ForceInline] __init(TorchTensor<T> tensor)
    {
        __readView(this, tensor.__tensor, __elementOf<T>());
    }

    /// How many dimensions it has.
    [ForceInline] uint dims() { return __dims; }
    /// Its length along a dimension.
    [ForceInline] uint size(uint axis) { return __sizes[axis]; }
    /// The step from one element to the next along a dimension.
    [ForceInline] uint stride(uint axis) { return __strides[axis]; }
    /// The address of the first element.
    [ForceInline] T* data_ptr() { return __view; }

    [ForceInline] T* __at<each I>(I index) where I == uint
    {
        uint64_t offset = 0;
        int axis = 0;
        expand offset += uint64_t(__strides[axis++]) * each index;
        return (T*)((uint8_t*)__view + offset);
    }

    /// The address of an element.
    [ForceInline] T* data_ptr_at(uint index) { return __at(index); }

    [ForceInline] T* data_ptr_at<let N : int>(vector<uint, N> index)
    {
        uint64_t offset = 0;
        $for (axis in Range(N))
            offset += uint64_t(__strides[axis]) * index[axis];
        return (T*)((uint8_t*)__view + offset);
    }

    /// Reads an element.
    [ForceInline] T load(uint x) { return *__at(x); }
    /// Writes an element.
    [ForceInline] void store(uint x, T value) { *__at(x) = value; }
    __subscript(uint x) -> T { ref { return *__at(x); } }
    [ForceInline] T load(uint x, uint y) { return *__at(x, y); }
    [ForceInline] void store(uint x, uint y, T value) { *__at(x, y) = value; }
    __subscript(uint x, uint y) -> T { ref { return *__at(x, y); } }
    [ForceInline] T load(uint x, uint y, uint z) { return *__at(x, y, z); }
    [ForceInline] void store(uint x, uint y, uint z, T value) { *__at(x, y, z) = value; }
    __subscript(uint x, uint y, uint z) -> T { ref { return *__at(x, y, z); } }
    [ForceInline] T load(uint x, uint y, uint z, uint w) { return *__at(x, y, z, w); }
    [ForceInline] void store(uint x, uint y, uint z, uint w, T value) { *__at(x, y, z, w) = value; }
    __subscript(uint x, uint y, uint z, uint w) -> T { ref { return *__at(x, y, z, w); } }
    [ForceInline] T load(uint x, uint y, uint z, uint w, uint v) { return *__at(x, y, z, w, v); }
    [ForceInline] void store(uint x, uint y, uint z, uint w, uint v, T value) { *__at(x, y, z, w, v) = value; }
    __subscript(uint x, uint y, uint z, uint w, uint v) -> T { ref { return *__at(x, y, z, w, v); } }
    [ForceInline] T load<let N : int>(vector<uint, N> index) { return *data_ptr_at(index); }
    [ForceInline] void store<let N : int>(vector<uint, N> index, T value) { *data_ptr_at(index) = value; }
    __subscript<let N : int>(vector<uint, N> index) -> T { ref { return *data_ptr_at(index); } }
}

extension<T : __BuiltinArithmeticType> TensorView<T>
{
    /// Adds to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedAdd(uint index, T value, out T original)
    {
        original = __atomicAdd(*data_ptr_at(index), value);
    }

    [ForceInline] void InterlockedAdd<let N : int>(vector<uint, N> index, T value, out T original)
    {
        original = __atomicAdd(*data_ptr_at(index), value);
    }

    /// Lowers the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedMin(uint index, T value, out T original)
    {
        original = __atomicMin(*data_ptr_at(index), value);
    }

    [ForceInline] void InterlockedMin<let N : int>(vector<uint, N> index, T value, out T original)
    {
        original = __atomicMin(*data_ptr_at(index), value);
    }

    /// Raises the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedMax(uint index, T value, out T original)
    {
        original = __atomicMax(*data_ptr_at(index), value);
    }

    [ForceInline] void InterlockedMax<let N : int>(vector<uint, N> index, T value, out T original)
    {
        original = __atomicMax(*data_ptr_at(index), value);
    }

    /// Applies `&` to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedAnd(uint index, T value, out T original)
    {
        original = __atomicAnd(*data_ptr_at(index), value);
    }

    [ForceInline] void InterlockedAnd<let N : int>(vector<uint, N> index, T value, out T original)
    {
        original = __atomicAnd(*data_ptr_at(index), value);
    }

    /// Applies `|` to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedOr(uint index, T value, out T original)
    {
        original = __atomicOr(*data_ptr_at(index), value);
    }

    [ForceInline] void InterlockedOr<let N : int>(vector<uint, N> index, T value, out T original)
    {
        original = __atomicOr(*data_ptr_at(index), value);
    }

    /// Applies `^` to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedXor(uint index, T value, out T original)
    {
        original = __atomicXor(*data_ptr_at(index), value);
    }

    [ForceInline] void InterlockedXor<let N : int>(vector<uint, N> index, T value, out T original)
    {
        original = __atomicXor(*data_ptr_at(index), value);
    }

    /// Replaces the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedExchange(uint index, T value, out T original)
    {
        original = __atomicExchange(*data_ptr_at(index), value);
    }

    [ForceInline] void InterlockedExchange<let N : int>(vector<uint, N> index, T value, out T original)
    {
        original = __atomicExchange(*data_ptr_at(index), value);
    }

    /// Replaces the value at a byte offset atomically if it is the expected one, and can give the old value.
    [ForceInline] void InterlockedCompareExchange(uint index, T expected, T value)
    {
        __atomicCompareExchange(*data_ptr_at(index), expected, value);
    }

    [ForceInline] void InterlockedCompareExchange<let N : int>(vector<uint, N> index, T expected, T value)
    {
        __atomicCompareExchange(*data_ptr_at(index), expected, value);
    }
}

// A tensor in a `[TorchEntryPoint]`.
/// A PyTorch tensor, for code that runs on the host.
struct TorchTensor<T>
{
    // The Python object.
    T* __tensor;

    /// A view that a kernel can take.
    [ForceInline] TensorView<T> getView() { return TensorView<T>(this); }
    /// How many dimensions it has.
    [ForceInline] uint dims() { return __tensorDims(__tensor); }
    /// Its length along a dimension.
    [ForceInline] uint size(uint axis) { return __tensorSize(__tensor, axis); }
    /// The step from one element to the next along a dimension.
    [ForceInline] uint stride(uint axis) { return __tensorStride(__tensor, axis); }
    /// The address of the first element.
    [ForceInline] T* data_ptr() { return __tensorAddress(__tensor); }
    /// Sets every element to zero.
    [ForceInline] void fillZero() { __tensorFill(__tensor, 0); }
    /// Sets every element to one value.
    [ForceInline] void fillValue(T value) { __tensorFill(__tensor, value); }
    /// A new tensor of the same shape, with undefined elements.
    [ForceInline] static TorchTensor<T> emptyLike(TorchTensor<T> other) { return { __tensorLike(other.__tensor) }; }

    /// A new tensor of the same shape, full of zeros.
    [ForceInline] static TorchTensor<T> zerosLike(TorchTensor<T> other)
    {
        let made = emptyLike(other);
        made.fillZero();
        return made;
    }

    /// A new tensor of the given shape.
    [ForceInline] static TorchTensor<T> alloc(uint x)
    {
        return { __tensorAlloc<T>(__elementOf<T>(), makeArray(x)) };
    }

    [ForceInline] static TorchTensor<T> alloc(uint x, uint y)
    {
        return { __tensorAlloc<T>(__elementOf<T>(), makeArray(x, y)) };
    }

    [ForceInline] static TorchTensor<T> alloc(uint x, uint y, uint z)
    {
        return { __tensorAlloc<T>(__elementOf<T>(), makeArray(x, y, z)) };
    }

    [ForceInline] static TorchTensor<T> alloc(uint x, uint y, uint z, uint w)
    {
        return { __tensorAlloc<T>(__elementOf<T>(), makeArray(x, y, z, w)) };
    }

    [ForceInline] static TorchTensor<T> alloc(uint x, uint y, uint z, uint w, uint v)
    {
        return { __tensorAlloc<T>(__elementOf<T>(), makeArray(x, y, z, w, v)) };
    }
}

// The runtime's `Element`.
struct __TensorElement
{
    bool isNumber;
    bool isFloat;
    bool isSigned;
    int bits;
    int count;
    int alignment;
}

[ForceInline] __TensorElement __elementOf<T>()
{
    static_assert(__bitWidth<T>() > 0 && __componentCount<T>() <= 4, "a tensor holds scalars or vectors");
    let count = __componentCount<T>();
    let alignment = count == 3 ? sizeof(T) / 3 : min(sizeof(T), 16);
    return { __isNumber<T>(), __isFloat<T>(), __isSigned<T>(), __bitWidth<T>(), count, alignment };
}

[__requires(cuda, "host")] __target_intrinsic(cuda, "read_view($0, $1, bit_cast<Element>($2), 0, nullptr)")
void __readView<T>(out TensorView<T> view, T* tensor, __TensorElement element);
[__requires(cuda, "host")] __target_intrinsic(cuda, "tensor_dims($0)")
uint __tensorDims<T>(T* tensor);
[__requires(cuda, "host")] __target_intrinsic(cuda, "tensor_size($0, $1)")
uint __tensorSize<T>(T* tensor, uint axis);
[__requires(cuda, "host")] __target_intrinsic(cuda, "tensor_stride($0, $1)")
uint __tensorStride<T>(T* tensor, uint axis);
[__requires(cuda, "host")] __target_intrinsic(cuda, "($TR)tensor_address($0)")
T* __tensorAddress<T>(T* tensor);
[__requires(cuda, "host")] __target_intrinsic(cuda, "tensor_fill($0, $1)")
void __tensorFill<T, V>(T* tensor, V value);
[__requires(cuda, "host")] __target_intrinsic(cuda, "($TR)tensor_like($0)")
T* __tensorLike<T>(T* tensor);
[__requires(cuda, "host")] __target_intrinsic(cuda, "($TR)tensor_alloc(bit_cast<Element>($0), $1)")
T* __tensorAlloc<T, let N : int>(__TensorElement element, uint sizes[N]);

// What `__dispatch_kernel` calls, with the sizes of the grid and of a block, and then the arguments.
[__requires(cuda, "host")] __target_intrinsic(cuda, "launch_kernel($0, $1)")
void __launchKernel<T>(String kernel, T given);
