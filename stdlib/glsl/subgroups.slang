// GLSL's subgroup operations.

/// Waits for the wave, and makes all of its writes visible.
[ForceInline] void subgroupBarrier() { AllMemoryBarrierWithWaveSync(); }
/// Orders this thread's accesses to memory, as its wave sees them.
[ForceInline] void subgroupMemoryBarrier() { AllMemoryBarrier(); }
/// Orders this thread's accesses to buffers, as its wave sees them.
[ForceInline] void subgroupMemoryBarrierBuffer() { DeviceMemoryBarrier(); }
/// Orders this thread's accesses to images, as its wave sees them.
[ForceInline] void subgroupMemoryBarrierImage() { DeviceMemoryBarrier(); }
/// Orders this thread's accesses to group-shared memory, as its wave sees them.
[ForceInline] void subgroupMemoryBarrierShared() { GroupMemoryBarrier(); }
/// Whether this is the lowest active lane.
[ForceInline] bool subgroupElect() { return WaveIsFirstLane(); }
/// Whether the condition holds in every active lane.
[ForceInline] bool subgroupAll(bool x) { return WaveActiveAllTrue(x); }
/// Whether the condition holds in some active lane.
[ForceInline] bool subgroupAny(bool x) { return WaveActiveAnyTrue(x); }
/// Whether the value is the same in every active lane.
[ForceInline] bool subgroupAllEqual<T : __Values>(T x) { return WaveActiveAllEqual(x); }
/// Whether the condition holds in every active lane.
[ForceInline] bool allInvocations(bool x) { return WaveActiveAllTrue(x); }
/// Whether the condition holds in some active lane.
[ForceInline] bool anyInvocation(bool x) { return WaveActiveAnyTrue(x); }
/// Whether the value is the same in every active lane.
[ForceInline] bool allInvocationsEqual(bool x) { return WaveActiveAllEqual(x); }

/// A bit for each active lane in which the condition holds.
[ForceInline] uint4 subgroupBallot(bool x) { return WaveActiveBallot(x); }
[ForceInline] bool __ballotBit(uint4 ballot, uint lane) { return (ballot[lane / 32] >> lane % 32 & 1) != 0; }
/// Whether a ballot has the bit of the given lane.
[ForceInline] bool subgroupBallotBitExtract(uint4 ballot, uint lane) { return __ballotBit(ballot, lane); }
/// Whether a ballot has the bit of this lane.
[ForceInline] bool subgroupInverseBallot(uint4 ballot) { return __ballotBit(ballot, WaveGetLaneIndex()); }
[ForceInline] uint4 __inWave(uint4 ballot) { return ballot & __lanesBelow(WaveGetLaneCount()); }
/// How many lanes a ballot has.
[ForceInline] uint subgroupBallotBitCount(uint4 ballot) { return _WaveCountBits(__inWave(ballot)); }
/// How many of this lane and the lower ones a ballot has.
[ForceInline]
uint subgroupBallotInclusiveBitCount(uint4 ballot) { return _WaveCountBits(ballot & WaveGetLaneLeMask()); }
/// How many lower lanes a ballot has.
[ForceInline]
uint subgroupBallotExclusiveBitCount(uint4 ballot) { return _WaveCountBits(ballot & WaveGetLaneLtMask()); }

// A word without a bit gives all ones, which neither of these picks.
/// The lowest lane in a ballot.
[ForceInline] uint subgroupBallotFindLSB(uint4 ballot)
{
    let found = firstbitlow(__inWave(ballot)) | uint4(0, 32, 64, 96);
    return min(min(found.x, found.y), min(found.z, found.w));
}

/// The highest lane in a ballot.
[ForceInline] uint subgroupBallotFindMSB(uint4 ballot)
{
    let found = int4(firstbithigh(__inWave(ballot)) | uint4(0, 32, 64, 96));
    return uint(max(max(found.x, found.y), max(found.z, found.w)));
}

