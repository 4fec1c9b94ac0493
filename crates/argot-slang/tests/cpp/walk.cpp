// Prints all that reflection says of some modules, so that the answers of two libraries can be compared.
//   walk spirv|hlsl FOLDER MODULE...
// A line `// find: NAME` in a module also prints the type of that name, with its layouts.
#include <fstream>
#include <iostream>

#include "support.hpp"

using Kind = TypeReflection::Kind;
using std::string;

static string show(const char* value) { return value ? value : "null"; }
template <class T> static string show(T number) { return std::to_string(static_cast<long long>(number)); }
template <class T> static string fact(const char* label, T value) { return string(" ") + label + "=" + show(value); }
static void line(int depth, const string& words) { std::cout << string(size_t(depth), ' ') << words << std::endl; }

static string fullName(TypeReflection* type) {
    ComPtr<IBlob> name;
    if (!type || SLANG_FAILED(type->getFullName(name.writeRef()))) return "null";
    // Slang spells these with its inner workings.
    if (type->getKind() == Kind::Pointer || type->getResourceShape() == SLANG_TEXTURE_SUBPASS) return "built-in";
    string words = text(name);
    const size_t at = words.find("PushConstantDataLayout");
    return at == string::npos ? words : words.erase(at, 12);
}

template <class T> static string attributes(T* marked) {
    string words;
    for (unsigned i = 0; i < marked->getUserAttributeCount(); i++) {
        Attribute* attribute = marked->getUserAttributeByIndex(i);
        words += " [" + show(attribute->getName());
        for (unsigned j = 0; j < attribute->getArgumentCount(); j++) {
            int whole = 0;
            float real = 0;
            size_t size = 0;
            words += " " + fullName(attribute->getArgumentType(j)) + ":";
            if (const char* chars = attribute->getArgumentValueString(j, &size)) words += string(chars, size);
            if (SLANG_SUCCEEDED(attribute->getArgumentValueInt(j, &whole))) words += "i" + show(whole);
            if (SLANG_SUCCEEDED(attribute->getArgumentValueFloat(j, &real))) words += "f" + std::to_string(real);
        }
        words += "]";
    }
    return words;
}

template <class T> static string modifiers(T* marked) {
    string words;
    for (unsigned id = Modifier::Shared; id <= Modifier::InOut; id++)
        if (marked->findModifier(Modifier::ID(id))) words += fact("modifier", id);
    return words;
}

static string describe(TypeReflection* type) {
    if (!type) return "null";
    string words = "{" + fullName(type) + fact("kind", type->getKind());
    if (type->getResourceShape() != SLANG_TEXTURE_SUBPASS) words += fact("name", type->getName());
    const auto add = [&](const char* label, auto value) { words += value ? fact(label, value) : ""; };
    add("rows", type->getRowCount());
    add("columns", type->getColumnCount());
    add("scalar", type->getScalarType());
    add("count", type->getElementCount());
    add("shape", type->getResourceShape());
    add("access", type->getResourceAccess());
    add("fields", type->getFieldCount());
    if (type->getElementType()) words += " element=" + fullName(type->getElementType());
    if (type->getResourceResultType()) words += " result=" + fullName(type->getResourceResultType());
    return words + attributes(type) + "}";
}

static string describe(VariableReflection* variable) {
    if (!variable) return "null";
    string words = show(variable->getName()) + ":" + fullName(variable->getType());
    int64_t whole = 0;
    if (variable->hasDefaultValue()) words += " default";
    if (SLANG_SUCCEEDED(variable->getDefaultValueInt(&whole))) words += fact("int", whole);
    return words + modifiers(variable) + attributes(variable);
}

static string describe(FunctionReflection* function) {
    string words = show(function->getName()) + "(";
    for (unsigned i = 0; i < function->getParameterCount(); i++)
        words += describe(function->getParameterByIndex(i)) + ";";
    return words + ") " + fullName(function->getReturnType()) + modifiers(function) + attributes(function);
}

static string places(VariableLayoutReflection* variable) {
    string words;
    const bool isSetsOnly = variable->getTypeLayout() && variable->getCategory() == SubElementRegisterSpace;
    for (unsigned i = 1; i < SLANG_PARAMETER_CATEGORY_COUNT; i++) {
        if (isSetsOnly && i != SubElementRegisterSpace) continue;
        const auto category = SlangParameterCategory(i);
        const size_t offset = variable->getOffset(category), space = variable->getBindingSpace(category);
        if (offset || space) words += " @" + show(i) + ":" + show(offset) + "," + show(space);
    }
    return words;
}

