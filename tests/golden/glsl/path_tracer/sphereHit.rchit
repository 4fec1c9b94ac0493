#version 460
#extension GL_EXT_ray_tracing : require

const uint SHADOW_RAY = 1u;
const uint RAY_KINDS = 2u;
const vec3 TO_SUN = vec3(-0.55, 0.66, -0.51);
const vec3 SUNLIGHT = vec3(1.5, 1.3, 1.0);

struct RayDesc
{
    vec3 Origin;
    float TMin;
    vec3 Direction;
    float TMax;
};

struct Shadow
{
    bool isLit;
};

struct Random
{
    uint state;
};

struct Bounce
{
    vec3 direction;
    vec3 normal;
    float roughness;
    float diffusion;
    Random random;
};

struct Path
{
    vec3 origin;
    vec3 direction;
    vec3 throughput;
    vec3 radiance;
    Random random;
};

struct SphereHit
{
    vec3 normal;
};

layout(shaderRecordEXT, std140) buffer object_block
{
    vec3 color;
    uint material;
    float roughness;
    float checks;
} object;

layout(binding = 0) uniform accelerationStructureEXT scene;

layout(location = 1) callableDataEXT Bounce callableData;
layout(location = 0) rayPayloadEXT Shadow rayPayload;
rayPayloadInEXT Path path;
hitAttributeEXT SphereHit hit;

uint hash(uint value)
{
    uint state = value * 0x2C9277B5u + 0xAC564B05u;
    uint word = ((state >> (((state >> 28) + 4u) & 31u)) ^ state) * 0x108EF2D9u;
    return (word >> 22) ^ word;
}

float Random_next()
{
    path.random.state = hash(path.random.state);
    return float(path.random.state >> 8) / 16777216.0;
}

vec3 Random_nextDirection()
{
    float height = 2.0 * Random_next() - 1.0;
    float angle = 6.2831855 * Random_next();
    float radius = sqrt(1.0 - height * height);
    return vec3(radius * cos(angle), radius * sin(angle), height);
}

vec3 facing(vec3 normal, vec3 direction)
{
    return dot(normal, direction) < 0.0 ? normal : -normal;
}

RayDesc rayFrom(vec3 origin, vec3 direction)
{
    RayDesc ray;
    ray.Origin = origin;
    ray.Direction = direction;
    ray.TMin = 0.002;
    ray.TMax = 1000.0;
    return ray;
}

bool seesSun(vec3 position, vec3 toSun)
{
    Shadow shadow = Shadow(false);
    RayDesc temp = rayFrom(position, toSun);
    rayPayload = shadow;
    traceRayEXT(scene, 12u, 0xFFu, SHADOW_RAY, RAY_KINDS, SHADOW_RAY, temp.Origin, temp.TMin, temp.Direction, temp.TMax, 0);
    shadow = rayPayload;
    return shadow.isLit;
}

void extend(vec3 objectNormal)
{
    vec3 position = gl_WorldRayOriginEXT + gl_RayTmaxEXT * gl_WorldRayDirectionEXT;
    mat3x4 temp = transpose(gl_WorldToObjectEXT);
    vec3 normal = normalize(mat3(temp) * objectNormal);
    Bounce bounce = Bounce(gl_WorldRayDirectionEXT, normal, object.roughness, 0.0, path.random);
    callableData = bounce;
    executeCallableEXT(object.material, 1);
    bounce = callableData;
    ivec2 square = ivec2(floor(position.xz * object.checks));
    path.throughput *= object.color * (((square.x + square.y) & 1) == 0 ? 1.0 : 0.55);
    path.origin = position;
    path.direction = normalize(bounce.direction);
    path.random = bounce.random;
    vec3 toSun = normalize(TO_SUN + 0.02 * Random_nextDirection());
    float sunlight = bounce.diffusion * dot(facing(normal, gl_WorldRayDirectionEXT), toSun);
    if (sunlight > 0.0 && seesSun(position, toSun))
    {
        path.radiance += path.throughput * SUNLIGHT * sunlight;
    }
}

void main()
{
    extend(hit.normal);
}
