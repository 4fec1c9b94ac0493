#version 460

const uint PATCHES_PER_SIDE = 8u;
const float SIDE = 7.0;

layout(location = 0) out vec2 out_ground;

void main()
{
    uint patchIndex = uint(gl_VertexIndex - gl_BaseVertex) / 4u;
    uvec2 cell = uvec2(patchIndex % PATCHES_PER_SIDE, patchIndex / PATCHES_PER_SIDE);
    uvec2 corner = cell + uvec2(uint(gl_VertexIndex - gl_BaseVertex) & 1u, (uint(gl_VertexIndex - gl_BaseVertex) >> 1) & 1u);
    out_ground = (vec2(corner) / 8.0 - 0.5) * SIDE;
}
