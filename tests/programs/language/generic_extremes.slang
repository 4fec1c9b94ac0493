// `min` and `max` go by components even where a generic knows only that its type can be compared.
// input: 1 5 2 3
// expect: 2 5 1 3 3

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

T larger<T : IArithmetic>(T a, T b) { return max(a, b); }
T smaller<T : IComparable>(T a, T b) { return min(a, b); }

[numthreads(1, 1, 1)]
void computeMain()
{
    int2 first = int2(inputBuffer[0], inputBuffer[1]), second = int2(inputBuffer[2], inputBuffer[3]);
    outputBuffer[0] = larger(first, second).x;
    outputBuffer[1] = larger(first, second).y;
    outputBuffer[2] = int(smaller(float2(first), float2(second)).x);
    outputBuffer[3] = int(smaller(float2(first), float2(second)).y);
    outputBuffer[4] = smaller(makeTuple(first.x, 3), makeTuple(second.x, 0))._1;
}
