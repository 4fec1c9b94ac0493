#version 460
#extension GL_NV_ray_tracing : require

struct Shadow
{
    bool isLit;
};

rayPayloadInNV Shadow shadow;

void main()
{
    shadow.isLit = true;
}
