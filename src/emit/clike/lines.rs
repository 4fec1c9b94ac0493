//! The text of one function body: indentation and `#line` directives.

use std::fmt::Write;

use indexmap::IndexSet;

use super::string_literal;
use crate::source::{Sources, Span};
use crate::target::LineDirectives;

/// Deeper code is indented no further, so that its size stays linear.
const DEEPEST_INDENT: usize = 32;

pub struct Lines<'a> {
    sources: &'a Sources<'a>,
    directives: LineDirectives,
    text: String,
    pub depth: usize,
    /// The place that the target's compiler would give the next line.
    next: Option<(&'a str, u32)>,
    /// GLSL's own directives call files by number.
    files: IndexSet<&'a str>,
}

impl<'a> Lines<'a> {
    pub fn new(sources: &'a Sources<'a>, directives: LineDirectives) -> Self {
        Lines { sources, directives, text: String::new(), depth: 1, next: None, files: IndexSet::new() }
    }

    /// Writes one line that comes from `span`.
    pub fn write(&mut self, span: Span, line: &str) {
        if self.directives != LineDirectives::None {
            self.point_to(span);
        }
        (0..self.depth.min(DEEPEST_INDENT)).for_each(|_| self.text += "    ");
        self.text += line;
        self.text.push('\n');
        self.next = self.next.map(|(path, number)| (path, number.saturating_add(1)));
    }

    fn point_to(&mut self, span: Span) {
        let Some(place @ (path, line)) = self.sources.line(span).filter(|&place| Some(place) != self.next) else {
            return;
        };
        _ = write!(self.text, "#line {line}");
        if self.next.is_none_or(|(current, _)| current != path) {
            _ = match self.directives {
                LineDirectives::Glsl => write!(self.text, " {}", self.files.insert_full(path).0),
                _ => write!(self.text, " {}", quoted_path(path)),
            };
        }
        self.text.push('\n');
        self.next = Some(place);
    }

    pub fn take(&mut self) -> String {
        self.next = None;
        std::mem::take(&mut self.text)
    }
}

/// Preprocessors disagree about escapes in a `#line`, so it gets none.
fn quoted_path(path: &str) -> String {
    string_literal(&path.replace('\\', "/").replace(|c: char| c == '"' || c == '?' || c.is_control(), "_"))
}
