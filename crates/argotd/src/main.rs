//! `argotd`, a language server for Slang. It only translates: every answer comes from the compiler's `ide` module.

mod addresses;
mod answers;
mod convert;
mod diagnostics;
mod formatting;
mod server;
mod settings;
mod transport;

use std::io::Write;
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const HELP: &str = "argotd is a language server for Slang. An editor starts it, and talks to it over stdio.

Usage: argotd [--stdio]
       argotd --print-builtin-module NAME    Print a file of the standard library, such as `math`
       argotd --version
";

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()));
    let is_transport = |word: &&str| *word == "--stdio" || word.starts_with("--clientProcessId=");
    let text = match Vec::from_iter(arguments.iter().map(String::as_str).filter(|word| !is_transport(word)))[..] {
        [] => return argotc::ide::with_deep_stack(server::serve),
        ["-h" | "--help"] => Ok(HELP),
        ["--version"] => Ok(concat!("argotd ", env!("CARGO_PKG_VERSION"), "\n")),
        ["--print-builtin-module", name] => {
            addresses::module_text(name).ok_or(format!("no built-in module is `{name}`"))
        }
        [first, ..] => Err(format!("did not expect `{first}`; `argotd --help` shows the usage")),
    };
    match text.and_then(|text| std::io::stdout().write_all(text.as_bytes()).map_err(|error| error.to_string())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}
