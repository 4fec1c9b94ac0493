// What a ray-tracing shader can ask about its launch, its ray and its hit.

/// This thread's place in the launch.
[__stages(raygeneration, intersection, anyhit, closesthit, miss, callable)]
__intrinsic_op("system.LaunchIdKHR") uint3 DispatchRaysIndex();
/// The size of the launch.
[__stages(raygeneration, intersection, anyhit, closesthit, miss, callable)]
__intrinsic_op("system.LaunchSizeKHR") uint3 DispatchRaysDimensions();

/// The ray's origin in world space.
[__stages(intersection, anyhit, closesthit, miss)] __intrinsic_op("system.WorldRayOriginKHR") float3 WorldRayOrigin();
/// The ray's direction in world space.
[__stages(intersection, anyhit, closesthit, miss)] __intrinsic_op("system.WorldRayDirectionKHR")
float3 WorldRayDirection();
/// The distance from which hits count.
[__stages(intersection, anyhit, closesthit, miss)] __intrinsic_op("system.RayTminKHR") float RayTMin();
/// The distance to the hit, or else to the ray's end.
[__stages(intersection, anyhit, closesthit, miss)] __intrinsic_op("system.RayTmaxKHR") float RayTCurrent();
/// The flags that the ray was traced with.
[__stages(intersection, anyhit, closesthit, miss)] __intrinsic_op("system.IncomingRayFlagsKHR") uint RayFlags();

// `InstanceID` is the number that the host gave the instance; `InstanceIndex` is its position among the instances.
/// The number that the host gave the instance.
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.InstanceCustomIndexKHR") uint InstanceID();
/// The instance's place in the scene.
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.InstanceId") uint InstanceIndex();
/// The geometry's place in its instance.
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.RayGeometryIndexKHR") uint GeometryIndex();
/// The primitive's place in its geometry.
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.PrimitiveId") uint PrimitiveIndex();
/// The ray's origin in the instance's space.
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.ObjectRayOriginKHR") float3 ObjectRayOrigin();
/// The ray's direction in the instance's space.
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.ObjectRayDirectionKHR") float3 ObjectRayDirection();
/// The matrix from the instance's space to world space.
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.ObjectToWorldKHR") float4x3 ObjectToWorld4x3();
/// The matrix from world space to the instance's space.
[__stages(intersection, anyhit, closesthit)] __intrinsic_op("system.WorldToObjectKHR") float4x3 WorldToObject4x3();
/// The matrix from the instance's space to world space.
[ForceInline] float3x4 ObjectToWorld3x4() { return transpose(ObjectToWorld4x3()); }
/// The matrix from the instance's space to world space.
[ForceInline] float3x4 ObjectToWorld() { return transpose(ObjectToWorld4x3()); }
/// The matrix from world space to the instance's space.
[ForceInline] float3x4 WorldToObject3x4() { return transpose(WorldToObject4x3()); }
/// The matrix from world space to the instance's space.
[ForceInline] float3x4 WorldToObject() { return transpose(WorldToObject4x3()); }

/// The side of the triangle, or the kind that an intersection shader reported.
[__stages(anyhit, closesthit)] __intrinsic_op("system.HitKindKHR") uint HitKind();

__intrinsic_op("system.HitTriangleVertexPositionsKHR") Array<float3, 3> __hitTrianglePositions();

// In object space.
/// A corner of the triangle in the instance's space.
[__stages(anyhit, closesthit)] [ForceInline]
float3 HitTriangleVertexPosition(uint corner) { return __hitTrianglePositions()[corner]; }
