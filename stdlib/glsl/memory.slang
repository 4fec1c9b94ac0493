// GLSL's atomic operations, counters and barriers.

__intrinsic_op("atomic.add") T atomicAdd<T : __BuiltinArithmeticType>(__ref T place, T value);
__intrinsic_op("atomic.min") T atomicMin<T : __BuiltinArithmeticType>(__ref T place, T value);
__intrinsic_op("atomic.max") T atomicMax<T : __BuiltinArithmeticType>(__ref T place, T value);
__intrinsic_op("atomic.and") T atomicAnd<T : __BuiltinIntegerType>(__ref T place, T value);
__intrinsic_op("atomic.or") T atomicOr<T : __BuiltinIntegerType>(__ref T place, T value);
__intrinsic_op("atomic.xor") T atomicXor<T : __BuiltinIntegerType>(__ref T place, T value);
__intrinsic_op("atomic.exchange") T atomicExchange<T : __BuiltinArithmeticType>(__ref T place, T value);
__intrinsic_op("atomic.compare_exchange")
T atomicCompSwap<T : __BuiltinArithmeticType>(__ref T place, T expected, T value);

// An `atomic_uint`: a word in the buffer that the counters of one binding share.
struct __Counter
{
    RWStructuredBuffer<uint> __buffer;
    uint __offset;

    __ref uint __word() { return __buffer[__offset / 4]; }
}

[ForceInline] uint atomicCounter(__Counter counter) { return __readWord(counter.__word()); }
[ForceInline] uint atomicCounterIncrement(__Counter counter) { return __atomicAdd(counter.__word(), 1u); }
[ForceInline] uint atomicCounterDecrement(__Counter counter) { return __atomicAdd(counter.__word(), ~0u) - 1; }
[ForceInline] uint atomicCounterSubtract(__Counter counter, uint x) { return __atomicAdd(counter.__word(), 0 - x); }
[ForceInline] uint atomicCounterAdd(__Counter counter, uint x) { return __atomicAdd(counter.__word(), x); }
[ForceInline] uint atomicCounterMin(__Counter counter, uint x) { return __atomicMin(counter.__word(), x); }
[ForceInline] uint atomicCounterMax(__Counter counter, uint x) { return __atomicMax(counter.__word(), x); }
[ForceInline] uint atomicCounterAnd(__Counter counter, uint x) { return __atomicAnd(counter.__word(), x); }
[ForceInline] uint atomicCounterOr(__Counter counter, uint x) { return __atomicOr(counter.__word(), x); }
[ForceInline] uint atomicCounterXor(__Counter counter, uint x) { return __atomicXor(counter.__word(), x); }
[ForceInline] uint atomicCounterExchange(__Counter counter, uint x) { return __atomicExchange(counter.__word(), x); }
[ForceInline] uint atomicCounterCompSwap(__Counter counter, uint expected, uint x)
{
    return __atomicCompareExchange(counter.__word(), expected, x);
}

[ForceInline] void barrier() { GroupMemoryBarrierWithGroupSync(); }
[ForceInline] void memoryBarrier() { AllMemoryBarrier(); }
[ForceInline] void groupMemoryBarrier() { AllMemoryBarrier(); }
[ForceInline] void memoryBarrierShared() { GroupMemoryBarrier(); }
[ForceInline] void memoryBarrierBuffer() { DeviceMemoryBarrier(); }
[ForceInline] void memoryBarrierImage() { DeviceMemoryBarrier(); }
[ForceInline] void memoryBarrierAtomicCounter() { DeviceMemoryBarrier(); }
