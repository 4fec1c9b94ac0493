//! The language server: its answers, its protocol, and how it bears half-typed code.

mod protocol;
mod questions;
mod typing;
