// GLSL's functions on numbers, where Slang has another name or none.

/// What lies above the whole number below: `x - floor(x)`.
__intrinsic_op("math.frac") T fract<T : __Floats>(T x);
/// One over the square root.
[ForceInline] T inversesqrt<T : __Floats>(T x) { return rsqrt(x); }
/// Rounds to the nearest whole number, and a tie to the even one.
__intrinsic_op("math.round") T roundEven<T : __Floats>(T x);
/// The angle, in radians, that has this tangent.
[ForceInline] T atan<T : __Floats>(T y, T x) { return atan2(y, x); }
/// -1, 0 or 1 for each component that is negative, zero or positive.
__intrinsic_op("math.sign") T sign<T : __Numbers>(T x);
/// The remainder of a division, with the sign of the divisor.
[ForceInline] T mod<T : __Floats>(T x, T y) { return x - y * floor(x / y); }
/// Blends linearly from the first value, at a weight of 0, to the second, at 1.
[ForceInline] T mix<T : __Floats>(T x, T y, T a) { return lerp(x, y, a); }
[ForceInline] T mix<T : __BuiltinType>(T x, T y, bool a) { return select(a, y, x); }
[ForceInline] vector<T, N> mix<T : __BuiltinType, let N : int>(vector<T, N> x, vector<T, N> y, vector<bool, N> a)
{
    return select(a, y, x);
}

/// The `int` that has these bits.
[ForceInline] __Like<T, int> floatBitsToInt<T : __Floats>(T x) { return asint(x); }
/// The `uint` that has these bits.
[ForceInline] __Like<T, uint> floatBitsToUint<T : __Floats>(T x) { return asuint(x); }
/// The `float` that has these bits.
[ForceInline] __Like<T, float> intBitsToFloat<T : __Integers>(T x) { return asfloat(x); }
/// The `float` that has these bits.
[ForceInline] __Like<T, float> uintBitsToFloat<T : __Integers>(T x) { return asfloat(x); }
/// The `int64_t` that has these bits.
__intrinsic_op("builtin.bit_cast") __Like<T, int64_t> doubleBitsToInt64<T : __Floats>(T x);
/// The `uint64_t` that has these bits.
__intrinsic_op("builtin.bit_cast") __Like<T, uint64_t> doubleBitsToUint64<T : __Floats>(T x);
/// The `double` that has these bits.
__intrinsic_op("builtin.bit_cast") __Like<T, double> int64BitsToDouble<T : __Integers>(T x);
/// The `double` that has these bits.
__intrinsic_op("builtin.bit_cast") __Like<T, double> uint64BitsToDouble<T : __Integers>(T x);
/// The `int16_t` that has these bits.
__intrinsic_op("builtin.bit_cast") __Like<T, int16_t> float16BitsToInt16<T : __Floats>(T x);
/// The `uint16_t` that has these bits.
__intrinsic_op("builtin.bit_cast") __Like<T, uint16_t> float16BitsToUint16<T : __Floats>(T x);
/// The `half` that has these bits.
__intrinsic_op("builtin.bit_cast") __Like<T, half> int16BitsToFloat16<T : __Integers>(T x);
/// The `half` that has these bits.
__intrinsic_op("builtin.bit_cast") __Like<T, half> uint16BitsToFloat16<T : __Integers>(T x);

/// Compares each component with `<`.
__intrinsic_op("lt") __Like<T, bool> lessThan<T : __Numbers>(T x, T y);
/// Compares each component with `<=`.
__intrinsic_op("le") __Like<T, bool> lessThanEqual<T : __Numbers>(T x, T y);
/// Compares each component with `>`.
__intrinsic_op("gt") __Like<T, bool> greaterThan<T : __Numbers>(T x, T y);
/// Compares each component with `>=`.
__intrinsic_op("ge") __Like<T, bool> greaterThanEqual<T : __Numbers>(T x, T y);
/// Compares each component with `==`.
__intrinsic_op("eq") __Like<T, bool> equal<T : __Values>(T x, T y);
/// Compares each component with `!=`.
__intrinsic_op("ne") __Like<T, bool> notEqual<T : __Values>(T x, T y);
/// The opposite of each component.
__intrinsic_op("not") vector<bool, N> not<let N : int>(vector<bool, N> x);

/// Unpacks 2 fractions from 0 to 1, of 16 bits each, the first lowest.
[ForceInline] float2 unpackUnorm2x16(uint bits) { return unpackUnorm2x16ToFloat(bits); }
/// Unpacks 2 fractions from -1 to 1, of 16 bits each, the first lowest.
[ForceInline] float2 unpackSnorm2x16(uint bits) { return unpackSnorm2x16ToFloat(bits); }
/// Unpacks 2 floats, of 16 bits each, the first lowest.
[ForceInline] float2 unpackHalf2x16(uint bits) { return unpackHalf2x16ToFloat(bits); }
/// Unpacks 4 fractions from 0 to 1, of 8 bits each, the first lowest.
[ForceInline] float4 unpackUnorm4x8(uint bits) { return unpackUnorm4x8ToFloat(bits); }
/// Unpacks 4 fractions from -1 to 1, of 8 bits each, the first lowest.
[ForceInline] float4 unpackSnorm4x8(uint bits) { return unpackSnorm4x8ToFloat(bits); }
/// Joins two parts of 32 bits, the low one first.
__intrinsic_op("builtin.bit_cast") double packDouble2x32(uint2 parts);
/// Splits a value into two parts of 32 bits, the low one first.
__intrinsic_op("builtin.bit_cast") uint2 unpackDouble2x32(double whole);
/// Joins two parts of 32 bits, the low one first.
__intrinsic_op("builtin.bit_cast") int64_t packInt2x32(int2 parts);
/// Splits a value into two parts of 32 bits, the low one first.
__intrinsic_op("builtin.bit_cast") int2 unpackInt2x32(int64_t whole);
/// Joins two parts of 32 bits, the low one first.
__intrinsic_op("builtin.bit_cast") uint64_t packUint2x32(uint2 parts);
/// Splits a value into two parts of 32 bits, the low one first.
__intrinsic_op("builtin.bit_cast") uint2 unpackUint2x32(uint64_t whole);
/// Joins two parts of 16 bits, the low one first.
__intrinsic_op("builtin.bit_cast") uint packFloat2x16(half2 parts);
/// Splits a value into two parts of 16 bits, the low one first.
__intrinsic_op("builtin.bit_cast") half2 unpackFloat2x16(uint whole);
/// Joins two parts of 16 bits, the low one first.
__intrinsic_op("builtin.bit_cast") int packInt2x16(int16_t2 parts);
/// Splits a value into two parts of 16 bits, the low one first.
__intrinsic_op("builtin.bit_cast") int16_t2 unpackInt2x16(int whole);
/// Joins two parts of 16 bits, the low one first.
__intrinsic_op("builtin.bit_cast") uint packUint2x16(uint16_t2 parts);
/// Splits a value into two parts of 16 bits, the low one first.
__intrinsic_op("builtin.bit_cast") uint16_t2 unpackUint2x16(uint whole);

