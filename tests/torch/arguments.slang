[PyExport("Weights")]
struct Weights
{
    float pair[2];
    bool isOn;
};

struct Settings
{
    TensorView<float> output;
    float3 offset;
    Weights weights;
};

[AutoPyBindCUDA] [CudaKernel]
void unpack(Settings settings, int2 range, double wide)
{
    settings.output[0] = settings.offset.z;
    settings.output[1] = settings.weights.isOn ? settings.weights.pair[1] : 0;
    settings.output[2] = range.y - range.x;
    settings.output[3] = float(wide);
}
