// Blocks inside blocks, and resources inside structs and arrays.
struct Pair { Texture2D map; float gain; SamplerState filter; }
struct Sky { TextureCube cube; }
struct Scene
{
    float3 tint;
    Pair pairs[2];
    ConstantBuffer<Pair> inner;
    ParameterBlock<Sky> sky;
    RWStructuredBuffer<uint> hits;
}
struct Push { float scale; }

uniform float exposure;
ParameterBlock<Scene> scene;
[vk::binding(3, 5)] ConstantBuffer<Pair> pair;
[vk::push_constant] ConstantBuffer<Push> push;
[vk::constant_id(7)] const int taps = 2;
cbuffer Frame { float time; }

[shader("compute")] [numthreads(4, 2, 1)]
void main(uint3 id : SV_DispatchThreadID, uniform float lift, uniform RWTexture2D<float4> image)
{
    image[id.xy] = lift * exposure;
}
// find: Pair
