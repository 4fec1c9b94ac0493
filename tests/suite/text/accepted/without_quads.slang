// One function samples for a stage that has derivatives and for one that has none.

Texture2D<float4> colours;
SamplerState smooth;
[[vk::input_attachment_index(0)]] SubpassInput<float4> earlier;
[[vk::input_attachment_index(1)]] SubpassInputMS<float4> samples;
RWStructuredBuffer<float4> results;

float4 look(float2 place)
{
    return colours.Sample(smooth, place) + colours.SampleBias(smooth, place, 2);
}

[shader("vertex")]
float4 displace(float2 place : POSITION) : SV_Position
{
    AllMemoryBarrier();
    return look(place) + QuadReadAcrossX(place.x);
}

[shader("fragment")]
float4 shade(float4 position : SV_Position) : SV_Target
{
    return look(position.xy) + earlier.SubpassLoad() + samples.SubpassLoad(1);
}

[shader("raygeneration")]
void trace()
{
    results[0] = look(results[1].xy);
}