/// How many bits are set.
[ForceInline] __Like<T, int> bitCount<T : __Integers>(T x) { return __Like<T, int>(countbits(x)); }
/// The index of the lowest set bit; -1 if there is none.
[ForceInline] __Like<T, int> findLSB<T : __Integers>(T x) { return __Like<T, int>(firstbitlow(x)); }
/// The index of the highest set bit, or of the highest clear one if negative; -1 if there is none.
[ForceInline] __Like<T, int> findMSB<T : __Integers>(T x) { return __Like<T, int>(firstbithigh(x)); }
/// The bits in the opposite order.
[ForceInline] T bitfieldReverse<T : __Integers>(T x) { return reversebits(x); }

/// A sum that wraps, with its carry.
[ForceInline] T uaddCarry<T : __Integers>(T x, T y, out T carry) { carry = T(x + y < x); return x + y; }
/// A difference that wraps, with its borrow.
[ForceInline] T usubBorrow<T : __Integers>(T x, T y, out T borrow) { borrow = T(x < y); return x - y; }

// By halves, since not every device has integers of 64 bits.
[ForceInline] T __highProduct<T : __Integers>(T x, T y)
{
    T xLow = x & T(0xffff), xHigh = x >> T(16), yLow = y & T(0xffff), yHigh = y >> T(16);
    let first = xHigh * yLow + T(__Like<T, uint>(xLow * yLow) >> __Like<T, uint>(16));
    let second = xLow * yHigh + (first & T(0xffff));
    return xHigh * yHigh + (first >> T(16)) + (second >> T(16));
}

/// The high and low halves of a whole product.
[ForceInline]
void umulExtended<T : __Integers>(T x, T y, out T high, out T low) { high = __highProduct(x, y); low = x * y; }
/// The high and low halves of a whole product.
[ForceInline]
void imulExtended<T : __Integers>(T x, T y, out T high, out T low) { high = __highProduct(x, y); low = x * y; }

/// How much a value changes to the next pixel across.
[ForceInline] T dFdx<T : __Floats>(T x) { return ddx(x); }
/// How much a value changes to the next pixel down.
[ForceInline] T dFdy<T : __Floats>(T x) { return ddy(x); }
/// How much a value changes to the next pixel across, worked out for each pixel.
[ForceInline] T dFdxFine<T : __Floats>(T x) { return ddx_fine(x); }
/// How much a value changes to the next pixel down, worked out for each pixel.
[ForceInline] T dFdyFine<T : __Floats>(T x) { return ddy_fine(x); }
/// How much a value changes to the next pixel across, worked out once for each quad.
[ForceInline] T dFdxCoarse<T : __Floats>(T x) { return ddx_coarse(x); }
/// How much a value changes to the next pixel down, worked out once for each quad.
[ForceInline] T dFdyCoarse<T : __Floats>(T x) { return ddy_coarse(x); }
/// As `fwidth`, worked out for each pixel.
[ForceInline] T fwidthFine<T : __Floats>(T x) { return fwidth_fine(x); }
/// As `fwidth`, worked out once for each quad of pixels.
[ForceInline] T fwidthCoarse<T : __Floats>(T x) { return fwidth_coarse(x); }
/// An input, interpolated inside the covered part of the pixel.
[__stages(fragment)] __intrinsic_op("stage.interpolate_at_centroid") T interpolateAtCentroid<T : __Floats>(T input);
/// An input, interpolated at one of the pixel's samples.
[__stages(fragment)] __intrinsic_op("stage.interpolate_at_sample")
T interpolateAtSample<T : __Floats>(T input, int index);
/// An input, interpolated at an offset from the pixel's centre.
[__stages(fragment)] __intrinsic_op("stage.interpolate_at_offset")
T interpolateAtOffset<T : __Floats>(T input, float2 offset);
/// Whether this fragment runs only to give its neighbours derivatives.
[ForceInline] bool helperInvocationEXT() { return IsHelperLane(); }
/// Begins code that overlapping fragments run one at a time.
[ForceInline] void beginInvocationInterlockARB() { beginInvocationInterlock(); }
/// Ends code that overlapping fragments run one at a time.
[ForceInline] void endInvocationInterlockARB() { endInvocationInterlock(); }
/// The device's clock, as low and high halves.
[ForceInline] uint2 clockRealtime2x32EXT() { return getRealtimeClock(); }
