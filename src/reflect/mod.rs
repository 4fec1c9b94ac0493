//! What a host needs to know of a compiled shader: its parameters, their types and where each lies.
//!
//! ```
//! use argotc::reflect::{Category, TypeKind};
//! use argotc::{Compiler, Format, Options};
//!
//! let source = "struct Light { float3 color; float range; }; [vk::binding(2, 1)] ConstantBuffer<Light> light;
//!     [shader(\"fragment\")] float4 main() : SV_Target { return light.range; }";
//! let options = Options::new(Format::Spirv).with_reflection();
//! let output = Compiler::new().with_source("lit.slang", source).compile("lit.slang", &options)?;
//!
//! let light = &output.reflection().unwrap().parameters[0];
//! let binding = light.binding(Category::Descriptor).unwrap();
//! assert_eq!((binding.space, binding.index), (1, 2));
//! let TypeKind::Block { element, .. } = &light.ty.kind else { unreachable!() };
//! assert_eq!(element.ty.field("range").unwrap().binding(Category::Bytes).unwrap().index, 12);
//! # Ok::<(), argotc::Error>(())
//! ```

pub(crate) mod build;
pub mod declared;
mod descriptors;
pub(crate) mod json;
mod names;
mod parameters;
mod program;
mod ranges;
mod types;
mod varyings;
mod views;

pub use crate::ir::string_hash;
pub use names::{Access, MatrixOrder, ScalarType, Stage, TextureShape};
pub use program::{Descriptor, DescriptorKind, EntryPoint, GroupExtent, Reflection, UniformBuffer};
pub use ranges::{BindingRange, DescriptorRange, RangeKind, Ranges, SetRanges};
pub use types::{
    Attribute, AttributeValue, Binding, BlockKind, BufferKind, Category, Semantic, Size, TypeKind, TypeLayout,
    VariableLayout,
};
