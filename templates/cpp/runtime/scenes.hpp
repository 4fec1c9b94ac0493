// Geometry, and the two ways to find what a ray meets in it. Each way gives three classes: a `ShapeTree`, a
// `SceneTree` of their instances, and a `Cursor` that finds the candidates of a ray.

//: Triple dot cross
template <class F> struct Triple {
    F x, y, z;

    ARGOT_INLINE const F& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    ARGOT_INLINE Triple operator+(const Triple& b) const { return {x + b.x, y + b.y, z + b.z}; }
    ARGOT_INLINE Triple operator-(const Triple& b) const { return {x - b.x, y - b.y, z - b.z}; }
};
template <class F> ARGOT_INLINE F dot(const Triple<F>& a, const Triple<F>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <class F> ARGOT_INLINE Triple<F> cross(const Triple<F>& a, const Triple<F>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

//: Point Box Transform is_finite
using Point = Triple<f32>;

inline bool is_finite(const Point& p) { return abs(p.x) < infinity && abs(p.y) < infinity && abs(p.z) < infinity; }

struct Box {
    Point low = {infinity, infinity, infinity}, high = {-infinity, -infinity, -infinity};

    void grow(const Box& b) {
        low = {lesser(b.low.x, low.x), lesser(b.low.y, low.y), lesser(b.low.z, low.z)};
        high = {greater(b.high.x, high.x), greater(b.high.y, high.y), greater(b.high.z, high.z)};
    }
    bool is_sound() const {
        return is_finite(low) && is_finite(high) && low.x <= high.x && low.y <= high.y && low.z <= high.z;
    }
    f32 half_area() const {
        const Point size = high - low;
        return size.x * size.y + size.y * size.z + size.z * size.x;
    }
};

// The images of the three axes, then of the origin.
struct Transform {
    Point columns[4];

    ARGOT_INLINE Point vector(const Point& v) const {
        const Point* c = columns;
        return {dot({c[0].x, c[1].x, c[2].x}, v), dot({c[0].y, c[1].y, c[2].y}, v), dot({c[0].z, c[1].z, c[2].z}, v)};
    }
    ARGOT_INLINE Point point(const Point& p) const { return vector(p) + columns[3]; }

    Transform inverse() const {
        const Point rows[] = {cross(columns[1], columns[2]), cross(columns[2], columns[0]),
                              cross(columns[0], columns[1])};
        const f32 scale = 1 / dot(rows[0], columns[0]);
        Transform result = {};
        for (int axis = 0; axis < 3; ++axis)
            result.columns[axis] = {rows[0][axis] * scale, rows[1][axis] * scale, rows[2][axis] * scale};
        result.columns[3] = Point{} - result.vector(columns[3]);
        return result;
    }
};

//: Mesh Placement Ray Hit
// A copy of one of the host's geometries: three points for each triangle, or two for each box.
struct Mesh {
    std::vector<Point> points;
    bool has_boxes, is_opaque;

    u32 count() const { return u32(points.size() / (has_boxes ? 2 : 3)); }

    // Not sound for an inactive primitive, which is one with a NaN.
    Box bounds(u32 primitive) const {
        if (has_boxes) return {points[2 * u64(primitive)], points[2 * u64(primitive) + 1]};
        Box box;
        for (u64 corner = 3 * u64(primitive); corner < 3 * u64(primitive) + 3; ++corner) {
            if (!is_finite(points[corner])) return {};
            box.grow({points[corner], points[corner]});
        }
        return box;
    }
};

struct BuiltShape;

struct Placement {
    const BuiltShape* shape;
    Transform to_world, to_object;
    u32 index, custom_index, mask, hit_group_offset, flags;
};

struct Ray {
    Point origin, direction;
    f32 t_min;
    u32 flags, mask;
};

struct Hit {
    const Placement* placement;
    u32 geometry, primitive;
    f32 t, barycentrics[2];
    // What HitKind() gives.
    u32 kind;
};

//: Hierarchy
#if !defined(ARGOT_EMBREE)
// A tree of boxes, split by the surface-area heuristic. A register holds one number of each of a node's children.
struct Hierarchy {
    static constexpr u32 width_bits = ARGOT_AVX2 ? 3 : 2, width = 1 << width_bits;
    // The deepest that a tree gets, which bounds a ray's stack.
    static constexpr u32 most_levels = ARGOT_AVX2 ? 16 : 26;
    static constexpr u32 leaf_bit = 1u << 31, nothing = ~0u;

    struct alignas(64) Node {
        // The lowest x, y and z of each child, then the highest.
        f32 planes[6][width];
        u32 children[width];
    };

    struct Item {
        Box box;
        u32 geometry, primitive;

        f32 center(int axis) const { return box.low[axis] * 0.5f + box.high[axis] * 0.5f; }
    };

    std::vector<Node> nodes;

    // `add_leaf(first, count)` takes up to `leaf_size` items, and gives the leaf a number.
    template <class F> void build(std::vector<Item>& items, u32 leaf_size, const F& add_leaf) {
        add_node(Span(items.data(), items.data() + items.size()), 1, leaf_size, add_leaf);
    }

private:
    struct Span {
        Item *first = nullptr, *end = nullptr;
        Box box;

        Span() = default;
        Span(Item* first, Item* end) : first(first), end(end) {
            for (const Item* item = first; item != end; ++item) box.grow(item->box);
        }
        u64 size() const { return u64(end - first); }
    };

    // Where the second half starts.
    static Item* split(const Span& span, u32 leaf_size, bool is_even) {
        constexpr int bins = 16;
        Box centers;
        for (const Item* item = span.first; item != span.end; ++item) {
            const Point center = {item->center(0), item->center(1), item->center(2)};
            centers.grow({center, center});
        }
        const Point extent = centers.high - centers.low;
        const auto bin = [&](const Item& item, int axis) {
            return min(float_to_integer<i32>((item.center(axis) - centers.low[axis]) * (bins / extent[axis])),
                       bins - 1);
        };
        f32 best_cost = infinity;
        int best_axis = 0, best_bin = 0;
        for (int axis = 0; axis < 3 && !is_even; ++axis) {
            Box boxes[bins], side;
            u64 counts[bins] = {}, count = 0;
            f32 upper_costs[bins];
            for (const Item* item = span.first; item != span.end; ++item) {
                boxes[bin(*item, axis)].grow(item->box);
                ++counts[bin(*item, axis)];
            }
            const auto cost = [&](int index) {
                side.grow(boxes[index]);
                count += counts[index];
                return count ? side.half_area() * f32((count + leaf_size - 1) / leaf_size) : infinity;
            };
            for (int index = bins - 1; index > 0; --index) upper_costs[index] = cost(index);
            side = {}, count = 0;
            for (int index = 1; index < bins; ++index) {
                const f32 total = cost(index - 1) + upper_costs[index];
                if (total < best_cost) best_cost = total, best_axis = axis, best_bin = index;
            }
        }
        if (best_bin)
            return std::partition(span.first, span.end,
                                  [&](const Item& item) { return bin(item, best_axis) < best_bin; });
        const int axis = extent.x >= max(extent.y, extent.z) ? 0 : extent.y >= extent.z ? 1 : 2;
        Item* const middle = span.first + span.size() / 2;
        std::nth_element(span.first, middle, span.end,
                         [&](const Item& a, const Item& b) { return a.center(axis) < b.center(axis); });
        return middle;
    }

    template <class F> u32 add_node(const Span& all, u32 level, u32 leaf_size, const F& add_leaf) {
        // Even splits take over just in time to end within the depth allowed.
        const bool is_even = all.size() > u64(1) << width_bits * (most_levels - level);
        Span spans[width] = {all};
        for (u32 count = 1; count < width; ++count) {
            const auto weight = [&](const Span& span) {
                return span.size() <= leaf_size ? -1.0 : is_even ? f64(span.size()) : max(span.box.half_area(), 0.0f);
            };
            Span& widest = *std::max_element(spans, spans + count,
                                             [&](const Span& a, const Span& b) { return weight(a) < weight(b); });
            if (widest.size() <= leaf_size) break;
            Item* const middle = split(widest, leaf_size, is_even);
            spans[count] = Span(middle, widest.end);
            widest = Span(widest.first, middle);
        }
        const u32 index = u32(nodes.size());
        nodes.emplace_back();
        for (u32 slot = 0; slot < width; ++slot) {
            const Span& span = spans[slot];
            const u32 child = span.size() == 0           ? nothing
                              : span.size() <= leaf_size ? leaf_bit | add_leaf(span.first, u32(span.size()))
                                                         : add_node(span, level + 1, leaf_size, add_leaf);
            nodes[index].children[slot] = child;
            for (int axis = 0; axis < 3; ++axis) {
                nodes[index].planes[axis][slot] = span.box.low[axis];
                nodes[index].planes[axis + 3][slot] = span.box.high[axis];
            }
        }
        return index;
    }
};
#endif

//: ShapeTree
#if !defined(ARGOT_EMBREE)
struct ShapeTree : Hierarchy {
    // Up to `width` triangles, by corner, axis and triangle; or one box, which its parent node already holds. The spare
    // triangles are NaNs, which no ray hits.
    struct alignas(32) Leaf {
        f32 corners[3][3][width];
        u32 geometries[width], primitives[width];
    };
    std::vector<Leaf> leaves;
    bool has_boxes;

    explicit ShapeTree(const std::vector<Mesh>& meshes) : has_boxes(!meshes.empty() && meshes[0].has_boxes) {
        std::vector<Item> items;
        for (u32 geometry = 0; geometry < meshes.size(); ++geometry) {
            for (u32 primitive = 0; primitive < meshes[geometry].count(); ++primitive) {
                const Box box = meshes[geometry].bounds(primitive);
                if (box.is_sound()) items.push_back({box, geometry, primitive});
            }
        }
        build(items, has_boxes ? 1 : width, [&](const Item* first, u32 count) {
            Leaf leaf = {};
            for (u32 slot = 0; slot < width; ++slot) {
                const Item& item = first[slot < count ? slot : 0];
                leaf.geometries[slot] = item.geometry, leaf.primitives[slot] = item.primitive;
                for (int index = 0; index < 9 && !has_boxes; ++index) {
                    const Point& corner = meshes[item.geometry].points[3 * u64(item.primitive) + index / 3];
                    leaf.corners[index / 3][index % 3][slot] = slot < count ? corner[index % 3] : bit_cast<f32>(~0u);
                }
            }
            leaves.push_back(leaf);
            return u32(leaves.size() - 1);
        });
    }
};
#else
inline RTCDevice embree_device() {
    static const std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device(rtcNewDevice(nullptr), rtcReleaseDevice);
    return device.get();
}

struct EmbreeScene {
    const RTCScene scene = rtcNewScene(embree_device());

    EmbreeScene() { rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS); }
    EmbreeScene(const EmbreeScene&) = delete;
    ~EmbreeScene() { rtcReleaseScene(scene); }

    void attach(RTCGeometry geometry, u32 number) {
        rtcCommitGeometry(geometry);
        rtcAttachGeometryByID(scene, geometry, number);
        rtcReleaseGeometry(geometry);
    }
};

struct ShapeTree : EmbreeScene {
    explicit ShapeTree(const std::vector<Mesh>& meshes) {
        for (u32 number = 0; number < meshes.size(); ++number) {
            if (meshes[number].count())
                attach(meshes[number].has_boxes ? boxes(meshes[number]) : triangles(meshes[number]), number);
        }
        rtcCommitScene(scene);
    }

    static RTCGeometry boxes(const Mesh& mesh) {
        const RTCGeometry geometry = rtcNewGeometry(embree_device(), RTC_GEOMETRY_TYPE_USER);
        rtcSetGeometryUserPrimitiveCount(geometry, mesh.count());
        rtcSetGeometryUserData(geometry, const_cast<Mesh*>(&mesh));
        const auto bounds = [](const RTCBoundsFunctionArguments* asked) {
            const Box box = static_cast<const Mesh*>(asked->geometryUserPtr)->bounds(asked->primID);
            *asked->bounds_o = {box.low.x, box.low.y, box.low.z, 0, box.high.x, box.high.y, box.high.z, 0};
        };
        rtcSetGeometryBoundsFunction(geometry, bounds, nullptr);
        return geometry;
    }

    static RTCGeometry triangles(const Mesh& mesh) {
        const RTCGeometry geometry = rtcNewGeometry(embree_device(), RTC_GEOMETRY_TYPE_TRIANGLE);
        void* const vertices =
            rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, mesh.points.size());
        void* const indices =
            rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, mesh.count());
        std::copy(mesh.points.begin(), mesh.points.end(), static_cast<Point*>(vertices));
        for (u32 index = 0; index < 3 * mesh.count(); ++index) static_cast<u32*>(indices)[index] = index;
        return geometry;
    }
};
#endif

