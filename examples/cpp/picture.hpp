// An RGBA picture that a shader can write as a texture. Include the shader's header first.
#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

class Picture {
    std::vector<char> texels;

public:
    argot::Texture texture;

    Picture(uint32_t width, uint32_t height) : texels(size_t(width) * height * 4) {
        texture.texels = texels.data();
        texture.format = argot::Format::RGBA8Unorm;
        texture.width = width;
        texture.height = height;
    }
    Picture(const Picture&) = delete;

    // As a binary PPM. Gives whether that worked.
    bool save(const std::string& path) const {
        std::ofstream file(path, std::ios::binary);
        file << "P6\n" << texture.width << ' ' << texture.height << "\n255\n";
        for (size_t texel = 0; texel < texels.size(); texel += 4) file.write(&texels[texel], 3);
        return bool(file.flush());
    }
};
