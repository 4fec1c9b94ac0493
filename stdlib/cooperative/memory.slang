// What cooperative vectors are loaded from and stored in: buffers and pointers, at offsets in bytes.

interface __CoopSource : __MatrixSource
{
    T __loadAt<T>(uint offset);
    // Of a matrix or a bias.
    [ForceInline] T __loadComponent<T>(uint offset) { return __loadAt<T>(offset); }
}

interface __CoopSink : __CoopSource, __MatrixSink
{
    void __storeAt<T>(uint offset, T value);
    // Atomically.
    void __addAt<T : __BuiltinArithmeticType>(uint offset, T value);
}

extension ByteAddressBuffer : __CoopSource
{
    [ForceInline] T __loadAt<T>(uint offset) { return Load<T>(offset); }
    [ForceInline] override T __loadComponent<T>(uint offset) { return __loadFromWords<T>(this, offset); }
}

extension RWByteAddressBuffer : __CoopSink
{
    [ForceInline] T __loadAt<T>(uint offset) { return Load<T>(offset); }
    [ForceInline] override T __loadComponent<T>(uint offset) { return __loadFromWords<T>(this, offset); }
    [ForceInline] void __storeAt<T>(uint offset, T value) { Store<T>(offset, value); }
    [ForceInline] void __addAt<T : __BuiltinArithmeticType>(uint offset, T value)
    {
        if (sizeof(T) == 8)
            __addInWord(__at<uint64_t>(offset), 0, value);
        else
            __addInWord(__at<uint>(offset & ~3u), offset & 3, value);
    }
}

extension<E, L : IBufferDataLayout> StructuredBuffer<E, L> : __CoopSource
{
    [ForceInline] T __loadAt<T>(uint offset) { return __loadFromElements<T, E>(this, offset); }
}

extension<E, L : IBufferDataLayout> RWStructuredBuffer<E, L> : __CoopSink
{
    [ForceInline] T __loadAt<T>(uint offset) { return __loadFromElements<T, E>(this, offset); }
    [ForceInline] void __storeAt<T>(uint offset, T value)
    {
        var buffer = this;
        __storeInElements<T, E>(buffer, offset, value);
    }
    [ForceInline] void __addAt<T : __BuiltinArithmeticType>(uint offset, T value)
    {
        if (__isInt<E>() && sizeof(E) >= 4 && sizeof(E) >= sizeof(T))
            __addInWord(this[offset / sizeof(E)], offset % sizeof(E), value);
        else if (T is E)
            __addToElement(this[offset / sizeof(E)], __same<E>(value));
        else
            static_assert(false, "to be added to, a buffer must hold that type, or integers of 32 or 64 bits");
    }
}

extension<E, let A : Access, let S : AddressSpace> Ptr<E, A, S> : __CoopSink
{
    [ForceInline] T __loadAt<T>(uint offset) { return *Ptr<T>(uint64_t(this) + offset); }
    [ForceInline] void __storeAt<T>(uint offset, T value)
    {
        static_assert(A == Access.ReadWrite, "the pointer allows only reading");
        *Ptr<T>(uint64_t(this) + offset) = value;
    }
    [ForceInline] void __addAt<T : __BuiltinArithmeticType>(uint offset, T value)
    {
        static_assert(A == Access.ReadWrite, "the pointer allows only reading");
        let address = uint64_t(this) + offset;
        if (sizeof(T) == 8)
            __addInWord(*Ptr<uint64_t>(address), 0, value);
        else
            __addInWord(*Ptr<uint>(address & ~3ull), uint(address) & 3, value);
    }
}

__intrinsic_op("atomic.add") T __addToElement<T>(__ref T place, T value);
__intrinsic_op("atomic.load") T __readWord<T>(__ref T place);
__intrinsic_op("atomic.compare_exchange") T __swapWord<T>(__ref T place, T expected, T value);

// Adds to the number that starts at `byte` in an integer. Few devices add floats atomically, and all can do this.
[ForceInline] void __addInWord<W, T : __BuiltinArithmeticType>(__ref W word, uint byte, T value)
{
    var seen = __readWord(word);
    while (true)
    {
        var parts = bit_cast<T[sizeof(W) / sizeof(T)]>(seen);
        parts[byte / sizeof(T)] += value;
        let found = __swapWord(word, seen, bit_cast<W>(parts));
        if (__sameBits(found, seen))
            break;
        seen = found;
    }
}

__intrinsic_op("eq") bool __sameBits<W>(W a, W b);

// Reads whole words, so that a device needs no narrow storage, just as for SPIR-V's own products.
[ForceInline] T __loadFromWords<T, B : __Bytes>(B buffer, uint offset)
{
    if (sizeof(T) == 1)
        return bit_cast<T>(uint8_t(buffer.Load(offset & ~3u) >> 8 * (offset & 3)));
    else if (sizeof(T) == 2)
        return bit_cast<T>(uint16_t(buffer.Load(offset & ~3u) >> 8 * (offset & 3)));
    else
        return buffer.Load<T>(offset);
}

// A `T` at a byte offset among elements of any size.
[ForceInline] T __loadFromElements<T, E, A : IArray<E>>(__constref A elements, uint offset)
{
    let first = int(offset / sizeof(E));
    if (sizeof(T) == sizeof(E))
        return reinterpret<T>(elements[first]);
    else if (sizeof(T) < sizeof(E))
        return reinterpret<T[sizeof(E) / sizeof(T)]>(elements[first])[offset % sizeof(E) / sizeof(T)];
    else
    {
        E parts[sizeof(T) / sizeof(E)];
        $for (i in Range(sizeof(T) / sizeof(E)))
            parts[i] = elements[first + i];
        return reinterpret<T>(parts);
    }
}

[ForceInline] void __storeInElements<T, E, A : IRWArray<E>>(__ref A elements, uint offset, T value)
{
    let first = int(offset / sizeof(E));
    if (sizeof(T) == sizeof(E))
        elements[first] = reinterpret<E>(value);
    else if (sizeof(T) < sizeof(E))
    {
        var parts = reinterpret<T[sizeof(E) / sizeof(T)]>(elements[first]);
        parts[offset % sizeof(E) / sizeof(T)] = value;
        elements[first] = reinterpret<E>(parts);
    }
    else
    {
        let parts = reinterpret<E[sizeof(T) / sizeof(E)]>(value);
        $for (i in Range(sizeof(T) / sizeof(E)))
            elements[first + i] = parts[i];
    }
}
