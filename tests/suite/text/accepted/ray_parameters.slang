// DXC wants one `inout` payload, and after it the attributes.

struct Payload { float2 weights; };
RWStructuredBuffer<float2> results;

[shader("closesthit")]
void attributesFirst(BuiltInTriangleIntersectionAttributes hit, inout Payload payload)
{
    payload.weights = hit.barycentrics;
}

[shader("miss")]
void onlyWritten(out Payload payload)
{
    payload.weights = 0;
}

[shader("miss")]
void inPieces(inout float3 colour, inout uint depth)
{
    colour *= depth++;
}
