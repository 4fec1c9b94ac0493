// Outputs are written whole, by field, by component and from another function.
//   in i32 LocalInvocationIndex
//   out f32x4[3] Position
//   out f32x3[3] Location 0
//   out f32x3[1] Location 1 PerPrimitiveEXT
//   out bool[1] CullPrimitiveEXT PerPrimitiveEXT
//   out i32[1] PerPrimitiveEXT PrimitiveId
//   out i32x3[1] PrimitiveTriangleIndicesEXT
//   mode LocalSize 3 1 1
//   mode OutputVertices 3
//   mode OutputPrimitivesEXT 1
//   mode OutputTrianglesEXT

struct Payload { float4 positions[3]; };
struct Vertex { float4 position : SV_Position; float3 normal; };
struct Primitive { float3 color; bool isCulled : SV_CullPrimitive; uint id : SV_PrimitiveID; };

void describe(out Primitive primitive)
{
    primitive.color = 1;
    primitive.isCulled = false;
    primitive.id = 7;
}

[shader("mesh")]
[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(in payload Payload payload, uint thread : SV_GroupIndex, out vertices Vertex vertices[3],
    out primitives Primitive primitives[1], out indices uint3 triangles[1])
{
    SetMeshOutputCounts(3, 1);
    Vertex vertex = { payload.positions[thread], float3(0) };
    vertices[thread] = vertex;
    vertices[thread].normal.y = 1;
    describe(primitives[0]);
    triangles[0] = uint3(0, 1, 2);
}
