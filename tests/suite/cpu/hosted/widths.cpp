#include <algorithm>

#include "check.hpp"

using rows_shader::GlobalParams;

static GlobalParams with(std::vector<uint32_t>& results, uint32_t start = 0, int limit = 0) {
    return {buffer(results), {}, {}, {}, {}, start, limit};
}

static void each_thread_runs_once() {
    for (int way = 0; way < 4; ++way) {
        std::vector<uint32_t> results(4 * 9 * 2400);
        GlobalParams globals = with(results);
        ComputeVaryingInput range = {{3, 1, 0}, {398, 3, 2}};
        if (way < 2) rows_Parallel(&range, nullptr, &globals, way ? 3 : 1);
        for (uint32_t at = 0; at < results.size(); ++at) {
            const uint32_t x = at % 2400, y = at / 2400 % 9, z = at / 2400 / 9, index = x % 6 + y % 3 * 6 + z % 2 * 18;
            if (x / 6 < 3 || x / 6 >= 398 || y < 3) {
                CHECK_EQUAL(results[at], 0);
                continue;
            }
            ComputeVaryingInput group = {{x / 6, y / 3, z / 2}, {}};
            ComputeThreadVaryingInput thread = {group.startGroupID, {x % 6, y % 3, z % 2}};
            if (way == 2 && index == 0) rows_Group(&group, nullptr, &globals);
            if (way == 3) rows_Thread(&thread, nullptr, &globals);
            CHECK_EQUAL(results[at],
                        1 + index + 64 * (x % 6 + 8 * (y % 3 + 4 * (z % 2 + 2 * (y / 3 + 4 * (z / 2 + 2 * (x / 6)))))));
        }
    }
}

static void chains() {
    std::vector<uint32_t> results(400);
    GlobalParams globals = with(results, 0, 9);
    dispatch(chain, &globals, 5);
    for (uint32_t id = 0; id < 400; ++id) {
        uint32_t state = id;
        for (int turn = 0; turn < 9; ++turn) state = (state >> (state >> 28)) * 747796405u + (state << (state & 31));
        CHECK_EQUAL(results[id], id < 320 ? state : 0);
    }
}

static void comparisons_that_wrap() {
    const uint32_t edges[] = {0, 37, 64, 0u - 20, 0u - 1, 0x7FFFFFF0, 0x7FFFFFFF, 0x80000005};
    for (uint32_t start : edges) {
        for (uint32_t limit : edges) {
            std::vector<uint32_t> results(128);
            GlobalParams globals = with(results, start, int(limit));
            dispatch(guards, &globals, 2);
            for (uint32_t id = 0; id < 128; ++id)
                CHECK_EQUAL(results[id], (start + id < limit ? 1 : 8) + (int(start + id) < int(limit) ? 4 : 2));
        }
    }
}

static void elements_of_each_size() {
    constexpr uint32_t count = 170;
    std::vector<uint32_t> results(370);
    std::vector<float> pairs(2 * count), triples(3 * count);
    std::vector<double> doubles(count);
    std::vector<uint16_t> shorts(count);
    for (uint32_t at = 0; at < 3 * count; ++at) {
        triples[at] = float(at), pairs[at % (2 * count)] = float(at % (2 * count) * 3);
        doubles[at / 3] = at / 3 * 5, shorts[at / 3] = uint16_t(at / 3 * 300), results[300 + at % 70] = at % 70 * 7;
    }
    GlobalParams globals = {buffer(results),
                            {reinterpret_cast<float (*)[2]>(pairs.data()), count},
                            {reinterpret_cast<float (*)[3]>(triples.data()), count},
                            buffer(doubles),
                            buffer(shorts),
                            0,
                            0};
    dispatch(elements, &globals, 3);
    for (uint32_t id = 0; id < count; ++id) {
        const uint32_t far = id * id % 211, near = uint32_t(std::clamp(int(id) - 3, 0, 150)) / 2,
                       is_there = far < count;
        const uint32_t shared = 6 * id + 3 + 300 * id + (near < 70 ? 7 * near : 0);
        CHECK_EQUAL(triples[3 * id], 3 * id + 2 + is_there * 6 * far + shared);
        CHECK_EQUAL(triples[3 * id + 1], 3 * id + is_there * (6 * far + 3) + shared);
        CHECK_EQUAL(triples[3 * id + 2], 3 * id + 1 + is_there * 5 * far + shared);
        CHECK(shorts[id] == 3 * id && results[id] == id * (id - 1) / 2);
    }
    CHECK_EQUAL(results[299], 192 * 191 / 2);
}

