// A path tracer that uses all six ray-tracing stages. `examples/scene.txt` holds a scene for it.
//
// The shader table has two hit records for each object, for paths and then for shadows; two miss records in that same
// order; and one callable record for each material.
import common.lighting;
import common.noise;

static const uint PATH_RAY = 0;
static const uint SHADOW_RAY = 1;
static const uint RAY_KINDS = 2;

static const float3 TO_SUN = float3(-0.55, 0.66, -0.51);
static const float3 SUNLIGHT = float3(1.5, 1.3, 1.0);

struct Camera
{
    float3 eye;
    uint samples;
    float3 target;
    uint bounces;
}

RaytracingAccelerationStructure scene;
ConstantBuffer<Camera> camera;
// Three for each triangle. An instance's custom index is that of its first triangle.
StructuredBuffer<float4> corners;

[vk::image_format("rgba8")]
RWTexture2D<float4> picture;

struct Object
{
    float3 color;
    // The index of a callable record.
    uint material;
    float roughness;
    // Squares in one unit of length; 0 for a plain colour.
    float checks;
}

[vk::shader_record]
ConstantBuffer<Object> object;

struct Path
{
    float3 origin;
    float3 direction;
    // How much of the light found further on reaches the eye.
    float3 throughput;
    float3 radiance;
    Random random;
}

struct Shadow
{
    bool isLit;
}

struct SphereHit
{
    float3 normal;
}

// What a material is asked, and what it answers.
struct Bounce
{
    // Replaced by the direction in which the path goes on.
    float3 direction;
    // Points out of the object.
    float3 normal;
    float roughness;
    // Set to how much of the sun's light is scattered in every direction.
    float diffusion;
    Random random;
}

RayDesc rayFrom(float3 origin, float3 direction)
{
    RayDesc ray;
    ray.Origin = origin;
    ray.Direction = direction;
    ray.TMin = 0.002;
    ray.TMax = 1000.0;
    return ray;
}

float3 facing(float3 normal, float3 direction)
{
    return dot(normal, direction) < 0.0 ? normal : -normal;
}

[shader("raygeneration")]
void cameraMain()
{
    uint2 pixel = DispatchRaysIndex().xy;
    float2 size = float2(DispatchRaysDimensions().xy);
    float3 forward = normalize(camera.target - camera.eye);
    float3 right = normalize(cross(forward, float3(0.0, 1.0, 0.0)));
    float3 down = cross(forward, right);

    Path path;
    path.radiance = 0.0;
    for (uint index = 0; index < camera.samples; index++)
    {
        path.random = Random(uint2(pixel.x + (pixel.y << 16), index));
        float2 film = 0.6 * (pixel + path.random.nextPair() - 0.5 * size) / size.y;
        path.origin = camera.eye;
        path.direction = normalize(forward + film.x * right + film.y * down);
        path.throughput = 1.0;
        for (uint bounce = 0; bounce < camera.bounces && any(path.throughput > 0.0); bounce++)
            TraceRay(scene, RAY_FLAG_NONE, 0xff, PATH_RAY, RAY_KINDS, PATH_RAY,
                rayFrom(path.origin, path.direction), path);
    }
    picture[pixel] = toDisplay(path.radiance / camera.samples);
}

[shader("miss")]
void skyMiss(inout Path path)
{
    float3 direction = WorldRayDirection();
    float3 sky = lerp(float3(0.62, 0.60, 0.58), float3(0.10, 0.22, 0.52), sqrt(saturate(direction.y)));
    float glare = pow(saturate(dot(direction, TO_SUN)), 24.0);
    path.radiance += path.throughput * (sky + glare * SUNLIGHT);
    path.throughput = 0.0;
}

[shader("miss")]
void shadowMiss(inout Shadow shadow)
{
    shadow.isLit = true;
}

bool seesSun(float3 position, float3 toSun)
{
    const uint FLAGS = RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER;
    Shadow shadow = { false };
    TraceRay(scene, FLAGS, 0xff, SHADOW_RAY, RAY_KINDS, SHADOW_RAY, rayFrom(position, toSun), shadow);
    return shadow.isLit;
}