/// The value that one lane has; every lane must name the same one.
[ForceInline] T subgroupBroadcast<T : __Values>(T x, uint lane) { return WaveReadLaneAt(x, lane); }
/// The value that the lowest active lane has.
[ForceInline] T subgroupBroadcastFirst<T : __Values>(T x) { return WaveReadLaneFirst(x); }
/// The value that the given lane has; each lane may name another.
[ForceInline] T subgroupShuffle<T : __Values>(T x, uint lane) { return WaveReadLaneAt(x, lane); }
/// The value of the lane whose index differs from this one's in the given bits.
[ForceInline]
T subgroupShuffleXor<T : __Values>(T x, uint mask) { return WaveReadLaneAt(x, WaveGetLaneIndex() ^ mask); }
/// The value of the lane that lies so many lower.
[ForceInline] T subgroupShuffleUp<T : __Values>(T x, uint step) { return WaveReadLaneAt(x, WaveGetLaneIndex() - step); }
/// The value of the lane that lies so many higher.
[ForceInline]
T subgroupShuffleDown<T : __Values>(T x, uint step) { return WaveReadLaneAt(x, WaveGetLaneIndex() + step); }
/// The value of the lane that lies so many further on, wrapping around.
[ForceInline] T subgroupRotate<T : __Values>(T x, uint step) { return WaveRotate(x, step); }
/// The value of the lane that lies so many further on, wrapping around in its cluster.
[ForceInline]
T subgroupClusteredRotate<T : __Values>(T x, uint step, uint size) { return WaveClusteredRotate(x, step, size); }
/// The value that the given lane of this quad has.
[ForceInline] T subgroupQuadBroadcast<T : __Values>(T x, uint lane) { return QuadReadLaneAt(x, lane); }
/// The value of the other lane in this row of the quad.
[ForceInline] T subgroupQuadSwapHorizontal<T : __Values>(T x) { return QuadReadAcrossX(x); }
/// The value of the other lane in this column of the quad.
[ForceInline] T subgroupQuadSwapVertical<T : __Values>(T x) { return QuadReadAcrossY(x); }
/// The value of the lane in the opposite corner of the quad.
[ForceInline] T subgroupQuadSwapDiagonal<T : __Values>(T x) { return QuadReadAcrossDiagonal(x); }
/// Whether the condition holds in every lane of this quad.
[ForceInline] bool subgroupQuadAll(bool x) { return QuadAll(x); }
/// Whether the condition holds in some lane of this quad.
[ForceInline] bool subgroupQuadAny(bool x) { return QuadAny(x); }
/// The lanes that have the same value as this one.
[ForceInline] uint4 subgroupPartitionNV<T : __Values>(T x) { return WaveMatch(x); }

// The lanes of this lane's cluster.
[ForceInline] uint4 __cluster(uint size)
{
    let first = WaveGetLaneIndex() & ~(size - 1);
    return __lanesBelow(first + size) & ~__lanesBelow(first);
}

/// The sum of the values in all active lanes.
[ForceInline] T subgroupAdd<T : __Numbers>(T x) { return WaveActiveSum(x); }
/// The sum of the values in this and the lower active lanes.
[ForceInline] T subgroupInclusiveAdd<T : __Numbers>(T x) { return WavePrefixSum(x) + x; }
/// The sum of the values in the lower active lanes.
[ForceInline] T subgroupExclusiveAdd<T : __Numbers>(T x) { return WavePrefixSum(x); }
/// The sum of the values in all active lanes of this cluster.
[ForceInline] T subgroupClusteredAdd<T : __Numbers>(T x, uint size) { return WaveMultiSum(x, __cluster(size)); }
/// The sum of the values in all lanes in the mask.
[ForceInline] T subgroupPartitionedAddNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiSum(x, lanes); }
/// The sum of the values in this and the lower lanes in the mask.
[ForceInline]
T subgroupPartitionedInclusiveAddNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiPrefixSum(x, lanes) + x; }
/// The sum of the values in the lower lanes in the mask.
[ForceInline]
T subgroupPartitionedExclusiveAddNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiPrefixSum(x, lanes); }

/// The product of the values in all active lanes.
[ForceInline] T subgroupMul<T : __Numbers>(T x) { return WaveActiveProduct(x); }
/// The product of the values in this and the lower active lanes.
[ForceInline] T subgroupInclusiveMul<T : __Numbers>(T x) { return WavePrefixProduct(x) * x; }
/// The product of the values in the lower active lanes.
[ForceInline] T subgroupExclusiveMul<T : __Numbers>(T x) { return WavePrefixProduct(x); }
/// The product of the values in all active lanes of this cluster.
[ForceInline] T subgroupClusteredMul<T : __Numbers>(T x, uint size) { return WaveMultiProduct(x, __cluster(size)); }
/// The product of the values in all lanes in the mask.
[ForceInline] T subgroupPartitionedMulNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiProduct(x, lanes); }
/// The product of the values in this and the lower lanes in the mask.
[ForceInline]
T subgroupPartitionedInclusiveMulNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiPrefixProduct(x, lanes) * x; }
/// The product of the values in the lower lanes in the mask.
[ForceInline]
T subgroupPartitionedExclusiveMulNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiPrefixProduct(x, lanes); }

