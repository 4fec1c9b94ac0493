namespace argot {
namespace {

void materialOf_fn(vf32 swatch, vf32 swatch_1, vf32 swatch_2, vu32 swatch_3, vf32 swatch_4, vf32 swatch_5, vf32 swatch_6, vf32 swatch_7, u64 frame, Mask mask)
{
    Mask temp = swatch_3 == vu32(0u);
    Mask temp_1 = swatch_3 == vu32(1u);
    Mask temp_2 = swatch_3 == vu32(2u);
    Mask mask_1 = mask & temp;
    Mask mask_2 = mask & temp_1;
    Mask mask_3 = mask & temp_2;
    Mask mask_4 = mask & !(temp | temp_1 | temp_2);
    if (any(mask_1))
    {
        vu32 temp_3 = peek<vu32>(frame, 0u);
        poke(frame, 0u, select(mask_1, vu32(0u), temp_3));
        u32 temp_4 = times_lanes(4u);
        vu32 temp_5 = peek<vu32>(frame, temp_4);
        poke(frame, temp_4, select(mask_1, vu32(0u), temp_5));
        u32 temp_6 = times_lanes(8u);
        vu32 temp_7 = peek<vu32>(frame, temp_6);
        poke(frame, temp_6, select(mask_1, vu32(0u), temp_7));
        u32 temp_8 = times_lanes(12u);
        vu32 temp_9 = peek<vu32>(frame, temp_8);
        poke(frame, temp_8, select(mask_1, vu32(0u), temp_9));
        u32 temp_10 = times_lanes(16u);
        vu32 temp_11 = peek<vu32>(frame, temp_10);
        poke(frame, temp_10, select(mask_1, bit_cast<vu32>(swatch), temp_11));
        u32 temp_12 = times_lanes(20u);
        vu32 temp_13 = peek<vu32>(frame, temp_12);
        poke(frame, temp_12, select(mask_1, bit_cast<vu32>(swatch_1), temp_13));
        u32 temp_14 = times_lanes(24u);
        vu32 temp_15 = peek<vu32>(frame, temp_14);
        poke(frame, temp_14, select(mask_1, bit_cast<vu32>(swatch_2), temp_15));
        u32 temp_16 = times_lanes(28u);
        vu32 temp_17 = peek<vu32>(frame, temp_16);
        poke(frame, temp_16, select(mask_1, bit_cast<vu32>(swatch_4), temp_17));
        u32 temp_18 = times_lanes(32u);
        vu32 temp_19 = peek<vu32>(frame, temp_18);
        poke(frame, temp_18, select(mask_1, bit_cast<vu32>(swatch_5), temp_19));
        u32 temp_20 = times_lanes(36u);
        vu32 temp_21 = peek<vu32>(frame, temp_20);
        poke(frame, temp_20, select(mask_1, bit_cast<vu32>(swatch_6), temp_21));
        u32 temp_22 = times_lanes(40u);
        vu32 temp_23 = peek<vu32>(frame, temp_22);
        poke(frame, temp_22, select(mask_1, bit_cast<vu32>(swatch_7), temp_23));
    }
    if (any(mask_2))
    {
        vu32 temp_3 = peek<vu32>(frame, 0u);
        poke(frame, 0u, select(mask_2, vu32(0u), temp_3));
        u32 temp_4 = times_lanes(4u);
        vu32 temp_5 = peek<vu32>(frame, temp_4);
        poke(frame, temp_4, select(mask_2, vu32(0u), temp_5));
        u32 temp_6 = times_lanes(8u);
        vu32 temp_7 = peek<vu32>(frame, temp_6);
        poke(frame, temp_6, select(mask_2, vu32(1u), temp_7));
        u32 temp_8 = times_lanes(12u);
        vu32 temp_9 = peek<vu32>(frame, temp_8);
        poke(frame, temp_8, select(mask_2, vu32(0u), temp_9));
        u32 temp_10 = times_lanes(16u);
        vu32 temp_11 = peek<vu32>(frame, temp_10);
        poke(frame, temp_10, select(mask_2, bit_cast<vu32>(swatch), temp_11));
        u32 temp_12 = times_lanes(20u);
        vu32 temp_13 = peek<vu32>(frame, temp_12);
        poke(frame, temp_12, select(mask_2, bit_cast<vu32>(swatch_1), temp_13));
        u32 temp_14 = times_lanes(24u);
        vu32 temp_15 = peek<vu32>(frame, temp_14);
        poke(frame, temp_14, select(mask_2, bit_cast<vu32>(swatch_2), temp_15));
        u32 temp_16 = times_lanes(28u);
        vu32 temp_17 = peek<vu32>(frame, temp_16);
        poke(frame, temp_16, select(mask_2, bit_cast<vu32>(swatch_4), temp_17));
        u32 temp_18 = times_lanes(32u);
        vu32 temp_19 = peek<vu32>(frame, temp_18);
        poke(frame, temp_18, select(mask_2, bit_cast<vu32>(swatch_5), temp_19));
        u32 temp_20 = times_lanes(36u);
        vu32 temp_21 = peek<vu32>(frame, temp_20);
        poke(frame, temp_20, select(mask_2, bit_cast<vu32>(swatch_6), temp_21));
        u32 temp_22 = times_lanes(40u);
        vu32 temp_23 = peek<vu32>(frame, temp_22);
        poke(frame, temp_22, select(mask_2, bit_cast<vu32>(swatch_7), temp_23));
    }
    if (any(mask_3))
    {
        vu32 temp_3 = peek<vu32>(frame, 0u);
        poke(frame, 0u, select(mask_3, vu32(0u), temp_3));
        u32 temp_4 = times_lanes(4u);
        vu32 temp_5 = peek<vu32>(frame, temp_4);
        poke(frame, temp_4, select(mask_3, vu32(0u), temp_5));
        u32 temp_6 = times_lanes(8u);
        vu32 temp_7 = peek<vu32>(frame, temp_6);
        poke(frame, temp_6, select(mask_3, vu32(2u), temp_7));
        u32 temp_8 = times_lanes(12u);
        vu32 temp_9 = peek<vu32>(frame, temp_8);
        poke(frame, temp_8, select(mask_3, vu32(0u), temp_9));
        u32 temp_10 = times_lanes(16u);
        vu32 temp_11 = peek<vu32>(frame, temp_10);
        poke(frame, temp_10, select(mask_3, bit_cast<vu32>(swatch), temp_11));
        u32 temp_12 = times_lanes(20u);
        vu32 temp_13 = peek<vu32>(frame, temp_12);
        poke(frame, temp_12, select(mask_3, bit_cast<vu32>(swatch_1), temp_13));
        u32 temp_14 = times_lanes(24u);
        vu32 temp_15 = peek<vu32>(frame, temp_14);
        poke(frame, temp_14, select(mask_3, bit_cast<vu32>(swatch_2), temp_15));
        u32 temp_16 = times_lanes(28u);
        vu32 temp_17 = peek<vu32>(frame, temp_16);
        poke(frame, temp_16, select(mask_3, bit_cast<vu32>(swatch_7), temp_17));
        u32 temp_18 = times_lanes(32u);
        vu32 temp_19 = peek<vu32>(frame, temp_18);
        poke(frame, temp_18, select(mask_3, vu32(0u), temp_19));
        u32 temp_20 = times_lanes(36u);
        vu32 temp_21 = peek<vu32>(frame, temp_20);
        poke(frame, temp_20, select(mask_3, vu32(0u), temp_21));
        u32 temp_22 = times_lanes(40u);
        vu32 temp_23 = peek<vu32>(frame, temp_22);
        poke(frame, temp_22, select(mask_3, vu32(0u), temp_23));
    }
    if (any(mask_4))
    {
        vu32 temp_3 = peek<vu32>(frame, 0u);
        poke(frame, 0u, select(mask_4, vu32(0u), temp_3));
        u32 temp_4 = times_lanes(4u);
        vu32 temp_5 = peek<vu32>(frame, temp_4);
        poke(frame, temp_4, select(mask_4, vu32(0u), temp_5));
        u32 temp_6 = times_lanes(8u);
        vu32 temp_7 = peek<vu32>(frame, temp_6);
        poke(frame, temp_6, select(mask_4, vu32(3u), temp_7));
        u32 temp_8 = times_lanes(12u);
        vu32 temp_9 = peek<vu32>(frame, temp_8);
        poke(frame, temp_8, select(mask_4, vu32(0u), temp_9));
        u32 temp_10 = times_lanes(16u);
        vu32 temp_11 = peek<vu32>(frame, temp_10);
        poke(frame, temp_10, select(mask_4, bit_cast<vu32>(swatch), temp_11));
        u32 temp_12 = times_lanes(20u);
        vu32 temp_13 = peek<vu32>(frame, temp_12);
        poke(frame, temp_12, select(mask_4, bit_cast<vu32>(swatch_1), temp_13));
        u32 temp_14 = times_lanes(24u);
        vu32 temp_15 = peek<vu32>(frame, temp_14);
        poke(frame, temp_14, select(mask_4, bit_cast<vu32>(swatch_2), temp_15));
        u32 temp_16 = times_lanes(28u);
        vu32 temp_17 = peek<vu32>(frame, temp_16);
        poke(frame, temp_16, select(mask_4, bit_cast<vu32>(swatch_7), temp_17));
        u32 temp_18 = times_lanes(32u);
        vu32 temp_19 = peek<vu32>(frame, temp_18);
        poke(frame, temp_18, select(mask_4, vu32(0u), temp_19));
        u32 temp_20 = times_lanes(36u);
        vu32 temp_21 = peek<vu32>(frame, temp_20);
        poke(frame, temp_20, select(mask_4, vu32(0u), temp_21));
        u32 temp_22 = times_lanes(40u);
        vu32 temp_23 = peek<vu32>(frame, temp_22);
        poke(frame, temp_22, select(mask_4, vu32(0u), temp_23));
    }
    if (!any(Mask(false)))
    {
        return;
    }
}

void Random_init_fn(vu32 seed_x, vu32 seed_y, u64 frame, Mask mask)
{
    vu32 state = seed_y * 0x2C9277B5u + 0xAC564B05u;
    vu32 word = (short_shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    vu32 state_1 = (seed_x + ((word >> 22u) ^ word)) * 0x2C9277B5u + 0xAC564B05u;
    vu32 word_1 = (short_shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    vu32 this_ = (word_1 >> 22u) ^ word_1;
    u32 temp = times_lanes(44u);
    vu32 temp_1 = peek<vu32>(frame, temp);
    poke(frame, temp, select(mask, this_, temp_1));
}

void valueNoise_fn(vf32 position_x, vf32 position_y, u64 frame, Mask mask)
{
    vf32 temp = floor(position_x);
    vf32 temp_1 = floor(position_y);
    vu32 cell_x = cast<vu32>(float_to_integer<vi32>(temp));
    vu32 cell_y = cast<vu32>(float_to_integer<vi32>(temp_1));
    vf32 temp_2 = min(vf32(1.0f), max(vf32(0.0f), position_x - temp));
    vf32 blend_x = temp_2 * temp_2 * (-2.0f * temp_2 + 3.0f);
    vf32 temp_3 = min(vf32(1.0f), max(vf32(0.0f), position_y - temp_1));
    vf32 blend_y = temp_3 * temp_3 * (-2.0f * temp_3 + 3.0f);
    Random_init_fn(cell_x, cell_y, frame, mask);
    u32 temp_4 = times_lanes(44u);
    vu32 random = peek<vu32>(frame, temp_4);
    vu32 state = random * 0x2C9277B5u + 0xAC564B05u;
    vu32 word = (short_shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    vu32 temp_5 = cell_x + 1u;
    Random_init_fn(temp_5, cell_y, frame, mask);
    vu32 random_1 = peek<vu32>(frame, temp_4);
    vu32 state_1 = random_1 * 0x2C9277B5u + 0xAC564B05u;
    vu32 word_1 = (short_shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    vf32 temp_6 = 1.0f - blend_x;
    vf32 below = cast<vf32>(((word_1 >> 22u) ^ word_1) >> 8u) / 16777216.0f * blend_x + cast<vf32>(((word >> 22u) ^ word) >> 8u) / 16777216.0f * temp_6;
    vu32 temp_7 = cell_y + 1u;
    Random_init_fn(cell_x, temp_7, frame, mask);
    vu32 random_2 = peek<vu32>(frame, temp_4);
    vu32 state_2 = random_2 * 0x2C9277B5u + 0xAC564B05u;
    vu32 word_2 = (short_shift_right(state_2, (state_2 >> 28u) + 4u) ^ state_2) * 0x108EF2D9u;
    Random_init_fn(temp_5, temp_7, frame, mask);
    vu32 random_3 = peek<vu32>(frame, temp_4);
    vu32 state_3 = random_3 * 0x2C9277B5u + 0xAC564B05u;
    vu32 word_3 = (short_shift_right(state_3, (state_3 >> 28u) + 4u) ^ state_3) * 0x108EF2D9u;
    vf32 above = cast<vf32>(((word_3 >> 22u) ^ word_3) >> 8u) / 16777216.0f * blend_x + cast<vf32>(((word_2 >> 22u) ^ word_2) >> 8u) / 16777216.0f * temp_6;
    u32 temp_8 = times_lanes(48u);
    vf32 temp_9 = peek<vf32>(frame, temp_8);
    poke(frame, temp_8, select(mask, above * blend_y + below * (1.0f - blend_y), temp_9));
}

void Marble_colorAt_fn(vf32 this_, vf32 this_1, vf32 this_2, vf32 this_3, vf32 this_4, vf32 this_5, vf32 uv_x, f32 uv_y, u64 frame, Mask mask)
{
    vf32 position_x = 2.5f * uv_x;
    vf32 position_y = vf32(2.5f * uv_y);
    f32 weight = 0.5f;
    vf32 sum = vf32(0.0f);
    for (u32 octave = 0u; i32(octave) < 4; octave++)
    {
        valueNoise_fn(position_x, position_y, frame, mask);
        vf32 temp = position_x;
        sum += weight * peek<vf32>(frame, times_lanes(48u));
        position_x = 1.2f * position_y + 1.6f * position_x;
        position_y = 1.6f * position_y + -1.2f * temp;
        weight *= 0.5f;
    }
    vf32 wave = sin(4.0f * (uv_x + uv_y) + 9.0f * sum);
    vf32 temp = min(vf32(1.0f), max(vf32(0.0f), abs(wave) / 0.6f));
    vf32 temp_1 = temp * temp * (-2.0f * temp + 3.0f);
    vf32 temp_2 = 1.0f - temp_1;
    u32 temp_3 = times_lanes(52u);
    vf32 temp_4 = peek<vf32>(frame, temp_3);
    poke(frame, temp_3, select(mask, this_ * temp_1 + this_3 * temp_2, temp_4));
    u32 temp_5 = times_lanes(56u);
    vf32 temp_6 = peek<vf32>(frame, temp_5);
    poke(frame, temp_5, select(mask, this_1 * temp_1 + this_4 * temp_2, temp_6));
    u32 temp_7 = times_lanes(60u);
    vf32 temp_8 = peek<vf32>(frame, temp_7);
    poke(frame, temp_7, select(mask, this_2 * temp_1 + this_5 * temp_2, temp_8));
}

void highlight_fn(vf32 normal_x, f32 normal_y, vf32 normal_z, f32 toEye_x, f32 toEye_y, f32 toEye_z, f32 toLight_x, f32 toLight_y, f32 toLight_z, vf32 roughness, u64 frame, Mask mask)
{
    f32 temp = toEye_x + toLight_x;
    f32 temp_1 = toEye_y + toLight_y;
    f32 temp_2 = toEye_z + toLight_z;
    f32 temp_3 = 1.0f / sqrt(temp_2 * temp_2 + (temp_1 * temp_1 + temp * temp));
    f32 halfway_x = temp * temp_3;
    f32 halfway_y = temp_1 * temp_3;
    f32 halfway_z = temp_2 * temp_3;
    vf32 alignment = min(vf32(1.0f), max(vf32(0.0f), normal_z * halfway_z + (normal_y * halfway_y + normal_x * halfway_x)));
    f32 incidence = max(0.1f, toLight_z * halfway_z + (toLight_y * halfway_y + toLight_x * halfway_x));
    vf32 alpha = roughness * roughness;
    vf32 spread = alpha / (1.0f + alignment * alignment * (alpha * alpha - 1.0f));
    f32 temp_4 = min(1.0f, max(0.0f, 1.0f - incidence));
    f32 fresnel = 0.04f + 0.96f * (temp_4 * temp_4 * temp_4 * temp_4 * temp_4);
    u32 temp_5 = times_lanes(64u);
    vf32 temp_6 = peek<vf32>(frame, temp_5);
    poke(frame, temp_5, select(mask, spread * spread * fresnel / (12.566371f * incidence * incidence), temp_6));
}

void DistantLight_illuminate_fn(f32 this_, f32 this_1, f32 this_2, f32 this_3, f32 this_4, f32 this_5, vf32 surface, vf32 surface_1, vf32 surface_2, vf32 surface_3, vf32 surface_4, vf32 surface_5, vf32 surface_6, vf32 at, f32 at_1, vf32 at_2, f32 at_3, vf32 at_4, f32 at_5, f32 at_6, f32 at_7, u64 frame, Mask mask)
{
    f32 temp = 1.0f / sqrt(this_2 * this_2 + (this_1 * this_1 + this_ * this_));
    f32 toLight_x = this_ * temp;
    f32 toLight_y = this_1 * temp;
    f32 toLight_z = this_2 * temp;
    Marble_colorAt_fn(surface, surface_1, surface_2, surface_3, surface_4, surface_5, at, at_1, frame, mask);
    vf32 temp_1 = peek<vf32>(frame, times_lanes(52u));
    vf32 temp_2 = peek<vf32>(frame, times_lanes(56u));
    vf32 temp_3 = peek<vf32>(frame, times_lanes(60u));
    highlight_fn(at_2, at_3, at_4, at_5, at_6, at_7, toLight_x, toLight_y, toLight_z, surface_6, frame, mask);
    vf32 temp_4 = peek<vf32>(frame, times_lanes(64u));
    vf32 temp_5 = min(vf32(1.0f), max(vf32(0.0f), at_4 * toLight_z + (at_3 * toLight_y + at_2 * toLight_x)));
    u32 temp_6 = times_lanes(68u);
    vf32 temp_7 = peek<vf32>(frame, temp_6);
    poke(frame, temp_6, select(mask, this_3 * (temp_1 / 3.1415927f + temp_4) * temp_5, temp_7));
    u32 temp_8 = times_lanes(72u);
    vf32 temp_9 = peek<vf32>(frame, temp_8);
    poke(frame, temp_8, select(mask, this_4 * (temp_2 / 3.1415927f + temp_4) * temp_5, temp_9));
    u32 temp_10 = times_lanes(76u);
    vf32 temp_11 = peek<vf32>(frame, temp_10);
    poke(frame, temp_10, select(mask, this_5 * (temp_3 / 3.1415927f + temp_4) * temp_5, temp_11));
}

void Plastic_Stripes_Plain_Plain_12_reflectance_fn(vf32 this_, vf32 this_1, vf32 this_2, vf32 this_3, vf32 this_4, vf32 this_5, vf32 this_6, vf32 at, f32 at_1, vf32 at_2, f32 at_3, vf32 at_4, f32 at_5, f32 at_6, f32 at_7, f32 toLight_x, f32 toLight_y, f32 toLight_z, u64 frame, Mask mask)
{
    vf32 wave = sin(12.0f * (at_1 + 0.4f * at));
    vf32 temp = min(vf32(1.0f), max(vf32(0.0f), (wave - -0.2f) / 0.4f));
    vf32 temp_1 = temp * temp * (-2.0f * temp + 3.0f);
    vf32 temp_2 = 1.0f - temp_1;
    highlight_fn(at_2, at_3, at_4, at_5, at_6, at_7, toLight_x, toLight_y, toLight_z, this_6, frame, mask);
    vf32 temp_3 = peek<vf32>(frame, times_lanes(64u));
    u32 temp_4 = times_lanes(80u);
    vf32 temp_5 = peek<vf32>(frame, temp_4);
    poke(frame, temp_4, select(mask, (this_3 * temp_1 + this_ * temp_2) / 3.1415927f + temp_3, temp_5));
    u32 temp_6 = times_lanes(84u);
    vf32 temp_7 = peek<vf32>(frame, temp_6);
    poke(frame, temp_6, select(mask, (this_4 * temp_1 + this_1 * temp_2) / 3.1415927f + temp_3, temp_7));
    u32 temp_8 = times_lanes(88u);
    vf32 temp_9 = peek<vf32>(frame, temp_8);
    poke(frame, temp_8, select(mask, (this_5 * temp_1 + this_2 * temp_2) / 3.1415927f + temp_3, temp_9));
}

void DistantLight_illuminate_fn_1(f32 this_, f32 this_1, f32 this_2, f32 this_3, f32 this_4, f32 this_5, vf32 surface, vf32 surface_1, vf32 surface_2, vf32 surface_3, vf32 at, f32 at_1, vf32 at_2, f32 at_3, vf32 at_4, f32 at_5, f32 at_6, f32 at_7, u64 frame, Mask mask)
{
    f32 temp = 1.0f / sqrt(this_2 * this_2 + (this_1 * this_1 + this_ * this_));
    f32 toLight_x = this_ * temp;
    f32 toLight_y = this_1 * temp;
    f32 toLight_z = this_2 * temp;
    highlight_fn(at_2, at_3, at_4, at_5, at_6, at_7, toLight_x, toLight_y, toLight_z, surface_3, frame, mask);
    vf32 temp_1 = peek<vf32>(frame, times_lanes(64u));
    vf32 temp_2 = min(vf32(1.0f), max(vf32(0.0f), at_4 * toLight_z + (at_3 * toLight_y + at_2 * toLight_x)));
    u32 temp_3 = times_lanes(92u);
    vf32 temp_4 = peek<vf32>(frame, temp_3);
    poke(frame, temp_3, select(mask, this_3 * (surface * temp_1 / 0.04f) * temp_2, temp_4));
    u32 temp_5 = times_lanes(96u);
    vf32 temp_6 = peek<vf32>(frame, temp_5);
    poke(frame, temp_5, select(mask, this_4 * (surface_1 * temp_1 / 0.04f) * temp_2, temp_6));
    u32 temp_7 = times_lanes(100u);
    vf32 temp_8 = peek<vf32>(frame, temp_7);
    poke(frame, temp_7, select(mask, this_5 * (surface_2 * temp_1 / 0.04f) * temp_2, temp_8));
}

void DistantLight_illuminate_fn_2(f32 this_, f32 this_1, f32 this_2, f32 this_3, f32 this_4, f32 this_5, vf32 surface, vf32 surface_1, vf32 surface_2, vf32 surface_3, vf32 at, f32 at_1, vf32 at_2, f32 at_3, vf32 at_4, f32 at_5, f32 at_6, f32 at_7, u64 frame, Mask mask)
{
    f32 temp = 1.0f / sqrt(this_2 * this_2 + (this_1 * this_1 + this_ * this_));
    f32 toLight_x = this_ * temp;
    f32 toLight_y = this_1 * temp;
    f32 toLight_z = this_2 * temp;
    highlight_fn(at_2, at_3, at_4, at_5, at_6, at_7, toLight_x, toLight_y, toLight_z, surface_3, frame, mask);
    u32 temp_1 = times_lanes(64u);
    vf32 temp_2 = peek<vf32>(frame, temp_1);
    highlight_fn(at_2, at_3, at_4, at_5, at_6, at_7, toLight_x, toLight_y, toLight_z, vf32(0.2f), frame, mask);
    vf32 temp_3 = peek<vf32>(frame, temp_1);
    vf32 temp_4 = min(vf32(1.0f), max(vf32(0.0f), at_4 * toLight_z + (at_3 * toLight_y + at_2 * toLight_x)));
    u32 temp_5 = times_lanes(104u);
    vf32 temp_6 = peek<vf32>(frame, temp_5);
    poke(frame, temp_5, select(mask, this_3 * (0.9f * (surface * temp_2 / 0.04f) + temp_3) * temp_4, temp_6));
    u32 temp_7 = times_lanes(108u);
    vf32 temp_8 = peek<vf32>(frame, temp_7);
    poke(frame, temp_7, select(mask, this_4 * (0.9f * (surface_1 * temp_2 / 0.04f) + temp_3) * temp_4, temp_8));
    u32 temp_9 = times_lanes(112u);
    vf32 temp_10 = peek<vf32>(frame, temp_9);
    poke(frame, temp_9, select(mask, this_5 * (0.9f * (surface_2 * temp_2 / 0.04f) + temp_3) * temp_4, temp_10));
}

void AmbientLight_illuminate_fn(f32 this_, f32 this_1, f32 this_2, vf32 surface, vf32 surface_1, vf32 surface_2, vf32 surface_3, vf32 surface_4, vf32 surface_5, vf32 surface_6, vf32 at, f32 at_1, vf32 at_2, f32 at_3, vf32 at_4, f32 at_5, f32 at_6, f32 at_7, u64 frame, Mask mask)
{
    vf32 wave = sin(12.0f * (at_1 + 0.4f * at));
    vf32 temp = min(vf32(1.0f), max(vf32(0.0f), (wave - -0.2f) / 0.4f));
    vf32 temp_1 = temp * temp * (-2.0f * temp + 3.0f);
    vf32 temp_2 = 1.0f - temp_1;
    u32 temp_3 = times_lanes(116u);
    vf32 temp_4 = peek<vf32>(frame, temp_3);
    poke(frame, temp_3, select(mask, this_ * (surface_3 * temp_1 + surface * temp_2), temp_4));
    u32 temp_5 = times_lanes(120u);
    vf32 temp_6 = peek<vf32>(frame, temp_5);
    poke(frame, temp_5, select(mask, this_1 * (surface_4 * temp_1 + surface_1 * temp_2), temp_6));
    u32 temp_7 = times_lanes(124u);
    vf32 temp_8 = peek<vf32>(frame, temp_7);
    poke(frame, temp_7, select(mask, this_2 * (surface_5 * temp_1 + surface_2 * temp_2), temp_8));
}

void Varnished_Metal_Plain_ambientReflectance_fn(vf32 this_, vf32 this_1, vf32 this_2, vf32 this_3, vf32 at, f32 at_1, vf32 at_2, f32 at_3, vf32 at_4, f32 at_5, f32 at_6, f32 at_7, u64 frame, Mask mask)
{
    vf32 temp = min(vf32(1.0f), max(vf32(0.0f), 1.0f - (at_4 * at_7 + (at_3 * at_6 + at_2 * at_5))));
    vf32 rim = temp * temp * temp;
    f32 temp_1 = -at_6;
    vf32 mirrored_y = (-at_7 * at_4 + (temp_1 * at_3 + -at_5 * at_2)) * -2.0f * at_3 + temp_1;
    vf32 temp_2 = min(vf32(1.0f), max(vf32(0.0f), (mirrored_y - -0.2f) / 0.5f));
    vf32 temp_3 = 0.3f + 1.5f * (temp_2 * temp_2 * (-2.0f * temp_2 + 3.0f));
    vf32 temp_4 = 1.0f - rim;
    vf32 temp_5 = 2.0f * rim;
    u32 temp_6 = times_lanes(128u);
    vf32 temp_7 = peek<vf32>(frame, temp_6);
    poke(frame, temp_6, select(mask, temp_5 + this_ * temp_3 * temp_4, temp_7));
    u32 temp_8 = times_lanes(132u);
    vf32 temp_9 = peek<vf32>(frame, temp_8);
    poke(frame, temp_8, select(mask, temp_5 + this_1 * temp_3 * temp_4, temp_9));
    u32 temp_10 = times_lanes(136u);
    vf32 temp_11 = peek<vf32>(frame, temp_10);
    poke(frame, temp_10, select(mask, temp_5 + this_2 * temp_3 * temp_4, temp_11));
}

void IMaterial_illuminate_fn(f32 this_, f32 this_1, f32 this_2, vu32 surface, vu32 surface_1, vu32 surface_2, vu32 surface_3, vu32 surface_4, vu32 surface_5, vu32 surface_6, vu32 surface_7, vu32 surface_8, vu32 surface_9, vu32 surface_10, vf32 at, f32 at_1, vf32 at_2, f32 at_3, vf32 at_4, f32 at_5, f32 at_6, f32 at_7, vu32 tag, u64 frame, Mask mask)
{
    Mask temp = tag == vu32(0u);
    Mask temp_1 = tag == vu32(1u);
    Mask temp_2 = tag == vu32(2u);
    Mask mask_1 = mask & temp;
    Mask mask_2 = mask & temp_1;
    Mask mask_3 = mask & temp_2;
    Mask mask_4 = mask & !(temp | temp_1 | temp_2);
    if (any(mask_1))
    {
        Marble_colorAt_fn(bit_cast<vf32>(surface_4), bit_cast<vf32>(surface_5), bit_cast<vf32>(surface_6), bit_cast<vf32>(surface_7), bit_cast<vf32>(surface_8), bit_cast<vf32>(surface_9), at, at_1, frame, mask_1);
        vf32 temp_3 = peek<vf32>(frame, times_lanes(52u));
        vf32 temp_4 = peek<vf32>(frame, times_lanes(56u));
        vf32 temp_5 = peek<vf32>(frame, times_lanes(60u));
        u32 temp_6 = times_lanes(140u);
        vf32 temp_7 = peek<vf32>(frame, temp_6);
        poke(frame, temp_6, select(mask_1, this_ * temp_3, temp_7));
        u32 temp_8 = times_lanes(144u);
        vf32 temp_9 = peek<vf32>(frame, temp_8);
        poke(frame, temp_8, select(mask_1, this_1 * temp_4, temp_9));
        u32 temp_10 = times_lanes(148u);
        vf32 temp_11 = peek<vf32>(frame, temp_10);
        poke(frame, temp_10, select(mask_1, this_2 * temp_5, temp_11));
    }
    if (any(mask_2))
    {
        AmbientLight_illuminate_fn(this_, this_1, this_2, bit_cast<vf32>(surface_4), bit_cast<vf32>(surface_5), bit_cast<vf32>(surface_6), bit_cast<vf32>(surface_7), bit_cast<vf32>(surface_8), bit_cast<vf32>(surface_9), bit_cast<vf32>(surface_10), at, at_1, at_2, at_3, at_4, at_5, at_6, at_7, frame, mask_2);
        vf32 temp_3 = peek<vf32>(frame, times_lanes(116u));
        vf32 temp_4 = peek<vf32>(frame, times_lanes(120u));
        vf32 temp_5 = peek<vf32>(frame, times_lanes(124u));
        u32 temp_6 = times_lanes(140u);
        vf32 temp_7 = peek<vf32>(frame, temp_6);
        poke(frame, temp_6, select(mask_2, temp_3, temp_7));
        u32 temp_8 = times_lanes(144u);
        vf32 temp_9 = peek<vf32>(frame, temp_8);
        poke(frame, temp_8, select(mask_2, temp_4, temp_9));
        u32 temp_10 = times_lanes(148u);
        vf32 temp_11 = peek<vf32>(frame, temp_10);
        poke(frame, temp_10, select(mask_2, temp_5, temp_11));
    }
    if (any(mask_3))
    {
        f32 temp_3 = -at_6;
        vf32 mirrored_y = (-at_7 * at_4 + (temp_3 * at_3 + -at_5 * at_2)) * -2.0f * at_3 + temp_3;
        vf32 temp_4 = min(vf32(1.0f), max(vf32(0.0f), (mirrored_y - -0.2f) / 0.5f));
        vf32 temp_5 = 0.3f + 1.5f * (temp_4 * temp_4 * (-2.0f * temp_4 + 3.0f));
        u32 temp_6 = times_lanes(140u);
        vf32 temp_7 = peek<vf32>(frame, temp_6);
        poke(frame, temp_6, select(mask_3, this_ * (bit_cast<vf32>(surface_4) * temp_5), temp_7));
        u32 temp_8 = times_lanes(144u);
        vf32 temp_9 = peek<vf32>(frame, temp_8);
        poke(frame, temp_8, select(mask_3, this_1 * (bit_cast<vf32>(surface_5) * temp_5), temp_9));
        u32 temp_10 = times_lanes(148u);
        vf32 temp_11 = peek<vf32>(frame, temp_10);
        poke(frame, temp_10, select(mask_3, this_2 * (bit_cast<vf32>(surface_6) * temp_5), temp_11));
    }
    if (any(mask_4))
    {
        Varnished_Metal_Plain_ambientReflectance_fn(bit_cast<vf32>(surface_4), bit_cast<vf32>(surface_5), bit_cast<vf32>(surface_6), bit_cast<vf32>(surface_7), at, at_1, at_2, at_3, at_4, at_5, at_6, at_7, frame, mask_4);
        vf32 temp_3 = peek<vf32>(frame, times_lanes(128u));
        vf32 temp_4 = peek<vf32>(frame, times_lanes(132u));
        vf32 temp_5 = peek<vf32>(frame, times_lanes(136u));
        u32 temp_6 = times_lanes(140u);
        vf32 temp_7 = peek<vf32>(frame, temp_6);
        poke(frame, temp_6, select(mask_4, this_ * temp_3, temp_7));
        u32 temp_8 = times_lanes(144u);
        vf32 temp_9 = peek<vf32>(frame, temp_8);
        poke(frame, temp_8, select(mask_4, this_1 * temp_4, temp_9));
        u32 temp_10 = times_lanes(148u);
        vf32 temp_11 = peek<vf32>(frame, temp_10);
        poke(frame, temp_10, select(mask_4, this_2 * temp_5, temp_11));
    }
    if (!any(Mask(false)))
    {
        return;
    }
}

ARGOT_INLINE void computeMain_wave(u32 columns, u32 wave, u32 group_x, u32 group_y, u32 row, u32 group_z, u64 globals, u64 frame, u64 handle_at_0, u64 handle_at_8, u64 handle_at_16)
{
    u32 temp = times_lanes(wave);
    u32 pixel_x = group_x * 8u + temp;
    u32 pixel_y = group_y * 8u + row;
    Array<u32, 6> temp_1 = texture_size(handle_at_0, 0u);
    u32 size_x = temp_1[0];
    u32 size_y = temp_1[1];
    Mask mask = keep_below<8>(columns - temp) & !(!counts_below(pixel_x, size_x) | Mask(pixel_y >= size_y));
    if (!any(mask))
    {
        return;
    }
    u32 temp_2 = peek<u32>(handle_at_8, 16u);
    u32 cellSize = divide(size_x, temp_2);
    vu32 temp_3 = pixel_x + lane_index();
    vu32 cell_x = divide(temp_3, vu32(cellSize));
    u32 cell_y = divide(pixel_y, cellSize);
    f32 temp_4 = f32(cellSize);
    vf32 place_x = 2.3f * ((cast<vf32>(remainder(temp_3, vu32(cellSize))) + 0.5f) / temp_4 - 0.5f);
    f32 place_y = -2.3f * ((f32(remainder(pixel_y, cellSize)) + 0.5f) / temp_4 - 0.5f);
    vf32 temp_5 = place_y * place_y + place_x * place_x;
    vf32 coverage = min(vf32(1.0f), max(vf32(0.0f), (1.0f - sqrt(temp_5)) * temp_4 / 2.3f));
    Mask temp_6 = coverage > vf32(0.0f);
    Mask mask_1 = mask & temp_6;
    vf32 radiance_x{};
    vf32 radiance_y{};
    vf32 radiance_z{};
    if (any(mask_1))
    {
        vf32 at = sqrt(min(vf32(1.0f), max(vf32(0.0f), 1.0f - temp_5)));
        u64 temp_7 = peek<u64>(handle_at_8, 0u);
        u64 temp_8 = peek<u64>(handle_at_8, 8u);
        u32 temp_9 = cell_y * temp_2;
        Array<vf32, 3> temp_10 = gather<f32, 3, 32>(temp_7, temp_8, cell_x, mask_1, temp_9);
        Array<vf32, 4> temp_11 = gather<f32, 4, 32>(temp_7 + u64(16u), temp_8, cell_x, mask_1, temp_9);
        materialOf_fn(temp_10[0], temp_10[1], temp_10[2], gather<u32, 1, 32>(temp_7 + u64(12u), temp_8, cell_x, mask_1, temp_9)[0], temp_11[0], temp_11[1], temp_11[2], temp_11[3], frame, mask_1);
        vu32 surface = peek<vu32>(frame, 0u);
        vu32 surface_1 = peek<vu32>(frame, times_lanes(4u));
        vu32 surface_2 = peek<vu32>(frame, times_lanes(8u));
        vu32 surface_3 = peek<vu32>(frame, times_lanes(12u));
        vu32 surface_4 = peek<vu32>(frame, times_lanes(16u));
        vu32 surface_5 = peek<vu32>(frame, times_lanes(20u));
        vu32 surface_6 = peek<vu32>(frame, times_lanes(24u));
        vu32 surface_7 = peek<vu32>(frame, times_lanes(28u));
        vu32 surface_8 = peek<vu32>(frame, times_lanes(32u));
        vu32 surface_9 = peek<vu32>(frame, times_lanes(36u));
        vu32 surface_10 = peek<vu32>(frame, times_lanes(40u));
        vf32 sum_x{};
        vf32 sum_y{};
        vf32 sum_z{};
        do
        {
            Mask temp_12 = surface_2 == vu32(0u);
            Mask temp_13 = surface_2 == vu32(1u);
            Mask temp_14 = surface_2 == vu32(2u);
            Mask mask_2 = mask_1 & temp_12;
            Mask mask_3 = mask_1 & temp_13;
            Mask mask_4 = mask_1 & temp_14;
            Mask mask_5 = mask_1 & !(temp_12 | temp_13 | temp_14);
            if (any(mask_2))
            {
                vf32 temp_15 = bit_cast<vf32>(surface_4);
                vf32 temp_16 = bit_cast<vf32>(surface_5);
                vf32 temp_17 = bit_cast<vf32>(surface_6);
                vf32 temp_18 = bit_cast<vf32>(surface_7);
                vf32 temp_19 = bit_cast<vf32>(surface_8);
                vf32 temp_20 = bit_cast<vf32>(surface_9);
                vf32 temp_21 = bit_cast<vf32>(surface_10);
                sum_x = vf32(0.0f);
                sum_y = vf32(0.0f);
                sum_z = vf32(0.0f);
                for (u32 index = 0u; i32(index) < 2; index++)
                {
                    u32 temp_22 = index * 24u;
                    Array<f32, 4> temp_23 = load<f32, 4, 1>(handle_at_16, u64(0xFFFFFFFFFFFFFFFFu), temp_22);
                    Array<f32, 2> temp_24 = load<f32, 2, 1>(handle_at_16 + u64(16u), u64(0xFFFFFFFFFFFFFFFFu), temp_22);
                    DistantLight_illuminate_fn(temp_23[0], temp_23[1], temp_23[2], temp_23[3], temp_24[0], temp_24[1], temp_15, temp_16, temp_17, temp_18, temp_19, temp_20, temp_21, place_x, place_y, place_x, place_y, at, 0.0f, 0.0f, 1.0f, frame, mask_2);
                    sum_x += peek<vf32>(frame, times_lanes(68u));
                    sum_y += peek<vf32>(frame, times_lanes(72u));
                    sum_z += peek<vf32>(frame, times_lanes(76u));
                }
            }
            if (any(mask_3))
            {
                vf32 temp_15 = bit_cast<vf32>(surface_4);
                vf32 temp_16 = bit_cast<vf32>(surface_5);
                vf32 temp_17 = bit_cast<vf32>(surface_6);
                vf32 temp_18 = bit_cast<vf32>(surface_7);
                vf32 temp_19 = bit_cast<vf32>(surface_8);
                vf32 temp_20 = bit_cast<vf32>(surface_9);
                vf32 temp_21 = bit_cast<vf32>(surface_10);
                vf32 sum_x_1 = vf32(0.0f);
                vf32 sum_y_1 = vf32(0.0f);
                vf32 sum_z_1 = vf32(0.0f);
                for (u32 index = 0u; i32(index) < 2; index++)
                {
                    u32 temp_22 = index * 24u;
                    Array<f32, 3> temp_23 = load<f32, 3, 1>(handle_at_16, u64(0xFFFFFFFFFFFFFFFFu), temp_22);
                    f32 temp_24 = 1.0f / sqrt(temp_23[2] * temp_23[2] + (temp_23[1] * temp_23[1] + temp_23[0] * temp_23[0]));
                    f32 toLight_x = temp_23[0] * temp_24;
                    f32 toLight_y = temp_23[1] * temp_24;
                    f32 toLight_z = temp_23[2] * temp_24;
                    Array<f32, 3> temp_25 = load<f32, 3, 1>(handle_at_16 + u64(12u), u64(0xFFFFFFFFFFFFFFFFu), temp_22);
                    Plastic_Stripes_Plain_Plain_12_reflectance_fn(temp_15, temp_16, temp_17, temp_18, temp_19, temp_20, temp_21, place_x, place_y, place_x, place_y, at, 0.0f, 0.0f, 1.0f, toLight_x, toLight_y, toLight_z, frame, mask_3);
                    vf32 temp_26 = min(vf32(1.0f), max(vf32(0.0f), at * toLight_z + (place_y * toLight_y + place_x * toLight_x)));
                    sum_x_1 += temp_25[0] * peek<vf32>(frame, times_lanes(80u)) * temp_26;
                    sum_y_1 += temp_25[1] * peek<vf32>(frame, times_lanes(84u)) * temp_26;
                    sum_z_1 += temp_25[2] * peek<vf32>(frame, times_lanes(88u)) * temp_26;
                }
                sum_x = select(mask_3, sum_x_1, sum_x);
                sum_y = select(mask_3, sum_y_1, sum_y);
                sum_z = select(mask_3, sum_z_1, sum_z);
            }
            if (any(mask_4))
            {
                vf32 temp_15 = bit_cast<vf32>(surface_4);
                vf32 temp_16 = bit_cast<vf32>(surface_5);
                vf32 temp_17 = bit_cast<vf32>(surface_6);
                vf32 temp_18 = bit_cast<vf32>(surface_7);
                vf32 sum_x_1 = vf32(0.0f);
                vf32 sum_y_1 = vf32(0.0f);
                vf32 sum_z_1 = vf32(0.0f);
                for (u32 index = 0u; i32(index) < 2; index++)
                {
                    u32 temp_19 = index * 24u;
                    Array<f32, 4> temp_20 = load<f32, 4, 1>(handle_at_16, u64(0xFFFFFFFFFFFFFFFFu), temp_19);
                    Array<f32, 2> temp_21 = load<f32, 2, 1>(handle_at_16 + u64(16u), u64(0xFFFFFFFFFFFFFFFFu), temp_19);
                    DistantLight_illuminate_fn_1(temp_20[0], temp_20[1], temp_20[2], temp_20[3], temp_21[0], temp_21[1], temp_15, temp_16, temp_17, temp_18, place_x, place_y, place_x, place_y, at, 0.0f, 0.0f, 1.0f, frame, mask_4);
                    sum_x_1 += peek<vf32>(frame, times_lanes(92u));
                    sum_y_1 += peek<vf32>(frame, times_lanes(96u));
                    sum_z_1 += peek<vf32>(frame, times_lanes(100u));
                }
                sum_x = select(mask_4, sum_x_1, sum_x);
                sum_y = select(mask_4, sum_y_1, sum_y);
                sum_z = select(mask_4, sum_z_1, sum_z);
            }
            if (any(mask_5))
            {
                vf32 temp_15 = bit_cast<vf32>(surface_4);
                vf32 temp_16 = bit_cast<vf32>(surface_5);
                vf32 temp_17 = bit_cast<vf32>(surface_6);
                vf32 temp_18 = bit_cast<vf32>(surface_7);
                vf32 sum_x_1 = vf32(0.0f);
                vf32 sum_y_1 = vf32(0.0f);
                vf32 sum_z_1 = vf32(0.0f);
                for (u32 index = 0u; i32(index) < 2; index++)
                {
                    u32 temp_19 = index * 24u;
                    Array<f32, 4> temp_20 = load<f32, 4, 1>(handle_at_16, u64(0xFFFFFFFFFFFFFFFFu), temp_19);
                    Array<f32, 2> temp_21 = load<f32, 2, 1>(handle_at_16 + u64(16u), u64(0xFFFFFFFFFFFFFFFFu), temp_19);
                    DistantLight_illuminate_fn_2(temp_20[0], temp_20[1], temp_20[2], temp_20[3], temp_21[0], temp_21[1], temp_15, temp_16, temp_17, temp_18, place_x, place_y, place_x, place_y, at, 0.0f, 0.0f, 1.0f, frame, mask_5);
                    sum_x_1 += peek<vf32>(frame, times_lanes(104u));
                    sum_y_1 += peek<vf32>(frame, times_lanes(108u));
                    sum_z_1 += peek<vf32>(frame, times_lanes(112u));
                }
                sum_x = select(mask_5, sum_x_1, sum_x);
                sum_y = select(mask_5, sum_y_1, sum_y);
                sum_z = select(mask_5, sum_z_1, sum_z);
            }
            if (!any(Mask(false)))
            {
                break;
            }
        } while (false);
        IMaterial_illuminate_fn(peek<f32>(handle_at_16, 48u), peek<f32>(handle_at_16, 52u), peek<f32>(handle_at_16, 56u), surface, surface_1, surface_2, surface_3, surface_4, surface_5, surface_6, surface_7, surface_8, surface_9, surface_10, place_x, place_y, place_x, place_y, at, 0.0f, 0.0f, 1.0f, surface_2, frame, mask_1);
        vf32 lit_x = sum_x + peek<vf32>(frame, times_lanes(140u));
        vf32 lit_y = sum_y + peek<vf32>(frame, times_lanes(144u));
        vf32 lit_z = sum_z + peek<vf32>(frame, times_lanes(148u));
        vf32 temp_12 = 0.02f * (1.0f - coverage);
        radiance_x = lit_x * coverage + temp_12;
        radiance_y = lit_y * coverage + temp_12;
        radiance_z = lit_z * coverage + temp_12;
    }
    Mask temp_7 = mask & !temp_6;
    vf32 radiance_x_1 = select(temp_7, vf32(0.02f), radiance_x);
    vf32 radiance_y_1 = select(temp_7, vf32(0.02f), radiance_y);
    vf32 radiance_z_1 = select(temp_7, vf32(0.02f), radiance_z);
    store_texel(handle_at_0, temp_3, vu32(pixel_y), vu32(0u), vu32(0u), vu32(0u), pow(1.0f - exp(-1.4f * radiance_x_1), vf32(0.45454544f)), pow(1.0f - exp(-1.4f * radiance_y_1), vf32(0.45454544f)), pow(1.0f - exp(-1.4f * radiance_z_1), vf32(0.45454544f)), vf32(1.0f), mask);
}

void materialOf_fn_1(f32 swatch, f32 swatch_1, f32 swatch_2, u32 swatch_3, f32 swatch_4, f32 swatch_5, f32 swatch_6, f32 swatch_7, u64 frame)
{
    switch (swatch_3)
    {
    case 0u:
        poke(frame, 0u, 0u);
        poke(frame, 4u, 0u);
        poke(frame, 8u, 0u);
        poke(frame, 12u, 0u);
        poke(frame, 16u, bit_cast<u32>(swatch));
        poke(frame, 20u, bit_cast<u32>(swatch_1));
        poke(frame, 24u, bit_cast<u32>(swatch_2));
        poke(frame, 28u, bit_cast<u32>(swatch_4));
        poke(frame, 32u, bit_cast<u32>(swatch_5));
        poke(frame, 36u, bit_cast<u32>(swatch_6));
        poke(frame, 40u, bit_cast<u32>(swatch_7));
        return;
    case 1u:
        poke(frame, 0u, 0u);
        poke(frame, 4u, 0u);
        poke(frame, 8u, 1u);
        poke(frame, 12u, 0u);
        poke(frame, 16u, bit_cast<u32>(swatch));
        poke(frame, 20u, bit_cast<u32>(swatch_1));
        poke(frame, 24u, bit_cast<u32>(swatch_2));
        poke(frame, 28u, bit_cast<u32>(swatch_4));
        poke(frame, 32u, bit_cast<u32>(swatch_5));
        poke(frame, 36u, bit_cast<u32>(swatch_6));
        poke(frame, 40u, bit_cast<u32>(swatch_7));
        return;
    case 2u:
        poke(frame, 0u, 0u);
        poke(frame, 4u, 0u);
        poke(frame, 8u, 2u);
        poke(frame, 12u, 0u);
        poke(frame, 16u, bit_cast<u32>(swatch));
        poke(frame, 20u, bit_cast<u32>(swatch_1));
        poke(frame, 24u, bit_cast<u32>(swatch_2));
        poke(frame, 28u, bit_cast<u32>(swatch_7));
        poke(frame, 32u, 0u);
        poke(frame, 36u, 0u);
        poke(frame, 40u, 0u);
        return;
    default:
        poke(frame, 0u, 0u);
        poke(frame, 4u, 0u);
        poke(frame, 8u, 3u);
        poke(frame, 12u, 0u);
        poke(frame, 16u, bit_cast<u32>(swatch));
        poke(frame, 20u, bit_cast<u32>(swatch_1));
        poke(frame, 24u, bit_cast<u32>(swatch_2));
        poke(frame, 28u, bit_cast<u32>(swatch_7));
        poke(frame, 32u, 0u);
        poke(frame, 36u, 0u);
        poke(frame, 40u, 0u);
        return;
    }
}

void Random_init_fn_1(u32 seed_x, u32 seed_y, u64 frame)
{
    u32 state = seed_y * 0x2C9277B5u + 0xAC564B05u;
    u32 word = (shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    u32 state_1 = (seed_x + ((word >> 22u) ^ word)) * 0x2C9277B5u + 0xAC564B05u;
    u32 word_1 = (shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    u32 this_ = (word_1 >> 22u) ^ word_1;
    poke(frame, 44u, this_);
}

void valueNoise_fn_1(f32 position_x, f32 position_y, u64 frame)
{
    f32 temp = floor(position_x);
    f32 temp_1 = floor(position_y);
    u32 cell_x = u32(float_to_integer<i32>(temp));
    u32 cell_y = u32(float_to_integer<i32>(temp_1));
    f32 temp_2 = min(1.0f, max(0.0f, position_x - temp));
    f32 blend_x = temp_2 * temp_2 * (-2.0f * temp_2 + 3.0f);
    f32 temp_3 = min(1.0f, max(0.0f, position_y - temp_1));
    f32 blend_y = temp_3 * temp_3 * (-2.0f * temp_3 + 3.0f);
    Random_init_fn_1(cell_x, cell_y, frame);
    u32 random = peek<u32>(frame, 44u);
    u32 state = random * 0x2C9277B5u + 0xAC564B05u;
    u32 word = (shift_right(state, (state >> 28u) + 4u) ^ state) * 0x108EF2D9u;
    u32 temp_4 = cell_x + 1u;
    Random_init_fn_1(temp_4, cell_y, frame);
    u32 random_1 = peek<u32>(frame, 44u);
    u32 state_1 = random_1 * 0x2C9277B5u + 0xAC564B05u;
    u32 word_1 = (shift_right(state_1, (state_1 >> 28u) + 4u) ^ state_1) * 0x108EF2D9u;
    f32 temp_5 = 1.0f - blend_x;
    f32 below = f32(((word_1 >> 22u) ^ word_1) >> 8u) / 16777216.0f * blend_x + f32(((word >> 22u) ^ word) >> 8u) / 16777216.0f * temp_5;
    u32 temp_6 = cell_y + 1u;
    Random_init_fn_1(cell_x, temp_6, frame);
    u32 random_2 = peek<u32>(frame, 44u);
    u32 state_2 = random_2 * 0x2C9277B5u + 0xAC564B05u;
    u32 word_2 = (shift_right(state_2, (state_2 >> 28u) + 4u) ^ state_2) * 0x108EF2D9u;
    Random_init_fn_1(temp_4, temp_6, frame);
    u32 random_3 = peek<u32>(frame, 44u);
    u32 state_3 = random_3 * 0x2C9277B5u + 0xAC564B05u;
    u32 word_3 = (shift_right(state_3, (state_3 >> 28u) + 4u) ^ state_3) * 0x108EF2D9u;
    f32 above = f32(((word_3 >> 22u) ^ word_3) >> 8u) / 16777216.0f * blend_x + f32(((word_2 >> 22u) ^ word_2) >> 8u) / 16777216.0f * temp_5;
    poke(frame, 48u, above * blend_y + below * (1.0f - blend_y));
}

void Marble_colorAt_fn_1(f32 this_, f32 this_1, f32 this_2, f32 this_3, f32 this_4, f32 this_5, f32 uv_x, f32 uv_y, u64 frame)
{
    f32 position_x = 2.5f * uv_x;
    f32 position_y = 2.5f * uv_y;
    f32 sum = 0.0f;
    f32 weight = 0.5f;
    for (u32 octave = 0u; i32(octave) < 4; octave++)
    {
        valueNoise_fn_1(position_x, position_y, frame);
        f32 temp = position_x;
        sum += weight * peek<f32>(frame, 48u);
        position_x = 1.2f * position_y + 1.6f * position_x;
        position_y = 1.6f * position_y + -1.2f * temp;
        weight *= 0.5f;
    }
    f32 wave = sin(4.0f * (uv_x + uv_y) + 9.0f * sum);
    f32 temp = min(1.0f, max(0.0f, abs(wave) / 0.6f));
    f32 temp_1 = temp * temp * (-2.0f * temp + 3.0f);
    f32 temp_2 = 1.0f - temp_1;
    poke(frame, 52u, this_ * temp_1 + this_3 * temp_2);
    poke(frame, 56u, this_1 * temp_1 + this_4 * temp_2);
    poke(frame, 60u, this_2 * temp_1 + this_5 * temp_2);
}

void highlight_fn_1(f32 normal_x, f32 normal_y, f32 normal_z, f32 toEye_x, f32 toEye_y, f32 toEye_z, f32 toLight_x, f32 toLight_y, f32 toLight_z, f32 roughness, u64 frame)
{
    f32 temp = toEye_x + toLight_x;
    f32 temp_1 = toEye_y + toLight_y;
    f32 temp_2 = toEye_z + toLight_z;
    f32 temp_3 = 1.0f / sqrt(temp_2 * temp_2 + (temp_1 * temp_1 + temp * temp));
    f32 halfway_x = temp * temp_3;
    f32 halfway_y = temp_1 * temp_3;
    f32 halfway_z = temp_2 * temp_3;
    f32 alignment = min(1.0f, max(0.0f, normal_z * halfway_z + (normal_y * halfway_y + normal_x * halfway_x)));
    f32 incidence = max(0.1f, toLight_z * halfway_z + (toLight_y * halfway_y + toLight_x * halfway_x));
    f32 alpha = roughness * roughness;
    f32 spread = alpha / (1.0f + alignment * alignment * (alpha * alpha - 1.0f));
    f32 temp_4 = min(1.0f, max(0.0f, 1.0f - incidence));
    f32 fresnel = 0.04f + 0.96f * (temp_4 * temp_4 * temp_4 * temp_4 * temp_4);
    poke(frame, 64u, spread * spread * fresnel / (12.566371f * incidence * incidence));
}

void DistantLight_illuminate_fn_3(f32 this_, f32 this_1, f32 this_2, f32 this_3, f32 this_4, f32 this_5, f32 surface, f32 surface_1, f32 surface_2, f32 surface_3, f32 surface_4, f32 surface_5, f32 surface_6, f32 at, f32 at_1, f32 at_2, f32 at_3, f32 at_4, f32 at_5, f32 at_6, f32 at_7, u64 frame)
{
    f32 temp = 1.0f / sqrt(this_2 * this_2 + (this_1 * this_1 + this_ * this_));
    f32 toLight_x = this_ * temp;
    f32 toLight_y = this_1 * temp;
    f32 toLight_z = this_2 * temp;
    Marble_colorAt_fn_1(surface, surface_1, surface_2, surface_3, surface_4, surface_5, at, at_1, frame);
    f32 temp_1 = peek<f32>(frame, 52u);
    f32 temp_2 = peek<f32>(frame, 56u);
    f32 temp_3 = peek<f32>(frame, 60u);
    highlight_fn_1(at_2, at_3, at_4, at_5, at_6, at_7, toLight_x, toLight_y, toLight_z, surface_6, frame);
    f32 temp_4 = peek<f32>(frame, 64u);
    f32 temp_5 = min(1.0f, max(0.0f, at_4 * toLight_z + (at_3 * toLight_y + at_2 * toLight_x)));
    poke(frame, 68u, this_3 * (temp_1 / 3.1415927f + temp_4) * temp_5);
    poke(frame, 72u, this_4 * (temp_2 / 3.1415927f + temp_4) * temp_5);
    poke(frame, 76u, this_5 * (temp_3 / 3.1415927f + temp_4) * temp_5);
}

void Plastic_Stripes_Plain_Plain_12_reflectance_fn_1(f32 this_, f32 this_1, f32 this_2, f32 this_3, f32 this_4, f32 this_5, f32 this_6, f32 at, f32 at_1, f32 at_2, f32 at_3, f32 at_4, f32 at_5, f32 at_6, f32 at_7, f32 toLight_x, f32 toLight_y, f32 toLight_z, u64 frame)
{
    f32 wave = sin(12.0f * (at_1 + 0.4f * at));
    f32 temp = min(1.0f, max(0.0f, (wave - -0.2f) / 0.4f));
    f32 temp_1 = temp * temp * (-2.0f * temp + 3.0f);
    f32 temp_2 = 1.0f - temp_1;
    highlight_fn_1(at_2, at_3, at_4, at_5, at_6, at_7, toLight_x, toLight_y, toLight_z, this_6, frame);
    f32 temp_3 = peek<f32>(frame, 64u);
    poke(frame, 80u, (this_3 * temp_1 + this_ * temp_2) / 3.1415927f + temp_3);
    poke(frame, 84u, (this_4 * temp_1 + this_1 * temp_2) / 3.1415927f + temp_3);
    poke(frame, 88u, (this_5 * temp_1 + this_2 * temp_2) / 3.1415927f + temp_3);
}

void DistantLight_illuminate_fn_4(f32 this_, f32 this_1, f32 this_2, f32 this_3, f32 this_4, f32 this_5, f32 surface, f32 surface_1, f32 surface_2, f32 surface_3, f32 at, f32 at_1, f32 at_2, f32 at_3, f32 at_4, f32 at_5, f32 at_6, f32 at_7, u64 frame)
{
    f32 temp = 1.0f / sqrt(this_2 * this_2 + (this_1 * this_1 + this_ * this_));
    f32 toLight_x = this_ * temp;
    f32 toLight_y = this_1 * temp;
    f32 toLight_z = this_2 * temp;
    highlight_fn_1(at_2, at_3, at_4, at_5, at_6, at_7, toLight_x, toLight_y, toLight_z, surface_3, frame);
    f32 temp_1 = peek<f32>(frame, 64u);
    f32 temp_2 = min(1.0f, max(0.0f, at_4 * toLight_z + (at_3 * toLight_y + at_2 * toLight_x)));
    poke(frame, 92u, this_3 * (surface * temp_1 / 0.04f) * temp_2);
    poke(frame, 96u, this_4 * (surface_1 * temp_1 / 0.04f) * temp_2);
    poke(frame, 100u, this_5 * (surface_2 * temp_1 / 0.04f) * temp_2);
}

void DistantLight_illuminate_fn_5(f32 this_, f32 this_1, f32 this_2, f32 this_3, f32 this_4, f32 this_5, f32 surface, f32 surface_1, f32 surface_2, f32 surface_3, f32 at, f32 at_1, f32 at_2, f32 at_3, f32 at_4, f32 at_5, f32 at_6, f32 at_7, u64 frame)
{
    f32 temp = 1.0f / sqrt(this_2 * this_2 + (this_1 * this_1 + this_ * this_));
    f32 toLight_x = this_ * temp;
    f32 toLight_y = this_1 * temp;
    f32 toLight_z = this_2 * temp;
    highlight_fn_1(at_2, at_3, at_4, at_5, at_6, at_7, toLight_x, toLight_y, toLight_z, surface_3, frame);
    f32 temp_1 = peek<f32>(frame, 64u);
    highlight_fn_1(at_2, at_3, at_4, at_5, at_6, at_7, toLight_x, toLight_y, toLight_z, 0.2f, frame);
    f32 temp_2 = peek<f32>(frame, 64u);
    f32 temp_3 = min(1.0f, max(0.0f, at_4 * toLight_z + (at_3 * toLight_y + at_2 * toLight_x)));
    poke(frame, 104u, this_3 * (0.9f * (surface * temp_1 / 0.04f) + temp_2) * temp_3);
    poke(frame, 108u, this_4 * (0.9f * (surface_1 * temp_1 / 0.04f) + temp_2) * temp_3);
    poke(frame, 112u, this_5 * (0.9f * (surface_2 * temp_1 / 0.04f) + temp_2) * temp_3);
}

void AmbientLight_illuminate_fn_1(f32 this_, f32 this_1, f32 this_2, f32 surface, f32 surface_1, f32 surface_2, f32 surface_3, f32 surface_4, f32 surface_5, f32 surface_6, f32 at, f32 at_1, f32 at_2, f32 at_3, f32 at_4, f32 at_5, f32 at_6, f32 at_7, u64 frame)
{
    f32 wave = sin(12.0f * (at_1 + 0.4f * at));
    f32 temp = min(1.0f, max(0.0f, (wave - -0.2f) / 0.4f));
    f32 temp_1 = temp * temp * (-2.0f * temp + 3.0f);
    f32 temp_2 = 1.0f - temp_1;
    poke(frame, 116u, this_ * (surface_3 * temp_1 + surface * temp_2));
    poke(frame, 120u, this_1 * (surface_4 * temp_1 + surface_1 * temp_2));
    poke(frame, 124u, this_2 * (surface_5 * temp_1 + surface_2 * temp_2));
}

void Varnished_Metal_Plain_ambientReflectance_fn_1(f32 this_, f32 this_1, f32 this_2, f32 this_3, f32 at, f32 at_1, f32 at_2, f32 at_3, f32 at_4, f32 at_5, f32 at_6, f32 at_7, u64 frame)
{
    f32 temp = min(1.0f, max(0.0f, 1.0f - (at_4 * at_7 + (at_3 * at_6 + at_2 * at_5))));
    f32 rim = temp * temp * temp;
    f32 temp_1 = -at_6;
    f32 mirrored_y = (-at_7 * at_4 + (temp_1 * at_3 + -at_5 * at_2)) * -2.0f * at_3 + temp_1;
    f32 temp_2 = min(1.0f, max(0.0f, (mirrored_y - -0.2f) / 0.5f));
    f32 temp_3 = 0.3f + 1.5f * (temp_2 * temp_2 * (-2.0f * temp_2 + 3.0f));
    f32 temp_4 = 1.0f - rim;
    f32 temp_5 = 2.0f * rim;
    poke(frame, 128u, temp_5 + this_ * temp_3 * temp_4);
    poke(frame, 132u, temp_5 + this_1 * temp_3 * temp_4);
    poke(frame, 136u, temp_5 + this_2 * temp_3 * temp_4);
}

void IMaterial_illuminate_fn_1(f32 this_, f32 this_1, f32 this_2, u32 surface, u32 surface_1, u32 surface_2, u32 surface_3, u32 surface_4, u32 surface_5, u32 surface_6, u32 surface_7, u32 surface_8, u32 surface_9, u32 surface_10, f32 at, f32 at_1, f32 at_2, f32 at_3, f32 at_4, f32 at_5, f32 at_6, f32 at_7, u32 tag, u64 frame)
{
    switch (tag)
    {
    case 0u:
    {
        Marble_colorAt_fn_1(bit_cast<f32>(surface_4), bit_cast<f32>(surface_5), bit_cast<f32>(surface_6), bit_cast<f32>(surface_7), bit_cast<f32>(surface_8), bit_cast<f32>(surface_9), at, at_1, frame);
        f32 temp = peek<f32>(frame, 56u);
        f32 temp_1 = peek<f32>(frame, 60u);
        poke(frame, 140u, this_ * peek<f32>(frame, 52u));
        poke(frame, 144u, this_1 * temp);
        poke(frame, 148u, this_2 * temp_1);
        return;
    }
    case 1u:
    {
        AmbientLight_illuminate_fn_1(this_, this_1, this_2, bit_cast<f32>(surface_4), bit_cast<f32>(surface_5), bit_cast<f32>(surface_6), bit_cast<f32>(surface_7), bit_cast<f32>(surface_8), bit_cast<f32>(surface_9), bit_cast<f32>(surface_10), at, at_1, at_2, at_3, at_4, at_5, at_6, at_7, frame);
        f32 temp = peek<f32>(frame, 120u);
        f32 temp_1 = peek<f32>(frame, 124u);
        poke(frame, 140u, peek<f32>(frame, 116u));
        poke(frame, 144u, temp);
        poke(frame, 148u, temp_1);
        return;
    }
    case 2u:
    {
        f32 temp = -at_6;
        f32 mirrored_y = (-at_7 * at_4 + (temp * at_3 + -at_5 * at_2)) * -2.0f * at_3 + temp;
        f32 temp_1 = min(1.0f, max(0.0f, (mirrored_y - -0.2f) / 0.5f));
        f32 temp_2 = 0.3f + 1.5f * (temp_1 * temp_1 * (-2.0f * temp_1 + 3.0f));
        poke(frame, 140u, this_ * (bit_cast<f32>(surface_4) * temp_2));
        poke(frame, 144u, this_1 * (bit_cast<f32>(surface_5) * temp_2));
        poke(frame, 148u, this_2 * (bit_cast<f32>(surface_6) * temp_2));
        return;
    }
    default:
    {
        Varnished_Metal_Plain_ambientReflectance_fn_1(bit_cast<f32>(surface_4), bit_cast<f32>(surface_5), bit_cast<f32>(surface_6), bit_cast<f32>(surface_7), at, at_1, at_2, at_3, at_4, at_5, at_6, at_7, frame);
        f32 temp = peek<f32>(frame, 132u);
        f32 temp_1 = peek<f32>(frame, 136u);
        poke(frame, 140u, this_ * peek<f32>(frame, 128u));
        poke(frame, 144u, this_1 * temp);
        poke(frame, 148u, this_2 * temp_1);
        return;
    }
    }
}

ARGOT_INLINE void computeMain_thread(u32 columns, u32 wave, u32 group_x, u32 group_y, u32 row, u32 group_z, u64 globals, u64 frame)
{
    u32 pixel_x = group_x * 8u + wave;
    u32 pixel_y = group_y * 8u + row;
    u64 temp = peek<u64>(globals, 0u);
    Array<u32, 6> temp_1 = texture_size(temp, 0u);
    u32 size_x = temp_1[0];
    u32 size_y = temp_1[1];
    if (pixel_x >= size_x || pixel_y >= size_y)
    {
        return;
    }
    u64 temp_2 = peek<u64>(globals, 8u);
    u32 temp_3 = peek<u32>(temp_2, 16u);
    u32 cellSize = divide(size_x, temp_3);
    u32 cell_x = divide(pixel_x, cellSize);
    u32 cell_y = divide(pixel_y, cellSize);
    f32 temp_4 = f32(cellSize);
    f32 place_x = 2.3f * ((f32(remainder(pixel_x, cellSize)) + 0.5f) / temp_4 - 0.5f);
    f32 place_y = -2.3f * ((f32(remainder(pixel_y, cellSize)) + 0.5f) / temp_4 - 0.5f);
    f32 temp_5 = place_y * place_y + place_x * place_x;
    f32 coverage = min(1.0f, max(0.0f, (1.0f - sqrt(temp_5)) * temp_4 / 2.3f));
    f32 radiance_x{};
    f32 radiance_y{};
    f32 radiance_z{};
    if (coverage > 0.0f)
    {
        f32 at = sqrt(min(1.0f, max(0.0f, 1.0f - temp_5)));
        u64 temp_6 = peek<u64>(temp_2, 0u);
        u64 temp_7 = peek<u64>(temp_2, 8u);
        u32 temp_8 = cell_y * temp_3 + cell_x;
        Array<f32, 3> temp_9 = load<f32, 3, 32>(temp_6, temp_7, temp_8);
        Array<f32, 4> temp_10 = load<f32, 4, 32>(temp_6 + u64(16u), temp_7, temp_8);
        materialOf_fn_1(temp_9[0], temp_9[1], temp_9[2], load<u32, 1, 32>(temp_6 + u64(12u), temp_7, temp_8)[0], temp_10[0], temp_10[1], temp_10[2], temp_10[3], frame);
        u32 surface = peek<u32>(frame, 0u);
        u32 surface_1 = peek<u32>(frame, 4u);
        u32 surface_2 = peek<u32>(frame, 8u);
        u32 surface_3 = peek<u32>(frame, 12u);
        u32 surface_4 = peek<u32>(frame, 16u);
        u32 surface_5 = peek<u32>(frame, 20u);
        u32 surface_6 = peek<u32>(frame, 24u);
        u32 surface_7 = peek<u32>(frame, 28u);
        u32 surface_8 = peek<u32>(frame, 32u);
        u32 surface_9 = peek<u32>(frame, 36u);
        u32 surface_10 = peek<u32>(frame, 40u);
        u64 temp_11 = peek<u64>(globals, 16u);
        f32 sum_x{};
        f32 sum_y{};
        f32 sum_z{};
        do
        {
            switch (surface_2)
            {
            case 0u:
            {
                f32 temp_12 = bit_cast<f32>(surface_4);
                f32 temp_13 = bit_cast<f32>(surface_5);
                f32 temp_14 = bit_cast<f32>(surface_6);
                f32 temp_15 = bit_cast<f32>(surface_7);
                f32 temp_16 = bit_cast<f32>(surface_8);
                f32 temp_17 = bit_cast<f32>(surface_9);
                f32 temp_18 = bit_cast<f32>(surface_10);
                sum_x = 0.0f;
                sum_y = 0.0f;
                sum_z = 0.0f;
                for (u32 index = 0u; i32(index) < 2; index++)
                {
                    u32 temp_19 = index * 24u;
                    Array<f32, 4> temp_20 = load<f32, 4, 1>(temp_11, u64(0xFFFFFFFFFFFFFFFFu), temp_19);
                    Array<f32, 2> temp_21 = load<f32, 2, 1>(temp_11 + u64(16u), u64(0xFFFFFFFFFFFFFFFFu), temp_19);
                    DistantLight_illuminate_fn_3(temp_20[0], temp_20[1], temp_20[2], temp_20[3], temp_21[0], temp_21[1], temp_12, temp_13, temp_14, temp_15, temp_16, temp_17, temp_18, place_x, place_y, place_x, place_y, at, 0.0f, 0.0f, 1.0f, frame);
                    sum_x += peek<f32>(frame, 68u);
                    sum_y += peek<f32>(frame, 72u);
                    sum_z += peek<f32>(frame, 76u);
                }
                goto done_0;
            }
            case 1u:
            {
                f32 temp_12 = bit_cast<f32>(surface_4);
                f32 temp_13 = bit_cast<f32>(surface_5);
                f32 temp_14 = bit_cast<f32>(surface_6);
                f32 temp_15 = bit_cast<f32>(surface_7);
                f32 temp_16 = bit_cast<f32>(surface_8);
                f32 temp_17 = bit_cast<f32>(surface_9);
                f32 temp_18 = bit_cast<f32>(surface_10);
                sum_x = 0.0f;
                sum_y = 0.0f;
                sum_z = 0.0f;
                for (u32 index = 0u; i32(index) < 2; index++)
                {
                    u32 temp_19 = index * 24u;
                    Array<f32, 3> temp_20 = load<f32, 3, 1>(temp_11, u64(0xFFFFFFFFFFFFFFFFu), temp_19);
                    f32 temp_21 = 1.0f / sqrt(temp_20[2] * temp_20[2] + (temp_20[1] * temp_20[1] + temp_20[0] * temp_20[0]));
                    f32 toLight_x = temp_20[0] * temp_21;
                    f32 toLight_y = temp_20[1] * temp_21;
                    f32 toLight_z = temp_20[2] * temp_21;
                    Array<f32, 3> temp_22 = load<f32, 3, 1>(temp_11 + u64(12u), u64(0xFFFFFFFFFFFFFFFFu), temp_19);
                    Plastic_Stripes_Plain_Plain_12_reflectance_fn_1(temp_12, temp_13, temp_14, temp_15, temp_16, temp_17, temp_18, place_x, place_y, place_x, place_y, at, 0.0f, 0.0f, 1.0f, toLight_x, toLight_y, toLight_z, frame);
                    f32 temp_23 = min(1.0f, max(0.0f, at * toLight_z + (place_y * toLight_y + place_x * toLight_x)));
                    sum_x += temp_22[0] * peek<f32>(frame, 80u) * temp_23;
                    sum_y += temp_22[1] * peek<f32>(frame, 84u) * temp_23;
                    sum_z += temp_22[2] * peek<f32>(frame, 88u) * temp_23;
                }
                goto done_0;
            }
            case 2u:
            {
                f32 temp_12 = bit_cast<f32>(surface_4);
                f32 temp_13 = bit_cast<f32>(surface_5);
                f32 temp_14 = bit_cast<f32>(surface_6);
                f32 temp_15 = bit_cast<f32>(surface_7);
                sum_x = 0.0f;
                sum_y = 0.0f;
                sum_z = 0.0f;
                for (u32 index = 0u; i32(index) < 2; index++)
                {
                    u32 temp_16 = index * 24u;
                    Array<f32, 4> temp_17 = load<f32, 4, 1>(temp_11, u64(0xFFFFFFFFFFFFFFFFu), temp_16);
                    Array<f32, 2> temp_18 = load<f32, 2, 1>(temp_11 + u64(16u), u64(0xFFFFFFFFFFFFFFFFu), temp_16);
                    DistantLight_illuminate_fn_4(temp_17[0], temp_17[1], temp_17[2], temp_17[3], temp_18[0], temp_18[1], temp_12, temp_13, temp_14, temp_15, place_x, place_y, place_x, place_y, at, 0.0f, 0.0f, 1.0f, frame);
                    sum_x += peek<f32>(frame, 92u);
                    sum_y += peek<f32>(frame, 96u);
                    sum_z += peek<f32>(frame, 100u);
                }
                goto done_0;
            }
            default:
            {
                f32 temp_12 = bit_cast<f32>(surface_4);
                f32 temp_13 = bit_cast<f32>(surface_5);
                f32 temp_14 = bit_cast<f32>(surface_6);
                f32 temp_15 = bit_cast<f32>(surface_7);
                sum_x = 0.0f;
                sum_y = 0.0f;
                sum_z = 0.0f;
                for (u32 index = 0u; i32(index) < 2; index++)
                {
                    u32 temp_16 = index * 24u;
                    Array<f32, 4> temp_17 = load<f32, 4, 1>(temp_11, u64(0xFFFFFFFFFFFFFFFFu), temp_16);
                    Array<f32, 2> temp_18 = load<f32, 2, 1>(temp_11 + u64(16u), u64(0xFFFFFFFFFFFFFFFFu), temp_16);
                    DistantLight_illuminate_fn_5(temp_17[0], temp_17[1], temp_17[2], temp_17[3], temp_18[0], temp_18[1], temp_12, temp_13, temp_14, temp_15, place_x, place_y, place_x, place_y, at, 0.0f, 0.0f, 1.0f, frame);
                    sum_x += peek<f32>(frame, 104u);
                    sum_y += peek<f32>(frame, 108u);
                    sum_z += peek<f32>(frame, 112u);
                }
                goto done_0;
            }
            }
        } while (false);
        done_0:;
        IMaterial_illuminate_fn_1(peek<f32>(temp_11, 48u), peek<f32>(temp_11, 52u), peek<f32>(temp_11, 56u), surface, surface_1, surface_2, surface_3, surface_4, surface_5, surface_6, surface_7, surface_8, surface_9, surface_10, place_x, place_y, place_x, place_y, at, 0.0f, 0.0f, 1.0f, surface_2, frame);
        f32 lit_x = sum_x + peek<f32>(frame, 140u);
        f32 lit_y = sum_y + peek<f32>(frame, 144u);
        f32 lit_z = sum_z + peek<f32>(frame, 148u);
        f32 temp_12 = 0.02f * (1.0f - coverage);
        radiance_x = lit_x * coverage + temp_12;
        radiance_y = lit_y * coverage + temp_12;
        radiance_z = lit_z * coverage + temp_12;
    }
    else
    {
        radiance_x = 0.02f;
        radiance_y = 0.02f;
        radiance_z = 0.02f;
    }
    store_texel(temp, pixel_x, pixel_y, 0u, 0u, 0u, pow(1.0f - exp(-1.4f * radiance_x), 0.45454544f), pow(1.0f - exp(-1.4f * radiance_y), 0.45454544f), pow(1.0f - exp(-1.4f * radiance_z), 0.45454544f), 1.0f);
}

// Runs groups of 8 x 8 x 1 threads until the grid has none left.
void computeMain_runner(Grid& grid, const void* entry_params, const void* global_params)
{
    Scratch<0> group_memory;
    Scratch<frame_bytes(152, 0)> frames;
    const u64 uniforms = address_of(entry_params), globals = address_of(global_params), shared = group_memory.address();
    const u32 groups_x = grid.start[0] + grid.size[0], groups_y = grid.start[1] + grid.size[1], groups_z = grid.start[2] + grid.size[2];
    const u64 frame = frames.address();
    const u64 handle_at_0 = globals ? peek<u64>(globals, 0) : 0;
    const u64 handle_at_8 = globals ? peek<u64>(globals, 8) : 0;
    const u64 handle_at_16 = globals ? peek<u64>(globals, 16) : 0;
    const u32 longest = longest_run(8, 8);
    grid.drain_runs(longest, [&](u32 group_x, u32 group_y, u32 group_z, u32 groups) ARGOT_ALWAYS {
        const u32 columns = groups * 8;
        for (u32 row = 0; row < 8; ++row) {
            for (u32 wave = 0; wave < waves_in(columns); ++wave) computeMain_wave(columns, wave, group_x, group_y, row, group_z, globals, frame, handle_at_0, handle_at_8, handle_at_16);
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
    Scratch<152> own_frame;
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
