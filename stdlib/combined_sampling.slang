// Filtered reads of textures that carry their own sampler. `A` is 1 for an array, whose layer follows the coordinates.

// One to three dimensions.
extension<T : __Values, let N : int, let A : int, let Shadow : int> __Texture<T, N, N, 0, A, 0, 1, Shadow>
{
    /// A filtered read, at the level of detail that neighbouring pixels suggest.
    __intrinsic_op("texture.sample") T Sample(vector<float, N + A> at);
    __intrinsic_op("texture.sample.offset") T Sample(vector<float, N + A> at, vector<int, N> offset);
    __intrinsic_op("texture.sample.offset.clamp")
    T Sample(vector<float, N + A> at, vector<int, N> offset, float lowest);
    __intrinsic_op("texture.sample.offset.clamp.status")
    T Sample(vector<float, N + A> at, vector<int, N> offset, float lowest, out uint status);

    /// A filtered read, with a bias added to the level of detail.
    __intrinsic_op("texture.sample.bias") T SampleBias(vector<float, N + A> at, float bias);
    __intrinsic_op("texture.sample.bias.offset")
    T SampleBias(vector<float, N + A> at, float bias, vector<int, N> offset);
    __intrinsic_op("texture.sample.bias.offset.clamp")
    T SampleBias(vector<float, N + A> at, float bias, vector<int, N> offset, float lowest);
    __intrinsic_op("texture.sample.bias.offset.clamp.status")
    T SampleBias(vector<float, N + A> at, float bias, vector<int, N> offset, float lowest, out uint status);

    /// A filtered read at a given level of detail.
    __intrinsic_op("texture.sample.level") T SampleLevel(vector<float, N + A> at, float level);
    __intrinsic_op("texture.sample.level.offset")
    T SampleLevel(vector<float, N + A> at, float level, vector<int, N> offset);
    __intrinsic_op("texture.sample.level.offset.status")
    T SampleLevel(vector<float, N + A> at, float level, vector<int, N> offset, out uint status);

    /// A filtered read of the finest level.
    [ForceInline] T SampleLevelZero(vector<float, N + A> at) { return SampleLevel(at, 0.0); }
    [ForceInline] T SampleLevelZero(vector<float, N + A> at, constexpr vector<int, N> offset)
    {
        return SampleLevel(at, 0.0, offset);
    }
    [ForceInline] T SampleLevelZero(vector<float, N + A> at, constexpr vector<int, N> offset, out uint status)
    {
        return SampleLevel(at, 0.0, offset, status);
    }

    /// A filtered read, with the level of detail from the given derivatives.
    __intrinsic_op("texture.sample.gradients")
    T SampleGrad(vector<float, N + A> at, vector<float, N> dx, vector<float, N> dy);
    __intrinsic_op("texture.sample.gradients.offset")
    T SampleGrad(vector<float, N + A> at, vector<float, N> dx, vector<float, N> dy, vector<int, N> offset);
    __intrinsic_op("texture.sample.gradients.offset.clamp") T SampleGrad(
        vector<float, N + A> at, vector<float, N> dx, vector<float, N> dy, vector<int, N> offset, float lowest);
    __intrinsic_op("texture.sample.gradients.offset.clamp.status") T SampleGrad(
        vector<float, N + A> at, vector<float, N> dx, vector<float, N> dy, vector<int, N> offset, float lowest,
        out uint status);

    /// The level of detail that a read here would use.
    __intrinsic_op("texture.lod") float CalculateLevelOfDetail(vector<float, N> at);
    /// The level of detail that a read here would use, before it is held to the levels that exist.
    __intrinsic_op("texture.lod_unclamped") float CalculateLevelOfDetailUnclamped(vector<float, N> at);
}

