// Atomic operations on a scalar in a buffer, a texture or `groupshared` memory. `original` gets what was there before.

__intrinsic_op("atomic.add") T __atomicAdd<T : __BuiltinArithmeticType>(__ref T place, T value);
__intrinsic_op("atomic.min") T __atomicMin<T : __BuiltinArithmeticType>(__ref T place, T value);
__intrinsic_op("atomic.max") T __atomicMax<T : __BuiltinArithmeticType>(__ref T place, T value);
__intrinsic_op("atomic.and") T __atomicAnd<T : __BuiltinIntegerType>(__ref T place, T value);
__intrinsic_op("atomic.or") T __atomicOr<T : __BuiltinIntegerType>(__ref T place, T value);
__intrinsic_op("atomic.xor") T __atomicXor<T : __BuiltinIntegerType>(__ref T place, T value);
__intrinsic_op("atomic.exchange") T __atomicExchange<T : __BuiltinArithmeticType>(__ref T place, T value);
__intrinsic_op("atomic.compare_exchange")
T __atomicCompareExchange<T : __BuiltinArithmeticType>(__ref T place, T expected, T value);

/// Adds to a value in memory atomically, and can give the old value.
[ForceInline] void InterlockedAdd<T : __BuiltinArithmeticType>(__ref T place, T value) { __atomicAdd(place, value); }
[ForceInline] void InterlockedAdd<T : __BuiltinArithmeticType>(__ref T place, T value, out T original)
{
    original = __atomicAdd(place, value);
}

/// Lowers a value in memory atomically, and can give the old value.
[ForceInline] void InterlockedMin<T : __BuiltinArithmeticType>(__ref T place, T value) { __atomicMin(place, value); }
[ForceInline] void InterlockedMin<T : __BuiltinArithmeticType>(__ref T place, T value, out T original)
{
    original = __atomicMin(place, value);
}

/// Raises a value in memory atomically, and can give the old value.
[ForceInline] void InterlockedMax<T : __BuiltinArithmeticType>(__ref T place, T value) { __atomicMax(place, value); }
[ForceInline] void InterlockedMax<T : __BuiltinArithmeticType>(__ref T place, T value, out T original)
{
    original = __atomicMax(place, value);
}

/// Applies `&` to a value in memory atomically, and can give the old value.
[ForceInline] void InterlockedAnd<T : __BuiltinIntegerType>(__ref T place, T value) { __atomicAnd(place, value); }
[ForceInline] void InterlockedAnd<T : __BuiltinIntegerType>(__ref T place, T value, out T original)
{
    original = __atomicAnd(place, value);
}

/// Applies `|` to a value in memory atomically, and can give the old value.
[ForceInline] void InterlockedOr<T : __BuiltinIntegerType>(__ref T place, T value) { __atomicOr(place, value); }
[ForceInline] void InterlockedOr<T : __BuiltinIntegerType>(__ref T place, T value, out T original)
{
    original = __atomicOr(place, value);
}

/// Applies `^` to a value in memory atomically, and can give the old value.
[ForceInline] void InterlockedXor<T : __BuiltinIntegerType>(__ref T place, T value) { __atomicXor(place, value); }
[ForceInline] void InterlockedXor<T : __BuiltinIntegerType>(__ref T place, T value, out T original)
{
    original = __atomicXor(place, value);
}

/// Replaces a value in memory atomically, and can give the old value.
[ForceInline]
void InterlockedExchange<T : __BuiltinArithmeticType>(__ref T place, T value) { __atomicExchange(place, value); }
[ForceInline] void InterlockedExchange<T : __BuiltinArithmeticType>(__ref T place, T value, out T original)
{
    original = __atomicExchange(place, value);
}

/// Replaces a value in memory atomically if it is the expected one.
[ForceInline] void InterlockedCompareStore<T : __BuiltinArithmeticType>(__ref T place, T expected, T value)
{
    __atomicCompareExchange(place, expected, value);
}

/// Replaces a value in memory atomically if it is the expected one, and can give the old value.
[ForceInline]
void InterlockedCompareExchange<T : __BuiltinArithmeticType>(__ref T place, T expected, T value, out T original)
{
    original = __atomicCompareExchange(place, expected, value);
}

/// Replaces a value in memory atomically if it is the expected one.
[ForceInline] void InterlockedCompareStoreFloatBitwise(__ref float place, float expected, float value)
{
    __atomicCompareExchange(place, expected, value);
}

/// Replaces a value in memory atomically if it is the expected one, and can give the old value.
[ForceInline]
void InterlockedCompareExchangeFloatBitwise(__ref float place, float expected, float value, out float original)
{
    original = __atomicCompareExchange(place, expected, value);
}
[ForceInline] void InterlockedCompareExchangeFloatBitwise(__ref float place, float expected, float value)
{
    __atomicCompareExchange(place, expected, value);
}
