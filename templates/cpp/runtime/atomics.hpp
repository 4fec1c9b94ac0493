// Atomic operations. They acquire and release, which is more than shaders ask and free on x86.

//: fetch_add load_atomically compare_exchange
#if defined(__GNUC__)
template <class T> ARGOT_INLINE T fetch_add(T* place, T value) {
    return __atomic_fetch_add(place, value, __ATOMIC_ACQ_REL);
}
template <class T> ARGOT_INLINE T load_atomically(T* place) { return __atomic_load_n(place, __ATOMIC_ACQUIRE); }
template <class T> ARGOT_INLINE bool compare_exchange(T* place, T& old, T value) {
    return __atomic_compare_exchange_n(place, &old, value, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}
#else
template <class T> std::atomic<T>& as_atomic(T* place) { return *reinterpret_cast<std::atomic<T>*>(place); }
template <class T> T fetch_add(T* place, T value) { return as_atomic(place).fetch_add(value); }
template <class T> T load_atomically(T* place) { return as_atomic(place).load(); }
template <class T> bool compare_exchange(T* place, T& old, T value) {
    return as_atomic(place).compare_exchange_strong(old, value);
}
#endif

//: fence
ARGOT_INLINE void fence() {
#if !defined(__GNUC__)
    std::atomic_thread_fence(std::memory_order_acq_rel);
#elif !defined(__SANITIZE_THREAD__)
    __atomic_thread_fence(__ATOMIC_ACQ_REL);
#endif
}

//: Update Atomic Half
enum class Update { load, store, add, sub, min, max, bit_and, bit_or, bit_xor, exchange, compare_exchange };
struct Half { u16 bits; };

template <Update Op, class T> ARGOT_INLINE T updated(T old, T value, T expected) {
    using Bits = BitsOf<T>;
    if constexpr (Op == Update::load) return old;
    else if constexpr (Op == Update::add) return old + value;
    else if constexpr (Op == Update::sub) return old - value;
    else if constexpr (Op == Update::min) return min(old, value);
    else if constexpr (Op == Update::max) return max(old, value);
    else if constexpr (Op == Update::bit_and) return old & value;
    else if constexpr (Op == Update::bit_or) return old | value;
    else if constexpr (Op == Update::bit_xor) return old ^ value;
    else if constexpr (Op == Update::compare_exchange)
        return bit_cast<Bits>(old) == bit_cast<Bits>(expected) ? value : old;
    else return value;
}

template <class S, class T, class Bits> ARGOT_INLINE T decoded(Bits bits, const S*) { return T(bit_cast<S>(bits)); }
template <class S, class T> ARGOT_INLINE T decoded(u16 bits, const Half*) { return f16tof32(u32(bits)); }
template <class Bits, class T, class S> ARGOT_INLINE Bits encoded(T value, const S*) {
    return bit_cast<Bits>(S(value));
}
template <class Bits> ARGOT_INLINE Bits encoded(f32 value, const Half*) { return Bits(f32tof16(value)); }

// Replaces a value by `change(value)`, and gives it. One thread runs a whole group, so `IsLocal` memory needs no atomic
// instruction.
template <class S>
using StoredBits = Choose<sizeof(S) == 8, u64, Choose<sizeof(S) == 4, u32, Choose<sizeof(S) == 2, u16, u8>>>;
template <class Bits, bool IsLocal, class F> ARGOT_INLINE Bits replace(u64 address, const F& change) {
    if constexpr (IsLocal) {
        const Bits old = peek<Bits>(address);
        return poke(address, change(old)), old;
    } else {
        Bits* const place = reinterpret_cast<Bits*>(address);
        for (Bits old = load_atomically(place);;) {
            const Bits changed = change(old);
            if (changed == old || compare_exchange(place, old, changed)) return old;
        }
    }
}

template <class S, u64 Stride, Update Op, bool IsLocal> struct Atomic {
    using Bits = StoredBits<S>;
    static constexpr const S* stored = nullptr;

    ARGOT_INLINE static bool is_there(u64 base, u64 count, u32 index) {
        return index < count && (IsLocal || (base + index * Stride) % sizeof(S) == 0);
    }
    template <class T> ARGOT_INLINE static Bits changed(Bits old, T value, T expected) {
        return encoded<Bits>(updated<Op>(decoded<S, T>(old, stored), value, expected), stored);
    }

    // Gives the value before.
    template <class T> ARGOT_INLINE static T one(u64 base, u64 count, u32 index, T value, T expected) {
        if (!is_there(base, count, index)) return 0;
        const u64 address = base + index * Stride;
        if constexpr (!IsLocal && Op == Update::add && !is_float<T>) {
            return decoded<S, T>(fetch_add(reinterpret_cast<Bits*>(address), Bits(value)), stored);
        } else {
            const auto change = [&](Bits old) { return changed(old, value, expected); };
            return decoded<S, T>(replace<Bits, IsLocal>(address, change), stored);
        }
    }

    // All active lanes in turn on one place, which costs one atomic instruction.
    template <class T>
    ARGOT_OUTLINE static Lanes<T> together(u64 base, u64 count, u32 index, Lanes<T> value, Lanes<T> expected,
                                           Mask mask) {
        Collected<T> before;
        if (is_there(base, count, index)) {
            replace<Bits, IsLocal>(base + index * Stride, [&](Bits bits) {
                for (LaneBits left = ballot(mask); left; left &= left - 1) {
                    const u32 lane = lowest_bit(left);
                    before.set(lane, decoded<S, T>(bits, stored));
                    bits = changed(bits, value[lane], expected[lane]);
                }
                return bits;
            });
        }
        return before.lanes();
    }
};
