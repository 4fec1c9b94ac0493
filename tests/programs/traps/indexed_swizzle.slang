// A swizzle of a row, in an array or in a constant buffer, gets its index at run time.
// type: float
// constants: 1 2 3 4  5 6 7 8
// expect: 8 5

struct Constants { float4 rows[2]; };

ConstantBuffer<Constants> constants;
RWStructuredBuffer<float> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain(uint3 thread : SV_DispatchThreadID)
{
    float2x3 first = float2x3(constants.rows[0].xyz, constants.rows[1].xyz);
    float2x3 both[2] = { first, first + 5 };
    outputBuffer[0] = both[thread.x + 1][0].zyx[thread.y];
    outputBuffer[1] = constants.rows[thread.x + 1].wx[thread.y + 1];
}
