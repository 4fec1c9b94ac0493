// The gradient of a simulation by its constants: a loop that is too long to keep whole.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

[Differentiable]
float swing(float position, float stiffness, float damping, uint steps)
{
    float velocity = 0.0;
    [MaxIters(512)]
    for (uint index = 0; index < steps; index++)
    {
        velocity -= 0.01 * (stiffness * position * (1.0 + position * position) + damping * velocity);
        position += 0.01 * velocity;
    }
    return position;
}

[numthreads(64, 1, 1)]
void computeMain(uint thread : SV_DispatchThreadID)
{
    var position = diffPair(source[thread]);
    var stiffness = diffPair(2.0);
    var damping = diffPair(0.3);
    bwd_diff(swing)(position, stiffness, damping, 8 * settings.steps, 1.0);
    result[thread] = position.d + stiffness.d + damping.d;
}
