// The cursors of the two ways to traverse a scene. A candidate is a triangle that the ray meets before its limit, or a
// box that it enters by then, and each is given once.
//
// A ray goes by steps, so that many can take turns: while one waits for memory, the others work. `next_step` says
// whether `descend` or `examine` comes next, and `take` gives the candidates that `examine` has found.

//: Step
enum Step : u32 { at_node, at_leaf, finished };

//: Slots
#if !defined(ARGOT_EMBREE)
// A float for each child of a node, or for each triangle of a leaf; or for one at a time.
#if ARGOT_VECTORS
using Slots = Vector<f32, Hierarchy::width>;
using SlotWords = Vector<i32, Hierarchy::width>;
ARGOT_INLINE u32 slot_bits(SlotWords truths) {
#if ARGOT_AVX2
    return u32(__builtin_ia32_movmskps256(Slots(truths)));
#elif defined(__SSE2__)
    return u32(__builtin_ia32_movmskps(Slots(truths)));
#else
    truths &= SlotWords{1, 2, 4, 8};
    return u32(truths[0] | truths[1] | truths[2] | truths[3]);
#endif
}
#else
using Slots = f32;
ARGOT_INLINE u32 slot_bits(bool truth) { return truth; }
#endif
constexpr u32 slot_lanes = sizeof(Slots) / sizeof(f32);
ARGOT_INLINE Slots slots_at(const f32* values) { return peek<Slots>(address_of(values)); }

#if ARGOT_AVX2
ARGOT_INLINE Slots nearer(Slots a, Slots b) { return __builtin_ia32_minps256(a, b); }
ARGOT_INLINE Slots farther(Slots a, Slots b) { return __builtin_ia32_maxps256(a, b); }
#elif ARGOT_VECTORS && defined(__SSE2__)
ARGOT_INLINE Slots nearer(Slots a, Slots b) { return __builtin_ia32_minps(a, b); }
ARGOT_INLINE Slots farther(Slots a, Slots b) { return __builtin_ia32_maxps(a, b); }
#else
ARGOT_INLINE Slots nearer(Slots a, Slots b) { return lesser(a, b); }
ARGOT_INLINE Slots farther(Slots a, Slots b) { return greater(a, b); }
#endif

#if ARGOT_VECTORS
// One stage of a sorting network: each slot meets the one whose number differs in the bits `Partner`.
template <int Partner, int... L> ARGOT_INLINE Slots exchange_slots(Slots keys, Each<L...>) {
    const Slots other = ARGOT_SHUFFLE(keys, keys, (L ^ Partner)...);
#if ARGOT_AVX512 && !defined(__clang__)
    const SlotWords a = SlotWords(keys), b = SlotWords(other);
    constexpr u8 takes_nearer = ((L < (L ^ Partner) ? 0 : 1 << L) | ...);
    return Slots(__builtin_ia32_pminsd256_mask(a, b, __builtin_ia32_pmaxsd256(a, b), takes_nearer));
#else
    return ARGOT_SHUFFLE(farther(keys, other), nearer(keys, other), (L < (L ^ Partner) ? L : L + int(slot_lanes))...);
#endif
}

// Farthest first, and then the children that the ray misses. Gives the distances, a little short.
template <int... L>
ARGOT_INLINE void sort_slots(f32* distances, u32* children, Slots entries, SlotWords is_hit, const u32* unsorted,
                             Each<L...> slots) {
    // The last bits of a key are its slot. Those of a miss are negative, and none is subnormal.
    const SlotWords bits = is_hit ? SlotWords(entries + 0x1p-100f) : SlotWords(-1.0f - Slots{});
    Slots keys = Slots((bits & -i32(slot_lanes)) | SlotWords{L...});
    keys = exchange_slots<1>(exchange_slots<3>(exchange_slots<1>(keys, slots), slots), slots);
    if constexpr (slot_lanes == 8)
        keys = exchange_slots<1>(exchange_slots<2>(exchange_slots<7>(keys, slots), slots), slots);
    poke(address_of(distances), keys * (1 - 0x1p-19f) - 0x1p-99f);
#if ARGOT_AVX2
    poke(address_of(children), __builtin_ia32_permvarsi256(peek<SlotWords>(address_of(unsorted)), SlotWords(keys)));
#else
    ((children[L] = unsorted[SlotWords(keys)[L] % 4u]), ...);
#endif
}
#endif
#endif

