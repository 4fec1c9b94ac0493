// A stand-in for shader model 6.9's hit objects, which DXC 1.8 lacks. It checks names and types, and does nothing.

#define ASKS(TYPE, NAME) TYPE NAME() { return (TYPE)0; }

namespace dx
{
struct HitObject
{
    static HitObject MakeNop() { HitObject made = { 0 }; return made; }
    static HitObject MakeMiss(uint flags, uint missIndex, RayDesc ray) { return MakeNop(); }

    template <typename P>
    static HitObject TraceRay(RaytracingAccelerationStructure scene, uint flags, uint mask, uint offset, uint stride,
        uint missIndex, RayDesc ray, inout P data)
    {
        CallShader(0, data);
        return MakeNop();
    }

    template <typename P> static void Invoke(HitObject hit, inout P data) { CallShader(0, data); }
    template <typename A> void GetAttributes(out A attributes) { attributes = (A)0; CallShader(0, attributes); }
    void SetShaderTableIndex(uint index) { record = index; }
    uint GetShaderTableIndex() { return record; }
    uint LoadLocalRootTableConstant(uint offset) { return 0; }

    ASKS(bool, IsHit) ASKS(bool, IsMiss) ASKS(bool, IsNop) ASKS(uint, GetRayFlags)
    ASKS(float, GetRayTMin) ASKS(float, GetRayTCurrent)
    ASKS(float3, GetWorldRayOrigin) ASKS(float3, GetWorldRayDirection)
    ASKS(float3, GetObjectRayOrigin) ASKS(float3, GetObjectRayDirection)
    ASKS(float4x3, GetObjectToWorld4x3) ASKS(float4x3, GetWorldToObject4x3)
    ASKS(uint, GetInstanceIndex) ASKS(uint, GetInstanceID) ASKS(uint, GetGeometryIndex) ASKS(uint, GetPrimitiveIndex)
    ASKS(uint, GetHitKind)

    uint record;
};

void MaybeReorderThread(HitObject hit) {}
void MaybeReorderThread(HitObject hit, uint hint, uint hintBits) {}
void MaybeReorderThread(uint hint, uint hintBits) {}
}
