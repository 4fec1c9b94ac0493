// GLSL's subgroup operations.

[ForceInline] void subgroupBarrier() { AllMemoryBarrierWithWaveSync(); }
[ForceInline] void subgroupMemoryBarrier() { AllMemoryBarrier(); }
[ForceInline] void subgroupMemoryBarrierBuffer() { DeviceMemoryBarrier(); }
[ForceInline] void subgroupMemoryBarrierImage() { DeviceMemoryBarrier(); }
[ForceInline] void subgroupMemoryBarrierShared() { GroupMemoryBarrier(); }
[ForceInline] bool subgroupElect() { return WaveIsFirstLane(); }
[ForceInline] bool subgroupAll(bool x) { return WaveActiveAllTrue(x); }
[ForceInline] bool subgroupAny(bool x) { return WaveActiveAnyTrue(x); }
[ForceInline] bool subgroupAllEqual<T : __Values>(T x) { return WaveActiveAllEqual(x); }
[ForceInline] bool allInvocations(bool x) { return WaveActiveAllTrue(x); }
[ForceInline] bool anyInvocation(bool x) { return WaveActiveAnyTrue(x); }
[ForceInline] bool allInvocationsEqual(bool x) { return WaveActiveAllEqual(x); }

[ForceInline] uint4 subgroupBallot(bool x) { return WaveActiveBallot(x); }
[ForceInline] bool __ballotBit(uint4 ballot, uint lane) { return (ballot[lane / 32] >> lane % 32 & 1) != 0; }
[ForceInline] bool subgroupBallotBitExtract(uint4 ballot, uint lane) { return __ballotBit(ballot, lane); }
[ForceInline] bool subgroupInverseBallot(uint4 ballot) { return __ballotBit(ballot, WaveGetLaneIndex()); }
[ForceInline] uint4 __inWave(uint4 ballot) { return ballot & __lanesBelow(WaveGetLaneCount()); }
[ForceInline] uint subgroupBallotBitCount(uint4 ballot) { return _WaveCountBits(__inWave(ballot)); }
[ForceInline]
uint subgroupBallotInclusiveBitCount(uint4 ballot) { return _WaveCountBits(ballot & WaveGetLaneLeMask()); }
[ForceInline]
uint subgroupBallotExclusiveBitCount(uint4 ballot) { return _WaveCountBits(ballot & WaveGetLaneLtMask()); }

// A word without a bit gives all ones, which neither of these picks.
[ForceInline] uint subgroupBallotFindLSB(uint4 ballot)
{
    let found = firstbitlow(__inWave(ballot)) | uint4(0, 32, 64, 96);
    return min(min(found.x, found.y), min(found.z, found.w));
}

[ForceInline] uint subgroupBallotFindMSB(uint4 ballot)
{
    let found = int4(firstbithigh(__inWave(ballot)) | uint4(0, 32, 64, 96));
    return uint(max(max(found.x, found.y), max(found.z, found.w)));
}

[ForceInline] T subgroupBroadcast<T : __Values>(T x, uint lane) { return WaveReadLaneAt(x, lane); }
[ForceInline] T subgroupBroadcastFirst<T : __Values>(T x) { return WaveReadLaneFirst(x); }
[ForceInline] T subgroupShuffle<T : __Values>(T x, uint lane) { return WaveReadLaneAt(x, lane); }
[ForceInline]
T subgroupShuffleXor<T : __Values>(T x, uint mask) { return WaveReadLaneAt(x, WaveGetLaneIndex() ^ mask); }
[ForceInline] T subgroupShuffleUp<T : __Values>(T x, uint step) { return WaveReadLaneAt(x, WaveGetLaneIndex() - step); }
[ForceInline]
T subgroupShuffleDown<T : __Values>(T x, uint step) { return WaveReadLaneAt(x, WaveGetLaneIndex() + step); }
[ForceInline] T subgroupRotate<T : __Values>(T x, uint step) { return WaveRotate(x, step); }
[ForceInline]
T subgroupClusteredRotate<T : __Values>(T x, uint step, uint size) { return WaveClusteredRotate(x, step, size); }
[ForceInline] T subgroupQuadBroadcast<T : __Values>(T x, uint lane) { return QuadReadLaneAt(x, lane); }
[ForceInline] T subgroupQuadSwapHorizontal<T : __Values>(T x) { return QuadReadAcrossX(x); }
[ForceInline] T subgroupQuadSwapVertical<T : __Values>(T x) { return QuadReadAcrossY(x); }
[ForceInline] T subgroupQuadSwapDiagonal<T : __Values>(T x) { return QuadReadAcrossDiagonal(x); }
[ForceInline] bool subgroupQuadAll(bool x) { return QuadAll(x); }
[ForceInline] bool subgroupQuadAny(bool x) { return QuadAny(x); }
[ForceInline] uint4 subgroupPartitionNV<T : __Values>(T x) { return WaveMatch(x); }

