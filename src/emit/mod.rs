//! IR to each target.

pub mod clike;
pub mod cpp;
pub mod glsl;
pub mod hlsl;
pub mod spirv;
