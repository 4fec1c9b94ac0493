//! Compiles a folder of shaders into Rust modules that hold their SPIR-V, their structs and their bindings.

use argotc::{Compiler, Format, Options};

fn main() -> Result<(), argotc::Error> {
    Compiler::new().build_folder("../../shaders", &Options::new(Format::RustBindings))?;
    Ok(())
}
