// Operations over the active lanes of a wave, and over quads.

/// How many lanes a wave has.
__intrinsic_op("system.SubgroupSize") uint WaveGetLaneCount();
/// This lane's place in its wave.
__intrinsic_op("system.SubgroupLocalInvocationId") uint WaveGetLaneIndex();
/// How many waves the group has.
[__stages(compute, mesh, amplification)] __intrinsic_op("system.NumSubgroups") uint WaveGetNumWaves();
/// This wave's place in its group.
[__stages(compute, mesh, amplification)] __intrinsic_op("system.SubgroupId") uint WaveGetWaveIndex();

/// Whether this is the lowest active lane.
__intrinsic_op("wave.is_first_lane") bool WaveIsFirstLane();
/// Whether the condition holds in some active lane.
__intrinsic_op("wave.any") bool WaveActiveAnyTrue(bool condition);
/// Whether the condition holds in every active lane.
__intrinsic_op("wave.all") bool WaveActiveAllTrue(bool condition);
/// Whether the value is the same in every active lane.
__intrinsic_op("wave.all_equal") bool WaveActiveAllEqual<T : __Values>(T value);
/// A bit for each active lane in which the condition holds.
__intrinsic_op("wave.ballot") uint4 WaveActiveBallot(bool condition);
/// In how many active lanes the condition holds.
__intrinsic_op("wave.count_bits") uint WaveActiveCountBits(bool condition);
/// In how many lower active lanes the condition holds.
__intrinsic_op("wave.prefix_count_bits") uint WavePrefixCountBits(bool condition);
/// The lanes that are active here.
[ForceInline] uint4 WaveGetActiveMulti() { return WaveActiveBallot(true); }
/// The lanes that run together here.
[ForceInline] uint4 WaveGetConvergedMulti() { return WaveActiveBallot(true); }
[ForceInline] uint _WaveCountBits(uint4 mask) { return dot(countbits(mask), uint4(1)); }

// The lanes of the wave whose index is equal to the caller's, less, and so on.
/// The bit of this lane.
[ForceInline] uint4 WaveGetLaneEqMask() { return WaveGetLaneLeMask() ^ WaveGetLaneLtMask(); }
/// The bits of the lower lanes.
[ForceInline] uint4 WaveGetLaneLtMask() { return __lanesBelow(WaveGetLaneIndex()); }
/// The bits of this lane and the lower ones.
[ForceInline] uint4 WaveGetLaneLeMask() { return __lanesBelow(WaveGetLaneIndex() + 1u); }
/// The bits of this lane and the higher ones.
[ForceInline] uint4 WaveGetLaneGeMask() { return __lanesBelow(WaveGetLaneCount()) ^ WaveGetLaneLtMask(); }
/// The bits of the higher lanes.
[ForceInline] uint4 WaveGetLaneGtMask() { return __lanesBelow(WaveGetLaneCount()) ^ WaveGetLaneLeMask(); }

[ForceInline] uint4 __lanesBelow(uint lane)
{
    let counts = uint4(clamp(int(lane) - int4(0, 32, 64, 96), 0, 32));
    return select(counts == 32u, uint4(~0u), (uint4(1u) << counts) - 1u);
}

/// The value that the lowest active lane has.
__intrinsic_op("wave.read_first") T WaveReadLaneFirst<T : __Values>(T value);
/// The value that the given lane has.
__intrinsic_op("wave.read_lane") T WaveReadLaneAt<T : __Values>(T value, uint lane);
/// The value that one lane has; every lane must name the same one.
__intrinsic_op("wave.read_lane") T WaveBroadcastLaneAt<T : __Values>(T value, uint lane);
/// The value that the given lane has; each lane may name another.
__intrinsic_op("wave.read_lane") T WaveShuffle<T : __Values>(T value, uint lane);

// The value `distance` lanes further on, wrapping round in the wave or in a cluster whose size is a power of two.
/// The value of the lane that lies so many further on, wrapping around.
[ForceInline] T WaveRotate<T : __Values>(T value, uint distance)
{
    return WaveClusteredRotate(value, distance, WaveGetLaneCount());
}

/// The value of the lane that lies so many further on, wrapping around in its cluster.
[ForceInline] T WaveClusteredRotate<T : __Values>(T value, uint distance, uint clusterSize)
{
    let lane = WaveGetLaneIndex();
    let within = clusterSize - 1u;
    return WaveReadLaneAt(value, (lane & ~within) | ((lane + distance) & within));
}

/// The sum of the values in all active lanes.
__intrinsic_op("wave.sum") T WaveActiveSum<T : __Numbers>(T value);
/// The product of the values in all active lanes.
__intrinsic_op("wave.product") T WaveActiveProduct<T : __Numbers>(T value);
/// The least of the values in all active lanes.
__intrinsic_op("wave.min") T WaveActiveMin<T : __Numbers>(T value);
/// The greatest of the values in all active lanes.
__intrinsic_op("wave.max") T WaveActiveMax<T : __Numbers>(T value);
/// The bitwise and of the values in all active lanes.
__intrinsic_op("wave.and") T WaveActiveBitAnd<T : __Integers>(T value);
/// The bitwise or of the values in all active lanes.
__intrinsic_op("wave.or") T WaveActiveBitOr<T : __Integers>(T value);
/// The bitwise exclusive or of the values in all active lanes.
__intrinsic_op("wave.xor") T WaveActiveBitXor<T : __Integers>(T value);

// Over the lower lanes, without the caller.
/// The sum of the values in the lower active lanes.
__intrinsic_op("wave.prefix_sum") T WavePrefixSum<T : __Numbers>(T value);
/// The product of the values in the lower active lanes.
__intrinsic_op("wave.prefix_product") T WavePrefixProduct<T : __Numbers>(T value);
/// The least of the values in the lower active lanes.
__intrinsic_op("wave.prefix_min") T WavePrefixMin<T : __Numbers>(T value);
/// The greatest of the values in the lower active lanes.
__intrinsic_op("wave.prefix_max") T WavePrefixMax<T : __Numbers>(T value);
/// The bitwise and of the values in the lower active lanes.
__intrinsic_op("wave.prefix_and") T WavePrefixBitAnd<T : __Integers>(T value);
/// The bitwise or of the values in the lower active lanes.
__intrinsic_op("wave.prefix_or") T WavePrefixBitOr<T : __Integers>(T value);
/// The bitwise exclusive or of the values in the lower active lanes.
__intrinsic_op("wave.prefix_xor") T WavePrefixBitXor<T : __Integers>(T value);

/// The value that the given lane of this quad has.
__intrinsic_op("wave.quad_read_lane") T QuadReadLaneAt<T : __Values>(T value, uint lane);
/// The value of the other lane in this row of the quad.
__intrinsic_op("wave.quad_across_x") T QuadReadAcrossX<T : __Values>(T value);
/// The value of the other lane in this column of the quad.
__intrinsic_op("wave.quad_across_y") T QuadReadAcrossY<T : __Values>(T value);
/// The value of the lane in the opposite corner of the quad.
__intrinsic_op("wave.quad_across_diagonal") T QuadReadAcrossDiagonal<T : __Values>(T value);

/// Whether the condition holds in some lane of this quad.
[ForceInline] bool QuadAny(bool condition)
{
    let row = or(condition, QuadReadAcrossX(condition));
    return or(row, QuadReadAcrossY(row));
}

/// Whether the condition holds in every lane of this quad.
[ForceInline] bool QuadAll(bool condition) { return !QuadAny(!condition); }
