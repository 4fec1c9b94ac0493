// Wave operations that name the lanes taking part, one bit for each of the first 32.

typealias WaveMask = uint;

[ForceInline] WaveMask WaveGetActiveMask() { return WaveActiveBallot(true).x; }
[ForceInline] WaveMask WaveGetConvergedMask() { return WaveActiveBallot(true).x; }
[ForceInline] uint4 __partition(WaveMask mask) { return uint4(mask, 0u, 0u, 0u); }

[ForceInline] WaveMask WaveMaskBallot(WaveMask mask, bool condition) { return WaveActiveBallot(condition).x & mask; }
[ForceInline] bool WaveMaskAnyTrue(WaveMask mask, bool condition) { return WaveMaskBallot(mask, condition) != 0u; }
[ForceInline] bool WaveMaskAllTrue(WaveMask mask, bool condition) { return WaveMaskBallot(mask, !condition) == 0u; }
[ForceInline]
uint WaveMaskCountBits(WaveMask mask, bool condition) { return countbits(WaveMaskBallot(mask, condition)); }
[ForceInline] uint __firstLane(WaveMask mask) { return firstbitlow(WaveMaskBallot(mask, true)); }
[ForceInline] bool WaveMaskIsFirstLane(WaveMask mask) { return WaveGetLaneIndex() == __firstLane(mask); }
[ForceInline] WaveMask WaveMaskMatch<T : __Values>(WaveMask mask, T value) { return WaveMatch(value).x & mask; }
[ForceInline] void WaveMaskSync(WaveMask mask) { AllMemoryBarrierWithWaveSync(); }
[ForceInline] void WaveMaskSharedSync(WaveMask mask) { GroupMemoryBarrierWithWaveSync(); }

[ForceInline] uint WaveMaskPrefixCountBits(WaveMask mask, bool condition)
{
    return WaveMaskCountBits(mask & ((1u << WaveGetLaneIndex()) - 1u), condition);
}

[ForceInline] bool WaveMaskAllEqual<T : __Values>(WaveMask mask, T value)
{
    return WaveMaskAllTrue(mask, all(value == WaveMaskReadLaneFirst(mask, value)));
}

[ForceInline]
T WaveMaskReadLaneFirst<T : __Values>(WaveMask mask, T value) { return WaveShuffle(value, __firstLane(mask)); }
[ForceInline] T WaveMaskReadLaneAt<T : __Values>(WaveMask mask, T value, uint lane) { return WaveShuffle(value, lane); }
[ForceInline]
T WaveMaskBroadcastLaneAt<T : __Values>(WaveMask mask, T value, uint lane) { return WaveShuffle(value, lane); }
[ForceInline] T WaveMaskShuffle<T : __Values>(WaveMask mask, T value, uint lane) { return WaveShuffle(value, lane); }

[ForceInline] T WaveMaskSum<T : __Numbers>(WaveMask mask, T x) { return WaveMultiSum(x, __partition(mask)); }
[ForceInline] T WaveMaskProduct<T : __Numbers>(WaveMask mask, T x) { return WaveMultiProduct(x, __partition(mask)); }
[ForceInline] T WaveMaskMin<T : __Numbers>(WaveMask mask, T x) { return WaveMultiMin(x, __partition(mask)); }
[ForceInline] T WaveMaskMax<T : __Numbers>(WaveMask mask, T x) { return WaveMultiMax(x, __partition(mask)); }
[ForceInline] T WaveMaskBitAnd<T : __Integers>(WaveMask mask, T x) { return WaveMultiBitAnd(x, __partition(mask)); }
[ForceInline] T WaveMaskBitOr<T : __Integers>(WaveMask mask, T x) { return WaveMultiBitOr(x, __partition(mask)); }
[ForceInline] T WaveMaskBitXor<T : __Integers>(WaveMask mask, T x) { return WaveMultiBitXor(x, __partition(mask)); }

[ForceInline]
T WaveMaskPrefixSum<T : __Numbers>(WaveMask mask, T x) { return WaveMultiPrefixSum(x, __partition(mask)); }
[ForceInline]
T WaveMaskPrefixProduct<T : __Numbers>(WaveMask mask, T x) { return WaveMultiPrefixProduct(x, __partition(mask)); }
[ForceInline]
T WaveMaskPrefixMin<T : __Numbers>(WaveMask mask, T x) { return WaveMultiPrefixMin(x, __partition(mask)); }
[ForceInline]
T WaveMaskPrefixMax<T : __Numbers>(WaveMask mask, T x) { return WaveMultiPrefixMax(x, __partition(mask)); }
[ForceInline]
T WaveMaskPrefixBitAnd<T : __Integers>(WaveMask mask, T x) { return WaveMultiPrefixBitAnd(x, __partition(mask)); }
[ForceInline]
T WaveMaskPrefixBitOr<T : __Integers>(WaveMask mask, T x) { return WaveMultiPrefixBitOr(x, __partition(mask)); }
[ForceInline]
T WaveMaskPrefixBitXor<T : __Integers>(WaveMask mask, T x) { return WaveMultiPrefixBitXor(x, __partition(mask)); }
