// What the test programs share: owning pointers, checks, and the usual steps from a session to code.
#pragma once

#include <slang.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

using namespace slang;

// Owns one reference. Slang's wheel lacks the header that has its own.
template <class T> class ComPtr {
    T* object = nullptr;

public:
    ComPtr() = default;
    ComPtr(T* borrowed) : object(borrowed) { if (object) object->addRef(); }
    ComPtr(const ComPtr& other) : ComPtr(other.object) {}
    ~ComPtr() { if (object) object->release(); }
    ComPtr& operator=(ComPtr other) { return std::swap(object, other.object), *this; }
    T** writeRef() { return &(*this = ComPtr()).object; }
    T* operator->() const { return object; }
    operator T*() const { return object; }
};

#define CHECK(condition) \
    ((condition) ? void() : (std::fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), std::exit(1)))
#define CHECK_OK(call) CHECK(SLANG_SUCCEEDED(call))

inline std::string text(IBlob* blob) {
    return blob ? std::string(static_cast<const char*>(blob->getBufferPointer()), blob->getBufferSize()) : "";
}

inline CompilerOptionEntry option(CompilerOptionName name, int first, int second = 0) {
    return {name, {CompilerOptionValueKind::Int, first, second, nullptr, nullptr}};
}

struct Settings {
    SlangCompileTarget format = SLANG_SPIRV;
    std::string folder = ".";
    ISlangFileSystem* files = nullptr;
    std::vector<CompilerOptionEntry> options;
};

inline ComPtr<ISession> open(IGlobalSession* global, Settings settings = {}) {
    // The build of Slang that the tests compare with has no optimiser to load.
    settings.options.push_back(option(CompilerOptionName::Optimization, SLANG_OPTIMIZATION_LEVEL_NONE));
    TargetDesc target;
    target.format = settings.format;
    target.profile = global->findProfile(settings.format == SLANG_HLSL ? "sm_6_6" : "spirv_1_5");
    const char* folder = settings.folder.c_str();
    SessionDesc description;
    description.targets = &target;
    description.targetCount = 1;
    description.searchPaths = &folder;
    description.searchPathCount = 1;
    description.fileSystem = settings.files;
    description.compilerOptionEntries = settings.options.data();
    description.compilerOptionEntryCount = uint32_t(settings.options.size());
    ComPtr<ISession> session;
    CHECK_OK(global->createSession(description, session.writeRef()));
    return session;
}

// From a file if there is no source.
inline IModule* load(ISession* session, const std::string& name, const std::string& source = "") {
    ComPtr<IBlob> said;
    const std::string path = name + ".slang";
    IModule* module = source.empty()
        ? session->loadModule(name.c_str(), said.writeRef())
        : session->loadModuleFromSourceString(name.c_str(), path.c_str(), source.c_str(), said.writeRef());
    if (!module) std::fputs(text(said).c_str(), stderr);
    CHECK(module);
    return module;
}

inline ComPtr<IComponentType> compose(ISession* session, const std::vector<IComponentType*>& parts) {
    ComPtr<IComponentType> whole;
    CHECK_OK(session->createCompositeComponentType(parts.data(), SlangInt(parts.size()), whole.writeRef()));
    return whole;
}

inline ComPtr<IComponentType> link(ISession* session, const std::vector<IComponentType*>& parts) {
    ComPtr<IComponentType> linked;
    CHECK_OK(compose(session, parts)->link(linked.writeRef()));
    return linked;
}

// The module with all of its marked entry points.
inline ComPtr<IComponentType> linkMarked(ISession* session, IModule* module) {
    std::vector<ComPtr<IEntryPoint>> entries(size_t(module->getDefinedEntryPointCount()));
    std::vector<IComponentType*> parts = {module};
    for (auto& entry : entries) {
        CHECK_OK(module->getDefinedEntryPoint(SlangInt32(parts.size() - 1), entry.writeRef()));
        parts.push_back(entry);
    }
    return link(session, parts);
}

inline std::string code(IComponentType* program, int entry = 0) {
    ComPtr<IBlob> made, said;
    const SlangResult result = program->getEntryPointCode(entry, 0, made.writeRef(), said.writeRef());
    if (SLANG_FAILED(result)) std::fputs(text(said).c_str(), stderr);
    CHECK_OK(result);
    return text(made);
}

// A module whose entry point `fill` stores `value`.
inline std::string kernel(const std::string& declarations, const std::string& value) {
    return declarations + "\nRWStructuredBuffer<float> result;\n"
        "[shader(\"compute\")] [numthreads(1, 1, 1)] void fill() { result[0] = " + value + "; }\n";
}
