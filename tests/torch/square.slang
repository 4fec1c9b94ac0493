[AutoPyBindCUDA] [CudaKernel] [Differentiable]
void square(DiffTensorView input, DiffTensorView output, no_diff float scale)
{
    uint3 at = cudaThreadIdx() + cudaBlockIdx() * cudaBlockDim();
    if (at.x >= input.size(0) || at.y >= input.size(1))
        return;
    output[at.xy] = scale * input[at.x, at.y] * sin(input[at.xy]);
}
