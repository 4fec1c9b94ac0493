// The gradient of GGX shading by its material: straight code, with no loop to go back through.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

struct Material : IDifferentiable
{
    float3 albedo;
    float3 normal;
    float roughness;
    float metalness;
}

[Differentiable]
float masking(float cosine, float alpha)
{
    return 1.0 / (cosine + sqrt(lerp(cosine * cosine, 1.0, alpha * alpha)));
}

[Differentiable]
float3 shade(Material material, no_diff float3 light, no_diff float3 view)
{
    float3 normal = normalize(material.normal), halfway = normalize(light + view);
    float alpha = material.roughness * material.roughness, peak = dot(normal, halfway);
    float lit = max(dot(normal, light), 0.01), seen = max(dot(normal, view), 0.01);
    float spread = peak * peak * (alpha * alpha - 1.0) + 1.0;
    float facets = alpha * alpha / (3.14159 * spread * spread);
    float3 straight = lerp(float3(0.04), material.albedo, material.metalness);
    float3 fresnel = straight + (1.0 - straight) * pow(1.0 - 0.99 * dot(view, halfway), 5.0);
    float3 diffuse = material.albedo * (1.0 - material.metalness) / 3.14159;
    return lit * (diffuse + fresnel * facets * masking(lit, alpha) * masking(seen, alpha));
}

[numthreads(64, 1, 1)]
void computeMain(uint thread : SV_DispatchThreadID)
{
    float x = source[thread], total = 0.0;
    Material material = { float3(x, 0.5, 1.0 - x), float3(x - 0.5, 0.2, 1.0), 0.4 + 0.5 * x, 0.3 };
    for (uint index = 0; index < settings.steps; index++)
    {
        var pair = diffPair(material);
        float3 light = normalize(float3(source[2 * index] - 0.5, source[2 * index + 1] - 0.5, 0.6));
        bwd_diff(shade)(pair, light, float3(0.0, 0.6, 0.8), float3(1.0));
        total += pair.d.albedo.x + pair.d.normal.y + pair.d.roughness + pair.d.metalness;
    }
    result[thread] = total;
}
