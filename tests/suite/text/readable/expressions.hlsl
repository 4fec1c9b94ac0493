struct Surface
{
    float3 normal;
    float roughness;
};

cbuffer Camera : register(b0)
{
    float4x4 viewProjection;
    float3 eye;
    uint flags;
}

RWStructuredBuffer<float4> results : register(u0);

static const float weights[3] = { 0.25f, 0.5f, 0.1f };

Surface surfaceAt(float3 position)
{
    Surface surface = { normalize(position - eye), 1e-7f };
    surface.normal.xy *= 2.0f;
    return surface;
}

float swapIn(inout float slot, float value)
{
    float old = slot;
    slot = value;
    return old;
}

[numthreads(1, 1, 1)]
void computeMain(uint3 id : SV_DispatchThreadID)
{
    float4 clip_ = mul(viewProjection, float4(eye, 1.0f));
    Surface surface = surfaceAt(clip_.xyz / clip_.w);
    float3 bent = (surface.normal + 1.0f) * 0.5f - (eye - clip_.xyz);
    float3 chosen = select(bent > 0.0f, saturate(bent), max(-bent, 0.1f));
    uint bits = ((flags >> 4) & 0xFFu) | (id.x << 8);
    int remainder = (int(bits) - 9) % 4;
    float slot = weights[id.x];
    float temp = slot;
    float temp_1 = swapIn(slot, 3.0f);
    float ordered = temp + temp_1 * slot;
    results[id.x] = float4(lerp(chosen, bent, surface.roughness), ordered + float(remainder));
}
