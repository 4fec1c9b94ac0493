// Wave operations within partitions and masks, and across quads. Lanes 0, 2 and 3 match each other; lane 1 is alone.
// targets: spirv glsl cpp4 cpp8 cpp16
// input: 7 9 7 7
// expect: 13 8 0 0 1 0 1 2 1 0
// expect: 2 2 0 0 2 0 2 3 1 0
// expect: 13 8 1 1 3 1 1 4 1 0
// expect: 13 8 4 2 12 2 1 1 1 0

StructuredBuffer<uint> inputBuffer;
RWStructuredBuffer<uint> outputBuffer;

[numthreads(4, 1, 1)]
void computeMain(uint lane : SV_GroupIndex)
{
    let key = inputBuffer[lane];
    let value = lane + 1;
    let partition = WaveMatch(key);
    uint results[] = {
        partition.x,
        WaveMultiSum(value, partition),
        WaveMultiPrefixSum(value, partition),
        WaveMultiPrefixCountBits(true, partition),
        WaveMultiPrefixInclusiveProduct(value, partition),
        WaveMaskPrefixCountBits(partition.x, true),
        WaveMaskReadLaneFirst(partition.x, value),
        WaveClusteredRotate(value, 1, 4),
        uint(QuadAny(key == 9)),
        uint(QuadAll(key == 7)),
    };
    for (int i = 0; i < 10; i++)
        outputBuffer[lane * 10 + i] = results[i];
}
