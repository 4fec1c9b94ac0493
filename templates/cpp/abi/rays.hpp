#ifndef ARGOT_RAY_ABI
#define ARGOT_RAY_ABI
namespace argot {

// Vulkan's bottom-level and top-level acceleration structures.
struct Shape;
struct Scene;

enum class GeometryKind : uint32_t { Triangles, Boxes };

struct Geometry {
    GeometryKind kind = GeometryKind::Triangles;
    // Vertices of three floats, or boxes of six: the lowest corner, then the highest.
    const void* items = nullptr;
    uint32_t itemCount = 0;
    // In bytes; zero means no gaps.
    uint32_t stride = 0;
    // Three for each triangle. Without them, every three vertices are one.
    const uint32_t* indices = nullptr;
    uint32_t indexCount = 0;
    // An opaque hit runs no any-hit shader.
    bool isOpaque = true;
};

// Vulkan's numbers.
enum InstanceFlags : uint32_t { DisableFaceCulling = 1, FlipFacing = 2, ForceOpaque = 4, ForceNonOpaque = 8 };

struct Instance {
    const Shape* shape = nullptr;
    // From object to world space, by rows.
    float transform[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    uint32_t customIndex = 0, mask = 0xFF, hitGroupOffset = 0, flags = 0;
};

enum class RayStage : uint32_t { RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable };

// Each ray-tracing entry point is a constant of this type.
struct RayShader {
    void (*run)(void* invocation);
    RayStage stage;
    uint32_t recordSize;
};

// Any shader may be null.
struct ShaderRecord {
    // In a hit group, the closest-hit shader.
    const RayShader* shader = nullptr;
    const void* data = nullptr;
    size_t size = 0;
    const RayShader* anyHit = nullptr;
    const RayShader* intersection = nullptr;
};

struct ShaderRecords {
    const ShaderRecord* records = nullptr;
    size_t count = 0;
};

struct ShaderTable {
    ShaderRecord rayGeneration;
    ShaderRecords miss, hitGroups, callables;
    // How deep TraceRay may nest, at most 31.
    uint32_t maxRecursionDepth = 1;
};

enum class RayStatus : uint32_t {
    Ok,
    // A shader of the wrong stage, data smaller than its shader reads, or a recursion depth above 31.
    InvalidTable,
    // TraceRay nested deeper than the table allows, or CallShader deeper than 64.
    RecursionLimit,
    MissIndexOutOfRange,
    HitGroupIndexOutOfRange,
    CallableIndexOutOfRange,
};

}  // namespace argot

extern "C" {
// Copies what it needs. Null if the geometries are not all of one kind, or an index is out of range.
argot::Shape* argot_CreateShape(const argot::Geometry* geometries, uint32_t count);
void argot_DestroyShape(argot::Shape* shape);
// The shapes must outlive the scene.
argot::Scene* argot_CreateScene(const argot::Instance* instances, uint32_t count);
void argot_DestroyScene(argot::Scene* scene);
// Stops at the first error. Zero threads means one for each core.
argot::RayStatus argot_DispatchRays(const argot::ShaderTable* table, const void* globalParams, uint32_t width,
                                    uint32_t height, uint32_t depth, uint32_t threads);
}
#endif
