// Values fold into their uses with no more parentheses, casts or temporaries than the meaning needs.

struct Surface
{
    float3 normal;
    float roughness;
};

cbuffer Camera
{
    float4x4 viewProjection;
    float3 eye;
    uint flags;
};

RWStructuredBuffer<float4> results;

static const float weights[3] = { 0.25, 0.5, 0.1 };

Surface surfaceAt(float3 position)
{
    Surface surface = { normalize(position - eye), 1e-7 };
    surface.normal.xy *= 2.0;
    return surface;
}

float swapIn(inout float slot, float value)
{
    float old = slot;
    slot = value;
    return old;
}

[shader("compute")]
[numthreads(1, 1, 1)]
void computeMain(uint3 id : SV_DispatchThreadID)
{
    float4 clip = mul(viewProjection, float4(eye, 1.0));
    Surface surface = surfaceAt(clip.xyz / clip.w);
    float3 bent = (surface.normal + 1.0) * 0.5 - (eye - clip.xyz);
    float3 chosen = select(bent > 0.0, saturate(bent), max(-bent, 0.1));
    uint bits = ((flags >> 4) & 0xFF) | (id.x << 8);
    int remainder = (int(bits) - 9) % 4;

    float slot = weights[id.x];
    float ordered = slot + swapIn(slot, 3.0) * slot;
    results[id.x] = float4(lerp(chosen, bent, surface.roughness), ordered + remainder);
}
