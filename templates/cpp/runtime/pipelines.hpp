// Ray-tracing pipelines. Each lane has a ray of its own. A wave's rays are traced together, and each shader that they
// come to runs once, for all the lanes that need it.

//: each_of
template <class F> ARGOT_INLINE void each_of(LaneBits lanes, const F& visit) {
    for (; lanes; lanes &= lanes - 1) visit(lowest_bit(lanes));
}

//: Invocation invocation_at Packet Launch
// In a frame, so with the values of all lanes side by side.
struct Payload {
    u64 address;
    u32 size;

    ARGOT_INLINE static Payload in_frame(u64 frame, u32 offset, u32 size) {
        return {frame + u64(offset) * lane_count, size};
    }
};

// Of a procedural hit.
struct Attributes {
    u32 size;
    u8 bytes[ARGOT_ATTRIBUTE_BYTES];
};

// The rays of one `TraceRay`.
struct Packet {
    Search searches[lane_count];
    Attributes reported[lane_count], committed[lane_count];
    Payload payload;
    // For the rays that its shaders trace. These are too large for the stack of a deep recursion.
    Packet* deeper = nullptr;

    Packet() {}
    Packet(const Packet&) = delete;
    ~Packet() { delete deeper; }
};

// One thread's runs of the ray-generation shader.
struct Launch {
    const ShaderTable& table;
    u64 globals;
    Array<u32, 3> size;
    u32 index[3][lane_count] = {};
    RayStatus status = RayStatus::Ok;
    u32 rays = 0, calls = 0;
    Packet *first_packet = nullptr, **next_packet = &first_packet;
};

// One run of one shader.
struct Invocation {
    Launch& launch;
    // One for each lane.
    const ShaderRecord* const* records;
    Packet* packet;
    Payload payload;
    LaneBits lanes = 0, ended = 0, ignored = 0;
    bool has_committed = false;
    Payload copy = {};

    // Runs the shader in `slot` of each of those lanes' records.
    Invocation& run(const RayShader* ShaderRecord::*slot, LaneBits left) {
        while (left && launch.status == RayStatus::Ok) {
            const RayShader* const shader = records[lowest_bit(left)]->*slot;
            lanes = 0, copy = {};
            each_of(left, [&](u32 lane) { lanes |= LaneBits(records[lane]->*slot == shader) << lane; });
            left &= ~lanes;
            if (shader) shader->run(this);
        }
        return *this;
    }

    template <class T, class F> ARGOT_INLINE Lanes<T> collect(const F& value) const {
        Collected<T> values;
        each_of(lanes, [&](u32 lane) ARGOT_ALWAYS { values.set(lane, value(lane)); });
        return values.lanes();
    }
};
ARGOT_INLINE Invocation& invocation_at(u64 invocation) { return *reinterpret_cast<Invocation*>(invocation); }

//: is_uncalled has_ended has_failed launch_index launch_size current_search reported_attributes
ARGOT_INLINE Mask is_uncalled(u64 invocation, const Mask&) { return mask_of(~invocation_at(invocation).lanes); }
// An error ends every shader of its launch.
ARGOT_INLINE bool has_failed(u64 invocation) { return invocation_at(invocation).launch.status != RayStatus::Ok; }
ARGOT_INLINE Mask has_ended(u64 invocation, const Mask&) {
    return mask_of(has_failed(invocation) ? ~LaneBits(0) : invocation_at(invocation).ended);
}
ARGOT_INLINE Array<vu32, 3> launch_index(u64 invocation, const Mask&) {
    const auto& index = invocation_at(invocation).launch.index;
    return {{peek<vu32>(address_of(index[0])), peek<vu32>(address_of(index[1])), peek<vu32>(address_of(index[2]))}};
}
ARGOT_INLINE Array<u32, 3> launch_size(u64 invocation) { return invocation_at(invocation).launch.size; }
template <class T> ARGOT_INLINE vu64 element_addresses(const T* elements) {
    return cast<vu64>(lane_index() * u32(sizeof(T))) + address_of(elements);
}
ARGOT_INLINE vu64 current_search(u64 invocation, const Mask&) {
    return element_addresses(invocation_at(invocation).packet->searches);
}
ARGOT_INLINE vu64 reported_attributes(u64 invocation, const Mask&) {
    return element_addresses(invocation_at(invocation).packet->reported) + u64(offsetof(Attributes, bytes));
}

//: generation_record record_address
ARGOT_INLINE u64 generation_record(u64 invocation) {
    return address_of(invocation_at(invocation).launch.table.rayGeneration.data);
}
inline vu64 record_address(u64 invocation, const Mask&) {
    const Invocation& self = invocation_at(invocation);
    return self.collect<u64>([&](u32 lane) { return address_of(self.records[lane]->data); });
}

