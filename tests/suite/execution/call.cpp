// call LIBRARY X Y Z OUTPUT [KIND FILE]...
//
// Runs `computeMain` over X by Y by Z groups, as a host written for slangc would, and prints the bytes of the parameter
// whose index is OUTPUT. Each parameter holds its FILE's bytes. KIND is a buffer's stride; or `pointer`, for a constant
// buffer or a sampler; or `texture`, for a texture's struct followed by its texels.

#include <dlfcn.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

constexpr size_t textureStructSize = 40;

struct Groups {
    uint32_t start[3];
    uint32_t end[3];
};

struct Bytes {
    char* data;
    size_t size;
};

// Allocates to the byte, so that AddressSanitizer sees any access beyond the end.
static Bytes load(const char* path) {
    std::FILE* file = std::fopen(path, "rb");
    std::fseek(file, 0, SEEK_END);
    size_t size = std::ftell(file);
    std::rewind(file);
    char* data = static_cast<char*>(std::malloc(size));
    if (std::fread(data, 1, size, file) != size) std::abort();
    std::fclose(file);
    return {data, size};
}

int main(int argc, char** argv) {
    void* library = dlopen(argv[1], RTLD_NOW);
    auto entry = library ? reinterpret_cast<void (*)(Groups*, void*, void*)>(dlsym(library, "computeMain")) : nullptr;
    if (!entry) {
        std::fprintf(stderr, "%s\n", dlerror());
        return 1;
    }

    Groups groups = {};
    for (int axis = 0; axis < 3; axis++) groups.end[axis] = std::atoi(argv[2 + axis]);

    static uintptr_t globals[256];
    uintptr_t* next = globals;
    Bytes output = {};
    for (int at = 6; at < argc; at += 2) {
        Bytes bytes = load(argv[at + 1]);
        *next++ = reinterpret_cast<uintptr_t>(bytes.data);
        if (int stride = std::atoi(argv[at])) *next++ = bytes.size / stride;
        if (!std::strcmp(argv[at], "texture")) *reinterpret_cast<char**>(bytes.data) = bytes.data + textureStructSize;
        if ((at - 6) / 2 == std::atoi(argv[5])) output = bytes;
    }

    entry(&groups, nullptr, globals);
    return std::fwrite(output.data, 1, output.size, stdout) == output.size ? 0 : 1;
}
