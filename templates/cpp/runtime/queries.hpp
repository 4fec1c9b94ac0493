// Vulkan's rules for a ray's search, and the ray queries on top of it.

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
        if (scene) cursor.start(*scene, ray);
    }

    ARGOT_INLINE void commit() {
        committed = candidate;
        if (ray.flags & accept_first_hit) scene = nullptr;
        if (scene) cursor.shorten(committed.t);
    }

    ARGOT_INLINE static u32 facing(const Ray& ray, const Hit& hit) {
        const Point* const corners = &mesh(hit).points[3 * u64(hit.primitive)];
        const Point normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
        const bool is_front = dot(normal, hit.placement->to_object.vector(ray.direction)) < 0;
        return is_front != bool(hit.placement->flags & FlipFacing) ? front_face : back_face;
    }

    // Commits opaque triangles, and stops at any other candidate that is not culled.
    ARGOT_INLINE bool offer() {
        const u32 flags = ray.flags;
        while (scene && cursor.take(ray, committed.t, candidate)) {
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
        candidate = {};
        return false;
    }
};
static_assert(alignof(Search) <= 8 && sizeof(Search) + 4 <= ARGOT_QUERY_BYTES);

//: bit_count
ARGOT_INLINE u32 bit_count(u64 bits) { return countbits(u32(bits)) + countbits(u32(bits >> 32)); }

//: proceed_together
// Takes each search to its next candidate, and gives those that have one. The searches take a step each in turn.
// `searches` has one for each of the bits.
ARGOT_OUTLINE u64 proceed_together(Search* const* searches, u64 bits) {
    // Which searches wait for each kind of step.
    u64 waiting[2] = {}, offering = 0;
    const auto wait = [&](const Search& search, u32 number) ARGOT_ALWAYS {
        const Step step = search.cursor.next_step();
        waiting[at_node] |= u64(step == at_node) << number, waiting[at_leaf] |= u64(step == at_leaf) << number;
    };
    const auto each = [&](u64 left, const auto& visit) ARGOT_ALWAYS {
        for (; left; left &= left - 1) visit(*searches[lowest_bit(left)], lowest_bit(left));
    };
    for (u64 found = bits;;) {
        each(found, [&](Search& search, u32 number) ARGOT_ALWAYS {
            if (search.offer()) offering |= u64(1) << number;
            else if (search.scene) wait(search, number);
        });
        if (!(waiting[at_node] | waiting[at_leaf])) return offering;
        // In two loops, whose short chains of operations the processor can overlap.
        const u64 descending = std::exchange(waiting[at_node], 0);
        each(descending,
             [](Search& search, u32) ARGOT_ALWAYS { search.cursor.descend(search.ray.t_min, search.committed.t); });
        each(descending, wait);
        found = 0;
        // Each loop ends in a mispredicted branch, so those at leaves wait until they are many.
        if (bit_count(waiting[at_node]) > bit_count(waiting[at_leaf])) continue;
        each(std::exchange(waiting[at_leaf], 0), [&](Search& search, u32 number) ARGOT_ALWAYS {
            search.cursor.examine(*search.scene, search.ray, search.committed.t);
            found |= u64(search.cursor.has_candidates()) << number;
            wait(search, number);
        });
        waiting[at_node] &= ~found, waiting[at_leaf] &= ~found;
    }
}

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
ARGOT_INLINE bool query_proceed(u64 query) {
    Search* const search = &search_at(query);
    return proceed_together(&search, 1);
}
ARGOT_OUTLINE Mask query_proceed(vu64 queries, Mask mask) {
    Search* searches[lane_count];
    for (u32 lane = 0; lane < lane_count; ++lane) searches[lane] = &search_at(queries[lane]);
    return mask_of(LaneBits(proceed_together(searches, ballot(mask))));
}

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
