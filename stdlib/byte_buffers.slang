// Buffers addressed in bytes. An alignment is only a promise, which no target here needs.

extension ByteAddressBuffer
{
    [ForceInline] void GetDimensions(out uint bytes) { bytes = __bufferLength(this); }
    __intrinsic_op("buffer.load_bytes") T Load<T>(uint offset);
    __intrinsic_op("buffer.load_bytes") uint Load(uint offset);
    __intrinsic_op("buffer.load_bytes") uint2 Load2(uint offset);
    __intrinsic_op("buffer.load_bytes") uint3 Load3(uint offset);
    __intrinsic_op("buffer.load_bytes") uint4 Load4(uint offset);
    [ForceInline] T LoadAligned<T>(uint offset, uint alignment = 0) { return Load<T>(offset); }
    [ForceInline] uint2 Load2Aligned(uint offset, uint alignment = 0) { return Load2(offset); }
    [ForceInline] uint3 Load3Aligned(uint offset, uint alignment = 0) { return Load3(offset); }
    [ForceInline] uint4 Load4Aligned(uint offset, uint alignment = 0) { return Load4(offset); }
}

extension RWByteAddressBuffer
{
    [ForceInline] void GetDimensions(out uint bytes) { bytes = __bufferLength(this); }
    __intrinsic_op("buffer.load_bytes") T Load<T>(uint offset);
    __intrinsic_op("buffer.load_bytes") uint Load(uint offset);
    __intrinsic_op("buffer.load_bytes") uint2 Load2(uint offset);
    __intrinsic_op("buffer.load_bytes") uint3 Load3(uint offset);
    __intrinsic_op("buffer.load_bytes") uint4 Load4(uint offset);
    [ForceInline] T LoadAligned<T>(uint offset, uint alignment = 0) { return Load<T>(offset); }
    [ForceInline] uint2 Load2Aligned(uint offset, uint alignment = 0) { return Load2(offset); }
    [ForceInline] uint3 Load3Aligned(uint offset, uint alignment = 0) { return Load3(offset); }
    [ForceInline] uint4 Load4Aligned(uint offset, uint alignment = 0) { return Load4(offset); }

    __intrinsic_op("buffer.store_bytes") void Store<T>(uint offset, T value);
    __intrinsic_op("buffer.store_bytes") void Store2(uint offset, uint2 value);
    __intrinsic_op("buffer.store_bytes") void Store3(uint offset, uint3 value);
    __intrinsic_op("buffer.store_bytes") void Store4(uint offset, uint4 value);
    [ForceInline] void Store<T>(uint offset, T value, uint alignment) { Store(offset, value); }
    __intrinsic_op("buffer.store_bytes") void StoreAligned<T>(uint offset, T value);
    [ForceInline] void Store2(uint offset, uint2 value, uint alignment) { Store(offset, value); }
    [ForceInline] void Store3(uint offset, uint3 value, uint alignment) { Store(offset, value); }
    [ForceInline] void Store4(uint offset, uint4 value, uint alignment) { Store(offset, value); }
    __intrinsic_op("buffer.store_bytes") void Store2Aligned(uint offset, uint2 value);
    __intrinsic_op("buffer.store_bytes") void Store3Aligned(uint offset, uint3 value);
    __intrinsic_op("buffer.store_bytes") void Store4Aligned(uint offset, uint4 value);
}

extension RasterizerOrderedByteAddressBuffer
{
    [ForceInline] void GetDimensions(out uint bytes) { bytes = __bufferLength(this); }
    __intrinsic_op("buffer.load_bytes") T Load<T>(uint offset);
    __intrinsic_op("buffer.load_bytes") uint Load(uint offset);
    __intrinsic_op("buffer.load_bytes") uint2 Load2(uint offset);
    __intrinsic_op("buffer.load_bytes") uint3 Load3(uint offset);
    __intrinsic_op("buffer.load_bytes") uint4 Load4(uint offset);

    __intrinsic_op("buffer.store_bytes") void Store<T>(uint offset, T value);
    __intrinsic_op("buffer.store_bytes") void Store2(uint offset, uint2 value);
    __intrinsic_op("buffer.store_bytes") void Store3(uint offset, uint3 value);
    __intrinsic_op("buffer.store_bytes") void Store4(uint offset, uint4 value);
}
