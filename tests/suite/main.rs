//! Every test that runs the built compiler, in one binary so that it links once.

mod cli;
mod cpu;
mod cuda;
mod execution;
mod language;
mod layout;
mod limits;
mod passes;
mod session;
mod spirv;
mod support;
mod syntax;
mod text;
mod web;
