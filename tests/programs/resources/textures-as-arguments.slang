// One function serves several textures and samplers.
// input: 1
// expect: 21 1 9

RWStructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;
Texture2D<float4> near;
Texture2D<float4> far;
SamplerState clamped;
SamplerState repeated_repeat;

float red(Texture2D<float4> image, SamplerState state, float2 texel)
{
    return image.SampleLevel(state, (texel + 0.5) / float2(8, 4), 0).r;
}

float both(Texture2D<float4> a, Texture2D<float4> b, SamplerState state)
{
    return red(a, state, float2(9, 0)) + red(b, state, float2(2, 0));
}

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = red(near, clamped, float2(inputBuffer[0], 2));
    outputBuffer[1] = red(inputBuffer[0] > 0 ? far : near, repeated_repeat, float2(9, 0));
    outputBuffer[2] = both(far, near, clamped);
}
