// Nested structs, arrays, matrices and bools take consecutive locations; clip distances share one array.
//   in f32x4 Location 0
//   in f32x2x3 Location 1
//   in f32x4[2] Location 4
//   in f32[2] Location 6
//   in i32 Location 8
//   in f32 Location 20
//   in i32 VertexIndex
//   in i32 BaseVertex
//   in i32 InstanceIndex
//   out f32x4 Position
//   out f32[3] ClipDistance
//   out f32 PointSize
//   out f32 Location 0
//   out f32x3 Location 1
//   out f32x3x2 Location 2
//   out f32 Flat Location 4

struct Inner { float4 a; float b; };
struct Input { float4 position; float2x3 byColumn; Inner inner[2]; bool flag; };

struct Output
{
    float4 position : SV_Position;
    float3 color;
    row_major float2x3 byRow;
    float2 laterClip : SV_ClipDistance1;
    float clip : SV_ClipDistance0;
    float size : SV_PointSize;
    nointerpolation float last;
};

[shader("vertex")]
Output main(Input input, [[vk::location(20)]] float far, uint vertex : SV_VertexID, uint instance : SV_VulkanInstanceID,
    out float first : FIRST)
{
    first = far;
    if (input.flag)
        return (Output)0;
    Output output = (Output)0;
    output.position = input.position + input.inner[vertex].a + input.inner[instance].b;
    output.byRow = input.byColumn;
    return output;
}
