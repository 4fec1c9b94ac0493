#include "check.hpp"

using namespace generate_shader;
using argot::RayStatus;

struct World {
    std::vector<argot::Shape*> shapes;
    std::vector<argot::Instance> instances;
    std::vector<uint32_t> tags = {10, 11, 12, 13, 14, 15, 16, 17};
    uint32_t recursion = 1;

    ~World() {
        for (argot::Shape* shape : shapes) argot_DestroyShape(shape);
    }

    argot::Instance& add(std::vector<argot::Geometry> geometries, float z) {
        shapes.push_back(argot_CreateShape(geometries.data(), uint32_t(geometries.size())));
        instances.push_back({shapes.back(), {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, z}}});
        return instances.back();
    }

    // Also checks that a ray query finds the same, where any hit but the closest will not do.
    std::vector<Found> trace(const std::vector<Probe>& probes, RayStatus expected = RayStatus::Ok) {
        std::vector<argot::ShaderRecord> hits;
        for (const uint32_t& tag : tags) hits.push_back({&closest, &tag, 4, &anyHit, &planes});
        const uint32_t numbers[] = {2, 3, 1000};
        const argot::ShaderRecord misses[] = {{&miss, &numbers[0], 4}, {&miss, &numbers[1], 4}},
                                  callable = {&countDown, &numbers[2], 4};
        const argot::ShaderTable table = {
            {&generate}, {misses, 2}, {hits.data(), hits.size()}, {&callable, 1}, recursion};
        argot::Scene* const scene = argot_CreateScene(instances.data(), uint32_t(instances.size()));
        std::vector<Found> results(probes.size()), queried(probes.size());
        GlobalParams globals = {scene, readable(probes), buffer(results)};
        CHECK_EQUAL(int(argot_DispatchRays(&table, &globals, 1, uint32_t(probes.size()), 1, 3)), int(expected));
        globals.results = buffer(queried);
        dispatch(query, &globals, uint32_t(probes.size() / 12 + 1));
        for (size_t at = 0; at < probes.size() && expected == RayStatus::Ok; ++at) {
            if (probes[at].flags & 0xC || tags[0] == 99) continue;
            CHECK(queried[at].instance == results[at].instance && queried[at].primitive == results[at].primitive);
            CHECK_NEAR(queried[at].t, results[at].t, 1e-5);
            CHECK_EQUAL(queried[at].kind, results[at].instance < 0 ? 0 : results[at].kind >= 254 ? 1 : 2);
        }
        argot_DestroyScene(scene);
        return results;
    }

    Found one(Probe probe, RayStatus expected = RayStatus::Ok) { return trace({probe}, expected)[0]; }
};

static Probe along_z(float x, float y, uint32_t flags = 0) {
    return {{{x, y, 0}, 0, {0, 0, 1}, 100}, flags, 0xFF, 0, 0, 0};
}

