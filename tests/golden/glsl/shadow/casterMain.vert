#version 450

layout(binding = 1, std140, row_major) uniform sun_block
{
    mat4 worldToClip;
    float normalOffset;
    float texelSize;
} sun;

layout(location = 0) in vec3 position;

void main()
{
    gl_Position = vec4(position, 1.0) * sun.worldToClip;
}
