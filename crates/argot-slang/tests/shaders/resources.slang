// Each kind of resource, and each kind of plain data.
enum Mode { Off, On = 4 }
struct Base { int first; }
struct Item : Base { Mode mode; float2x3 spin; bool flags[3]; }
struct Push { float scale; }

Sampler2D combined;
Texture2DMS<int2> layers;
[format("rgba8")] RWTexture3D<float4> volume;
Texture2D many[];
SamplerComparisonState shadows[2][3];
Buffer<uint> typed;
RWByteAddressBuffer raw;
StructuredBuffer<Item> items;
AppendStructuredBuffer<float> queue;
RaytracingAccelerationStructure world;
[vk::input_attachment_index(2)] SubpassInput previous;
TextureBuffer<Push> texels;
ConstantBuffer<Push> pushes[4];
