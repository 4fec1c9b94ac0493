// Gradients that go somewhere else than usual: through a wrapper and an extension of the user's own.

#define FLOAT T : __BuiltinFloatingPointType
#define EACH_KIND(index_type, ...) \
    T load_forward<__VA_ARGS__>(index_type at) { return T(sums.load(at)); } \
    T loadOnce_forward<__VA_ARGS__>(index_type at) { return T(sums.load(at)); } \
    void load_backward<__VA_ARGS__>(index_type at, T d) { sums.store(at, sums.load(at) + clipped(d)); } \
    void loadOnce_backward<__VA_ARGS__>(index_type at, T d) { sums.store(at, clipped(d)); } \
    void store_forward<__VA_ARGS__>(index_type at, T d) { sums.store(at, __realCast<float>(d)); } \
    void storeOnce_forward<__VA_ARGS__>(index_type at, T d) { sums.store(at, __realCast<float>(d)); } \
    T store_backward<__VA_ARGS__>(index_type at) { return T(sums.load(at)); } \
    T storeOnce_backward<__VA_ARGS__>(index_type at) { return T(sums.load(at)); }
#define INDICES vector<uint, N>

float clipped<FLOAT>(T d) { return clamp(__realCast<float>(d), -1, 1); }

struct Clipped : IDiffTensorWrapper
{
    TensorView<float> sums;

    EACH_KIND(uint, FLOAT)
    EACH_KIND(INDICES, FLOAT, let N : int)
}

extension<FLOAT, A : IDiffTensorWrapper> DiffTensorView<T, A>
{
    // For an element that a whole wave reads, whose gradient one lane then adds.
    [ForwardDerivative(sharedForward)] [BackwardDerivative(sharedBackward)] [NoDiffThis]
    T loadShared(uint at) { return primal[at]; }

    DifferentialPair<T> sharedForward(uint at)
    {
        return diffPair(primal[at], reinterpret<T.Differential, T>(diff.load_forward<T>(at)));
    }

    void sharedBackward(uint at, T.Differential d)
    {
        let sum = WaveActiveSum(reinterpret<T, T.Differential>(d));
        if (WaveIsFirstLane())
            diff.load_backward<T>(at, sum);
    }
}

[AutoPyBindCUDA] [CudaKernel] [Differentiable]
void scale(DiffTensorView<half> input, DiffTensorView<double> factor, DiffTensorView output)
{
    uint at = cudaThreadIdx().x;
    output[at] = float(input[at]) * float(factor.loadShared(0));
}

[AutoPyBindCUDA] [CudaKernel] [Differentiable]
void clip(DiffTensorView<float, Clipped> input, DiffTensorView output)
{
    uint at = cudaThreadIdx().x;
    output[at] = input[at, 0] * input[at, 1];
}
