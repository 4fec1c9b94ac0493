// Colours that vary over a surface. Patterns nest, and the compiler specialises each combination.
module patterns;

import material;
import "../common/noise.slang";

public struct Plain : IPattern
{
    public float3 color;

    public float3 colorAt(float2 uv)
    {
        return color;
    }
}

public struct Marble : IPattern
{
    public float3 stone;
    public float3 vein;

    public float3 colorAt(float2 uv)
    {
        float wave = sin(4.0 * (uv.x + uv.y) + 9.0 * fractalNoise(2.5 * uv, 4));
        return lerp(vein, stone, smoothstep(0.0, 0.6, abs(wave)));
    }
}

public struct Stripes<First : IPattern, Second : IPattern, let COUNT : int> : IPattern
{
    public First first;
    public Second second;

    public float3 colorAt(float2 uv)
    {
        float wave = sin(COUNT * (uv.y + 0.4 * uv.x));
        return lerp(first.colorAt(uv), second.colorAt(uv), smoothstep(-0.2, 0.2, wave));
    }
}
