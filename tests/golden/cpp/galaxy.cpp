namespace argot {
namespace {

ARGOT_INLINE u32 attractMain_wave(u32 wave, u32 group_x, u32 group_y, u32 group_z, u64 globals, u64 shared, u64 frame, u32 point)
{
    u32 temp = point;
    while (true)
    {
        {
            switch (temp)
            {
            default:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, times_lanes(4u));
                vf32 acceleration_z = peek<vf32>(frame, times_lanes(8u));
                u32 batch = peek<u32>(frame, times_lanes(24u) + 20u);
                u32 thread = times_lanes(wave);
                poke(frame, times_lanes(24u) + 24u, thread);
                u32 index = group_x * 64u + thread;
                poke(frame, times_lanes(24u) + 16u, index);
                u64 temp_1 = peek<u64>(globals, 8u);
                poke(frame, times_lanes(24u), temp_1);
                u64 temp_2 = peek<u64>(globals, 16u);
                poke(frame, times_lanes(24u) + 8u, temp_2);
                Array<vf32, 3> temp_3 = load_linear<f32, 3, 32, 1>(temp_1, temp_2, index, Mask(true));
                vf32 position_x = temp_3[0];
                poke(frame, times_lanes(12u), position_x);
                vf32 position_y = temp_3[1];
                poke(frame, times_lanes(16u), position_y);
                vf32 position_z = temp_3[2];
                poke(frame, times_lanes(20u), position_z);
                acceleration_x = vf32(0.0f);
                acceleration_y = vf32(0.0f);
                acceleration_z = vf32(0.0f);
                batch = 0u;
                temp = 3u;
                poke(frame, 0u, acceleration_x);
                poke(frame, times_lanes(4u), acceleration_y);
                poke(frame, times_lanes(8u), acceleration_z);
                poke(frame, times_lanes(24u) + 20u, batch);
                goto next_0;
            }
            case 2u:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, times_lanes(4u));
                vf32 acceleration_z = peek<vf32>(frame, times_lanes(8u));
                u64 temp_1 = peek<u64>(frame, times_lanes(24u) + 8u);
                u32 index = peek<u32>(frame, times_lanes(24u) + 16u);
                f32 temp_2 = peek<f32>(peek<u64>(globals, 0u), 4u);
                u64 temp_3 = peek<u64>(frame, times_lanes(24u)) + u64(16u);
                Array<vf32, 3> temp_4 = load_linear<f32, 3, 32, 1>(temp_3, temp_1, index, Mask(true));
                store_linear<f32, 32, 1>(temp_3, temp_1, index, Mask(true), temp_4[0] + acceleration_x * temp_2, temp_4[1] + acceleration_y * temp_2, temp_4[2] + acceleration_z * temp_2);
                return 0u;
            }
            case 3u:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, times_lanes(4u));
                vf32 acceleration_z = peek<vf32>(frame, times_lanes(8u));
                u32 batch = peek<u32>(frame, times_lanes(24u) + 20u);
                u32 thread = peek<u32>(frame, times_lanes(24u) + 24u);
                u64 temp_1 = peek<u64>(frame, times_lanes(24u));
                u64 temp_2 = peek<u64>(frame, times_lanes(24u) + 8u);
                if (batch >= peek<u32>(peek<u64>(globals, 0u), 0u))
                {
                    temp = 2u;
                    goto next_0;
                }
                u32 temp_3 = batch + thread;
                Array<vf32, 3> temp_4 = load_linear<f32, 3, 32, 1>(temp_1, temp_2, temp_3, Mask(true));
                store_linear<f32, 1, 16>(shared, u64(0xFFFFFFFFFFFFFFFFu), thread * 16u, Mask(true), temp_4[0], temp_4[1], temp_4[2], load_linear<f32, 1, 32, 1>(temp_1 + u64(12u), temp_2, temp_3, Mask(true))[0]);
                return 5u;
            }
            case 4u:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, times_lanes(4u));
                vf32 acceleration_z = peek<vf32>(frame, times_lanes(8u));
                u32 batch = peek<u32>(frame, times_lanes(24u) + 20u);
                batch += 64u;
                temp = 3u;
                poke(frame, times_lanes(24u) + 20u, batch);
                goto next_0;
            }
            case 5u:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, times_lanes(4u));
                vf32 acceleration_z = peek<vf32>(frame, times_lanes(8u));
                vf32 position_x = peek<vf32>(frame, times_lanes(12u));
                vf32 position_y = peek<vf32>(frame, times_lanes(16u));
                vf32 position_z = peek<vf32>(frame, times_lanes(20u));
                for (u32 other = 0u; other < 64u; other++)
                {
                    u32 temp_1 = other * 16u;
                    Array<f32, 4> temp_2 = load<f32, 4, 1>(shared, u64(0xFFFFFFFFFFFFFFFFu), temp_1);
                    vf32 offset_x = temp_2[0] - position_x;
                    vf32 offset_y = temp_2[1] - position_y;
                    vf32 offset_z = temp_2[2] - position_z;
                    vf32 nearness = 1.0f / sqrt(offset_z * offset_z + (offset_y * offset_y + offset_x * offset_x) + 0.01f);
                    vf32 temp_3 = load<f32, 1, 1>(shared + u64(12u), u64(0xFFFFFFFFFFFFFFFFu), temp_1)[0] * nearness * nearness * nearness;
                    acceleration_x += offset_x * temp_3;
                    acceleration_y += offset_y * temp_3;
                    acceleration_z += offset_z * temp_3;
                }
                poke(frame, 0u, acceleration_x);
                poke(frame, times_lanes(4u), acceleration_y);
                poke(frame, times_lanes(8u), acceleration_z);
                return 6u;
            }
            case 6u:
                temp = 4u;
                goto next_0;
            }
            return 0u;
        }
        next_0:;
    }
}

