namespace argot {
namespace {

void colorOf_fn(vf32 c_x, f32 c_y, u64 frame, Mask mask)
{
    vf32 z_x = vf32(0.0f);
    vf32 z_y = vf32(0.0f);
    for (u32 count = 0u; ; count++)
    {
        i32 temp = i32(count);
        if (temp >= 200)
        {
            break;
        }
        vf32 temp_1 = z_x * z_x - z_y * z_y + c_x;
        vf32 temp_2 = 2.0f * z_x * z_y + c_y;
        vf32 temp_3 = temp_2 * temp_2 + temp_1 * temp_1;
        Mask temp_4 = temp_3 > vf32(256.0f);
        Mask temp_5 = mask & temp_4;
        if (any(temp_5))
        {
            vf32 smoothCount = f32(temp) + 4.0f - log2(log2(temp_3));
            vf32 temp_6 = 0.9f * sqrt(max(vf32(0.0f), smoothCount));
            vf32 temp_7 = peek<vf32>(frame, 0u);
            poke(frame, 0u, select(temp_5, 0.5f + 0.5f * cos(temp_6 + 2.6f), temp_7));
            u32 temp_8 = times_lanes(4u);
            vf32 temp_9 = peek<vf32>(frame, temp_8);
            poke(frame, temp_8, select(temp_5, 0.5f + 0.5f * cos(temp_6 + 3.2f), temp_9));
            u32 temp_10 = times_lanes(8u);
            vf32 temp_11 = peek<vf32>(frame, temp_10);
            poke(frame, temp_10, select(temp_5, 0.5f + 0.5f * cos(temp_6 + 3.8f), temp_11));
        }
        Mask temp_6 = mask & !temp_4;
        if (!any(temp_6))
        {
            return;
        }
        z_x = temp_1;
        z_y = temp_2;
        mask = temp_6;
    }
    vf32 temp = peek<vf32>(frame, 0u);
    poke(frame, 0u, select(mask, vf32(0.0f), temp));
    u32 temp_1 = times_lanes(4u);
    vf32 temp_2 = peek<vf32>(frame, temp_1);
    poke(frame, temp_1, select(mask, vf32(0.0f), temp_2));
    u32 temp_3 = times_lanes(8u);
    vf32 temp_4 = peek<vf32>(frame, temp_3);
    poke(frame, temp_3, select(mask, vf32(0.0f), temp_4));
}

ARGOT_INLINE void computeMain_wave(u32 columns, u32 wave, u32 group_x, u32 group_y, u32 row, u32 group_z, u64 globals, u64 frame, u64 handle_at_16)
{
    u32 temp = times_lanes(wave);
    u32 pixel_x = group_x * 8u + temp;
    u32 pixel_y = group_y * 8u + row;
    Array<u32, 6> temp_1 = texture_size(handle_at_16, 0u);
    u32 size_x = temp_1[0];
    u32 size_y = temp_1[1];
    Mask mask = keep_below<8>(columns - temp) & !(!counts_below(pixel_x, size_x) | Mask(pixel_y >= size_y));
    if (!any(mask))
    {
        return;
    }
    vu32 temp_2 = pixel_x + lane_index();
    f32 temp_3 = f32(size_x);
    vf32 offset_x = (cast<vf32>(temp_2) + 0.5f - 0.5f * temp_3) / temp_3;
    f32 offset_y = (f32(pixel_y) + 0.5f - 0.5f * f32(size_y)) / temp_3;
    f32 temp_4 = 4.0f * exp2(-peek<f32>(globals, 8u));
    colorOf_fn(peek<f32>(globals, 0u) + temp_4 * offset_x, peek<f32>(globals, 4u) + temp_4 * offset_y, frame, mask);
    store_texel(handle_at_16, temp_2, vu32(pixel_y), vu32(0u), vu32(0u), vu32(0u), peek<vf32>(frame, 0u), peek<vf32>(frame, times_lanes(4u)), peek<vf32>(frame, times_lanes(8u)), vf32(1.0f), mask);
}

void colorOf_fn_1(f32 c_x, f32 c_y, u64 frame)
{
    f32 z_x = 0.0f;
    f32 z_y = 0.0f;
    for (u32 count = 0u; ; count++)
    {
        i32 temp = i32(count);
        if (temp >= 200)
        {
            break;
        }
        f32 temp_1 = z_x * z_x - z_y * z_y + c_x;
        f32 temp_2 = 2.0f * z_x * z_y + c_y;
        f32 temp_3 = temp_2 * temp_2 + temp_1 * temp_1;
        if (temp_3 > 256.0f)
        {
            f32 smoothCount = f32(temp) + 4.0f - log2(log2(temp_3));
            f32 temp_4 = 0.9f * sqrt(max(0.0f, smoothCount));
            poke(frame, 0u, 0.5f + 0.5f * cos(temp_4 + 2.6f));
            poke(frame, 4u, 0.5f + 0.5f * cos(temp_4 + 3.2f));
            poke(frame, 8u, 0.5f + 0.5f * cos(temp_4 + 3.8f));
            return;
        }
        z_x = temp_1;
        z_y = temp_2;
    }
    poke(frame, 0u, 0.0f);
    poke(frame, 4u, 0.0f);
    poke(frame, 8u, 0.0f);
}

ARGOT_INLINE void computeMain_thread(u32 columns, u32 wave, u32 group_x, u32 group_y, u32 row, u32 group_z, u64 globals, u64 frame)
{
    u32 pixel_x = group_x * 8u + wave;
    u32 pixel_y = group_y * 8u + row;
    u64 temp = peek<u64>(globals, 16u);
    Array<u32, 6> temp_1 = texture_size(temp, 0u);
    u32 size_x = temp_1[0];
    u32 size_y = temp_1[1];
    if (pixel_x >= size_x || pixel_y >= size_y)
    {
        return;
    }
    f32 temp_2 = f32(size_x);
    f32 offset_x = (f32(pixel_x) + 0.5f - 0.5f * temp_2) / temp_2;
    f32 offset_y = (f32(pixel_y) + 0.5f - 0.5f * f32(size_y)) / temp_2;
    f32 temp_3 = 4.0f * exp2(-peek<f32>(globals, 8u));
    colorOf_fn_1(peek<f32>(globals, 0u) + temp_3 * offset_x, peek<f32>(globals, 4u) + temp_3 * offset_y, frame);
    store_texel(temp, pixel_x, pixel_y, 0u, 0u, 0u, peek<f32>(frame, 0u), peek<f32>(frame, 4u), peek<f32>(frame, 8u), 1.0f);
}

// Runs groups of 8 x 8 x 1 threads until the grid has none left.
void computeMain_runner(Grid& grid, const void* entry_params, const void* global_params)
{
    Scratch<0> group_memory;
    Scratch<frame_bytes(12, 0)> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    const u64 frame = frames.address();
    const u64 handle_at_16 = globals ? peek<u64>(globals, 16) : 0;
    const u32 longest = longest_run(8, 8);
    grid.drain_runs(longest, [&](u32 group_x, u32 group_y, u32 group_z, u32 groups) ARGOT_ALWAYS {
        const u32 columns = groups * 8;
        for (u32 row = 0; row < 8; ++row) {
            for (u32 wave = 0; wave < waves_in(columns); ++wave) computeMain_wave(columns, wave, group_x, group_y, row, group_z, globals, frame, handle_at_16);
        }
    });
}

// The exported functions call this and not each other, since another library may export the same names.
void computeMain_runner(const ComputeVaryingInput& input, const void* entry_params, const void* global_params, u32 threads)
{
    const u32 start[] = {input.startGroupID.x, input.startGroupID.y, input.startGroupID.z};
    const u32 end[] = {input.endGroupID.x, input.endGroupID.y, input.endGroupID.z};
    Grid grid(start, end, threads);
    grid.keep_together(groups_to_fill(8));
    on_threads(grid.threads, [&] { computeMain_runner(grid, entry_params, global_params); });
}

void computeMain_runner(const ComputeThreadVaryingInput& input, const void* entry_params, const void* global_params)
{
    Scratch<12> own_frame;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), frame = own_frame.address();
    const u32 group_x = input.groupID.x, group_y = input.groupID.y, group_z = input.groupID.z;
    const u32 groups_x = group_x + 1, groups_y = group_y + 1, groups_z = group_z + 1;
    const u32 row = input.groupThreadID.y + 8 * input.groupThreadID.z, columns = 8;
    const u32 wave = input.groupThreadID.x;
    computeMain_thread(columns, wave, group_x, group_y, row, group_z, globals, frame);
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

ARGOT_EXPORT void computeMain_Thread(ComputeThreadVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::computeMain_runner(*input, entryPointParams, globalParams);
}
