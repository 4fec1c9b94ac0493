// Filtered reads with a separate sampler. `A` is 1 for an array, whose layer follows the coordinates.

// One to three dimensions.
extension<T : __Values, let N : int, let A : int, let Shadow : int> __Texture<T, N, N, 0, A, 0, 0, Shadow>
{
    __intrinsic_op("texture.sample") T Sample(SamplerState s, vector<float, N + A> at);
    __intrinsic_op("texture.sample.offset") T Sample(SamplerState s, vector<float, N + A> at, vector<int, N> offset);
    __intrinsic_op("texture.sample.offset.clamp")
    T Sample(SamplerState s, vector<float, N + A> at, vector<int, N> offset, float lowest);
    __intrinsic_op("texture.sample.offset.clamp.status")
    T Sample(SamplerState s, vector<float, N + A> at, vector<int, N> offset, float lowest, out uint status);

    __intrinsic_op("texture.sample.bias") T SampleBias(SamplerState s, vector<float, N + A> at, float bias);
    __intrinsic_op("texture.sample.bias.offset")
    T SampleBias(SamplerState s, vector<float, N + A> at, float bias, vector<int, N> offset);
    __intrinsic_op("texture.sample.bias.offset.clamp")
    T SampleBias(SamplerState s, vector<float, N + A> at, float bias, vector<int, N> offset, float lowest);
    __intrinsic_op("texture.sample.bias.offset.clamp.status") T SampleBias(
        SamplerState s, vector<float, N + A> at, float bias, vector<int, N> offset, float lowest, out uint status);

    __intrinsic_op("texture.sample.level") T SampleLevel(SamplerState s, vector<float, N + A> at, float level);
    __intrinsic_op("texture.sample.level.offset")
    T SampleLevel(SamplerState s, vector<float, N + A> at, float level, vector<int, N> offset);
    __intrinsic_op("texture.sample.level.offset.status")
    T SampleLevel(SamplerState s, vector<float, N + A> at, float level, vector<int, N> offset, out uint status);

    __intrinsic_op("texture.sample.gradients")
    T SampleGrad(SamplerState s, vector<float, N + A> at, vector<float, N> dx, vector<float, N> dy);
    __intrinsic_op("texture.sample.gradients.offset") T SampleGrad(
        SamplerState s, vector<float, N + A> at, vector<float, N> dx, vector<float, N> dy, vector<int, N> offset);
    __intrinsic_op("texture.sample.gradients.offset.clamp") T SampleGrad(
        SamplerState s, vector<float, N + A> at, vector<float, N> dx, vector<float, N> dy, vector<int, N> offset,
        float lowest);
    __intrinsic_op("texture.sample.gradients.offset.clamp.status") T SampleGrad(
        SamplerState s, vector<float, N + A> at, vector<float, N> dx, vector<float, N> dy, vector<int, N> offset,
        float lowest, out uint status);

    __intrinsic_op("texture.lod") float CalculateLevelOfDetail(SamplerState s, vector<float, N> at);
    __intrinsic_op("texture.lod_unclamped") float CalculateLevelOfDetailUnclamped(SamplerState s, vector<float, N> at);
}

// One to three dimensions, compared with a depth.
extension<T : __Values, let N : int, let A : int, let Shadow : int> __Texture<T, N, N, 0, A, 0, 0, Shadow>
{
    __intrinsic_op("texture.sample.compare")
    float SampleCmp(SamplerComparisonState s, vector<float, N + A> at, float depth);
    __intrinsic_op("texture.sample.compare.offset")
    float SampleCmp(SamplerComparisonState s, vector<float, N + A> at, float depth, vector<int, N> offset);
    __intrinsic_op("texture.sample.compare.offset.clamp") float SampleCmp(
        SamplerComparisonState s, vector<float, N + A> at, float depth, vector<int, N> offset, float lowest);
    __intrinsic_op("texture.sample.compare.offset.clamp.status") float SampleCmp(
        SamplerComparisonState s, vector<float, N + A> at, float depth, vector<int, N> offset, float lowest,
        out uint status);

