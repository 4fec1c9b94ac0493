//! The SPIR-V target and the standard library.

mod built_ins;
mod declarations;
mod features;
mod modules;
mod requests;
