//! Takes a type apart into its plain data and its handles.
//!
//! `struct { float a; Texture2D t; }[4]` becomes `struct { float a; }[4]` and `Texture2D[4]`. Handles come in the order
//! of [`Scope::leaves`](crate::layout::Scope::leaves).

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::ir::{BufferKind, BufferType, Field, Resource, Space, Struct, StructId, TextureType, Type, TypeId, Types};
use crate::layout::bytes::{self, Rules};
use crate::layout::{HandleFinder, is_handle};
use crate::target::Target;

/// Of a type, or of a value of it.
#[derive(Clone, Debug)]
pub struct Parts<T> {
    pub data: Option<T>,
    /// Resources, or arrays of them. A pointer to what cannot be written has their values here, and any other pointer
    /// has pointers to them.
    pub handles: SmallVec<[T; 2]>,
}

impl<T: Copy> Parts<T> {
    pub fn data(data: T) -> Self {
        Parts { data: Some(data), handles: SmallVec::new() }
    }

    pub fn handle(handle: T) -> Self {
        Parts { data: None, handles: smallvec![handle] }
    }

    pub fn all(&self) -> impl Iterator<Item = T> {
        self.data.into_iter().chain(self.handles.iter().copied())
    }

    pub fn map<U>(&self, mut change: impl FnMut(T) -> U) -> Parts<U> {
        Parts { data: self.data.map(&mut change), handles: self.handles.iter().copied().map(change).collect() }
    }
}

/// Where a field's parts are among its struct's.
#[derive(Clone)]
pub struct FieldParts {
    pub data: Option<u32>,
    pub handles: std::ops::Range<usize>,
}

pub struct Splitter<'t> {
    target: &'t Target,
    finder: HandleFinder,
    types: FxHashMap<TypeId, Parts<TypeId>>,
    fields: FxHashMap<StructId, Rc<[FieldParts]>>,
}

pub fn is_read_only(space: Space) -> bool {
    matches!(space, Space::Parameter | Space::Uniform)
}

/// The resource in a type that is one, or an array of them.
pub fn innermost_handle(types: &Types, ty: TypeId) -> Option<Resource> {
    match types.innermost(ty) {
        found @ Type::Resource(resource) if is_handle(&found) => Some(resource),
        _ => None,
    }
}

/// `ty` with another type inside its arrays.
pub fn with_innermost(types: &mut Types, ty: TypeId, innermost: Type) -> TypeId {
    match types[ty] {
        Type::Array(element, length) => {
            let element = with_innermost(types, element, innermost);
            types.intern(Type::Array(element, length))
        }
        _ => types.intern(innermost),
    }
}

impl<'t> Splitter<'t> {
    pub fn new(target: &'t Target) -> Self {
        Splitter { target, finder: HandleFinder::default(), types: FxHashMap::default(), fields: FxHashMap::default() }
    }

    pub fn is_vulkan(&self) -> bool {
        bytes::is_vulkan(self.target)
    }

    pub fn holds_handle(&mut self, types: &Types, ty: TypeId) -> bool {
        self.finder.holds_handle(types, ty)
    }

    /// Whether the type has no handle and stays as it is.
    pub fn is_plain(&mut self, types: &Types, ty: TypeId) -> bool {
        match types[ty] {
            Type::Scalar(_) | Type::Vector(..) | Type::Matrix { .. } => true,
            Type::Pointer(Space::Parameter, _) => false,
            Type::Pointer(Space::Device | Space::Storage | Space::ReadOnlyStorage, _) => true,
            Type::Pointer(_, pointee) => !self.holds_handle(types, pointee),
            _ => !self.holds_handle(types, ty),
        }
    }

    pub fn parts(&mut self, types: &mut Types, ty: TypeId) -> Parts<TypeId> {
        if self.is_plain(types, ty) {
            return Parts::data(ty);
        }
        if let Some(known) = self.types.get(&ty) {
            return known.clone();
        }
        let parts = match types[ty] {
            Type::Array(element, length) => {
                self.parts(types, element).map(|part| types.intern(Type::Array(part, length)))
            }
            Type::Struct(id) => self.struct_parts(types, id),
            Type::Pointer(space, pointee) if is_read_only(space) => {
                let parts = self.parts(types, pointee);
                Parts { data: parts.data.map(|data| types.pointer(Space::Uniform, data)), ..parts }
            }
            Type::Pointer(space, pointee) => self.parts(types, pointee).map(|part| types.pointer(space, part)),
            Type::Resource(Resource::Buffer(buffer)) => self.buffer_parts(types, buffer),
            Type::Resource(Resource::Texture(texture))
                if texture.is_combined && !bytes::binds_as_vulkan(self.target) =>
            {
                let separate = Resource::Texture(TextureType { is_combined: false, is_shadow: false, ..texture });
                let resources = [separate, Resource::Sampler { compares: texture.is_shadow }];
                Parts { data: None, handles: resources.map(|resource| types.intern(Type::Resource(resource))).into() }
            }
            _ => Parts::handle(ty),
        };
        self.types.insert(ty, parts.clone());
        parts
    }

    /// Of a struct that [`Self::parts`] has taken apart, or of a pointer's; `None` for an array.
    pub fn fields(&self, types: &Types, ty: TypeId) -> Option<Rc<[FieldParts]>> {
        match types[ty] {
            Type::Struct(id) => self.fields.get(&id).cloned(),
            Type::Pointer(_, pointee) => self.fields(types, pointee),
            _ => None,
        }
    }

    fn struct_parts(&mut self, types: &mut Types, id: StructId) -> Parts<TypeId> {
        let definition = types.structs[id].clone();
        let (mut data_fields, mut handles, mut places) = (Vec::new(), SmallVec::new(), Vec::new());
        for field in definition.fields {
            let parts = self.parts(types, field.ty);
            let data = parts.data.map(|_| data_fields.len() as u32);
            places.push(FieldParts { data, handles: handles.len()..handles.len() + parts.handles.len() });
            data_fields.extend(parts.data.map(|ty| Field { ty, ..field }));
            handles.extend(parts.handles);
        }
        self.fields.insert(id, places.into());
        let data = (!data_fields.is_empty()).then(|| types.add_struct(Struct { fields: data_fields, ..definition }));
        Parts { data, handles }
    }

    pub fn buffer_parts(&mut self, types: &mut Types, buffer: BufferType) -> Parts<TypeId> {
        let buffer = BufferType { packing: Some(Rules::buffer(self.target, &buffer).packing), ..buffer };
        let element = self.parts(types, buffer.element);
        let mut handle =
            |kind, element| types.intern(Type::Resource(Resource::Buffer(BufferType { kind, element, ..buffer })));
        match buffer.kind {
            BufferKind::Constant | BufferKind::ParameterBlock | BufferKind::Texture => {
                let kind = if buffer.kind == BufferKind::Texture { buffer.kind } else { BufferKind::Constant };
                // A buffer without data is a part all the same, which no code will use.
                let container = handle(kind, element.data.unwrap_or(TypeId::U32));
                Parts { data: None, handles: [container].into_iter().chain(element.handles).collect() }
            }
            BufferKind::Append | BufferKind::Consume if self.is_vulkan() => {
                let handles = [buffer.element, TypeId::I32].map(|element| handle(BufferKind::Structured, element));
                Parts { data: None, handles: handles.into() }
            }
            kind => Parts::handle(handle(kind, buffer.element)),
        }
    }
}
