// Atomic operations at a byte offset. `old` gets what was there before.

extension<B : __WritableBytes> B
{
    __intrinsic_op("buffer.byte_pointer") __ref T __at<T>(uint offset);

    /// Adds to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedAdd(uint offset, uint x) { __atomicAdd(__at<uint>(offset), x); }
    [ForceInline] void InterlockedAdd(uint offset, uint x, out uint old) { old = __atomicAdd(__at<uint>(offset), x); }
    /// Lowers the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedMin(uint offset, uint x) { __atomicMin(__at<uint>(offset), x); }
    [ForceInline] void InterlockedMin(uint offset, uint x, out uint old) { old = __atomicMin(__at<uint>(offset), x); }
    /// Raises the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedMax(uint offset, uint x) { __atomicMax(__at<uint>(offset), x); }
    [ForceInline] void InterlockedMax(uint offset, uint x, out uint old) { old = __atomicMax(__at<uint>(offset), x); }
    [ForceInline] void InterlockedMin(uint offset, [__signedInHlsl] int x) { __atomicMin(__at<int>(offset), x); }
    [ForceInline] void InterlockedMin(uint offset, [__signedInHlsl] int x, out uint old)
    {
        old = uint(__atomicMin(__at<int>(offset), x));
    }
    [ForceInline] void InterlockedMax(uint offset, [__signedInHlsl] int x) { __atomicMax(__at<int>(offset), x); }
    [ForceInline] void InterlockedMax(uint offset, [__signedInHlsl] int x, out uint old)
    {
        old = uint(__atomicMax(__at<int>(offset), x));
    }
    /// Applies `&` to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedAnd(uint offset, uint x) { __atomicAnd(__at<uint>(offset), x); }
    [ForceInline] void InterlockedAnd(uint offset, uint x, out uint old) { old = __atomicAnd(__at<uint>(offset), x); }
    /// Applies `|` to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedOr(uint offset, uint x) { __atomicOr(__at<uint>(offset), x); }
    [ForceInline] void InterlockedOr(uint offset, uint x, out uint old) { old = __atomicOr(__at<uint>(offset), x); }
    /// Applies `^` to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedXor(uint offset, uint x) { __atomicXor(__at<uint>(offset), x); }
    [ForceInline] void InterlockedXor(uint offset, uint x, out uint old) { old = __atomicXor(__at<uint>(offset), x); }
    /// Replaces the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedExchange(uint offset, uint x) { __atomicExchange(__at<uint>(offset), x); }
    [ForceInline] void InterlockedExchange(uint offset, uint x, out uint old)
    {
        old = __atomicExchange(__at<uint>(offset), x);
    }
    /// Replaces the value at a byte offset atomically if it is the expected one.
    [ForceInline] void InterlockedCompareStore(uint offset, uint expected, uint x)
    {
        __atomicCompareExchange(__at<uint>(offset), expected, x);
    }
    /// Replaces the value at a byte offset atomically if it is the expected one, and can give the old value.
    [ForceInline] void InterlockedCompareExchange(uint offset, uint expected, uint x, out uint old)
    {
        old = __atomicCompareExchange(__at<uint>(offset), expected, x);
    }
}

