//! Errors and warnings as data. Every phase reports into one [`Diagnostics`] and goes on where it can.

use super::{Span, Warning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// The number that `-Wno-N` names: slangc's, where it has the same warning.
    pub code: Option<u32>,
    pub message: String,
    pub span: Span,
    /// Other places that explain it.
    pub labels: Vec<(Span, String)>,
    pub notes: Vec<String>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        Diagnostic { severity: Severity::Error, code: None, message, span, labels: Vec::new(), notes: Vec::new() }
    }

    pub fn warning(warning: Warning, span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, code: Some(warning.into()), ..Diagnostic::error(span, message) }
    }

    pub fn with_label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push((span, message.into()));
        self
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}

/// Of errors, and of warnings.
const KEPT: usize = 1000;

#[derive(Debug, Default)]
pub struct Diagnostics {
    reported: Vec<Diagnostic>,
    errors: usize,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.severity == Severity::Error);
        let room =
            if diagnostic.severity == Severity::Error { self.errors <= KEPT } else { self.reported.len() < KEPT };
        if room {
            self.reported.push(diagnostic);
        }
    }

    /// Whether further errors would only be counted.
    pub fn is_full(&self) -> bool {
        self.errors >= KEPT
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.push(Diagnostic::error(span, message));
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.reported.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn map_spans(&mut self, map: impl Fn(Span) -> Span) {
        for Diagnostic { span, labels, .. } in &mut self.reported {
            labels.iter_mut().map(|(span, _)| span).chain([span]).for_each(|span| *span = map(*span));
        }
    }

    pub fn into_vec(self) -> Vec<Diagnostic> {
        self.reported
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

/// The candidate that `typed` most likely misspells, if any is close.
pub fn closest<'n>(typed: &str, candidates: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let allowed = typed.len().div_ceil(3);
    let typed = typed.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(typed.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&typed, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < typed.len())
        .min()
        .map(|(_, candidate)| candidate)
}
