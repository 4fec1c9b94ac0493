//! What declarations are, found without looking into bodies, and what a name means among them.

mod attributes;
pub mod builtin_types;
mod constants;
mod declare;
pub mod extensions;
mod fields;
mod functions;
mod headers;
pub mod index;
pub mod lookup;
mod members;
mod modules;
pub mod size;
pub mod usings;