static void walkRanges(int depth, TypeLayoutReflection* type) {
    for (SlangInt i = 0; i < type->getBindingRangeCount(); i++) {
        VariableReflection* leaf = type->getBindingRangeLeafVariable(i);
        line(depth, "range" + fact("type", type->getBindingRangeType(i))
            + fact("count", type->getBindingRangeBindingCount(i))
            + fact("leaf", type->getBindingRangeLeafTypeLayout(i)->getKind())
            + fact("of", leaf ? leaf->getName() : nullptr) + fact("set", type->getBindingRangeDescriptorSetIndex(i))
            + fact("first", type->getBindingRangeFirstDescriptorRangeIndex(i))
            + fact("ranges", type->getBindingRangeDescriptorRangeCount(i))
            + fact("specializable", type->isBindingRangeSpecializable(i))
            + (leaf ? fact("format", type->getBindingRangeImageFormat(i)) : ""));
    }
    for (SlangInt i = 0; i < type->getDescriptorSetCount(); i++) {
        string words = "set" + fact("space", type->getDescriptorSetSpaceOffset(i));
        for (SlangInt j = 0; j < type->getDescriptorSetDescriptorRangeCount(i); j++)
            words += " (type=" + show(type->getDescriptorSetDescriptorRangeType(i, j))
                + fact("category", type->getDescriptorSetDescriptorRangeCategory(i, j))
                + fact("index", type->getDescriptorSetDescriptorRangeIndexOffset(i, j))
                + fact("count", type->getDescriptorSetDescriptorRangeDescriptorCount(i, j)) + ")";
        line(depth, words);
    }
    for (SlangInt i = 0; i < type->getSubObjectRangeCount(); i++)
        line(depth, "object" + fact("range", type->getSubObjectRangeBindingRangeIndex(i))
            + fact("space", type->getSubObjectRangeSpaceOffset(i)) + places(type->getSubObjectRangeOffset(i)));
}

static void walkVariable(int depth, const string& label, VariableLayoutReflection* variable);

static string measures(TypeLayoutReflection* type) {
    string words = fact("kind", type->getKind()) + fact("category", type->getParameterCategory());
    for (unsigned i = 0; i < type->getCategoryCount(); i++) {
        const auto category = SlangParameterCategory(type->getCategoryByIndex(i));
        words += " #" + show(category) + ":" + show(type->getSize(category)) + "/" + show(type->getStride(category))
            + "/" + show(type->getElementStride(category));
    }
    if (type->getSize()) words += fact("align", type->getAlignment());
    return type->getKind() == Kind::Matrix ? words + fact("order", type->getMatrixLayoutMode()) : words;
}

static void walkType(int depth, TypeLayoutReflection* type) {
    const Kind kind = type->getKind();
    // Slang makes up a type for an entry point's parameters.
    const bool isMadeUp = type->getType() && kind == Kind::Struct && type->getType()->getFieldCount() == 0;
    line(depth, "layout" + measures(type) + " " + describe(isMadeUp ? nullptr : type->getType()));
    if (kind != Kind::Scalar && kind != Kind::Vector && kind != Kind::Matrix) walkRanges(depth, type);
    for (unsigned i = 0; i < type->getFieldCount(); i++)
        walkVariable(depth + 1, "field" + fact("ranges", type->getFieldBindingRangeOffset(i)),
            type->getFieldByIndex(i));
    if (VariableLayoutReflection* counter = type->getExplicitCounter())
        line(depth + 1, "counter" + places(counter) + fact("range", type->getExplicitCounterBindingRangeOffset()));
    if (VariableLayoutReflection* container = type->getContainerVarLayout()) {
        line(depth + 1, "container" + places(container) + measures(container->getTypeLayout()));
        line(depth + 1, "element" + places(type->getElementVarLayout()));
        walkType(depth + 1, type->getElementVarLayout()->getTypeLayout());
        TypeLayoutReflection* shifted = type->getElementTypeLayout();
        for (unsigned i = 0; i < shifted->getFieldCount(); i++)
            line(depth + 1, "shifted" + places(shifted->getFieldByIndex(i)));
        walkRanges(depth + 1, shifted);
    } else if (TypeLayoutReflection* element = type->getElementTypeLayout()) {
        // Slang lays out what a pointer points at by the rules of the buffer around it, though its code does not.
        if (kind == Kind::Pointer) line(depth + 1, "of " + describe(element->getType()));
        else if (kind == Kind::Vector || kind == Kind::Matrix) line(depth + 1, "of" + measures(element));
        else walkType(depth + 1, element);
    }
}

static void walkVariable(int depth, const string& label, VariableLayoutReflection* variable) {
    string words = label + " " + describe(variable->getVariable()) + places(variable);
    words += fact("binding", variable->getBindingIndex()) + "," + show(variable->getBindingSpace());
    if (variable->getStage()) words += fact("stage", variable->getStage());
    if (variable->getImageFormat()) words += fact("format", variable->getImageFormat());
    if (const char* semantic = variable->getSemanticName())
        words += fact("semantic", semantic) + "," + show(variable->getSemanticIndex());
    line(depth, words);
    walkType(depth + 1, variable->getTypeLayout());
}