//: BuiltShape SceneTree BuiltScene
struct BuiltShape {
    const std::vector<Mesh> meshes;
    const ShapeTree tree;
    Box box;

    explicit BuiltShape(std::vector<Mesh> copies) : meshes(std::move(copies)), tree(meshes) {
        for (const Mesh& mesh : meshes) {
            for (u32 primitive = 0; primitive < mesh.count(); ++primitive) {
                if (mesh.bounds(primitive).is_sound()) box.grow(mesh.bounds(primitive));
            }
        }
    }
};

#if !defined(ARGOT_EMBREE)
struct SceneTree : Hierarchy {
    explicit SceneTree(const std::vector<Placement>& placements) {
        std::vector<Item> items;
        for (const Placement& placement : placements) {
            const Box& own = placement.shape->box;
            Box box;
            for (int corner = 0; corner < 8; ++corner) {
                const Point at =
                    placement.to_world.point({(corner & 1 ? own.high : own.low).x, (corner & 2 ? own.high : own.low).y,
                                              (corner & 4 ? own.high : own.low).z});
                const Point margin = {abs(at.x) * 0x1p-21f, abs(at.y) * 0x1p-21f, abs(at.z) * 0x1p-21f};
                box.grow({at - margin, at + margin});
            }
            if (box.is_sound()) items.push_back({box, 0, u32(&placement - placements.data())});
        }
        build(items, 1, [](const Item* item, u32) { return item->primitive; });
    }
};
#else
struct SceneTree : EmbreeScene {
    explicit SceneTree(const std::vector<Placement>& placements) {
        for (u32 number = 0; number < placements.size(); ++number) {
            const RTCGeometry instance = rtcNewGeometry(embree_device(), RTC_GEOMETRY_TYPE_INSTANCE);
            rtcSetGeometryInstancedScene(instance, placements[number].shape->tree.scene);
            rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &placements[number].to_world);
            attach(instance, number);
        }
        rtcCommitScene(scene);
    }
};
#endif

