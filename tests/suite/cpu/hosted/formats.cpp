#include <string.h>

#include "check.hpp"

using argot::Format;

struct Case {
    Format format;
    std::vector<uint8_t> texel;
    float color[4];
};

// Reads the texel, and writes its colour to a second one.
static void round_trip(const Case& expected, float huge) {
    const size_t size = expected.texel.size();
    std::vector<uint8_t> texels = expected.texel;
    texels.resize(2 * size);
    texels.shrink_to_fit();
    int8_t small[2] = {-5, 0};
    const argot::Texture texture = {texels.data(), expected.format, 2}, integers = {small, Format::R8Sint, 2};
    float results[3][4];
    main_0_shader::GlobalParams globals = {&texture, &texture, nullptr, &integers, {results, 3}, {}, huge};
    memcpy(globals.color, expected.color, sizeof globals.color);
    dispatch(main_0, &globals);
    for (int channel = 0; channel < 4; ++channel) {
        CHECK_NEAR(results[0][channel], expected.color[channel], 1e-4);
        CHECK_EQUAL(results[1][channel], 0);
    }
    CHECK(memcmp(&texels[size], expected.texel.data(), size) == 0);
    CHECK_EQUAL(small[1], -6);
}

int main() {
    const Case cases[] = {
        {Format::R8Unorm, {51}, {0.2f, 0, 0, 1}},
        {Format::RG8Snorm, {0x81, 127}, {-1, 1, 0, 1}},
        {Format::RGBA8Unorm, {0, 51, 102, 255}, {0, 0.2f, 0.4f, 1}},
        {Format::BGRA8Unorm, {0, 51, 102, 255}, {0.4f, 0.2f, 0, 1}},
        {Format::RGBA8Srgb, {5, 128, 255, 51}, {0.00152f, 0.21586f, 1, 0.2f}},
        {Format::A2B10G10R10Unorm, {0xFF, 0x57, 0x05, 0x40}, {1, 341.0f / 1023, 0, 1.0f / 3}},
        {Format::B10G11R11Float, {0xC0, 0x03, 0x20, 0x70}, {1, 2, 0.5f, 1}},
        {Format::R16Unorm, {0x33, 0x33}, {0.2f, 0, 0, 1}},
        {Format::RG16Float, {0x00, 0x3E, 0x00, 0xC0}, {1.5f, -2, 0, 1}},
        {Format::RGBA16Snorm, {0xFF, 0x7F, 0x01, 0x80, 0, 0, 0, 0}, {1, -1, 0, 0}},
        {Format::RG32Float, {0, 0, 0x80, 0x3F, 0, 0, 0x40, 0xC0}, {1, -3, 0, 1}},
        {Format::D16Unorm, {0xFF, 0xFF}, {1, 0, 0, 1}},
    };
    for (const Case& each : cases) {
        for (float huge : {1e30f, INFINITY, NAN}) round_trip(each, huge);
    }

    float results[3][4] = {{1}, {1}, {1}};
    main_0_shader::GlobalParams unbound = {nullptr, nullptr, nullptr, nullptr, {results, 3}, {}, 1};
    dispatch(main_0, &unbound);
    CHECK(results[0][0] == 0 && results[2][0] == 0);
}
