namespace argot {
namespace {

ARGOT_INLINE void computeMain_wave(u32 group_x, u32 wave, u32 group_y, u32 group_z, u64 globals)
{
    u32 index = group_x * 64u + wave * 8u;
    u64 temp = peek<u64>(globals, 8u);
    u32 length = u32(min(u64(0xFFFFFFFFu), temp));
    Mask mask = !(index + lanes_of<u32>(0u, 1u, 2u, 3u, 4u, 5u, 6u, 7u) >= vu32(length));
    if (!any(mask))
    {
        return;
    }
    vu32 value = load_linear<u32, 1, 4, 1>(peek<u64>(globals, 0u), temp, index, mask)[0];
    u32 temp_1 = ballot(mask);
    u32 count = countbits(temp_1);
    vu32 temp_2 = select(mask, value, vu32(0u));
    vu32 temp_3 = shuffle(temp_2, lanes_of<u32>(1u, 0u, 3u, 2u, 5u, 4u, 7u, 6u));
    vu32 temp_4 = temp_3 + temp_2;
    vu32 temp_5 = shuffle(temp_4, lanes_of<u32>(2u, 3u, 0u, 1u, 6u, 7u, 4u, 5u)) + temp_4;
    u32 sum = (shuffle(temp_5, lanes_of<u32>(4u, 5u, 6u, 7u, 0u, 1u, 2u, 3u)) + temp_5)[0u];
    vu32 temp_6 = max(temp_3, temp_2);
    vu32 temp_7 = max(shuffle(temp_6, lanes_of<u32>(2u, 3u, 0u, 1u, 6u, 7u, 4u, 5u)), temp_6);
    u32 largest = max(shuffle(temp_7, lanes_of<u32>(4u, 5u, 6u, 7u, 0u, 1u, 2u, 3u)), temp_7)[0u];
    Mask temp_8 = mask & (lanes_of<u32>(0u, 1u, 2u, 3u, 4u, 5u, 6u, 7u) == vu32(firstbitlow(temp_1)));
    if (any(temp_8))
    {
        u64 temp_9 = peek<u64>(globals, 24u);
        u64 temp_10 = peek<u64>(globals, 32u);
        u32 temp_11 = ballot(temp_8);
        for (u32 temp_12 = temp_11; ;)
        {
            atomic<u32, 4, Update::add, false>(temp_9, temp_10, 0u, count, count);
            u32 temp_13 = temp_12 & (temp_12 - 1u);
            if (temp_13 == 0u)
            {
                break;
            }
            temp_12 = temp_13;
        }
        for (u32 temp_12 = temp_11; ;)
        {
            atomic<u32, 4, Update::add, false>(temp_9, temp_10, 1u, sum, sum);
            u32 temp_13 = temp_12 & (temp_12 - 1u);
            if (temp_13 == 0u)
            {
                break;
            }
            temp_12 = temp_13;
        }
        for (u32 temp_12 = temp_11; ;)
        {
            atomic<u32, 4, Update::max, false>(temp_9, temp_10, 2u, largest, largest);
            u32 temp_13 = temp_12 & (temp_12 - 1u);
            if (temp_13 == 0u)
            {
                break;
            }
            temp_12 = temp_13;
        }
    }
    u64 temp_9 = peek<u64>(globals, 40u);
    u64 temp_10 = peek<u64>(globals, 48u);
    vu32 temp_11 = min(vu32(7u), divide(value, vu32(max(1u, peek<u32>(globals, 16u)))));
    for (u32 temp_12 = temp_1; ;)
    {
        atomic<u32, 4, Update::add, false>(temp_9, temp_10, temp_11[lowest_bit(temp_12)], 1u, 1u);
        u32 temp_13 = temp_12 & (temp_12 - 1u);
        if (temp_13 == 0u)
        {
            break;
        }
        temp_12 = temp_13;
    }
}

// Runs groups of 64 x 1 x 1 threads until the grid has none left.
void computeMain_runner(Grid& grid, const void* entry_params, const void* global_params)
{
    Scratch<0> group_memory;
    Scratch<0> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    grid.drain([&](u32 group_x, u32 group_y, u32 group_z) ARGOT_ALWAYS {
        const u64 frame = frames.address();
        for (u32 wave = 0; wave < 8; ++wave) computeMain_wave(group_x, wave, group_y, group_z, globals);
    });
}

// The exported functions call this and not each other, since another library may export the same names.
void computeMain_runner(const ComputeVaryingInput& input, const void* entry_params, const void* global_params, u32 threads)
{
    const u32 start[] = {input.startGroupID.x, input.startGroupID.y, input.startGroupID.z};
    const u32 end[] = {input.endGroupID.x, input.endGroupID.y, input.endGroupID.z};
    Grid grid(start, end, threads);
    on_threads(grid.threads, [&] { computeMain_runner(grid, entry_params, global_params); });
}

}  // namespace
}  // namespace argot

ARGOT_EXPORT void computeMain_Parallel(ComputeVaryingInput* input, void* entryPointParams, void* globalParams, uint32_t threads)
{
    argot::computeMain_runner(*input, entryPointParams, globalParams, threads);
}

ARGOT_EXPORT void computeMain(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::computeMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void computeMain_GroupRange(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::computeMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void computeMain_Group(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    const auto& group = input->startGroupID;
    ComputeVaryingInput range = {group, {group.x + 1, group.y + 1, group.z + 1}};
    argot::computeMain_runner(range, entryPointParams, globalParams, 1);
}