    __intrinsic_op("texture.sample.compare.bias")
    float SampleCmpBias(SamplerComparisonState s, vector<float, N + A> at, float depth, float bias);
    __intrinsic_op("texture.sample.compare.bias.offset") float SampleCmpBias(
        SamplerComparisonState s, vector<float, N + A> at, float depth, float bias, vector<int, N> offset);
    __intrinsic_op("texture.sample.compare.bias.offset.clamp") float SampleCmpBias(
        SamplerComparisonState s, vector<float, N + A> at, float depth, float bias, vector<int, N> offset,
        float lowest);
    __intrinsic_op("texture.sample.compare.bias.offset.clamp.status") float SampleCmpBias(
        SamplerComparisonState s, vector<float, N + A> at, float depth, float bias, vector<int, N> offset, float lowest,
        out uint status);
    __intrinsic_op("texture.sample.compare.bias.offset.status") float SampleCmpBias(
        SamplerComparisonState s, vector<float, N + A> at, float depth, float bias, vector<int, N> offset,
        out uint status);

    __intrinsic_op("texture.sample.compare.level")
    float SampleCmpLevel(SamplerComparisonState s, vector<float, N + A> at, float depth, float level);
    __intrinsic_op("texture.sample.compare.level.offset") float SampleCmpLevel(
        SamplerComparisonState s, vector<float, N + A> at, float depth, float level, vector<int, N> offset);
    __intrinsic_op("texture.sample.compare.level.offset.status") float SampleCmpLevel(
        SamplerComparisonState s, vector<float, N + A> at, float depth, float level, vector<int, N> offset,
        out uint status);

    __intrinsic_op("texture.sample.compare.gradients") float SampleCmpGrad(
        SamplerComparisonState s, vector<float, N + A> at, float depth, vector<float, N> dx, vector<float, N> dy);
    __intrinsic_op("texture.sample.compare.gradients.offset") float SampleCmpGrad(
        SamplerComparisonState s, vector<float, N + A> at, float depth, vector<float, N> dx, vector<float, N> dy,
        vector<int, N> offset);
    __intrinsic_op("texture.sample.compare.gradients.offset.clamp") float SampleCmpGrad(
        SamplerComparisonState s, vector<float, N + A> at, float depth, vector<float, N> dx, vector<float, N> dy,
        vector<int, N> offset, float lowest);
    __intrinsic_op("texture.sample.compare.gradients.offset.clamp.status") float SampleCmpGrad(
        SamplerComparisonState s, vector<float, N + A> at, float depth, vector<float, N> dx, vector<float, N> dy,
        vector<int, N> offset, float lowest, out uint status);
    __intrinsic_op("texture.sample.compare.gradients.offset.status") float SampleCmpGrad(
        SamplerComparisonState s, vector<float, N + A> at, float depth, vector<float, N> dx, vector<float, N> dy,
        vector<int, N> offset, out uint status);

    [ForceInline] float SampleCmpLevelZero(SamplerComparisonState s, vector<float, N + A> at, float depth)
    {
        return SampleCmpLevel(s, at, depth, 0.0);
    }
    [ForceInline]
    float SampleCmpLevelZero(SamplerComparisonState s, vector<float, N + A> at, float depth, vector<int, N> offset)
    {
        return SampleCmpLevel(s, at, depth, 0.0, offset);
    }
    [ForceInline] float SampleCmpLevelZero(SamplerComparisonState s, vector<float, N + A> at, float depth,
        vector<int, N> offset, out uint status)
    {
        return SampleCmpLevel(s, at, depth, 0.0, offset, status);
    }

    __intrinsic_op("texture.lod") float CalculateLevelOfDetail(SamplerComparisonState s, vector<float, N> at);
    __intrinsic_op("texture.lod_unclamped")
    float CalculateLevelOfDetailUnclamped(SamplerComparisonState s, vector<float, N> at);
}

// Cubes, which take no offsets.
extension<T : __Values, let A : int, let Shadow : int> __Texture<T, 4, 3, 0, A, 0, 0, Shadow>
{
    __intrinsic_op("texture.sample") T Sample(SamplerState s, vector<float, 3 + A> at);
    __intrinsic_op("texture.sample.clamp") T Sample(SamplerState s, vector<float, 3 + A> at, float lowest);
    __intrinsic_op("texture.sample.clamp.status")
    T Sample(SamplerState s, vector<float, 3 + A> at, float lowest, out uint status);