struct BuiltScene {
    // Only those that a ray could hit.
    const std::vector<Placement> placements;
    const SceneTree tree;

    explicit BuiltScene(std::vector<Placement> placed) : placements(std::move(placed)), tree(placements) {}
};

//: create_shape create_scene
inline BuiltShape* create_shape(const Geometry* geometries, u32 count) {
    std::vector<Mesh> meshes;
    for (const Geometry* geometry = geometries; geometry != geometries + count; ++geometry) {
        if (geometry->kind != geometries->kind) return nullptr;
        Mesh mesh = {{}, geometry->kind == GeometryKind::Boxes, geometry->isOpaque};
        const bool is_indexed = geometry->indices && !mesh.has_boxes;
        const u64 stride = geometry->stride ? geometry->stride : mesh.has_boxes ? sizeof(Box) : sizeof(Point);
        const u32 items = is_indexed ? geometry->indexCount : geometry->itemCount;
        for (u32 position = 0; position < (mesh.has_boxes ? items : items / 3 * 3); ++position) {
            const u32 index = is_indexed ? geometry->indices[position] : position;
            if (index >= geometry->itemCount || !geometry->items) return nullptr;
            const u64 item = address_of(geometry->items) + index * stride;
            mesh.points.push_back(peek<Point>(item));
            if (mesh.has_boxes) mesh.points.push_back(peek<Point>(item + sizeof(Point)));
        }
        meshes.push_back(std::move(mesh));
    }
    return new BuiltShape(std::move(meshes));
}

inline BuiltScene* create_scene(const Instance* instances, u32 count) {
    std::vector<Placement> placements;
    for (u32 index = 0; index < count; ++index) {
        const Instance& instance = instances[index];
        Transform to_world;
        for (int axis = 0; axis < 4; ++axis) {
            to_world.columns[axis] = {instance.transform[0][axis], instance.transform[1][axis],
                                      instance.transform[2][axis]};
        }
        const Transform to_object = to_world.inverse();
        const auto shape = reinterpret_cast<const BuiltShape*>(instance.shape);
        if (!shape || !shape->box.is_sound() || !is_finite(to_object.point({1, 1, 1}))) continue;
        placements.push_back({shape, to_world, to_object, index, instance.customIndex, instance.mask,
                              instance.hitGroupOffset, instance.flags});
    }
    return new BuiltScene(std::move(placements));
}
