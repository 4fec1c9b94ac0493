//! Just enough Vulkan to run a compute shader or to draw, with the loader opened at run time.
//!
//! A [`Gpu`] owns every object made through it and destroys them all when it is dropped; the other types are plain
//! handles that are valid until then. `argotc run` and the examples both build on it.

mod abilities;
mod descriptor;
mod device;
mod memory;
mod pipeline;
mod raster;

pub use abilities::Abilities;
pub use descriptor::{Binding, Descriptor, Parameters};
pub use device::Gpu;
pub use memory::{Buffer, Image, ImageShape};
pub use pipeline::{Pipeline, Shader};
pub use raster::{Attachment, Draw, Primitives, Targets};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
