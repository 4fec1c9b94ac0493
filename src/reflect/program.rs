//! A whole program: its parameters, its entry points, and what Vulkan binds for it.

use std::sync::Arc;

use super::{Attribute, Binding, Stage, TypeLayout, VariableLayout};
use crate::ir::Packing;
use crate::source::Span;

/// The layout that a shader was compiled with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reflection {
    /// The global parameters, used or not, in the order in which they get their slots.
    pub parameters: Vec<VariableLayout>,
    /// Holds the plain data among them, where there is any and the target is a GPU.
    pub uniform_buffer: Option<UniformBuffer>,
    /// In the order of the output.
    pub entry_points: Vec<EntryPoint>,
    /// A descriptor set that no parameter has; `None` for HLSL and C++.
    pub bindless_space: Option<u32>,
    /// All parameters as the flat list of what a host binds; empty but for SPIR-V and GLSL.
    pub descriptors: Vec<Descriptor>,
    /// What the pointers among all these types point at.
    pub pointees: Vec<Arc<TypeLayout>>,
    /// The strings that the code passes to `getStringHash`, each once and in order.
    pub hashed_strings: Vec<String>,
}

/// The buffer of the plain data among the global parameters, or among an entry point's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UniformBuffer {
    /// Counted from 0.
    pub binding: Binding,
    /// In bytes.
    pub size: u32,
    /// In bytes.
    pub alignment: u32,
}

/// A function that a pipeline calls.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryPoint {
    /// In the source; the output may call it `main`.
    pub name: String,
    /// Where in the pipeline it runs.
    pub stage: Stage,
    /// Uniform and varying ones, in order.
    pub parameters: Vec<VariableLayout>,
    /// `None` where it returns nothing.
    pub result: Option<VariableLayout>,
    /// Holds the plain data among its uniform parameters.
    pub uniform_buffer: Option<UniformBuffer>,
    /// What its parameters' bindings count from, in each category where that is not 0.
    pub parameter_base: Vec<Binding>,
    /// For each of [`Reflection::parameters`], whether its code, once optimised, refers to any part of that.
    pub uses_parameter: Vec<bool>,
    /// From `[numthreads]`.
    pub group_size: Option<[GroupExtent; 3]>,
    /// From `[WaveSize]`.
    pub wave_size: Option<u32>,
    /// Whether an input makes it run for each sample.
    pub is_at_sample_rate: bool,
    /// Those that the user defined.
    pub attributes: Vec<Attribute>,
}

/// The threads along one axis of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GroupExtent {
    /// With every specialisation constant at its default.
    pub count: u32,
    /// Whether such a constant can change it.
    pub is_specialized: bool,
}

/// One binding of a descriptor set, one block of push constants, or one shader record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Descriptor {
    /// The path to it from its parameter, as in `material_albedo`.
    pub name: String,
    /// What the host supplies.
    pub kind: DescriptorKind,
    /// The set and the binding; `None` for push constants and shader records.
    pub slot: Option<(u32, u32)>,
    /// `None` for an array without a length.
    pub count: Option<u32>,
    /// The indices of the entry points that use it.
    pub users: Vec<usize>,
    /// What a buffer holds, if it has a type.
    pub contents: Option<Arc<TypeLayout>>,
    /// Whether the buffer holds any number of `contents`, and not just one.
    pub is_structured: bool,
    pub(crate) packing: Option<Packing>,
    pub(crate) span: Span,
}

/// Vulkan's descriptor types, and the two kinds of block that need no descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DescriptorKind {
    /// A constant buffer.
    UniformBuffer,
    /// Any other buffer without a texel format.
    StorageBuffer,
    /// `Buffer<T>`
    UniformTexelBuffer,
    /// `RWBuffer<T>`
    StorageTexelBuffer,
    /// A read-only texture.
    SampledImage,
    /// A writable texture.
    StorageImage,
    /// A texture with its own sampler.
    CombinedImageSampler,
    /// A sampler.
    Sampler,
    /// A subpass input.
    InputAttachment,
    /// A scene for rays.
    AccelerationStructure,
    /// Bytes in the command buffer.
    PushConstants,
    /// Bytes in the shader binding table.
    ShaderRecord,
}
