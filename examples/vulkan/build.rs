//! Compiles two folders of shaders into Rust modules that hold their SPIR-V, their structs and their bindings.

use argotc::{Compiler, Format, Options};

fn main() -> Result<(), argotc::Error> {
    for folder in ["../../shaders", "../shaders"] {
        Compiler::new().build_folder(folder, &Options::new(Format::RustBindings))?;
    }
    Ok(())
}
