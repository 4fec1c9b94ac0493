namespace argot {
namespace {

void Random_init_fn(u32 seed_x, u32 seed_y, u64 frame)
{
    u32 state = seed_y * 0x2C9277B5u + 0xAC564B05u;
    u32 word = (shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    u32 state_1 = (seed_x + ((word >> 22u) ^ word)) * 0x2C9277B5u + 0xAC564B05u;
    u32 word_1 = (shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    u32 this_ = (word_1 >> 22u) ^ word_1;
    poke(frame, 0u, this_);
}

void Random_nextPair_fn(u32 this_, u64 frame)
{
    u32 state = peek<u32>(frame, this_) * 0x2C9277B5u + 0xAC564B05u;
    u32 word = (shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    u32 temp = (word >> 22u) ^ word;
    poke(frame, this_, temp);
    f32 first = f32(temp >> 8u) / 16777216.0f;
    u32 state_1 = temp * 0x2C9277B5u + 0xAC564B05u;
    u32 word_1 = (shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    u32 temp_1 = (word_1 >> 22u) ^ word_1;
    poke(frame, this_, temp_1);
    poke(frame, 4u, first);
    poke(frame, 8u, f32(temp_1 >> 8u) / 16777216.0f);
}

ARGOT_INLINE void cameraMain_wave(u64 invocation, u64 globals, u64 frame)
{
    Array<u32, 3> temp = launch_index(invocation);
    u32 pixel_x = temp[0];
    u32 pixel_y = temp[1];
    Array<u32, 3> temp_1 = launch_size(invocation);
    f32 size_x = f32(temp_1[0]);
    f32 size_y = f32(temp_1[1]);
    u64 temp_2 = peek<u64>(globals, 8u);
    f32 temp_3 = peek<f32>(temp_2, 0u);
    f32 temp_4 = peek<f32>(temp_2, 4u);
    f32 temp_5 = peek<f32>(temp_2, 8u);
    f32 temp_6 = peek<f32>(temp_2, 16u) - temp_3;
    f32 temp_7 = peek<f32>(temp_2, 20u) - temp_4;
    f32 temp_8 = peek<f32>(temp_2, 24u) - temp_5;
    f32 temp_9 = 1.0f / sqrt(temp_8 * temp_8 + (temp_7 * temp_7 + temp_6 * temp_6));
    f32 forward_x = temp_6 * temp_9;
    f32 forward_y = temp_7 * temp_9;
    f32 forward_z = temp_8 * temp_9;
    f32 temp_10 = forward_y * 0.0f;
    f32 temp_11 = temp_10 - forward_z;
    f32 temp_12 = forward_z * 0.0f - forward_x * 0.0f;
    f32 temp_13 = forward_x - temp_10;
    f32 temp_14 = 1.0f / sqrt(temp_13 * temp_13 + (temp_12 * temp_12 + temp_11 * temp_11));
    f32 right_x = temp_11 * temp_14;
    f32 right_y = temp_12 * temp_14;
    f32 right_z = temp_13 * temp_14;
    f32 down_x = forward_y * right_z - forward_z * right_y;
    f32 down_y = forward_z * right_x - forward_x * right_z;
    f32 down_z = forward_x * right_y - forward_y * right_x;
    poke(frame, 48u, 0.0f);
    poke(frame, 52u, 0.0f);
    poke(frame, 56u, 0.0f);
    for (u32 index = 0u; index < peek<u32>(temp_2, 12u); index++)
    {
        Random_init_fn(pixel_x + (pixel_y << 16u), index, frame);
        poke(frame, 60u, peek<u32>(frame, 0u));
        Random_nextPair_fn(60u, frame);
        f32 film_x = 0.6f * (f32(pixel_x) + peek<f32>(frame, 4u) - 0.5f * size_x) / size_y;
        f32 film_y = 0.6f * (f32(pixel_y) + peek<f32>(frame, 8u) - 0.5f * size_y) / size_y;
        poke(frame, 12u, temp_3);
        poke(frame, 16u, temp_4);
        poke(frame, 20u, temp_5);
        f32 temp_15 = forward_x + film_x * right_x + film_y * down_x;
        f32 temp_16 = forward_y + film_x * right_y + film_y * down_y;
        f32 temp_17 = forward_z + film_x * right_z + film_y * down_z;
        f32 temp_18 = 1.0f / sqrt(temp_17 * temp_17 + (temp_16 * temp_16 + temp_15 * temp_15));
        poke(frame, 24u, temp_15 * temp_18);
        poke(frame, 28u, temp_16 * temp_18);
        poke(frame, 32u, temp_17 * temp_18);
        poke(frame, 36u, 1.0f);
        poke(frame, 40u, 1.0f);
        poke(frame, 44u, 1.0f);
        for (u32 bounce = 0u; ; bounce++)
        {
            bool temp_19{};
            if (bounce < peek<u32>(temp_2, 28u))
            {
                f32 temp_20 = peek<f32>(frame, 40u);
                f32 temp_21 = peek<f32>(frame, 44u);
                temp_19 = peek<f32>(frame, 36u) > 0.0f || temp_20 > 0.0f || temp_21 > 0.0f;
            }
            else
            {
                temp_19 = false;
            }
            if (!temp_19)
            {
                break;
            }
            trace_ray(invocation, peek<u64>(globals, 0u), 0u, 0xFFu, 0u, 2u, 0u, peek<f32>(frame, 12u), peek<f32>(frame, 16u), peek<f32>(frame, 20u), 0.002f, peek<f32>(frame, 24u), peek<f32>(frame, 28u), peek<f32>(frame, 32u), 1000.0f, frame + u64(12u), 52u);
            if (has_ended(invocation))
            {
                return;
            }
        }
    }
    f32 temp_15 = f32(peek<u32>(temp_2, 12u));
    store_texel(peek<u64>(globals, 32u), pixel_x, pixel_y, 0u, 0u, 0u, pow(1.0f - exp(-1.4f * (peek<f32>(frame, 48u) / temp_15)), 0.45454544f), pow(1.0f - exp(-1.4f * (peek<f32>(frame, 52u) / temp_15)), 0.45454544f), pow(1.0f - exp(-1.4f * (peek<f32>(frame, 56u) / temp_15)), 0.45454544f), 1.0f);
}

ARGOT_INLINE void skyMiss_wave(u64 invocation)
{
    u64 temp = payload_address(invocation);
    u32 temp_1 = payload_size(invocation);
    Array<f32, 3> temp_2 = query_world_direction(current_search(invocation), true);
    f32 direction_x = temp_2[0];
    f32 direction_y = temp_2[1];
    f32 direction_z = temp_2[2];
    f32 temp_3 = sqrt(min(1.0f, max(0.0f, direction_y)));
    f32 temp_4 = 1.0f - temp_3;
    f32 sky_x = 0.1f * temp_3 + 0.62f * temp_4;
    f32 sky_y = 0.22f * temp_3 + 0.6f * temp_4;
    f32 sky_z = 0.52f * temp_3 + 0.58f * temp_4;
    f32 glare = pow(min(1.0f, max(0.0f, direction_z * -0.51f + (direction_y * 0.66f + direction_x * -0.55f))), 24.0f);
    u32 temp_5 = max(35u, temp_1) - 35u;
    u64 temp_6 = temp + u64(24u);
    Array<f32, 3> temp_7 = load<f32, 3, 1>(temp_6, temp_5, 0u);
    u32 temp_8 = max(47u, temp_1) - 47u;
    u64 temp_9 = temp + u64(36u);
    Array<f32, 3> temp_10 = load<f32, 3, 1>(temp_9, temp_8, 0u);
    store<f32, 1>(temp_9, temp_8, 0u, temp_10[0] + temp_7[0] * (sky_x + glare * 1.5f), temp_10[1] + temp_7[1] * (sky_y + glare * 1.3f), temp_10[2] + temp_7[2] * (sky_z + glare));
    store<f32, 1>(temp_6, temp_5, 0u, 0.0f, 0.0f, 0.0f);
}

ARGOT_INLINE void shadowMiss_wave(u64 invocation)
{
    store<u32, 1>(payload_address(invocation), max(3u, payload_size(invocation)) - 3u, 0u, 1u);
}

void Random_nextDirection_fn(u32 this_, u64 frame)
{
    u32 state = peek<u32>(frame, this_) * 0x2C9277B5u + 0xAC564B05u;
    u32 word = (shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    u32 temp = (word >> 22u) ^ word;
    poke(frame, this_, temp);
    f32 height = 2.0f * (f32(temp >> 8u) / 16777216.0f) - 1.0f;
    u32 state_1 = temp * 0x2C9277B5u + 0xAC564B05u;
    u32 word_1 = (shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    u32 temp_1 = (word_1 >> 22u) ^ word_1;
    poke(frame, this_, temp_1);
    f32 angle = 6.2831855f * (f32(temp_1 >> 8u) / 16777216.0f);
    f32 radius = sqrt(1.0f - height * height);
    poke(frame, 0u, radius * cos(angle));
    poke(frame, 4u, radius * sin(angle));
    poke(frame, 8u, height);
}

void extend_fn(u32 path, f32 objectNormal_x, f32 objectNormal_y, f32 objectNormal_z, u64 invocation, u64 uniforms, u64 frame, u64 globals)
{
    u64 temp = current_search(invocation);
    Array<f32, 3> temp_1 = query_world_origin(temp, true);
    Array<f32, 1> temp_2 = query_t(temp, true);
    Array<f32, 3> temp_3 = query_world_direction(temp, true);
    f32 position_x = temp_1[0] + temp_2[0] * temp_3[0];
    f32 position_y = temp_1[1] + temp_2[0] * temp_3[1];
    f32 position_z = temp_1[2] + temp_2[0] * temp_3[2];
    Array<f32, 12> temp_4 = query_world_to_object(temp, true);
    f32 temp_5 = objectNormal_z * temp_4[2] + (objectNormal_y * temp_4[1] + objectNormal_x * temp_4[0]);
    f32 temp_6 = objectNormal_z * temp_4[5] + (objectNormal_y * temp_4[4] + objectNormal_x * temp_4[3]);
    f32 temp_7 = objectNormal_z * temp_4[8] + (objectNormal_y * temp_4[7] + objectNormal_x * temp_4[6]);
    f32 temp_8 = 1.0f / sqrt(temp_7 * temp_7 + (temp_6 * temp_6 + temp_5 * temp_5));
    f32 normal_x = temp_5 * temp_8;
    f32 normal_y = temp_6 * temp_8;
    f32 normal_z = temp_7 * temp_8;
    poke(frame, 12u, uniforms);
    u64 temp_9 = peek<u64>(frame, 12u);
    u32 temp_10 = path + 48u;
    u32 temp_11 = peek<u32>(frame, temp_10);
    poke(frame, 20u, temp_3[0]);
    poke(frame, 24u, temp_3[1]);
    poke(frame, 28u, temp_3[2]);
    poke(frame, 32u, normal_x);
    poke(frame, 36u, normal_y);
    poke(frame, 40u, normal_z);
    poke(frame, 44u, peek<f32>(temp_9, 16u));
    poke(frame, 48u, 0.0f);
    poke(frame, 52u, temp_11);
    call_shader(invocation, peek<u32>(temp_9, 12u), frame + u64(20u), 36u);
    if (has_ended(invocation))
    {
        return;
    }
    f32 temp_12 = peek<f32>(temp_9, 20u);
    u32 square_x = u32(float_to_integer<i32>(floor(position_x * temp_12)));
    u32 square_y = u32(float_to_integer<i32>(floor(position_z * temp_12)));
    f32 temp_13 = ((square_x + square_y) & 1u) == 0u ? 1.0f : 0.55f;
    u32 temp_14 = path + 24u;
    u32 temp_15 = path + 28u;
    f32 temp_16 = peek<f32>(frame, temp_15);
    u32 temp_17 = path + 32u;
    f32 temp_18 = peek<f32>(frame, temp_17);
    poke(frame, temp_14, peek<f32>(frame, temp_14) * (peek<f32>(temp_9, 0u) * temp_13));
    poke(frame, temp_15, temp_16 * (peek<f32>(temp_9, 4u) * temp_13));
    poke(frame, temp_17, temp_18 * (peek<f32>(temp_9, 8u) * temp_13));
    poke(frame, path, position_x);
    poke(frame, path + 4u, position_y);
    poke(frame, path + 8u, position_z);
    f32 temp_19 = peek<f32>(frame, 20u);
    f32 temp_20 = peek<f32>(frame, 24u);
    f32 temp_21 = peek<f32>(frame, 28u);
    f32 temp_22 = 1.0f / sqrt(temp_21 * temp_21 + (temp_20 * temp_20 + temp_19 * temp_19));
    poke(frame, path + 12u, temp_19 * temp_22);
    poke(frame, path + 16u, temp_20 * temp_22);
    poke(frame, path + 20u, temp_21 * temp_22);
    poke(frame, temp_10, peek<u32>(frame, 52u));
    Random_nextDirection_fn(temp_10, frame);
    f32 temp_23 = -0.55f + 0.02f * peek<f32>(frame, 0u);
    f32 temp_24 = 0.66f + 0.02f * peek<f32>(frame, 4u);
    f32 temp_25 = -0.51f + 0.02f * peek<f32>(frame, 8u);
    f32 temp_26 = 1.0f / sqrt(temp_25 * temp_25 + (temp_24 * temp_24 + temp_23 * temp_23));
    f32 toSun_x = temp_23 * temp_26;
    f32 toSun_y = temp_24 * temp_26;
    f32 toSun_z = temp_25 * temp_26;
    bool temp_27 = normal_z * temp_3[2] + (normal_y * temp_3[1] + normal_x * temp_3[0]) < 0.0f;
    f32 sunlight = peek<f32>(frame, 48u) * ((temp_27 ? normal_z : -normal_z) * toSun_z + ((temp_27 ? normal_y : -normal_y) * toSun_y + (temp_27 ? normal_x : -normal_x) * toSun_x));
    bool temp_28{};
    if (sunlight > 0.0f)
    {
        poke(frame, 56u, 0u);
        trace_ray(invocation, peek<u64>(globals, 0u), 12u, 0xFFu, 1u, 2u, 1u, position_x, position_y, position_z, 0.002f, toSun_x, toSun_y, toSun_z, 1000.0f, frame + u64(56u), 4u);
        if (has_ended(invocation))
        {
            return;
        }
        temp_28 = peek<u32>(frame, 56u) != 0u;
    }
    else
    {
        temp_28 = false;
    }
    if (temp_28)
    {
        f32 temp_29 = peek<f32>(frame, temp_15);
        f32 temp_30 = peek<f32>(frame, temp_17);
        u32 temp_31 = path + 36u;
        u32 temp_32 = path + 40u;
        f32 temp_33 = peek<f32>(frame, temp_32);
        u32 temp_34 = path + 44u;
        f32 temp_35 = peek<f32>(frame, temp_34);
        poke(frame, temp_31, peek<f32>(frame, temp_31) + peek<f32>(frame, temp_14) * 1.5f * sunlight);
        poke(frame, temp_32, temp_33 + temp_29 * 1.3f * sunlight);
        poke(frame, temp_34, temp_35 + temp_30 * sunlight);
    }
}

ARGOT_INLINE void triangleHit_wave(u64 invocation, u64 globals, u64 frame, u64 uniforms)
{
    u64 temp = payload_address(invocation);
    u32 temp_1 = payload_size(invocation);
    u64 temp_2 = current_search(invocation);
    u32 first = 3u * (query_instance_custom_index(temp_2, true)[0] + query_primitive_index(temp_2, true)[0]);
    u64 temp_3 = peek<u64>(globals, 16u);
    u64 temp_4 = peek<u64>(globals, 24u);
    Array<f32, 4> temp_5 = load<f32, 4, 16>(temp_3, temp_4, first);
    f32 origin_x = temp_5[0];
    f32 origin_y = temp_5[1];
    f32 origin_z = temp_5[2];
    Array<f32, 4> temp_6 = load<f32, 4, 16>(temp_3, temp_4, first + 1u);
    f32 temp_7 = temp_6[0] - origin_x;
    f32 temp_8 = temp_6[1] - origin_y;
    f32 temp_9 = temp_6[2] - origin_z;
    Array<f32, 4> temp_10 = load<f32, 4, 16>(temp_3, temp_4, first + 2u);
    f32 temp_11 = temp_10[0] - origin_x;
    f32 temp_12 = temp_10[1] - origin_y;
    f32 temp_13 = temp_10[2] - origin_z;
    u32 temp_14 = max(15u, temp_1) - 15u;
    Array<f32, 4> temp_15 = load<f32, 4, 1>(temp, temp_14, 0u);
    u32 temp_16 = max(31u, temp_1) - 31u;
    u64 temp_17 = temp + u64(16u);
    Array<f32, 4> temp_18 = load<f32, 4, 1>(temp_17, temp_16, 0u);
    u32 temp_19 = max(47u, temp_1) - 47u;
    u64 temp_20 = temp + u64(32u);
    Array<f32, 4> temp_21 = load<f32, 4, 1>(temp_20, temp_19, 0u);
    u32 temp_22 = max(51u, temp_1) - 51u;
    u64 temp_23 = temp + u64(48u);
    Array<u32, 1> temp_24 = load<u32, 1, 1>(temp_23, temp_22, 0u);
    poke(frame, 60u, temp_15[0]);
    poke(frame, 64u, temp_15[1]);
    poke(frame, 68u, temp_15[2]);
    poke(frame, 72u, temp_15[3]);
    poke(frame, 76u, temp_18[0]);
    poke(frame, 80u, temp_18[1]);
    poke(frame, 84u, temp_18[2]);
    poke(frame, 88u, temp_18[3]);
    poke(frame, 92u, temp_21[0]);
    poke(frame, 96u, temp_21[1]);
    poke(frame, 100u, temp_21[2]);
    poke(frame, 104u, temp_21[3]);
    poke(frame, 108u, temp_24[0]);
    extend_fn(60u, temp_8 * temp_13 - temp_9 * temp_12, temp_9 * temp_11 - temp_7 * temp_13, temp_7 * temp_12 - temp_8 * temp_11, invocation, uniforms, frame, globals);
    f32 temp_25 = peek<f32>(frame, 76u);
    f32 temp_26 = peek<f32>(frame, 80u);
    f32 temp_27 = peek<f32>(frame, 84u);
    f32 temp_28 = peek<f32>(frame, 88u);
    f32 temp_29 = peek<f32>(frame, 92u);
    f32 temp_30 = peek<f32>(frame, 96u);
    f32 temp_31 = peek<f32>(frame, 100u);
    f32 temp_32 = peek<f32>(frame, 104u);
    u32 temp_33 = peek<u32>(frame, 108u);
    store<f32, 1>(temp, temp_14, 0u, peek<f32>(frame, 60u), peek<f32>(frame, 64u), peek<f32>(frame, 68u), peek<f32>(frame, 72u));
    store<f32, 1>(temp_17, temp_16, 0u, temp_25, temp_26, temp_27, temp_28);
    store<f32, 1>(temp_20, temp_19, 0u, temp_29, temp_30, temp_31, temp_32);
    store<u32, 1>(temp_23, temp_22, 0u, temp_33);
    if (has_ended(invocation))
    {
        return;
    }
}

void Random_nextDirection_fn_1(u32 this_, u64 frame)
{
    u32 state = peek<u32>(frame, this_) * 0x2C9277B5u + 0xAC564B05u;
    u32 word = (shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    u32 temp = (word >> 22u) ^ word;
    poke(frame, this_, temp);
    f32 height = 2.0f * (f32(temp >> 8u) / 16777216.0f) - 1.0f;
    u32 state_1 = temp * 0x2C9277B5u + 0xAC564B05u;
    u32 word_1 = (shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    u32 temp_1 = (word_1 >> 22u) ^ word_1;
    poke(frame, this_, temp_1);
    f32 angle = 6.2831855f * (f32(temp_1 >> 8u) / 16777216.0f);
    f32 radius = sqrt(1.0f - height * height);
    poke(frame, 0u, radius * cos(angle));
    poke(frame, 4u, radius * sin(angle));
    poke(frame, 8u, height);
}

void extend_fn_1(u32 path, f32 objectNormal_x, f32 objectNormal_y, f32 objectNormal_z, u64 invocation, u64 uniforms, u64 frame, u64 globals)
{
    u64 temp = current_search(invocation);
    Array<f32, 3> temp_1 = query_world_origin(temp, true);
    Array<f32, 1> temp_2 = query_t(temp, true);
    Array<f32, 3> temp_3 = query_world_direction(temp, true);
    f32 position_x = temp_1[0] + temp_2[0] * temp_3[0];
    f32 position_y = temp_1[1] + temp_2[0] * temp_3[1];
    f32 position_z = temp_1[2] + temp_2[0] * temp_3[2];
    Array<f32, 12> temp_4 = query_world_to_object(temp, true);
    f32 temp_5 = objectNormal_z * temp_4[2] + (objectNormal_y * temp_4[1] + objectNormal_x * temp_4[0]);
    f32 temp_6 = objectNormal_z * temp_4[5] + (objectNormal_y * temp_4[4] + objectNormal_x * temp_4[3]);
    f32 temp_7 = objectNormal_z * temp_4[8] + (objectNormal_y * temp_4[7] + objectNormal_x * temp_4[6]);
    f32 temp_8 = 1.0f / sqrt(temp_7 * temp_7 + (temp_6 * temp_6 + temp_5 * temp_5));
    f32 normal_x = temp_5 * temp_8;
    f32 normal_y = temp_6 * temp_8;
    f32 normal_z = temp_7 * temp_8;
    poke(frame, 12u, uniforms);
    u64 temp_9 = peek<u64>(frame, 12u);
    u32 temp_10 = path + 48u;
    u32 temp_11 = peek<u32>(frame, temp_10);
    poke(frame, 20u, temp_3[0]);
    poke(frame, 24u, temp_3[1]);
    poke(frame, 28u, temp_3[2]);
    poke(frame, 32u, normal_x);
    poke(frame, 36u, normal_y);
    poke(frame, 40u, normal_z);
    poke(frame, 44u, peek<f32>(temp_9, 16u));
    poke(frame, 48u, 0.0f);
    poke(frame, 52u, temp_11);
    call_shader(invocation, peek<u32>(temp_9, 12u), frame + u64(20u), 36u);
    if (has_ended(invocation))
    {
        return;
    }
    f32 temp_12 = peek<f32>(temp_9, 20u);
    u32 square_x = u32(float_to_integer<i32>(floor(position_x * temp_12)));
    u32 square_y = u32(float_to_integer<i32>(floor(position_z * temp_12)));
    f32 temp_13 = ((square_x + square_y) & 1u) == 0u ? 1.0f : 0.55f;
    u32 temp_14 = path + 24u;
    u32 temp_15 = path + 28u;
    f32 temp_16 = peek<f32>(frame, temp_15);
    u32 temp_17 = path + 32u;
    f32 temp_18 = peek<f32>(frame, temp_17);
    poke(frame, temp_14, peek<f32>(frame, temp_14) * (peek<f32>(temp_9, 0u) * temp_13));
    poke(frame, temp_15, temp_16 * (peek<f32>(temp_9, 4u) * temp_13));
    poke(frame, temp_17, temp_18 * (peek<f32>(temp_9, 8u) * temp_13));
    poke(frame, path, position_x);
    poke(frame, path + 4u, position_y);
    poke(frame, path + 8u, position_z);
    f32 temp_19 = peek<f32>(frame, 20u);
    f32 temp_20 = peek<f32>(frame, 24u);
    f32 temp_21 = peek<f32>(frame, 28u);
    f32 temp_22 = 1.0f / sqrt(temp_21 * temp_21 + (temp_20 * temp_20 + temp_19 * temp_19));
    poke(frame, path + 12u, temp_19 * temp_22);
    poke(frame, path + 16u, temp_20 * temp_22);
    poke(frame, path + 20u, temp_21 * temp_22);
    poke(frame, temp_10, peek<u32>(frame, 52u));
    Random_nextDirection_fn_1(temp_10, frame);
    f32 temp_23 = -0.55f + 0.02f * peek<f32>(frame, 0u);
    f32 temp_24 = 0.66f + 0.02f * peek<f32>(frame, 4u);
    f32 temp_25 = -0.51f + 0.02f * peek<f32>(frame, 8u);
    f32 temp_26 = 1.0f / sqrt(temp_25 * temp_25 + (temp_24 * temp_24 + temp_23 * temp_23));
    f32 toSun_x = temp_23 * temp_26;
    f32 toSun_y = temp_24 * temp_26;
    f32 toSun_z = temp_25 * temp_26;
    bool temp_27 = normal_z * temp_3[2] + (normal_y * temp_3[1] + normal_x * temp_3[0]) < 0.0f;
    f32 sunlight = peek<f32>(frame, 48u) * ((temp_27 ? normal_z : -normal_z) * toSun_z + ((temp_27 ? normal_y : -normal_y) * toSun_y + (temp_27 ? normal_x : -normal_x) * toSun_x));
    bool temp_28{};
    if (sunlight > 0.0f)
    {
        poke(frame, 56u, 0u);
        trace_ray(invocation, peek<u64>(globals, 0u), 12u, 0xFFu, 1u, 2u, 1u, position_x, position_y, position_z, 0.002f, toSun_x, toSun_y, toSun_z, 1000.0f, frame + u64(56u), 4u);
        if (has_ended(invocation))
        {
            return;
        }
        temp_28 = peek<u32>(frame, 56u) != 0u;
    }
    else
    {
        temp_28 = false;
    }
    if (temp_28)
    {
        f32 temp_29 = peek<f32>(frame, temp_15);
        f32 temp_30 = peek<f32>(frame, temp_17);
        u32 temp_31 = path + 36u;
        u32 temp_32 = path + 40u;
        f32 temp_33 = peek<f32>(frame, temp_32);
        u32 temp_34 = path + 44u;
        f32 temp_35 = peek<f32>(frame, temp_34);
        poke(frame, temp_31, peek<f32>(frame, temp_31) + peek<f32>(frame, temp_14) * 1.5f * sunlight);
        poke(frame, temp_32, temp_33 + temp_29 * 1.3f * sunlight);
        poke(frame, temp_34, temp_35 + temp_30 * sunlight);
    }
}

ARGOT_INLINE void sphereHit_wave(u64 invocation, u64 frame, u64 uniforms, u64 globals)
{
    u64 temp = payload_address(invocation);
    u32 temp_1 = payload_size(invocation);
    Array<f32, 3> temp_2 = load<f32, 3, 1>(attributes_address(invocation), max(11u, attributes_size(invocation)) - 11u, 0u);
    f32 hit = temp_2[0];
    f32 hit_1 = temp_2[1];
    f32 hit_2 = temp_2[2];
    u32 temp_3 = max(15u, temp_1) - 15u;
    Array<f32, 4> temp_4 = load<f32, 4, 1>(temp, temp_3, 0u);
    u32 temp_5 = max(31u, temp_1) - 31u;
    u64 temp_6 = temp + u64(16u);
    Array<f32, 4> temp_7 = load<f32, 4, 1>(temp_6, temp_5, 0u);
    u32 temp_8 = max(47u, temp_1) - 47u;
    u64 temp_9 = temp + u64(32u);
    Array<f32, 4> temp_10 = load<f32, 4, 1>(temp_9, temp_8, 0u);
    u32 temp_11 = max(51u, temp_1) - 51u;
    u64 temp_12 = temp + u64(48u);
    Array<u32, 1> temp_13 = load<u32, 1, 1>(temp_12, temp_11, 0u);
    poke(frame, 60u, temp_4[0]);
    poke(frame, 64u, temp_4[1]);
    poke(frame, 68u, temp_4[2]);
    poke(frame, 72u, temp_4[3]);
    poke(frame, 76u, temp_7[0]);
    poke(frame, 80u, temp_7[1]);
    poke(frame, 84u, temp_7[2]);
    poke(frame, 88u, temp_7[3]);
    poke(frame, 92u, temp_10[0]);
    poke(frame, 96u, temp_10[1]);
    poke(frame, 100u, temp_10[2]);
    poke(frame, 104u, temp_10[3]);
    poke(frame, 108u, temp_13[0]);
    extend_fn_1(60u, hit, hit_1, hit_2, invocation, uniforms, frame, globals);
    f32 temp_14 = peek<f32>(frame, 76u);
    f32 temp_15 = peek<f32>(frame, 80u);
    f32 temp_16 = peek<f32>(frame, 84u);
    f32 temp_17 = peek<f32>(frame, 88u);
    f32 temp_18 = peek<f32>(frame, 92u);
    f32 temp_19 = peek<f32>(frame, 96u);
    f32 temp_20 = peek<f32>(frame, 100u);
    f32 temp_21 = peek<f32>(frame, 104u);
    u32 temp_22 = peek<u32>(frame, 108u);
    store<f32, 1>(temp, temp_3, 0u, peek<f32>(frame, 60u), peek<f32>(frame, 64u), peek<f32>(frame, 68u), peek<f32>(frame, 72u));
    store<f32, 1>(temp_6, temp_5, 0u, temp_14, temp_15, temp_16, temp_17);
    store<f32, 1>(temp_9, temp_8, 0u, temp_18, temp_19, temp_20, temp_21);
    store<u32, 1>(temp_12, temp_11, 0u, temp_22);
    if (has_ended(invocation))
    {
        return;
    }
}

ARGOT_INLINE void sphereIntersection_wave(u64 invocation, u64 frame)
{
    u64 temp = current_search(invocation);
    Array<f32, 3> temp_1 = query_object_origin(temp, false);
    f32 origin_x = temp_1[0];
    f32 origin_y = temp_1[1];
    f32 origin_z = temp_1[2];
    Array<f32, 3> temp_2 = query_object_direction(temp, false);
    f32 direction_x = temp_2[0];
    f32 direction_y = temp_2[1];
    f32 direction_z = temp_2[2];
    f32 temp_3 = direction_z * direction_z + (direction_y * direction_y + direction_x * direction_x);
    f32 nearest = -(origin_z * direction_z + (origin_y * direction_y + origin_x * direction_x)) / temp_3;
    f32 closest_x = origin_x + nearest * direction_x;
    f32 closest_y = origin_y + nearest * direction_y;
    f32 closest_z = origin_z + nearest * direction_z;
    f32 depth = 1.0f - (closest_z * closest_z + (closest_y * closest_y + closest_x * closest_x));
    if (depth < 0.0f)
    {
        return;
    }
    f32 halfChord = sqrt(depth / temp_3);
    f32 temp_4 = nearest - halfChord;
    f32 t = temp_4 >= query_t_min(temp, false)[0] ? temp_4 : nearest + halfChord;
    f32 hit = origin_x + t * direction_x;
    f32 hit_1 = origin_y + t * direction_y;
    f32 hit_2 = origin_z + t * direction_z;
    poke(frame, 0u, hit);
    poke(frame, 4u, hit_1);
    poke(frame, 8u, hit_2);
    report_hit(invocation, t, 0u, frame, 12u);
    if (has_ended(invocation))
    {
        return;
    }
}

void ignoreHoles_fn(f32 weights_x, f32 weights_y, u64 invocation, u64 globals)
{
    u64 temp = current_search(invocation);
    u32 first = 3u * (query_instance_custom_index(temp, false)[0] + query_primitive_index(temp, false)[0]);
    u64 temp_1 = peek<u64>(globals, 16u);
    u64 temp_2 = peek<u64>(globals, 24u);
    Array<f32, 4> temp_3 = load<f32, 4, 16>(temp_1, temp_2, first);
    f32 origin_x = temp_3[0];
    f32 origin_y = temp_3[1];
    Array<f32, 4> temp_4 = load<f32, 4, 16>(temp_1, temp_2, first + 1u);
    Array<f32, 4> temp_5 = load<f32, 4, 16>(temp_1, temp_2, first + 2u);
    f32 place_x = origin_x + weights_x * (temp_4[0] - origin_x) + weights_y * (temp_5[0] - origin_x);
    f32 place_y = origin_y + weights_x * (temp_4[1] - origin_y) + weights_y * (temp_5[1] - origin_y);
    f32 cells_x = place_x * 6.0f;
    f32 cells_y = place_y * 3.0f;
    f32 temp_6 = cells_x - floor(cells_x) - 0.5f;
    f32 temp_7 = cells_y - floor(cells_y) - 0.5f;
    if (sqrt(temp_7 * temp_7 + temp_6 * temp_6) < 0.42f)
    {
        ignore_hit(invocation);
        if (has_ended(invocation))
        {
            return;
        }
    }
}

ARGOT_INLINE void latticeAnyHit_wave(u64 invocation, u64 globals)
{
    Array<f32, 2> temp = load<f32, 2, 1>(attributes_address(invocation), max(7u, attributes_size(invocation)) - 7u, 0u);
    f32 hit = temp[0];
    f32 hit_1 = temp[1];
    ignoreHoles_fn(hit, hit_1, invocation, globals);
    if (has_ended(invocation))
    {
        return;
    }
}

void ignoreHoles_fn_1(f32 weights_x, f32 weights_y, u64 invocation, u64 globals)
{
    u64 temp = current_search(invocation);
    u32 first = 3u * (query_instance_custom_index(temp, false)[0] + query_primitive_index(temp, false)[0]);
    u64 temp_1 = peek<u64>(globals, 16u);
    u64 temp_2 = peek<u64>(globals, 24u);
    Array<f32, 4> temp_3 = load<f32, 4, 16>(temp_1, temp_2, first);
    f32 origin_x = temp_3[0];
    f32 origin_y = temp_3[1];
    Array<f32, 4> temp_4 = load<f32, 4, 16>(temp_1, temp_2, first + 1u);
    Array<f32, 4> temp_5 = load<f32, 4, 16>(temp_1, temp_2, first + 2u);
    f32 place_x = origin_x + weights_x * (temp_4[0] - origin_x) + weights_y * (temp_5[0] - origin_x);
    f32 place_y = origin_y + weights_x * (temp_4[1] - origin_y) + weights_y * (temp_5[1] - origin_y);
    f32 cells_x = place_x * 6.0f;
    f32 cells_y = place_y * 3.0f;
    f32 temp_6 = cells_x - floor(cells_x) - 0.5f;
    f32 temp_7 = cells_y - floor(cells_y) - 0.5f;
    if (sqrt(temp_7 * temp_7 + temp_6 * temp_6) < 0.42f)
    {
        ignore_hit(invocation);
        if (has_ended(invocation))
        {
            return;
        }
    }
}

ARGOT_INLINE void latticeShadowAnyHit_wave(u64 invocation, u64 globals)
{
    Array<f32, 2> temp = load<f32, 2, 1>(attributes_address(invocation), max(7u, attributes_size(invocation)) - 7u, 0u);
    f32 hit = temp[0];
    f32 hit_1 = temp[1];
    ignoreHoles_fn_1(hit, hit_1, invocation, globals);
    if (has_ended(invocation))
    {
        return;
    }
}

void Random_nextDirection_fn_2(u32 this_, u64 frame)
{
    u32 state = peek<u32>(frame, this_) * 0x2C9277B5u + 0xAC564B05u;
    u32 word = (shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    u32 temp = (word >> 22u) ^ word;
    poke(frame, this_, temp);
    f32 height = 2.0f * (f32(temp >> 8u) / 16777216.0f) - 1.0f;
    u32 state_1 = temp * 0x2C9277B5u + 0xAC564B05u;
    u32 word_1 = (shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    u32 temp_1 = (word_1 >> 22u) ^ word_1;
    poke(frame, this_, temp_1);
    f32 angle = 6.2831855f * (f32(temp_1 >> 8u) / 16777216.0f);
    f32 radius = sqrt(1.0f - height * height);
    poke(frame, 0u, radius * cos(angle));
    poke(frame, 4u, radius * sin(angle));
    poke(frame, 8u, height);
}

ARGOT_INLINE void matteMaterial_wave(u64 invocation, u64 frame)
{
    u64 temp = payload_address(invocation);
    u32 temp_1 = payload_size(invocation);
    Array<f32, 3> temp_2 = load<f32, 3, 1>(temp + u64(12u), max(23u, temp_1) - 23u, 0u);
    u32 temp_3 = max(11u, temp_1) - 11u;
    Array<f32, 3> temp_4 = load<f32, 3, 1>(temp, temp_3, 0u);
    bool temp_5 = temp_2[2] * temp_4[2] + (temp_2[1] * temp_4[1] + temp_2[0] * temp_4[0]) < 0.0f;
    u32 temp_6 = max(35u, temp_1) - 35u;
    u64 temp_7 = temp + u64(32u);
    poke(frame, 12u, load<u32, 1, 1>(temp_7, temp_6, 0u)[0]);
    Random_nextDirection_fn_2(12u, frame);
    store<u32, 1>(temp_7, temp_6, 0u, peek<u32>(frame, 12u));
    store<f32, 1>(temp, temp_3, 0u, (temp_5 ? temp_2[0] : -temp_2[0]) + 0.999f * peek<f32>(frame, 0u), (temp_5 ? temp_2[1] : -temp_2[1]) + 0.999f * peek<f32>(frame, 4u), (temp_5 ? temp_2[2] : -temp_2[2]) + 0.999f * peek<f32>(frame, 8u));
    store<f32, 1>(temp + u64(28u), max(31u, temp_1) - 31u, 0u, 1.0f);
}

void Random_nextDirection_fn_3(u32 this_, u64 frame)
{
    u32 state = peek<u32>(frame, this_) * 0x2C9277B5u + 0xAC564B05u;
    u32 word = (shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    u32 temp = (word >> 22u) ^ word;
    poke(frame, this_, temp);
    f32 height = 2.0f * (f32(temp >> 8u) / 16777216.0f) - 1.0f;
    u32 state_1 = temp * 0x2C9277B5u + 0xAC564B05u;
    u32 word_1 = (shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    u32 temp_1 = (word_1 >> 22u) ^ word_1;
    poke(frame, this_, temp_1);
    f32 angle = 6.2831855f * (f32(temp_1 >> 8u) / 16777216.0f);
    f32 radius = sqrt(1.0f - height * height);
    poke(frame, 0u, radius * cos(angle));
    poke(frame, 4u, radius * sin(angle));
    poke(frame, 8u, height);
}

ARGOT_INLINE void metalMaterial_wave(u64 invocation, u64 frame)
{
    u64 temp = payload_address(invocation);
    u32 temp_1 = payload_size(invocation);
    u32 temp_2 = max(11u, temp_1) - 11u;
    Array<f32, 3> temp_3 = load<f32, 3, 1>(temp, temp_2, 0u);
    Array<f32, 3> temp_4 = load<f32, 3, 1>(temp + u64(12u), max(23u, temp_1) - 23u, 0u);
    f32 temp_5 = (temp_3[2] * temp_4[2] + (temp_3[1] * temp_4[1] + temp_3[0] * temp_4[0])) * -2.0f;
    u32 temp_6 = max(27u, temp_1) - 27u;
    u64 temp_7 = temp + u64(24u);
    Array<f32, 1> temp_8 = load<f32, 1, 1>(temp_7, temp_6, 0u);
    u32 temp_9 = max(35u, temp_1) - 35u;
    u64 temp_10 = temp + u64(32u);
    poke(frame, 12u, load<u32, 1, 1>(temp_10, temp_9, 0u)[0]);
    Random_nextDirection_fn_3(12u, frame);
    store<u32, 1>(temp_10, temp_9, 0u, peek<u32>(frame, 12u));
    store<f32, 1>(temp, temp_2, 0u, temp_5 * temp_4[0] + temp_3[0] + temp_8[0] * peek<f32>(frame, 0u), temp_5 * temp_4[1] + temp_3[1] + temp_8[0] * peek<f32>(frame, 4u), temp_5 * temp_4[2] + temp_3[2] + temp_8[0] * peek<f32>(frame, 8u));
    store<f32, 1>(temp + u64(28u), max(31u, temp_1) - 31u, 0u, load<f32, 1, 1>(temp_7, temp_6, 0u)[0]);
}

ARGOT_INLINE void glassMaterial_wave(u64 invocation)
{
    u64 temp = payload_address(invocation);
    u32 temp_1 = payload_size(invocation);
    Array<f32, 3> temp_2 = load<f32, 3, 1>(temp + u64(12u), max(23u, temp_1) - 23u, 0u);
    u32 temp_3 = max(11u, temp_1) - 11u;
    Array<f32, 3> temp_4 = load<f32, 3, 1>(temp, temp_3, 0u);
    bool isEntering = temp_2[2] * temp_4[2] + (temp_2[1] * temp_4[1] + temp_2[0] * temp_4[0]) < 0.0f;
    f32 normal_x = isEntering ? temp_2[0] : -temp_2[0];
    f32 normal_y = isEntering ? temp_2[1] : -temp_2[1];
    f32 normal_z = isEntering ? temp_2[2] : -temp_2[2];
    f32 temp_5 = isEntering ? 0.6666667f : 1.5f;
    f32 temp_6 = normal_z * temp_4[2] + (normal_y * temp_4[1] + normal_x * temp_4[0]);
    f32 temp_7 = 1.0f - temp_5 * temp_5 * (1.0f - temp_6 * temp_6);
    bool temp_8 = temp_7 < 0.0f;
    f32 temp_9 = temp_5 * temp_6 + sqrt(temp_7);
    f32 refracted_x = temp_8 ? 0.0f : temp_5 * temp_4[0] - temp_9 * normal_x;
    f32 refracted_y = temp_8 ? 0.0f : temp_5 * temp_4[1] - temp_9 * normal_y;
    f32 refracted_z = temp_8 ? 0.0f : temp_5 * temp_4[2] - temp_9 * normal_z;
    f32 cosine = -(normal_z * (isEntering ? temp_4[2] : refracted_z) + (normal_y * (isEntering ? temp_4[1] : refracted_y) + normal_x * (isEntering ? temp_4[0] : refracted_x)));
    f32 temp_10 = min(1.0f, max(0.0f, 1.0f - cosine));
    f32 reflectance = 0.04f + 0.96f * (temp_10 * temp_10 * temp_10 * temp_10 * temp_10);
    u32 temp_11 = max(35u, temp_1) - 35u;
    u64 temp_12 = temp + u64(32u);
    u32 state = load<u32, 1, 1>(temp_12, temp_11, 0u)[0] * 0x2C9277B5u + 0xAC564B05u;
    u32 word = (shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    u32 temp_13 = (word >> 22u) ^ word;
    store<u32, 1>(temp_12, temp_11, 0u, temp_13);
    f32 temp_14{};
    f32 temp_15{};
    f32 temp_16{};
    if (f32(temp_13 >> 8u) / 16777216.0f < reflectance)
    {
        Array<f32, 3> temp_17 = load<f32, 3, 1>(temp, temp_3, 0u);
        f32 temp_18 = (temp_17[2] * normal_z + (temp_17[1] * normal_y + temp_17[0] * normal_x)) * -2.0f;
        temp_14 = temp_18 * normal_x + temp_17[0];
        temp_15 = temp_18 * normal_y + temp_17[1];
        temp_16 = temp_18 * normal_z + temp_17[2];
    }
    else
    {
        temp_14 = refracted_x;
        temp_15 = refracted_y;
        temp_16 = refracted_z;
    }
    store<f32, 1>(temp, temp_3, 0u, temp_14, temp_15, temp_16);
}

void cameraMain_runner(void* state)
{
    Scratch<64> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address();
    const u64 globals = invocation_at(invocation).launch.globals, uniforms = address_of(invocation_at(invocation).record.data);
    cameraMain_wave(invocation, globals, frame);
}

void skyMiss_runner(void* state)
{
    Scratch<0> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address();
    const u64 globals = invocation_at(invocation).launch.globals, uniforms = address_of(invocation_at(invocation).record.data);
    skyMiss_wave(invocation);
}

void shadowMiss_runner(void* state)
{
    Scratch<0> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address();
    const u64 globals = invocation_at(invocation).launch.globals, uniforms = address_of(invocation_at(invocation).record.data);
    shadowMiss_wave(invocation);
}

void triangleHit_runner(void* state)
{
    Scratch<112> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address();
    const u64 globals = invocation_at(invocation).launch.globals, uniforms = address_of(invocation_at(invocation).record.data);
    triangleHit_wave(invocation, globals, frame, uniforms);
}

void sphereHit_runner(void* state)
{
    Scratch<112> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address();
    const u64 globals = invocation_at(invocation).launch.globals, uniforms = address_of(invocation_at(invocation).record.data);
    sphereHit_wave(invocation, frame, uniforms, globals);
}

void sphereIntersection_runner(void* state)
{
    Scratch<12> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address();
    const u64 globals = invocation_at(invocation).launch.globals, uniforms = address_of(invocation_at(invocation).record.data);
    sphereIntersection_wave(invocation, frame);
}

void latticeAnyHit_runner(void* state)
{
    Scratch<0> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address();
    const u64 globals = invocation_at(invocation).launch.globals, uniforms = address_of(invocation_at(invocation).record.data);
    latticeAnyHit_wave(invocation, globals);
}

void latticeShadowAnyHit_runner(void* state)
{
    Scratch<0> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address();
    const u64 globals = invocation_at(invocation).launch.globals, uniforms = address_of(invocation_at(invocation).record.data);
    latticeShadowAnyHit_wave(invocation, globals);
}

void matteMaterial_runner(void* state)
{
    Scratch<16> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address();
    const u64 globals = invocation_at(invocation).launch.globals, uniforms = address_of(invocation_at(invocation).record.data);
    matteMaterial_wave(invocation, frame);
}

void metalMaterial_runner(void* state)
{
    Scratch<16> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address();
    const u64 globals = invocation_at(invocation).launch.globals, uniforms = address_of(invocation_at(invocation).record.data);
    metalMaterial_wave(invocation, frame);
}

void glassMaterial_runner(void* state)
{
    Scratch<0> own_frame;
    const u64 invocation = address_of(state), frame = own_frame.address();
    const u64 globals = invocation_at(invocation).launch.globals, uniforms = address_of(invocation_at(invocation).record.data);
    glassMaterial_wave(invocation);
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
