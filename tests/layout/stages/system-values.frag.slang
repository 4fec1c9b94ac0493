// Integers are flat, and a built-in is converted from Vulkan's type.
//   in f32x4 FragCoord
//   in i32 Flat Location 0
//   in f32 Centroid Location 1
//   in f32 Location 2 NoPerspective
//   in f32 Location 3 Sample
//   in bool FrontFacing
//   in i32 Flat PrimitiveId
//   in i32[1] Flat SampleMask
//   in i32 Flat SampleId
//   in i32 Flat ViewIndex
//   in f32x3 BaryCoordNoPerspKHR
//   out f32x4 Index 0 Location 0
//   out f32x4 Index 1 Location 0
//   out f32 FragDepth
//   out i32[1] SampleMask
//   mode OriginUpperLeft
//   mode DepthReplacing
//   mode DepthGreater

struct Input { float2 pixel : SV_Position; int index; centroid float a; noperspective float b; sample float c; };

struct Output
{
    [[vk::location(0), vk::index(0)]] float4 color : SV_Target0;
    [[vk::location(0), vk::index(1)]] float4 blend : SV_Target1;
    float depth : SV_DepthGreaterEqual;
    uint coverage : SV_Coverage;
};

[shader("fragment")]
Output main(Input input, bool isFront : SV_IsFrontFace, uint primitive : SV_PrimitiveID, uint coverage : SV_Coverage,
    uint view : SV_ViewID, noperspective float3 weights : SV_Barycentrics)
{
    float sum = input.pixel.x + input.index + input.a + input.b + input.c + primitive + view + weights.x;
    Output output = { float4(sum), float4(isFront ? 1 : 0), 0.5, coverage };
    return output;
}
