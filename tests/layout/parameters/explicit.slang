// Named bindings are kept, and the others fill the gaps.
struct Material { float4 tint; Texture2D albedo; SamplerState state; };
struct Push { float3 origin; float weights[2]; };

Texture2D before;
Texture2D second : register(t2);
SamplerState state : register(s3);
RWTexture2D<float> elsewhere : register(u2, space1);
cbuffer Packed : register(b5) { float4 late : packoffset(c2); float early : packoffset(c0.y); }
[[vk::binding(5, 2)]] Texture2D both : register(t7);
ParameterBlock<Material> anywhere;
ParameterBlock<Material> bySpace : register(space4);
[[vk::binding(0, 6)]] ParameterBlock<Material> bySet;
Texture2D unbounded[] : register(t0, space8);
Texture2D ownSpace[];
Texture2D wide[3];
[[vk::push_constant]] Push push;
RWStructuredBuffer<float4> result;

[shader("compute")]
[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    int3 at = int3(id);
    result[0] = before.Load(at) + second.SampleLevel(state, 0, 0) + elsewhere[id.xy] + late + early + both.Load(at)
        + anywhere.tint + bySpace.albedo.Load(at) + bySet.tint + unbounded[id.x].Load(at) + ownSpace[1].Load(at)
        + wide[2].Load(at) + push.weights[1];
}
