//! Buffers, images and samplers.
//!
//! Buffers are always visible to the host, and images always in the general layout.

use ash::vk::{self, BufferUsageFlags as BufferUsage, MemoryPropertyFlags as Memory};

use super::{Gpu, Result};

#[derive(Clone, Copy, Debug)]
pub struct Buffer {
    pub handle: vk::Buffer,
    pub size: usize,
    memory: vk::DeviceMemory,
}

#[derive(Clone, Copy, Debug)]
pub struct ImageShape {
    pub kind: vk::ImageViewType,
    pub format: vk::Format,
    /// Bytes in one texel.
    pub texel_size: usize,
    pub extent: [u32; 3],
    /// Six for each cube.
    pub layers: u32,
    pub levels: u32,
    pub samples: vk::SampleCountFlags,
}

#[derive(Clone, Copy, Debug)]
pub struct Image {
    pub handle: vk::Image,
    pub view: vk::ImageView,
    pub shape: ImageShape,
}

impl ImageShape {
    /// Two dimensions, with one layer and one level.
    pub fn flat(format: vk::Format, texel_size: usize, [width, height]: [u32; 2]) -> Self {
        let (kind, samples) = (vk::ImageViewType::TYPE_2D, vk::SampleCountFlags::TYPE_1);
        ImageShape { kind, format, texel_size, extent: [width, height, 1], layers: 1, levels: 1, samples }
    }

    /// Flat, with four bytes of colour in each texel.
    pub fn picture(size: [u32; 2]) -> Self {
        ImageShape::flat(vk::Format::R8G8B8A8_UNORM, 4, size)
    }

    pub fn level_extent(&self, level: u32) -> [u32; 3] {
        self.extent.map(|size| (size >> level).max(1))
    }

    fn level_size(&self, level: u32) -> usize {
        let texels: usize = self.level_extent(level).map(|size| size as usize).iter().product();
        texels * self.layers as usize * self.texel_size
    }

    fn size(&self) -> usize {
        (0..self.levels).map(|level| self.level_size(level)).sum()
    }

    fn aspect(&self) -> vk::ImageAspectFlags {
        if self.format == vk::Format::D32_SFLOAT { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR }
    }

    /// Where each level lies in tightly packed texels: levels in order, and within each its layers.
    fn regions(&self) -> Vec<vk::BufferImageCopy> {
        let region = |level| {
            let [width, height, depth] = self.level_extent(level);
            let layers = vk::ImageSubresourceLayers::default().aspect_mask(self.aspect()).layer_count(self.layers);
            vk::BufferImageCopy::default()
                .buffer_offset((0..level).map(|earlier| self.level_size(earlier) as u64).sum())
                .image_subresource(layers.mip_level(level))
                .image_extent(vk::Extent3D { width, height, depth })
        };
        (0..self.levels).map(region).collect()
    }
}

impl Gpu {
    /// A buffer that any kind of descriptor can point to.
    pub fn buffer(&self, contents: &[u8]) -> Result<Buffer> {
        let shaders = BufferUsage::UNIFORM_BUFFER
            | BufferUsage::STORAGE_BUFFER
            | BufferUsage::UNIFORM_TEXEL_BUFFER
            | BufferUsage::STORAGE_TEXEL_BUFFER;
        self.buffer_for(shaders | BufferUsage::TRANSFER_SRC | BufferUsage::TRANSFER_DST, contents)
    }

    pub fn buffer_for(&self, usage: BufferUsage, contents: &[u8]) -> Result<Buffer> {
        let device = &self.device;
        // Vulkan has no empty buffers.
        let size = contents.len().max(1) as u64;
        let info = vk::BufferCreateInfo::default().size(size).usage(usage | BufferUsage::SHADER_DEVICE_ADDRESS);
        // SAFETY: the memory is allocated to the buffer's own requirements.
        let buffer = unsafe {
            let handle = self.own(device.create_buffer(&info, None)?, ash::Device::destroy_buffer);
            let requirements = device.get_buffer_memory_requirements(handle);
            let memory = self.allocate(requirements, Memory::HOST_VISIBLE | Memory::HOST_COHERENT)?;
            device.bind_buffer_memory(handle, memory, 0)?;
            Buffer { handle, size: contents.len(), memory }
        };
        self.with_contents(buffer, |bytes| bytes.copy_from_slice(contents))?;
        Ok(buffer)
    }

