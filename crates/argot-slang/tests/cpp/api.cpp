// What holds for Slang's library and for ours alike.
//   api FOLDER    where it may write files
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>

#include "support.hpp"

using std::string;

static string folder;

static void save(const string& name, const string& bytes) {
    std::ofstream(folder + "/" + name, std::ios::binary) << bytes;
}

static bool has(const string& whole, const string& part) { return whole.find(part) != string::npos; }

static Settings inFolder(SlangCompileTarget format = SLANG_SPIRV) {
    Settings settings;
    settings.folder = folder;
    settings.format = format;
    return settings;
}

static ComPtr<IEntryPoint> entryPoint(IModule* module, const char* name) {
    ComPtr<IEntryPoint> entry;
    CHECK_OK(module->findEntryPointByName(name, entry.writeRef()));
    return entry;
}

// The values that a SPIR-V module gives one decoration, in order.
static std::vector<uint32_t> decorations(const string& module, uint32_t decoration) {
    std::vector<uint32_t> words(module.size() / 4), found;
    std::memcpy(words.data(), module.data(), module.size());
    const uint32_t decorateWithValue = 4 << 16 | 71;
    for (size_t at = 5; at < words.size(); at += words[at] >> 16)
        if (words[at] == decorateWithValue && words[at + 2] == decoration) found.push_back(words[at + 3]);
    return found;
}
static const uint32_t BINDING = 33;

static const string CURVES = R"(
    interface ICurve { float at(float x); };
    struct Line : ICurve { float slope; float at(float x) { return slope * x + 1234.5; } };
    struct Bowl : ICurve { float depth; float at(float x) { return x * x - depth + 6789.5; } };)";

static void modules(IGlobalSession* global) {
    save("top.slang", kernel("import shared_part; import given;", "part() + given()"));
    save("shared-part.slang", "public float part() { return 2; }");
    ComPtr<ISession> session = open(global, inFolder());
    IModule* given = session->loadModuleFromSourceString("given", "far/away.slang", "float given() { return 3; }");
    IModule* top = load(session, "top");
    CHECK(top == session->loadModule("top.slang") && top->getSession() == session);
    CHECK(session->getGlobalSession() == global);
    CHECK(top->getName() == string("top") && has(top->getUniqueIdentity(), "top.slang"));
    CHECK(session->getLoadedModuleCount() == 3 && session->getLoadedModule(0) == given);
    CHECK(session->getLoadedModule(2) == top && has(session->getLoadedModule(1)->getFilePath(), "shared-part.slang"));
    CHECK(given == session->loadModuleFromSourceString("given", "far/away.slang", "float given() { return 3; }"));
    CHECK(!session->loadModuleFromSourceString("given", "far/away.slang", "float given() { return 4; }"));
    CHECK(!code(linkMarked(session, top)).empty());

    ComPtr<IEntryPoint> entry;
    ComPtr<IBlob> said;
    CHECK(top->getDefinedEntryPoint(7, entry.writeRef()) == SLANG_E_INVALID_ARG);
    CHECK(top->findAndCheckEntryPoint("lost", SLANG_STAGE_VERTEX, entry.writeRef(), said.writeRef()) == SLANG_FAIL);
    CHECK(has(text(said), "lost"));

    ComPtr<IComponentType> component;
    CHECK_OK(top->queryInterface(IComponentType::getTypeGuid(), (void**)component.writeRef()));
    CHECK(component->getLayout() == top->getLayout());
    CHECK(top->queryInterface(IEntryPoint::getTypeGuid(), (void**)entry.writeRef()) == SLANG_E_NO_INTERFACE);
}

static void serializedModules(IGlobalSession* global) {
    ComPtr<IBlob> bytes;
    {
        ComPtr<ISession> session = open(global, inFolder());
        CHECK_OK(load(session, "packed", "public float packed() { return 4321.5; }")->serialize(bytes.writeRef()));
    }
    ComPtr<ISession> session = open(global, inFolder(SLANG_HLSL));
    CHECK(session->loadModuleFromIRBlob("packed", "packed.slang-module", bytes));
    CHECK(has(code(linkMarked(session, load(session, "user", kernel("import packed;", "packed()")))), "4321.5"));
}

