enable subgroups;
diagnostic(off, subgroup_uniformity);

struct GlobalParams
{
    binWidth: u32,
}

@group(0) @binding(1) var<storage, read> values: array<u32>;
@group(0) @binding(2) var<storage, read_write> totals: array<atomic<u32>>;
@group(0) @binding(3) var<storage, read_write> histogram: array<atomic<u32>>;
@group(0) @binding(0) var<uniform> globalParams: GlobalParams;

@compute @workgroup_size(64, 1, 1)
fn computeMain(@builtin(global_invocation_id) index: vec3u)
{
    let length_: u32 = arrayLength(&values);
    if (index.x >= length_)
    {
        return;
    }
    let value: u32 = values[index.x];
    let count: u32 = subgroupAdd(1u);
    let sum: u32 = subgroupAdd(value);
    let largest: u32 = subgroupMax(value);
    if (subgroupExclusiveAdd(1u) == 0u)
    {
        atomicAdd(&totals[0], count);
        atomicAdd(&totals[1], sum);
        atomicMax(&totals[2], largest);
    }
    atomicAdd(&histogram[min(value / max(globalParams.binWidth, 1u), 7u)], 1u);
}
