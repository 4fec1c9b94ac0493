// Each pixel traces the same number of rays: one from the camera, and the rest in random directions from each hit.

static const uint RAYS_FOR_A_PIXEL = 4;

RaytracingAccelerationStructure scene;
StructuredBuffer<float4> corners;
RWStructuredBuffer<float> result;

struct Hit
{
    float3 normal;
    float distance;
}

float random(inout uint state)
{
    state = state * 747796405u + 2891336453u;
    return float(((state >> 15) ^ state) >> 8) / 8388608.0 - 1.0;
}

[shader("raygeneration")]
void cameraMain()
{
    uint2 pixel = DispatchRaysIndex().xy, size = DispatchRaysDimensions().xy;
    uint index = pixel.y * size.x + pixel.x, state = index * 2654435761u;
    RayDesc ray = { float3(0.1, 0.2, 0.3), 0.001, normalize(float3((pixel + 0.5) / size * 2.0 - 1.0, 1.0)), 100.0 };
    float travelled = 0.0;
    for (uint bounce = 0; bounce < RAYS_FOR_A_PIXEL; bounce++)
    {
        Hit hit = { float3(0.0), 0.0 };
        TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, hit);
        travelled += hit.distance;
        ray.Origin += hit.distance * ray.Direction;
        float x = random(state), y = random(state), z = random(state);
        ray.Direction = normalize(hit.normal + 0.99 * normalize(float3(x, y, z)));
    }
    result[index] = travelled;
}

[shader("miss")]
void missMain(inout Hit hit)
{
    hit.normal = -WorldRayDirection();
}

[shader("closesthit")]
void hitMain(inout Hit hit, BuiltInTriangleIntersectionAttributes attributes)
{
    uint first = 3 * PrimitiveIndex();
    float3 normal = normalize(cross(corners[first + 1].xyz - corners[first].xyz, corners[first + 2].xyz - corners[first].xyz));
    hit.normal = dot(normal, WorldRayDirection()) < 0.0 ? normal : -normal;
    hit.distance = RayTCurrent();
}