// 64 bits, by the names of shader model 6.6.
extension<B : __WritableBytes> B
{
    /// Adds to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedAdd64(uint offset, uint64_t x) { __atomicAdd(__at<uint64_t>(offset), x); }
    [ForceInline] void InterlockedAdd64(uint offset, uint64_t x, out uint64_t old)
    {
        old = __atomicAdd(__at<uint64_t>(offset), x);
    }
    /// Lowers the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedMin64(uint offset, int64_t x) { __atomicMin(__at<int64_t>(offset), x); }
    [ForceInline] void InterlockedMin64(uint offset, int64_t x, out int64_t old)
    {
        old = __atomicMin(__at<int64_t>(offset), x);
    }
    [ForceInline] void InterlockedMin64(uint offset, uint64_t x) { __atomicMin(__at<uint64_t>(offset), x); }
    [ForceInline] void InterlockedMin64(uint offset, uint64_t x, out uint64_t old)
    {
        old = __atomicMin(__at<uint64_t>(offset), x);
    }
    /// Raises the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedMax64(uint offset, int64_t x) { __atomicMax(__at<int64_t>(offset), x); }
    [ForceInline] void InterlockedMax64(uint offset, int64_t x, out int64_t old)
    {
        old = __atomicMax(__at<int64_t>(offset), x);
    }
    [ForceInline] void InterlockedMax64(uint offset, uint64_t x) { __atomicMax(__at<uint64_t>(offset), x); }
    [ForceInline] void InterlockedMax64(uint offset, uint64_t x, out uint64_t old)
    {
        old = __atomicMax(__at<uint64_t>(offset), x);
    }
    /// Applies `&` to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedAnd64(uint offset, uint64_t x) { __atomicAnd(__at<uint64_t>(offset), x); }
    [ForceInline] void InterlockedAnd64(uint offset, uint64_t x, out uint64_t old)
    {
        old = __atomicAnd(__at<uint64_t>(offset), x);
    }
    /// Applies `|` to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedOr64(uint offset, uint64_t x) { __atomicOr(__at<uint64_t>(offset), x); }
    [ForceInline] void InterlockedOr64(uint offset, uint64_t x, out uint64_t old)
    {
        old = __atomicOr(__at<uint64_t>(offset), x);
    }
    /// Applies `^` to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedXor64(uint offset, uint64_t x) { __atomicXor(__at<uint64_t>(offset), x); }
    [ForceInline] void InterlockedXor64(uint offset, uint64_t x, out uint64_t old)
    {
        old = __atomicXor(__at<uint64_t>(offset), x);
    }
    /// Replaces the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedExchange64(uint offset, uint64_t x) { __atomicExchange(__at<uint64_t>(offset), x); }
    [ForceInline] void InterlockedExchange64(uint offset, uint64_t x, out uint64_t old)
    {
        old = __atomicExchange(__at<uint64_t>(offset), x);
    }
    /// Replaces the value at a byte offset atomically if it is the expected one.
    [ForceInline] void InterlockedCompareStore64(uint offset, uint64_t expected, uint64_t x)
    {
        __atomicCompareExchange(__at<uint64_t>(offset), expected, x);
    }
    /// Replaces the value at a byte offset atomically if it is the expected one, and can give the old value.
    [ForceInline] void InterlockedCompareExchange64(uint offset, uint64_t expected, uint64_t x, out uint64_t old)
    {
        old = __atomicCompareExchange(__at<uint64_t>(offset), expected, x);
    }
}

// 64 bits, by Slang's names.
extension<B : __WritableBytes> B
{
    /// Adds to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedAddI64(uint offset, int64_t x) { __atomicAdd(__at<int64_t>(offset), x); }
    [ForceInline] void InterlockedAddI64(uint offset, int64_t x, out int64_t old)
    {
        old = __atomicAdd(__at<int64_t>(offset), x);
    }
    /// Adds to the value at a byte offset atomically, and gives the old value.
    [ForceInline] uint64_t InterlockedAddU64(uint offset, uint64_t x) { return __atomicAdd(__at<uint64_t>(offset), x); }
    /// Lowers the value at a byte offset atomically, and can give the old value.
    [ForceInline] uint64_t InterlockedMinU64(uint offset, uint64_t x) { return __atomicMin(__at<uint64_t>(offset), x); }
    /// Raises the value at a byte offset atomically, and can give the old value.
    [ForceInline] uint64_t InterlockedMaxU64(uint offset, uint64_t x) { return __atomicMax(__at<uint64_t>(offset), x); }
    /// Applies `&` to the value at a byte offset atomically, and can give the old value.
    [ForceInline] uint64_t InterlockedAndU64(uint offset, uint64_t x) { return __atomicAnd(__at<uint64_t>(offset), x); }
    /// Applies `|` to the value at a byte offset atomically, and can give the old value.
    [ForceInline] uint64_t InterlockedOrU64(uint offset, uint64_t x) { return __atomicOr(__at<uint64_t>(offset), x); }
    /// Applies `^` to the value at a byte offset atomically, and can give the old value.
    [ForceInline] uint64_t InterlockedXorU64(uint offset, uint64_t x) { return __atomicXor(__at<uint64_t>(offset), x); }
    /// Replaces the value at a byte offset atomically, and can give the old value.
    [ForceInline] uint64_t InterlockedExchangeU64(uint offset, uint64_t x)
    {
        return __atomicExchange(__at<uint64_t>(offset), x);
    }
    /// Replaces the value at a byte offset atomically if it is the expected one, and can give the old value.
    [ForceInline] void InterlockedCompareExchangeU64(uint offset, uint64_t expected, uint64_t x, out uint64_t old)
    {
        old = __atomicCompareExchange(__at<uint64_t>(offset), expected, x);
    }
}

