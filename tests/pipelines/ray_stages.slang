// The system values, attributes, payloads and records of all six ray-tracing stages.
// needs: VK_KHR_ray_tracing_pipeline
// expect: 3 2
// expect: 71 1 0 101 8 0.5 0.25 0.125   9.75 0.5 0   0.25 0.125 -4 0.5   10 -2 2   0.5 5 0   255
// expect: 2   70 0 1 100 6 0.5 0.25 0.125   0.25 0.125 0   0.25 0.125 -5 1   0 0 0   0 0 0   255
// expect: 72 2 102 4 7 1 2 3
// expect: -1 101 50 16
// expect: 1 -1 100 50 4
// expect: 12 101 49
// expect: -1 100 50 0

RWStructuredBuffer<float> outputBuffer;
RaytracingAccelerationStructure scene;

struct Record { uint value; }
[vk::shader_record] ConstantBuffer<Record> record;

// The next free slot of the output travels with the ray.
struct Payload
{
    uint next;
    uint ignored;
    bool stops;

    [mutating] void put(float value) { outputBuffer[next++] = value; }
    [mutating] void put(float3 value) { put(value.x); put(value.y); put(value.z); }
}

struct Box { float3 numbers; }
struct Operands { int first; float second; }

void shoot(float2 from, inout Payload payload, uint flags = RAY_FLAG_NONE, uint miss = 0, uint mask = 0xff)
{
    RayDesc ray = { float3(from, 0), 0.5, float3(0, 0, 1), 50 };
    TraceRay(scene, flags, mask, 0, 1, miss, ray, payload);
}

[shader("raygeneration")]
void generate()
{
    if (any(DispatchRaysIndex() != uint3(2, 1, 0)))
        return;
    Payload payload = { 0, 9, false };
    payload.put(DispatchRaysDimensions().x);
    payload.put(DispatchRaysDimensions().y);
    shoot(float2(9.75, 0.5), payload);

    payload.ignored = 0;
    payload.put(2);
    shoot(float2(0.25, 0.125), payload);
    shoot(float2(20, 0), payload);
    shoot(float2(-5, 0), payload, RAY_FLAG_CULL_BACK_FACING_TRIANGLES, 1);

    payload.stops = true;
    payload.ignored = 9;
    shoot(float2(0.25, 0.125), payload, RAY_FLAG_SKIP_CLOSEST_HIT_SHADER);
    shoot(float2(-5, 0), payload, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH);

    Operands operands = { 3, 4.0 };
    CallShader(1, operands);
    payload.put(operands.first);
    payload.put(operands.second);
    operands = { 7, 0.0 };
    CallShader(0, operands);
    payload.put(operands.first);

    shoot(float2(0.25, 0.125), payload, RAY_FLAG_NONE, 0, 0);
}

void decide(inout Payload payload)
{
    if (PrimitiveIndex() == payload.ignored)
        IgnoreHit();
    if (payload.stops)
    {
        payload.put(1);
        AcceptHitAndEndSearch();
    }
}

[shader("anyhit")]
void consider(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    decide(payload);
    if (payload.stops)
        payload.put(999);
}

[shader("closesthit")]
void hitTriangle(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    payload.put(float3(InstanceID(), InstanceIndex(), PrimitiveIndex()));
    payload.put(float3(record.value, RayTCurrent(), RayTMin()));
    payload.put(hit.barycentrics.x);
    payload.put(hit.barycentrics.y);
    payload.put(WorldRayOrigin());
    payload.put(ObjectRayOrigin());
    payload.put(ObjectRayDirection().z);
    payload.put(float3(ObjectToWorld3x4()[0][3], ObjectToWorld3x4()[0][1], ObjectToWorld4x3()[0][1]));
    payload.put(float3(WorldToObject3x4()[0][1], WorldToObject4x3()[3][1], GeometryIndex()));
    payload.put(HitKind());
}

[shader("intersection")]
void intersect()
{
    Box behind = { float3(9, 9, 9) }, near = { float3(1, 2, 3) }, far = { float3(4, 5, 6) };
    ReportHit(0.25, 5, behind);
    ReportHit(6, 8, far);
    ReportHit(4, 7, near);
}

[shader("closesthit")]
void hitBox(inout Payload payload, Box box)
{
    payload.put(float3(InstanceID(), InstanceIndex(), record.value));
    payload.put(RayTCurrent());
    payload.put(HitKind());
    payload.put(box.numbers);
}

void reportMiss(inout Payload payload)
{
    payload.put(float3(-1, record.value, RayTCurrent()));
    payload.put(RayFlags());
}

[shader("miss")]
void firstMiss(inout Payload payload) { reportMiss(payload); }

[shader("miss")]
void secondMiss(inout Payload payload) { reportMiss(payload); }

[shader("callable")]
void square(inout Operands operands) { operands.first *= operands.first; }

[shader("callable")]
void multiply(inout Operands operands) { operands = { operands.first * int(operands.second), record.value }; }
