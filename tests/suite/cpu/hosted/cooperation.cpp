#include <algorithm>

#include "check.hpp"

using namespace waves_shader;

constexpr uint32_t threads = 70, groups = 12;

static uint32_t value_of(uint32_t id) { return id * 37 % 101 + 1; }

static void check_wave(const uint32_t* results, uint32_t first, uint32_t end) {
    uint32_t sum = 0, least = ~0u, ballot = 0, leader = ~0u;
    for (uint32_t id = first; id < end; ++id) {
        if (id % 3 == 0) continue;
        CHECK_EQUAL(results[8 * id + 1], sum);
        sum += value_of(id), least = std::min(least, value_of(id)), leader = std::min(leader, id);
        ballot |= uint32_t(value_of(id) % 2 == 0) << (id - first);
    }
    for (uint32_t id = first; id < end; ++id) {
        const uint32_t expected[] = {sum,    results[8 * id + 1], 0 - least,    least,
                                     ballot, value_of(leader),    id == leader, waveSize};
        for (int index = 0; index < 8; ++index) CHECK_EQUAL(results[8 * id + index], id % 3 ? expected[index] : 0);
    }
}

static void check_group(const uint32_t* results, uint32_t group) {
    std::vector<uint32_t> values, history(threads);
    for (uint32_t own = 0; own < threads; ++own) values.push_back(value_of(group * threads + own));
    const std::vector<uint32_t> start = values;
    for (uint32_t turn = 0; turn < (group == 4 ? 6u : 5u); ++turn) {
        for (uint32_t own = 0; own < threads; ++own) history[own] += (turn + own) % 4 == 1 ? values[own] : 0;
        if (turn == group) continue;
        if (turn % 3 != 1) std::rotate(values.begin(), values.begin() + 1, values.end());
        for (uint32_t own = 0; own < threads; ++own) values[own] += turn % 3 == 2 ? values[own] : own % 2 ? 1 : turn;
    }
    uint32_t sum = 0, least = ~0u;
    for (uint32_t own = 0; own < threads; ++own) {
        const uint32_t* const found = results + 8 * (group * threads + own);
        CHECK_EQUAL(found[0], values[own] + history[own]);
        CHECK_EQUAL(found[1], threads);
        CHECK_EQUAL(found[3], sum);
        CHECK_EQUAL(found[4], *std::max_element(start.begin(), start.end()));
        CHECK_EQUAL(found[5], least);
        sum += start[own], least = std::min(least, start[own]);
    }
    for (uint32_t own = 0; own < threads; ++own) CHECK_EQUAL(results[8 * (group * threads + own) + 2], sum);
}

int main() {
    std::vector<uint32_t> results(8 * threads * groups), totals(3), sums(2);
    std::vector<float> float_total(1);
    GlobalParams globals = {buffer(results), buffer(totals), buffer(float_total)};
    ComputeVaryingInput range = {{0, 0, 0}, {groups, 1, 1}};

    waves_Parallel(&range, nullptr, &globals, 4);
    for (uint32_t start = 0; start < groups * threads; start += threads) {
        for (uint32_t own = 0; own < threads; own += waveSize)
            check_wave(results.data(), start + own, start + std::min(own + waveSize, threads));
    }

    barriers_Parallel(&range, nullptr, &globals, 4);
    for (uint32_t group = 0; group < groups; ++group) check_group(results.data(), group);
    for (uint32_t id = 0; id < groups * threads; ++id) sums[id % 2] += value_of(id);
    CHECK(totals[0] == sums[0] && totals[1] == sums[1] && totals[2] == groups * threads - 1);
    CHECK_EQUAL(float_total[0], groups * threads / 2);
}