// One to three dimensions, compared with a depth.
extension<T : __Values, let N : int, let A : int, let Shadow : int> __Texture<T, N, N, 0, A, 0, 1, Shadow>
{
    /// The filtered share of texels that pass a comparison with a depth.
    __intrinsic_op("texture.sample.compare") float SampleCmp(vector<float, N + A> at, float depth);
    __intrinsic_op("texture.sample.compare.offset")
    float SampleCmp(vector<float, N + A> at, float depth, vector<int, N> offset);
    __intrinsic_op("texture.sample.compare.offset.clamp")
    float SampleCmp(vector<float, N + A> at, float depth, vector<int, N> offset, float lowest);
    __intrinsic_op("texture.sample.compare.offset.clamp.status")
    float SampleCmp(vector<float, N + A> at, float depth, vector<int, N> offset, float lowest, out uint status);

    /// Compares texels with a depth, with a bias added to the level of detail.
    __intrinsic_op("texture.sample.compare.bias") float SampleCmpBias(vector<float, N + A> at, float depth, float bias);
    __intrinsic_op("texture.sample.compare.bias.offset")
    float SampleCmpBias(vector<float, N + A> at, float depth, float bias, vector<int, N> offset);
    __intrinsic_op("texture.sample.compare.bias.offset.clamp")
    float SampleCmpBias(vector<float, N + A> at, float depth, float bias, vector<int, N> offset, float lowest);
    __intrinsic_op("texture.sample.compare.bias.offset.clamp.status") float SampleCmpBias(
        vector<float, N + A> at, float depth, float bias, vector<int, N> offset, float lowest, out uint status);
    __intrinsic_op("texture.sample.compare.bias.offset.status")
    float SampleCmpBias(vector<float, N + A> at, float depth, float bias, vector<int, N> offset, out uint status);

    /// Compares texels with a depth, at a given level of detail.
    __intrinsic_op("texture.sample.compare.level")
    float SampleCmpLevel(vector<float, N + A> at, float depth, float level);
    __intrinsic_op("texture.sample.compare.level.offset")
    float SampleCmpLevel(vector<float, N + A> at, float depth, float level, vector<int, N> offset);
    __intrinsic_op("texture.sample.compare.level.offset.status")
    float SampleCmpLevel(vector<float, N + A> at, float depth, float level, vector<int, N> offset, out uint status);

    /// Compares texels with a depth, with the level of detail from the given derivatives.
    __intrinsic_op("texture.sample.compare.gradients")
    float SampleCmpGrad(vector<float, N + A> at, float depth, vector<float, N> dx, vector<float, N> dy);
    __intrinsic_op("texture.sample.compare.gradients.offset") float SampleCmpGrad(
        vector<float, N + A> at, float depth, vector<float, N> dx, vector<float, N> dy, vector<int, N> offset);
    __intrinsic_op("texture.sample.compare.gradients.offset.clamp") float SampleCmpGrad(
        vector<float, N + A> at, float depth, vector<float, N> dx, vector<float, N> dy, vector<int, N> offset,
        float lowest);
    __intrinsic_op("texture.sample.compare.gradients.offset.clamp.status") float SampleCmpGrad(
        vector<float, N + A> at, float depth, vector<float, N> dx, vector<float, N> dy, vector<int, N> offset,
        float lowest, out uint status);
    __intrinsic_op("texture.sample.compare.gradients.offset.status") float SampleCmpGrad(
        vector<float, N + A> at, float depth, vector<float, N> dx, vector<float, N> dy, vector<int, N> offset,
        out uint status);

    /// Compares texels of the largest level with a depth.
    [ForceInline] float SampleCmpLevelZero(vector<float, N + A> at, float depth)
    {
        return SampleCmpLevel(at, depth, 0.0);
    }
    [ForceInline] float SampleCmpLevelZero(vector<float, N + A> at, float depth, vector<int, N> offset)
    {
        return SampleCmpLevel(at, depth, 0.0, offset);
    }
    [ForceInline] float SampleCmpLevelZero(vector<float, N + A> at, float depth, vector<int, N> offset, out uint status)
    {
        return SampleCmpLevel(at, depth, 0.0, offset, status);
    }
}