    /// Lends the buffer's bytes to the host.
    pub fn with_contents<T>(&self, buffer: Buffer, access: impl FnOnce(&mut [u8]) -> T) -> Result<T> {
        // SAFETY: the memory holds at least `size` bytes, and no work is in flight between submissions.
        unsafe {
            let start = self.device.map_memory(buffer.memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?;
            let result = access(std::slice::from_raw_parts_mut(start.cast(), buffer.size));
            self.device.unmap_memory(buffer.memory);
            Ok(result)
        }
    }

    pub fn read_buffer(&self, buffer: Buffer) -> Result<Vec<u8>> {
        self.with_contents(buffer, |bytes| bytes.to_vec())
    }

    pub fn buffer_view(&self, buffer: Buffer, format: vk::Format) -> Result<vk::BufferView> {
        let info = vk::BufferViewCreateInfo::default().buffer(buffer.handle).format(format).range(vk::WHOLE_SIZE);
        // SAFETY: the buffer belongs to this device.
        Ok(self.own(unsafe { self.device.create_buffer_view(&info, None) }?, ash::Device::destroy_buffer_view))
    }

    pub fn sampler(&self, info: &vk::SamplerCreateInfo) -> Result<vk::Sampler> {
        // SAFETY: the create info outlives the call.
        Ok(self.own(unsafe { self.device.create_sampler(info, None) }?, ash::Device::destroy_sampler))
    }

    /// An image with undefined texels.
    pub fn image(&self, shape: ImageShape, usage: vk::ImageUsageFlags) -> Result<Image> {
        use vk::{ImageCreateFlags as Flags, ImageType as Type, ImageViewType as View};
        let device = &self.device;
        let (image_type, flags) = match shape.kind {
            View::TYPE_1D | View::TYPE_1D_ARRAY => (Type::TYPE_1D, Flags::empty()),
            View::TYPE_3D => (Type::TYPE_3D, Flags::empty()),
            View::CUBE | View::CUBE_ARRAY => (Type::TYPE_2D, Flags::CUBE_COMPATIBLE),
            _ => (Type::TYPE_2D, Flags::empty()),
        };
        let [width, height, depth] = shape.extent;
        let info = vk::ImageCreateInfo::default()
            .flags(flags)
            .image_type(image_type)
            .format(shape.format)
            .extent(vk::Extent3D { width, height, depth })
            .mip_levels(shape.levels)
            .array_layers(shape.layers)
            .samples(shape.samples)
            .usage(usage | vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST);
        let whole = vk::ImageSubresourceRange::default()
            .aspect_mask(shape.aspect())
            .level_count(shape.levels)
            .layer_count(shape.layers);
        // SAFETY: the memory is allocated to the image's own requirements, and the view covers just that image.
        unsafe {
            let handle = self.own(device.create_image(&info, None)?, ash::Device::destroy_image);
            let memory = self.allocate(device.get_image_memory_requirements(handle), Memory::empty())?;
            device.bind_image_memory(handle, memory, 0)?;
            let view = vk::ImageViewCreateInfo::default().image(handle).view_type(shape.kind).format(shape.format);
            let view = device.create_image_view(&view.subresource_range(whole), None)?;
            let view = self.own(view, ash::Device::destroy_image_view);
            let to_general = [vk::ImageMemoryBarrier2::default()
                .image(handle)
                .subresource_range(whole)
                .new_layout(vk::ImageLayout::GENERAL)
                .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)];
            let dependency = vk::DependencyInfo::default().image_memory_barriers(&to_general);
            self.submit(|commands| device.cmd_pipeline_barrier2(commands, &dependency))?;
            Ok(Image { handle, view, shape })
        }
    }

    /// `texels` holds the levels in order, and within each level its layers.
    pub fn filled_image(&self, shape: ImageShape, usage: vk::ImageUsageFlags, texels: &[u8]) -> Result<Image> {
        if texels.len() != shape.size() {
            return Err(format!("the image takes {} bytes, not {}", shape.size(), texels.len()).into());
        }
        let (image, source) = (self.image(shape, usage)?, self.buffer(texels)?.handle);
        // SAFETY: the regions cover exactly the buffer and the image.
        self.submit(|commands| unsafe {
            self.device.cmd_copy_buffer_to_image(
                commands,
                source,
                image.handle,
                vk::ImageLayout::GENERAL,
                &shape.regions(),
            )
        })?;
        Ok(image)
    }

    pub fn read_image(&self, image: Image) -> Result<Vec<u8>> {
        let (copy, regions) = (self.buffer(&vec![0; image.shape.size()])?, image.shape.regions());
        // SAFETY: the regions cover exactly the image and the buffer.
        self.submit(|commands| unsafe {
            self.device.cmd_copy_image_to_buffer(
                commands,
                image.handle,
                vk::ImageLayout::GENERAL,
                copy.handle,
                &regions,
            )
        })?;
        self.read_buffer(copy)
    }

    /// Takes the device's own memory if some of it has the `needed` properties and there is room.
    pub fn allocate(&self, requirements: vk::MemoryRequirements, needed: Memory) -> Result<vk::DeviceMemory> {
        // SAFETY: the device belongs to the instance.
        let offered = unsafe { self.instance.get_physical_device_memory_properties(self.physical) };
        for wanted in [needed | Memory::DEVICE_LOCAL, needed] {
            for (index, memory_type) in (0..).zip(offered.memory_types_as_slice()) {
                if requirements.memory_type_bits & (1 << index) == 0 || !memory_type.property_flags.contains(wanted) {
                    continue;
                }
                let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
                let info =
                    vk::MemoryAllocateInfo::default().allocation_size(requirements.size).memory_type_index(index);
                // SAFETY: the type is one that the device offers.
                if let Ok(memory) = unsafe { self.device.allocate_memory(&info.push_next(&mut flags), None) } {
                    return Ok(self.own(memory, ash::Device::free_memory));
                }
            }
        }
        Err(format!("{} has no room for {} more bytes", self.name(), requirements.size).into())
    }
}
