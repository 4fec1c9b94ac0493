// Parameters in several sets, and blocks without bytes of their own.
struct Plain { float value; }
struct Maps { Texture2D map; }
struct Both { ParameterBlock<Plain> first; ParameterBlock<Plain> second; }

[vk::binding(2, 1)] Texture2D map;
[vk::binding(1, 2)] ConstantBuffer<Plain> constants;
[vk::binding(0, 1)] StructuredBuffer<Plain> items;
[vk::binding(0, 3)] ParameterBlock<Plain> block;
ConstantBuffer<Maps> maps;
[vk::shader_record] ConstantBuffer<Plain> record;
Sampler2D combined;
Texture2D many[];
Both both;
