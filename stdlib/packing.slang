// Several small numbers in one `uint`; the first component takes the lowest bits.

__intrinsic_op("math.f16tof32") __Like<T, float> __halfToFloat<T : __Integers>(T bits);
__intrinsic_op("math.f32tof16") __Like<T, uint> __floatToHalf<T : __Floats>(T x);

/// The `float` for the `half` in the low 16 bits.
[ForceInline] __Like<T, float> f16tof32<T : __Numbers>(T x)
{
    if (__isFloat<T>() && __bitWidth<T>() == 16)
        return __Like<T, float>(x);
    else
        return __halfToFloat(__Like<T, uint>(x));
}

/// The bits of the nearest `half`, in the low 16 bits.
[ForceInline] __Like<T, uint> f32tof16<T : __Floats>(T x) { return __floatToHalf(__Like<T, float>(x)); }
/// The nearest `half`.
[ForceInline] __Like<T, half> f32tof16_<T : __Floats>(T x) { return __Like<T, half>(x); }

/// Packs two floats as halves, the first in the low bits.
[__readNone] __target_intrinsic(glsl, "packHalf2x16($0)") __target_intrinsic(spirv, "PackHalf2x16")
uint packHalf2x16(float2 x) { return __pack2x16(f32tof16(x)); }

/// Packs 2 fractions from 0 to 1, of 16 bits each, the first lowest.
[__readNone] __target_intrinsic(glsl, "packUnorm2x16($0)") __target_intrinsic(spirv, "PackUnorm2x16")
uint packUnorm2x16(float2 x) { return __pack2x16(uint2(round(saturate(x) * 65535.0))); }

/// Packs 2 fractions from -1 to 1, of 16 bits each, the first lowest.
[__readNone] __target_intrinsic(glsl, "packSnorm2x16($0)") __target_intrinsic(spirv, "PackSnorm2x16")
uint packSnorm2x16(float2 x) { return __pack2x16(uint2(int2(round(clamp(x, -1.0, 1.0) * 32767.0)))); }

/// Packs 4 fractions from 0 to 1, of 8 bits each, the first lowest.
[__readNone] __target_intrinsic(glsl, "packUnorm4x8($0)") __target_intrinsic(spirv, "PackUnorm4x8")
uint packUnorm4x8(float4 x) { return packUint4x8(uint4(round(saturate(x) * 255.0))); }

/// Packs 4 fractions from -1 to 1, of 8 bits each, the first lowest.
[__readNone] __target_intrinsic(glsl, "packSnorm4x8($0)") __target_intrinsic(spirv, "PackSnorm4x8")
uint packSnorm4x8(float4 x) { return packInt4x8(int4(round(clamp(x, -1.0, 1.0) * 127.0))); }

/// Unpacks 2 floats, of 16 bits each, the first lowest.
[__readNone] __target_intrinsic(glsl, "unpackHalf2x16($0)") __target_intrinsic(spirv, "UnpackHalf2x16")
float2 unpackHalf2x16ToFloat(uint bits) { return f16tof32(uint2(bits & 0xffffu, bits >> 16)); }

/// Unpacks 2 fractions from 0 to 1, of 16 bits each, the first lowest.
[__readNone] __target_intrinsic(glsl, "unpackUnorm2x16($0)") __target_intrinsic(spirv, "UnpackUnorm2x16")
float2 unpackUnorm2x16ToFloat(uint bits) { return float2(uint2(bits & 0xffffu, bits >> 16)) / 65535.0; }

/// Unpacks 2 fractions from -1 to 1, of 16 bits each, the first lowest.
[__readNone] __target_intrinsic(glsl, "unpackSnorm2x16($0)") __target_intrinsic(spirv, "UnpackSnorm2x16")
float2 unpackSnorm2x16ToFloat(uint bits) { return max(float2(int2(int(bits << 16), int(bits)) >> 16) / 32767.0, -1.0); }

/// Unpacks 4 fractions from 0 to 1, of 8 bits each, the first lowest.
[__readNone] __target_intrinsic(glsl, "unpackUnorm4x8($0)") __target_intrinsic(spirv, "UnpackUnorm4x8")
float4 unpackUnorm4x8ToFloat(uint bits) { return float4(unpackUint4x8ToUint32(bits)) / 255.0; }

/// Unpacks 4 fractions from -1 to 1, of 8 bits each, the first lowest.
[__readNone] __target_intrinsic(glsl, "unpackSnorm4x8($0)") __target_intrinsic(spirv, "UnpackSnorm4x8")
float4 unpackSnorm4x8ToFloat(uint bits) { return max(float4(unpackInt4x8ToInt32(bits)) / 127.0, -1.0); }

/// Unpacks 2 floats, of 16 bits each, the first lowest.
[ForceInline] half2 unpackHalf2x16ToHalf(uint bits) { return half2(unpackHalf2x16ToFloat(bits)); }
/// Unpacks 2 fractions from 0 to 1, of 16 bits each, the first lowest.
[ForceInline] half2 unpackUnorm2x16ToHalf(uint bits) { return half2(unpackUnorm2x16ToFloat(bits)); }
/// Unpacks 2 fractions from -1 to 1, of 16 bits each, the first lowest.
[ForceInline] half2 unpackSnorm2x16ToHalf(uint bits) { return half2(unpackSnorm2x16ToFloat(bits)); }
/// Unpacks 4 fractions from 0 to 1, of 8 bits each, the first lowest.
[ForceInline] half4 unpackUnorm4x8ToHalf(uint bits) { return half4(unpackUnorm4x8ToFloat(bits)); }
/// Unpacks 4 fractions from -1 to 1, of 8 bits each, the first lowest.
[ForceInline] half4 unpackSnorm4x8ToHalf(uint bits) { return half4(unpackSnorm4x8ToFloat(bits)); }

