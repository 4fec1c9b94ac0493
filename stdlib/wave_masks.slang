// Wave operations that name the lanes taking part, one bit for each of the first 32.

/// A set of lanes, with one bit for each.
typealias WaveMask = uint;

/// The lanes that are active here.
[ForceInline] WaveMask WaveGetActiveMask() { return WaveActiveBallot(true).x; }
/// The lanes that run together here.
[ForceInline] WaveMask WaveGetConvergedMask() { return WaveActiveBallot(true).x; }
[ForceInline] uint4 __partition(WaveMask mask) { return uint4(mask, 0u, 0u, 0u); }

/// A bit for each active lane in which the condition holds.
[ForceInline] WaveMask WaveMaskBallot(WaveMask mask, bool condition) { return WaveActiveBallot(condition).x & mask; }
/// Whether the condition holds in some active lane.
[ForceInline] bool WaveMaskAnyTrue(WaveMask mask, bool condition) { return WaveMaskBallot(mask, condition) != 0u; }
/// Whether the condition holds in every active lane.
[ForceInline] bool WaveMaskAllTrue(WaveMask mask, bool condition) { return WaveMaskBallot(mask, !condition) == 0u; }
/// In how many active lanes the condition holds.
[ForceInline]
uint WaveMaskCountBits(WaveMask mask, bool condition) { return countbits(WaveMaskBallot(mask, condition)); }
[ForceInline] uint __firstLane(WaveMask mask) { return firstbitlow(WaveMaskBallot(mask, true)); }
/// Whether this is the lowest active lane.
[ForceInline] bool WaveMaskIsFirstLane(WaveMask mask) { return WaveGetLaneIndex() == __firstLane(mask); }
/// The lanes that have the same value as this one.
[ForceInline] WaveMask WaveMaskMatch<T : __Values>(WaveMask mask, T value) { return WaveMatch(value).x & mask; }
/// Waits for the lanes in the mask, and makes all of their writes visible.
[ForceInline] void WaveMaskSync(WaveMask mask) { AllMemoryBarrierWithWaveSync(); }
/// Waits for the lanes in the mask, and makes their writes to group-shared memory visible.
[ForceInline] void WaveMaskSharedSync(WaveMask mask) { GroupMemoryBarrierWithWaveSync(); }

/// In how many lower lanes of the mask the condition holds.
[ForceInline] uint WaveMaskPrefixCountBits(WaveMask mask, bool condition)
{
    return WaveMaskCountBits(mask & ((1u << WaveGetLaneIndex()) - 1u), condition);
}

/// Whether the value is the same in every active lane.
[ForceInline] bool WaveMaskAllEqual<T : __Values>(WaveMask mask, T value)
{
    return WaveMaskAllTrue(mask, all(value == WaveMaskReadLaneFirst(mask, value)));
}

/// The value that the lowest active lane has.
[ForceInline]
T WaveMaskReadLaneFirst<T : __Values>(WaveMask mask, T value) { return WaveShuffle(value, __firstLane(mask)); }
/// The value that the given lane has.
[ForceInline] T WaveMaskReadLaneAt<T : __Values>(WaveMask mask, T value, uint lane) { return WaveShuffle(value, lane); }
/// The value that one lane has; every lane must name the same one.
[ForceInline]
T WaveMaskBroadcastLaneAt<T : __Values>(WaveMask mask, T value, uint lane) { return WaveShuffle(value, lane); }
/// The value that the given lane has; each lane may name another.
[ForceInline] T WaveMaskShuffle<T : __Values>(WaveMask mask, T value, uint lane) { return WaveShuffle(value, lane); }

/// The sum of the values in all lanes in the mask.
[ForceInline] T WaveMaskSum<T : __Numbers>(WaveMask mask, T x) { return WaveMultiSum(x, __partition(mask)); }
/// The product of the values in all lanes in the mask.
[ForceInline] T WaveMaskProduct<T : __Numbers>(WaveMask mask, T x) { return WaveMultiProduct(x, __partition(mask)); }
/// The least of the values in all lanes in the mask.
[ForceInline] T WaveMaskMin<T : __Numbers>(WaveMask mask, T x) { return WaveMultiMin(x, __partition(mask)); }
/// The greatest of the values in all lanes in the mask.
[ForceInline] T WaveMaskMax<T : __Numbers>(WaveMask mask, T x) { return WaveMultiMax(x, __partition(mask)); }
/// The bitwise and of the values in all lanes in the mask.
[ForceInline] T WaveMaskBitAnd<T : __Integers>(WaveMask mask, T x) { return WaveMultiBitAnd(x, __partition(mask)); }
/// The bitwise or of the values in all lanes in the mask.
[ForceInline] T WaveMaskBitOr<T : __Integers>(WaveMask mask, T x) { return WaveMultiBitOr(x, __partition(mask)); }
/// The bitwise exclusive or of the values in all lanes in the mask.
[ForceInline] T WaveMaskBitXor<T : __Integers>(WaveMask mask, T x) { return WaveMultiBitXor(x, __partition(mask)); }

/// The sum of the values in the lower lanes in the mask.
[ForceInline]
T WaveMaskPrefixSum<T : __Numbers>(WaveMask mask, T x) { return WaveMultiPrefixSum(x, __partition(mask)); }
/// The product of the values in the lower lanes in the mask.
[ForceInline]
T WaveMaskPrefixProduct<T : __Numbers>(WaveMask mask, T x) { return WaveMultiPrefixProduct(x, __partition(mask)); }
/// The least of the values in the lower lanes in the mask.
[ForceInline]
T WaveMaskPrefixMin<T : __Numbers>(WaveMask mask, T x) { return WaveMultiPrefixMin(x, __partition(mask)); }
/// The greatest of the values in the lower lanes in the mask.
[ForceInline]
T WaveMaskPrefixMax<T : __Numbers>(WaveMask mask, T x) { return WaveMultiPrefixMax(x, __partition(mask)); }
/// The bitwise and of the values in the lower lanes in the mask.
[ForceInline]
T WaveMaskPrefixBitAnd<T : __Integers>(WaveMask mask, T x) { return WaveMultiPrefixBitAnd(x, __partition(mask)); }
/// The bitwise or of the values in the lower lanes in the mask.
[ForceInline]
T WaveMaskPrefixBitOr<T : __Integers>(WaveMask mask, T x) { return WaveMultiPrefixBitOr(x, __partition(mask)); }
/// The bitwise exclusive or of the values in the lower lanes in the mask.
[ForceInline]
T WaveMaskPrefixBitXor<T : __Integers>(WaveMask mask, T x) { return WaveMultiPrefixBitXor(x, __partition(mask)); }
