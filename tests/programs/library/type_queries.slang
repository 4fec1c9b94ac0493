// slangc's own names for asking about a type and converting.
// input: -7
// expect: 5 9 2 16 0 32 -7 249 -7

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

int traits<T>()
{
    return int(__isInt<T>()) + 2 * int(__isHalf<T>()) + 4 * int(__isSignedInt<T>()) + 8 * int(__isUnsignedInt<T>())
        + 16 * int(__isBool<T>()) + 32 * int(__isVector<T>());
}

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = traits<int>();
    outputBuffer[1] = traits<uint>();
    outputBuffer[2] = traits<half>();
    outputBuffer[3] = traits<bool>();
    outputBuffer[4] = __default<int>() + int(__type_equals<int, uint>());
    outputBuffer[5] = traits<float3>();
    outputBuffer[6] = int(__realCast<double>(float(inputBuffer[0])));
    outputBuffer[7] = __intCast<uint>(inputBuffer[0]) & 255;
    outputBuffer[8] = __slang_noop_cast<int>(inputBuffer[0]);
}
