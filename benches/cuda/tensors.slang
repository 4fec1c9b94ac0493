// Kernels that PyTorch launches, each with a backward kernel.

uint thread_index() { return cudaBlockIdx().x * cudaBlockDim().x + cudaThreadIdx().x; }

// Memory is all that it waits for.
[AutoPyBindCUDA] [CudaKernel] [Differentiable]
void square(DiffTensorView input, DiffTensorView weights, DiffTensorView output)
{
    uint row = thread_index();
    if (row < input.size(0))
        output[row] = input[row, 0] * input[row, 1] * sin(input[row, 0]);
}

// A short loop, whose gradients all threads add to.
[AutoPyBindCUDA] [CudaKernel] [Differentiable]
void layer(DiffTensorView input, DiffTensorView weights, DiffTensorView output)
{
    uint row = thread_index();
    if (row >= input.size(0))
        return;
    float state = 0;
    [MaxIters(16)]
    for (uint k = 0; k < input.size(1); k++)
        state = tanh(state + input.loadOnce(uint2(row, k)) * weights.load(k));
    output.storeOnce(row, state);
}

// A long loop of arithmetic.
[AutoPyBindCUDA] [CudaKernel] [Differentiable]
void pendulum(DiffTensorView input, DiffTensorView weights, DiffTensorView output)
{
    uint row = thread_index();
    if (row >= input.size(0))
        return;
    float angle = input[row, 0], speed = input[row, 1];
    [MaxIters(128)]
    for (uint k = 0; k < 8 * weights.size(0); k++)
    {
        speed -= 0.02 * sin(angle);
        angle += 0.02 * speed;
    }
    output[row] = angle;
}
