// A geometry shader that lifts each triangle off its mesh, shades it flat and outlines it.
import common.lighting;

static const float LIFT = 0.04;
static const float SHRINK = 0.12;

ConstantBuffer<View> view;

struct Corner
{
    float3 position : POSITION;
}

struct Fragment
{
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
    nointerpolation float3 normal : NORMAL;
    noperspective float3 weights : TEXCOORD;
}

[shader("vertex")]
Corner vertexMain(float3 position : POSITION)
{
    return { position };
}

[shader("geometry")]
[maxvertexcount(3)]
void geometryMain(triangle Corner corners[3], inout TriangleStream<Fragment> stream)
{
    float3 origin = corners[0].position;
    float3 normal = normalize(cross(corners[1].position - origin, corners[2].position - origin));
    float3 centre = (origin + corners[1].position + corners[2].position) / 3.0;

    for (int index = 0; index < 3; index++)
    {
        Fragment fragment;
        fragment.position = lerp(corners[index].position, centre, SHRINK) + normal * LIFT;
        fragment.clipPosition = view.project(fragment.position);
        fragment.normal = normal;
        fragment.weights = float3(int3(0, 1, 2) == index);
        stream.Append(fragment);
    }
    stream.RestartStrip();
}

[shader("fragment")]
float4 fragmentMain(Fragment fragment) : SV_Target
{
    float3 pixelsToEdges = fragment.weights / fwidth(fragment.weights);
    float inside = smoothstep(0.0, 1.0, min(pixelsToEdges.x, min(pixelsToEdges.y, pixelsToEdges.z)));
    Surface surface = { fragment.position, fragment.normal, float3(0.04, 0.22, 0.42), 0.4 };
    return toDisplay(lerp(float3(1.6, 0.9, 0.3), shade(view, surface), inside));
}
