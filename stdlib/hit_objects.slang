// Shader execution reordering. Vulkan's spellings are the EXT extension's, which a pass turns into NVIDIA's. In HLSL a
// hit object is shader model 6.9's own value, and no code touches its fields.

// Asks that invocations whose hints agree in their low `hintBits` bits go on together.
/// Lets the device regroup threads by their hits or by a hint.
[__stages(raygeneration)] [ForceInline]
void ReorderThread(uint hint, uint hintBits)
{
    __reorder(hint, hintBits);
}

[__requires(spirv, "ShaderInvocationReorderEXT")] [__requires(glsl, "GL_EXT_shader_invocation_reorder")]
__target_intrinsic(spirv, "OpReorderThreadWithHintEXT") __target_intrinsic(glsl, "reorderThreadEXT($0, $1)")
__target_intrinsic(hlsl, "dx::MaybeReorderThread($0, $1)")
void __reorder(uint hint, uint hintBits);

__target_intrinsic(spirv, "OpReorderThreadWithHitObjectEXT hit_objectEXT")
__target_intrinsic(glsl, "reorderThreadEXT($H0)")
void __reorderByHit(uint object);
__target_intrinsic(spirv, "OpReorderThreadWithHitObjectEXT hit_objectEXT $1 $2")
__target_intrinsic(glsl, "reorderThreadEXT($H0, $1, $2)")
void __reorderByHit(uint object, uint hint, uint hintBits);

[__stages(raygeneration)] [ForceInline] void ReorderThread(HitObject hit) { hit.__reorder(); }
[__stages(raygeneration)] [ForceInline]
void ReorderThread(HitObject hit, uint hint, uint hintBits) { hit.__reorder(hint, hintBits); }

// Shader model 6.9's name for the same.
/// Lets the device regroup threads by their hits or by a hint.
[__stages(raygeneration)] [ForceInline]
void MaybeReorderThread(uint hint, uint hintBits) { ReorderThread(hint, hintBits); }
[__stages(raygeneration)] [ForceInline] void MaybeReorderThread(HitObject hit) { ReorderThread(hit); }
[__stages(raygeneration)] [ForceInline]
void MaybeReorderThread(HitObject hit, uint hint, uint hintBits) { ReorderThread(hit, hint, hintBits); }

// A hit or a miss whose shader has not run yet. It holds the number of a variable, which each intrinsic takes first.
/// What a ray has hit or missed, before any shader has run for it.
struct HitObject
{
    uint __object;
    // Copies share the variable. So in a shader that ever sets the index, each copy keeps its own, and puts it into the
    // variable before whatever depends on it.
    uint __index;

    [__readNone] __target_intrinsic(spirv, "is_index_ever_set") __target_intrinsic(glsl, "is_index_ever_set")
    static bool __isIndexEverSet();
    [__readNone] __target_intrinsic(spirv, "index_to_set") __target_intrinsic(glsl, "index_to_set")
    static uint __indexToSet(uint index);

    [ForceInline] static HitObject __of(uint object)
    {
        return { object, __isIndexEverSet() ? __shaderTableIndex(object) : 0u };
    }

    [ForceInline] __target_intrinsic(hlsl, "dx::MaybeReorderThread($0)")
    void __reorder() { __reorderByHit(__asSeen()); }
    [ForceInline] __target_intrinsic(hlsl, "dx::MaybeReorderThread($0, $1, $2)")
    void __reorder(uint hint, uint hintBits) { __reorderByHit(__asSeen(), hint, hintBits); }

    [ForceInline] uint __asSeen()
    {
        if (__isIndexEverSet())
            __setShaderTableIndex(__object, __index);
        return __object;
    }

    [__stages(raygeneration, closesthit, miss)]
    __target_intrinsic(spirv, "new_hit_object") __target_intrinsic(glsl, "new_hit_object")
    static uint __new();

    __target_intrinsic(spirv, "OpHitObjectTraceRayEXT hit_objectEXT $1 $2 $3 $4 $5 $6 $7 $8 $9 $10 $11")
    __target_intrinsic(glsl, "hitObjectTraceRayEXT($H0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $L11)")
    static void __trace<P>(uint object, RaytracingAccelerationStructure scene, uint flags, uint mask,
        uint hitGroupOffset, uint hitGroupStride, uint missIndex, float3 origin, float tMin, float3 direction,
        float tMax, __ref P data);

