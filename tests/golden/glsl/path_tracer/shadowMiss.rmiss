#version 460
#extension GL_EXT_ray_tracing : require

struct Shadow
{
    bool isLit;
};

rayPayloadInEXT Shadow shadow;

void main()
{
    shadow.isLit = true;
}
