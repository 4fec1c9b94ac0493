// Shadow mapping. `casterMain` draws depth as the sun sees it; the other two draw the scene and soften the edges.
import common.lighting;

struct Sun
{
    float4x4 worldToClip;
    // How far along its normal a point is moved, so that it does not shadow itself.
    float normalOffset;
    float texelSize;
}

ConstantBuffer<View> view;
ConstantBuffer<Sun> sun;
Texture2D<float> shadowMap;
SamplerComparisonState shadowSampler;

struct Fragment
{
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
}

[shader("vertex")]
float4 casterMain(float3 position : POSITION) : SV_Position
{
    return mul(sun.worldToClip, float4(position, 1.0));
}

[shader("vertex")]
Fragment vertexMain(float3 position : POSITION, float3 normal : NORMAL)
{
    return { view.project(position), position, normal };
}

float sunlightAt(float3 position)
{
    float3 seen = mul(sun.worldToClip, float4(position, 1.0)).xyz;
    float2 uv = 0.5 + 0.5 * seen.xy;
    float sum = 0.0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sum += shadowMap.SampleCmpLevelZero(shadowSampler, uv + float2(x, y) * sun.texelSize, seen.z);
    return sum / 9.0;
}

[shader("fragment")]
float4 fragmentMain(Fragment fragment) : SV_Target
{
    bool isFloor = fragment.normal.y > 0.9999;
    Surface surface = { fragment.position, fragment.normal, float3(0.75, 0.18, 0.08), 0.35 };
    if (isFloor)
    {
        surface.albedo = 0.55;
        surface.roughness = 0.9;
    }
    float sunlight = sunlightAt(fragment.position + normalize(fragment.normal) * sun.normalOffset);
    return toDisplay(shade(view, surface, sunlight));
}
