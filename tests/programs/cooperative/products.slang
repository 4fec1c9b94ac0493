// A matrix times a vector, in each layout and with packed inputs; and the sums of training, from several threads.
// input: 1 2 3 4 5 6 100 200 0x04fd0201 0x01010101
// expect: 14 32  22 28  22 28  114 232  -9 1  4 8 12 8 16 24  4 8

ByteAddressBuffer inputBuffer;
RWByteAddressBuffer outputBuffer;

static const let whole = CoopVecComponentType.SignedInt32;
static const let rows = CoopVecMatrixLayout.RowMajor;

[numthreads(4, 1, 1)]
void computeMain(uint thread : SV_GroupIndex)
{
    let x = coopVecLoad<3, int>(inputBuffer);
    if (thread == 0)
    {
        coopVecMatMul<int, 2>(x, whole, inputBuffer, 0, whole, rows, false, 12).store(outputBuffer);
        coopVecMatMul<int, 2>(x, whole, inputBuffer, 0, whole, CoopVecMatrixLayout.ColumnMajor, false, 8)
            .store(outputBuffer, 8);
        coopVecMatMul<int, 2>(x, whole, inputBuffer, 0, whole, rows, true, 8).store(outputBuffer, 16);
        coopVecMatMulAdd<int, 2>(x, whole, inputBuffer, 0, whole, inputBuffer, 24, whole, rows, false, 12)
            .store(outputBuffer, 24);
        let bytes = CoopVec<uint, 1>(0xff020001u);
        coopVecMatMulPacked<int, 2>(bytes, CoopVecComponentType.SignedInt8Packed, 4, inputBuffer, 32,
            CoopVecComponentType.SignedInt8, rows, false, 4).sub(CoopVec<int, 2>(0, 1)).store(outputBuffer, 32);
    }
    let y = coopVecLoad<2, int>(inputBuffer);
    coopVecOuterProductAccumulate(y, x, outputBuffer, 40, 12, rows, whole);
    coopVecReduceSumAccumulate(y, outputBuffer, 64);
}