// Lets the object's material choose the next direction, and adds the sunlight that it scatters.
void extend(inout Path path, float3 objectNormal)
{
    float3 position = WorldRayOrigin() + RayTCurrent() * WorldRayDirection();
    float3 normal = normalize(mul(objectNormal, (float3x3)WorldToObject3x4()));

    Bounce bounce = { WorldRayDirection(), normal, object.roughness, 0.0, path.random };
    CallShader(object.material, bounce);

    int2 square = int2(floor(position.xz * object.checks));
    path.throughput *= object.color * (((square.x + square.y) & 1) == 0 ? 1.0 : 0.55);
    path.origin = position;
    path.direction = normalize(bounce.direction);
    path.random = bounce.random;

    float3 toSun = normalize(TO_SUN + 0.02 * path.random.nextDirection());
    float sunlight = bounce.diffusion * dot(facing(normal, WorldRayDirection()), toSun);
    if (sunlight > 0.0 && seesSun(position, toSun))
        path.radiance += path.throughput * SUNLIGHT * sunlight;
}

[shader("closesthit")]
void triangleHit(inout Path path, BuiltInTriangleIntersectionAttributes hit)
{
    uint first = 3 * (InstanceID() + PrimitiveIndex());
    float3 origin = corners[first].xyz;
    extend(path, cross(corners[first + 1].xyz - origin, corners[first + 2].xyz - origin));
}

[shader("closesthit")]
void sphereHit(inout Path path, SphereHit hit)
{
    extend(path, hit.normal);
}

// The sphere of radius 1 around the object's origin.
[shader("intersection")]
void sphereIntersection()
{
    float3 origin = ObjectRayOrigin();
    float3 direction = ObjectRayDirection();
    float nearest = -dot(origin, direction) / dot(direction, direction);
    float3 closest = origin + nearest * direction;
    float depth = 1.0 - dot(closest, closest);
    if (depth < 0.0)
        return;

    float halfChord = sqrt(depth / dot(direction, direction));
    float t = nearest - halfChord >= RayTMin() ? nearest - halfChord : nearest + halfChord;
    SphereHit hit = { origin + t * direction };
    ReportHit(t, 0, hit);
}

// The alpha test: a lattice of round holes.
void ignoreHoles(float2 weights)
{
    uint first = 3 * (InstanceID() + PrimitiveIndex());
    float2 origin = corners[first].xy;
    float2 place = origin + weights.x * (corners[first + 1].xy - origin) + weights.y * (corners[first + 2].xy - origin);
    float2 cells = place * float2(6.0, 3.0);
    if (length(frac(cells) - 0.5) < 0.42)
        IgnoreHit();
}

[shader("anyhit")]
void latticeAnyHit(inout Path path, BuiltInTriangleIntersectionAttributes hit)
{
    ignoreHoles(hit.barycentrics);
}

[shader("anyhit")]
void latticeShadowAnyHit(inout Shadow shadow, BuiltInTriangleIntersectionAttributes hit)
{
    ignoreHoles(hit.barycentrics);
}

[shader("callable")]
void matteMaterial(inout Bounce bounce)
{
    bounce.direction = facing(bounce.normal, bounce.direction) + 0.999 * bounce.random.nextDirection();
    bounce.diffusion = 1.0;
}

[shader("callable")]
void metalMaterial(inout Bounce bounce)
{
    bounce.direction = reflect(bounce.direction, bounce.normal) + bounce.roughness * bounce.random.nextDirection();
    bounce.diffusion = bounce.roughness;
}

[shader("callable")]
void glassMaterial(inout Bounce bounce)
{
    const float INDEX = 1.5;
    bool isEntering = dot(bounce.normal, bounce.direction) < 0.0;
    float3 normal = facing(bounce.normal, bounce.direction);
    float3 refracted = refract(bounce.direction, normal, isEntering ? 1.0 / INDEX : INDEX);
    // Schlick's approximation takes the angle on the side of the air. Total reflection makes that cosine 0.
    float cosine = -dot(normal, isEntering ? bounce.direction : refracted);
    float reflectance = 0.04 + 0.96 * pow(saturate(1.0 - cosine), 5.0);
    bounce.direction = bounce.random.next() < reflectance ? reflect(bounce.direction, normal) : refracted;
}