static void walkDeclaration(int depth, DeclReflection* declaration) {
    using Sort = DeclReflection::Kind;
    const Sort sort = declaration->getKind();
    const string name = show(declaration->getName());
    // Slang lists what it makes up itself, too.
    if (sort == Sort::Unsupported || name[0] == '$' || name.rfind("SLANG_", 0) == 0) return;
    if (sort == Sort::Variable && fullName(declaration->asVariable()->getType()).find("SLANG_") != string::npos) return;
    string words = "declaration " + name + fact("kind", sort);
    if (sort == Sort::Variable) words += " " + describe(declaration->asVariable());
    if (sort == Sort::Func) words += " " + describe(declaration->asFunction());
    if (sort == Sort::Struct || sort == Sort::Enum) words += " " + describe(declaration->getType());
    if (sort == Sort::Generic) {
        GenericReflection* generic = declaration->asGeneric();
        words += fact("inner", generic->getInnerKind());
        for (unsigned i = 0; i < generic->getTypeParameterCount(); i++) {
            VariableReflection* parameter = generic->getTypeParameter(i);
            words += fact("type", parameter->getName());
            for (unsigned j = 0; j < generic->getTypeParameterConstraintCount(parameter); j++)
                words += ":" + fullName(generic->getTypeParameterConstraintType(parameter, j));
        }
        for (unsigned i = 0; i < generic->getValueParameterCount(); i++)
            words += " " + describe(generic->getValueParameter(i));
    }
    line(depth, words);
    if (sort == Sort::Generic) return walkDeclaration(depth + 1, declaration->asGeneric()->getInnerDecl());
    for (DeclReflection* child : declaration->getChildren()) walkDeclaration(depth + 1, child);
}

static void walkFound(ProgramLayout* layout, const string& name) {
    TypeReflection* type = layout->findTypeByName(name.c_str());
    line(0, "find " + name + " " + describe(type));
    if (!type) return;
    for (unsigned i = 0; i < type->getFieldCount(); i++) line(1, describe(type->getFieldByIndex(i)));
    if (type->getKind() == Kind::Interface) return;
    walkType(1, layout->getTypeLayout(type));
    line(1, "structured" + measures(layout->getTypeLayout(type, LayoutRules::DefaultStructuredBuffer)));
    line(1, "constant" + measures(layout->getTypeLayout(type, LayoutRules::DefaultConstantBuffer)));
}

template <class T> static void listParameters(int depth, T* scope) {
    for (unsigned i = 0; i < scope->getParameterCount(); i++) {
        VariableLayoutReflection* parameter = scope->getParameterByIndex(i);
        line(depth, "parameter " + show(parameter->getName()) + places(parameter));
    }
}

static void walkProgram(ProgramLayout* layout) {
    line(0, "program" + fact("parameters", layout->getParameterCount())
        + fact("buffer", layout->getGlobalConstantBufferBinding())
        + fact("size", layout->getGlobalConstantBufferSize()));
    listParameters(0, layout);
    walkVariable(0, "globals", layout->getGlobalParamsVarLayout());
    for (SlangUInt i = 0; i < layout->getEntryPointCount(); i++) {
        EntryPointReflection* entry = layout->getEntryPointByIndex(i);
        SlangUInt size[3] = {}, wave = 0;
        entry->getComputeThreadGroupSize(3, size);
        entry->getComputeWaveSize(&wave);
        line(0, "entry " + describe(entry->getFunction()) + fact("as", entry->getNameOverride())
            + fact("stage", entry->getStage()) + fact("x", size[0]) + fact("y", size[1]) + fact("z", size[2])
            + fact("wave", wave) + fact("samples", entry->usesAnySampleRateInput())
            + fact("buffer", entry->hasDefaultConstantBuffer()));
        listParameters(1, entry);
        walkVariable(1, "scope", entry->getVarLayout());
        if (entry->getResultVarLayout()) walkVariable(1, "result", entry->getResultVarLayout());
    }
}

int main(int count, char** words) {
    CHECK(count > 3);
    ComPtr<IGlobalSession> global;
    CHECK_OK(createGlobalSession(global.writeRef()));
    for (int i = 3; i < count; i++) {
        Settings settings;
        settings.format = string(words[1]) == "hlsl" ? SLANG_HLSL : SLANG_SPIRV;
        settings.folder = words[2];
        ComPtr<ISession> session = open(global, settings);
        IModule* module = load(session, words[i]);
        walkDeclaration(0, module->getModuleReflection());
        ComPtr<IComponentType> program = linkMarked(session, module);
        CHECK(program->getLayout());
        walkProgram(program->getLayout());
        std::ifstream source(module->getFilePath());
        const string mark = "// find: ";
        for (string text; std::getline(source, text);)
            if (text.rfind(mark, 0) == 0) walkFound(program->getLayout(), text.substr(mark.size()));
    }
}