//: Cursor
#if !defined(ARGOT_EMBREE)
class Cursor {
    static constexpr u32 width = Hierarchy::width;
    // These two lie on the stack under what a scene and an instance put there.
    static constexpr u32 end_of_scene = ~0u - 1, end_of_instance = ~0u - 2;
    static constexpr u32 depth = 2 * ((width - 1) * Hierarchy::most_levels + 2) + width;
    // It covers rounding, so that no ray slips between two boxes.
    static constexpr f32 margin = 1 + 0x1p-21f;

    // The ray in the space of the tree that it is in, and for each axis the plane that it crosses first.
    Point origin, inverse;
    u8 near[3];
    u32 top;
    // The addresses of the tree's nodes, and of its leaves if it is a shape's.
    u64 arrays[2];
    // Null between instances.
    const Placement* placement;
    Point direction;
    // The primitives of the last leaf that were hit and not yet given.
    u32 unreported;
    const ShapeTree::Leaf* leaf;
    // What is left to visit, nearest on top, with the distances at which the ray enters.
    u32 pending[depth];
    f32 entries[depth];
    f32 distances[width], weights[2][width];

    ARGOT_INLINE static Triple<Slots> spread(const Point& p) { return {p.x - Slots{}, p.y - Slots{}, p.z - Slots{}}; }

    ARGOT_INLINE void aim(const Hierarchy& tree, const Point& from, const Point& toward) {
        const auto invert = [](f32 x) { return 1 / flip_sign(greater(abs(x), 1e-30f), sign_bit(x)); };
        origin = from, direction = toward, inverse = {invert(toward.x), invert(toward.y), invert(toward.z)};
        for (int axis = 0; axis < 3; ++axis) near[axis] = u8(axis + 3 * (bit_cast<u32>(inverse[axis]) >> 31));
        arrays[at_node] = address_of(tree.nodes.data());
    }

    // Replaces the top of the stack by `end`, and the root of the tree above it.
    ARGOT_INLINE void push_root(u32 end) {
        pending[top] = end, pending[top + 1] = 0;
        entries[top] = entries[top + 1] = -infinity;
        ++top;
    }

    // Triangles that share an edge compute it from the same sum and difference, so no ray slips between them.
    ARGOT_INLINE void test_triangles(f32 t_min, f32 limit) {
        const Triple<Slots> from = spread(origin), toward = spread(direction);
        u32 hits = 0;
        for (u32 lane = 0; lane < width; lane += slot_lanes) {
            const auto corner = [&](int index) ARGOT_ALWAYS {
                const auto& axes = leaf->corners[index];
                return Triple<Slots>{slots_at(axes[0] + lane), slots_at(axes[1] + lane), slots_at(axes[2] + lane)} -
                       from;
            };
            const auto side = [&](const Triple<Slots>& start, const Triple<Slots>& end)
                                  ARGOT_ALWAYS { return dot(cross(end - start, end + start), toward); };
            const Triple<Slots> a = corner(0), b = corner(1), c = corner(2), normal = cross(b - a, c - a);
            const Slots u = side(c, a), v = side(a, b), w = side(b, c), sum = u + v + w,
                        t = dot(a, normal) / dot(toward, normal);
            const u32 inside =
                slot_bits(nearer(nearer(u, v), w) >= 0.0f) | slot_bits(farther(farther(u, v), w) <= 0.0f);
            hits |= (inside & slot_bits((sum != 0.0f) & (t > t_min) & (t < limit))) << lane;
            poke(address_of(distances + lane), t);
            poke(address_of(weights[0] + lane), u / sum);
            poke(address_of(weights[1] + lane), v / sum);
        }
        unreported = hits;
    }

public:
    ARGOT_INLINE void start(const BuiltScene& scene, const Ray& ray) {
        placement = nullptr, arrays[at_node] = arrays[at_leaf] = address_of(this), top = unreported = 0;
        push_root(end_of_scene);
        // A lone instance needs no search.
        if (scene.placements.size() == 1) pending[top] = Hierarchy::leaf_bit;
        else aim(scene.tree, ray.origin, ray.direction);
    }

