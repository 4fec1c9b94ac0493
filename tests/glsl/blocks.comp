// Every kind of block, and the images, counters and subgroups of a compute shader.
#version 450
layout(local_size_x_id = 3, local_size_y = 2) in;

struct Light { vec3 place; float range; };
layout(binding = 0) uniform Scene { mat4 view; layout(row_major) mat2x3 odd; Light sun; };
layout(binding = 1, std430) buffer Lights { uint count; Light lights[]; };
layout(binding = 2) readonly buffer Source { vec4 values[]; } sources[2];
layout(binding = 3, std140) coherent buffer Totals { float sums[2]; uint most; } totals;
layout(push_constant) uniform Push { int step, distance; } push;
layout(binding = 4, r32ui) uniform uimage2D tally;
layout(binding = 5, rgba8) uniform writeonly imageCube faces;
layout(binding = 6, offset = 4) uniform atomic_uint made;
layout(binding = 6) uniform atomic_uint lost;
layout(binding = 7) uniform sampler2D colors;

const float weights[3] = float[](0.25, 0.5, 0.25);
struct Kept { float sum; } kept;

void main()
{
    uint index = atomicAdd(count, 1u) % uint(lights.length());
    kept.sum = weights[index % 3u] * float(sources[1].values.length() + push.step + push.distance);
    lights[index].place = (view * sources[0].values[index]).xyz + odd * vec2(sun.range, kept.sum);
    totals.sums[1] = subgroupInclusiveAdd(kept.sum) + subgroupClusteredMax(kept.sum, 4);
    atomicMax(totals.most, subgroupBallotFindMSB(subgroupBallot(subgroupXor(index > 2u))));
    imageAtomicCompSwap(tally, ivec2(gl_GlobalInvocationID), atomicCounterIncrement(made), atomicCounter(lost));
    imageStore(faces, ivec3(imageSize(faces) / 2, 1), texture(colors, vec2(0.5)));
    memoryBarrier();
}