/// The least of the values in all active lanes.
[ForceInline] T subgroupMin<T : __Numbers>(T x) { return WaveActiveMin(x); }
/// The least of the values in this and the lower active lanes.
[ForceInline] T subgroupInclusiveMin<T : __Numbers>(T x) { return min(WavePrefixMin(x), x); }
/// The least of the values in the lower active lanes.
[ForceInline] T subgroupExclusiveMin<T : __Numbers>(T x) { return WavePrefixMin(x); }
/// The least of the values in all active lanes of this cluster.
[ForceInline] T subgroupClusteredMin<T : __Numbers>(T x, uint size) { return WaveMultiMin(x, __cluster(size)); }
/// The least of the values in all lanes in the mask.
[ForceInline] T subgroupPartitionedMinNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiMin(x, lanes); }
/// The least of the values in this and the lower lanes in the mask.
[ForceInline]
T subgroupPartitionedInclusiveMinNV<T : __Numbers>(T x, uint4 lanes) { return min(WaveMultiPrefixMin(x, lanes), x); }
/// The least of the values in the lower lanes in the mask.
[ForceInline]
T subgroupPartitionedExclusiveMinNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiPrefixMin(x, lanes); }

/// The greatest of the values in all active lanes.
[ForceInline] T subgroupMax<T : __Numbers>(T x) { return WaveActiveMax(x); }
/// The greatest of the values in this and the lower active lanes.
[ForceInline] T subgroupInclusiveMax<T : __Numbers>(T x) { return max(WavePrefixMax(x), x); }
/// The greatest of the values in the lower active lanes.
[ForceInline] T subgroupExclusiveMax<T : __Numbers>(T x) { return WavePrefixMax(x); }
/// The greatest of the values in all active lanes of this cluster.
[ForceInline] T subgroupClusteredMax<T : __Numbers>(T x, uint size) { return WaveMultiMax(x, __cluster(size)); }
/// The greatest of the values in all lanes in the mask.
[ForceInline] T subgroupPartitionedMaxNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiMax(x, lanes); }
/// The greatest of the values in this and the lower lanes in the mask.
[ForceInline]
T subgroupPartitionedInclusiveMaxNV<T : __Numbers>(T x, uint4 lanes) { return max(WaveMultiPrefixMax(x, lanes), x); }
/// The greatest of the values in the lower lanes in the mask.
[ForceInline]
T subgroupPartitionedExclusiveMaxNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiPrefixMax(x, lanes); }

/// The bitwise and of the values in all active lanes.
[ForceInline] T subgroupAnd<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WaveActiveBitAnd(__Like<T, uint64_t>(x)));
    return __fromBits<T>(WaveActiveBitAnd(__Like<T, uint>(x)));
}

/// The bitwise and of the values in this and the lower active lanes.
[ForceInline] T subgroupInclusiveAnd<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WavePrefixBitAnd(__Like<T, uint64_t>(x))) & x;
    return __fromBits<T>(WavePrefixBitAnd(__Like<T, uint>(x))) & x;
}

/// The bitwise and of the values in the lower active lanes.
[ForceInline] T subgroupExclusiveAnd<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WavePrefixBitAnd(__Like<T, uint64_t>(x)));
    return __fromBits<T>(WavePrefixBitAnd(__Like<T, uint>(x)));
}

/// The bitwise and of the values in all active lanes of this cluster.
[ForceInline] T subgroupClusteredAnd<T : __Logicals>(T x, uint size)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiBitAnd(__Like<T, uint64_t>(x), __cluster(size)));
    return __fromBits<T>(WaveMultiBitAnd(__Like<T, uint>(x), __cluster(size)));
}

/// The bitwise and of the values in all lanes in the mask.
[ForceInline] T subgroupPartitionedAndNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiBitAnd(__Like<T, uint64_t>(x), lanes));
    return __fromBits<T>(WaveMultiBitAnd(__Like<T, uint>(x), lanes));
}

/// The bitwise and of the values in this and the lower lanes in the mask.
[ForceInline] T subgroupPartitionedInclusiveAndNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiPrefixBitAnd(__Like<T, uint64_t>(x), lanes)) & x;
    return __fromBits<T>(WaveMultiPrefixBitAnd(__Like<T, uint>(x), lanes)) & x;
}

/// The bitwise and of the values in the lower lanes in the mask.
[ForceInline] T subgroupPartitionedExclusiveAndNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiPrefixBitAnd(__Like<T, uint64_t>(x), lanes));
    return __fromBits<T>(WaveMultiPrefixBitAnd(__Like<T, uint>(x), lanes));
}

