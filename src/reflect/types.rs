//! Types and variables with their layout.

use std::sync::Arc;

use super::{Access, MatrixOrder, ScalarType, Stage, TextureShape};
use crate::source::Span;

/// A kind of room that a variable takes. One variable may take several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Category {
    /// Bytes in a buffer; Slang calls this `uniform`.
    Bytes,
    /// Direct3D's `b` registers, Metal's buffers, or Vulkan's bindings under `-fvk-b-shift`.
    ConstantBuffer,
    /// The `t` registers, and likewise.
    ShaderResource,
    /// The `u` registers, and likewise.
    UnorderedAccess,
    /// The `s` registers, and likewise.
    Sampler,
    /// Bindings in a descriptor set.
    Descriptor,
    /// Blocks of push constants.
    PushConstant,
    /// Blocks in a shader binding table.
    ShaderRecord,
    /// The ids of specialisation constants.
    Specialization,
    /// The indices of input attachments.
    InputAttachment,
    /// Whole descriptor sets or register spaces.
    Space,
    /// Locations that a stage reads.
    VaryingInput,
    /// Locations that a stage writes.
    VaryingOutput,
    /// The vectors of a ray's payload.
    RayPayload,
    /// The vectors of a hit's attributes.
    HitAttributes,
    /// The vectors of a callable shader's argument.
    CallablePayload,
}

/// How much of one category a type takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// What is counted.
    pub category: Category,
    /// `None` for the rest of a register space, which an array without a length takes.
    pub count: Option<u32>,
}

/// Where a variable lies in one category, counted from where the struct, block or entry point that holds it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// What is counted.
    pub category: Category,
    /// The first byte, binding, register, location or set.
    pub index: u32,
    /// The descriptor set or register space.
    pub space: u32,
    /// As in [`Size::count`].
    pub count: Option<u32>,
}

/// A parameter, a result, a field, or the contents of a block.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VariableLayout {
    /// `None` for a result or a block's contents. The field that holds a struct's base is `$base`.
    pub name: Option<String>,
    /// Its type, laid out as it is here.
    pub ty: Arc<TypeLayout>,
    /// One for each category that it takes.
    pub bindings: Vec<Binding>,
    /// The stage that it passes into or out of; `None` for what the host supplies.
    pub stage: Option<Stage>,
    /// Its own, or the one that it has from the struct that holds it.
    pub semantic: Option<Semantic>,
    /// Of a texture, by GLSL's name for it.
    pub image_format: Option<String>,
    /// Those that the user defined.
    pub attributes: Vec<Attribute>,
    pub(crate) span: Span,
}

/// `TEXCOORD1` is `TEXCOORD` and 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Semantic {
    /// In upper case.
    pub name: String,
    /// 0 where none is written.
    pub index: u32,
}

/// A use of an attribute that the user defined.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attribute {
    /// As it is written.
    pub name: String,
    /// In order.
    pub arguments: Vec<AttributeValue>,
}

/// A constant argument of an [`Attribute`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AttributeValue {
    /// An integer, an enum's case or a `bool`.
    Integer(i64),
    /// A float of any width.
    Float(f64),
    /// A string.
    Text(String),
}

/// A type as one place lays it out. Places that lay out plain data alike share one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TypeLayout {
    /// What it is, and its parts.
    pub kind: TypeKind,
    /// One for each category that it takes.
    pub sizes: Vec<Size>,
    /// In bytes; 1 where it takes none.
    pub alignment: u32,
    /// The bytes from one to the next in an array or a structured buffer.
    pub stride: u32,
}

