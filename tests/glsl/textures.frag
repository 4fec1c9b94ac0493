// The texture functions, and the variables of a fragment shader.
#version 450
precision mediump float;
layout(early_fragment_tests) in;

layout(location = 0) in Surface { smooth vec4 at; flat int layer; };
layout(location = 2) noperspective in vec2 uv;
layout(location = 0) out vec4 color;

layout(binding = 0) uniform sampler2D flat2;
layout(binding = 1) uniform isampler1DArray rows;
layout(binding = 2) uniform samplerCubeArray cubes;
layout(binding = 3) uniform sampler2DShadow depths;
layout(binding = 4) uniform samplerCubeArrayShadow cubeDepths;
layout(binding = 5) uniform sampler2DMS samples;
layout(binding = 6) uniform samplerBuffer texels;
layout(binding = 7) uniform texture2D apart;
layout(binding = 8) uniform sampler filtering;
layout(binding = 9, input_attachment_index = 0) uniform subpassInput before;

vec2 centered() { return interpolateAtCentroid(uv); }

void main()
{
    color = texture(flat2, uv) + texture(flat2, centered(), 1.0) + textureLodOffset(flat2, uv, 2.0, ivec2(1));
    color += textureProj(flat2, at) + textureProjGrad(flat2, at.xyz, dFdx(uv), dFdy(uv)) + texture(cubes, at);
    color += vec4(textureOffset(rows, uv, 1)) + textureGatherOffset(flat2, uv, ivec2(1), 2) + subpassLoad(before);
    color += texture(depths, at.xyz) + textureProjLod(depths, at, 0.0) + texture(cubeDepths, at, 0.5);
    color += texelFetch(samples, textureSize(samples) / 2, textureSamples(samples) - 1) + texelFetch(texels, layer);
    color += texture(sampler2D(apart, filtering), uv) + texelFetch(sampler2D(apart, filtering), ivec2(1), 0);
    color.xy += textureQueryLod(flat2, uv) + vec2(textureSize(cubes, 0).xz) + float(textureQueryLevels(rows));
    color += textureGather(depths, uv, 0.5) + gl_FragCoord * float(gl_PrimitiveID + gl_SampleMaskIn[0] + gl_Layer);
    gl_SampleMask[0] = gl_FrontFacing ? 1 : 3;
}
