namespace argot {
namespace {

ARGOT_INLINE u32 attractMain_wave(u32 group_x, u32 wave, u32 group_y, u32 group_z, u64 globals, u64 shared, u64 frame, u32 point)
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
                vf32 acceleration_y = peek<vf32>(frame, 32u);
                vf32 acceleration_z = peek<vf32>(frame, 64u);
                u32 batch = peek<u32>(frame, 116u);
                u32 thread = wave * 8u;
                poke(frame, 120u, thread);
                u32 index = group_x * 64u + thread;
                poke(frame, 112u, index);
                u64 temp_1 = peek<u64>(globals, 8u);
                poke(frame, 96u, temp_1);
                u64 temp_2 = peek<u64>(globals, 16u);
                poke(frame, 104u, temp_2);
                Array<vf32, 3> temp_3 = load_linear<f32, 3, 32, 1>(temp_1, temp_2, index, Mask(true));
                vf32 position_x = temp_3[0];
                poke(frame, 128u, position_x);
                vf32 position_y = temp_3[1];
                poke(frame, 160u, position_y);
                vf32 position_z = temp_3[2];
                poke(frame, 192u, position_z);
                acceleration_x = vf32(0.0f);
                acceleration_y = vf32(0.0f);
                acceleration_z = vf32(0.0f);
                batch = 0u;
                temp = 3u;
                poke(frame, 0u, acceleration_x);
                poke(frame, 32u, acceleration_y);
                poke(frame, 64u, acceleration_z);
                poke(frame, 116u, batch);
                goto next_0;
            }
            case 2u:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, 32u);
                vf32 acceleration_z = peek<vf32>(frame, 64u);
                u64 temp_1 = peek<u64>(frame, 104u);
                u32 index = peek<u32>(frame, 112u);
                f32 temp_2 = peek<f32>(peek<u64>(globals, 0u), 4u);
                u64 temp_3 = peek<u64>(frame, 96u) + u64(16u);
                Array<vf32, 3> temp_4 = load_linear<f32, 3, 32, 1>(temp_3, temp_1, index, Mask(true));
                store_linear<f32, 32, 1>(temp_3, temp_1, index, Mask(true), temp_4[0] + acceleration_x * temp_2, temp_4[1] + acceleration_y * temp_2, temp_4[2] + acceleration_z * temp_2);
                return 0u;
            }
            case 3u:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, 32u);
                vf32 acceleration_z = peek<vf32>(frame, 64u);
                u32 batch = peek<u32>(frame, 116u);
                u32 thread = peek<u32>(frame, 120u);
                u64 temp_1 = peek<u64>(frame, 96u);
                u64 temp_2 = peek<u64>(frame, 104u);
                if (batch >= peek<u32>(peek<u64>(globals, 0u), 0u))
                {
                    temp = 2u;
                    goto next_0;
                }
                u32 temp_3 = batch + thread;
                Array<vf32, 3> temp_4 = load_linear<f32, 3, 32, 1>(temp_1, temp_2, temp_3, Mask(true));
                store_linear<f32, 1, 16>(shared, 1009u, wave * 128u, Mask(true), temp_4[0], temp_4[1], temp_4[2], load_linear<f32, 1, 32, 1>(temp_1 + u64(12u), temp_2, temp_3, Mask(true))[0]);
                return 5u;
            }
            case 4u:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, 32u);
                vf32 acceleration_z = peek<vf32>(frame, 64u);
                u32 batch = peek<u32>(frame, 116u);
                batch += 64u;
                temp = 3u;
                poke(frame, 116u, batch);
                goto next_0;
            }
            case 5u:
            {
                vf32 acceleration_x = peek<vf32>(frame, 0u);
                vf32 acceleration_y = peek<vf32>(frame, 32u);
                vf32 acceleration_z = peek<vf32>(frame, 64u);
                vf32 position_x = peek<vf32>(frame, 128u);
                vf32 position_y = peek<vf32>(frame, 160u);
                vf32 position_z = peek<vf32>(frame, 192u);
                for (u32 other = 0u; other < 64u; other++)
                {
                    u32 temp_1 = other * 16u;
                    Array<f32, 4> temp_2 = load<f32, 4, 1>(shared, 1009u, temp_1);
                    vf32 offset_x = temp_2[0] - position_x;
                    vf32 offset_y = temp_2[1] - position_y;
                    vf32 offset_z = temp_2[2] - position_z;
                    vf32 nearness = 1.0f / sqrt(offset_z * offset_z + (offset_y * offset_y + offset_x * offset_x) + 0.01f);
                    vf32 temp_3 = load<f32, 1, 1>(shared + u64(12u), 1009u, temp_1)[0] * nearness * nearness * nearness;
                    acceleration_x += offset_x * temp_3;
                    acceleration_y += offset_y * temp_3;
                    acceleration_z += offset_z * temp_3;
                }
                poke(frame, 0u, acceleration_x);
                poke(frame, 32u, acceleration_y);
                poke(frame, 64u, acceleration_z);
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

ARGOT_INLINE void driftMain_wave(u32 group_x, u32 wave, u32 group_y, u32 group_z, u64 globals)
{
    u32 index = group_x * 64u + wave * 8u;
    u64 temp = peek<u64>(globals, 8u);
    u64 temp_1 = peek<u64>(globals, 16u);
    Array<vf32, 3> temp_2 = load_linear<f32, 3, 32, 1>(temp + u64(16u), temp_1, index, Mask(true));
    f32 temp_3 = peek<f32>(peek<u64>(globals, 0u), 4u);
    Array<vf32, 3> temp_4 = load_linear<f32, 3, 32, 1>(temp, temp_1, index, Mask(true));
    store_linear<f32, 32, 1>(temp, temp_1, index, Mask(true), temp_4[0] + temp_2[0] * temp_3, temp_4[1] + temp_2[1] * temp_3, temp_4[2] + temp_2[2] * temp_3);
}

ARGOT_INLINE void driftMain_thread(u32 group_x, u32 wave, u32 group_y, u32 group_z, u64 globals)
{
    u32 index = group_x * 64u + wave;
    u64 temp = peek<u64>(globals, 8u);
    u64 temp_1 = peek<u64>(globals, 16u);
    Array<f32, 3> temp_2 = load<f32, 3, 32>(temp + u64(16u), temp_1, index);
    f32 temp_3 = peek<f32>(peek<u64>(globals, 0u), 4u);
    Array<f32, 3> temp_4 = load<f32, 3, 32>(temp, temp_1, index);
    store<f32, 32>(temp, temp_1, index, temp_4[0] + temp_2[0] * temp_3, temp_4[1] + temp_2[1] * temp_3, temp_4[2] + temp_2[2] * temp_3);
}

ARGOT_INLINE void drawMain_wave(u32 group_x, u32 wave, u32 group_y, u32 group_z, u64 globals)
{
    u32 temp = wave * 8u;
    u32 pixel_x = group_x * 8u + temp % 8u;
    u32 pixel_y = group_y * 8u + temp / 8u;
    u64 temp_1 = peek<u64>(globals, 24u);
    Array<u32, 6> temp_2 = texture_size(temp_1, 0u);
    u32 size_x = temp_2[0];
    u32 size_y = temp_2[1];
    vu32 temp_3 = pixel_x + lanes_of<u32>(0u, 1u, 2u, 3u, 4u, 5u, 6u, 7u);
    Mask mask = !((temp_3 >= vu32(size_x)) | Mask(pixel_y >= size_y));
    if (!any(mask))
    {
        return;
    }
    f32 temp_4 = f32(size_y);
    vf32 place_x = 3.0f * (cast<vf32>(temp_3) + 0.5f - 0.5f * f32(size_x)) / temp_4;
    f32 place_y = 3.0f * (f32(pixel_y) + 0.5f - 0.5f * temp_4) / temp_4;
    vf32 glow_x = vf32(0.0f);
    vf32 glow_y = vf32(0.0f);
    vf32 glow_z = vf32(0.0f);
    for (u32 index = 0u; index < peek<u32>(peek<u64>(globals, 0u), 0u); index++)
    {
        u64 temp_5 = peek<u64>(globals, 8u);
        u64 temp_6 = peek<u64>(globals, 16u);
        Array<f32, 3> temp_7 = load<f32, 3, 32>(temp_5, temp_6, index);
        vf32 offset_x = temp_7[0] - place_x;
        f32 offset_y = temp_7[1] - place_y;
        Array<f32, 1> temp_8 = load<f32, 1, 32>(temp_5 + u64(28u), temp_6, index);
        f32 temp_9 = 1.0f - temp_8[0];
        f32 color_x = temp_8[0] + 0.3f * temp_9;
        f32 color_y = 0.6f * temp_8[0] + 0.5f * temp_9;
        f32 color_z = 0.25f * temp_8[0] + temp_9;
        vf32 temp_10 = 3e-5f / (offset_y * offset_y + offset_x * offset_x + 3e-5f);
        glow_x += color_x * temp_10;
        glow_y += color_y * temp_10;
        glow_z += color_z * temp_10;
    }
    vf32 temp_5 = 1.0f - exp(-glow_x);
    vf32 temp_6 = 1.0f - exp(-glow_y);
    vf32 temp_7 = 1.0f - exp(-glow_z);
    for (u32 temp_8 = ballot(mask); ;)
    {
        u32 temp_9 = lowest_bit(temp_8);
        store_texel(temp_1, pixel_x + temp_9, pixel_y, 0u, 0u, 0u, temp_5[temp_9], temp_6[temp_9], temp_7[temp_9], 1.0f);
        u32 temp_10 = temp_8 & (temp_8 - 1u);
        if (temp_10 == 0u)
        {
            break;
        }
        temp_8 = temp_10;
    }
}

ARGOT_INLINE void drawMain_thread(u32 group_x, u32 wave, u32 group_y, u32 group_z, u64 globals)
{
    u32 pixel_x = group_x * 8u + wave % 8u;
    u32 pixel_y = group_y * 8u + wave / 8u;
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
    Scratch<2048> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    grid.drain([&](u32 group_x, u32 group_y, u32 group_z) ARGOT_ALWAYS {
        resume_waves<8, 256>(frames.address(), [&](u64 frame, u32 wave, u32 point) ARGOT_ALWAYS {
            return attractMain_wave(group_x, wave, group_y, group_z, globals, shared, frame, point);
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

// Runs groups of 64 x 1 x 1 threads until the grid has none left.
void driftMain_runner(Grid& grid, const void* entry_params, const void* global_params)
{
    Scratch<0> group_memory;
    Scratch<0> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    grid.drain([&](u32 group_x, u32 group_y, u32 group_z) ARGOT_ALWAYS {
        const u64 frame = frames.address();
        for (u32 wave = 0; wave < 8; ++wave) driftMain_wave(group_x, wave, group_y, group_z, globals);
    });
}

// The exported functions call this and not each other, since another library may export the same names.
void driftMain_runner(const ComputeVaryingInput& input, const void* entry_params, const void* global_params, u32 threads)
{
    const u32 start[] = {input.startGroupID.x, input.startGroupID.y, input.startGroupID.z};
    const u32 end[] = {input.endGroupID.x, input.endGroupID.y, input.endGroupID.z};
    Grid grid(start, end, threads);
    on_threads(grid.threads, [&] { driftMain_runner(grid, entry_params, global_params); });
}

void driftMain_runner(const ComputeThreadVaryingInput& input, const void* entry_params, const void* global_params)
{
    Scratch<0> own_frame;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), frame = own_frame.address();
    const u32 group_x = input.groupID.x, group_y = input.groupID.y, group_z = input.groupID.z;
    const u32 groups_x = group_x + 1, groups_y = group_y + 1, groups_z = group_z + 1;
    const u32 wave = input.groupThreadID.x + 64 * (input.groupThreadID.y + 1 * input.groupThreadID.z);
    driftMain_thread(group_x, wave, group_y, group_z, globals);
}

// Runs groups of 8 x 8 x 1 threads until the grid has none left.
void drawMain_runner(Grid& grid, const void* entry_params, const void* global_params)
{
    Scratch<0> group_memory;
    Scratch<0> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    grid.drain([&](u32 group_x, u32 group_y, u32 group_z) ARGOT_ALWAYS {
        const u64 frame = frames.address();
        for (u32 wave = 0; wave < 8; ++wave) drawMain_wave(group_x, wave, group_y, group_z, globals);
    });
}

// The exported functions call this and not each other, since another library may export the same names.
void drawMain_runner(const ComputeVaryingInput& input, const void* entry_params, const void* global_params, u32 threads)
{
    const u32 start[] = {input.startGroupID.x, input.startGroupID.y, input.startGroupID.z};
    const u32 end[] = {input.endGroupID.x, input.endGroupID.y, input.endGroupID.z};
    Grid grid(start, end, threads);
    on_threads(grid.threads, [&] { drawMain_runner(grid, entry_params, global_params); });
}

void drawMain_runner(const ComputeThreadVaryingInput& input, const void* entry_params, const void* global_params)
{
    Scratch<0> own_frame;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), frame = own_frame.address();
    const u32 group_x = input.groupID.x, group_y = input.groupID.y, group_z = input.groupID.z;
    const u32 groups_x = group_x + 1, groups_y = group_y + 1, groups_z = group_z + 1;
    const u32 wave = input.groupThreadID.x + 8 * (input.groupThreadID.y + 8 * input.groupThreadID.z);
    drawMain_thread(group_x, wave, group_y, group_z, globals);
}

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

ARGOT_EXPORT void driftMain_Parallel(ComputeVaryingInput* input, void* entryPointParams, void* globalParams, uint32_t threads)
{
    argot::driftMain_runner(*input, entryPointParams, globalParams, threads);
}

ARGOT_EXPORT void driftMain(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::driftMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void driftMain_GroupRange(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::driftMain_runner(*input, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void driftMain_Group(ComputeVaryingInput* input, void* entryPointParams, void* globalParams)
{
    const auto& group = input->startGroupID;
    ComputeVaryingInput range = {group, {group.x + 1, group.y + 1, group.z + 1}};
    argot::driftMain_runner(range, entryPointParams, globalParams, 1);
}

ARGOT_EXPORT void driftMain_Thread(ComputeThreadVaryingInput* input, void* entryPointParams, void* globalParams)
{
    argot::driftMain_runner(*input, entryPointParams, globalParams);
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
