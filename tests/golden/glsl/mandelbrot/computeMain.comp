#version 450
#extension GL_EXT_spirv_intrinsics : require

layout(local_size_x = 8, local_size_y = 8) in;

const int STEPS = 200;

layout(binding = 0, std140) uniform globalParams
{
    vec2 centre;
    float zoom;
};

layout(binding = 1, rgba8) writeonly uniform image2D picture;

spirv_instruction(set = "GLSL.std.450", id = 80) float nmax(float a, float b);

vec3 colorOf(vec2 c)
{
    vec2 z = vec2(0.0);
    for (int count = 0; count < STEPS; count++)
    {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        if (dot(z, z) > 256.0)
        {
            float smoothCount = float(count) + 4.0 - log2(log2(dot(z, z)));
            return 0.5 + 0.5 * cos(0.9 * sqrt(nmax(smoothCount, 0.0)) + vec3(2.6, 3.2, 3.8));
        }
    }
    return vec3(0.0);
}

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
    vec2 offset = (vec2(gl_GlobalInvocationID.xy) + 0.5 - 0.5 * vec2(size)) / float(size.x);
    imageStore(picture, ivec2(gl_GlobalInvocationID.xy), vec4(colorOf(centre + 4.0 * exp2(-zoom) * offset), 1.0));
}
