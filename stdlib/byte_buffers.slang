// Buffers addressed in bytes.

/// Memory that is read by byte offsets.
interface IPhysicalBuffer
{
    /// Reads a value at a byte offset.
    T LoadByteOffset<T>(int offset);
}
/// Memory that is read and written by byte offsets.
interface IRWPhysicalBuffer : IPhysicalBuffer
{
    /// Writes a value at a byte offset.
    void StoreByteOffset<T>(int offset, T value);
}
extension ByteAddressBuffer : IPhysicalBuffer {}
extension RWByteAddressBuffer : IRWPhysicalBuffer {}

interface __Bytes {}
interface __WritableBytes : __Bytes {}
extension ByteAddressBuffer : __Bytes {}
extension RWByteAddressBuffer : __WritableBytes {}
extension RasterizerOrderedByteAddressBuffer : __WritableBytes {}

// An alignment is only a hint, so a false one moves nothing: whole vectors move where the offset shows that they may.
[ForceInline] void __checkAlignment<T>(constexpr uint alignment)
{
    static_assert(((alignment & (alignment - 1)) == 0) & ((alignment & (alignof(T) - 1)) == 0),
        "an alignment must be a constant power of two, and no less than that of the scalars");
}

extension<B : __Bytes> B
{
    /// Gives the resource's size through its `out` parameters.
    [ForceInline] void GetDimensions(out uint bytes) { bytes = __bufferLength(this); }
    /// Reads what lies at an integer place, with no filtering.
    __intrinsic_op("buffer.load_bytes") T Load<T>(uint offset);
    __intrinsic_op("buffer.load_bytes") uint Load(uint offset);
    /// Reads a value at a byte offset.
    [ForceInline] T LoadByteOffset<T>(int offset) { return Load<T>(uint(offset)); }
    /// Reads 2 `uint`s at a byte offset.
    __intrinsic_op("buffer.load_bytes") uint2 Load2(uint offset);
    /// Reads 3 `uint`s at a byte offset.
    __intrinsic_op("buffer.load_bytes") uint3 Load3(uint offset);
    /// Reads 4 `uint`s at a byte offset.
    __intrinsic_op("buffer.load_bytes") uint4 Load4(uint offset);
    /// Reads a value at a byte offset that is a multiple of its alignment.
    [ForceInline] T LoadAligned<T>(uint offset) { return Load<T>(offset); }
    [ForceInline] T LoadAligned<T>(uint offset, constexpr uint alignment)
    {
        __checkAlignment<T>(alignment);
        return Load<T>(offset);
    }
    /// Reads 2 `uint`s at an aligned byte offset.
    [ForceInline] uint2 Load2Aligned(uint offset, uint alignment = 8) { return Load2(offset); }
    /// Reads 3 `uint`s at an aligned byte offset.
    [ForceInline] uint3 Load3Aligned(uint offset, uint alignment = 4) { return Load3(offset); }
    /// Reads 4 `uint`s at an aligned byte offset.
    [ForceInline] uint4 Load4Aligned(uint offset, uint alignment = 16) { return Load4(offset); }
}

extension<B : __WritableBytes> B
{
    /// Writes a value at an integer place.
    __intrinsic_op("buffer.store_bytes") void Store<T>(uint offset, T value);
    /// Writes a value at a byte offset.
    [ForceInline] void StoreByteOffset<T>(int offset, T value) { Store(uint(offset), value); }
    /// Writes 2 `uint`s at a byte offset.
    __intrinsic_op("buffer.store_bytes") void Store2(uint offset, uint2 value);
    /// Writes 3 `uint`s at a byte offset.
    __intrinsic_op("buffer.store_bytes") void Store3(uint offset, uint3 value);
    /// Writes 4 `uint`s at a byte offset.
    __intrinsic_op("buffer.store_bytes") void Store4(uint offset, uint4 value);
    [ForceInline] void Store<T>(uint offset, T value, constexpr uint alignment)
    {
        __checkAlignment<T>(alignment);
        Store(offset, value);
    }
    [ForceInline] void Store2(uint offset, uint2 value, uint alignment) { Store(offset, value); }
    [ForceInline] void Store3(uint offset, uint3 value, uint alignment) { Store(offset, value); }
    [ForceInline] void Store4(uint offset, uint4 value, uint alignment) { Store(offset, value); }
    /// Writes a value at a byte offset that is a multiple of its alignment.
    [ForceInline] void StoreAligned<T>(uint offset, T value) { Store(offset, value); }
    /// Writes 2 `uint`s at an aligned byte offset.
    [ForceInline] void Store2Aligned(uint offset, uint2 value) { StoreAligned(offset, value); }
    /// Writes 3 `uint`s at an aligned byte offset.
    [ForceInline] void Store3Aligned(uint offset, uint3 value) { StoreAligned(offset, value); }
    /// Writes 4 `uint`s at an aligned byte offset.
    [ForceInline] void Store4Aligned(uint offset, uint4 value) { StoreAligned(offset, value); }
}
