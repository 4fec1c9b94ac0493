// The cursors of the two ways to traverse a scene. `next` finds a triangle that the ray meets before `limit`, or a box
// that it enters by then, that it has not given before.

//: Four four_lanes bits_of_four
#if ARGOT_VECTORS
using Four = Vector<f32, 4>;
ARGOT_INLINE u32 bits_of_four(Vector<i32, 4> truths) {
#if defined(__SSE2__)
    return u32(__builtin_ia32_movmskps(Four(truths)));
#else
    truths &= Vector<i32, 4>{1, 2, 4, 8};
    return u32(truths[0] | truths[1] | truths[2] | truths[3]);
#endif
}
#else
using Four = f32;
ARGOT_INLINE u32 bits_of_four(bool truth) { return truth; }
#endif
constexpr u32 four_lanes = sizeof(Four) / sizeof(f32);

//: Cursor
#if !defined(ARGOT_EMBREE)
class Cursor {
    // A ray in the space of one tree.
    struct Probe {
        Point origin, direction, inverse;
        // The plane that it crosses first on each axis.
        u32 near[3];

        ARGOT_INLINE void aim(const Point& from, const Point& toward) {
            const auto invert = [](f32 x) { return 1 / flip_sign(greater(abs(x), 1e-30f), sign_bit(x)); };
            origin = from, direction = toward, inverse = {invert(toward.x), invert(toward.y), invert(toward.z)};
            for (u32 axis = 0; axis < 3; ++axis) near[axis] = inverse[int(axis)] < 0 ? axis + 3 : axis;
        }
    };
    struct Pending {
        u32 child;
        f32 t;
    };

    Probe world, object;
    // Null between instances. The stack from `floor` up belongs to it.
    const Placement* placement;
    u32 height, floor;
    // The triangles of the last leaf that were hit and not yet given.
    const ShapeTree::Leaf* leaf;
    u32 unreported;
    f32 distances[4], weights[2][4];
    Pending stack[2 * (3 * Hierarchy::most_levels + 2)];

    ARGOT_INLINE static Four four(const f32* values) { return peek<Four>(address_of(values)); }
    ARGOT_INLINE static Triple<Four> spread(const Point& p) { return {p.x - Four{}, p.y - Four{}, p.z - Four{}}; }

    // Goes down to the nearest leaf, and stacks the other children that the ray enters, nearest on top.
    ARGOT_INLINE u32 descend(const Hierarchy& tree, const Probe& probe, u32 child, f32 t_min, f32 limit) {
        const Triple<Four> origin = spread(probe.origin), inverse = spread(probe.inverse);
        u32 top = height;
        while (!(child & Hierarchy::leaf_bit)) {
            const Hierarchy::Node& node = tree.nodes[child];
            f32 entries[4];
            u32 hits = 0;
            for (u32 lane = 0; lane < 4; lane += four_lanes) {
                const auto crossing = [&](int axis, u32 plane) ARGOT_ALWAYS {
                    return (four(node.planes[plane] + lane) - origin[axis]) * inverse[axis];
                };
                const u32* const near = probe.near;
                const Four entry = greater(greater(crossing(0, near[0]), crossing(1, near[1])),
                                           greater(crossing(2, near[2]), t_min - Four{}));
                const Four exit = lesser(lesser(crossing(0, 3 - near[0]), crossing(1, 5 - near[1])),
                                         lesser(crossing(2, 7 - near[2]), limit - Four{}));
                poke(address_of(entries + lane), entry);
                // The margin covers rounding, so that no ray slips between two boxes.
                hits |= bits_of_four(entry <= exit * (1 + 0x1p-21f)) << lane;
            }
            if (!hits) return height = top, Hierarchy::nothing;
            const u32 bottom = top;
            Pending nearest = {node.children[lowest_bit(hits)], entries[lowest_bit(hits)]};
            while (hits &= hits - 1) {
                Pending other = {node.children[lowest_bit(hits)], entries[lowest_bit(hits)]};
                if (other.t < nearest.t) std::swap(other, nearest);
                u32 slot = top++;
                for (; slot > bottom && stack[slot - 1].t < other.t; --slot) stack[slot] = stack[slot - 1];
                stack[slot] = other;
            }
            child = nearest.child;
        }
        return height = top, child;
    }

