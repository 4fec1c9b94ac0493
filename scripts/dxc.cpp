// A command line for DXC's library, which the tests use as a judge of HLSL:
//
//   dxc FILE [DXC's flags] [-Fo OUTPUT]
//
// The classes below repeat the first methods of the COM interfaces in DXC's `dxcapi.h`, in the order of their tables.

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

struct Id {
    uint32_t first;
    uint16_t second, third;
    uint8_t rest[8];
};

struct Unknown {
    virtual int32_t queryInterface(const Id &, void **) = 0;
    virtual uint32_t addReference() = 0;
    virtual uint32_t release() = 0;
};

struct Blob : Unknown {
    virtual const char *data() = 0;
    virtual size_t size() = 0;
};

struct Outcome : Unknown {
    virtual int32_t status(int32_t *) = 0;
    virtual int32_t object(Blob **) = 0;
    virtual int32_t messages(Blob **) = 0;
};

struct Text {
    const char *data;
    size_t size;
    uint32_t codePage;
};

struct Compiler : Unknown {
    virtual int32_t compile(const Text *, const wchar_t **flags, uint32_t count, Unknown *includes, const Id &,
                            Outcome **) = 0;
};

extern "C" int32_t DxcCreateInstance(const Id &type, const Id &interface, Compiler **);

constexpr Id CLSID_DxcCompiler{0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
constexpr Id IID_IDxcCompiler3{0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
constexpr Id IID_IDxcOperationResult{0xcedb484a, 0xd4e9, 0x445a, {0xb9, 0x91, 0xca, 0x21, 0xca, 0x15, 0x7d, 0xc2}};
constexpr uint32_t UTF8 = 65001;

static int failure(const std::string &message) {
    std::cerr << "dxc: " << message << '\n';
    return 2;
}

int main(int argc, char **argv) {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.empty()) return failure("usage: dxc FILE [flags] [-Fo OUTPUT]");
    std::ifstream input(words[0], std::ios::binary);
    if (!input) return failure("cannot read " + words[0]);
    const std::string source(std::istreambuf_iterator<char>(input), {});

    // The library takes `-Fo` for a name only, and leaves the writing to its caller.
    std::string output;
    std::vector<std::wstring> wide;
    for (size_t index = 0; index < words.size(); index++) {
        if (index > 0 && words[index - 1] == "-Fo") output = words[index];
        wide.emplace_back(words[index].begin(), words[index].end());
    }
    std::vector<const wchar_t *> flags;
    for (const std::wstring &flag : wide) flags.push_back(flag.c_str());

    const Text text{source.data(), source.size(), UTF8};
    Compiler *compiler = nullptr;
    Outcome *outcome = nullptr;
    int32_t status = 0;
    if (DxcCreateInstance(CLSID_DxcCompiler, IID_IDxcCompiler3, &compiler) < 0 ||
        compiler->compile(&text, flags.data(), flags.size(), nullptr, IID_IDxcOperationResult, &outcome) < 0 ||
        outcome->status(&status) < 0)
        return failure("the library gave no verdict");

    Blob *blob = nullptr;
    if (outcome->messages(&blob) >= 0 && blob && blob->size() > 0)
        std::cerr << std::string(blob->data(), blob->size()).c_str();
    if (status < 0) return 1;
    if (output.empty()) return 0;
    const bool isWritten = outcome->object(&blob) >= 0 && blob &&
                           std::ofstream(output, std::ios::binary).write(blob->data(), blob->size()).flush();
    return isWritten ? 0 : failure("cannot write " + output);
}