    // Also asks the cache for what that step reads.
    ARGOT_INLINE Step next_step() const {
        const u32 next = pending[top], is_leaf = next >> 31;
        // A branch here would often be mispredicted, so a step that reads neither kind of array asks for its start.
        const bool has_data = (is_leaf == 0) | (bool(placement) & (next < end_of_instance));
        const u32 number = next & ~Hierarchy::leaf_bit & -u32(has_data);
        const u64 size = sizeof(Hierarchy::Node) + is_leaf * (sizeof(ShapeTree::Leaf) - sizeof(Hierarchy::Node));
        prefetch<sizeof(ShapeTree::Leaf::corners)>(arrays[is_leaf] + number * size);
        return Step(is_leaf + (next == end_of_scene));
    }

    // Replaces a node by the children that the ray enters, without a branch.
    ARGOT_INLINE void descend(f32 t_min, f32 limit) {
        const Hierarchy::Node& node = reinterpret_cast<const Hierarchy::Node*>(arrays[at_node])[pending[top]];
        const Triple<Slots> from = spread(origin), scale = spread(inverse);
        u32 end = top;
        for (u32 lane = 0; lane < width; lane += slot_lanes) {
            const auto crossing = [&](int axis, u32 plane) ARGOT_ALWAYS {
                return (slots_at(node.planes[plane] + lane) - from[axis]) * scale[axis];
            };
            const Slots entry = farther(farther(crossing(0, near[0]), crossing(1, near[1])),
                                        farther(crossing(2, near[2]), t_min - Slots{}));
            const Slots exit = nearer(nearer(crossing(0, 3 - near[0]), crossing(1, 5 - near[1])),
                                      nearer(crossing(2, 7 - near[2]), limit - Slots{}));
            // An infinite distance could not carry its slot.
            const auto is_hit = entry <= nearer(exit * margin, 0x1.fffffep127f - Slots{});
#if ARGOT_VECTORS
            sort_slots(entries + top, pending + top, entry, is_hit, node.children, UpTo<width>());
            end += ARGOT_AVX2 ? __builtin_popcount(slot_bits(is_hit)) : 0x4332322132212110 >> 4 * slot_bits(is_hit) & 7;
#else
            if (!is_hit) continue;
            u32 slot = end++;
            for (; slot > top && entries[slot - 1] < entry; --slot)
                entries[slot] = entries[slot - 1], pending[slot] = pending[slot - 1];
            entries[slot] = entry, pending[slot] = node.children[lane];
#endif
        }
        top = end - 1;
    }

    // Tests a leaf's primitives, or enters or leaves an instance.
    ARGOT_INLINE void examine(const BuiltScene& scene, const Ray& ray, f32 limit) {
        const u32 next = pending[top], number = next & ~Hierarchy::leaf_bit;
        if (next == end_of_instance) {
            placement = nullptr;
            if (pending[--top] != end_of_scene) aim(scene.tree, ray.origin, ray.direction);
        } else if (next == Hierarchy::nothing) {
            // Only a ray that has overflowed to NaNs in an instance's space enters an empty child.
            --top;
        } else if (placement) {
            leaf = reinterpret_cast<const ShapeTree::Leaf*>(arrays[at_leaf]) + number, --top;
            prefetch<1>(address_of(leaf->primitives));
            if (!placement->shape->tree.has_boxes) return test_triangles(ray.t_min, limit);
            unreported = 1, distances[0] = -infinity, weights[0][0] = weights[1][0] = 0;
        } else if (scene.placements[number].mask & ray.mask) {
            placement = &scene.placements[number], arrays[at_leaf] = address_of(placement->shape->tree.leaves.data());
            aim(placement->shape->tree, placement->to_object.point(ray.origin),
                placement->to_object.vector(ray.direction));
            // Where the instance is the last thing in the scene, their ends are one.
            if (top == 1) pending[top] = 0;
            else push_root(end_of_instance);
        } else {
            --top;
        }
    }

    ARGOT_INLINE bool has_candidates() const { return unreported; }

    ARGOT_INLINE bool take(const Ray& ray, f32 limit, Hit& hit) {
        while (unreported) {
            const u32 lane = lowest_bit(unreported);
            unreported &= unreported - 1;
            if (!(distances[lane] < limit)) continue;
            hit = {placement, leaf->geometries[lane], leaf->primitives[lane], greater(distances[lane], ray.t_min),
                   {weights[0][lane], weights[1][lane]}, 0};
            return true;
        }
        return false;
    }

