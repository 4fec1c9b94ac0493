static const uint SHADOW_RAY = 1u;
static const uint RAY_KINDS = 2u;
static const float3 TO_SUN = float3(-0.55f, 0.66f, -0.51f);
static const float3 SUNLIGHT = float3(1.5f, 1.3f, 1.0f);

struct Random
{
    uint state;
};

struct Path
{
    float3 origin;
    float3 direction;
    float3 throughput;
    float3 radiance;
    Random random;
};

struct Shadow
{
    bool isLit;
};

struct Bounce
{
    float3 direction;
    float3 normal;
    float roughness;
    float diffusion;
    Random random;
};

struct SphereHit
{
    float3 normal;
};

struct Camera
{
    float3 eye;
    uint samples;
    float3 target;
    uint bounces;
};

struct Object
{
    float3 color;
    uint material;
    float roughness;
    float checks;
};

RaytracingAccelerationStructure scene : register(t0);
ConstantBuffer<Camera> camera : register(b0);
StructuredBuffer<float4> corners : register(t1);
RWTexture2D<float4> picture : register(u0);
ConstantBuffer<Object> object : register(b1);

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

float2 Random_nextPair(inout Random this_)
{
    float first = Random_next(this_);
    return float2(first, Random_next(this_));
}

RayDesc rayFrom(float3 origin, float3 direction)
{
    RayDesc ray;
    ray.Origin = origin;
    ray.Direction = direction;
    ray.TMin = 0.002f;
    ray.TMax = 1000.0f;
    return ray;
}

float4 toDisplay(float3 radiance)
{
    return float4(pow(1.0f - exp(-1.4f * radiance), 0.45454544f), 1.0f);
}

[shader("raygeneration")]
void cameraMain()
{
    uint2 pixel = DispatchRaysIndex().xy;
    float2 size = float2(DispatchRaysDimensions().xy);
    float3 forward = normalize(camera.target - camera.eye);
    float3 right = normalize(cross(forward, float3(0.0f, 1.0f, 0.0f)));
    float3 down = cross(forward, right);
    Path path;
    path.radiance = float3(0.0f, 0.0f, 0.0f);
    for (uint index = 0u; index < camera.samples; index++)
    {
        path.random = Random_init(uint2(pixel.x + (pixel.y << 16), index));
        float2 film = 0.6f * (float2(pixel) + Random_nextPair(path.random) - 0.5f * size) / size.y;
        path.origin = camera.eye;
        path.direction = normalize(forward + film.x * right + film.y * down);
        path.throughput = float3(1.0f, 1.0f, 1.0f);
        for (uint bounce = 0u; bounce < camera.bounces && any(path.throughput > 0.0f); bounce++)
        {
            RayDesc temp = rayFrom(path.origin, path.direction);
            TraceRay(scene, 0u, 0xFFu, 0u, RAY_KINDS, 0u, temp, path);
        }
    }
    picture[pixel] = toDisplay(path.radiance / float(camera.samples));
}

[shader("miss")]
void skyMiss(inout Path path)
{
    float3 direction = WorldRayDirection();
    float3 sky = lerp(float3(0.62f, 0.6f, 0.58f), float3(0.1f, 0.22f, 0.52f), sqrt(saturate(direction.y)));
    float glare = pow(saturate(dot(direction, TO_SUN)), 24.0f);
    path.radiance += path.throughput * (sky + glare * SUNLIGHT);
    path.throughput = float3(0.0f, 0.0f, 0.0f);
}

[shader("miss")]
void shadowMiss(inout Shadow shadow)
{
    shadow.isLit = true;
}

float3 Random_nextDirection(inout Random this_)
{
    float height = 2.0f * Random_next(this_) - 1.0f;
    float angle = 6.2831855f * Random_next(this_);
    float radius = sqrt(1.0f - height * height);
    return float3(radius * cos(angle), radius * sin(angle), height);
}

float3 facing(float3 normal, float3 direction)
{
    return dot(normal, direction) < 0.0f ? normal : -normal;
}

