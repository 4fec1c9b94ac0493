// Every kind of parameter, none with a binding of its own.
struct Material { float4 tint; Texture2D albedo; SamplerState state; Texture2D layers[3]; };
struct Images { Texture2D source; RWTexture2D<float> target; };
struct Blocks { ParameterBlock<Material> material; ParameterBlock<Images> images; };
struct Scene { float time; Texture2D sky; ParameterBlock<Material> ground; ConstantBuffer<Material> water; };

Texture2D plain;
uniform float4 loose;
uniform Material material;
uniform Material materials[2];
ConstantBuffer<Material> buffered;
ConstantBuffer<Images> bufferedImages;
cbuffer Frame { float3 eye; float exposure; row_major float3x4 view; float2x3 odd; }
ParameterBlock<Material> block;
ParameterBlock<Images> imageBlock;
ParameterBlock<Blocks> blocks;
ParameterBlock<Scene> scene;
Sampler2D combined;
Sampler2D combinedArray[2];
AppendStructuredBuffer<int> appended;
RWByteAddressBuffer bytes;
Buffer<uint> texels;
Texture2DMS<int2> multisampled;
[format("rgba8")] RWTexture2DArray<float4> layered;
[[vk::constant_id(1)]] const int named = 1;
[SpecializationConstant] const int numberedFirst = 1;
[SpecializationConstant] const int numberedSecond = 1;
RWStructuredBuffer<float4> result;

[shader("compute")]
[numthreads(4, 2, 1)]
void main(uniform float4 offset, uniform Texture2D extra, uniform Material own, uint3 id : SV_DispatchThreadID)
{
    int3 at = int3(id);
    appended.Append(named + numberedSecond);
    result[0] = loose + offset + materials[id.x].albedo.Load(at) + buffered.tint + blocks.material.tint
        + blocks.images.source.Load(at) + scene.ground.tint + scene.water.albedo.Load(at) + exposure
        + combinedArray[1].SampleLevel(0, 0) + extra.Load(at) + own.tint + own.layers[2].Load(at);
}