/// What a type is, with its parts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TypeKind {
    /// No value.
    Void,
    /// A number or a `bool`; an enum is its underlying integer.
    Scalar(ScalarType),
    /// `vector<T, N>`
    #[non_exhaustive]
    Vector {
        /// Of each component.
        scalar: ScalarType,
        /// The components.
        count: u32,
        /// The bytes of one component, where it has any.
        component_size: u32,
    },
    /// `matrix<T, R, C>`
    #[non_exhaustive]
    Matrix {
        /// Of each component.
        scalar: ScalarType,
        /// As the source counts them.
        rows: u32,
        /// As the source counts them.
        columns: u32,
        /// Whether its rows or its columns have bytes, or a location, of their own.
        order: MatrixOrder,
        /// The bytes of one component, where it has any.
        component_size: u32,
        /// The bytes from one of those rows or columns to the next.
        vector_stride: u32,
    },
    /// An array; also a patch, or the outputs of a mesh shader.
    #[non_exhaustive]
    Array {
        /// Of each element.
        element: Arc<TypeLayout>,
        /// `None` where it has no length. A length from specialisation constants has its default value.
        count: Option<u32>,
    },
    /// A struct, or what holds an interface value.
    #[non_exhaustive]
    Struct {
        /// With its generic arguments; `None` for the fields of a `cbuffer` or `tbuffer`.
        name: Option<String>,
        /// The same for every layout of one struct, and for no other struct.
        id: usize,
        /// In the order of their declarations.
        fields: Vec<VariableLayout>,
        /// Those that the user defined.
        attributes: Vec<Attribute>,
        /// Whether it holds an interface value.
        is_interface: bool,
    },
    /// `T*`
    #[non_exhaustive]
    Pointer {
        /// An index into [`Reflection::pointees`](super::Reflection::pointees), as a struct may point at itself.
        pointee: usize,
    },
    /// One value in a buffer, with its resources beside it.
    #[non_exhaustive]
    Block {
        /// How it is declared.
        kind: BlockKind,
        /// What the buffer itself takes, and a parameter block's set.
        container: Vec<Binding>,
        /// The value, placed after the container.
        element: Box<VariableLayout>,
    },
    /// A buffer of any length.
    #[non_exhaustive]
    Buffer {
        /// How it is declared.
        kind: BufferKind,
        /// What a shader may do with it.
        access: Access,
        /// `None` for a byte-address buffer.
        element: Option<Arc<TypeLayout>>,
    },
    /// A texture, a typed buffer or an input attachment.
    #[non_exhaustive]
    Texture {
        /// What its coordinates mean.
        shape: TextureShape,
        /// What a shader may do with it.
        access: Access,
        /// A scalar or a vector.
        texel: Arc<TypeLayout>,
        /// Whether it has layers.
        is_array: bool,
        /// Whether a texel has several samples.
        is_multisampled: bool,
        /// Whether it carries its own sampler.
        is_combined: bool,
        /// Whether it is declared for comparing depths.
        is_shadow: bool,
    },
    /// `FeedbackTexture2D` or `FeedbackTexture2DArray`
    #[non_exhaustive]
    Feedback {
        /// Whether it has layers.
        is_array: bool,
        /// Whether it records the regions that are used, and not the lowest level.
        has_regions: bool,
    },
    /// `__DynamicResource`, whose type is chosen where it is used.
    DynamicResource,
    /// `SamplerState` or `SamplerComparisonState`
    #[non_exhaustive]
    Sampler {
        /// Whether it is the second.
        compares: bool,
    },
    /// `RaytracingAccelerationStructure`
    AccelerationStructure,
    /// A geometry shader's output.
    #[non_exhaustive]
    Stream {
        /// Of each vertex.
        element: Arc<TypeLayout>,
    },
    /// What no host sees into, such as a ray query.
    Opaque,
}

/// How a [`TypeKind::Block`] is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockKind {
    /// `ConstantBuffer<T>`, `cbuffer`, push constants or a shader record.
    Constant,
    /// `TextureBuffer<T>` or `tbuffer`.
    Texture,
    /// `ParameterBlock<T>`
    Parameters,
}

/// How a [`TypeKind::Buffer`] is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BufferKind {
    /// `StructuredBuffer<T>` and its writable kin.
    Structured,
    /// `AppendStructuredBuffer<T>`
    Append,
    /// `ConsumeStructuredBuffer<T>`
    Consume,
    /// `ByteAddressBuffer` and its writable kin.
    ByteAddress,
}

impl VariableLayout {
    /// Where it lies in one category, if it takes any of that.
    pub fn binding(&self, category: Category) -> Option<Binding> {
        self.bindings.iter().copied().find(|binding| binding.category == category)
    }
}

impl TypeLayout {
    /// How much of a category it takes, as in [`Size::count`].
    pub fn size(&self, category: Category) -> Option<u32> {
        self.sizes.iter().find(|size| size.category == category).map_or(Some(0), |size| size.count)
    }

    /// Its size in [`Category::Bytes`].
    pub fn byte_size(&self) -> u32 {
        self.size(Category::Bytes).unwrap_or(0)
    }

    /// A struct's fields; none for any other type.
    pub fn fields(&self) -> &[VariableLayout] {
        if let TypeKind::Struct { fields, .. } = &self.kind { fields } else { &[] }
    }

    /// The field of this name.
    pub fn field(&self, name: &str) -> Option<&VariableLayout> {
        self.fields().iter().find(|field| field.name.as_deref() == Some(name))
    }

    /// The element of the innermost array, or the type itself if it is no array.
    pub fn without_arrays(&self) -> &TypeLayout {
        if let TypeKind::Array { element, .. } = &self.kind { element.without_arrays() } else { self }
    }
}
