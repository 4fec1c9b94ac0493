// What the renderer asks of a material, and what a material asks of a pattern.
module material;

public struct SurfacePoint
{
    public float2 uv;
    public float3 normal;
    public float3 toEye;
}

public interface IPattern
{
    float3 colorAt(float2 uv);
}

public interface IMaterial
{
    // The share of the light from one direction that leaves towards the eye.
    float3 reflectance(SurfacePoint at, float3 toLight);

    // The same for light that comes from all around.
    float3 ambientReflectance(SurfacePoint at);
}
