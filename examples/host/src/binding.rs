//! Short ways to the usual descriptors, and to parameters whose layouts come from generated bindings.

use ash::vk;

use crate::{Binding, Buffer, Descriptor, Gpu, ImageShape, Parameters, Picture, Result};

impl Gpu {
    /// A combined texture and sampler that filters linearly and repeats.
    pub fn texture(&self, picture: &Picture) -> Result<Descriptor> {
        let texels = picture.pixels.as_flattened();
        let image = self.filled_image(ImageShape::picture(picture.size), vk::ImageUsageFlags::SAMPLED, texels)?;
        let linear = vk::SamplerCreateInfo::default().mag_filter(vk::Filter::LINEAR).min_filter(vk::Filter::LINEAR);
        let sampler = self.sampler(&linear)?;
        Ok(Descriptor { sampler, ..Descriptor::image(vk::DescriptorType::COMBINED_IMAGE_SAMPLER, image) })
    }

    pub fn constant_buffer(&self, contents: &[u8]) -> Result<Descriptor> {
        Ok(Descriptor::buffer(vk::DescriptorType::UNIFORM_BUFFER, self.buffer(contents)?))
    }

    pub fn storage_buffer(&self, contents: &[u8]) -> Result<Descriptor> {
        Ok(Descriptor::buffer(vk::DescriptorType::STORAGE_BUFFER, self.buffer(contents)?))
    }

    /// What a shader's pointer to the buffer holds.
    pub fn address(&self, buffer: Buffer) -> vk::DeviceAddress {
        // SAFETY: every buffer is created with an address.
        unsafe { self.device.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(buffer.handle)) }
    }

    /// Takes over layouts that were just created on this device, and fills a descriptor set for each.
    pub fn adopt_layouts(
        &self,
        sets: &[vk::DescriptorSetLayout],
        layout: vk::PipelineLayout,
        bindings: &[Binding],
    ) -> Result<Parameters> {
        for &set in sets {
            self.own(set, ash::Device::destroy_descriptor_set_layout);
        }
        Ok(Parameters {
            layout: self.own(layout, ash::Device::destroy_pipeline_layout),
            sets: self.descriptor_sets(sets, bindings)?,
            push_constants: Vec::new(),
            push_stages: vk::ShaderStageFlags::empty(),
        })
    }
}
