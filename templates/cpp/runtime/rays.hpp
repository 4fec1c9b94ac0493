// Vulkan's rules for a ray's search, and the ray queries and pipelines on top of it.

//: Search
struct Search {
    enum Flag : u32 {
        force_opaque = 1,
        force_non_opaque = 2,
        accept_first_hit = 4,
        skip_closest_hit = 8,
        cull_back = 0x10,
        cull_front = 0x20,
        cull_opaque = 0x40,
        cull_non_opaque = 0x80,
        skip_triangles = 0x100,
        skip_boxes = 0x200,
    };
    static constexpr u32 front_face = 254, back_face = 255;

    // Null once the search is over. A hit without a placement is none.
    const BuiltScene* scene;
    Ray ray;
    Hit candidate, committed;
    bool is_opaque;
    Cursor cursor;

    ARGOT_INLINE static const Mesh& mesh(const Hit& hit) { return hit.placement->shape->meshes[hit.geometry]; }

    ARGOT_INLINE void start(u64 structure, const Ray& new_ray, f32 t_max) {
        ray = new_ray, candidate = committed = {}, committed.t = t_max, is_opaque = false;
        const auto is_tame = [](const Point& p) { return abs(p.x) + abs(p.y) + abs(p.z) < 1e18f; };
        const bool is_valid = is_tame(ray.origin) && is_tame(ray.direction) && ray.t_min >= 0 && ray.t_min <= t_max;
        scene = is_valid ? reinterpret_cast<const BuiltScene*>(structure) : nullptr;
        cursor.start(ray);
    }

    ARGOT_INLINE void commit() {
        committed = candidate;
        if (ray.flags & accept_first_hit) scene = nullptr;
    }

    ARGOT_INLINE static u32 facing(const Ray& ray, const Hit& hit) {
        const Point* const corners = &mesh(hit).points[3 * u64(hit.primitive)];
        const Point normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
        const bool is_front = dot(normal, hit.placement->to_object.vector(ray.direction)) < 0;
        return is_front != bool(hit.placement->flags & FlipFacing) ? front_face : back_face;
    }

    // Commits opaque triangles, and stops at any other candidate that is not culled.
    ARGOT_OUTLINE bool proceed() {
        const u32 flags = ray.flags;
        while (scene && cursor.next(*scene, ray, committed.t, candidate)) {
            const u32 own = candidate.placement->flags;
            const Mesh& geometry = mesh(candidate);
            is_opaque = flags & (force_opaque | force_non_opaque) ? flags & force_opaque
                        : own & (ForceOpaque | ForceNonOpaque)    ? own & ForceOpaque
                                                                  : geometry.is_opaque;
            if (flags &
                ((is_opaque ? cull_opaque : cull_non_opaque) | (geometry.has_boxes ? skip_boxes : skip_triangles)))
                continue;
            if (geometry.has_boxes) return true;
            const bool culls = flags & (cull_front | cull_back) && !(own & DisableFaceCulling);
            if (culls && flags & (facing(ray, candidate) == front_face ? cull_front : cull_back)) continue;
            if (!is_opaque) return true;
            commit();
        }
        scene = nullptr, candidate = {};
        return false;
    }
};
static_assert(alignof(Search) <= 8 && sizeof(Search) + 4 <= ARGOT_QUERY_BYTES);

//: search_at hit_at placement_at as_array
// A frame aligns its variables to four bytes only.
ARGOT_INLINE Search& search_at(u64 query) { return *reinterpret_cast<Search*>((query + 7) & ~u64(7)); }
ARGOT_INLINE const Hit& hit_at(u64 query, bool committed) {
    return committed ? search_at(query).committed : search_at(query).candidate;
}
ARGOT_INLINE const Placement& placement_at(u64 query, bool committed) {
    static constexpr Placement none = {};
    return hit_at(query, committed).placement ? *hit_at(query, committed).placement : none;
}
template <class T> ARGOT_INLINE Array<f32, sizeof(T) / 4> as_array(const T& floats) {
    return bit_cast<Array<f32, sizeof(T) / 4>>(floats);
}

