// Traces rays.slang over the triangles in corners.bin on one thread, writes result.bin, and prints the seconds that
// building took and that the fastest frame took.
#include "shader.hpp"

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <vector>

template <class F> static double seconds(const F& work) {
    const std::clock_t start = std::clock();
    work();
    return double(std::clock() - start) / CLOCKS_PER_SEC;
}

int main(int, char** arguments) {
    const uint32_t width = uint32_t(std::stoul(arguments[1])), frames = uint32_t(std::stoul(arguments[2]));
    const uint32_t count = uint32_t(std::filesystem::file_size("corners.bin") / 16);
    std::vector<float> corners(4 * size_t(count)), result(size_t(width) * width);
    std::ifstream("corners.bin", std::ios::binary)
        .read(reinterpret_cast<char*>(corners.data()), 16 * std::streamsize(count));

    argot::Shape* shape = nullptr;
    argot::Scene* scene = nullptr;
    const double building = seconds([&] {
        const argot::Geometry geometry = {argot::GeometryKind::Triangles, corners.data(), count, 16};
        const argot::Instance instance = {shape = argot_CreateShape(&geometry, 1)};
        scene = argot_CreateScene(&instance, 1);
    });

    const argot::ShaderRecord miss = {&missMain}, hit = {&hitMain};
    const argot::ShaderTable table = {{&cameraMain}, {&miss, 1}, {&hit, 1}, {}};
    const cameraMain_shader::GlobalParams parameters = {
        scene, {reinterpret_cast<const float(*)[4]>(corners.data()), count}, {result.data(), result.size()}};
    double fastest = 1e9;
    for (uint32_t frame = 0; frame < frames; ++frame) {
        fastest = std::min(fastest, seconds([&] { argot_DispatchRays(&table, &parameters, width, width, 1, 1); }));
    }
    std::ofstream("result.bin", std::ios::binary)
        .write(reinterpret_cast<char*>(result.data()), 4 * std::streamsize(result.size()));
    std::cout << building << ' ' << fastest << '\n';
    argot_DestroyScene(scene);
    argot_DestroyShape(shape);
}
