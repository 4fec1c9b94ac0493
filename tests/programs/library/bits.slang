// Counting, finding and moving bits in every width, and packing numbers into words.
// input: 0x80f00100 0 0x7f03fe81 0x3f000000
// expect: 0x6 0x6 0x5 0x800f01
// expect: 0x800f01 0xf01
// expect: 0x1f 0x1e 0x37 0xe
// expect: 0xffffffff 0xffffffff 0x37
// expect: 0x8 0x20 0xffffffff 0x8
// expect: 0xf 0xffffffff 0x0
// expect: 0x80f00ab0 0x7f03fe81 0x80f00100
// expect: 0x4 0xbc00 0x3f000000
// expect: 0x3f800001 0xbf7fffff 0x80000001
// expect: 0x80f00100 0x7f03fe81
// expect: 0xffff3300 0x817f0081
// expect: 0xffff3333 0x7fff8001 0xc0003c00
// expect: 0x7f03fe81 0x7f03fe81
// expect: 0x7f03fe81 0x7f03fe81
// expect: 0x81fe037f 0x7f06fc80 0xff090000
// expect: 0x283 0xffffff83

StructuredBuffer<uint> inputBuffer;
RWStructuredBuffer<uint> outputBuffer;

static int next = 0;
void put(uint x) { outputBuffer[next++] = x; }

[numthreads(1, 1, 1)]
void computeMain()
{
    uint x = inputBuffer[0], zero = inputBuffer[1], bytes = inputBuffer[2];
    let wide = uint64_t(x) << 24;
    let narrow = int16_t(x >> 16);
    let one = asfloat(inputBuffer[3]) * 2;
    put(countbits(x)); put(countbits(wide)); put(countbits(narrow)); put(reversebits(x));
    put(uint(reversebits(wide) >> 8)); put(uint(uint16_t(reversebits(narrow))));
    put(firstbithigh(x)); put(firstbithigh(int(x))); put(firstbithigh(wide)); put(firstbithigh(narrow));
    put(firstbithigh(zero)); put(firstbithigh(~int64_t(zero))); put(firstbithigh(-int64_t(wide)));
    put(firstbitlow(x)); put(firstbitlow(wide)); put(firstbitlow(uint64_t(zero))); put(firstbitlow(uint64_t(x)));
    put(bitfieldExtract(x, 20, 8)); put(uint(bitfieldExtract(int(x), 20, 4))); put(bitfieldExtract(x, 4, zero));
    put(bitfieldInsert(x, 0x1abu, 4, 8)); put(bitfieldInsert(x, bytes, zero, 32));
    put(bitfieldInsert(x, bytes, 3, zero));
    put(AddUint64(uint2(x, 1), uint2(x, 2)).y); put(f32tof16(-one)); put(asuint(f16tof32(0xabcd3800u + zero)));
    put(asuint(nextafter(one, 2))); put(asuint(nextafter(-one, 2))); put(asuint(nextafter(asfloat(zero), -1)));
    uint low, high;
    asuint(asdouble(x, bytes), low, high); put(low); put(high);
    put(packUnorm4x8(float4(0, 0.2, 1, 7) * one)); put(packSnorm4x8(float4(-1, 0, 1, -7) * one));
    put(packUnorm2x16(float2(0.2, 1) * one)); put(packSnorm2x16(float2(-1, 1) * one));
    put(packHalf2x16(float2(1, -2) * one));
    put(packUnorm4x8(unpackUnorm4x8ToFloat(bytes))); put(packSnorm4x8(unpackSnorm4x8ToFloat(bytes)));
    put(packUnorm2x16(unpackUnorm2x16ToFloat(bytes))); put(packSnorm2x16(unpackSnorm2x16ToFloat(bytes)));
    put(pack_u8(unpack_u8u32(bytes).wzyx)); put(pack_clamp_s8(unpack_s8s32(bytes) * 2));
    put(pack_clamp_u8(unpack_s8s32(bytes) * 3));
    put(dot4add_u8packed(bytes, 0x01010102, 1)); put(uint(dot4add_i8packed(bytes, 0x01010102, 1)));
}
