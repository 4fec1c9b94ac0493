#version 450

struct View
{
    mat4 worldToClip;
    vec3 eye;
    vec3 toSun;
};

layout(binding = 0, std140, row_major) uniform view_block
{
    View view;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

layout(location = 0) out vec3 out_position;
layout(location = 1) out vec3 out_normal;

vec4 View_project(View this_, vec3 position)
{
    return vec4(position, 1.0) * this_.worldToClip;
}

void main()
{
    gl_Position = View_project(view, position);
    out_position = position;
    out_normal = normal;
}
