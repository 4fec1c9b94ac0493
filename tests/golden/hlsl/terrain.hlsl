static const uint PATCHES_PER_SIDE = 8u;
static const float SIDE = 7.0f;
static const float SEA_LEVEL = -0.6f;
static const float PI = 3.1415927f;
static const float3 SUN_COLOR = float3(3.0f, 2.7f, 2.3f);
static const float3 SKY_COLOR = float3(0.3f, 0.42f, 0.62f);
static const float3 GROUND_COLOR = float3(0.14f, 0.11f, 0.09f);

struct Corner
{
    float2 ground : POSITION;
};

struct Factors
{
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
};

struct Random
{
    uint state;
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
Corner vertexMain(uint index : SV_VertexID)
{
    uint patchIndex = index / 4u;
    uint2 cell = uint2(patchIndex % PATCHES_PER_SIDE, patchIndex / PATCHES_PER_SIDE);
    uint2 corner = cell + uint2(index & 1u, (index >> 1) & 1u);
    Corner temp = { (float2(corner) / 8.0f - 0.5f) * SIDE };
    return temp;
}

float divisions(Corner from, Corner to)
{
    float2 middle = 0.5f * (from.ground + to.ground);
    return clamp(80.0f / distance(view.eye.xz, middle), 2.0f, 20.0f);
}

Factors chooseFactors(InputPatch<Corner, 4> corners)
{
    Factors factors;
    factors.edges[0] = divisions(corners[0], corners[2]);
    factors.edges[1] = divisions(corners[0], corners[1]);
    factors.edges[2] = divisions(corners[1], corners[3]);
    factors.edges[3] = divisions(corners[2], corners[3]);
    factors.inside[0] = max(factors.edges[1], factors.edges[3]);
    factors.inside[1] = max(factors.edges[0], factors.edges[2]);
    return factors;
}

[shader("hull")]
[domain("quad")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(4)]
[patchconstantfunc("chooseFactors")]
Corner hullMain(InputPatch<Corner, 4> corners, uint index : SV_OutputControlPointID)
{
    return corners[index];
}

uint hash(uint value)
{
    uint state = value * 0x2C9277B5u + 0xAC564B05u;
    uint word = ((state >> ((state >> 28) + 4u)) ^ state) * 0x108EF2D9u;
    return (word >> 22) ^ word;
}

Random Random_init(uint2 seed)
{
    Random this_;
    this_.state = hash(seed.x + hash(seed.y));
    return this_;
}

float Random_next(inout Random this_)
{
    this_.state = hash(this_.state);
    return float(this_.state >> 8) / 16777216.0f;
}

float lattice(int2 corner)
{
    Random random = Random_init(uint2(corner));
    return Random_next(random);
}

float valueNoise(float2 position)
{
    int2 cell = int2(floor(position));
    float2 blend = smoothstep(0.0f, 1.0f, frac(position));
    float below = lerp(lattice(cell), lattice(cell + int2(1, 0)), blend.x);
    float above = lerp(lattice(cell + int2(0, 1)), lattice(cell + 1), blend.x);
    return lerp(below, above, blend.y);
}

float fractalNoise(float2 position, int octaves)
{
    float sum = 0.0f;
    float weight = 0.5f;
    for (int octave = 0; octave < octaves; octave++)
    {
        sum += weight * valueNoise(position);
        position = mul(float2x2(float2(1.6f, 1.2f), float2(-1.2f, 1.6f)), position);
        weight *= 0.5f;
    }
    return sum;
}

float heightAt(float2 ground)
{
    float island = exp(-0.14f * dot(ground, ground));
    return max(2.9f * island * fractalNoise(0.8f * ground + 7.0f, 5) - 1.0f, SEA_LEVEL);
}

float4 View_project(View this_, float3 position)
{
    return mul(this_.worldToClip, float4(position, 1.0f));
}

[shader("domain")]
[domain("quad")]
Fragment domainMain(Factors factors, float2 uv : SV_DomainLocation, OutputPatch<Corner, 4> corners)
{
    float2 near = lerp(corners[0].ground, corners[1].ground, uv.x);
    float2 far = lerp(corners[2].ground, corners[3].ground, uv.x);
    float2 ground = lerp(near, far, uv.y);
    float3 position = float3(ground.x, heightAt(ground), ground.y);
    Fragment temp = { View_project(view, position), position };
    return temp;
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
    float2 ground = fragment.position.xz;
    float height = heightAt(ground);
    float2 rise = float2(heightAt(ground + float2(0.02f, 0.0f)), heightAt(ground + float2(0.0f, 0.02f))) - height;
    float3 normal = normalize(float3(-rise.x, 0.02f, -rise.y));
    float3 albedo = lerp(float3(0.22f, 0.17f, 0.13f), float3(0.07f, 0.2f, 0.04f), smoothstep(0.55f, 0.8f, normal.y));
    albedo = lerp(float3(0.62f, 0.52f, 0.33f), albedo, smoothstep(0.04f, 0.14f, height - SEA_LEVEL));
    albedo = lerp(albedo, 0.85f, smoothstep(0.6f, 0.8f, height + 0.3f * normal.y));
    float land = smoothstep(0.0f, 0.02f, height - SEA_LEVEL);
    albedo = lerp(float3(0.02f, 0.13f, 0.25f), albedo, land);
    Surface surface = { fragment.position, normal, albedo, lerp(0.3f, 0.9f, land) };
    return toDisplay(shade(view, surface, 1.0f));
}
