//! The Vulkan host code that the examples, tests and benchmarks share.
//!
//! It builds on the compute runner behind `argotc run`, the crate `argot-vulkan`.

mod binding;
pub mod path_tracer;
mod picture;
pub mod props;
pub mod raster;
pub mod rays;
mod validation;

pub use argot_vulkan::{Binding, Buffer, Descriptor, Image, ImageShape, Parameters, Pipeline, Result, Shader};
pub use ash::{self, vk};
pub use {bytemuck, glam};

pub use picture::Picture;
pub use validation::{Complaints, skip};

/// A device that can also draw, trace rays and read pictures back.
pub struct Gpu(argot_vulkan::Gpu);

impl Gpu {
    /// Opens the most capable Vulkan 1.3 device.
    pub fn open() -> Result<Self> {
        argot_vulkan::Gpu::open().map(Gpu)
    }
}

impl std::ops::Deref for Gpu {
    type Target = argot_vulkan::Gpu;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
