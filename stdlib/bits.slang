// The bits of numbers.

// An argument of another width is first converted to the width of the result.
/// The `float` that has these bits.
[ForceInline] __Like<T, float> asfloat<T : __Numbers>(T x) { return __as32Bits<__Like<T, float>, T>(x); }
/// The `int` that has these bits.
[ForceInline] __Like<T, int> asint<T : __Numbers>(T x) { return __as32Bits<__Like<T, int>, T>(x); }
/// The `uint` that has these bits.
[ForceInline] __Like<T, uint> asuint<T : __Numbers>(T x) { return __as32Bits<__Like<T, uint>, T>(x); }
/// The `half` that has these bits.
[ForceInline] __Like<T, half> asfloat16<T : __Numbers>(T x) { return __as16Bits<__Like<T, half>, T>(x); }
/// The `int16_t` that has these bits.
[ForceInline] __Like<T, int16_t> asint16<T : __Numbers>(T x) { return __as16Bits<__Like<T, int16_t>, T>(x); }
/// The `uint16_t` that has these bits.
[ForceInline] __Like<T, uint16_t> asuint16<T : __Numbers>(T x) { return __as16Bits<__Like<T, uint16_t>, T>(x); }

[ForceInline] U __as32Bits<U : __Numbers, T : __Numbers>(T x)
{
    if (__bitWidth<T>() == 32)
        return bit_cast<U>(x);
    else if (__isFloat<T>())
        return bit_cast<U>(__Like<T, float>(x));
    else
        return bit_cast<U>(__Like<T, uint>(x));
}

[ForceInline] U __as16Bits<U : __Numbers, T : __Numbers>(T x)
{
    if (__bitWidth<T>() == 16)
        return bit_cast<U>(x);
    else if (__isFloat<T>())
        return bit_cast<U>(__Like<T, half>(x));
    else
        return bit_cast<U>(__Like<T, uint16_t>(x));
}

/// The `double` that has these low and high bits.
[ForceInline] double asdouble(uint low, uint high) { return bit_cast<double>(uint2(low, high)); }
[ForceInline]
double2 asdouble(uint2 low, uint2 high) { return double2(asdouble(low.x, high.x), asdouble(low.y, high.y)); }

[ForceInline] void asuint(double x, out uint low, out uint high)
{
    let words = bit_cast<uint2>(x);
    low = words.x;
    high = words.y;
}

__intrinsic_op("math.countbits") __Like<T, uint> __countBits<T : __Integers>(T x);
__intrinsic_op("math.reversebits") __Like<T, uint> __reverseBits<T : __Integers>(T x);
__intrinsic_op("math.firstbithigh") __Like<T, uint> __firstBitHigh<T : __Integers>(T x);
__intrinsic_op("math.firstbitlow") __Like<T, uint> __firstBitLow<T : __Integers>(T x);

// The low 32 bits; a narrower number is extended with zeros.
[ForceInline] __Like<T, uint> __lowWord<T : __Integers>(T x)
{
    if (__bitWidth<T>() < 32)
        return __Like<T, uint>(x) & __Like<T, uint>((1 << __bitWidth<T>()) - 1);
    else
        return __Like<T, uint>(x);
}

[ForceInline] __Like<T, uint> __highWord<T : __Integers>(T x) { return __Like<T, uint>(x >> T(32)); }

/// How many bits are set.
[ForceInline] __Like<T, uint> countbits<T : __Integers>(T x)
{
    if (__bitWidth<T>() == 64)
        return __countBits(__lowWord(x)) + __countBits(__highWord(x));
    else
        return __countBits(__lowWord(x));
}

/// The bits in the opposite order.
[ForceInline] T reversebits<T : __Integers>(T x)
{
    let low = __reverseBits(__lowWord(x));
    if (__bitWidth<T>() == 64)
        return (T(low) << T(32)) | T(__reverseBits(__highWord(x)));
    else if (__bitWidth<T>() == 32)
        return T(low);
    else
        return T(low >> __Like<T, uint>(32 - __bitWidth<T>()));
}

// The highest bit that differs from the sign, counted from the lowest; all ones where there is none.
/// The index of the highest set bit, or of the highest clear one if negative; -1 if there is none.
[ForceInline] __Like<T, uint> firstbithigh<T : __Integers>(T x)
{
    if (__bitWidth<T>() == 64)
    {
        T bits = x;
        if (__isSigned<T>())
            bits = x ^ (x >> T(63));
        let high = __highWord(bits);
        let inHigh = __firstBitHigh(high) + __Like<T, uint>(32);
        return select(high != __Like<T, uint>(0), inHigh, __firstBitHigh(__lowWord(bits)));
    }
    else if (__isSigned<T>())
        return __firstBitHigh(__Like<T, int>(x));
    else
        return __firstBitHigh(__Like<T, uint>(x));
}

// All ones where no bit is set.
/// The index of the lowest set bit; -1 if there is none.
[ForceInline] __Like<T, uint> firstbitlow<T : __Integers>(T x)
{
    let inLow = __firstBitLow(__Like<T, uint>(x));
    if (__bitWidth<T>() == 64)
        return min(inLow, __firstBitLow(__highWord(x)) | __Like<T, uint>(32));
    else
        return inLow;
}

// `count` bits from `offset` up; a signed type extends the highest of them.
/// A run of bits, moved to the bottom; a signed value keeps the run's sign.
[ForceInline] T bitfieldExtract<T : __Integers>(T value, uint offset, uint count)
{
    let spare = uint(__bitWidth<T>()) - count;
    return select(count == 0u, T(0), (value << T(spare - offset)) >> T(spare));
}

// `base` with the low `count` bits of `field` at `offset`.
/// A value with a run of its bits replaced.
[ForceInline] T bitfieldInsert<T : __Integers>(T base, T field, uint offset, uint count)
{
    let mask = select(count == 0u, T(0), ~(T(-2) << T(count - 1u)) << T(offset));
    return (base & ~mask) | ((field << T(offset)) & mask);
}

// 64-bit sums of numbers that are each held as a low and a high word.
/// Adds 64-bit numbers that are given as low and high halves.
uint2 AddUint64(uint2 x, uint2 y)
{
    let low = x.x + y.x;
    return uint2(low, x.y + y.y + uint(low < x.x));
}

[ForceInline] uint4 AddUint64(uint4 x, uint4 y) { return uint4(AddUint64(x.xy, y.xy), AddUint64(x.zw, y.zw)); }