//: query_start
ARGOT_INLINE void query_start(u64 query, u64 scene, u32 flags, u32 mask, f32 x, f32 y, f32 z, f32 t_min, f32 dx, f32 dy,
                              f32 dz, f32 t_max) {
    search_at(query).start(scene, Ray{{x, y, z}, {dx, dy, dz}, t_min, flags, mask & 0xFF}, t_max);
}

//: query_proceed
ARGOT_INLINE bool query_proceed(u64 query) { return search_at(query).proceed(); }

//: query_abort
ARGOT_INLINE void query_abort(u64 query) { search_at(query).scene = nullptr; }

//: query_hit_type
ARGOT_INLINE Array<u32, 1> query_hit_type(u64 query, bool committed) {
    const Hit& hit = hit_at(query, committed);
    return {{hit.placement ? u32(Search::mesh(hit).has_boxes) + committed : 0}};
}

//: query_commit_triangle
ARGOT_INLINE void query_commit_triangle(u64 query) {
    Search& search = search_at(query);
    if (search.candidate.placement && !Search::mesh(search.candidate).has_boxes) search.commit();
}

//: query_commit_procedural
ARGOT_INLINE void query_commit_procedural(u64 query, f32 t) {
    Search& search = search_at(query);
    if (!search.candidate.placement || !Search::mesh(search.candidate).has_boxes) return;
    if (t >= search.ray.t_min && t <= search.committed.t) search.candidate.t = t, search.commit();
}

//: query_flags query_t_min query_world_origin query_world_direction query_candidate_box_is_opaque query_t
ARGOT_INLINE Array<u32, 1> query_flags(u64 query, bool) { return {{search_at(query).ray.flags}}; }
ARGOT_INLINE Array<f32, 1> query_t_min(u64 query, bool) { return {{search_at(query).ray.t_min}}; }
ARGOT_INLINE Array<f32, 3> query_world_origin(u64 query, bool) { return as_array(search_at(query).ray.origin); }
ARGOT_INLINE Array<f32, 3> query_world_direction(u64 query, bool) { return as_array(search_at(query).ray.direction); }
ARGOT_INLINE Array<bool, 1> query_candidate_box_is_opaque(u64 query, bool) { return {{search_at(query).is_opaque}}; }
ARGOT_INLINE Array<f32, 1> query_t(u64 query, bool committed) { return {{hit_at(query, committed).t}}; }

//: query_geometry_index query_primitive_index query_barycentrics
ARGOT_INLINE Array<u32, 1> query_geometry_index(u64 query, bool committed) {
    return {{hit_at(query, committed).geometry}};
}
ARGOT_INLINE Array<u32, 1> query_primitive_index(u64 query, bool committed) {
    return {{hit_at(query, committed).primitive}};
}
ARGOT_INLINE Array<f32, 2> query_barycentrics(u64 query, bool committed) {
    return as_array(hit_at(query, committed).barycentrics);
}

//: query_hit_kind query_front_face
ARGOT_INLINE Array<u32, 1> query_hit_kind(u64 query, bool committed) {
    const Hit& hit = hit_at(query, committed);
    return {{hit.placement && !Search::mesh(hit).has_boxes ? Search::facing(search_at(query).ray, hit) : hit.kind}};
}
ARGOT_INLINE Array<bool, 1> query_front_face(u64 query, bool committed) {
    return {{query_hit_kind(query, committed)[0] == Search::front_face}};
}

//: query_instance_index query_instance_custom_index query_hit_group_offset
ARGOT_INLINE Array<u32, 1> query_instance_index(u64 query, bool committed) {
    return {{placement_at(query, committed).index}};
}
ARGOT_INLINE Array<u32, 1> query_instance_custom_index(u64 query, bool committed) {
    return {{placement_at(query, committed).custom_index}};
}
ARGOT_INLINE Array<u32, 1> query_hit_group_offset(u64 query, bool committed) {
    return {{placement_at(query, committed).hit_group_offset}};
}

