// Wave operations within partitions: each lane passes the mask of the lanes that it belongs with. Few devices have
// instructions for these, so the partitions take turns at the whole-wave operation.

// The lanes whose value equals the caller's.
__target_intrinsic(hlsl, "WaveMatch($0)")
uint4 WaveMatch<T : __Values>(T value)
{
    var lanes = uint4(0);
    for (bool done = false; !done;)
    {
        // A NaN equals nothing, so the first lane must count itself in.
        done = or(WaveIsFirstLane(), all(value == WaveReadLaneFirst(value)));
        if (done)
            lanes = WaveActiveBallot(true);
    }
    return lanes;
}

// True for the partition of the first lane that still waits, which is then done.
[ForceInline] bool __takesTurn(uint4 mask, out bool done)
{
    let waiting = mask & WaveActiveBallot(true);
    done = all(waiting == WaveReadLaneFirst(waiting));
    return done;
}

T WaveMultiSum<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveSum(value);
    return value;
}

T WaveMultiProduct<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveProduct(value);
    return value;
}

T WaveMultiMin<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveMin(value);
    return value;
}

T WaveMultiMax<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveMax(value);
    return value;
}

T WaveMultiBitAnd<T : __Integers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveBitAnd(value);
    return value;
}

T WaveMultiBitOr<T : __Integers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveBitOr(value);
    return value;
}

T WaveMultiBitXor<T : __Integers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveBitXor(value);
    return value;
}

__target_intrinsic(hlsl, "WaveMultiPrefixSum($0, $1)")
T WaveMultiPrefixSum<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixSum(value);
    return value;
}

__target_intrinsic(hlsl, "WaveMultiPrefixProduct($0, $1)")
T WaveMultiPrefixProduct<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixProduct(value);
    return value;
}

T WaveMultiPrefixMin<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixMin(value);
    return value;
}

T WaveMultiPrefixMax<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixMax(value);
    return value;
}

__target_intrinsic(hlsl, "WaveMultiPrefixBitAnd($0, $1)")
T WaveMultiPrefixBitAnd<T : __Integers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixBitAnd(value);
    return value;
}

__target_intrinsic(hlsl, "WaveMultiPrefixBitOr($0, $1)")
T WaveMultiPrefixBitOr<T : __Integers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixBitOr(value);
    return value;
}

__target_intrinsic(hlsl, "WaveMultiPrefixBitXor($0, $1)")
T WaveMultiPrefixBitXor<T : __Integers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixBitXor(value);
    return value;
}

[ForceInline] __target_intrinsic(hlsl, "WaveMultiPrefixCountBits($0, $1)")
uint WaveMultiPrefixCountBits(bool condition, uint4 mask) { return WaveMultiPrefixSum(uint(condition), mask); }

[ForceInline]
T WaveMultiPrefixExclusiveSum<T : __Numbers>(T value, uint4 mask) { return WaveMultiPrefixSum(value, mask); }
[ForceInline]
T WaveMultiPrefixExclusiveProduct<T : __Numbers>(T value, uint4 mask) { return WaveMultiPrefixProduct(value, mask); }
[ForceInline]
T WaveMultiPrefixExclusiveMin<T : __Numbers>(T value, uint4 mask) { return WaveMultiPrefixMin(value, mask); }
[ForceInline]
T WaveMultiPrefixExclusiveMax<T : __Numbers>(T value, uint4 mask) { return WaveMultiPrefixMax(value, mask); }
[ForceInline]
T WaveMultiPrefixExclusiveBitAnd<T : __Integers>(T value, uint4 mask) { return WaveMultiPrefixBitAnd(value, mask); }
[ForceInline]
T WaveMultiPrefixExclusiveBitOr<T : __Integers>(T value, uint4 mask) { return WaveMultiPrefixBitOr(value, mask); }
[ForceInline]
T WaveMultiPrefixExclusiveBitXor<T : __Integers>(T value, uint4 mask) { return WaveMultiPrefixBitXor(value, mask); }

[ForceInline] T WaveMultiPrefixInclusiveSum<T : __Numbers>(T value, uint4 mask)
{
    return WaveMultiPrefixSum(value, mask) + value;
}

[ForceInline] T WaveMultiPrefixInclusiveProduct<T : __Numbers>(T value, uint4 mask)
{
    return WaveMultiPrefixProduct(value, mask) * value;
}

[ForceInline] T WaveMultiPrefixInclusiveMin<T : __Numbers>(T value, uint4 mask)
{
    return min(WaveMultiPrefixMin(value, mask), value);
}

[ForceInline] T WaveMultiPrefixInclusiveMax<T : __Numbers>(T value, uint4 mask)
{
    return max(WaveMultiPrefixMax(value, mask), value);
}

[ForceInline] T WaveMultiPrefixInclusiveBitAnd<T : __Integers>(T value, uint4 mask)
{
    return WaveMultiPrefixBitAnd(value, mask) & value;
}

[ForceInline] T WaveMultiPrefixInclusiveBitOr<T : __Integers>(T value, uint4 mask)
{
    return WaveMultiPrefixBitOr(value, mask) | value;
}

[ForceInline] T WaveMultiPrefixInclusiveBitXor<T : __Integers>(T value, uint4 mask)
{
    return WaveMultiPrefixBitXor(value, mask) ^ value;
}
