RWTexture2D<float4> written;
Texture2D<float4> source;
SamplerState state;
RWTexture2D<int4> integers;
RWStructuredBuffer<float4> results;
uniform float4 color;
uniform float huge;

[numthreads(1, 1, 1)]
void main()
{
    results[0] = source.Load(int3(0, 0, 0));
    written[uint2(1, 0)] = color;
    integers[uint2(1, 0)] = integers[uint2(0, 0)] - 1;

    written[uint2(2, 0)] = color;
    written[uint2(0, 1)] = color;
    results[1] = source.Load(int3(-1, 0, 0)) + source.Load(int3(0, 0, 1));
    results[2] = source.SampleLevel(state, huge, huge) + source.Gather(state, -huge) + source.SampleGrad(state, 0, huge, huge);
}