//: query_object_to_world query_world_to_object query_object_origin query_object_direction
ARGOT_INLINE Array<f32, 12> query_object_to_world(u64 query, bool committed) {
    return as_array(placement_at(query, committed).to_world);
}
ARGOT_INLINE Array<f32, 12> query_world_to_object(u64 query, bool committed) {
    return as_array(placement_at(query, committed).to_object);
}
ARGOT_INLINE Array<f32, 3> query_object_origin(u64 query, bool committed) {
    return as_array(placement_at(query, committed).to_object.point(search_at(query).ray.origin));
}
ARGOT_INLINE Array<f32, 3> query_object_direction(u64 query, bool committed) {
    return as_array(placement_at(query, committed).to_object.vector(search_at(query).ray.direction));
}

//: query_triangle_positions
ARGOT_INLINE Array<f32, 9> query_triangle_positions(u64 query, bool committed) {
    const Hit& hit = hit_at(query, committed);
    if (!hit.placement || Search::mesh(hit).has_boxes) return {};
    return peek<Array<f32, 9>>(address_of(&Search::mesh(hit).points[3 * u64(hit.primitive)]));
}

//: Invocation invocation_at
// One run of the ray-generation shader.
struct Launch {
    const ShaderTable& table;
    u64 globals;
    Array<u32, 3> index, size;
    RayStatus status;
    u32 rays, calls;
};

struct Bytes {
    u64 address;
    u32 size;
};

struct Trace {
    Search search;
    Bytes payload;
    // Those of the committed hit, if it is procedural.
    u32 attributes_size;
    u8 attributes[ARGOT_ATTRIBUTE_BYTES];
};

// One run of one shader.
struct Invocation {
    Launch& launch;
    const ShaderRecord& record;
    Trace* trace;
    Bytes payload, attributes;
    bool has_ended = false, is_ignored = false;

    ARGOT_INLINE Invocation& run(const RayShader* shader) {
        if (shader && launch.status == RayStatus::Ok) shader->run(this);
        return *this;
    }
};
ARGOT_INLINE Invocation& invocation_at(u64 invocation) { return *reinterpret_cast<Invocation*>(invocation); }

//: launch_index launch_size current_search payload_address payload_size attributes_address attributes_size has_ended
ARGOT_INLINE Array<u32, 3> launch_index(u64 invocation) { return invocation_at(invocation).launch.index; }
ARGOT_INLINE Array<u32, 3> launch_size(u64 invocation) { return invocation_at(invocation).launch.size; }
ARGOT_INLINE u64 current_search(u64 invocation) { return address_of(&invocation_at(invocation).trace->search); }
ARGOT_INLINE u64 payload_address(u64 invocation) { return invocation_at(invocation).payload.address; }
ARGOT_INLINE u32 payload_size(u64 invocation) { return invocation_at(invocation).payload.size; }
ARGOT_INLINE u64 attributes_address(u64 invocation) { return invocation_at(invocation).attributes.address; }
ARGOT_INLINE u32 attributes_size(u64 invocation) { return invocation_at(invocation).attributes.size; }
// An error ends every shader of its launch.
ARGOT_INLINE bool has_ended(u64 invocation) {
    return invocation_at(invocation).has_ended || invocation_at(invocation).launch.status != RayStatus::Ok;
}

//: ignore_hit accept_hit
ARGOT_INLINE void ignore_hit(u64 invocation) {
    invocation_at(invocation).has_ended = invocation_at(invocation).is_ignored = true;
}
ARGOT_INLINE void accept_hit(u64 invocation) {
    invocation_at(invocation).has_ended = true;
    invocation_at(invocation).trace->search.scene = nullptr;
}

//: find_record
// An index outside the table is an error, and finds a record without shaders.
ARGOT_INLINE const ShaderRecord& find_record(Launch& launch, const ShaderRecords& records, u64 index, RayStatus error) {
    static constexpr ShaderRecord empty = {};
    if (ARGOT_LIKELY(index < records.count)) return records.records[index];
    if (launch.status == RayStatus::Ok) launch.status = error;
    return empty;
}

//: offer_hit
// Commits the candidate unless an any-hit shader ignores it.
ARGOT_INLINE bool offer_hit(Launch& launch, Trace& trace, const ShaderRecord& group, Bytes attributes) {
    if (!trace.search.is_opaque &&
        Invocation{launch, group, &trace, trace.payload, attributes}.run(group.anyHit).is_ignored)
        return false;
    trace.search.commit();
    return true;
}