/// The bitwise or of the values in all active lanes.
[ForceInline] T subgroupOr<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WaveActiveBitOr(__Like<T, uint64_t>(x)));
    return __fromBits<T>(WaveActiveBitOr(__Like<T, uint>(x)));
}

/// The bitwise or of the values in this and the lower active lanes.
[ForceInline] T subgroupInclusiveOr<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WavePrefixBitOr(__Like<T, uint64_t>(x))) | x;
    return __fromBits<T>(WavePrefixBitOr(__Like<T, uint>(x))) | x;
}

/// The bitwise or of the values in the lower active lanes.
[ForceInline] T subgroupExclusiveOr<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WavePrefixBitOr(__Like<T, uint64_t>(x)));
    return __fromBits<T>(WavePrefixBitOr(__Like<T, uint>(x)));
}

/// The bitwise or of the values in all active lanes of this cluster.
[ForceInline] T subgroupClusteredOr<T : __Logicals>(T x, uint size)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiBitOr(__Like<T, uint64_t>(x), __cluster(size)));
    return __fromBits<T>(WaveMultiBitOr(__Like<T, uint>(x), __cluster(size)));
}

/// The bitwise or of the values in all lanes in the mask.
[ForceInline] T subgroupPartitionedOrNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiBitOr(__Like<T, uint64_t>(x), lanes));
    return __fromBits<T>(WaveMultiBitOr(__Like<T, uint>(x), lanes));
}

/// The bitwise or of the values in this and the lower lanes in the mask.
[ForceInline] T subgroupPartitionedInclusiveOrNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiPrefixBitOr(__Like<T, uint64_t>(x), lanes)) | x;
    return __fromBits<T>(WaveMultiPrefixBitOr(__Like<T, uint>(x), lanes)) | x;
}

/// The bitwise or of the values in the lower lanes in the mask.
[ForceInline] T subgroupPartitionedExclusiveOrNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiPrefixBitOr(__Like<T, uint64_t>(x), lanes));
    return __fromBits<T>(WaveMultiPrefixBitOr(__Like<T, uint>(x), lanes));
}

/// The bitwise exclusive or of the values in all active lanes.
[ForceInline] T subgroupXor<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WaveActiveBitXor(__Like<T, uint64_t>(x)));
    return __fromBits<T>(WaveActiveBitXor(__Like<T, uint>(x)));
}

/// The bitwise exclusive or of the values in this and the lower active lanes.
[ForceInline] T subgroupInclusiveXor<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WavePrefixBitXor(__Like<T, uint64_t>(x))) ^ x;
    return __fromBits<T>(WavePrefixBitXor(__Like<T, uint>(x))) ^ x;
}

/// The bitwise exclusive or of the values in the lower active lanes.
[ForceInline] T subgroupExclusiveXor<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WavePrefixBitXor(__Like<T, uint64_t>(x)));
    return __fromBits<T>(WavePrefixBitXor(__Like<T, uint>(x)));
}

/// The bitwise exclusive or of the values in all active lanes of this cluster.
[ForceInline] T subgroupClusteredXor<T : __Logicals>(T x, uint size)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiBitXor(__Like<T, uint64_t>(x), __cluster(size)));
    return __fromBits<T>(WaveMultiBitXor(__Like<T, uint>(x), __cluster(size)));
}

/// The bitwise exclusive or of the values in all lanes in the mask.
[ForceInline] T subgroupPartitionedXorNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiBitXor(__Like<T, uint64_t>(x), lanes));
    return __fromBits<T>(WaveMultiBitXor(__Like<T, uint>(x), lanes));
}

/// The bitwise exclusive or of the values in this and the lower lanes in the mask.
[ForceInline] T subgroupPartitionedInclusiveXorNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiPrefixBitXor(__Like<T, uint64_t>(x), lanes)) ^ x;
    return __fromBits<T>(WaveMultiPrefixBitXor(__Like<T, uint>(x), lanes)) ^ x;
}

/// The bitwise exclusive or of the values in the lower lanes in the mask.
[ForceInline] T subgroupPartitionedExclusiveXorNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiPrefixBitXor(__Like<T, uint64_t>(x), lanes));
    return __fromBits<T>(WaveMultiPrefixBitXor(__Like<T, uint>(x), lanes));
}

// A bool is only the lowest bit.
[ForceInline] T __fromBits<T : __Logicals>(__Like<T, uint> bits)
{
    return T(__ScalarOf<T> is bool ? bits & __Like<T, uint>(1) : bits);
}
