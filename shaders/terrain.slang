// Tessellation: a grid of flat patches, divided more finely near the eye and raised into an island.
import common.lighting;
import common.noise;

static const uint PATCHES_PER_SIDE = 8;
static const float SIDE = 7.0;
static const float SEA_LEVEL = -0.6;

ConstantBuffer<View> view;

struct Corner
{
    float2 ground : POSITION;
}

struct Factors
{
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
}

struct Fragment
{
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
}

float heightAt(float2 ground)
{
    float island = exp(-0.14 * dot(ground, ground));
    return max(2.9 * island * fractalNoise(0.8 * ground + 7.0, 5) - 1.0, SEA_LEVEL);
}

// Needs no vertex buffer: draw four vertices for each patch.
[shader("vertex")]
Corner vertexMain(uint index : SV_VertexID)
{
    uint patchIndex = index / 4;
    uint2 cell = uint2(patchIndex % PATCHES_PER_SIDE, patchIndex / PATCHES_PER_SIDE);
    uint2 corner = cell + uint2(index & 1, (index >> 1) & 1);
    return { (float2(corner) / PATCHES_PER_SIDE - 0.5) * SIDE };
}

// Depends on the edge alone, so the patches on its two sides agree and leave no crack.
float divisions(Corner from, Corner to)
{
    float2 middle = 0.5 * (from.ground + to.ground);
    return clamp(80.0 / distance(view.eye.xz, middle), 2.0, 20.0);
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

[shader("domain")]
[domain("quad")]
Fragment domainMain(Factors factors, float2 uv : SV_DomainLocation, const OutputPatch<Corner, 4> corners)
{
    float2 near = lerp(corners[0].ground, corners[1].ground, uv.x);
    float2 far = lerp(corners[2].ground, corners[3].ground, uv.x);
    float2 ground = lerp(near, far, uv.y);
    float3 position = float3(ground.x, heightAt(ground), ground.y);
    return { view.project(position), position };
}

[shader("fragment")]
float4 fragmentMain(Fragment fragment) : SV_Target
{
    const float STEP = 0.02;
    float2 ground = fragment.position.xz;
    float height = heightAt(ground);
    float2 rise = float2(heightAt(ground + float2(STEP, 0.0)), heightAt(ground + float2(0.0, STEP))) - height;
    float3 normal = normalize(float3(-rise.x, STEP, -rise.y));

    float3 albedo = lerp(float3(0.22, 0.17, 0.13), float3(0.07, 0.20, 0.04), smoothstep(0.55, 0.8, normal.y));
    albedo = lerp(float3(0.62, 0.52, 0.33), albedo, smoothstep(0.04, 0.14, height - SEA_LEVEL));
    albedo = lerp(albedo, 0.85, smoothstep(0.6, 0.8, height + 0.3 * normal.y));
    float land = smoothstep(0.0, 0.02, height - SEA_LEVEL);
    albedo = lerp(float3(0.02, 0.13, 0.25), albedo, land);

    Surface surface = { fragment.position, normal, albedo, lerp(0.3, 0.9, land) };
    return toDisplay(shade(view, surface));
}
