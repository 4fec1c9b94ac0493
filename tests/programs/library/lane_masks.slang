// Each lane's masks have as many bits as there are lanes below it, and above it.
// expect: 1 1 1 1

RWStructuredBuffer<int> outputBuffer;

[numthreads(4, 1, 1)]
void computeMain(uint i : SV_GroupIndex)
{
    let lane = WaveGetLaneIndex();
    let above = WaveGetLaneCount() - lane - 1;
    outputBuffer[i] = int(WaveGetLaneEqMask().x == 1u << lane
        && _WaveCountBits(WaveGetLaneLtMask()) == lane && _WaveCountBits(WaveGetLaneLeMask()) == lane + 1
        && _WaveCountBits(WaveGetLaneGtMask()) == above && _WaveCountBits(WaveGetLaneGeMask()) == above + 1);
}
