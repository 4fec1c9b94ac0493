// A vector may hold vectors. It can be indexed and swizzled like any other.
// input: 1
// expect: 4 3 6 5 8 2

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    vector<int4, 1> one;
    one[0].wzyx = int4(1, 2, 3, 4);
    outputBuffer[0] = one.x.x;
    outputBuffer[1] = one[0][inputBuffer[0]];
    vector<int2, 3> three = int2(7, 8);
    three.zx = vector<int2, 2>(int2(5, 6), int2(1, 2));
    outputBuffer[2] = three.z.y;
    outputBuffer[3] = three[2].x;
    outputBuffer[4] = three[inputBuffer[0]].y;
    outputBuffer[5] = three.yx.y.y;
}
