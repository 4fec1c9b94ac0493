#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_spirv_intrinsics : require

const vec3 TO_SUN = vec3(-0.55, 0.66, -0.51);
const vec3 SUNLIGHT = vec3(1.5, 1.3, 1.0);

struct Random
{
    uint state;
};

struct Path
{
    vec3 origin;
    vec3 direction;
    vec3 throughput;
    vec3 radiance;
    Random random;
};

rayPayloadInEXT Path path;

spirv_instruction(set = "GLSL.std.450", id = 81) float nclamp(float x, float low, float high);

void main()
{
    vec3 direction = gl_WorldRayDirectionEXT;
    vec3 sky = mix(vec3(0.62, 0.6, 0.58), vec3(0.1, 0.22, 0.52), sqrt(nclamp(direction.y, 0.0, 1.0)));
    float glare = pow(nclamp(dot(direction, TO_SUN), 0.0, 1.0), 24.0);
    path.radiance += path.throughput * (sky + glare * SUNLIGHT);
    path.throughput = vec3(0.0);
}