ARGOT_INLINE void drawMain_wave(u32 columns, u32 wave, u32 group_x, u32 group_y, u32 row, u32 group_z, u64 globals, u64 handle_at_24, u64 handle_at_0, u64 handle_at_8, u64 handle_at_16)
{
    u32 temp = times_lanes(wave);
    u32 pixel_x = group_x * 8u + temp;
    u32 pixel_y = group_y * 8u + row;
    Array<u32, 6> temp_1 = texture_size(handle_at_24, 0u);
    u32 size_x = temp_1[0];
    u32 size_y = temp_1[1];
    Mask mask = keep_below<8>(columns - temp) & !(!counts_below(pixel_x, size_x) | Mask(pixel_y >= size_y));
    if (!any(mask))
    {
        return;
    }
    vu32 temp_2 = pixel_x + lane_index();
    f32 temp_3 = f32(size_y);
    vf32 place_x = 3.0f * (cast<vf32>(temp_2) + 0.5f - 0.5f * f32(size_x)) / temp_3;
    f32 place_y = 3.0f * (f32(pixel_y) + 0.5f - 0.5f * temp_3) / temp_3;
    vf32 glow_x = vf32(0.0f);
    vf32 glow_y = vf32(0.0f);
    vf32 glow_z = vf32(0.0f);
    for (u32 index = 0u; index < peek<u32>(handle_at_0, 0u); index++)
    {
        Array<f32, 3> temp_4 = load<f32, 3, 32>(handle_at_8, handle_at_16, index);
        vf32 offset_x = temp_4[0] - place_x;
        f32 offset_y = temp_4[1] - place_y;
        Array<f32, 1> temp_5 = load<f32, 1, 32>(handle_at_8 + u64(28u), handle_at_16, index);
        f32 temp_6 = 1.0f - temp_5[0];
        f32 color_x = temp_5[0] + 0.3f * temp_6;
        f32 color_y = 0.6f * temp_5[0] + 0.5f * temp_6;
        f32 color_z = 0.25f * temp_5[0] + temp_6;
        vf32 temp_7 = 3e-5f / (offset_y * offset_y + offset_x * offset_x + 3e-5f);
        glow_x += color_x * temp_7;
        glow_y += color_y * temp_7;
        glow_z += color_z * temp_7;
    }
    store_texel(handle_at_24, temp_2, vu32(pixel_y), vu32(0u), vu32(0u), vu32(0u), 1.0f - exp(-glow_x), 1.0f - exp(-glow_y), 1.0f - exp(-glow_z), vf32(1.0f), mask);
}

