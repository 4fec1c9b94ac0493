// What surrounds a shader: its memory, the loop over groups, and threads.

//: Scratch
// Zeroed memory for the length of one call: on the stack if it is small.
template <u64 Size, bool IsSmall = (Size <= 32 * 1024)> struct Scratch {
    alignas(64) u8 bytes[Size + 1] = {};
    ARGOT_INLINE u64 address() { return address_of(bytes); }
};
template <u64 Size> struct Scratch<Size, false> {
    u8* const bytes = new u8[Size + 63]();
    Scratch() = default;
    Scratch(const Scratch&) = delete;
    ~Scratch() { delete[] bytes; }
    u64 address() { return (address_of(bytes) + 63) & ~u64(63); }
};

//: on_threads thread_count
inline u32 thread_count(u32 asked, u64 jobs) {
#if ARGOT_POSIX
    const long cores = asked ? asked : sysconf(_SC_NPROCESSORS_ONLN);
#else
    const long cores = asked ? asked : std::thread::hardware_concurrency();
#endif
    return u32(max(min(min(u64(max(cores, 1L)), jobs), u64(1024)), u64(1)));
}

// Calls `work` on `count` threads, this one among them, or on fewer if the system has no more to give.
template <class F> void on_threads(u32 count, const F& work) {
    if (count == 1) return work();
#if ARGOT_POSIX
    pthread_t threads[1024];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 8 << 20);
    const auto start = [](void* work) -> void* { return (*static_cast<const F*>(work))(), nullptr; };
    u32 started = 0;
    while (started + 1 < count && pthread_create(&threads[started], &attributes, start, const_cast<F*>(&work)) == 0)
        ++started;
    pthread_attr_destroy(&attributes);
    work();
    while (started) pthread_join(threads[--started], nullptr);
#else
    std::thread other([&] { on_threads(count - 1, work); });
    work();
    other.join();
#endif
}

//: frame_bytes
// Whole lines of the cache, so that no register straddles two.
constexpr u64 frame_bytes(u64 each_lane, u64 uniform) { return (each_lane * lane_count + uniform + 63) / 64 * 64; }

//: waves_in
constexpr u32 waves_in(u32 threads) { return (threads + lane_count - 1) / lane_count; }
// How many groups of this width fill whole waves.
constexpr u32 groups_to_fill(u32 width) { return lane_count / (width % lane_count ? width & (0 - width) : lane_count); }
// How many are run row by row: enough for memory to stream, and few enough that the rows above are still in the cache.
constexpr u32 longest_run(u32 width, u32 rows) {
    return ((rows > 1 ? 1024 : 1 << 20) / (width * groups_to_fill(width)) + 1) * groups_to_fill(width);
}

//: Grid
// A box of groups or rays, which threads take in batches.
struct Grid {
    u32 start[3], size[3];
    u64 total, batch, taken = 0;
    u32 threads;

    Grid(const u32* first, const u32* end, u32 asked_threads) : start{first[0], first[1], first[2]} {
        for (int axis = 0; axis < 3; ++axis) size[axis] = end[axis] > first[axis] ? end[axis] - first[axis] : 0;
        total = u64(size[0]) * size[1] * size[2];
        threads = asked_threads == 1 ? 1 : thread_count(asked_threads, total);
        batch = threads == 1 ? total : total / (threads * 64) + 1;
    }

    // Makes batches whole multiples of `count`, unless some threads would then get none.
    void keep_together(u32 count) {
        if (total >= u64(count) * threads) batch = (batch + count - 1) / count * count;
    }

    // Calls `visit(x, y, z, length)` for runs along x of at most `longest`, until nothing is left.
    template <class F> ARGOT_INLINE void drain_runs(u32 longest, const F& visit) {
        for (u64 first = 0; (first = threads == 1 ? (taken += batch) - batch : fetch_add(&taken, batch)) < total;) {
            const u64 row = first / size[0];
            u32 x = u32(first % size[0]), y = u32(row % size[1]), z = u32(row / size[1]);
            for (u64 left = min(batch, total - first); left;) {
                const u32 length = u32(min(left, u64(min(size[0] - x, longest))));
                visit(start[0] + x, start[1] + y, start[2] + z, length);
                left -= length;
                if ((x += length) < size[0]) continue;
                x = 0;
                if (++y == size[1]) y = 0, ++z;
            }
        }
    }

    // Calls `visit(x, y, z)` until nothing is left.
    template <class F> ARGOT_INLINE void drain(const F& visit) {
        drain_runs(~0u, [&](u32 x, u32 y, u32 z, u32 length) ARGOT_ALWAYS {
            for (const u32 end = x + length; x != end; ++x) visit(x, y, z);
        });
    }
};

//: resume_waves
// Runs each wave of a group up to its next barrier, in turn, until all have ended. A wave gives the point to resume
// it at, or zero at its end.
template <u32 Waves, u64 FrameSize, class F> ARGOT_INLINE void resume_waves(u64 frames, const F& wave) {
    u32 points[Waves];
    for (u32& point : points) point = 1;
    for (u32 waiting = 1; waiting;) {
        waiting = 0;
        for (u32 index = 0; index < Waves; ++index) {
            if (points[index]) waiting |= points[index] = wave(frames + index * FrameSize, index, points[index]);
        }
    }
}

//: print
template <class T> using Printed = Choose<is_float<T>, double, Choose<sizeof(T) == 8, unsigned long long, int>>;
template <class... T> void print(const char* format, T... values) {
    ARGOT_BUILTIN(printf)(format, Printed<T>(values)..., 0);
}
