// What passes between stages.
struct Corner { float4 position : SV_Position; float2 uv : TEXCOORD1; nointerpolation float2x2 spin; }
struct Hit { float3 color; }

[shader("vertex")]
Corner place(float3 position, uint id : SV_VertexID, out float fog[2] : FOG) { fog = {}; return {}; }

[shader("fragment")]
float4 shade(float2 uv, uint index : SV_SampleIndex, uniform Texture2D map) : SV_Target { return 0; }

[shader("geometry")] [maxvertexcount(3)]
void split(triangle Hit corners[3], inout TriangleStream<Hit> stream, uint id : SV_PrimitiveID) {}
