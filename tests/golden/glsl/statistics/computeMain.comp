#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_basic : require

layout(local_size_x = 64) in;

layout(binding = 1, std430) readonly buffer values_block
{
    uint values[];
};

layout(binding = 2, std430) buffer totals_block
{
    uint totals[];
};

layout(binding = 3, std430) buffer histogram_block
{
    uint histogram[];
};

layout(binding = 0, std140) uniform globalParams
{
    uint binWidth;
};

void main()
{
    uint length_ = uint(values.length());
    if (gl_GlobalInvocationID.x >= length_)
    {
        return;
    }
    uint value = values[gl_GlobalInvocationID.x];
    uint count = subgroupBallotBitCount(subgroupBallot(true));
    uint sum = subgroupAdd(value);
    uint largest = subgroupMax(value);
    if (subgroupElect())
    {
        atomicAdd(totals[0], count);
        atomicAdd(totals[1], sum);
        atomicMax(totals[2], largest);
    }
    atomicAdd(histogram[min(value / max(binWidth, 1u), 7u)], 1u);
}
