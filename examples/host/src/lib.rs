//! The Vulkan host code that the examples, tests and benchmarks share.
//!
//! It builds on the compute runner behind `argotc run`, which the compiler keeps private.

mod binding;
pub mod path_tracer;
mod picture;
pub mod props;
pub mod raster;
pub mod rays;
mod validation;
#[path = "../../../src/run/vulkan/mod.rs"]
mod vulkan;

pub use ash::{self, vk};
pub use {bytemuck, glam};

pub use picture::Picture;
pub use validation::{Complaints, skip};
pub use vulkan::pipeline::{Pipeline, Shader};
pub use vulkan::{Binding, Buffer, Descriptor, Gpu, Image, ImageShape, Parameters, Result};
