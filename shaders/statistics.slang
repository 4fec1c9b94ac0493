// The count, the sum, the largest and a histogram of some numbers.
// Each wave combines its own values before it touches memory.

static const uint BINS = 8;

StructuredBuffer<uint> values;
uniform uint binWidth;

// The count, the sum and the largest value.
RWStructuredBuffer<uint> totals;
// The last bin also takes everything beyond it.
RWStructuredBuffer<uint> histogram;

[shader("compute")]
[numthreads(64, 1, 1)]
void computeMain(uint index : SV_DispatchThreadID)
{
    uint length, stride;
    values.GetDimensions(length, stride);
    if (index >= length)
        return;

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
    InterlockedAdd(histogram[min(value / max(binWidth, 1u), BINS - 1)], 1u);
}
