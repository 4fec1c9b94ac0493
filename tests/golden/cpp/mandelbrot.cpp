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
            vf32 temp_8 = peek<vf32>(frame, 32u);
            poke(frame, 32u, select(temp_5, 0.5f + 0.5f * cos(temp_6 + 3.2f), temp_8));
            vf32 temp_9 = peek<vf32>(frame, 64u);
            poke(frame, 64u, select(temp_5, 0.5f + 0.5f * cos(temp_6 + 3.8f), temp_9));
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
    vf32 temp_1 = peek<vf32>(frame, 32u);
    poke(frame, 32u, select(mask, vf32(0.0f), temp_1));
    vf32 temp_2 = peek<vf32>(frame, 64u);
    poke(frame, 64u, select(mask, vf32(0.0f), temp_2));
}

ARGOT_INLINE void computeMain_wave(u32 group_x, u32 wave, u32 group_y, u32 group_z, u64 globals, u64 frame)
{
    u32 temp = wave * 8u;
    u32 pixel_x = group_x * 8u + temp % 8u;
    u32 pixel_y = group_y * 8u + temp / 8u;
    u64 temp_1 = peek<u64>(globals, 16u);
    Array<u32, 6> temp_2 = texture_size(temp_1, 0u);
    u32 size_x = temp_2[0];
    u32 size_y = temp_2[1];
    vu32 temp_3 = pixel_x + lanes_of<u32>(0u, 1u, 2u, 3u, 4u, 5u, 6u, 7u);
    Mask mask = !((temp_3 >= vu32(size_x)) | Mask(pixel_y >= size_y));
    if (!any(mask))
    {
        return;
    }
    f32 temp_4 = f32(size_x);
    vf32 offset_x = (cast<vf32>(temp_3) + 0.5f - 0.5f * temp_4) / temp_4;
    f32 offset_y = (f32(pixel_y) + 0.5f - 0.5f * f32(size_y)) / temp_4;
    f32 temp_5 = 4.0f * exp2(-peek<f32>(globals, 8u));
    colorOf_fn(peek<f32>(globals, 0u) + temp_5 * offset_x, peek<f32>(globals, 4u) + temp_5 * offset_y, frame, mask);
    vf32 temp_6 = peek<vf32>(frame, 0u);
    vf32 temp_7 = peek<vf32>(frame, 32u);
    vf32 temp_8 = peek<vf32>(frame, 64u);
    for (u32 temp_9 = ballot(mask); ;)
    {
        u32 temp_10 = lowest_bit(temp_9);
        store_texel(temp_1, pixel_x + temp_10, pixel_y, 0u, 0u, 0u, temp_6[temp_10], temp_7[temp_10], temp_8[temp_10], 1.0f);
        u32 temp_11 = temp_9 & (temp_9 - 1u);
        if (temp_11 == 0u)
        {
            break;
        }
        temp_9 = temp_11;
    }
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

ARGOT_INLINE void computeMain_thread(u32 group_x, u32 wave, u32 group_y, u32 group_z, u64 globals, u64 frame)
{
    u32 pixel_x = group_x * 8u + wave % 8u;
    u32 pixel_y = group_y * 8u + wave / 8u;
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
    Scratch<96> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    grid.drain([&](u32 group_x, u32 group_y, u32 group_z) ARGOT_ALWAYS {
        const u64 frame = frames.address();
        for (u32 wave = 0; wave < 8; ++wave) computeMain_wave(group_x, wave, group_y, group_z, globals, frame);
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

void computeMain_runner(const ComputeThreadVaryingInput& input, const void* entry_params, const void* global_params)
{
    Scratch<12> own_frame;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), frame = own_frame.address();
    const u32 group_x = input.groupID.x, group_y = input.groupID.y, group_z = input.groupID.z;
    const u32 groups_x = group_x + 1, groups_y = group_y + 1, groups_z = group_z + 1;
    const u32 wave = input.groupThreadID.x + 8 * (input.groupThreadID.y + 8 * input.groupThreadID.z);
    computeMain_thread(group_x, wave, group_y, group_z, globals, frame);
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
