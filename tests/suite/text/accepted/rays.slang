// The six stages of a ray-tracing pipeline.

struct Light
{
    float3 color;
};

struct Shadow
{
    bool isLit;
};

struct Sphere
{
    float3 normal;
};

struct Record
{
    float3 albedo;
};

RaytracingAccelerationStructure scene;
RWTexture2D<float4> picture;
[[vk::shader_record]] ConstantBuffer<Record> record;

[shader("raygeneration")]
void generate()
{
    RayDesc ray = { float3(0.0), 0.0, float3(DispatchRaysIndex()) / float3(DispatchRaysDimensions()), 100.0 };
    Light light = { float3(0.0) };
    Shadow shadow = { false };
    TraceRay(scene, RAY_FLAG_NONE, 0xFF, 0, 1, 0, ray, light);
    TraceRay(scene, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH, 0xFF, 0, 1, 1, ray, shadow);
    picture[DispatchRaysIndex().xy] = float4(light.color, shadow.isLit);
}

[shader("intersection")]
void intersect()
{
    Sphere sphere = { ObjectRayOrigin() + ObjectRayDirection() * RayTMin() };
    ReportHit(RayTCurrent() / 2.0, 1, sphere);
}

void ignoreOdd()
{
    if (PrimitiveIndex() % 2 == 1)
        IgnoreHit();
}

[shader("anyhit")]
void test(inout Shadow shadow, BuiltInTriangleIntersectionAttributes attributes)
{
    ignoreOdd();
    shadow.isLit = attributes.barycentrics.x > 0.5;
    if (InstanceID() == InstanceIndex())
        AcceptHitAndEndSearch();
}

[shader("closesthit")]
void shade(inout Light light, Sphere sphere)
{
    light.color = mul(ObjectToWorld3x4(), float4(sphere.normal, 0.0)) * record.albedo * RayTCurrent();
    CallShader(HitKind(), light);
}

[shader("miss")]
void sky(inout Light light)
{
    light.color = WorldRayDirection() + WorldRayOrigin() * RayFlags();
}

[shader("callable")]
void tint(inout Light light)
{
    light.color *= 0.5;
}
