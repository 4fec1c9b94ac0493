namespace argot {
namespace {

ARGOT_INLINE void computeMain_wave(u32 wave, u32 group_x, u32 group_y, u32 group_z, u64 globals)
{
    u32 index = group_x * 64u + times_lanes(wave);
    u64 temp = peek<u64>(globals, 0u);
    u64 temp_1 = peek<u64>(globals, 8u);
    u32 length = u32(min(u64(0xFFFFFFFFu), temp_1));
    if (all_count_below(index, length))
    {
        if (!any(Mask(true)))
        {
            return;
        }
        vu32 value = load_stream<u32, 1, 4, 1>(temp, temp_1, index, Mask(true))[0];
        u32 temp_2 = ballot(Mask(true));
        u32 count = countbits(temp_2);
        vu32 temp_3 = shuffle(value, lanes_of<u32>(1u, 0u, 3u, 2u, 5u, 4u, 7u, 6u));
        vu32 temp_4 = temp_3 + value;
        vu32 temp_5 = shuffle(temp_4, lanes_of<u32>(2u, 3u, 0u, 1u, 6u, 7u, 4u, 5u)) + temp_4;
        u32 sum = (shuffle(temp_5, lanes_of<u32>(4u, 5u, 6u, 7u, 0u, 1u, 2u, 3u)) + temp_5)[0u];
        vu32 temp_6 = max(temp_3, value);
        vu32 temp_7 = max(shuffle(temp_6, lanes_of<u32>(2u, 3u, 0u, 1u, 6u, 7u, 4u, 5u)), temp_6);
        u32 largest = max(shuffle(temp_7, lanes_of<u32>(4u, 5u, 6u, 7u, 0u, 1u, 2u, 3u)), temp_7)[0u];
        Mask temp_8 = lane_index() == vu32(firstbitlow(temp_2));
        if (any(temp_8))
        {
            u64 temp_9 = peek<u64>(globals, 24u);
            u64 temp_10 = peek<u64>(globals, 32u);
            Atomic<u32, 4, Update::add, false>::together(temp_9, temp_10, 0u, vu32(count), vu32(count), temp_8);
            Atomic<u32, 4, Update::add, false>::together(temp_9, temp_10, 1u, vu32(sum), vu32(sum), temp_8);
            Atomic<u32, 4, Update::max, false>::together(temp_9, temp_10, 2u, vu32(largest), vu32(largest), temp_8);
        }
        ARGOT_EACH_LANE(Atomic<u32, 4, Update::add, false>::one)(Mask(true), peek<u64>(globals, 40u), peek<u64>(globals, 48u), min(vu32(7u), divide(value, vu32(max(1u, peek<u32>(globals, 16u))))), 1u, 1u);
        return;
    }
    Mask mask = counts_below(index, length);
    if (!any(mask))
    {
        return;
    }
    vu32 value = load_stream<u32, 1, 4, 1>(temp, temp_1, index, mask)[0];
    u32 temp_2 = ballot(mask);
    u32 count = countbits(temp_2);
    vu32 temp_3 = select(mask, value, vu32(0u));
    vu32 temp_4 = shuffle(temp_3, lanes_of<u32>(1u, 0u, 3u, 2u, 5u, 4u, 7u, 6u));
    vu32 temp_5 = temp_4 + temp_3;
    vu32 temp_6 = shuffle(temp_5, lanes_of<u32>(2u, 3u, 0u, 1u, 6u, 7u, 4u, 5u)) + temp_5;
    u32 sum = (shuffle(temp_6, lanes_of<u32>(4u, 5u, 6u, 7u, 0u, 1u, 2u, 3u)) + temp_6)[0u];
    vu32 temp_7 = max(temp_4, temp_3);
    vu32 temp_8 = max(shuffle(temp_7, lanes_of<u32>(2u, 3u, 0u, 1u, 6u, 7u, 4u, 5u)), temp_7);
    u32 largest = max(shuffle(temp_8, lanes_of<u32>(4u, 5u, 6u, 7u, 0u, 1u, 2u, 3u)), temp_8)[0u];
    Mask temp_9 = mask & (lane_index() == vu32(firstbitlow(temp_2)));
    if (any(temp_9))
    {
        u64 temp_10 = peek<u64>(globals, 24u);
        u64 temp_11 = peek<u64>(globals, 32u);
        Atomic<u32, 4, Update::add, false>::together(temp_10, temp_11, 0u, vu32(count), vu32(count), temp_9);
        Atomic<u32, 4, Update::add, false>::together(temp_10, temp_11, 1u, vu32(sum), vu32(sum), temp_9);
        Atomic<u32, 4, Update::max, false>::together(temp_10, temp_11, 2u, vu32(largest), vu32(largest), temp_9);
    }
    ARGOT_EACH_LANE(Atomic<u32, 4, Update::add, false>::one)(mask, peek<u64>(globals, 40u), peek<u64>(globals, 48u), min(vu32(7u), divide(value, vu32(max(1u, peek<u32>(globals, 16u))))), 1u, 1u);
}

// Runs groups of 64 x 1 x 1 threads until the grid has none left.
void computeMain_runner(Grid& grid, const void* entry_params, const void* global_params)
{
    Scratch<0> group_memory;
    Scratch<frame_bytes(0, 0)> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    grid.drain([&](u32 group_x, u32 group_y, u32 group_z) ARGOT_ALWAYS {
        const u64 frame = frames.address();
        for (u32 wave = 0; wave < waves_in(64); ++wave) computeMain_wave(wave, group_x, group_y, group_z, globals);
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
