// Rings of light. Edit it while the engine watches: add a parameter, or move one into another block.
struct Light { float4 color; float2 center; }
struct Scene { float rings; ParameterBlock<Light> light; }

uniform float4 background;
ParameterBlock<Scene> scene;

[shader("vertex")]
float4 place(uint id : SV_VertexID) : SV_Position
{
    return float4(float2(id & 1, id >> 1) * 4 - 1, 0, 1);
}

[shader("fragment")]
float4 shade(float4 position : SV_Position, uniform float2 size) : SV_Target
{
    let reach = distance(position.xy / size, scene.light.center);
    let glow = exp(-3 * reach) * (0.75 + 0.25 * cos(reach * scene.rings * 6.2832));
    return lerp(background, scene.light.color, glow);
}