// A ray along z sees its back, at the barycentrics (x, y).
static const float corner[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
static const argot::Geometry opaque = {argot::GeometryKind::Triangles, corner, 3};
static const argot::Geometry lattice = {argot::GeometryKind::Triangles, corner, 3, 0, nullptr, 0, false};

static void system_values_and_indexing() {
    const float vertices[] = {9, 9, 9, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0};
    const uint32_t indices[] = {0, 0, 0, 1, 2, 3};
    World world;
    world.add({opaque}, 9);
    argot::Instance& placed = world.add({{}, {argot::GeometryKind::Triangles, vertices, 4, 16, indices, 6}}, 2);
    placed.transform[0][0] = 2, placed.transform[1][3] = -0.25f, placed.customIndex = 42, placed.hitGroupOffset = 3,
    placed.mask = 2;
    Probe probe = along_z(0.5f, 0.25f);
    probe.hitGroupOffset = 1;
    const Found found = world.one(probe);
    CHECK_NEAR(found.t, 2, 1e-6);
    CHECK(found.instance == 1 && found.customIndex == 42 && found.geometry == 1 && found.primitive == 1);
    CHECK(found.kind == 255 && found.tag == 16 && found.anyHits == 0);
    CHECK_NEAR(found.attributes[0], 0.25, 1e-6), CHECK_NEAR(found.attributes[1], 0.5, 1e-6);
    CHECK_NEAR(found.position[0], 0.5, 1e-6), CHECK_NEAR(found.position[1], 0.25, 1e-6),
        CHECK_NEAR(found.position[2], 2, 1e-6);
    probe.mask = 1;
    CHECK_EQUAL(world.one(probe).instance, 0);
    probe.ray.TMax = 8, probe.missIndex = 1;
    CHECK(world.one(probe).instance == -1 && world.one(probe).t == 8 && world.one(probe).tag == 3);
}

static void flags_and_any_hits() {
    World world;
    world.add({lattice}, 1);
    world.add({opaque}, 2).flags = argot::FlipFacing;
    const auto instance = [&](float x, uint32_t flags) { return world.one(along_z(x, 0.1f, flags)).instance; };
    CHECK(instance(0.5f, 0) == 0 && world.one(along_z(0.5f, 0.1f)).anyHits == 101);
    CHECK(instance(0.2f, 0) == 1 && world.one(along_z(0.2f, 0.1f)).anyHits == 1);
    CHECK(instance(0.2f, 1) == 0 && instance(0.2f, 2) == -1);
    CHECK(instance(0.5f, 0x10) == 1 && instance(0.2f, 0x20) == -1);
    CHECK(instance(0.2f, 0x40) == -1 && instance(0.5f, 0x80) == 1 && instance(0.5f, 0x100) == -1);
    CHECK_EQUAL(world.one(along_z(0.5f, 0.1f, 0xC)).tag, 0);
    world.instances[0].flags = argot::DisableFaceCulling | argot::ForceOpaque;
    CHECK_EQUAL(instance(0.2f, 0x10), 0);
    world.instances[0].flags = 0, world.instances.pop_back(), world.tags[0] = 99;
    CHECK(world.one(along_z(0.5f, 0.1f)).anyHits == 1 && instance(0.5f, 0) == 0);
}

static void procedural_hits() {
    const float box[] = {0, 0, -1, 1, 1, 1};
    World world;
    world.add({{argot::GeometryKind::Boxes, box, 1, 0, nullptr, 0, false}}, 3);
    const Found found = world.one(along_z(0.5f, 0.5f));
    CHECK(found.t == 3 && found.kind == 7 && found.attributes[0] == 0.5f && found.attributes[1] == 3 &&
          found.anyHits == 102);
    CHECK(world.one(along_z(1.5f, 0.5f)).instance == -1 && world.one(along_z(0.5f, 0.5f, 0x200)).instance == -1);
    world.tags[0] = 99;
    CHECK_EQUAL(world.one(along_z(0.5f, 0.5f)).anyHits, 1);
}

static void limits() {
    World world;
    world.add({opaque}, 1);
    Probe hitting = along_z(0.1f, 0.1f), missing = along_z(5, 5);
    hitting.depth = 2, world.recursion = 3;
    CHECK_EQUAL(world.one(hitting).tag, 30);
    world.recursion = 2;
    world.one(hitting, RayStatus::RecursionLimit);
    hitting.hitGroupOffset = 8;
    world.one(hitting, RayStatus::HitGroupIndexOutOfRange);
    missing.depth = 3;
    CHECK_EQUAL(world.one(missing).tag, 3002);
    missing.depth = 1000;
    world.one(missing, RayStatus::RecursionLimit);
    missing.missIndex = 1;
    world.one(missing, RayStatus::CallableIndexOutOfRange);
    missing.missIndex = 2;
    world.one(missing, RayStatus::MissIndexOutOfRange);
    CHECK_EQUAL(world.one(along_z(NAN, 0)).instance, -1);

    const argot::ShaderRecord without_data = {&closest};
    for (const argot::ShaderTable& table :
         {argot::ShaderTable{without_data, {}, {}, {}}, {{&generate}, {}, {&without_data, 1}, {}}}) {
        CHECK(argot_DispatchRays(&table, nullptr, 1, 1, 1, 1) == RayStatus::InvalidTable);
    }
    const uint32_t stray[] = {0, 1, 3};
    const argot::Geometry faulty = {argot::GeometryKind::Triangles, corner, 3, 0, stray, 3};
    CHECK(!argot_CreateShape(&faulty, 1));
}

// Overlapping corners at random depths, in three instances, against a search of them all.
static void many_triangles() {
    uint32_t state = 1;
    const auto random = [&] { return float((state = state * 1664525 + 1013904223) >> 8) / 16777216; };
    std::vector<float> points;
    for (int triangle = 0; triangle < 3000; ++triangle) {
        const float x = 30 * random(), y = 30 * random(), z = 10 * random();
        points.insert(points.end(), {x, y, z, x + 1, y, z, x, y + 1, z});
    }
    World world;
    for (int part = 0; part < 3; ++part)
        world.add({{argot::GeometryKind::Triangles, &points[9000 * part], 3000, 0, nullptr, 0, part != 1}}, 1);
    std::vector<Probe> probes;
    for (int probe = 0; probe < 500; ++probe) probes.push_back(along_z(30 * random(), 30 * random()));
    const std::vector<Found> results = world.trace(probes);
    for (size_t at = 0; at < probes.size(); ++at) {
        float nearest = 100;
        for (int triangle = 0; triangle < 3000; ++triangle) {
            const float u = probes[at].ray.Origin[0] - points[9 * triangle],
                        v = probes[at].ray.Origin[1] - points[9 * triangle + 1];
            if (u >= (triangle / 1000 == 1 ? 0.3f : 0) && v >= 0 && u + v <= 1)
                nearest = fminf(nearest, points[9 * triangle + 2] + 1);
        }
        CHECK_NEAR(results[at].t, nearest, 1e-4);
    }
}

// Rays aimed at the shared edges of a fan.
static void no_gaps() {
    std::vector<float> points;
    std::vector<Probe> probes;
    for (int blade = 0; blade < 37; ++blade) {
        const float from = float(blade) * 0.1698158f, to = float((blade + 1) % 37) * 0.1698158f;
        points.insert(points.end(), {0.1f, 0.2f, 0.3f, cosf(from), sinf(from), 0, cosf(to), sinf(to), 0});
        for (float along = 0.05f; along < 0.9f; along += 0.07f) {
            const float direction[] = {0.1f + along * (cosf(from) - 0.1f), 0.2f + along * (sinf(from) - 0.2f),
                                       3.3f - along * 0.3f};
            probes.push_back({{{0, 0, 0}, 0, {direction[0], direction[1], direction[2]}, 100}, 0, 0xFF, 0, 0, 0});
        }
    }
    World world;
    world.add({{argot::GeometryKind::Triangles, points.data(), 3 * 37}}, 3);
    for (const Found& found : world.trace(probes)) CHECK_NEAR(found.t, 1, 1e-5);
}

int main() {
    system_values_and_indexing();
    flags_and_any_hits();
    procedural_hits();
    limits();
    many_triangles();
    no_gaps();
}
