//! Standard output and standard error.

use std::io::{self, ErrorKind, IsTerminal, Write};

use serde_json::{Value, json};

use crate::driver::flags::Arguments;
use crate::{Diagnostic, Error, Location};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Style {
    #[default]
    Rich,
    Short,
    Json,
}

#[derive(Default)]
pub struct Console {
    style: Style,
    /// `None` leaves it to the terminal and `NO_COLOR`.
    has_color: Option<bool>,
}

impl Console {
    /// Takes its own flags out first, so that they apply to errors in the others.
    pub fn take_flags(&mut self, words: Vec<String>) -> Result<Vec<String>, Error> {
        let mut arguments = Arguments::new(words);
        let mut others = Vec::new();
        while let Some(word) = arguments.next() {
            match word.as_str() {
                "-diagnostic-format" => {
                    let styles = [("rich", Style::Rich), ("short", Style::Short), ("json", Style::Json)];
                    self.style = arguments.choice(&word, &styles)?;
                }
                "-diagnostic-color" => {
                    let choices = [("auto", None), ("always", Some(true)), ("never", Some(false))];
                    self.has_color = arguments.choice(&word, &choices)?;
                }
                _ => others.push(word),
            }
        }
        Ok(others)
    }

    fn has_color(&self) -> bool {
        let is_refused = || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        self.has_color.unwrap_or_else(|| io::stderr().is_terminal() && !is_refused())
    }

    pub fn show(&self, diagnostics: &[Diagnostic]) {
        let each = diagnostics.iter().map(|diagnostic| match self.style {
            Style::Rich if self.has_color() => format!("{}\n", diagnostic.rendered_in_color),
            Style::Rich => format!("{diagnostic}\n"),
            Style::Short => format!("{}\n", diagnostic.one_line()),
            Style::Json => format!("{}\n", as_json(diagnostic)),
        });
        tell(&each.collect::<String>());
    }
}

fn as_json(diagnostic: &Diagnostic) -> Value {
    let place = |location: &Option<Location>| {
        location.as_ref().map(|Location { path, line, column }| json!({ "path": path, "line": line, "column": column }))
    };
    let notes =
        diagnostic.notes.iter().map(|note| json!({ "message": note.message, "location": place(&note.location) }));
    json!({
        "severity": diagnostic.severity.name(),
        "code": diagnostic.code,
        "message": diagnostic.message,
        "location": place(&diagnostic.location),
        "notes": notes.collect::<Vec<_>>(),
        "rendered": diagnostic.to_string(),
    })
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn tell(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
pub fn print(bytes: &[u8]) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::plain(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}
