//! Dependency files, in the part of Make's syntax that Ninja and CMake read too.

use std::path::{Path, PathBuf};

use crate::Error;

/// One rule for each output. Inputs are absolute, since CMake would look for the others in its build folder.
pub fn text<'p>(outputs: impl Iterator<Item = &'p Path>, inputs: &[PathBuf]) -> Result<String, Error> {
    let absolute = |input: &PathBuf| std::path::absolute(input).unwrap_or_else(|_| input.clone());
    let inputs = inputs.iter().map(|input| Ok(format!(" {}", escape(&absolute(input))?)));
    let inputs = inputs.collect::<Result<String, Error>>()?;
    outputs.map(|output| Ok(format!("{}:{inputs}\n", escape(output)?))).collect()
}

fn escape(path: &Path) -> Result<String, Error> {
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if text.contains(char::is_control) {
        return Err(Error::plain(format!("a dependency file cannot name {text:?}")));
    }
    let text = text.replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$");
    // On Windows a colon can only follow a drive's letter, where the tools expect it bare.
    Ok(if cfg!(windows) { text } else { text.replace(':', "\\:") })
}
