//! The kinds of output, by their names for `-target` and their file extensions.

use std::str::FromStr;

use super::Error;
use crate::source::closest;
use crate::target::Language;

/// What to compile to: the values of `-target`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A SPIR-V module for Vulkan.
    #[default]
    Spirv,
    /// A listing of that module, which `spirv-as` assembles.
    SpirvAssembly,
    /// GLSL for one entry point: Vulkan's, or OpenGL's with an OpenGL profile.
    Glsl,
    /// HLSL for shader model 6.
    Hlsl,
    /// DXIL for Direct3D 12, which DXC makes from [`Format::Hlsl`]. `dxc` must be on the `PATH`, or at `-dxc-path`.
    Dxil,
    /// C++ that runs on the CPU.
    Cpp,
    /// The header for [`Format::Cpp`].
    CppHeader,
    /// Rust source for a host that uses ash: the shader's structs, bindings and pipeline layout, and its SPIR-V.
    RustBindings,
    /// A C++ header for a Vulkan host: the shader's structs and bindings, and its SPIR-V.
    CppBindings,
    /// WGSL for WebGPU.
    Wgsl,
    /// The Metal Shading Language.
    Metal,
    /// CUDA C++, which NVRTC and nvcc build as it is.
    Cuda,
    /// That CUDA, built by the NVRTC that is installed.
    Ptx,
    /// The C++ of the Python module that slangtorch builds beside [`Format::Cuda`].
    TorchBinding,
    /// A `.slang-module` file, which later compilations import in place of the module's sources.
    Module,
    /// Argot's intermediate representation, for reading and for bug reports. Its form may change in any release.
    Ir,
}

struct Spelling {
    format: Format,
    /// The usual one comes first in both.
    names: &'static [&'static str],
    extensions: &'static [&'static str],
}

const SPELLINGS: &[Spelling] = &[
    Spelling { format: Format::Spirv, names: &["spirv"], extensions: &["spv"] },
    Spelling {
        format: Format::SpirvAssembly,
        names: &["spirv-asm", "spirv-assembly"],
        extensions: &["spv-asm", "spvasm"],
    },
    Spelling {
        format: Format::Glsl,
        names: &["glsl"],
        extensions: &[
            "glsl", "vert", "frag", "geom", "tesc", "tese", "comp", "mesh", "task", "rgen", "rint", "rahit", "rchit",
            "rmiss", "rcall",
        ],
    },
    Spelling { format: Format::Hlsl, names: &["hlsl"], extensions: &["hlsl", "fx"] },
    Spelling { format: Format::Dxil, names: &["dxil"], extensions: &["dxil"] },
    Spelling { format: Format::Cpp, names: &["cpp", "c++", "cxx"], extensions: &["cpp", "cxx", "cc"] },
    Spelling { format: Format::CppHeader, names: &["hpp"], extensions: &["hpp"] },
    Spelling { format: Format::RustBindings, names: &["rust-bindings"], extensions: &["rs"] },
    Spelling { format: Format::CppBindings, names: &["cpp-bindings"], extensions: &["h"] },
    Spelling { format: Format::Wgsl, names: &["wgsl"], extensions: &["wgsl"] },
    Spelling { format: Format::Metal, names: &["metal"], extensions: &["metal"] },
    Spelling { format: Format::Cuda, names: &["cuda", "cu"], extensions: &["cu"] },
    Spelling { format: Format::Ptx, names: &["ptx"], extensions: &["ptx"] },
    Spelling { format: Format::TorchBinding, names: &["torch-binding", "torch", "torch-cpp"], extensions: &["cpp"] },
    Spelling { format: Format::Module, names: &["slang-module"], extensions: &["slang-module"] },
    Spelling { format: Format::Ir, names: &["ir"], extensions: &["ir"] },
];

impl Format {
    fn spelling(self) -> &'static Spelling {
        SPELLINGS.iter().find(|spelling| spelling.format == self).expect("every format is spelled")
    }

    pub(crate) fn extension(self) -> &'static str {
        self.spelling().extensions[0]
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self, Format::Spirv | Format::Dxil | Format::Module)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn of_path(path: &std::path::Path) -> Option<Format> {
        SPELLINGS
            .iter()
            .find(|spelling| super::disk::has_extension(path, spelling.extensions))
            .map(|spelling| spelling.format)
    }

    /// The language whose built-ins and layout rules apply.
    pub(crate) fn language(self) -> Language {
        match self {
            Format::Spirv | Format::SpirvAssembly | Format::Ir | Format::Module => Language::Spirv,
            Format::RustBindings | Format::CppBindings => Language::Spirv,
            Format::Wgsl => Language::Wgsl,
            Format::Metal => Language::Metal,
            Format::Cuda | Format::Ptx | Format::TorchBinding => Language::Cuda,
            Format::Glsl => Language::Glsl,
            Format::Hlsl | Format::Dxil => Language::Hlsl,
            Format::Cpp | Format::CppHeader => Language::Cpp,
        }
    }
}

/// From a name that `-target` takes.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format, Error> {
        if let Some(spelling) = SPELLINGS.iter().find(|spelling| spelling.names.contains(&name)) {
            return Ok(spelling.format);
        }
        let known: Vec<&str> = SPELLINGS.iter().map(|spelling| spelling.names[0]).collect();
        Err(Error::plain(match closest(name, known.iter().copied()) {
            Some(likely) => format!("the target `{name}` is not supported; did you mean `{likely}`?"),
            None => format!("the target `{name}` is not supported; the targets are {}", known.join(", ")),
        }))
    }
}
