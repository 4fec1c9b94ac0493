// The operations that are respelled for NVIDIA's driver keep their values.
// input: -128 -32768 5 -3
// expect: -128 -5 -32768 3 -128 -32768 -5 25 17 -2 -2147483648 2 -2147483648

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    let bytes = int8_t2(int2(inputBuffer[0], inputBuffer[2]));
    let shorts = int16_t2(int2(inputBuffer[1], inputBuffer[3]));
    outputBuffer[0] = (-bytes).x;
    outputBuffer[1] = (-bytes).y;
    outputBuffer[2] = (int16_t(0) - shorts).x;
    outputBuffer[3] = (shorts * int16_t(-1)).y;
    outputBuffer[4] = ~bytes.x + int8_t(1);
    outputBuffer[5] = int16_t(-int(shorts.x));
    outputBuffer[6] = bytes.y / int8_t(-1);
    outputBuffer[7] = countbits(int(bytes.x));
    outputBuffer[8] = countbits(int2(shorts)).x;
    let product = int64_t(inputBuffer[3]) * 0x80000000ll;
    let shifted = int64_t2(bytes) << 31;
    outputBuffer[9] = int(product >> 32);
    outputBuffer[10] = int(product);
    outputBuffer[11] = int(shifted.y >> 32);
    outputBuffer[12] = int(shifted.y);
}
