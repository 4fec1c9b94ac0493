// A small engine written against slang.h. It knows nothing of a shader but what reflection says: it makes the pipeline
// layout from that, fills parameters by their names, and draws. With --watch it does so again after each edit.
//   engine SHADER PICTURE.ppm [--watch]
#include <slang.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <thread>

#include "device.hpp"

using namespace slang;
namespace fs = std::filesystem;

// What the engine offers. A shader takes any of these by naming a parameter or a field so.
const std::map<std::string, std::vector<float>> VALUES = {
    {"size", {SIDE, SIDE}}, {"center", {0.4f, 0.4f}}, {"rings", {9}},
    {"color", {1, 0.6f, 0.2f, 1}}, {"background", {0.05f, 0.1f, 0.25f, 1}},
};

struct Release {
    void operator()(ISlangUnknown* object) const { object->release(); }
};
template <class T> using Owned = std::unique_ptr<T, Release>;

// Calls `make` with places for its result and its diagnostics, and prints those.
template <class T> Owned<T> obtain(auto make) {
    T* made = nullptr;
    IBlob* said = nullptr;
    make(&made, &said);
    if (const Owned<IBlob> words{said}) std::cerr << static_cast<const char*>(words->getBufferPointer()) << std::endl;
    if (!made) throw std::runtime_error("the shader does not compile");
    return Owned<T>(made);
}

// A session reads each file once, so every edit gets a new one.
Owned<ISession> openSession(IGlobalSession* global) {
    const TargetDesc target{.format = SLANG_SPIRV, .profile = global->findProfile("spirv_1_5")};
    const SessionDesc description{.targets = &target, .targetCount = 1};
    return obtain<ISession>([&](auto made, auto) { global->createSession(description, made); });
}

Owned<IComponentType> linkAll(ISession* session, IModule* module) {
    std::vector<Owned<IEntryPoint>> entries;
    std::vector<IComponentType*> parts = {module};
    for (int i = 0; i < module->getDefinedEntryPointCount(); i++) {
        entries.push_back(obtain<IEntryPoint>([&](auto made, auto) { module->getDefinedEntryPoint(i, made); }));
        parts.push_back(entries.back().get());
    }
    const auto whole = obtain<IComponentType>([&](auto made, auto said) {
        session->createCompositeComponentType(parts.data(), SlangInt(parts.size()), made, said);
    });
    return obtain<IComponentType>([&](auto made, auto said) { whole->link(made, said); });
}

// Where a variable lies. Each offset that reflection gives counts from that of what holds the variable.
struct Place {
    size_t set = 0, binding = 0, nextSet = 0;
    std::span<char> bytes;

    Place inside(VariableLayoutReflection* variable) const {
        return {set + variable->getBindingSpace(DescriptorTableSlot),
            binding + variable->getOffset(DescriptorTableSlot),
            nextSet + variable->getOffset(SubElementRegisterSpace), bytes.subspan(variable->getOffset(Uniform))};
    }
};

// Every buffer and push constant of a program, with its values.
struct Parameters {
    Device& device;
    std::vector<std::map<uint32_t, VkBuffer>> sets;
    std::map<VkShaderStageFlags, std::vector<char>> pushed;

    // The fields of a scope, but for their bytes, count from `outer`.
    void addScope(VariableLayoutReflection* scope, bool isGlobal, VkShaderStageFlags stages) {
        TypeLayoutReflection* type = scope->getTypeLayout();
        Place place = Place{}.inside(scope), outer = isGlobal ? Place{} : place;
        if (VariableLayoutReflection* contents = type->getElementVarLayout()) {
            outer.bytes = addBuffer(type, place, stages);
            type = contents->getTypeLayout();
        }
        add(type, outer, "", stages);
    }