// Two modules have a `main`, and each has a resource among its parameters.
static void entryPointsShareALayout(IGlobalSession* global) {
    ComPtr<ISession> session = open(global);
    IModule* first = load(session, "first", R"(
        Texture2D unused;
        [shader("vertex")] float4 main(uniform Texture2D heights) : SV_Position { return heights.Load(0); })");
    IModule* second = load(session, "second", R"(
        [shader("fragment")] float4 main(uniform Texture2D colors) : SV_Target { return colors.Load(0); })");
    ComPtr<IComponentType> program =
        link(session, {first, second, entryPoint(first, "main"), entryPoint(second, "main")});
    for (uint32_t entry = 0; entry < 2; entry++) {
        VariableLayoutReflection* scope = program->getLayout()->getEntryPointByIndex(entry)->getVarLayout();
        CHECK(scope->getOffset(DescriptorTableSlot) == entry + 1);
        CHECK(decorations(code(program, int(entry)), BINDING) == std::vector<uint32_t>{entry + 1});
        ComPtr<IMetadata> metadata;
        CHECK_OK(program->getEntryPointMetadata(entry, 0, metadata.writeRef()));
        for (uint32_t binding = 0; binding < 3; binding++) {
            bool isUsed = false;
            CHECK_OK(metadata->isParameterLocationUsed(
                SLANG_PARAMETER_CATEGORY_DESCRIPTOR_TABLE_SLOT, 0, binding, isUsed));
            CHECK(isUsed == (binding == entry + 1));
        }
    }
}

static void renaming(IGlobalSession* global) {
    Settings settings;
    settings.options = {option(CompilerOptionName::VulkanUseEntryPointName, 1)};
    ComPtr<ISession> session = open(global, settings);
    IModule* module = load(session, "renamed", kernel("", "1"));
    ComPtr<IComponentType> renamed;
    CHECK_OK(entryPoint(module, "fill")->renameEntryPoint("otherName", renamed.writeRef()));
    ComPtr<IComponentType> program = link(session, {module, renamed});
    EntryPointReflection* entry = program->getLayout()->getEntryPointByIndex(0);
    CHECK(entry->getName() == string("fill") && entry->getNameOverride() == string("otherName"));
    CHECK(has(code(program), "otherName"));
}

static string hash(IGlobalSession* global, const string& value, SlangCompileTarget format) {
    save("hashed.slang", "public static const float hashed = " + value + ";");
    ComPtr<ISession> session = open(global, inFolder(format));
    ComPtr<IBlob> digest;
    IModule* module = load(session, "root", kernel("import hashed;", "hashed"));
    linkMarked(session, module)->getEntryPointHash(0, 0, digest.writeRef());
    return text(digest);
}

static void hashes(IGlobalSession* global) {
    const string usual = hash(global, "1", SLANG_SPIRV);
    CHECK(usual.size() == 20 && usual == hash(global, "1", SLANG_SPIRV));
    CHECK(usual != hash(global, "2", SLANG_SPIRV) && usual != hash(global, "1", SLANG_HLSL));

    ComPtr<ISession> session = open(global);
    ComPtr<IComponentType> program = linkMarked(session, load(session, "words", kernel("", "getStringHash(\"hi\")")));
    size_t size = 0;
    CHECK(program->getLayout()->getHashedStringCount() == 1);
    CHECK(program->getLayout()->getHashedString(0, &size) == string("hi") && size == 2);
    CHECK(spComputeStringHash("hi", 2) == 'h' * 65599 + 'i');
}