//: report_hit
inline bool report_hit(u64 invocation, f32 t, u32 kind, u64 attributes, u32 size) {
    Invocation& self = invocation_at(invocation);
    Trace& trace = *self.trace;
    if (!(t >= trace.search.ray.t_min && t <= trace.search.committed.t)) return false;
    trace.search.candidate.t = t, trace.search.candidate.kind = kind;
    if (!offer_hit(self.launch, trace, self.record, {attributes, size})) return false;
    ARGOT_BUILTIN(memcpy)(trace.attributes, reinterpret_cast<const void*>(attributes), trace.attributes_size = size);
    self.has_ended = !trace.search.scene;
    return true;
}

//: trace_ray
ARGOT_OUTLINE void trace_ray(u64 invocation, u64 scene, u32 flags, u32 mask, u32 hit_group_offset, u32 hit_group_stride,
                             u32 miss_index, f32 x, f32 y, f32 z, f32 t_min, f32 dx, f32 dy, f32 dz, f32 t_max,
                             u64 payload, u32 size) {
    Launch& launch = invocation_at(invocation).launch;
    if (launch.rays >= launch.table.maxRecursionDepth) return void(launch.status = RayStatus::RecursionLimit);
    Trace trace;
    Search& search = trace.search;
    trace.payload = {payload, size}, trace.attributes_size = 0;
    const auto group_of = [&](const Hit& hit) -> const ShaderRecord& {
        const u64 index =
            hit.placement->hit_group_offset + u64(hit.geometry) * (hit_group_stride & 15) + (hit_group_offset & 15);
        return find_record(launch, launch.table.hitGroups, index, RayStatus::HitGroupIndexOutOfRange);
    };
    query_start(address_of(&search), scene, flags, mask, x, y, z, t_min, dx, dy, dz, t_max);
    ++launch.rays;
    while (launch.status == RayStatus::Ok && search.proceed()) {
        const ShaderRecord& group = group_of(search.candidate);
        if (Search::mesh(search.candidate).has_boxes) Invocation{launch, group, &trace, {}, {}}.run(group.intersection);
        else offer_hit(launch, trace, group, {address_of(search.candidate.barycentrics), 8});
    }
    if (!search.committed.placement) {
        const ShaderRecord& miss =
            find_record(launch, launch.table.miss, miss_index & 0xFFFF, RayStatus::MissIndexOutOfRange);
        Invocation{launch, miss, &trace, trace.payload, {}}.run(miss.shader);
    } else if (!(flags & Search::skip_closest_hit)) {
        const ShaderRecord& group = group_of(search.committed);
        const Bytes attributes = Search::mesh(search.committed).has_boxes
                                     ? Bytes{address_of(trace.attributes), trace.attributes_size}
                                     : Bytes{address_of(search.committed.barycentrics), 8};
        Invocation{launch, group, &trace, trace.payload, attributes}.run(group.shader);
    }
    --launch.rays;
}

//: call_shader
inline void call_shader(u64 invocation, u32 index, u64 data, u32 size) {
    Launch& launch = invocation_at(invocation).launch;
    if (launch.calls >= 64) return void(launch.status = RayStatus::RecursionLimit);
    const ShaderRecord& record = find_record(launch, launch.table.callables, index, RayStatus::CallableIndexOutOfRange);
    ++launch.calls;
    Invocation{launch, record, nullptr, {data, size}, {}}.run(record.shader);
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
    u32 failure = 0;
    on_threads(grid.threads, [&] {
        grid.drain([&](u32 x, u32 y, u32 z) {
            if (load_atomically(&failure)) return;
            Launch launch = {*table, address_of(globals), {{x, y, z}}, size, RayStatus::Ok, 0, 0};
            Invocation{launch, table->rayGeneration, nullptr, {}, {}}.run(table->rayGeneration.shader);
            if (u32 none = 0; launch.status != RayStatus::Ok) compare_exchange(&failure, none, u32(launch.status));
        });
    });
    return RayStatus(failure);
}
