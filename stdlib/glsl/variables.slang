// GLSL's built-in variables. An entry point gets a parameter for each that its code names.

in int gl_VertexIndex : SV_VulkanVertexID;
in int gl_VertexID : SV_VulkanVertexID;
in int gl_InstanceIndex : SV_VulkanInstanceID;
in int __instance : SV_InstanceID;
in int gl_BaseVertex : SV_StartVertexLocation;
in int gl_BaseInstance : SV_StartInstanceLocation;
in int gl_DrawID : SV_DrawIndex;
in int gl_DeviceIndex : SV_DeviceIndex;
in int gl_ViewIndex : SV_ViewID;
out float4 gl_Position : SV_Position;
out float gl_PointSize : SV_PointSize;
out int gl_PrimitiveShadingRateEXT : SV_ShadingRate;
out int __layerOut : SV_RenderTargetArrayIndex;
out int __viewportOut : SV_ViewportArrayIndex;

in float4 gl_FragCoord : SV_Position;
in bool gl_FrontFacing : SV_IsFrontFace;
in float2 gl_PointCoord : SV_PointCoord;
in int __primitive : SV_PrimitiveID;
in int __layerIn : SV_RenderTargetArrayIndex;
in int __viewportIn : SV_ViewportArrayIndex;
in int gl_SampleID : SV_SampleIndex;
in float2 gl_SamplePosition : SV_VulkanSamplePosition;
in int1 gl_SampleMaskIn : SV_Coverage;
in float3 gl_BaryCoordEXT : SV_Barycentrics;
in int gl_ShadingRateEXT : SV_ShadingRate;
in int2 gl_FragSizeEXT : SV_FragSize;
in int gl_FragInvocationCountEXT : SV_FragInvocationCount;
out float4 gl_FragColor : SV_Target;
out float gl_FragDepth : SV_Depth;
out int1 gl_SampleMask : SV_Coverage;
out int gl_FragStencilRefARB : SV_StencilRef;

in uint3 gl_GlobalInvocationID : SV_DispatchThreadID;
in uint3 gl_LocalInvocationID : SV_GroupThreadID;
in uint gl_LocalInvocationIndex : SV_GroupIndex;
in uint3 gl_WorkGroupID : SV_GroupID;

property uint3 gl_NumWorkGroups { [ForceInline] get { return WorkgroupCount(); } }
property uint3 gl_WorkGroupSize { [ForceInline] get { return __workgroupSize(); } }
property bool gl_HelperInvocation { [ForceInline] get { return IsHelperLane(); } }
property uint gl_SubgroupSize { [ForceInline] get { return WaveGetLaneCount(); } }
property uint gl_SubgroupInvocationID { [ForceInline] get { return WaveGetLaneIndex(); } }
property uint gl_NumSubgroups { [ForceInline] get { return WaveGetNumWaves(); } }
property uint gl_SubgroupID { [ForceInline] get { return WaveGetWaveIndex(); } }
property uint4 gl_SubgroupEqMask { [ForceInline] get { return WaveGetLaneEqMask(); } }
property uint4 gl_SubgroupGeMask { [ForceInline] get { return WaveGetLaneGeMask(); } }
property uint4 gl_SubgroupGtMask { [ForceInline] get { return WaveGetLaneGtMask(); } }
property uint4 gl_SubgroupLeMask { [ForceInline] get { return WaveGetLaneLeMask(); } }
property uint4 gl_SubgroupLtMask { [ForceInline] get { return WaveGetLaneLtMask(); } }

static const int gl_ShadingRateFlag2VerticalPixelsEXT = 1;
static const int gl_ShadingRateFlag4VerticalPixelsEXT = 2;
static const int gl_ShadingRateFlag2HorizontalPixelsEXT = 4;
static const int gl_ShadingRateFlag4HorizontalPixelsEXT = 8;

// These four are different things in different stages.
property int gl_PrimitiveID
{
    [ForceInline] get
    {
        __stage_switch
        {
        case intersection: case anyhit: case closesthit: return int(PrimitiveIndex());
        default: return __primitive;
        }
    }
}

property int gl_InstanceID
{
    [ForceInline] get
    {
        __stage_switch
        {
        case intersection: case anyhit: case closesthit: return int(InstanceIndex());
        default: return __instance;
        }
    }
}

property int gl_Layer
{
    [ForceInline] get
    {
        __stage_switch
        {
        case fragment: return __layerIn;
        default: return __layerOut;
        }
    }
    [ForceInline] set { __layerOut = newValue; }
}

property int gl_ViewportIndex
{
    [ForceInline] get
    {
        __stage_switch
        {
        case fragment: return __viewportIn;
        default: return __viewportOut;
        }
    }
    [ForceInline] set { __viewportOut = newValue; }
}