bool seesSun(float3 position, float3 toSun)
{
    Shadow shadow = { false };
    RayDesc temp = rayFrom(position, toSun);
    TraceRay(scene, 12u, 0xFFu, SHADOW_RAY, RAY_KINDS, SHADOW_RAY, temp, shadow);
    return shadow.isLit;
}

void extend(inout Path path, float3 objectNormal)
{
    float3 position = WorldRayOrigin() + RayTCurrent() * WorldRayDirection();
    float3x4 temp = transpose(WorldToObject4x3());
    float3 normal = normalize(mul(objectNormal, (float3x3)temp));
    Bounce bounce = { WorldRayDirection(), normal, object.roughness, 0.0f, path.random };
    CallShader(object.material, bounce);
    int2 square = int2(floor(position.xz * object.checks));
    path.throughput *= object.color * (((square.x + square.y) & 1) == 0 ? 1.0f : 0.55f);
    path.origin = position;
    path.direction = normalize(bounce.direction);
    path.random = bounce.random;
    float3 toSun = normalize(TO_SUN + 0.02f * Random_nextDirection(path.random));
    float sunlight = bounce.diffusion * dot(facing(normal, WorldRayDirection()), toSun);
    if (sunlight > 0.0f && seesSun(position, toSun))
    {
        path.radiance += path.throughput * SUNLIGHT * sunlight;
    }
}

[shader("closesthit")]
void triangleHit(inout Path path, BuiltInTriangleIntersectionAttributes hit)
{
    uint first = 3u * (InstanceID() + PrimitiveIndex());
    float3 origin = corners[first].xyz;
    extend(path, cross(corners[first + 1u].xyz - origin, corners[first + 2u].xyz - origin));
}

[shader("closesthit")]
void sphereHit(inout Path path, SphereHit hit)
{
    extend(path, hit.normal);
}

[shader("intersection")]
void sphereIntersection()
{
    float3 origin = ObjectRayOrigin();
    float3 direction = ObjectRayDirection();
    float nearest = -dot(origin, direction) / dot(direction, direction);
    float3 closest = origin + nearest * direction;
    float depth = 1.0f - dot(closest, closest);
    if (depth < 0.0f)
    {
        return;
    }
    float halfChord = sqrt(depth / dot(direction, direction));
    float t = nearest - halfChord >= RayTMin() ? nearest - halfChord : nearest + halfChord;
    SphereHit hit = { origin + t * direction };
    ReportHit(t, 0u, hit);
}

void ignoreHoles(float2 weights)
{
    uint first = 3u * (InstanceID() + PrimitiveIndex());
    float2 origin = corners[first].xy;
    float2 place = origin + weights.x * (corners[first + 1u].xy - origin) + weights.y * (corners[first + 2u].xy - origin);
    float2 cells = place * float2(6.0f, 3.0f);
    if (length(frac(cells) - 0.5f) < 0.42f)
    {
        IgnoreHit();
    }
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
    float3 temp = bounce.normal;
    float3 temp_1 = bounce.direction;
    bounce.direction = facing(temp, temp_1) + 0.999f * Random_nextDirection(bounce.random);
    bounce.diffusion = 1.0f;
}

[shader("callable")]
void metalMaterial(inout Bounce bounce)
{
    float3 temp = bounce.direction;
    float3 temp_1 = bounce.normal;
    float temp_2 = bounce.roughness;
    bounce.direction = reflect(temp, temp_1) + temp_2 * Random_nextDirection(bounce.random);
    bounce.diffusion = bounce.roughness;
}

[shader("callable")]
void glassMaterial(inout Bounce bounce)
{
    bool isEntering = dot(bounce.normal, bounce.direction) < 0.0f;
    float3 normal = facing(bounce.normal, bounce.direction);
    float3 refracted = refract(bounce.direction, normal, isEntering ? 0.6666667f : 1.5f);
    float cosine = -dot(normal, isEntering ? bounce.direction : refracted);
    float reflectance = 0.04f + 0.96f * pow(saturate(1.0f - cosine), 5.0f);
    float temp = Random_next(bounce.random);
    bounce.direction = temp < reflectance ? reflect(bounce.direction, normal) : refracted;
}
