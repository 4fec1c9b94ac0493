#include <metal_stdlib>
using namespace metal;

constant float PI = 3.1415927f;
constant float3 SUN_COLOR = float3(3.0f, 2.7f, 2.3f);
constant float3 SKY_COLOR = float3(0.3f, 0.42f, 0.62f);
constant float3 GROUND_COLOR = float3(0.14f, 0.11f, 0.09f);

struct casterMain_Output
{
    float4 position [[position]];
};

struct casterMain_Input
{
    float3 position [[attribute(0)]];
};

struct Sun
{
    float4x4 worldToClip;
    float normalOffset;
    float texelSize;
};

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
};

struct vertexMain_Input
{
    float3 position [[attribute(0)]];
    float3 normal [[attribute(1)]];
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
    float3 fragment_normal [[user(NORMAL)]];
    float3 fragment_position [[user(POSITION)]];
};

static int wrapping_add(int x, int y)
{
    return int(uint(x) + uint(y));
}

vertex casterMain_Output casterMain(casterMain_Input inputs [[stage_in]], constant Sun& sun [[buffer(1)]])
{
    casterMain_Output outputs;
    outputs.position = sun.worldToClip * float4(inputs.position, 1.0f);
    return outputs;
}

static View unpack_View(View_1 source)
{
    return View{transpose(source.worldToClip), source.eye, source.toSun};
}

static float4 View_project(View this_, float3 position)
{
    return float4(position, 1.0f) * this_.worldToClip;
}

vertex vertexMain_Output vertexMain(vertexMain_Input inputs [[stage_in]], constant View_1& view [[buffer(0)]])
{
    vertexMain_Output outputs;
    outputs.clipPosition = View_project(unpack_View(view), inputs.position);
    outputs.position = inputs.position;
    outputs.normal = inputs.normal;
    return outputs;
}

static float sunlightAt(float3 position, constant Sun& sun, depth2d<float> shadowMap, sampler shadowSampler)
{
    float3 seen = (sun.worldToClip * float4(position, 1.0f)).xyz;
    float2 uv = 0.5f + 0.5f * seen.xy;
    float sum = 0.0f;
    for (int y = -1; y <= 1; y = wrapping_add(y, 1))
    {
        for (int x = -1; x <= 1; x = wrapping_add(x, 1))
        {
            sum += shadowMap.sample_compare(shadowSampler, uv + float2(float(x), float(y)) * sun.texelSize, seen.z, level(0.0f));
        }
    }
    return sum / 9.0f;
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

fragment fragmentMain_Output fragmentMain(fragmentMain_Input inputs [[stage_in]], constant View_1& view [[buffer(0)]], constant Sun& sun [[buffer(1)]], depth2d<float> shadowMap [[texture(0)]], sampler shadowSampler [[sampler(0)]])
{
    fragmentMain_Output outputs;
    bool isFloor = inputs.fragment_normal.y > 0.9999f;
    Surface surface = Surface{inputs.fragment_position, inputs.fragment_normal, float3(0.75f, 0.18f, 0.08f), 0.35f};
    if (isFloor)
    {
        surface.albedo = float3(0.55f);
        surface.roughness = 0.9f;
    }
    float sunlight = sunlightAt(inputs.fragment_position + normalize(inputs.fragment_normal) * sun.normalOffset, sun, shadowMap, shadowSampler);
    outputs.target = toDisplay(shade(unpack_View(view), surface, sunlight));
    return outputs;
}
