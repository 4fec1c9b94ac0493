// Draws a picture as a sum of round splats. Each row of `splats` is x, y, the logarithm of the sharpness, and brightness.

[AutoPyBindCUDA] [CudaKernel] [Differentiable]
void draw(DiffTensorView splats, DiffTensorView picture)
{
    uint2 pixel = (cudaBlockIdx() * cudaBlockDim() + cudaThreadIdx()).xy;
    uint2 size = uint2(picture.size(0), picture.size(1));
    if (any(pixel >= size))
        return;
    float2 place = (float2(pixel) + 0.5) / float2(size);
    float sum = 0;
    // The loop needs no `[MaxIters]`, however many splats there are.
    for (uint i = 0; i < splats.size(0); i++)
    {
        float2 away = place - float2(splats[i, 0], splats[i, 1]);
        sum += splats[i, 3] * exp(-exp(splats[i, 2]) * dot(away, away));
    }
    picture.storeOnce(pixel, sum);
}
