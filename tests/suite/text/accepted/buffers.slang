// Offsets, matrix orders, specialisation constants and narrow and wide scalars.

struct Transforms
{
    row_major float3x4 rows;
    column_major float3x4 columns;
    bool isMirrored;
};

cbuffer Packed
{
    float late : packoffset(c2.y);
    float2 early : packoffset(c0);
};

[[vk::constant_id(3)]] const int Count = 4;
[[vk::constant_id(4)]] const float Scale = 1.5;
static const float Half = Scale / 2.0;

struct Push
{
    uint index;
    float4 tint;
};

[[vk::push_constant]] ConstantBuffer<Push> push;
ConstantBuffer<Transforms> pair[2];
RWStructuredBuffer<Transforms> transforms[2];
RWByteAddressBuffer bytes;
RWStructuredBuffer<double> wide;
groupshared float scratch[8];

float[2] ends(Transforms whole)
{
    return { whole.rows[0][3], whole.columns[2][1] };
}

[shader("compute")]
[numthreads(8, 1, 1)]
void computeMain(uint index : SV_GroupIndex)
{
    float zeros[100] = {};
    zeros[index] = late + early.x;
    scratch[index] = zeros[push.index] * Half;
    GroupMemoryBarrierWithGroupSync();

    Transforms chosen = select(index > 2, pair[0], pair[1]);
    chosen.rows = chosen.rows * chosen.columns * scratch[Count];
    transforms[1][index] = chosen;
    bytes.InterlockedAddF32(0, ends(chosen)[index]);
    bytes.Store(8, bit_cast<uint2>(wide[0]));
    wide[1] = bit_cast<double>(bytes.Load<uint16_t4>(16)) + asfloat(0x7F800000);
    switch (bytes.Load<uint64_t>(24))
    {
    case 0x100000000:
        wide[2] = push.tint.x % 2.0;
        break;
    }
}
