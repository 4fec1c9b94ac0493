// A stream is written from another function.
//   in f32x4[3] Position
//   in f32x2[2][3] Location 0
//   in i32 InvocationId
//   in i32 PrimitiveId
//   out f32x4 Position
//   out f32x2 Location 0
//   out i32 Layer
//   mode Triangles
//   mode OutputLineStrip
//   mode OutputVertices 3
//   mode Invocations 2

struct Input { float4 position : SV_Position; float2 uvs[2]; };
struct Output { float4 position : SV_Position; float2 uv; uint layer : SV_RenderTargetArrayIndex; };

void emit(inout LineStream<Output> stream, Input input, uint layer)
{
    Output output = { input.position, input.uvs[1], layer };
    stream.Append(output);
}

[shader("geometry")]
[maxvertexcount(3)]
[instance(2)]
void main(triangle Input inputs[3], inout LineStream<Output> stream, uint instance : SV_GSInstanceID,
    uint primitive : SV_PrimitiveID)
{
    for (int i = 0; i < 3; i++)
        emit(stream, inputs[i], instance + primitive);
    stream.RestartStrip();
}
