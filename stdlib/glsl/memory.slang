// GLSL's atomic operations, counters and barriers.

/// Adds to a value in memory atomically, and returns the old value.
__intrinsic_op("atomic.add") T atomicAdd<T : __BuiltinArithmeticType>(__ref T place, T value);
/// Lowers a value in memory atomically, and returns the old value.
__intrinsic_op("atomic.min") T atomicMin<T : __BuiltinArithmeticType>(__ref T place, T value);
/// Raises a value in memory atomically, and returns the old value.
__intrinsic_op("atomic.max") T atomicMax<T : __BuiltinArithmeticType>(__ref T place, T value);
/// Applies `&` to a value in memory atomically, and returns the old value.
__intrinsic_op("atomic.and") T atomicAnd<T : __BuiltinIntegerType>(__ref T place, T value);
/// Applies `|` to a value in memory atomically, and returns the old value.
__intrinsic_op("atomic.or") T atomicOr<T : __BuiltinIntegerType>(__ref T place, T value);
/// Applies `^` to a value in memory atomically, and returns the old value.
__intrinsic_op("atomic.xor") T atomicXor<T : __BuiltinIntegerType>(__ref T place, T value);
/// Replaces a value in memory atomically, and returns the old value.
__intrinsic_op("atomic.exchange") T atomicExchange<T : __BuiltinArithmeticType>(__ref T place, T value);
/// Replaces a value in memory atomically if it is the expected one, and returns the old value.
__intrinsic_op("atomic.compare_exchange")
T atomicCompSwap<T : __BuiltinArithmeticType>(__ref T place, T expected, T value);

// An `atomic_uint`: a word in the buffer that the counters of one binding share.
struct __Counter
{
    RWStructuredBuffer<uint> __buffer;
    uint __offset;

    __ref uint __word() { return __buffer[__offset / 4]; }
}

/// The value of a counter.
[ForceInline] uint atomicCounter(__Counter counter) { return __readWord(counter.__word()); }
/// Adds 1 to a counter, and returns its old value.
[ForceInline] uint atomicCounterIncrement(__Counter counter) { return __atomicAdd(counter.__word(), 1u); }
/// Takes 1 from a counter, and returns its new value.
[ForceInline] uint atomicCounterDecrement(__Counter counter) { return __atomicAdd(counter.__word(), ~0u) - 1; }
/// Subtracts from a counter atomically, and returns the old value.
[ForceInline] uint atomicCounterSubtract(__Counter counter, uint x) { return __atomicAdd(counter.__word(), 0 - x); }
/// Adds to a counter atomically, and returns the old value.
[ForceInline] uint atomicCounterAdd(__Counter counter, uint x) { return __atomicAdd(counter.__word(), x); }
/// Lowers a counter atomically, and returns the old value.
[ForceInline] uint atomicCounterMin(__Counter counter, uint x) { return __atomicMin(counter.__word(), x); }
/// Raises a counter atomically, and returns the old value.
[ForceInline] uint atomicCounterMax(__Counter counter, uint x) { return __atomicMax(counter.__word(), x); }
/// Applies `&` to a counter atomically, and returns the old value.
[ForceInline] uint atomicCounterAnd(__Counter counter, uint x) { return __atomicAnd(counter.__word(), x); }
/// Applies `|` to a counter atomically, and returns the old value.
[ForceInline] uint atomicCounterOr(__Counter counter, uint x) { return __atomicOr(counter.__word(), x); }
/// Applies `^` to a counter atomically, and returns the old value.
[ForceInline] uint atomicCounterXor(__Counter counter, uint x) { return __atomicXor(counter.__word(), x); }
/// Replaces a counter atomically, and returns the old value.
[ForceInline] uint atomicCounterExchange(__Counter counter, uint x) { return __atomicExchange(counter.__word(), x); }
/// Replaces a counter atomically if it is the expected one, and returns the old value.
[ForceInline] uint atomicCounterCompSwap(__Counter counter, uint expected, uint x)
{
    return __atomicCompareExchange(counter.__word(), expected, x);
}

/// Waits for the whole group, and makes its writes to group-shared memory visible.
[ForceInline] void barrier() { GroupMemoryBarrierWithGroupSync(); }
/// Orders all of this thread's accesses to memory.
[ForceInline] void memoryBarrier() { AllMemoryBarrier(); }
/// Orders all of this thread's accesses to memory, as its group sees them.
[ForceInline] void groupMemoryBarrier() { AllMemoryBarrier(); }
/// Orders this thread's accesses to group-shared memory.
[ForceInline] void memoryBarrierShared() { GroupMemoryBarrier(); }
/// Orders this thread's accesses to buffers.
[ForceInline] void memoryBarrierBuffer() { DeviceMemoryBarrier(); }
/// Orders this thread's accesses to images.
[ForceInline] void memoryBarrierImage() { DeviceMemoryBarrier(); }
/// Orders this thread's accesses to atomic counters.
[ForceInline] void memoryBarrierAtomicCounter() { DeviceMemoryBarrier(); }
