static const float LIFT = 0.04f;
static const float SHRINK = 0.12f;
static const float PI = 3.1415927f;
static const float3 SUN_COLOR = float3(3.0f, 2.7f, 2.3f);
static const float3 SKY_COLOR = float3(0.3f, 0.42f, 0.62f);
static const float3 GROUND_COLOR = float3(0.14f, 0.11f, 0.09f);

struct Corner
{
    float3 position : POSITION;
};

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
    nointerpolation float3 normal : NORMAL;
    noperspective float3 weights : TEXCOORD;
};

struct Surface
{
    float3 position;
    float3 normal;
    float3 albedo;
    float roughness;
};

ConstantBuffer<View> view : register(b0);

[shader("vertex")]
Corner vertexMain(float3 position : POSITION)
{
    Corner temp = { position };
    return temp;
}

float4 View_project(View this_, float3 position)
{
    return mul(this_.worldToClip, float4(position, 1.0f));
}

[shader("geometry")]
[maxvertexcount(3)]
void geometryMain(triangle Corner corners[3], inout TriangleStream<Fragment> stream)
{
    float3 origin = corners[0].position;
    float3 normal = normalize(cross(corners[1].position - origin, corners[2].position - origin));
    float3 centre = (origin + corners[1].position + corners[2].position) / 3.0f;
    for (int index = 0; index < 3; index++)
    {
        Fragment fragment;
        fragment.position = lerp(corners[index].position, centre, SHRINK) + normal * LIFT;
        fragment.clipPosition = View_project(view, fragment.position);
        fragment.normal = normal;
        fragment.weights = float3(int3(0, 1, 2) == index);
        stream.Append(fragment);
    }
    stream.RestartStrip();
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
    float3 pixelsToEdges = fragment.weights / fwidth(fragment.weights);
    float inside = smoothstep(0.0f, 1.0f, min(pixelsToEdges.x, min(pixelsToEdges.y, pixelsToEdges.z)));
    Surface surface = { fragment.position, fragment.normal, float3(0.04f, 0.22f, 0.42f), 0.4f };
    return toDisplay(lerp(float3(1.6f, 0.9f, 0.3f), shade(view, surface, 1.0f), inside));
}
