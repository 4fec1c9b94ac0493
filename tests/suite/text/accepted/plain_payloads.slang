// Payloads and attributes that are no structs.

RaytracingAccelerationStructure scene;
RWStructuredBuffer<float4> colors;

[shader("raygeneration")]
void start()
{
    RayDesc ray = { float3(0.0), 0.0, float3(0.0, 0.0, 1.0), 10.0 };
    float4 color = colors[0];
    TraceRay(scene, 0, 0xFF, 0, 0, 0, ray, color);
    CallShader(0, color);
    colors[0] = color;
}

[shader("intersection")]
void intersect()
{
    ReportHit(1.0, 0, WorldRayOrigin().xy);
}

[shader("closesthit")]
void hit(inout float4 color, float2 place)
{
    color.xy += place;
}

[shader("callable")]
void darken(inout float4 color)
{
    color *= 0.5;
}
