//! Runs a kernel's SPIR-V on Vulkan.

use argot_vulkan::{Binding, Buffer, Descriptor, Gpu, Image};
use ash::vk::{self, DescriptorType};

use super::arguments::{Argument, Content};
use super::{Kernel, Result, device_limits};
use crate::ir::Decoration;
use crate::layout::{Leaf, Scope};
use crate::source::Span;

/// What an argument's bytes were copied into.
enum Upload {
    Buffer(Buffer),
    Image(Image),
}

pub fn run(kernel: Kernel, arguments: &mut Vec<Argument>, groups: [u32; 3]) -> Result<()> {
    let mut decorations = kernel.used.iter().flat_map(|&global| &kernel.defs.globals[global].decorations);
    if decorations.any(|decoration| matches!(decoration, Decoration::Heap(_))) {
        return Err("the shader follows a descriptor handle, and `argotc run` cannot fill a heap on Vulkan".into());
    }
    let gpu = Gpu::open()?;
    device_limits::check_kernel(&gpu, kernel)?;
    let leaves: Vec<_> = kernel.scopes().flat_map(leaves).collect();
    let (mut bindings, mut uploads) = (Vec::<Binding>::new(), Vec::new());
    let (mut pushed, mut constants) = (&[][..], Vec::new());
    for (index, argument) in arguments.iter().enumerate() {
        if let Content::Constant(id) = argument.content {
            constants.push((id, &argument.bytes[..]));
            continue;
        }
        match leaves[argument.leaf].bound_decorations(kernel.target)[..] {
            [Decoration::PushConstant, ..] if pushed.is_empty() => pushed = &argument.bytes,
            [Decoration::PushConstant, ..] if !argument.bytes.is_empty() => {
                return Err("two blocks of push constants would share their bytes; make them one global block".into());
            }
            [Decoration::Binding { set, binding }, ..] => {
                device_limits::check_resource(&gpu, argument, set, binding)?;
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
    device_limits::check_totals(&gpu, &bindings, &pushed)?;

    let parameters = gpu.parameters(&bindings, &pushed)?;
    if let Some(drawing) = kernel.drawing {
        let pictures = drawing.draw(&gpu, kernel, parameters, &constants)?;
        arguments.extend(pictures);
    } else {
        let name = if kernel.target.use_entry_point_name { kernel.entry } else { "main" };
        let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, kernel.code, name)?;
        gpu.dispatch(&gpu.compute_pipeline(&shader, parameters, &constants)?, groups)?;
    }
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
