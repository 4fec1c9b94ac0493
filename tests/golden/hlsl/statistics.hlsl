cbuffer globalParams : register(b0)
{
    uint binWidth;
}

StructuredBuffer<uint> values : register(t0);
RWStructuredBuffer<uint> totals : register(u0);
RWStructuredBuffer<uint> histogram : register(u1);

uint bufferLength(StructuredBuffer<uint> source)
{
    uint count, stride;
    source.GetDimensions(count, stride);
    return count;
}

[numthreads(64, 1, 1)]
void computeMain(uint index : SV_DispatchThreadID)
{
    uint length_ = bufferLength(values);
    if (index >= length_)
    {
        return;
    }
    uint value = values[index];
    uint count = WaveActiveCountBits(true);
    uint sum = WaveActiveSum(value);
    uint largest = WaveActiveMax(value);
    if (WaveIsFirstLane())
    {
        InterlockedAdd(totals[0], count);
        InterlockedAdd(totals[1], sum);
        InterlockedMax(totals[2], largest);
    }
    InterlockedAdd(histogram[min(value / max(binWidth, 1u), 7u)], 1u);
}