ARGOT_INLINE void drawMain_thread(u32 columns, u32 wave, u32 group_x, u32 group_y, u32 row, u32 group_z, u64 globals)
{
    u32 pixel_x = group_x * 8u + wave;
    u32 pixel_y = group_y * 8u + row;
    u64 temp = peek<u64>(globals, 24u);
    Array<u32, 6> temp_1 = texture_size(temp, 0u);
    u32 size_x = temp_1[0];
    u32 size_y = temp_1[1];
    if (pixel_x >= size_x || pixel_y >= size_y)
    {
        return;
    }
    f32 temp_2 = f32(size_y);
    f32 place_x = 3.0f * (f32(pixel_x) + 0.5f - 0.5f * f32(size_x)) / temp_2;
    f32 place_y = 3.0f * (f32(pixel_y) + 0.5f - 0.5f * temp_2) / temp_2;
    f32 glow_x = 0.0f;
    f32 glow_y = 0.0f;
    f32 glow_z = 0.0f;
    for (u32 index = 0u; index < peek<u32>(peek<u64>(globals, 0u), 0u); index++)
    {
        u64 temp_3 = peek<u64>(globals, 8u);
        u64 temp_4 = peek<u64>(globals, 16u);
        Array<f32, 3> temp_5 = load<f32, 3, 32>(temp_3, temp_4, index);
        f32 offset_x = temp_5[0] - place_x;
        f32 offset_y = temp_5[1] - place_y;
        Array<f32, 1> temp_6 = load<f32, 1, 32>(temp_3 + u64(28u), temp_4, index);
        f32 temp_7 = 1.0f - temp_6[0];
        f32 color_x = temp_6[0] + 0.3f * temp_7;
        f32 color_y = 0.6f * temp_6[0] + 0.5f * temp_7;
        f32 color_z = 0.25f * temp_6[0] + temp_7;
        f32 temp_8 = 3e-5f / (offset_y * offset_y + offset_x * offset_x + 3e-5f);
        glow_x += color_x * temp_8;
        glow_y += color_y * temp_8;
        glow_z += color_z * temp_8;
    }
    store_texel(temp, pixel_x, pixel_y, 0u, 0u, 0u, 1.0f - exp(-glow_x), 1.0f - exp(-glow_y), 1.0f - exp(-glow_z), 1.0f);
}

// Runs groups of 64 x 1 x 1 threads until the grid has none left.
void attractMain_runner(Grid& grid, const void* entry_params, const void* global_params)
{
    Scratch<1024> group_memory;
    Scratch<waves_in(64) * frame_bytes(24, 28)> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    grid.drain([&](u32 group_x, u32 group_y, u32 group_z) ARGOT_ALWAYS {
        resume_waves<waves_in(64), frame_bytes(24, 28)>(frames.address(), [&](u64 frame, u32 wave, u32 point) ARGOT_ALWAYS {
            return attractMain_wave(wave, group_x, group_y, group_z, globals, shared, frame, point);
        });
    });
}

// The exported functions call this and not each other, since another library may export the same names.
void attractMain_runner(const ComputeVaryingInput& input, const void* entry_params, const void* global_params, u32 threads)
{
    const u32 start[] = {input.startGroupID.x, input.startGroupID.y, input.startGroupID.z};
    const u32 end[] = {input.endGroupID.x, input.endGroupID.y, input.endGroupID.z};
    Grid grid(start, end, threads);
    on_threads(grid.threads, [&] { attractMain_runner(grid, entry_params, global_params); });
}

