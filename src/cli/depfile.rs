//! Dependency files, in the part of Make's syntax that Ninja and CMake read too.

use std::path::{Path, PathBuf};

/// One rule for each output. Inputs are absolute, since CMake would look for the others in its build folder.
pub fn text<'p>(outputs: impl Iterator<Item = &'p Path>, inputs: &[PathBuf]) -> String {
    let absolute = |input: &PathBuf| std::path::absolute(input).unwrap_or_else(|_| input.clone());
    let inputs: String = inputs.iter().map(|input| format!(" {}", escape(&absolute(input)))).collect();
    outputs.map(|output| format!("{}:{inputs}\n", escape(output))).collect()
}

fn escape(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    path.replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$")
}
