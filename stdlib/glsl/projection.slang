// GLSL's texture functions that first divide the coordinates by their last component.

/// A filtered read, with the coordinates divided by the last.
[ForceInline] T textureProj<T : __Values, let N : int, let K : int>(__Sampled<T, N, N, 0> t, vector<float, K> at)
{
    if (__hasDerivatives())
        return t.Sample(vector<float, N>(at) / at[K - 1]);
    return t.SampleLevel(vector<float, N>(at) / at[K - 1], 0);
}

[ForceInline]
T textureProj<T : __Values, let N : int, let K : int>(__Sampled<T, N, N, 0> t, vector<float, K> at, float bias)
{
    return t.SampleBias(vector<float, N>(at) / at[K - 1], bias);
}

/// A filtered read, with the coordinates divided by the last, at a given level of detail.
[ForceInline]
T textureProjLod<T : __Values, let N : int, let K : int>(__Sampled<T, N, N, 0> t, vector<float, K> at, float level)
{
    return t.SampleLevel(vector<float, N>(at) / at[K - 1], level);
}

/// A filtered read, with the coordinates divided by the last, with the given derivatives.
[ForceInline] T textureProjGrad<T : __Values, let N : int, let K : int>(__Sampled<T, N, N, 0> t, vector<float, K> at,
    vector<float, N> dx, vector<float, N> dy)
{
    return t.SampleGrad(vector<float, N>(at) / at[K - 1], dx, dy);
}

/// A filtered read, with the coordinates divided by the last, moved by whole texels.
[ForceInline] T textureProjOffset<T : __Values, let N : int, let K : int>(__Sampled<T, N, N, 0> t, vector<float, K> at,
    vector<int, N> offset)
{
    if (__hasDerivatives())
        return t.Sample(vector<float, N>(at) / at[K - 1], offset);
    return t.SampleLevel(vector<float, N>(at) / at[K - 1], 0, offset);
}

[ForceInline] T textureProjOffset<T : __Values, let N : int, let K : int>(__Sampled<T, N, N, 0> t, vector<float, K> at,
    vector<int, N> offset, float bias)
{
    return t.SampleBias(vector<float, N>(at) / at[K - 1], bias, offset);
}

/// A filtered read, with the coordinates divided by the last, at a given level of detail, moved by whole texels.
[ForceInline] T textureProjLodOffset<T : __Values, let N : int, let K : int>(__Sampled<T, N, N, 0> t, vector<float,
    K> at, float level, vector<int, N> offset)
{
    return t.SampleLevel(vector<float, N>(at) / at[K - 1], level, offset);
}

/// A filtered read, with the coordinates divided by the last, with the given derivatives, moved by whole texels.
[ForceInline] T textureProjGradOffset<T : __Values, let N : int, let K : int>(__Sampled<T, N, N, 0> t, vector<float,
    K> at, vector<float, N> dx, vector<float, N> dy, vector<int, N> offset)
{
    return t.SampleGrad(vector<float, N>(at) / at[K - 1], dx, dy, offset);
}

[ForceInline] float textureProj<let N : int>(__Shadow<N, N, 0> t, float4 at)
{
    if (__hasDerivatives())
        return t.SampleCmp(vector<float, N>(at) / at.w, at.z / at.w);
    return t.SampleCmpLevel(vector<float, N>(at) / at.w, at.z / at.w, 0);
}

[ForceInline] float textureProj<let N : int>(__Shadow<N, N, 0> t, float4 at, float bias)
{
    return t.SampleCmpBias(vector<float, N>(at) / at.w, at.z / at.w, bias);
}

[ForceInline] float textureProjLod<let N : int>(__Shadow<N, N, 0> t, float4 at, float level)
{
    return t.SampleCmpLevel(vector<float, N>(at) / at.w, at.z / at.w, level);
}

[ForceInline]
float textureProjGrad<let N : int>(__Shadow<N, N, 0> t, float4 at, vector<float, N> dx, vector<float, N> dy)
{
    return t.SampleCmpGrad(vector<float, N>(at) / at.w, at.z / at.w, dx, dy);
}

[ForceInline] float textureProjOffset<let N : int>(__Shadow<N, N, 0> t, float4 at, vector<int, N> offset)
{
    if (__hasDerivatives())
        return t.SampleCmp(vector<float, N>(at) / at.w, at.z / at.w, offset);
    return t.SampleCmpLevel(vector<float, N>(at) / at.w, at.z / at.w, 0, offset);
}

[ForceInline] float textureProjOffset<let N : int>(__Shadow<N, N, 0> t, float4 at, vector<int, N> offset, float bias)
{
    return t.SampleCmpBias(vector<float, N>(at) / at.w, at.z / at.w, bias, offset);
}

[ForceInline]
float textureProjLodOffset<let N : int>(__Shadow<N, N, 0> t, float4 at, float level, vector<int, N> offset)
{
    return t.SampleCmpLevel(vector<float, N>(at) / at.w, at.z / at.w, level, offset);
}

[ForceInline] float textureProjGradOffset<let N : int>(__Shadow<N, N, 0> t, float4 at, vector<float, N> dx,
    vector<float, N> dy, vector<int, N> offset)
{
    return t.SampleCmpGrad(vector<float, N>(at) / at.w, at.z / at.w, dx, dy, offset);
}
