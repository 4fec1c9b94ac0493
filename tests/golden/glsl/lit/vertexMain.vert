#version 450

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
    vec2 uv;
};

layout(binding = 0, std140, row_major) uniform view_block
{
    View view;
};

layout(binding = 1, std140, row_major) uniform model_block
{
    mat4 toWorld;
    vec3 tint;
    float textureScale;
} model;

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;

layout(location = 0) out vec3 out_position;
layout(location = 1) out vec3 out_normal;
layout(location = 2) out vec2 out_uv;

vec4 View_project(View this_, vec3 position)
{
    return vec4(position, 1.0) * this_.worldToClip;
}

void main()
{
    Fragment fragment;
    fragment.position = (vec4(vertex_position, 1.0) * model.toWorld).xyz;
    fragment.clipPosition = View_project(view, fragment.position);
    fragment.normal = vertex_normal * mat3(model.toWorld);
    fragment.uv = vertex_uv * model.textureScale;
    gl_Position = fragment.clipPosition;
    out_position = fragment.position;
    out_normal = fragment.normal;
    out_uv = fragment.uv;
}
