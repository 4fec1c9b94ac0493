// Direct3D's sampler feedback: a record of the texels that sampling a texture would read.

interface __BuiltinSamplerFeedbackType {}
/// Feedback that records the finest level which was asked for.
struct SAMPLER_FEEDBACK_MIN_MIP : __BuiltinSamplerFeedbackType {}
/// Feedback that records each region which was asked for.
struct SAMPLER_FEEDBACK_MIP_REGION_USED : __BuiltinSamplerFeedbackType {}

/// Records which parts of a texture are sampled.
typealias FeedbackTexture2D<T : __BuiltinSamplerFeedbackType> = __Feedback<T, 0>;
/// Records which parts of a layered texture are sampled.
typealias FeedbackTexture2DArray<T : __BuiltinSamplerFeedbackType> = __Feedback<T, 1>;

// `A` is 1 for an array, whose layer follows the coordinates.
__intrinsic_type("feedback") struct __Feedback<F : __BuiltinSamplerFeedbackType, let A : int>
    : __IDynamicResourceCastable<__DynamicResourceKind.General>
{
    static const DescriptorKind kind = DescriptorKind.Texture;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Feedback;

    [__stages(fragment)] __target_intrinsic(hlsl, "$0.WriteSamplerFeedback($1, $2, $3, $4)")
    void WriteSamplerFeedback<T : __Values>(
        __Texture<T, 2, 2, 0, A, 0, 0, 0> texture, SamplerState s, vector<float, 2 + A> at, float lowest = 0);

    [__stages(fragment)] __target_intrinsic(hlsl, "$0.WriteSamplerFeedbackBias($1, $2, $3, $4, $5)")
    void WriteSamplerFeedbackBias<T : __Values>(__Texture<T, 2, 2, 0, A, 0, 0, 0> texture, SamplerState s,
        vector<float, 2 + A> at, float bias, float lowest = 0);

    __target_intrinsic(hlsl, "$0.WriteSamplerFeedbackGrad($1, $2, $3, $4, $5, $6)")
    void WriteSamplerFeedbackGrad<T : __Values>(__Texture<T, 2, 2, 0, A, 0, 0, 0> texture, SamplerState s,
        vector<float, 2 + A> at, float2 dx, float2 dy, float lowest = 0);

    __target_intrinsic(hlsl, "$0.WriteSamplerFeedbackLevel($1, $2, $3, $4)")
    void WriteSamplerFeedbackLevel<T : __Values>(
        __Texture<T, 2, 2, 0, A, 0, 0, 0> texture, SamplerState s, vector<float, 2 + A> at, float level);
}
