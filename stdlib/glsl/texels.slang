// GLSL's gathers, fetches and questions about textures.

/// One channel of the four texels that a bilinear read would blend.
[ForceInline] __Four<T> textureGather<T : __Values, let A : int>(__Sampled<T, 2, 2, A> t, vector<float, 2 + A> at,
    constexpr int channel = 0)
{
    if (channel == 0)
        return t.GatherRed(at);
    else if (channel == 1)
        return t.GatherGreen(at);
    else if (channel == 2)
        return t.GatherBlue(at);
    return t.GatherAlpha(at);
}

[ForceInline] float4 textureGather<let A : int>(__Shadow<2, 2, A> t, vector<float, 2 + A> at, float depth)
{
    return t.GatherCmp(at, depth);
}

[ForceInline] __Four<T> textureGather<T : __Values, let A : int>(__Sampled<T, 4, 3, A> t, vector<float, 3 + A> at,
    constexpr int channel = 0)
{
    if (channel == 0)
        return t.GatherRed(at);
    else if (channel == 1)
        return t.GatherGreen(at);
    else if (channel == 2)
        return t.GatherBlue(at);
    return t.GatherAlpha(at);
}

[ForceInline] float4 textureGather<let A : int>(__Shadow<4, 3, A> t, vector<float, 3 + A> at, float depth)
{
    return t.GatherCmp(at, depth);
}

/// One channel of the four texels that a bilinear read would blend.
[ForceInline] __Four<T> textureGatherOffset<T : __Values, let A : int>(__Sampled<T, 2, 2, A> t, vector<float, 2 + A> at,
    int2 offset, constexpr int channel = 0)
{
    if (channel == 0)
        return t.GatherRed(at, offset);
    else if (channel == 1)
        return t.GatherGreen(at, offset);
    else if (channel == 2)
        return t.GatherBlue(at, offset);
    return t.GatherAlpha(at, offset);
}

[ForceInline]
float4 textureGatherOffset<let A : int>(__Shadow<2, 2, A> t, vector<float, 2 + A> at, float depth, int2 offset)
{
    return t.GatherCmp(at, depth, offset);
}

/// One channel of the four texels that a bilinear read would blend.
[ForceInline] __Four<T> textureGatherOffsets<T : __Values, let A : int>(__Sampled<T, 2, 2, A> t, vector<float,
    2 + A> at, int2 offsets[4], constexpr int channel = 0)
{
    if (channel == 0)
        return t.GatherRed(at, offsets[0], offsets[1], offsets[2], offsets[3]);
    else if (channel == 1)
        return t.GatherGreen(at, offsets[0], offsets[1], offsets[2], offsets[3]);
    else if (channel == 2)
        return t.GatherBlue(at, offsets[0], offsets[1], offsets[2], offsets[3]);
    return t.GatherAlpha(at, offsets[0], offsets[1], offsets[2], offsets[3]);
}

[ForceInline]
float4 textureGatherOffsets<let A : int>(__Shadow<2, 2, A> t, vector<float, 2 + A> at, float depth, int2 offsets[4])
{
    return t.GatherCmp(at, depth, offsets[0], offsets[1], offsets[2], offsets[3]);
}

/// Reads one texel, with no filtering.
[ForceInline] T texelFetch<T : __Values, let N : int, let A : int, let C : int>(__Texture<T, N, N, 0, A, 0, C, 0> t,
    vector<int, N + A> at, int level = 0)
{
    return t.__load(at, level);
}

/// Reads one texel, with no filtering.
[ForceInline] T texelFetchOffset<T : __Values, let N : int, let A : int, let C : int>(__Texture<T, N, N, 0, A, 0, C,
    0> t, vector<int, N + A> at, int level, vector<int, N> offset)
{
    return t.__load(at, level, offset);
}

[ForceInline] T texelFetchOffset<T : __Values, let C : int>(__Texture<T, 2, 2, 0, 0, 0, C, 0> t, int2 at, int2 offset)
{
    return t.__load(at, 0, offset);
}

__intrinsic_op("texture.load.sample") T texelFetch<T : __Values, let A : int, let C : int>(__Texture<T, 2, 2, 0, A, 1,
    C, 0> t, vector<int, 2 + A> at, int index);
__intrinsic_op("texture.load") T texelFetch<T : __Values>(Buffer<T> t, int at);

/// The size in texels.
[ForceInline] vector<int, N + A - int(S == 4)> textureSize<T : __Values, let S : int, let N : int, let A : int,
    let Ms : int, let C : int, let Shadow : int>(__Texture<T, S, N, 0, A, Ms, C, Shadow> t, int level = 0)
{
    if (Ms == 1 || S == 5)
        return vector<int, N + A - int(S == 4)>(t.__wholeSize<vector<uint, N + A - int(S == 4)>>());
    return vector<int, N + A - int(S == 4)>(t.__levelSize<vector<uint, N + A - int(S == 4)>>(level));
}

/// How many levels the texture has.
[ForceInline] int textureQueryLevels<T : __Values, let S : int, let N : int, let A : int, let Ms : int, let C : int,
    let Shadow : int>(__Texture<T, S, N, 0, A, Ms, C, Shadow> t)
{
    return int(t.__mipLevels());
}

/// How many samples each texel has.
[ForceInline] int textureSamples<T : __Values, let S : int, let N : int, let A : int, let Ms : int, let C : int,
    let Shadow : int>(__Texture<T, S, N, 0, A, Ms, C, Shadow> t)
{
    return int(t.__samples());
}

__intrinsic_op("texture.lod") float __lod<Image, At>(Image t, At at);
__intrinsic_op("texture.lod_unclamped") float __unclampedLod<Image, At>(Image t, At at);

/// The level that a read here would use, and its level of detail before clamping.
[ForceInline] float2 textureQueryLod<T : __Values, let S : int, let N : int, let A : int, let Shadow : int>(__Texture<T,
    S, N, 0, A, 0, 1, Shadow> t, vector<float, N> at)
{
    return float2(__lod(t, at), __unclampedLod(t, at));
}
