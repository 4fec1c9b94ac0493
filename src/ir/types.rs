//! Types. All but structs are interned, so equal types have equal ids.

use std::ops::Index;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Arena, Decoration, Decorations, GlobalId, Id, Named, Text, ids, named_enum};
use crate::source::Span;
use crate::target::MatrixOrder;

ids!(TypeId, StructId);

named_enum!(Scalar {
    Bool = "bool", I8 = "i8", U8 = "u8", I16 = "i16", U16 = "u16", I32 = "i32", U32 = "u32", I64 = "i64", U64 = "u64",
    F16 = "f16", F32 = "f32", F64 = "f64",
});

impl Scalar {
    /// A bool takes 32 bits in a buffer.
    pub fn bits(self) -> u32 {
        match self {
            Scalar::I8 | Scalar::U8 => 8,
            Scalar::I16 | Scalar::U16 | Scalar::F16 => 16,
            Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32 => 32,
            Scalar::I64 | Scalar::U64 | Scalar::F64 => 64,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Scalar::F16 | Scalar::F32 | Scalar::F64)
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64)
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Scalar::U8 | Scalar::U16 | Scalar::U32 | Scalar::U64)
    }

    pub fn is_integer(self) -> bool {
        self.is_signed() || self.is_unsigned()
    }

    pub fn integer(bits: u32, signed: bool) -> Scalar {
        match (bits, signed) {
            (8, true) => Scalar::I8,
            (8, false) => Scalar::U8,
            (16, true) => Scalar::I16,
            (16, false) => Scalar::U16,
            (64, true) => Scalar::I64,
            (64, false) => Scalar::U64,
            (_, true) => Scalar::I32,
            (_, false) => Scalar::U32,
        }
    }
}

named_enum!(
    /// Where a variable lives, and so what a pointer points into.
    Space {
        Function = "function",
        /// `static`: one for each invocation.
        Private = "private",
        /// A `static const` table, never written.
        Constant = "constant",
        /// A specialisation constant, or a value computed from them.
        Specialization = "specialization",
        Workgroup = "workgroup",
        /// A global shader parameter as the user declared it, of any type; never written.
        Parameter = "parameter",
        /// A bound resource, or an array of them: what parameters become on a GPU.
        Handle = "handle",
        /// The contents of a constant buffer, push-constant block or shader record; never written.
        Uniform = "uniform",
        /// The contents of a read-only buffer.
        ReadOnlyStorage = "readonly_storage",
        Storage = "storage",
        /// A user's `T*`: a buffer device address, or a plain pointer on the CPU.
        Device = "device",
        /// One texel, for atomics only.
        Image = "image",
        Input = "input",
        Output = "output",
        TaskPayload = "task_payload",
        RayPayload = "ray_payload",
        IncomingRayPayload = "incoming_ray_payload",
        CallableData = "callable_data",
        IncomingCallableData = "incoming_callable_data",
        HitAttribute = "hit_attribute",
    }
);

named_enum!(Access { Read = "read", ReadWrite = "read_write", RasterOrdered = "raster_ordered", Write = "write" });

named_enum!(
    /// Rules for byte offsets.
    Packing {
        Std140 = "std140", Std430 = "std430", Scalar = "scalar", Direct3dConstant = "d3d_constant", C = "c",
        /// As `C`, but a vector is aligned to its size, and one of three takes the room of four.
        Metal = "metal",
        /// As `Metal`, and each resource takes eight bytes.
        MetalArguments = "metal_arguments",
        /// As `C`, but a vector of two or four is aligned to its size, up to 16 bytes.
        Cuda = "cuda",
    }
);

