// call LIBRARY X Y Z [FILE STRIDE]...
//
// Runs `computeMain` over X by Y by Z groups, as a host written for slangc would, with one buffer for each FILE.
// Then writes the last buffer to standard output.

#include <dlfcn.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

struct Buffer {
    void* data;
    size_t count;
};

struct Groups {
    uint32_t start[3];
    uint32_t end[3];
};

int main(int argc, char** argv) {
    void* library = dlopen(argv[1], RTLD_NOW);
    auto entry = library ? reinterpret_cast<void (*)(Groups*, void*, void*)>(dlsym(library, "computeMain")) : nullptr;
    if (!entry) {
        std::fprintf(stderr, "%s\n", dlerror());
        return 1;
    }

    Groups groups = {};
    for (int axis = 0; axis < 3; axis++) groups.end[axis] = std::atoi(argv[2 + axis]);

    // Each buffer is allocated to the byte, so that AddressSanitizer sees any access beyond it.
    static Buffer buffers[2];
    size_t count = 0, size = 0;
    for (int at = 5; at < argc; at += 2) {
        std::FILE* file = std::fopen(argv[at], "rb");
        std::fseek(file, 0, SEEK_END);
        size = std::ftell(file);
        std::rewind(file);
        void* data = std::malloc(size);
        if (std::fread(data, 1, size, file) != size) return 1;
        std::fclose(file);
        buffers[count++] = {data, size / std::atoi(argv[at + 1])};
    }

    entry(&groups, nullptr, buffers);
    return std::fwrite(buffers[count - 1].data, 1, size, stdout) == size ? 0 : 1;
}
