// The methods of `Atomic<T>`: relaxed operations, with barriers around them where the order asks for more.

/// How an atomic operation is ordered against other accesses.
enum MemoryOrder { Relaxed, Acquire, Release, AcquireRelease, SeqCst }

[ForceInline] void __release(MemoryOrder order)
{
    if (order != MemoryOrder.Relaxed && order != MemoryOrder.Acquire)
        AllMemoryBarrier();
}

// Gives `result` back, after the barrier.
[ForceInline] T __acquire<T>(MemoryOrder order, T result)
{
    if (order != MemoryOrder.Relaxed && order != MemoryOrder.Release)
        AllMemoryBarrier();
    return result;
}

// Each method that changes the value gives what was there before.
extension<T : __Numbers> Atomic<T>
{
    [mutating] __intrinsic_op("atomic.load") T __load();
    [mutating] __intrinsic_op("atomic.store") void __store(T value);
    [mutating] __intrinsic_op("atomic.compare_exchange") T __compareExchange(T expected, T value);
    [mutating] __intrinsic_op("atomic.exchange") T __exchange(T value);
    [mutating] __intrinsic_op("atomic.add") T __add(T value);
    [mutating] __intrinsic_op("atomic.sub") T __sub(T value);
    [mutating] __intrinsic_op("atomic.min") T __min(T value);
    [mutating] __intrinsic_op("atomic.max") T __max(T value);
    [mutating] __intrinsic_op("atomic.and") T __and(T value);
    [mutating] __intrinsic_op("atomic.or") T __or(T value);
    [mutating] __intrinsic_op("atomic.xor") T __xor(T value);

    /// Reads the value atomically.
    [mutating] [ForceInline] T load(MemoryOrder order = MemoryOrder.Relaxed)
    {
        if (order == MemoryOrder.SeqCst)
            AllMemoryBarrier();
        return __acquire(order, __load());
    }

    /// Writes the value atomically.
    [mutating] [ForceInline] void store(T value, MemoryOrder order = MemoryOrder.Relaxed)
    {
        __release(order);
        __store(value);
    }

    /// Replaces the value if it is the expected one, and returns the old one.
    [mutating] [ForceInline] T compareExchange(
        T expected, T value, MemoryOrder success = MemoryOrder.Relaxed, MemoryOrder failure = MemoryOrder.Relaxed)
    {
        __release(success);
        return __acquire(failure == MemoryOrder.Relaxed ? success : failure, __compareExchange(expected, value));
    }

    /// Replaces the value atomically, and returns the old one.
    [mutating] [ForceInline] T exchange(T value, MemoryOrder order = MemoryOrder.Relaxed)
    {
        __release(order);
        return __acquire(order, __exchange(value));
    }

    /// Adds to the value atomically, and returns the old one.
    [mutating] [ForceInline] T add(T value, MemoryOrder order = MemoryOrder.Relaxed)
    {
        __release(order);
        return __acquire(order, __add(value));
    }

    /// Subtracts from the value atomically, and returns the old one.
    [mutating] [ForceInline] T sub(T value, MemoryOrder order = MemoryOrder.Relaxed)
    {
        __release(order);
        return __acquire(order, __sub(value));
    }

    /// Lowers the value atomically, and returns the old one.
    [mutating] [ForceInline] T min(T value, MemoryOrder order = MemoryOrder.Relaxed)
    {
        __release(order);
        return __acquire(order, __min(value));
    }

    /// Raises the value atomically, and returns the old one.
    [mutating] [ForceInline] T max(T value, MemoryOrder order = MemoryOrder.Relaxed)
    {
        __release(order);
        return __acquire(order, __max(value));
    }

    /// Adds to the value atomically.
    [mutating] [ForceInline]
    void reduceAdd(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.add(value, order); }
    /// Subtracts from the value atomically.
    [mutating] [ForceInline]
    void reduceSub(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.sub(value, order); }
    /// Lowers the value atomically.
    [mutating] [ForceInline]
    void reduceMin(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.min(value, order); }
    /// Raises the value atomically.
    [mutating] [ForceInline]
    void reduceMax(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.max(value, order); }
}

extension<T : __Integers> Atomic<T>
{
    /// Applies `&` to the value atomically, and returns the old one.
    [mutating] [ForceInline] T and(T value, MemoryOrder order = MemoryOrder.Relaxed)
    {
        __release(order);
        return __acquire(order, __and(value));
    }

    /// Applies `|` to the value atomically, and returns the old one.
    [mutating] [ForceInline] T or(T value, MemoryOrder order = MemoryOrder.Relaxed)
    {
        __release(order);
        return __acquire(order, __or(value));
    }

    /// Applies `^` to the value atomically, and returns the old one.
    [mutating] [ForceInline] T xor(T value, MemoryOrder order = MemoryOrder.Relaxed)
    {
        __release(order);
        return __acquire(order, __xor(value));
    }

    /// Applies `&` to the value atomically.
    [mutating] [ForceInline]
    void reduceAnd(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.and(value, order); }
    /// Applies `|` to the value atomically.
    [mutating] [ForceInline] void reduceOr(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.or(value, order); }
    /// Applies `^` to the value atomically.
    [mutating] [ForceInline]
    void reduceXor(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.xor(value, order); }
    /// Adds 1 atomically, and returns the old value.
    [mutating] [ForceInline] T increment(MemoryOrder order = MemoryOrder.Relaxed) { return add(T(1), order); }
    /// Subtracts 1 atomically, and returns the old value.
    [mutating] [ForceInline] T decrement(MemoryOrder order = MemoryOrder.Relaxed) { return sub(T(1), order); }
    /// Adds 1 atomically.
    [mutating] [ForceInline] void reduceInc(MemoryOrder order = MemoryOrder.Relaxed) { add(T(1), order); }
    /// Subtracts 1 atomically.
    [mutating] [ForceInline] void reduceDec(MemoryOrder order = MemoryOrder.Relaxed) { sub(T(1), order); }
}

[ForceInline] T operator+= <T : __Numbers>(__ref Atomic<T> place, T value) { return place.__add(value) + value; }
[ForceInline] T operator-= <T : __Numbers>(__ref Atomic<T> place, T value) { return place.__sub(value) - value; }
[ForceInline] T operator&= <T : __Integers>(__ref Atomic<T> place, T value) { return place.__and(value) & value; }
[ForceInline] T operator|= <T : __Integers>(__ref Atomic<T> place, T value) { return place.__or(value) | value; }
[ForceInline] T operator^= <T : __Integers>(__ref Atomic<T> place, T value) { return place.__xor(value) ^ value; }
[ForceInline] __prefix T operator++ <T : __Integers>(__ref Atomic<T> place) { return place.__add(T(1)) + T(1); }
[ForceInline] __postfix T operator++ <T : __Integers>(__ref Atomic<T> place) { return place.__add(T(1)); }
[ForceInline] __prefix T operator-- <T : __Integers>(__ref Atomic<T> place) { return place.__sub(T(1)) - T(1); }
[ForceInline] __postfix T operator-- <T : __Integers>(__ref Atomic<T> place) { return place.__sub(T(1)); }
