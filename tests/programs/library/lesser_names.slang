// Built-ins that say again what others do: a choice with `none`, a cast, named matrix orders and buffers by interface.
// input: 3 0
// expect: 3 -1 -1 3 2 8 1 2 7

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;
// bytes: 5 6
RWByteAddressBuffer bytes;

int orElse(Optional<int> value) { return value.hasValue ? value.value : -1; }

int bump<B : IRWPhysicalBuffer>(B buffer)
{
    buffer.StoreByteOffset(0, buffer.LoadByteOffset<int>(4) + 1);
    return buffer.LoadByteOffset<int>(0);
}

[numthreads(1, 1, 1)]
void computeMain()
{
    let three = inputBuffer[0];
    outputBuffer[0] = orElse(select(three > 0, three, none));
    outputBuffer[1] = orElse(select(three < 0, three, none));
    outputBuffer[2] = orElse(select(three > 0, none, three));
    outputBuffer[3] = orElse(select(three < 0, none, three));
    outputBuffer[4] = int(floatCast<float>(three) / 2 + 0.5);
    outputBuffer[5] = sizeof(usize_t);
    outputBuffer[6] = kRowMajorMatrixLayout;
    outputBuffer[7] = kColumnMajorMatrixLayout;
    outputBuffer[8] = bump(bytes);
}
