// A payload is written in place, so that ending the shader in another function loses nothing.

struct Payload { float3 color; int hits; };

void reject(inout Payload payload)
{
    payload.hits++;
    IgnoreHit();
}

[shader("anyhit")]
void main(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes, uniform float cutoff)
{
    if (attributes.barycentrics.x < cutoff)
        reject(payload);
    payload.color = 1;
}