// Cubes, which take no offsets.
extension<T : __Values, let A : int, let Shadow : int> __Texture<T, 4, 3, 0, A, 0, 1, Shadow>
{
    __intrinsic_op("texture.sample") T Sample(vector<float, 3 + A> at);
    __intrinsic_op("texture.sample.clamp") T Sample(vector<float, 3 + A> at, float lowest);
    __intrinsic_op("texture.sample.clamp.status") T Sample(vector<float, 3 + A> at, float lowest, out uint status);

    __intrinsic_op("texture.sample.bias") T SampleBias(vector<float, 3 + A> at, float bias);
    __intrinsic_op("texture.sample.bias.clamp") T SampleBias(vector<float, 3 + A> at, float bias, float lowest);
    __intrinsic_op("texture.sample.bias.clamp.status")
    T SampleBias(vector<float, 3 + A> at, float bias, float lowest, out uint status);

    __intrinsic_op("texture.sample.level") T SampleLevel(vector<float, 3 + A> at, float level);
    __intrinsic_op("texture.sample.level.status") T SampleLevel(vector<float, 3 + A> at, float level, out uint status);

    [ForceInline] T SampleLevelZero(vector<float, 3 + A> at) { return SampleLevel(at, 0.0); }

    __intrinsic_op("texture.sample.gradients") T SampleGrad(vector<float, 3 + A> at, float3 dx, float3 dy);
    __intrinsic_op("texture.sample.gradients.clamp")
    T SampleGrad(vector<float, 3 + A> at, float3 dx, float3 dy, float lowest);
    __intrinsic_op("texture.sample.gradients.clamp.status")
    T SampleGrad(vector<float, 3 + A> at, float3 dx, float3 dy, float lowest, out uint status);

    __intrinsic_op("texture.lod") float CalculateLevelOfDetail(float3 at);
    __intrinsic_op("texture.lod_unclamped") float CalculateLevelOfDetailUnclamped(float3 at);
}

// Cubes, which take no offsets, compared with a depth.
extension<T : __Values, let A : int, let Shadow : int> __Texture<T, 4, 3, 0, A, 0, 1, Shadow>
{
    __intrinsic_op("texture.sample.compare") float SampleCmp(vector<float, 3 + A> at, float depth);
    __intrinsic_op("texture.sample.compare.clamp") float SampleCmp(vector<float, 3 + A> at, float depth, float lowest);
    __intrinsic_op("texture.sample.compare.clamp.status")
    float SampleCmp(vector<float, 3 + A> at, float depth, float lowest, out uint status);

    __intrinsic_op("texture.sample.compare.bias") float SampleCmpBias(vector<float, 3 + A> at, float depth, float bias);
    __intrinsic_op("texture.sample.compare.bias.clamp")
    float SampleCmpBias(vector<float, 3 + A> at, float depth, float bias, float lowest);
    __intrinsic_op("texture.sample.compare.bias.clamp.status")
    float SampleCmpBias(vector<float, 3 + A> at, float depth, float bias, float lowest, out uint status);

    __intrinsic_op("texture.sample.compare.level")
    float SampleCmpLevel(vector<float, 3 + A> at, float depth, float level);
    __intrinsic_op("texture.sample.compare.level.status")
    float SampleCmpLevel(vector<float, 3 + A> at, float depth, float level, out uint status);

    __intrinsic_op("texture.sample.compare.gradients")
    float SampleCmpGrad(vector<float, 3 + A> at, float depth, float3 dx, float3 dy);
    __intrinsic_op("texture.sample.compare.gradients.clamp")
    float SampleCmpGrad(vector<float, 3 + A> at, float depth, float3 dx, float3 dy, float lowest);
    __intrinsic_op("texture.sample.compare.gradients.clamp.status")
    float SampleCmpGrad(vector<float, 3 + A> at, float depth, float3 dx, float3 dy, float lowest, out uint status);

    [ForceInline] float SampleCmpLevelZero(vector<float, 3 + A> at, float depth)
    {
        return SampleCmpLevel(at, depth, 0.0);
    }
    [ForceInline] float SampleCmpLevelZero(vector<float, 3 + A> at, float depth, out uint status)
    {
        return SampleCmpLevel(at, depth, 0.0, status);
    }
}
