// Wave operations within partitions: each lane passes the mask of the lanes that it belongs with. Few devices have
// instructions for these, so the partitions take turns at the whole-wave operation.

// The lanes whose value equals the caller's.
/// The lanes that have the same value as this one.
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

/// The sum of the values in all lanes in the mask.
T WaveMultiSum<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveSum(value);
    return value;
}

/// The product of the values in all lanes in the mask.
T WaveMultiProduct<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveProduct(value);
    return value;
}

/// The least of the values in all lanes in the mask.
T WaveMultiMin<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveMin(value);
    return value;
}

/// The greatest of the values in all lanes in the mask.
T WaveMultiMax<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveMax(value);
    return value;
}

/// The bitwise and of the values in all lanes in the mask.
T WaveMultiBitAnd<T : __Integers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveBitAnd(value);
    return value;
}

/// The bitwise or of the values in all lanes in the mask.
T WaveMultiBitOr<T : __Integers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveBitOr(value);
    return value;
}

/// The bitwise exclusive or of the values in all lanes in the mask.
T WaveMultiBitXor<T : __Integers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WaveActiveBitXor(value);
    return value;
}

/// The sum of the values in the lower lanes in the mask.
__target_intrinsic(hlsl, "WaveMultiPrefixSum($0, $1)")
T WaveMultiPrefixSum<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixSum(value);
    return value;
}

/// The product of the values in the lower lanes in the mask.
__target_intrinsic(hlsl, "WaveMultiPrefixProduct($0, $1)")
T WaveMultiPrefixProduct<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixProduct(value);
    return value;
}

/// The least of the values in the lower lanes in the mask.
T WaveMultiPrefixMin<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixMin(value);
    return value;
}

/// The greatest of the values in the lower lanes in the mask.
T WaveMultiPrefixMax<T : __Numbers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixMax(value);
    return value;
}

/// The bitwise and of the values in the lower lanes in the mask.
__target_intrinsic(hlsl, "WaveMultiPrefixBitAnd($0, $1)")
T WaveMultiPrefixBitAnd<T : __Integers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixBitAnd(value);
    return value;
}

/// The bitwise or of the values in the lower lanes in the mask.
__target_intrinsic(hlsl, "WaveMultiPrefixBitOr($0, $1)")
T WaveMultiPrefixBitOr<T : __Integers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixBitOr(value);
    return value;
}

/// The bitwise exclusive or of the values in the lower lanes in the mask.
__target_intrinsic(hlsl, "WaveMultiPrefixBitXor($0, $1)")
T WaveMultiPrefixBitXor<T : __Integers>(T value, uint4 mask)
{
    for (bool done = false; !done;)
        if (__takesTurn(mask, done))
            value = WavePrefixBitXor(value);
    return value;
}

/// In how many lower lanes of the mask the condition holds.
[ForceInline] __target_intrinsic(hlsl, "WaveMultiPrefixCountBits($0, $1)")
uint WaveMultiPrefixCountBits(bool condition, uint4 mask) { return WaveMultiPrefixSum(uint(condition), mask); }

/// The sum of the values in the lower lanes in the mask.
[ForceInline]
T WaveMultiPrefixExclusiveSum<T : __Numbers>(T value, uint4 mask) { return WaveMultiPrefixSum(value, mask); }
/// The product of the values in the lower lanes in the mask.
[ForceInline]
T WaveMultiPrefixExclusiveProduct<T : __Numbers>(T value, uint4 mask) { return WaveMultiPrefixProduct(value, mask); }
/// The least of the values in the lower lanes in the mask.
[ForceInline]
T WaveMultiPrefixExclusiveMin<T : __Numbers>(T value, uint4 mask) { return WaveMultiPrefixMin(value, mask); }
/// The greatest of the values in the lower lanes in the mask.
[ForceInline]
T WaveMultiPrefixExclusiveMax<T : __Numbers>(T value, uint4 mask) { return WaveMultiPrefixMax(value, mask); }
/// The bitwise and of the values in the lower lanes in the mask.
[ForceInline]
T WaveMultiPrefixExclusiveBitAnd<T : __Integers>(T value, uint4 mask) { return WaveMultiPrefixBitAnd(value, mask); }
/// The bitwise or of the values in the lower lanes in the mask.
[ForceInline]
T WaveMultiPrefixExclusiveBitOr<T : __Integers>(T value, uint4 mask) { return WaveMultiPrefixBitOr(value, mask); }
/// The bitwise exclusive or of the values in the lower lanes in the mask.
[ForceInline]
T WaveMultiPrefixExclusiveBitXor<T : __Integers>(T value, uint4 mask) { return WaveMultiPrefixBitXor(value, mask); }

/// The sum of the values in this and the lower lanes in the mask.
[ForceInline] T WaveMultiPrefixInclusiveSum<T : __Numbers>(T value, uint4 mask)
{
    return WaveMultiPrefixSum(value, mask) + value;
}

/// The product of the values in this and the lower lanes in the mask.
[ForceInline] T WaveMultiPrefixInclusiveProduct<T : __Numbers>(T value, uint4 mask)
{
    return WaveMultiPrefixProduct(value, mask) * value;
}

/// The least of the values in this and the lower lanes in the mask.
[ForceInline] T WaveMultiPrefixInclusiveMin<T : __Numbers>(T value, uint4 mask)
{
    return min(WaveMultiPrefixMin(value, mask), value);
}

/// The greatest of the values in this and the lower lanes in the mask.
[ForceInline] T WaveMultiPrefixInclusiveMax<T : __Numbers>(T value, uint4 mask)
{
    return max(WaveMultiPrefixMax(value, mask), value);
}

/// The bitwise and of the values in this and the lower lanes in the mask.
[ForceInline] T WaveMultiPrefixInclusiveBitAnd<T : __Integers>(T value, uint4 mask)
{
    return WaveMultiPrefixBitAnd(value, mask) & value;
}

/// The bitwise or of the values in this and the lower lanes in the mask.
[ForceInline] T WaveMultiPrefixInclusiveBitOr<T : __Integers>(T value, uint4 mask)
{
    return WaveMultiPrefixBitOr(value, mask) | value;
}

/// The bitwise exclusive or of the values in this and the lower lanes in the mask.
[ForceInline] T WaveMultiPrefixInclusiveBitXor<T : __Integers>(T value, uint4 mask)
{
    return WaveMultiPrefixBitXor(value, mask) ^ value;
}
