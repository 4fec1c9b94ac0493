// Shader execution reordering: hit objects on SPIR-V, and reordering by a hint on GLSL too.

// Asks that invocations whose hints agree in their low `hintBits` bits go on together.
[__stages(raygeneration)] [ForceInline]
void ReorderThread(uint hint, uint hintBits)
{
    __target_switch
    {
    case spvShaderInvocationReorderNV:
    case GL_NV_shader_invocation_reorder:
        __reorderNV(hint, hintBits);
    default:
        __reorder(hint, hintBits);
    }
}

[__requires(spirv, "ShaderInvocationReorderEXT")] [__requires(glsl, "GL_EXT_shader_invocation_reorder")]
__target_intrinsic(spirv, "OpReorderThreadWithHintEXT") __target_intrinsic(glsl, "reorderThreadEXT($0, $1)")
void __reorder(uint hint, uint hintBits);

[__requires(spirv, "ShaderInvocationReorderNV")] [__requires(glsl, "GL_NV_shader_invocation_reorder")]
__target_intrinsic(spirv, "OpReorderThreadWithHintNV") __target_intrinsic(glsl, "reorderThreadNV($0, $1)")
void __reorderNV(uint hint, uint hintBits);

__target_intrinsic(spirv, "OpReorderThreadWithHitObjectEXT hit_object") void __reorderByHit(uint object);
__target_intrinsic(spirv, "OpReorderThreadWithHitObjectEXT hit_object $1 $2")
void __reorderByHit(uint object, uint hint, uint hintBits);

[__stages(raygeneration)] [ForceInline] void ReorderThread(HitObject hit) { __reorderByHit(hit.__object); }
[__stages(raygeneration)] [ForceInline]
void ReorderThread(HitObject hit, uint hint, uint hintBits) { __reorderByHit(hit.__object, hint, hintBits); }

// Shader model 6.9's name for the same.
[__stages(raygeneration)] [ForceInline]
void MaybeReorderThread(uint hint, uint hintBits) { ReorderThread(hint, hintBits); }
[__stages(raygeneration)] [ForceInline] void MaybeReorderThread(HitObject hit) { ReorderThread(hit); }
[__stages(raygeneration)] [ForceInline]
void MaybeReorderThread(HitObject hit, uint hint, uint hintBits) { ReorderThread(hit, hint, hintBits); }

// A hit or a miss whose shader has not run yet. It holds the number of a variable, which each intrinsic takes first.
struct HitObject
{
    uint __object;

    [__stages(raygeneration, closesthit, miss)] __target_intrinsic(spirv, "new_hit_object") static uint __new();

