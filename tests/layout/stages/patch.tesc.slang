// Patch constants follow the control points, which the patch function may read.
//   in f32x4[3] Position
//   in f32x3[3] Location 0
//   in i32 InvocationId
//   in i32 PrimitiveId
//   out f32x4[3] Position
//   out f32x3[3] Location 0
//   out f32x3 Location 1 Patch
//   out f32[4] Patch TessLevelOuter
//   out f32[2] Patch TessLevelInner
//   mode Triangles
//   mode SpacingEqual
//   mode VertexOrderCw
//   mode OutputVertices 3

struct Point { float4 position : SV_Position; float3 normal : NORMAL; };
struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float3 center : CENTER; };

Constants constants(InputPatch<Point, 3> inputs, const OutputPatch<Point, 3> outputs, uint patch : SV_PrimitiveID)
{
    Constants result = { { 1, 2, 3 }, float(patch), outputs[1].normal + inputs[2].normal };
    return result;
}

[shader("hull")]
[domain("tri")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("constants")]
Point main(InputPatch<Point, 3> inputs, uint index : SV_OutputControlPointID)
{
    if (index == 0)
        return inputs[2];
    return inputs[index];
}
