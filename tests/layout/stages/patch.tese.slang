// The locations are the hull shader's, though the constants are declared first.
//   in f32x4[3] Position
//   in f32x3[3] Location 0
//   in f32x3 Location 1 Patch
//   in f32[2] Patch TessLevelInner
//   in f32x3 TessCoord
//   out f32x4 Position
//   mode Triangles

struct Point { float4 position : SV_Position; float3 normal : NORMAL; };
struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float3 center : CENTER; };

[shader("domain")]
[domain("tri")]
float4 main(Constants constants, float2 at : SV_DomainLocation, const OutputPatch<Point, 3> points) : SV_Position
{
    return points[0].position * at.x + float4(points[1].normal + constants.center, constants.inside);
}
