//! Bindings, offsets and varyings: that they are slangc's, and that a host is told them truly.

mod bindings;
mod errors;
mod interface;
mod offsets;
mod placement;
mod reflection;
mod requirements;
#[cfg(feature = "naga")]
mod translation;
mod typed_reflection;
mod types;
mod varyings;
