// An input is interpolated anew, or read at a vertex, through fields, swizzles and calls.
//   in f32x3[3] Location 0 PerVertexKHR
//   in f32x4 Location 1
//   in f32[2] Location 2
//   out f32x4 Location 0
//   mode OriginUpperLeft

struct Input { nointerpolation float3 color; float4 uv; float fog[2]; };

float2 centered(float2 uv) { return EvaluateAttributeAtCentroid(uv); }

[shader("fragment")]
float4 main(Input input) : SV_Target
{
    float3 color = GetAttributeAtVertex(input.color, 2) + input.color;
    return float4(color.xy + centered(input.uv.zw), color.z, EvaluateAttributeAtSample(input.fog[1], 1));
}
