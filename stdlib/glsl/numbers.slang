// GLSL's functions on numbers, where Slang has another name or none.

__intrinsic_op("math.frac") T fract<T : __Floats>(T x);
[ForceInline] T inversesqrt<T : __Floats>(T x) { return rsqrt(x); }
__intrinsic_op("math.round") T roundEven<T : __Floats>(T x);
[ForceInline] T atan<T : __Floats>(T y, T x) { return atan2(y, x); }
[ForceInline] T sign<T : __Numbers>(T x) { return __sign(x); }
[ForceInline] T mod<T : __Floats>(T x, T y) { return x - y * floor(x / y); }
[ForceInline] T mix<T : __Floats>(T x, T y, T a) { return lerp(x, y, a); }
[ForceInline] T mix<T : __BuiltinType>(T x, T y, bool a) { return select(a, y, x); }
[ForceInline] vector<T, N> mix<T : __BuiltinType, let N : int>(vector<T, N> x, vector<T, N> y, vector<bool, N> a)
{
    return select(a, y, x);
}

[ForceInline] __Like<T, int> floatBitsToInt<T : __Floats>(T x) { return asint(x); }
[ForceInline] __Like<T, uint> floatBitsToUint<T : __Floats>(T x) { return asuint(x); }
[ForceInline] __Like<T, float> intBitsToFloat<T : __Integers>(T x) { return asfloat(x); }
[ForceInline] __Like<T, float> uintBitsToFloat<T : __Integers>(T x) { return asfloat(x); }
__intrinsic_op("builtin.bit_cast") __Like<T, int64_t> doubleBitsToInt64<T : __Floats>(T x);
__intrinsic_op("builtin.bit_cast") __Like<T, uint64_t> doubleBitsToUint64<T : __Floats>(T x);
__intrinsic_op("builtin.bit_cast") __Like<T, double> int64BitsToDouble<T : __Integers>(T x);
__intrinsic_op("builtin.bit_cast") __Like<T, double> uint64BitsToDouble<T : __Integers>(T x);
__intrinsic_op("builtin.bit_cast") __Like<T, int16_t> float16BitsToInt16<T : __Floats>(T x);
__intrinsic_op("builtin.bit_cast") __Like<T, uint16_t> float16BitsToUint16<T : __Floats>(T x);
__intrinsic_op("builtin.bit_cast") __Like<T, half> int16BitsToFloat16<T : __Integers>(T x);
__intrinsic_op("builtin.bit_cast") __Like<T, half> uint16BitsToFloat16<T : __Integers>(T x);

__intrinsic_op("lt") __Like<T, bool> lessThan<T : __Numbers>(T x, T y);
__intrinsic_op("le") __Like<T, bool> lessThanEqual<T : __Numbers>(T x, T y);
__intrinsic_op("gt") __Like<T, bool> greaterThan<T : __Numbers>(T x, T y);
__intrinsic_op("ge") __Like<T, bool> greaterThanEqual<T : __Numbers>(T x, T y);
__intrinsic_op("eq") __Like<T, bool> equal<T : __Values>(T x, T y);
__intrinsic_op("ne") __Like<T, bool> notEqual<T : __Values>(T x, T y);
__intrinsic_op("not") vector<bool, N> not<let N : int>(vector<bool, N> x);

