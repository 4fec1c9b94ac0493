#version 450

layout(triangles) in;
layout(max_vertices = 3, triangle_strip) out;

const float LIFT = 0.04;
const float SHRINK = 0.12;

struct View
{
    mat4 worldToClip;
    vec3 eye;
    vec3 toSun;
};

struct Fragment
{
    vec4 clipPosition;
    vec3 position;
    vec3 normal;
    vec3 weights;
};

layout(binding = 0, std140, row_major) uniform view_block
{
    View view;
};

layout(location = 0) in vec3 corners_position[];

layout(location = 0) out vec3 stream_position;
layout(location = 1) out vec3 stream_normal;
layout(location = 2) out vec3 stream_weights;

vec4 View_project(View this_, vec3 position)
{
    return vec4(position, 1.0) * this_.worldToClip;
}

void main()
{
    vec3 normal = normalize(cross(corners_position[1] - corners_position[0], corners_position[2] - corners_position[0]));
    vec3 centre = (corners_position[0] + corners_position[1] + corners_position[2]) / 3.0;
    for (int index = 0; index < 3; index++)
    {
        Fragment fragment;
        fragment.position = mix(corners_position[index], centre, SHRINK) + normal * LIFT;
        fragment.clipPosition = View_project(view, fragment.position);
        fragment.normal = normal;
        fragment.weights = vec3(equal(ivec3(0, 1, 2), ivec3(index)));
        gl_Position = fragment.clipPosition;
        stream_position = fragment.position;
        stream_normal = fragment.normal;
        stream_weights = fragment.weights;
        EmitVertex();
    }
    EndPrimitive();
}
