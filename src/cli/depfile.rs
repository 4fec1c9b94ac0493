//! Dependency files, in Make's syntax. Ninja and CMake read the part of it that ordinary paths need.

use std::path::{Path, PathBuf};

use crate::Error;

/// Make gives `%` a meaning only before a rule's colon, and `|` only after it.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Output,
    Input,
}

/// One rule for each output. Inputs are absolute, since CMake would look for the others in its build folder.
pub fn text<'p>(outputs: impl Iterator<Item = &'p Path>, inputs: &[PathBuf]) -> Result<String, Error> {
    let absolute = |input: &PathBuf| std::path::absolute(input).unwrap_or_else(|_| input.clone());
    let inputs = inputs.iter().map(|input| Ok(format!(" {}", escape(&absolute(input), Side::Input)?)));
    let inputs = inputs.collect::<Result<String, Error>>()?;
    outputs.map(|output| Ok(format!("{}:{inputs}\n", escape(output, Side::Output)?))).collect()
}

fn escape(path: &Path, side: Side) -> Result<String, Error> {
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if let Some(reason) = obstacle(&text) {
        return Err(Error::plain(format!("a dependency file cannot name {text:?}: {reason}")));
    }
    let mut escaped = String::new();
    for character in text.chars() {
        match (character, side) {
            ('$', _) => escaped += "$$",
            // Make looks for these before it reads escapes, but not inside a call of a function.
            ('=', _) => escaped += "$(or =)",
            (';', _) => escaped += "$(or \\;)",
            // On Windows a colon can only follow a drive's letter, where the tools expect it bare.
            (':', _) if cfg!(windows) => escaped.push(':'),
            (' ' | '#' | ':' | '*' | '?' | '[', _) | ('%', Side::Output) | ('|', Side::Input) => {
                escaped.extend(['\\', character]);
            }
            _ => escaped.push(character),
        }
    }
    Ok(escaped)
}

/// Why Make would take the path for something else, however it were written.
fn obstacle(path: &str) -> Option<&'static str> {
    let obstacles = [
        (path.contains(char::is_control), "it holds a control character"),
        (path.contains('\\'), "Make takes its `\\` for an escape"),
        (path.ends_with(')') && path.contains('('), "Make takes it for a member of an archive"),
        (path.trim_start_matches("./").starts_with('~'), "Make takes its `~` for a home folder"),
        (path.ends_with([' ', '&']), "Make drops its last character"),
    ];
    obstacles.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
}
