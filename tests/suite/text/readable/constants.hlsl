static const uint TAPS = 4u;
static const float FLOOR = -0.5f;
static const float3 TINT = float3(1.0f, 0.8f, 0.6f);
static const int WIDTH = 8;

RWStructuredBuffer<float3> colors : register(u0);

[numthreads(1, 1, 1)]
void computeMain(int2 at : SV_DispatchThreadID)
{
    for (uint tap = 0u; tap < TAPS; tap++)
    {
        colors[tap] = (colors[tap] - FLOOR) * TINT * 2.0f;
    }
    colors[TAPS] *= -1.0f;
    colors[at.y * WIDTH + at.x] = float3(0.0f, 0.0f, 0.0f);
    colors[at.x % 8 + at.y / 8] = float3(0.0f, 0.0f, 0.0f);
    colors[at.x / 8 * 8] = float3(0.0f, 0.0f, 0.0f);
}
