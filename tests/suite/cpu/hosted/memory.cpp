#include "check.hpp"

using namespace inOrder_shader;

constexpr uint32_t length = 45, threads = 64;

struct Quad {
    uint32_t x, y, z, w;
};

struct Buffers {
    std::vector<uint32_t> indices, words, bytes, results;
    std::vector<Quad> quads;
    std::vector<Record> records;

    Buffers() : words(length), bytes(length), results(threads), quads(length), records(length) {
        for (uint32_t at = 0; at < length; ++at) {
            words[at] = at + 1, bytes[at] = 100000 * at;
            quads[at] = {at, 0, 0, 2 * at};
            records[at] = {{0, 0, float(at)}, -1, uint64_t(at) << 32, {10, 20, 30}};
        }
    }

    template <class F> void run(F entry, uint32_t groups, uint32_t start, uint32_t skipped) {
        GlobalParams globals = {readable(indices),
                                buffer(words),
                                {reinterpret_cast<uint32_t(*)[4]>(quads.data()), length},
                                buffer(records),
                                {bytes.data(), 4 * length},
                                buffer(results),
                                start,
                                skipped};
        dispatch(entry, &globals, groups);
    }

    // `extra(index)` is what the entry point adds to its digest.
    template <class F> void check(uint32_t skipped, const F& extra) {
        std::vector<bool> is_marked(length);
        for (uint32_t id = 0; id < threads; ++id) {
            const uint32_t at = indices[id], digest = at < length ? 16 * at + 10 * (at % 3 + 1) : 0;
            CHECK_EQUAL(results[id], id % 32 == skipped ? 0 : digest + extra(at));
            if (at < length && id % 32 != skipped) is_marked[at] = true;
        }
        for (uint32_t at = 0; at < length; ++at) {
            CHECK_EQUAL(words[at], at + 1 + 1000 * is_marked[at]);
            CHECK(quads[at].x == at && quads[at].y == is_marked[at] && quads[at].w == (is_marked[at] ? 3 : 2 * at));
            CHECK(records[at].position[0] == 7 * is_marked[at] &&
                  records[at].position[2] == float(is_marked[at] ? 9 : at));
            CHECK(records[at].tag == -1 - is_marked[at] && records[at].wide == uint64_t(at) << 32);
        }
    }
};

int main() {
    for (uint32_t skipped : {0, 5, 99}) {
        for (uint32_t start : {0u, 3u, 0u - 5, 0x40000000u, 0x7FFFFFFEu}) {
            Buffers linear, gathered;
            for (uint32_t id = 0; id < threads; ++id) linear.indices.push_back(start + id);
            linear.run(inOrder, 2, start, skipped);
            linear.check(skipped, [](uint32_t at) { return 4 * at / 4 < length - 1 ? 100000 * (4 * at / 4 + 1) : 0; });

            for (uint32_t id = 0; id < threads; ++id)
                gathered.indices.push_back(start + (id < 16 ? id : id < 32 ? 47 - id : id ^ 9));
            gathered.run(scattered, 2, start, skipped);
            gathered.check(skipped, [](uint32_t) { return 0u; });
        }
    }

    Buffers buffers;
    for (uint32_t id = 0; id < 32; ++id) buffers.indices.push_back(id % 2 ? 0u - id : 3 + id * id * id * id * id * id);
    buffers.run(variables, 1, 0, 0);
    for (uint32_t id = 0; id < 32; ++id) {
        uint32_t a = id * id, b = 0;
        for (uint32_t turn = 0; turn < id % 4; ++turn) std::swap(a, b), b += id;
        const uint32_t primes[] = {2, 3, 5, 7, 11, 13};
        CHECK_EQUAL(buffers.results[id], a + 10000 * b + primes[id % 6] + id % 4 * 8 + id / 4);
    }
}
