//! Shows a diagnostic with excerpts of its source.

use std::ops::Range;

use codespan_reporting::diagnostic::{self as codespan, Label, LabelStyle};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::{self, termcolor::Buffer};

use super::{Diagnostic, FileId, Severity, Sources, Span};

/// A longer line, as generators write them, would bury the message.
const LONGEST_LINE_SHOWN: usize = 500;

/// A file, and the name that `#line` has given the part of it that is shown.
type Shown<'a> = (FileId, &'a str);

impl<'a> Sources<'a> {
    /// The plain text, and the same in colour.
    pub fn render(&self, diagnostic: &Diagnostic) -> (String, String) {
        let severity = match diagnostic.severity {
            Severity::Error => codespan::Severity::Error,
            Severity::Warning => codespan::Severity::Warning,
        };
        let mut report = codespan::Diagnostic::new(severity).with_message(&diagnostic.message);
        report.code = diagnostic.code.map(|code| code.to_string());
        self.add_label(&mut report, LabelStyle::Primary, diagnostic.span, "");
        for (span, message) in &diagnostic.labels {
            self.add_label(&mut report, LabelStyle::Secondary, *span, message);
        }
        report.notes.extend_from_slice(&diagnostic.notes);

        let config = term::Config { chars: term::Chars::ascii(), ..term::Config::default() };
        let [plain, in_color] = [Buffer::no_color(), Buffer::ansi()].map(|mut buffer| {
            term::emit_to_write_style(&mut buffer, &config, &Excerpts(self), &report)
                .expect("labels lie in their files");
            String::from_utf8_lossy(buffer.as_slice()).trim_end().to_string() + "\n"
        });
        // Source text must not be able to drive the terminal.
        let safe = plain.replace(|next: char| next.is_control() && next != '\n', " ");
        if safe == plain { (plain, in_color) } else { (safe.clone(), safe) }
    }

    /// Underlines the span's first line.
    fn add_label(&self, report: &mut codespan::Diagnostic<Shown<'a>>, style: LabelStyle, span: Span, message: &str) {
        let (Some((file, range)), Some(place)) = (self.range(span), self.location(span)) else { return };
        let line = self.line_range(file, self.line_index(file, range.start)).unwrap_or_default();
        if line.len() > LONGEST_LINE_SHOWN {
            return report.notes.push(format!("--> {}:{}:{} {message}", place.path, place.line, place.column));
        }
        let rest_of_line = self.text(file)[range.start..line.end].trim_end();
        let marked = rest_of_line.get(..range.len()).unwrap_or(rest_of_line);
        report
            .labels
            .push(Label::new(style, (file, place.path), range.start..range.start + marked.len()).with_message(message));
    }
}

struct Excerpts<'s, 'a>(&'s Sources<'a>);

impl<'s, 'a: 's> Files<'s> for Excerpts<'s, 'a> {
    type FileId = Shown<'a>;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&self, (_, name): Shown<'a>) -> Result<&'a str, Error> {
        Ok(name)
    }

    fn source(&self, (file, _): Shown) -> Result<&'a str, Error> {
        Ok(self.0.text(file))
    }

    fn line_index(&self, (file, _): Shown, offset: usize) -> Result<usize, Error> {
        Ok(self.0.line_index(file, offset))
    }

    fn line_number(&self, (file, _): Shown, line_index: usize) -> Result<usize, Error> {
        Ok(self.0.line_name(file, line_index).1 as usize)
    }

    fn line_range(&self, (file, _): Shown, line_index: usize) -> Result<Range<usize>, Error> {
        self.0.line_range(file, line_index).ok_or(Error::FileMissing)
    }
}
