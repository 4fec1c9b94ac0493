//! The files of the C++ runtime.

macro_rules! text {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/cpp/", $path))
    };
}

pub const PRELUDE: &str = text!("prelude.hpp");
pub const BUFFER_ABI: &str = text!("abi/buffers.hpp");
pub const COMPUTE_ABI: &str = text!("abi/compute.hpp");
pub const RAY_ABI: &str = text!("abi/rays.hpp");
pub const TEXTURE_ABI: &str = text!("abi/textures.hpp");

pub const FILES: [&str; 12] = [
    text!("runtime/lanes.hpp"),
    text!("runtime/arithmetic.hpp"),
    text!("runtime/maths.hpp"),
    text!("runtime/memory.hpp"),
    text!("runtime/atomics.hpp"),
    text!("runtime/dispatch.hpp"),
    text!("runtime/texels.hpp"),
    text!("runtime/sampling.hpp"),
    text!("runtime/scenes.hpp"),
    text!("runtime/traversal.hpp"),
    text!("runtime/queries.hpp"),
    text!("runtime/pipelines.hpp"),
];
