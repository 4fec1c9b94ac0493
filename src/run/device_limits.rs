//! Holds a kernel and its arguments against what a Vulkan device can do. A driver takes all of this on trust.

use argot_vulkan::{Binding, Gpu, ImageShape};
use ash::vk::{self, DescriptorType as Kind, FormatFeatureFlags as Ability, SubgroupFeatureFlags as Waves};
use rspirv::dr::Operand;
use rspirv::spirv::Capability;

use super::arguments::{Argument, Content};
use super::{Kernel, Result};
use crate::emit::bindings::requirements::Requirements;
use crate::emit::spirv;
use crate::ir::{Packing, Space, Type};
use crate::layout::bytes::Rules;

/// Drivers keep a table as long as the highest binding, and state no limit.
const HIGHEST_BINDING: u32 = 0xffff;

fn at_most(gpu: &Gpu, what: &str, needed: usize, most: u32) -> Result<()> {
    if needed > most as usize {
        return Err(format!("the shader needs {needed} {what}, and {} has {most}", gpu.name()).into());
    }
    Ok(())
}

pub fn check_kernel(gpu: &Gpu, kernel: Kernel) -> Result<()> {
    let (limits, size) = (gpu.properties().limits, kernel.group_size);
    if size.iter().zip(limits.max_compute_work_group_size).any(|(&count, most)| count > most)
        || size.iter().fold(1, |all: u32, &count| all.saturating_mul(count)) > limits.max_compute_work_group_invocations
    {
        return Err(format!("{} cannot run groups of {size:?} threads", gpu.name()).into());
    }
    at_most(gpu, "bytes of shared memory", shared_bytes(kernel)?, limits.max_compute_shared_memory_size)?;
    check_features(gpu, kernel.code)
}

pub fn check_draw(gpu: &Gpu, [width, height, _]: [u32; 3], attributes: usize, colors: usize) -> Result<()> {
    let limits = gpu.properties().limits;
    at_most(gpu, "columns of pixels", width as usize, limits.max_framebuffer_width.min(limits.max_image_dimension2_d))?;
    at_most(gpu, "rows of pixels", height as usize, limits.max_framebuffer_height.min(limits.max_image_dimension2_d))?;
    at_most(gpu, "vertex attributes", attributes, limits.max_vertex_input_attributes)?;
    at_most(gpu, "colour attachments", colors, limits.max_color_attachments)
}

/// Tightly packed, which is the least that any driver takes.
fn shared_bytes(kernel: Kernel) -> Result<usize> {
    let (defs, mut total) = (kernel.defs, 0_usize);
    for (_, global) in defs.globals.iter().filter(|(id, global)| global.space == Space::Workgroup && kernel.uses(*id)) {
        let (mut ty, mut count) = (global.ty, 1_usize);
        while let Type::Array(element, length) = defs.types[ty] {
            (ty, count) = (element, count.saturating_mul(kernel.sizes.length(length)? as usize));
        }
        let size = Rules::new(Packing::Scalar, kernel.target).footprint(defs, ty).size;
        total = total.saturating_add(count.saturating_mul(size as usize));
    }
    Ok(total)
}

fn check_features(gpu: &Gpu, code: &[u8]) -> Result<()> {
    let module = spirv::parse(&ash::util::read_spv(&mut std::io::Cursor::new(code))?).map_err(|error| error.message)?;
    let (needs, abilities) = (Requirements::new(&module), &gpu.abilities);
    let features = needs.features.iter().filter(|name| !abilities.has_feature(name)).cloned();
    let extensions = needs.extensions.iter().filter(|name| !abilities.has_extension(name)).map(|name| name.to_string());
    let offered = gpu.wave_operations();
    let waves = module.capabilities.iter().filter_map(|inst| match inst.operands[..] {
        [Operand::Capability(needed)] if !offered.contains(wave_operations(needed)) => Some(format!("{needed:?}")),
        _ => None,
    });
    let missing: Vec<_> = features.chain(extensions).chain(waves).collect();
    if !missing.is_empty() {
        return Err(format!("the shader needs {}, which {} lacks", missing.join(", "), gpu.name()).into());
    }
    Ok(())
}

