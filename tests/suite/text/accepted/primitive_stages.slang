// Hull, domain, geometry, amplification and mesh shaders.

struct Point
{
    float4 position : SV_Position;
    float clip : SV_ClipDistance;
    float3 color;
};

struct Factors
{
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
    float3 centre;
};

float3 average(Point points[4])
{
    return (points[0].color + points[3].color) / 2.0;
}

Factors patchConstants(InputPatch<Point, 4> patch)
{
    Point points[4] = { patch[0], patch[1], patch[2], patch[3] };
    return { { 1.0, 2.0, 3.0, patch[0].clip }, { 2.0, 2.0 }, average(points) };
}

[shader("hull")]
[domain("quad")]
[partitioning("fractional_odd")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(4)]
[patchconstantfunc("patchConstants")]
Point hullMain(InputPatch<Point, 4> patch, uint index : SV_OutputControlPointID)
{
    return patch[index];
}

[shader("domain")]
[domain("quad")]
Point domainMain(Factors factors, float2 uv : SV_DomainLocation, const OutputPatch<Point, 4> patch)
{
    return { lerp(patch[0].position, patch[1].position, uv.x), patch[2].clip, factors.centre * factors.edges[0] };
}

void emitTwice(inout LineStream<Point> stream, Point end)
{
    stream.Append(end);
    end.position.x += 1.0;
    stream.Append(end);
    stream.RestartStrip();
}

[shader("geometry")]
[maxvertexcount(12)]
[instance(2)]
void geometryMain(triangleadj Point corners[6], inout LineStream<Point> stream, uint instance : SV_GSInstanceID,
    uint primitive : SV_PrimitiveID)
{
    for (uint i = instance; i < 6 - primitive; i += 2)
        emitTwice(stream, corners[i]);
}

struct Task
{
    uint first;
};

groupshared Task task;

[shader("amplification")]
[numthreads(1, 1, 1)]
void amplificationMain(uint3 group : SV_GroupID)
{
    task.first = group.x;
    DispatchMesh(2, 1, 1, task);
}

struct Facet
{
    uint id : SV_PrimitiveID;
    bool isCulled : SV_CullPrimitive;
    float3 normal;
};

[shader("mesh")]
[numthreads(3, 1, 1)]
[outputtopology("triangle")]
void meshMain(uint index : SV_GroupIndex, in payload Task given, out vertices Point points[3],
    out indices uint3 triangles[1], out primitives Facet facets[1])
{
    SetMeshOutputCounts(3, 1);
    points[index] = { float4(index, 0.0, 0.0, 1.0), 1.0, float3(1.0) };
    triangles[0] = uint3(0, 1, 2);
    facets[0] = { given.first, false, float3(0.0, 0.0, 1.0) };
}
