//! The SPIR-V target and the standard library.

mod bindless;
mod built_ins;
mod cooperative;
mod debugger;
mod declarations;
mod features;
mod glsl_input;
mod meaning;
mod modules;
mod requests;
