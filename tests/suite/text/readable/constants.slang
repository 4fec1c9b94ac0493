// A constant keeps its name where the source wrote it alone; what was computed from it is a number.

static const uint TAPS = 4;
static const float FLOOR = -0.5;
static const float3 TINT = float3(1.0, 0.8, 0.6);
static const int WIDTH = 8;
static const int HEIGHT = 8;
static const float UNUSED = 2.0;

RWStructuredBuffer<float3> colors;

[shader("compute")]
[numthreads(1, 1, 1)]
void computeMain(int2 at : SV_DispatchThreadID)
{
    for (uint tap = 0; tap < TAPS; tap++)
        colors[tap] = (colors[tap] - FLOOR) * TINT * 2.0;
    colors[TAPS] *= 2.0 * FLOOR;
    colors[at.y * WIDTH + at.x] = 0.0;
    colors[at.x % WIDTH + at.y / HEIGHT] = 0.0;
    colors[at.x / 8 * WIDTH] = 0.0;
}
