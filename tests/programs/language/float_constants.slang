// Constants of floats are what the same code gives at run time.
// expect: 0 2

RWStructuredBuffer<int> outputBuffer;

static const float zero = abs(0.0);
static const float4 corners = float4(1, 2, 3, 4);
static const float cell = ((float2x2)corners.wzyx)[1][0];

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = asint(zero);
    outputBuffer[1] = int(cell);
}
