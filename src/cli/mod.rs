//! The command line.

mod compile;
mod console;
mod depfile;
mod embed;
mod invocation;

use std::process::ExitCode;

use crate::Error;
use crate::driver::flags::Arguments;
use console::Console;

/// Runs the command on the process's arguments.
pub fn main() -> ExitCode {
    let mut console = Console::default();
    match dispatch(&mut console) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console.show(error.diagnostics());
            ExitCode::FAILURE
        }
    }
}

fn dispatch(console: &mut Console) -> Result<(), Error> {
    let words = std::env::args_os().skip(1).map(|word| {
        word.into_string().map_err(|word| Error::plain(format!("the argument `{}` is not Unicode", word.display())))
    });
    let words = console.take_flags(words.collect::<Result<_, _>>()?)?;
    compile::main(Arguments::new(words), console)
}
