//! Global variables: resources, varyings and the rest, each declared at its first use.

use rspirv::spirv::{Capability, Decoration as Mark, Op as Spv, StorageClass, Word};
use smallvec::SmallVec;

use super::Emitter;
use super::coherence::Sharing;
use super::memory::{Base, Place};
use super::types::{Form, Holds};
use super::writer::Words;
use crate::ir::{
    Access, BufferKind, BufferType, Decoration, Global, GlobalId, Initializer, Interpolation, Length, Resource, Space,
    Stage, TextureShape, Type, TypeId,
};
use crate::layout::bytes::Rules;

/// The variables of one global. A byte-address buffer has one for each type but `u32` that it is seen as an array of.
pub type Views = SmallVec<[(Option<TypeId>, Word); 1]>;

impl Emitter<'_> {
    pub fn global_place(&mut self, id: GlobalId) -> Place {
        let global = &self.module.defs.globals[id];
        let form = if global.space == Space::Handle { Form::Handle(id) } else { Form::Logical };
        let sharing = self.sharing_of(global);
        Place { base: Base::Global(id, None), form, sharing, ..Place::whole(0, self.storage_class(global), global.ty) }
    }

    pub fn global_variable(&mut self, id: GlobalId, view: Option<TypeId>) -> Word {
        let global = &self.module.defs.globals[id];
        let Place { class, form, .. } = self.global_place(id);
        let known = self.variables.get(&id).into_iter().flatten().find(|(known, _)| *known == view);
        let variable = known.map(|&(_, variable)| variable).unwrap_or_else(|| {
            let ty = match view {
                Some(element) => self.view_type(id, global.ty, element),
                None => self.type_in(global.ty, form),
            };
            self.require_narrow_storage(class, view.unwrap_or(global.ty));
            let variable = self.declare_variable(global, class, ty);
            if matches!(global.space, Space::RayPayload | Space::CallableData) {
                let location = self.ray_data_location(id);
                self.out.decorate(variable, Mark::Location, &[location]);
            }
            self.add_view(id, view, variable);
            variable
        });
        if global.space == Space::HitAttribute && *self.entry.hit_attributes.get_or_insert(id) != id {
            self.error("on Vulkan all hits that one shader reports must have the same type of attributes");
        }
        self.add_to_interface(variable, class);
        variable
    }

    /// The driver must know that several views are the same memory.
    fn add_view(&mut self, id: GlobalId, view: Option<TypeId>, variable: Word) {
        let views = self.variables.entry(id).or_default();
        views.push((view, variable));
        let unmarked = match views.len() {
            1 => &[],
            2 => &views[..],
            count => &views[count - 1..],
        };
        unmarked.iter().for_each(|&(_, variable)| self.out.decorate(variable, Mark::Aliased, &[]));
    }

    /// A variable that no global of the IR stands for, declared once in each entry point. Also gives whether it is new.
    pub fn entry_variable(&mut self, name: &str, class: StorageClass, ty: Word) -> (Word, bool) {
        if let Some(&known) = self.entry.variables.get(name) {
            return (known, false);
        }
        let pointer = self.pointer_type(class, ty);
        let variable = self.out.declare(Spv::Variable, pointer, &[class as Word]);
        self.out.name(variable, name);
        self.add_to_interface(variable, class);
        self.entry.variables.insert(name.to_owned(), variable);
        (variable, true)
    }

    fn storage_class(&mut self, global: &Global) -> StorageClass {
        match global.space {
            Space::Handle => match self.module.defs.types.innermost(global.ty) {
                _ if global.decorations.contains(&Decoration::PushConstant) => StorageClass::PushConstant,
                _ if global.decorations.contains(&Decoration::ShaderRecord) => StorageClass::ShaderRecordBufferKHR,
                Type::Resource(Resource::Buffer(BufferType { kind: BufferKind::Constant, .. })) => {
                    StorageClass::Uniform
                }
                Type::Resource(Resource::Buffer(_)) => StorageClass::StorageBuffer,
                _ => StorageClass::UniformConstant,
            },
            Space::Private | Space::Constant => StorageClass::Private,
            Space::Workgroup => StorageClass::Workgroup,
            Space::Input => StorageClass::Input,
            Space::Output => StorageClass::Output,
            Space::TaskPayload => StorageClass::TaskPayloadWorkgroupEXT,
            Space::RayPayload => StorageClass::RayPayloadKHR,
            Space::IncomingRayPayload => StorageClass::IncomingRayPayloadKHR,
            Space::CallableData => StorageClass::CallableDataKHR,
            Space::IncomingCallableData => StorageClass::IncomingCallableDataKHR,
            Space::HitAttribute => StorageClass::HitAttributeKHR,
            _ => {
                self.unsupported(format_args!("taking the address of `{}`", global.name));
                StorageClass::Private
            }
        }
    }

    fn declare_variable(&mut self, global: &Global, class: StorageClass, ty: Word) -> Word {
        if class == StorageClass::StorageBuffer && self.out.minor < 3 {
            self.out.extension("SPV_KHR_storage_buffer_storage_class");
        }
        let mut operands = Words::from_slice(&[class as Word]);
        if let Some(Initializer::Constant(first)) = global.initializer
            && class == StorageClass::Private
            && !self.holds(global.ty).contains(Holds::POINTER)
        {
            operands.push(self.constant(first));
        }
        let pointer = self.pointer_type(class, ty);
        let variable = self.out.declare(Spv::Variable, pointer, &operands);
        self.out.name(variable, &global.name);
        self.allow_aliasing(variable, global.ty);
        global.decorations.iter().for_each(|decoration| self.decorate_variable(variable, class, decoration));
        self.decorate_memory(variable, class, global);
        variable
    }

    fn decorate_memory(&mut self, variable: Word, class: StorageClass, global: &Global) {
        let (access, has_views) = match self.module.defs.types.innermost(global.ty) {
            Type::Resource(Resource::Buffer(buffer)) if class == StorageClass::StorageBuffer => {
                (buffer.access, buffer.kind == BufferKind::ByteAddress)
            }
            Type::Resource(Resource::Texture(texture)) if texture.access != Access::Read => (texture.access, false),
            _ => return,
        };
        let has = |qualifier| global.decorations.contains(&qualifier);
        let sharing = if self.out.has_vulkan_memory_model { Sharing::empty() } else { self.sharing_of(global) };
        let marks = [
            (sharing.contains(Sharing::COHERENT), Mark::Coherent),
            (sharing.contains(Sharing::VOLATILE), Mark::Volatile),
            (access == Access::Read || has(Decoration::ReadOnly), Mark::NonWritable),
            (access == Access::Write || has(Decoration::WriteOnly), Mark::NonReadable),
            // The views of a byte-address buffer alias each other.
            (has(Decoration::Restrict) && !has_views, Mark::Restrict),
        ];
        for (_, mark) in marks.into_iter().filter(|&(is_wanted, _)| is_wanted) {
            self.out.decorate(variable, mark, &[]);
        }
    }

    fn decorate_variable(&mut self, variable: Word, class: StorageClass, decoration: &Decoration) {
        let is_varying = matches!(class, StorageClass::Input | StorageClass::Output);
        // Vulkan forbids interpolation at the two ends of the pipeline.
        let interpolates = is_varying
            && !matches!(
                (self.entry.point.stage, class),
                (Stage::Vertex, StorageClass::Input) | (Stage::Fragment, StorageClass::Output)
            );
        let (mark, operand) = match *decoration {
            Decoration::Binding { set, binding } => {
                self.out.decorate(variable, Mark::DescriptorSet, &[set]);
                (Mark::Binding, Some(binding))
            }
            Decoration::InputAttachment(index) => (Mark::InputAttachmentIndex, Some(index)),
            Decoration::Location(location) if is_varying => (Mark::Location, Some(location)),
            Decoration::BlendIndex(index) => (Mark::Index, Some(index)),
            Decoration::Builtin(builtin) => return self.decorate_builtin(variable, builtin),
            Decoration::PerPatch => (Mark::Patch, None),
            Decoration::PerPrimitive => {
                self.out.require(Capability::MeshShadingEXT);
                (Mark::PerPrimitiveEXT, None)
            }
            Decoration::Precise if class == StorageClass::Output => (Mark::Invariant, None),
            Decoration::Interpolation(mode) if interpolates => (self.interpolation(mode), None),
            _ => return,
        };
        self.out.decorate(variable, mark, operand.as_slice());
    }

    fn interpolation(&mut self, mode: Interpolation) -> Mark {
        match mode {
            Interpolation::Flat => Mark::Flat,
            Interpolation::NoPerspective => Mark::NoPerspective,
            Interpolation::Centroid => Mark::Centroid,
            Interpolation::Sample => {
                self.out.require(Capability::SampleRateShading);
                Mark::Sample
            }
            Interpolation::PerVertex => {
                self.out.require(Capability::FragmentBarycentricKHR);
                Mark::PerVertexKHR
            }
        }
    }

    pub fn resource_type(&mut self, resource: Resource, global: GlobalId) -> Word {
        match resource {
            Resource::Buffer(buffer) => self.block_type(&buffer, global),
            Resource::Texture(texture) => {
                let image = self.image_type(&texture, global);
                if texture.is_combined { self.out.ty(Spv::TypeSampledImage, &[image]) } else { image }
            }
            Resource::Sampler { .. } => self.out.ty(Spv::TypeSampler, &[]),
            Resource::AccelerationStructure => self.acceleration_structure_type(),
            Resource::Dynamic { .. }
            | Resource::Feedback { .. }
            | Resource::RayQuery { .. }
            | Resource::Stream { .. } => self.unsupported("binding this type"),
        }
    }

    fn block_type(&mut self, buffer: &BufferType, global: GlobalId) -> Word {
        let rules = Rules::buffer(self.target, buffer);
        let contents = match buffer.kind {
            BufferKind::Constant | BufferKind::Texture | BufferKind::ParameterBlock => {
                if self.module.defs.types.as_struct(buffer.element).is_some() {
                    return self.type_in(buffer.element, Form::Block(rules));
                }
                self.type_in(buffer.element, Form::Buffer(rules))
            }
            BufferKind::Structured | BufferKind::Append | BufferKind::Consume | BufferKind::ByteAddress => {
                self.array_type(buffer.element, Length::Unbounded, Form::Buffer(rules))
            }
        };
        let block = self.wrapper(contents, buffer.element, rules);
        self.out.decorate(block, Mark::Block, &[]);
        self.out.name(block, &format!("{}_block", self.module.defs.globals[global].name));
        self.out.name_member(block, 0, "data");
        block
    }

    /// Of a byte-address buffer, or an array of them, seen as an array of `view`.
    pub fn view_type(&mut self, global: GlobalId, ty: TypeId, view: TypeId) -> Word {
        match self.module.defs.types[ty] {
            Type::Array(element, length) => {
                let element = self.view_type(global, element, view);
                self.array_of(element, length, None)
            }
            Type::Resource(Resource::Buffer(buffer)) => {
                self.block_type(&BufferType { element: view, ..buffer }, global)
            }
            _ => self.unsupported("byte access to this resource"),
        }
    }

    pub fn require_non_uniform_indexing(&mut self, array: &Place) {
        use Capability as C;
        self.out.require(match self.module.defs.types.innermost(array.ty) {
            _ if array.class == StorageClass::Uniform => C::UniformBufferArrayNonUniformIndexing,
            _ if array.class == StorageClass::StorageBuffer => C::StorageBufferArrayNonUniformIndexing,
            Type::Resource(Resource::Texture(texture)) => match (texture.shape, texture.access) {
                (TextureShape::Subpass, _) => C::InputAttachmentArrayNonUniformIndexing,
                (TextureShape::Buffer, Access::Read) => C::UniformTexelBufferArrayNonUniformIndexing,
                (TextureShape::Buffer, _) => C::StorageTexelBufferArrayNonUniformIndexing,
                (_, Access::Read) => C::SampledImageArrayNonUniformIndexing,
                _ => C::StorageImageArrayNonUniformIndexing,
            },
            Type::Resource(Resource::Sampler { .. }) => C::SampledImageArrayNonUniformIndexing,
            _ => C::ShaderNonUniform,
        });
    }
}
