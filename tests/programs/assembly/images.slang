// Textures and samplers as operands.
// targets: spirv
// expect: 12 -12 21

Texture2D<float2> colors;
SamplerState nearest;
RWStructuredBuffer<float> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    float2 fetched = spirv_asm {
        %texel : __sampledType(float2) = OpImageFetch $colors $(int2(2, 1)) Lod $0;
        __truncate $$float2 result __sampledType(float2) %texel
    };
    outputBuffer[0] = fetched.x;
    outputBuffer[1] = fetched.y;
    outputBuffer[2] = spirv_asm {
        %both : __sampledImageType(colors) = OpSampledImage $colors $nearest;
        %texel : $$float4 = OpImageSampleExplicitLod %both $(float2(1.5 / 8, 2.5 / 4)) Lod $(0.0);
        result : $$float = OpCompositeExtract %texel 0
    };
}