[ForceInline] uint __pack2x16(uint2 x) { return (x.x & 0xffffu) | (x.y << 16); }

/// Packs the low bytes of four integers, the first lowest.
uint packUint4x8(uint4 x)
{
    let bytes = (x & 0xffu) << uint4(0, 8, 16, 24);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

/// Packs the low bytes of four integers, the first lowest.
[ForceInline] uint packInt4x8(int4 x) { return packUint4x8(uint4(x)); }
/// Packs four integers as bytes, each held between 0 and 255.
[ForceInline] uint packUint4x8Clamp(int4 x) { return packInt4x8(clamp(x, 0, 255)); }
/// Packs four integers as bytes, each held between -128 and 127.
[ForceInline] uint packInt4x8Clamp(int4 x) { return packInt4x8(clamp(x, -128, 127)); }
/// Four unsigned bytes, the lowest first.
[ForceInline] uint4 unpackUint4x8ToUint32(uint bits) { return (uint4(bits) >> uint4(0, 8, 16, 24)) & 0xffu; }
/// Four signed bytes, the lowest first.
[ForceInline] int4 unpackInt4x8ToInt32(uint bits) { return int4(uint4(bits) << uint4(24, 16, 8, 0)) >> 24; }
/// Four unsigned bytes, the lowest first.
[ForceInline] uint16_t4 unpackUint4x8ToUint16(uint bits) { return uint16_t4(unpackUint4x8ToUint32(bits)); }
/// Four signed bytes, the lowest first.
[ForceInline] int16_t4 unpackInt4x8ToInt16(uint bits) { return int16_t4(unpackInt4x8ToInt32(bits)); }

// Shader model 6.6's names for the same.
/// Four bytes in one `uint`.
typealias uint8_t4_packed = uint;
/// Four bytes in one `uint`.
typealias int8_t4_packed = uint;
/// Packs the low bytes of four integers, the first lowest.
[ForceInline] uint8_t4_packed pack_u8(uint4 x) { return packUint4x8(x); }
/// Packs the low bytes of four integers, the first lowest.
[ForceInline] int8_t4_packed pack_s8(int4 x) { return packInt4x8(x); }
/// Packs four integers as bytes, each held between 0 and 255.
[ForceInline] uint8_t4_packed pack_clamp_u8(int4 x) { return packUint4x8Clamp(x); }
/// Packs four integers as bytes, each held between -128 and 127.
[ForceInline] int8_t4_packed pack_clamp_s8(int4 x) { return packInt4x8Clamp(x); }
/// Four unsigned bytes, the lowest first.
[ForceInline] uint4 unpack_u8u32(uint8_t4_packed bits) { return unpackUint4x8ToUint32(bits); }
/// Four signed bytes, the lowest first.
[ForceInline] int4 unpack_s8s32(int8_t4_packed bits) { return unpackInt4x8ToInt32(bits); }
/// Four unsigned bytes, the lowest first.
[ForceInline] uint16_t4 unpack_u8u16(uint8_t4_packed bits) { return unpackUint4x8ToUint16(bits); }
/// Four signed bytes, the lowest first.
[ForceInline] int16_t4 unpack_s8s16(int8_t4_packed bits) { return unpackInt4x8ToInt16(bits); }

/// Adds the dot product of two sets of four unsigned bytes to a sum.
[__readNone] __target_intrinsic(hlsl, "dot4add_u8packed($0, $1, $2)")
uint dot4add_u8packed(uint x, uint y, uint sum)
{
    return sum + dot(unpackUint4x8ToUint32(x), unpackUint4x8ToUint32(y));
}

/// Adds the dot product of two sets of four signed bytes to a sum.
[__readNone] __target_intrinsic(hlsl, "dot4add_i8packed($0, $1, $2)")
int dot4add_i8packed(uint x, uint y, int sum) { return sum + dot(unpackInt4x8ToInt32(x), unpackInt4x8ToInt32(y)); }

/// Adds the dot product of two pairs of halves to a `float`.
[__readNone] [ForceInline] __target_intrinsic(hlsl, "dot2add($0, $1, $2)")
float dot2add(half2 x, half2 y, float sum) { return sum + dot(float2(x), float2(y)); }

// Sums of absolute differences between the non-zero bytes of `reference` and four overlapping windows on `source`.
/// Adds up how far four reference bytes are from a source, at four alignments; zeros are skipped.
[__readNone] __target_intrinsic(hlsl, "msad4($0, $1, $2)")
uint4 msad4(uint reference, uint2 source, uint4 sums)
{
    let wanted = int4(unpackUint4x8ToUint32(reference));
    let windows = uint4(source.x, (uint3(source.x) >> uint3(8, 16, 24)) | (uint3(source.y) << uint3(24, 16, 8)));
    for (int i = 0; i < 4; i++)
        sums[i] += uint(dot(abs(wanted - int4(unpackUint4x8ToUint32(windows[i]))), int4(wanted != 0)));
    return sums;
}

/// A colour as four numbers up to 255, with red and blue swapped.
[__readNone] [ForceInline] __target_intrinsic(hlsl, "D3DCOLORtoUBYTE4($0)")
int4 D3DCOLORtoUBYTE4(float4 color) { return int4(color.zyxw * 255.001953); }