    std::span<char> addBuffer(TypeLayoutReflection* block, Place place, VkShaderStageFlags stages) {
        const size_t size = block->getElementTypeLayout()->getStride();
        if (size == 0) return {};
        if (block->getContainerVarLayout()->getTypeLayout()->getSize(PushConstantBuffer))
            return pushed[stages] = std::vector<char>(size);
        const Device::Buffer buffer = device.buffer(size, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
        sets.resize(std::max(sets.size(), place.set + 1));
        sets[place.set][uint32_t(place.binding)] = buffer.handle;
        return buffer.bytes;
    }

    void add(TypeLayoutReflection* type, Place place, const std::string& name, VkShaderStageFlags stages) {
        switch (type->getKind()) {
        case TypeReflection::Kind::Struct:
            for (unsigned i = 0; i < type->getFieldCount(); i++) {
                VariableLayoutReflection* field = type->getFieldByIndex(i);
                add(field->getTypeLayout(), place.inside(field), field->getName(), stages);
            }
            break;
        case TypeReflection::Kind::ParameterBlock:
            place.set = place.nextSet;
            place.binding = 0;
            [[fallthrough]];
        case TypeReflection::Kind::ConstantBuffer:
            place.bytes = addBuffer(type, place, stages);
            add(type->getElementVarLayout()->getTypeLayout(), place.inside(type->getElementVarLayout()), name, stages);
            break;
        default:
            if (type->getBindingRangeCount() && type->getDescriptorSetCount())
                throw std::runtime_error("this engine has no resource to give `" + name + "`");
            if (const auto value = VALUES.find(name); value != VALUES.end() && type->getSize())
                std::memcpy(place.bytes.data(), value->second.data(),
                    std::min(type->getSize(), value->second.size() * 4));
        }
    }
};

VkDescriptorSet makeSet(Device& device, const std::map<uint32_t, VkBuffer>& buffers, VkDescriptorSetLayout& layout) {
    const auto type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const auto& entry : buffers) bindings.push_back({entry.first, type, 1, VK_SHADER_STAGE_ALL_GRAPHICS});
    layout = device.make<VkDescriptorSetLayout>(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
        VkDescriptorSetLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
            .bindingCount = uint32_t(bindings.size()), .pBindings = bindings.data()});
    const VkDescriptorPoolSize room{type, uint32_t(bindings.size() + 1)};
    const auto pool = device.make<VkDescriptorPool>(vkCreateDescriptorPool, vkDestroyDescriptorPool,
        VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
            .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &room});
    const VkDescriptorSetAllocateInfo one{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool, .descriptorSetCount = 1, .pSetLayouts = &layout};
    VkDescriptorSet set;
    must(vkAllocateDescriptorSets(device.handle, &one, &set));
    for (const auto& [binding, buffer] : buffers) {
        const VkDescriptorBufferInfo whole{buffer, 0, VK_WHOLE_SIZE};
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = set,
            .dstBinding = binding, .descriptorCount = 1, .descriptorType = type, .pBufferInfo = &whole};
        vkUpdateDescriptorSets(device.handle, 1, &write, 0, nullptr);
    }
    return set;
}

VkPipelineShaderStageCreateInfo makeStage(Device& device, IComponentType* program, SlangUInt entry) {
    const auto code = obtain<IBlob>([&](auto made, auto said) { program->getEntryPointCode(entry, 0, made, said); });
    const SlangStage stage = program->getLayout()->getEntryPointByIndex(entry)->getStage();
    if (stage != SLANG_STAGE_VERTEX && stage != SLANG_STAGE_FRAGMENT)
        throw std::runtime_error("this engine has only a vertex and a fragment stage");
    const auto module = device.make<VkShaderModule>(vkCreateShaderModule, vkDestroyShaderModule,
        VkShaderModuleCreateInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
            .codeSize = code->getBufferSize(), .pCode = static_cast<const uint32_t*>(code->getBufferPointer())});
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage == SLANG_STAGE_VERTEX ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
        .module = module, .pName = "main"};
}

