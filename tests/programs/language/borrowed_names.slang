// A shader may define what GLSL's extensions have built in, and name slangc's operators.
// input: 4
// expect: 9 6 0 1 -4

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

float max3(float a, float b, float c) { return max(a, max(b, c)); }
uint average(uint a, uint b) { return (a + b) / 2; }

__intrinsic_op(cmpGT) vector<bool, N> above<T, let N : int>(vector<T, N> a, vector<T, N> b);
__intrinsic_op(neg) int opposite(int x);

[numthreads(1, 1, 1)]
void computeMain()
{
    int four = inputBuffer[0];
    outputBuffer[0] = int(max3(four, 9, 2));
    outputBuffer[1] = average(four, 8);
    let isAbove = above(float2(four), float2(4, 3));
    outputBuffer[2] = isAbove.x;
    outputBuffer[3] = isAbove.y;
    outputBuffer[4] = opposite(four);
}