// The lanes of this lane's cluster.
[ForceInline] uint4 __cluster(uint size)
{
    let first = WaveGetLaneIndex() & ~(size - 1);
    return __lanesBelow(first + size) & ~__lanesBelow(first);
}

[ForceInline] T subgroupAdd<T : __Numbers>(T x) { return WaveActiveSum(x); }
[ForceInline] T subgroupInclusiveAdd<T : __Numbers>(T x) { return WavePrefixSum(x) + x; }
[ForceInline] T subgroupExclusiveAdd<T : __Numbers>(T x) { return WavePrefixSum(x); }
[ForceInline] T subgroupClusteredAdd<T : __Numbers>(T x, uint size) { return WaveMultiSum(x, __cluster(size)); }
[ForceInline] T subgroupPartitionedAddNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiSum(x, lanes); }
[ForceInline]
T subgroupPartitionedInclusiveAddNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiPrefixSum(x, lanes) + x; }
[ForceInline]
T subgroupPartitionedExclusiveAddNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiPrefixSum(x, lanes); }

[ForceInline] T subgroupMul<T : __Numbers>(T x) { return WaveActiveProduct(x); }
[ForceInline] T subgroupInclusiveMul<T : __Numbers>(T x) { return WavePrefixProduct(x) * x; }
[ForceInline] T subgroupExclusiveMul<T : __Numbers>(T x) { return WavePrefixProduct(x); }
[ForceInline] T subgroupClusteredMul<T : __Numbers>(T x, uint size) { return WaveMultiProduct(x, __cluster(size)); }
[ForceInline] T subgroupPartitionedMulNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiProduct(x, lanes); }
[ForceInline]
T subgroupPartitionedInclusiveMulNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiPrefixProduct(x, lanes) * x; }
[ForceInline]
T subgroupPartitionedExclusiveMulNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiPrefixProduct(x, lanes); }

[ForceInline] T subgroupMin<T : __Numbers>(T x) { return WaveActiveMin(x); }
[ForceInline] T subgroupInclusiveMin<T : __Numbers>(T x) { return min(WavePrefixMin(x), x); }
[ForceInline] T subgroupExclusiveMin<T : __Numbers>(T x) { return WavePrefixMin(x); }
[ForceInline] T subgroupClusteredMin<T : __Numbers>(T x, uint size) { return WaveMultiMin(x, __cluster(size)); }
[ForceInline] T subgroupPartitionedMinNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiMin(x, lanes); }
[ForceInline]
T subgroupPartitionedInclusiveMinNV<T : __Numbers>(T x, uint4 lanes) { return min(WaveMultiPrefixMin(x, lanes), x); }
[ForceInline]
T subgroupPartitionedExclusiveMinNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiPrefixMin(x, lanes); }

[ForceInline] T subgroupMax<T : __Numbers>(T x) { return WaveActiveMax(x); }
[ForceInline] T subgroupInclusiveMax<T : __Numbers>(T x) { return max(WavePrefixMax(x), x); }
[ForceInline] T subgroupExclusiveMax<T : __Numbers>(T x) { return WavePrefixMax(x); }
[ForceInline] T subgroupClusteredMax<T : __Numbers>(T x, uint size) { return WaveMultiMax(x, __cluster(size)); }
[ForceInline] T subgroupPartitionedMaxNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiMax(x, lanes); }
[ForceInline]
T subgroupPartitionedInclusiveMaxNV<T : __Numbers>(T x, uint4 lanes) { return max(WaveMultiPrefixMax(x, lanes), x); }
[ForceInline]
T subgroupPartitionedExclusiveMaxNV<T : __Numbers>(T x, uint4 lanes) { return WaveMultiPrefixMax(x, lanes); }

[ForceInline] T subgroupAnd<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WaveActiveBitAnd(__Like<T, uint64_t>(x)));
    return __fromBits<T>(WaveActiveBitAnd(__Like<T, uint>(x)));
}

[ForceInline] T subgroupInclusiveAnd<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WavePrefixBitAnd(__Like<T, uint64_t>(x))) & x;
    return __fromBits<T>(WavePrefixBitAnd(__Like<T, uint>(x))) & x;
}

