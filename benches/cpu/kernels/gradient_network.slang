// The gradient of a small network by its inputs: arrays, and unrolled loops inside one another.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

[Differentiable]
float[Outputs] layer<let Inputs : int, let Outputs : int>(float inputs[Inputs], int first)
{
    float outputs[Outputs];
    [ForceUnroll]
    for (int row = 0; row < Outputs; row++)
    {
        float sum = 0.0;
        [ForceUnroll]
        for (int column = 0; column < Inputs; column++)
            sum += (source[first + row * Inputs + column] - 0.5) * inputs[column];
        outputs[row] = sum * rsqrt(1.0 + sum * sum);
    }
    return outputs;
}

[Differentiable]
float network(float4 x)
{
    float inputs[4] = { x.x, x.y, x.z, x.w };
    return layer<16, 1>(layer<16, 16>(layer<4, 16>(inputs, 0), 64), 320)[0];
}

[numthreads(64, 1, 1)]
void computeMain(uint thread : SV_DispatchThreadID)
{
    var x = diffPair(source[thread] * float4(1.0, -0.5, 2.0, 0.3));
    bwd_diff(network)(x, 1.0);
    result[thread] = dot(x.d, float4(1.0, 2.0, 3.0, 4.0));
}
