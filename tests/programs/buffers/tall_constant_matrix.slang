// A row of a column-major matrix in a constant buffer is picked at run time, and it has more rows than columns.
// type: float
// constants: 1 2 3 0  4 5 6 0
// expect: 3 6 5
// targets: spirv glsl hlsl

struct Constants { column_major float3x2 tall; };

ConstantBuffer<Constants> constants;
RWStructuredBuffer<float> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain(uint3 thread : SV_DispatchThreadID)
{
    float2 row = constants.tall[thread.x + 2];
    outputBuffer[0] = row.x;
    outputBuffer[1] = row.y;
    outputBuffer[2] = constants.tall[thread.x + 1][thread.y + 1];
}
