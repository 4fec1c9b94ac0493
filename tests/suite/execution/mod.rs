//! Shaders that are run, and checked by the values or the pictures they produce.

mod drawing;
mod getting_started;
mod golden;
mod gradient_tools;
mod parameter;
mod path_tracing;
mod pipelines;
mod program;
mod programs;
mod run_command;
pub mod sample;
