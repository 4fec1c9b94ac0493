//! `SPV_EXT_descriptor_heap`. Each of the two heaps is one variable without a type, which an access sees as an array of
//! the descriptors that it wants.

use rspirv::spirv::{BuiltIn, Capability, Op as Spv, StorageClass, Word};

use super::Emitter;
use super::memory::{Base, Place};
use super::types::Form;
use crate::ir::{Access, GlobalId, Resource, Scalar, TextureShape, TextureType, Type, TypeId};

/// An acceleration structure is in the heap as its address.
const ADDRESS_SIZE: u32 = 8;

impl Emitter<'_> {
    /// The heap that `place` is in, with the type that a byte-address buffer is seen as an array of.
    pub fn heap_of(&self, place: &Place) -> Option<(GlobalId, Option<TypeId>)> {
        let Base::Global(global, view) = place.base else { return None };
        self.module.defs.globals[global].is_heap().then_some((global, view))
    }

    fn untyped_pointer(&mut self, class: StorageClass) -> Word {
        self.out.require(Capability::UntypedPointersKHR);
        self.out.ty(Spv::TypeUntypedPointerKHR, &[class as Word])
    }

    fn descriptor_size(&mut self, descriptor: Word) -> Word {
        let word = self.scalar_type(Scalar::U32);
        self.out.constant(Spv::ConstantSizeOfEXT, word, &[descriptor])
    }

    /// The larger of an image's descriptor and a buffer's.
    fn unified_size(&mut self, heap: GlobalId) -> Word {
        let (shape, access, texel) = (TextureShape::D2, Access::Read, TypeId::F32);
        let [is_array, is_multisampled, is_combined, is_shadow] = [false; 4];
        let texture = TextureType { shape, access, texel, is_array, is_multisampled, is_combined, is_shadow };
        let descriptors =
            [self.image_type(&texture, heap), self.out.ty(Spv::TypeBufferEXT, &[StorageClass::StorageBuffer as Word])];
        let [image, buffer] = descriptors.map(|descriptor| self.descriptor_size(descriptor));
        let [flag, word] = [Scalar::Bool, Scalar::U32].map(|scalar| self.scalar_type(scalar));
        let is_larger = self.out.constant(Spv::SpecConstantOp, flag, &[Spv::UGreaterThan as Word, image, buffer]);
        self.out.constant(Spv::SpecConstantOp, word, &[Spv::Select as Word, is_larger, image, buffer])
    }

    /// A pointer to a descriptor of type `element`, which stands for `resource`.
    fn heap_slot(&mut self, heap: GlobalId, resource: Resource, element: Word, index: Word) -> Word {
        self.out.require(Capability::DescriptorHeapEXT);
        let (strides, is_sampler) = (self.target.heap_strides, matches!(resource, Resource::Sampler { .. }));
        let (name, given) = match is_sampler {
            true => (BuiltIn::SamplerHeapEXT, strides.samplers),
            false => (BuiltIn::ResourceHeapEXT, strides.resources),
        };
        let least = if resource == Resource::AccelerationStructure { ADDRESS_SIZE } else { 0 };
        if (1..least).contains(&given) {
            self.error(format!("a heap with acceleration structures needs a stride of at least {least} bytes"));
        }
        let array = match given.max(least) {
            0 => {
                let is_unified = strides.is_unified && !is_sampler;
                let stride = if is_unified { self.unified_size(heap) } else { self.descriptor_size(element) };
                self.out.array_strided_by(element, stride)
            }
            stride => self.out.strided_type(Spv::TypeRuntimeArray, &[element], Some(stride)),
        };
        let pointer = self.untyped_pointer(StorageClass::UniformConstant);
        let variable = self.out.heap(name, pointer);
        self.add_to_interface(variable, StorageClass::UniformConstant);
        self.value(Spv::UntypedAccessChainKHR, pointer, &[array, variable, index])
    }

    /// Of a place inside a buffer, or of a storage image.
    pub fn heap_address(&mut self, place: &Place, heap: GlobalId, view: Option<TypeId>) -> Word {
        let (types, whole) = (&self.module.defs.types, self.module.defs.globals[heap].ty);
        let (Type::Array(held, _), Type::Resource(resource), [index, rest @ ..]) =
            (types[whole], types.innermost(whole), &place.indices[..])
        else {
            return self.unsupported("a whole descriptor heap as a value");
        };
        if !matches!(resource, Resource::Buffer(_)) {
            let element = self.resource_type(resource, heap);
            return self.heap_slot(heap, resource, element, *index);
        }
        let element = self.out.ty(Spv::TypeBufferEXT, &[place.class as Word]);
        let (slot, block) = (self.heap_slot(heap, resource, element, *index), self.heap_block(heap, held, view));
        self.require_narrow_storage(place.class, view.unwrap_or(held));
        // Like slangc's, which drivers are tested with, a pointer into a constant buffer has no type.
        let is_untyped = place.class == StorageClass::Uniform;
        let pointer =
            if is_untyped { self.untyped_pointer(place.class) } else { self.pointer_type(place.class, block) };
        let start = self.value(Spv::BufferPointerEXT, pointer, &[slot]);
        match rest {
            [] => start,
            _ if is_untyped => self.value(Spv::UntypedAccessChainKHR, pointer, &[&[block, start], rest].concat()),
            _ => {
                let pointer = self.place_pointer_type(place);
                self.value(Spv::AccessChain, pointer, &[&[start], rest].concat())
            }
        }
    }

    /// A heap has no variable for each view, so it keeps the views' types in their stead.
    fn heap_block(&mut self, heap: GlobalId, buffer: TypeId, view: Option<TypeId>) -> Word {
        let Some(element) = view else { return self.type_in(buffer, Form::Handle(heap)) };
        let known = self.variables.get(&heap).into_iter().flatten().find(|(known, _)| *known == view);
        known.map(|&(_, block)| block).unwrap_or_else(|| {
            let block = self.view_type(heap, buffer, element);
            self.variables.entry(heap).or_default().push((view, block));
            block
        })
    }

    /// Loads what a heap does not hold as it is: an acceleration structure, or a texture with its sampler.
    pub fn assemble_from_heap(&mut self, place: &Place) -> Option<Word> {
        let ((heap, _), Type::Resource(resource)) = (self.heap_of(place)?, self.module.defs.types[place.ty]) else {
            return None;
        };
        let load = |emitter: &mut Self, resource, ty, index| {
            let slot = emitter.heap_slot(heap, resource, ty, index);
            emitter.value(Spv::Load, ty, &[slot])
        };
        let (op, operands) = match (resource, &place.indices[..]) {
            (Resource::AccelerationStructure, &[index]) => {
                let address = self.scalar_type(Scalar::U64);
                (Spv::ConvertUToAccelerationStructureKHR, vec![load(self, resource, address, index)])
            }
            (Resource::Texture(texture), &[first, second]) => {
                let (image, sampler) = (self.image_type(&texture, heap), self.out.ty(Spv::TypeSampler, &[]));
                let image = load(self, resource, image, first);
                (Spv::SampledImage, vec![image, load(self, Resource::Sampler { compares: false }, sampler, second)])
            }
            _ => return None,
        };
        let ty = self.resource_type(resource, heap);
        Some(self.value(op, ty, &operands))
    }
}
