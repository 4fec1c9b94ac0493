// dispatch LIBRARY GROUPS_X GROUPS_Y GROUPS_Z THREADS_X THREADS_Y THREADS_Z OUTPUT [INDEX]...
//
// Runs the `invoke` of a library that was built against the stand-in, and prints the bytes of buffer OUTPUT. The buffer
// at each INDEX holds the file of that name. A group's threads are coroutines, which take turns at each barrier.

#include <dlfcn.h>
#include <ucontext.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <vector>

constexpr int sizesIndex = 30;
constexpr size_t stackSize = 1 << 20;

// What `invoke` reads the built-in inputs from.
struct Position {
    uint32_t groups[3], threads[3], group[3], thread;
};

static void (*invoke)(void**, Position*);
static void* buffers[sizesIndex + 1];
static Position position;
static ucontext_t scheduler;
static std::vector<ucontext_t> threads;
static size_t running;

extern "C" void wait_for_group() { swapcontext(&threads[position.thread], &scheduler); }

static void runThread() {
    invoke(buffers, &position);
    threads[position.thread].uc_stack.ss_size = 0;
    running--;
}

static void runGroup(char* stacks) {
    for (size_t index = 0; index < threads.size(); index++) {
        getcontext(&threads[index]);
        threads[index].uc_stack = {stacks + index * stackSize, 0, stackSize};
        threads[index].uc_link = &scheduler;
        makecontext(&threads[index], runThread, 0);
    }
    for (running = threads.size(); running > 0;) {
        for (position.thread = 0; position.thread < threads.size(); position.thread++) {
            if (threads[position.thread].uc_stack.ss_size > 0) swapcontext(&scheduler, &threads[position.thread]);
        }
    }
}

int main(int argc, char** argv) {
    void* library = dlopen(argv[1], RTLD_NOW);
    invoke = library ? reinterpret_cast<decltype(invoke)>(dlsym(library, "invoke")) : nullptr;
    if (!invoke) {
        std::fprintf(stderr, "%s\n", dlerror());
        return 1;
    }
    std::vector<char> contents[sizesIndex];
    uint32_t sizes[sizesIndex] = {};
    buffers[sizesIndex] = sizes;
    for (int at = 9; at < argc; at++) {
        std::ifstream file(argv[at], std::ios::binary);
        int index = std::atoi(argv[at]);
        contents[index].assign(std::istreambuf_iterator<char>(file), {});
        buffers[index] = contents[index].data();
        sizes[index] = contents[index].size();
    }

    for (int axis = 0; axis < 3; axis++) {
        position.groups[axis] = std::atoi(argv[2 + axis]);
        position.threads[axis] = std::atoi(argv[5 + axis]);
    }
    threads.resize(position.threads[0] * position.threads[1] * position.threads[2]);
    char* stacks = static_cast<char*>(std::malloc(threads.size() * stackSize));
    auto& [x, y, z] = position.group;
    for (z = 0; z < position.groups[2]; z++)
        for (y = 0; y < position.groups[1]; y++)
            for (x = 0; x < position.groups[0]; x++) runGroup(stacks);
    std::free(stacks);

    std::vector<char>& output = contents[std::atoi(argv[8])];
    return std::fwrite(output.data(), 1, output.size(), stdout) == output.size() ? 0 : 1;
}
