//! Bindings, offsets and varyings: that they are slangc's, and that a host is told them truly.

mod bindings;
mod errors;
mod interface;
pub mod offsets;
mod placement;
mod reflection;
mod requirements;
mod typed_reflection;
mod types;
mod varyings;
