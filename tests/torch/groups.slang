groupshared float partial[2];

[AutoPyBindCUDA] [CudaKernel]
void sums(TensorView<float3> points, TensorView<float> total, TensorView<int> counts)
{
    uint i = cudaThreadIdx().x;
    float sum = WaveActiveSum(length(points[i]));
    if (WaveIsFirstLane())
        partial[i / 32] = sum;
    GroupMemoryBarrierWithGroupSync();
    if (i == 0)
        total[0] = partial[0] + partial[1];
    int before;
    counts.InterlockedAdd(i % 3, 1, before);
}
