#version 450

layout(local_size_x = 8, local_size_y = 8) in;

struct Star
{
    vec3 position;
    float mass;
    vec3 velocity;
    float warmth;
};

layout(push_constant, std430) uniform simulation_block
{
    uint starCount;
    float timeStep;
} simulation;

layout(binding = 0, std430) buffer stars_block
{
    Star stars[];
};

layout(binding = 1, rgba8) writeonly uniform image2D picture;

void main()
{
    uvec2 size;
    uvec2 temp = uvec2(imageSize(picture));
    size.x = temp.x;
    size.y = temp.y;
    if (any(greaterThanEqual(gl_GlobalInvocationID.xy, size)))
    {
        return;
    }
    vec2 place = 3.0 * (vec2(gl_GlobalInvocationID.xy) + 0.5 - 0.5 * vec2(size)) / float(size.y);
    vec3 glow = vec3(0.0);
    for (uint index = 0u; index < simulation.starCount; index++)
    {
        vec2 offset = stars[index].position.xy - place;
        vec3 color = mix(vec3(0.3, 0.5, 1.0), vec3(1.0, 0.6, 0.25), stars[index].warmth);
        glow += color * (3e-5 / (dot(offset, offset) + 3e-5));
    }
    imageStore(picture, ivec2(gl_GlobalInvocationID.xy), vec4(1.0 - exp(-glow), 1.0));
}
