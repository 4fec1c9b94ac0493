__target_intrinsic(cuda, "__expf($0)") float quickExp(float x);

[AutoPyBindCUDA] [CudaKernel]
void narrow(TensorView<half> input, TensorView<half> output, TensorView<uint8_t> signs)
{
    uint i = cudaThreadIdx().x;
    half *first = input.data_ptr_at(0);
    output[i] = input[i] * 2.0h + *first + half(quickExp(0.0));
    signs[i] = uint8_t(input[i] > 0.0h);
    if (i == 0)
        printf("%d halves\n", input.size(0));
}