static void linkTimeConstants(IGlobalSession* global) {
    ComPtr<ISession> session = open(global);
    IModule* module = load(session, "open", kernel(R"(
        extern static const int count;
        struct Table { float4 rows[count]; };
        ConstantBuffer<Table> table;)", "table.rows[0].x"));
    CHECK(module->getLayout()->findTypeByName("Table"));
    IModule* settled = load(session, "settled", "export static const int count = 5;");
    ComPtr<IComponentType> program = link(session, {module, settled, entryPoint(module, "fill")});
    TypeReflection* rows = program->getLayout()->findTypeByName("Table")->getFieldByIndex(0)->getType();
    CHECK(rows->getElementCount((SlangReflection*)program->getLayout()) == 5 && !code(program).empty());

    IModule* sized = load(session, "sized", R"(
        extern static const int count = 0;
        [shader("compute")] [numthreads(count, 1, 1)] void run() {})");
    ComPtr<IComponentType> unsettled = compose(session, {sized, entryPoint(sized, "run")});
    CHECK(unsettled->getLayout() && unsettled->getLayout()->getEntryPointCount() == 1);
    SlangUInt size[3] = {};
    link(session, {unsettled, settled})->getLayout()->getEntryPointByIndex(0)->getComputeThreadGroupSize(3, size);
    CHECK(size[0] == 5);
}

static void specializing(IGlobalSession* global) {
    ComPtr<ISession> session = open(global, inFolder(SLANG_HLSL));
    IModule* module = load(session, "plot", CURVES + R"(
        RWStructuredBuffer<float> result;
        [shader("compute")] [numthreads(1, 1, 1)] void plot<C : ICurve, let N : int>(uniform C curve) {
            result[N] = curve.at(result[0]);
        })");
    ComPtr<IComponentType> generic = compose(session, {module, entryPoint(module, "plot")}), specialized, linked;
    CHECK(generic->getSpecializationParamCount() == 2);
    ProgramLayout* layout = generic->getLayout();
    SpecializationArg arguments[] = {
        SpecializationArg::fromType(layout->findTypeByName("Bowl")), SpecializationArg::fromExpr("77")};
    CHECK_OK(generic->specialize(arguments, 2, specialized.writeRef()));
    CHECK_OK(specialized->link(linked.writeRef()));
    CHECK(linked->getSpecializationParamCount() == 0);
    CHECK(has(code(linked), "6789.5") && has(code(linked), "77") && !has(code(linked), "1234.5"));

    ComPtr<IBlob> said;
    arguments[0] = SpecializationArg::fromType(layout->findTypeByName("float"));
    CHECK(SLANG_FAILED(generic->specialize(arguments, 2, specialized.writeRef(), said.writeRef())));
    CHECK(has(text(said), "error"));
}

static void interfaceParameters(IGlobalSession* global) {
    ComPtr<ISession> session = open(global, inFolder(SLANG_HLSL));
    IModule* module = load(session, "values", kernel(CURVES + "uniform ICurve curve;", "curve.at(result[1])"));
    ProgramLayout* layout = module->getLayout();
    TypeLayoutReflection* globals = layout->getGlobalParamsTypeLayout()->getElementTypeLayout();
    CHECK(globals->getBindingRangeType(0) == BindingType::ExistentialValue && globals->isBindingRangeSpecializable(0));

    ComPtr<IComponentType> program = compose(session, {module, entryPoint(module, "fill")}), specialized;
    const SpecializationArg argument = SpecializationArg::fromType(layout->findTypeByName("Bowl"));
    CHECK(program->getSpecializationParamCount() == 1);
    CHECK_OK(program->specialize(&argument, 1, specialized.writeRef()));
    CHECK(specialized->getSpecializationParamCount() == 0);
}

static void conformances(IGlobalSession* global) {
    ComPtr<ISession> session = open(global, inFolder(SLANG_HLSL));
    const string value = "createDynamicObject<ICurve, float>(uint(result[1]), 2).at(result[2])";
    IModule* module = load(session, "mixed", kernel(CURVES, value));
    ProgramLayout* layout = module->getLayout();
    TypeReflection *curve = layout->findTypeByName("ICurve"), *bowl = layout->findTypeByName("Bowl");
    TypeReflection* line = layout->findTypeByName("Line");
    ComPtr<ITypeConformance> conformance;
    CHECK_OK(session->createTypeConformanceComponentType(line, curve, conformance.writeRef(), 9, nullptr));
    CHECK(has(code(link(session, {module, entryPoint(module, "fill"), conformance})), "1234.5"));
    uint32_t id = 0, header[4] = {};
    CHECK_OK(session->getTypeConformanceWitnessSequentialID(bowl, curve, &id));
    CHECK_OK(session->getDynamicObjectRTTIBytes(bowl, curve, header, sizeof header));
    CHECK(header[0] == 1 && header[2] == id);
}

static void lookingUp(IGlobalSession* global) {
    ComPtr<ISession> session = open(global);
    ProgramLayout* layout = load(session, "names", CURVES + R"(
        struct Row<T : ICurve, let N : int> { T items[N]; T first() { return items[0]; } };
        int twice(int x) { return 2 * x; }
        float3 twice(float3 x) { return 2 * x; }
        T same<T>(T x) { return x; })")->getLayout();
    TypeReflection *line = layout->findTypeByName("Line"), *curve = layout->findTypeByName("ICurve");
    TypeReflection* vector = layout->findTypeByName("float3");
    CHECK(line == layout->findTypeByName("Line"));
    CHECK(layout->isSubType(line, curve) && !layout->isSubType(vector, curve));
    CHECK(layout->findVarByNameInType(line, "slope")->getType()->getScalarType() == TypeReflection::Float32);
    CHECK(layout->findFunctionByNameInType(line, "at")->getParameterCount() == 1);
    CHECK(!layout->findFunctionByName("thrice") && !layout->findVarByNameInType(line, "depth"));

    FunctionReflection* twice = layout->findFunctionByName("twice");
    CHECK(twice->isOverloaded() && twice->getOverloadCount() == 2);
    CHECK(twice->specializeWithArgTypes(1, &vector)->getReturnType() == vector);
    CHECK(layout->findFunctionByName("same")->specializeWithArgTypes(1, &line)->getReturnType() == line);
    CHECK(layout->findFunctionByName("same<Line>")->getReturnType() == line);

    TypeReflection* row = layout->findTypeByName("Row<Line, 3>");
    GenericReflection* generic = row->getGenericContainer();
    CHECK(generic->getConcreteType(generic->getTypeParameter(0)) == line);
    CHECK(generic->getConcreteIntVal(generic->getValueParameter(0)) == 3);
    CHECK(layout->findFunctionByNameInType(row, "first")->getReturnType() == line);

    TypeReflection* open = layout->findTypeByName("Row");
    const GenericArgType kinds[] = {SLANG_GENERIC_ARG_TYPE, SLANG_GENERIC_ARG_INT};
    GenericArgReflection values[2];
    values[0].typeVal = line;
    values[1].intVal = 3;
    generic = layout->specializeGeneric(open->getGenericContainer(), 2, kinds, values, nullptr);
    CHECK(session->getTypeLayout(open->applySpecializations(generic))->getSize() == 48);

    TypeReflection* buffer = session->getContainerType(row, ContainerType::StructuredBuffer);
    CHECK(session->getTypeLayout(buffer)->getElementTypeLayout()->getStride() == 12);
    ComPtr<IBlob> json;
    CHECK_OK(layout->toJson(json.writeRef()));
    CHECK(has(text(json), "\"parameters\""));
}

static void optionEntries(IGlobalSession* global) {
    Settings settings;
    const int shaderResources = 2;
    settings.options = {
        option(CompilerOptionName::VulkanBindShiftAll, shaderResources, 10),
        option(CompilerOptionName::VulkanBindShift, shaderResources << 24 | 1, 20),
        option(CompilerOptionName::MatrixLayoutColumn, 1),
        {CompilerOptionName::MacroDefine, {CompilerOptionValueKind::String, 0, 0, "SLOT", "t3"}},
    };
    ComPtr<ISession> session = open(global, settings);
    ProgramLayout* layout = load(session, "shifted", R"(
        Texture2D near : register(SLOT);
        Texture2D far : register(t4, space1);
        struct Spin { float3x3 matrix; };
        ConstantBuffer<Spin> spin;)")->getLayout();
    CHECK(layout->getParameterByIndex(0)->getBindingIndex() == 13);
    CHECK(layout->getParameterByIndex(1)->getBindingIndex() == 24);
    TypeLayoutReflection* spin = layout->getParameterByIndex(2)->getTypeLayout()->getElementTypeLayout();
    CHECK(spin->getFieldByIndex(0)->getTypeLayout()->getMatrixLayoutMode() == SLANG_MATRIX_LAYOUT_COLUMN_MAJOR);
    CHECK(global->findProfile("no_such") == SLANG_PROFILE_UNKNOWN && global->findCapability("spirv_1_5"));
}

static void commandLines(IGlobalSession* global) {
    const char* words[] = {"-target", "hlsl", "-profile", "sm_6_0", "-DVALUE=2468.5"};
    SessionDesc description;
    ComPtr<ISlangUnknown> storage;
    CHECK_OK(global->parseCommandLineArguments(5, words, &description, storage.writeRef()));
    CHECK(description.targetCount == 1 && description.targets[0].format == SLANG_HLSL);
    global->setLanguagePrelude(SLANG_SOURCE_LANGUAGE_HLSL, "// from the host\n");
    ComPtr<ISession> session;
    CHECK_OK(global->createSession(description, session.writeRef()));
    const string hlsl = code(linkMarked(session, load(session, "lined", kernel("", "VALUE"))));
    CHECK(has(hlsl, "2468.5") && has(hlsl, "// from the host"));
}

static void compileRequests(IGlobalSession* global) {
    save("older.slang", kernel("uniform float2x2 spin;", "helper() * SCALE"));
    SlangCompileRequest* request = spCreateCompileRequest(global);
    const int target = spAddCodeGenTarget(request, SLANG_HLSL);
    spSetTargetProfile(request, target, spFindProfile(global, "sm_6_0"));
    const int unit = spAddTranslationUnit(request, SLANG_SOURCE_LANGUAGE_SLANG, nullptr);
    spTranslationUnit_addPreprocessorDefine(request, unit, "SCALE", "1357.5");
    spAddTranslationUnitSourceFile(request, unit, (folder + "/older.slang").c_str());
    spAddTranslationUnitSourceString(request, unit, "helper.slang", "float helper() { return result[1]; }");
    const int entry = spAddEntryPoint(request, unit, "fill", SLANG_STAGE_COMPUTE);
    CHECK_OK(spCompile(request));
    CHECK(has(spGetEntryPointSource(request, entry), "1357.5") && has(spGetDependencyFilePath(request, 0), "older"));
    VariableLayoutReflection* spin = ProgramLayout::get(request)->getParameterByIndex(0);
    CHECK(spin->getName() == string("spin"));
    CHECK(spin->getTypeLayout()->getMatrixLayoutMode() == SLANG_MATRIX_LAYOUT_ROW_MAJOR);
    spDestroyCompileRequest(request);

    save("faulty.slang", kernel("", "nowhere"));
    ComPtr<ICompileRequest> second;
    CHECK_OK(global->createCompileRequest(second.writeRef()));
    string heard, path = folder + "/faulty.slang";
    const auto hear = [](const char* message, void* all) { *static_cast<string*>(all) += message; };
    second->setDiagnosticCallback(hear, &heard);
    const char* words[] = {path.c_str(), "-target", "spirv", "-entry", "fill", "-stage", "compute", "-O0"};
    CHECK_OK(second->processCommandLineArguments(words, 8));
    CHECK(SLANG_FAILED(second->compile()) && has(heard, "nowhere"));
}

// The host's own, which outlives every session.
struct Archive : ISlangFileSystem {
    std::map<string, string> files;
    uint32_t references = 0;

    SLANG_NO_THROW uint32_t SLANG_MCALL addRef() override { return ++references; }
    SLANG_NO_THROW uint32_t SLANG_MCALL release() override { return --references; }
    SLANG_NO_THROW void* SLANG_MCALL castAs(const SlangUUID&) override { return nullptr; }
    SLANG_NO_THROW SlangResult SLANG_MCALL queryInterface(const SlangUUID&, void**) override {
        return SLANG_E_NO_INTERFACE;
    }
    SLANG_NO_THROW SlangResult SLANG_MCALL loadFile(const char* path, ISlangBlob** blob) override {
        const auto found = files.find(std::filesystem::path(path).lexically_normal().generic_string());
        if (found == files.end()) return SLANG_E_NOT_FOUND;
        *blob = slang_createBlob(found->second.data(), found->second.size());
        return SLANG_OK;
    }
};

static void fileSystems(IGlobalSession* global) {
    Archive archive;
    archive.files = {{"pack/top.slang", kernel("#include \"../bias.h\"", "BIAS")}, {"bias.h", "#define BIAS 97.25"}};
    {
        Settings settings = inFolder(SLANG_HLSL);
        settings.folder = "pack";
        settings.files = &archive;
        ComPtr<ISession> session = open(global, settings);
        IModule* module = load(session, "top");
        archive.files["bias.h"] = "#error the session has read this already";
        CHECK(archive.references > 0 && has(code(linkMarked(session, module)), "97.25"));
    }
    CHECK(archive.references == 0);
}

int main(int count, char** words) {
    CHECK(count == 2);
    std::filesystem::create_directories(folder = words[1]);
    ComPtr<IGlobalSession> global;
    CHECK_OK(createGlobalSession(global.writeRef()));
    for (auto test : {modules, serializedModules, entryPointsShareALayout, renaming, hashes, linkTimeConstants,
             specializing, interfaceParameters, conformances, lookingUp, optionEntries, commandLines, compileRequests,
             fileSystems})
        test(global);
}
