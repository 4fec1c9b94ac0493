//! Diagnostics as callers get them: with places by name, and already rendered.

use std::any::Any;
use std::fmt;
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::options::WarningFlags;
use crate::source::{self, Sources, Span};
use crate::syntax::{Syntax, WarningLevel};

/// Beyond so many errors, or so many warnings, the rest are left out.
const MAX_SHOWN: usize = 50;

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// There is no output.
    Error,
    /// The source compiles, but may not mean what it seems to.
    Warning,
}

/// A place in a source file, as `#line` names it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// As it was given, or found through a search path.
    pub path: String,
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
}

/// Something that explains a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// Its wording may change in any release.
    pub message: String,
    /// The place that it speaks of, if any.
    pub location: Option<Location>,
}

/// An error or a warning. It displays as the command line shows it, with excerpts of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// After the flags and pragmas that make warnings errors.
    pub severity: Severity,
    /// For a warning, the number that `-Wno-N` takes.
    pub code: Option<u32>,
    /// Its wording may change in any release.
    pub message: String,
    /// `None` for what has no place in a source file, such as a faulty flag.
    pub location: Option<Location>,
    /// Other places and facts that explain it.
    pub notes: Vec<Note>,
    rendered: String,
    pub(crate) rendered_in_color: String,
}

impl Diagnostic {
    fn new(diagnostic: source::Diagnostic, sources: &Sources) -> Self {
        let locate = |span| {
            sources.location(span).map(|place| Location {
                path: place.path.into(),
                line: place.line,
                column: place.column,
            })
        };
        let (rendered, rendered_in_color) = sources.render(&diagnostic);
        let labels = diagnostic.labels.into_iter().map(|(span, message)| Note { message, location: locate(span) });
        let notes =
            labels.chain(diagnostic.notes.into_iter().map(|message| Note { message, location: None })).collect();
        let severity = match diagnostic.severity {
            source::Severity::Error => Severity::Error,
            source::Severity::Warning => Severity::Warning,
        };
        let (code, message, location) = (diagnostic.code, diagnostic.message, locate(diagnostic.span));
        Diagnostic { severity, code, message, location, notes, rendered, rendered_in_color }
    }

    /// `path:line:column: error: message`, as C compilers write it.
    pub(crate) fn one_line(&self) -> String {
        let place = self.location.as_ref().map(|Location { path, line, column }| format!("{path}:{line}:{column}: "));
        let code = self.code.map(|code| format!(" [{code}]")).unwrap_or_default();
        let message = self.message.replace(char::is_control, " ");
        format!("{}{}: {message}{code}", place.unwrap_or_default(), self.severity.name())
    }
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.rendered)
    }
}

/// Why there is no output. It displays, and debug-prints, as its diagnostics.
#[derive(Clone)]
pub struct Error {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) files_read: Vec<PathBuf>,
}

impl Error {
    /// An error that has no place in a source file.
    pub(crate) fn plain(message: impl Into<String>) -> Self {
        Error::located(source::Diagnostic::error(Span::NONE, message), &Sources::default())
    }

    /// What a panic becomes.
    pub(crate) fn internal(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        let error = source::Diagnostic::error(Span::NONE, format!("internal error: {}", text.unwrap_or("a panic")));
        let plea =
            format!("please report this, with the shader and its options; this is Argot {}", env!("CARGO_PKG_VERSION"));
        Error::located(error.with_note(plea), &Sources::default())
    }

    pub(crate) fn located(diagnostic: source::Diagnostic, sources: &Sources) -> Self {
        Error { diagnostics: vec![Diagnostic::new(diagnostic, sources)], files_read: Vec::new() }
    }

    /// At least one error, and any warnings, in the order that they were found.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The files read before compilation stopped: those to watch for a fix.
    pub fn files_read(&self) -> &[PathBuf] {
        &self.files_read
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let each: Vec<&str> = self.diagnostics.iter().map(|diagnostic| diagnostic.rendered.trim_end()).collect();
        formatter.write_str(&each.join("\n\n"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Error {}

/// What the compilation reported, each once, as the warning flags and pragmas would have it.
pub(super) fn collect(syntax: &mut Syntax, flags: &WarningFlags) -> Vec<Diagnostic> {
    let mut seen = FxHashSet::default();
    let (mut errors, mut warnings) = (0, 0);
    let mut shown = Vec::new();
    for mut diagnostic in std::mem::take(&mut syntax.diagnostics).into_vec() {
        move_out_of_library(&mut diagnostic, syntax);
        match level(&diagnostic, syntax, flags) {
            WarningLevel::Disabled => continue,
            WarningLevel::Error => diagnostic.severity = source::Severity::Error,
            WarningLevel::Default => {}
        }
        if !seen.insert((diagnostic.span, diagnostic.message.clone())) {
            continue;
        }
        let count = if diagnostic.severity == source::Severity::Error { &mut errors } else { &mut warnings };
        *count += 1;
        if *count <= MAX_SHOWN {
            diagnostic
                .labels
                .extend(syntax.macro_behind(diagnostic.span).map(|span| (span, "in this macro".to_string())));
            diagnostic.notes.extend((*count == MAX_SHOWN).then(|| format!("only the first {MAX_SHOWN} are shown")));
            shown.push(Diagnostic::new(diagnostic, &syntax.sources));
        }
    }
    shown
}

pub(crate) fn level(diagnostic: &source::Diagnostic, syntax: &Syntax, flags: &WarningFlags) -> WarningLevel {
    let (source::Severity::Warning, Some(code)) = (diagnostic.severity, diagnostic.code) else {
        return WarningLevel::Default;
    };
    match syntax.warning_level(diagnostic.span, code) {
        // The user can do nothing about it.
        _ if syntax.is_library(diagnostic.span) => WarningLevel::Disabled,
        WarningLevel::Default if flags.disabled.contains(&code) => WarningLevel::Disabled,
        WarningLevel::Default if flags.all_as_errors || flags.as_errors.contains(&code) => WarningLevel::Error,
        level => level,
    }
}

/// Leads with the user's own code where a report about the library mentions any.
pub(crate) fn move_out_of_library(diagnostic: &mut source::Diagnostic, syntax: &Syntax) {
    if syntax.is_library(diagnostic.span)
        && let Some(label) = diagnostic.labels.iter_mut().find(|(span, _)| !span.is_none() && !syntax.is_library(*span))
    {
        let in_library = (diagnostic.span, "in this part of the standard library".to_string());
        diagnostic.span = std::mem::replace(label, in_library).0;
    }
}
