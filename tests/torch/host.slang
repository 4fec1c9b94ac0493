[Differentiable] float cube(float x) { return x * x * x; }

[CudaKernel]
void cubeKernel(TensorView<float> input, TensorView<float> values, TensorView<float> slopes)
{
    uint i = cudaBlockIdx().x * cudaBlockDim().x + cudaThreadIdx().x;
    if (i >= input.size(0))
        return;
    var pair = diffPair(input[i]);
    bwd_diff(cube)(pair, 1.0);
    values[i] = cube(input[i]);
    slopes[i] = pair.d;
}

struct Cubes
{
    TorchTensor<float> values;
    TorchTensor<float> slopes;
    int blocks;
};

[TorchEntryPoint]
Cubes cubes(TorchTensor<float> input, int blockSize)
{
    Cubes result;
    result.values = TorchTensor<float>.zerosLike(input);
    result.slopes = TorchTensor<float>.alloc(input.size(0));
    result.blocks = (input.size(0) + blockSize - 1) / blockSize;
    uint3 grid = { result.blocks, 1, 1 };
    uint3 block = { blockSize, 1, 1 };
    __dispatch_kernel(cubeKernel, grid, block)(input, result.values, result.slopes);
    return result;
}