fn wave_operations(capability: Capability) -> Waves {
    match capability {
        Capability::GroupNonUniformVote => Waves::VOTE,
        Capability::GroupNonUniformArithmetic => Waves::ARITHMETIC,
        Capability::GroupNonUniformBallot => Waves::BALLOT,
        Capability::GroupNonUniformShuffle => Waves::SHUFFLE,
        Capability::GroupNonUniformShuffleRelative => Waves::SHUFFLE_RELATIVE,
        Capability::GroupNonUniformClustered => Waves::CLUSTERED,
        Capability::GroupNonUniformQuad => Waves::QUAD,
        _ => Waves::empty(),
    }
}

/// Of an argument that is bound through a descriptor.
pub fn check_resource(gpu: &Gpu, argument: &Argument, set: u32, binding: u32) -> Result<()> {
    let (limits, size) = (gpu.properties().limits, argument.bytes.len());
    if set >= limits.max_bound_descriptor_sets || binding > HIGHEST_BINDING {
        return Err(format!("{} has no binding {binding} in set {set}", gpu.name()).into());
    }
    let by_access = |written, read| if argument.is_writable { written } else { read };
    let (fits, format) = match &argument.content {
        Content::Block => (size <= limits.max_uniform_buffer_range as usize, None),
        Content::Texture(texture) => {
            let offered = gpu.format_properties(texture.shape.format).optimal_tiling_features;
            let is_offered = offered.contains(by_access(Ability::STORAGE_IMAGE, Ability::SAMPLED_IMAGE));
            (image_fits(&limits, texture.shape), Some((texture.shape.format, is_offered)))
        }
        Content::Buffer(elements) => match elements.format {
            Some(format) => {
                let needed = by_access(Ability::STORAGE_TEXEL_BUFFER, Ability::UNIFORM_TEXEL_BUFFER);
                let is_offered = gpu.format_properties(format).buffer_features.contains(needed);
                (size / elements.stride <= limits.max_texel_buffer_elements as usize, Some((format, is_offered)))
            }
            None => (size <= limits.max_storage_buffer_range as usize, None),
        },
        Content::Counter | Content::Sampler(_) | Content::Constant(_) => (true, None),
    };
    match (fits, format) {
        (false, _) => Err(format!("`{}` is larger than {} allows", argument.name, gpu.name()).into()),
        (_, Some((format, false))) => {
            Err(format!("{} cannot use the format {format:?} for `{}`", gpu.name(), argument.name).into())
        }
        _ => Ok(()),
    }
}

fn image_fits(limits: &vk::PhysicalDeviceLimits, shape: ImageShape) -> bool {
    use vk::ImageViewType as View;
    let most = match shape.kind {
        View::TYPE_1D | View::TYPE_1D_ARRAY => limits.max_image_dimension1_d,
        View::TYPE_3D => limits.max_image_dimension3_d,
        View::CUBE | View::CUBE_ARRAY => limits.max_image_dimension_cube,
        _ => limits.max_image_dimension2_d,
    };
    shape.extent.iter().all(|&count| count <= most) && shape.layers <= limits.max_image_array_layers
}

/// Of everything that is bound beside the pipeline.
pub fn check_totals(gpu: &Gpu, bindings: &[Binding], push_constants: &[u8]) -> Result<()> {
    let limits = gpu.properties().limits;
    let sampled = [Kind::SAMPLED_IMAGE, Kind::COMBINED_IMAGE_SAMPLER, Kind::UNIFORM_TEXEL_BUFFER];
    let stored = [Kind::STORAGE_IMAGE, Kind::STORAGE_TEXEL_BUFFER];
    let classes: [(&str, &[Kind], u32); 5] = [
        ("samplers", &[Kind::SAMPLER, Kind::COMBINED_IMAGE_SAMPLER], limits.max_per_stage_descriptor_samplers),
        ("constant buffers", &[Kind::UNIFORM_BUFFER], limits.max_per_stage_descriptor_uniform_buffers),
        ("storage buffers", &[Kind::STORAGE_BUFFER], limits.max_per_stage_descriptor_storage_buffers),
        ("read-only textures", &sampled, limits.max_per_stage_descriptor_sampled_images),
        ("writable textures", &stored, limits.max_per_stage_descriptor_storage_images),
    ];
    let count = |kinds: &[Kind]| bindings.iter().filter(|bound| kinds.contains(&bound.descriptor.kind)).count();
    classes.into_iter().try_for_each(|(what, kinds, most)| at_most(gpu, what, count(kinds), most))?;
    at_most(gpu, "resources", bindings.len() - count(&[Kind::SAMPLER]), limits.max_per_stage_resources)?;
    at_most(gpu, "bytes of push constants", push_constants.len(), limits.max_push_constants_size)
}
