// GLSL's built-in variables. An entry point gets a parameter for each that its code names.

/// This vertex's index, which counts the draw's first vertex in.
in int gl_VertexIndex : SV_VulkanVertexID;
/// This vertex's index, which counts the draw's first vertex in.
in int gl_VertexID : SV_VulkanVertexID;
/// This instance's index, which counts the draw's first instance in.
in int gl_InstanceIndex : SV_VulkanInstanceID;
in int __instance : SV_InstanceID;
/// The draw's first vertex.
in int gl_BaseVertex : SV_StartVertexLocation;
/// The draw's first instance.
in int gl_BaseInstance : SV_StartInstanceLocation;
/// This draw's place among those of one command.
in int gl_DrawID : SV_DrawIndex;
/// This device's place in its group.
in int gl_DeviceIndex : SV_DeviceIndex;
/// The view that is being drawn.
in int gl_ViewIndex : SV_ViewID;
/// The vertex's position in clip space.
out float4 gl_Position : SV_Position;
/// The point's size in pixels.
out float gl_PointSize : SV_PointSize;
/// The shading rate that the primitive asks for.
out int gl_PrimitiveShadingRateEXT : SV_ShadingRate;
out int __layerOut : SV_RenderTargetArrayIndex;
out int __viewportOut : SV_ViewportArrayIndex;

/// The fragment's position in pixels, its depth, and one over its w.
in float4 gl_FragCoord : SV_Position;
/// Whether the fragment is on the front of its triangle.
in bool gl_FrontFacing : SV_IsFrontFace;
/// Where the fragment lies in its point, from 0 to 1.
in float2 gl_PointCoord : SV_PointCoord;
in int __primitive : SV_PrimitiveID;
in int __layerIn : SV_RenderTargetArrayIndex;
in int __viewportIn : SV_ViewportArrayIndex;
/// The sample that is being shaded.
in int gl_SampleID : SV_SampleIndex;
/// Where that sample lies in its pixel.
in float2 gl_SamplePosition : SV_VulkanSamplePosition;
/// The samples that the primitive covers.
in int1 gl_SampleMaskIn : SV_Coverage;
/// The weights of the triangle's corners.
in float3 gl_BaryCoordEXT : SV_Barycentrics;
/// The rate at which the fragment is shaded.
in int gl_ShadingRateEXT : SV_ShadingRate;
/// How many pixels the fragment spans.
in int2 gl_FragSizeEXT : SV_FragSize;
/// The most times that the fragment is shaded.
in int gl_FragInvocationCountEXT : SV_FragInvocationCount;
/// The colour that the fragment writes.
out float4 gl_FragColor : SV_Target;
/// The depth that the fragment writes.
out float gl_FragDepth : SV_Depth;
/// The samples that the fragment writes.
out int1 gl_SampleMask : SV_Coverage;
/// The fragment's reference value for the stencil test.
out int gl_FragStencilRefARB : SV_StencilRef;

/// This thread's place in the dispatch.
in uint3 gl_GlobalInvocationID : SV_DispatchThreadID;
/// This thread's place in its group.
in uint3 gl_LocalInvocationID : SV_GroupThreadID;
/// This thread's place in its group, as one number.
in uint gl_LocalInvocationIndex : SV_GroupIndex;
/// This group's place in the dispatch.
in uint3 gl_WorkGroupID : SV_GroupID;

/// How many groups were launched along each axis.
property uint3 gl_NumWorkGroups { [ForceInline] get { return WorkgroupCount(); } }
/// How many threads a group has along each axis.
property uint3 gl_WorkGroupSize { [ForceInline] get { return __workgroupSize(); } }
/// Whether this fragment runs only to give its neighbours derivatives.
property bool gl_HelperInvocation { [ForceInline] get { return IsHelperLane(); } }
/// How many lanes a wave has.
property uint gl_SubgroupSize { [ForceInline] get { return WaveGetLaneCount(); } }
/// This lane's place in its wave.
property uint gl_SubgroupInvocationID { [ForceInline] get { return WaveGetLaneIndex(); } }
/// How many waves the group has.
property uint gl_NumSubgroups { [ForceInline] get { return WaveGetNumWaves(); } }
/// This wave's place in its group.
property uint gl_SubgroupID { [ForceInline] get { return WaveGetWaveIndex(); } }
/// The bit of this lane.
property uint4 gl_SubgroupEqMask { [ForceInline] get { return WaveGetLaneEqMask(); } }
/// The bits of this lane and the higher ones.
property uint4 gl_SubgroupGeMask { [ForceInline] get { return WaveGetLaneGeMask(); } }
/// The bits of the higher lanes.
property uint4 gl_SubgroupGtMask { [ForceInline] get { return WaveGetLaneGtMask(); } }
/// The bits of this lane and the lower ones.
property uint4 gl_SubgroupLeMask { [ForceInline] get { return WaveGetLaneLeMask(); } }
/// The bits of the lower lanes.
property uint4 gl_SubgroupLtMask { [ForceInline] get { return WaveGetLaneLtMask(); } }

/// A fragment is two pixels high.
static const int gl_ShadingRateFlag2VerticalPixelsEXT = 1;
/// A fragment is four pixels high.
static const int gl_ShadingRateFlag4VerticalPixelsEXT = 2;
/// A fragment is two pixels wide.
static const int gl_ShadingRateFlag2HorizontalPixelsEXT = 4;
/// A fragment is four pixels wide.
static const int gl_ShadingRateFlag4HorizontalPixelsEXT = 8;

// These four are different things in different stages.
/// The index of the primitive.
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

/// This instance's index.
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

/// The layer that is drawn to.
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

/// The viewport that is drawn to.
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
