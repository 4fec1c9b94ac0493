// What a ray-tracing shader can ask about its launch, its ray and its hit.

[__stages(raygeneration, intersection, anyhit, closesthit, miss, callable)]
__intrinsic_op("system.LaunchIdKHR") uint3 DispatchRaysIndex();
[__stages(raygeneration, intersection, anyhit, closesthit, miss, callable)]
__intrinsic_op("system.LaunchSizeKHR") uint3 DispatchRaysDimensions();

[__stages(intersection, anyhit, closesthit, miss)] __intrinsic_op("system.WorldRayOriginKHR") float3 WorldRayOrigin();
[__stages(intersection, anyhit, closesthit, miss)] __intrinsic_op("system.WorldRayDirectionKHR")
float3 WorldRayDirection();
[__stages(intersection, anyhit, closesthit, miss)] __intrinsic_op("system.RayTminKHR") float RayTMin();
[__stages(intersection, anyhit, closesthit, miss)] __intrinsic_op("system.RayTmaxKHR") float RayTCurrent();
[__stages(intersection, anyhit, closesthit, miss)] __intrinsic_op("system.IncomingRayFlagsKHR") uint RayFlags();

// `InstanceID` is the number that the host gave the instance; `InstanceIndex` is its position among the instances.
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.InstanceCustomIndexKHR") uint InstanceID();
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.InstanceId") uint InstanceIndex();
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.RayGeometryIndexKHR") uint GeometryIndex();
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.PrimitiveId") uint PrimitiveIndex();
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.ObjectRayOriginKHR") float3 ObjectRayOrigin();
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.ObjectRayDirectionKHR") float3 ObjectRayDirection();
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.ObjectToWorldKHR") float4x3 ObjectToWorld4x3();
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.WorldToObjectKHR") float4x3 WorldToObject4x3();
[ForceInline] float3x4 ObjectToWorld3x4() { return transpose(ObjectToWorld4x3()); }
[ForceInline] float3x4 ObjectToWorld() { return transpose(ObjectToWorld4x3()); }
[ForceInline] float3x4 WorldToObject3x4() { return transpose(WorldToObject4x3()); }
[ForceInline] float3x4 WorldToObject() { return transpose(WorldToObject4x3()); }

[__stages(anyhit, closesthit)] __intrinsic_op("system.HitKindKHR") uint HitKind();

__intrinsic_op("system.HitTriangleVertexPositionsKHR") Array<float3, 3> __hitTrianglePositions();

// In object space.
[__stages(anyhit, closesthit)] [ForceInline]
float3 HitTriangleVertexPosition(uint corner) { return __hitTrianglePositions()[corner]; }
