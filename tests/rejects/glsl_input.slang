#version 450

layout(not_a_set = 0, binding = 0) uniform Fixed { uint count; }; // error: `layout(not_a_set)` is not supported
layout(binding = ) uniform sampler2D colors; // error: expected `name` or `name = value`
layout(offset = 4) uniform atomic_uint counter; // error: with `layout(binding = ...)`
layout(std430) buffer; // error: a default for later declarations

[numthreads(1, 1, 1)]
void main()
{
    count = 1; // error: read-only
    vec3 product = mat3(1) * vec2(1); // error: do not suit a product
}
