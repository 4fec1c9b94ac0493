// slangc's own names for the methods of `Atomic<T>`, which take any scalar in memory. Shaders written for it call them.

__intrinsic_op("atomic.sub") T __atomicSubtract<T : __BuiltinArithmeticType>(__ref T place, T value);

[ForceInline]
T __atomic_add<T : __BuiltinArithmeticType>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __release(order);
    return __acquire(order, __atomicAdd(place, value));
}

[ForceInline]
T __atomic_sub<T : __BuiltinArithmeticType>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __release(order);
    return __acquire(order, __atomicSubtract(place, value));
}

[ForceInline]
T __atomic_min<T : __BuiltinArithmeticType>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __release(order);
    return __acquire(order, __atomicMin(place, value));
}

[ForceInline]
T __atomic_max<T : __BuiltinArithmeticType>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __release(order);
    return __acquire(order, __atomicMax(place, value));
}

[ForceInline]
T __atomic_and<T : __BuiltinIntegerType>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __release(order);
    return __acquire(order, __atomicAnd(place, value));
}

[ForceInline]
T __atomic_or<T : __BuiltinIntegerType>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __release(order);
    return __acquire(order, __atomicOr(place, value));
}

[ForceInline]
T __atomic_xor<T : __BuiltinIntegerType>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __release(order);
    return __acquire(order, __atomicXor(place, value));
}

[ForceInline]
T __atomic_exchange<T : __BuiltinArithmeticType>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __release(order);
    return __acquire(order, __atomicExchange(place, value));
}

[ForceInline] T __atomic_compare_exchange<T : __BuiltinArithmeticType>(__ref T place, T expected, T value,
    MemoryOrder order = MemoryOrder.Relaxed, MemoryOrder onFailure = MemoryOrder.Relaxed)
{
    __release(order);
    return __acquire(order, __acquire(onFailure, __atomicCompareExchange(place, expected, value)));
}

[ForceInline] T __atomic_increment<T : __BuiltinIntegerType>(__ref T place, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomic_add(place, T(1), order);
}

[ForceInline] T __atomic_decrement<T : __BuiltinIntegerType>(__ref T place, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomic_sub(place, T(1), order);
}

// The same, without a result.
[ForceInline] void __atomic_reduce_add<T : __BuiltinArithmeticType>(
    __ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed) { __atomic_add(place, value, order); }
[ForceInline] void __atomic_reduce_sub<T : __BuiltinArithmeticType>(
    __ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed) { __atomic_sub(place, value, order); }
[ForceInline] void __atomic_reduce_min<T : __BuiltinArithmeticType>(
    __ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed) { __atomic_min(place, value, order); }
[ForceInline] void __atomic_reduce_max<T : __BuiltinArithmeticType>(
    __ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed) { __atomic_max(place, value, order); }
[ForceInline] void __atomic_reduce_and<T : __BuiltinIntegerType>(
    __ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed) { __atomic_and(place, value, order); }
[ForceInline] void __atomic_reduce_or<T : __BuiltinIntegerType>(
    __ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed) { __atomic_or(place, value, order); }
[ForceInline] void __atomic_reduce_xor<T : __BuiltinIntegerType>(
    __ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed) { __atomic_xor(place, value, order); }
[ForceInline] void __atomic_reduce_inc<T : __BuiltinIntegerType>(
    __ref T place, MemoryOrder order = MemoryOrder.Relaxed) { __atomic_increment(place, order); }
[ForceInline] void __atomic_reduce_dec<T : __BuiltinIntegerType>(
    __ref T place, MemoryOrder order = MemoryOrder.Relaxed) { __atomic_decrement(place, order); }
