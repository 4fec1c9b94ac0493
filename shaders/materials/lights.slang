// Lights, and arrays of them, which light any material.
module lights;

import material;

public interface ILight
{
    float3 illuminate<Material : IMaterial>(Material surface, SurfacePoint at);
}

public struct DistantLight : ILight
{
    public float3 direction;
    public float3 color;

    public float3 illuminate<Material : IMaterial>(Material surface, SurfacePoint at)
    {
        float3 toLight = normalize(direction);
        return color * surface.reflectance(at, toLight) * saturate(dot(at.normal, toLight));
    }
}

public struct AmbientLight : ILight
{
    public float3 color;

    public float3 illuminate<Material : IMaterial>(Material surface, SurfacePoint at)
    {
        return color * surface.ambientReflectance(at);
    }
}

public struct LightArray<Light : ILight, let COUNT : int> : ILight
{
    public Light each[COUNT];

    public float3 illuminate<Material : IMaterial>(Material surface, SurfacePoint at)
    {
        float3 sum = 0.0;
        for (int index = 0; index < COUNT; index++)
            sum += each[index].illuminate(surface, at);
        return sum;
    }
}
