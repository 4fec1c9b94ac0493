//! The SPIR-V target and the standard library.

mod bindless;
mod built_ins;
mod debugger;
mod declarations;
mod features;
mod meaning;
mod modules;
mod requests;
