// A spelling is held to SPIR-V's grammar.

__target_intrinsic(spirv, "OpIAdd $0") int sum(int a, int b);
__target_intrinsic(spirv, "OpKill") void stop();

RWStructuredBuffer<int> data;

[numthreads(1, 1, 1)]
void main()
{
    data[0] = sum(data[1], 2); // error: takes 2 operand(s), not 1
    stop(); // error: ends a block
}
