// An RGBA picture that a shader can write as a texture. Include the shader's header first.
#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

class Picture {
    std::vector<char> texels;

    static std::string big_endian(uint32_t number) {
        return {char(number >> 24), char(number >> 16), char(number >> 8), char(number)};
    }

    // A chunk of a PNG file, from its type and its data.
    static std::string chunk(const std::string& contents) {
        uint32_t crc = ~0u;
        for (unsigned char byte : contents) {
            crc ^= byte;
            for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
        }
        return big_endian(uint32_t(contents.size()) - 4) + contents + big_endian(~crc);
    }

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

    // Without compression, so that no library is needed. Each row is one block, of at most 16,383 texels.
    bool save_png(const std::string& path) const {
        std::string stream = "\x78\x01";
        uint32_t low = 1, high = 0;
        for (size_t y = 0, width = 4 * size_t(texture.width); y < texture.height; y++) {
            const std::string row = '\0' + std::string(&texels[y * width], width);
            const size_t size = row.size();
            stream += {char(y + 1 == texture.height), char(size), char(size >> 8), char(~size), char(~size >> 8)};
            stream += row;
            for (unsigned char byte : row) high = (high + (low = (low + byte) % 65521)) % 65521;
        }
        const std::string size = big_endian(texture.width) + big_endian(texture.height), rgba8 = {8, 6, 0, 0, 0};
        std::ofstream file(path, std::ios::binary);
        file << "\x89PNG\r\n\x1a\n" << chunk("IHDR" + size + rgba8);
        file << chunk("IDAT" + stream + big_endian(high << 16 | low)) << chunk("IEND");
        return bool(file.flush());
    }
};