    __target_intrinsic(spirv, "OpHitObjectTraceRayEXT hit_object $1 $2 $3 $4 $5 $6 $7 $8 $9 $10 $11")
    static void __trace<P>(uint object, RaytracingAccelerationStructure scene, uint flags, uint mask,
        uint hitGroupOffset, uint hitGroupStride, uint missIndex, float3 origin, float tMin, float3 direction,
        float tMax, __ref P data);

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
        return { object };
    }

    __target_intrinsic(spirv, "OpHitObjectRecordMissEXT hit_object $1 $2 $3 $4 $5 $6")
    static void __miss(uint object, uint flags, uint missIndex, float3 origin, float tMin, float3 direction,
        float tMax);

    [ForceInline] static HitObject MakeMiss(uint missIndex, RayDesc ray) { return MakeMiss(0u, missIndex, ray); }
    [ForceInline] static HitObject MakeMiss(uint flags, uint missIndex, RayDesc ray)
    {
        let object = __new();
        __miss(object, flags, missIndex, ray.Origin, ray.TMin, ray.Direction, ray.TMax);
        return { object };
    }

    [__requires(spirv, "RayTracingMotionBlurNV")]
    __target_intrinsic(spirv, "OpHitObjectTraceRayMotionEXT hit_object $1 $2 $3 $4 $5 $6 $7 $8 $9 $10 $11 $12")
    static void __traceMotion<P>(uint object, RaytracingAccelerationStructure scene, uint flags, uint mask,
        uint hitGroupOffset, uint hitGroupStride, uint missIndex, float3 origin, float tMin, float3 direction,
        float tMax, float time, __ref P data);

    [ForceInline] static HitObject TraceMotionRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask,
        uint hitGroupOffset, uint hitGroupStride, uint missIndex, RayDesc ray, float time, inout P data)
    {
        [__vulkanRayPayload] static P rayPayload;
        let object = __new();
        rayPayload = data;
        __traceMotion(object, scene, flags, mask, hitGroupOffset, hitGroupStride, missIndex,
            ray.Origin, ray.TMin, ray.Direction, ray.TMax, time, rayPayload);
        data = rayPayload;
        return { object };
    }

    [__requires(spirv, "RayTracingMotionBlurNV")]
    __target_intrinsic(spirv, "OpHitObjectRecordMissMotionEXT hit_object $1 $2 $3 $4 $5 $6 $7")
    static void __missMotion(uint object, uint flags, uint missIndex, float3 origin, float tMin, float3 direction,
        float tMax, float time);

    [ForceInline] static HitObject MakeMotionMiss(uint missIndex, RayDesc ray, float time)
    {
        return MakeMotionMiss(0u, missIndex, ray, time);
    }
    [ForceInline] static HitObject MakeMotionMiss(uint flags, uint missIndex, RayDesc ray, float time)
    {
        let object = __new();
        __missMotion(object, flags, missIndex, ray.Origin, ray.TMin, ray.Direction, ray.TMax, time);
        return { object };
    }

    __target_intrinsic(spirv, "OpHitObjectRecordEmptyEXT hit_object") static void __nop(uint object);

    [ForceInline] static HitObject MakeNop()
    {
        let object = __new();
        __nop(object);
        return { object };
    }

    __target_intrinsic(spirv, "OpHitObjectExecuteShaderEXT hit_object $1")
    static void __invoke<P>(uint object, __ref P data);

    [ForceInline]
    static void Invoke<P>(RaytracingAccelerationStructure scene, HitObject hit, inout P data) { Invoke(hit, data); }
    [ForceInline] static void Invoke<P>(HitObject hit, inout P data)
    {
        [__vulkanRayPayload] static P rayPayload;
        rayPayload = data;
        __invoke(hit.__object, rayPayload);
        data = rayPayload;
    }

    __target_intrinsic(spirv, "OpHitObjectGetAttributesEXT hit_object attributes($1)")
    static void __attributes<A>(uint object, out A attributes);

    [ForceInline] A GetAttributes<A>()
    {
        A attributes;
        __attributes(__object, attributes);
        return attributes;
    }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectIsHitEXT hit_object")
    static bool __isHit(uint object);
    [ForceInline] bool IsHit() { return __isHit(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectIsMissEXT hit_object")
    static bool __isMiss(uint object);
    [ForceInline] bool IsMiss() { return __isMiss(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectIsEmptyEXT hit_object")
    static bool __isNop(uint object);
    [ForceInline] bool IsNop() { return __isNop(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetRayFlagsEXT hit_object")
    static uint __rayFlags(uint object);
    [ForceInline] uint GetRayFlags() { return __rayFlags(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetRayTMinEXT hit_object")
    static float __rayTMin(uint object);
    [ForceInline] float GetRayTMin() { return __rayTMin(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetRayTMaxEXT hit_object")
    static float __rayTCurrent(uint object);
    [ForceInline] float GetRayTCurrent() { return __rayTCurrent(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetWorldRayOriginEXT hit_object")
    static float3 __worldRayOrigin(uint object);
    [ForceInline] float3 GetWorldRayOrigin() { return __worldRayOrigin(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetWorldRayDirectionEXT hit_object")
    static float3 __worldRayDirection(uint object);
    [ForceInline] float3 GetWorldRayDirection() { return __worldRayDirection(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetObjectRayOriginEXT hit_object")
    static float3 __objectRayOrigin(uint object);
    [ForceInline] float3 GetObjectRayOrigin() { return __objectRayOrigin(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetObjectRayDirectionEXT hit_object")
    static float3 __objectRayDirection(uint object);
    [ForceInline] float3 GetObjectRayDirection() { return __objectRayDirection(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetObjectToWorldEXT hit_object")
    static float4x3 __objectToWorld(uint object);
    [ForceInline] float4x3 GetObjectToWorld() { return __objectToWorld(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetWorldToObjectEXT hit_object")
    static float4x3 __worldToObject(uint object);
    [ForceInline] float4x3 GetWorldToObject() { return __worldToObject(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetInstanceIdEXT hit_object")
    static uint __instanceIndex(uint object);
    [ForceInline] uint GetInstanceIndex() { return __instanceIndex(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetInstanceCustomIndexEXT hit_object")
    static uint __instanceID(uint object);
    [ForceInline] uint GetInstanceID() { return __instanceID(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetGeometryIndexEXT hit_object")
    static uint __geometryIndex(uint object);
    [ForceInline] uint GetGeometryIndex() { return __geometryIndex(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetPrimitiveIndexEXT hit_object")
    static uint __primitiveIndex(uint object);
    [ForceInline] uint GetPrimitiveIndex() { return __primitiveIndex(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetHitKindEXT hit_object")
    static uint __hitKind(uint object);
    [ForceInline] uint GetHitKind() { return __hitKind(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetShaderBindingTableRecordIndexEXT hit_object")
    static uint __shaderTableIndex(uint object);
    [ForceInline] uint GetShaderTableIndex() { return __shaderTableIndex(__object); }

    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetShaderRecordBufferHandleEXT hit_object")
    static uint2 __shaderRecordBufferHandle(uint object);
    [ForceInline] uint2 GetShaderRecordBufferHandle() { return __shaderRecordBufferHandle(__object); }

    [__requires(spirv, "RayTracingMotionBlurNV")]
    [__NoSideEffect] __target_intrinsic(spirv, "OpHitObjectGetCurrentTimeEXT hit_object")
    static float __currentTime(uint object);
    [ForceInline] float GetCurrentTime() { return __currentTime(__object); }

    [ForceInline]
    RayDesc GetRayDesc() { return { GetWorldRayOrigin(), GetRayTMin(), GetWorldRayDirection(), GetRayTCurrent() }; }
    [ForceInline] float4x3 GetObjectToWorld4x3() { return GetObjectToWorld(); }
    [ForceInline] float4x3 GetWorldToObject4x3() { return GetWorldToObject(); }
    [ForceInline] float3x4 GetObjectToWorld3x4() { return transpose(GetObjectToWorld()); }
    [ForceInline] float3x4 GetWorldToObject3x4() { return transpose(GetWorldToObject()); }
}