    // Triangles that share an edge compute it from the same sum and difference, so no ray slips between them.
    ARGOT_INLINE void test_triangles(f32 t_min) {
        const Triple<Four> origin = spread(object.origin), direction = spread(object.direction);
        unreported = 0;
        for (u32 lane = 0; lane < 4; lane += four_lanes) {
            const auto corner = [&](int index) ARGOT_ALWAYS {
                const auto& axes = leaf->corners[index];
                return Triple<Four>{four(axes[0] + lane), four(axes[1] + lane), four(axes[2] + lane)} - origin;
            };
            const auto side = [&](const Triple<Four>& from, const Triple<Four>& to)
                                  ARGOT_ALWAYS { return dot(cross(to - from, to + from), direction); };
            const Triple<Four> a = corner(0), b = corner(1), c = corner(2), normal = cross(b - a, c - a);
            const Four u = side(c, a), v = side(a, b), w = side(b, c), sum = u + v + w,
                       t = dot(a, normal) / dot(direction, normal);
            const auto is_inside = (lesser(lesser(u, v), w) >= 0.0f) | (greater(greater(u, v), w) <= 0.0f);
            unreported |= bits_of_four(is_inside & (sum != 0.0f) & (t > t_min)) << lane;
            poke(address_of(distances + lane), t);
            poke(address_of(weights[0] + lane), u / sum);
            poke(address_of(weights[1] + lane), v / sum);
        }
        unreported &= (1u << leaf->count) - 1;
    }

public:
    ARGOT_INLINE void start(const Ray& ray) {
        world.aim(ray.origin, ray.direction);
        placement = nullptr, leaf = nullptr, height = 1, floor = unreported = 0;
        stack[0] = {0, ray.t_min};
    }

    ARGOT_INLINE bool next(const BuiltScene& scene, const Ray& ray, f32 limit, Hit& hit) {
        for (;;) {
            while (unreported) {
                const u32 lane = lowest_bit(unreported);
                unreported &= unreported - 1;
                if (!(distances[lane] < limit)) continue;
                hit = {placement,
                       leaf->geometries[lane],
                       leaf->primitives[lane],
                       distances[lane],
                       {weights[0][lane], weights[1][lane]},
                       0};
                return true;
            }
            if (!height) return false;
            if (height == floor) placement = nullptr, floor = 0;
            const Pending pending = stack[--height];
            if (pending.t > limit * (1 + 0x1p-21f)) continue;
            const Hierarchy& tree = placement ? static_cast<const Hierarchy&>(placement->shape->tree) : scene.tree;
            const u32 child = descend(tree, placement ? object : world, pending.child, ray.t_min, limit);
            if (child == Hierarchy::nothing) continue;
            const u32 number = child & ~Hierarchy::leaf_bit;
            if (!placement) {
                if (!(scene.placements[number].mask & ray.mask)) continue;
                placement = &scene.placements[number];
                object.aim(placement->to_object.point(ray.origin), placement->to_object.vector(ray.direction));
                floor = height;
                stack[height++] = {0, ray.t_min};
                continue;
            }
            leaf = &placement->shape->tree.leaves[number];
            if (placement->shape->tree.has_boxes) {
                hit = {placement, leaf->geometries[0], leaf->primitives[0], ray.t_min, {}, 0};
                return true;
            }
            test_triangles(ray.t_min);
        }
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
    void start(const Ray&) { last_t = -infinity, last_instance = last_geometry = last_primitive = 0; }

    bool next(const BuiltScene& scene, const Ray& ray, f32 limit, Hit& hit) {
        if (last_t >= limit) return false;
        const Order end = {limit, 0, 0, 0};
        Context context = {{}, scene, ray, {last_t, last_instance, last_geometry, last_primitive}, end, hit};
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
        return context.best != end;
    }
};
#endif