[ForceInline] float2 unpackUnorm2x16(uint bits) { return unpackUnorm2x16ToFloat(bits); }
[ForceInline] float2 unpackSnorm2x16(uint bits) { return unpackSnorm2x16ToFloat(bits); }
[ForceInline] float2 unpackHalf2x16(uint bits) { return unpackHalf2x16ToFloat(bits); }
[ForceInline] float4 unpackUnorm4x8(uint bits) { return unpackUnorm4x8ToFloat(bits); }
[ForceInline] float4 unpackSnorm4x8(uint bits) { return unpackSnorm4x8ToFloat(bits); }
__intrinsic_op("builtin.bit_cast") double packDouble2x32(uint2 parts);
__intrinsic_op("builtin.bit_cast") uint2 unpackDouble2x32(double whole);
__intrinsic_op("builtin.bit_cast") int64_t packInt2x32(int2 parts);
__intrinsic_op("builtin.bit_cast") int2 unpackInt2x32(int64_t whole);
__intrinsic_op("builtin.bit_cast") uint64_t packUint2x32(uint2 parts);
__intrinsic_op("builtin.bit_cast") uint2 unpackUint2x32(uint64_t whole);
__intrinsic_op("builtin.bit_cast") uint packFloat2x16(half2 parts);
__intrinsic_op("builtin.bit_cast") half2 unpackFloat2x16(uint whole);
__intrinsic_op("builtin.bit_cast") int packInt2x16(int16_t2 parts);
__intrinsic_op("builtin.bit_cast") int16_t2 unpackInt2x16(int whole);
__intrinsic_op("builtin.bit_cast") uint packUint2x16(uint16_t2 parts);
__intrinsic_op("builtin.bit_cast") uint16_t2 unpackUint2x16(uint whole);

[ForceInline] __Like<T, int> bitCount<T : __Integers>(T x) { return __Like<T, int>(countbits(x)); }
[ForceInline] __Like<T, int> findLSB<T : __Integers>(T x) { return __Like<T, int>(firstbitlow(x)); }
[ForceInline] __Like<T, int> findMSB<T : __Integers>(T x) { return __Like<T, int>(firstbithigh(x)); }
[ForceInline] T bitfieldReverse<T : __Integers>(T x) { return reversebits(x); }

[ForceInline] T uaddCarry<T : __Integers>(T x, T y, out T carry) { carry = T(x + y < x); return x + y; }
[ForceInline] T usubBorrow<T : __Integers>(T x, T y, out T borrow) { borrow = T(x < y); return x - y; }

// By halves, since not every device has integers of 64 bits.
[ForceInline] T __highProduct<T : __Integers>(T x, T y)
{
    T xLow = x & T(0xffff), xHigh = x >> T(16), yLow = y & T(0xffff), yHigh = y >> T(16);
    let first = xHigh * yLow + T(__Like<T, uint>(xLow * yLow) >> __Like<T, uint>(16));
    let second = xLow * yHigh + (first & T(0xffff));
    return xHigh * yHigh + (first >> T(16)) + (second >> T(16));
}

[ForceInline]
void umulExtended<T : __Integers>(T x, T y, out T high, out T low) { high = __highProduct(x, y); low = x * y; }
[ForceInline]
void imulExtended<T : __Integers>(T x, T y, out T high, out T low) { high = __highProduct(x, y); low = x * y; }

[ForceInline] T dFdx<T : __Floats>(T x) { return ddx(x); }
[ForceInline] T dFdy<T : __Floats>(T x) { return ddy(x); }
[ForceInline] T dFdxFine<T : __Floats>(T x) { return ddx_fine(x); }
[ForceInline] T dFdyFine<T : __Floats>(T x) { return ddy_fine(x); }
[ForceInline] T dFdxCoarse<T : __Floats>(T x) { return ddx_coarse(x); }
[ForceInline] T dFdyCoarse<T : __Floats>(T x) { return ddy_coarse(x); }
[ForceInline] T fwidthFine<T : __Floats>(T x) { return fwidth_fine(x); }
[ForceInline] T fwidthCoarse<T : __Floats>(T x) { return fwidth_coarse(x); }
[__stages(fragment)] __intrinsic_op("stage.interpolate_at_centroid") T interpolateAtCentroid<T : __Floats>(T input);
[__stages(fragment)] __intrinsic_op("stage.interpolate_at_sample")
T interpolateAtSample<T : __Floats>(T input, int index);
[__stages(fragment)] __intrinsic_op("stage.interpolate_at_offset")
T interpolateAtOffset<T : __Floats>(T input, float2 offset);
[ForceInline] bool helperInvocationEXT() { return IsHelperLane(); }
[ForceInline] void beginInvocationInterlockARB() { beginInvocationInterlock(); }
[ForceInline] void endInvocationInterlockARB() { endInvocationInterlock(); }
[ForceInline] uint2 clockRealtime2x32EXT() { return getRealtimeClock(); }
