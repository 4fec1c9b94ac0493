#version 460

layout(location = 0) out vec2 out_ground;

void main()
{
    uint patchIndex = uint(gl_VertexIndex - gl_BaseVertex) / 4u;
    uvec2 cell = uvec2(patchIndex % 8u, patchIndex / 8u);
    uvec2 corner = cell + uvec2(uint(gl_VertexIndex - gl_BaseVertex) & 1u, (uint(gl_VertexIndex - gl_BaseVertex) >> 1) & 1u);
    out_ground = (vec2(corner) / 8.0 - 0.5) * 7.0;
}
