// Reverse mode gives what forward mode gives, however far a loop outruns the room for its states, and though each
// thread takes another number of steps.
// input: 0 1 63 64 65 500 513 2500
// expect: 1 1 1 1 1 1 1 1  1 1 1 1 1 1 1 1  1 1 1 1 1 1 1 1

RWStructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

#define SWING(name, hint) \
    [Differentiable] float name(float stiffness, int steps) \
    { \
        float position = stiffness, velocity = 0; \
        hint for (int step = 0; step < steps; step++) \
        { \
            velocity -= 0.01 * stiffness * position * (1 + position * position); \
            position += 0.01 * velocity; \
        } \
        return position; \
    }

SWING(unbounded, )
SWING(understated, [MaxIters(2)])
SWING(sparse, [MaxIters(512)])

#define AGREES(name) \
    bwd_diff(name)(pair, steps, 1.0); \
    outputBuffer[at] = float(abs(pair.d / fwd_diff(name)(diffPair(0.7, 1.0), steps).d - 1) < 1e-3); \
    at += 8;

[numthreads(8, 1, 1)]
void computeMain(uint thread : SV_GroupIndex)
{
    int steps = int(inputBuffer[thread]), at = thread;
    var pair = diffPair(0.7);
    AGREES(unbounded)
    AGREES(understated)
    AGREES(sparse)
}
