// GLSL's texture functions. `A` is 1 for an array, whose layer follows the coordinates. Where there are no derivatives,
// a function that would choose a level takes the first.

typealias __Sampled<T : __Values, let S : int, let N : int, let A : int> = __Texture<T, S, N, 0, A, 0, 1, 0>;
typealias __Shadow<let S : int, let N : int, let A : int> = __Texture<float, S, N, 0, A, 0, 1, 1>;

// `sampler2D(texture, sampler)` and its kin. Lowering keeps the two apart.
__intrinsic_op("builtin.combine")
Combined __combine<Combined, T : __Values, let S : int, let N : int, let A : int, let Ms : int, Filter>(
    __Texture<T, S, N, 0, A, Ms, 0, 0> texture, Filter filter);
__intrinsic_op("builtin.has_derivatives") bool __hasDerivatives();

__intrinsic_op("texture.sample")
T __sample<T : __Values, let S : int, let N : int, let A : int>(__Sampled<T, S, N, A> t, vector<float, N + A> at);
__intrinsic_op("texture.sample.level") T __sampleLevel<T : __Values, let S : int, let N : int, let A : int>(__Sampled<T,
    S, N, A> t, vector<float, N + A> at, float level);
__intrinsic_op("texture.sample.compare")
float __sampleCompare<let S : int, let N : int, let A : int>(__Shadow<S, N, A> t, vector<float, N + A> at, float depth);
__intrinsic_op("texture.sample.compare.bias") float __sampleCompareBias<let S : int, let N : int,
    let A : int>(__Shadow<S, N, A> t, vector<float, N + A> at, float depth, float bias);
__intrinsic_op("texture.sample.compare.level") float __sampleCompareLevel<let S : int, let N : int,
    let A : int>(__Shadow<S, N, A> t, vector<float, N + A> at, float depth, float level);
__intrinsic_op("texture.sample.compare.gradients") float __sampleCompareGrad<let S : int, let N : int,
    let A : int>(__Shadow<S, N, A> t, vector<float, N + A> at, float depth, vector<float, N> dx, vector<float, N> dy);

/// A filtered read, at the level of detail that neighbouring pixels suggest.
[ForceInline]
T texture<T : __Values, let S : int, let N : int, let A : int>(__Sampled<T, S, N, A> t, vector<float, N + A> at)
{
    if (__hasDerivatives())
        return __sample(t, at);
    return __sampleLevel(t, at, 0);
}

__intrinsic_op("texture.sample.bias") T texture<T : __Values, let S : int, let N : int, let A : int>(__Sampled<T, S, N,
    A> t, vector<float, N + A> at, float bias);
/// A filtered read, at a given level of detail.
__intrinsic_op("texture.sample.level") T textureLod<T : __Values, let S : int, let N : int, let A : int>(__Sampled<T, S,
    N, A> t, vector<float, N + A> at, float level);
/// A filtered read, with the given derivatives.
__intrinsic_op("texture.sample.gradients") T textureGrad<T : __Values, let S : int, let N : int,
    let A : int>(__Sampled<T, S, N, A> t, vector<float, N + A> at, vector<float, N> dx, vector<float, N> dy);
/// A filtered read, moved by whole texels.
[ForceInline] T textureOffset<T : __Values, let N : int, let A : int>(__Sampled<T, N, N, A> t, vector<float, N + A> at,
    vector<int, N> offset)
{
    if (__hasDerivatives())
        return t.Sample(at, offset);
    return t.SampleLevel(at, 0, offset);
}

[ForceInline] T textureOffset<T : __Values, let N : int, let A : int>(__Sampled<T, N, N, A> t, vector<float, N + A> at,
    vector<int, N> offset, float bias)
{
    return t.SampleBias(at, bias, offset);
}

/// A filtered read, at a given level of detail, moved by whole texels.
[ForceInline] T textureLodOffset<T : __Values, let N : int, let A : int>(__Sampled<T, N, N, A> t, vector<float,
    N + A> at, float level, vector<int, N> offset)
{
    return t.SampleLevel(at, level, offset);
}

/// A filtered read, with the given derivatives, moved by whole texels.
[ForceInline] T textureGradOffset<T : __Values, let N : int, let A : int>(__Sampled<T, N, N, A> t, vector<float,
    N + A> at, vector<float, N> dx, vector<float, N> dy, vector<int, N> offset)
{
    return t.SampleGrad(at, dx, dy, offset);
}

[ForceInline]
float texture<let S : int, let N : int, let A : int, let K : int>(__Shadow<S, N, A> t, vector<float, K> at)
{
    if (__hasDerivatives())
        return __sampleCompare(t, vector<float, N + A>(at), at[K - 1]);
    return __sampleCompareLevel(t, vector<float, N + A>(at), at[K - 1], 0);
}

[ForceInline]
float texture<let S : int, let N : int, let A : int, let K : int>(__Shadow<S, N, A> t, vector<float, K> at, float bias)
{
    return __sampleCompareBias(t, vector<float, N + A>(at), at[K - 1], bias);
}

[ForceInline] float textureLod<let S : int, let N : int, let A : int, let K : int>(__Shadow<S, N, A> t, vector<float,
    K> at, float level)
{
    return __sampleCompareLevel(t, vector<float, N + A>(at), at[K - 1], level);
}

[ForceInline] float textureGrad<let S : int, let N : int, let A : int, let K : int>(__Shadow<S, N, A> t, vector<float,
    K> at, vector<float, N> dx, vector<float, N> dy)
{
    return __sampleCompareGrad(t, vector<float, N + A>(at), at[K - 1], dx, dy);
}

[ForceInline] float textureOffset<let N : int, let A : int, let K : int>(__Shadow<N, N, A> t, vector<float, K> at,
    vector<int, N> offset)
{
    if (__hasDerivatives())
        return t.SampleCmp(vector<float, N + A>(at), at[K - 1], offset);
    return t.SampleCmpLevel(vector<float, N + A>(at), at[K - 1], 0, offset);
}

[ForceInline] float textureOffset<let N : int, let A : int, let K : int>(__Shadow<N, N, A> t, vector<float, K> at,
    vector<int, N> offset, float bias)
{
    return t.SampleCmpBias(vector<float, N + A>(at), at[K - 1], bias, offset);
}

[ForceInline] float textureLodOffset<let N : int, let A : int, let K : int>(__Shadow<N, N, A> t, vector<float, K> at,
    float level, vector<int, N> offset)
{
    return t.SampleCmpLevel(vector<float, N + A>(at), at[K - 1], level, offset);
}

[ForceInline] float textureGradOffset<let N : int, let A : int, let K : int>(__Shadow<N, N, A> t, vector<float, K> at,
    vector<float, N> dx, vector<float, N> dy, vector<int, N> offset)
{
    return t.SampleCmpGrad(vector<float, N + A>(at), at[K - 1], dx, dy, offset);
}

// An array of cubes has no room for the depth among its coordinates.
[ForceInline] float texture(__Shadow<4, 3, 1> t, float4 at, float depth)
{
    if (__hasDerivatives())
        return __sampleCompare(t, at, depth);
    return __sampleCompareLevel(t, at, depth, 0);
}
