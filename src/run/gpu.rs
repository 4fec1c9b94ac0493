//! Runs a kernel's SPIR-V on Vulkan.

use ash::vk::{self, DescriptorType};

use super::arguments::{Argument, Content};
use super::vulkan::{Binding, Buffer, Descriptor, Gpu, Image};
use super::{Kernel, Result};
use crate::ir::Decoration;
use crate::layout::{Leaf, Scope};
use crate::source::Span;

/// Drivers keep a table as long as the highest binding, and state no limit.
const HIGHEST_BINDING: u32 = 0xffff;

/// What an argument's bytes were copied into.
enum Upload {
    Buffer(Buffer),
    Image(Image),
}

pub fn run(kernel: Kernel, arguments: &mut [Argument], groups: [u32; 3]) -> Result<()> {
    let gpu = Gpu::open()?;
    check_limits(&gpu, kernel, arguments)?;
    let leaves: Vec<_> =
        [&kernel.layout.globals, &kernel.layout.entry_points[0]].into_iter().flat_map(leaves).collect();
    let (mut bindings, mut uploads) = (Vec::<Binding>::new(), Vec::new());
    let (mut pushed, mut constants) = (&[][..], Vec::new());
    for (index, argument) in arguments.iter().enumerate() {
        if let Content::Constant(id) = argument.content {
            constants.push((id, &argument.bytes[..]));
            continue;
        }
        match leaves[argument.leaf].bound_decorations(kernel.target)[..] {
            [Decoration::PushConstant, ..] => pushed = &argument.bytes,
            [Decoration::Binding { set, binding }, ..] => {
                if set >= gpu.properties().limits.max_bound_descriptor_sets || binding > HIGHEST_BINDING {
                    return Err(format!("{} has no binding {binding} in set {set}", gpu.name()).into());
                }
                let (descriptor, upload) = create(&gpu, argument)?;
                uploads.extend(upload.filter(|_| argument.is_writable).map(|upload| (index, upload)));
                let binding = Binding { element: argument.element, ..descriptor.at(set, binding) };
                add_binding(&mut bindings, binding, &argument.name)?;
            }
            // A block without bytes is not bound.
            _ => {}
        }
    }
    let mut pushed = pushed.to_vec();
    pushed.resize(pushed.len().next_multiple_of(4), 0);
    if pushed.len() > gpu.properties().limits.max_push_constants_size as usize {
        return Err(format!("{} has no room for {} bytes of push constants", gpu.name(), pushed.len()).into());
    }

    let name = if kernel.target.use_entry_point_name { kernel.entry } else { "main" };
    let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, kernel.code, name)?;
    gpu.dispatch(&gpu.compute_pipeline(&shader, gpu.parameters(&bindings, &pushed)?, &constants)?, groups)?;
    for (index, upload) in uploads {
        arguments[index].bytes = match upload {
            Upload::Buffer(buffer) => gpu.read_buffer(buffer)?,
            Upload::Image(image) => gpu.read_image(image)?,
        };
    }
    Ok(())
}

fn leaves(scope: &Scope) -> impl Iterator<Item = Leaf> {
    let of_parameters = scope.parameters.iter().flat_map(|(_, variable)| scope.leaves(variable));
    std::iter::once(scope.buffer_leaf("", Span::NONE)).chain(of_parameters)
}

/// A sampler at the binding of the texture before it makes that a combined one.
fn add_binding(bindings: &mut Vec<Binding>, new: Binding, name: &str) -> Result<()> {
    let place = |binding: &Binding| (binding.set, binding.binding, binding.element);
    match bindings.iter_mut().find(|old| place(old) == place(&new)).map(|old| &mut old.descriptor) {
        None => bindings.push(new),
        Some(old) if (old.kind, new.descriptor.kind) == (DescriptorType::SAMPLED_IMAGE, DescriptorType::SAMPLER) => {
            (old.kind, old.sampler) = (DescriptorType::COMBINED_IMAGE_SAMPLER, new.descriptor.sampler);
        }
        Some(_) => return Err(format!("`{name}` shares its binding with another parameter").into()),
    }
    Ok(())
}

/// A driver takes on trust that these are kept.
fn check_limits(gpu: &Gpu, kernel: Kernel, arguments: &[Argument]) -> Result<()> {
    let (limits, size) = (gpu.properties().limits, kernel.group_size);
    if size.iter().zip(limits.max_compute_work_group_size).any(|(&count, most)| count > most)
        || size.iter().fold(1, |all: u32, &count| all.saturating_mul(count)) > limits.max_compute_work_group_invocations
    {
        return Err(format!("{} cannot run groups of {size:?} threads", gpu.name()).into());
    }
    let fits = |argument: &&Argument| match &argument.content {
        Content::Block => argument.bytes.len() <= limits.max_uniform_buffer_range as usize,
        Content::Texture(texture) => {
            let is_deep = texture.shape.kind == vk::ImageViewType::TYPE_3D;
            let most = if is_deep { limits.max_image_dimension3_d } else { limits.max_image_dimension2_d };
            texture.shape.extent.iter().all(|&count| count <= most)
                && texture.shape.layers <= limits.max_image_array_layers
        }
        _ => argument.bytes.len() <= limits.max_storage_buffer_range as usize,
    };
    match arguments.iter().find(|argument| !fits(argument)) {
        Some(argument) => Err(format!("`{}` is larger than {} allows", argument.name, gpu.name()).into()),
        None => Ok(()),
    }
}

fn create(gpu: &Gpu, argument: &Argument) -> Result<(Descriptor, Option<Upload>)> {
    let (kind, format) = match &argument.content {
        Content::Sampler(sampler) => {
            let info = vk::SamplerCreateInfo::default()
                .mag_filter(sampler.filter)
                .min_filter(sampler.filter)
                .address_mode_u(sampler.address)
                .address_mode_v(sampler.address)
                .address_mode_w(sampler.address);
            return Ok((Descriptor::sampler(gpu.sampler(&info)?), None));
        }
        Content::Texture(texture) => {
            let (kind, usage) = match argument.is_writable {
                true => (DescriptorType::STORAGE_IMAGE, vk::ImageUsageFlags::STORAGE),
                false => (DescriptorType::SAMPLED_IMAGE, vk::ImageUsageFlags::SAMPLED),
            };
            let image = gpu.filled_image(texture.shape, usage, &argument.bytes)?;
            return Ok((Descriptor::image(kind, image), Some(Upload::Image(image))));
        }
        Content::Buffer(elements) if elements.format.is_some() => match argument.is_writable {
            true => (DescriptorType::STORAGE_TEXEL_BUFFER, elements.format),
            false => (DescriptorType::UNIFORM_TEXEL_BUFFER, elements.format),
        },
        Content::Buffer(_) | Content::Counter => (DescriptorType::STORAGE_BUFFER, None),
        Content::Block | Content::Constant(_) => (DescriptorType::UNIFORM_BUFFER, None),
    };
    let buffer = gpu.buffer(&argument.bytes)?;
    let texels = format.map(|format| gpu.buffer_view(buffer, format)).transpose()?.unwrap_or_default();
    Ok((Descriptor { texels, ..Descriptor::buffer(kind, buffer) }, Some(Upload::Buffer(buffer))))
}