//: attributes_address attributes_size
struct Bytes {
    u64 address;
    u32 size;
};
ARGOT_INLINE Bytes attributes_of(const Invocation& self, u32 lane) {
    const Search& search = self.packet->searches[lane];
    const Hit& hit = self.has_committed ? search.committed : search.candidate;
    if (!Search::mesh(hit).has_boxes) return {address_of(hit.barycentrics), sizeof hit.barycentrics};
    const Attributes& own = (self.has_committed ? self.packet->committed : self.packet->reported)[lane];
    return {address_of(own.bytes), own.size};
}
inline vu64 attributes_address(u64 invocation, const Mask&) {
    const Invocation& self = invocation_at(invocation);
    return self.collect<u64>([&](u32 lane) { return attributes_of(self, lane).address; });
}
inline vu32 attributes_size(u64 invocation, const Mask&) {
    const Invocation& self = invocation_at(invocation);
    return self.collect<u32>([&](u32 lane) { return attributes_of(self, lane).size; });
}

//: borrow_payload repay_payload
// A shader works on a copy in its own frame, which starts as zeros and may be larger than what it was given.
ARGOT_INLINE void copy_payload(const Payload& to, const Payload& from) {
    const u64 bytes = u64(min(to.size, from.size)) * lane_count;
    if (bytes) ARGOT_BUILTIN(memcpy)(reinterpret_cast<void*>(to.address), reinterpret_cast<void*>(from.address), bytes);
}
ARGOT_INLINE void borrow_payload(u64 invocation, u64 frame, u32 offset, u32 size, const Mask&) {
    Invocation& self = invocation_at(invocation);
    copy_payload(self.copy = Payload::in_frame(frame, offset, size), self.payload);
}
ARGOT_INLINE void repay_payload(u64 invocation) {
    copy_payload(invocation_at(invocation).payload, invocation_at(invocation).copy);
}

//: ignore_hit accept_hit
ARGOT_INLINE void ignore_hit(u64 invocation, const Mask& mask) {
    invocation_at(invocation).ended |= ballot(mask), invocation_at(invocation).ignored |= ballot(mask);
}
inline void accept_hit(u64 invocation, const Mask& mask) {
    Invocation& self = invocation_at(invocation);
    self.ended |= ballot(mask);
    each_of(ballot(mask), [&](u32 lane) { self.packet->searches[lane].scene = nullptr; });
}

//: find_record
// An index outside the table is an error, and finds a record without shaders.
ARGOT_INLINE const ShaderRecord* find_record(Launch& launch, const ShaderRecords& records, u64 index, RayStatus error) {
    static constexpr ShaderRecord empty = {};
    if (ARGOT_LIKELY(index < records.count)) return &records.records[index];
    if (launch.status == RayStatus::Ok) launch.status = error;
    return &empty;
}

//: offer_hits
// Commits the lanes' candidates unless an any-hit shader ignores them, and gives the lanes where it did.
inline LaneBits offer_hits(Launch& launch, Packet& packet, const ShaderRecord* const* groups, LaneBits lanes) {
    LaneBits doubtful = 0;
    each_of(lanes, [&](u32 lane) { doubtful |= LaneBits(!packet.searches[lane].is_opaque) << lane; });
    lanes &= ~Invocation{launch, groups, &packet, packet.payload}.run(&ShaderRecord::anyHit, doubtful).ignored;
    each_of(lanes, [&](u32 lane) { packet.searches[lane].commit(); });
    return lanes;
}

//: report_hit
ARGOT_OUTLINE Mask report_hit(u64 invocation, u32 size, vf32 t, vu32 kind, Mask mask) {
    Invocation& self = invocation_at(invocation);
    Packet& packet = *self.packet;
    LaneBits in_reach = 0;
    each_of(ballot(mask), [&](u32 lane) {
        Search& search = packet.searches[lane];
        if (!(t[lane] >= search.ray.t_min && t[lane] <= search.committed.t)) return;
        search.candidate.t = t[lane], search.candidate.kind = kind[lane], packet.reported[lane].size = size;
        in_reach |= LaneBits(1) << lane;
    });
    const LaneBits accepted = offer_hits(self.launch, packet, self.records, in_reach);
    each_of(accepted, [&](u32 lane) {
        packet.committed[lane] = packet.reported[lane];
        self.ended |= LaneBits(!packet.searches[lane].scene) << lane;
    });
    return mask_of(accepted);
}

