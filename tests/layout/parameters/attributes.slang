// What reflection says beside the layout.
[__AttributeUsage(_AttributeTargets.Var)]
struct RangeAttribute { int least; float most; string unit; };

enum Mode { Off, On };
struct Settings { [Range(1, 2.5, "m")] float reach; Mode mode; bool isLit; };

ConstantBuffer<Settings> settings;
StructuredBuffer<Settings> history;
[[vk::input_attachment_index(1)]] SubpassInput previous;

struct Input { float4 position : SV_Position; float2 uv : TEXCOORD1; float2 taps[2] : TAP; };

[shader("fragment")]
float4 main(Input input, uint sample : SV_SampleIndex, inout float4 color : COLOR) : COLOR1
{
    return previous.SubpassLoad() * settings.reach + history[sample].reach + input.uv.x + input.taps[1].y;
}
