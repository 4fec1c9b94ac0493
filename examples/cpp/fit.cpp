// Fits a picture with the blobs of examples/shaders/fit.slang, prints the loss as it falls, and saves the result. From
// the repository's root:
//
//   argotc examples/shaders/fit.slang -o target/shader.cpp
//   argotc examples/shaders/fit.slang -o target/shader.hpp
//   g++ -std=c++17 -O3 -march=native -fno-math-errno -pthread -Itarget examples/cpp/fit.cpp target/shader.cpp -o target/fit
//   target/fit fit.png
#include "shader.hpp"

#include <cstdio>

#include "picture.hpp"

// As in the shader.
constexpr uint32_t side = 128, blobs = 256;

constexpr int steps = 150;

static start_main_shader::Learner learners[blobs];
static float errors[side * side][4];

int main(int count, char** arguments) {
    if (count != 2) {
        std::fputs("usage: fit OUTPUT.png\n", stderr);
        return 2;
    }
    Picture picture(side, side);
    start_main_shader::GlobalParams parameters = {{learners, blobs}, {errors, side * side}, &picture.texture};
    const uint32_t tiles = side / draw_main_shader::groupSize[0];
    ComputeVaryingInput each_pixel = {{0, 0, 0}, {tiles, tiles, 1}};
    ComputeVaryingInput each_blob = {{0, 0, 0}, {blobs / start_main_shader::groupSize[0], 1, 1}};

    start_main(&each_blob, nullptr, &parameters);
    for (int step = 0; step <= steps; step++) {
        draw_main_Parallel(&each_pixel, nullptr, &parameters, 0);
        if (step % 25 == 0) {
            float sum = 0;
            for (const auto& error : errors) sum += error[3];
            std::printf("step %3d: loss %.5f\n", step, sum / (side * side));
        }
        descend_main_Parallel(&each_blob, nullptr, &parameters, 0);
    }

    if (picture.save_png(arguments[1])) return 0;
    std::fprintf(stderr, "cannot write %s\n", arguments[1]);
    return 1;
}
