// In a constant buffer, a column of two doubles takes one register.
// type: double
// constants: 1 2  3 4  5 6
// expect: 6 22 28
// targets: spirv glsl hlsl

struct Constants { column_major double2x3 wide; };

ConstantBuffer<Constants> constants;
RWStructuredBuffer<double> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain(uint3 thread : SV_DispatchThreadID)
{
    outputBuffer[0] = constants.wide[1][thread.x + 2];
    double2 product = mul(constants.wide, double3(1, 2, 3));
    outputBuffer[1] = product.x;
    outputBuffer[2] = product.y;
}