// Runs groups of 8 x 8 x 1 threads until the grid has none left.
void drawMain_runner(Grid& grid, const void* entry_params, const void* global_params)
{
    Scratch<0> group_memory;
    Scratch<frame_bytes(0, 0)> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    const u64 frame = frames.address();
    const u64 handle_at_24 = globals ? peek<u64>(globals, 24) : 0;
    const u64 handle_at_0 = globals ? peek<u64>(globals, 0) : 0;
    const u64 handle_at_8 = globals ? peek<u64>(globals, 8) : 0;
    const u64 handle_at_16 = globals ? peek<u64>(globals, 16) : 0;
    const u32 longest = longest_run(8, 8);
    grid.drain_runs(longest, [&](u32 group_x, u32 group_y, u32 group_z, u32 groups) ARGOT_ALWAYS {
        const u32 columns = groups * 8;
        for (u32 row = 0; row < 8; ++row) {
            for (u32 wave = 0; wave < waves_in(columns); ++wave) drawMain_wave(columns, wave, group_x, group_y, row, group_z, globals, handle_at_24, handle_at_0, handle_at_8, handle_at_16);
        }
    });
}

// The exported functions call this and not each other, since another library may export the same names.
void drawMain_runner(const ComputeVaryingInput& input, const void* entry_params, const void* global_params, u32 threads)
{
    const u32 start[] = {input.startGroupID.x, input.startGroupID.y, input.startGroupID.z};
    const u32 end[] = {input.endGroupID.x, input.endGroupID.y, input.endGroupID.z};
    Grid grid(start, end, threads);
    grid.keep_together(groups_to_fill(8));
    on_threads(grid.threads, [&] { drawMain_runner(grid, entry_params, global_params); });
}

void drawMain_runner(const ComputeThreadVaryingInput& input, const void* entry_params, const void* global_params)
{
    Scratch<0> own_frame;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), frame = own_frame.address();
    const u32 group_x = input.groupID.x, group_y = input.groupID.y, group_z = input.groupID.z;
    const u32 groups_x = group_x + 1, groups_y = group_y + 1, groups_z = group_z + 1;
    const u32 row = input.groupThreadID.y + 8 * input.groupThreadID.z, columns = 8;
    const u32 wave = input.groupThreadID.x;
    drawMain_thread(columns, wave, group_x, group_y, row, group_z, globals);
}