//: trace_ray
ARGOT_OUTLINE void trace_ray(u64 invocation, u64 frame, u32 offset, u32 size, const vu64& scene, const vu32& flags,
                             const vu32& instances, const vu32& hit_group_offset, const vu32& hit_group_stride,
                             const vu32& miss_index, const vf32& x, const vf32& y, const vf32& z, const vf32& t_min,
                             const vf32& dx, const vf32& dy, const vf32& dz, const vf32& t_max, const Mask& mask) {
    Launch& launch = invocation_at(invocation).launch;
    if (launch.rays >= launch.table.maxRecursionDepth) return void(launch.status = RayStatus::RecursionLimit);
    Packet*& kept = *launch.next_packet;
    if (!kept) kept = new Packet;
    Packet& packet = *kept;
    packet.payload = Payload::in_frame(frame, offset, size);
    ++launch.rays, launch.next_packet = &packet.deeper;

    Search* searches[lane_count];
    const ShaderRecord* records[lane_count];
    const auto group_of = [&](const Hit& hit, u32 lane) {
        const u64 index = hit.placement->hit_group_offset + u64(hit.geometry) * (hit_group_stride[lane] & 15) +
                          (hit_group_offset[lane] & 15);
        return find_record(launch, launch.table.hitGroups, index, RayStatus::HitGroupIndexOutOfRange);
    };
    each_of(ballot(mask), [&](u32 lane) {
        query_start(address_of(searches[lane] = &packet.searches[lane]), scene[lane], flags[lane], instances[lane],
                    x[lane], y[lane], z[lane], t_min[lane], dx[lane], dy[lane], dz[lane], t_max[lane]);
    });
    for (LaneBits lanes = ballot(mask);
         launch.status == RayStatus::Ok && (lanes = LaneBits(proceed_together(searches, lanes)));) {
        LaneBits boxes = 0;
        each_of(lanes, [&](u32 lane) {
            records[lane] = group_of(searches[lane]->candidate, lane);
            boxes |= LaneBits(Search::mesh(searches[lane]->candidate).has_boxes) << lane;
        });
        Invocation{launch, records, &packet, {}}.run(&ShaderRecord::intersection, boxes);
        offer_hits(launch, packet, records, lanes & ~boxes);
    }

    LaneBits shaded = 0;
    each_of(ballot(mask), [&](u32 lane) {
        const Hit& hit = searches[lane]->committed;
        if (hit.placement && flags[lane] & Search::skip_closest_hit) return;
        shaded |= LaneBits(1) << lane;
        records[lane] = hit.placement ? group_of(hit, lane)
                                      : find_record(launch, launch.table.miss, miss_index[lane] & 0xFFFF,
                                                    RayStatus::MissIndexOutOfRange);
    });
    Invocation ending = {launch, records, &packet, packet.payload};
    ending.has_committed = true;
    ending.run(&ShaderRecord::shader, shaded);
    --launch.rays, launch.next_packet = &kept;
}

//: call_shader
ARGOT_OUTLINE void call_shader(u64 invocation, u64 frame, u32 offset, u32 size, vu32 index, Mask mask) {
    Launch& launch = invocation_at(invocation).launch;
    if (launch.calls >= 64) return void(launch.status = RayStatus::RecursionLimit);
    const ShaderRecord* records[lane_count];
    each_of(ballot(mask), [&](u32 lane) {
        records[lane] = find_record(launch, launch.table.callables, index[lane], RayStatus::CallableIndexOutOfRange);
    });
    ++launch.calls;
    Invocation{launch, records, nullptr, Payload::in_frame(frame, offset, size)}.run(&ShaderRecord::shader,
                                                                                     ballot(mask));
    --launch.calls;
}

//: dispatch_rays
inline bool is_valid_table(const ShaderTable& table) {
    const auto all_fit = [](const ShaderRecords& list, const RayShader* ShaderRecord::*slot, RayStage stage) {
        return (list.records || !list.count) &&
               std::all_of(list.records, list.records + list.count, [&](const ShaderRecord& record) {
                   const RayShader* const shader = record.*slot;
                   return !shader || (shader->stage == stage && shader->recordSize <= (record.data ? record.size : 0));
               });
    };
    return table.maxRecursionDepth <= 31 && table.rayGeneration.shader &&
           all_fit({&table.rayGeneration, 1}, &ShaderRecord::shader, RayStage::RayGeneration) &&
           all_fit(table.miss, &ShaderRecord::shader, RayStage::Miss) &&
           all_fit(table.callables, &ShaderRecord::shader, RayStage::Callable) &&
           all_fit(table.hitGroups, &ShaderRecord::shader, RayStage::ClosestHit) &&
           all_fit(table.hitGroups, &ShaderRecord::anyHit, RayStage::AnyHit) &&
           all_fit(table.hitGroups, &ShaderRecord::intersection, RayStage::Intersection);
}

inline RayStatus dispatch_rays(const ShaderTable* table, const void* globals, Array<u32, 3> size, u32 threads) {
    if (!table || !is_valid_table(*table)) return RayStatus::InvalidTable;
    const u32 origin[3] = {};
    Grid grid(origin, size.items, threads);
    grid.keep_together(lane_count);
    u32 failure = 0;
    on_threads(grid.threads, [&] {
        Launch launch = {*table, address_of(globals), size};
        u32 count = 0;
        const auto run = [&] {
            Invocation wave = {launch, nullptr, nullptr, {}, LaneBits((u64(1) << std::exchange(count, 0)) - 1)};
            if (!wave.lanes || load_atomically(&failure)) return;
            table->rayGeneration.shader->run(&wave);
            if (u32 none = 0; launch.status != RayStatus::Ok) compare_exchange(&failure, none, u32(launch.status));
        };
        grid.drain([&](u32 x, u32 y, u32 z) {
            launch.index[0][count] = x, launch.index[1][count] = y, launch.index[2][count] = z;
            if (++count == lane_count) run();
        });
        run();
        delete launch.first_packet;
    });
    return RayStatus(failure);
}
