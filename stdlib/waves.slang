// Operations over the active lanes of a wave, and over quads.

__intrinsic_op("system.SubgroupSize") uint WaveGetLaneCount();
__intrinsic_op("system.SubgroupLocalInvocationId") uint WaveGetLaneIndex();
[__stages(compute, mesh, amplification)] __intrinsic_op("system.NumSubgroups") uint WaveGetNumWaves();
[__stages(compute, mesh, amplification)] __intrinsic_op("system.SubgroupId") uint WaveGetWaveIndex();

__intrinsic_op("wave.is_first_lane") bool WaveIsFirstLane();
__intrinsic_op("wave.any") bool WaveActiveAnyTrue(bool condition);
__intrinsic_op("wave.all") bool WaveActiveAllTrue(bool condition);
__intrinsic_op("wave.all_equal") bool WaveActiveAllEqual<T : __Values>(T value);
__intrinsic_op("wave.ballot") uint4 WaveActiveBallot(bool condition);
__intrinsic_op("wave.count_bits") uint WaveActiveCountBits(bool condition);
__intrinsic_op("wave.prefix_count_bits") uint WavePrefixCountBits(bool condition);
[ForceInline] uint4 WaveGetActiveMulti() { return WaveActiveBallot(true); }
[ForceInline] uint4 WaveGetConvergedMulti() { return WaveActiveBallot(true); }
[ForceInline] uint _WaveCountBits(uint4 mask) { return dot(countbits(mask), uint4(1)); }

// The lanes of the wave whose index is equal to the caller's, less, and so on.
[ForceInline] uint4 WaveGetLaneEqMask() { return WaveGetLaneLeMask() ^ WaveGetLaneLtMask(); }
[ForceInline] uint4 WaveGetLaneLtMask() { return __lanesBelow(WaveGetLaneIndex()); }
[ForceInline] uint4 WaveGetLaneLeMask() { return __lanesBelow(WaveGetLaneIndex() + 1u); }
[ForceInline] uint4 WaveGetLaneGeMask() { return __lanesBelow(WaveGetLaneCount()) ^ WaveGetLaneLtMask(); }
[ForceInline] uint4 WaveGetLaneGtMask() { return __lanesBelow(WaveGetLaneCount()) ^ WaveGetLaneLeMask(); }

[ForceInline] uint4 __lanesBelow(uint lane)
{
    let counts = uint4(clamp(int(lane) - int4(0, 32, 64, 96), 0, 32));
    return select(counts == 32u, uint4(~0u), (uint4(1u) << counts) - 1u);
}

__intrinsic_op("wave.read_first") T WaveReadLaneFirst<T : __Values>(T value);
__intrinsic_op("wave.read_lane") T WaveReadLaneAt<T : __Values>(T value, uint lane);
__intrinsic_op("wave.read_lane") T WaveBroadcastLaneAt<T : __Values>(T value, uint lane);
__intrinsic_op("wave.read_lane") T WaveShuffle<T : __Values>(T value, uint lane);

// The value `distance` lanes further on, wrapping round in the wave or in a cluster whose size is a power of two.
[ForceInline] T WaveRotate<T : __Values>(T value, uint distance)
{
    return WaveClusteredRotate(value, distance, WaveGetLaneCount());
}

[ForceInline] T WaveClusteredRotate<T : __Values>(T value, uint distance, uint clusterSize)
{
    let lane = WaveGetLaneIndex();
    let within = clusterSize - 1u;
    return WaveReadLaneAt(value, (lane & ~within) | ((lane + distance) & within));
}

__intrinsic_op("wave.sum") T WaveActiveSum<T : __Numbers>(T value);
__intrinsic_op("wave.product") T WaveActiveProduct<T : __Numbers>(T value);
__intrinsic_op("wave.min") T WaveActiveMin<T : __Numbers>(T value);
__intrinsic_op("wave.max") T WaveActiveMax<T : __Numbers>(T value);
__intrinsic_op("wave.and") T WaveActiveBitAnd<T : __Integers>(T value);
__intrinsic_op("wave.or") T WaveActiveBitOr<T : __Integers>(T value);
__intrinsic_op("wave.xor") T WaveActiveBitXor<T : __Integers>(T value);

// Over the lower lanes, without the caller.
__intrinsic_op("wave.prefix_sum") T WavePrefixSum<T : __Numbers>(T value);
__intrinsic_op("wave.prefix_product") T WavePrefixProduct<T : __Numbers>(T value);
__intrinsic_op("wave.prefix_min") T WavePrefixMin<T : __Numbers>(T value);
__intrinsic_op("wave.prefix_max") T WavePrefixMax<T : __Numbers>(T value);
__intrinsic_op("wave.prefix_and") T WavePrefixBitAnd<T : __Integers>(T value);
__intrinsic_op("wave.prefix_or") T WavePrefixBitOr<T : __Integers>(T value);
__intrinsic_op("wave.prefix_xor") T WavePrefixBitXor<T : __Integers>(T value);

__intrinsic_op("wave.quad_read_lane") T QuadReadLaneAt<T : __Values>(T value, uint lane);
__intrinsic_op("wave.quad_across_x") T QuadReadAcrossX<T : __Values>(T value);
__intrinsic_op("wave.quad_across_y") T QuadReadAcrossY<T : __Values>(T value);
__intrinsic_op("wave.quad_across_diagonal") T QuadReadAcrossDiagonal<T : __Values>(T value);

[ForceInline] bool QuadAny(bool condition)
{
    let row = or(condition, QuadReadAcrossX(condition));
    return or(row, QuadReadAcrossY(row));
}

[ForceInline] bool QuadAll(bool condition) { return !QuadAny(!condition); }
