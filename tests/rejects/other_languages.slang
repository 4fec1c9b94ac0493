// What people write who come from GLSL or an older HLSL is answered with what to write here.

Sampler2D map;
StructuredBuffer<float> list;
uniform usampler2DArray ids; // error: write `Sampler2DArray<uint4>`
uniform image2D target; // error: write `RWTexture2D`

void types()
{
    vec3 a; // error: write `float3`
    ivec2 b; // error: write `int2`
    mat4 c; // error: write `float4x4`
    dmat3x4 d; // error: write `double4x3`
}

void functions(float2 uv, float4x4 m, float4 v, float values[3])
{
    mix(uv, uv, 0.5); // error: write `lerp(a, b, t)`
    mod(uv, 2); // error: write `x - y * floor(x / y)`
    texture(map, uv); // error: write `t.Sample(sampler, uv)`
    tex2Dlod(map, v); // error: write `t.SampleLevel(
    atan(uv.y, uv.x); // error: write `atan2(y, x)`
    v = m * v; // error: write `mul(a, b)`
    v *= m; // error: write `mul(a, b)`
    values.length(); // error: write `.getCount()`
    list.length(); // error: write `.getCount()`
    uv = uv.ts; // error: write `.yx`
    v = gl_FragCoord; // error: the parameter `float4 position : SV_Position`
    v = gl_Unheard; // error: `SV_` semantics
}