#undef ARGOT_LANES
#define ARGOT_LANES ARGOT_FITTING(32)
namespace section_1 {

ARGOT_INLINE void driftMain_wave(u32 columns, u32 wave, u32 group_x, u32 group_y, u32 group_z, u64 globals, u64 handle_at_8, u64 handle_at_16, u64 handle_at_0)
{
    u32 index = group_x * 64u + times_lanes(wave);
    Array<vf32, 3> temp = load_linear<f32, 3, 32, 1>(handle_at_8 + u64(16u), handle_at_16, index, Mask(true));
    f32 temp_1 = peek<f32>(handle_at_0, 4u);
    Array<vf32, 3> temp_2 = load_linear<f32, 3, 32, 1>(handle_at_8, handle_at_16, index, Mask(true));
    store_linear<f32, 32, 1>(handle_at_8, handle_at_16, index, Mask(true), temp_2[0] + temp[0] * temp_1, temp_2[1] + temp[1] * temp_1, temp_2[2] + temp[2] * temp_1);
}

ARGOT_INLINE void driftMain_thread(u32 columns, u32 wave, u32 group_x, u32 group_y, u32 group_z, u64 globals)
{
    u32 index = group_x * 64u + wave;
    u64 temp = peek<u64>(globals, 8u);
    u64 temp_1 = peek<u64>(globals, 16u);
    Array<f32, 3> temp_2 = load<f32, 3, 32>(temp + u64(16u), temp_1, index);
    f32 temp_3 = peek<f32>(peek<u64>(globals, 0u), 4u);
    Array<f32, 3> temp_4 = load<f32, 3, 32>(temp, temp_1, index);
    store<f32, 32>(temp, temp_1, index, temp_4[0] + temp_2[0] * temp_3, temp_4[1] + temp_2[1] * temp_3, temp_4[2] + temp_2[2] * temp_3);
}

// Runs groups of 64 x 1 x 1 threads until the grid has none left.
void driftMain_runner(Grid& grid, const void* entry_params, const void* global_params)
{
    Scratch<0> group_memory;
    Scratch<frame_bytes(0, 0)> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    const u64 frame = frames.address();
    const u64 handle_at_8 = globals ? peek<u64>(globals, 8) : 0;
    const u64 handle_at_16 = globals ? peek<u64>(globals, 16) : 0;
    const u64 handle_at_0 = globals ? peek<u64>(globals, 0) : 0;
    const u32 longest = longest_run(64, 1);
    grid.drain_runs(longest, [&](u32 group_x, u32 group_y, u32 group_z, u32 groups) ARGOT_ALWAYS {
        const u32 columns = groups * 64;
        for (u32 row = 0; row < 1; ++row) {
            for (u32 wave = 0; wave < waves_in(columns); ++wave) driftMain_wave(columns, wave, group_x, group_y, group_z, globals, handle_at_8, handle_at_16, handle_at_0);
        }
    });
}

// The exported functions call this and not each other, since another library may export the same names.
void driftMain_runner(const ComputeVaryingInput& input, const void* entry_params, const void* global_params, u32 threads)
{
    const u32 start[] = {input.startGroupID.x, input.startGroupID.y, input.startGroupID.z};
    const u32 end[] = {input.endGroupID.x, input.endGroupID.y, input.endGroupID.z};
    Grid grid(start, end, threads);
    grid.keep_together(groups_to_fill(64));
    on_threads(grid.threads, [&] { driftMain_runner(grid, entry_params, global_params); });
}

void driftMain_runner(const ComputeThreadVaryingInput& input, const void* entry_params, const void* global_params)
{
    Scratch<0> own_frame;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), frame = own_frame.address();
    const u32 group_x = input.groupID.x, group_y = input.groupID.y, group_z = input.groupID.z;
    const u32 groups_x = group_x + 1, groups_y = group_y + 1, groups_z = group_z + 1;
    const u32 row = input.groupThreadID.y + 1 * input.groupThreadID.z, columns = 64;
    const u32 wave = input.groupThreadID.x;
    driftMain_thread(columns, wave, group_x, group_y, group_z, globals);
}

}  // namespace section_1
}  // namespace
}  // namespace argot

ARGOT_EXPORT void attractMain_Parallel(ComputeVaryingInput* input, void* entryPointParams, void* globalParams, uint32_t threads)
{
    argot::attractMain_runner(*input, entryPointParams, globalParams, threads);
}

ARGOT_EXPORT void attractMain(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::attractMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void attractMain_GroupRange(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::attractMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void attractMain_Group(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    const auto& group = input->startGroupID;
    ComputeVaryingInput range = {group, {group.x + 1, group.y + 1, group.z + 1}};
    argot::attractMain_runner(range, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void drawMain_Parallel(ComputeVaryingInput* input, void* entryPointParams, void* globalParams, uint32_t threads)
{
    argot::drawMain_runner(*input, entryPointParams, globalParams, threads);
}

ARGOT_EXPORT void drawMain(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::drawMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void drawMain_GroupRange(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::drawMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void drawMain_Group(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    const auto& group = input->startGroupID;
    ComputeVaryingInput range = {group, {group.x + 1, group.y + 1, group.z + 1}};
    argot::drawMain_runner(range, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void drawMain_Thread(ComputeThreadVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::drawMain_runner(*input, entryPointParams, globalParams);
}

ARGOT_EXPORT void driftMain_Parallel(ComputeVaryingInput* input, void* entryPointParams, void* globalParams, uint32_t threads)
{
    argot::section_1::driftMain_runner(*input, entryPointParams, globalParams, threads);
}

ARGOT_EXPORT void driftMain(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::section_1::driftMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void driftMain_GroupRange(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::section_1::driftMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void driftMain_Group(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    const auto& group = input->startGroupID;
    ComputeVaryingInput range = {group, {group.x + 1, group.y + 1, group.z + 1}};
    argot::section_1::driftMain_runner(range, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void driftMain_Thread(ComputeThreadVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::section_1::driftMain_runner(*input, entryPointParams, globalParams);
}
