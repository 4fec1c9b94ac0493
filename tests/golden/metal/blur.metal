#include <metal_stdlib>
using namespace metal;

constant int TILE = 8;
constant int RADIUS = 3;
constant int PADDED = 14;

constant array<float, 4> WEIGHTS = array<float, 4>{0.3125f, 0.234375f, 0.09375f, 0.015625f};

static int2 wrapping_sub(int2 x, int2 y)
{
    return int2(uint2(x) - uint2(y));
}

static int2 wrapping_mul(int2 x, int2 y)
{
    return int2(uint2(x) * uint2(y));
}

static int wrapping_add(int x, int y)
{
    return int(uint(x) + uint(y));
}

static int2 wrapping_add(int2 x, int2 y)
{
    return int2(uint2(x) + uint2(y));
}

kernel void computeMain(uint3 group [[threadgroup_position_in_grid]], uint index [[thread_index_in_threadgroup]], uint3 thread_ [[thread_position_in_threadgroup]], texture2d<float> source [[texture(0)]], texture2d<float, access::read_write> blurred [[texture(1)]])
{
    threadgroup array<array<float4, 14>, 14> tile;
    uint2 size;
    uint2 temp = uint2(source.get_width(0), source.get_height(0));
    size.x = temp.x;
    size.y = temp.y;
    int2 corner = wrapping_sub(wrapping_mul(int2(group.xy), int2(TILE)), int2(RADIUS));
    for (int cell = int(index); cell < 196; cell = wrapping_add(cell, 64))
    {
        int2 place = int2(cell % PADDED, cell / PADDED);
        tile[place.y][place.x] = source.read(uint2(clamp(wrapping_add(corner, place), int2(0), wrapping_sub(int2(size), int2(1)))), 0);
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    int2 middle = wrapping_add(int2(thread_.xy), int2(RADIUS));
    float4 sum = float4(0.0f);
    for (int y = -3; y <= RADIUS; y = wrapping_add(y, 1))
    {
        for (int x = -3; x <= RADIUS; x = wrapping_add(x, 1))
        {
            sum += WEIGHTS[abs(x)] * WEIGHTS[abs(y)] * tile[wrapping_add(middle.y, y)][wrapping_add(middle.x, x)];
        }
    }
    uint2 pixel = group.xy * 8u + thread_.xy;
    if (all(pixel < size))
    {
        int2 temp_1 = int2(pixel);
        blurred.write(sum, uint2(temp_1));
    }
}