named_enum!(BufferKind {
    Constant = "constant",
    /// `tbuffer`, `TextureBuffer<T>`
    Texture = "texture",
    ParameterBlock = "parameter_block",
    Structured = "structured",
    Append = "append",
    Consume = "consume",
    /// Its element is `u32`.
    ByteAddress = "byte_address",
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BufferType {
    pub kind: BufferKind,
    pub access: Access,
    pub element: TypeId,
    /// `None` leaves it to the target's options.
    pub packing: Option<Packing>,
}

impl BufferType {
    /// Whether it holds a single element, and not an array of them.
    pub fn holds_one(&self) -> bool {
        self.is_constant() || self.kind == BufferKind::Texture
    }

    /// Where the element lies, if there is one only. A texture buffer that can be written is GLSL's `buffer` block.
    pub fn contents_space(&self) -> Space {
        if self.access == Access::Read { Space::Uniform } else { Space::Storage }
    }

    /// Whether its data is in a constant buffer.
    pub fn is_constant(&self) -> bool {
        matches!(self.kind, BufferKind::Constant | BufferKind::ParameterBlock)
    }
}

named_enum!(TextureShape {
    D1 = "1d", D2 = "2d", D3 = "3d", Cube = "cube",
    /// `Buffer<T>`
    Buffer = "buffer",
    Subpass = "subpass",
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureType {
    pub shape: TextureShape,
    pub access: Access,
    /// A scalar or a vector.
    pub texel: TypeId,
    pub is_array: bool,
    pub is_multisampled: bool,
    /// Carries its own sampler, as `Sampler2D` does.
    pub is_combined: bool,
    /// Declared for depth comparison, as `Sampler2DShadow` is.
    pub is_shadow: bool,
}

named_enum!(StreamTopology { Point = "point", Line = "line", Triangle = "triangle" });

/// An opaque handle. Its values can be loaded, passed and kept in locals and structs until a target's passes trace
/// each use back to a global.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resource {
    Buffer(BufferType),
    Texture(TextureType),
    Sampler {
        compares: bool,
    },
    AccelerationStructure,
    /// `__DynamicResource`, which `Bitcast` sees as any other resource.
    Dynamic {
        is_sampler: bool,
    },
    /// Direct3D's `FeedbackTexture2D`. It records the regions used, or else the lowest level.
    Feedback {
        is_array: bool,
        has_regions: bool,
    },
    /// Lives in a variable, and operations take its address.
    RayQuery {
        flags: u32,
    },
    /// A geometry shader's output. Its operations take the value.
    Stream {
        topology: StreamTopology,
        vertex: TypeId,
    },
}

impl Resource {
    /// Whether some targets bind it as two: a texture and its sampler, or a buffer and its counter.
    pub fn is_pair(self) -> bool {
        match self {
            Resource::Texture(texture) => texture.is_combined,
            Resource::Buffer(buffer) => matches!(buffer.kind, BufferKind::Append | BufferKind::Consume),
            _ => false,
        }
    }
}

/// What the source calls the contents of a feedback texture.
pub fn feedback_name(has_regions: bool) -> &'static str {
    if has_regions { "SAMPLER_FEEDBACK_MIP_REGION_USED" } else { "SAMPLER_FEEDBACK_MIN_MIP" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Fixed(u32),
    /// The value of a global in [`Space::Specialization`].
    Specialized(GlobalId),
    Unbounded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    /// Only as a constant argument, such as printf's format.
    String,
    Scalar(Scalar),
    /// Two to four components; the source's one-component vector is a scalar. The CPU's lanes may be 8 or 16 too.
    Vector(Scalar, u8),
    /// One to four rows, each a vector (or scalar) of one to four columns. Its `order` says only how it lies
    /// in memory, and `Convert` changes that without moving a number.
    Matrix {
        scalar: Scalar,
        rows: u8,
        columns: u8,
        order: MatrixOrder,
    },
    Array(TypeId, Length),
    Struct(StructId),
    Pointer(Space, TypeId),
    Resource(Resource),
}

impl Type {
    /// A scalar where `count` is 1.
    pub fn vector(scalar: Scalar, count: u8) -> Type {
        if count == 1 { Type::Scalar(scalar) } else { Type::Vector(scalar, count) }
    }

    /// Of a scalar, vector or matrix.
    pub fn scalar(self) -> Option<Scalar> {
        match self {
            Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix { scalar, .. } => Some(scalar),
            _ => None,
        }
    }

    /// The shape of a scalar, vector or matrix with another scalar.
    pub fn with_scalar(self, scalar: Scalar) -> Option<Type> {
        match self {
            Type::Scalar(_) => Some(Type::Scalar(scalar)),
            Type::Vector(_, count) => Some(Type::Vector(scalar, count)),
            Type::Matrix { rows, columns, order, .. } => Some(Type::Matrix { scalar, rows, columns, order }),
            _ => None,
        }
    }

    /// Of a matrix.
    pub fn order(self) -> Option<MatrixOrder> {
        if let Type::Matrix { order, .. } = self { Some(order) } else { None }
    }

    /// Whether this is `other`, or a matrix that differs from it only in its order.
    pub fn is_like(self, other: Type) -> bool {
        match (self, other) {
            (Type::Matrix { scalar, rows, columns, .. }, Type::Matrix { order, .. }) => {
                other == Type::Matrix { scalar, rows, columns, order }
            }
            _ => self == other,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Text,
    pub ty: TypeId,
    pub decorations: Decorations,
    pub span: Span,
}

/// May have no fields. A base struct is the first field, decorated `Base`.
#[derive(Clone, Debug)]
pub struct Struct {
    /// A hint: not unique, and for a generic instance like `Pair<int, 2>`.
    pub name: Text,
    pub fields: Vec<Field>,
    pub decorations: Decorations,
    pub span: Span,
}

impl Struct {
    pub fn is_variant(&self) -> bool {
        self.decorations.iter().any(|decoration| matches!(decoration, Decoration::Variant(_)))
    }
}

#[derive(Clone, Debug)]
pub struct Types {
    interned: IndexSet<Type, FxBuildHasher>,
    pub structs: Arena<StructId, Struct>,
}

impl TypeId {
    pub const BOOL: TypeId = TypeId::scalar(Scalar::Bool);
    pub const I32: TypeId = TypeId::scalar(Scalar::I32);
    pub const U32: TypeId = TypeId::scalar(Scalar::U32);
    pub const F32: TypeId = TypeId::scalar(Scalar::F32);
    pub const VOID: TypeId = TypeId(Scalar::ALL.len() as u32);

    pub const fn scalar(scalar: Scalar) -> TypeId {
        TypeId(scalar as u32)
    }
}

impl Default for Types {
    fn default() -> Self {
        let fixed = Scalar::ALL.iter().map(|&scalar| Type::Scalar(scalar)).chain([Type::Void]);
        Types { interned: fixed.collect(), structs: Arena::default() }
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.interned[id.index()]
    }
}

impl Types {
    pub fn intern(&mut self, ty: Type) -> TypeId {
        TypeId::from_index(self.interned.insert_full(ty).0)
    }

    pub fn len(&self) -> usize {
        self.interned.len()
    }

    /// Every type that was ever asked for, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = Type> {
        self.interned.iter().copied()
    }

    pub fn add_struct(&mut self, definition: Struct) -> TypeId {
        let id = self.structs.push(definition);
        self.intern(Type::Struct(id))
    }

    /// A scalar where `count` is 1.
    pub fn vector(&mut self, scalar: Scalar, count: u8) -> TypeId {
        if count == 1 { TypeId::scalar(scalar) } else { self.intern(Type::Vector(scalar, count)) }
    }

    pub fn array(&mut self, element: TypeId, length: u32) -> TypeId {
        self.intern(Type::Array(element, Length::Fixed(length)))
    }

    pub fn pointer(&mut self, space: Space, pointee: TypeId) -> TypeId {
        self.intern(Type::Pointer(space, pointee))
    }

    pub fn as_pointer(&self, ty: TypeId) -> Option<(Space, TypeId)> {
        if let Type::Pointer(space, pointee) = self[ty] { Some((space, pointee)) } else { None }
    }

    pub fn without_pointer(&self, ty: TypeId) -> TypeId {
        self.as_pointer(ty).map_or(ty, |(_, pointee)| pointee)
    }

    pub fn as_struct(&self, ty: TypeId) -> Option<&Struct> {
        if let Type::Struct(id) = self[ty] { Some(&self.structs[id]) } else { None }
    }

    /// The type and the layout that a pointer names, if its pointee `ty` only stands for them.
    pub fn stood_for(&self, ty: TypeId) -> Option<(TypeId, Packing)> {
        super::find_decoration!(self.as_struct(ty)?.decorations, Decoration::StandsFor(ty, packing) => (*ty, *packing))
    }

    /// Of a scalar, vector or matrix.
    pub fn scalar_of(&self, ty: TypeId) -> Option<Scalar> {
        self[ty].scalar()
    }

    /// The shape of `ty` with another scalar.
    pub fn with_scalar(&mut self, ty: TypeId, scalar: Scalar) -> TypeId {
        match self[ty].with_scalar(scalar) {
            Some(Type::Scalar(_)) | None => TypeId::scalar(scalar),
            Some(shape) => self.intern(shape),
        }
    }

    /// What is left once every array is taken off.
    pub fn innermost(&self, mut ty: TypeId) -> Type {
        while let Type::Array(element, _) = self[ty] {
            ty = element;
        }
        self[ty]
    }

    /// How many components, rows, elements or fields a composite has, where that is known.
    pub fn part_count(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Vector(_, count) | Type::Matrix { rows: count, .. } => Some(count.into()),
            Type::Array(_, Length::Fixed(length)) => Some(length),
            Type::Struct(id) => Some(self.structs[id].fields.len() as u32),
            _ => None,
        }
    }

    /// The type of a composite's component, row, element or field; of anything else, `ty` itself.
    pub fn part(&mut self, ty: TypeId, index: u32) -> TypeId {
        match self[ty] {
            Type::Vector(scalar, _) => TypeId::scalar(scalar),
            Type::Matrix { scalar, columns, .. } => self.vector(scalar, columns),
            Type::Array(element, _) => element,
            Type::Struct(id) => self.structs[id].fields[index as usize].ty,
            _ => ty,
        }
    }

    /// Whether `ty`, or an element or field at any depth, is one that `wanted` picks.
    pub fn contains(&self, ty: TypeId, wanted: &impl Fn(&Type) -> bool) -> bool {
        self.search(ty, wanted, &mut FxHashSet::default())
    }

    /// A struct may hold another many times over, so each is searched once.
    fn search(&self, ty: TypeId, wanted: &impl Fn(&Type) -> bool, searched: &mut FxHashSet<StructId>) -> bool {
        wanted(&self[ty])
            || match self[ty] {
                Type::Array(element, _) => self.search(element, wanted, searched),
                Type::Struct(id) if searched.insert(id) => {
                    self.structs[id].fields.iter().any(|field| self.search(field.ty, wanted, searched))
                }
                _ => false,
            }
    }
}
