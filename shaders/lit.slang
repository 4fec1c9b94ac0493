// A textured mesh lit by sun and sky. The texture's alpha is its roughness.
import common.lighting;

struct Model
{
    float4x4 toWorld;
    float3 tint;
    float textureScale;
}

ConstantBuffer<View> view;
ConstantBuffer<Model> model;
Sampler2D albedoMap;

struct Vertex
{
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
}

struct Fragment
{
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
}

[shader("vertex")]
Fragment vertexMain(Vertex vertex)
{
    Fragment fragment;
    fragment.position = mul(model.toWorld, float4(vertex.position, 1.0)).xyz;
    fragment.clipPosition = view.project(fragment.position);
    fragment.normal = mul((float3x3)model.toWorld, vertex.normal);
    fragment.uv = vertex.uv * model.textureScale;
    return fragment;
}

[shader("fragment")]
float4 fragmentMain(Fragment fragment) : SV_Target
{
    float4 texel = albedoMap.Sample(fragment.uv);
    Surface surface = { fragment.position, fragment.normal, texel.rgb * model.tint, texel.a };
    return toDisplay(shade(view, surface));
}
