//! The command line.

mod build;
mod compile;
mod console;
mod depfile;
mod embed;
#[cfg(feature = "run")]
mod gradient;
mod invocation;
#[cfg(feature = "run")]
mod run;

use crate::Error;
use crate::driver::flags::Arguments;
use console::Console;

/// Runs the command on the process's arguments, and gives its exit status.
pub fn main() -> u8 {
    let mut console = Console::default();
    match dispatch(&mut console) {
        Ok(()) => 0,
        Err(error) => {
            console.show(error.diagnostics());
            1
        }
    }
}

fn dispatch(console: &mut Console) -> Result<(), Error> {
    let words = std::env::args_os().skip(1).map(|word| {
        word.into_string().map_err(|word| Error::plain(format!("the argument `{}` is not Unicode", word.display())))
    });
    let words = console.take_flags(words.collect::<Result<_, _>>()?)?;
    match words.first().map(String::as_str) {
        #[cfg(feature = "run")]
        Some("run") => run::main(Arguments::new(words[1..].to_vec()), console),
        #[cfg(not(feature = "run"))]
        Some("run") => Err(Error::plain("this argotc was built without the `run` feature")),
        Some("build") => build::main(Arguments::new(words[1..].to_vec()), console),
        _ => compile::main(Arguments::new(words), console),
    }
}