[ForceInline] T subgroupExclusiveAnd<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WavePrefixBitAnd(__Like<T, uint64_t>(x)));
    return __fromBits<T>(WavePrefixBitAnd(__Like<T, uint>(x)));
}

[ForceInline] T subgroupClusteredAnd<T : __Logicals>(T x, uint size)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiBitAnd(__Like<T, uint64_t>(x), __cluster(size)));
    return __fromBits<T>(WaveMultiBitAnd(__Like<T, uint>(x), __cluster(size)));
}

[ForceInline] T subgroupPartitionedAndNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiBitAnd(__Like<T, uint64_t>(x), lanes));
    return __fromBits<T>(WaveMultiBitAnd(__Like<T, uint>(x), lanes));
}

[ForceInline] T subgroupPartitionedInclusiveAndNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiPrefixBitAnd(__Like<T, uint64_t>(x), lanes)) & x;
    return __fromBits<T>(WaveMultiPrefixBitAnd(__Like<T, uint>(x), lanes)) & x;
}

[ForceInline] T subgroupPartitionedExclusiveAndNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiPrefixBitAnd(__Like<T, uint64_t>(x), lanes));
    return __fromBits<T>(WaveMultiPrefixBitAnd(__Like<T, uint>(x), lanes));
}

[ForceInline] T subgroupOr<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WaveActiveBitOr(__Like<T, uint64_t>(x)));
    return __fromBits<T>(WaveActiveBitOr(__Like<T, uint>(x)));
}

[ForceInline] T subgroupInclusiveOr<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WavePrefixBitOr(__Like<T, uint64_t>(x))) | x;
    return __fromBits<T>(WavePrefixBitOr(__Like<T, uint>(x))) | x;
}

[ForceInline] T subgroupExclusiveOr<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WavePrefixBitOr(__Like<T, uint64_t>(x)));
    return __fromBits<T>(WavePrefixBitOr(__Like<T, uint>(x)));
}

[ForceInline] T subgroupClusteredOr<T : __Logicals>(T x, uint size)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiBitOr(__Like<T, uint64_t>(x), __cluster(size)));
    return __fromBits<T>(WaveMultiBitOr(__Like<T, uint>(x), __cluster(size)));
}

[ForceInline] T subgroupPartitionedOrNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiBitOr(__Like<T, uint64_t>(x), lanes));
    return __fromBits<T>(WaveMultiBitOr(__Like<T, uint>(x), lanes));
}

[ForceInline] T subgroupPartitionedInclusiveOrNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiPrefixBitOr(__Like<T, uint64_t>(x), lanes)) | x;
    return __fromBits<T>(WaveMultiPrefixBitOr(__Like<T, uint>(x), lanes)) | x;
}

[ForceInline] T subgroupPartitionedExclusiveOrNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiPrefixBitOr(__Like<T, uint64_t>(x), lanes));
    return __fromBits<T>(WaveMultiPrefixBitOr(__Like<T, uint>(x), lanes));
}

[ForceInline] T subgroupXor<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WaveActiveBitXor(__Like<T, uint64_t>(x)));
    return __fromBits<T>(WaveActiveBitXor(__Like<T, uint>(x)));
}

[ForceInline] T subgroupInclusiveXor<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WavePrefixBitXor(__Like<T, uint64_t>(x))) ^ x;
    return __fromBits<T>(WavePrefixBitXor(__Like<T, uint>(x))) ^ x;
}

[ForceInline] T subgroupExclusiveXor<T : __Logicals>(T x)
{
    if (__bitWidth<T>() == 64)
        return T(WavePrefixBitXor(__Like<T, uint64_t>(x)));
    return __fromBits<T>(WavePrefixBitXor(__Like<T, uint>(x)));
}

[ForceInline] T subgroupClusteredXor<T : __Logicals>(T x, uint size)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiBitXor(__Like<T, uint64_t>(x), __cluster(size)));
    return __fromBits<T>(WaveMultiBitXor(__Like<T, uint>(x), __cluster(size)));
}

[ForceInline] T subgroupPartitionedXorNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiBitXor(__Like<T, uint64_t>(x), lanes));
    return __fromBits<T>(WaveMultiBitXor(__Like<T, uint>(x), lanes));
}

[ForceInline] T subgroupPartitionedInclusiveXorNV<T : __Logicals>(T x, uint4 lanes)
{
    if (__bitWidth<T>() == 64)
        return T(WaveMultiPrefixBitXor(__Like<T, uint64_t>(x), lanes)) ^ x;
    return __fromBits<T>(WaveMultiPrefixBitXor(__Like<T, uint>(x), lanes)) ^ x;
}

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
