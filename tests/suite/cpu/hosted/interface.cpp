#include "check.hpp"

using namespace main_0_shader;

// Gives how often each thread of two by two groups ran, if it computed what it should.
template <class F> static std::vector<int> runs(const F& call) {
    std::vector<int> results(6 * 4 * 2);
    GlobalParams globals = {};
    globals.results = buffer(results);
    EntryPointParams uniforms = {50000};
    call(&uniforms, &globals);
    for (int at = 0; at < 48; ++at) {
        const int x = at % 6, y = at / 6 % 4, z = at / 24;
        const int expected = 50000 + 1000 * (x / 3 + 2 * (y / 2)) + 1011 + (z * 2 + y % 2) * 3 + x % 3;
        CHECK(results[at] % expected == 0);
        results[at] /= expected;
    }
    return results;
}

static void entry_points() {
    ComputeVaryingInput all = {{0, 0, 0}, {2, 2, 1}}, last = {{1, 1, 0}, {9, 9, 9}}, none = {{1, 0, 0}, {0, 2, 1}};
    ComputeThreadVaryingInput thread = {{1, 0, 0}, {2, 1, 1}};
    const std::vector<int> once(48, 1);
    CHECK(runs([&](void* uniforms, void* globals) { main_0(&all, uniforms, globals); }) == once);
    CHECK(runs([&](void* uniforms, void* globals) { main_0_GroupRange(&all, uniforms, globals); }) == once);
    for (uint32_t threads : {0, 3, 100}) {
        CHECK(runs([&](void* uniforms, void* globals) { main_0_Parallel(&all, uniforms, globals, threads); }) == once);
    }
    CHECK(runs([&](void* uniforms, void* globals) { main_0(&none, uniforms, globals); }) == std::vector<int>(48));
    const auto of_group = runs([&](void* uniforms, void* globals) { main_0_Group(&last, uniforms, globals); });
    const auto of_thread = runs([&](void* uniforms, void* globals) { main_0_Thread(&thread, uniforms, globals); });
    for (int at = 0; at < 48; ++at) {
        CHECK_EQUAL(of_group[at], at % 6 >= 3 && at / 6 % 4 >= 2);
        CHECK_EQUAL(of_thread[at], at == (1 * 4 + 1) * 6 + 5);
    }
    CHECK(groupSize[0] == 3 && groupSize[1] == 2 && groupSize[2] == 2);
}

static void every_kind_of_parameter() {
    std::vector<int> results(20), first = {1, 2}, second = {30, 40}, around = {100, 200, 300, 400};
    const Mixed mixed = {true, 0x3E00, 20, -5, {{1, 2, 3}, {4, 5, 6}}, {{1, 4}, {2, 5}, {3, 6}}};
    const Material material = {2, {readable(first), readable(second)}, &mixed};
    const std::vector<argot::Buffer<const int>> pages = {readable(second), readable(first), {}};
    Node nodes[] = {{1, &nodes[1]}, {2, &nodes[2]}, {4, nullptr}};
    GlobalParams globals = {buffer(results), &material, readable(pages), nodes, &around[2]};
    dispatch(parameters, &globals);
    CHECK((results ==
           std::vector<int>{2, 60, 4, 80, 25, 25, 25, 25, 303, 606, 303, 606, 40, 2, 0, 0, 107, 206, 307, 406}));
}

int main() {
    entry_points();
    every_kind_of_parameter();
}
