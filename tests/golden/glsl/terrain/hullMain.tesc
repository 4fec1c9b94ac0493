#version 450
#extension GL_EXT_spirv_intrinsics : require

layout(vertices = 4) out;

struct Corner
{
    vec2 ground;
};

struct Factors
{
    float edges[4];
    float inside[2];
};

layout(binding = 0, std140, row_major) uniform view_block
{
    mat4 worldToClip;
    vec3 eye;
    vec3 toSun;
} view;

layout(location = 0) in vec2 corners_ground[];

layout(location = 0) out vec2 out_ground[];

spirv_instruction(set = "GLSL.std.450", id = 81) float nclamp(float x, float low, float high);
spirv_instruction(set = "GLSL.std.450", id = 80) float nmax(float a, float b);

void makeControlPoint()
{
    out_ground[gl_InvocationID] = corners_ground[gl_InvocationID];
}

float divisions(Corner from, Corner to)
{
    vec2 middle = 0.5 * (from.ground + to.ground);
    return nclamp(80.0 / distance(view.eye.xz, middle), 2.0, 20.0);
}

void chooseFactors()
{
    Factors factors;
    factors.edges[0] = divisions(Corner(corners_ground[0]), Corner(corners_ground[2]));
    factors.edges[1] = divisions(Corner(corners_ground[0]), Corner(corners_ground[1]));
    factors.edges[2] = divisions(Corner(corners_ground[1]), Corner(corners_ground[3]));
    factors.edges[3] = divisions(Corner(corners_ground[2]), Corner(corners_ground[3]));
    factors.inside[0] = nmax(factors.edges[1], factors.edges[3]);
    factors.inside[1] = nmax(factors.edges[0], factors.edges[2]);
    gl_TessLevelOuter[0] = factors.edges[0];
    gl_TessLevelOuter[1] = factors.edges[1];
    gl_TessLevelOuter[2] = factors.edges[2];
    gl_TessLevelOuter[3] = factors.edges[3];
    gl_TessLevelInner[0] = factors.inside[0];
    gl_TessLevelInner[1] = factors.inside[1];
}

void main()
{
    makeControlPoint();
    barrier();
    if (gl_InvocationID == 0)
    {
        chooseFactors();
    }
}
