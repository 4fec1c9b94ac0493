namespace argot {
namespace {

const u32 table[] = {
    0x3EA00000, 0x3E700000, 0x3DC00000, 0x3C800000,
};

ARGOT_INLINE u32 computeMain_wave(u32 wave, u32 group_x, u32 group_y, u32 group_z, u64 globals, u64 shared, u64 frame, u32 point)
{
    u32 temp = point;
    while (true)
    {
        switch (temp)
        {
        default:
        {
            u32 index = times_lanes(wave);
            u32 thread_x = index % 8u;
            poke(frame, 0u, thread_x);
            u32 thread_y = index / 8u;
            poke(frame, 4u, thread_y);
            u64 temp_1 = peek<u64>(globals, 0u);
            Array<u32, 6> temp_2 = texture_size(temp_1, 0u);
            u32 size_x = temp_2[0];
            poke(frame, 16u, size_x);
            u32 size_y = temp_2[1];
            poke(frame, 20u, size_y);
            u32 temp_3 = group_x * 8u;
            poke(frame, 8u, temp_3);
            u32 temp_4 = group_y * 8u;
            poke(frame, 12u, temp_4);
            u32 corner_x = temp_3 - 3u;
            u32 corner_y = temp_4 - 3u;
            Mask mask = Mask(true);
            for (u32 cell = index; ; cell += 64u)
            {
                vi32 temp_5 = cast<vi32>(cell + lane_index());
                Mask temp_6 = mask & counts_below(cell, 196);
                if (!any(temp_6))
                {
                    break;
                }
                vu32 place_x = cast<vu32>(temp_5 % 14);
                vu32 place_y = cast<vu32>(temp_5 / 14);
                Array<vf32, 4> temp_7 = load_texel<f32>(temp_1, cast<vu32>(min(max(vi32(0), cast<vi32>(corner_x + place_x)), vi32(i32(size_x - 1u)))), cast<vu32>(min(max(vi32(0), cast<vi32>(corner_y + place_y)), vi32(i32(size_y - 1u)))), vu32(0u), vu32(0u), vu32(0u), vu32(0u), temp_6);
                scatter<f32, 1>(shared, u64(0xFFFFFFFFFFFFFFFFu), place_y * 224u + place_x * 16u, temp_6, temp_7[0], temp_7[1], temp_7[2], temp_7[3]);
                mask = temp_6;
            }
            return 2u;
        }
        case 2u:
        {
            u32 thread_x = peek<u32>(frame, 0u);
            u32 thread_y = peek<u32>(frame, 4u);
            u32 temp_1 = peek<u32>(frame, 8u);
            u32 temp_2 = peek<u32>(frame, 12u);
            u32 size_x = peek<u32>(frame, 16u);
            u32 size_y = peek<u32>(frame, 20u);
            u32 middle_x = thread_x + 3u;
            u32 middle_y = thread_y + 3u;
            vf32 sum_x = vf32(0.0f);
            vf32 sum_y = vf32(0.0f);
            vf32 sum_z = vf32(0.0f);
            vf32 sum_w = vf32(0.0f);
            for (u32 y = 0xFFFFFFFDu; ; y++)
            {
                i32 temp_3 = i32(y);
                if (temp_3 > 3)
                {
                    break;
                }
                for (u32 x = 0xFFFFFFFDu; ; x++)
                {
                    i32 temp_4 = i32(x);
                    if (temp_4 > 3)
                    {
                        break;
                    }
                    u64 temp_5 = address_of(table);
                    f32 temp_6 = load<f32, 1, 1>(temp_5, 13u, u32(max(temp_4, i32(-x))) * 4u)[0] * load<f32, 1, 1>(temp_5, 13u, u32(max(temp_3, i32(-y))) * 4u)[0];
                    Array<vf32, 4> temp_7 = load_linear<f32, 4, 1, 16>(shared, 3121u, (middle_y + y) * 224u + (middle_x + x) * 16u, Mask(true));
                    sum_x += temp_6 * temp_7[0];
                    sum_y += temp_6 * temp_7[1];
                    sum_z += temp_6 * temp_7[2];
                    sum_w += temp_6 * temp_7[3];
                }
            }
            u32 pixel_x = temp_1 + thread_x;
            u32 pixel_y = temp_2 + thread_y;
            Mask temp_3 = counts_below(pixel_x, size_x) & Mask(pixel_y < size_y);
            if (any(temp_3))
            {
                store_texel(peek<u64>(globals, 8u), pixel_x + lane_index(), vu32(pixel_y), vu32(0u), vu32(0u), vu32(0u), sum_x, sum_y, sum_z, sum_w, temp_3);
            }
            return 0u;
        }
        }
        return 0u;
    }
}

// Runs groups of 8 x 8 x 1 threads until the grid has none left.
void computeMain_runner(Grid& grid, const void* entry_params, const void* global_params)
{
    Scratch<3136> group_memory;
    Scratch<waves_in(64) * frame_bytes(0, 24)> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    grid.drain([&](u32 group_x, u32 group_y, u32 group_z) ARGOT_ALWAYS {
        resume_waves<waves_in(64), frame_bytes(0, 24)>(frames.address(), [&](u64 frame, u32 wave, u32 point) ARGOT_ALWAYS {
            return computeMain_wave(wave, group_x, group_y, group_z, globals, shared, frame, point);
        });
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
