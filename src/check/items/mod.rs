//! What declarations are, found without looking into bodies, and what a name means among them.

mod attributes;
pub mod builtin_types;
mod constants;
mod declare;
mod fields;
mod functions;
mod headers;
pub mod lookup;
mod members;
mod modules;
pub mod size;
