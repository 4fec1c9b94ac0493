//! Every test that runs the built compiler, in one binary so that it links once.
#![allow(dead_code, unused_imports)]

mod cli;
mod cpu;
mod execution;
mod language;
mod layout;
mod passes;
mod spirv;
mod support;
mod syntax;
mod text;
