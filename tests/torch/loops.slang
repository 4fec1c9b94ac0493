[AutoPyBindCUDA] [CudaKernel] [Differentiable]
void layer(DiffTensorView input, DiffTensorView weights, DiffTensorView output)
{
    uint row = cudaBlockIdx().x * cudaBlockDim().x + cudaThreadIdx().x;
    if (row >= input.size(0))
        return;
    float state = 0;
    [MaxIters(16)]
    for (uint k = 0; k < input.size(1); k++)
        state = tanh(state + input.loadOnce(uint2(row, k)) * weights.load(k));
    output.storeOnce(row, state);
}
