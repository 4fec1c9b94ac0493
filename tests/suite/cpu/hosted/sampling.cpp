// A wave must get what its threads get one at a time. `tests/programs` holds both to Vulkan's values.
#include "check.hpp"

using argot::Format;

static void compare(Format format, argot::AddressMode address, uint32_t variant) {
    constexpr uint32_t threads = 176;
    const bool is_float = format == Format::R32Float || format == Format::RGBA32Float;
    std::vector<uint32_t> words(4000);
    for (uint32_t at = 0; at < words.size(); ++at) {
        const uint32_t noise = at * 2654435761u >> 3 ^ at * 40503u << 20;
        words[at] = is_float ? 0x3F000000 | noise >> 9 : format == Format::RGBA16Float ? noise & 0xBBFFBBFF : noise;
    }
    const uint32_t width = variant % 2 ? 8 : 7;
    const argot::Texture layers = {words.data(), format, width, 4, 1, 3, 4},
                         volume = {words.data(), format, width, 4, 5, 1, 3},
                         cube = {words.data(), format, width, width, 1, 6, 3};
    const argot::Sampler sampler = {argot::Filter(variant != 1),
                                    argot::Filter(variant != 2),
                                    argot::Filter(variant != 1),
                                    {address, address, address},
                                    argot::Compare::Never,
                                    0,
                                    0,
                                    1000,
                                    {1, 0, 0.5f, 0}};
    std::vector<float> results[2];
    std::vector<uint8_t> written[2];
    for (int is_alone = 0; is_alone < 2; ++is_alone) {
        results[is_alone].resize(24 * threads), written[is_alone].resize(16 * 75 * 2);
        const argot::Texture target = {written[is_alone].data(), format, 75, 2};
        main_0_shader::GlobalParams globals = {
            &layers, &volume,  &cube,
            &target, &sampler, {reinterpret_cast<float (*)[4]>(results[is_alone].data()), 6 * threads}};
        if (!is_alone) dispatch(main_0, &globals, threads / 16);
        for (uint32_t id = 0; is_alone && id < threads; ++id) {
            ComputeThreadVaryingInput thread = {{id / 16, 0, 0}, {id % 16, 0, 0}};
            main_0_Thread(&thread, nullptr, &globals);
        }
    }
    CHECK(results[0][4] != 0);
    for (size_t at = 0; at < results[0].size(); ++at) CHECK_NEAR(results[0][at], results[1][at], 2e-5);
    CHECK(written[0] == written[1]);
}

int main() {
    for (Format format : {Format::R8Unorm, Format::RG8Snorm, Format::RGBA8Unorm, Format::BGRA8Unorm, Format::RGBA8Srgb,
                          Format::A2B10G10R10Unorm, Format::RGBA16Float, Format::R32Float, Format::RGBA32Float}) {
        for (uint32_t address = 0; address < 5; ++address) {
            for (uint32_t variant = 0; variant < 4; ++variant) compare(format, argot::AddressMode(address), variant);
        }
    }
}
