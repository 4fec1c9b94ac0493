// Cooperative vectors work on each element, and compare as words in a dictionary do.
// input: 1 2 3 4 5
// expect: 4 7 10 13 16  3 3 3 2 1  1 0 1  2 3  0.5 5  2

StructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;
groupshared float kept[8];

[numthreads(1, 1, 1)]
void computeMain()
{
    let x = coopVecLoad<5>(inputBuffer);
    (x * 2.0 + x + CoopVec<float, 5>(1)).store(outputBuffer);
    min(CoopVec<float, 5>(3), CoopVec<float, 5>(6) - x).store(outputBuffer, 20);

    let y = CoopVec<float, 5>(1, 2, 4, 0, 0);
    outputBuffer[10] = float(x < y);
    outputBuffer[11] = float(x == y);
    outputBuffer[12] = float(x >= x);

    x.store(kept, 4);
    CoopVec<float, 2>(CoopVec<int, 2>(coopVecLoadGroupshared<2>(kept, 8))).store(outputBuffer, 52);

    var z = exp(log(x));
    z[0] /= 2;
    outputBuffer[15] = z[0];
    outputBuffer[16] = z.getCount();
    let zero = CoopVec<float, 2>.replicate(x[0] - 1);
    outputBuffer[17] = sin(zero)[0] + 2 * cos(zero)[1];
}
