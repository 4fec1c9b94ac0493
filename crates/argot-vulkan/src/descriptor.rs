//! Turns a list of resources and their bindings into a pipeline layout and filled descriptor sets.

use ash::vk::{self, DescriptorType as Kind, Handle};

use super::{Buffer, Gpu, Image, Result};

/// Vulkan reads only the fields that `kind` calls for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Descriptor {
    pub kind: Kind,
    pub buffer: vk::Buffer,
    pub texels: vk::BufferView,
    pub image: vk::ImageView,
    pub sampler: vk::Sampler,
    /// A KHR or an NV handle.
    pub acceleration_structure: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Binding {
    pub set: u32,
    pub binding: u32,
    /// The index in an array of resources.
    pub element: u32,
    pub descriptor: Descriptor,
}

/// Everything that is bound beside a pipeline.
#[derive(Clone, Debug)]
pub struct Parameters {
    pub layout: vk::PipelineLayout,
    pub sets: Vec<vk::DescriptorSet>,
    pub push_constants: Vec<u8>,
    /// The stages of the layout's push-constant range.
    pub push_stages: vk::ShaderStageFlags,
}

impl Descriptor {
    pub fn buffer(kind: Kind, buffer: Buffer) -> Self {
        Descriptor { kind, buffer: buffer.handle, ..Self::default() }
    }

    pub fn image(kind: Kind, image: Image) -> Self {
        Descriptor { kind, image: image.view, ..Self::default() }
    }

    pub fn sampler(sampler: vk::Sampler) -> Self {
        Descriptor { kind: Kind::SAMPLER, sampler, ..Self::default() }
    }

    pub fn at(self, set: u32, binding: u32) -> Binding {
        Binding { set, binding, element: 0, descriptor: self }
    }
}

impl Gpu {
    /// Derives the layout from the bindings, all visible to every stage.
    pub fn parameters(&self, bindings: &[Binding], push_constants: &[u8]) -> Result<Parameters> {
        let set_count = bindings.iter().map(|binding| binding.set + 1).max().unwrap_or(0);
        let set_layouts = (0..set_count).map(|set| self.set_layout(bindings, set)).collect::<Result<Vec<_>>>()?;
        let push_stages = vk::ShaderStageFlags::ALL;
        let range = vk::PushConstantRange { stage_flags: push_stages, offset: 0, size: push_constants.len() as u32 };
        let ranges = Vec::from_iter((range.size > 0).then_some(range));
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&ranges);
        // SAFETY: the set layouts belong to this device.
        let layout = unsafe { self.device.create_pipeline_layout(&info, None) }?;
        Ok(Parameters {
            layout: self.own(layout, ash::Device::destroy_pipeline_layout),
            sets: self.descriptor_sets(&set_layouts, bindings)?,
            push_constants: push_constants.to_vec(),
            push_stages,
        })
    }

    fn set_layout(&self, bindings: &[Binding], set: u32) -> Result<vk::DescriptorSetLayout> {
        let mut slots: Vec<vk::DescriptorSetLayoutBinding> = Vec::new();
        for bound in bindings.iter().filter(|bound| bound.set == set) {
            match slots.iter_mut().find(|slot| slot.binding == bound.binding) {
                Some(slot) => slot.descriptor_count = slot.descriptor_count.max(bound.element + 1),
                None => slots.push(
                    vk::DescriptorSetLayoutBinding::default()
                        .binding(bound.binding)
                        .descriptor_type(bound.descriptor.kind)
                        .descriptor_count(bound.element + 1)
                        .stage_flags(vk::ShaderStageFlags::ALL),
                ),
            }
        }
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&slots);
        // SAFETY: the create info outlives the call.
        let layout = unsafe { self.device.create_descriptor_set_layout(&info, None) }?;
        Ok(self.own(layout, ash::Device::destroy_descriptor_set_layout))
    }

    /// One set for each layout. `bindings` fills every slot of them.
    pub fn descriptor_sets(
        &self,
        layouts: &[vk::DescriptorSetLayout],
        bindings: &[Binding],
    ) -> Result<Vec<vk::DescriptorSet>> {
        if layouts.is_empty() {
            return Ok(Vec::new());
        }
        let one_of = |bound: &Binding| vk::DescriptorPoolSize { ty: bound.descriptor.kind, descriptor_count: 1 };
        let sizes: Vec<_> = bindings.iter().map(one_of).collect();
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(layouts.len() as u32).pool_sizes(&sizes);
        // SAFETY: the pool has room for exactly these sets.
        let sets = unsafe {
            let pool = self.own(self.device.create_descriptor_pool(&info, None)?, ash::Device::destroy_descriptor_pool);
            let allocation = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(layouts);
            self.device.allocate_descriptor_sets(&allocation)?
        };
        for bound in bindings {
            self.write_descriptor(sets[bound.set as usize], bound);
        }
        Ok(sets)
    }

    fn write_descriptor(&self, set: vk::DescriptorSet, bound: &Binding) {
        let Descriptor { kind, buffer, texels, image, sampler, acceleration_structure } = bound.descriptor;
        let buffers = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
        let images = [vk::DescriptorImageInfo { sampler, image_view: image, image_layout: vk::ImageLayout::GENERAL }];
        let (texels, khr, nv) =
            ([texels], [Handle::from_raw(acceleration_structure)], [Handle::from_raw(acceleration_structure)]);
        let mut khr = vk::WriteDescriptorSetAccelerationStructureKHR::default().acceleration_structures(&khr);
        let mut nv = vk::WriteDescriptorSetAccelerationStructureNV::default().acceleration_structures(&nv);
        let write = vk::WriteDescriptorSet::default()
            .dst_set(set)
            .dst_binding(bound.binding)
            .dst_array_element(bound.element)
            .descriptor_type(kind)
            .descriptor_count(1);
        let write = match kind {
            Kind::UNIFORM_BUFFER | Kind::STORAGE_BUFFER => write.buffer_info(&buffers),
            Kind::UNIFORM_TEXEL_BUFFER | Kind::STORAGE_TEXEL_BUFFER => write.texel_buffer_view(&texels),
            Kind::ACCELERATION_STRUCTURE_KHR => write.push_next(&mut khr),
            Kind::ACCELERATION_STRUCTURE_NV => write.push_next(&mut nv),
            _ => write.image_info(&images),
        };
        // SAFETY: the set was just allocated, so nothing uses it.
        unsafe { self.device.update_descriptor_sets(&[write], &[]) }
    }
}
