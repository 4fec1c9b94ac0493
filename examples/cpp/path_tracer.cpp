// Draws a scene file with shaders/path_tracer.slang on every core. From the repository's root:
//
//   argotc shaders/path_tracer.slang -o target/shader.cpp
//   argotc shaders/path_tracer.slang -o target/shader.hpp
//   g++ -std=c++17 -O3 -march=native -fno-math-errno -pthread -Itarget examples/cpp/path_tracer.cpp target/shader.cpp -o target/path_tracer
//   target/path_tracer examples/scene.txt 960 540 64 scene.ppm
//
// Add `-DARGOT_EMBREE -lembree4` to trace with Embree.
#include "shader.hpp"

#include <array>
#include <cmath>
#include <iostream>
#include <memory>
#include <sstream>
#include <stdexcept>

#include "picture.hpp"

using cameraMain_shader::Camera;
using cameraMain_shader::GlobalParams;
using Material = cameraMain_shader::Object;
using Corner = std::array<float, 4>;

constexpr uint32_t bounces = 6;

struct Shape {
    std::string kind;
    size_t firstCorner, cornerCount;
};

struct Object {
    size_t shape;
    float position[3], scale[3], degrees;
    Material material;
};

// examples/scene.txt describes the format.
struct SceneFile {
    Camera camera = {};
    std::vector<Corner> corners;
    std::vector<Shape> shapes;
    std::vector<Object> objects;

    explicit SceneFile(const std::string& path) {
        std::ifstream file(path);
        if (!file) throw std::runtime_error("cannot read " + path);
        for (std::string line; std::getline(file, line);) {
            std::istringstream words(line);
            std::string keyword;
            if (words >> keyword && keyword[0] != '#' && !add(keyword, words)) {
                throw std::runtime_error("the scene has a faulty line: " + line);
            }
        }
    }

    bool add(const std::string& keyword, std::istream& words) {
        const auto triple = [&](float* numbers) { words >> numbers[0] >> numbers[1] >> numbers[2]; };
        if (keyword == "camera") {
            triple(camera.eye);
            triple(camera.target);
        } else if (keyword == "shape") {
            std::string& kind = shapes.emplace_back(Shape{"", corners.size(), 0}).kind;
            return words >> kind && (kind == "solid" || kind == "lattice" || kind == "sphere");
        } else if (keyword == "triangle" && !shapes.empty()) {
            for (int corner = 0; corner < 3; ++corner) triple(corners.emplace_back().data());
            shapes.back().cornerCount += 3;
        } else if (keyword == "object" && !shapes.empty()) {
            Object& object = objects.emplace_back();
            object.shape = shapes.size() - 1;
            triple(object.position);
            triple(object.scale);
            words >> object.degrees;
            triple(object.material.color);
            words >> object.material.material >> object.material.roughness >> object.material.checks;
        } else {
            return false;
        }
        return bool(words);
    }
};

using OwnedShape = std::unique_ptr<argot::Shape, decltype(&argot_DestroyShape)>;
using OwnedScene = std::unique_ptr<argot::Scene, decltype(&argot_DestroyScene)>;

static OwnedShape build(const SceneFile& file, const Shape& shape) {
    static const float unitBox[] = {-1, -1, -1, 1, 1, 1};
    argot::Geometry geometry;
    if (shape.kind == "sphere") {
        geometry = {argot::GeometryKind::Boxes, unitBox, 1};
    } else {
        geometry = {argot::GeometryKind::Triangles, file.corners.data() + shape.firstCorner,
                    uint32_t(shape.cornerCount), sizeof(Corner)};
        geometry.isOpaque = shape.kind == "solid";
    }
    return {argot_CreateShape(&geometry, 1), argot_DestroyShape};
}

static argot::Instance place(const Object& object, const argot::Shape* shape) {
    const float angle = object.degrees * 0.0174532925f, sine = std::sin(angle), cosine = std::cos(angle);
    const float *scale = object.scale, *position = object.position;
    return {shape,
            {{cosine * scale[0], 0, sine * scale[2], position[0]},
             {0, scale[1], 0, position[1]},
             {-sine * scale[0], 0, cosine * scale[2], position[2]}}};
}

// For paths, then for shadows.
static std::array<argot::ShaderRecord, 2> hitGroups(const Object& object, const std::string& kind) {
    argot::ShaderRecord path = {kind == "sphere" ? &sphereHit : &triangleHit, &object.material, sizeof object.material},
                        shadow;
    if (kind == "sphere") path.intersection = shadow.intersection = &sphereIntersection;
    if (kind == "lattice") path.anyHit = &latticeAnyHit, shadow.anyHit = &latticeShadowAnyHit;
    return {path, shadow};
}

static void draw(const SceneFile& file, uint32_t samples, Picture& picture) {
    std::vector<OwnedShape> shapes;
    for (const Shape& shape : file.shapes) shapes.push_back(build(file, shape));

    std::vector<argot::Instance> instances;
    std::vector<argot::ShaderRecord> hits;
    for (const Object& object : file.objects) {
        argot::Instance& instance = instances.emplace_back(place(object, shapes[object.shape].get()));
        instance.customIndex = uint32_t(file.shapes[object.shape].firstCorner / 3);
        instance.hitGroupOffset = uint32_t(hits.size());
        for (const argot::ShaderRecord& group : hitGroups(object, file.shapes[object.shape].kind))
            hits.push_back(group);
    }
    const OwnedScene scene(argot_CreateScene(instances.data(), uint32_t(instances.size())), argot_DestroyScene);

    const argot::ShaderRecord misses[] = {{&skyMiss}, {&shadowMiss}};
    const argot::ShaderRecord materials[] = {{&matteMaterial}, {&metalMaterial}, {&glassMaterial}};
    // A path's closest hit traces a shadow ray.
    const argot::ShaderTable table = {{&cameraMain}, {misses, 2}, {hits.data(), hits.size()}, {materials, 3}, 2};

    Camera camera = file.camera;
    camera.samples = samples;
    camera.bounces = bounces;
    const auto corners = reinterpret_cast<const float(*)[4]>(file.corners.data());
    const GlobalParams parameters = {scene.get(), &camera, {corners, file.corners.size()}, &picture.texture};
    const argot::RayStatus status =
        argot_DispatchRays(&table, &parameters, picture.texture.width, picture.texture.height, 1, 0);
    if (status != argot::RayStatus::Ok)
        throw std::runtime_error("tracing failed with status " + std::to_string(int(status)));
}

int main(int count, char** arguments) try {
    if (count != 6) throw std::runtime_error("usage: path_tracer SCENE.txt WIDTH HEIGHT SAMPLES OUTPUT.ppm");
    const auto number = [&](int index) { return uint32_t(std::stoul(arguments[index])); };
    Picture picture(number(2), number(3));
    draw(SceneFile(arguments[1]), number(4), picture);
    if (!picture.save(arguments[5])) throw std::runtime_error(std::string("cannot write ") + arguments[5]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
