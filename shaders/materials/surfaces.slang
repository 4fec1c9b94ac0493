// The materials, each generic over the pattern that colours it.
module surfaces;

__exported import material;
import "../common/lighting.slang";

public struct Plastic<Pattern : IPattern> : IMaterial
{
    public Pattern pattern;
    public float roughness;

    public float3 reflectance(SurfacePoint at, float3 toLight)
    {
        return pattern.colorAt(at.uv) / PI + highlight(at.normal, at.toEye, toLight, roughness);
    }

    public float3 ambientReflectance(SurfacePoint at)
    {
        return pattern.colorAt(at.uv);
    }
}

public struct Metal<Pattern : IPattern> : IMaterial
{
    public Pattern pattern;
    public float roughness;

    public float3 reflectance(SurfacePoint at, float3 toLight)
    {
        // `highlight` is scaled for a dielectric, which reflects 4% head on.
        return pattern.colorAt(at.uv) * highlight(at.normal, at.toEye, toLight, roughness) / 0.04;
    }

    public float3 ambientReflectance(SurfacePoint at)
    {
        float3 mirrored = reflect(-at.toEye, at.normal);
        return pattern.colorAt(at.uv) * (0.3 + 1.5 * smoothstep(-0.2, 0.3, mirrored.y));
    }
}

// A clear, smooth layer over any other material.
public struct Varnished<Base : IMaterial> : IMaterial
{
    public Base base;

    public float3 reflectance(SurfacePoint at, float3 toLight)
    {
        return 0.9 * base.reflectance(at, toLight) + highlight(at.normal, at.toEye, toLight, 0.2);
    }

    public float3 ambientReflectance(SurfacePoint at)
    {
        float rim = pow(saturate(1.0 - dot(at.normal, at.toEye)), 3.0);
        return lerp(base.ambientReflectance(at), 2.0, rim);
    }
}
