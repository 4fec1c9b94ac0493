// A buffer's type carries the order of its matrices into the functions that take it.
// type: float
// input: 1 2 3 4 5 6 7 8
// expect: 6 1
// stride: 16
// targets: spirv glsl cpp

typedef row_major float2x2 Rows;

RWStructuredBuffer<Rows> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

[noinline] float corner(RWStructuredBuffer<Rows> from, int index) { return from[index][0][1]; }
void put<T>(T value, RWStructuredBuffer<T> into) { into[0] = value; }

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = corner(inputBuffer, 1);
    put(float2x2(0, 1, 2, 3), inputBuffer);
    outputBuffer[1] = corner(inputBuffer, 0);
}
