#version 450
#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x = 8, local_size_y = 8) in;

const int TILE = 8;
const int RADIUS = 3;
const int PADDED = 14;

layout(binding = 0) uniform texture2D source;
layout(binding = 1, rgba8) writeonly uniform image2D blurred;

shared vec4 tile[14][14];
const float WEIGHTS[4] = float[4](0.3125, 0.234375, 0.09375, 0.015625);

int rem(int a, int b)
{
    return a - b * (a / b);
}

void main()
{
    uvec2 size;
    uvec2 temp = uvec2(textureSize(source, 0));
    size.x = temp.x;
    size.y = temp.y;
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * TILE - RADIUS;
    for (int cell = int(gl_LocalInvocationIndex); cell < 196; cell += 64)
    {
        ivec2 place = ivec2(rem(cell, PADDED), cell / PADDED);
        tile[place.y][place.x] = texelFetch(source, clamp(corner + place, ivec2(0), ivec2(size) - 1), 0);
    }
    barrier();
    ivec2 middle = ivec2(gl_LocalInvocationID.xy) + RADIUS;
    vec4 sum = vec4(0.0);
    for (int y = -3; y <= RADIUS; y++)
    {
        for (int x = -3; x <= RADIUS; x++)
        {
            sum += WEIGHTS[abs(x)] * WEIGHTS[abs(y)] * tile[middle.y + y][middle.x + x];
        }
    }
    uvec2 pixel = gl_WorkGroupID.xy * 8u + gl_LocalInvocationID.xy;
    if (all(lessThan(pixel, size)))
    {
        imageStore(blurred, ivec2(pixel), sum);
    }
}
