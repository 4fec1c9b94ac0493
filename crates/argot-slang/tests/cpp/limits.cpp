// What only our library promises: clear refusals, lenient lifetimes, threads, and no leak. It runs under
// AddressSanitizer where there is one.
#include <cstddef>
#include <cstring>
#include <thread>

#include "support.hpp"

using std::string;

static bool says(IBlob* blob, const char* words) { return text(blob).find(words) != string::npos; }

static void badArguments(IGlobalSession* global) {
    ComPtr<ISession> session = open(global);
    ComPtr<IComponentType> made;
    IComponentType* none = nullptr;
    CHECK(slang_createGlobalSession2(nullptr, nullptr) == SLANG_E_INVALID_ARG && !global->findProfile(nullptr));
    CHECK(!session->loadModule(nullptr) && !session->loadModuleFromSourceString("a", "a.slang", nullptr));
    CHECK(session->createCompositeComponentType(&none, 1, made.writeRef()) == SLANG_E_INVALID_ARG);
    CHECK(session->createCompositeComponentType(nullptr, -1, made.writeRef()) == SLANG_E_INVALID_ARG);
    CHECK(!spReflection_GetParameterCount(nullptr) && !spReflectionType_GetName(nullptr));

    IModule* module = load(session, "sound", kernel("", "1"));
    ProgramLayout* layout = module->getLayout();
    CHECK(!module->getLayout(3) && !layout->getParameterByIndex(9) && !layout->findTypeByName("<<"));
    CHECK(layout->findTypeByName("float") && !layout->getTypeLayout(nullptr));

    ComPtr<IBlob> blob;
    ComPtr<IComponentType> program = linkMarked(session, module);
    CHECK(program->getEntryPointCode(1, 0, blob.writeRef()) == SLANG_FAIL);
    CHECK(program->getEntryPointCode(0, 1, blob.writeRef()) == SLANG_E_INVALID_ARG);

    // A module belongs to its session.
    ComPtr<ISession> other = open(global);
    IComponentType* foreign = module;
    CHECK(other->createCompositeComponentType(&foreign, 1, made.writeRef()) == SLANG_E_INVALID_ARG);
}

// As an older header declares them. Each lies in just so many bytes, so the sanitiser sees a read past its end.
static void shortDescriptors(IGlobalSession* global) {
    const auto cut = [](auto description, size_t size) {
        description.structureSize = size;
        return std::vector<char>((char*)&description, (char*)&description + size);
    };
    TargetDesc target;
    target.format = SLANG_HLSL;
    const auto targetBytes = cut(target, offsetof(TargetDesc, flags));
    SessionDesc description;
    description.targets = (const TargetDesc*)targetBytes.data();
    description.targetCount = 1;
    const auto bytes = cut(description, offsetof(SessionDesc, flags));
    ComPtr<ISession> session;
    CHECK_OK(global->createSession(*(const SessionDesc*)bytes.data(), session.writeRef()));
    CHECK(code(linkMarked(session, load(session, "short", kernel("", "1")))).find("numthreads") != string::npos);
    description.structureSize = 0;
    CHECK(global->createSession(description, session.writeRef()) == SLANG_E_INVALID_ARG);
}

static void whatIsNotBuilt(IGlobalSession* global) {
    Settings settings;
    settings.format = SLANG_DXBC;
    ComPtr<ISession> session = open(global, settings);
    ComPtr<IComponentType> program = linkMarked(session, load(session, "direct", kernel("", "1")));
    ComPtr<IBlob> made, said;
    CHECK(program->getLayout()->getParameterByIndex(0)->getCategory() == UnorderedAccess);
    CHECK(program->getEntryPointCode(0, 0, made.writeRef(), said.writeRef()) == SLANG_E_NOT_IMPLEMENTED);
    CHECK(!made && says(said, "dxbc") && global->checkCompileTargetSupport(SLANG_DXBC) == SLANG_E_NOT_IMPLEMENTED);

    settings.options = {option(CompilerOptionName::TraceCoverage, 1)};
    CHECK(!open(global, settings)->loadModuleFromSourceString("a", "a.slang", "int a;", said.writeRef()));
    CHECK(says(said, "-trace-coverage"));

    session = open(global);
    IModule* module = load(session, "generic", "[shader(\"compute\")] [numthreads(1, 1, 1)] void f<T>(uniform T x) {}");
    program = linkMarked(session, module);
    EntryPointReflection* entry = program->getLayout(0, said.writeRef())->getEntryPointByIndex(0);
    CHECK(says(said, "specialised") && entry->getParameterCount() == 1 && !entry->getParameterByIndex(0));
}

// Slang itself fails to compile this.
static void interfaceParameters(IGlobalSession* global) {
    Settings settings;
    settings.format = SLANG_HLSL;
    ComPtr<ISession> session = open(global, settings);
    IModule* module = load(session, "values", kernel(R"(
        interface IGain { float gain(); }
        struct Loud : IGain { float gain() { return 6789.5; } }
        uniform IGain source;)", "source.gain()"));
    const SpecializationArg argument = SpecializationArg::fromType(module->getLayout()->findTypeByName("Loud"));
    ComPtr<IComponentType> specialized;
    CHECK_OK(linkMarked(session, module)->specialize(&argument, 1, specialized.writeRef()));
    CHECK(code(specialized).find("6789.5") != string::npos);
}

static void lifetimes(IGlobalSession*) {
    ComPtr<IGlobalSession> global;
    CHECK_OK(createGlobalSession(global.writeRef()));
    ComPtr<ISession> session = open(global);
    CHECK(session->addRef() == 2 && session->release() == 1);

    // Hosts give many modules one path, retry after a fault, and release a module that they never took.
    CHECK(!session->loadModuleFromSourceString("first", "", "int f( {"));
    IModule* first = session->loadModuleFromSourceString("first", "same.slang", "float f() { return 1; }");
    first->release();
    const string source = kernel("import first;", "f()");
    ComPtr<IModule> second = session->loadModuleFromSourceString("second", "same.slang", source.c_str());

    global = {};
    session = {};
    ComPtr<IComponentType> program = linkMarked(second->getSession(), second);
    second = {};
    CHECK(!code(program).empty() && program->getLayout()->getParameterByIndex(0)->getName() == string("result"));
}

static string compileAndWalk(ISession* session, int number) {
    const string name = "m" + std::to_string(number);
    ComPtr<IComponentType> program = linkMarked(session, load(session, name, kernel("", std::to_string(number))));
    CHECK(program->getLayout()->getGlobalParamsTypeLayout()->getBindingRangeCount() == 1);
    return code(program);
}

// Half of the threads share a session too.
static void threads(IGlobalSession* global) {
    ComPtr<ISession> shared = open(global);
    std::vector<string> results(32);
    std::vector<std::thread> workers;
    for (int worker = 0; worker < 4; worker++)
        workers.emplace_back([&, worker] {
            for (int number = worker; number < 32; number += 4)
                results[size_t(number)] = compileAndWalk(worker % 2 ? shared : open(global), number);
        });
    for (std::thread& worker : workers) worker.join();
    for (int number = 0; number < 32; number++) CHECK(results[size_t(number)] == compileAndWalk(open(global), number));
}

static void manySessions(IGlobalSession* global) {
    for (int number = 0; number < 1000; number++) compileAndWalk(open(global), number);
}

int main() {
    ComPtr<IGlobalSession> global;
    CHECK_OK(createGlobalSession(global.writeRef()));
    for (auto test :
        {badArguments, shortDescriptors, whatIsNotBuilt, interfaceParameters, lifetimes, threads, manySessions})
        test(global);
}