    // Forgets what lies beyond a new limit.
    ARGOT_INLINE void shorten(f32 limit) {
        u32 kept = 0;
        for (u32 slot = 0; slot <= top; ++slot) {
            const f32 entry = entries[slot];
            entries[kept] = entry, pending[kept] = pending[slot];
            kept += entry <= limit * margin;
        }
        top = kept - 1;
    }
};
#else
// Embree cannot pause, so each step is a new search for the nearest candidate after the last.
class Cursor {
    // By distance, then instance, geometry and primitive.
    using Order = std::tuple<f32, u32, u32, u32>;

    struct Context : RTCRayQueryContext {
        const BuiltScene& scene;
        const Ray& ray;
        const Order last;
        Order best;
        Hit& hit;

        bool offer(f32 t, u32 geometry, u32 primitive, f32 u, f32 v) {
            const Order order = {t, instID[0], geometry, primitive};
            if (!(last < order && order < best) || !(scene.placements[instID[0]].mask & ray.mask)) return false;
            best = order;
            hit = {&scene.placements[instID[0]], geometry, primitive, t, {u, v}, 0};
            return true;
        }
    };

    f32 last_t;
    u32 last_instance, last_geometry, last_primitive;
    Hit nearest;
    bool has_found, has_ended;

    static void filter(const RTCFilterFunctionNArguments* found) {
        Context& context = *static_cast<Context*>(found->context);
        const RTCHit hit = rtcGetHitFromHitN(found->hit, found->N, 0);
        const f32 t = RTCRayN_tfar(found->ray, found->N, 0);
        if (!(t > context.ray.t_min && context.offer(t, hit.geomID, hit.primID, hit.u, hit.v))) found->valid[0] = 0;
    }

    static void enter_box(const RTCIntersectFunctionNArguments* found) {
        Context& context = *static_cast<Context*>(found->context);
        RTCRay& ray = reinterpret_cast<RTCRayHit*>(found->rayhit)->ray;
        const Box box = static_cast<const Mesh*>(found->geometryUserPtr)->bounds(found->primID);
        const Point low = box.low - Point{ray.org_x, ray.org_y, ray.org_z},
                    high = box.high - Point{ray.org_x, ray.org_y, ray.org_z};
        f32 entry = context.ray.t_min, exit = ray.tfar;
        for (int axis = 0; axis < 3; ++axis) {
            const f32 step = Point{ray.dir_x, ray.dir_y, ray.dir_z}[axis];
            entry = max(entry, min(low[axis] / step, high[axis] / step));
            exit = min(exit, max(low[axis] / step, high[axis] / step));
        }
        if (entry <= exit * (1 + 0x1p-21f) && context.offer(entry, found->geomID, found->primID, 0, 0))
            ray.tfar = entry * (1 + 0x1p-20f);
    }

public:
    void start(const BuiltScene&, const Ray&) {
        last_t = -infinity, last_instance = last_geometry = last_primitive = 0, has_found = has_ended = false;
    }
    Step next_step() const { return has_ended ? finished : at_leaf; }
    void descend(f32, f32) {}
    bool has_candidates() const { return has_found; }
    bool take(const Ray&, f32, Hit& hit) { return has_found && (hit = nearest, has_found = false, true); }
    void shorten(f32 limit) { has_ended |= last_t >= limit; }

    void examine(const BuiltScene& scene, const Ray& ray, f32 limit) {
        const Order end = {limit, 0, 0, 0};
        Context context = {{}, scene, ray, {last_t, last_instance, last_geometry, last_primitive}, end, nearest};
        rtcInitRayQueryContext(&context);
        RTCIntersectArguments arguments;
        rtcInitIntersectArguments(&arguments);
        arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
        arguments.context = &context, arguments.filter = filter, arguments.intersect = enter_box;
        RTCRayHit probe = {};
        probe.ray = {ray.origin.x, ray.origin.y, ray.origin.z, max(ray.t_min, last_t * (1 - 0x1p-20f)),
                     ray.direction.x, ray.direction.y, ray.direction.z, 0, limit, ~0u, 0, 0};
        probe.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(scene.tree.scene, &probe, &arguments);
        std::tie(last_t, last_instance, last_geometry, last_primitive) = context.best;
        has_found = context.best != end, has_ended = !has_found;
    }
};
#endif
