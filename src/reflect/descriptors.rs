//! What a Vulkan host binds, read from a module whose parameters have been taken apart and bound.

use super::build::{Reflector, used_globals};
use super::parameters::Placed;
use super::{Descriptor, DescriptorKind};
use crate::ir::{Access, BufferKind, Decoration, Global, Resource, Space, TextureShape, Type, find_decoration};
use crate::layout::bytes::{self, Rules};

impl Reflector<'_> {
    pub(super) fn descriptors(&mut self) -> Vec<Descriptor> {
        let used = used_globals(self.module);
        let handles = self.module.defs.globals.iter().filter(|(_, global)| global.space == Space::Handle);
        let describe = |(id, global)| {
            let users = (0..used.len()).filter(|&entry| used[entry].contains(&id));
            self.descriptor(global, users.collect())
        };
        handles.filter_map(describe).collect()
    }

    fn descriptor(&mut self, global: &Global, users: Vec<usize>) -> Option<Descriptor> {
        let defs = &self.module.defs;
        let (ty, count) = match defs.types[global.ty] {
            Type::Array(element, length) => (element, bytes::element_count(defs, length)),
            _ => (global.ty, Some(1)),
        };
        // An array of several dimensions has a flat twin.
        let Type::Resource(resource) = defs.types[ty] else { return None };
        let slot = find_decoration!(global.decorations, Decoration::Binding { set, binding } => (*set, *binding));
        let kind = match slot {
            // Each type that it is seen as has a global of its own.
            _ if matches!(resource, Resource::Dynamic { .. }) => return None,
            Some(_) => kind_of(resource),
            None if global.decorations.contains(&Decoration::PushConstant) => DescriptorKind::PushConstants,
            None if global.decorations.contains(&Decoration::ShaderRecord) => DescriptorKind::ShaderRecord,
            None => return None,
        };
        let buffer = if let Resource::Buffer(buffer) = resource { Some(buffer) } else { None };
        let contents = buffer.filter(|buffer| buffer.kind != BufferKind::ByteAddress).map(|buffer| {
            let rules = Rules::buffer(self.target, &buffer);
            self.type_layout(Placed::data(buffer.element, Some(rules)))
        });
        Some(Descriptor {
            name: global.name.to_string(),
            kind,
            slot,
            count,
            users,
            contents,
            is_structured: buffer.is_some_and(|buffer| buffer.kind == BufferKind::Structured),
            packing: buffer.and_then(|buffer| buffer.packing),
            span: global.span,
        })
    }
}

fn kind_of(resource: Resource) -> DescriptorKind {
    match resource {
        Resource::Buffer(buffer) if buffer.kind == BufferKind::Constant => DescriptorKind::UniformBuffer,
        Resource::Buffer(_) => DescriptorKind::StorageBuffer,
        Resource::Texture(texture) => match (texture.shape, texture.access) {
            (TextureShape::Subpass, _) => DescriptorKind::InputAttachment,
            (TextureShape::Buffer, Access::Read) => DescriptorKind::UniformTexelBuffer,
            (TextureShape::Buffer, _) => DescriptorKind::StorageTexelBuffer,
            _ if texture.is_combined => DescriptorKind::CombinedImageSampler,
            (_, Access::Read) => DescriptorKind::SampledImage,
            _ => DescriptorKind::StorageImage,
        },
        Resource::Sampler { .. } => DescriptorKind::Sampler,
        Resource::Feedback { .. } => DescriptorKind::StorageImage,
        _ => DescriptorKind::AccelerationStructure,
    }
}
