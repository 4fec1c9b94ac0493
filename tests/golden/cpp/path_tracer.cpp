namespace argot {
namespace {

void Random_init_fn(vu32 seed_x, u32 seed_y, u64 frame, Mask mask)
{
    u32 state = seed_y * 0x2C9277B5u + 0xAC564B05u;
    u32 word = (shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    vu32 state_1 = (seed_x + ((word >> 22u) ^ word)) * 0x2C9277B5u + 0xAC564B05u;
    vu32 word_1 = (short_shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    vu32 this_ = (word_1 >> 22u) ^ word_1;
    vu32 temp = peek<vu32>(frame, 0u);
    poke(frame, 0u, select(mask, this_, temp));
}

void Random_nextPair_fn(u32 this_, u64 frame, Mask mask)
{
    u32 temp = times_lanes(this_);
    vu32 state = peek<vu32>(frame, temp) * 0x2C9277B5u + 0xAC564B05u;
    vu32 word = (short_shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    vu32 temp_1 = (word >> 22u) ^ word;
    vu32 temp_2 = peek<vu32>(frame, temp);
    poke(frame, temp, select(mask, temp_1, temp_2));
    vf32 first = cast<vf32>(temp_1 >> 8u) / 16777216.0f;
    vu32 state_1 = temp_1 * 0x2C9277B5u + 0xAC564B05u;
    vu32 word_1 = (short_shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    vu32 temp_3 = (word_1 >> 22u) ^ word_1;
    vu32 temp_4 = peek<vu32>(frame, temp);
    poke(frame, temp, select(mask, temp_3, temp_4));
    u32 temp_5 = times_lanes(4u);
    vf32 temp_6 = peek<vf32>(frame, temp_5);
    poke(frame, temp_5, select(mask, first, temp_6));
    u32 temp_7 = times_lanes(8u);
    vf32 temp_8 = peek<vf32>(frame, temp_7);
    poke(frame, temp_7, select(mask, cast<vf32>(temp_3 >> 8u) / 16777216.0f, temp_8));
}

ARGOT_INLINE void cameraMain_wave(u64 invocation, u64 globals, u64 frame)
{
    Mask temp = !is_uncalled(invocation, Mask(true));
    if (!any(temp))
    {
        return;
    }
    Array<vu32, 3> temp_1 = launch_index(invocation, temp);
    vu32 pixel_x = temp_1[0];
    vu32 pixel_y = temp_1[1];
    Array<u32, 3> temp_2 = launch_size(invocation);
    f32 size_x = f32(temp_2[0]);
    f32 size_y = f32(temp_2[1]);
    u64 temp_3 = peek<u64>(globals, 8u);
    f32 temp_4 = peek<f32>(temp_3, 0u);
    f32 temp_5 = peek<f32>(temp_3, 4u);
    f32 temp_6 = peek<f32>(temp_3, 8u);
    f32 temp_7 = peek<f32>(temp_3, 16u) - temp_4;
    f32 temp_8 = peek<f32>(temp_3, 20u) - temp_5;
    f32 temp_9 = peek<f32>(temp_3, 24u) - temp_6;
    f32 temp_10 = 1.0f / sqrt(temp_9 * temp_9 + (temp_8 * temp_8 + temp_7 * temp_7));
    f32 forward_x = temp_7 * temp_10;
    f32 forward_y = temp_8 * temp_10;
    f32 forward_z = temp_9 * temp_10;
    f32 temp_11 = forward_y * 0.0f;
    f32 temp_12 = temp_11 - forward_z;
    f32 temp_13 = forward_z * 0.0f - forward_x * 0.0f;
    f32 temp_14 = forward_x - temp_11;
    f32 temp_15 = 1.0f / sqrt(temp_14 * temp_14 + (temp_13 * temp_13 + temp_12 * temp_12));
    f32 right_x = temp_12 * temp_15;
    f32 right_y = temp_13 * temp_15;
    f32 right_z = temp_14 * temp_15;
    f32 down_x = forward_y * right_z - forward_z * right_y;
    f32 down_y = forward_z * right_x - forward_x * right_z;
    f32 down_z = forward_x * right_y - forward_y * right_x;
    u32 temp_16 = times_lanes(48u);
    vf32 temp_17 = peek<vf32>(frame, temp_16);
    poke(frame, temp_16, select(temp, vf32(0.0f), temp_17));
    u32 temp_18 = times_lanes(52u);
    vf32 temp_19 = peek<vf32>(frame, temp_18);
    poke(frame, temp_18, select(temp, vf32(0.0f), temp_19));
    u32 temp_20 = times_lanes(56u);
    vf32 temp_21 = peek<vf32>(frame, temp_20);
    poke(frame, temp_20, select(temp, vf32(0.0f), temp_21));
    Mask mask = temp;
    for (u32 index = 0u; index < peek<u32>(temp_3, 12u); index++)
    {
        Random_init_fn(pixel_x + (pixel_y << 16u), index, frame, mask);
        vu32 temp_22 = peek<vu32>(frame, 0u);
        u32 temp_23 = times_lanes(60u);
        vu32 temp_24 = peek<vu32>(frame, temp_23);
        poke(frame, temp_23, select(mask, temp_22, temp_24));
        Random_nextPair_fn(60u, frame, mask);
        vf32 film_x = 0.6f * (cast<vf32>(pixel_x) + peek<vf32>(frame, times_lanes(4u)) - 0.5f * size_x) / size_y;
        vf32 film_y = 0.6f * (cast<vf32>(pixel_y) + peek<vf32>(frame, times_lanes(8u)) - 0.5f * size_y) / size_y;
        u32 temp_25 = times_lanes(12u);
        vf32 temp_26 = peek<vf32>(frame, temp_25);
        poke(frame, temp_25, select(mask, vf32(temp_4), temp_26));
        u32 temp_27 = times_lanes(16u);
        vf32 temp_28 = peek<vf32>(frame, temp_27);
        poke(frame, temp_27, select(mask, vf32(temp_5), temp_28));
        u32 temp_29 = times_lanes(20u);
        vf32 temp_30 = peek<vf32>(frame, temp_29);
        poke(frame, temp_29, select(mask, vf32(temp_6), temp_30));
        vf32 temp_31 = forward_x + film_x * right_x + film_y * down_x;
        vf32 temp_32 = forward_y + film_x * right_y + film_y * down_y;
        vf32 temp_33 = forward_z + film_x * right_z + film_y * down_z;
        vf32 temp_34 = 1.0f / sqrt(temp_33 * temp_33 + (temp_32 * temp_32 + temp_31 * temp_31));
        u32 temp_35 = times_lanes(24u);
        vf32 temp_36 = peek<vf32>(frame, temp_35);
        poke(frame, temp_35, select(mask, temp_31 * temp_34, temp_36));
        u32 temp_37 = times_lanes(28u);
        vf32 temp_38 = peek<vf32>(frame, temp_37);
        poke(frame, temp_37, select(mask, temp_32 * temp_34, temp_38));
        u32 temp_39 = times_lanes(32u);
        vf32 temp_40 = peek<vf32>(frame, temp_39);
        poke(frame, temp_39, select(mask, temp_33 * temp_34, temp_40));
        u32 temp_41 = times_lanes(36u);
        vf32 temp_42 = peek<vf32>(frame, temp_41);
        poke(frame, temp_41, select(mask, vf32(1.0f), temp_42));
        u32 temp_43 = times_lanes(40u);
        vf32 temp_44 = peek<vf32>(frame, temp_43);
        poke(frame, temp_43, select(mask, vf32(1.0f), temp_44));
        u32 temp_45 = times_lanes(44u);
        vf32 temp_46 = peek<vf32>(frame, temp_45);
        poke(frame, temp_45, select(mask, vf32(1.0f), temp_46));
        Mask mask_1 = Mask(false);
        for (u32 bounce = 0u; ; bounce++)
        {
            Mask temp_47{};
            if (bounce < peek<u32>(temp_3, 28u))
            {
                vf32 temp_48 = peek<vf32>(frame, temp_43);
                vf32 temp_49 = peek<vf32>(frame, temp_45);
                temp_47 = (peek<vf32>(frame, temp_41) > vf32(0.0f)) | (temp_48 > vf32(0.0f)) | (temp_49 > vf32(0.0f));
            }
            else
            {
                temp_47 = Mask(false);
            }
            Mask temp_48 = mask & temp_47;
            Mask temp_49 = mask_1 | (mask & !temp_47);
            if (!any(temp_48))
            {
                mask = temp_49;
                break;
            }
            trace_ray(invocation, frame, 12u, 52u, vu64(peek<u64>(globals, 0u)), vu32(0u), vu32(0xFFu), vu32(0u), vu32(2u), vu32(0u), peek<vf32>(frame, temp_25), peek<vf32>(frame, temp_27), peek<vf32>(frame, temp_29), vf32(0.002f), peek<vf32>(frame, temp_35), peek<vf32>(frame, temp_37), peek<vf32>(frame, temp_39), vf32(1000.0f), temp_48);
            if (has_failed(invocation))
            {
                mask = temp_49;
                break;
            }
            mask = temp_48;
            mask_1 = temp_49;
        }
        if (!any(mask))
        {
            return;
        }
    }
    f32 temp_22 = f32(peek<u32>(temp_3, 12u));
    store_texel(peek<u64>(globals, 32u), pixel_x, pixel_y, vu32(0u), vu32(0u), vu32(0u), pow(1.0f - exp(-1.4f * (peek<vf32>(frame, temp_16) / temp_22)), vf32(0.45454544f)), pow(1.0f - exp(-1.4f * (peek<vf32>(frame, temp_18) / temp_22)), vf32(0.45454544f)), pow(1.0f - exp(-1.4f * (peek<vf32>(frame, temp_20) / temp_22)), vf32(0.45454544f)), vf32(1.0f), mask);
}

ARGOT_INLINE void skyMiss_wave(u64 invocation, u64 frame)
{
    Mask mask = !is_uncalled(invocation, Mask(true));
    if (!any(mask))
    {
        return;
    }
    borrow_payload(invocation, frame, 0u, 52u, mask);
    Array<vf32, 3> temp = ARGOT_EACH_LANE(query_world_direction)(mask, current_search(invocation, mask), true);
    vf32 direction_x = temp[0];
    vf32 direction_y = temp[1];
    vf32 direction_z = temp[2];
    vf32 temp_1 = sqrt(min(vf32(1.0f), max(vf32(0.0f), direction_y)));
    vf32 temp_2 = 1.0f - temp_1;
    vf32 sky_x = 0.1f * temp_1 + 0.62f * temp_2;
    vf32 sky_y = 0.22f * temp_1 + 0.6f * temp_2;
    vf32 sky_z = 0.52f * temp_1 + 0.58f * temp_2;
    vf32 glare = pow(min(vf32(1.0f), max(vf32(0.0f), direction_z * -0.51f + (direction_y * 0.66f + direction_x * -0.55f))), vf32(24.0f));
    u32 temp_3 = times_lanes(24u);
    vf32 temp_4 = peek<vf32>(frame, temp_3);
    u32 temp_5 = times_lanes(28u);
    vf32 temp_6 = peek<vf32>(frame, temp_5);
    u32 temp_7 = times_lanes(32u);
    vf32 temp_8 = peek<vf32>(frame, temp_7);
    u32 temp_9 = times_lanes(36u);
    vf32 temp_10 = peek<vf32>(frame, temp_9);
    u32 temp_11 = times_lanes(40u);
    vf32 temp_12 = peek<vf32>(frame, temp_11);
    u32 temp_13 = times_lanes(44u);
    vf32 temp_14 = peek<vf32>(frame, temp_13);
    vf32 temp_15 = peek<vf32>(frame, temp_9);
    poke(frame, temp_9, select(mask, temp_10 + temp_4 * (sky_x + glare * 1.5f), temp_15));
    vf32 temp_16 = peek<vf32>(frame, temp_11);
    poke(frame, temp_11, select(mask, temp_12 + temp_6 * (sky_y + glare * 1.3f), temp_16));
    vf32 temp_17 = peek<vf32>(frame, temp_13);
    poke(frame, temp_13, select(mask, temp_14 + temp_8 * (sky_z + glare), temp_17));
    vf32 temp_18 = peek<vf32>(frame, temp_3);
    poke(frame, temp_3, select(mask, vf32(0.0f), temp_18));
    vf32 temp_19 = peek<vf32>(frame, temp_5);
    poke(frame, temp_5, select(mask, vf32(0.0f), temp_19));
    vf32 temp_20 = peek<vf32>(frame, temp_7);
    poke(frame, temp_7, select(mask, vf32(0.0f), temp_20));
}

ARGOT_INLINE void shadowMiss_wave(u64 invocation, u64 frame)
{
    Mask mask = !is_uncalled(invocation, Mask(true));
    if (!any(mask))
    {
        return;
    }
    borrow_payload(invocation, frame, 0u, 4u, mask);
    vu32 temp = peek<vu32>(frame, 0u);
    poke(frame, 0u, select(mask, vu32(1u), temp));
}

void Random_nextDirection_fn(u32 this_, u64 frame, Mask mask)
{
    u32 temp = times_lanes(this_);
    vu32 state = peek<vu32>(frame, temp) * 0x2C9277B5u + 0xAC564B05u;
    vu32 word = (short_shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    vu32 temp_1 = (word >> 22u) ^ word;
    vu32 temp_2 = peek<vu32>(frame, temp);
    poke(frame, temp, select(mask, temp_1, temp_2));
    vf32 height = 2.0f * (cast<vf32>(temp_1 >> 8u) / 16777216.0f) - 1.0f;
    vu32 state_1 = temp_1 * 0x2C9277B5u + 0xAC564B05u;
    vu32 word_1 = (short_shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    vu32 temp_3 = (word_1 >> 22u) ^ word_1;
    vu32 temp_4 = peek<vu32>(frame, temp);
    poke(frame, temp, select(mask, temp_3, temp_4));
    vf32 angle = 6.2831855f * (cast<vf32>(temp_3 >> 8u) / 16777216.0f);
    vf32 radius = sqrt(1.0f - height * height);
    vf32 temp_5 = peek<vf32>(frame, 0u);
    poke(frame, 0u, select(mask, radius * cos(angle), temp_5));
    u32 temp_6 = times_lanes(4u);
    vf32 temp_7 = peek<vf32>(frame, temp_6);
    poke(frame, temp_6, select(mask, radius * sin(angle), temp_7));
    u32 temp_8 = times_lanes(8u);
    vf32 temp_9 = peek<vf32>(frame, temp_8);
    poke(frame, temp_8, select(mask, height, temp_9));
}

void extend_fn(u32 path, vf32 objectNormal_x, vf32 objectNormal_y, vf32 objectNormal_z, u64 invocation, u64 frame, u64 globals, Mask mask)
{
    vu64 temp = current_search(invocation, mask);
    Array<vf32, 3> temp_1 = ARGOT_EACH_LANE(query_world_origin)(mask, temp, true);
    Array<vf32, 1> temp_2 = ARGOT_EACH_LANE(query_t)(mask, temp, true);
    Array<vf32, 3> temp_3 = ARGOT_EACH_LANE(query_world_direction)(mask, temp, true);
    vf32 position_x = temp_1[0] + temp_2[0] * temp_3[0];
    vf32 position_y = temp_1[1] + temp_2[0] * temp_3[1];
    vf32 position_z = temp_1[2] + temp_2[0] * temp_3[2];
    Array<vf32, 12> temp_4 = ARGOT_EACH_LANE(query_world_to_object)(mask, temp, true);
    vf32 temp_5 = objectNormal_z * temp_4[2] + (objectNormal_y * temp_4[1] + objectNormal_x * temp_4[0]);
    vf32 temp_6 = objectNormal_z * temp_4[5] + (objectNormal_y * temp_4[4] + objectNormal_x * temp_4[3]);
    vf32 temp_7 = objectNormal_z * temp_4[8] + (objectNormal_y * temp_4[7] + objectNormal_x * temp_4[6]);
    vf32 temp_8 = 1.0f / sqrt(temp_7 * temp_7 + (temp_6 * temp_6 + temp_5 * temp_5));
    vf32 normal_x = temp_5 * temp_8;
    vf32 normal_y = temp_6 * temp_8;
    vf32 normal_z = temp_7 * temp_8;
    u32 temp_9 = times_lanes(12u);
    vu64 temp_10 = peek<vu64>(frame, temp_9);
    poke(frame, temp_9, select(mask, record_address(invocation, mask), temp_10));
    vu64 temp_11 = peek<vu64>(frame, temp_9);
    u32 temp_12 = path + 48u;
    u32 temp_13 = times_lanes(temp_12);
    vu32 temp_14 = peek<vu32>(frame, temp_13);
    u32 temp_15 = times_lanes(20u);
    vf32 temp_16 = peek<vf32>(frame, temp_15);
    poke(frame, temp_15, select(mask, temp_3[0], temp_16));
    u32 temp_17 = times_lanes(24u);
    vf32 temp_18 = peek<vf32>(frame, temp_17);
    poke(frame, temp_17, select(mask, temp_3[1], temp_18));
    u32 temp_19 = times_lanes(28u);
    vf32 temp_20 = peek<vf32>(frame, temp_19);
    poke(frame, temp_19, select(mask, temp_3[2], temp_20));
    u32 temp_21 = times_lanes(32u);
    vf32 temp_22 = peek<vf32>(frame, temp_21);
    poke(frame, temp_21, select(mask, normal_x, temp_22));
    u32 temp_23 = times_lanes(36u);
    vf32 temp_24 = peek<vf32>(frame, temp_23);
    poke(frame, temp_23, select(mask, normal_y, temp_24));
    u32 temp_25 = times_lanes(40u);
    vf32 temp_26 = peek<vf32>(frame, temp_25);
    poke(frame, temp_25, select(mask, normal_z, temp_26));
    u32 temp_27 = times_lanes(44u);
    vf32 temp_28 = peek<vf32>(frame, temp_27);
    poke(frame, temp_27, select(mask, gather_at<f32, 1>(temp_11 + u64(16u), mask)[0], temp_28));
    u32 temp_29 = times_lanes(48u);
    vf32 temp_30 = peek<vf32>(frame, temp_29);
    poke(frame, temp_29, select(mask, vf32(0.0f), temp_30));
    u32 temp_31 = times_lanes(52u);
    vu32 temp_32 = peek<vu32>(frame, temp_31);
    poke(frame, temp_31, select(mask, temp_14, temp_32));
    call_shader(invocation, frame, 20u, 36u, gather_at<u32, 1>(temp_11 + u64(12u), mask)[0], mask);
    if (has_failed(invocation))
    {
        return;
    }
    Array<vf32, 1> temp_33 = gather_at<f32, 1>(temp_11 + u64(20u), mask);
    vu32 square_x = cast<vu32>(float_to_integer<vi32>(floor(position_x * temp_33[0])));
    vu32 square_y = cast<vu32>(float_to_integer<vi32>(floor(position_z * temp_33[0])));
    vf32 temp_34 = select(((square_x + square_y) & 1u) == vu32(0u), vf32(1.0f), vf32(0.55f));
    u32 temp_35 = times_lanes(path + 24u);
    vf32 temp_36 = peek<vf32>(frame, temp_35);
    u32 temp_37 = times_lanes(path + 28u);
    vf32 temp_38 = peek<vf32>(frame, temp_37);
    u32 temp_39 = times_lanes(path + 32u);
    vf32 temp_40 = peek<vf32>(frame, temp_39);
    vf32 temp_41 = peek<vf32>(frame, temp_35);
    poke(frame, temp_35, select(mask, temp_36 * (gather_at<f32, 1>(temp_11, mask)[0] * temp_34), temp_41));
    vf32 temp_42 = peek<vf32>(frame, temp_37);
    poke(frame, temp_37, select(mask, temp_38 * (gather_at<f32, 1>(temp_11 + u64(4u), mask)[0] * temp_34), temp_42));
    vf32 temp_43 = peek<vf32>(frame, temp_39);
    poke(frame, temp_39, select(mask, temp_40 * (gather_at<f32, 1>(temp_11 + u64(8u), mask)[0] * temp_34), temp_43));
    u32 temp_44 = times_lanes(path);
    vf32 temp_45 = peek<vf32>(frame, temp_44);
    poke(frame, temp_44, select(mask, position_x, temp_45));
    u32 temp_46 = times_lanes(path + 4u);
    vf32 temp_47 = peek<vf32>(frame, temp_46);
    poke(frame, temp_46, select(mask, position_y, temp_47));
    u32 temp_48 = times_lanes(path + 8u);
    vf32 temp_49 = peek<vf32>(frame, temp_48);
    poke(frame, temp_48, select(mask, position_z, temp_49));
    vf32 temp_50 = peek<vf32>(frame, temp_15);
    vf32 temp_51 = peek<vf32>(frame, temp_17);
    vf32 temp_52 = peek<vf32>(frame, temp_19);
    vf32 temp_53 = 1.0f / sqrt(temp_52 * temp_52 + (temp_51 * temp_51 + temp_50 * temp_50));
    u32 temp_54 = times_lanes(path + 12u);
    vf32 temp_55 = peek<vf32>(frame, temp_54);
    poke(frame, temp_54, select(mask, temp_50 * temp_53, temp_55));
    u32 temp_56 = times_lanes(path + 16u);
    vf32 temp_57 = peek<vf32>(frame, temp_56);
    poke(frame, temp_56, select(mask, temp_51 * temp_53, temp_57));
    u32 temp_58 = times_lanes(path + 20u);
    vf32 temp_59 = peek<vf32>(frame, temp_58);
    poke(frame, temp_58, select(mask, temp_52 * temp_53, temp_59));
    vu32 temp_60 = peek<vu32>(frame, temp_31);
    vu32 temp_61 = peek<vu32>(frame, temp_13);
    poke(frame, temp_13, select(mask, temp_60, temp_61));
    Random_nextDirection_fn(temp_12, frame, mask);
    vf32 temp_62 = -0.55f + 0.02f * peek<vf32>(frame, 0u);
    vf32 temp_63 = 0.66f + 0.02f * peek<vf32>(frame, times_lanes(4u));
    vf32 temp_64 = -0.51f + 0.02f * peek<vf32>(frame, times_lanes(8u));
    vf32 temp_65 = 1.0f / sqrt(temp_64 * temp_64 + (temp_63 * temp_63 + temp_62 * temp_62));
    vf32 toSun_x = temp_62 * temp_65;
    vf32 toSun_y = temp_63 * temp_65;
    vf32 toSun_z = temp_64 * temp_65;
    Mask temp_66 = normal_z * temp_3[2] + (normal_y * temp_3[1] + normal_x * temp_3[0]) < vf32(0.0f);
    vf32 sunlight = peek<vf32>(frame, temp_29) * (select(temp_66, normal_z, -normal_z) * toSun_z + (select(temp_66, normal_y, -normal_y) * toSun_y + select(temp_66, normal_x, -normal_x) * toSun_x));
    Mask temp_67 = sunlight > vf32(0.0f);
    Mask temp_68 = mask & temp_67;
    Mask mask_1{};
    Mask temp_69{};
    if (any(temp_68))
    {
        u32 temp_70 = times_lanes(56u);
        vu32 temp_71 = peek<vu32>(frame, temp_70);
        poke(frame, temp_70, select(temp_68, vu32(0u), temp_71));
        trace_ray(invocation, frame, 56u, 4u, vu64(peek<u64>(globals, 0u)), vu32(12u), vu32(0xFFu), vu32(1u), vu32(2u), vu32(1u), position_x, position_y, position_z, vf32(0.002f), toSun_x, toSun_y, toSun_z, vf32(1000.0f), temp_68);
        if (has_failed(invocation))
        {
            mask_1 = Mask(false);
            goto done_0;
        }
        mask_1 = temp_68;
        temp_69 = peek<vu32>(frame, temp_70) != vu32(0u);
    }
    else
    {
        mask_1 = Mask(false);
    }
    done_0:;
    Mask temp_70 = mask & !temp_67;
    Mask mask_2 = mask_1 | temp_70;
    if (!any(mask_2))
    {
        return;
    }
    Mask temp_71 = mask_2 & select(temp_70, Mask(false), temp_69);
    if (any(temp_71))
    {
        vf32 temp_72 = peek<vf32>(frame, temp_35);
        vf32 temp_73 = peek<vf32>(frame, temp_37);
        vf32 temp_74 = peek<vf32>(frame, temp_39);
        u32 temp_75 = times_lanes(path + 36u);
        vf32 temp_76 = peek<vf32>(frame, temp_75);
        u32 temp_77 = times_lanes(path + 40u);
        vf32 temp_78 = peek<vf32>(frame, temp_77);
        u32 temp_79 = times_lanes(path + 44u);
        vf32 temp_80 = peek<vf32>(frame, temp_79);
        vf32 temp_81 = peek<vf32>(frame, temp_75);
        poke(frame, temp_75, select(temp_71, temp_76 + temp_72 * 1.5f * sunlight, temp_81));
        vf32 temp_82 = peek<vf32>(frame, temp_77);
        poke(frame, temp_77, select(temp_71, temp_78 + temp_73 * 1.3f * sunlight, temp_82));
        vf32 temp_83 = peek<vf32>(frame, temp_79);
        poke(frame, temp_79, select(temp_71, temp_80 + temp_74 * sunlight, temp_83));
    }
}

ARGOT_INLINE void triangleHit_wave(u64 invocation, u64 frame, u64 globals)
{
    Mask mask = !is_uncalled(invocation, Mask(true));
    if (!any(mask))
    {
        return;
    }
    borrow_payload(invocation, frame, 60u, 52u, mask);
    vu64 temp = current_search(invocation, mask);
    vu32 first = 3u * (ARGOT_EACH_LANE(query_instance_custom_index)(mask, temp, true)[0] + ARGOT_EACH_LANE(query_primitive_index)(mask, temp, true)[0]);
    u64 temp_1 = peek<u64>(globals, 16u);
    u64 temp_2 = peek<u64>(globals, 24u);
    Array<vf32, 4> temp_3 = gather_apart<f32, 4, 16>(temp_1, temp_2, first, mask);
    vf32 origin_x = temp_3[0];
    vf32 origin_y = temp_3[1];
    vf32 origin_z = temp_3[2];
    Array<vf32, 4> temp_4 = gather_apart<f32, 4, 16>(temp_1, temp_2, first + 1u, mask);
    vf32 temp_5 = temp_4[0] - origin_x;
    vf32 temp_6 = temp_4[1] - origin_y;
    vf32 temp_7 = temp_4[2] - origin_z;
    Array<vf32, 4> temp_8 = gather_apart<f32, 4, 16>(temp_1, temp_2, first + 2u, mask);
    vf32 temp_9 = temp_8[0] - origin_x;
    vf32 temp_10 = temp_8[1] - origin_y;
    vf32 temp_11 = temp_8[2] - origin_z;
    extend_fn(60u, temp_6 * temp_11 - temp_7 * temp_10, temp_7 * temp_9 - temp_5 * temp_11, temp_5 * temp_10 - temp_6 * temp_9, invocation, frame, globals, mask);
    if (has_failed(invocation))
    {
        return;
    }
}

void Random_nextDirection_fn_1(u32 this_, u64 frame, Mask mask)
{
    u32 temp = times_lanes(this_);
    vu32 state = peek<vu32>(frame, temp) * 0x2C9277B5u + 0xAC564B05u;
    vu32 word = (short_shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    vu32 temp_1 = (word >> 22u) ^ word;
    vu32 temp_2 = peek<vu32>(frame, temp);
    poke(frame, temp, select(mask, temp_1, temp_2));
    vf32 height = 2.0f * (cast<vf32>(temp_1 >> 8u) / 16777216.0f) - 1.0f;
    vu32 state_1 = temp_1 * 0x2C9277B5u + 0xAC564B05u;
    vu32 word_1 = (short_shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    vu32 temp_3 = (word_1 >> 22u) ^ word_1;
    vu32 temp_4 = peek<vu32>(frame, temp);
    poke(frame, temp, select(mask, temp_3, temp_4));
    vf32 angle = 6.2831855f * (cast<vf32>(temp_3 >> 8u) / 16777216.0f);
    vf32 radius = sqrt(1.0f - height * height);
    vf32 temp_5 = peek<vf32>(frame, 0u);
    poke(frame, 0u, select(mask, radius * cos(angle), temp_5));
    u32 temp_6 = times_lanes(4u);
    vf32 temp_7 = peek<vf32>(frame, temp_6);
    poke(frame, temp_6, select(mask, radius * sin(angle), temp_7));
    u32 temp_8 = times_lanes(8u);
    vf32 temp_9 = peek<vf32>(frame, temp_8);
    poke(frame, temp_8, select(mask, height, temp_9));
}

void extend_fn_1(u32 path, vf32 objectNormal_x, vf32 objectNormal_y, vf32 objectNormal_z, u64 invocation, u64 frame, u64 globals, Mask mask)
{
    vu64 temp = current_search(invocation, mask);
    Array<vf32, 3> temp_1 = ARGOT_EACH_LANE(query_world_origin)(mask, temp, true);
    Array<vf32, 1> temp_2 = ARGOT_EACH_LANE(query_t)(mask, temp, true);
    Array<vf32, 3> temp_3 = ARGOT_EACH_LANE(query_world_direction)(mask, temp, true);
    vf32 position_x = temp_1[0] + temp_2[0] * temp_3[0];
    vf32 position_y = temp_1[1] + temp_2[0] * temp_3[1];
    vf32 position_z = temp_1[2] + temp_2[0] * temp_3[2];
    Array<vf32, 12> temp_4 = ARGOT_EACH_LANE(query_world_to_object)(mask, temp, true);
    vf32 temp_5 = objectNormal_z * temp_4[2] + (objectNormal_y * temp_4[1] + objectNormal_x * temp_4[0]);
    vf32 temp_6 = objectNormal_z * temp_4[5] + (objectNormal_y * temp_4[4] + objectNormal_x * temp_4[3]);
    vf32 temp_7 = objectNormal_z * temp_4[8] + (objectNormal_y * temp_4[7] + objectNormal_x * temp_4[6]);
    vf32 temp_8 = 1.0f / sqrt(temp_7 * temp_7 + (temp_6 * temp_6 + temp_5 * temp_5));
    vf32 normal_x = temp_5 * temp_8;
    vf32 normal_y = temp_6 * temp_8;
    vf32 normal_z = temp_7 * temp_8;
    u32 temp_9 = times_lanes(12u);
    vu64 temp_10 = peek<vu64>(frame, temp_9);
    poke(frame, temp_9, select(mask, record_address(invocation, mask), temp_10));
    vu64 temp_11 = peek<vu64>(frame, temp_9);
    u32 temp_12 = path + 48u;
    u32 temp_13 = times_lanes(temp_12);
    vu32 temp_14 = peek<vu32>(frame, temp_13);
    u32 temp_15 = times_lanes(20u);
    vf32 temp_16 = peek<vf32>(frame, temp_15);
    poke(frame, temp_15, select(mask, temp_3[0], temp_16));
    u32 temp_17 = times_lanes(24u);
    vf32 temp_18 = peek<vf32>(frame, temp_17);
    poke(frame, temp_17, select(mask, temp_3[1], temp_18));
    u32 temp_19 = times_lanes(28u);
    vf32 temp_20 = peek<vf32>(frame, temp_19);
    poke(frame, temp_19, select(mask, temp_3[2], temp_20));
    u32 temp_21 = times_lanes(32u);
    vf32 temp_22 = peek<vf32>(frame, temp_21);
    poke(frame, temp_21, select(mask, normal_x, temp_22));
    u32 temp_23 = times_lanes(36u);
    vf32 temp_24 = peek<vf32>(frame, temp_23);
    poke(frame, temp_23, select(mask, normal_y, temp_24));
    u32 temp_25 = times_lanes(40u);
    vf32 temp_26 = peek<vf32>(frame, temp_25);
    poke(frame, temp_25, select(mask, normal_z, temp_26));
    u32 temp_27 = times_lanes(44u);
    vf32 temp_28 = peek<vf32>(frame, temp_27);
    poke(frame, temp_27, select(mask, gather_at<f32, 1>(temp_11 + u64(16u), mask)[0], temp_28));
    u32 temp_29 = times_lanes(48u);
    vf32 temp_30 = peek<vf32>(frame, temp_29);
    poke(frame, temp_29, select(mask, vf32(0.0f), temp_30));
    u32 temp_31 = times_lanes(52u);
    vu32 temp_32 = peek<vu32>(frame, temp_31);
    poke(frame, temp_31, select(mask, temp_14, temp_32));
    call_shader(invocation, frame, 20u, 36u, gather_at<u32, 1>(temp_11 + u64(12u), mask)[0], mask);
    if (has_failed(invocation))
    {
        return;
    }
    Array<vf32, 1> temp_33 = gather_at<f32, 1>(temp_11 + u64(20u), mask);
    vu32 square_x = cast<vu32>(float_to_integer<vi32>(floor(position_x * temp_33[0])));
    vu32 square_y = cast<vu32>(float_to_integer<vi32>(floor(position_z * temp_33[0])));
    vf32 temp_34 = select(((square_x + square_y) & 1u) == vu32(0u), vf32(1.0f), vf32(0.55f));
    u32 temp_35 = times_lanes(path + 24u);
    vf32 temp_36 = peek<vf32>(frame, temp_35);
    u32 temp_37 = times_lanes(path + 28u);
    vf32 temp_38 = peek<vf32>(frame, temp_37);
    u32 temp_39 = times_lanes(path + 32u);
    vf32 temp_40 = peek<vf32>(frame, temp_39);
    vf32 temp_41 = peek<vf32>(frame, temp_35);
    poke(frame, temp_35, select(mask, temp_36 * (gather_at<f32, 1>(temp_11, mask)[0] * temp_34), temp_41));
    vf32 temp_42 = peek<vf32>(frame, temp_37);
    poke(frame, temp_37, select(mask, temp_38 * (gather_at<f32, 1>(temp_11 + u64(4u), mask)[0] * temp_34), temp_42));
    vf32 temp_43 = peek<vf32>(frame, temp_39);
    poke(frame, temp_39, select(mask, temp_40 * (gather_at<f32, 1>(temp_11 + u64(8u), mask)[0] * temp_34), temp_43));
    u32 temp_44 = times_lanes(path);
    vf32 temp_45 = peek<vf32>(frame, temp_44);
    poke(frame, temp_44, select(mask, position_x, temp_45));
    u32 temp_46 = times_lanes(path + 4u);
    vf32 temp_47 = peek<vf32>(frame, temp_46);
    poke(frame, temp_46, select(mask, position_y, temp_47));
    u32 temp_48 = times_lanes(path + 8u);
    vf32 temp_49 = peek<vf32>(frame, temp_48);
    poke(frame, temp_48, select(mask, position_z, temp_49));
    vf32 temp_50 = peek<vf32>(frame, temp_15);
    vf32 temp_51 = peek<vf32>(frame, temp_17);
    vf32 temp_52 = peek<vf32>(frame, temp_19);
    vf32 temp_53 = 1.0f / sqrt(temp_52 * temp_52 + (temp_51 * temp_51 + temp_50 * temp_50));
    u32 temp_54 = times_lanes(path + 12u);
    vf32 temp_55 = peek<vf32>(frame, temp_54);
    poke(frame, temp_54, select(mask, temp_50 * temp_53, temp_55));
    u32 temp_56 = times_lanes(path + 16u);
    vf32 temp_57 = peek<vf32>(frame, temp_56);
    poke(frame, temp_56, select(mask, temp_51 * temp_53, temp_57));
    u32 temp_58 = times_lanes(path + 20u);
    vf32 temp_59 = peek<vf32>(frame, temp_58);
    poke(frame, temp_58, select(mask, temp_52 * temp_53, temp_59));
    vu32 temp_60 = peek<vu32>(frame, temp_31);
    vu32 temp_61 = peek<vu32>(frame, temp_13);
    poke(frame, temp_13, select(mask, temp_60, temp_61));
    Random_nextDirection_fn_1(temp_12, frame, mask);
    vf32 temp_62 = -0.55f + 0.02f * peek<vf32>(frame, 0u);
    vf32 temp_63 = 0.66f + 0.02f * peek<vf32>(frame, times_lanes(4u));
    vf32 temp_64 = -0.51f + 0.02f * peek<vf32>(frame, times_lanes(8u));
    vf32 temp_65 = 1.0f / sqrt(temp_64 * temp_64 + (temp_63 * temp_63 + temp_62 * temp_62));
    vf32 toSun_x = temp_62 * temp_65;
    vf32 toSun_y = temp_63 * temp_65;
    vf32 toSun_z = temp_64 * temp_65;
    Mask temp_66 = normal_z * temp_3[2] + (normal_y * temp_3[1] + normal_x * temp_3[0]) < vf32(0.0f);
    vf32 sunlight = peek<vf32>(frame, temp_29) * (select(temp_66, normal_z, -normal_z) * toSun_z + (select(temp_66, normal_y, -normal_y) * toSun_y + select(temp_66, normal_x, -normal_x) * toSun_x));
    Mask temp_67 = sunlight > vf32(0.0f);
    Mask temp_68 = mask & temp_67;
    Mask mask_1{};
    Mask temp_69{};
    if (any(temp_68))
    {
        u32 temp_70 = times_lanes(56u);
        vu32 temp_71 = peek<vu32>(frame, temp_70);
        poke(frame, temp_70, select(temp_68, vu32(0u), temp_71));
        trace_ray(invocation, frame, 56u, 4u, vu64(peek<u64>(globals, 0u)), vu32(12u), vu32(0xFFu), vu32(1u), vu32(2u), vu32(1u), position_x, position_y, position_z, vf32(0.002f), toSun_x, toSun_y, toSun_z, vf32(1000.0f), temp_68);
        if (has_failed(invocation))
        {
            mask_1 = Mask(false);
            goto done_0;
        }
        mask_1 = temp_68;
        temp_69 = peek<vu32>(frame, temp_70) != vu32(0u);
    }
    else
    {
        mask_1 = Mask(false);
    }
    done_0:;
    Mask temp_70 = mask & !temp_67;
    Mask mask_2 = mask_1 | temp_70;
    if (!any(mask_2))
    {
        return;
    }
    Mask temp_71 = mask_2 & select(temp_70, Mask(false), temp_69);
    if (any(temp_71))
    {
        vf32 temp_72 = peek<vf32>(frame, temp_35);
        vf32 temp_73 = peek<vf32>(frame, temp_37);
        vf32 temp_74 = peek<vf32>(frame, temp_39);
        u32 temp_75 = times_lanes(path + 36u);
        vf32 temp_76 = peek<vf32>(frame, temp_75);
        u32 temp_77 = times_lanes(path + 40u);
        vf32 temp_78 = peek<vf32>(frame, temp_77);
        u32 temp_79 = times_lanes(path + 44u);
        vf32 temp_80 = peek<vf32>(frame, temp_79);
        vf32 temp_81 = peek<vf32>(frame, temp_75);
        poke(frame, temp_75, select(temp_71, temp_76 + temp_72 * 1.5f * sunlight, temp_81));
        vf32 temp_82 = peek<vf32>(frame, temp_77);
        poke(frame, temp_77, select(temp_71, temp_78 + temp_73 * 1.3f * sunlight, temp_82));
        vf32 temp_83 = peek<vf32>(frame, temp_79);
        poke(frame, temp_79, select(temp_71, temp_80 + temp_74 * sunlight, temp_83));
    }
}

ARGOT_INLINE void sphereHit_wave(u64 invocation, u64 frame, u64 globals)
{
    Mask mask = !is_uncalled(invocation, Mask(true));
    if (!any(mask))
    {
        return;
    }
    borrow_payload(invocation, frame, 60u, 52u, mask);
    Array<vf32, 3> temp = gather_from<f32, 3, 1>(attributes_address(invocation, mask), cast<vu64>(max(vu32(11u), attributes_size(invocation, mask)) - 11u), vu32(0u), mask);
    vf32 hit = temp[0];
    vf32 hit_1 = temp[1];
    vf32 hit_2 = temp[2];
    extend_fn_1(60u, hit, hit_1, hit_2, invocation, frame, globals, mask);
    if (has_failed(invocation))
    {
        return;
    }
}

ARGOT_INLINE void sphereIntersection_wave(u64 invocation)
{
    Mask mask = !is_uncalled(invocation, Mask(true));
    if (!any(mask))
    {
        return;
    }
    vu64 temp = current_search(invocation, mask);
    Array<vf32, 3> temp_1 = ARGOT_EACH_LANE(query_object_origin)(mask, temp, false);
    vf32 origin_x = temp_1[0];
    vf32 origin_y = temp_1[1];
    vf32 origin_z = temp_1[2];
    Array<vf32, 3> temp_2 = ARGOT_EACH_LANE(query_object_direction)(mask, temp, false);
    vf32 direction_x = temp_2[0];
    vf32 direction_y = temp_2[1];
    vf32 direction_z = temp_2[2];
    vf32 temp_3 = direction_z * direction_z + (direction_y * direction_y + direction_x * direction_x);
    vf32 nearest = -(origin_z * direction_z + (origin_y * direction_y + origin_x * direction_x)) / temp_3;
    vf32 closest_x = origin_x + nearest * direction_x;
    vf32 closest_y = origin_y + nearest * direction_y;
    vf32 closest_z = origin_z + nearest * direction_z;
    vf32 depth = 1.0f - (closest_z * closest_z + (closest_y * closest_y + closest_x * closest_x));
    Mask mask_1 = mask & !(depth < vf32(0.0f));
    if (!any(mask_1))
    {
        return;
    }
    vf32 halfChord = sqrt(depth / temp_3);
    vf32 temp_4 = nearest - halfChord;
    vf32 t = select(temp_4 >= ARGOT_EACH_LANE(query_t_min)(mask_1, temp, false)[0], temp_4, nearest + halfChord);
    vf32 hit = origin_x + t * direction_x;
    vf32 hit_1 = origin_y + t * direction_y;
    vf32 hit_2 = origin_z + t * direction_z;
    scatter_to<f32, 1>(reported_attributes(invocation, mask_1), vu64(u64(0xFFFFFFFFFFFFFFFFu)), vu32(0u), mask_1, hit, hit_1, hit_2);
    report_hit(invocation, 12u, t, vu32(0u), mask_1);
    Mask temp_5 = has_ended(invocation, mask_1);
    Mask mask_2 = mask_1 & !temp_5;
    if (!any(mask_2))
    {
        return;
    }
}

void ignoreHoles_fn(vf32 weights_x, vf32 weights_y, u64 invocation, u64 globals, Mask mask)
{
    vu64 temp = current_search(invocation, mask);
    vu32 first = 3u * (ARGOT_EACH_LANE(query_instance_custom_index)(mask, temp, false)[0] + ARGOT_EACH_LANE(query_primitive_index)(mask, temp, false)[0]);
    u64 temp_1 = peek<u64>(globals, 16u);
    u64 temp_2 = peek<u64>(globals, 24u);
    Array<vf32, 4> temp_3 = gather_apart<f32, 4, 16>(temp_1, temp_2, first, mask);
    vf32 origin_x = temp_3[0];
    vf32 origin_y = temp_3[1];
    Array<vf32, 4> temp_4 = gather_apart<f32, 4, 16>(temp_1, temp_2, first + 1u, mask);
    Array<vf32, 4> temp_5 = gather_apart<f32, 4, 16>(temp_1, temp_2, first + 2u, mask);
    vf32 place_x = origin_x + weights_x * (temp_4[0] - origin_x) + weights_y * (temp_5[0] - origin_x);
    vf32 place_y = origin_y + weights_x * (temp_4[1] - origin_y) + weights_y * (temp_5[1] - origin_y);
    vf32 cells_x = place_x * 6.0f;
    vf32 cells_y = place_y * 3.0f;
    vf32 temp_6 = cells_x - floor(cells_x) - 0.5f;
    vf32 temp_7 = cells_y - floor(cells_y) - 0.5f;
    Mask temp_8 = sqrt(temp_7 * temp_7 + temp_6 * temp_6) < vf32(0.42f);
    Mask temp_9 = mask & temp_8;
    Mask mask_1{};
    if (any(temp_9))
    {
        ignore_hit(invocation, temp_9);
        Mask temp_10 = has_ended(invocation, temp_9);
        Mask temp_11 = temp_9 & !temp_10;
        if (!any(temp_11))
        {
            mask_1 = Mask(false);
            goto done_0;
        }
        mask_1 = temp_11;
    }
    else
    {
        mask_1 = Mask(false);
    }
    done_0:;
    Mask mask_2 = mask_1 | (mask & !temp_8);
    if (!any(mask_2))
    {
        return;
    }
}

ARGOT_INLINE void latticeAnyHit_wave(u64 invocation, u64 frame, u64 globals)
{
    Mask mask = !is_uncalled(invocation, Mask(true));
    if (!any(mask))
    {
        return;
    }
    borrow_payload(invocation, frame, 0u, 52u, mask);
    Array<vf32, 2> temp = gather_from<f32, 2, 1>(attributes_address(invocation, mask), cast<vu64>(max(vu32(7u), attributes_size(invocation, mask)) - 7u), vu32(0u), mask);
    vf32 hit = temp[0];
    vf32 hit_1 = temp[1];
    ignoreHoles_fn(hit, hit_1, invocation, globals, mask);
    Mask temp_1 = has_ended(invocation, mask);
    Mask mask_1 = mask & !temp_1;
    if (!any(mask_1))
    {
        return;
    }
}

void ignoreHoles_fn_1(vf32 weights_x, vf32 weights_y, u64 invocation, u64 globals, Mask mask)
{
    vu64 temp = current_search(invocation, mask);
    vu32 first = 3u * (ARGOT_EACH_LANE(query_instance_custom_index)(mask, temp, false)[0] + ARGOT_EACH_LANE(query_primitive_index)(mask, temp, false)[0]);
    u64 temp_1 = peek<u64>(globals, 16u);
    u64 temp_2 = peek<u64>(globals, 24u);
    Array<vf32, 4> temp_3 = gather_apart<f32, 4, 16>(temp_1, temp_2, first, mask);
    vf32 origin_x = temp_3[0];
    vf32 origin_y = temp_3[1];
    Array<vf32, 4> temp_4 = gather_apart<f32, 4, 16>(temp_1, temp_2, first + 1u, mask);
    Array<vf32, 4> temp_5 = gather_apart<f32, 4, 16>(temp_1, temp_2, first + 2u, mask);
    vf32 place_x = origin_x + weights_x * (temp_4[0] - origin_x) + weights_y * (temp_5[0] - origin_x);
    vf32 place_y = origin_y + weights_x * (temp_4[1] - origin_y) + weights_y * (temp_5[1] - origin_y);
    vf32 cells_x = place_x * 6.0f;
    vf32 cells_y = place_y * 3.0f;
    vf32 temp_6 = cells_x - floor(cells_x) - 0.5f;
    vf32 temp_7 = cells_y - floor(cells_y) - 0.5f;
    Mask temp_8 = sqrt(temp_7 * temp_7 + temp_6 * temp_6) < vf32(0.42f);
    Mask temp_9 = mask & temp_8;
    Mask mask_1{};
    if (any(temp_9))
    {
        ignore_hit(invocation, temp_9);
        Mask temp_10 = has_ended(invocation, temp_9);
        Mask temp_11 = temp_9 & !temp_10;
        if (!any(temp_11))
        {
            mask_1 = Mask(false);
            goto done_0;
        }
        mask_1 = temp_11;
    }
    else
    {
        mask_1 = Mask(false);
    }
    done_0:;
    Mask mask_2 = mask_1 | (mask & !temp_8);
    if (!any(mask_2))
    {
        return;
    }
}

ARGOT_INLINE void latticeShadowAnyHit_wave(u64 invocation, u64 frame, u64 globals)
{
    Mask mask = !is_uncalled(invocation, Mask(true));
    if (!any(mask))
    {
        return;
    }
    borrow_payload(invocation, frame, 0u, 4u, mask);
    Array<vf32, 2> temp = gather_from<f32, 2, 1>(attributes_address(invocation, mask), cast<vu64>(max(vu32(7u), attributes_size(invocation, mask)) - 7u), vu32(0u), mask);
    vf32 hit = temp[0];
    vf32 hit_1 = temp[1];
    ignoreHoles_fn_1(hit, hit_1, invocation, globals, mask);
    Mask temp_1 = has_ended(invocation, mask);
    Mask mask_1 = mask & !temp_1;
    if (!any(mask_1))
    {
        return;
    }
}

void Random_nextDirection_fn_2(u32 this_, u64 frame, Mask mask)
{
    u32 temp = times_lanes(this_);
    vu32 state = peek<vu32>(frame, temp) * 0x2C9277B5u + 0xAC564B05u;
    vu32 word = (short_shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    vu32 temp_1 = (word >> 22u) ^ word;
    vu32 temp_2 = peek<vu32>(frame, temp);
    poke(frame, temp, select(mask, temp_1, temp_2));
    vf32 height = 2.0f * (cast<vf32>(temp_1 >> 8u) / 16777216.0f) - 1.0f;
    vu32 state_1 = temp_1 * 0x2C9277B5u + 0xAC564B05u;
    vu32 word_1 = (short_shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    vu32 temp_3 = (word_1 >> 22u) ^ word_1;
    vu32 temp_4 = peek<vu32>(frame, temp);
    poke(frame, temp, select(mask, temp_3, temp_4));
    vf32 angle = 6.2831855f * (cast<vf32>(temp_3 >> 8u) / 16777216.0f);
    vf32 radius = sqrt(1.0f - height * height);
    vf32 temp_5 = peek<vf32>(frame, 0u);
    poke(frame, 0u, select(mask, radius * cos(angle), temp_5));
    u32 temp_6 = times_lanes(4u);
    vf32 temp_7 = peek<vf32>(frame, temp_6);
    poke(frame, temp_6, select(mask, radius * sin(angle), temp_7));
    u32 temp_8 = times_lanes(8u);
    vf32 temp_9 = peek<vf32>(frame, temp_8);
    poke(frame, temp_8, select(mask, height, temp_9));
}

ARGOT_INLINE void matteMaterial_wave(u64 invocation, u64 frame)
{
    Mask mask = !is_uncalled(invocation, Mask(true));
    if (!any(mask))
    {
        return;
    }
    borrow_payload(invocation, frame, 12u, 36u, mask);
    vf32 temp = peek<vf32>(frame, times_lanes(24u));
    vf32 temp_1 = peek<vf32>(frame, times_lanes(28u));
    vf32 temp_2 = peek<vf32>(frame, times_lanes(32u));
    u32 temp_3 = times_lanes(12u);
    u32 temp_4 = times_lanes(16u);
    u32 temp_5 = times_lanes(20u);
    Mask temp_6 = temp_2 * peek<vf32>(frame, temp_5) + (temp_1 * peek<vf32>(frame, temp_4) + temp * peek<vf32>(frame, temp_3)) < vf32(0.0f);
    Random_nextDirection_fn_2(44u, frame, mask);
    vf32 temp_7 = peek<vf32>(frame, 0u);
    vf32 temp_8 = peek<vf32>(frame, times_lanes(4u));
    vf32 temp_9 = peek<vf32>(frame, times_lanes(8u));
    vf32 temp_10 = peek<vf32>(frame, temp_3);
    poke(frame, temp_3, select(mask, select(temp_6, temp, -temp) + 0.999f * temp_7, temp_10));
    vf32 temp_11 = peek<vf32>(frame, temp_4);
    poke(frame, temp_4, select(mask, select(temp_6, temp_1, -temp_1) + 0.999f * temp_8, temp_11));
    vf32 temp_12 = peek<vf32>(frame, temp_5);
    poke(frame, temp_5, select(mask, select(temp_6, temp_2, -temp_2) + 0.999f * temp_9, temp_12));
    u32 temp_13 = times_lanes(40u);
    vf32 temp_14 = peek<vf32>(frame, temp_13);
    poke(frame, temp_13, select(mask, vf32(1.0f), temp_14));
}

void Random_nextDirection_fn_3(u32 this_, u64 frame, Mask mask)
{
    u32 temp = times_lanes(this_);
    vu32 state = peek<vu32>(frame, temp) * 0x2C9277B5u + 0xAC564B05u;
    vu32 word = (short_shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    vu32 temp_1 = (word >> 22u) ^ word;
    vu32 temp_2 = peek<vu32>(frame, temp);
    poke(frame, temp, select(mask, temp_1, temp_2));
    vf32 height = 2.0f * (cast<vf32>(temp_1 >> 8u) / 16777216.0f) - 1.0f;
    vu32 state_1 = temp_1 * 0x2C9277B5u + 0xAC564B05u;
    vu32 word_1 = (short_shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    vu32 temp_3 = (word_1 >> 22u) ^ word_1;
    vu32 temp_4 = peek<vu32>(frame, temp);
    poke(frame, temp, select(mask, temp_3, temp_4));
    vf32 angle = 6.2831855f * (cast<vf32>(temp_3 >> 8u) / 16777216.0f);
    vf32 radius = sqrt(1.0f - height * height);
    vf32 temp_5 = peek<vf32>(frame, 0u);
    poke(frame, 0u, select(mask, radius * cos(angle), temp_5));
    u32 temp_6 = times_lanes(4u);
    vf32 temp_7 = peek<vf32>(frame, temp_6);
    poke(frame, temp_6, select(mask, radius * sin(angle), temp_7));
    u32 temp_8 = times_lanes(8u);
    vf32 temp_9 = peek<vf32>(frame, temp_8);
    poke(frame, temp_8, select(mask, height, temp_9));
}

ARGOT_INLINE void metalMaterial_wave(u64 invocation, u64 frame)
{
    Mask mask = !is_uncalled(invocation, Mask(true));
    if (!any(mask))
    {
        return;
    }
    borrow_payload(invocation, frame, 12u, 36u, mask);
    u32 temp = times_lanes(12u);
    vf32 temp_1 = peek<vf32>(frame, temp);
    u32 temp_2 = times_lanes(16u);
    vf32 temp_3 = peek<vf32>(frame, temp_2);
    u32 temp_4 = times_lanes(20u);
    vf32 temp_5 = peek<vf32>(frame, temp_4);
    vf32 temp_6 = peek<vf32>(frame, times_lanes(24u));
    vf32 temp_7 = peek<vf32>(frame, times_lanes(28u));
    vf32 temp_8 = peek<vf32>(frame, times_lanes(32u));
    vf32 temp_9 = (temp_5 * temp_8 + (temp_3 * temp_7 + temp_1 * temp_6)) * -2.0f;
    u32 temp_10 = times_lanes(36u);
    vf32 temp_11 = peek<vf32>(frame, temp_10);
    Random_nextDirection_fn_3(44u, frame, mask);
    vf32 temp_12 = peek<vf32>(frame, 0u);
    vf32 temp_13 = peek<vf32>(frame, times_lanes(4u));
    vf32 temp_14 = peek<vf32>(frame, times_lanes(8u));
    vf32 temp_15 = peek<vf32>(frame, temp);
    poke(frame, temp, select(mask, temp_9 * temp_6 + temp_1 + temp_11 * temp_12, temp_15));
    vf32 temp_16 = peek<vf32>(frame, temp_2);
    poke(frame, temp_2, select(mask, temp_9 * temp_7 + temp_3 + temp_11 * temp_13, temp_16));
    vf32 temp_17 = peek<vf32>(frame, temp_4);
    poke(frame, temp_4, select(mask, temp_9 * temp_8 + temp_5 + temp_11 * temp_14, temp_17));
    vf32 temp_18 = peek<vf32>(frame, temp_10);
    u32 temp_19 = times_lanes(40u);
    vf32 temp_20 = peek<vf32>(frame, temp_19);
    poke(frame, temp_19, select(mask, temp_18, temp_20));
}

ARGOT_INLINE void glassMaterial_wave(u64 invocation, u64 frame)
{
    Mask mask = !is_uncalled(invocation, Mask(true));
    if (!any(mask))
    {
        return;
    }
    borrow_payload(invocation, frame, 0u, 36u, mask);
    vf32 temp = peek<vf32>(frame, times_lanes(12u));
    vf32 temp_1 = peek<vf32>(frame, times_lanes(16u));
    vf32 temp_2 = peek<vf32>(frame, times_lanes(20u));
    vf32 temp_3 = peek<vf32>(frame, 0u);
    u32 temp_4 = times_lanes(4u);
    vf32 temp_5 = peek<vf32>(frame, temp_4);
    u32 temp_6 = times_lanes(8u);
    vf32 temp_7 = peek<vf32>(frame, temp_6);
    Mask isEntering = temp_2 * temp_7 + (temp_1 * temp_5 + temp * temp_3) < vf32(0.0f);
    vf32 normal_x = select(isEntering, temp, -temp);
    vf32 normal_y = select(isEntering, temp_1, -temp_1);
    vf32 normal_z = select(isEntering, temp_2, -temp_2);
    vf32 temp_8 = select(isEntering, vf32(0.6666667f), vf32(1.5f));
    vf32 temp_9 = normal_z * temp_7 + (normal_y * temp_5 + normal_x * temp_3);
    vf32 temp_10 = 1.0f - temp_8 * temp_8 * (1.0f - temp_9 * temp_9);
    Mask temp_11 = temp_10 < vf32(0.0f);
    vf32 temp_12 = temp_8 * temp_9 + sqrt(temp_10);
    vf32 refracted_x = select(temp_11, vf32(0.0f), temp_8 * temp_3 - temp_12 * normal_x);
    vf32 refracted_y = select(temp_11, vf32(0.0f), temp_8 * temp_5 - temp_12 * normal_y);
    vf32 refracted_z = select(temp_11, vf32(0.0f), temp_8 * temp_7 - temp_12 * normal_z);
    vf32 cosine = -(normal_z * select(isEntering, temp_7, refracted_z) + (normal_y * select(isEntering, temp_5, refracted_y) + normal_x * select(isEntering, temp_3, refracted_x)));
    vf32 temp_13 = min(vf32(1.0f), max(vf32(0.0f), 1.0f - cosine));
    vf32 reflectance = 0.04f + 0.96f * (temp_13 * temp_13 * temp_13 * temp_13 * temp_13);
    u32 temp_14 = times_lanes(32u);
    vu32 state = peek<vu32>(frame, temp_14) * 0x2C9277B5u + 0xAC564B05u;
    vu32 word = (short_shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    vu32 temp_15 = (word >> 22u) ^ word;
    vu32 temp_16 = peek<vu32>(frame, temp_14);
    poke(frame, temp_14, select(mask, temp_15, temp_16));
    Mask temp_17 = cast<vf32>(temp_15 >> 8u) / 16777216.0f < reflectance;
    vf32 temp_18{};
    vf32 temp_19{};
    vf32 temp_20{};
    if (any(mask & temp_17))
    {
        vf32 temp_21 = peek<vf32>(frame, 0u);
        vf32 temp_22 = peek<vf32>(frame, temp_4);
        vf32 temp_23 = peek<vf32>(frame, temp_6);
        vf32 temp_24 = (temp_23 * normal_z + (temp_22 * normal_y + temp_21 * normal_x)) * -2.0f;
        temp_18 = temp_24 * normal_x + temp_21;
        temp_19 = temp_24 * normal_y + temp_22;
        temp_20 = temp_24 * normal_z + temp_23;
    }
    Mask temp_21 = mask & !temp_17;
    vf32 temp_22 = peek<vf32>(frame, 0u);
    poke(frame, 0u, select(mask, select(temp_21, refracted_x, temp_18), temp_22));
    vf32 temp_23 = peek<vf32>(frame, temp_4);
    poke(frame, temp_4, select(mask, select(temp_21, refracted_y, temp_19), temp_23));
    vf32 temp_24 = peek<vf32>(frame, temp_6);
    poke(frame, temp_6, select(mask, select(temp_21, refracted_z, temp_20), temp_24));
}

void cameraMain_runner(void* state)
{
    Scratch<frame_bytes(64, 0)> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address(), globals = invocation_at(invocation).launch.globals;
    cameraMain_wave(invocation, globals, frame);
    repay_payload(invocation);
}

void skyMiss_runner(void* state)
{
    Scratch<frame_bytes(52, 0)> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address(), globals = invocation_at(invocation).launch.globals;
    skyMiss_wave(invocation, frame);
    repay_payload(invocation);
}

void shadowMiss_runner(void* state)
{
    Scratch<frame_bytes(4, 0)> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address(), globals = invocation_at(invocation).launch.globals;
    shadowMiss_wave(invocation, frame);
    repay_payload(invocation);
}

void triangleHit_runner(void* state)
{
    Scratch<frame_bytes(112, 0)> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address(), globals = invocation_at(invocation).launch.globals;
    triangleHit_wave(invocation, frame, globals);
    repay_payload(invocation);
}

void sphereHit_runner(void* state)
{
    Scratch<frame_bytes(112, 0)> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address(), globals = invocation_at(invocation).launch.globals;
    sphereHit_wave(invocation, frame, globals);
    repay_payload(invocation);
}

void sphereIntersection_runner(void* state)
{
    Scratch<frame_bytes(0, 0)> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address(), globals = invocation_at(invocation).launch.globals;
    sphereIntersection_wave(invocation);
    repay_payload(invocation);
}

void latticeAnyHit_runner(void* state)
{
    Scratch<frame_bytes(52, 0)> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address(), globals = invocation_at(invocation).launch.globals;
    latticeAnyHit_wave(invocation, frame, globals);
    repay_payload(invocation);
}

void latticeShadowAnyHit_runner(void* state)
{
    Scratch<frame_bytes(4, 0)> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address(), globals = invocation_at(invocation).launch.globals;
    latticeShadowAnyHit_wave(invocation, frame, globals);
    repay_payload(invocation);
}

void matteMaterial_runner(void* state)
{
    Scratch<frame_bytes(48, 0)> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address(), globals = invocation_at(invocation).launch.globals;
    matteMaterial_wave(invocation, frame);
    repay_payload(invocation);
}

void metalMaterial_runner(void* state)
{
    Scratch<frame_bytes(48, 0)> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address(), globals = invocation_at(invocation).launch.globals;
    metalMaterial_wave(invocation, frame);
    repay_payload(invocation);
}

void glassMaterial_runner(void* state)
{
    Scratch<frame_bytes(36, 0)> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address(), globals = invocation_at(invocation).launch.globals;
    glassMaterial_wave(invocation, frame);
    repay_payload(invocation);
}

}  // namespace
}  // namespace argot

ARGOT_EXPORT const argot::RayShader cameraMain = {argot::cameraMain_runner, argot::RayStage::RayGeneration, 0};

ARGOT_EXPORT const argot::RayShader skyMiss = {argot::skyMiss_runner, argot::RayStage::Miss, 0};

ARGOT_EXPORT const argot::RayShader shadowMiss = {argot::shadowMiss_runner, argot::RayStage::Miss, 0};

ARGOT_EXPORT const argot::RayShader triangleHit = {argot::triangleHit_runner, argot::RayStage::ClosestHit, 24};

ARGOT_EXPORT const argot::RayShader sphereHit = {argot::sphereHit_runner, argot::RayStage::ClosestHit, 24};

ARGOT_EXPORT const argot::RayShader sphereIntersection = {argot::sphereIntersection_runner, argot::RayStage::Intersection, 0};

ARGOT_EXPORT const argot::RayShader latticeAnyHit = {argot::latticeAnyHit_runner, argot::RayStage::AnyHit, 0};

ARGOT_EXPORT const argot::RayShader latticeShadowAnyHit = {argot::latticeShadowAnyHit_runner, argot::RayStage::AnyHit, 0};

ARGOT_EXPORT const argot::RayShader matteMaterial = {argot::matteMaterial_runner, argot::RayStage::Callable, 0};

ARGOT_EXPORT const argot::RayShader metalMaterial = {argot::metalMaterial_runner, argot::RayStage::Callable, 0};

ARGOT_EXPORT const argot::RayShader glassMaterial = {argot::glassMaterial_runner, argot::RayStage::Callable, 0};

ARGOT_EXPORT_ONCE argot::Shape* argot_CreateShape(const argot::Geometry* geometries, uint32_t count)
{
    return reinterpret_cast<argot::Shape*>(argot::create_shape(geometries, count));
}

ARGOT_EXPORT_ONCE void argot_DestroyShape(argot::Shape* shape) { delete reinterpret_cast<argot::BuiltShape*>(shape); }

ARGOT_EXPORT_ONCE argot::Scene* argot_CreateScene(const argot::Instance* instances, uint32_t count)
{
    return reinterpret_cast<argot::Scene*>(argot::create_scene(instances, count));
}

ARGOT_EXPORT_ONCE void argot_DestroyScene(argot::Scene* scene) { delete reinterpret_cast<argot::BuiltScene*>(scene); }

ARGOT_EXPORT_ONCE argot::RayStatus argot_DispatchRays(const argot::ShaderTable* table, const void* globalParams, uint32_t width,
                                                      uint32_t height, uint32_t depth, uint32_t threads)
{
    return argot::dispatch_rays(table, globalParams, { {width, height, depth} }, threads);
}
