//! The languages that Argot writes, and what shared code may ask about them.
//!
//! Code outside a language's own emitter asks for a property, and never for the language. So a new language needs one
//! more row in [`Language::properties`], and no change elsewhere.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    #[default]
    Spirv,
    Glsl,
    Hlsl,
    Cpp,
    Wgsl,
    Metal,
    Cuda,
}

/// How a host hands resources to a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindingModel {
    /// Descriptor sets, with push constants, shader records and combined samplers.
    Vulkan,
    /// Descriptor sets without those three, in which nothing shares a binding.
    WebGpu,
    /// One table for all buffers, one for all textures and one for samplers.
    Metal,
    /// The `b`, `t`, `s` and `u` registers, in spaces.
    Direct3d,
    /// Nothing is bound: resources are values in the host's memory.
    Memory,
}

/// Which rules place the bytes of a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryModel {
    /// std140 and std430, unless the buffer or a flag asks for another packing.
    Vulkan,
    /// The same, but no flag has a say.
    WebGpu,
    /// Metal's own alignments in constant buffers, and C's elsewhere.
    Metal,
    Direct3d,
    C,
    /// C's, with CUDA's aligned vectors.
    Cuda,
}

struct Properties {
    name: &'static str,
    title: &'static str,
    bindings: BindingModel,
    memory: MemoryModel,
}

impl Language {
    pub const ALL: &[Language] = &[
        Language::Spirv,
        Language::Glsl,
        Language::Hlsl,
        Language::Cpp,
        Language::Wgsl,
        Language::Metal,
        Language::Cuda,
    ];

    const fn properties(self) -> Properties {
        let (name, title, bindings, memory) = match self {
            Language::Spirv => ("spirv", "SPIR-V", BindingModel::Vulkan, MemoryModel::Vulkan),
            Language::Glsl => ("glsl", "GLSL", BindingModel::Vulkan, MemoryModel::Vulkan),
            Language::Hlsl => ("hlsl", "HLSL", BindingModel::Direct3d, MemoryModel::Direct3d),
            Language::Cpp => ("cpp", "C++", BindingModel::Memory, MemoryModel::C),
            Language::Wgsl => ("wgsl", "WGSL", BindingModel::WebGpu, MemoryModel::WebGpu),
            Language::Metal => ("metal", "Metal", BindingModel::Metal, MemoryModel::Metal),
            Language::Cuda => ("cuda", "CUDA", BindingModel::Memory, MemoryModel::Cuda),
        };
        Properties { name, title, bindings, memory }
    }

    /// As `__target_switch` and `[require]` name it.
    pub fn name(self) -> &'static str {
        self.properties().name
    }

    /// As messages name it.
    pub fn title(self) -> &'static str {
        self.properties().title
    }

    pub fn binding_model(self) -> BindingModel {
        self.properties().bindings
    }

    pub fn memory_model(self) -> MemoryModel {
        self.properties().memory
    }

    /// Whether the output keeps the source's functions, for people to read.
    pub fn is_read_by_people(self) -> bool {
        !matches!(self, Language::Spirv | Language::Cpp)
    }

    /// Whether a thread's arrays stay in a cache even when they take many kilobytes.
    pub fn has_roomy_stack(self) -> bool {
        self == Language::Cpp
    }

    /// Whether its compiler refuses code that may compute with an undefined value, even on a path that never runs.
    pub fn refuses_undefined(self) -> bool {
        self == Language::Hlsl
    }

    /// Whether a user's pointer is a value, with bytes of its own.
    pub fn has_pointers(self) -> bool {
        !matches!(self, Language::Hlsl)
    }

    /// Whether `[CudaKernel]` and `[TorchEntryPoint]` make a function an entry point.
    pub fn has_kernels(self) -> bool {
        matches!(self, Language::Cuda)
    }

    /// Whether its own `sin`, `exp` and the like are exact enough on doubles.
    pub fn has_double_maths(self) -> bool {
        matches!(self, Language::Cuda)
    }

    /// Whether a resource is a value that takes bytes in a struct or a buffer.
    pub fn has_resources_in_memory(self) -> bool {
        self.binding_model() == BindingModel::Memory
    }

    /// Whether one buffer can be read as arrays of several scalar types.
    pub fn has_buffer_views(self) -> bool {
        matches!(self, Language::Spirv)
    }

    /// Whether the output can say what becomes of denormal floats.
    pub fn has_denormal_modes(self) -> bool {
        matches!(self, Language::Spirv)
    }

    /// Whether a shader model limits what the output may use.
    pub fn has_shader_models(self) -> bool {
        matches!(self, Language::Hlsl)
    }

    /// Whether `SV_VertexID` counts from the draw's first vertex, which a shader must then be able to learn.
    pub fn subtracts_first_vertex(self) -> bool {
        !matches!(self, Language::Wgsl | Language::Metal)
    }

    /// The same for `SV_InstanceID`.
    pub fn subtracts_first_instance(self) -> bool {
        !matches!(self, Language::Wgsl)
    }

    /// Whether varyings end up as an entry function's parameters and result, where they keep the user's names. Each
    /// integer built-in is then one unsigned word, and both sides of an integer varying say that it is flat.
    pub fn has_varyings_in_signatures(self) -> bool {
        matches!(self, Language::Wgsl | Language::Metal)
    }

    /// Whether depths can be compared only in a texture whose type says so.
    pub fn has_depth_textures(self) -> bool {
        matches!(self, Language::Wgsl | Language::Metal)
    }

    /// Whether a parameter block is one buffer, which holds its resources too.
    pub fn has_argument_buffers(self) -> bool {
        matches!(self, Language::Metal)
    }

    /// Whether an entry point may use two resources at one binding, as a texture and its sampler on Vulkan.
    pub fn has_shared_bindings(self) -> bool {
        !matches!(self.binding_model(), BindingModel::WebGpu | BindingModel::Metal)
    }

    /// Whether a function that can reach its end without a result is an error, and not a warning, as it is in slangc.
    pub fn needs_every_return(self) -> bool {
        !matches!(self, Language::Hlsl | Language::Cpp | Language::Cuda)
    }

    /// Whether people read the output, so that a constant is worth printing by its name.
    pub fn has_named_constants(self) -> bool {
        matches!(self, Language::Glsl | Language::Hlsl | Language::Wgsl | Language::Metal)
    }

    /// Whether `__glsl_extension` adds to the output.
    pub fn has_glsl_extensions(self) -> bool {
        matches!(self, Language::Glsl)
    }

    /// Whether a spelling that is only a name stands for a call of that name, and not for an opcode.
    pub fn spells_calls(self) -> bool {
        !matches!(self, Language::Spirv)
    }

    /// What stands before the opcode in the spelling of a `[[vk::spirv_instruction]]`, if the language can hold one.
    pub fn spirv_instruction_prefix(self) -> Option<&'static str> {
        match self {
            Language::Spirv => Some(""),
            Language::Glsl => Some("spirv_instruction "),
            _ => None,
        }
    }

    /// The capability that selects NVIDIA's first ray-tracing extension in this language.
    pub fn nv_ray_tracing_capability(self) -> Option<&'static str> {
        match self {
            Language::Spirv => Some("spvRayTracingNV"),
            Language::Glsl => Some("GL_NV_ray_tracing"),
            _ => None,
        }
    }
}
