// A vector or matrix of a generic float takes any number as its other operand, and a vector converts.
// input: 2
// expect: 6 10 1 100 5

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

vector<T, N> scaled<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> v, float factor) { return v * factor; }
matrix<T, 2, 2> scaled<T : __BuiltinFloatingPointType>(matrix<T, 2, 2> m, int factor) { return m * factor; }
bool exceeds<T : __BuiltinFloatingPointType>(vector<T, 3> v, float3 bound) { return all(v > bound); }
float norm<T : __BuiltinFloatingPointType>(vector<T, 2> v) { float2 plain = v; return length(plain); }

[numthreads(1, 1, 1)]
void computeMain()
{
    float two = inputBuffer[0];
    outputBuffer[0] = int(scaled(float2(3, 4), two).x);
    outputBuffer[1] = int(scaled(float2x2(two), 5)[1][0]);
    outputBuffer[2] = exceeds(float3(two), float3(1));
    outputBuffer[3] = int(round(scaled(half2(0.001), 50000 * two).x));
    outputBuffer[4] = int(round(norm(half2(3, 4))));
}