    /// Traces a ray, and runs no closest-hit or miss shader.
    __target_intrinsic(hlsl, "dx::HitObject::TraceRay($0, $1, $2, $3, $4, $5, $6, $7)")
    [ForceInline]
    static HitObject TraceRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
        uint hitGroupStride, uint missIndex, RayDesc ray, inout P data)
    {
        [__vulkanRayPayload] static P rayPayload;
        let object = __new();
        rayPayload = data;
        __trace(object, scene, flags, mask, hitGroupOffset, hitGroupStride, missIndex,
            ray.Origin, ray.TMin, ray.Direction, ray.TMax, rayPayload);
        data = rayPayload;
        return __of(object);
    }

    __target_intrinsic(spirv, "OpHitObjectRecordMissEXT hit_objectEXT $1 $2 $3 $4 $5 $6")
    __target_intrinsic(glsl, "hitObjectRecordMissEXT($H0, $1, $2, $3, $4, $5, $6)")
    static void __miss(uint object, uint flags, uint missIndex, float3 origin, float tMin, float3 direction,
        float tMax);

    /// A miss, made without tracing.
    [ForceInline] static HitObject MakeMiss(uint missIndex, RayDesc ray) { return MakeMiss(0u, missIndex, ray); }
    __target_intrinsic(hlsl, "dx::HitObject::MakeMiss($0, $1, $2)")
    [ForceInline] static HitObject MakeMiss(uint flags, uint missIndex, RayDesc ray)
    {
        let object = __new();
        __miss(object, flags, missIndex, ray.Origin, ray.TMin, ray.Direction, ray.TMax);
        return __of(object);
    }

    [__requires(spirv, "RayTracingMotionBlurNV")] [__requires(glsl, "GL_NV_ray_tracing_motion_blur")]
    __target_intrinsic(spirv, "OpHitObjectTraceRayMotionEXT hit_objectEXT $1 $2 $3 $4 $5 $6 $7 $8 $9 $10 $11 $12")
    __target_intrinsic(glsl, "hitObjectTraceRayMotionEXT($H0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $L12)")
    static void __traceMotion<P>(uint object, RaytracingAccelerationStructure scene, uint flags, uint mask,
        uint hitGroupOffset, uint hitGroupStride, uint missIndex, float3 origin, float tMin, float3 direction,
        float tMax, float time, __ref P data);

    /// Traces a ray at a given time, and runs no closest-hit or miss shader.
    [ForceInline] static HitObject TraceMotionRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask,
        uint hitGroupOffset, uint hitGroupStride, uint missIndex, RayDesc ray, float time, inout P data)
    {
        [__vulkanRayPayload] static P rayPayload;
        let object = __new();
        rayPayload = data;
        __traceMotion(object, scene, flags, mask, hitGroupOffset, hitGroupStride, missIndex,
            ray.Origin, ray.TMin, ray.Direction, ray.TMax, time, rayPayload);
        data = rayPayload;
        return __of(object);
    }

    [__requires(spirv, "RayTracingMotionBlurNV")] [__requires(glsl, "GL_NV_ray_tracing_motion_blur")]
    __target_intrinsic(spirv, "OpHitObjectRecordMissMotionEXT hit_objectEXT $1 $2 $3 $4 $5 $6 $7")
    __target_intrinsic(glsl, "hitObjectRecordMissMotionEXT($H0, $1, $2, $3, $4, $5, $6, $7)")
    static void __missMotion(uint object, uint flags, uint missIndex, float3 origin, float tMin, float3 direction,
        float tMax, float time);

    /// A miss, made without tracing.
    [ForceInline] static HitObject MakeMotionMiss(uint missIndex, RayDesc ray, float time)
    {
        return MakeMotionMiss(0u, missIndex, ray, time);
    }
    [ForceInline] static HitObject MakeMotionMiss(uint flags, uint missIndex, RayDesc ray, float time)
    {
        let object = __new();
        __missMotion(object, flags, missIndex, ray.Origin, ray.TMin, ray.Direction, ray.TMax, time);
        return __of(object);
    }

    __target_intrinsic(spirv, "OpHitObjectRecordEmptyEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectRecordEmptyEXT($H0)")
    static void __nop(uint object);

    /// Neither a hit nor a miss.
    __target_intrinsic(hlsl, "dx::HitObject::MakeNop()")
    [ForceInline] static HitObject MakeNop()
    {
        let object = __new();
        __nop(object);
        return __of(object);
    }

    __target_intrinsic(spirv, "OpHitObjectExecuteShaderEXT hit_objectEXT $1")
    __target_intrinsic(glsl, "hitObjectExecuteShaderEXT($H0, $L1)")
    static void __invoke<P>(uint object, __ref P data);

    /// Runs the closest-hit or miss shader on a payload.
    [ForceInline]
    static void Invoke<P>(RaytracingAccelerationStructure scene, HitObject hit, inout P data) { Invoke(hit, data); }
    __target_intrinsic(hlsl, "dx::HitObject::Invoke($0, $1)")
    [ForceInline] static void Invoke<P>(HitObject hit, inout P data)
    {
        [__vulkanRayPayload] static P rayPayload;
        rayPayload = data;
        __invoke(hit.__asSeen(), rayPayload);
        data = rayPayload;
    }

    __target_intrinsic(spirv, "OpHitObjectGetAttributesEXT hit_objectEXT attributes($1)")
    __target_intrinsic(glsl, "(hitObjectGetAttributesEXT($H0, $A1), $1 = $V1)")
    static void __attributes<A>(uint object, out A attributes);
    [ForceInline] __target_intrinsic(hlsl, "$0.GetAttributes($1)")
    void __getAttributes<A>(out A attributes) { __attributes(__object, attributes); }

    /// What the intersection told of the hit.
    [ForceInline] A GetAttributes<A>()
    {
        A attributes;
        __getAttributes(attributes);
        return attributes;
    }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectIsHitEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectIsHitEXT($H0)")
    static bool __isHit(uint object);
    /// Whether it holds a hit.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.IsHit()")
    [ForceInline] bool IsHit() { return __isHit(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectIsMissEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectIsMissEXT($H0)")
    static bool __isMiss(uint object);
    /// Whether it holds a miss.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.IsMiss()")
    [ForceInline] bool IsMiss() { return __isMiss(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectIsEmptyEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectIsEmptyEXT($H0)")
    static bool __isNop(uint object);
    /// Whether it holds neither a hit nor a miss.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.IsNop()")
    [ForceInline] bool IsNop() { return __isNop(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetRayFlagsEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetRayFlagsEXT($H0)")
    static uint __rayFlags(uint object);
    /// The flags that the ray was traced with.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetRayFlags()")
    [ForceInline] uint GetRayFlags() { return __rayFlags(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetRayTMinEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetRayTMinEXT($H0)")
    static float __rayTMin(uint object);
    /// The distance from which hits count.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetRayTMin()")
    [ForceInline] float GetRayTMin() { return __rayTMin(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetRayTMaxEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetRayTMaxEXT($H0)")
    static float __rayTCurrent(uint object);
    /// The distance to the hit, or else to the ray's end.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetRayTCurrent()")
    [ForceInline] float GetRayTCurrent() { return __rayTCurrent(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetWorldRayOriginEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetWorldRayOriginEXT($H0)")
    static float3 __worldRayOrigin(uint object);
    /// The ray's origin in world space.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetWorldRayOrigin()")
    [ForceInline] float3 GetWorldRayOrigin() { return __worldRayOrigin(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetWorldRayDirectionEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetWorldRayDirectionEXT($H0)")
    static float3 __worldRayDirection(uint object);
    /// The ray's direction in world space.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetWorldRayDirection()")
    [ForceInline] float3 GetWorldRayDirection() { return __worldRayDirection(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetObjectRayOriginEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetObjectRayOriginEXT($H0)")
    static float3 __objectRayOrigin(uint object);
    /// The ray's origin in the instance's space.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetObjectRayOrigin()")
    [ForceInline] float3 GetObjectRayOrigin() { return __objectRayOrigin(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetObjectRayDirectionEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetObjectRayDirectionEXT($H0)")
    static float3 __objectRayDirection(uint object);
    /// The ray's direction in the instance's space.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetObjectRayDirection()")
    [ForceInline] float3 GetObjectRayDirection() { return __objectRayDirection(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetObjectToWorldEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetObjectToWorldEXT($H0)")
    static float4x3 __objectToWorld(uint object);
    /// The matrix from the instance's space to world space.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetObjectToWorld4x3()")
    [ForceInline] float4x3 GetObjectToWorld() { return __objectToWorld(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetWorldToObjectEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetWorldToObjectEXT($H0)")
    static float4x3 __worldToObject(uint object);
    /// The matrix from world space to the instance's space.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetWorldToObject4x3()")
    [ForceInline] float4x3 GetWorldToObject() { return __worldToObject(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetInstanceIdEXT hit_objectEXT")
    __target_intrinsic(glsl, "uint(hitObjectGetInstanceIdEXT($H0))")
    static uint __instanceIndex(uint object);
    /// The instance's place in the scene.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetInstanceIndex()")
    [ForceInline] uint GetInstanceIndex() { return __instanceIndex(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetInstanceCustomIndexEXT hit_objectEXT")
    __target_intrinsic(glsl, "uint(hitObjectGetInstanceCustomIndexEXT($H0))")
    static uint __instanceID(uint object);
    /// The number that the host gave the instance.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetInstanceID()")
    [ForceInline] uint GetInstanceID() { return __instanceID(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetGeometryIndexEXT hit_objectEXT")
    __target_intrinsic(glsl, "uint(hitObjectGetGeometryIndexEXT($H0))")
    static uint __geometryIndex(uint object);
    /// The geometry's place in its instance.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetGeometryIndex()")
    [ForceInline] uint GetGeometryIndex() { return __geometryIndex(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetPrimitiveIndexEXT hit_objectEXT")
    __target_intrinsic(glsl, "uint(hitObjectGetPrimitiveIndexEXT($H0))")
    static uint __primitiveIndex(uint object);
    /// The primitive's place in its geometry.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetPrimitiveIndex()")
    [ForceInline] uint GetPrimitiveIndex() { return __primitiveIndex(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetHitKindEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetHitKindEXT($H0)")
    static uint __hitKind(uint object);
    /// The side of the triangle, or the kind that an intersection shader reported.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetHitKind()")
    [ForceInline] uint GetHitKind() { return __hitKind(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetShaderBindingTableRecordIndexEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetShaderBindingTableRecordIndexEXT($H0)")
    static uint __shaderTableIndex(uint object);
    /// The index of its record in the shader binding table.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetShaderTableIndex()")
    [ForceInline] uint GetShaderTableIndex() { return __isIndexEverSet() ? __index : __shaderTableIndex(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetShaderRecordBufferHandleEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetShaderRecordBufferHandleEXT($H0)")
    static uint2 __shaderRecordBufferHandle(uint object);
    /// The address of its record in the shader binding table.
    [ForceInline] uint2 GetShaderRecordBufferHandle() { return __shaderRecordBufferHandle(__asSeen()); }

    [__requires(spirv, "RayTracingMotionBlurNV")] [__requires(glsl, "GL_NV_ray_tracing_motion_blur")]
    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetCurrentTimeEXT hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetCurrentTimeEXT($H0)")
    static float __currentTime(uint object);
    /// The time that the ray was traced at.
    [ForceInline] float GetCurrentTime() { return __currentTime(__object); }

    /// A word of the local root table of its record, at a byte offset. Only HLSL has it.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.LoadLocalRootTableConstant($1)")
    uint LoadLocalRootTableConstant(uint offset);

    /// The ray that was traced.
    [ForceInline]
    RayDesc GetRayDesc() { return { GetWorldRayOrigin(), GetRayTMin(), GetWorldRayDirection(), GetRayTCurrent() }; }
    /// The matrix from the instance's space to world space.
    [ForceInline] float4x3 GetObjectToWorld4x3() { return GetObjectToWorld(); }
    /// The matrix from world space to the instance's space.
    [ForceInline] float4x3 GetWorldToObject4x3() { return GetWorldToObject(); }
    /// The matrix from the instance's space to world space.
    [ForceInline] float3x4 GetObjectToWorld3x4() { return transpose(GetObjectToWorld()); }
    /// The matrix from world space to the instance's space.
    [ForceInline] float3x4 GetWorldToObject3x4() { return transpose(GetWorldToObject()); }

    __target_intrinsic(spirv, "OpHitObjectSetShaderBindingTableRecordIndexEXT hit_objectEXT $1")
    __target_intrinsic(glsl, "hitObjectSetShaderBindingTableRecordIndexEXT($H0, $1)")
    static void __setShaderTableIndex(uint object, uint index);
    /// Changes the index of its record in the shader binding table.
    __target_intrinsic(hlsl, "$0.SetShaderTableIndex($1)")
    [mutating] [ForceInline] void SetShaderTableIndex(uint index) { __index = __indexToSet(index); }

    __target_intrinsic(spirv, "OpHitObjectRecordHitNV hit_objectEXT "
        "$1 $2 $3 $4 $5 $6 $7 $8 $9 $10 $11 attributes($12)")
    __target_intrinsic(glsl, "($V12 = $12, hitObjectRecordHitNV($H0, "
        "$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $A12))")
    static void __hit<A>(uint object, RaytracingAccelerationStructure scene, int instance,
        int primitive, int geometry, uint kind, uint hitGroupOffset, uint hitGroupStride, float3 origin, float tMin,
        float3 direction, float tMax, inout A attributes);

    /// A hit, made without tracing.
    [ForceInline] static HitObject MakeHit<A>(RaytracingAccelerationStructure scene, uint instance,
        uint geometry, uint primitive, uint kind, uint hitGroupOffset, uint hitGroupStride, RayDesc ray,
        A attributes)
    {
        let object = __new();
        __hit(object, scene, int(instance), int(primitive), int(geometry), kind, hitGroupOffset, hitGroupStride,
            ray.Origin, ray.TMin, ray.Direction, ray.TMax, attributes);
        return __of(object);
    }

    __target_intrinsic(spirv, "OpHitObjectRecordHitWithIndexNV hit_objectEXT "
        "$1 $2 $3 $4 $5 $6 $7 $8 $9 $10 attributes($11)")
    __target_intrinsic(glsl, "($V11 = $11, hitObjectRecordHitWithIndexNV($H0, "
        "$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $A11))")
    static void __hitWithIndex<A>(uint object, RaytracingAccelerationStructure scene, int instance,
        int primitive, int geometry, uint kind, uint record, float3 origin, float tMin,
        float3 direction, float tMax, inout A attributes);

    [ForceInline] static HitObject MakeHit<A>(uint record, RaytracingAccelerationStructure scene, uint instance,
        uint geometry, uint primitive, uint kind, RayDesc ray,
        A attributes)
    {
        let object = __new();
        __hitWithIndex(object, scene, int(instance), int(primitive), int(geometry), kind, record,
            ray.Origin, ray.TMin, ray.Direction, ray.TMax, attributes);
        return __of(object);
    }

    [__requires(spirv, "RayTracingMotionBlurNV")] [__requires(glsl, "GL_NV_ray_tracing_motion_blur")]
    __target_intrinsic(spirv, "OpHitObjectRecordHitMotionNV hit_objectEXT "
        "$1 $2 $3 $4 $5 $6 $7 $8 $9 $10 $11 $12 attributes($13)")
    __target_intrinsic(glsl, "($V13 = $13, hitObjectRecordHitMotionNV($H0, "
        "$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $A13))")
    static void __hitMotion<A>(uint object, RaytracingAccelerationStructure scene, int instance,
        int primitive, int geometry, uint kind, uint hitGroupOffset, uint hitGroupStride, float3 origin, float tMin,
        float3 direction, float tMax, float time, inout A attributes);

    /// A hit, made without tracing.
    [ForceInline] static HitObject MakeMotionHit<A>(RaytracingAccelerationStructure scene, uint instance,
        uint geometry, uint primitive, uint kind, uint hitGroupOffset, uint hitGroupStride, RayDesc ray,
        float time, A attributes)
    {
        let object = __new();
        __hitMotion(object, scene, int(instance), int(primitive), int(geometry), kind, hitGroupOffset, hitGroupStride,
            ray.Origin, ray.TMin, ray.Direction, ray.TMax, time, attributes);
        return __of(object);
    }

    [__requires(spirv, "RayTracingMotionBlurNV")] [__requires(glsl, "GL_NV_ray_tracing_motion_blur")]
    __target_intrinsic(spirv, "OpHitObjectRecordHitWithIndexMotionNV hit_objectEXT "
        "$1 $2 $3 $4 $5 $6 $7 $8 $9 $10 $11 attributes($12)")
    __target_intrinsic(glsl, "($V12 = $12, hitObjectRecordHitWithIndexMotionNV($H0, "
        "$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $A12))")
    static void __hitWithIndexMotion<A>(uint object, RaytracingAccelerationStructure scene, int instance,
        int primitive, int geometry, uint kind, uint record, float3 origin, float tMin,
        float3 direction, float tMax, float time, inout A attributes);

    [ForceInline] static HitObject MakeMotionHit<A>(uint record, RaytracingAccelerationStructure scene, uint instance,
        uint geometry, uint primitive, uint kind, RayDesc ray,
        float time, A attributes)
    {
        let object = __new();
        __hitWithIndexMotion(object, scene, int(instance), int(primitive), int(geometry), kind, record,
            ray.Origin, ray.TMin, ray.Direction, ray.TMax, time, attributes);
        return __of(object);
    }

    // Clusters, spheres and linear swept spheres.
    [__requires(spirv, "RayTracingClusterAccelerationStructureNV")]
    [__requires(glsl, "GL_NV_cluster_acceleration_structure")]
    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetClusterIdNV hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetClusterIdNV($H0)")
    static int __clusterID(uint object);
    /// The number of the primitive's cluster.
    [ForceInline] int GetClusterID() { return __clusterID(__object); }

    [__requires(spirv, "RayTracingSpheresGeometryNV")] [__requires(glsl, "GL_NV_linear_swept_spheres")]
    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectIsSphereHitNV hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectIsSphereHitNV($H0)")
    static bool __isSphereHit(uint object);
    /// Whether the primitive is a sphere.
    [ForceInline] bool IsSphereHit() { return __isSphereHit(__object); }

    [__requires(spirv, "RayTracingSpheresGeometryNV")] [__requires(glsl, "GL_NV_linear_swept_spheres")]
    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetSpherePositionNV hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetSpherePositionNV($H0)")
    static float3 __spherePosition(uint object);

    [__requires(spirv, "RayTracingSpheresGeometryNV")] [__requires(glsl, "GL_NV_linear_swept_spheres")]
    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetSphereRadiusNV hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectGetSphereRadiusNV($H0)")
    static float __sphereRadius(uint object);

    [__requires(spirv, "RayTracingLinearSweptSpheresGeometryNV")] [__requires(glsl, "GL_NV_linear_swept_spheres")]
    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectIsLSSHitNV hit_objectEXT")
    __target_intrinsic(glsl, "hitObjectIsLSSHitNV($H0)")
    static bool __isLssHit(uint object);
    /// Whether the primitive is a swept sphere.
    [ForceInline] bool IsLssHit() { return __isLssHit(__object); }

    [__requires(spirv, "RayTracingLinearSweptSpheresGeometryNV")]
    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetLSSPositionsNV hit_objectEXT")
    static Array<float3, 2> __lssPositions(uint object);
    [__requires(glsl, "GL_NV_linear_swept_spheres")] __target_intrinsic(glsl, "hitObjectGetLSSPositionsNV($H0, $1)")
    static void __lssPositions(uint object, out float3 positions[2]);

    [__requires(spirv, "RayTracingLinearSweptSpheresGeometryNV")]
    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetLSSRadiiNV hit_objectEXT")
    static Array<float, 2> __lssRadii(uint object);
    [__requires(glsl, "GL_NV_linear_swept_spheres")] __target_intrinsic(glsl, "hitObjectGetLSSRadiiNV($H0, $1)")
    static void __lssRadii(uint object, out float radii[2]);

    /// The sphere's centre and radius.
    [ForceInline]
    float4 GetSpherePositionAndRadius() { return float4(__spherePosition(__object), __sphereRadius(__object)); }

    /// The centres and radii of the swept sphere's ends.
    [ForceInline] float2x4 GetLssPositionsAndRadii()
    {
        __target_switch
        {
        case glsl:
            float3 positions[2];
            float radii[2];
            __lssPositions(__object, positions);
            __lssRadii(__object, radii);
            return __spherePair(positions, radii);
        default:
            return __spherePair(__lssPositions(__object), __lssRadii(__object));
        }
    }
}
