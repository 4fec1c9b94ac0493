// Sun, sky and camera, shared by the samples that draw.
module lighting;

public static const float PI = 3.14159265;

static const float3 SUN_COLOR = float3(3.0, 2.7, 2.3);
static const float3 SKY_COLOR = float3(0.30, 0.42, 0.62);
static const float3 GROUND_COLOR = float3(0.14, 0.11, 0.09);

public struct View
{
    public float4x4 worldToClip;
    public float3 eye;
    public float3 toSun;

    public float4 project(float3 position)
    {
        return mul(worldToClip, float4(position, 1.0));
    }
}

public struct Surface
{
    public float3 position;
    public float3 normal;
    public float3 albedo;
    public float roughness;
}

// The GGX distribution, with Kelemen's visibility term and a dielectric's Fresnel term.
public float highlight(float3 normal, float3 toEye, float3 toLight, float roughness)
{
    float3 halfway = normalize(toEye + toLight);
    float alignment = saturate(dot(normal, halfway));
    float incidence = max(dot(toLight, halfway), 0.1);
    float alpha = roughness * roughness;
    float spread = alpha / (1.0 + alignment * alignment * (alpha * alpha - 1.0));
    float fresnel = 0.04 + 0.96 * pow(saturate(1.0 - incidence), 5.0);
    return spread * spread * fresnel / (4.0 * PI * incidence * incidence);
}

// `sunlight` is 0 in full shadow and 1 in the open.
public float3 shade(View view, Surface surface, float sunlight = 1.0)
{
    float3 normal = normalize(surface.normal);
    float3 toEye = normalize(view.eye - surface.position);
    float3 reflected = surface.albedo / PI + highlight(normal, toEye, view.toSun, surface.roughness);
    float3 ambient = lerp(GROUND_COLOR, SKY_COLOR, 0.5 + 0.5 * normal.y);
    return reflected * SUN_COLOR * saturate(dot(normal, view.toSun)) * sunlight + surface.albedo * ambient;
}

// Compresses the highlights and applies the display's gamma.
public float4 toDisplay(float3 radiance)
{
    return float4(pow(1.0 - exp(-1.4 * radiance), 1.0 / 2.2), 1.0);
}
