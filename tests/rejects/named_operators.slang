// A shader's own `__intrinsic_op` must name an operator, with types that suit it.

__intrinsic_op(load) int fetch();
__intrinsic_op(cmpLT) bool3 below(float3 a, int b);

RWStructuredBuffer<int> data;

[numthreads(1, 1, 1)]
void main()
{
    data[0] = below(1, 2).x; // error: does not suit the types
    data[1] = fetch(); // error: not supported: `__intrinsic_op(load)`
}
