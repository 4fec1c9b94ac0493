// System values and interpolation modes of the vertex and fragment stages.

struct Varyings
{
    float4 position : SV_Position;
    float clips[2] : SV_ClipDistance;
    float cull : SV_CullDistance;
    nointerpolation uint material;
    noperspective float2 screen;
    centroid float3 normal;
    sample float2 uv;
    float3x3 frame;
    bool isLit;
};

[shader("vertex")]
Varyings vertexMain(float3 position, uint vertex : SV_VertexID, uint instance : SV_InstanceID, uint view : SV_ViewID,
    out uint layer : SV_RenderTargetArrayIndex, out uint viewport : SV_ViewportArrayIndex)
{
    Varyings output = {};
    output.position = float4(position, 1.0);
    output.clips[1] = position.y;
    output.material = vertex + instance;
    layer = view;
    viewport = instance;
    return output;
}

struct Targets
{
    [[vk::location(0), vk::index(0)]] float4 color : SV_Target0;
    [[vk::location(0), vk::index(1)]] float4 blend : SV_Target1;
    float depth : SV_DepthGreaterEqual;
    uint coverage : SV_Coverage;
    uint stencil : SV_StencilRef;
};

[shader("fragment")]
Targets fragmentMain(Varyings input, bool isFront : SV_IsFrontFace, uint index : SV_SampleIndex,
    uint primitive : SV_PrimitiveID, uint coverage : SV_Coverage, float3 weights : SV_Barycentrics)
{
    if (!isFront || !input.isLit)
        discard;
    Targets targets;
    targets.color = float4(mul(input.frame, input.normal) * weights, input.clips[1] + input.cull);
    targets.blend = float4(ddx_fine(input.screen), EvaluateAttributeAtSample(input.uv, index));
    targets.depth = input.position.z;
    targets.coverage = coverage & input.material;
    targets.stencil = primitive;
    return targets;
}