// Floats.
extension<B : __WritableBytes> B
{
    /// Adds to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedAddF16(uint offset, half x) { half old; InterlockedAddF16(offset, x, old); }
    [ForceInline] void InterlockedAddF16(uint offset, half x, out half old)
    {
        __target_switch
        {
        case hlsl: InterlockedAddF16Emulated(offset, x, old);
        default: old = __atomicAdd(__at<half>(offset), x);
        }
    }
    // NVAPI's sum of two pairs of halves. It gives the pair that was there before.
    [ForceInline] uint _NvInterlockedAddFp16x2(uint offset, uint pair)
    {
        uint expected, found = Load(offset);
        do
        {
            expected = found;
            let sum = f32tof16(f16tof32(uint2(expected, expected >> 16)) + f16tof32(uint2(pair, pair >> 16)));
            found = __atomicCompareExchange(__at<uint>(offset), expected, sum.x | sum.y << 16);
        }
        while (found != expected);
        return found;
    }
    // By exchanging the whole word, for a device without atomics on halves.
    /// Adds to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedAddF16Emulated(uint offset, half x, out half old)
    {
        let shift = (offset & 2u) * 8u;
        uint expected, found = Load(offset & ~3u);
        do
        {
            expected = found;
            old = half(f16tof32(expected >> shift));
            let word = (expected & ~(0xffffu << shift)) | (f32tof16(old + x) << shift);
            found = __atomicCompareExchange(__at<uint>(offset & ~3u), expected, word);
        }
        while (found != expected);
    }
    /// Adds to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedAddF32(uint offset, float x) { __atomicAdd(__at<float>(offset), x); }
    [ForceInline] void InterlockedAddF32(uint offset, float x, out float old)
    {
        old = __atomicAdd(__at<float>(offset), x);
    }
    /// Adds to the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedAddF64(uint offset, double x) { double old; InterlockedAddF64(offset, x, old); }
    [ForceInline] void InterlockedAddF64(uint offset, double x, out double old)
    {
        __target_switch
        {
        case hlsl:
            // Direct3D can only exchange 64 bits.
            uint64_t expected, found = Load<uint64_t>(offset);
            do
            {
                expected = found;
                old = bit_cast<double>(expected);
                found = __atomicCompareExchange(__at<uint64_t>(offset), expected, bit_cast<uint64_t>(old + x));
            }
            while (found != expected);
        default: old = __atomicAdd(__at<double>(offset), x);
        }
    }
    /// Replaces the value at a byte offset atomically, and can give the old value.
    [ForceInline] void InterlockedExchangeFloat(uint offset, float x, out float old)
    {
        old = asfloat(__atomicExchange(__at<uint>(offset), asuint(x)));
    }
    /// Replaces the value at a byte offset atomically if it is the expected one.
    [ForceInline] void InterlockedCompareStoreFloatBitwise(uint offset, float expected, float x)
    {
        InterlockedCompareStore(offset, asuint(expected), asuint(x));
    }
    /// Replaces the value at a byte offset atomically if it is the expected one, and can give the old value.
    [ForceInline] void InterlockedCompareExchangeFloatBitwise(uint offset, float expected, float x, out float old)
    {
        old = asfloat(__atomicCompareExchange(__at<uint>(offset), asuint(expected), asuint(x)));
    }
}
