// Runs shaders/mandelbrot.slang on every core and writes the picture. From the repository's root:
//
//   argotc shaders/mandelbrot.slang -o target/shader.cpp
//   argotc shaders/mandelbrot.slang -o target/shader.hpp
//   g++ -std=c++17 -O3 -march=native -fno-math-errno -pthread -Itarget examples/cpp/mandelbrot.cpp target/shader.cpp -o target/mandelbrot
//   target/mandelbrot mandelbrot.ppm
#include "shader.hpp"

#include <iostream>

#include "picture.hpp"

int main(int count, char** arguments) {
    if (count != 2) {
        std::cerr << "usage: mandelbrot OUTPUT.ppm\n";
        return 2;
    }
    Picture picture(1280, 900);
    computeMain_shader::GlobalParams parameters = {{-0.7f, 0.0f}, 0.2f, &picture.texture};

    const auto groups = [](uint32_t pixels, int axis) {
        return (pixels - 1) / computeMain_shader::groupSize[axis] + 1;
    };
    ComputeVaryingInput range = {{0, 0, 0}, {groups(picture.texture.width, 0), groups(picture.texture.height, 1), 1}};
    computeMain_Parallel(&range, nullptr, &parameters, 0);

    if (picture.save(arguments[1])) return 0;
    std::cerr << "cannot write " << arguments[1] << '\n';
    return 1;
}
