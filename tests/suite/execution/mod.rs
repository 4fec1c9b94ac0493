//! Shaders that are run, and checked by the values or the pictures they produce.

mod program;
mod programs;
