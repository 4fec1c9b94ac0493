//! The front end: the preprocessor, the grammar, syntax errors, limits, and files as people save them.

mod errors;
mod files;
mod grammar;
mod limits;
mod mutations;
mod preprocessor;
mod recovery;

use crate::support::compile_error;

/// The errors of a `shader.slang`, one a line, without the file's name.
#[track_caller]
fn errors(source: &str) -> Vec<String> {
    let report = compile_error(source, &["-diagnostic-format", "short"]);
    report.lines().map(|line| line.trim_start_matches("shader.slang:").to_string()).collect()
}
