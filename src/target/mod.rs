//! What a compilation is for: plain data that the driver fills in and later phases read.

mod atoms;
mod capabilities;
mod language;

pub use atoms::Capability;
pub use capabilities::{Capabilities, Needs};
pub use language::{BindingModel, Language, MemoryModel};

use crate::source::{Diagnostic, Span, Warning};

/// The API that GLSL is written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GlslProfile {
    #[default]
    Vulkan,
    OpenGl330,
    OpenGl450,
    Gles300,
    Gles310,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    RowMajor,
    #[default]
    ColumnMajor,
}

impl MatrixOrder {
    /// How many vectors a matrix is stored as, and the length of each.
    pub fn vectors(self, rows: u8, columns: u8) -> (u8, u8) {
        if self == MatrixOrder::RowMajor { (rows, columns) } else { (columns, rows) }
    }
}

/// How buffers that name no layout of their own are packed on Vulkan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BufferPacking {
    /// std140 for constant buffers, std430 for the rest.
    #[default]
    Standard,
    /// `-fvk-use-gl-layout`: as `Standard`, and byte-address loads of structs follow std430.
    Gl,
    Scalar,
    Direct3d,
    C,
}

/// `-fvk-t-shift AMOUNT SPACE`; no space means `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BindingShift {
    /// `b`, `t`, `s` or `u`.
    pub register_class: char,
    pub space: Option<u32>,
    pub amount: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineDirectives {
    #[default]
    None,
    Standard,
    Glsl,
}

/// What becomes of floats that are too small to be normal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denormals {
    Preserve,
    FlushToZero,
}

/// The bytes from one descriptor to the next in SPIR-V's heaps; 0 stands for the descriptor's own size.
#[derive(Clone, Copy, Debug, Default)]
pub struct HeapStrides {
    pub resources: u32,
    pub samplers: u32,
    /// Whether images and buffers both take the size of the larger.
    pub is_unified: bool,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub language: Language,
    /// The `x` of SPIR-V 1.x, up to 6. It is raised where the code needs more.
    pub spirv_minor: u8,
    pub glsl_profile: GlslProfile,
    /// The `x` of shader model 6.x, where a profile names one.
    pub shader_model_minor: Option<u8>,
    /// From `-capability` and `-profile`.
    pub capabilities: Capabilities,
    /// Whether a profile says what the device has, so that to need more is worth a message.
    pub has_profile: bool,
    /// `-restrictive-capability-check`: that message is an error.
    pub keeps_to_profile: bool,
    /// `-ignore-capabilities`: there is no such message, and `[require]` limits nothing.
    pub ignores_capabilities: bool,
    /// For floats of 16, 32 and 64 bits; `None` leaves it to the device.
    pub denormals: [Option<Denormals>; 3],
    /// `-bindless-space-index`
    pub bindless_space: Option<u32>,
    pub heap_strides: HeapStrides,
    pub optimization: u8,
    /// 0 is none; from 1, source lines go into SPIR-V, and from 2 all that a debugger shows.
    pub debug_level: u8,
    pub matrix_order: MatrixOrder,
    pub packing: BufferPacking,
    pub binding_shifts: Vec<BindingShift>,
    /// `-fvk-bind-globals`: binding, then set.
    pub globals_binding: Option<(u32, u32)>,
    pub use_entry_point_name: bool,
    pub invert_y: bool,
    /// `-fvk-use-dx-position-w`: a fragment shader reads the position's `w` as Direct3D gives it, not its reciprocal.
    pub reciprocal_position_w: bool,
    /// `-fp-mode precise`: no float operations may be fused.
    pub is_precise: bool,
    /// `-report-checkpoint-intermediates`.
    pub reports_checkpoints: bool,
    /// `-disable-short-circuit`: the user's `&&` and `||` evaluate their right sides whatever the left ones give.
    pub evaluates_both_sides: bool,
    /// `-zero-initialize`
    pub zero_initializes: bool,
    /// `-preserve-params`: resources are declared even if no code uses them.
    pub preserves_parameters: bool,
    /// `-obfuscate`
    pub obfuscates: bool,
    /// From a profile such as `lib_6_5`: even a lone entry point is marked with its stage.
    pub makes_library: bool,
    pub line_directives: LineDirectives,
    /// `-cpu-lanes`. Without it, a shader that cannot tell its wave size runs as wide as suits the machine.
    pub cpu_lanes: Option<u8>,
}

impl Target {
    pub fn new(language: Language) -> Self {
        Target {
            language,
            spirv_minor: 5,
            glsl_profile: GlslProfile::Vulkan,
            shader_model_minor: None,
            capabilities: Capabilities::default(),
            has_profile: false,
            keeps_to_profile: false,
            ignores_capabilities: false,
            denormals: [None; 3],
            bindless_space: None,
            heap_strides: HeapStrides::default(),
            optimization: 1,
            debug_level: 0,
            matrix_order: MatrixOrder::ColumnMajor,
            packing: BufferPacking::Standard,
            binding_shifts: Vec::new(),
            globals_binding: None,
            use_entry_point_name: false,
            invert_y: false,
            reciprocal_position_w: false,
            is_precise: false,
            reports_checkpoints: false,
            evaluates_both_sides: false,
            zero_initializes: false,
            preserves_parameters: false,
            obfuscates: false,
            makes_library: false,
            line_directives: LineDirectives::None,
            cpu_lanes: None,
        }
    }

    /// The wave size that a compute shader sees on the CPU.
    pub fn cpu_wave_size(&self) -> u32 {
        self.cpu_lanes.unwrap_or(8).into()
    }

    /// Whether the output tells a debugger of scopes, types and variables.
    pub fn describes_source(&self) -> bool {
        self.debug_level >= 2 && self.language == Language::Spirv
    }

    pub fn has_capability(&self, name: &str) -> bool {
        self.capabilities.has(name, self.language)
    }

    /// The report that `what` needs more than the profile has, unless no one asked.
    pub fn beyond_profile(&self, span: Span, what: &str, needed: &str, is_error: bool) -> Option<Diagnostic> {
        let message = format!("{what} needs `{needed}`, which the profile lacks");
        let report = match is_error {
            true => Diagnostic::error(span, message).with_note("`-restrictive-capability-check` makes this an error"),
            false => Diagnostic::warning(Warning::ProfileExceeded, span, message),
        };
        (self.has_profile && !self.ignores_capabilities).then_some(report)
    }

    /// Whether code indexes descriptor heaps itself, and not arrays that are bound in their stead.
    pub fn has_descriptor_heaps(&self) -> bool {
        self.language.binding_model() == BindingModel::Direct3d || self.has_capability("SPV_EXT_descriptor_heap")
    }

    pub fn uses_nv_ray_tracing(&self) -> bool {
        self.capabilities.atoms().contains(&"GL_NV_ray_tracing")
    }
}
