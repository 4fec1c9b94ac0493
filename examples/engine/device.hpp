// Just enough Vulkan to draw one triangle into a picture. Nothing here knows of shaders or their parameters.
#pragma once

#include <vulkan/vulkan.h>

#include <cstring>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

inline void must(VkResult result) {
    if (result < 0) throw std::runtime_error("a Vulkan call failed with " + std::to_string(result));
}

constexpr uint32_t SIDE = 256;
constexpr VkFormat FORMAT = VK_FORMAT_R8G8B8A8_UNORM;

// The first device, with all that is made on it. A real engine would keep it from one frame to the next.
class Device {
    std::vector<std::function<void()>> undo;
    VkPhysicalDevice physical;
    uint32_t family = 0;

    VkDeviceMemory allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags wanted) {
        VkPhysicalDeviceMemoryProperties memory;
        vkGetPhysicalDeviceMemoryProperties(physical, &memory);
        uint32_t type = 0;
        while (!(needs.memoryTypeBits >> type & 1) || (memory.memoryTypes[type].propertyFlags & wanted) != wanted)
            type++;
        return make<VkDeviceMemory>(vkAllocateMemory, vkFreeMemory, VkMemoryAllocateInfo{
            .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = type});
    }

public:
    VkDevice handle;

    Device() {
        const VkApplicationInfo application{
            .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
        const VkInstanceCreateInfo about{
            .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
        VkInstance instance;
        must(vkCreateInstance(&about, nullptr, &instance));
        undo.push_back([=] { vkDestroyInstance(instance, nullptr); });
        uint32_t count = 1;
        must(vkEnumeratePhysicalDevices(instance, &count, &physical));
        if (count == 0) throw std::runtime_error("there is no Vulkan device");
        VkQueueFamilyProperties families[16];
        vkGetPhysicalDeviceQueueFamilyProperties(physical, &(count = 16), families);
        while (family + 1 < count && !(families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT)) family++;

        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
            .queueFamilyIndex = family, .queueCount = 1, .pQueuePriorities = &priority};
        VkPhysicalDeviceVulkan11Features older{
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .shaderDrawParameters = true};
        const VkPhysicalDeviceVulkan13Features features{
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .pNext = &older, .dynamicRendering = true};
        const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
            .pNext = &features, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
        must(vkCreateDevice(physical, &device, nullptr, &handle));
        undo.push_back([this] { vkDestroyDevice(handle, nullptr); });
    }

    Device(const Device&) = delete;

    ~Device() {
        for (; !undo.empty(); undo.pop_back()) undo.back()();
    }

    template <class Made> Made make(auto create, auto destroy, const auto& description) {
        Made made;
        must(create(handle, &description, nullptr, &made));
        undo.push_back([=, this] { destroy(handle, made, nullptr); });
        return made;
    }

    struct Buffer {
        VkBuffer handle;
        std::span<char> bytes;
    };

    // It starts as zeros, and stays mapped.
    Buffer buffer(size_t size, VkBufferUsageFlags usage) {
        const auto made = make<VkBuffer>(vkCreateBuffer, vkDestroyBuffer,
            VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage});
        VkMemoryRequirements needs;
        vkGetBufferMemoryRequirements(handle, made, &needs);
        const auto memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        void* bytes;
        must(vkBindBufferMemory(handle, made, memory, 0));
        must(vkMapMemory(handle, memory, 0, size, 0, &bytes));
        return {made, {static_cast<char*>(std::memset(bytes, 0, size)), size}};
    }

    VkPipeline pipeline(VkPipelineLayout layout, std::span<const VkPipelineShaderStageCreateInfo> stages) {
        const VkPipelineVertexInputStateCreateInfo inputs{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
        const VkPipelineInputAssemblyStateCreateInfo assembly{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
        const VkViewport viewport{0, 0, SIDE, SIDE, 0, 1};
        const VkRect2D scissor{{}, {SIDE, SIDE}};
        const VkPipelineViewportStateCreateInfo view{.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
            .viewportCount = 1, .pViewports = &viewport, .scissorCount = 1, .pScissors = &scissor};
        const VkPipelineRasterizationStateCreateInfo raster{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
        const VkPipelineMultisampleStateCreateInfo samples{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
        const VkPipelineColorBlendAttachmentState opaque{.colorWriteMask = 15};
        const VkPipelineColorBlendStateCreateInfo blend{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
            .attachmentCount = 1, .pAttachments = &opaque};
        const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
            .colorAttachmentCount = 1, .pColorAttachmentFormats = &FORMAT};
        const auto create = [](VkDevice device, auto description, auto allocator, VkPipeline* made) {
            return vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, description, allocator, made);
        };
        return make<VkPipeline>(create, vkDestroyPipeline, VkGraphicsPipelineCreateInfo{
            .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, .pNext = &rendering,
            .stageCount = uint32_t(stages.size()), .pStages = stages.data(), .pVertexInputState = &inputs,
            .pInputAssemblyState = &assembly, .pViewportState = &view, .pRasterizationState = &raster,
            .pMultisampleState = &samples, .pColorBlendState = &blend, .layout = layout});
    }

    // Draws three vertices with what `bind` sets, and gives the pixels.
    std::span<char> draw(const std::function<void(VkCommandBuffer)>& bind) {
        const auto image = make<VkImage>(vkCreateImage, vkDestroyImage, VkImageCreateInfo{
            .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, .imageType = VK_IMAGE_TYPE_2D, .format = FORMAT,
            .extent = {SIDE, SIDE, 1}, .mipLevels = 1, .arrayLayers = 1, .samples = VK_SAMPLE_COUNT_1_BIT,
            .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
        VkMemoryRequirements needs;
        vkGetImageMemoryRequirements(handle, image, &needs);
        must(vkBindImageMemory(handle, image, allocate(needs, 0), 0));
        const VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
        const auto view = make<VkImageView>(vkCreateImageView, vkDestroyImageView, VkImageViewCreateInfo{
            .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = image, .viewType = VK_IMAGE_VIEW_TYPE_2D,
            .format = FORMAT, .subresourceRange = whole});
        const Buffer pixels = buffer(SIDE * SIDE * 4, VK_BUFFER_USAGE_TRANSFER_DST_BIT);

        const auto pool = make<VkCommandPool>(vkCreateCommandPool, vkDestroyCommandPool,
            VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family});
        const VkCommandBufferAllocateInfo one{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
        const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        VkCommandBuffer commands;
        must(vkAllocateCommandBuffers(handle, &one, &commands));
        must(vkBeginCommandBuffer(commands, &begin));
        const auto await = [&](VkImageLayout before) {
            const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                .oldLayout = before, .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = image, .subresourceRange = whole};
            const auto all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
            vkCmdPipelineBarrier(commands, all, all, 0, 0, nullptr, 0, nullptr, 1, &barrier);
        };
        await(VK_IMAGE_LAYOUT_UNDEFINED);
        const VkRenderingAttachmentInfo target{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
        const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea = {{}, {SIDE, SIDE}},
            .layerCount = 1, .colorAttachmentCount = 1, .pColorAttachments = &target};
        vkCmdBeginRendering(commands, &rendering);
        bind(commands);
        vkCmdDraw(commands, 3, 1, 0, 0);
        vkCmdEndRendering(commands);
        await(VK_IMAGE_LAYOUT_GENERAL);
        const VkBufferImageCopy copy{
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {SIDE, SIDE, 1}};
        vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_GENERAL, pixels.handle, 1, &copy);
        const VkMemoryBarrier toHost{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
            .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT, .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
            0, 1, &toHost, 0, nullptr, 0, nullptr);
        must(vkEndCommandBuffer(commands));

        VkQueue queue;
        vkGetDeviceQueue(handle, family, 0, &queue);
        const VkSubmitInfo submit{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        must(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
        must(vkQueueWaitIdle(queue));
        return pixels.bytes;
    }
};
