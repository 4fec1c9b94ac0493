RWStructuredBuffer<float3> colors : register(u0);

[numthreads(1, 1, 1)]
void computeMain(int2 at : SV_DispatchThreadID)
{
    for (uint tap = 0u; tap < 4u; tap++)
    {
        colors[tap] = (colors[tap] - -0.5f) * float3(1.0f, 0.8f, 0.6f) * 2.0f;
    }
    colors[4] *= -1.0f;
    colors[at.y * 8 + at.x] = float3(0.0f, 0.0f, 0.0f);
    colors[at.x % 8 + at.y / 8] = float3(0.0f, 0.0f, 0.0f);
    colors[at.x / 8 * 8] = float3(0.0f, 0.0f, 0.0f);
}