void draw(IComponentType* program, const std::string& picture) {
    ProgramLayout* reflection = obtain<IComponentType>([&](auto made, auto said) {
        if (program->getLayout(0, said)) (*made = program)->addRef();
    })->getLayout();
    Device device;
    Parameters parameters{device};
    parameters.addScope(reflection->getGlobalParamsVarLayout(), true, VK_SHADER_STAGE_ALL_GRAPHICS);
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    for (SlangUInt i = 0; i < reflection->getEntryPointCount(); i++) {
        stages.push_back(makeStage(device, program, i));
        parameters.addScope(reflection->getEntryPointByIndex(i)->getVarLayout(), false, stages.back().stage);
    }

    std::vector<VkDescriptorSetLayout> setLayouts(parameters.sets.size());
    std::vector<VkDescriptorSet> sets;
    for (const auto& buffers : parameters.sets) sets.push_back(makeSet(device, buffers, setLayouts[sets.size()]));
    std::vector<VkPushConstantRange> ranges;
    for (const auto& [users, bytes] : parameters.pushed) ranges.push_back({users, 0, uint32_t(bytes.size())});
    if (ranges.size() > 1) throw std::runtime_error("this engine has room for one block of push constants");
    const auto layout = device.make<VkPipelineLayout>(vkCreatePipelineLayout, vkDestroyPipelineLayout,
        VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
            .setLayoutCount = uint32_t(sets.size()), .pSetLayouts = setLayouts.data(),
            .pushConstantRangeCount = uint32_t(ranges.size()), .pPushConstantRanges = ranges.data()});

    const VkPipeline pipeline = device.pipeline(layout, stages);
    const std::span<char> pixels = device.draw([&](VkCommandBuffer commands) {
        const auto point = VK_PIPELINE_BIND_POINT_GRAPHICS;
        vkCmdBindPipeline(commands, point, pipeline);
        for (uint32_t i = 0; i < sets.size(); i++)
            vkCmdBindDescriptorSets(commands, point, layout, i, 1, &sets[i], 0, nullptr);
        for (const auto& [users, bytes] : parameters.pushed)
            vkCmdPushConstants(commands, layout, users, 0, uint32_t(bytes.size()), bytes.data());
    });
    std::ofstream file(picture, std::ios::binary);
    file << "P6 " << SIDE << ' ' << SIDE << " 255\n";
    for (size_t at = 0; at < pixels.size(); at += 4) file.write(&pixels[at], 3);
    if (!file.flush()) throw std::runtime_error("cannot write " + picture);
    std::cout << "drew " << picture << " with " << sets.size() << " descriptor sets" << std::endl;
}

fs::file_time_type writtenAt(const fs::path& file) {
    std::error_code whileItIsReplaced;
    return fs::last_write_time(file, whileItIsReplaced);
}

int main(int count, char** words) {
    if (count < 3) return std::cerr << "usage: engine SHADER PICTURE.ppm [--watch]\n", 2;
    const auto global = obtain<IGlobalSession>([](auto made, auto) { createGlobalSession(made); });
    std::map<fs::path, fs::file_time_type> watched = {{words[1], {}}};
    for (;;) {
        bool hasDrawn = false;
        for (auto& [file, time] : watched) time = writtenAt(file);
        try {
            const auto session = openSession(global.get());
            const auto module = obtain<IModule>([&](auto made, auto said) {
                if ((*made = session->loadModule(words[1], said))) (*made)->addRef();
            });
            for (int i = 0; i < module->getDependencyFileCount(); i++)
                watched.emplace(module->getDependencyFilePath(i), writtenAt(module->getDependencyFilePath(i)));
            draw(linkAll(session.get(), module.get()).get(), words[2]);
            hasDrawn = true;
        } catch (const std::runtime_error& error) {
            std::cerr << error.what() << std::endl;
        }
        if (count < 4) return !hasDrawn;
        const auto isUnchanged = [](const auto& entry) { return writtenAt(entry.first) == entry.second; };
        while (std::ranges::all_of(watched, isUnchanged)) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
}
