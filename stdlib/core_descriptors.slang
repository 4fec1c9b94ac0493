// Resources that are found by a number, and those whose type is chosen where they are used.

/// What sort of resource a descriptor stands for.
enum DescriptorKind
{
    Unknown, Texture, CombinedTextureSampler, ConstantBuffer, StorageBuffer, Buffer = 4, Sampler, AccelerationStructure,
    UniformTexelBuffer, StorageTexelBuffer
}
/// What a shader may do through a descriptor.
enum DescriptorAccess { Unknown = -1, Read, ReadWrite, RasterizerOrdered, Write, Feedback }
enum __DynamicResourceKind { General, Sampler }

// Whether Vulkan has a binding for each type of descriptor, or one of mutable type for all but samplers.
/// How descriptors of different kinds share their bindings.
enum BindlessDescriptorOptions { None, VkMutable }

/// A resource that a handle can stand for.
interface IOpaqueDescriptor
{
    /// What sort of resource it is.
    static const DescriptorKind kind;
    /// What a shader may do with it.
    static const DescriptorAccess descriptorAccess;
}

// What lies in the heap of this kind, and a handle to such a thing.
interface __IDynamicResourceCastable<let Heap : __DynamicResourceKind> : IOpaqueDescriptor {}
interface __HandleInto<let Heap : __DynamicResourceKind> {}

// A `uint2` on a GPU, and the resource itself where that is a value in memory. It stands for its resource wherever a
// member is named or a `T` is wanted.
/// Plain data that stands for a resource in a heap.
__intrinsic_type("handle") struct DescriptorHandle<T : IOpaqueDescriptor> {}

extension<T : IOpaqueDescriptor> T
{
    /// The type of a handle to this resource.
    typealias Handle = DescriptorHandle<T>;
}

// From a handle to its numbers, or back.
__intrinsic_op("builtin.handle_bits") To __handleBits<To, From>(From value);

extension<T : IOpaqueDescriptor> DescriptorHandle<T> : IComparable
{
    [ForceInline] __init(uint2 bits) { this = __handleBits<This>(bits); }
    [ForceInline] __init(uint64_t bits) { this = __handleBits<This>(bit_cast<uint2>(bits)); }
    /// What `==` gives.
    [ForceInline] bool equals(This other) { return all(uint2(this) == uint2(other)); }
    /// What `<` gives.
    [ForceInline] bool lessThan(This other)
    {
        uint2 a = uint2(this), b = uint2(other);
        return a.x < b.x || a.x == b.x && a.y < b.y;
    }
    /// What `<=` gives.
    [ForceInline] bool lessThanOrEquals(This other) { return !other.lessThan(this); }
}

extension<let Heap : __DynamicResourceKind, T : __IDynamicResourceCastable<Heap>> DescriptorHandle<T>
    : __HandleInto<Heap> {}

extension vector<uint, 2>
{
    [ForceInline] __init<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { this = __handleBits<uint2>(handle); }
}

extension uint64_t
{
    [ForceInline]
    __init<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { this = bit_cast<uint64_t>(uint2(handle)); }
}

/// Marks a handle as one that may differ between lanes.
__intrinsic_op("non_uniform") DescriptorHandle<T> nonuniform<T : IOpaqueDescriptor>(DescriptorHandle<T> handle);

/// The resource behind a handle, from the built-in heaps.
__intrinsic_op("builtin.descriptor") T defaultGetDescriptorFromHandle<T : IOpaqueDescriptor>(
    DescriptorHandle<T> handle, BindlessDescriptorOptions options = BindlessDescriptorOptions.VkMutable);

// Every use of a handle calls this. A program replaces it by exporting a function with the same header.
/// The resource behind a handle; export your own to change how it is found.
[ForceInline] extern T getDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle)
{
    return defaultGetDescriptorFromHandle(handle);
}

struct __HeapElement<let Heap : __DynamicResourceKind>
{
    uint index;