static void fields_and_columns() {
    std::vector<uint32_t> results(320);
    std::vector<fields_shader::Parts> parts(315);
    for (uint32_t at = 0; at < parts.size(); ++at) parts[at] = {{at, 2 * at}, 3 * at, 4 * at};
    GlobalParams globals = with(results, 0, 8);
    dispatch(columns, &globals, 5);
    fields_shader::EntryPointParams own = {buffer(parts)};
    ComputeVaryingInput range = {{0, 0, 0}, {5, 1, 1}};
    fields(&range, &own, &globals);
    for (uint32_t at = 0; at < parts.size(); ++at) {
        const uint32_t root = at * 7 % 23, square = root < 19 ? root * root : 0;
        CHECK(parts[at].first[0] == 6 * at + square && parts[at].first[1] == 5 * at + square);
        CHECK(parts[at].second == 3 * at && parts[at].third == 4 * at && results[at % 40 * 8 + at / 40] == at);
    }
}

static void tiles_reach_the_edges() {
    for (int way = 0; way < 3; ++way) {
        const uint32_t limit = way ? 48 : 37;
        std::vector<uint32_t> results(16 * 48);
        GlobalParams globals = with(results, 0, int(limit));
        globals.results.count -= 5;
        ComputeVaryingInput range = {{0, 0, 0}, {3, 2, 1}};
        if (way < 2) tiles_Parallel(&range, nullptr, &globals, way + 1);
        for (uint32_t at = 0; at < results.size(); ++at) {
            const uint32_t x = at % 48, y = at / 48 % 8, z = at / 48 / 8;
            ComputeThreadVaryingInput thread = {{x / 16, y / 4, 0}, {x % 16, y % 4, z}};
            if (way == 2) tiles_Thread(&thread, nullptr, &globals);
            uint32_t count = 0;
            for (uint32_t value = at; value > 1; ++count) value = value % 2 ? 3 * value + 1 : value / 2;
            const uint32_t expected = x % 16 + y % 4 * 16 + z * 64 + 128 * (x / 16 + y / 4 * 4) + 1024 * count;
            CHECK_EQUAL(results[at], x < limit && at < globals.results.count ? expected : 0);
        }
    }
}

static void checks_that_are_needed_stay() {
    std::vector<uint32_t> results(100);
    GlobalParams globals = with(results);
    dispatch(ranges, &globals);
    const auto table = [](uint32_t index) { return index < 100 ? index + 1 : 0; };
    for (uint32_t own = 0; own < 100; ++own) {
        uint32_t sum = table(own + 1) + table(own - 1) + table(own * 7 % 100) + table(own * 7 % 101) + table(own | 36);
        for (uint32_t step = 1; step < 100; step *= 2) sum += table(own + step);
        CHECK_EQUAL(results[own], sum + 2 * 5050 + (own < 55 ? table(own - 5) : 0) + 1000000);
    }
    dispatch(waves, &globals);
    CHECK_EQUAL(results[19], waves_shader::waveSize);
}

int main() {
    each_thread_runs_once();
    chains();
    comparisons_that_wrap();
    elements_of_each_size();
    fields_and_columns();
    tiles_reach_the_edges();
    checks_that_are_needed_stay();
}
