static const float PI = 3.1415927f;
static const float3 SUN_COLOR = float3(3.0f, 2.7f, 2.3f);
static const float3 SKY_COLOR = float3(0.3f, 0.42f, 0.62f);
static const float3 GROUND_COLOR = float3(0.14f, 0.11f, 0.09f);

struct View
{
    float4x4 worldToClip;
    float3 eye;
    float3 toSun;
};

struct Fragment
{
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
};

struct Surface
{
    float3 position;
    float3 normal;
    float3 albedo;
    float roughness;
};

struct Sun
{
    float4x4 worldToClip;
    float normalOffset;
    float texelSize;
};

ConstantBuffer<View> view : register(b0);
ConstantBuffer<Sun> sun : register(b1);
Texture2D<float> shadowMap : register(t0);
SamplerComparisonState shadowSampler : register(s0);

[shader("vertex")]
float4 casterMain(float3 position : POSITION) : SV_Position
{
    return mul(sun.worldToClip, float4(position, 1.0f));
}

float4 View_project(View this_, float3 position)
{
    return mul(this_.worldToClip, float4(position, 1.0f));
}

[shader("vertex")]
Fragment vertexMain(float3 position : POSITION, float3 normal : NORMAL)
{
    Fragment temp = { View_project(view, position), position, normal };
    return temp;
}

float sunlightAt(float3 position)
{
    float3 seen = mul(sun.worldToClip, float4(position, 1.0f)).xyz;
    float2 uv = 0.5f + 0.5f * seen.xy;
    float sum = 0.0f;
    for (int y = -1; y <= 1; y++)
    {
        for (int x = -1; x <= 1; x++)
        {
            sum += shadowMap.SampleCmpLevelZero(shadowSampler, uv + float2(float(x), float(y)) * sun.texelSize, seen.z);
        }
    }
    return sum / 9.0f;
}

float highlight(float3 normal, float3 toEye, float3 toLight, float roughness)
{
    float3 halfway = normalize(toEye + toLight);
    float alignment = saturate(dot(normal, halfway));
    float incidence = max(dot(toLight, halfway), 0.1f);
    float alpha = roughness * roughness;
    float spread = alpha / (1.0f + alignment * alignment * (alpha * alpha - 1.0f));
    float fresnel = 0.04f + 0.96f * pow(saturate(1.0f - incidence), 5.0f);
    return spread * spread * fresnel / (12.566371f * incidence * incidence);
}

float3 shade(View view, Surface surface, float sunlight)
{
    float3 normal = normalize(surface.normal);
    float3 toEye = normalize(view.eye - surface.position);
    float3 reflected = surface.albedo / PI + highlight(normal, toEye, view.toSun, surface.roughness);
    float3 ambient = lerp(GROUND_COLOR, SKY_COLOR, 0.5f + 0.5f * normal.y);
    return reflected * SUN_COLOR * saturate(dot(normal, view.toSun)) * sunlight + surface.albedo * ambient;
}

float4 toDisplay(float3 radiance)
{
    return float4(pow(1.0f - exp(-1.4f * radiance), 0.45454544f), 1.0f);
}

[shader("pixel")]
float4 fragmentMain(Fragment fragment) : SV_Target
{
    bool isFloor = fragment.normal.y > 0.9999f;
    Surface surface = { fragment.position, fragment.normal, float3(0.75f, 0.18f, 0.08f), 0.35f };
    if (isFloor)
    {
        surface.albedo = float3(0.55f, 0.55f, 0.55f);
        surface.roughness = 0.9f;
    }
    float sunlight = sunlightAt(fragment.position + normalize(fragment.normal) * sun.normalOffset);
    return toDisplay(shade(view, surface, sunlight));
}
