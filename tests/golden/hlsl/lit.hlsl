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
    float2 uv : TEXCOORD;
};

struct Vertex
{
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
};

struct Surface
{
    float3 position;
    float3 normal;
    float3 albedo;
    float roughness;
};

struct Model
{
    float4x4 toWorld;
    float3 tint;
    float textureScale;
};

ConstantBuffer<View> view : register(b0);
ConstantBuffer<Model> model : register(b1);
Texture2D<float4> albedoMap : register(t0);
SamplerState albedoMap_sampler : register(s0);

float4 View_project(View this_, float3 position)
{
    return mul(this_.worldToClip, float4(position, 1.0f));
}

[shader("vertex")]
Fragment vertexMain(Vertex vertex)
{
    Fragment fragment;
    fragment.position = mul(model.toWorld, float4(vertex.position, 1.0f)).xyz;
    fragment.clipPosition = View_project(view, fragment.position);
    fragment.normal = mul((float3x3)model.toWorld, vertex.normal);
    fragment.uv = vertex.uv * model.textureScale;
    return fragment;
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
    float4 texel = albedoMap.Sample(albedoMap_sampler, fragment.uv);
    Surface surface = { fragment.position, fragment.normal, texel.xyz * model.tint, texel.w };
    return toDisplay(shade(view, surface, 1.0f));
}