    __intrinsic_op("texture.sample.bias") T SampleBias(SamplerState s, vector<float, 3 + A> at, float bias);
    __intrinsic_op("texture.sample.bias.clamp")
    T SampleBias(SamplerState s, vector<float, 3 + A> at, float bias, float lowest);
    __intrinsic_op("texture.sample.bias.clamp.status")
    T SampleBias(SamplerState s, vector<float, 3 + A> at, float bias, float lowest, out uint status);

    __intrinsic_op("texture.sample.level") T SampleLevel(SamplerState s, vector<float, 3 + A> at, float level);
    __intrinsic_op("texture.sample.level.status")
    T SampleLevel(SamplerState s, vector<float, 3 + A> at, float level, out uint status);

    __intrinsic_op("texture.sample.gradients")
    T SampleGrad(SamplerState s, vector<float, 3 + A> at, float3 dx, float3 dy);
    __intrinsic_op("texture.sample.gradients.clamp")
    T SampleGrad(SamplerState s, vector<float, 3 + A> at, float3 dx, float3 dy, float lowest);
    __intrinsic_op("texture.sample.gradients.clamp.status")
    T SampleGrad(SamplerState s, vector<float, 3 + A> at, float3 dx, float3 dy, float lowest, out uint status);

    __intrinsic_op("texture.lod") float CalculateLevelOfDetail(SamplerState s, float3 at);
    __intrinsic_op("texture.lod_unclamped") float CalculateLevelOfDetailUnclamped(SamplerState s, float3 at);
}

// Cubes, which take no offsets, compared with a depth.
extension<T : __Values, let A : int, let Shadow : int> __Texture<T, 4, 3, 0, A, 0, 0, Shadow>
{
    __intrinsic_op("texture.sample.compare")
    float SampleCmp(SamplerComparisonState s, vector<float, 3 + A> at, float depth);
    __intrinsic_op("texture.sample.compare.clamp")
    float SampleCmp(SamplerComparisonState s, vector<float, 3 + A> at, float depth, float lowest);
    __intrinsic_op("texture.sample.compare.clamp.status")
    float SampleCmp(SamplerComparisonState s, vector<float, 3 + A> at, float depth, float lowest, out uint status);

    __intrinsic_op("texture.sample.compare.bias")
    float SampleCmpBias(SamplerComparisonState s, vector<float, 3 + A> at, float depth, float bias);
    __intrinsic_op("texture.sample.compare.bias.clamp")
    float SampleCmpBias(SamplerComparisonState s, vector<float, 3 + A> at, float depth, float bias, float lowest);
    __intrinsic_op("texture.sample.compare.bias.clamp.status") float SampleCmpBias(
        SamplerComparisonState s, vector<float, 3 + A> at, float depth, float bias, float lowest, out uint status);

    __intrinsic_op("texture.sample.compare.level")
    float SampleCmpLevel(SamplerComparisonState s, vector<float, 3 + A> at, float depth, float level);
    __intrinsic_op("texture.sample.compare.level.status")
    float SampleCmpLevel(SamplerComparisonState s, vector<float, 3 + A> at, float depth, float level, out uint status);

    __intrinsic_op("texture.sample.compare.gradients")
    float SampleCmpGrad(SamplerComparisonState s, vector<float, 3 + A> at, float depth, float3 dx, float3 dy);
    __intrinsic_op("texture.sample.compare.gradients.clamp") float SampleCmpGrad(
        SamplerComparisonState s, vector<float, 3 + A> at, float depth, float3 dx, float3 dy, float lowest);
    __intrinsic_op("texture.sample.compare.gradients.clamp.status") float SampleCmpGrad(
        SamplerComparisonState s, vector<float, 3 + A> at, float depth, float3 dx, float3 dy, float lowest,
        out uint status);

    [ForceInline] float SampleCmpLevelZero(SamplerComparisonState s, vector<float, 3 + A> at, float depth)
    {
        return SampleCmpLevel(s, at, depth, 0.0);
    }
    [ForceInline]
    float SampleCmpLevelZero(SamplerComparisonState s, vector<float, 3 + A> at, float depth, out uint status)
    {
        return SampleCmpLevel(s, at, depth, 0.0, status);
    }

    __intrinsic_op("texture.lod") float CalculateLevelOfDetail(SamplerComparisonState s, float3 at);
    __intrinsic_op("texture.lod_unclamped") float CalculateLevelOfDetailUnclamped(SamplerComparisonState s, float3 at);
}
