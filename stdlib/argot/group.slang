// Sums, products and extremes over a whole compute group, of any scalar or vector of numbers.
//
// Every thread of the group must make the same call, as for a barrier. Threads count in the order of their waves and
// lanes. Each function takes 65 elements of shared memory for each type that it is used with.
module group;

// How many waves' totals are combined at once. Any more take turns.
static const uint SLOTS = 64;

interface ICombination
{
    static T ofPair<T : __Numbers>(T a, T b);
    static T ofWave<T : __Numbers>(T value);
    static T ofLowerLanes<T : __Numbers>(T value);
}

struct SumCombination : ICombination
{
    static T ofPair<T : __Numbers>(T a, T b) { return a + b; }
    static T ofWave<T : __Numbers>(T value) { return WaveActiveSum(value); }
    static T ofLowerLanes<T : __Numbers>(T value) { return WavePrefixSum(value); }
}

struct ProductCombination : ICombination
{
    static T ofPair<T : __Numbers>(T a, T b) { return a * b; }
    static T ofWave<T : __Numbers>(T value) { return WaveActiveProduct(value); }
    static T ofLowerLanes<T : __Numbers>(T value) { return WavePrefixProduct(value); }
}

struct MinCombination : ICombination
{
    static T ofPair<T : __Numbers>(T a, T b) { return min(a, b); }
    static T ofWave<T : __Numbers>(T value) { return WaveActiveMin(value); }
    static T ofLowerLanes<T : __Numbers>(T value) { return WavePrefixMin(value); }
}

struct MaxCombination : ICombination
{
    static T ofPair<T : __Numbers>(T a, T b) { return max(a, b); }
    static T ofWave<T : __Numbers>(T value) { return WaveActiveMax(value); }
    static T ofLowerLanes<T : __Numbers>(T value) { return WavePrefixMax(value); }
}

// Each wave posts its total, and the first wave scans them.
[ForceInline] void combine<C : ICombination, T : __Numbers>(T value, out T ofLowerThreads, out T ofGroup)
{
    static groupshared T totals[SLOTS + 1];

    let wave = WaveGetWaveIndex();
    let ofOwnWave = C.ofWave(value);
    let ofLowerLanes = C.ofLowerLanes(value);
    let identity = WaveReadLaneFirst(ofLowerLanes);
    ofLowerThreads = identity;
    ofGroup = identity;
    for (uint firstWave = 0; firstWave < WaveGetNumWaves(); firstWave += SLOTS)
    {
        let slot = wave - firstWave;
        if (slot < SLOTS && WaveIsFirstLane())
            totals[slot] = ofOwnWave;
        GroupMemoryBarrierWithGroupSync();

        if (wave == 0)
        {
            let count = min(WaveGetNumWaves() - firstWave, SLOTS);
            for (uint start = 0; start < count; start += WaveGetLaneCount())
            {
                let index = start + WaveGetLaneIndex();
                var total = identity;
                if (index < count)
                    total = totals[index];
                let before = C.ofPair(ofGroup, C.ofLowerLanes(total));
                if (index < count)
                    totals[index] = before;
                ofGroup = C.ofPair(ofGroup, C.ofWave(total));
            }
            if (WaveIsFirstLane())
                totals[SLOTS] = ofGroup;
        }
        GroupMemoryBarrierWithGroupSync();

        if (slot < SLOTS)
            ofLowerThreads = C.ofPair(totals[slot], ofLowerLanes);
        ofGroup = totals[SLOTS];
        GroupMemoryBarrierWithGroupSync();
    }
}

[ForceInline] T reduce<C : ICombination, T : __Numbers>(T value)
{
    T ofLowerThreads, ofGroup;
    combine<C, T>(value, ofLowerThreads, ofGroup);
    return ofGroup;
}

[ForceInline] T scan<C : ICombination, T : __Numbers>(T value)
{
    T ofLowerThreads, ofGroup;
    combine<C, T>(value, ofLowerThreads, ofGroup);
    return ofLowerThreads;
}

// Every thread gets the same result.
/// The sum of the values in all threads of the group.
public T GroupSum<T : __Numbers>(T value) { return reduce<SumCombination, T>(value); }
/// The product of the values in all threads of the group.
public T GroupProduct<T : __Numbers>(T value) { return reduce<ProductCombination, T>(value); }
/// The least of the values in all threads of the group.
public T GroupMin<T : __Numbers>(T value) { return reduce<MinCombination, T>(value); }
/// The greatest of the values in all threads of the group.
public T GroupMax<T : __Numbers>(T value) { return reduce<MaxCombination, T>(value); }

// Over the lower threads, without the caller. The first gets 0, 1, the greatest value of T, or the least.
/// The sum of the values in the lower threads of the group.
public T GroupPrefixSum<T : __Numbers>(T value) { return scan<SumCombination, T>(value); }
/// The product of the values in the lower threads of the group.
public T GroupPrefixProduct<T : __Numbers>(T value) { return scan<ProductCombination, T>(value); }
/// The least of the values in the lower threads of the group.
public T GroupPrefixMin<T : __Numbers>(T value) { return scan<MinCombination, T>(value); }
/// The greatest of the values in the lower threads of the group.
public T GroupPrefixMax<T : __Numbers>(T value) { return scan<MaxCombination, T>(value); }