    [ForceInline] To __convert<To : __HandleInto<Heap>>() { return __handleBits<To>(uint2(index, 0)); }
    [ForceInline] To __convert<To : __IDynamicResourceCastable<Heap>>()
    {
        return getDescriptorFromHandle(DescriptorHandle<To>(uint2(index, 0)));
    }
}

struct __DescriptorHeap<let Heap : __DynamicResourceKind>
{
    __subscript(uint index) -> __HeapElement<Heap> { [ForceInline] get { return { index }; } }
}

/// Every buffer and texture, by index.
static const __DescriptorHeap<__DynamicResourceKind.General> ResourceDescriptorHeap = {};
/// Every sampler, by index.
static const __DescriptorHeap<__DynamicResourceKind.Sampler> SamplerDescriptorHeap = {};

__intrinsic_type("dynamic") struct __DynamicResource<let Heap : __DynamicResourceKind = __DynamicResourceKind.General>
{
    __intrinsic_op("builtin.view") To as<To : __IDynamicResourceCastable<Heap>>();
    __intrinsic_op("builtin.view") To asOpaqueDescriptor<To : IOpaqueDescriptor>();
    __intrinsic_op("builtin.view") To __convert<To : __IDynamicResourceCastable<Heap>>();
}

extension<T : __Values, let S : int, let N : int, let Use : int, let A : int, let M : int, let C : int, let D : int>
    __Texture<T, S, N, Use, A, M, C, D> : __IDynamicResourceCastable<__DynamicResourceKind.General>
{
    /// What sort of resource it is.
    static const DescriptorKind kind = DescriptorKind(S != 5 ? 1 + C : Use == 0 ? 7 : 8);
    /// What a shader may do with it.
    static const DescriptorAccess descriptorAccess = DescriptorAccess(Use);
}

extension<T, L : IBufferDataLayout> ConstantBuffer<T, L> : __IDynamicResourceCastable<__DynamicResourceKind.General>
{
    /// What sort of resource it is.
    static const DescriptorKind kind = DescriptorKind.ConstantBuffer;
    /// What a shader may do with it.
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
}

extension RaytracingAccelerationStructure : __IDynamicResourceCastable<__DynamicResourceKind.General>
{
    /// What sort of resource it is.
    static const DescriptorKind kind = DescriptorKind.AccelerationStructure;
    /// What a shader may do with it.
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
}

interface __Sampler : __IDynamicResourceCastable<__DynamicResourceKind.Sampler> {}
extension SamplerState : __Sampler {}
extension SamplerComparisonState : __Sampler {}

extension<S : __Sampler> S
{
    /// What sort of resource it is.
    static const DescriptorKind kind = DescriptorKind.Sampler;
    /// What a shader may do with it.
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Unknown;
}

interface __Storage<let Use : DescriptorAccess> : __IDynamicResourceCastable<__DynamicResourceKind.General> {}
extension<T> TextureBuffer<T> : __Storage<DescriptorAccess.Read> {}
extension<T, L : IBufferDataLayout> StructuredBuffer<T, L> : __Storage<DescriptorAccess.Read> {}
extension<T, L : IBufferDataLayout> RWStructuredBuffer<T, L> : __Storage<DescriptorAccess.ReadWrite> {}
extension<T, L : IBufferDataLayout> AppendStructuredBuffer<T, L> : __Storage<DescriptorAccess.ReadWrite> {}
extension<T, L : IBufferDataLayout> ConsumeStructuredBuffer<T, L> : __Storage<DescriptorAccess.ReadWrite> {}
extension<T, L : IBufferDataLayout> RasterizerOrderedStructuredBuffer<T, L>
    : __Storage<DescriptorAccess.RasterizerOrdered> {}
extension ByteAddressBuffer : __Storage<DescriptorAccess.Read> {}
extension RWByteAddressBuffer : __Storage<DescriptorAccess.ReadWrite> {}
extension RasterizerOrderedByteAddressBuffer : __Storage<DescriptorAccess.RasterizerOrdered> {}

extension<let Use : DescriptorAccess, B : __Storage<Use>> B
{
    /// What sort of resource it is.
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    /// What a shader may do with it.
    static const DescriptorAccess descriptorAccess = Use;
}
