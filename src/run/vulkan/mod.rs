//! Just enough Vulkan to run a compute shader, with the loader opened at run time.
//!
//! A [`Gpu`] owns every object made through it and destroys them all when it is dropped; the other types are plain
//! handles that are valid until then. This folder uses nothing else in the crate, because `examples/host` builds on it.

mod descriptor;
mod device;
mod memory;
pub mod pipeline;

pub use descriptor::{Binding, Descriptor, Parameters};
pub use device::Gpu;
pub use memory::{Buffer, Image, ImageShape};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
