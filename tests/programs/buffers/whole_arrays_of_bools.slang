// An array of bools is copied out of a buffer whole, though a bool has other bytes there than in a variable.
// input: 0 1 1 0  1 0 0 1
// expect: 1 1 0 1
// stride: 32
// targets: spirv glsl hlsl

struct Flags { bool2 pairs[2]; bool grid[2][2]; };

RWStructuredBuffer<Flags> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[noinline] bool corner(bool grid[2][2], uint index) { return grid[index][1]; }

[numthreads(1, 1, 1)]
void computeMain(uint3 thread : SV_DispatchThreadID)
{
    bool2 pairs[2] = inputBuffer[0].pairs;
    pairs[thread.x].x = true;
    outputBuffer[0] = int(all(pairs[thread.x]));
    outputBuffer[1] = int(pairs[thread.x + 1].x);
    outputBuffer[2] = int(corner(inputBuffer[0].grid, thread.x));
    outputBuffer[3] = int(corner(inputBuffer[0].grid, thread.x + 1));
}
