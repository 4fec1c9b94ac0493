#include <metal_stdlib>
using namespace metal;

constant float PI = 3.1415927f;
constant float3 SUN_COLOR = float3(3.0f, 2.7f, 2.3f);
constant float3 SKY_COLOR = float3(0.3f, 0.42f, 0.62f);
constant float3 GROUND_COLOR = float3(0.14f, 0.11f, 0.09f);

struct View
{
    float4x4 worldToClip;
    float3 eye;
    float3 toSun;
};

struct View_1
{
    float4x4 worldToClip;
    float3 eye;
    float3 toSun;
};

struct vertexMain_Output
{
    float4 clipPosition [[position]];
    float3 position [[user(POSITION)]];
    float3 normal [[user(NORMAL)]];
    float2 uv [[user(TEXCOORD)]];
};

struct vertexMain_Input
{
    float3 vertex_position [[attribute(0)]];
    float3 vertex_normal [[attribute(1)]];
    float2 vertex_uv [[attribute(2)]];
};

struct Fragment
{
    float4 clipPosition;
    float3 position;
    float3 normal;
    float2 uv;
};

struct Model
{
    float4x4 toWorld;
    float3 tint;
    float textureScale;
};

struct Surface
{
    float3 position;
    float3 normal;
    float3 albedo;
    float roughness;
};

struct fragmentMain_Output
{
    float4 target [[color(0)]];
};

struct fragmentMain_Input
{
    float2 fragment_uv [[user(TEXCOORD)]];
    float3 fragment_normal [[user(NORMAL)]];
    float3 fragment_position [[user(POSITION)]];
};

static View unpack_View(View_1 source)
{
    return View{transpose(source.worldToClip), source.eye, source.toSun};
}

static float4 View_project(View this_, float3 position)
{
    return float4(position, 1.0f) * this_.worldToClip;
}

vertex vertexMain_Output vertexMain(vertexMain_Input inputs [[stage_in]], constant View_1& view [[buffer(0)]], constant Model& model [[buffer(1)]])
{
    vertexMain_Output outputs;
    Fragment fragment_;
    fragment_.position = (model.toWorld * float4(inputs.vertex_position, 1.0f)).xyz;
    fragment_.clipPosition = View_project(unpack_View(view), fragment_.position);
    float4x4 temp = transpose(model.toWorld);
    fragment_.normal = inputs.vertex_normal * float3x3(temp[0].xyz, temp[1].xyz, temp[2].xyz);
    fragment_.uv = inputs.vertex_uv * model.textureScale;
    outputs.clipPosition = fragment_.clipPosition;
    outputs.position = fragment_.position;
    outputs.normal = fragment_.normal;
    outputs.uv = fragment_.uv;
    return outputs;
}

static float highlight(float3 normal, float3 toEye, float3 toLight, float roughness)
{
    float3 halfway = normalize(toEye + toLight);
    float alignment = saturate(dot(normal, halfway));
    float incidence = fmax(dot(toLight, halfway), 0.1f);
    float alpha = roughness * roughness;
    float spread = alpha / (1.0f + alignment * alignment * (alpha * alpha - 1.0f));
    float fresnel = 0.04f + 0.96f * pow(saturate(1.0f - incidence), 5.0f);
    return spread * spread * fresnel / (12.566371f * incidence * incidence);
}

static float3 shade(View view, Surface surface, float sunlight)
{
    float3 normal = normalize(surface.normal);
    float3 toEye = normalize(view.eye - surface.position);
    float3 reflected = surface.albedo / PI + highlight(normal, toEye, view.toSun, surface.roughness);
    float3 ambient = mix(GROUND_COLOR, SKY_COLOR, float3(0.5f + 0.5f * normal.y));
    return reflected * SUN_COLOR * saturate(dot(normal, view.toSun)) * sunlight + surface.albedo * ambient;
}

static float4 toDisplay(float3 radiance)
{
    return float4(pow(1.0f - exp(-1.4f * radiance), float3(0.45454544f)), 1.0f);
}

fragment fragmentMain_Output fragmentMain(fragmentMain_Input inputs [[stage_in]], constant View_1& view [[buffer(0)]], constant Model& model [[buffer(1)]], texture2d<float> albedoMap [[texture(0)]], sampler albedoMap_sampler [[sampler(0)]])
{
    fragmentMain_Output outputs;
    float4 texel = albedoMap.sample(albedoMap_sampler, inputs.fragment_uv);
    Surface surface = Surface{inputs.fragment_position, inputs.fragment_normal, texel.xyz * model.tint, texel.w};
    outputs.target = toDisplay(shade(unpack_View(view), surface, 1.0f));
    return outputs;
}
