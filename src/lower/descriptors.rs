//! Resources that a handle finds in a descriptor heap, and those that a `__DynamicResource` is seen as.

use super::Lowerer;
use super::passing::Operand;
use super::places::Place;
use crate::ir::{
    Access, BufferKind, Decoration, GlobalId, Length, Op, Resource, Space, TextureShape, Type, TypeId, Value,
};
use crate::layout::{bytes, is_handle};
use crate::model::{DeclRef, Ty};

/// Which binding of Vulkan's bindless set holds `resource`. With mutable descriptors, one serves all but samplers.
fn binding(resource: Resource, is_mutable: bool) -> u32 {
    match resource {
        Resource::Sampler { .. } => 0,
        Resource::Texture(texture) if texture.is_combined => 1,
        _ if is_mutable => 2,
        Resource::Texture(texture) => {
            let first = if texture.shape == TextureShape::Buffer { 4 } else { 2 };
            first + u32::from(texture.access != Access::Read)
        }
        Resource::Buffer(buffer) if buffer.is_constant() => 6,
        Resource::Buffer(_) => 7,
        _ => 8,
    }
}

impl<'a> Lowerer<'_, 'a> {
    /// The `builtin.` operations on handles and pointers; `None` for any other.
    pub(super) fn memory_builtin(&mut self, name: &str, operands: &[Operand<'a>], result: Ty) -> Option<Value> {
        let ty = self.ir_type(result);
        let read = |lowerer: &mut Self, index: usize| lowerer.read(&operands[index].place);
        Some(match name {
            "descriptor" => {
                let options = read(self, 1);
                self.descriptor(operands[0].clone(), options, ty)
            }
            "handle_bits" => {
                let value = read(self, 0);
                self.handle_bits(value, ty)
            }
            "view" => {
                let resource = read(self, 0);
                self.view(resource, ty)
            }
            "load_coherent" => {
                let pointer = read(self, 0);
                let place = self.coherent_place(pointer);
                self.read(&place)
            }
            "store_coherent" => {
                let (pointer, value) = (read(self, 0), read(self, 1));
                let place = self.coherent_place(pointer);
                self.write(&place, value);
                self.module.defs.undefined(ty)
            }
            _ => return None,
        })
    }

    /// `defaultGetDescriptorFromHandle(handle, options)`
    fn descriptor(&mut self, handle: Operand<'a>, options: Value, ty: TypeId) -> Value {
        let bits = self.read(&handle.place);
        if self.target.language.has_resources_in_memory() {
            return bits;
        }
        let Some(resource) = self.single_descriptor(ty).filter(|_| !self.has_failed()) else {
            return self.module.defs.undefined(ty);
        };
        let Some(options) = self.module.defs.as_number(options) else {
            return self.fail(ty, "the options for a handle must be known while compiling");
        };
        if self.target.has_capability("spvBindlessTextureNV") {
            return self.fail(ty, "not supported: handles as `spvBindlessTextureNV` has them");
        }
        let has_heaps = self.target.has_descriptor_heaps();
        if !has_heaps && !bytes::binds_as_vulkan(self.target) {
            return self.fail(ty, format!("a handle cannot be followed on the {} target", self.target_name()));
        }
        if resource == Resource::AccelerationStructure && !has_heaps {
            let at_address = DeclRef { decl: self.model.library_type("__structureAt"), args: &[] };
            return self.invoke(at_address, vec![Operand { place: Place::Value(bits), ..handle }]);
        }
        // A heap holds a texture and its sampler apart, so such a pair has two indices.
        let is_pair = has_heaps && matches!(resource, Resource::Texture(texture) if texture.is_combined);
        let words = 0..1 + u32::from(is_pair);
        let array = words.clone().fold(ty, |ty, _| self.module.defs.types.intern(Type::Array(ty, Length::Unbounded)));
        let heap = self.heap(array, binding(resource, options.is_true()));
        let mut builder = self.build();
        let element = words.fold(Value::Global(heap), |pointer, word| {
            let index = builder.extract(bits, word);
            builder.element_pointer(pointer, index)
        });
        builder.load(element)
    }

    /// The heap, seen as an array of one type.
    fn heap(&mut self, ty: TypeId, binding: u32) -> GlobalId {
        let (defs, decoration) = (&mut self.module.defs, Decoration::Heap(binding));
        let known = defs.globals.iter().find(|(_, global)| global.ty == ty && global.decorations.contains(&decoration));
        known.map(|(id, _)| id).unwrap_or_else(|| {
            let id = defs.add_global("heap".into(), Space::Parameter, ty, self.code.span);
            defs.globals[id].decorations.push(decoration);
            id
        })
    }

    /// The resource that `ty` is, unless that takes more than one descriptor, which is reported.
    fn single_descriptor(&mut self, ty: TypeId) -> Option<Resource> {
        let types = &self.module.defs.types;
        let problem = match types[ty] {
            Type::Resource(Resource::Buffer(buffer)) if types.contains(buffer.element, &is_handle) => {
                "a buffer that holds resources is more than one descriptor; let it hold their handles"
            }
            Type::Resource(Resource::Buffer(buffer))
                if matches!(buffer.kind, BufferKind::Append | BufferKind::Consume) && bytes::is_vulkan(self.target) =>
            {
                "on Vulkan an append or consume buffer is two descriptors, so it must be a parameter"
            }
            Type::Resource(resource) => return Some(resource),
            _ => "only a built-in resource has a descriptor",
        };
        self.error(problem);
        None
    }

    /// From a handle to its two numbers, or back.
    fn handle_bits(&mut self, value: Value, to: TypeId) -> Value {
        if self.type_of(value) == to {
            return value;
        }
        self.fail(to, format!("on the {} target a handle is the resource itself, and no number", self.target_name()))
    }

    /// A `__DynamicResource` as a resource of type `ty`.
    fn view(&mut self, resource: Value, ty: TypeId) -> Value {
        if !bytes::binds_as_vulkan(self.target) {
            return self.fail(ty, format!("`__DynamicResource` is not available on the {} target", self.target_name()));
        }
        match self.single_descriptor(ty) {
            Some(_) => self.build().value(Op::Bitcast, &[resource], ty),
            None => self.module.defs.undefined(ty),
        }
    }
}
